#include "phase2/nest/candidates.h"

#include "analyses/effects.h"
#include "analyses/exits.h"
#include "ir/loop.h"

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
        if (op_is_left_alone(op))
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
