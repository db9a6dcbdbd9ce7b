/* Loop fusion: walk the data once instead of twice, and let sums that each wait for their own
 * additions wait together.
 *
 *     for i = a to b { A(i) }     =>     for i = a to b { A(i); B(i) }
 *     for j = a to b { B(j) }
 *
 * Legal when the loops have the same bounds, the first cannot fail, what stands between them can go
 * before the one or after the other, and no B(j) depends on an A(i) with i > j. The loops inside
 * that thereby become neighbours are fused too. Loops under the guards of `hoist-checks` are fused
 * under both guards.
 */
#include "analyses/wording.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/cost.h"
#include "phase2/fuse/internal.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/sums.h"
#include "phase2/rewrite.h"

enum { PARAMETER_SIZE };

/* Gives the block that holds the op these results, and makes their users outside it take those. */
static void export_results(Arena *arena, Op *block, const Op *op)
{
    for (size_t i = 0; i < op->results.count; i++) {
        LIST(Use *) outside = {0};
        FOR_EACH_USE(use, op_result(op, i))
            if (!op_is_inside(use->user, block))
                LIST_PUSH(arena, &outside, use);
        op_add_operand(op_region(block, 0)->last, op_result(op, i));
        Value *result = op_add_result(block, op_result(op, i)->type, NULL);
        for (size_t j = 0; j < outside.count; j++)
            use_set(outside.items[j], result);
    }
}

/* Puts a block around two adjacent ops, so that one draft can stand for both. */
static Op *enclose(Arena *arena, Op *first, Op *second)
{
    Builder builder = builder_before(first);
    Op *block = build_block(&builder);
    builder = builder_at_end(op_region(block, 0), first->location);
    Op *yield = build_yield(&builder, NULL, 0);
    op_move_before(first, yield);
    op_move_before(second, yield);
    export_results(arena, block, first);
    export_results(arena, block, second);
    return block;
}

/* Replaces the copy of a guarded loop by its fast arm, and makes its guard that of the draft. */
static bool assume_guard(Draft *draft, const Op *original)
{
    Op *copy = draft_copy_of(draft, original);
    if (original->opcode == OP_FOR)
        return true;
    if (value_is_inside(op_operand(original, 0), draft->original) ||
        !guard_require_mask(&draft->guard, op_operand(original, 0)))
        return false;
    replace_by_region(copy, op_region(copy, 0));
    return true;
}

static const char *fuse_in_draft(Draft *draft, Op *first, Op *second)
{
    PassContext *context = draft->context;
    if (!assume_guard(draft, first) || !assume_guard(draft, second))
        return "the guard of the second needs what the first has computed";
    Fuser fuser = {.context = context};
    const char *obstacle = fuse_pair(&fuser, draft_copy_of(draft, loop_of(first)),
                                     draft_copy_of(draft, loop_of(second)));
    if (obstacle)
        return obstacle;
    dissolve_block(draft->copy);
    if (fuser.count == 0)
        return "the loops inside them cannot be fused";
    draft_tidy(draft);
    bool is_faster =
        context->ignore_cost || cost_is_clearly_less(final_cost(context, draft->block),
                                                     final_cost(context, draft->original));
    return is_faster ? NULL : "that would be no faster";
}

static bool waits_for_itself(const PassContext *context, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (!is_reorderable(context, loop, i))
            return true;
    return false;
}

static bool share_array(Arena *arena, const Op *first, const Op *second)
{
    OpList ours = accesses_in(arena, first), theirs = accesses_in(arena, second);
    for (size_t i = 0; i < ours.count; i++)
        for (size_t j = 0; j < theirs.count; j++)
            if (reference_root(op_operand(ours.items[i], 0)) ==
                reference_root(op_operand(theirs.items[j], 0)))
                return true;
    return false;
}

/* Loops with directives are left, since what is said of one must not come to hold for the other. */
static bool is_promising(const PassContext *context, const Op *first, const Op *second)
{
    int64_t size = context->parameters[PARAMETER_SIZE];
    if (!have_same_bounds(first, second) || !region_is_within(loop_body(first), size) ||
        !region_is_within(loop_body(second), size - (int64_t)region_size(loop_body(first))) ||
        !can_restructure(context, first) || !can_restructure(context, second) ||
        loop_is_annotated(first) || loop_is_annotated(second))
        return false;
    bool waits = waits_for_itself(context, first);
    return waits == waits_for_itself(context, second) &&
           (waits || context->ignore_cost || share_array(context->scratch, first, second));
}

/* Returns whether it has fused them. Sets `changed` if it has moved anything, even in vain. */
static bool fuse_neighbours(PassContext *context, Op *first, Op *second, bool *changed)
{
    const Op *loops[] = {loop_of(first), loop_of(second)};
    if (!loops[0] || !loops[1] || !is_promising(context, loops[0], loops[1]))
        return false;
    bool is_adjacent = first->next == second;
    const char *obstacle = "what stands between them must stay there";
    if (bring_together(context, first, second)) {
        *changed |= !is_adjacent;
        Op *both = enclose(context->scratch, first, second);
        Draft draft = draft_open(context, both);
        obstacle = fuse_in_draft(&draft, first, second);
        if (obstacle ? draft_discard(&draft) : draft_adopt(&draft)) {
            for (size_t i = 0; i < COUNT_OF(loops); i++)
                remark_applied(
                    context, loops[i], "fused with the loop of %s",
                    line_in_words(context->scratch, loops[1 - i]->location, loops[i]->location));
            return true;
        }
        dissolve_block(both);
    }
    return obstacle &&
           remark_declined(context, loops[0], "not fused with the loop of %s: %s",
                           line_in_words(context->scratch, loops[1]->location, loops[0]->location),
                           obstacle);
}

static bool fuse_in_region(PassContext *context, Region *region)
{
    bool changed = false;
    for (Op *op = region->first; op;) {
        const Op *previous = op->previous;
        Op *second = op->regions.count ? next_with_regions(op) : NULL;
        if (second && fuse_neighbours(context, op, second, &changed)) {
            changed = true;
            op = previous ? previous->next : region->first;
            continue;
        }
        for (size_t i = 0; i < op->regions.count && !op_is_left_alone(op); i++)
            changed |= fuse_in_region(context, op_region(op, i));
        op = op->next;
    }
    return changed;
}

static bool fuse_in_routine(PassContext *context, Routine *routine)
{
    return fuse_in_region(context, routine->body);
}

static bool fuse(PassContext *context)
{
    return run_on_routines(context, fuse_in_routine);
}

const Pass fuse_pass = {
    .name = "fuse",
    .summary = "makes one loop of neighbours that walk the same data",
    .run = fuse,
    .parameters = {[PARAMETER_SIZE] = {"size", "the most ops in the two loops", 120, 0, 400}},
};
