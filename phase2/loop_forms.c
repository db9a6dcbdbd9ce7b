#include "phase2/loop_forms.h"

#include <stdlib.h>

#include "ir/loop.h"
#include "phase2/rewrite.h"

void build_exit_if(Builder *builder, Value *condition, Op *target, Value *const *values,
                   size_t count)
{
    const Op *branch = build_if(builder, condition);
    Builder taken = builder_at_end(op_region(branch, 0), builder->location);
    Builder skipped = builder_at_end(op_region(branch, 1), builder->location);
    build_exit(&taken, target, values, count);
    build_yield(&skipped, NULL, 0);
}

void replace_check_by_exit(Op *check, Op *target, Value *const *values, size_t count)
{
    Builder builder = builder_before(check);
    build_exit_if(&builder, build_failure_test(check), target, values, count);
    op_erase(check);
}

Op *copy_into_block(Cloner *cloner, Op *loop)
{
    Builder builder = builder_before(loop);
    Op *block = build_block(&builder);
    builder = builder_at_end(op_region(block, 0), loop->location);
    Op *copy = clone_op(&builder, cloner, loop);
    build_yield(&builder, copy->results.items, copy->results.count);
    for (size_t i = 0; i < copy->results.count; i++)
        op_add_result(block, op_result(copy, i)->type, NULL);
    return copy;
}

void choose_between(Value *test, Op *preferred, Op *other)
{
    replace_results(preferred, other->results.items);
    const Op *choice = wrap_as_alternative(other, test);
    Builder builder = builder_at_end(op_region(choice, 0), other->location);
    op_move_before(preferred,
                   build_yield(&builder, preferred->results.items, preferred->results.count));
}

/* Whether another iteration follows the one with this index. */
static Value *build_goes_on(Builder *builder, const Op *loop, Value *index)
{
    if (llabs(loop_step(loop)) == 1)
        return build_binary(builder, OP_NE, index, loop_last(loop));
    Value *room = loop_step(loop) > 0 ? build_binary(builder, OP_SUB, loop_last(loop), index)
                                      : build_binary(builder, OP_SUB, index, loop_last(loop));
    return build_binary(builder, OP_ULE,
                        constant_integer(loop->module, index->type, llabs(loop_step(loop))), room);
}

Op *rewrite_as_while(Op *loop)
{
    Builder before = builder_before(loop);
    Value *runs = build_runs_at_all(&before, loop);
    Op *repeat = build_while(&before);
    repeat->origins = loop->origins;
    repeat->flags = loop->flags;
    size_t count = loop_carried_count(loop);
    for (size_t i = 0; i < count; i++) {
        value_replace_uses(loop_carried(loop, i), loop_add_carried(repeat, loop_initial(loop, i)));
        value_replace_uses(op_result(loop, i),
                           op_add_result(repeat, op_result(loop, i)->type, NULL));
    }
    Value *index = loop_add_carried(repeat, loop_first(loop));
    index->name = loop_index(loop)->name;
    value_replace_uses(loop_index(loop), index);

    Builder inside = builder_at_end(loop_body(repeat), loop->location);
    build_exit_if(&inside, build_unary(&inside, OP_NOT, loop_add_carried(repeat, runs)), repeat,
                  loop_body(repeat)->arguments.items, count);
    while (loop_body(loop)->first) {
        Op *op = loop_body(loop)->first;
        op_detach(op);
        op_insert(op, loop_body(repeat), NULL);
    }
    Op *end = loop_body(repeat)->last;
    if (end->opcode == OP_YIELD) {
        inside = builder_before(end);
        op_add_operand(end, build_with_integer(&inside, OP_ADD, index, loop_step(loop)));
        op_add_operand(end, build_goes_on(&inside, loop, index));
    }
    op_erase(loop);
    return repeat;
}

static bool leaves_beyond(const Op *op, const Op *loop)
{
    return op->opcode == OP_EXIT && op->attribute.target != loop &&
           !op_is_inside(op->attribute.target, loop);
}

/* Gives the exit zeros for its target's results, until it passes `count` values. */
static void pad_exit(Op *exit, size_t count)
{
    const Op *loop = exit->attribute.target;
    while (exit->operands.count < count)
        op_add_operand(exit,
                       constant_zero(exit->module, op_result(loop, exit->operands.count)->type));
}

/* Makes the exit leave the loop alone, and go on its way from just after it. */
static void relay_exit(Op *exit, Op *loop)
{
    size_t first = loop->results.count, count = exit->operands.count;
    Builder builder = builder_before(exit);
    Op *relay = build_exit(&builder, loop, NULL, 0);
    pad_exit(relay, first);
    for (size_t i = 0; i < count; i++) {
        op_add_operand(relay, op_operand(exit, i));
        op_add_result(loop, op_operand(exit, i)->type, NULL);
    }
    op_add_operand(relay, constant_mask(loop->module, true));
    Value *left = op_add_result(loop, TYPE_MASK, NULL);

    builder = builder_after(loop);
    build_exit_if(&builder, left, exit->attribute.target, loop->results.items + first, count);
    op_erase(exit);
}

static void localize_exits_of(Arena *arena, Op *loop)
{
    if (loop->opcode == OP_FOR)
        loop = rewrite_as_while(loop);
    OpList far = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (leaves_beyond(op, loop))
            LIST_PUSH(arena, &far, op);
    for (size_t i = 0; i < far.count; i++)
        relay_exit(far.items[i], loop);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_EXIT && op->attribute.target == loop)
            pad_exit(op, loop->results.count);
}

void localize_exits(Arena *arena, Region *region)
{
    FOR_EACH_OP_SAFELY(op, region) {
        for (size_t i = 0; i < op->regions.count; i++)
            localize_exits(arena, op_region(op, i));
        if (op_has(op, TRAIT_LOOP) && op_may_be_left(op))
            localize_exits_of(arena, op);
    }
}

