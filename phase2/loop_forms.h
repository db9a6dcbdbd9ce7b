/* The forms that loops take, and rewrites from one to another. */
#ifndef VPC_PHASE2_LOOP_FORMS_H
#define VPC_PHASE2_LOOP_FORMS_H

#include "ir/clone.h"
#include "ir/reference.h"

bool loop_holds(const Op *loop, Opcode opcode);
bool loop_is_innermost(const Op *loop);

/* Whether no input of the op is defined in the loop. */
bool has_inputs_from_outside(const Op *op, const Op *loop);

/* An exit test is `if condition { exit }` and nothing more. */
bool is_exit_test(const Op *op);
void build_exit_if(Builder *builder, Value *condition, Op *target, Value *const *values,
                   size_t count);

/* Puts an exit test in the place of a check, which leaves where that would have failed. */
void replace_check_by_exit(Op *check, Op *target, Value *const *values, size_t count);

/* Copies the loop into a block just before it, on which a rewrite can be tried and priced. The
 * block gives the copy's results. Returns the copy. */
Op *copy_into_block(Cloner *cloner, Op *loop);

/* Takes two ops that do the same, and puts them where `other` stands. The uses of either's results
 * then go to the `if`.
 *
 *     if test { preferred } else { other }
 */
void choose_between(Value *test, Op *preferred, Op *other);

/* Replaces a `for` by a `while`, and returns that.
 *
 *     for j = a to b { B }    =>    while carrying (j = a, more = a <= b) {
 *                                       if not more { exit }
 *                                       B; yield j + 1, j <> b }
 */
Op *rewrite_as_while(Op *loop);

/* Moves the body of a `while` into a `for` within it, and returns that.
 *
 *     while { B }    =>    while { for t = 0 to iterations - 1 { B } }
 */
Op *add_counted_loop(Op *loop, int64_t iterations);

/* Copies the body of a `for` once, and replaces each of `states` by its next value. */
void copy_iteration(Builder *builder, Arena *arena, const Op *loop, Value *index, Value **states);

/* Unrolls a `for` completely. It must have exactly `trips` iterations. */
void replace_by_iterations(Arena *arena, Op *loop, int64_t trips);

/* Rewrites the loops in the region so that no `for` is left early, and no exit leaves two loops.
 *
 *     while { ... exit ^outer x ... }    =>    y, left = while { ... exit x, true ... }
 *                                              if left { exit ^outer y }
 */
void localize_exits(Arena *arena, Region *region);

/* The following are for a `for` with an i32 index. Its iterations are numbered from 0, in i64, so
 * that nothing wraps. */

/* Negative if the loop does not run. */
Value *build_last_iteration(Builder *builder, const Op *loop);
Value *build_index_at(Builder *builder, const Op *loop, Value *iteration);

/* The first and the last index of the iterations `from` to `to`, which may be none. */
Bounds build_bounds_for(Builder *builder, const Op *loop, Value *from, Value *to);
void restrict_loop(Op *loop, Value *from, Value *to);

/* A loop that takes the iterations of `source` in blocks, and carries what that does. Each *part*
 * of its body is a loop over one block.
 *
 *     for from = 0 to the last iteration step length {
 *         for slot = 0 to last_slot { i = the index of iteration from + slot; ... } ... }
 */
typedef struct {
    const Op *source;
    Op *loop;
    Builder inside;          /* at the end of its body, which the caller ends with a yield */
    Value *from, *last_slot; /* i32 */
} LoopBlocks;

/* `last` is the source's last iteration. */
LoopBlocks start_blocks(Builder *builder, const Op *source, Value *last, int64_t length);

/* Begins a part, and has `cloner` give the source's index in it. */
Op *start_part(LoopBlocks *blocks, Cloner *cloner);

#endif
