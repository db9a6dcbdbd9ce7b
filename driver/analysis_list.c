#include "driver/analysis_list.h"

#include <string.h>

#include "analyses/print/aliases.h"
#include "analyses/print/dependences.h"
#include "analyses/print/ranges.h"
#include "phase2/breadth_first/breadth_first.h"

static const struct {
    const char *name;
    AnalysisPrinter print;
} ANALYSES[] = {
    {"alias", print_aliases},
    {"range", print_ranges},
    {"dependence", print_dependences},
    {"recursion", print_normal_forms},
};

AnalysisPrinter analysis_printer(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(ANALYSES); i++)
        if (strcmp(name, ANALYSES[i].name) == 0)
            return ANALYSES[i].print;
    return NULL;
}

void list_analyses(Text *text)
{
    for (size_t i = 0; i < COUNT_OF(ANALYSES); i++)
        text_format(text, "%s%s", i ? ", " : "", ANALYSES[i].name);
}
