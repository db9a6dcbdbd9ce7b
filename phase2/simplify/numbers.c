/* Identities of integers, reals and conversions. Integers wrap, and reals keep every bit. */
#include "phase2/simplify/internal.h"

#include <math.h>

#include "analyses/range.h"

/* How many ops a sum may have for it to be rebuilt. */
enum { SUM_LIMIT = 24 };

static bool is_constant(const Value *value)
{
    return value->kind == VALUE_CONSTANT;
}

static bool is_power_of_two(const Value *value)
{
    return is_constant(value) && value->constant.integer > 0 &&
           (value->constant.integer & (value->constant.integer - 1)) == 0;
}

/* An op of this kind with a constant on its right, that gives the value. */
static const Op *made_with_constant(const Value *value, Opcode opcode)
{
    const Op *op = value_made_by(value, opcode);
    return op && is_constant(op_operand(op, 1)) ? op : NULL;
}

static bool is_linear_step(const Op *op)
{
    if (op->opcode == OP_MUL || op->opcode == OP_SHL)
        return is_constant(op_operand(op, 1));
    return op->opcode == OP_ADD || op->opcode == OP_SUB || op->opcode == OP_NEG;
}

/* Counts the ops of a sum that serve nothing else, down to the atoms of its form. */
static void count_private_steps(const Op *op, const Linear *form, size_t *count)
{
    ++*count;
    for (size_t i = 0; i < op->operands.count && *count < SUM_LIMIT; i++) {
        const Value *operand = op_operand(op, i);
        if (operand->kind == VALUE_RESULT && value_has_one_use(operand) &&
            is_linear_step(operand->op) && linear_factor(form, operand) == 0)
            count_private_steps(operand->op, form, count);
    }
}

/* How many ops build_linear() makes. */
static size_t count_steps(const Linear *form)
{
    if (form->count == 0)
        return 0;
    size_t count = form->count - 1 + (form->constant != 0);
    for (size_t i = 0; i < form->count; i++)
        count += form->terms[i].factor != 1 && (form->terms[i].factor != -1 || i == 0);
    return count;
}

/* Whether the op is `atom + constant`, the simplest way to compute this form of one term. */
static bool is_plain_offset(const Op *op, const Linear *form)
{
    return op->opcode == OP_ADD && op_operand(op, 0) == form->terms[0].atom &&
           is_constant(op_operand(op, 1)) && form->constant != 0;
}

/* A sum is rebuilt from its linear form if that takes fewer ops, or is one value and a constant. */
static Value *fold_sum(Op *op)
{
    Linear form = linear_form(op_result(op, 0));
    size_t private_steps = 0;
    count_private_steps(op, &form, &private_steps);
    bool is_offset = form.count == 1 && form.terms[0].factor == 1;
    bool is_simpler = is_offset ? !is_plain_offset(op, &form) : count_steps(&form) < private_steps;
    if (!is_simpler || linear_factor(&form, op_result(op, 0)) != 0)
        return NULL;
    Builder builder = builder_before(op);
    return build_linear(&builder, &form);
}

/* (x OP c) OP d is x OP (c OP d), for an associative op. */
static Value *join_constants(Simplifier *simplifier, Op *op)
{
    const Op *inner = made_with_constant(op_operand(op, 0), op->opcode);
    if (!inner || !is_constant(op_operand(op, 1)))
        return NULL;
    Value *both =
        simple_binary(simplifier, op, op->opcode, op_operand(inner, 1), op_operand(op, 1));
    return simple_binary(simplifier, op, op->opcode, op_operand(inner, 0), both);
}

static Value *fold_linear(Simplifier *simplifier, Op *op)
{
    Value *left = op_operand(op, 0), *right = op_operand(op, op->operands.count - 1);
    if (op->opcode == OP_ADD && value_equals(right, 0))
        return left;
    if (op->opcode == OP_SUB && is_constant(right))
        return simple_binary(simplifier, op, OP_ADD, left,
                             simple_unary(simplifier, op, OP_NEG, right));
    Value *simpler = is_linear_step(op) ? fold_sum(op) : NULL;
    if (!simpler && op_has(op, TRAIT_COMMUTES))
        simpler = join_constants(simplifier, op);
    return simpler;
}

