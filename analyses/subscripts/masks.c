#include "analyses/subscripts/masks.h"

#include "analyses/subscripts/definitions.h"

/* The first three give NULL if they do not apply to these operands. */

static const Formula *compare(Translator *translator, Instance *instance, const Op *op)
{
    System *system = &translator->system;
    Sum sums[2];
    for (size_t i = 0; i < 2; i++) {
        if (!type_is_integer(op_operand(op, i)->type))
            return NULL;
        sums[i] = whole_value(translator, instance, op_operand(op, i));
        if ((op->opcode == OP_ULT || op->opcode == OP_ULE) &&
            !unsigned_value(translator, instance, op_operand(op, i), &sums[i]))
            return NULL;
    }
    if (op->opcode == OP_LT || op->opcode == OP_ULT)
        return formula_less(system, sums[0], sums[1]);
    if (op->opcode == OP_LE || op->opcode == OP_ULE)
        return formula_at_most(system, sums[0], sums[1]);
    const Formula *equal = formula_equal(system, sums[0], sums[1]);
    return op->opcode == OP_EQ ? equal : formula_not(system, equal);
}

/* Pascal's `and` and `or` are choices of which one side is a constant. Only those are followed,
 * since any other has its condition twice, and formulas would grow exponentially. */
static const Formula *short_circuit(Translator *translator, Instance *instance, const Value *mask)
{
    System *system = &translator->system;
    const Value *alternatives[2];
    if (!find_alternatives(mask, alternatives))
        return NULL;
    bool first_is_constant = alternatives[0]->kind == VALUE_CONSTANT;
    const Value *constant = alternatives[!first_is_constant];
    if (constant->kind != VALUE_CONSTANT)
        return NULL;

    const Formula *takes_constant = mask_formula(translator, instance, op_operand(mask->op, 0));
    if (!first_is_constant)
        takes_constant = formula_not(system, takes_constant);
    const Op *at = instance->at;
    instance->at = NULL;
    const Formula *other = mask_formula(translator, instance, alternatives[first_is_constant]);
    instance->at = at;
    return value_equals(constant, 0)
               ? formula_both(system, formula_not(system, takes_constant), other)
               : formula_either(system, takes_constant, other);
}

static const Formula *combine_masks(Translator *translator, Instance *instance, const Value *mask)
{
    System *system = &translator->system;
    const Op *op = mask->op;
    if (op_has(op, TRAIT_COMPARISON))
        return compare(translator, instance, op);
    if (op->opcode != OP_NOT && op->opcode != OP_AND && op->opcode != OP_OR)
        return short_circuit(translator, instance, mask);
    const Formula *left = mask_formula(translator, instance, op_operand(op, 0));
    if (op->opcode == OP_NOT)
        return formula_not(system, left);
    const Formula *right = mask_formula(translator, instance, op_operand(op, 1));
    return (op->opcode == OP_AND ? formula_both : formula_either)(system, left, right);
}

const Formula *mask_formula(Translator *translator, Instance *instance, const Value *mask)
{
    System *system = &translator->system;
    if (mask->kind == VALUE_CONSTANT)
        return formula_truth(system, !value_equals(mask, 0));
    const Formula *formula = mask->kind == VALUE_RESULT && may_look_into_value(translator)
                                 ? combine_masks(translator, instance, mask)
                                 : NULL;
    if (formula)
        return formula;

    return formula_less(system, sum_constant(0), opaque_mask(translator, instance, mask));
}
