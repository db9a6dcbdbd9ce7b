#include "ir/evaluate.h"

#include <math.h>

static uint64_t divide(Opcode opcode, Type type, int64_t a, int64_t b)
{
    if (b == 0)
        return 0;
    if (opcode == OP_UDIV)
        return unsigned_integer(type, a) / unsigned_integer(type, b);
    if (opcode == OP_UREM)
        return unsigned_integer(type, a) % unsigned_integer(type, b);
    if (opcode == OP_DIV)
        return b == -1 ? -(uint64_t)a : (uint64_t)(a / b);

    int64_t remainder = b == -1 ? 0 : a % b;
    return (uint64_t)remainder + (opcode == OP_MOD && remainder < 0 ? (uint64_t)b : 0);
}

static uint64_t shift(Opcode opcode, Type type, int64_t a, int64_t b)
{
    uint64_t count = (uint64_t)b & (type_bits(type) - 1);
    if (opcode == OP_SHL)
        return (uint64_t)a << count;
    return opcode == OP_SHR ? (uint64_t)(a >> count) : unsigned_integer(type, a) >> count;
}

static uint64_t integer_arithmetic(Opcode opcode, Type type, int64_t a, int64_t b)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (opcode) {
    case OP_ADD:
        return x + y;
    case OP_SUB:
        return x - y;
    case OP_MUL:
        return x * y;
    case OP_MIN:
        return a < b ? x : y;
    case OP_MAX:
        return a > b ? x : y;
    case OP_NEG:
        return -x;
    case OP_ABS:
        return a < 0 ? -x : x;
    case OP_AND:
        return x & y;
    case OP_OR:
        return x | y;
    case OP_XOR:
        return x ^ y;
    case OP_NOT:
        return ~x;
    case OP_SHL:
    case OP_SHR:
    case OP_USHR:
        return shift(opcode, type, a, b);
    default:
        return divide(opcode, type, a, b);
    }
}

static double real_arithmetic(Opcode opcode, double a, double b)
{
    switch (opcode) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_DIV:
        return a / b;
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a > b ? a : b;
    case OP_NEG:
        return -a;
    case OP_ABS:
        return fabs(a);
    case OP_SQRT:
        return sqrt(a);
    case OP_SIN:
        return sin(a);
    case OP_COS:
        return cos(a);
    case OP_EXP:
        return exp(a);
    case OP_LN:
        return log(a);
    default:
        return atan(a);
    }
}

/* A double has over twice the digits of a float, so rounding twice gives the float's own result. */
static Scalar rounded_real(Type type, double real)
{
    return (Scalar){.real = type == TYPE_F32 ? (float)real : real};
}

bool can_evaluate(Opcode opcode, Type from, Type to)
{
    return to != TYPE_F80 || opcode == OP_NEG || opcode == OP_ABS ||
           (opcode == OP_TO_REAL && from != TYPE_I64);
}

Scalar evaluate_arithmetic(Opcode opcode, Type type, Scalar left, Scalar right)
{
    if (type_is_real(type))
        return rounded_real(type, real_arithmetic(opcode, left.real, right.real));
    uint64_t bits = integer_arithmetic(opcode, type, left.integer, right.integer);
    return (Scalar){.integer = wrap_integer(type, bits)};
}

bool evaluate_comparison(Opcode opcode, Type type, Scalar left, Scalar right)
{
    bool equal = type_is_real(type) ? left.real == right.real : left.integer == right.integer;
    if (opcode == OP_EQ || opcode == OP_NE)
        return equal == (opcode == OP_EQ);
    if (equal)
        return opcode == OP_LE || opcode == OP_ULE;
    if (opcode == OP_ULT || opcode == OP_ULE)
        return unsigned_integer(type, left.integer) < unsigned_integer(type, right.integer);
    return type_is_real(type) ? left.real < right.real : left.integer < right.integer;
}

static int64_t whole_to_integer(Type type, double whole)
{
    double least = (double)type_least(type);
    return whole >= least && whole < -least ? (int64_t)whole : type_least(type);
}

Scalar evaluate_conversion(Opcode opcode, Type from, Type to, Scalar operand)
{
    switch (opcode) {
    case OP_ZERO_EXTEND:
        return (Scalar){.integer = (int64_t)unsigned_integer(from, operand.integer)};
    case OP_TO_REAL:
        return rounded_real(to, type_is_real(from) ? operand.real : (double)operand.integer);
    case OP_TRUNCATE:
        return (Scalar){.integer = whole_to_integer(to, trunc(operand.real))};
    case OP_ROUND:
        return (Scalar){.integer = whole_to_integer(to, round(operand.real))};
    default:
        return (Scalar){.integer = wrap_integer(to, (uint64_t)operand.integer)};
    }
}
