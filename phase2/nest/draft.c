#include "phase2/nest/draft.h"

#include <stdlib.h>

#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/range.h"
#include "ir/annotation.h"
#include "ir/loop.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/reuse.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/vectorize.h"

/* Every pair of accesses in a nest is compared, for each of its levels. */
enum { SIZE_LIMIT = 400 };

static bool is_movable(const Op *op)
{
    if (op->opcode == OP_VECTOR || op->opcode == OP_LANDING || op->flags & LOOP_PARALLEL)
        return false;
    return op->opcode != OP_FOR || region_yields(loop_body(op));
}

bool can_restructure(const PassContext *context, const Op *op)
{
    if (op->opcode != OP_FOR || loop_index(op)->type != TYPE_I32 || op->flags & LOOP_LEFT_ALONE ||
        !is_movable(op) || !region_is_within(loop_body(op), SIZE_LIMIT))
        return false;
    FOR_EACH_NESTED_OP(inner, loop_body(op))
        if (!is_movable(inner))
            return false;
    return !op_may_be_left(op) && !(op_effects(context->analyses, context->scratch, op).flags &
                                    (EFFECT_INPUT_OUTPUT | EFFECT_HEAP | EFFECT_MAY_JUMP));
}

static bool has_annotation(const Op *op)
{
    for (size_t i = 0; i < op->origins.count; i++)
        if (op->origins.items[i]->annotations.count)
            return true;
    return false;
}

bool loop_is_annotated(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (has_annotation(op))
            return true;
    return has_annotation(loop);
}

bool op_may_stop(const PassContext *context, const Op *op)
{
    return !op_has(op, TRAIT_PURE) && op_effects(context->analyses, context->scratch, op).flags;
}

static bool rewrite_region(PassContext *context, Region *region, VisitOrder order,
                           LoopRewrite *rewrite)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode == OP_VECTOR || op->flags & LOOP_LEFT_ALONE)
            continue;
        if (order == OUTER_FIRST && op_has(op, TRAIT_LOOP) && rewrite(context, op)) {
            changed = true;
            continue;
        }
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= rewrite_region(context, op_region(op, i), order, rewrite);
        if (order == INNER_FIRST && op_has(op, TRAIT_LOOP))
            changed |= rewrite(context, op);
    }
    return changed;
}

bool rewrite_loops(PassContext *context, VisitOrder order, LoopRewrite *rewrite)
{
    bool changed = false;
    for (size_t i = 0; i < context->module->routines.count; i++) {
        context->routine = context->module->routines.items[i];
        changed |= rewrite_region(context, context->routine->body, order, rewrite);
    }
    context->routine = NULL;
    return changed;
}

Draft draft_open(PassContext *context, Op *original)
{
    Builder builder = builder_before(original);
    Draft draft = {context, original, build_block(&builder), .cloner = {.arena = context->scratch}};
    draft.guard = (Guard){context->analyses, context->scratch, .guarded = draft.block};
    builder = builder_at_end(op_region(draft.block, 0), original->location);
    draft.copy = clone_op(&builder, &draft.cloner, original);
    build_yield(&builder, draft.copy->results.items, draft.copy->results.count);
    for (size_t i = 0; i < original->results.count; i++)
        op_add_result(draft.block, op_result(original, i)->type, NULL);
    return draft;
}

/* Often nothing limits `n` from below, except that `for i := 1 to n` runs. */
static bool guard_within(Draft *draft, Value *value, int64_t limit)
{
    Analyses *analyses = draft->context->analyses;
    Interval before = value_range(analyses, value, draft->block), running = before;
    if (draft->original->opcode == OP_FOR)
        running = value_range(analyses, value, loop_body(draft->original)->first);
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        Linear room = {TYPE_I64, limit, 1, {{value, -sign}}};
        if (sign > 0 ? before.high <= limit : before.low >= -limit)
            continue;
        if (sign > 0 ? running.high <= limit : running.low >= -limit)
            draft->needs_running = true;
        else if (value->kind == VALUE_CONSTANT || !guard_require_nonnegative(&draft->guard, &room))
            return false;
    }
    return true;
}

