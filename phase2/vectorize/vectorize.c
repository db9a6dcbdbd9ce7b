/* Vectorization: run the iterations of a `for` side by side, in the lanes of a strip.
 *
 *     s = for i = 1 to n carrying (s = 0) {          s = vector i = 1 to n carrying (s = 0) {
 *         x = load a[i]                                  x = load a[i]
 *         if x < 0 { store b[i], x }           =>        store b[i], x if x < 0
 *         yield s + x                                    yield reduce add s, x
 *     }                                              }
 *
 * Legal when the loop does no input, output or allocation, and its ops run in an order in which the
 * source of each dependence comes before its sink. Ops on a cycle run lane by lane, in a `serial`
 * region. A loop inside counts as one op, and runs in all lanes in step. The cost model picks which
 * loop of a nest gets the lanes.
 */
#include "phase2/vectorize/vectorize.h"

#include <inttypes.h>
#include <math.h>

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/lanes.h"
#include "analyses/wording.h"
#include "ir/loop.h"
#include "phase2/flatten.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

enum { PARAMETER_SIZE, PARAMETER_NEST_SIZE };

static const char *effect_in_words(unsigned flags)
{
    if (flags & EFFECT_INPUT_OUTPUT)
        return "does input or output";
    if (flags & EFFECT_HEAP)
        return "allocates or frees memory";
    return flags & EFFECT_MAY_JUMP ? "may be left by a goto" : NULL;
}

static bool op_can_be_in_lanes(const PassContext *context, const Op *loop, const Op *op)
{
    if (op->opcode == OP_VECTOR)
        return remark_refused(context, loop, MESSAGE_INNER_LOOP,
                              "the loop in it (%s) has the lanes",
                              op_line_in_words(context->scratch, op));
    if (op_involves(op, TYPE_F80))
        return remark_refused(context, loop, MESSAGE_EXTENDED,
                              "it computes in 'extended' (%s), which has no vector form",
                              op_line_in_words(context->scratch, op));
    if (op->regions.count || op_has(op, TRAIT_LANEWISE))
        return true;
    if (op->opcode == OP_CALL && call_recurses(context->analyses, op))
        return remark_refused(context, loop, MESSAGE_RECURSIVE_CALL,
                              "it makes a recursive call (%s)",
                              op_line_in_words(context->scratch, op));

    unsigned flags = op_effects(context->analyses, context->scratch, op).flags;
    const char *effect = effect_in_words(flags);
    if (!effect)
        return true;
    const char *line = op_line_in_words(context->scratch, op);
    if (op->opcode == OP_SERVICE &&
        (service_table[op->attribute.service].traits & SERVICE_AMONG_CELLS))
        effect = "exchanges messages with other cells";
    if (op->opcode != OP_CALL)
        return remark_refused(context, loop, message_for_effects(flags), "it %s (%s)", effect,
                              line);
    return remark_refused(
        context, loop, call_callee(op) ? message_for_effects(flags) : MESSAGE_CALL,
        "it calls '%s' (%s), which %s", value_in_words(context->scratch, op_operand(op, 0)), line,
        call_callee(op) ? effect : "may be any routine");
}

/* Each level of a nest costs a trial, in which every access is compared with every store. The outer
 * loops of deep nests, and of those with many statements, hardly ever win. */
static bool is_simple_nest(const Op *loop)
{
    enum { DEPTH_LIMIT = 3, PAIR_LIMIT = 200 };
    size_t accesses = 0, stores = 0;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        accesses += op_is_access(op);
        stores += op->opcode == OP_STORE;
        int depth = 0;
        for (const Op *outer = op; op_has(op, TRAIT_LOOP) && outer != loop;
             outer = op_enclosing_loop(outer))
            if (++depth > DEPTH_LIMIT)
                return false;
    }
    return accesses * stores <= PAIR_LIMIT;
}

/* The loops inside would run in the lanes too. */
static const Annotation *find_ban(const Op *loop)
{
    const Annotation *ban = loop_annotation(loop, ANNOTATION_NO_VECTOR);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!ban && op->origins.count)
            ban = loop_annotation(op, ANNOTATION_NO_VECTOR);
    return ban;
}

