/* An innermost `for` becomes several, in each of which a value has a simpler form.
 *
 *     for i = 1 to n {                       for i = 1 to min(n, mid) { A }
 *         if i <= mid { A } else { B }  =>   for i = max(1, mid + 1) to n { B }
 *     }
 *
 *     for i = 1 to n carrying (k = n) {      if 1 <= n { ... b[n] ... }
 *         ... b[k] ...; yield i }       =>   for i = 2 to n { ... b[i - 1] ... }
 *
 * The value is a comparison that is linear in the index, a minimum or maximum of the index, a
 * remainder that wraps round once or twice, or a carried value that follows from the index in all
 * iterations but the first. The pieces run the same iterations in the same order, so this is legal
 * whenever their bounds do not wrap. Where that is not known a test goes first, and the loop stays
 * as its fallback. For a remainder of the index that selects the iterations, see strides.h.
 */
#include "phase2/split_ranges/split_ranges.h"

#include <math.h>
#include <stdlib.h>

#include "analyses/bundles.h"
#include "analyses/exits.h"
#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/split_ranges/strides.h"
#include "phase2/vectorize/vectorize.h"

enum {
    SIZE_LIMIT = 200,     /* of the ops in a loop */
    CUT_LIMIT = 4,        /* of its cuts */
    WANTED_CUT_LIMIT = 8, /* the same, if another pass asks for them */
    STEP_LIMIT = 24,      /* counts those too that leave one piece */
};

static Value *build_end(Builder *builder, const End *end, Value *own, Opcode tighter)
{
    if (end->kind == END_KEPT)
        return own;
    Linear form = linear_constant(TYPE_I32, 0);
    linear_add(&form, &end->limit, 1);
    Value *limit = build_linear(builder, &form);
    return end->kind == END_REPLACED ? limit : build_binary(builder, tighter, own, limit);
}

static void replace_subject(Op *copy, const Cloner *cloner, Value *subject, const Piece *piece)
{
    if (piece->value == subject)
        return;
    Linear form = piece->form;
    for (size_t i = 0; i < form.count; i++)
        form.terms[i].atom = cloned_value(cloner, form.terms[i].atom);
    Builder builder = builder_before(loop_body(copy)->first);
    value_replace_uses(cloned_value(cloner, subject),
                       piece->value ? piece->value : build_linear(&builder, &form));
}

