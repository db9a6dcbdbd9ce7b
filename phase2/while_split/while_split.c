/* While splitting: turn a loop that `vectorize` cannot take whole into counted loops that it can.
 *
 *     a search, whose exits depend only on its position    =>   a `for` with exits    (counting.c)
 *     a search that ends by changing its state             =>   such a one, first   (uneventful.c)
 *     a recurrence decides when the loop ends              =>   that, then a `for`    (control.c)
 *     a `for` that computes and prints                     =>   one `for` for each    (printing.c)
 *
 * Each file gives its form and its condition. The last two work on blocks of iterations, so their
 * memory does not grow with the trip count.
 */
#include "analyses/calls.h"
#include "analyses/effects.h"
#include "ir/loop.h"
#include "phase2/flatten.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"
#include "phase2/while_split/parts.h"

/* A `for` with exits needs splitting only if a recurrence decides them. */
static bool split_counted_loop(PassContext *context, Op *loop)
{
    double cost;
    if (cost_if_vectorized(context, loop, expected_trips(context, loop), &cost))
        return false;

    Op *copy = rewrite_as_while(copy_into_block(&(Cloner){.arena = context->scratch}, loop));
    Op *scaffold = op_owner(copy);
    if (!split_off_control(context, copy)) {
        op_erase(scaffold);
        return false;
    }
    replace_results(loop, scaffold->results.items);
    op_erase(loop);
    dissolve_block(scaffold);
    return true;
}

/* Each activation of a recursive routine would have buffers of its own on the stack. */
static bool has_room_for_buffers(const PassContext *context)
{
    return !routine_is_recursive(context->analyses, context->routine);
}

/* Whether a loop that touches no memory is better left whole, to run in the lanes of the `for`
 * around it. */
static bool suits_outer_lanes(PassContext *context, const Op *loop)
{
    Op *outer = op_enclosing_loop(loop);
    if (context->ignore_cost || !outer || outer->opcode != OP_FOR || loop_holds(loop, OP_LOAD) ||
        loop_holds(loop, OP_STORE))
        return false;
    Trips trips = hoped_for_trips(context, outer);
    double cost;
    return cost_if_vectorized(context, outer, trips, &cost) &&
           cost_is_clearly_less(cost, loop_cost(context, outer, trips));
}

static bool split_loop(PassContext *context, Op *loop)
{
    if (loop->opcode == OP_FOR && loop_index(loop)->type != TYPE_I32)
        return false;
    if (!region_is_within(loop_body(loop), context->parameters[PARAMETER_SIZE]) ||
        !can_flatten(loop))
        return false;
    unsigned effects = op_effects(context->analyses, context->scratch, loop).flags;
    if (effects & (EFFECT_MAY_JUMP | EFFECT_MAY_HALT))
        return false;
    if (loop->opcode == OP_FOR && !op_may_be_left(loop))
        return (effects & EFFECT_INPUT_OUTPUT) && has_room_for_buffers(context) &&
               split_off_printing(context, loop);
    if (effects & (EFFECT_INPUT_OUTPUT | EFFECT_HEAP) || !loop_is_innermost(loop) ||
        suits_outer_lanes(context, loop))
        return false;
    if (loop->opcode == OP_WHILE &&
        (count_iterations(context, loop) || split_off_uneventful(context, loop)))
        return true;
    if (!has_room_for_buffers(context))
        return remark_declined(context, loop,
                               "splitting it would take stack in every call of a recursion");
    return loop->opcode == OP_FOR ? split_counted_loop(context, loop)
                                  : split_off_control(context, loop);
}

static bool split_in_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op_is_left_alone(op))
            continue;
        if (op_has(op, TRAIT_LOOP) && may_transform(context, op) && split_loop(context, op)) {
            changed = true;
            continue;
        }
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= split_in_region(context, op_region(op, i));
    }
    return changed;
}

static bool split_in_routine(PassContext *context, Routine *routine)
{
    return split_in_region(context, routine->body);
}

/* Plans that were dropped leave their buffers behind. */
static bool while_split(PassContext *context)
{
    bool changed = run_on_routines(context, split_in_routine);
    remove_unused_variables(context->module);
    return changed;
}

const Pass while_split_pass = {
    .name = "while-split",
    .summary =
        "splits loops of unknown count, and printing loops, into parts that can be vectorized",
    .run = while_split,
    .parameters = {[PARAMETER_BLOCK] = {"block", "the iterations that one part runs ahead", 256, 2,
                                        65536},
                   [PARAMETER_SIZE] = {"size", "the most ops in a loop that is split", 300, 0,
                                       10000}},
};
