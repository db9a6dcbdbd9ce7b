/* Results of a recursion that need no way up. */
#ifndef VPC_ANALYSES_RECURSION_FOLDS_H
#define VPC_ANALYSES_RECURSION_FOLDS_H

#include "ir/module.h"

/* A result *folds* if what each recursive call gives for it goes into the caller's exactly once,
 * through one exact, commutative op, and is used for nothing else. The result of the first call is
 * then the combination of what all environments would give if their calls gave the identity. */
typedef struct {
    bool folds;
    bool combines; /* it folds, and a call's result is not only ever handed on as it is */
    Opcode combiner;
} Fold;

Fold find_fold(Arena *arena, const Routine *routine, size_t result);

/* Whether the op is exact, associative and commutative on its type. */
bool is_combiner(Opcode opcode, Type type);

/* The value that changes nothing. For a real `min` or `max` it is an infinity. */
Value *combiner_identity(Module *module, Opcode combiner, Type type);

/* A carried value to which a loop only adds terms, or combines them by another exact operation. */
typedef struct {
    size_t carried, result;
    Opcode combiner;
} LoopSum;

/* No exit may lead out of the loop to an op around it. */
bool find_loop_sum(Arena *arena, const Op *loop, size_t carried, LoopSum *sum);

#endif
