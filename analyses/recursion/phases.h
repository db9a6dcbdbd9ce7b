/* The head, the guarded calls and the tail of a flat routine: figure 6 of the paper.
 *
 * In a flat routine, branches have become masks. A recursive call stands alone in an `if`, or is
 * unconditional. A loop that holds such calls is a flat `while` whose first carried value says
 * whether it goes on; its only exit tests that first of all, and gives carried values. Any other op
 * is taken as a whole, with all that it holds.
 *
 * An op is *late*, and belongs to the tail, if it has to wait for a recursive call. A value is
 * *uniform* if it is the same in all environments at one depth of the tree.
 */
#ifndef VPC_ANALYSES_RECURSION_PHASES_H
#define VPC_ANALYSES_RECURSION_PHASES_H

#include "analyses/recursion.h"

typedef struct {
    Arena *arena;
    const Routine *flat;
    const Routine *callee; /* which has the same parameters */
    OpList calls;
    Map late;    /* ops and values, each to the value or the call that it waits for */
    Map uniform; /* of the routine's own values */

    bool has_tail;
    bool tail_only_computes; /* so it cannot fail, whatever the calls give */
    const char *obstacle;    /* why a call has to wait for another, or NULL */
} Phases;

/* Stores to the flat routine's own variables stand for its results. A load is *guarded* if its own
 * mask shows that the place exists. */
Phases find_phases(Analyses *analyses, Arena *arena, const Routine *flat, const Routine *callee,
                   FootprintKind footprint, bool loads_are_guarded);

bool can_be_guarded(const Op *op);

/* The recursive call that the op is or guards, or NULL. */
Op *guarded_call(const Phases *phases, Op *op);

bool is_calling_loop(const Phases *phases, const Op *op);

/* The values that the exit of such a loop gives as its results. */
const Op *calling_loop_exit(const Op *loop);

/* Whether the value belongs to the flat routine, rather than being a constant or from outside. */
bool is_own_value(const Phases *phases, const Value *value);

bool is_uniform(const Phases *phases, const Value *value);

static inline bool is_late(const Phases *phases, const void *op_or_value)
{
    return map_get(&phases->late, op_or_value) != NULL;
}

#endif
