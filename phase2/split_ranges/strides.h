/* A `for` that works only in every second iteration, or fourth or eighth, steps over the others.
 *
 *     for j = a to b {                         if 0 <= c <= 1 {
 *         if (i + j) mod 2 = c { B }    =>         first = a + (c - i - a) mod 2
 *     }                                            for j = first to b step 2 { B } }
 *
 * Legal when the other iterations only compute, and the new first index does not wrap. The modulus
 * is a power of two, so the sum may wrap.
 */
#ifndef VPC_PHASE2_SPLIT_RANGES_STRIDES_H
#define VPC_PHASE2_SPLIT_RANGES_STRIDES_H

#include "analyses/induction.h"
#include "phase2/pass.h"

typedef struct {
    bool works_if;     /* the truth of the condition in the iterations that work */
    Evolution counter; /* what the remainder is taken of */
    int64_t modulus;
    Value *remainder; /* in those iterations */
} Rhythm;

/* For a loop with an i32 index and a step of 1 or -1. */
bool find_rhythm(const PassContext *context, const Op *loop, Rhythm *rhythm);

/* For that loop, or a copy of it beside it. */
void step_over_idle_iterations(Op *loop, const Rhythm *rhythm);

#endif
