#include "phase2/nest/draft.h"

#include <stdlib.h>

#include "analyses/range.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/reuse.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/vectorize.h"

Draft draft_open(PassContext *context, Op *original)
{
    Draft draft = {context, original, .cloner = {.arena = context->scratch}};
    draft.copy = copy_into_block(&draft.cloner, original);
    draft.block = op_owner(draft.copy);
    draft.guard = (Guard){context->analyses, context->scratch, .guarded = draft.block};
    return draft;
}

/* For a value from before the draft. Often nothing limits `n` from below, except that `for i := 1
 * to n` runs. */
static bool guard_within(Draft *draft, Value *value, int64_t limit)
{
    Analyses *analyses = draft->context->analyses;
    Interval before = value_range(analyses, value, draft->block), running = before;
    if (draft->original->opcode == OP_FOR)
        running = value_range(analyses, value, loop_body(draft->original)->first);
    for (int64_t sign = -1; sign <= 1; sign += 2) { /* from below, and from above */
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

/* The two between which a loop's index, a minimum or a maximum lies. */
static bool require_operands_within(Draft *draft, const Op *op, const Op *at, int64_t limit)
{
    return draft_require_within(draft, op_operand(op, 0), at, limit) &&
           draft_require_within(draft, op_operand(op, 1), at, limit);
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

    const Op *loop = index_loop(value);
    if (loop)
        return require_operands_within(draft, loop, loop, limit);
    if (value_made_by(value, OP_MIN) || value_made_by(value, OP_MAX))
        return require_operands_within(draft, value->op, at, limit);
    Linear form = linear_form(value);
    return !linear_factor(&form, value) && require_terms_within(draft, &form, at, limit);
}

bool draft_require_moderate_bounds(Draft *draft, const Op *loop)
{
    return require_operands_within(draft, loop, loop, MODERATE);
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
    choose_between(build_conjunction(&builder, runs, guard_build(&draft->guard)), block, original);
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
