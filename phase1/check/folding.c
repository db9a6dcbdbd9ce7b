/* Constant expressions. Where a dialect has them, every operation on constants is worked out as
 * soon as it is checked. One that would fail is left for the program to fail on. */
#include <assert.h>
#include <math.h>

#include "ir/evaluate.h"
#include "phase1/check/checker.h"
#include "support/text.h"

static bool is_constant(const Expression *expression)
{
    return expression->kind == EXPRESSION_CONSTANT && expression->type != &UNKNOWN_TYPE &&
           (is_ordinal(expression->type) || expression->type->kind == PASCAL_REAL ||
            is_character_array(expression->type));
}

static void become_ordinal(Expression *expression, Wide value)
{
    expression->kind = EXPRESSION_CONSTANT;
    expression->constant = (Constant){.ordinal = (int64_t)value};
}

/* The type follows the value, as that of a literal does. */
static void become_integer(Checker *checker, Expression *expression, Wide value)
{
    if (expression->type == &INTEGER_TYPE)
        value = wrap_to_type(value, &INTEGER_TYPE);
    else if (value < INT64_MIN || value > UINT64_MAX)
        value = wrap_to_type(value, &INT64_TYPE);
    expression->type = type_of_integer(checker, value);
    become_ordinal(expression, value);
}

/* Free Pascal works a constant out in 80 bits, and rounds it to its type. */
static long double rounded_to(const PascalType *type, long double value)
{
    return type == &SINGLE_TYPE ? (float)value : type == &REAL_TYPE ? (double)value : value;
}

static void become_real(Expression *expression, long double value)
{
    expression->kind = EXPRESSION_CONSTANT;
    expression->constant = (Constant){.real = value};
}

static void add_characters(Text *text, const Expression *constant)
{
    if (constant->type->kind == PASCAL_CHAR)
        text_add_char(text, (char)constant->constant.ordinal);
    else
        text_add_bytes(text, constant->constant.string, (size_t)constant->type->index->high);
}

static Wide integer_result(Operator operation, const PascalType *type, Wide a, Wide b)
{
    __extension__ typedef unsigned __int128 Bits;
    switch (operation) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return (Wide)((Bits)a * (Bits)b);
    case OPERATOR_DIV:
        return a / b;
    case OPERATOR_MOD:
        return a % b + (type == &INTEGER_TYPE && a % b < 0 ? b : 0);
    case OPERATOR_AND:
        return a & b;
    case OPERATOR_OR:
        return a | b;
    case OPERATOR_XOR:
        return a ^ b;
    case OPERATOR_SHL:
        return wrap_to_type((uint64_t)a << (b & 63), a > INT64_MAX ? &QWORD_TYPE : &INT64_TYPE);
    default:
        return (uint64_t)a >> (b & 63);
    }
}

static long double real_result(Operator operation, long double a, long double b)
{
    if (operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT)
        return operation == OPERATOR_ADD ? a + b : a - b;
    return operation == OPERATOR_MULTIPLY ? a * b : a / b;
}

/* Rounding twice might differ from what the program would compute. */
static double iso_result(Operator operation, long double a, long double b)
{
    Opcode opcode = operation == OPERATOR_ADD        ? OP_ADD
                    : operation == OPERATOR_SUBTRACT ? OP_SUB
                    : operation == OPERATOR_MULTIPLY ? OP_MUL
                                                     : OP_DIV;
    return evaluate_arithmetic(opcode, TYPE_F64, (Scalar){.real = (double)a},
                               (Scalar){.real = (double)b})
        .real;
}

/* A long double holds every integer of 64 bits exactly. */
static bool relation_holds(Operator relation, long double a, long double b)
{
    if (relation == OPERATOR_EQUAL || relation == OPERATOR_NOT_EQUAL)
        return (a == b) == (relation == OPERATOR_EQUAL);
    bool takes_equal = relation == OPERATOR_LESS_EQUAL || relation == OPERATOR_GREATER_EQUAL;
    return (relation <= OPERATOR_LESS_EQUAL ? a < b : a > b) || (takes_equal && a == b);
}

