/* Unrolling: run several iterations in one, or all of a short loop without any loop.
 *
 *     s = for i = 1 to n {              s0, s1 = for i = 1 to n - 1 step 2 {
 *         yield s + a[i]          =>        yield s0 + a[i], s1 + a[i + 1] }
 *     }                                 s = for the odd i, from s0 + s1 { yield s + a[i] }
 *
 * Always legal, since the iterations keep their order. A sum gets an accumulator for each of them
 * only where the order of its terms does not matter.
 *
 * With `early`, it takes only the short loops that hinder the passes after it: the three terms of a
 * distance, the taps of a filter, or the loops over a work array that `promote` could keep in
 * registers.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/induction.h"
#include "analyses/privacy.h"
#include "ir/annotation.h"
#include "phase2/cost.h"
#include "phase2/flags.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/sums.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/vectorize.h"

enum { PARAMETER_FACTOR, PARAMETER_TRIPS, PARAMETER_SIZE, PARAMETER_EARLY };

enum { USUAL_FACTOR = 4, LONGEST_TRIANGLE = 8, LONGEST_SEARCH = 8, WIDEST_WINDOW = 9 };

/* A larger loop gains little from its short loops' going early. */
enum { OUTER_SIZE_LIMIT = 400 };

/* Complete unrolling. */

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

static bool is_short(const PassContext *context, const Op *loop, int64_t *trips)
{
    return has_constant_trips(context, loop, trips) && *trips > 1 &&
           *trips <= context->parameters[PARAMETER_TRIPS];
}

static bool is_short_and_small(const PassContext *context, const Op *loop, int64_t *trips)
{
    return is_short(context, loop, trips) &&
           region_is_within(loop_body(loop), context->parameters[PARAMETER_SIZE] / *trips);
}

/* A loop that fills a vector register may be better off there. */
static bool unroll_completely(PassContext *context, Op *loop, int64_t trips, bool is_wished)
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

/* Partial unrolling. */

typedef struct {
    Op *loop, *groups;
    size_t factor;
    Opcode *combiners; /* for each carried value; OP_YIELD unless it gets several accumulators */
    size_t *firsts;    /* the first of those among what `groups` carries */
    size_t sum_count;
} Unroller;

static Unroller find_sums(const PassContext *context, Op *loop, int64_t factor)
{
    size_t count = loop_carried_count(loop);
    Unroller unroller = {loop, .factor = (size_t)factor,
                         .combiners = NEW_ARRAY(context->scratch, Opcode, count),
                         .firsts = NEW_ARRAY(context->scratch, size_t, count)};
    for (size_t i = 0; i < count; i++) {
        Linear step;
        if (!induction_step(loop, i, &step) &&
            is_reorderable(context, loop, i, &unroller.combiners[i]))
            unroller.sum_count++;
        else
            unroller.combiners[i] = OP_YIELD;
    }
    return unroller;
}

/* The loop for the rest starts from what the groups have made together. */
static void carry_accumulators(const Unroller *unroller, size_t carried)
{
    Op *loop = unroller->loop, *groups = unroller->groups;
    Opcode combiner = unroller->combiners[carried];
    Value *initial = loop_initial(loop, carried);
    unroller->firsts[carried] = loop_carried_count(groups);
    carry_like(groups, loop, carried, initial);
    Value *total = LIST_LAST(&groups->results);
    Builder builder = builder_before(loop);
    for (size_t copy = 1; copy < unroller->factor && combiner != OP_YIELD; copy++) {
        carry_like(groups, loop, carried, second_start(loop->module, combiner, initial));
        total = build_binary(&builder, combiner, total, LIST_LAST(&groups->results));
    }
    loop_set_initial(loop, carried, total);
}

static size_t accumulator_of(const Unroller *unroller, size_t carried, size_t copy)
{
    return unroller->firsts[carried] + (unroller->combiners[carried] == OP_YIELD ? 0 : copy);
}

static void build_groups(Arena *arena, Unroller *unroller)
{
    Op *loop = unroller->loop, *groups = split_off_groups(loop, (int64_t)unroller->factor);
    size_t count = loop_carried_count(loop);
    unroller->groups = groups;
    for (size_t i = 0; i < count; i++)
        carry_accumulators(unroller, i);

    size_t total = loop_carried_count(groups);
    Value **all = NEW_ARRAY(arena, Value *, total), **states = NEW_ARRAY(arena, Value *, count);
    for (size_t i = 0; i < total; i++)
        all[i] = loop_carried(groups, i);
    Builder builder = builder_at_end(loop_body(groups), loop->location);
    for (size_t copy = 0; copy < unroller->factor; copy++) {
        for (size_t i = 0; i < count; i++)
            states[i] = all[accumulator_of(unroller, i, copy)];
        copy_iteration(&builder, arena, loop, build_index_in_group(&builder, groups, copy), states);
        for (size_t i = 0; i < count; i++)
            all[accumulator_of(unroller, i, copy)] = states[i];
    }
    build_yield(&builder, all, total);
    loop->flags |= LOOP_REMAINDER;
}

