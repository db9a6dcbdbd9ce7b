/* Each routine's alias pairs, classes of heap blocks and linked structures, in source terms. */
#ifndef VPC_ANALYSES_PRINT_ALIASES_H
#define VPC_ANALYSES_PRINT_ALIASES_H

#include "analyses/analyses.h"
#include "support/text.h"

void print_aliases(Text *text, Analyses *analyses);

#endif
