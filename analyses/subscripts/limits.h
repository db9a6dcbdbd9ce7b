/* How far the iterations of a loop go. They are counted from 0. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_LIMITS_H
#define VPC_ANALYSES_SUBSCRIPTS_LIMITS_H

#include "analyses/analyses.h"

typedef struct {
    int64_t last_begun;   /* no later iteration begins */
    int64_t last_planned; /* the bounds ask for no later one; they may if the loop ends early */
} Limits;

/* INT64_MAX stands for no limit. If `survives`, only runs without a run-time error count. */
Limits loop_limits(Analyses *analyses, Arena *arena, const Op *loop, bool survives);

#endif
