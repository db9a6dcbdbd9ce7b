/* Whether a `serial` region is a first-order iteration, `x := factor * x + term`, for which vector
 * machines have an instruction. */
#ifndef VPC_ANALYSES_ITERATION_H
#define VPC_ANALYSES_ITERATION_H

#include "ir/op.h"

/* The factor and the term come from outside the region, and may vary. */
typedef struct {
    const Value *factor; /* NULL if there is no product */
    const Value *term;   /* NULL if there is no sum */
    bool negates_product, negates_term;

    /* If not 0, the low bits to which an integer is cut after each step. They do not depend on the
     * higher ones, so cutting all results afterwards gives the same. */
    int64_t kept_bits;
} Iteration;

/* True if the region has one state, does nothing else, and gives only the old or the new state as
 * its outputs. */
bool find_iteration(const Op *serial, Iteration *iteration);

#endif