/* The terms share the room equally. */
static bool require_terms_within(Draft *draft, const Linear *form, const Op *at, int64_t limit)
{
    int64_t weight = 0, room = limit - llabs(form->constant);
    for (size_t i = 0; i < form->count; i++)
        weight += llabs(form->terms[i].factor);
    for (size_t i = 0; i < form->count; i++)
        if (!draft_require_within(draft, form->terms[i].atom, at, room / weight))
            return false;
    return room >= 0;
}

bool draft_require_within(Draft *draft, Value *value, const Op *at, int64_t limit)
{
    enum { LEAST_LIMIT = 1 << 20 }; /* a stricter guard would fail in ordinary runs */
    if (interval_within(value_range(draft->context->analyses, value, at),
                        (Interval){-limit, limit}))
        return true;
    if (limit < LEAST_LIMIT || value->type != TYPE_I32)
        return false;
    if (!value_is_inside(value, draft->block))
        return guard_within(draft, value, limit);

    const Op *between = index_loop(value);
    at = between ? between : at;
    if (value_made_by(value, OP_MIN) || value_made_by(value, OP_MAX))
        between = value->op;
    if (between)
        return draft_require_within(draft, op_operand(between, 0), at, limit) &&
               draft_require_within(draft, op_operand(between, 1), at, limit);
    Linear form = linear_form(value);
    return !linear_factor(&form, value) && require_terms_within(draft, &form, at, limit);
}

bool draft_require_moderate_bounds(Draft *draft, const Op *loop)
{
    return draft_require_within(draft, loop_first(loop), loop, MODERATE) &&
           draft_require_within(draft, loop_last(loop), loop, MODERATE);
}

void draft_tidy(const Draft *draft)
{
    simplify_inside(draft->context, draft->block);
    if (reuse_registers(draft->context, op_region(draft->block, 0)))
        simplify_inside(draft->context, draft->block);
}

double final_cost(PassContext *context, Op *op)
{
    return cost_after_vectorize(context, op) + miss_cost(context, op);
}

/* The arm for a loop that does not run. */
static void yield_initial_values(Region *arm, const Op *loop)
{
    Builder builder = builder_at_end(arm, loop->location);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        op_add_operand(yield, loop_initial(loop, i));
}

/* Makes the block the first arm of a test, and the original the other, or else nothing. */
static void install_under_test(Draft *draft, bool has_fallback)
{
    Op *block = draft->block, *original = draft->original;
    Builder builder = builder_before(block);
    Value *runs = draft->needs_running ? build_runs_at_all(&builder, original) : NULL;
    Value *test = build_conjunction(&builder, runs, guard_build(&draft->guard));
    const Op *choice = wrap_as_alternative(original, test);
    op_detach(block);
    op_insert(block, op_region(choice, 0), NULL);
    builder = builder_after(block);
    build_yield(&builder, block->results.items, block->results.count);
    if (has_fallback) {
        flag_nest(original, LOOP_FALLBACK);
        if (original->opcode == OP_BLOCK)
            dissolve_block(original);
        return;
    }
    op_erase(original->next);
    yield_initial_values(original->parent, original);
    op_erase(original);
}

bool draft_adopt(Draft *draft)
{
    if (!may_transform(draft->context, draft->original))
        return draft_discard(draft);
    bool has_fallback = !guard_is_empty(&draft->guard);
    size_t after = region_size(op_region(draft->block, 0));
    size_t saved = has_fallback ? 0 : region_size(op_region(draft->original, 0));
    if (!spend_growth(draft->context->routine, after > saved ? after - saved : 1)) {
        remark_declined(draft->context, draft->original, "its routine has grown too large");
        return draft_discard(draft);
    }
    if (has_fallback || draft->needs_running) {
        install_under_test(draft, has_fallback);
    } else {
        replace_results(draft->original, draft->block->results.items);
        op_erase(draft->original);
    }
    dissolve_block(draft->block);
    return true;
}

bool draft_discard(const Draft *draft)
{
    op_erase(draft->block);
    return false;
}
