#include "ir/clone.h"

void cloner_substitute(Cloner *cloner, const Value *original, Value *replacement)
{
    map_put(cloner->arena, &cloner->copies, original, replacement);
}

Value *cloned_value(const Cloner *cloner, Value *original)
{
    Value *copy = map_get(&cloner->copies, original);
    return copy ? copy : original;
}

static void adopt(Cloner *cloner, const Value *original, Value *copy)
{
    copy->name = original->name;
    copy->wording = original->wording;
    copy->varying = original->varying;
    cloner_substitute(cloner, original, copy);
}

static void clone_region(Cloner *cloner, const Region *original, Region *copy)
{
    for (size_t i = 0; i < original->arguments.count; i++) {
        const Value *argument = region_argument(original, i);
        adopt(cloner, argument, region_add_argument(copy, argument->type, argument->shape));
    }
    Builder builder = builder_at_end(copy, copy->owner->location);
    FOR_EACH_OP(op, original)
        clone_op(&builder, cloner, op);
}

Op *clone_op(Builder *builder, Cloner *cloner, const Op *original)
{
    Op *copy = op_create(builder->module, original->opcode, original->location);
    copy->flags = original->flags;
    copy->attribute = original->attribute;
    copy->origins = original->origins;
    op_insert(copy, builder->region, builder->next);

    for (size_t i = 0; i < original->operands.count; i++)
        op_add_operand(copy, cloned_value(cloner, op_operand(original, i)));
    if (original->mask)
        op_set_mask(copy, cloned_value(cloner, op_mask(original)));
    if (original->opcode == OP_EXIT && map_get(&cloner->copies, original->attribute.target))
        copy->attribute.target = map_get(&cloner->copies, original->attribute.target);

    if (original->regions.count)
        map_put(cloner->arena, &cloner->copies, original, copy);
    for (size_t i = 0; i < original->regions.count; i++)
        clone_region(cloner, op_region(original, i), op_add_region(copy));

    for (size_t i = 0; i < original->results.count; i++) {
        const Value *result = op_result(original, i);
        adopt(cloner, result, op_add_result(copy, result->type, result->shape));
    }
    if (op_has(copy, TRAIT_LANEWISE))
        op_infer_varying(copy);
    return copy;
}

void clone_contents(Builder *builder, Cloner *cloner, const Region *original)
{
    for (const Op *op = original->first; op != original->last; op = op->next)
        clone_op(builder, cloner, op);
}
