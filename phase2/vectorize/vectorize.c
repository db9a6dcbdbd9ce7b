/* Vectorization: run the iterations of an innermost `for` side by side, in the lanes of a strip.
 *
 *     s = for i = 1 to n carrying (s = 0) {          s = vector i = 1 to n carrying (s = 0) {
 *         x = load a[i]                                  x = load a[i]
 *         if x < 0 { store b[i], x }           =>        store b[i], x if x < 0
 *         yield s + x                                    yield reduce add s, x
 *     }                                              }
 *
 * Legal when the loop does no input, output or allocation and is not left early, and its ops run in
 * an order in which the source of each dependence comes before its sink. Ops on a cycle run lane by
 * lane, in a `serial` region.
 *
 * The plan is made on a copy, in a block just before the loop: flatten it, relax its masks,
 * simplify it, classify what it carries, schedule it, and widen it. The cost model then prices that
 * very code, and either the loop or the block is erased.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "analyses/effects.h"
#include "analyses/wording.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/plan.h"

enum { PARAMETER_SIZE, PARAMETER_NEST_SIZE };

static const char *effect_in_words(unsigned flags)
{
    if (flags & EFFECT_INPUT_OUTPUT)
        return "does input or output";
    if (flags & EFFECT_HEAP)
        return "calls new or dispose";
    return flags & EFFECT_MAY_JUMP ? "may be left by a goto" : NULL;
}

static bool op_can_be_in_lanes(const PassContext *context, const Op *loop, const Op *op)
{
    uint32_t line = op->location.line;
    if (op->opcode == OP_VECTOR || op->flags & LOOP_REMAINDER)
        return remark_declined(context, loop, "the loop in it (line %" PRIu32 ") has the lanes",
                               line);
    if (op->opcode == OP_LANDING)
        return remark_declined(context, loop, "a goto from another routine may enter it");
    if (op_has(op, TRAIT_LOOP) && loop_body(op)->last->opcode != OP_YIELD)
        return remark_declined(context, loop, "the loop in it (line %" PRIu32 ") never repeats",
                               line);
    if (op->regions.count || op_has(op, TRAIT_LANEWISE))
        return true;

    const char *effect = effect_in_words(op_effects(context->analyses, context->scratch, op).flags);
    if (!effect)
        return true;
    if (op->opcode != OP_CALL)
        return remark_declined(context, loop, "it %s (line %" PRIu32 ")", effect, line);
    return remark_declined(context, loop, "it calls '%s' (line %" PRIu32 "), which %s",
                           value_in_words(context->scratch, op_operand(op, 0)), line,
                           call_callee(op) ? effect : "may be any routine");
}

static bool holds_loop(const Op *loop, Opcode opcode)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == opcode)
            return true;
    return false;
}

static bool is_nest(const Op *loop)
{
    return holds_loop(loop, OP_FOR) || holds_loop(loop, OP_WHILE);
}

static bool has_vector_form(const PassContext *context, const Op *loop)
{
    int64_t size = 0,
            most = context->parameters[is_nest(loop) ? PARAMETER_NEST_SIZE : PARAMETER_SIZE];
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (++size > most)
            return remark_declined(context, loop, "its body is too large");
        if (!op_can_be_in_lanes(context, loop, op))
            return false;
    }
    if (loop->opcode == OP_WHILE)
        return remark_declined(context, loop, "its number of iterations is not known at its start");
    if (loop_body(loop)->last->opcode != OP_YIELD)
        return remark_declined(context, loop, "it never repeats");
    return loop_carried_count(loop) <= STATE_LIMIT ||
           remark_declined(context, loop, "it keeps more than %d variables", STATE_LIMIT);
}

/* The vector code for a loop, in a block just before it. */
typedef struct {
    Op *loop, *block;
    bool ends_early;
    Versions versions;
    const char *method, *obstacle;
} Trial;

