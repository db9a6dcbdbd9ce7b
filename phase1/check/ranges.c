/* Warns of a value that is out of range whenever it is computed.
 *
 * That is an error only if the statement runs, so the program is still compiled, with its checks.
 */
#include "phase1/check/checker.h"

Extent declared_values(const Expression *ordinal)
{
    if (ordinal->kind == EXPRESSION_CONSTANT && is_ordinal(ordinal->type))
        return (Extent){ordinal->constant.ordinal, ordinal->constant.ordinal};
    return type_extent(ordinal->type);
}

static Extent possible_values(const Checker *checker, const Expression *ordinal);

static Extent values_of_variable(const Checker *checker, const Expression *variable)
{
    const Statement *loop = map_get(&checker->loops, variable->symbol);
    if (!loop)
        return type_extent(variable->type);
    const Expression *low = loop->count.downward ? loop->count.last : loop->count.first;
    const Expression *high = loop->count.downward ? loop->count.first : loop->count.last;
    Extent values = {declared_values(low).low, declared_values(high).high};
    return is_ordinal(low->type) && is_ordinal(high->type) && values.low <= values.high
               ? values
               : type_extent(variable->type);
}

static Extent values_of_operation(const Checker *checker, const Expression *binary)
{
    Operator operation = binary->binary.operation;
    if (binary->type != &INTEGER_TYPE || operation > OPERATOR_MULTIPLY)
        return type_extent(binary->type);
    Extent a = possible_values(checker, binary->binary.left);
    Extent b = possible_values(checker, binary->binary.right);
    Extent values = type_extent(&INTEGER_TYPE);
    if (operation == OPERATOR_ADD)
        values = (Extent){a.low + b.low, a.high + b.high};
    else if (operation == OPERATOR_SUBTRACT)
        values = (Extent){a.low - b.high, a.high - b.low};
    else if (a.low >= 0 && b.low >= 0)
        values = (Extent){a.low * b.low, a.high * b.high};
    bool may_wrap = values.low < INTEGER_TYPE.low || values.high > INTEGER_TYPE.high;
    return may_wrap ? type_extent(&INTEGER_TYPE) : values;
}

static Extent possible_values(const Checker *checker, const Expression *ordinal)
{
    if (ordinal->kind == EXPRESSION_VARIABLE)
        return values_of_variable(checker, ordinal);
    if (ordinal->kind == EXPRESSION_BINARY)
        return values_of_operation(checker, ordinal);
    return declared_values(ordinal);
}

void warn_if_out_of_range(Checker *checker, const Expression *value, const PascalType *range,
                          const char *what)
{
    if (!is_ordinal(range) || !is_ordinal(value->type) || range->host == range)
        return;
    Extent values = possible_values(checker, value);
    if (values.high >= range->low && values.low <= range->high)
        return;
    const char *low = ordinal_text(checker->arena, range, values.low);
    const char *high = ordinal_text(checker->arena, range, values.high);
    report_warning(checker->diagnostics, value->span.start,
                   "this %s is always out of range: it is %s, but must be in %s..%s", what,
                   values.low == values.high ? low
                                             : arena_format(checker->arena, "in %s..%s", low, high),
                   ordinal_text(checker->arena, range, range->low),
                   ordinal_text(checker->arena, range, range->high));
}
