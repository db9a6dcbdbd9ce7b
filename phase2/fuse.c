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
#include "analyses/dependence.h"
#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/wording.h"
#include "ir/reference.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/sums.h"
#include "phase2/rewrite.h"

enum { PARAMETER_SIZE };

/* How many ops may stand between the two. */
enum { GAP_LIMIT = 32 };

/* Which loops are neighbours. */

static bool holds_fallback(const Region *region)
{
    FOR_EACH_NESTED_OP(op, region)
        if (op->flags & LOOP_FALLBACK)
            return true;
    return false;
}

/* The op itself if it is a `for`, or the one `for` that it guards, or NULL. */
static Op *loop_of(Op *op)
{
    if (op->opcode == OP_FOR)
        return op->flags & LOOP_LEFT_ALONE ? NULL : op;
    if (op->opcode != OP_IF || !region_yields(op_region(op, 0)) ||
        !holds_fallback(op_region(op, 1)))
        return NULL;
    Op *found = NULL;
    FOR_EACH_OP(inner, op_region(op, 0)) {
        if (inner->regions.count && (found || inner->opcode != OP_FOR))
            return NULL;
        found = inner->regions.count ? inner : found;
    }
    return found ? loop_of(found) : NULL;
}

static Op *next_with_regions(const Op *op)
{
    Op *next = op->next;
    for (size_t gap = 0; next && !next->regions.count; next = next->next)
        if (++gap > GAP_LIMIT)
            return NULL;
    return next;
}

static bool have_same_bounds(const Op *first, const Op *second)
{
    return loop_step(first) == loop_step(second) &&
           values_are_equal(loop_first(first), loop_first(second)) &&
           values_are_equal(loop_last(first), loop_last(second));
}

/* What stands between them. */

static bool uses_result_of(const Op *user, const Op *op)
{
    for (size_t i = 0; i < op->results.count; i++)
        FOR_EACH_USE(use, op_result(op, i))
            if (use->user == user || op_is_inside(use->user, user))
                return true;
    return false;
}

static bool sets_overlap(Analyses *analyses, const PlaceSet *first, const PlaceSet *second)
{
    for (size_t i = 0; i < first->references.count; i++)
        if (places_may_overlap(analyses, second, first->references.items[i]))
            return true;
    return first->anything && !places_are_none(second);
}

static bool must_precede(const PassContext *context, const Op *earlier, const Op *later)
{
    if (uses_result_of(later, earlier) || op_has(earlier, TRAIT_PURE) || op_has(later, TRAIT_PURE))
        return uses_result_of(later, earlier);
    Analyses *analyses = context->analyses;
    Effects first = op_effects(analyses, context->scratch, earlier);
    Effects second = op_effects(analyses, context->scratch, later);
    return first.flags || op_may_be_left(earlier) ||
           (second.flags & EFFECT_MAY_JUMP && !places_are_none(&first.writes)) ||
           sets_overlap(analyses, &first.writes, &second.reads) ||
           sets_overlap(analyses, &first.writes, &second.writes) ||
           sets_overlap(analyses, &first.reads, &second.writes);
}

/* What `second` needs goes before `first`, and the rest after `second`. False, with nothing moved,
 * if `first` must precede any of the former. */
static bool bring_together(const PassContext *context, Op *first, Op *second)
{
    OpList needed = {0}, others = {0};
    for (Op *op = second->previous; op != first; op = op->previous) {
        bool is_needed = must_precede(context, op, second);
        for (size_t i = 0; i < needed.count && !is_needed; i++)
            is_needed = must_precede(context, op, needed.items[i]);
        if (is_needed && must_precede(context, first, op))
            return false;
        OpList *list = is_needed ? &needed : &others;
        LIST_PUSH(context->scratch, list, op);
    }
    while (needed.count)
        op_move_before(LIST_POP(&needed), first);
    for (size_t i = 0; i < others.count; i++)
        op_move_before(others.items[i], second->next);
    return true;
}

/* Fusing two plain loops. */

typedef struct {
    PassContext *context;
    size_t count; /* of innermost loops that have been fused */
} Fuser;