static Value *simple_conversion(Simplifier *simplifier, Op *at, Opcode opcode, Value *operand,
                                Type type)
{
    if (operand->type == type)
        return operand;
    Builder builder = builder_before(at);
    return settle(simplifier, build_conversion(&builder, opcode, operand, type));
}

/* An i64 division of numbers that fit an i32 is done there, where it is much cheaper. The least i32
 * is left out, because its quotient by -1 does not fit. */
static Value *narrow_division(Simplifier *simplifier, Op *op, bool is_signed)
{
    Interval fitting = {is_signed ? -INT32_MAX : 0, INT32_MAX};
    Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    if (left->type != TYPE_I64 || !interval_within(known_range(simplifier, left, op), fitting))
        return NULL;
    fitting.low = op->opcode == OP_MOD ? 0 : fitting.low;
    if (!interval_within(known_range(simplifier, right, op), fitting))
        return NULL;
    left = simple_conversion(simplifier, op, OP_NARROW, left, TYPE_I32);
    right = simple_conversion(simplifier, op, OP_NARROW, right, TYPE_I32);
    return simple_conversion(simplifier, op, OP_SIGN_EXTEND,
                             simple_binary(simplifier, op, op->opcode, left, right), TYPE_I64);
}

/* The unsigned forms are cheaper, but hide the result's range unless its sign needs no facts. */
static Value *fold_division(Simplifier *simplifier, Op *op)
{
    Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    bool is_quotient = op->opcode == OP_DIV || op->opcode == OP_UDIV;
    bool is_signed = op->opcode != OP_UDIV && op->opcode != OP_UREM;
    if (value_equals(right, 1))
        return is_quotient ? left : constant_zero(simplifier->module, left->type);
    if (op->opcode == OP_DIV && value_equals(right, -1))
        return simple_unary(simplifier, op, OP_NEG, left);

    bool is_natural = known_range(simplifier, left, op).low >= 0;
    if (is_natural && known_order(simplifier, left, right, op) == ORDER_LESS)
        return is_quotient ? constant_zero(simplifier->module, left->type) : left;
    if (is_power_of_two(right) && (is_natural || !is_signed || op->opcode == OP_MOD)) {
        int64_t divisor = right->constant.integer;
        return is_quotient ? simple_with_integer(simplifier, op, is_signed ? OP_SHR : OP_USHR, left,
                                                 __builtin_ctzll((uint64_t)divisor))
                           : simple_with_integer(simplifier, op, OP_AND, left, divisor - 1);
    }
    Analyses *analyses = simplifier->context->analyses;
    if (is_signed && value_range(analyses, left, op).low >= 0 &&
        value_range(analyses, right, op).low >= 0)
        return simple_binary(simplifier, op, is_quotient ? OP_UDIV : OP_UREM, left, right);
    return op->opcode == OP_MOD && is_natural && !is_constant(right)
               ? simple_binary(simplifier, op, OP_REM, left, right)
               : narrow_division(simplifier, op, is_signed);
}

static Value *fold_extremum(Simplifier *simplifier, Op *op)
{
    for (size_t i = 0; i < 2; i++)
        if (known_at_most(simplifier, op_operand(op, i), op_operand(op, 1 - i), op))
            return op_operand(op, op->opcode == OP_MIN ? i : 1 - i);
    return join_constants(simplifier, op);
}

static Value *fold_bits(Simplifier *simplifier, Op *op)
{
    Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    if (left == right)
        return op->opcode == OP_XOR ? constant_zero(simplifier->module, left->type) : left;
    if (!is_constant(right))
        return NULL;
    int64_t bits = right->constant.integer;
    if (bits == 0)
        return op->opcode == OP_AND ? right : left;
    if (bits == -1 && op->opcode != OP_XOR)
        return op->opcode == OP_AND ? left : right;
    bool is_low_ones = bits > 0 && ((uint64_t)bits & ((uint64_t)bits + 1)) == 0;
    if (op->opcode == OP_AND && is_low_ones &&
        interval_within(known_range(simplifier, left, op), (Interval){0, bits}))
        return left;
    return join_constants(simplifier, op);
}

