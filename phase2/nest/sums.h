/* Carried values whose terms may be taken in any order: sums, products, minima and the like. */
#ifndef VPC_PHASE2_NEST_SUMS_H
#define VPC_PHASE2_NEST_SUMS_H

#include "phase2/pass.h"

/* An opcode that combines nothing. */
#define NO_COMBINER OP_YIELD

/* The one operation by which a `for` combines terms with the value, itself or in the loops inside
 * it. NO_COMBINER if it does anything else with the value, or if the order of the terms matters, as
 * that of reals does without `--fp=fast`. Unlike trace_carried(), it does not follow branches. */
Opcode reordering_combiner(const PassContext *context, const Op *loop, size_t carried);

static inline bool is_reorderable(const PassContext *context, const Op *loop, size_t carried)
{
    return reordering_combiner(context, loop, carried) != NO_COMBINER;
}

/* Whether `outer` only hands this value of `inner` on from one run of it to the next. */
bool passes_through(const Op *outer, const Op *inner, size_t carried);

/* What a second accumulator starts from, beside one that holds `first`. */
Value *second_start(Module *module, Opcode combiner, Value *first);

#endif