static bool has_vector_form(const PassContext *context, const Op *loop)
{
    if (loop->flags & LOOP_GROUPED)
        return remark_refused(context, loop, MESSAGE_INNER_LOOP,
                              "it is tiled or jammed for the sake of a loop in it");
    if (!region_is_within(loop_body(loop), context->parameters[PARAMETER_SIZE]))
        return remark_refused(context, loop, MESSAGE_TOO_LARGE, "its body is too large");
    const Annotation *ban = find_ban(loop);
    if (ban)
        return remark_refused(context, loop, MESSAGE_FORBIDDEN,
                              "'no_vector' (line %" PRIu32 ") forbids it", ban->location.line);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!op_can_be_in_lanes(context, loop, op))
            return false;
    if (loop->opcode == OP_WHILE) /* `while-split` and the report have more to say */
        return false;
    if (!loop_is_innermost(loop) &&
        (!region_is_within(loop_body(loop), context->parameters[PARAMETER_NEST_SIZE]) ||
         !is_simple_nest(loop)))
        return remark_refused(context, loop, MESSAGE_TOO_LARGE,
                              "it holds too large a nest of loops");
    if (!can_flatten(loop))
        return remark_refused(context, loop, MESSAGE_GOTO,
                              "a goto enters it, or keeps it from repeating");
    return loop_carried_count(loop) <= STATE_LIMIT ||
           remark_refused(context, loop, MESSAGE_TOO_LARGE, "it keeps more than %d variables",
                          STATE_LIMIT);
}

/* Whether the exit test needs a load that must look at the bounds of each lane by itself. */
static bool looks_ahead_by_lanes(const PassContext *context, const Op *vector)
{
    const Lanes *lanes = lanes_analyze(context->scratch, vector, context->machine->layout);
    for (const Op *op = loop_body(vector)->first; op && op->opcode != OP_STOP; op = op->next)
        if (op->opcode == OP_LOAD && op->mask &&
            lane_form(lanes, op_operand(op, 0)).kind == LANES_STRIDED)
            return true;
    return false;
}

/* Such a search gains too little on long runs to be judged by them. It has to pay on one of the
 * usual length, though the lanes after the exit are wasted. */
static double short_search_cost(const PassContext *context, const Trial *trial, Trips trips)
{
    const Op *vector = trial->versions.vector;
    double usual = expected_trips(context, vector).count;
    Trips looked_at = {usual + loop_lanes(context->machine, vector), false};
    return loop_cost(context, vector, looked_at) * trips.count / fmax(usual, 1);
}

static double trial_cost(const PassContext *context, const Trial *trial, Trips trips)
{
    if (trial->ends_early && looks_ahead_by_lanes(context, trial->versions.vector))
        return short_search_cost(context, trial, trips);
    double pieces = (double)trial->versions.pieces;
    Trips piece = {trips.count / pieces, trips.exact && trial->versions.pieces == 1};
    return pieces * loop_cost(context, trial->versions.vector, piece);
}

/* Compares with the loop as it now is, which may have vector loops inside. */
static bool is_profitable(const PassContext *context, const Trial *trial)
{
    const Op *loop = trial->loop;
    Trips trips = hoped_for_trips(context, loop);
    if (trips.count < 2)
        return (context->ignore_cost && !loop_holds(loop, OP_VECTOR)) ||
               remark_refused(context, loop, MESSAGE_FEW_ITERATIONS,
                              "it runs at most once or twice");
    double before = loop_cost(context, loop, trips);
    double after = trial_cost(context, trial, trips);
    if (loop_holds(loop, OP_VECTOR))
        return cost_is_clearly_less(after, before) ||
               remark_refused(context, loop, MESSAGE_INNER_LOOP,
                              "a loop in it makes better use of the lanes");
    return cost_favours(context, before, after) ||
           remark_refused(
               context, loop, trial->obstacle ? trial->obstacle->message : MESSAGE_NO_GAIN,
               "%s%sscalar code is about as fast or faster "
               "(estimated cycles an iteration: %.1f, against %.1f in lanes)",
               trial->obstacle ? trial->obstacle->text : "", trial->obstacle ? ", so " : "",
               before / trips.count, after / trips.count);
}