Value *fold_integer_arithmetic(Simplifier *simplifier, Op *op)
{
    Value *left = op_operand(op, 0);
    switch (op->opcode) {
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return fold_division(simplifier, op);
    case OP_MIN:
    case OP_MAX:
        return fold_extremum(simplifier, op);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return fold_bits(simplifier, op);
    case OP_NOT:
        return value_made_by(left, OP_NOT) ? op_operand(left->op, 0) : NULL;
    case OP_ABS:
        return known_range(simplifier, left, op).low >= 0 ? left : NULL;
    case OP_SHR:
    case OP_USHR:
        return value_equals(op_operand(op, 1), 0) ? left : NULL;
    default:
        return fold_linear(simplifier, op);
    }
}

static bool is_real(const Value *value, double real)
{
    return is_constant(value) && value->constant.real == real &&
           !signbit(value->constant.real) == !signbit(real);
}

/* A power of two whose reciprocal is a normal number in either type. */
static bool has_exact_reciprocal(const Value *value)
{
    enum { EXPONENT_LIMIT = 120 };
    int exponent;
    return is_constant(value) && fabs(frexp(value->constant.real, &exponent)) == 0.5 &&
           exponent > -EXPONENT_LIMIT && exponent < EXPONENT_LIMIT;
}

Value *fold_real_arithmetic(Simplifier *simplifier, Op *op)
{
    Value *left = op_operand(op, 0), *right = op_operand(op, op->operands.count - 1);
    const Op *negation = value_made_by(right, OP_NEG);
    switch (op->opcode) {
    case OP_ADD:
    case OP_SUB:
        if (negation)
            return simple_binary(simplifier, op, op->opcode == OP_ADD ? OP_SUB : OP_ADD, left,
                                 op_operand(negation, 0));
        return is_real(right, op->opcode == OP_ADD ? -0.0 : 0.0) ? left : NULL;
    case OP_MUL:
        if (is_real(right, -1))
            return simple_unary(simplifier, op, OP_NEG, left);
        return is_real(right, 1) ? left : NULL;
    case OP_DIV:
        if (!has_exact_reciprocal(right))
            return NULL;
        return simple_binary(
            simplifier, op, OP_MUL, left,
            constant_real(simplifier->module, left->type, 1 / right->constant.real));
    case OP_NEG:
        return negation ? op_operand(negation, 0) : NULL;
    case OP_ABS:
        if (negation)
            return simple_unary(simplifier, op, OP_ABS, op_operand(negation, 0));
        return value_made_by(left, OP_ABS) ? left : NULL;
    default:
        return NULL;
    }
}

static const Op *made_by_extension(const Value *value)
{
    const Op *op = value_made_by(value, OP_SIGN_EXTEND);
    return op ? op : value_made_by(value, OP_ZERO_EXTEND);
}

/* The low bits of these results depend on the low bits of the operands alone. So they can be
 * computed in the narrow type, if that is where the operands came from. */
static bool narrows_freely(const Value *value, Type type, unsigned depth)
{
    const Op *extension = made_by_extension(value);
    if (is_constant(value) || extension)
        return !extension || op_operand(extension, 0)->type == type;
    if (depth == 0 || value->kind != VALUE_RESULT || !value_has_one_use(value))
        return false;
    const Op *op = value->op;
    return op_has(op, TRAIT_ARITHMETIC) && (op_has(op, TRAIT_COMMUTES) || op->opcode == OP_SUB) &&
           narrows_freely(op_operand(op, 0), type, depth - 1) &&
           narrows_freely(op_operand(op, 1), type, depth - 1);
}

static Value *simple_narrowed(Simplifier *simplifier, Op *at, Value *value, Type type)
{
    if (is_constant(value) || made_by_extension(value))
        return simple_conversion(simplifier, at, OP_NARROW, value, type);
    Value *left = simple_narrowed(simplifier, at, op_operand(value->op, 0), type);
    Value *right = simple_narrowed(simplifier, at, op_operand(value->op, 1), type);
    return simple_binary(simplifier, at, value->op->opcode, left, right);
}