static bool needs_result(const Trial *trial, size_t position)
{
    return trial->ends_early || op_result(trial->loop, position)->uses;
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
    Cloner cloner = {.arena = context->scratch};
    Op *copy = clone_op(&builder, &cloner, trial->loop);
    localize_exits(context->scratch, loop_body(copy));
    Op *flat = flatten_loop(&builder, context->scratch, copy, block);
    op_erase(copy);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < flat->results.count; i++)
        if (needs_result(trial, i))
            op_add_operand(yield, op_result(flat, i));

    if (llabs(loop_step(flat)) != 1)
        renumber_loop(flat);
    close_inductions(flat);
    relax_masks(context, flat);
    simplify_inside(context, block);
    return flat->parent && loop_body(flat)->first ? flat : NULL;
}

/* Counting the index and feeding a serial region with it is not running in lanes. */
static bool works_in_lanes(const Op *vector)
{
    FOR_EACH_NESTED_OP(op, loop_body(vector)) {
        if (op->opcode == OP_REDUCE || op->opcode == OP_CHOOSE || op->opcode == OP_STOP)
            return true;
        bool is_work = op->opcode == OP_LOAD || op->opcode == OP_STORE ||
                       (op_has(op, TRAIT_ARITHMETIC) && type_is_real(op_result(op, 0)->type));
        if (is_work && op_operand(op, 0)->varying && region_vector(op->parent))
            return true;
    }
    return false;
}

/* Worth knowing only where lanes finish at different times. */
static bool is_independent(const PassContext *context, const Op *flat)
{
    if (!holds_loop(flat, OP_WHILE))
        return false;
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, flat, INT64_MAX);
    for (size_t i = 0; i < dependences.count; i++)
        if (dependences.items[i].carried)
            return false;
    return true;
}

/* The scalar iterations before the region give it its initial state, but exist only if it is kept.
 * Until then each state starts from a value of its own, for them to replace. */
static void give_own_initial_values(Op *flat)
{
    Builder builder = builder_before(flat);
    for (size_t i = 0; i < loop_carried_count(flat); i++) {
        Value *initial = loop_initial(flat, i);
        op_set_operand(flat, opcode_table[OP_FOR].operand_count + i,
                       build_select(&builder, constant_mask(flat->module, true), initial, initial));
    }
}

/* Turns the flat loop into vector code. Returns NULL, or else why it has no useful vector form. */
static const char *widen_flat_copy(PassContext *context, Trial *trial, Op *flat)
{
    Body body = body_of(context, flat);
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, flat, LONGEST_STRIP);
    bool independent = is_independent(context, flat);
    Value *limit = NULL;
    if (trial->ends_early) {
        if (op_owner(flat) != trial->block || flat->results.count != trial->loop->results.count)
            return "it must be simplified first";
        const char *obstacle = prepare_stop(&body, &limit);
        if (obstacle)
            return obstacle;
    }
    classify_states(&body);
    const Schedule *schedule = schedule_body(&body, dependences);
    trial->obstacle = serial_reason(&body, schedule);
    trial->method = method_in_words(&body, schedule);
    if (schedule_is_futile(&body, schedule))
        return trial->obstacle;

    if (trial->ends_early) {
        limit_to_lookahead(&body, limit);
        give_own_initial_values(flat);
    }
    trial->versions = build_versions(&body, schedule);
    trial->versions.vector->flags |= independent ? LOOP_INDEPENDENT : 0;
    if (works_in_lanes(trial->versions.vector))
        return NULL;
    return trial->obstacle ? trial->obstacle : "it has no work for lanes";
}

static bool build_trial(PassContext *context, Trial *trial)
{
    Op *flat = build_flat_copy(context, trial);
    const char *refusal = flat ? widen_flat_copy(context, trial, flat) : "it has no work for lanes";
    if (!refusal)
        return true;
    op_erase(trial->block);
    return remark_declined(context, trial->loop, "%s", refusal);
}

