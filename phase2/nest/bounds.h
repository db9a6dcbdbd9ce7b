/* New loops that run the iterations of old ones, and their bounds. */
#ifndef VPC_PHASE2_NEST_BOUNDS_H
#define VPC_PHASE2_NEST_BOUNDS_H

#include "ir/clone.h"
#include "ir/loop.h"

static inline bool has_unit_step(const Op *loop)
{
    return loop_step(loop) == 1 || loop_step(loop) == -1;
}

/* OP_MIN or OP_MAX, whichever gives the index that the loop comes to earlier, or later. */
static inline Opcode earlier_of(const Op *loop)
{
    return loop_step(loop) > 0 ? OP_MIN : OP_MAX;
}

static inline Opcode later_of(const Op *loop)
{
    return loop_step(loop) > 0 ? OP_MAX : OP_MIN;
}

/* An empty `for` with the notes, the origins and the index's name of `model`. */
Op *build_loop_like(Builder *builder, const Op *model, Value *first, Value *last, int64_t step);

/* loop_add_carried(), under the name of a value that `model` carries. */
Value *carry_like(Op *loop, const Op *model, size_t carried, Value *initial);

/* Moves the pure ops that compute the value before `point`, from inside it or from later in its
 * region. False if they need anything else from there. */
bool compute_before(Value *value, Op *point);

/* Copies the pure ops inside `scope` that compute the value, with what `cloner` substitutes for the
 * indices of loops. Leaves the cloner as it is. */
Value *compute_again(Builder *builder, const Cloner *cloner, Value *value, const Op *scope);

/* Leaves a loop with a unit step and moderate bounds only the iterations that do not fill a group
 * of `factor`. Returns an empty loop before it, which has an iteration for each full group. */
Op *split_off_groups(Op *loop, int64_t factor);

/* The old index, for the iteration at this position in a group. */
Value *build_index_in_group(Builder *builder, const Op *groups, size_t position);

/* Erases the loads and pure ops in the loop's own body that nothing uses. */
void erase_unused_in(const Op *loop);

#endif
