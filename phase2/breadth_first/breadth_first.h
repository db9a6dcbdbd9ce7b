/* What the driver may ask of `breadth-first`. */
#ifndef VPC_PHASE2_BREADTH_FIRST_BREADTH_FIRST_H
#define VPC_PHASE2_BREADTH_FIRST_BREADTH_FIRST_H

#include "analyses/analyses.h"
#include "support/text.h"

/* What `--print-analysis=recursion` prints: the normal form of each recursion, or why it has none.
 * The forms are built in the module and removed again, along with any other unused routine. */
void print_normal_forms(Text *text, Analyses *analyses);

#endif
