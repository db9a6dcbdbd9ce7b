/* Views that change nothing, and places that cannot meet. */
#include "phase2/simplify/internal.h"

#include "analyses/alias.h"
#include "ir/reference.h"

static bool changes_nothing(Module *module, const Op *view)
{
    const Value *place = op_operand(view, 0);
    const Shape *shape = view->attribute.shape;
    if (!shape_conforms(place->shape, shape))
        return false;
    for (size_t dimension = 0; dimension < shape_open_rank(shape); dimension++) {
        Bounds bounds = reference_bounds(module, place, dimension);
        if (bounds.low != op_operand(view, 1 + 2 * dimension) ||
            bounds.high != op_operand(view, 2 + 2 * dimension))
            return false;
    }
    return true;
}

/* The rows of an array whose dimensions were open take the shape that it has now. */
static void reshape_rows(const Value *array, const Shape *shape)
{
    FOR_EACH_USE(use, array) {
        Value *row = use->user->opcode == OP_ELEMENT ? op_result(use->user, 0) : NULL;
        if (row && row->shape != shape->element) {
            row->shape = shape->element;
            reshape_rows(row, shape->element);
        }
    }
}

Value *fold_reference(Simplifier *simplifier, Op *op)
{
    Value *place = op_operand(op, 0);
    if (op->opcode == OP_VIEW && changes_nothing(simplifier->module, op)) {
        reshape_rows(op_result(op, 0), place->shape);
        return place;
    }
    if (op->opcode == OP_DISJOINT &&
        !may_overlap_now(simplifier->context->analyses, place, op_operand(op, 1)))
        return constant_mask(simplifier->module, true);
    return NULL;
}
