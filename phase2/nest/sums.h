/* Carried values whose terms may be taken in any order: sums, products, minima and the like. */
#ifndef VPC_PHASE2_NEST_SUMS_H
#define VPC_PHASE2_NEST_SUMS_H

#include "phase2/pass.h"

/* Whether a `for` does nothing with the value but combine terms with it, itself or in the loops
 * inside it, by one operation that is exact in any order or that `--fp=fast` lets pass as such. */
bool is_reorderable(const PassContext *context, const Op *loop, size_t carried, Opcode *combiner);

/* Whether `outer` only hands this value of `inner` on from one run of it to the next. */
bool passes_through(const Op *outer, const Op *inner, size_t carried);

/* What a second accumulator starts from, beside one that holds `first`. */
Value *second_start(Module *module, Opcode combiner, Value *first);

#endif
