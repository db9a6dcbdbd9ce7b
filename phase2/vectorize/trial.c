/* The plan is made on a copy, in a block just before the loop: flatten it, relax its masks,
 * simplify it, classify what it carries, schedule it, and widen it. The cost model then prices that
 * very code, and either the block or the loop is erased. */
#include <inttypes.h>
#include <stdlib.h>

#include "analyses/bundles.h"
#include "analyses/iteration.h"
#include "ir/loop.h"
#include "phase2/flatten.h"
#include "phase2/loop_forms.h"
#include "phase2/promote/promote.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/plan.h"
#include "phase2/vectorize/vectorize.h"

static bool needs_result(const Trial *trial, size_t position)
{
    return trial->ends_early || op_result(trial->loop, position)->uses;
}

/* A carried value would contradict a claim that the iterations are independent. */
static bool can_carry_more(const Trial *trial, const Op *flat)
{
    if (trial->ends_early || (flat->flags & (LOOP_CLAIMS | LOOP_PARALLEL)) ||
        loop_index(flat)->type != TYPE_I32 || loop_carried_count(flat) > STATE_LIMIT / 2)
        return false;
    FOR_EACH_OP(op, loop_body(flat))
        if (op->regions.count)
            return false;
    return true;
}

/* Whether simplifying has left the loop in place. */
static bool survives(const Op *flat)
{
    return flat->parent && loop_body(flat)->first;
}

/* A loop that ends early passes its state to the vector region and takes it back, so the two must
 * count and carry alike. Simplifying the copy may change a type or drop a value. */
static bool matches_source(const Trial *trial, const Op *flat)
{
    const ValueList *own = &loop_body(flat)->arguments;
    const ValueList *source = &loop_body(trial->loop)->arguments;
    bool matches = op_owner(flat) == trial->block && own->count == source->count;
    for (size_t i = 0; matches && i < own->count; i++)
        matches = own->items[i]->type == source->items[i]->type;
    return matches;
}

/* The source may take over at any iteration. Exits that pass on the state with which theirs began
 * tell `simplify` that more than its final value matters. */
static void pass_state_at_exits(const Op *flat, const Op *block)
{
    FOR_EACH_NESTED_OP(op, loop_body(flat))
        if (op->opcode == OP_EXIT && op->attribute.target == block)
            for (size_t i = 0; i < loop_carried_count(flat); i++)
                op_set_operand(op, i, loop_carried(flat, i));
}

/* Fills the block with a flat copy of the loop, and returns that, if anything is left of it. */
static Op *build_flat_copy(PassContext *context, Trial *trial)
{
    Builder builder = builder_before(trial->loop);
    Op *block = trial->block = build_block(&builder);
    for (size_t i = 0; i < trial->loop->results.count; i++)
        if (needs_result(trial, i))
            op_add_result(block, op_result(trial->loop, i)->type, NULL);

    builder = builder_at_end(op_region(block, 0), block->location);
    Op *flat = flatten_loop(&builder, context->scratch, trial->loop, block);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < flat->results.count; i++)
        if (needs_result(trial, i))
            op_add_operand(yield, op_result(flat, i));

    if (llabs(loop_step(flat)) != 1)
        renumber_loop(flat);
    close_inductions(flat);
    if (!trial->ends_early)
        close_alternations(context->scratch, flat);
    separate_totals(context, flat);
    relax_masks(context, flat);
    if (trial->ends_early && matches_source(trial, flat))
        pass_state_at_exits(flat, block);
    simplify_inside(context, block);
    if (survives(flat) && can_carry_more(trial, flat) && carry_repeated_work(context, flat))
        simplify_inside(context, block);
    return survives(flat) ? flat : NULL;
}

/* Counting the index and feeding a serial region with it is not running in lanes. */
static bool works_in_lanes(const Op *vector)
{
    FOR_EACH_NESTED_OP(op, loop_body(vector)) {
        if (op->opcode == OP_REDUCE || op->opcode == OP_CHOOSE || op->opcode == OP_STOP)
            return true;
        bool is_work = op_is_access(op) ||
                       (op_has(op, TRAIT_ARITHMETIC) && type_is_real(op_result(op, 0)->type));
        if (is_work && op_operand(op, 0)->varying && region_vector(op->parent))
            return true;
    }
    return false;
}

