/* Identities of masks, comparisons and selections. */
#include "phase2/simplify/internal.h"

#include "analyses/range.h"

/* The comparison that is true, of the operands exchanged, exactly when this one is false. Reals
 * have one only for equality, because of NaN. */
static bool find_opposite(const Op *op, Opcode *opposite)
{
    static const Opcode pairs[][2] = {{OP_EQ, OP_NE}, {OP_LT, OP_LE}, {OP_ULT, OP_ULE}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (op->opcode == pairs[i][0] || op->opcode == pairs[i][1]) {
            *opposite = pairs[i][op->opcode == pairs[i][0]];
            return op_has(op, TRAIT_COMMUTES) || !type_is_real(op_operand(op, 0)->type);
        }
    }
    return false;
}

static bool is_negation_of(const Value *negation, const Value *mask)
{
    return value_made_by(negation, OP_NOT) && op_operand(negation->op, 0) == mask;
}

static bool have_operands(const Op *op, const Value *first, const Value *second)
{
    return op_operand(op, 0) == first && op_operand(op, 1) == second;
}

static bool are_opposite(const Value *a, const Value *b)
{
    Opcode opposite;
    if (is_negation_of(a, b) || is_negation_of(b, a))
        return true;
    if (a->kind != VALUE_RESULT || !find_opposite(a->op, &opposite) || !value_made_by(b, opposite))
        return false;
    const Value *left = op_operand(a->op, 0), *right = op_operand(a->op, 1);
    return have_operands(b->op, right, left) ||
           (op_has(b->op, TRAIT_COMMUTES) && have_operands(b->op, left, right));
}

static Value *fold_negation(Simplifier *simplifier, Op *op)
{
    const Value *mask = op_operand(op, 0);
    Opcode opposite;
    if (value_made_by(mask, OP_NOT))
        return op_operand(mask->op, 0);
    if (mask->kind != VALUE_RESULT || !find_opposite(mask->op, &opposite))
        return NULL;
    size_t first = !op_has(mask->op, TRAIT_COMMUTES);
    return simple_binary(simplifier, op, opposite, op_operand(mask->op, first),
                         op_operand(mask->op, 1 - first));
}

/* (m and c) or (m and not c) is m: the two arms of a flattened `if`. */
static Value *join_arms(const Value *left, const Value *right)
{
    const Op *first = value_made_by(left, OP_AND), *second = value_made_by(right, OP_AND);
    for (size_t i = 0; first && second && i < 2; i++)
        for (size_t j = 0; j < 2; j++)
            if (op_operand(first, i) == op_operand(second, j) &&
                are_opposite(op_operand(first, 1 - i), op_operand(second, 1 - j)))
                return op_operand(first, i);
    return NULL;
}

/* x and (x and y) is the inner op; x and (x or y) is x; and likewise for `or`. */
static Value *absorb(Opcode opcode, Value *mask, Value *other)
{
    const Op *inner = value_made_by(other, OP_AND);
    inner = inner ? inner : value_made_by(other, OP_OR);
    if (!inner || (op_operand(inner, 0) != mask && op_operand(inner, 1) != mask))
        return NULL;
    return inner->opcode == opcode ? other : mask;
}

Value *fold_logic(Simplifier *simplifier, Op *op)
{
    if (op->opcode == OP_NOT)
        return fold_negation(simplifier, op);
    Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    if (op->opcode == OP_XOR) {
        if (right->kind == VALUE_CONSTANT)
            return value_equals(right, true) ? simple_unary(simplifier, op, OP_NOT, left) : left;
        return left == right ? constant_mask(simplifier->module, false) : NULL;
    }

    bool decisive = op->opcode == OP_OR;
    if (value_equals(right, decisive) || are_opposite(left, right))
        return constant_mask(simplifier->module, decisive);
    if (value_equals(right, !decisive) || left == right)
        return left;
    Value *simpler = absorb(op->opcode, left, right);
    simpler = simpler ? simpler : absorb(op->opcode, right, left);
    return simpler || !decisive ? simpler : join_arms(left, right);
}

/* Equality with a constant looks through an added constant, and through a mask made a number. */
static Value *fold_equality(Simplifier *simplifier, Op *op)
{
    Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    if (right->kind != VALUE_CONSTANT)
        return NULL;
    const Op *sum = value_made_by(left, OP_ADD), *extension = value_made_by(left, OP_ZERO_EXTEND);
    if (sum && op_operand(sum, 1)->kind == VALUE_CONSTANT && value_has_one_use(left))
        return simple_binary(simplifier, op, op->opcode, op_operand(sum, 0),
                             simple_binary(simplifier, op, OP_SUB, right, op_operand(sum, 1)));

    Value *mask = extension ? op_operand(extension, 0) : left;
    if (mask->type != TYPE_MASK || (!value_equals(right, 0) && !value_equals(right, 1)))
        return NULL;
    return value_equals(right, op->opcode == OP_EQ) ? mask
                                                    : simple_unary(simplifier, op, OP_NOT, mask);
}

Value *fold_comparison(Simplifier *simplifier, Op *op)
{
    Value *known = known_mask(simplifier, op_result(op, 0), op);
    if (known->kind == VALUE_CONSTANT)
        return known;
    if (type_is_real(op_operand(op, 0)->type))
        return fold_by_sign(simplifier, op);
    Interval truth = value_range(simplifier->context->analyses, op_result(op, 0), op->next);
    if (truth.low == truth.high)
        return constant_mask(simplifier->module, truth.low);
    return op_has(op, TRAIT_COMMUTES) ? fold_equality(simplifier, op) : NULL;
}

