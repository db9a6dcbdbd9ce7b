/* The `promote` pass, for another pass to finish code that it has written with variables. */
#ifndef VPC_PHASE2_PROMOTE_PROMOTE_H
#define VPC_PHASE2_PROMOTE_PROMOTE_H

#include "phase2/pass.h"

/* Replaces the scalar variables that the routine alone loads and stores by values. */
bool promote_locals(PassContext *context, Routine *routine);

/* For a `for` with an i32 index, whose body holds no region: carries the results of slow ops that
 * the next iteration would compute again. Returns whether there were any. */
bool carry_repeated_work(const PassContext *context, Op *loop);

#endif
