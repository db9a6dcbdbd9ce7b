/* What `--print-analysis=dependence` prints. */
#ifndef VPC_ANALYSES_PRINT_DEPENDENCES_H
#define VPC_ANALYSES_PRINT_DEPENDENCES_H

#include "analyses/analyses.h"
#include "support/text.h"

/* Each routine's dependence matrices, at all four grains, in source terms. */
void print_dependences(Text *text, Analyses *analyses);

#endif
