/* The operations that the extensions add: on bits, strings and pointers, those that a program
 * declares, and addresses. */
#include "phase1/check/checker.h"

static bool is_literal(const Expression *text)
{
    return text->kind == EXPRESSION_CONSTANT && text->type->kind == PASCAL_ARRAY;
}

const PascalType *joined_type(const Expression *left, const Expression *right, Span span)
{
    PascalKind a = left->type->kind, b = right->type->kind;
    bool has_short = a == PASCAL_SHORT_STRING || b == PASCAL_SHORT_STRING;
    bool is_long = a == PASCAL_LONG_STRING || b == PASCAL_LONG_STRING ||
                   left->type->size > SHORT_STRING_TYPE.size ||
                   right->type->size > SHORT_STRING_TYPE.size ||
                   ((span.switches & SWITCH_LONG_STRINGS) &&
                    (!has_short || is_literal(left) || is_literal(right)));
    return is_long ? &LONG_STRING_TYPE : &SHORT_STRING_TYPE;
}

static bool is_comparison(Operator operation)
{
    return operation >= OPERATOR_EQUAL && operation < OPERATOR_IN;
}

static const PascalType *check_on_text(Checker *checker, Expression *binary)
{
    Expression *left = binary->binary.left, *right = binary->binary.right;
    Operator operation = binary->binary.operation;
    if (operation != OPERATOR_ADD && !is_comparison(operation))
        return NULL;
    convert_to_text(checker, left);
    convert_to_text(checker, right);
    return operation == OPERATOR_ADD ? joined_type(left, right, binary->span) : &BOOLEAN_TYPE;
}

static const PascalType *check_on_numbers(Checker *checker, Expression *binary)
{
    Expression *left = binary->binary.left, *right = binary->binary.right;
    Operator operation = binary->binary.operation;
    bool are_integers = left->type->kind == PASCAL_INTEGER && right->type->kind == PASCAL_INTEGER;
    if (are_integers && is_comparison(operation)) {
        balance_integers(checker, left, right);
        return &BOOLEAN_TYPE;
    }
    if (are_integers && operation != OPERATOR_DIVIDE && operation <= OPERATOR_SHR)
        return check_integer_operation(checker, binary);
    if (operation > OPERATOR_DIVIDE && !is_comparison(operation))
        return NULL;

    const PascalType *type = are_integers ? &REAL_TYPE : &SINGLE_TYPE;
    for (size_t i = 0; i < 2; i++) {
        const PascalType *operand = (i ? right : left)->type;
        type = operand->kind == PASCAL_REAL ? wider_real_type(type, operand) : type;
    }
    convert_value(checker, left, type);
    convert_value(checker, right, type);
    return is_comparison(operation) ? &BOOLEAN_TYPE : type;
}

static bool is_pointer(const Expression *value)
{
    return value->type->kind == PASCAL_POINTER && value->type != &NIL_TYPE;
}

/* The result of `@x + n` counts bytes, as `@x` is untyped to Free Pascal. */
static const PascalType *check_pointer_arithmetic(Checker *checker, Expression *binary)
{
    Expression *left = binary->binary.left, *right = binary->binary.right;
    bool subtracts = binary->binary.operation == OPERATOR_SUBTRACT;
    Expression *pointer = is_pointer(left) || subtracts ? left : right;
    Expression *other = pointer == left ? right : left;
    if (!is_pointer(pointer))
        return NULL;
    if (pointer->type->is_address)
        convert_value(checker, pointer, &POINTER_TYPE);
    if (other->type->kind == PASCAL_INTEGER)
        return pointer->type;
    return subtracts && is_pointer(other) && convert_value(checker, other, pointer->type)
               ? &INT64_TYPE
               : NULL;
}

static const PascalType *compare_references(Checker *checker, Expression *binary)
{
    Expression *left = binary->binary.left, *right = binary->binary.right;
    if (binary->binary.operation > OPERATOR_NOT_EQUAL && !(is_pointer(left) && is_pointer(right)))
        return NULL;
    bool agree = (left->type != &NIL_TYPE && convert_value(checker, right, left->type)) ||
                 convert_value(checker, left, right->type);
    return agree ? &BOOLEAN_TYPE : NULL;
}

/* `a <> b` is `not (a = b)` unless it is declared too. */
static bool apply_declared(Checker *checker, Expression *binary)
{
    const Expression *left = binary->binary.left, *right = binary->binary.right;
    Operator operation = binary->binary.operation;
    if (apply_declared_operator(checker, binary, operator_name(operation), left, right))
        return true;
    if (operation != OPERATOR_NOT_EQUAL ||
        !apply_declared_operator(checker, binary, "=", left, right))
        return false;
    if (require_class(checker, binary, &A_BOOLEAN, "the result of '='"))
        wrap_node(checker, binary, EXPRESSION_NOT, &BOOLEAN_TYPE);
    return true;
}

