/* The steps of find_recursions(). */
#ifndef VPC_ANALYSES_RECURSION_SHARING_H
#define VPC_ANALYSES_RECURSION_SHARING_H

#include "analyses/recursion.h"

/* An access of a member to a place that is not its own variable. */
typedef struct {
    const Op *op;
    const Value *place;
    bool writes;
} Touch;

typedef LIST(Touch) TouchList;

bool is_member(const Recursion *recursion, const Routine *routine);
bool is_recursive_call(const Recursion *recursion, const Op *op);

/* Sets the obstacle, and returns false. */
bool obstruct(Recursion *recursion, const char *format, ...) PRINTF_LIKE(2, 3);

/* sharing.c: finds the state, the copied parameters, and the footprint or the conflict. */
bool study_sharing(Recursion *recursion);

/* The first `element` on the way to the place, or NULL. */
const Op *first_element(const Value *place);

/* Whether two values are computed alike, as they may be in two branches. Both must come from pure
 * ops and from loads of variables that do not change. */
bool are_same_expression(const Value *first, const Value *second);

/* trees.c, heaps.c and segments.c are for a group of one routine. The touches are all those of the
 * memory that it writes, state apart; for the last two, touches meet only where their first
 * subscripts are equal. Each sets the footprint if it can prove one. */
bool prove_subtrees(Recursion *recursion, const TouchList *touches);
bool prove_heap(Recursion *recursion, const TouchList *touches);
bool prove_segments(Recursion *recursion, const TouchList *touches);

#endif
