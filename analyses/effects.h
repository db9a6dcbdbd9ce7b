/* What an op can do, the ops inside it and the routines that it calls included. */
#ifndef VPC_ANALYSES_EFFECTS_H
#define VPC_ANALYSES_EFFECTS_H

#include "analyses/analyses.h"

typedef enum {
    EFFECT_INPUT_OUTPUT = 1 << 0,
    EFFECT_MAY_FAIL = 1 << 1,    /* a run-time error, after which memory cannot be seen */
    EFFECT_MAY_JUMP = 1 << 2,    /* to a `landing`, after which it can */
    EFFECT_MAY_NOT_END = 1 << 3, /* a `while` or a recursion */
    EFFECT_HEAP = 1 << 4,        /* allocates or releases */
    EFFECT_MAY_HALT = 1 << 5,    /* ends the program with no error; comes with the first two */
} EffectFlag;

typedef struct {
    /* What a callee touches is named by the argument, or else by its root; a `deref` that belongs
     * to no routine stands for any of the heap blocks that it reaches. Compare these by
     * may_overlap() alone. */
    ValueList references;

    /* Also whatever an unknown callee can reach: all but this routine's unshared variables. */
    bool anything;

    Map listed;
} PlaceSet;

typedef struct {
    unsigned flags;
    PlaceSet reads, writes;
} Effects;

/* Whether the op gives new contents to the place that is its first operand. */
static inline bool op_assigns(const Op *op)
{
    return op->opcode == OP_STORE || op->opcode == OP_COPY || op->opcode == OP_CLEAR;
}

/* The result lives in `arena`. Exits are no effects: see op_may_be_left(). */
Effects op_effects(Analyses *analyses, Arena *arena, const Op *op);

/* What a call of the routine can do, with its own parameters standing for the arguments. */
const Effects *routine_effects(Analyses *analyses, const Routine *routine);

/* Whether the place is among what `anything` stands for. */
bool unknown_callee_reaches(Analyses *analyses, const Value *reference);

bool places_may_overlap(Analyses *analyses, const PlaceSet *places, const Value *reference);

static inline bool places_are_none(const PlaceSet *places)
{
    return !places->anything && places->references.count == 0;
}

#endif
