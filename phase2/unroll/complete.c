/* Replaces a `for` with few iterations by a copy of its body for each. */
#include <inttypes.h>

#include "analyses/exits.h"
#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/simplify/simplify.h"
#include "phase2/unroll/ways.h"
#include "phase2/vectorize/vectorize.h"

/* A triangle may have so many rows, and so many times the ops that the parameter `size` allows. */
enum { LONGEST_TRIANGLE = 8, TRIANGLE_SIZE_FACTOR = 2 };

bool can_be_copied(const Op *loop)
{
    return loop->opcode == OP_FOR && loop_index(loop)->type == TYPE_I32 &&
           !(loop->flags & LOOP_PARALLEL) && region_yields(loop_body(loop)) &&
           !loop_holds(loop, OP_LANDING);
}

static bool has_constant_trips(const PassContext *context, const Op *loop, int64_t *trips)
{
    if (loop_first(loop)->kind != VALUE_CONSTANT || loop_last(loop)->kind != VALUE_CONSTANT) {
        Interval range = trip_count_range(context->analyses, loop);
        *trips = range.low;
        return range.low == range.high && !op_may_stop(context, loop);
    }
    int64_t span = loop_last(loop)->constant.integer - loop_first(loop)->constant.integer;
    *trips = span / loop_step(loop) + 1;
    return span == 0 || (span > 0) == (loop_step(loop) > 0);
}

bool has_few_trips(const PassContext *context, const Op *loop, int64_t most, int64_t *trips)
{
    return has_constant_trips(context, loop, trips) && *trips > 1 && *trips <= most;
}

bool is_short_and_small(const PassContext *context, const Op *loop, int64_t most, int64_t *trips)
{
    return has_few_trips(context, loop, most, trips) &&
           region_is_within(loop_body(loop), context->parameters[PARAMETER_SIZE] / *trips);
}

/* A loop that fills a vector register may be better off there. */
bool unroll_completely(PassContext *context, Op *loop, int64_t trips, bool is_wished)
{
    Draft draft = draft_open(context, loop);
    replace_by_iterations(context->scratch, draft.copy, trips);
    if (!is_wished && !context->ignore_cost && trips >= loop_lanes(context->machine, loop) &&
        cost_after_vectorize(context, loop) < cost_after_vectorize(context, draft.block))
        return draft_discard(&draft);
    if (context->parameters[PARAMETER_EARLY] || !loop_is_innermost(loop))
        simplify_inside(context, draft.block);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "replaced by its %" PRId64 " iterations", trips);
    return true;
}

static bool is_short_row(const PassContext *context, const Op *row, const Op *outer)
{
    return row->opcode == OP_FOR && op_owner(row) == outer &&
           (value_is_inside(loop_first(row), outer) || value_is_inside(loop_last(row), outer)) &&
           trip_count_range(context->analyses, row).high <= LONGEST_TRIANGLE;
}

/* The rows of a small triangle take longer to count than to run. This makes their lengths known. */
bool unroll_triangle(PassContext *context, Op *loop)
{
    int64_t trips, size = TRIANGLE_SIZE_FACTOR * context->parameters[PARAMETER_SIZE];
    if (!can_be_copied(loop) || loop_is_innermost(loop) || loop_is_annotated(loop) ||
        !has_few_trips(context, loop, LONGEST_TRIANGLE, &trips) ||
        !region_is_within(loop_body(loop), size / trips))
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_LOOP) && !is_short_row(context, op, loop))
            return false;
    return unroll_completely(context, loop, trips, true);
}
