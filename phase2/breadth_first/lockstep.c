/* A loop that makes recursive calls has to stand outside the loop over environments, so all of them
 * go through its iterations in step. One that has finished sits out the rest:
 *
 *     s = for j = a to b          =>    s = while carrying (on = a <= b, s = s0, j = a) {
 *         carrying (s = s0) {               if not on { exit s }
 *         B }                               t = if on { B } else { s }
 *                                           yield on and j <> b, t, j + 1 }
 *
 * A `while` also carries its results, which its exits set.
 */
#include "analyses/exits.h"
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/breadth_first/flat_form.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

typedef struct {
    Op *old, *loop;
    Value *on;
    ValueList state; /* the carried values that stand for the old ones */
    Op *branch;      /* on `on` */
} Lockstep;

static Lockstep begin_loop(Arena *arena, Op *old, Value *runs)
{
    Builder builder = builder_before(old);
    Lockstep step = {.old = old, .loop = build_while(&builder)};
    step.loop->origins = old->origins;
    step.on = loop_add_carried(step.loop, runs);
    for (size_t i = 0; i < loop_carried_count(old); i++) {
        Value *carried = loop_add_carried(step.loop, loop_initial(old, i));
        carried->name = loop_carried(old, i)->name;
        value_replace_uses(loop_carried(old, i), carried);
        LIST_PUSH(arena, &step.state, carried);
    }
    return step;
}

/* Builds the exit, and the `if` with its second region. The `if` gives `kept` anew. */
static Builder begin_body(Lockstep *step, Value *const *results, const ValueList *kept)
{
    Op *old = step->old;
    Builder builder = builder_at_end(loop_body(step->loop), old->location);
    build_exit_if(&builder, build_unary(&builder, OP_NOT, step->on), step->loop, results,
                  old->results.count);
    for (size_t i = 0; i < old->results.count; i++)
        value_replace_uses(op_result(old, i),
                           op_add_result(step->loop, op_result(old, i)->type, NULL));

    step->branch = build_if(&builder, step->on);
    Builder idle = builder_at_end(op_region(step->branch, 1), old->location);
    build_yield(&idle, kept->items, kept->count);
    for (size_t i = 0; i < kept->count; i++)
        op_add_result(step->branch, kept->items[i]->type, NULL);
    return builder;
}

static void move_ops(Region *from, Region *to)
{
    FOR_EACH_OP_SAFELY(op, from) {
        op_detach(op);
        op_insert(op, to, NULL);
    }
}

static void rewrite_for(Arena *arena, Op *old)
{
    Builder before = builder_before(old);
    Lockstep step = begin_loop(arena, old, build_runs_at_all(&before, old));
    Value *index = loop_add_carried(step.loop, loop_first(old));
    index->name = loop_index(old)->name;
    value_replace_uses(loop_index(old), index);

    Builder builder = begin_body(&step, step.state.items, &step.state);
    move_ops(loop_body(old), op_region(step.branch, 0));
    Value *on = build_binary(&builder, OP_AND, step.on,
                             build_binary(&builder, OP_NE, index, loop_last(old)));
    Value *next_index = build_with_integer(&builder, OP_ADD, index, loop_step(old));
    Op *yield = build_yield(&builder, &on, 1);
    for (size_t i = 0; i < step.state.count; i++)
        op_add_operand(yield, op_result(step.branch, i));
    op_add_operand(yield, next_index);
    op_erase(old);
}

/* The old exit leaves the iteration instead, turning the lane off and setting its results. */
static void retarget_exit(const Lockstep *step, Op *exit, Op *iteration)
{
    Builder builder = builder_before(exit);
    Op *leave = build_exit(&builder, iteration, (Value *[]){constant_mask(exit->module, false)}, 1);
    for (size_t i = 0; i < step->state.count; i++)
        op_add_operand(leave, step->state.items[i]);
    for (size_t i = 0; i < exit->operands.count; i++)
        op_add_operand(leave, op_operand(exit, i));
    op_erase(exit);
}

static void rewrite_while(Arena *arena, Op *old)
{
    Exits exits = find_exits(arena, loop_body(old));
    OpList own_exits = exits_to(&exits, old);
    Lockstep step = begin_loop(arena, old, constant_mask(old->module, true));
    for (size_t i = 0; i < old->results.count; i++)
        loop_add_carried(step.loop, constant_zero(old->module, op_result(old, i)->type));
    const ValueList *carried = &loop_body(step.loop)->arguments;
    Value *const *results = carried->items + 1 + step.state.count;

    Builder builder = begin_body(&step, results, carried);
    build_yield(&builder, step.branch->results.items, carried->count);
    builder = builder_at_end(op_region(step.branch, 0), old->location);
    Op *iteration = build_block(&builder);
    for (size_t i = 0; i < carried->count; i++)
        op_add_result(iteration, carried->items[i]->type, NULL);
    build_yield(&builder, iteration->results.items, carried->count);

    Op *end = loop_body(old)->last;
    builder = builder_before(end);
    Op *yield = build_yield(&builder, (Value *[]){constant_mask(old->module, true)}, 1);
    for (size_t i = 0; i < end->operands.count; i++)
        op_add_operand(yield, op_operand(end, i));
    for (size_t i = 0; i < old->results.count; i++)
        op_add_operand(yield, results[i]);
    op_erase(end);
    move_ops(loop_body(old), op_region(iteration, 0));
    for (size_t i = 0; i < own_exits.count; i++)
        retarget_exit(&step, own_exits.items[i], iteration);
    op_erase(old);
}

void put_loops_in_lockstep(Arena *arena, const Region *region, const Routine *callee)
{
    FOR_EACH_OP_SAFELY(op, region) {
        if (!op_holds_call(op, callee))
            continue;
        for (size_t i = 0; i < op->regions.count; i++)
            put_loops_in_lockstep(arena, op_region(op, i), callee);
        if (op->opcode == OP_FOR && (loop_step(op) == 1 || loop_step(op) == -1))
            rewrite_for(arena, op);
        else if (op_has(op, TRAIT_LOOP))
            rewrite_while(arena, op->opcode == OP_FOR ? rewrite_as_while(op) : op);
    }
}

void unwrap_lockstep_loops(const Region *region, const Routine *callee)
{
    FOR_EACH_OP_SAFELY(op, region) {
        Op *loop = op->opcode == OP_IF ? op_region(op, 0)->first : op;
        if (loop->opcode != OP_WHILE || !op_holds_call(loop, callee))
            continue;
        unwrap_lockstep_loops(loop_body(loop), callee);
        if (loop == op)
            continue;
        Builder builder = builder_before(op);
        loop_set_initial(loop, 0,
                         build_binary(&builder, OP_AND, op_operand(op, 0), loop_initial(loop, 0)));
        op_move_before(loop, op);
        replace_results(op, loop->results.items);
        op_erase(op);
    }
}