static bool iterates_in_a_pipe(const Machine *machine, const Op *vector)
{
    Iteration iteration;
    FOR_EACH_OP(op, loop_body(vector))
        if (machine->fixed_lanes && op->opcode == OP_SERIAL && find_iteration(op, &iteration))
            return true;
    return false;
}

/* Worth knowing only where lanes finish at different times, or a target may read a row ahead. */
static bool is_independent(const PassContext *context, const Op *flat)
{
    return (loop_holds(flat, OP_WHILE) || loads_beside(flat, OP_LOAD, context->machine->layout)) &&
           !first_carried_dependence(context->analyses, context->scratch, flat, (ValueList){0});
}

static const Reason *no_work(const PassContext *context)
{
    return because(context->scratch, MESSAGE_NO_GAIN, "it has no work for lanes");
}

/* Makes the flat loop stop where it would be left, and the block give the state at that point.
 * What `simplify` has made of the results holds only for a whole run, so it is dropped. Returns
 * NULL, or else why that cannot be done. */
static const char *prepare_early_end(const Trial *trial, Body *body, Value **limit)
{
    Op *flat = body->loop;
    if (!matches_source(trial, flat))
        return "it must be simplified first";
    const char *obstacle = prepare_stop(body, limit);
    if (obstacle)
        return obstacle;
    for (size_t i = 0; i < flat->results.count; i++)
        op_set_operand(flat->parent->last, i, op_result(flat, i));
    postpone_wrapping(body->context->analyses, body->arena, flat);
    return NULL;
}

/* Turns the flat loop into vector code. Returns NULL, or else why it has no useful vector form. */
static const Reason *widen_flat_copy(PassContext *context, Trial *trial, Op *flat)
{
    Body body = body_of(context, flat);
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, flat, LONGEST_STRIP);
    bool independent = is_independent(context, flat);
    Value *limit = NULL;
    const char *obstacle = trial->ends_early ? prepare_early_end(trial, &body, &limit) : NULL;
    if (obstacle)
        return because(body.arena, MESSAGE_EARLY_EXIT, "%s", obstacle);
    classify_states(&body);
    const Schedule *schedule = schedule_body(&body, dependences);
    trial->obstacle = serial_reason(&body, schedule);
    trial->method = method_in_words(&body, schedule);
    if (schedule_is_futile(&body, schedule))
        return trial->obstacle;

    if (trial->ends_early)
        limit_to_lookahead(flat, limit);
    trial->versions = build_versions(&body, schedule);
    trial->versions.vector->flags |= independent ? LOOP_INDEPENDENT : 0;
    if (iterates_in_a_pipe(context->machine, trial->versions.vector))
        trial->method = arena_format(body.arena, "%s, using the first-order iteration instruction",
                                     trial->method);
    if (works_in_lanes(trial->versions.vector))
        return NULL;
    return trial->obstacle ? trial->obstacle : no_work(context);
}

bool build_trial(PassContext *context, Trial *trial)
{
    Op *flat = build_flat_copy(context, trial);
    const Reason *refusal = flat ? widen_flat_copy(context, trial, flat) : no_work(context);
    if (!refusal)
        return true;
    op_erase(trial->block);
    return remark_refused(context, trial->loop, refusal->message, "%s", refusal->text);
}

void adopt_trial(const PassContext *context, const Trial *trial)
{
    Op *loop = trial->loop, *block = trial->block;
    remark_add_numbered(loop, REMARK_APPLIED, context->pass->name,
                        trial->obstacle ? trial->obstacle->message : MESSAGE_NONE,
                        arena_format(context->scratch, PLAINLY_VECTORIZED "%s", trial->method));
    FOR_EACH_NESTED_OP(op, loop_body(trial->versions.vector))
        if (op->origins.count && !(op->flags & LOOP_LEFT_ALONE))
            remark_applied(context, op,
                           "runs in the lanes of the loop around it (line %" PRIu32 ")",
                           loop->location.line);
    rewrite_uneven_loops(block);
    if (trial->ends_early) {
        surround_lookahead(context->scratch, loop, block, &trial->versions);
    } else {
        for (size_t i = 0, used = 0; i < loop->results.count; i++)
            if (op_result(loop, i)->uses)
                value_replace_uses(op_result(loop, i), op_result(block, used++));
        op_erase(loop);
    }
    dissolve_block(block);
}
