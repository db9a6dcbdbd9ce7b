/* Operations on Free Pascal's integers, and conversions among ordinals.
 *
 * An integer is an i32 if its type allows, and else an i64. But where only its low 32 bits are
 * wanted, as for a subscript or a LongInt variable, sums, products and bit operations need only
 * those of their operands. So most 64-bit arithmetic of the source never reaches the IR. */
#include "phase1/lower/lowering.h"

static Value *constant_like(Lowering *lowering, const Value *model, int64_t integer)
{
    return constant_integer(lowering->module, model->type, integer);
}

/* `value` holds the low bits of a value of the predefined type `host`. */
static Value *extend(Lowering *lowering, Value *value, const PascalType *host, Type wanted)
{
    if (type_bits(value->type) >= type_bits(wanted))
        return build_resize(&lowering->builder, value, wanted);
    return build_conversion(&lowering->builder, host->low < 0 ? OP_SIGN_EXTEND : OP_ZERO_EXTEND,
                            value, wanted);
}

static Type narrowest_type(const Expression *ordinal)
{
    return always_fits(ordinal, &LONGINT_TYPE) ? TYPE_I32 : TYPE_I64;
}

/* ---- Overflow, which only a result of 64 bits can have ---- */

static Value *sum_is_exact(Lowering *lowering, Opcode opcode, bool is_unsigned, Value *const *terms,
                           Value *result)
{
    Builder *builder = &lowering->builder;
    if (is_unsigned)
        return build_binary(builder, OP_ULE, opcode == OP_ADD ? terms[0] : terms[1],
                            opcode == OP_ADD ? result : terms[0]);
    Value *fell = build_binary(builder, OP_LT, opcode == OP_ADD ? result : terms[0],
                               opcode == OP_ADD ? terms[0] : result);
    return build_binary(builder, OP_EQ, fell, build_with_integer(builder, OP_LT, terms[1], 0));
}

static Value *product_is_exact(Lowering *lowering, bool is_unsigned, Value *const *factors,
                               Value *result)
{
    Builder *builder = &lowering->builder;
    Value *quotient = build_binary(builder, is_unsigned ? OP_UDIV : OP_DIV, result, factors[0]);
    Value *undoes = build_binary(builder, OP_EQ, quotient, factors[1]);
    if (!is_unsigned) {
        Value *is_plain = build_with_integer(builder, OP_NE, factors[0], -1);
        Value *has_opposite = build_with_integer(builder, OP_NE, factors[1], INT64_MIN);
        undoes = build_binary(builder, OP_AND, undoes,
                              build_binary(builder, OP_OR, is_plain, has_opposite));
    }
    return build_binary(builder, OP_OR, build_with_integer(builder, OP_EQ, factors[0], 0), undoes);
}

static void check_overflow(Lowering *lowering, const Expression *whole, Opcode opcode,
                           Value *const *operands, Value *result)
{
    bool is_unsigned = whole->type == &QWORD_TYPE;
    ensure_that(lowering,
                opcode == OP_MUL ? product_is_exact(lowering, is_unsigned, operands, result)
                                 : sum_is_exact(lowering, opcode, is_unsigned, operands, result),
                NULL, "integer overflow in '%s'", quoted_source(lowering, whole));
}

/* ---- Operations ---- */

/* How many bits the operation needs, to give the low bits that are wanted. */
static Type working_type(const Expression *binary, Type wanted, bool checks_overflow)
{
    const Expression *left = binary->binary.left, *right = binary->binary.right;
    const PascalType *host = binary->type->host;
    bool is_narrow = wanted == TYPE_I32 || narrowest_type(binary) == TYPE_I32;
    switch (binary->binary.operation) {
    case OPERATOR_SHL:
    case OPERATOR_SHR:
        return host->size == INT64_TYPE.size ? TYPE_I64 : TYPE_I32;
    case OPERATOR_DIV:
    case OPERATOR_MOD:
        is_narrow &= narrowest_type(left) == TYPE_I32 && narrowest_type(right) == TYPE_I32;
        return is_narrow ||
                       (always_fits(left, &LONGWORD_TYPE) && always_fits(right, &LONGWORD_TYPE))
                   ? TYPE_I32
                   : TYPE_I64;
    default:
        return (is_narrow && !checks_overflow) || host->size < INT64_TYPE.size ? TYPE_I32
                                                                               : TYPE_I64;
    }
}

