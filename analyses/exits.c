#include "analyses/exits.h"

Exits find_exits(Arena *arena, const Region *region)
{
    Exits exits = {.arena = arena};
    FOR_EACH_NESTED_OP(op, region) {
        if (op->opcode != OP_EXIT)
            continue;
        OpList *list = map_get(&exits.of_target, op->attribute.target);
        if (!list) {
            list = NEW(arena, OpList);
            map_put(arena, &exits.of_target, op->attribute.target, list);
        }
        LIST_PUSH(arena, list, op);
    }
    return exits;
}

OpList exits_to(const Exits *exits, const Op *target)
{
    const OpList *list = map_get(&exits->of_target, target);
    return list ? (OpList){list->items, list->count, list->count} : (OpList){0};
}

OpList result_sources(const Exits *exits, const Op *op)
{
    OpList sources = exits_to(exits, op);
    for (size_t i = 0; i < op->regions.count && op->opcode != OP_WHILE; i++)
        if (region_yields(op_region(op, i)))
            LIST_PUSH(exits->arena, &sources, op_region(op, i)->last);
    return sources;
}
