#include "ir/loop.h"

#include "ir/module.h"

Value *loop_add_carried(Op *loop, Value *initial)
{
    op_add_operand(loop, initial);
    if (loop->opcode != OP_WHILE)
        op_add_result(loop, initial->type, NULL);
    return region_add_argument(loop_body(loop), initial->type, NULL);
}

void loop_remove_carried(Op *loop, size_t carried)
{
    Region *body = loop_body(loop);
    if (body->last->opcode == OP_YIELD)
        op_remove_operand(body->last, carried);
    if (loop->opcode != OP_WHILE)
        op_remove_result(loop, carried);
    region_remove_argument(body, loop_carried(loop, carried)->position);
    op_remove_operand(loop, opcode_table[loop->opcode].operand_count + carried);
}

Op *index_loop(const Value *value)
{
    if (value->kind != VALUE_ARGUMENT || value->position != 0)
        return NULL;
    Op *owner = value->region->owner;
    return owner && loop_is_counted(owner) ? owner : NULL;
}

bool loop_carries(const Op *loop, const Value *value, size_t *carried)
{
    if (value->kind != VALUE_ARGUMENT || value->region->owner != loop || index_loop(value))
        return false;
    *carried = value->position - loop_is_counted(loop);
    return true;
}

/* Most exits are near their targets, so the search goes outwards from the exit. */
static bool leaves(const Op *inner, const Op *outer)
{
    if (inner->opcode != OP_EXIT)
        return inner->opcode == OP_JUMP;
    const Op *owner = op_owner(inner);
    while (owner != inner->attribute.target && owner != outer)
        owner = op_owner(owner);
    return owner != inner->attribute.target;
}

bool op_may_be_left(const Op *op)
{
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            if (leaves(inner, op))
                return true;
    return false;
}

/* Copies of a loop share their array of origins, so it is never changed in place. */
void loop_add_origin(Op *loop, SourceLoop *origin)
{
    size_t count = loop->origins.count;
    SourceLoop **origins = NEW_ARRAY(loop->module->arena, SourceLoop *, count + 1);
    for (size_t i = 0; i < count; i++)
        origins[i] = loop->origins.items[i];
    origins[count] = origin;
    loop->origins = (Origins){origins, count + 1};
}
