/* Makes ops at a place. A builder only builds: it folds nothing and checks nothing.
 *
 * An op with regions comes back with them empty. Fill each through a builder of its own, end it
 * with a terminator, and give an `if`, `switch`, `block` or `while` its results by op_add_result().
 */
#ifndef VPC_IR_BUILDER_H
#define VPC_IR_BUILDER_H

#include "ir/module.h"

typedef struct {
    Module *module;
    Region *region;
    Op *next; /* new ops go before this one, or to the region's end if it is NULL */
    Location location;
} Builder;

Builder builder_at_end(Region *region, Location location);
Builder builder_before(Op *op);
Builder builder_after(Op *op);

/* Any op, with the regions that ops.def gives it and no results yet. */
Op *build_op(Builder *builder, Opcode opcode, Value *const *operands, size_t count);

/* Marks the results of a lanewise op as varying if one of its inputs is and it is not in scalar
 * code. The builders do this themselves; call it after changing an op's inputs or mask. */
void op_infer_varying(Op *op);

/* Arithmetic and comparisons. */
Value *build_unary(Builder *builder, Opcode opcode, Value *operand);
Value *build_binary(Builder *builder, Opcode opcode, Value *left, Value *right);
Value *build_with_integer(Builder *builder, Opcode opcode, Value *left, int64_t right);
Value *build_select(Builder *builder, Value *mask, Value *if_true, Value *if_false);
Value *build_conversion(Builder *builder, Opcode opcode, Value *operand, Type type);

/* Sign-extends or narrows an integer to `type`, or returns it if it has that type. */
Value *build_resize(Builder *builder, Value *integer, Type type);

/* References. `bounds` holds a low and a high i32 for each open dimension of `shape`. */
Value *build_element(Builder *builder, Value *array, Value *index);
Value *build_field(Builder *builder, Value *record, size_t field);
Value *build_view(Builder *builder, Value *place, const Shape *shape, Value *const *bounds);
Value *build_deref(Builder *builder, Value *pointer, const Shape *shape);
Value *build_disjoint(Builder *builder, Value *first, Value *second);

/* Memory. */
Value *build_load(Builder *builder, Value *place);
Op *build_store(Builder *builder, Value *place, Value *value);
Op *build_copy(Builder *builder, Value *to, Value *from);
Op *build_clear(Builder *builder, Value *place);
Value *build_allocate(Builder *builder, const Shape *shape);
Op *build_release(Builder *builder, Value *pointer, const Shape *shape);

/* Checks. A `check` has at most CHECK_VALUE_LIMIT values for its message. */
enum { CHECK_VALUE_LIMIT = 3 };
Op *build_check(Builder *builder, Value *holds, const char *message, Value *const *values,
                size_t count);
Op *build_check_range(Builder *builder, Value *value, Value *low, Value *high, const char *message);

/* Calls. A direct call gets its callee's results; give one through a parameter its own. */
Op *build_call(Builder *builder, Value *callee, Value *const *arguments, size_t count);
Op *build_service(Builder *builder, Service service, Value *const *arguments, size_t count);

/* Control. See loop.h for carried values. A switch gets `arm_count` regions and a last one for any
 * other value; its cases are copied and sorted. */
Op *build_if(Builder *builder, Value *condition);
Op *build_switch(Builder *builder, Value *selector, Cases cases, size_t arm_count);
Op *build_block(Builder *builder);
Op *build_for(Builder *builder, Value *first, Value *last, int64_t step);
Op *build_while(Builder *builder);
Op *build_landing(Builder *builder);
Op *build_yield(Builder *builder, Value *const *values, size_t count);
Op *build_exit(Builder *builder, Op *target, Value *const *values, size_t count);
Op *build_jump(Builder *builder, Routine *owner, Value *label);
Op *build_unreachable(Builder *builder);

/* A copy in the ascending order that a switch needs. */
Cases sort_cases(Arena *arena, Cases cases);

/* The vector form. `mask` may be NULL. The first results are the new state; `count` and `previous`
 * have a varying one after it. Give a serial its state by loop_add_carried(), then its outputs. */
Op *build_vector(Builder *builder, Value *first, Value *last, int64_t step, Value *safe_length);
Op *build_reduce(Builder *builder, Opcode combiner, Value *state, Value *term, Value *mask);
Op *build_choose(Builder *builder, Choice choice, Value *const *states, Value *const *candidates,
                 size_t count, Value *mask);
Op *build_count(Builder *builder, Value *state, Value *mask);
Op *build_previous(Builder *builder, Value *state, Value *value);
Op *build_stop(Builder *builder, Value *state, Value *mask);
Op *build_serial(Builder *builder);
Value *serial_add_output(Op *serial, Type type);

/* How many of the first operands and results of an op that crosses lanes are state. */
size_t op_state_count(const Op *op);

#endif