static void append_body(Builder *builder, Arena *arena, Op *fused, const Op *loop, ValueList *next)
{
    Cloner cloner = {.arena = arena};
    cloner_substitute(&cloner, loop_index(loop), loop_index(fused));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        cloner_substitute(&cloner, loop_carried(loop, i),
                          carry_like(fused, loop, i, loop_initial(loop, i)));
    clone_contents(builder, &cloner, loop_body(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        LIST_PUSH(arena, next, cloned_value(&cloner, loop_next(loop, i)));
}

static bool has_origin(const Op *loop, const SourceLoop *origin)
{
    for (size_t i = 0; i < loop->origins.count; i++)
        if (loop->origins.items[i] == origin)
            return true;
    return false;
}

/* Sets `boundary` to the last op that comes from the first loop, or to NULL. */
static Op *build_fused(Arena *arena, Op *first, const Op *second, const Op **boundary)
{
    Builder builder = builder_before(first);
    Op *fused =
        build_loop_like(&builder, first, loop_first(first), loop_last(first), loop_step(first));
    fused->flags = (first->flags | second->flags) & ~(unsigned)LOOP_CLAIMS;
    for (size_t i = 0; i < second->origins.count; i++)
        if (!has_origin(fused, second->origins.items[i]))
            loop_add_origin(fused, second->origins.items[i]);
    ValueList next = {0};
    builder = builder_at_end(loop_body(fused), first->location);
    append_body(&builder, arena, fused, first, &next);
    *boundary = loop_body(fused)->last;
    append_body(&builder, arena, fused, second, &next);
    build_yield(&builder, next.items, next.count);
    return fused;
}

static bool comes_from_first(const Op *op, const Op *boundary)
{
    while (boundary && boundary != op && !op_is_inside(op, boundary))
        boundary = boundary->previous;
    return boundary != NULL;
}

/* A dependence from one iteration to another that is not there already would cost the loops their
 * threads. One from the second body to the first is illegal. */
static const char *find_objection(const PassContext *context, const Op *fused, const Op *boundary)
{
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, fused, INT64_MAX);
    bool is_sequential[2] = {false, false};
    const Dependence *forward = NULL;
    for (size_t i = 0; i < dependences.count; i++) {
        const Dependence *dependence = &dependences.items[i];
        bool from_first = comes_from_first(dependence->source.op, boundary);
        if (!dependence->carried)
            continue;
        if (from_first == comes_from_first(dependence->sink.op, boundary))
            is_sequential[from_first] = true;
        else if (from_first)
            forward = dependence;
        else
            return arena_format(context->scratch, "in one loop, %s",
                                dependence_in_words(context->scratch, dependence));
    }
    bool keeps_independence =
        is_sequential[0] == is_sequential[1] && (is_sequential[0] || !forward);
    return keeps_independence ? NULL : "independent iterations would come to depend on each other";
}

static Op *fuse_pair(Fuser *fuser, Op *first, Op *second, const char **obstacle);

/* The last loop that came from the first body, with the first one that came from the second. */
static void fuse_inner_loops(Fuser *fuser, const Op *fused, const Op *boundary)
{
    Op *first = NULL;
    for (Op *op = loop_body(fused)->first; boundary && op != boundary->next; op = op->next)
        first = op->regions.count ? op : first;
    Op *second = first ? next_with_regions(first) : NULL;
    const char *obstacle;
    if (second && loop_of(first) == first && loop_of(second) == second &&
        have_same_bounds(first, second))
        fuse_pair(fuser, first, second, &obstacle);
}

static Op *fuse_pair(Fuser *fuser, Op *first, Op *second, const char **obstacle)
{
    const PassContext *context = fuser->context;
    *obstacle = "the second needs what the first has computed in the end";
    if (op_may_stop(context, first))
        *obstacle = "the first may stop the program";
    if (op_may_stop(context, first) || uses_result_of(second, first) ||
        !bring_together(context, first, second))
        return NULL;
    const Op *boundary;
    Op *fused = build_fused(context->scratch, first, second, &boundary);
    *obstacle = find_objection(context, fused, boundary);
    if (*obstacle) {
        op_erase(fused);
        return NULL;
    }
    fuser->count += loop_is_innermost(first) && loop_is_innermost(second);
    replace_results(first, fused->results.items);
    replace_results(second, fused->results.items + first->results.count);
    op_erase(first);
    op_erase(second);
    fuse_inner_loops(fuser, fused, boundary);
    return fused;
}

/* The whole rewrite. */

/* Puts a block around the ops from `first` to `last`, with the results that are used after it. */
static Op *enclose(Arena *arena, Op *first, const Op *last)
{
    Builder builder = builder_before(first);
    Op *block = build_block(&builder);
    builder = builder_at_end(op_region(block, 0), first->location);
    Op *yield = build_yield(&builder, NULL, 0);
    for (const Op *end = last->next; block->next != end;)
        op_move_before(block->next, yield);
    for (const Op *op = first; op != yield; op = op->next) {
        for (size_t i = 0; i < op->results.count; i++) {
            LIST(Use *) outside = {0};
            FOR_EACH_USE(use, op_result(op, i))
                if (!op_is_inside(use->user, block))
                    LIST_PUSH(arena, &outside, use);
            op_add_operand(yield, op_result(op, i));
            op_add_result(block, op_result(op, i)->type, NULL);
            for (size_t j = 0; j < outside.count; j++)
                use_set(outside.items[j], LIST_LAST(&block->results));
        }
    }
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
    const Op *yield = move_contents(op_region(copy, 0), copy);
    for (size_t i = 0; i < copy->results.count; i++)
        value_replace_uses(op_result(copy, i), op_operand(yield, i));
    op_erase(copy);
    return true;
}

static const char *fuse_in_draft(Draft *draft, Op *first, Op *second)
{
    PassContext *context = draft->context;
    Fuser fuser = {.context = context};
    const char *obstacle = "the guard of the second needs what the first has computed";
    if (!assume_guard(draft, first) || !assume_guard(draft, second) ||
        !fuse_pair(&fuser, draft_copy_of(draft, loop_of(first)),
                   draft_copy_of(draft, loop_of(second)), &obstacle))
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
    Opcode combiner;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (!is_reorderable(context, loop, i, &combiner))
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

/* What the programmer has said of one loop must not come to hold for the other. */
static bool is_promising(const PassContext *context, const Op *first, const Op *second)
{
    int64_t size = context->parameters[PARAMETER_SIZE];
    if (loop_index(first)->type != loop_index(second)->type || !have_same_bounds(first, second) ||
        !region_is_within(loop_body(first), size) ||
        !region_is_within(loop_body(second), size - (int64_t)region_size(loop_body(first))) ||
        !can_restructure(context, first) || !can_restructure(context, second) ||
        loop_is_annotated(first) || loop_is_annotated(second))
        return false;
    bool waits = waits_for_itself(context, first);
    return waits == waits_for_itself(context, second) &&
           (waits || context->ignore_cost || share_array(context->scratch, first, second));
}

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
        bool is_open = op->opcode != OP_VECTOR && !(op->flags & LOOP_LEFT_ALONE);
        for (size_t i = 0; i < op->regions.count && is_open; i++)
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
