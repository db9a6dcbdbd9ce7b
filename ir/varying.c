/* Which values of a vector region vary: the least solution of the rules in docs/ir.md. */
#include "ir/varying.h"

#include "ir/loop.h"

/* Returns whether the value did not vary before. */
static bool spread(Value *value, bool varying)
{
    bool changed = varying && !value->varying;
    value->varying |= varying;
    return changed;
}

bool region_yields_varying(const Region *region, size_t position)
{
    const Op *end = region->last;
    return end && end->opcode == OP_YIELD && position < end->operands.count &&
           op_operand(end, position)->varying;
}

static bool spread_through_if(const Op *op)
{
    bool changed = false;
    for (size_t i = 0; i < op->results.count; i++)
        changed |= spread(op_result(op, i), op_operand(op, 0)->varying ||
                                                region_yields_varying(op_region(op, 0), i) ||
                                                region_yields_varying(op_region(op, 1), i));
    return changed;
}

static bool spread_through_loop(const Op *loop)
{
    bool changed = false;
    if (loop->opcode == OP_FOR) /* only in a plan, before it becomes a `while` */
        changed = spread(loop_index(loop), loop_first(loop)->varying);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        changed |= spread(loop_carried(loop, i), loop_initial(loop, i)->varying ||
                                                     region_yields_varying(loop_body(loop), i));
    for (size_t i = 0; i < loop->results.count; i++)
        changed |=
            spread(op_result(loop, i), loop->opcode != OP_FOR || i >= loop_carried_count(loop) ||
                                           loop_carried(loop, i)->varying);
    return changed;
}

static bool spread_through_region(const Region *region)
{
    bool changed = false;
    FOR_EACH_OP(op, region) {
        if (op_has(op, TRAIT_LANEWISE) && op->results.count) {
            for (size_t i = 0; i < op_input_count(op); i++)
                changed |= spread(op_result(op, 0), op_input(op, i)->varying);
        } else if (op->opcode == OP_IF) {
            changed |= spread_through_region(op_region(op, 0));
            changed |= spread_through_region(op_region(op, 1));
            changed |= spread_through_if(op);
        } else if (op->opcode == OP_FOR || op->opcode == OP_WHILE) {
            changed |= spread_through_loop(op);
            changed |= spread_through_region(loop_body(op));
            changed |= spread_through_loop(op);
        }
    }
    return changed;
}

void vector_infer_varying(Op *vector)
{
    while (spread_through_region(loop_body(vector)))
        continue;
}
