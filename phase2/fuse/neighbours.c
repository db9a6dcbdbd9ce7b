/* Which loops are neighbours, and how what stands between them gets out of the way. */
#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/linear.h"
#include "ir/loop.h"
#include "phase2/fuse/internal.h"

/* How many ops may stand between the two. */
enum { GAP_LIMIT = 32 };

static bool holds_fallback(const Region *region)
{
    FOR_EACH_NESTED_OP(op, region)
        if (op->flags & LOOP_FALLBACK)
            return true;
    return false;
}

Op *loop_of(Op *op)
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

Op *next_with_regions(const Op *op)
{
    Op *next = op->next;
    for (size_t gap = 0; next && !next->regions.count; next = next->next)
        if (++gap > GAP_LIMIT)
            return NULL;
    return next;
}

bool have_same_bounds(const Op *first, const Op *second)
{
    return loop_index(first)->type == loop_index(second)->type &&
           loop_step(first) == loop_step(second) &&
           values_are_equal(loop_first(first), loop_first(second)) &&
           values_are_equal(loop_last(first), loop_last(second));
}

bool uses_result_of(const Op *user, const Op *op)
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
    if (uses_result_of(later, earlier))
        return true;
    if (op_has(earlier, TRAIT_PURE) || op_has(later, TRAIT_PURE))
        return false;
    Analyses *analyses = context->analyses;
    Effects first = op_effects(analyses, context->scratch, earlier);
    Effects second = op_effects(analyses, context->scratch, later);
    return first.flags || op_may_be_left(earlier) ||
           (second.flags & EFFECT_MAY_JUMP && !places_are_none(&first.writes)) ||
           sets_overlap(analyses, &first.writes, &second.reads) ||
           sets_overlap(analyses, &first.writes, &second.writes) ||
           sets_overlap(analyses, &first.reads, &second.writes);
}

bool bring_together(const PassContext *context, Op *first, Op *second)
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
