/* The draft on which a restructuring pass works.
 *
 * A draft is a copy of a loop, in a block just before it. A pass rewrites the copy, may give up at
 * any step, prices the result, and then either the block or the loop is erased.
 */
#ifndef VPC_PHASE2_NEST_DRAFT_H
#define VPC_PHASE2_NEST_DRAFT_H

#include "ir/clone.h"
#include "phase2/guard.h"
#include "phase2/nest/candidates.h"

typedef struct {
    PassContext *context;
    Op *original, *block, *copy;
    Cloner cloner;
    Guard guard;        /* the original stays as the fallback if this is not empty */
    bool needs_running; /* it is right only if the original has an iteration */
} Draft;

Draft draft_open(PassContext *context, Op *original);

/* The copy of a loop in the original. */
static inline Op *draft_copy_of(const Draft *draft, const Op *loop)
{
    return map_get(&draft->cloner.copies, loop);
}

/* Sums and differences of up to seven integers of this size do not wrap. */
enum { MODERATE = 1 << 28 };

/* Sees to it that the value lies in -limit..limit at `at`, by a proof or else by the guard. */
bool draft_require_within(Draft *draft, Value *value, const Op *at, int64_t limit);
bool draft_require_moderate_bounds(Draft *draft, const Op *loop);

/* Simplifies the draft, and keeps in registers what its innermost loops use again. Any op in it may
 * be replaced. */
void draft_tidy(const Draft *draft);

/* The cycles that the op will take in the end: in vector form, and with its cache misses. */
double final_cost(PassContext *context, Op *op);

/* Replaces the original, and returns true. Discards the draft instead if may_transform() refuses,
 * or with a remark if the routine is too large. */
bool draft_adopt(Draft *draft);

/* Returns false, for a rewrite to return in turn. */
bool draft_discard(const Draft *draft);

#endif