static const PascalType *check_predefined(Checker *checker, Expression *binary)
{
    const PascalType *left = binary->binary.left->type, *right = binary->binary.right->type;
    Operator operation = binary->binary.operation;
    if (is_number(left) && is_number(right))
        return check_on_numbers(checker, binary);
    if (is_textual(left) && is_textual(right) && !(is_pchar(left) && is_pchar(right)))
        return check_on_text(checker, binary);
    if (left->kind == PASCAL_BOOLEAN && right->kind == PASCAL_BOOLEAN && operation == OPERATOR_XOR)
        return &BOOLEAN_TYPE;
    if (operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT)
        return check_pointer_arithmetic(checker, binary);
    bool are_references = is_of_class(left, &A_REFERENCE) && is_of_class(right, &A_REFERENCE);
    return are_references && is_comparison(operation) ? compare_references(checker, binary) : NULL;
}

static const PascalType *join_arrays(Checker *checker, Expression *binary)
{
    Expression *left = binary->binary.left, *right = binary->binary.right;
    const PascalType *type = (left->type->kind == PASCAL_DYNAMIC_ARRAY ? left : right)->type;
    bool joins = binary->binary.operation == OPERATOR_ADD && type->kind == PASCAL_DYNAMIC_ARRAY &&
                 convert_value(checker, left, type) && convert_value(checker, right, type);
    return joins ? type : NULL;
}

/* The operands have been checked. NULL if no extension applies, and the standard must judge. */
const PascalType *check_extended_operation(Checker *checker, Expression *binary)
{
    if (binary->binary.left->type != &NIL_TYPE && binary->binary.right->type != &NIL_TYPE) {
        call_if_function(checker, binary->binary.left);
        call_if_function(checker, binary->binary.right);
    }
    const PascalType *left = binary->binary.left->type, *right = binary->binary.right->type;
    const PascalType *type = check_predefined(checker, binary);
    bool is_standard = (is_ordinal(left) || left->kind == PASCAL_SET) && !is_number(left) &&
                       left->kind == right->kind;
    if (type || is_standard)
        return type;
    return apply_declared(checker, binary) ? binary->type : join_arrays(checker, binary);
}

/* The same for a sign or `not`. */
const PascalType *check_extended_unary(Checker *checker, Expression *unary)
{
    const Expression *operand = unary->operand;
    const PascalType *type = operand->type;
    if (type->kind == PASCAL_INTEGER && unary->kind == EXPRESSION_NOT) {
        if (operand->kind == EXPRESSION_CONSTANT)
            return type;
        const PascalType *host = type->host;
        Expression *ones = ordinal_node(checker, unary->span, host, wrap_to_type(-1, host));
        replace_node(unary, binary_node(checker, unary->span, operand, OPERATOR_XOR, ones));
        return check_integer_operation(checker, unary);
    }
    if (is_number(type) && unary->kind != EXPRESSION_NOT)
        return unary->kind == EXPRESSION_NEGATE && type->kind == PASCAL_INTEGER
                   ? negated_type(checker, operand)
                   : type;
    const char *name = unary->kind == EXPRESSION_NOT    ? "not"
                       : unary->kind == EXPRESSION_PLUS ? "+"
                                                        : "-";
    bool is_standard = type->kind == PASCAL_BOOLEAN || type == &UNKNOWN_TYPE;
    return !is_standard && apply_declared_operator(checker, unary, name, operand, NULL)
               ? unary->type
               : NULL;
}

/* In Turbo Pascal and Delphi, `@` before a procedural variable only keeps it from being called, as
 * a cast to its own type does. */
const PascalType *check_address(Checker *checker, Expression *address)
{
    if (take_as_routine(checker, address, NULL))
        return address->type;
    Expression *operand = address->operand;
    const PascalType *type = check_expression(checker, operand);
    take_cast_as_variable(checker, operand);
    if (type == &UNKNOWN_TYPE)
        return type;
    if (!is_variable_access(operand)) {
        report_error(checker->diagnostics, operand->span.start,
                     "only a variable or a routine has an address");
        return &UNKNOWN_TYPE;
    }
    if (type->kind == PASCAL_PROCEDURAL && !dialect_of(checker)->name_means_result) {
        address->kind = EXPRESSION_CAST;
        return type;
    }
    PascalType *pointer = new_type(checker, PASCAL_POINTER, (Span){0});
    pointer->size = POINTER_TYPE.size;
    pointer->element =
        type->kind == PASCAL_OPEN_ARRAY || type->kind == PASCAL_CONFORMANT ? &UNTYPED_TYPE : type;
    pointer->is_address = true;
    return pointer;
}
