/* A character of a long string may be changed only once the string is the variable's alone. A `for`
 * that cannot share it again sees to that once, before it begins. */
#include "ir/reference.h"
#include "phase1/lower/lowering.h"

/* Whether the op may count a reference, or give a variable another block. */
static bool may_share(const Lowering *lowering, const Op *op)
{
    if (map_get(&lowering->unsharings, op))
        return false;
    if (op->opcode == OP_CALL || op->opcode == OP_COPY || op->opcode == OP_CLEAR)
        return true;
    if (op->opcode == OP_STORE)
        return op_operand(op, 1)->type == TYPE_POINTER ||
               reference_root(op_operand(op, 0))->shape == lowering->owner_shape;
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (may_share(lowering, inner))
                return true;
    return false;
}

/* A program may hold the address of characters in raw memory, and see when they move. */
static bool may_move_up(const Lowering *lowering, const Place *slot)
{
    return slot->data->kind != VALUE_RESULT && !refers_to_raw(&lowering->survey, slot->type);
}

static void hoist_from(Lowering *lowering, Op *op, Map *done)
{
    const Place *slot = map_get(&lowering->unsharings, op);
    if (slot && may_move_up(lowering, slot)) {
        if (!map_get(done, slot->data))
            unshare_string(lowering, *slot);
        map_put(lowering->scratch, done, slot->data, slot);
        op_erase(op);
        return;
    }
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP_SAFELY(inner, op_region(op, i))
            hoist_from(lowering, inner, done);
}

/* The code of the loop is what follows `mark` in the current region, or all of that. */
void unshare_before_loop(Lowering *lowering, const Op *mark)
{
    Builder after = lowering->builder;
    Op *first = mark ? mark->next : after.region->first;
    for (const Op *op = first; op; op = op->next)
        if (!lowering->owner_shape || may_share(lowering, op))
            return;
    if (!first)
        return;
    Op *block = build_block(&(Builder){after.module, after.region, first, after.location});
    lowering->builder = builder_at_end(op_region(block, 0), after.location);
    Map done = {0};
    for (Op *op = first; op; op = op->next)
        hoist_from(lowering, op, &done);
    seal_region(lowering);
    if (op_region(block, 0)->first == op_region(block, 0)->last)
        op_erase(block);
    lowering->builder = after;
}
