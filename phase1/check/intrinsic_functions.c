/* The intrinsic functions (intrinsics.h), and what the extensions make of the required ones. */
#include "phase1/check/intrinsics.h"
#include "phase1/limits.h"

/* ---- Bounds and sizes ---- */

/* The type that the first argument names or has. `*value` is NULL if it names it. */
static const PascalType *type_argument(const Invocation *invocation, Expression **value)
{
    Expression *argument = invocation->call->arguments.items[0].value;
    const PascalType *type = type_named_by(invocation->checker, argument);
    *value = type ? NULL : argument;
    if (!type)
        check_own_name(invocation->checker, argument);
    return type ? type : check_expression(invocation->checker, argument);
}

Expression *length_node(Checker *checker, const Expression *row)
{
    if (row->type->kind == PASCAL_ARRAY || row->type->kind == PASCAL_CHAR)
        return integer_node(checker, row->span,
                            row->type->index ? value_count(row->type->index) : 1);
    Expression *length = copy_node(checker, row);
    wrap_node(checker, length, EXPRESSION_LENGTH,
              row->type->kind == PASCAL_SHORT_STRING
                  ? &BYTE_TYPE
                  : bounded_integer(checker, &INT64_TYPE, 0, MAX_ARRAY_LENGTH - 1));
    return length;
}

/* Of an ordinal type, a set or a row; NULL if there is none. `value` is NULL for a type alone. */
Expression *bound_node(Checker *checker, Span span, const PascalType *type, const Expression *value,
                       bool is_high)
{
    if (type->kind == PASCAL_CONFORMANT)
        return new_node(checker, span,
                        (Expression){EXPRESSION_BOUND, .type = type->index,
                                     .symbol = is_high ? type->high_bound : type->low_bound});
    const PascalType *range = type->kind == PASCAL_ARRAY ? type->index
                              : type->kind == PASCAL_SET ? type->element
                                                         : type;
    if (range && is_ordinal(range)) {
        range = range->is_computed && range == type ? range->host : range;
        return ordinal_node(checker, span, range->host,
                            is_high ? greatest_value(range) : range->low);
    }
    if (type->kind == PASCAL_SHORT_STRING)
        return integer_node(checker, span, is_high ? type->high : 0);
    if (!is_row(type) || (is_high && !value))
        return NULL;
    if (!is_high)
        return integer_node(checker, span, type->low);
    return binary_node(checker, span, length_node(checker, value), OPERATOR_SUBTRACT,
                       integer_node(checker, span, 1 - type->low));
}

Expression *refuse_type(const Invocation *invocation, const PascalType *type)
{
    Checker *checker = invocation->checker;
    if (type != &UNKNOWN_TYPE)
        report_error(checker->diagnostics, invocation->span.start, "'%s' does not apply to %s",
                     invocation->call->name.spelling, quote_type(checker, type));
    return NULL;
}

static Expression *rewrite_bound(const Invocation *invocation, bool is_high)
{
    Expression *value;
    const PascalType *type = type_argument(invocation, &value);
    Expression *bound = bound_node(invocation->checker, invocation->span, type, value, is_high);
    return bound ? bound : refuse_type(invocation, type);
}

static Expression *rewrite_low(const Invocation *invocation)
{
    return rewrite_bound(invocation, false);
}

static Expression *rewrite_high(const Invocation *invocation)
{
    return rewrite_bound(invocation, true);
}

static Expression *rewrite_length(const Invocation *invocation)
{
    Expression *value;
    const PascalType *type = type_argument(invocation, &value);
    if (type->kind == PASCAL_ARRAY)
        return integer_node(invocation->checker, invocation->span, value_count(type->index));
    if (!value || !(is_row(type) || is_textual(type)))
        return refuse_type(invocation, type);
    convert_to_text(invocation->checker, value);
    return length_node(invocation->checker, value);
}

static Expression *rewrite_size(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *value;
    const PascalType *type = type_argument(invocation, &value);
    if (value && type->kind == PASCAL_OPEN_ARRAY)
        return binary_node(
            checker, invocation->span, length_node(checker, value), OPERATOR_MULTIPLY,
            integer_node(checker, invocation->span, size_of(checker, type->element)));
    if (!type->size && type->kind != PASCAL_RECORD && type->kind != PASCAL_ARRAY)
        return refuse_type(invocation, type);
    return ordinal_node(checker, invocation->span,
                        dialect_of(checker)->computes_in_64_bits ? &INT64_TYPE : &INTEGER_TYPE,
                        size_of(checker, type->is_computed ? type->host : type));
}

static Expression *rewrite_default(const Invocation *invocation)
{
    Expression *value;
    const PascalType *type = type_argument(invocation, &value);
    if (value || type->contains_file || type == &UNKNOWN_TYPE)
        return refuse_type(invocation, type);
    return zero_node(invocation->checker, invocation->span, type);
}

/* ---- Pointers ---- */

static Expression *rewrite_assigned(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *value = value_argument(invocation, 0, &A_REFERENCE);
    return value ? binary_node(checker, invocation->span, value, OPERATOR_NOT_EQUAL,
                               ordinal_node(checker, invocation->span, &NIL_TYPE, 0))
                 : NULL;
}

