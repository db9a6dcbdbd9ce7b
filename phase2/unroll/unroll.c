/* Unrolling: run several iterations in one, or all of a short loop without any loop.
 *
 *     s = for i = 1 to n {              s0, s1 = for i = 1 to n - 1 step 2 {
 *         yield s + a[i]          =>        yield s0 + a[i], s1 + a[i + 1] }
 *     }                                 s = for the odd i, from s0 + s1 { yield s + a[i] }
 *
 * Always legal, since the iterations keep their order. A sum gets an accumulator for each of them
 * only where the order of its terms does not matter.
 *
 * ways.h lists the cases, and says which file has each.
 */
#include "ir/annotation.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/unroll/ways.h"

enum { USUAL_FACTOR = 4 };

static bool is_plain_innermost(const Op *loop)
{
    return can_be_copied(loop) && loop_is_innermost(loop);
}

/* The directive `unroll(N)` overrides the parameters and the cost model. */
static bool unroll_as_directed(PassContext *context, Op *loop, int64_t factor)
{
    int64_t trips;
    if (factor <= 1 || !is_plain_innermost(loop) || !has_unit_step(loop))
        return false;
    if (has_few_trips(context, loop, factor, &trips))
        return unroll_completely(context, loop, trips, true);
    return unroll_partly(context, loop, factor, true);
}

static bool unroll_loop(PassContext *context, Op *loop)
{
    const Annotation *wish = loop_annotation(loop, ANNOTATION_UNROLL);
    if (wish)
        return unroll_as_directed(context, loop, wish->arguments.items[0]);
    int64_t trips, size = context->parameters[PARAMETER_SIZE];
    if (!region_is_within(loop_body(loop), size) || !is_plain_innermost(loop) ||
        loop_annotation(loop, ANNOTATION_REQUIRE_VECTOR))
        return false;
    if (is_short_and_small(context, loop, context->parameters[PARAMETER_TRIPS], &trips))
        return unroll_completely(context, loop, trips, false);

    int64_t wished = context->parameters[PARAMETER_FACTOR];
    int64_t factor = wished ? wished : USUAL_FACTOR;
    return factor > 1 && has_unit_step(loop) && region_is_within(loop_body(loop), size / factor) &&
           unroll_partly(context, loop, factor, wished != 0);
}

/* A target unrolls a vector region by its own strips. */
static bool explain_vector_regions(PassContext *context, Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op->opcode == OP_VECTOR && loop_annotation(op, ANNOTATION_UNROLL))
            remark_declined(context, op, "it runs in lanes, so the target is left to unroll it");
    return false;
}

static bool unroll(PassContext *context)
{
    if (context->parameters[PARAMETER_EARLY]) /* without a cost model, any loop is worth lanes */
        return !context->ignore_cost && rewrite_loops(context, INNER_FIRST, unroll_early);
    run_on_routines(context, explain_vector_regions);
    bool changed = rewrite_loops(context, INNER_FIRST, unroll_triangle);
    changed |= rewrite_loops(context, INNER_FIRST, unroll_search);
    return rewrite_loops(context, INNER_FIRST, unroll_loop) || changed;
}

const Pass unroll_pass = {
    .name = "unroll",
    .summary = "replaces a short loop by its iterations, and gives a sum several accumulators",
    .run = unroll,
    .parameters =
        {[PARAMETER_FACTOR] = {"factor", "the iterations at a time; 0 to choose", 0, 0, 16},
         [PARAMETER_TRIPS] = {"trips", "the most iterations that replace a loop", 4, 0, 64},
         [PARAMETER_SIZE] = {"size", "the most ops in those iterations together", 120, 0, 10000},
         [PARAMETER_EARLY] = {"early", "1 to replace only short loops that hinder other passes", 0,
                              0, 1}},
};
