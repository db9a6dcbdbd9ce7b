/* What a counted loop does with each value that it carries, in its body and the loops inside. That
 * says whether some iterations can do without what the earlier ones have left. */
#ifndef VPC_ANALYSES_CARRIED_H
#define VPC_ANALYSES_CARRIED_H

#include "analyses/linear.h"

typedef enum {
    CARRIED_RECURRENCE, /* none of the others */
    CARRIED_INDUCTION,  /* gains the same step in every iteration */
    CARRIED_LAST,       /* every iteration sets it without reading it */
    CARRIED_ASSIGNED,   /* some do so */
    CARRIED_REDUCTION,  /* is only combined with terms, by one operation */
    CARRIED_COMPANION,  /* is set along with a new minimum or maximum */
} CarriedKind;

typedef struct {
    CarriedKind kind;
    Linear step;     /* of an induction */
    Opcode combiner; /* of a reduction */
    size_t key;      /* of a companion: which carried value is the minimum or maximum */
    bool is_nested;  /* a reduction that a loop inside carries too */
} Carried;

/* One for each carried value. The body must end in a yield. */
Carried *trace_carried(Arena *arena, const Op *loop);

/* Whether the result changes if the terms are grouped differently, as a sum of reals does. */
static inline bool is_inexact_reduction(const Carried *carried, Type type)
{
    return carried->kind == CARRIED_REDUCTION && type_is_real(type) &&
           (carried->combiner == OP_ADD || carried->combiner == OP_MUL);
}

#endif
