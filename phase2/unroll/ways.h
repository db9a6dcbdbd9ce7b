/* The ways in which `unroll` takes a loop. Each returns whether it has rewritten it. With
 * `is_wished`, the cost model is not asked. */
#ifndef VPC_PHASE2_UNROLL_WAYS_H
#define VPC_PHASE2_UNROLL_WAYS_H

#include "phase2/nest/draft.h"

enum { PARAMETER_FACTOR, PARAMETER_TRIPS, PARAMETER_SIZE, PARAMETER_EARLY };

/* complete.c */

bool can_be_copied(const Op *loop);

/* Whether the loop has a known number of iterations, from 2 to `most`. */
bool has_few_trips(const PassContext *context, const Op *loop, int64_t most, int64_t *trips);

/* The same, if they also stay within the parameter `size` together. */
bool is_short_and_small(const PassContext *context, const Op *loop, int64_t most, int64_t *trips);

bool unroll_completely(PassContext *context, Op *loop, int64_t trips, bool is_wished);
bool unroll_triangle(PassContext *context, Op *loop);

/* partial.c. For a loop with a step of 1 or -1. */
bool unroll_partly(PassContext *context, Op *loop, int64_t factor, bool is_wished);

/* search.c */
bool unroll_search(PassContext *context, Op *loop);

/* early.c */
bool unroll_early(PassContext *context, Op *loop);

#endif
