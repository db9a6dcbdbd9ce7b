#include "analyses/induction.h"

#include <stdlib.h>

#include "ir/loop.h"
#include "ir/reference.h"

bool linear_is_invariant(const Linear *form, const Op *loop)
{
    for (size_t i = 0; i < form->count; i++)
        if (value_is_inside(form->terms[i].atom, loop))
            return false;
    return true;
}

bool induction_step(const Op *loop, size_t carried, Linear *step)
{
    const Value *next = loop_next(loop, carried);
    if (!next || !type_is_integer(next->type))
        return false;
    *step = linear_form(next);
    return linear_take(step, loop_carried(loop, carried)) == 1 && linear_is_invariant(step, loop);
}

/* Holds `value - start`, following the selections between the two. */
static bool gain_range(Analyses *analyses, const Value *value, const Value *start, int depth,
                       Interval *gain)
{
    Linear form = linear_form(value);
    const Op *end = start->region->last;
    if (linear_factor(&form, start) != 0)
        return linear_take(&form, start) == 1 && linear_range(analyses, &form, end, gain);

    const Op *select = form.count == 1 ? value_made_by(form.terms[0].atom, OP_SELECT) : NULL;
    Interval if_true, if_false;
    *gain = (Interval){form.constant, form.constant};
    return select && form.terms[0].factor == 1 && depth > 0 &&
           gain_range(analyses, op_operand(select, 1), start, depth - 1, &if_true) &&
           gain_range(analyses, op_operand(select, 2), start, depth - 1, &if_false) &&
           interval_add_multiple(gain, interval_join(if_true, if_false), 1);
}

bool increment_range(Analyses *analyses, const Op *loop, size_t carried, Interval *increment)
{
    enum { SELECTION_DEPTH = 4 };
    const Value *next = loop_next(loop, carried);
    return next && next->type == TYPE_I32 &&
           gain_range(analyses, next, loop_carried(loop, carried), SELECTION_DEPTH, increment);
}

Evolution integer_evolution(const Value *integer, const Op *loop)
{
    Linear form = linear_form(integer), none = linear_constant(integer->type, 0);
    Evolution evolution = {.start = linear_constant(form.type, form.constant), .rest = none};
    int64_t factor = loop_is_counted(loop) ? linear_take(&form, loop_index(loop)) : 0;
    for (size_t i = 0; i < form.count; i++) {
        Linear *part =
            value_is_inside(form.terms[i].atom, loop) ? &evolution.rest : &evolution.start;
        part->terms[part->count++] = form.terms[i];
    }
    if (factor == 0)
        return evolution;

    Linear first = linear_form(loop_first(loop));
    evolution.stride = wrap_integer(form.type, (uint64_t)factor * (uint64_t)loop_step(loop));
    if (!linear_add(&evolution.start, &first, factor))
        return (Evolution){.start = none, .rest = linear_atom(integer)};
    return evolution;
}

bool runs_every_iteration(const Op *op, const Op *loop)
{
    return op_owner(op) == loop && !op->mask;
}

bool loop_may_end_early(const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (op->opcode == OP_STOP)
            return true;
    return op_may_be_left(loop);
}

bool last_iteration_form(const Op *loop, Linear *last)
{
    if (llabs(loop_step(loop)) != 1)
        return false;
    Linear from = linear_form(loop_first(loop)), to = linear_form(loop_last(loop));
    *last = linear_constant(from.type, 0);
    return linear_add(last, &to, loop_step(loop)) && linear_add(last, &from, -loop_step(loop));
}

static int64_t trips_for_distance(int64_t distance, int64_t step)
{
    if (distance < 0)
        return 0;
    return distance == INT64_MAX ? distance : distance / llabs(step) + 1;
}

/* Lowers `most` to what `high - low` is at most. Bounds that differ by a constant do so in truth
 * unless one wraps, and then the loop is empty. The bounds of a tile are a minimum and a maximum.
 */
static void limit_span(const Value *low, const Value *high, int depth, int64_t *most)
{
    int64_t span;
    if (constant_difference(high, low, &span) && span >= 0 && span < *most)
        *most = span;
    for (size_t i = 0; i < 2 && depth > 0; i++) {
        if (value_made_by(high, OP_MIN))
            limit_span(low, op_operand(high->op, i), depth - 1, most);
        else if (value_made_by(low, OP_MAX))
            limit_span(op_operand(low->op, i), high, depth - 1, most);
    }
}

/* The bounds of what an unrolled loop leaves over differ by a remainder. */
static void limit_to_remainder(Analyses *analyses, const Op *loop, int64_t *most)
{
    Linear last;
    Interval range;
    if (last_iteration_form(loop, &last) && last.type == TYPE_I32 && last.count == 1 &&
        loop_first(loop)->kind != VALUE_CONSTANT && linear_range(analyses, &last, loop, &range) &&
        range.high < *most && range.low > *most - (INT64_C(1) << 32))
        *most = range.high;
}

bool loop_span_range(Analyses *analyses, const Op *loop, Interval *span)
{
    int64_t sign = loop_step(loop) > 0 ? 1 : -1;
    *span = (Interval){0, 0};
    return interval_add_multiple(span, value_range(analyses, loop_last(loop), loop), sign) &&
           interval_add_multiple(span, value_range(analyses, loop_first(loop), loop), -sign);
}

static Interval trips_from_bounds(Analyses *analyses, const Op *loop)
{
    enum { CLAMP_DEPTH = 3 };
    int64_t step = loop_step(loop);
    Interval distance;
    if (!loop_span_range(analyses, loop, &distance))
        return (Interval){0, INT64_MAX};

    limit_span(op_operand(loop, step < 0), op_operand(loop, step > 0), CLAMP_DEPTH, &distance.high);
    limit_to_remainder(analyses, loop, &distance.high);
    return (Interval){trips_for_distance(distance.low, step),
                      trips_for_distance(distance.high, step)};
}

/* The most iterations that can stay within the array's bounds. */
static int64_t trips_within(const Value *reference, const Op *loop)
{
    int64_t most = INT64_MAX;
    for (; reference_parent(reference); reference = reference_parent(reference)) {
        if (reference->op->opcode != OP_ELEMENT)
            continue;
        const Shape *array = reference_parent(reference)->shape;
        Evolution subscript = integer_evolution(op_operand(reference->op, 1), loop);
        if (subscript.stride == 0 || subscript.rest.count)
            continue;
        int64_t extent = array->open ? INT32_MAX - 1 : array->high - array->low;
        if (trips_for_distance(extent, subscript.stride) < most)
            most = trips_for_distance(extent, subscript.stride);
    }
    return most;
}

Interval trip_count_range(Analyses *analyses, const Op *loop)
{
    Interval trips = trips_from_bounds(analyses, loop);
    FOR_EACH_OP(op, loop_body(loop)) {
        if (!op_is_access(op) || op->mask)
            continue;
        trips = interval_meet(trips, (Interval){0, trips_within(op_operand(op, 0), loop)});
    }
    if (trips.low > trips.high || loop_may_end_early(loop))
        trips.low = 0;
    return trips;
}
