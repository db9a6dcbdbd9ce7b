/* What `--print-analysis=range` prints. */
#ifndef VPC_ANALYSES_PRINT_RANGES_H
#define VPC_ANALYSES_PRINT_RANGES_H

#include "analyses/analyses.h"
#include "support/text.h"

/* The ranges of the variables in memory, and of each routine's named integers, in source terms. */
void print_ranges(Text *text, Analyses *analyses);

#endif
