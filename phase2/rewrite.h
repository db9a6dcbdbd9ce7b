/* Small rewrites that several passes make. */
#ifndef VPC_PHASE2_REWRITE_H
#define VPC_PHASE2_REWRITE_H

#include "analyses/linear.h"
#include "ir/builder.h"

/* Computes the form in its own type. Narrower atoms are sign-extended. */
Value *build_linear(Builder *builder, const Linear *form);

/* `first and second`, where NULL stands for true. */
Value *build_conjunction(Builder *builder, Value *first, Value *second);

/* Whether a counted loop has any iteration. */
Value *build_runs_at_all(Builder *builder, const Op *loop);

/* Whether the subscript of an `element` lies within its array. */
Value *build_in_bounds(Builder *builder, const Op *element);

/* Builds, before a load or a store, the test that its subscripts are in bounds and its pointer is
 * not nil. NULL if it has neither. */
Value *build_existence_test(Op *access);

/* Selects from `whole` the fields in which the reference `model` ends. */
Value *build_same_fields(Builder *builder, const Value *model, Value *whole);

/* The test that the block of an open `deref` is there, whether or not anything reads it. */
Value *build_open_block_exists(Builder *builder, const Value *block);

/* Builds, before a check, the test that it fails. */
Value *build_failure_test(Op *check);

/* Replaces `op` by `if condition { } else { op }` and returns the `if`, whose results stand for the
 * op's. The caller fills the first region and ends it with a yield. */
Op *wrap_as_alternative(Op *op, Value *condition);

/* Gives the flags to the op, if it is a loop, and to each loop inside it. */
void flag_nest(Op *op, unsigned flags);

/* Moves the ops of a region before `next`, and returns its terminator, which stays behind. */
Op *move_contents(Region *region, Op *next);

/* Replaces the op by the contents of one of its regions, which must end in a yield. */
void replace_by_region(Op *op, Region *region);

/* Replaces a `block` that no exit names by its contents, unless they never reach their end. */
void dissolve_block(Op *block);

/* Makes the users of the op's results use these instead. The op stays. */
void replace_results(Op *op, Value *const *replacements);

/* Replaces each secondary induction of a `for` by a linear function of its index, and the final
 * value likewise. Returns whether there was any. A step other than 1 or -1 then becomes 1.
 *
 *     k = for i = a to b carrying (k = k0) {    =>    for i = a to b { ... k0 + s * (i - a) ... }
 *         ... k ...; yield k + s }                    k = k0 + s * trips
 */
bool close_inductions(Op *loop);

/* Makes a `for` count from 0 by 1, computing the old index in its body. The step must not be 1 or
 * -1, so that the number of iterations fits the index. */
void renumber_loop(Op *loop);

#endif
