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
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/plan.h"

enum { PARAMETER_SIZE };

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
    if (op_has(op, TRAIT_LOOP))
        return remark_declined(context, loop, "it holds another loop (line %" PRIu32 ")", line);
    if (op->opcode == OP_LANDING ||
        (op->opcode == OP_EXIT && !op_is_inside(op->attribute.target, loop)))
        return remark_declined(context, loop, "it may be left by a goto (line %" PRIu32 ")", line);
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

static bool has_vector_form(const PassContext *context, const Op *loop)
{
    int64_t size = 0;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (++size > context->parameters[PARAMETER_SIZE])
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

static Op *first_loop_in(const Op *block)
{
    FOR_EACH_NESTED_OP(op, op_region(block, 0))
        if (op->opcode == OP_FOR)
            return op;
    return NULL;
}

/* Builds a block before the loop that computes those of its results that are used. */
static Op *build_trial(PassContext *context, Op *loop)
{
    Builder builder = builder_before(loop);
    Op *block = build_block(&builder);
    builder = builder_at_end(op_region(block, 0), loop->location);
    Op *flat = flatten_loop(&builder, context->scratch, loop);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < loop->results.count; i++) {
        if (op_result(loop, i)->uses) {
            op_add_operand(yield, op_result(flat, i));
            op_add_result(block, op_result(flat, i)->type, NULL);
        }
    }

    if (llabs(loop_step(flat)) != 1)
        renumber_loop(flat);
    close_inductions(flat);
    relax_masks(context, flat);
    simplify_inside(context, block);
    return block;
}

static void adopt_trial(Op *loop, Op *block)
{
    for (size_t i = 0, used = 0; i < loop->results.count; i++)
        if (op_result(loop, i)->uses)
            value_replace_uses(op_result(loop, i), op_result(block, used++));
    op_erase(loop);
    dissolve_block(block);
}

/* Counting the index and feeding a serial region with it is not running in lanes. */
static bool works_in_lanes(const Op *vector)
{
    FOR_EACH_OP(op, loop_body(vector)) {
        if (op->opcode == OP_REDUCE || op->opcode == OP_CHOOSE)
            return true;
        bool is_work = op->opcode == OP_LOAD || op->opcode == OP_STORE ||
                       (op_has(op, TRAIT_ARITHMETIC) && type_is_real(op_result(op, 0)->type));
        if (is_work && op_operand(op, 0)->varying)
            return true;
    }
    return false;
}

static bool is_profitable(const PassContext *context, const Op *loop, const Versions *versions,
                          const char *obstacle)
{
    if (!works_in_lanes(versions->vector))
        return remark_declined(context, loop, "%s",
                               obstacle ? obstacle : "it has no work for lanes");

    Trips trips = expected_trips(context, loop);
    if (trips.count < 2)
        return context->ignore_cost ||
               remark_declined(context, loop, "it runs at most once or twice");
    double pieces = (double)versions->pieces;
    Trips piece = {trips.count / pieces, trips.exact && versions->pieces == 1};
    double scalar = loop_cost(context, loop, trips);
    double vector = pieces * loop_cost(context, versions->vector, piece);
    if (cost_favours(context, scalar, vector))
        return true;
    return remark_declined(context, loop,
                           "%s%sscalar code is about as fast or faster "
                           "(estimated cycles an iteration: %.1f, against %.1f in lanes)",
                           obstacle ? obstacle : "", obstacle ? ", so " : "", scalar / trips.count,
                           vector / trips.count);
}

/* Turns the trial block into vector code, and returns whether to keep it. */
static bool widen_trial(PassContext *context, const Op *loop, Op *block)
{
    Op *flat = first_loop_in(block);
    if (!flat)
        return remark_declined(context, loop, "it has no work for lanes");
    Body body = body_of(context, flat);
    classify_states(&body);
    const Schedule *schedule = schedule_body(&body);
    const char *obstacle = serial_reason(&body, schedule),
               *method = method_in_words(&body, schedule);

    Versions versions = build_versions(&body, schedule);
    if (!is_profitable(context, loop, &versions, obstacle))
        return false;
    size_t before = region_size(loop_body(loop)), after = region_size(op_region(block, 0));
    if (versions.tested && after > before && !spend_growth(context->routine, after - before))
        return remark_declined(context, loop,
                               "its routine has grown too large for another version");
    remark_applied(context, loop, "vectorized%s", method);
    return true;
}

static bool vectorize_loop(PassContext *context, Op *loop)
{
    if (!has_vector_form(context, loop))
        return false;
    Op *block = build_trial(context, loop);
    if (!widen_trial(context, loop, block)) {
        op_erase(block);
        return false;
    }
    adopt_trial(loop, block);
    return true;
}

static bool vectorize_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode == OP_VECTOR || op->flags & LOOP_FALLBACK)
            continue;
        if (op_has(op, TRAIT_LOOP) && vectorize_loop(context, op)) {
            changed = true;
            continue;
        }
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= vectorize_region(context, op_region(op, i));
    }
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
    .summary = "runs the iterations of an innermost loop in the lanes of vector registers",
    .run = vectorize,
    .parameters = {[PARAMETER_SIZE] = {"size", "the most ops in a loop's body", 1000, 0, 10000}},
};
