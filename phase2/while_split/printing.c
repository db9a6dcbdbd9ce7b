/* Splits the computation off a `for` that prints its results, so that it can have the lanes.
 *
 *     for i = a to b {              for each block of iterations {
 *         x = compute(i)      =>        for t { xs[t] = compute(i); done[t] = no check failed }
 *         write x }                     for t { if done[t] { write xs[t] }
 *                                               else { the body as it was } } }
 *
 * Legal when the computation writes nothing and reads nothing that the loop writes. A failed check
 * only ends its iteration's computation. The error is raised when that iteration's turn comes,
 * after the output of the earlier ones. Nothing may end the loop by a jump or a halt, since the
 * iterations after that one might fault or never end.
 */
#include "analyses/effects.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"
#include "phase2/while_split/parts.h"

typedef struct {
    Parts parts;
    Map needed;  /* by the part that prints */
    Value *done; /* the buffer that tells whether the computation got to its end */
    Op *computing;
} Split;

/* Whether `op`, which is `whole` or lies in it, calls nothing and needs nothing of the part that
 * stays behind. */
static bool has_inputs_ahead(const Parts *parts, const Op *op, const Op *whole)
{
    for (size_t i = 0; i < op_input_count(op); i++) {
        const Value *input = op_input(op, i);
        if (value_is_inside(input, parts->loop) && !value_is_inside(input, whole) &&
            !index_loop(input) && (input->kind != VALUE_RESULT || !runs_ahead(parts, input->op)))
            return false;
    }
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (!has_inputs_ahead(parts, inner, whole))
                return false;
    return op->opcode != OP_CALL && op->opcode != OP_SERVICE && op->opcode != OP_UNREACHABLE;
}

static bool only_reads_constants(Analyses *analyses, const Effects *own, const Effects *all)
{
    if (!places_are_none(&own->writes) || own->flags & EFFECT_HEAP)
        return false;
    for (size_t i = 0; i < own->reads.references.count; i++)
        if (places_may_overlap(analyses, &all->writes, own->reads.references.items[i]))
            return false;
    return true;
}

/* Nothing passes a check or a call that stays behind, since that may be what protects it. */
static void find_computation(Parts *parts)
{
    const PassContext *context = parts->context;
    Effects all = op_effects(context->analyses, context->scratch, parts->loop);
    for (const Op *op = loop_body(parts->loop)->first; op->next; op = op->next) {
        Effects own = op_effects(context->analyses, context->scratch, op);
        if (has_inputs_ahead(parts, op, op) && only_reads_constants(context->analyses, &own, &all))
            put_ahead(parts, op);
        else if (op->opcode != OP_SERVICE && own.flags)
            return;
    }
}

static void turn_checks_into_exits(Region *region, Op *block)
{
    Value *done = constant_mask(block->module, false);
    FOR_EACH_OP_SAFELY(op, region) {
        for (size_t i = 0; i < op->regions.count; i++)
            turn_checks_into_exits(op_region(op, i), block);
        if (op_has(op, TRAIT_CHECK))
            replace_check_by_exit(op, block, &done, 1);
    }
}

static void build_computing(LoopBlocks *blocks, Split *split)
{
    const Parts *parts = &split->parts;
    Cloner cloner = {.arena = parts->context->scratch};
    Op *computing = split->computing = start_part(blocks, &cloner);
    Builder builder = builder_at_end(loop_body(computing), computing->location);
    Op *block = build_block(&builder);
    Value *done = op_add_result(block, TYPE_MASK, NULL), *yes = constant_mask(block->module, true);
    build_store(&builder, build_element(&builder, split->done, loop_index(computing)), done);
    build_yield(&builder, NULL, 0);

    builder = builder_at_end(op_region(block, 0), block->location);
    FOR_EACH_OP(op, loop_body(parts->loop))
        if (runs_ahead(parts, op))
            clone_op(&builder, &cloner, op);
    build_handing_over(&builder, parts, &cloner, loop_index(computing));
    build_yield(&builder, &yes, 1);
    turn_checks_into_exits(op_region(block, 0), block);
}

