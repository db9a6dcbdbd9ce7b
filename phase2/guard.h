/* A run-time test that grows by one condition after another, with no condition twice.
 *
 * Its inequalities are over whole numbers: a *whole form* is a Linear of type i64 whose atoms are
 * sign-extended and whose factors are so small that computing it cannot overflow.
 */
#ifndef VPC_PHASE2_GUARD_H
#define VPC_PHASE2_GUARD_H

#include "analyses/analyses.h"
#include "analyses/linear.h"

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Op *guarded; /* the test will stand just before this op */
    LIST(Linear) nonnegative;
    ValueList masks;
} Guard;

/* An empty guard for the same op, to try conditions in before they are merged. */
static inline Guard guard_like(const Guard *model)
{
    return (Guard){model->analyses, model->arena, .guarded = model->guarded};
}

/* Makes a whole form of any other. False if its factors or its constant are too large. */
bool make_whole(const Linear *form, Linear *whole);

/* sum += factor * addend, for a whole form `sum`. False if the result would be none. */
bool whole_add(Linear *sum, const Linear *addend, int64_t factor);

/* These add nothing if the condition always holds, and return false if it never does. */
bool guard_require_nonnegative(Guard *guard, const Linear *whole);
bool guard_require_mask(Guard *guard, Value *mask);

/* Likewise requires `low <= ends[0]` and `ends[1] <= high`, of two whole forms. */
bool guard_require_within(Guard *guard, const Linear ends[2], int64_t low, int64_t high);

/* Adds all conditions of `other`. */
void guard_merge(Guard *guard, const Guard *other);

static inline bool guard_is_empty(const Guard *guard)
{
    return guard->nonnegative.count == 0 && guard->masks.count == 0;
}

/* Computes the test before the guarded op. NULL if it is empty. */
Value *guard_build(const Guard *guard);

#endif