static bool fits_budget(const PassContext *context, const Trial *trial)
{
    size_t before = region_size(loop_body(trial->loop));
    size_t after = region_size(op_region(trial->block, 0)) + (trial->ends_early ? 2 * before : 0);
    bool copies = trial->versions.tested || trial->ends_early;
    return !copies || after <= before || spend_growth(context->routine, after - before) ||
           remark_refused(context, trial->loop, MESSAGE_TOO_LARGE,
                          "its routine has grown too large for another version");
}

static bool could_gain_from_fast_reals(const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (type_is_real(loop_carried(loop, i)->type))
            return true;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_LIBRARY))
            return true;
    return false;
}

/* Adds to the refusal of the loop, if the flag would overturn it. */
static void suggest_fast_reals(PassContext *context, Op *loop, size_t first_remark)
{
    if (context->fast_reals || loop->opcode != OP_FOR || !loop_is_innermost(loop) ||
        context->module->remarks.count == first_remark || !could_gain_from_fast_reals(loop))
        return;
    PassContext fast = *context;
    fast.fast_reals = true;
    Trips trips = hoped_for_trips(context, loop);
    double cost;
    if (cost_if_vectorized(&fast, loop, trips, &cost) &&
        cost_is_clearly_less(cost, loop_cost(context, loop, trips)))
        for (size_t i = first_remark; i < context->module->remarks.count; i++) {
            Remark *remark = &context->module->remarks.items[i];
            remark->message = MESSAGE_STRICT_REALS;
            remark->text = arena_format(context->module->arena, "%s; --fp=fast would vectorize it",
                                        remark->text);
        }
}

static bool vectorize_inside(PassContext *context, const Op *op);

/* The loops inside get their turn before the choice is made, and lose it if this one is better. */
static bool vectorize_loop(PassContext *context, Op *loop)
{
    if (!has_vector_form(context, loop))
        return vectorize_inside(context, loop);
    Trial trial = {.loop = loop, .ends_early = op_may_be_left(loop)};
    bool changed = trial.ends_early && close_inductions(loop);
    size_t remark_count = context->module->remarks.count;
    if (!build_trial(context, &trial)) {
        suggest_fast_reals(context, loop, remark_count);
        return vectorize_inside(context, loop) || changed;
    }

    changed |= vectorize_inside(context, loop);
    if (!is_profitable(context, &trial) || !fits_budget(context, &trial) ||
        !may_transform(context, loop)) {
        op_erase(trial.block);
        suggest_fast_reals(context, loop, remark_count);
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
        if (!op_is_left_alone(op))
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

/* The context in which `vectorize` would run, for a question from another pass. */
static PassContext own_context(const PassContext *asking)
{
    int64_t *parameters = NEW_ARRAY(asking->scratch, int64_t, PASS_PARAMETER_LIMIT);
    for (size_t i = 0; i < PASS_PARAMETER_LIMIT; i++)
        parameters[i] = vectorize_pass.parameters[i].standard;
    PassContext own = *asking;
    own.pass = &vectorize_pass;
    own.parameters = parameters;
    own.gate = NULL;
    return own;
}

bool cost_if_vectorized(PassContext *context, Op *loop, Trips trips, double *cost)
{
    PassContext own = own_context(context);
    size_t remark_count = context->module->remarks.count;
    Trial trial = {.loop = loop, .ends_early = op_may_be_left(loop)};
    bool possible = has_vector_form(&own, loop) && build_trial(&own, &trial);
    if (possible) {
        *cost = trial_cost(&own, &trial, trips);
        op_erase(trial.block);
    }
    context->module->remarks.count = remark_count;
    return possible;
}

double cost_after_vectorize(PassContext *context, Op *loop)
{
    Op *scaffold = op_owner(copy_into_block(&(Cloner){.arena = context->scratch}, loop));
    PassContext own = own_context(context);
    size_t remark_count = context->module->remarks.count, growth = context->routine->growth;
    vectorize_inside(&own, scaffold);
    double cost = region_cost(context, op_region(scaffold, 0));
    context->module->remarks.count = remark_count;
    context->routine->growth = growth;
    op_erase(scaffold);
    return cost;
}

static bool vectorize_routine(PassContext *context, Routine *routine)
{
    bool changed = vectorize_region(context, routine->body);
    if (changed)
        narrow_lanes(context, routine->body);
    return changed;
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
