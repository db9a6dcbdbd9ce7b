/* The operators on numbers and the required functions of one value, with their errors. The IR's
 * arithmetic never fails, so each error is a check beside the op. */
#include <float.h>
#include <math.h>

#include "phase1/lower/lowering.h"

/* The IR's constants are doubles. Any f80 is the sum of two, times powers of two. */
Value *lower_real(Lowering *lowering, Type type, long double real)
{
    enum { SCALE = 900 };
    Builder *builder = &lowering->builder;
    double nearest = type == TYPE_F32 ? (float)real : (double)real;
    if (type != TYPE_F80 || nearest == real || isnan(real))
        return constant_real(lowering->module, type, nearest);
    int shift = ilogbl(real) > SCALE ? SCALE : ilogbl(real) < -SCALE ? -SCALE : 0;
    if (shift)
        return build_binary(builder, OP_MUL, lower_real(lowering, type, ldexpl(real, -shift)),
                            constant_real(lowering->module, type, ldexp(1, shift)));
    return build_binary(builder, OP_ADD, constant_real(lowering->module, type, nearest),
                        constant_real(lowering->module, type, (double)(real - nearest)));
}

static Value *constant_like(Lowering *lowering, const Value *model, double real)
{
    return constant_real(lowering->module, model->type, real);
}

static Value *operate(Builder *builder, Opcode opcode, Value *left, Value *right)
{
    return right ? build_binary(builder, opcode, left, right) : build_unary(builder, opcode, left);
}

/* No operation on 32-bit integers overflows 64 bits. */
static void check_integer_overflow(Lowering *lowering, Opcode opcode, Value *left, Value *right,
                                   const Expression *whole)
{
    Builder *builder = &lowering->builder;
    Value *wide_left = build_resize(builder, left, TYPE_I64);
    Value *wide_right = right ? build_resize(builder, right, TYPE_I64) : NULL;
    Value *exact = operate(builder, opcode, wide_left, wide_right);
    Value *least = constant_integer(lowering->module, TYPE_I64, INT32_MIN);
    Value *greatest = constant_integer(lowering->module, TYPE_I64, INT32_MAX);
    build_check_range(builder, exact, least, greatest,
                      arena_format(lowering->arena, "integer overflow: '%s' is {0}",
                                   quoted_source(lowering, whole)));
}

/* An operation that may overflow. `right` is NULL if it has one operand. */
Value *lower_arithmetic(Lowering *lowering, Opcode opcode, Value *left, Value *right,
                        const Expression *whole)
{
    Builder *builder = &lowering->builder;
    if (lowering->checks_overflow && whole->type == &INTEGER_TYPE)
        check_integer_overflow(lowering, opcode, left, right, whole);
    Value *result = operate(builder, opcode, left, right);
    if (lowering->tracks && left->type == TYPE_F64 && opcode != OP_NEG && opcode != OP_ABS) {
        Value *magnitude = build_unary(builder, OP_ABS, result);
        ensure_that(
            lowering,
            build_binary(builder, OP_LE, magnitude, constant_like(lowering, result, DBL_MAX)), NULL,
            "real overflow in '%s'", quoted_source(lowering, whole));
    }
    return result;
}

Value *lower_division(Lowering *lowering, Opcode opcode, Value *left, Value *right,
                      const Expression *whole)
{
    Builder *builder = &lowering->builder;
    if (opcode == OP_DIV) {
        check_divisor(lowering, right, whole);
        return lower_arithmetic(lowering, opcode, left, right, whole);
    }
    if (lowering->traps && !(right->kind == VALUE_CONSTANT && right->constant.integer > 0))
        ensure_that(lowering, build_binary(builder, OP_LT, int32_constant(lowering, 0), right),
                    right, "divisor {0} in '%s' is not positive", quoted_source(lowering, whole));
    return build_binary(builder, opcode, left, right);
}

/* ---- Required functions ---- */

/* Refuses an argument that stands in the relation `refused` to zero. A NaN goes through. */
static Value *lower_partial(Lowering *lowering, Opcode opcode, Opcode refused, Value *argument,
                            const Expression *call)
{
    Builder *builder = &lowering->builder;
    if (lowering->traps_reals) {
        Value *is_refused = build_binary(builder, refused, argument,
                                         constant_zero(lowering->module, argument->type));
        ensure_that(lowering, build_unary(builder, OP_NOT, is_refused), argument,
                    "argument {0:real} of '%s' is %s", quoted_source(lowering, call),
                    refused == OP_LT ? "negative" : "not positive");
    }
    return build_unary(builder, opcode, argument);
}

/* Adds and subtracts 2^52, or 2^63 for an f80. So large a sum has no fraction, and addition rounds
 * halves to even. */
static Value *round_to_even(Lowering *lowering, Value *real)
{
    Builder *builder = &lowering->builder;
    double least_whole = real->type == TYPE_F80 ? 0x1p63 : 0x1p52;
    Value *magnitude = build_unary(builder, OP_ABS, real),
          *large = constant_like(lowering, real, least_whole);
    Value *shift =
        build_select(builder, build_binary(builder, OP_LT, real, constant_like(lowering, real, 0)),
                     constant_like(lowering, real, -least_whole), large);
    Value *whole = build_binary(builder, OP_SUB, build_binary(builder, OP_ADD, real, shift), shift);
    return build_select(builder, build_binary(builder, OP_LT, magnitude, large), whole, real);
}

