#include "driver/help/help.h"

#include <string.h>

#include "driver/help/vocabulary.h"
#include "driver/option_table.h"
#include "support/embed.h"

EMBED_FILE(version_line, "VERSION");

const char *vpc_version(Arena *arena)
{
    return arena_copy(arena, version_line, strcspn(version_line, "\r\n"));
}

void add_help(Text *text)
{
    Arena *arena = text->arena;
    text_add(text, "vpc, a vectorizing Pascal compiler\n\nUsage:\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        text_format(text, "  %-34s%s\n", COMMANDS[i].usage, COMMANDS[i].summary);
    text_add(text, "\nOptions (the first choice is the default):\n");
    for (const Option *option = OPTIONS; option->name; option++)
        text_format(text, "  %-25s %s\n", option_synopsis(arena, option), option->summary);
    for (const Vocabulary *names = VOCABULARIES; names->option; names++) {
        text_format(text, "\n%-13s", arena_format(arena, "%s:", names->title));
        names->list(text);
    }
    text_add(text,
             "\n\nExit status: 1 the source is refused; 2 wrong usage or a missing tool;\n"
             "             3 a run-time error; 4 a fault in vpc; 5 a wrong answer or a regression\n"
             "VPC_CC names the C compiler of the host target.\n");
}