static bool is_faster(PassContext *context, Op *original, const Unroller *unroller)
{
    Trips trips = expected_trips(context, original);
    trips.count /= (double)unroller->factor;
    double cost = loop_cost(context, unroller->groups, trips);
    return cost_is_clearly_less(cost,
                                loop_cost(context, original, expected_trips(context, original))) &&
           cost_is_clearly_less(cost, cost_after_vectorize(context, original));
}

/* Targets take care of the loop's own overhead, so only more accumulators are a reason. */
static bool unroll_partly(PassContext *context, Op *loop, int64_t factor, bool is_wished)
{
    is_wished |= context->ignore_cost;
    Unroller unroller = find_sums(context, loop, factor);
    if ((!is_wished && unroller.sum_count == 0) ||
        trip_count_range(context->analyses, loop).high < factor)
        return false;
    Draft draft = draft_open(context, loop);
    if (!draft_require_moderate_bounds(&draft, draft.copy)) {
        remark_declined(context, loop, "not unrolled: the new bounds might overflow");
        return draft_discard(&draft);
    }
    unroller.loop = draft.copy;
    build_groups(context->scratch, &unroller);
    if (!is_wished && !is_faster(context, loop, &unroller))
        return draft_discard(&draft);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "unrolled %" PRId64 " times%s", factor,
                   unroller.sum_count ? ", each with an accumulator of its own" : "");
    return true;
}

static bool can_be_copied(const Op *loop)
{
    return loop->opcode == OP_FOR && loop_index(loop)->type == TYPE_I32 &&
           !(loop->flags & LOOP_PARALLEL) && region_yields(loop_body(loop)) &&
           !loop_holds(loop, OP_LANDING);
}

static bool unroll_loop(PassContext *context, Op *loop)
{
    const Annotation *wish = loop_annotation(loop, ANNOTATION_UNROLL);
    int64_t wished = wish ? wish->arguments.items[0] : 0,
            size = context->parameters[PARAMETER_SIZE];
    if (wished == 1 || !(wish || region_is_within(loop_body(loop), size)) || !can_be_copied(loop) ||
        !loop_is_innermost(loop) || (!wish && loop_annotation(loop, ANNOTATION_REQUIRE_VECTOR)))
        return false;
    int64_t trips, ops = (int64_t)region_size(loop_body(loop));
    if (wish ? has_constant_trips(context, loop, &trips) && trips > 1 && trips <= wished &&
                   has_unit_step(loop)
             : is_short_and_small(context, loop, &trips))
        return unroll_completely(context, loop, trips, wish != NULL);

    int64_t factor = wish ? wished : context->parameters[PARAMETER_FACTOR];
    bool is_wished = factor != 0;
    factor = is_wished ? factor : USUAL_FACTOR;
    return factor > 1 && has_unit_step(loop) && (wish || factor * ops <= size) &&
           unroll_partly(context, loop, factor, is_wished);
}

static bool is_short_row(const PassContext *context, const Op *row, const Op *outer)
{
    return row->opcode == OP_FOR && op_owner(row) == outer &&
           (value_is_inside(loop_first(row), outer) || value_is_inside(loop_last(row), outer)) &&
           trip_count_range(context->analyses, row).high <= LONGEST_TRIANGLE;
}

/* The rows of a small triangle take longer to count than to run. This makes their lengths known. */
static bool unroll_triangle(PassContext *context, Op *loop)
{
    int64_t trips;
    if (!can_be_copied(loop) || loop_is_innermost(loop) || loop_is_annotated(loop) ||
        !has_constant_trips(context, loop, &trips) || trips < 2 || trips > LONGEST_TRIANGLE ||
        !region_is_within(loop_body(loop), 2 * context->parameters[PARAMETER_SIZE] / trips))
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_LOOP) && !is_short_row(context, op, loop))
            return false;
    return unroll_completely(context, loop, trips, true);
}

/* Short searches, such as one in the eight directions of a board. Each iteration gets branches of
 * its own, which a processor predicts much better than shared ones. */

