#include "phase2/nest/bounds.h"

Op *build_loop_like(Builder *builder, const Op *model, Value *first, Value *last, int64_t step)
{
    Op *loop = build_for(builder, first, last, step);
    loop->location = model->location;
    loop->flags = model->flags;
    loop->origins = model->origins;
    loop_index(loop)->name = loop_index(model)->name;
    return loop;
}

Value *carry_like(Op *loop, const Op *model, size_t carried, Value *initial)
{
    Value *value = loop_add_carried(loop, initial);
    value->name = LIST_LAST(&loop->results)->name = loop_carried(model, carried)->name;
    return value;
}

static bool is_known_before(const Value *value, const Op *point)
{
    if (value_is_inside(value, point))
        return false;
    for (const Op *op = point; op && value->kind == VALUE_RESULT; op = op->next)
        if (op == value->op)
            return false;
    return true;
}

bool compute_before(Value *value, Op *point)
{
    if (is_known_before(value, point))
        return true;
    if (value->kind != VALUE_RESULT || !op_has(value->op, TRAIT_PURE))
        return false;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (!compute_before(op_operand(value->op, i), point))
            return false;
    op_move_before(value->op, point);
    return true;
}

static Value *compute_again_with(Builder *builder, const Cloner *indices, Cloner *own, Value *value,
                                 const Op *scope)
{
    if (value->kind != VALUE_RESULT || !value_is_inside(value, scope))
        return cloned_value(indices, value);
    if (cloned_value(own, value) == value) {
        for (size_t i = 0; i < value->op->operands.count; i++) {
            Value *operand = op_operand(value->op, i);
            cloner_substitute(own, operand,
                              compute_again_with(builder, indices, own, operand, scope));
        }
        clone_op(builder, own, value->op);
    }
    return cloned_value(own, value);
}

Value *compute_again(Builder *builder, const Cloner *cloner, Value *value, const Op *scope)
{
    return compute_again_with(builder, cloner, &(Cloner){.arena = cloner->arena}, value, scope);
}

/* The rest is counted back from the last index, so that its bounds show how short it is. */
Op *split_off_groups(Op *loop, int64_t factor)
{
    Builder builder = builder_before(loop);
    int64_t step = loop_step(loop);
    Value *first = loop_first(loop), *last = loop_last(loop);
    Value *span = build_binary(&builder, OP_SUB, loop_end(loop, true), loop_end(loop, false));
    Value *trips =
        build_with_integer(&builder, OP_MAX, build_with_integer(&builder, OP_ADD, span, 1), 0);
    Value *rest = build_with_integer(&builder, OP_UREM, trips, factor);
    Value *last_in_groups = build_binary(&builder, step > 0 ? OP_SUB : OP_ADD, last, rest);
    op_set_operand(loop, 0, build_with_integer(&builder, OP_ADD, last_in_groups, step));
    Value *last_start = build_with_integer(&builder, OP_SUB, last, step * (factor - 1));
    return build_loop_like(&builder, loop, first, last_start, step * factor);
}

Value *build_index_in_group(Builder *builder, const Op *groups, size_t position)
{
    int64_t offset = loop_step(groups) > 0 ? (int64_t)position : -(int64_t)position;
    return offset ? build_with_integer(builder, OP_ADD, loop_index(groups), offset)
                  : loop_index(groups);
}

void erase_unused_in(const Op *loop)
{
    for (Op *op = loop_body(loop)->last->previous, *previous; op; op = previous) {
        previous = op->previous;
        if ((op_has(op, TRAIT_PURE) || op->opcode == OP_LOAD) && !op_result(op, 0)->uses)
            op_erase(op);
    }
}
