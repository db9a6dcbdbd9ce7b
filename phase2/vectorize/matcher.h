/* Matching one carried value against the forms that state.c lists. A match may add pure ops to the
 * loop, and one that fails leaves `state` alone. */
#ifndef VPC_PHASE2_VECTORIZE_MATCHER_H
#define VPC_PHASE2_VECTORIZE_MATCHER_H

#include "ir/loop.h"
#include "phase2/vectorize/plan.h"

typedef struct {
    Body *body;
    Builder builder; /* at the end of the loop's body */
    size_t position;
    Value *carried, *next;
} Matcher;

static inline Matcher matcher_for(Body *body, size_t position)
{
    return (Matcher){body, builder_before(loop_body(body->loop)->last), position,
                     loop_carried(body->loop, position), loop_next(body->loop, position)};
}

static inline bool is_derived(const Matcher *matcher, const Value *value)
{
    return depends_on(matcher->body, value, UINT64_C(1) << matcher->position);
}

/* reductions.c */
bool match_unordered_reduction(Matcher *matcher, State *state);

/* updates.c. A companion sets its leader's state as well as its own. */
void match_companion(Matcher *matcher);
bool match_best_so_far(Matcher *matcher, State *state);
bool match_ordered_reduction(Matcher *matcher, State *state);
bool match_last_value(Matcher *matcher, State *state);
bool match_cursor(Matcher *matcher, State *state);

#endif
