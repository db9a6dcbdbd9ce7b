/* Alias pairs over the call graph: whether any chain of calls makes two places meet. */
#ifndef VPC_ANALYSES_POINTERS_PAIRS_H
#define VPC_ANALYSES_POINTERS_PAIRS_H

#include "analyses/analyses.h"

/* The references belong to one activation, or come from the effects of its calls. */
bool calls_can_alias(Analyses *analyses, const Value *first, const Value *second);

#endif
