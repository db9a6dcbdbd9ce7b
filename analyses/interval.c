#include "analyses/interval.h"

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

Interval interval_of_type(Type type)
{
    return (Interval){type_least(type), type_greatest(type)};
}

Interval interval_join(Interval a, Interval b)
{
    return (Interval){least(a.low, b.low), greatest(a.high, b.high)};
}

Interval interval_meet(Interval a, Interval b)
{
    return (Interval){greatest(a.low, b.low), least(a.high, b.high)};
}

bool interval_add_multiple(Interval *sum, Interval addend, int64_t factor)
{
    int64_t low, high;
    return !__builtin_mul_overflow(factor < 0 ? addend.high : addend.low, factor, &low) &&
           !__builtin_mul_overflow(factor < 0 ? addend.low : addend.high, factor, &high) &&
           !__builtin_add_overflow(sum->low, low, &sum->low) &&
           !__builtin_add_overflow(sum->high, high, &sum->high);
}

static bool multiply(Interval left, Interval right, Interval *product)
{
    Interval by_low = {0, 0}, by_high = {0, 0};
    if (!interval_add_multiple(&by_low, left, right.low) ||
        !interval_add_multiple(&by_high, left, right.high))
        return false;
    *product = interval_join(by_low, by_high);
    return true;
}

/* For a divisor that is never negative. Dividing by 0 gives 0. */
static Interval divide(Opcode opcode, Interval left, Interval right)
{
    int64_t largest_remainder = greatest(right.high - 1, 0);
    if (opcode == OP_DIV) {
        int64_t small = greatest(right.low, 1), large = greatest(right.high, 1);
        Interval quotient = {least(left.low / small, left.low / large),
                             greatest(left.high / small, left.high / large)};
        return right.low == 0 ? interval_join(quotient, (Interval){0, 0}) : quotient;
    }
    if (left.low >= 0)
        return (Interval){0, least(left.high, largest_remainder)};
    return (Interval){opcode == OP_MOD ? 0 : -largest_remainder, largest_remainder};
}

/* All ones, up to the highest bit of a number that is not negative. */
static int64_t spread_bits(int64_t number)
{
    return number ? (int64_t)(UINT64_MAX >> __builtin_clzll((uint64_t)number)) : 0;
}

static bool combine_bits(Opcode opcode, Interval left, Interval right, Interval *result)
{
    if (opcode == OP_AND) {
        *result = (Interval){
            0, least(left.low < 0 ? INT64_MAX : left.high, right.low < 0 ? INT64_MAX : right.high)};
        return left.low >= 0 || right.low >= 0;
    }
    if (left.low < 0 || right.low < 0)
        return false;
    *result = (Interval){opcode == OP_OR ? greatest(left.low, right.low) : 0,
                         spread_bits(left.high | right.high)};
    return true;
}

static bool shift(Opcode opcode, Type type, Interval left, Interval count, Interval *result)
{
    if (count.low < 0 || count.high >= least(type_bits(type), 63))
        return false;
    if (opcode == OP_SHL)
        return multiply(left, (Interval){INT64_C(1) << count.low, INT64_C(1) << count.high},
                        result);
    if (opcode == OP_USHR && left.low < 0) {
        *result = (Interval){0, (int64_t)(unsigned_integer(type, -1) >> count.low)};
        return count.low > 0;
    }
    *result = (Interval){least(left.low >> count.low, left.low >> count.high),
                         greatest(left.high >> count.low, left.high >> count.high)};
    return true;
}

static bool absolute(Interval operand, Interval *result)
{
    Interval negated = {0, 0};
    if (!interval_add_multiple(&negated, operand, -1))
        return false;
    *result = (Interval){greatest(greatest(operand.low, negated.low), 0),
                         greatest(operand.high, negated.high)};
    return true;
}

/* The results as whole numbers, before any wrapping. Returns false if nothing is known. */
static bool exact_results(Opcode opcode, Type type, Interval left, Interval right, Interval *result)
{
    switch (opcode) {
    case OP_ADD:
    case OP_SUB:
        *result = left;
        return interval_add_multiple(result, right, opcode == OP_ADD ? 1 : -1);
    case OP_NEG:
    case OP_NOT:
        result->low = result->high = opcode == OP_NEG ? 0 : type == TYPE_MASK ? 1 : -1;
        return interval_add_multiple(result, left, -1);
    case OP_MUL:
        return multiply(left, right, result);
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        if (right.low < 0 || (left.low < 0 && (opcode == OP_UDIV || opcode == OP_UREM)))
            return false;
        *result = divide(opcode == OP_UDIV ? OP_DIV : opcode, left, right);
        return true;
    case OP_MIN:
        *result = (Interval){least(left.low, right.low), least(left.high, right.high)};
        return true;
    case OP_MAX:
        *result = (Interval){greatest(left.low, right.low), greatest(left.high, right.high)};
        return true;
    case OP_ABS:
        return absolute(left, result);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return combine_bits(opcode, left, right, result);
    default:
        return shift(opcode, type, left, right, result);
    }
}

Interval interval_arithmetic(Opcode opcode, Type type, Interval left, Interval right)
{
    Interval result, whole = interval_of_type(type);
    bool known = exact_results(opcode, type, left, right, &result);
    return known && interval_within(result, whole) ? result : whole;
}

Interval interval_comparison(Opcode opcode, Interval left, Interval right)
{
    bool is_unsigned = opcode == OP_ULT || opcode == OP_ULE;
    if (is_unsigned && (left.low < 0 || right.low < 0))
        return (Interval){0, 1};

    bool may_be_less = left.low<right.high, may_be_greater = left.high> right.low;
    bool may_be_equal = left.low <= right.high && right.low <= left.high;
    switch (opcode) {
    case OP_EQ:
        return (Interval){!may_be_less && !may_be_greater, may_be_equal};
    case OP_NE:
        return (Interval){!may_be_equal, may_be_less || may_be_greater};
    case OP_LT:
    case OP_ULT:
        return (Interval){!may_be_equal && !may_be_greater, may_be_less};
    default:
        return (Interval){!may_be_greater, may_be_less || may_be_equal};
    }
}

Interval interval_conversion(Opcode opcode, Type from, Type to, Interval operand)
{
    if (opcode == OP_ZERO_EXTEND && operand.low < 0)
        return (Interval){0, (int64_t)unsigned_integer(from, -1)};
    return interval_within(operand, interval_of_type(to)) ? operand : interval_of_type(to);
}
