/* The types of operations on Free Pascal's integers.
 *
 * Free Pascal computes most of them in 64 bits, whatever their operands. The host of the result is
 * the type that it would give; the bounds are those that follow from the operands, so that lowering
 * can use 32 bits wherever that gives the same value. */
#include "phase1/check/checker.h"

static Wide least(Wide a, Wide b)
{
    return a < b ? a : b;
}

static Wide greatest(Wide a, Wide b)
{
    return a > b ? a : b;
}

static bool lies_in(Values values, const PascalType *type)
{
    return values.low >= type->low && values.high <= greatest_value(type);
}

const PascalType *bounded_integer(Checker *checker, const PascalType *host, Wide low, Wide high)
{
    if (!lies_in((Values){low, high}, host) || high >= INT64_MAX)
        return host;
    PascalType *type = new_type(checker, PASCAL_INTEGER, (Span){0});
    *type = (PascalType){PASCAL_INTEGER,      .is_computed = true,   .size = host->size,
                         .low = (int64_t)low, .high = (int64_t)high, .host = host};
    return type;
}

const PascalType *type_of_integer(const Checker *checker, Wide value)
{
    bool is_plain =
        !dialect_of(checker)->computes_in_64_bits && lies_in((Values){value, value}, &INTEGER_TYPE);
    return is_plain ? &INTEGER_TYPE : constant_integer_type(value);
}

Wide wrap_to_type(Wide value, const PascalType *type)
{
    const PascalType *host = type->host;
    if (host->kind == PASCAL_BOOLEAN)
        return (uint8_t)value != 0;
    Wide modulus = (Wide)1 << 8 * host->size;
    value &= modulus - 1;
    return host->low < 0 && value >= modulus / 2 ? value - modulus : value;
}

/* ---- Hosts ---- */

static bool is_signed(const Expression *integer)
{
    return integer->type->host->low < 0;
}

static bool has_host(const Expression *a, const Expression *b, const PascalType *host)
{
    return a->type->host == host || b->type->host == host;
}

/* A constant that is not negative suits a QWord as well as any other type. */
static bool suits_unsigned(const Expression *integer)
{
    return !is_signed(integer) ||
           (integer->kind == EXPRESSION_CONSTANT && constant_value(integer) >= 0);
}

static const PascalType *wider_host(const Expression *a, const Expression *b)
{
    return a->type->host->size >= b->type->host->size ? a->type->host : b->type->host;
}

static const PascalType *sum_host(Operator operation, const Expression *a, const Expression *b)
{
    if (has_host(a, b, &INT64_TYPE))
        return &INT64_TYPE;
    bool is_unsigned = !is_signed(a) && !is_signed(b) && operation != OPERATOR_SUBTRACT;
    return is_unsigned || has_host(a, b, &QWORD_TYPE) ? &QWORD_TYPE : &INT64_TYPE;
}

static const PascalType *bits_host(Operator operation, const Expression *a, const Expression *b)
{
    const PascalType *wider = wider_host(a, b);
    if (is_signed(a) == is_signed(b))
        return wider;
    if (operation != OPERATOR_AND)
        return sum_host(operation, a, b);
    const PascalType *unsigned_host = (is_signed(a) ? b : a)->type->host;
    if (unsigned_host->size < wider->size)
        return wider;
    if (unsigned_host->size >= LONGWORD_TYPE.size)
        return unsigned_host;
    return unsigned_host == &BYTE_TYPE ? &SMALLINT_TYPE : &LONGINT_TYPE;
}

static const PascalType *shift_host(const Expression *value)
{
    if (value->type->host->size == INT64_TYPE.size)
        return value->type->host;
    return is_signed(value) ? &LONGINT_TYPE : &LONGWORD_TYPE;
}

static const PascalType *operation_host(Operator operation, const Expression *a,
                                        const Expression *b)
{
    switch (operation) {
    case OPERATOR_DIV:
    case OPERATOR_MOD:
        return has_host(a, b, &QWORD_TYPE) && suits_unsigned(a) && suits_unsigned(b) ? &QWORD_TYPE
                                                                                     : &INT64_TYPE;
    case OPERATOR_AND:
    case OPERATOR_OR:
    case OPERATOR_XOR:
        return bits_host(operation, a, b);
    case OPERATOR_SHL:
    case OPERATOR_SHR:
        return shift_host(a);
    default:
        return sum_host(operation, a, b);
    }
}

/* ---- Bounds. One that is outside the host stands for all of it. ---- */

static const Values UNBOUNDED = {INT64_MIN, UINT64_MAX};

static Wide magnitude(Values values)
{
    return greatest(-values.low, values.high);
}

static Values product_values(Values a, Values b)
{
    if (magnitude(a) > INT64_MAX || magnitude(b) > INT64_MAX)
        return UNBOUNDED;
    Wide corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (Values){least(least(corners[0], corners[1]), least(corners[2], corners[3])),
                    greatest(greatest(corners[0], corners[1]), greatest(corners[2], corners[3]))};
}

