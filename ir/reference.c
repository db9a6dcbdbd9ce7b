#include "ir/reference.h"

Value *reference_parent(const Value *reference)
{
    if (reference->kind != VALUE_RESULT || reference->op->opcode == OP_DEREF)
        return NULL;
    return op_operand(reference->op, 0);
}

Value *reference_root(const Value *reference)
{
    while (reference_parent(reference))
        reference = reference_parent(reference);
    return (Value *)reference;
}

Value *reference_without_fields(const Value *reference)
{
    while (value_made_by(reference, OP_FIELD))
        reference = reference_parent(reference);
    return (Value *)reference;
}

Bounds reference_bounds(Module *module, const Value *array, size_t dimension)
{
    const Shape *shape = array->shape;
    for (size_t i = 0; i < dimension; i++)
        shape = shape->element;
    if (!shape->open)
        return (Bounds){constant_integer(module, TYPE_I32, shape->low),
                        constant_integer(module, TYPE_I32, shape->high)};

    for (; value_made_by(array, OP_ELEMENT); array = reference_parent(array))
        dimension++;
    if (value_made_by(array, OP_DEREF))
        return (Bounds){constant_zero(module, TYPE_I32), block_high_bound(array->op)};
    const Op *view = value_made_by(array, OP_VIEW);
    if (!view)
        return (Bounds){NULL, NULL};
    return (Bounds){op_operand(view, 1 + 2 * dimension), op_operand(view, 2 + 2 * dimension)};
}

Value *block_high_bound(const Op *op)
{
    size_t position = op->opcode != OP_ALLOCATE;
    bool has_bound = op->attribute.shape->open && position < op->operands.count;
    return has_bound ? op_operand(op, position) : NULL;
}

BlockLabel block_label(const Value *root)
{
    const Op *deref = value_made_by(root, OP_DEREF);
    size_t first = 1 + root->shape->open;
    if (!deref || deref->operands.count <= first)
        return (BlockLabel){0};
    return (BlockLabel){op_operand(deref, first), op_operand(deref, first + 1),
                        first + 2 < deref->operands.count ? op_operand(deref, first + 2) : NULL};
}

bool has_solid_root(const Value *reference)
{
    for (; reference_parent(reference); reference = reference_parent(reference))
        if (reference->op->opcode == OP_VIEW && !parameter_routine(reference_parent(reference)))
            return false;
    return reference->kind != VALUE_RESULT;
}

bool lies_in_variant(const Value *reference)
{
    for (const Value *part = reference_parent(reference); part; part = reference_parent(part))
        if (part->shape->kind == SHAPE_UNION)
            return true;
    return false;
}