/* Compares with the loop as it now is, which may have vector loops inside. */
static bool is_profitable(const PassContext *context, const Trial *trial)
{
    const Op *loop = trial->loop;
    Trips trips = expected_trips(context, loop);
    if (trips.count < 2)
        return (context->ignore_cost && !holds_loop(loop, OP_VECTOR)) ||
               remark_declined(context, loop, "it runs at most once or twice");
    double pieces = (double)trial->versions.pieces;
    Trips piece = {trips.count / pieces, trips.exact && trial->versions.pieces == 1};
    double before = loop_cost(context, loop, trips);
    double after = pieces * loop_cost(context, trial->versions.vector, piece);
    if (holds_loop(loop, OP_VECTOR))
        return cost_is_clearly_less(after, before) ||
               remark_declined(context, loop, "a loop in it makes better use of the lanes");
    return cost_favours(context, before, after) ||
           remark_declined(context, loop,
                           "%s%sscalar code is about as fast or faster "
                           "(estimated cycles an iteration: %.1f, against %.1f in lanes)",
                           trial->obstacle ? trial->obstacle : "", trial->obstacle ? ", so " : "",
                           before / trips.count, after / trips.count);
}

static bool fits_budget(const PassContext *context, const Trial *trial)
{
    size_t before = region_size(loop_body(trial->loop));
    size_t after = region_size(op_region(trial->block, 0)) + (trial->ends_early ? 2 * before : 0);
    bool copies = trial->versions.tested || trial->ends_early;
    return !copies || after <= before || spend_growth(context->routine, after - before) ||
           remark_declined(context, trial->loop,
                           "its routine has grown too large for another version");
}

static void adopt_trial(const PassContext *context, const Trial *trial)
{
    Op *loop = trial->loop, *block = trial->block;
    remark_applied(context, loop, "vectorized%s", trial->method);
    FOR_EACH_NESTED_OP(op, loop_body(trial->versions.vector))
        if (op->origins.count && !(op->flags & LOOP_LEFT_ALONE))
            remark_applied(context, op,
                           "runs in the lanes of the loop around it (line %" PRIu32 ")",
                           loop->location.line);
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

static bool vectorize_inside(PassContext *context, const Op *op);

/* The loops inside get their turn before the choice is made, and lose it if this one is better. */
static bool vectorize_loop(PassContext *context, Op *loop)
{
    Trial trial = {.loop = loop, .ends_early = op_may_be_left(loop)};
    if (!has_vector_form(context, loop))
        return vectorize_inside(context, loop);
    bool changed = trial.ends_early && close_inductions(loop);
    if (!build_trial(context, &trial))
        return vectorize_inside(context, loop) || changed;

    size_t remark_count = context->module->remarks.count;
    changed |= vectorize_inside(context, loop);
    if (!is_profitable(context, &trial) || !fits_budget(context, &trial)) {
        op_erase(trial.block);
        return changed;
    }
    context->module->remarks.count = remark_count;
    adopt_trial(context, &trial);
    return true;
}

static bool vectorize_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region)
        if (op->opcode != OP_VECTOR && !(op->flags & LOOP_LEFT_ALONE))
            changed |= op_has(op, TRAIT_LOOP) ? vectorize_loop(context, op)
                                              : vectorize_inside(context, op);
    return changed;
}

static bool vectorize_inside(PassContext *context, const Op *op)
{
    bool changed = false;
    for (size_t i = 0; i < op->regions.count; i++)
        changed |= vectorize_region(context, op_region(op, i));
    return changed;
}

static bool vectorize_routine(PassContext *context, Routine *routine)
{
    return vectorize_region(context, routine->body);
}

static bool vectorize(PassContext *context)
{
    return run_on_routines(context, vectorize_routine);
}

const Pass vectorize_pass = {
    .name = "vectorize",
    .summary = "runs the iterations of a loop in the lanes of vector registers",
    .run = vectorize,
    .parameters = {[PARAMETER_SIZE] = {"size", "the most ops in an innermost loop", 1000, 0, 10000},
                   [PARAMETER_NEST_SIZE] = {"nest", "the most ops in an outer loop", 300, 0,
                                            10000}},
};
