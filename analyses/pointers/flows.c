#include "analyses/pointers/flows.h"

#include "ir/loop.h"

static void add_flow(Arena *arena, FlowList *flows, const Value *to, const Value *from)
{
    if (to->type == TYPE_POINTER && from->type == TYPE_POINTER)
        LIST_PUSH(arena, flows, ((Flow){to, from}));
}

static bool picks_an_operand(const Op *op)
{
    return op->opcode == OP_SELECT || (op_has(op, TRAIT_CROSSES_LANES) && op->regions.count == 0);
}

FlowList operand_flows(Arena *arena, const Op *op)
{
    FlowList flows = {0};
    if (picks_an_operand(op)) {
        for (size_t i = 0; i < op->results.count; i++)
            for (size_t j = 0; j < op->operands.count; j++)
                add_flow(arena, &flows, op_result(op, i), op_operand(op, j));
    } else if (op_has(op, TRAIT_LOOP) || op->opcode == OP_SERIAL) {
        for (size_t i = 0; i < loop_carried_count(op); i++)
            add_flow(arena, &flows, loop_carried(op, i), loop_initial(op, i));
    } else if (op->opcode == OP_EXIT || (op->opcode == OP_YIELD && op_owner(op))) {
        const Op *owner = op->opcode == OP_EXIT ? op->attribute.target : op_owner(op);
        bool repeats = op->opcode == OP_YIELD && op_has(owner, TRAIT_LOOP);
        for (size_t i = 0; i < op->operands.count; i++)
            add_flow(arena, &flows, repeats ? loop_carried(owner, i) : op_result(owner, i),
                     op_operand(op, i));
    }
    return flows;
}

FlowList final_flows(Arena *arena, const Op *op)
{
    FlowList flows = {0};
    for (size_t i = 0; loop_is_counted(op) && i < op->results.count; i++)
        add_flow(arena, &flows, op_result(op, i), loop_carried(op, i));
    return flows;
}

static void keep_flows(Arena *arena, FlowList *kept, FlowList flows, const Value *to)
{
    for (size_t i = 0; i < flows.count; i++)
        if (flows.items[i].to == to)
            LIST_PUSH(arena, kept, flows.items[i]);
}

FlowList flows_into(Arena *arena, const Value *pointer)
{
    FlowList flows = {0};
    const Op *op = pointer->kind == VALUE_RESULT     ? pointer->op
                   : pointer->kind == VALUE_ARGUMENT ? pointer->region->owner
                                                     : NULL;
    if (!op)
        return flows;
    keep_flows(arena, &flows, operand_flows(arena, op), pointer);
    keep_flows(arena, &flows, final_flows(arena, op), pointer);
    bool takes_exits = op->opcode == OP_BLOCK || op->opcode == OP_WHILE;
    for (size_t i = 0; i < op->regions.count; i++) {
        const Region *region = op_region(op, i);
        if (takes_exits && pointer->kind == VALUE_RESULT)
            FOR_EACH_NESTED_OP(inner, region)
                if (inner->opcode == OP_EXIT && inner != region->last)
                    keep_flows(arena, &flows, operand_flows(arena, inner), pointer);
        keep_flows(arena, &flows, operand_flows(arena, region->last), pointer);
    }
    return flows;
}