static void fold_ordinals(Checker *checker, Expression *binary, Wide a, Wide b)
{
    Operator operation = binary->binary.operation;
    bool fails = ((operation == OPERATOR_DIV || operation == OPERATOR_MOD) && b == 0) ||
                 (operation == OPERATOR_MOD && b < 0 && binary->type == &INTEGER_TYPE);
    if (fails)
        return;
    if (operation >= OPERATOR_EQUAL)
        become_ordinal(binary, relation_holds(operation, (long double)a, (long double)b));
    else if (binary->type->kind == PASCAL_BOOLEAN)
        become_ordinal(binary, integer_result(operation, binary->type, a, b));
    else
        become_integer(checker, binary, integer_result(operation, binary->type, a, b));
}

static void fold_binary(Checker *checker, Expression *binary)
{
    const Expression *left = binary->binary.left, *right = binary->binary.right;
    Operator operation = binary->binary.operation;
    if (!is_constant(left) || !is_constant(right) || operation == OPERATOR_IN ||
        (!is_varying_string(binary->type) && !are_compatible(left->type, right->type)))
        return;
    if (is_varying_string(binary->type)) {
        Text text = {.arena = checker->arena};
        add_characters(&text, left);
        add_characters(&text, right);
        replace_node(binary, string_node(checker, binary->span, text_string(&text), text.length));
    } else if (is_ordinal(left->type) && is_ordinal(right->type)) {
        fold_ordinals(checker, binary, constant_value(left), constant_value(right));
    } else if (left->type->kind == PASCAL_REAL && right->type->kind == PASCAL_REAL) {
        long double a = left->constant.real, b = right->constant.real;
        if (operation >= OPERATOR_EQUAL)
            become_ordinal(binary, relation_holds(operation, a, b));
        else if (dialect_of(checker)->promotes_reals)
            become_real(binary, rounded_to(binary->type, real_result(operation, a, b)));
        else if (operation != OPERATOR_DIVIDE || b != 0)
            become_real(binary, iso_result(operation, a, b));
    }
}

static long double function_value(RequiredRoutine routine, const PascalType *type, long double x)
{
    static const struct {
        double (*plain)(double);
        long double (*extended)(long double);
    } FUNCTIONS[] = {[REQUIRED_ABS] = {fabs, fabsl},    [REQUIRED_SIN] = {sin, sinl},
                     [REQUIRED_COS] = {cos, cosl},      [REQUIRED_EXP] = {exp, expl},
                     [REQUIRED_LN] = {log, logl},       [REQUIRED_SQRT] = {sqrt, sqrtl},
                     [REQUIRED_ARCTAN] = {atan, atanl}, [REQUIRED_TRUNC] = {trunc, truncl},
                     [REQUIRED_ROUND] = {round, roundl}};
    if (routine == REQUIRED_SQR)
        return type == &REAL_TYPE ? (double)x * (double)x : rounded_to(type, x * x);
    assert(FUNCTIONS[routine].plain && FUNCTIONS[routine].extended);
    return type == &REAL_TYPE ? FUNCTIONS[routine].plain((double)x)
                              : FUNCTIONS[routine].extended(x);
}

static void fold_real_function(Checker *checker, Expression *call, long double argument)
{
    RequiredRoutine routine = call->call->callee->required;
    long double value = routine == REQUIRED_ROUND && dialect_of(checker)->rounds_to_int64
                            ? nearbyintl(argument)
                            : function_value(routine, call->type, argument);
    if (call->type->kind == PASCAL_REAL && isfinite(value))
        become_real(call, value);
    else if (call->type->kind == PASCAL_INTEGER && fabsl(value) < call->type->high)
        become_integer(checker, call, (int64_t)value);
}

