/* Bounds on an integer over all iterations of a nest, in terms of values from outside it. */
#ifndef VPC_PHASE2_HOIST_CHECKS_EXTREMES_H
#define VPC_PHASE2_HOIST_CHECKS_EXTREMES_H

#include "ir/builder.h"
#include "phase2/guard.h"

/* Adds conditions to `guard` under which `check`, a check_range somewhere in the guarded loop,
 * always passes. May build pure ops before that loop. Returns false if it finds no such conditions.
 *
 * Clears `tight` if they can be false even though the check, run in every iteration, would pass. */
bool require_check_passes(Guard *guard, const Op *check, bool *tight);

/* Whole forms that enclose that of an i32 form wherever `at` runs in the guarded loop. If both fit
 * an i32, they enclose its wrapped value too. May add conditions, and build, as above. */
bool find_extremes(Guard *guard, const Linear *form, const Op *at, Linear ends[2], bool *tight);

/* Makes the two values, which are NULL at first, take in these ends too. */
void widen_extremes(Builder *builder, Value *hull[2], const Linear ends[2]);

#endif
