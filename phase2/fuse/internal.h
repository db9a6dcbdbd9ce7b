/* The steps of `fuse`. */
#ifndef VPC_PHASE2_FUSE_INTERNAL_H
#define VPC_PHASE2_FUSE_INTERNAL_H

#include "phase2/pass.h"

/* neighbours.c */

/* The op itself if it is a `for`, or the one `for` that it guards, or NULL. */
Op *loop_of(Op *op);

/* The next op that has regions, if it is near; else NULL. */
Op *next_with_regions(const Op *op);

bool have_same_bounds(const Op *first, const Op *second);

/* Whether `user`, or an op inside it, uses a result of `op`. */
bool uses_result_of(const Op *user, const Op *op);

/* Of the ops between the two, those that `second` needs go before `first`, and the rest after
 * `second`. False, with nothing moved, if `first` must precede any of the former. */
bool bring_together(const PassContext *context, Op *first, Op *second);

/* pair.c */

typedef struct {
    const PassContext *context;
    size_t count; /* of innermost loops that have been fused */
} Fuser;

/* Replaces two neighbouring `for` loops with the same bounds by one, and goes on inside it. Returns
 * NULL, or else the obstacle. */
const char *fuse_pair(Fuser *fuser, Op *first, Op *second);

#endif
