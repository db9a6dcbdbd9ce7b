/* Keeps forks and the claims on loops true, whatever a pass has done inside them. */
#ifndef VPC_PHASE2_CLAIMS_H
#define VPC_PHASE2_CLAIMS_H

#include "analyses/analyses.h"

/* A pass that gives a loop's body a buffer makes all iterations share it. This drops the claims,
 * and turns into plain calls the forks, that write a variable whose id is `first_new` or more. Only
 * a claim that the pass made itself stays. Returns whether anything changed. */
bool withdraw_broken_claims(Analyses *analyses, uint32_t first_new);

#endif