/* Replaces a loop that runs at most once by an `if`. */
static Op *unwrap_single(Op *loop)
{
    Builder builder = builder_before(loop);
    Op *branch = build_if(&builder, build_runs_at_all(&builder, loop));
    Builder taken = builder_at_end(op_region(branch, 0), loop->location);
    Builder skipped = builder_at_end(op_region(branch, 1), loop->location);
    Op *end = build_yield(&taken, NULL, 0), *nothing = build_yield(&skipped, NULL, 0);
    value_replace_uses(loop_index(loop), loop_first(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        value_replace_uses(loop_carried(loop, i), loop_initial(loop, i));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        op_add_operand(end, loop_next(loop, i));
        op_add_operand(nothing, loop_initial(loop, i));
        op_add_result(branch, op_result(loop, i)->type, NULL)->name = op_result(loop, i)->name;
    }
    move_contents(loop_body(loop), end);
    op_erase(loop);
    return branch;
}

/* Replaces the loop by its pieces. Each starts with the values that the one before ends with. */
static void apply_cut(Arena *arena, Op *loop, const Cut *cut)
{
    Builder builder = builder_before(loop);
    bool ascends = loop_step(loop) > 0;
    for (size_t i = 0; i < cut->count; i++) {
        const Piece *piece = &cut->pieces[ascends ? i : cut->count - 1 - i];
        Value *low = build_end(&builder, &piece->low, loop_end(loop, false), OP_MAX);
        Value *high = build_end(&builder, &piece->high, loop_end(loop, true), OP_MIN);
        Cloner cloner = {.arena = arena};
        Op *copy = clone_op(&builder, &cloner, loop);
        loop_set_end(copy, false, low);
        loop_set_end(copy, true, high);
        replace_subject(copy, &cloner, cut->subject, piece);
        if (piece->edge && !piece->is_single && cut->count > 1)
            copy->flags |= LOOP_REMAINDER;
        const Op *built = piece->is_single ? unwrap_single(copy) : copy;
        for (size_t j = 0; j < loop_carried_count(loop); j++)
            loop_set_initial(loop, j, op_result(built, j));
    }
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        value_replace_uses(op_result(loop, i), loop_initial(loop, i));
    op_erase(loop);
}

static bool can_be_cut(const Op *op)
{
    return op->opcode == OP_FOR && loop_index(op)->type == TYPE_I32 && llabs(loop_step(op)) == 1 &&
           region_yields(loop_body(op));
}

/* Earlier cuts may have settled the subject. Then one piece is left, and that counts as no cut. */
static bool cut_one_piece(PassContext *context, Guard *guard, Op *block, CutFilter filter,
                          size_t *cuts)
{
    FOR_EACH_OP(op, op_region(block, 0)) {
        Cut cut;
        if (can_be_cut(op) && (filter || !(op->flags & LOOP_REMAINDER)) &&
            find_cut(guard, block, op, filter, &cut)) {
            *cuts += cut.count != 1;
            apply_cut(context->scratch, op, &cut);
            simplify_inside(context, block);
            return true;
        }
    }
    return false;
}

/* What the loop will cost once its checks are hoisted and it is vectorized, as far as they can. */
static double cost_in_the_end(PassContext *context, Op *loop, Trips trips)
{
    Op *copy = copy_into_block(&(Cloner){.arena = context->scratch}, loop);
    FOR_EACH_OP_SAFELY(op, loop_body(copy))
        if (op->opcode == OP_CHECK_RANGE && !op->mask &&
            integer_evolution(op_operand(op, 0), copy).rest.count == 0)
            op_erase(op);
    double cost = loop_cost(context, copy, trips), in_lanes;
    if (cost_if_vectorized(context, copy, trips, &in_lanes))
        cost = fmin(cost, in_lanes);
    op_erase(op_owner(copy));
    return cost;
}

/* Any piece may turn out to take nearly all iterations. Each cut costs a start and a few more. */
static bool is_profitable(PassContext *context, Op *loop, const Op *block, size_t cuts)
{
    Trips trips = expected_trips(context, loop);
    double dearest = 0;
    FOR_EACH_OP(op, op_region(block, 0)) {
        if (op->opcode != OP_FOR || (op->flags & LOOP_REMAINDER))
            continue;
        Trips own = expected_trips(context, op);
        dearest =
            fmax(dearest, cost_in_the_end(context, op, own.count < trips.count ? own : trips));
    }
    double each_cut = context->machine->vector_start + loop_cost(context, loop, (Trips){2, true});
    return cost_favours(context, cost_in_the_end(context, loop, trips),
                        dearest + (double)cuts * each_cut);
}

/* With a test, the loop stays as the fallback. */
static void adopt_pieces(Op *loop, Op *block, Value *test)
{
    if (test) {
        choose_between(test, block, loop);
        loop->flags |= LOOP_FALLBACK;
    } else {
        replace_results(loop, block->results.items);
        op_erase(loop);
    }
    dissolve_block(block);
}

/* Beside a call, or input and output, a test of the index costs nothing. */
static bool is_candidate(const Op *loop)
{
    if (!can_be_cut(loop) || (loop->flags & LOOP_KEEPS_CHECKS))
        return false;
    size_t size = 0;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (++size > SIZE_LIMIT || op_has(op, TRAIT_LOOP) || op->opcode == OP_CALL ||
            op->opcode == OP_SERVICE || op->opcode == OP_LANDING)
            return false;
    return !op_may_be_left(loop);
}

static bool split_loop(PassContext *context, Op *loop, CutFilter filter)
{
    Guard guard = {context->analyses, context->scratch, .guarded = loop};
    size_t steps = 0, cuts = 0;
    Op *block = op_owner(copy_into_block(&(Cloner){.arena = context->scratch}, loop));
    while (cuts < (filter ? WANTED_CUT_LIMIT : CUT_LIMIT) && steps < STEP_LIMIT &&
           cut_one_piece(context, &guard, block, filter, &cuts))
        steps++;
    if (steps == 0 || (!filter && !is_profitable(context, loop, block, cuts)) ||
        !spend_growth(context->routine, region_size(op_region(block, 0)))) {
        op_erase(block);
        return false;
    }
    remark_applied(context, loop, "its range is split where the iterations change in kind");
    adopt_pieces(loop, block, guard_build(&guard));
    return true;
}

/* Under a mask, a load beside a store would wait for that of the strip before, which the cost
 * model does not see. */
static bool stepping_pays(PassContext *context, Op *loop, const Op *block, int64_t modulus)
{
    Trips all = expected_trips(context, loop), some = {.count = all.count / (double)modulus};
    FOR_EACH_NESTED_OP(op, op_region(block, 0))
        if (op->opcode == OP_FOR)
            return loads_beside(op, OP_STORE, context->machine->layout) ||
                   cost_favours(context, cost_in_the_end(context, loop, all),
                                cost_in_the_end(context, op, some));
    return true;
}

static bool lengthen_step(PassContext *context, Op *loop)
{
    Rhythm rhythm;
    if (!find_rhythm(context, loop, &rhythm))
        return false;
    Op *block = op_owner(copy_into_block(&(Cloner){.arena = context->scratch}, loop));
    step_over_idle_iterations(op_region(block, 0)->first, &rhythm);
    simplify_inside(context, block);
    if (!stepping_pays(context, loop, block, rhythm.modulus)) {
        op_erase(block);
        return false;
    }
    remark_applied(context, loop, "it steps over the iterations that do nothing");
    adopt_pieces(loop, block, NULL);
    return true;
}

bool split_range_for(PassContext *context, Op *loop, CutFilter filter)
{
    return can_be_cut(loop) && !op_may_be_left(loop) && !loop_holds(loop, OP_LANDING) &&
           split_loop(context, loop, filter);
}

bool split_ranges(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op_is_left_alone(op))
            continue;
        if (is_candidate(op)) {
            changed |= may_transform(context, op) &&
                       (lengthen_step(context, op) || split_loop(context, op, NULL));
            continue;
        }
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= split_ranges(context, op_region(op, i));
    }
    return changed;
}
