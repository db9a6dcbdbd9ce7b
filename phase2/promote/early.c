/* Loads that are made before a loop, of places that the loop itself may never reach. */
#include "phase2/promote/internal.h"

#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/rewrite.h"

/* A pointer may dangle, so a heap block is known to exist only if the loop is sure to touch it. */
bool can_load_early(const Op *load, const Op *loop)
{
    const Value *place = op_operand(load, 0);
    if (has_solid_root(place))
        return true;
    if (value_is_inside(reference_root(place), loop) || op_owner(load) != loop || load->mask)
        return false;
    for (const Op *op = load->previous; op; op = op->previous)
        if (!op_has(op, TRAIT_PURE) && !op_is_access(op))
            return false;
    return true;
}

Value *build_early_load(Op *loop, Value *place)
{
    Builder builder = builder_before(loop);
    Value *runs = has_solid_root(place) ? NULL : build_runs_at_all(&builder, loop);
    Op *load = build_load(&builder, place)->op;
    Value *exists = build_existence_test(load);
    builder = builder_before(load);
    op_set_mask(load, build_conjunction(&builder, runs, exists));
    return op_result(load, 0);
}

Value *build_early_value(Op *loop, Cloner *cloner, Value *value)
{
    if (!value_is_inside(value, loop) || cloned_value(cloner, value) != value)
        return cloned_value(cloner, value);
    const Op *op = value->op;
    for (size_t i = 0; i < op->operands.count; i++)
        build_early_value(loop, cloner, op_operand(op, i));
    Builder builder = builder_before(loop);
    if (op->opcode == OP_LOAD)
        cloner_substitute(cloner, value,
                          build_early_load(loop, cloned_value(cloner, op_operand(op, 0))));
    else
        clone_op(&builder, cloner, op);
    return cloned_value(cloner, value);
}
