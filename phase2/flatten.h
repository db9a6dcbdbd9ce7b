/* If-conversion of a loop. */
#ifndef VPC_PHASE2_FLATTEN_H
#define VPC_PHASE2_FLATTEN_H

#include "ir/builder.h"

/* Whether the body of each loop of the nest gets to its end, and the nest has no vector region and
 * no landing. The caller must also see to it that the nest has no `jump`. */
bool can_flatten(const Op *loop);

/* Builds a copy of the loop in which each loop's body is one sequence of ops, with masks in place
 * of branches. An inner loop, an exit from a loop, a call or another op that takes no mask stands
 * alone in an `if`. Exits from the loop itself go to the block `outside` instead, with zeros. */
Op *flatten_loop(Builder *builder, Arena *arena, const Op *loop, Op *outside);

/* When an `if` or a `switch` on this selector takes that region, supposing that it is reached. */
Value *build_arm_test(Builder *builder, const Op *op, Value *selector, size_t arm);

#endif