static bool divides_unsigned(const Expression *binary, Type type)
{
    const PascalType *signed_type = type == TYPE_I32 ? &LONGINT_TYPE : &INT64_TYPE;
    return !always_fits(binary->binary.left, signed_type) ||
           !always_fits(binary->binary.right, signed_type);
}

static Value *lower_operation(Lowering *lowering, const Expression *binary, Type wanted)
{
    static const Opcode OPCODES[] = {
        [OPERATOR_ADD] = OP_ADD, [OPERATOR_SUBTRACT] = OP_SUB, [OPERATOR_MULTIPLY] = OP_MUL,
        [OPERATOR_DIV] = OP_DIV, [OPERATOR_MOD] = OP_REM,      [OPERATOR_AND] = OP_AND,
        [OPERATOR_OR] = OP_OR,   [OPERATOR_XOR] = OP_XOR,      [OPERATOR_SHL] = OP_SHL,
        [OPERATOR_SHR] = OP_USHR};
    Operator operation = binary->binary.operation;
    Opcode opcode = OPCODES[operation];
    bool checks_overflow =
        lowering->checks_overflow && operation <= OPERATOR_MULTIPLY && !binary->type->is_computed;
    Type type = working_type(binary, wanted, checks_overflow);
    Value *operands[2];
    operands[0] = lower_integer(lowering, binary->binary.left, type);
    operands[1] = lower_integer(lowering, binary->binary.right, type);
    lowering->builder.location = binary->binary.location;
    if (opcode == OP_DIV || opcode == OP_REM) {
        check_divisor(lowering, operands[1], binary);
        if (divides_unsigned(binary, type))
            opcode = opcode == OP_DIV ? OP_UDIV : OP_UREM;
    }
    Value *result = build_binary(&lowering->builder, opcode, operands[0], operands[1]);
    if (checks_overflow)
        check_overflow(lowering, binary, opcode, operands, result);
    return extend(lowering, result,
                  narrowest_type(binary) == TYPE_I32 ? &LONGINT_TYPE : &LONGWORD_TYPE, wanted);
}

/* ---- Conversions ---- */

static Value *lower_cut(Lowering *lowering, const Expression *operand, const PascalType *host,
                        Type wanted)
{
    if (always_fits(operand, host) || host->size == INT64_TYPE.size)
        return lower_integer(lowering, operand, wanted);
    Type stored = host->size == 1 ? TYPE_I8 : host->size == 2 ? TYPE_I16 : TYPE_I32;
    Value *low_bits =
        build_resize(&lowering->builder, lower_integer(lowering, operand, TYPE_I32), stored);
    return extend(lowering, low_bits, host, wanted);
}

static Value *lower_ordinal_conversion(Lowering *lowering, const Expression *conversion,
                                       Type wanted)
{
    const Expression *operand = conversion->operand;
    const PascalType *type = conversion->type;
    bool fits =
        operand->type->low >= type->low && greatest_value(operand->type) <= greatest_value(type);
    if (conversion->kind == EXPRESSION_CAST || !lowering->checks || fits)
        return lower_cut(lowering, operand, type->kind == PASCAL_BOOLEAN ? &BYTE_TYPE : type->host,
                         wanted);
    Value *value = lower_integer(lowering, operand, narrowest_type(operand));
    ensure_in_type(lowering, value, type, "value", quoted_source(lowering, operand));
    return build_resize(&lowering->builder, value, wanted);
}

bool is_integer_operation(const Expression *expression)
{
    const PascalType *type = expression->type;
    switch (expression->kind) {
    case EXPRESSION_BINARY:
        return type->kind == PASCAL_INTEGER &&
               expression->binary.left->type->kind == PASCAL_INTEGER &&
               (type != &INTEGER_TYPE || expression->binary.operation >= OPERATOR_AND);
    case EXPRESSION_NEGATE:
        return type->kind == PASCAL_INTEGER && type != &INTEGER_TYPE;
    case EXPRESSION_CONVERT:
    case EXPRESSION_CAST:
        return is_ordinal(type) && is_ordinal(expression->operand->type);
    default:
        return false;
    }
}