/* How far a counter that starts at a constant is from a constant that it is compared with, or 0. */
static int64_t distance_to_limit(const Op *loop)
{
    for (const Op *op = loop_body(loop)->first; op_has(op, TRAIT_PURE); op = op->next) {
        for (size_t side = 0, carried; op_has(op, TRAIT_COMPARISON) && side < 2; side++) {
            const Value *limit = op_operand(op, 1 - side);
            if (limit->kind == VALUE_CONSTANT && limit->type == TYPE_I32 &&
                loop_carries(loop, op_operand(op, side), &carried) &&
                loop_initial(loop, carried)->kind == VALUE_CONSTANT)
                return llabs(limit->constant.integer -
                             loop_initial(loop, carried)->constant.integer);
        }
    }
    return 0;
}

static bool is_short_search(const PassContext *context, const Op *loop, int64_t trips)
{
    enum { SIZE_FACTOR = 3 };
    int64_t size = SIZE_FACTOR * context->parameters[PARAMETER_SIZE];
    return trips > 1 && trips <= LONGEST_SEARCH && op_enclosing_loop(loop) &&
           region_is_within(loop_body(loop), size / trips) && region_yields(loop_body(loop)) &&
           !loop_holds(loop, OP_VECTOR) && !loop_holds(loop, OP_LANDING) &&
           !loop_is_annotated(loop) &&
           !(op_effects(context->analyses, context->scratch, loop).flags & EFFECT_INPUT_OUTPUT);
}

/* The count is a guess. It was right if one round of that many iterations never reaches its end, so
 * that the `while` around them disappears. */
static bool unroll_search(PassContext *context, Op *loop)
{
    int64_t trips = loop->opcode == OP_WHILE ? distance_to_limit(loop) + 1 : 0;
    if (!is_short_search(context, loop, trips))
        return false;
    Draft draft = draft_open(context, loop);
    replace_flags_by_exits(context->scratch, draft.copy);
    replace_by_iterations(context->scratch, add_counted_loop(draft.copy, trips + 1), trips + 1);
    for (size_t i = 0; i < loop_carried_count(draft.copy); i++)
        value_replace_uses(loop_carried(draft.copy, i), loop_initial(draft.copy, i));
    simplify_inside(context, draft.block);
    if (draft.copy->parent)
        return draft_discard(&draft);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "replaced by its few iterations");
    return true;
}

/* Early unrolling. */

/* In a variable or in an element. A sum over a whole long nest is left for `collapse`. */
static bool sums_a_row(const PassContext *context, const Op *loop, const Op *outer)
{
    int64_t trips;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (outer->opcode != OP_FOR || !passes_through(outer, loop, i) ||
            is_short(context, outer, &trips))
            return true;
    FOR_EACH_OP(op, loop_body(loop))
        if (op->opcode == OP_STORE && !value_is_inside(op_operand(op, 0), loop))
            return true;
    return false;
}

static bool is_fixed_access(const Op *op, const Op *outer)
{
    return op_is_access(op) && follows_inner_indices_only(op_operand(op, 0), outer);
}

/* Whether it walks an array of which each iteration of `outer` writes the same elements. */
static bool walks_work_array(const PassContext *context, const Op *loop, const Op *outer)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (!is_fixed_access(op, outer) || !access_stride(context->machine, op, loop))
            continue;
        const Value *array = reference_root(op_operand(op, 0));
        FOR_EACH_NESTED_OP(store, loop_body(outer))
            if (store->opcode == OP_STORE && reference_root(op_operand(store, 0)) == array &&
                is_fixed_access(store, outer))
                return true;
    }
    return false;
}

/* Whether its index is an offset from that of a loop around it, as the taps of a filter are. */
static bool slides_window(const Op *loop)
{
    FOR_EACH_USE(use, loop_index(loop)) {
        if (use->user->opcode != OP_ADD && use->user->opcode != OP_SUB)
            continue;
        const Op *other = index_loop(op_operand(use->user, 1 - use_position(use)));
        if (other && op_is_inside(loop, other))
            return true;
    }
    return false;
}

static bool is_small_window(const PassContext *context, const Op *loop, int64_t *trips)
{
    return slides_window(loop) && has_constant_trips(context, loop, trips) && *trips > 1 &&
           *trips <= WIDEST_WINDOW &&
           region_is_within(loop_body(loop), context->parameters[PARAMETER_SIZE] / *trips);
}

static bool unroll_early(PassContext *context, Op *loop)
{
    const Op *outer = op_enclosing_loop(loop);
    int64_t trips;
    if (!outer || !can_be_copied(loop) || !loop_is_innermost(loop) || loop_is_annotated(loop) ||
        !(is_short_and_small(context, loop, &trips) || is_small_window(context, loop, &trips)) ||
        !region_is_within(loop_body(outer), OUTER_SIZE_LIMIT) ||
        !(sums_a_row(context, loop, outer) || walks_work_array(context, loop, outer)))
        return false;
    return unroll_completely(context, loop, trips, true);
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
