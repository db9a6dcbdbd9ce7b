/* What the run-time tests around a piece of code have found about its references. */
#ifndef VPC_ANALYSES_SEPARATION_H
#define VPC_ANALYSES_SEPARATION_H

#include "ir/op.h"

/* Whether `part` is `whole`, or is reached from it by fields and subscripts alone. */
bool lies_within(const Value *part, const Value *whole);

/* Whether `at` runs only after a `disjoint` has held for two places with one reference in each. */
bool are_tested_apart(const Op *at, const Value *first, const Value *second);

/* Whether the op lies in a branch, within `outer`, that has tested a `disjoint`. What is known of a
 * reference that it makes may then be untrue of the rest of `outer`. */
bool is_under_test(const Op *op, const Op *outer);

/* For a reference into an array of bytes, as raw memory is: the `element` of that array, and the
 * place of a fixed size that begins there and holds the reference. Both are NULL for any other. */
typedef struct {
    Op *byte;
    Value *place;
} BytePlace;

BytePlace byte_place(const Value *reference);

#endif