static Value *select_masks(Simplifier *simplifier, Op *op)
{
    Value *mask = op_operand(op, 0), *if_true = op_operand(op, 1), *if_false = op_operand(op, 2);
    if (value_equals(if_true, true) || if_true == mask)
        return simple_binary(simplifier, op, OP_OR, mask, if_false);
    if (value_equals(if_false, false) || if_false == mask)
        return simple_binary(simplifier, op, OP_AND, mask, if_true);
    if (if_true->kind != VALUE_CONSTANT && if_false->kind != VALUE_CONSTANT)
        return NULL;
    Value *opposite = simple_unary(simplifier, op, OP_NOT, mask);
    return if_true->kind == VALUE_CONSTANT
               ? simple_binary(simplifier, op, OP_AND, opposite, if_false)
               : simple_binary(simplifier, op, OP_OR, opposite, if_true);
}

static bool is_negative_of(const Value *negative, const Value *integer)
{
    return value_made_by(negative, OP_NEG) && op_operand(negative->op, 0) == integer;
}

/* A choice by a comparison of the candidates. For reals only `lt` matches `min` and `max` in what
 * it makes of NaN and -0, and nothing matches `abs`. */
static Value *select_by_order(Simplifier *simplifier, Op *op, const Op *test)
{
    Value *if_true = op_operand(op, 1), *if_false = op_operand(op, 2);
    bool is_integer = type_is_integer(if_true->type);
    if (test->opcode != OP_LT && (test->opcode != OP_LE || !is_integer))
        return NULL;
    if (have_operands(test, if_true, if_false))
        return simple_binary(simplifier, op, OP_MIN, if_true, if_false);
    if (have_operands(test, if_false, if_true))
        return simple_binary(simplifier, op, OP_MAX, if_true, if_false);

    const Value *zero = constant_zero(simplifier->module, if_true->type);
    if (is_integer && have_operands(test, if_false, zero) && is_negative_of(if_true, if_false))
        return simple_unary(simplifier, op, OP_ABS, if_false);
    if (is_integer && have_operands(test, zero, if_true) && is_negative_of(if_false, if_true))
        return simple_unary(simplifier, op, OP_ABS, if_true);
    return NULL;
}

/* What a candidate is when the mask has this truth. */
static Value *chosen_by(const Value *mask, bool truth, Value *candidate)
{
    const Op *inner = value_made_by(candidate, OP_SELECT);
    if (inner && op_operand(inner, 0) == mask)
        return op_operand(inner, truth ? 1 : 2);
    if (inner && are_opposite(op_operand(inner, 0), mask))
        return op_operand(inner, truth ? 2 : 1);
    return candidate;
}

/* The bits of the integer that are 0 when the mask has this truth. */
static uint64_t cleared_bits(const Value *mask, bool truth, const Value *integer)
{
    const Op *test = value_made_by(mask, OP_EQ) ? mask->op : value_made_by(mask, OP_NE);
    const Op *field = test ? value_made_by(op_operand(test, 0), OP_AND) : NULL;
    if (!field || op_operand(field, 0) != integer || op_operand(field, 1)->kind != VALUE_CONSTANT)
        return 0;
    bool is_equal = truth == (test->opcode == OP_EQ);
    if (is_equal && value_equals(op_operand(test, 1), 0))
        return (uint64_t)op_operand(field, 1)->constant.integer;
    return !is_equal && value_equals(op_operand(test, 1), 1) &&
           value_equals(op_operand(field, 1), 1);
}

/* A division that is chosen only when it leaves no rest need not round: it is a shift. */
static Value *exact_quotient(Simplifier *simplifier, Op *select, bool truth, Value *candidate)
{
    const Op *division = value_made_by(candidate, OP_DIV);
    if (!division || !type_is_integer(candidate->type) ||
        op_operand(division, 1)->kind != VALUE_CONSTANT)
        return candidate;
    int64_t divisor = op_operand(division, 1)->constant.integer;
    uint64_t cleared = cleared_bits(op_operand(select, 0), truth, op_operand(division, 0));
    if (divisor < 2 || (divisor & (divisor - 1)) || ((uint64_t)(divisor - 1) & ~cleared))
        return candidate;
    return simple_with_integer(simplifier, select, OP_SHR, op_operand(division, 0),
                               __builtin_ctzll((uint64_t)divisor));
}

Value *fold_select(Simplifier *simplifier, Op *op)
{
    Value *mask = op_operand(op, 0);
    Value *if_true = exact_quotient(simplifier, op, true, chosen_by(mask, true, op_operand(op, 1)));
    Value *if_false =
        exact_quotient(simplifier, op, false, chosen_by(mask, false, op_operand(op, 2)));
    if (mask->kind == VALUE_CONSTANT || if_true == if_false)
        return value_equals(mask, true) ? if_true : if_false;
    if (if_true != op_operand(op, 1) || if_false != op_operand(op, 2))
        return simple_select(simplifier, op, mask, if_true, if_false);
    if (value_made_by(mask, OP_NOT))
        return simple_select(simplifier, op, op_operand(mask->op, 0), if_false, if_true);
    if (if_true->type == TYPE_MASK)
        return select_masks(simplifier, op);
    return mask->kind == VALUE_RESULT ? select_by_order(simplifier, op, mask->op) : NULL;
}
