#include "ir/builder.h"

#include <stdlib.h>

Builder builder_at_end(Region *region, Location location)
{
    return (Builder){region->module, region, NULL, location};
}

Builder builder_before(Op *op)
{
    return (Builder){op->module, op->parent, op, op->location};
}

Builder builder_after(Op *op)
{
    return (Builder){op->module, op->parent, op->next, op->location};
}

static void add_operands(Op *op, Value *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        op_add_operand(op, operands[i]);
}

Op *build_op(Builder *builder, Opcode opcode, Value *const *operands, size_t count)
{
    Op *op = op_create(builder->module, opcode, builder->location);
    add_operands(op, operands, count);
    for (size_t i = 0; i < opcode_table[opcode].region_count; i++)
        op_add_region(op);
    op_insert(op, builder->region, builder->next);
    return op;
}

void op_infer_varying(Op *op)
{
    bool varying = false;
    for (size_t i = 0; i < op_input_count(op); i++)
        varying |= op_input(op, i)->varying;
    for (size_t i = 0; i < op->results.count; i++)
        op_result(op, i)->varying = varying && region_vector(op->parent);
}

static Value *add_lanewise_result(Op *op, Type type, const Shape *shape)
{
    Value *result = op_add_result(op, type, shape);
    op_infer_varying(op);
    return result;
}

static Value *add_varying_result(Op *op, Type type)
{
    Value *result = op_add_result(op, type, NULL);
    result->varying = true;
    return result;
}

Value *build_unary(Builder *builder, Opcode opcode, Value *operand)
{
    return add_lanewise_result(build_op(builder, opcode, &operand, 1), operand->type, NULL);
}

Value *build_binary(Builder *builder, Opcode opcode, Value *left, Value *right)
{
    Op *op = build_op(builder, opcode, (Value *[]){left, right}, 2);
    return add_lanewise_result(op, op_has(op, TRAIT_COMPARISON) ? TYPE_MASK : left->type, NULL);
}

Value *build_with_integer(Builder *builder, Opcode opcode, Value *left, int64_t right)
{
    return build_binary(builder, opcode, left,
                        constant_integer(builder->module, left->type, right));
}

Value *build_select(Builder *builder, Value *mask, Value *if_true, Value *if_false)
{
    Op *op = build_op(builder, OP_SELECT, (Value *[]){mask, if_true, if_false}, 3);
    return add_lanewise_result(op, if_true->type, NULL);
}

Value *build_conversion(Builder *builder, Opcode opcode, Value *operand, Type type)
{
    return add_lanewise_result(build_op(builder, opcode, &operand, 1), type, NULL);
}

Value *build_resize(Builder *builder, Value *integer, Type type)
{
    if (integer->type == type)
        return integer;
    bool widens = type_bits(type) > type_bits(integer->type);
    return build_conversion(builder, widens ? OP_SIGN_EXTEND : OP_NARROW, integer, type);
}

Value *build_element(Builder *builder, Value *array, Value *index)
{
    Op *op = build_op(builder, OP_ELEMENT, (Value *[]){array, index}, 2);
    return add_lanewise_result(op, TYPE_REFERENCE, array->shape->element);
}

Value *build_field(Builder *builder, Value *record, size_t field)
{
    Op *op = build_op(builder, OP_FIELD, &record, 1);
    op->attribute.field = field;
    return add_lanewise_result(op, TYPE_REFERENCE, record->shape->fields[field].shape);
}

Value *build_view(Builder *builder, Value *place, const Shape *shape, Value *const *bounds)
{
    Op *op = build_op(builder, OP_VIEW, &place, 1);
    add_operands(op, bounds, 2 * shape_open_rank(shape));
    op->attribute.shape = shape;
    return add_lanewise_result(op, TYPE_REFERENCE, shape);
}

Value *build_deref(Builder *builder, Value *pointer, const Shape *shape)
{
    Op *op = build_op(builder, OP_DEREF, &pointer, 1);
    op->attribute.shape = shape;
    return add_lanewise_result(op, TYPE_REFERENCE, shape);
}

Value *build_disjoint(Builder *builder, Value *first, Value *second)
{
    Op *op = build_op(builder, OP_DISJOINT, (Value *[]){first, second}, 2);
    return op_add_result(op, TYPE_MASK, NULL);
}

Value *build_load(Builder *builder, Value *place)
{
    return add_lanewise_result(build_op(builder, OP_LOAD, &place, 1), place->shape->type, NULL);
}

Op *build_store(Builder *builder, Value *place, Value *value)
{
    return build_op(builder, OP_STORE, (Value *[]){place, value}, 2);
}

Op *build_copy(Builder *builder, Value *to, Value *from)
{
    return build_op(builder, OP_COPY, (Value *[]){to, from}, 2);
}

Op *build_clear(Builder *builder, Value *place)
{
    return build_op(builder, OP_CLEAR, &place, 1);
}

Value *build_allocate(Builder *builder, const Shape *shape)
{
    Op *op = build_op(builder, OP_ALLOCATE, NULL, 0);
    op->attribute.shape = shape;
    return op_add_result(op, TYPE_POINTER, NULL);
}

Op *build_release(Builder *builder, Value *pointer, const Shape *shape)
{
    Op *op = build_op(builder, OP_RELEASE, &pointer, 1);
    op->attribute.shape = shape;
    return op;
}

Op *build_check(Builder *builder, Value *holds, const char *message, Value *const *values,
                size_t count)
{
    Op *op = build_op(builder, OP_CHECK, &holds, 1);
    add_operands(op, values, count);
    op->attribute.message = message;
    return op;
}