/* The value of any ordinal as an i32 or an i64; or its low bits, if it does not fit. */
Value *lower_integer(Lowering *lowering, const Expression *expression, Type wanted)
{
    Builder *builder = &lowering->builder;
    if (expression->kind == EXPRESSION_CONSTANT)
        return constant_integer(lowering->module, wanted, expression->constant.ordinal);
    Location outer = builder->location;
    builder->location = expression->span.start;
    Value *value;
    if (!is_integer_operation(expression) || (expression->type->kind == PASCAL_BOOLEAN))
        value =
            build_resize(builder, as_ordinal(lowering, lower_value(lowering, expression)), wanted);
    else if (expression->kind == EXPRESSION_BINARY)
        value = lower_operation(lowering, expression, wanted);
    else if (expression->kind == EXPRESSION_NEGATE)
        value = build_unary(builder, OP_NEG, lower_integer(lowering, expression->operand, wanted));
    else
        value = lower_ordinal_conversion(lowering, expression, wanted);
    builder->location = outer;
    return value;
}

Value *lower_integer_operation(Lowering *lowering, const Expression *expression)
{
    if (expression->type->kind == PASCAL_BOOLEAN)
        return from_ordinal(lowering, lower_ordinal_conversion(lowering, expression, TYPE_I32),
                            &BOOLEAN_TYPE);
    return lower_integer(lowering, expression, value_type(lowering, expression->type));
}

Value *lower_whole_ordinal(Lowering *lowering, const Expression *ordinal)
{
    return lower_integer(lowering, ordinal, narrowest_type(ordinal));
}

/* The nearest i32, for a use in which all greater values act alike. */
Value *saturate(Lowering *lowering, Value *value, int64_t limit)
{
    Builder *builder = &lowering->builder;
    if (value->type == TYPE_I32)
        return value;
    value = build_binary(builder, OP_MAX, value, constant_like(lowering, value, -limit));
    return build_resize(builder, build_with_integer(builder, OP_MIN, value, limit), TYPE_I32);
}

Value *lower_saturated(Lowering *lowering, const Expression *ordinal, int64_t limit)
{
    return saturate(lowering, lower_whole_ordinal(lowering, ordinal), limit);
}

/* A QWord beyond Int64 is compared with another one, or with a constant. */
Value *compare_integers(Lowering *lowering, const Expression *relation)
{
    const Expression *left = relation->binary.left, *right = relation->binary.right;
    Type type = narrowest_type(left) == TYPE_I32 ? narrowest_type(right) : TYPE_I64;
    Value *first = lower_integer(lowering, left, type);
    Value *second = lower_integer(lowering, right, type);
    lowering->builder.location = relation->binary.location;
    bool is_unsigned = (!always_fits(left, &INT64_TYPE) || !always_fits(right, &INT64_TYPE)) &&
                       always_fits(left, &QWORD_TYPE) && always_fits(right, &QWORD_TYPE);
    return compare_values(lowering, relation->binary.operation, first, second, is_unsigned);
}

/* As in Free Pascal, a large QWord is converted as a negative number and then corrected. */
Value *lower_to_real(Lowering *lowering, const Expression *integer, Type type)
{
    Builder *builder = &lowering->builder;
    if (integer->kind == EXPRESSION_CONSTANT)
        return lower_real(lowering, type, (long double)constant_value(integer));
    Value *value = lower_whole_ordinal(lowering, integer);
    Value *real = build_conversion(builder, OP_TO_REAL, value, type);
    if (always_fits(integer, &INT64_TYPE))
        return real;
    Value *whole =
        build_binary(builder, OP_ADD, real, constant_real(lowering->module, type, 0x1p64));
    return build_select(builder, build_with_integer(builder, OP_LT, value, 0), whole, real);
}
