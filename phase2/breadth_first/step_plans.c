/* Which calling loops become steps, in which direction, and what the steps need. */
#include "analyses/exits.h"
#include "analyses/linear.h"
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/breadth_first/steps.h"
#include "phase2/loop_forms.h"

/* The loop that holds all calls, if it is the only loop around any. */
static Op *only_calling_loop(const OpList *calls)
{
    Op *loop = op_enclosing_loop(calls->items[0]);
    for (size_t i = 0; i < calls->count; i++)
        if (op_enclosing_loop(calls->items[i]) != loop)
            return NULL;
    return loop && !op_enclosing_loop(loop) ? loop : NULL;
}

static bool has_plain_end(Arena *arena, const Op *loop)
{
    if (!region_yields(loop_body(loop)) || op_may_be_left(loop))
        return false;
    if (loop->opcode == OP_FOR)
        return loop_step(loop) == 1 || loop_step(loop) == -1;
    Exits exits = find_exits(arena, loop_body(loop));
    OpList own = exits_to(&exits, loop);
    for (size_t i = 0; i < own.count; i++)
        if (!is_exit_test(op_owner(own.items[i])) || op_owner(op_owner(own.items[i])) != loop)
            return false;
    return loop->opcode == OP_WHILE;
}

static bool differs_at_one_depth(const FlatForm *flat, const Value *value, int depth)
{
    enum { DEPTH_LIMIT = 6 };
    if (value->kind != VALUE_RESULT)
        return parameter_routine(value) == flat->normal->routine &&
               !is_uniform(&flat->phases, region_argument(flat->routine->body, value->position));
    bool differs = false;
    for (size_t i = 0; depth < DEPTH_LIMIT && i < value->op->operands.count; i++)
        differs |= differs_at_one_depth(flat, op_operand(value->op, i), depth + 1);
    return differs;
}

static bool is_uneven(const FlatForm *flat, const Op *loop)
{
    if (loop->opcode == OP_FOR)
        return differs_at_one_depth(flat, loop_first(loop), 0) ||
               differs_at_one_depth(flat, loop_last(loop), 0);
    const Op *lockstep = op_enclosing_loop(flat->phases.calls.items[0]);
    return lockstep && !is_uniform(&flat->phases, loop_carried(lockstep, 0));
}

/* ---- The direction ---- */

/* Returns whether the loop gives nothing but sums. */
static bool find_sums(Steps *steps)
{
    Arena *arena = steps->source->arena;
    const Op *loop = steps->loop;
    size_t used = 0;
    for (size_t i = 0; i < loop->results.count; i++)
        used += op_result(loop, i)->uses != NULL;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        LoopSum sum;
        if (find_loop_sum(arena, loop, i, &sum) && op_result(loop, sum.result)->uses)
            LIST_PUSH(arena, &steps->sums, sum);
        else
            LIST_PUSH(arena, &steps->state, i);
    }
    for (size_t i = 0; i < steps->sums.count; i++)
        for (size_t j = 0; j < i; j++)
            if (steps->sums.items[i].result == steps->sums.items[j].result)
                return false;
    return used == steps->sums.count;
}

/* Whether a bound of the callee's loop rises or falls with the caller's index: 1, -1 or 0. */
static int trend_of(const Op *loop, const Op *call, const Value *bound)
{
    Linear form = linear_form(bound);
    int trend = 0;
    for (size_t i = 0; i < form.count; i++) {
        const Term *term = &form.terms[i];
        if (parameter_routine(term->atom) != call_callee(call))
            continue;
        Linear argument = linear_form(op_operand(call, 1 + term->atom->position));
        int64_t factor = linear_factor(&argument, loop_index(loop));
        trend += factor == 0 ? 0 : (factor > 0) == (term->factor > 0) ? 1 : -1;
    }
    return trend;
}

/* Each iteration is one level deeper than its neighbour. The largest subtrees should be at the top,
 * or the depth of the tree is the sum of the loops' lengths. */
static bool later_calls_are_larger(const Op *loop, const OpList *calls)
{
    int trend = 0;
    for (size_t i = 0; i < calls->count; i++)
        trend += trend_of(loop, calls->items[i], loop_last(loop)) -
                 trend_of(loop, calls->items[i], loop_first(loop));
    return trend > 0;
}

/* ---- Inputs ---- */

bool is_computed_again(const Value *value)
{
    if (value->kind != VALUE_RESULT)
        return false;
    const Op *op = value->op;
    return op_has(op, TRAIT_PURE) ||
           (op->opcode == OP_LOAD && !op->mask && op_operand(op, 0)->kind == VALUE_VARIABLE);
}

static void note_input(Steps *steps, Map *seen, Value *value)
{
    Arena *arena = steps->source->arena;
    bool is_own = value->kind == VALUE_RESULT || parameter_routine(value) == steps->source->routine;
    if (!is_own || value_is_inside(value, steps->loop) || map_get(seen, value))
        return;
    map_put(arena, seen, value, value);
    if (!is_computed_again(value)) {
        LIST_PUSH(arena, &steps->inputs, value);
        return;
    }
    for (size_t i = 0; i < value->op->operands.count; i++)
        note_input(steps, seen, op_operand(value->op, i));
}

static void find_inputs(Steps *steps)
{
    const Op *loop = steps->loop;
    Map seen = {0};
    if (loop->opcode == OP_FOR)
        note_input(steps, &seen, steps->goes_forward ? loop_last(loop) : loop_first(loop));
    for (size_t i = 0; !steps->goes_forward && i < loop_carried_count(loop); i++)
        note_input(steps, &seen, loop_initial(loop, i));
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        for (size_t i = 0; i < op_input_count(op); i++)
            note_input(steps, &seen, op_input(op, i));
}

bool plan_steps(Steps *steps, const FlatForm *flat)
{
    const NormalForm *source = flat->normal;
    OpList calls = find_calls_of(source->arena, source->routine->body, source->routine);
    Op *loop = only_calling_loop(&calls);
    if (source->recursion->footprint.kind != FOOTPRINT_NONE || !loop ||
        !has_plain_end(source->arena, loop) || !is_uneven(flat, loop))
        return false;

    *steps = (Steps){source, loop, .goes_forward = true};
    bool only_sums = find_sums(steps);
    if (loop->opcode == OP_WHILE && !only_sums)
        return false;
    if (loop->opcode == OP_FOR &&
        (!only_sums || (steps->state.count == 0 && later_calls_are_larger(loop, &calls))))
        *steps = (Steps){source, loop, .goes_forward = false};
    find_inputs(steps);
    return true;
}