/* Free Pascal's `trunc` and `round`. */
static Value *lower_to_int64(Lowering *lowering, Opcode opcode, Value *argument,
                             const Expression *call)
{
    Builder *builder = &lowering->builder;
    if (lowering->traps)
        ensure_that(lowering,
                    build_binary(builder, OP_LT, build_unary(builder, OP_ABS, argument),
                                 constant_like(lowering, argument, -(double)INT64_MIN)),
                    argument, "argument {0:real} of '%s' is beyond the range of int64",
                    quoted_source(lowering, call));
    return build_conversion(builder, OP_TRUNCATE,
                            opcode == OP_ROUND ? round_to_even(lowering, argument) : argument,
                            TYPE_I64);
}

/* Reals within `margin` of the range of integer still convert into it. */
static Value *lower_to_integer(Lowering *lowering, Opcode opcode, double margin, Value *argument,
                               const Expression *call)
{
    Builder *builder = &lowering->builder;
    if (call->type == &INT64_TYPE)
        return lower_to_int64(lowering, opcode, argument, call);
    if (lowering->traps) {
        Value *above = build_binary(
            builder, OP_LT, constant_like(lowering, argument, INT32_MIN - margin), argument);
        Value *below = build_binary(builder, OP_LT, argument,
                                    constant_like(lowering, argument, INT32_MAX + margin));
        ensure_that(lowering, build_binary(builder, OP_AND, above, below), argument,
                    "argument {0:real} of '%s' is beyond the range of integer",
                    quoted_source(lowering, call));
    }
    return build_conversion(builder, opcode, argument, TYPE_I32);
}

static Value *lower_chr(Lowering *lowering, Value *argument, const Expression *call)
{
    if (lowering->checks) {
        Value *low = int32_constant(lowering, CHAR_TYPE.low);
        Value *high = int32_constant(lowering, CHAR_TYPE.high);
        build_check_range(&lowering->builder, argument, low, high,
                          arena_format(lowering->arena, "argument {0} of '%s' is outside 0..255",
                                       quoted_source(lowering, call)));
    }
    return argument;
}

static Value *lower_neighbour(Lowering *lowering, Opcode opcode, Value *argument,
                              const Expression *call)
{
    const PascalType *host = call->type->host;
    Value *one = int32_constant(lowering, 1);
    if (host->kind == PASCAL_INTEGER)
        return lower_arithmetic(lowering, opcode, argument, one, call);

    Builder *builder = &lowering->builder;
    Value *ordinal = as_ordinal(lowering, argument);
    if (lowering->checks) {
        bool is_next = opcode == OP_ADD;
        int64_t end = is_next ? host->high : host->low;
        ensure_that(lowering, build_with_integer(builder, OP_NE, ordinal, end), ordinal,
                    "argument %s of '%s' has no %s", value_placeholder(lowering, host, 0),
                    quoted_source(lowering, call), is_next ? "successor" : "predecessor");
    }
    return from_ordinal(lowering, build_binary(builder, opcode, ordinal, one), host);
}

/* `abs` and `sqr`, whose result may need more bits than the argument, or fewer. */
static Value *lower_magnitude(Lowering *lowering, Opcode opcode, Value *argument,
                              const Expression *call)
{
    Type type = value_type(lowering, call->type);
    if (type == TYPE_I64)
        argument = build_resize(&lowering->builder, argument, type);
    Value *result =
        lower_arithmetic(lowering, opcode, argument, opcode == OP_MUL ? argument : NULL, call);
    return type_is_integer(type) ? build_resize(&lowering->builder, result, type) : result;
}

Value *lower_function_of(Lowering *lowering, Value *argument, const Expression *call)
{
    Builder *builder = &lowering->builder;
    switch (call->call->callee->required) {
    case REQUIRED_ABS:
        return lower_magnitude(lowering, OP_ABS, argument, call);
    case REQUIRED_SQR:
        return lower_magnitude(lowering, OP_MUL, argument, call);
    case REQUIRED_EXP:
        return lower_arithmetic(lowering, OP_EXP, argument, NULL, call);
    case REQUIRED_SIN:
        return build_unary(builder, OP_SIN, argument);
    case REQUIRED_COS:
        return build_unary(builder, OP_COS, argument);
    case REQUIRED_ARCTAN:
        return build_unary(builder, OP_ARCTAN, argument);
    case REQUIRED_LN:
        return lower_partial(lowering, OP_LN, OP_LE, argument, call);
    case REQUIRED_SQRT:
        return lower_partial(lowering, OP_SQRT, OP_LT, argument, call);
    case REQUIRED_TRUNC:
        return lower_to_integer(lowering, OP_TRUNCATE, 1, argument, call);
    case REQUIRED_ROUND:
        return lower_to_integer(lowering, OP_ROUND, 0.5, argument, call);
    case REQUIRED_CHR:
        return lower_chr(lowering, argument, call);
    case REQUIRED_SUCC:
        return lower_neighbour(lowering, OP_ADD, argument, call);
    case REQUIRED_PRED:
        return lower_neighbour(lowering, OP_SUB, argument, call);
    case REQUIRED_ODD:
        return from_ordinal(lowering, build_with_integer(builder, OP_AND, argument, 1),
                            &BOOLEAN_TYPE);
    default:
        return as_ordinal(lowering, argument);
    }
}