static void fold_ordinal_function(Checker *checker, Expression *call, Wide argument)
{
    RequiredRoutine routine = call->call->callee->required;
    if (routine == REQUIRED_ABS) {
        become_integer(checker, call, argument < 0 ? -argument : argument);
    } else if (routine == REQUIRED_SQR) {
        if (argument <= INT64_MAX)
            become_integer(checker, call, argument * argument);
    } else if (routine == REQUIRED_ODD) {
        become_ordinal(call, argument & 1);
    } else {
        Wide value = argument + (routine == REQUIRED_SUCC) - (routine == REQUIRED_PRED);
        if (value >= call->type->low && value <= call->type->high)
            become_ordinal(call, value);
    }
}

static void fold_call(Checker *checker, Expression *expression)
{
    const PascalCall *call = expression->call;
    if (!call->callee || call->callee->kind != SYMBOL_REQUIRED_ROUTINE ||
        call->arguments.count != 1)
        return;
    const Expression *argument = call->arguments.items[0].value;
    if (is_constant(argument) && argument->type->kind == PASCAL_REAL)
        fold_real_function(checker, expression, argument->constant.real);
    else if (is_constant(argument) && is_ordinal(argument->type))
        fold_ordinal_function(checker, expression, constant_value(argument));
}

/* A real constant keeps all its digits until it is lowered, as in Free Pascal. */
static void fold_unary(Checker *checker, Expression *unary)
{
    const Expression *operand = unary->operand;
    if (!is_constant(operand) || !(is_ordinal(unary->type) || unary->type->kind == PASCAL_REAL))
        return;
    bool negates = unary->kind == EXPRESSION_NEGATE;
    if (operand->type->kind == PASCAL_REAL) {
        become_real(unary, negates ? -operand->constant.real : operand->constant.real);
        return;
    }
    Wide value = constant_value(operand);
    if (unary->type->kind == PASCAL_REAL)
        become_real(unary, (long double)value);
    else if (negates || unary->kind == EXPRESSION_PLUS)
        become_integer(checker, unary, negates ? -value : value);
    else if (unary->kind == EXPRESSION_NOT && unary->type->kind == PASCAL_BOOLEAN)
        become_ordinal(unary, !value);
    else if (unary->kind == EXPRESSION_NOT)
        become_integer(checker, unary, ~value);
    else if (unary->kind == EXPRESSION_CAST || always_fits(operand, unary->type))
        become_ordinal(unary, wrap_to_type(value, unary->type));
}

void fold_expression(Checker *checker, Expression *expression)
{
    if (!dialect_of(checker)->has_constant_expressions || expression->type == &UNKNOWN_TYPE)
        return;
    switch (expression->kind) {
    case EXPRESSION_BINARY:
        fold_binary(checker, expression);
        break;
    case EXPRESSION_CALL:
        fold_call(checker, expression);
        break;
    case EXPRESSION_TO_REAL:
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
    case EXPRESSION_CONVERT:
    case EXPRESSION_CAST:
        fold_unary(checker, expression);
        break;
    default:
        break;
    }
}

static void find_variation(void *context, const Expression *expression)
{
    bool *varies = context;
    const Symbol *root =
        expression->kind == EXPRESSION_ADDRESS ? root_symbol(expression->operand) : NULL;
    if (root && !root->owner->parent)
        return;
    *varies |= expression->kind == EXPRESSION_VARIABLE || expression->kind == EXPRESSION_CALL ||
               expression->kind == EXPRESSION_BOUND || expression->kind == EXPRESSION_WITH_RECORD;
    visit_operands(expression, find_variation, context);
}

/* For what is constant but has no Constant: a set, a routine, the address of a global. */
bool require_invariable(Checker *checker, const Expression *expression)
{
    bool varies = false;
    if (expression->type != &UNKNOWN_TYPE)
        find_variation(&varies, expression);
    if (varies)
        report_error(checker->diagnostics, expression->span.start, "%s is not a constant",
                     quote_expression(checker, expression));
    return !varies && expression->type != &UNKNOWN_TYPE;
}