static bool is_ring_operation(const Value *value)
{
    return value_made_by(value, OP_ADD) || value_made_by(value, OP_SUB) ||
           value_made_by(value, OP_MUL);
}

static Value *simple_low_half(Simplifier *simplifier, Op *at, Value *value, unsigned depth)
{
    if (depth == 0 || !is_ring_operation(value))
        return simple_conversion(simplifier, at, OP_NARROW, value, TYPE_I32);
    Value *left = simple_low_half(simplifier, at, op_operand(value->op, 0), depth - 1);
    Value *right = simple_low_half(simplifier, at, op_operand(value->op, 1), depth - 1);
    return simple_binary(simplifier, at, value->op->opcode, left, right);
}

static bool is_in_subscript(const Value *value, unsigned depth)
{
    FOR_EACH_USE(use, value)
        if (use->user->opcode == OP_ELEMENT ||
            (depth > 0 && is_linear_step(use->user) &&
             is_in_subscript(op_result(use->user, 0), depth - 1)))
            return true;
    return false;
}

/* A subscript is computed in 32 bits even if that repeats work, so that its form can be read. */
static Value *fold_narrowing(Simplifier *simplifier, Op *op)
{
    enum { NARROWING_DEPTH = 3 };
    Value *wide = op_operand(op, 0);
    Type type = op_result(op, 0)->type;
    if (made_by_extension(wide) || value_made_by(wide, OP_NARROW)) {
        Value *source = op_operand(wide->op, 0);
        Opcode opcode = type_bits(source->type) > type_bits(type) ? OP_NARROW : wide->op->opcode;
        return simple_conversion(simplifier, op, opcode, source, type);
    }
    if (type == TYPE_I32 && is_ring_operation(wide) && op_enclosing_loop(op) &&
        is_in_subscript(op_result(op, 0), NARROWING_DEPTH))
        return simple_low_half(simplifier, op, wide, NARROWING_DEPTH + 1);
    return narrows_freely(wide, type, NARROWING_DEPTH) ? simple_narrowed(simplifier, op, wide, type)
                                                       : NULL;
}

Interval range_kept_by(const Op *extension)
{
    Type type = op_operand(extension, 0)->type;
    return extension->opcode == OP_SIGN_EXTEND ? interval_of_type(type)
                                               : (Interval){0, (int64_t)unsigned_integer(type, -1)};
}

static Value *fold_extension(Simplifier *simplifier, Op *op)
{
    Value *narrow = op_operand(op, 0);
    Type type = op_result(op, 0)->type;
    const Op *inner = made_by_extension(narrow);
    if (inner && (inner->opcode == op->opcode || inner->opcode == OP_ZERO_EXTEND))
        return simple_conversion(simplifier, op, inner->opcode, op_operand(inner, 0), type);

    inner = value_made_by(narrow, OP_NARROW);
    if (!inner || op_operand(inner, 0)->type != type)
        return NULL;
    Value *wide = op_operand(inner, 0);
    return interval_within(known_range(simplifier, wide, op), range_kept_by(op)) ? wide : NULL;
}

Value *fold_conversion(Simplifier *simplifier, Op *op)
{
    if (op->opcode == OP_NARROW)
        return fold_narrowing(simplifier, op);
    if (op->opcode == OP_SIGN_EXTEND || op->opcode == OP_ZERO_EXTEND)
        return fold_extension(simplifier, op);

    /* An i32 keeps its value through an i64, and through an f64. */
    Value *operand = op_operand(op, 0);
    Type type = op_result(op, 0)->type;
    const Op *inner =
        value_made_by(operand, op->opcode == OP_TO_REAL ? OP_SIGN_EXTEND : OP_TO_REAL);
    if (!inner || op_operand(inner, 0)->type != TYPE_I32 || operand->type == TYPE_F32)
        return NULL;
    return simple_conversion(simplifier, op, op->opcode == OP_TO_REAL ? OP_TO_REAL : OP_SIGN_EXTEND,
                             op_operand(inner, 0), type);
}