Op *build_check_range(Builder *builder, Value *value, Value *low, Value *high, const char *message)
{
    Op *op = build_op(builder, OP_CHECK_RANGE, (Value *[]){value, low, high}, 3);
    op->attribute.message = message;
    return op;
}

Op *build_call(Builder *builder, Value *callee, Value *const *arguments, size_t count)
{
    Op *op = build_op(builder, OP_CALL, &callee, 1);
    add_operands(op, arguments, count);
    if (callee->kind == VALUE_ROUTINE)
        for (size_t i = 0; i < callee->routine->results.count; i++)
            op_add_result(op, callee->routine->results.items[i], NULL);
    return op;
}

Op *build_service(Builder *builder, Service service, Value *const *arguments, size_t count)
{
    Op *op = build_op(builder, OP_SERVICE, arguments, count);
    op->attribute.service = service;
    if (service_table[service].has_result)
        op_add_result(op, service_table[service].result, NULL);
    return op;
}

Op *build_if(Builder *builder, Value *condition)
{
    return build_op(builder, OP_IF, &condition, 1);
}

static int compare_cases(const void *first, const void *second)
{
    const Case *a = first, *b = second;
    return (a->low > b->low) - (a->low < b->low);
}

Cases sort_cases(Arena *arena, Cases cases)
{
    Case *sorted = NEW_ARRAY(arena, Case, cases.count);
    for (size_t i = 0; i < cases.count; i++)
        sorted[i] = cases.items[i];
    qsort(sorted, cases.count, sizeof *sorted, compare_cases);
    return (Cases){sorted, cases.count};
}

Op *build_switch(Builder *builder, Value *selector, Cases cases, size_t arm_count)
{
    Op *op = build_op(builder, OP_SWITCH, &selector, 1);
    op->attribute.cases = sort_cases(builder->module->arena, cases);
    for (size_t i = 0; i < arm_count; i++)
        op_add_region(op);
    return op;
}

Op *build_block(Builder *builder)
{
    return build_op(builder, OP_BLOCK, NULL, 0);
}

static Op *add_index(Op *loop, int64_t step)
{
    loop->attribute.step = step;
    Value *index = region_add_argument(op_region(loop, 0), op_operand(loop, 0)->type, NULL);
    index->varying = loop->opcode == OP_VECTOR;
    return loop;
}

Op *build_for(Builder *builder, Value *first, Value *last, int64_t step)
{
    return add_index(build_op(builder, OP_FOR, (Value *[]){first, last}, 2), step);
}

Op *build_while(Builder *builder)
{
    return build_op(builder, OP_WHILE, NULL, 0);
}

Op *build_landing(Builder *builder)
{
    Op *op = build_op(builder, OP_LANDING, NULL, 0);
    op_add_result(op, TYPE_I32, NULL);
    return op;
}

Op *build_yield(Builder *builder, Value *const *values, size_t count)
{
    return build_op(builder, OP_YIELD, values, count);
}

Op *build_exit(Builder *builder, Op *target, Value *const *values, size_t count)
{
    Op *op = build_op(builder, OP_EXIT, values, count);
    op->attribute.target = target;
    return op;
}

Op *build_jump(Builder *builder, Routine *owner, Value *label)
{
    Op *op = build_op(builder, OP_JUMP, &label, 1);
    op->attribute.owner = owner;
    return op;
}

Op *build_unreachable(Builder *builder)
{
    return build_op(builder, OP_UNREACHABLE, NULL, 0);
}

Op *build_vector(Builder *builder, Value *first, Value *last, int64_t step, Value *safe_length)
{
    return add_index(build_op(builder, OP_VECTOR, (Value *[]){first, last, safe_length}, 3), step);
}

/* Gives an op that crosses lanes its mask, and a result for each of its states. */
static Op *add_state_results(Op *op, Value *mask)
{
    op_set_mask(op, mask);
    for (size_t i = 0; i < op_state_count(op); i++)
        op_add_result(op, op_operand(op, i)->type, NULL);
    return op;
}

Op *build_reduce(Builder *builder, Opcode combiner, Value *state, Value *term, Value *mask)
{
    Op *op = build_op(builder, OP_REDUCE, (Value *[]){state, term}, 2);
    op->attribute.combiner = combiner;
    return add_state_results(op, mask);
}

Op *build_choose(Builder *builder, Choice choice, Value *const *states, Value *const *candidates,
                 size_t count, Value *mask)
{
    Op *op = build_op(builder, OP_CHOOSE, states, count);
    add_operands(op, candidates, count);
    op->attribute.choice = choice;
    return add_state_results(op, mask);
}

Op *build_count(Builder *builder, Value *state, Value *mask)
{
    Op *op = add_state_results(build_op(builder, OP_COUNT, &state, 1), mask);
    add_varying_result(op, state->type);
    return op;
}

Op *build_previous(Builder *builder, Value *state, Value *value)
{
    Op *op = add_state_results(build_op(builder, OP_PREVIOUS, (Value *[]){state, value}, 2), NULL);
    add_varying_result(op, state->type);
    return op;
}

Op *build_stop(Builder *builder, Value *state, Value *mask)
{
    return add_state_results(build_op(builder, OP_STOP, &state, 1), mask);
}

Op *build_serial(Builder *builder)
{
    return build_op(builder, OP_SERIAL, NULL, 0);
}

Value *serial_add_output(Op *serial, Type type)
{
    return add_varying_result(serial, type);
}

size_t op_state_count(const Op *op)
{
    if (op->opcode == OP_SERIAL)
        return op->operands.count;
    return op->opcode == OP_CHOOSE ? op->operands.count / 2 : 1;
}