bool is_exit_test(const Op *op)
{
    return op->opcode == OP_IF && op_region(op, 0)->first->opcode == OP_EXIT &&
           op_region(op, 1)->first->opcode == OP_YIELD && op->results.count == 0;
}

bool loop_holds(const Op *loop, Opcode opcode)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == opcode)
            return true;
    return false;
}

bool loop_is_innermost(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_LOOP))
            return false;
    return true;
}

bool has_inputs_from_outside(const Op *op, const Op *loop)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (value_is_inside(op_input(op, i), loop))
            return false;
    return true;
}

Value *build_last_iteration(Builder *builder, const Op *loop)
{
    Value *end = build_resize(builder, loop_end(loop, true), TYPE_I64);
    Value *span =
        build_binary(builder, OP_SUB, end, build_resize(builder, loop_end(loop, false), TYPE_I64));
    if (llabs(loop_step(loop)) == 1)
        return span;
    Value *steps = build_with_integer(builder, OP_DIV, span, llabs(loop_step(loop)));
    return build_select(builder, build_runs_at_all(builder, loop), steps,
                        constant_integer(loop->module, TYPE_I64, -1));
}

Value *build_index_at(Builder *builder, const Op *loop, Value *iteration)
{
    Value *offset = build_resize(builder, iteration, TYPE_I32);
    if (llabs(loop_step(loop)) == 1)
        return build_binary(builder, loop_step(loop) > 0 ? OP_ADD : OP_SUB, loop_first(loop),
                            offset);
    return build_binary(builder, OP_ADD, loop_first(loop),
                        build_with_integer(builder, OP_MUL, offset, loop_step(loop)));
}

Bounds build_bounds_for(Builder *builder, const Op *loop, Value *from, Value *to)
{
    Value *runs = build_binary(builder, OP_LE, from, to), *ends[] = {from, to};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Value *empty = constant_integer(loop->module, TYPE_I32, (loop_step(loop) > 0) == (i == 0));
        ends[i] = build_select(builder, runs, build_index_at(builder, loop, ends[i]), empty);
    }
    return (Bounds){ends[0], ends[1]};
}

void restrict_loop(Op *loop, Value *from, Value *to)
{
    Builder builder = builder_before(loop);
    Bounds bounds = build_bounds_for(&builder, loop, from, to);
    op_set_operand(loop, 0, bounds.low);
    op_set_operand(loop, 1, bounds.high);
}

LoopBlocks start_blocks(Builder *builder, const Op *source, Value *last, int64_t length)
{
    Op *loop = build_for(builder, constant_zero(source->module, TYPE_I64), last, length);
    for (size_t i = 0; i < loop_carried_count(source); i++)
        loop_add_carried(loop, loop_initial(source, i));
    Builder inside = builder_at_end(loop_body(loop), source->location);
    Value *from = build_resize(&inside, loop_index(loop), TYPE_I32);
    Value *remaining = build_binary(&inside, OP_SUB, last, loop_index(loop));
    Value *last_slot =
        build_resize(&inside, build_with_integer(&inside, OP_MIN, remaining, length - 1), TYPE_I32);
    return (LoopBlocks){source, loop, inside, from, last_slot};
}

Op *start_part(LoopBlocks *blocks, Cloner *cloner)
{
    const Op *source = blocks->source;
    Op *part =
        build_for(&blocks->inside, constant_zero(source->module, TYPE_I32), blocks->last_slot, 1);
    part->origins = source->origins;
    Builder builder = builder_at_end(loop_body(part), source->location);
    Value *iteration = build_binary(&builder, OP_ADD, blocks->from, loop_index(part));
    Value *index = build_index_at(&builder, source, iteration);
    index->name = loop_index(source)->name;
    cloner_substitute(cloner, loop_index(source), index);
    return part;
}

Op *add_counted_loop(Op *loop, int64_t iterations)
{
    Region *body = loop_body(loop);
    Builder builder = builder_before(body->first);
    Op *counted = build_for(&builder, constant_zero(loop->module, TYPE_I32),
                            constant_integer(loop->module, TYPE_I32, iterations - 1), 1);
    counted->location = loop->location;
    counted->origins = loop->origins;
    loop->origins = (Origins){0};
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *outer = loop_carried(loop, i), *inner = loop_add_carried(counted, outer);
        inner->name = outer->name;
        value_replace_uses(outer, inner);
        loop_set_initial(counted, i, outer);
    }
    while (counted->next) {
        Op *op = counted->next;
        op_detach(op);
        op_insert(op, loop_body(counted), NULL);
    }
    builder = builder_after(counted);
    build_yield(&builder, counted->results.items, counted->results.count);
    return counted;
}

void copy_iteration(Builder *builder, Arena *arena, const Op *loop, Value *index, Value **states)
{
    Cloner cloner = {.arena = arena};
    cloner_substitute(&cloner, loop_index(loop), index);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        cloner_substitute(&cloner, loop_carried(loop, i), states[i]);
    clone_contents(builder, &cloner, loop_body(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        states[i] = cloned_value(&cloner, loop_next(loop, i));
}

void replace_by_iterations(Arena *arena, Op *loop, int64_t trips)
{
    Value **states = NEW_ARRAY(arena, Value *, loop_carried_count(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        states[i] = loop_initial(loop, i);
    Builder builder = builder_before(loop);
    for (int64_t trip = 0; trip < trips; trip++)
        copy_iteration(
            &builder, arena, loop,
            build_with_integer(&builder, OP_ADD, loop_first(loop), trip * loop_step(loop)), states);
    replace_results(loop, states);
    op_erase(loop);
}
