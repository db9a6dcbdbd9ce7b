#include "analyses/interval.h"

#include "ir/evaluate.h"

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

Interval interval_join(Interval a, Interval b)
{
    if (interval_is_empty(a) || interval_is_empty(b))
        return interval_is_empty(a) ? b : a;
    return (Interval){least(a.low, b.low), greatest(a.high, b.high)};
}

/* How many steps lead upwards from one value of the type to another. */
static uint64_t steps_between(Type type, int64_t from, int64_t to)
{
    return unsigned_integer(type, (int64_t)((uint64_t)to - (uint64_t)from));
}

static bool arc_holds(Type type, Arc arc, int64_t value)
{
    return steps_between(type, arc.first, value) <= steps_between(type, arc.first, arc.last);
}

Interval interval_on_arc(Type type, Interval interval, Arc arc)
{
    if (interval_is_empty(interval))
        return EMPTY_INTERVAL;
    if (!arc_holds(type, arc, interval.low)) {
        if (arc.first < interval.low || arc.first > interval.high)
            return EMPTY_INTERVAL;
        interval.low = arc.first;
    }
    if (!arc_holds(type, arc, interval.high))
        interval.high = arc.last;
    return interval;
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
    if (left.low >= 0 && left.high < right.low)
        return left;
    if (opcode == OP_MOD && left.low < 0)
        return (Interval){0, largest_remainder};
    return (Interval){greatest(least(left.low, 0), -largest_remainder),
                      least(greatest(left.high, 0), largest_remainder)};
}

static bool divide_by_natural(Opcode opcode, Interval left, Interval right, Interval *result)
{
    if (opcode == OP_UREM)
        *result = divide(OP_MOD, left, right);
    else
        *result = divide(opcode == OP_UDIV ? OP_DIV : opcode, left, right);
    return opcode != OP_UDIV || left.low >= 0;
}

/* No quotient or remainder is larger than the dividend, and a remainder has its sign. */
static bool divide_by_any(Opcode opcode, Interval left, Interval *result)
{
    *result = interval_join(left, (Interval){0, 0});
    if (opcode != OP_DIV)
        return opcode == OP_REM || left.low >= 0;
    return multiply(left, (Interval){-1, 1}, result);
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

bool interval_unwrapped(Opcode opcode, Type type, Interval left, Interval right, Interval *result)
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
        return right.low >= 0 ? divide_by_natural(opcode, left, right, result)
                              : divide_by_any(opcode, left, result);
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

Interval interval_wrapped(Type type, Interval whole)
{
    Interval ends = {wrap_integer(type, (uint64_t)whole.low),
                     wrap_integer(type, (uint64_t)whole.high)};
    bool unbroken = ends.low <= ends.high && steps_between(TYPE_I64, ends.low, ends.high) ==
                                                 steps_between(TYPE_I64, whole.low, whole.high);
    return unbroken ? ends : interval_of_type(type);
}

Interval interval_arithmetic(Opcode opcode, Type type, Interval left, Interval right)
{
    if (left.low == left.high && right.low == right.high) {
        Scalar only = evaluate_arithmetic(opcode, type, (Scalar){left.low}, (Scalar){right.low});
        return (Interval){only.integer, only.integer};
    }
    Interval whole;
    return interval_unwrapped(opcode, type, left, right, &whole) ? interval_wrapped(type, whole)
                                                                 : interval_of_type(type);
}

/* Maps the unsigned order onto the signed one. */
static Interval in_unsigned_order(Interval interval)
{
    if (interval.low < 0 && interval.high >= 0)
        return interval_of_type(TYPE_I64);
    return (Interval){interval.low ^ INT64_MIN, interval.high ^ INT64_MIN};
}

Interval interval_comparison(Opcode opcode, Interval left, Interval right)
{
    if (opcode == OP_ULT || opcode == OP_ULE) {
        left = in_unsigned_order(left);
        right = in_unsigned_order(right);
    }
    bool may_be_less = left.low < right.high;
    bool may_be_greater = right.low < left.high;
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
    if (opcode != OP_ZERO_EXTEND)
        return interval_wrapped(to, operand);
    if (operand.low < 0 && operand.high >= 0)
        operand = (Interval){0, -1};
    return (Interval){(int64_t)unsigned_integer(from, operand.low),
                      (int64_t)unsigned_integer(from, operand.high)};
}

/* The first step is taken as it comes, which settles flags and maxima. After that, a bound that
 * still moves is widened to the ceiling. The step that confirms a guess also narrows it again. */
Interval interval_fixed_point(Interval start, Interval ceiling,
                              Interval (*step)(void *state, Interval from), void *state)
{
    Interval guess = start;
    for (bool widens = false;; widens = true) {
        Interval reached = interval_meet(interval_join(start, step(state, guess)), ceiling);
        if (interval_is_empty(reached) || interval_within(reached, guess))
            return reached;
        if (widens && reached.low < guess.low)
            reached.low = ceiling.low;
        if (widens && reached.high > guess.high)
            reached.high = ceiling.high;
        guess = interval_join(guess, reached);
    }
}
