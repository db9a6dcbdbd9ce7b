/* What the passes that prepare loops for `vectorize` may ask of it. */
#ifndef VPC_PHASE2_VECTORIZE_VECTORIZE_H
#define VPC_PHASE2_VECTORIZE_VECTORIZE_H

#include "phase2/cost.h"

/* The whole remark on a loop that needs no special method. */
#define PLAINLY_VECTORIZED "vectorized"

extern const Pass vectorize_pass;

/* Whether the loop could be vectorized, and what it would then cost. Changes nothing. */
bool cost_if_vectorized(PassContext *context, Op *loop, Trips trips, double *cost);

/* What the loop would cost once `vectorize` had done its best with it and those inside it. */
double cost_after_vectorize(PassContext *context, Op *loop);

#endif
