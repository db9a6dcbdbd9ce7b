/* The analyses that --print-analysis shows. */
#ifndef VPC_DRIVER_ANALYSIS_LIST_H
#define VPC_DRIVER_ANALYSIS_LIST_H

#include "analyses/analyses.h"
#include "support/text.h"

/* Unless --passes says otherwise, they are shown on the program as written, at full precision. */
#define PASSES_BEFORE_PRINTING "promote,simplify,alias,range,subscript"

typedef void (*AnalysisPrinter)(Text *text, Analyses *analyses);

AnalysisPrinter analysis_printer(const char *name); /* NULL if there is none of that name */
void list_analyses(Text *text);

#endif
