/* A character of a long string may be changed only once the string is the variable's alone. A loop
 * that cannot share it again sees to that once, before it begins. That depends on what the loop
 * calls, so it is settled when all routines have their code. */
#include "ir/reference.h"
#include "phase1/lower/lowering.h"

typedef struct {
    Lowering *lowering;
    Map visited, harmless; /* by Routine */
} Unsharer;

static bool may_share(Unsharer *unsharer, const Op *op);

static bool region_may_share(Unsharer *unsharer, const Region *region)
{
    FOR_EACH_OP(op, region)
        if (may_share(unsharer, op))
            return true;
    return false;
}

/* A recursion is taken to share. */
static bool call_may_share(Unsharer *unsharer, const Value *callee)
{
    if (callee->kind != VALUE_ROUTINE)
        return true;
    Arena *arena = unsharer->lowering->scratch;
    Routine *routine = callee->routine;
    if (!map_get(&unsharer->visited, routine)) {
        map_put(arena, &unsharer->visited, routine, routine);
        if (!region_may_share(unsharer, routine->body))
            map_put(arena, &unsharer->harmless, routine, routine);
    }
    return !map_get(&unsharer->harmless, routine);
}

static bool writes_span(const Op *request)
{
    const ServiceInfo *service = &service_table[request->attribute.service];
    for (size_t i = 0; i < request->operands.count; i++)
        if (service->parameters[i] == PARAMETER_SPAN_WRITTEN)
            return true;
    return false;
}

/* Whether the op may count a reference, or give a variable another block, if only byte by byte. */
static bool may_share(Unsharer *unsharer, const Op *op)
{
    const Lowering *lowering = unsharer->lowering;
    if (map_get(&lowering->unsharings, op))
        return false;
    if (op->opcode == OP_CALL)
        return call_may_share(unsharer, op_operand(op, 0));
    if (op->opcode == OP_SERVICE)
        return writes_span(op);
    if (op->opcode == OP_STORE)
        return op_operand(op, 1)->type == TYPE_POINTER || lies_in_variant(op_operand(op, 0)) ||
               reference_root(op_operand(op, 0))->shape == lowering->owner_shape;
    for (size_t i = 0; i < op->regions.count; i++)
        if (region_may_share(unsharer, op_region(op, i)))
            return true;
    return op->opcode == OP_COPY || op->opcode == OP_CLEAR;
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

/* Lowering builds at the end of a region, so the tests get a block of their own. */
static void unshare_before(Lowering *lowering, Op *loop)
{
    Builder before = builder_before(loop);
    Op *block = build_block(&before);
    lowering->builder = builder_at_end(op_region(block, 0), loop->location);
    Map done = {0};
    hoist_from(lowering, loop, &done);
    if (op_region(block, 0)->first)
        seal_region(lowering);
    else
        op_erase(block);
}

static void unshare_in_region(Unsharer *unsharer, Region *region)
{
    FOR_EACH_OP(op, region) {
        if (op_has(op, TRAIT_LOOP) && !may_share(unsharer, op))
            unshare_before(unsharer->lowering, op);
        else
            for (size_t i = 0; i < op->regions.count; i++)
                unshare_in_region(unsharer, op_region(op, i));
    }
}

void unshare_before_loops(Lowering *lowering)
{
    Unsharer unsharer = {.lowering = lowering};
    for (size_t i = 0; lowering->unsharings.count && i < lowering->module->routines.count; i++)
        unshare_in_region(&unsharer, lowering->module->routines.items[i]->body);
}