static Expression *rewrite_address(const Invocation *invocation)
{
    return new_node(
        invocation->checker, invocation->span,
        (Expression){EXPRESSION_ADDRESS, .operand = invocation->call->arguments.items[0].value});
}

static Expression *rewrite_new_memory(const Invocation *invocation)
{
    if (!check_argument_count(invocation->checker, invocation->call, 1, 1))
        return NULL;
    Expression *size = converted_argument(invocation, 0, &INT64_TYPE);
    return size ? LIBRARY_CALL(invocation->checker, invocation->span, "Allocate", size) : NULL;
}

const Intrinsic INTRINSIC_FUNCTIONS[] = {
    {"Low", 1, 1, .function = rewrite_low},
    {"High", 1, 1, .function = rewrite_high},
    {"Length", 1, 1, .function = rewrite_length},
    {"SizeOf", 1, 1, .function = rewrite_size},
    {"Default", 1, 1, .function = rewrite_default},
    {"Assigned", 1, 1, .function = rewrite_assigned},
    {"Addr", 1, 1, .function = rewrite_address},
    {"GetMem", 1, 2, rewrite_get_memory, rewrite_new_memory},
    {"Copy", 1, 3, .function = rewrite_copy},
    {"Slice", 2, 2, .function = rewrite_slice},
    {"Concat", 1, MAX_NESTING, .function = rewrite_concat},
    {0},
};

/* ---- The required functions ---- */

/* `succ`, `pred`, `ord` and `chr` become plain arithmetic and casts. Returns whether they did. */
static bool rewrite_ordinal_function(Checker *checker, Expression *whole, Expression *argument)
{
    RequiredRoutine routine = whole->call->callee->required;
    const PascalType *host = argument->type->host;
    if (routine == REQUIRED_ORD && host->kind != PASCAL_INTEGER &&
        dialect_of(checker)->computes_in_64_bits) {
        cast_ordinal(checker, argument, host->size == 1 ? &BYTE_TYPE : &LONGINT_TYPE);
    } else if (routine == REQUIRED_CHR && dialect_of(checker)->computes_in_64_bits) {
        convert_value(checker, argument, &BYTE_TYPE);
        cast_ordinal(checker, argument, &CHAR_TYPE);
    } else if ((routine == REQUIRED_SUCC || routine == REQUIRED_PRED) &&
               host->kind == PASCAL_INTEGER) {
        argument = binary_node(checker, whole->span, argument,
                               routine == REQUIRED_SUCC ? OPERATOR_ADD : OPERATOR_SUBTRACT,
                               integer_node(checker, whole->span, 1));
        check_expression(checker, argument);
        if (argument->kind != EXPRESSION_CONSTANT)
            convert_value(checker, argument, host);
    } else if (routine != REQUIRED_ORD || host->kind != PASCAL_INTEGER) {
        return false;
    }
    replace_node(whole, argument);
    whole->parenthesized = true;
    return true;
}

/* Of the functions on reals, only `sqrt` of a variable is not promoted. */
static bool keeps_real_type(const Symbol *function, const Expression *argument)
{
    return argument->type == &EXTENDED_TYPE ||
           (function->required == REQUIRED_SQRT && argument->type->kind == PASCAL_REAL &&
            argument->kind != EXPRESSION_CONSTANT);
}

static const PascalType *function_result(Checker *checker, const Symbol *function,
                                         Expression *argument)
{
    const PascalType *type = argument->type, *declared = function->type->result;
    const Dialect *dialect = dialect_of(checker);
    switch (function->required) {
    case REQUIRED_ABS:
    case REQUIRED_SQR:
        return type->kind == PASCAL_REAL
                   ? type
                   : check_magnitude(checker, argument, function->required == REQUIRED_SQR);
    case REQUIRED_TRUNC:
    case REQUIRED_ROUND:
        if (type != &EXTENDED_TYPE)
            convert_value(checker, argument, &REAL_TYPE);
        return dialect->rounds_to_int64 ? &INT64_TYPE : declared;
    case REQUIRED_CHR:
        convert_value(checker, argument, &INTEGER_TYPE);
        return declared;
    default:
        if (declared != &REAL_TYPE)
            return declared == &UNKNOWN_TYPE ? type->host : declared;
        if (!keeps_real_type(function, argument))
            convert_value(checker, argument,
                          dialect->promotes_reals ? &PROMOTED_REAL_TYPE : &REAL_TYPE);
        return argument->type;
    }
}

const PascalType *check_extended_function(Checker *checker, Expression *whole)
{
    PascalCall *call = whole->call;
    const TypeClass *wanted = required_argument_class(call->callee->required);
    if (!wanted)
        return check_required_call(checker, call);
    if (!check_argument_count(checker, call, 1, 1))
        return &UNKNOWN_TYPE;
    check_no_width(checker, &call->arguments.items[0]);
    Expression *argument = value_argument(&(Invocation){checker, whole->span, call, 1}, 0,
                                          wanted == &A_REAL ? &A_NUMBER : wanted);
    if (!argument)
        return &UNKNOWN_TYPE;
    if (rewrite_ordinal_function(checker, whole, argument))
        return whole->type;
    return function_result(checker, call->callee, argument);
}