static bool belongs_to_printing(const Split *split, const Op *op)
{
    if (op_has(op, TRAIT_PURE))
        return map_get(&split->needed, op_result(op, 0)) != NULL;
    return !runs_ahead(&split->parts, op);
}

static Op *build_printing(LoopBlocks *blocks, const Split *split)
{
    const Op *loop = split->parts.loop;
    Cloner cloner = {.arena = split->parts.context->scratch};
    Op *printing = start_part(blocks, &cloner);
    Builder builder = builder_at_end(loop_body(printing), loop->location);
    Op *choice = build_if(
        &builder, build_load(&builder, build_element(&builder, split->done, loop_index(printing))));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *carried = loop_add_carried(printing, loop_carried(blocks->loop, i));
        cloner_substitute(&cloner, loop_carried(loop, i), carried);
        op_add_result(choice, carried->type, NULL);
    }
    build_yield(&builder, choice->results.items, choice->results.count);

    builder = builder_at_end(op_region(choice, 1), loop->location);
    FOR_EACH_OP(op, loop_body(loop))
        flag_nest(clone_op(&builder, &cloner, op), LOOP_FALLBACK);

    builder = builder_at_end(op_region(choice, 0), loop->location);
    build_taking_over(&builder, &split->parts, &cloner, loop_index(printing));
    FOR_EACH_OP(op, loop_body(loop))
        if (belongs_to_printing(split, op))
            clone_op(&builder, &cloner, op);
    return printing;
}

static Op *build_blocks(Builder *outer, Split *split)
{
    const Op *loop = split->parts.loop;
    LoopBlocks blocks = start_blocks(outer, loop, build_last_iteration(outer, loop),
                                     split->parts.context->parameters[PARAMETER_BLOCK]);
    build_computing(&blocks, split);
    const Op *printing = build_printing(&blocks, split);
    build_yield(&blocks.inside, printing->results.items, printing->results.count);
    return blocks.loop;
}

/* The gain must show beside the output, which costs the same either way. */
static bool is_worth_it(const Split *split)
{
    PassContext *context = split->parts.context;
    const Op *loop = split->parts.loop;
    Trips trips = expected_trips(context, loop);
    double whole = loop_cost(context, loop, trips), in_lanes;
    return cost_if_vectorized(context, split->computing, trips, &in_lanes) &&
           cost_favours(context, whole,
                        whole - loop_cost(context, split->computing, trips) + in_lanes) &&
           spend_growth(context->routine, 2 * region_size(loop_body(loop)));
}

bool split_off_printing(PassContext *context, Op *loop)
{
    Split split = {.parts = {context, loop}};
    find_computation(&split.parts);
    FOR_EACH_OP(op, loop_body(loop))
        if (!runs_ahead(&split.parts, op) && !op_has(op, TRAIT_PURE))
            need_inputs(&split.parts, &split.needed, op);
    bool hands_over_work = false;
    for (size_t i = 0; i < split.parts.handed.count; i++)
        hands_over_work |= split.parts.handed.items[i]->op->opcode != OP_LOAD;
    if (!hands_over_work)
        return false;

    Builder builder = builder_before(loop);
    Op *scaffold = build_block(&builder);
    builder = builder_at_end(op_region(scaffold, 0), loop->location);
    split.done = make_buffer(&split.parts, "done", TYPE_MASK);
    const Op *blocks = build_blocks(&builder, &split);
    build_yield(&builder, NULL, 0);
    if (!is_worth_it(&split)) {
        op_erase(scaffold);
        return false;
    }
    remark_applied(context, loop, "its computation is split from its output");
    dissolve_block(scaffold);
    replace_results(loop, blocks->results.items);
    op_erase(loop);
    return true;
}
