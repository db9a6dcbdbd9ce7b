/* The loops inside a loop that is vectorized. In lanes, a `for` must have the same bounds in every
 * lane and run to its end, and an exit may leave only the `while` nearest to it. Any other loop is
 * rewritten to that:
 *
 *     for j = a to b { B }            =>    while carrying (j = a, more = a <= b) {
 *                                               if not more { exit }
 *                                               B; yield j + 1, j <> b }
 *
 *     while { ... exit ^outer x ... }  =>   left, y = while { ... exit true, x ... }
 *                                           if left { exit ^outer y }
 */
#include <stdlib.h>

#include "ir/loop.h"
#include "ir/varying.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

void build_exit_if(Builder *builder, Value *condition, Op *target, Value *const *values,
                   size_t count)
{
    const Op *branch = build_if(builder, condition);
    Builder taken = builder_at_end(op_region(branch, 0), builder->location);
    Builder skipped = builder_at_end(op_region(branch, 1), builder->location);
    build_exit(&taken, target, values, count);
    build_yield(&skipped, NULL, 0);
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

static Op *rewrite_as_while(Op *loop)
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

static bool is_plain_exit(const Op *exit)
{
    const Op *branch = op_owner(exit);
    return branch->opcode == OP_IF && op_owner(branch) == exit->attribute.target &&
           op_region(branch, 0)->first == exit && branch->results.count == 0 &&
           op_region(branch, 1)->first->opcode == OP_YIELD;
}

bool can_run_in_lanes(const Op *op)
{
    if (op_has(op, TRAIT_LANEWISE) || op->opcode == OP_YIELD || op->opcode == OP_STOP)
        return true;
    if (op->opcode == OP_EXIT)
        return is_plain_exit(op);
    if (op->opcode != OP_IF && op->opcode != OP_FOR && op->opcode != OP_WHILE)
        return false;
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (!can_run_in_lanes(inner))
                return false;
    return true;
}

static Op *find_uneven_loop(const Op *vector)
{
    FOR_EACH_NESTED_OP(op, loop_body(vector))
        if (op->opcode == OP_FOR && (loop_first(op)->varying || loop_last(op)->varying) &&
            region_vector(op->parent))
            return op;
    return NULL;
}

void settle_inner_loops(Op *vector)
{
    vector_infer_varying(vector);
    for (Op *loop; (loop = find_uneven_loop(vector)); vector_infer_varying(vector))
        rewrite_as_while(loop);
}