static Values quotient_values(Values a, Values b)
{
    if (b.low < 0)
        return (Values){-magnitude(a), magnitude(a)};
    Wide divisor = greatest(b.low, 1);
    return (Values){least(a.low, 0) / divisor, greatest(a.high, 0) / divisor};
}

static Values bits_values(Operator operation, Values a, Values b)
{
    if (operation == OPERATOR_AND && (a.low >= 0 || b.low >= 0))
        return (Values){0, a.low < 0 ? b.high : b.low < 0 ? a.high : least(a.high, b.high)};
    Wide limit = 1;
    while (limit <= greatest(a.high, b.high) || -limit > least(a.low, b.low))
        limit *= 2;
    return (Values){least(a.low, b.low) < 0 ? -limit : 0, limit - 1};
}

static Values shift_values(Operator operation, Values a, Values count, const PascalType *host)
{
    Wide bits = 8 * (Wide)host->size;
    bool is_known = count.low == count.high && count.low >= 0 && count.low < bits - 1;
    if (operation == OPERATOR_SHL)
        return is_known ? product_values(a, (Values){(Wide)1 << count.low, (Wide)1 << count.low})
                        : UNBOUNDED;
    return (Values){0, (a.low < 0 ? ((Wide)1 << bits) - 1 : a.high) >> (is_known ? count.low : 0)};
}

static Values operation_values(Operator operation, Values a, Values b, const PascalType *host)
{
    Wide remainder = greatest(magnitude(b) - 1, 0);
    switch (operation) {
    case OPERATOR_ADD:
        return (Values){a.low + b.low, a.high + b.high};
    case OPERATOR_SUBTRACT:
        return (Values){a.low - b.high, a.high - b.low};
    case OPERATOR_MULTIPLY:
        return product_values(a, b);
    case OPERATOR_DIV:
        return quotient_values(a, b);
    case OPERATOR_MOD:
        return (Values){greatest(least(a.low, 0), -remainder),
                        least(greatest(a.high, 0), remainder)};
    case OPERATOR_SHL:
    case OPERATOR_SHR:
        return shift_values(operation, a, b, host);
    default:
        return bits_values(operation, a, b);
    }
}

/* ---- Operations ---- */

/* Under ISO's rules only a type that is wider than `integer` leaves its arithmetic. */
static bool is_plain_integer(const Checker *checker, const Expression *integer)
{
    return !dialect_of(checker)->computes_in_64_bits && always_fits(integer, &INTEGER_TYPE);
}

static void cut_to(Checker *checker, Expression *integer, const PascalType *host)
{
    if (!always_fits(integer, host))
        cast_ordinal(checker, integer, host);
}

const PascalType *check_integer_operation(Checker *checker, Expression *binary)
{
    Operator operation = binary->binary.operation;
    Expression *left = binary->binary.left, *right = binary->binary.right;
    if (is_plain_integer(checker, left) && is_plain_integer(checker, right))
        return &INTEGER_TYPE;
    const PascalType *host = operation_host(operation, left, right);
    if (operation >= OPERATOR_DIV && operation <= OPERATOR_XOR) {
        cut_to(checker, left, host);
        cut_to(checker, right, host);
    }
    Values values = operation_values(operation, values_of(left), values_of(right), host);
    return bounded_integer(checker, host, values.low, values.high);
}

/* Afterwards the two can be compared as the numbers that they are. */
void balance_integers(Checker *checker, Expression *left, Expression *right)
{
    if (left->kind == EXPRESSION_CONSTANT || right->kind == EXPRESSION_CONSTANT)
        return;
    const PascalType *host = sum_host(OPERATOR_SUBTRACT, left, right);
    cut_to(checker, left, host);
    cut_to(checker, right, host);
}

const PascalType *negated_type(Checker *checker, const Expression *integer)
{
    Values values = values_of(integer);
    return is_plain_integer(checker, integer)
               ? &INTEGER_TYPE
               : bounded_integer(checker, &INT64_TYPE, -values.high, -values.low);
}

/* `abs` and `sqr` have 32 bits unless their argument has more. */
const PascalType *check_magnitude(Checker *checker, Expression *integer, bool squares)
{
    if (is_plain_integer(checker, integer))
        return &INTEGER_TYPE;
    const PascalType *host = integer->type->host;
    if (host->size < LONGINT_TYPE.size)
        host = &LONGINT_TYPE;
    else if (!is_signed(integer))
        host = squares ? &QWORD_TYPE : &INT64_TYPE;
    cut_to(checker, integer, host);
    Values values = {0, magnitude(values_of(integer))};
    if (squares)
        values = product_values(values, values);
    return bounded_integer(checker, host, values.low, values.high);
}
