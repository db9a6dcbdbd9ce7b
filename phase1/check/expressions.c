/* Constants, names and accesses to variables (6.3, 6.5), and the conversion of values. */
#include "phase1/check/checker.h"

static const PascalType *check_access(Checker *checker, Expression *access, Role role);

static const PascalType *become_constant(Expression *expression, const Symbol *constant)
{
    expression->kind = EXPRESSION_CONSTANT;
    expression->constant = constant->value;
    return constant->type;
}

const PascalType *check_constant(Checker *checker, Expression *constant)
{
    if (constant->kind == EXPRESSION_NAME) {
        const Symbol *symbol = resolve(checker, constant->name, ROLE_CONSTANT, NULL);
        constant->type = symbol ? become_constant(constant, symbol) : &UNKNOWN_TYPE;
    } else if (constant->kind != EXPRESSION_CONSTANT) {
        check_constant(checker, constant->operand);
        constant->type = check_unary(checker, constant);
    }
    return constant->type;
}

bool check_case_constant(Checker *checker, Expression *constant, const PascalType *selector,
                         Dictionary *seen)
{
    const PascalType *type = check_constant(checker, constant);
    if (type == &UNKNOWN_TYPE || selector == &UNKNOWN_TYPE)
        return false;
    if (!are_compatible(type, selector)) {
        report_error(checker->diagnostics, constant->span.start,
                     "this constant must be of type %s, not %s", quote_type(checker, selector),
                     quote_type(checker, type));
        return false;
    }
    int64_t value = constant->constant.ordinal;
    const Expression *earlier = dictionary_get(seen, &value, sizeof value);
    if (earlier) {
        report_error(checker->diagnostics, constant->span.start, "the case %s is listed twice",
                     ordinal_text(checker->arena, type, value));
        report_note(checker->diagnostics, earlier->span.start, "it is first listed here");
        return false;
    }
    dictionary_put(checker->arena, seen, &value, sizeof value, constant);
    return true;
}

static void become_field(Checker *checker, Expression *name, const Symbol *field,
                         const Statement *with)
{
    const Expression *opened = with->with.record;
    Expression *record = NEW(checker->arena, Expression);
    *record =
        (Expression){EXPRESSION_WITH_RECORD, .span = opened->span, opened->type, .with = with};
    name->kind = EXPRESSION_FIELD;
    name->field.record = record;
    name->field.name = &field->name;
    name->field.symbol = field;
}

static const PascalType *become_call(Checker *checker, Expression *name)
{
    PascalCall *call = NEW(checker->arena, PascalCall);
    call->name = name->name;
    name->kind = EXPRESSION_CALL;
    name->call = call;
    return check_call(checker, call, ROLE_FUNCTION);
}

static const PascalType *check_name(Checker *checker, Expression *name, Role role)
{
    const Statement *with = NULL;
    Symbol *symbol = resolve(checker, name->name, role, &with);
    if (!symbol)
        return &UNKNOWN_TYPE;
    if (symbol->kind == SYMBOL_CONSTANT)
        return become_constant(name, symbol);
    if (symbol->type->kind == PASCAL_ROUTINE)
        return become_call(checker, name);
    if (symbol->kind == SYMBOL_FIELD) {
        become_field(checker, name, symbol, with);
    } else {
        name->kind = symbol->kind == SYMBOL_BOUND ? EXPRESSION_BOUND : EXPRESSION_VARIABLE;
        name->symbol = symbol;
    }
    return symbol->type;
}

/* Checks what a selector applies to. A pointer in place of its variable gets a hint. */
static bool check_selected(Checker *checker, Expression *whole, const TypeClass *wanted,
                           const char *selector)
{
    const PascalType *type = check_access(checker, whole, ROLE_VARIABLE);
    if (is_of_class(type, wanted))
        return true;
    if (type == &UNKNOWN_TYPE)
        return false;
    bool lacks_arrow = type->kind == PASCAL_POINTER && is_of_class(type->element, wanted);
    report_error(checker->diagnostics, span_after(whole->span).start,
                 "%s applies to %s, not to %s%s", selector, wanted->description,
                 quote_type_of(checker, whole), lacks_arrow ? "; is a '^' missing?" : "");
    return false;
}

static const PascalType *check_index(Checker *checker, Expression *component)
{
    Expression *array = component->index.array;
    Expression *subscript = component->index.subscript;
    bool is_sound = check_selected(checker, array, &AN_ARRAY, "a subscript");
    check_expression(checker, subscript);
    if (!is_sound)
        return &UNKNOWN_TYPE;

    const PascalType *index = array->type->index;
    if (are_compatible(index, subscript->type)) {
        warn_if_out_of_range(checker, subscript, index, "index");
    } else {
        report_error(checker->diagnostics, subscript->span.start,
                     "this subscript must be of type %s, not %s", quote_type(checker, index),
                     quote_type_of(checker, subscript));
        note_mismatch(checker, index, subscript);
    }
    return array->type->element;
}

static const PascalType *check_field(Checker *checker, Expression *component)
{
    Expression *record = component->field.record;
    if (!check_selected(checker, record, &A_RECORD, "'.'"))
        return &UNKNOWN_TYPE;
    const Symbol *field = map_get(&record->type->members_by_name, component->field.name->key);
    if (!field) {
        report_missing_field(checker, record, *component->field.name);
        return &UNKNOWN_TYPE;
    }
    component->field.symbol = field;
    return field->type;
}

static const PascalType *check_dereference(Checker *checker, Expression *access)
{
    if (!check_selected(checker, access->operand, &A_POINTER_OR_FILE, "'^'"))
        return &UNKNOWN_TYPE;
    if (is_file(access->operand->type))
        access->kind = EXPRESSION_BUFFER;
    return access->operand->type->element;
}

/* `role` is for a name that stands alone; one with a selector must be a variable. */
static const PascalType *check_access(Checker *checker, Expression *access, Role role)
{
    if (access->kind == EXPRESSION_NAME)
        access->type = check_name(checker, access, role);
    else if (access->kind == EXPRESSION_INDEX)
        access->type = check_index(checker, access);
    else if (access->kind == EXPRESSION_FIELD)
        access->type = check_field(checker, access);
    else
        access->type = check_dereference(checker, access);
    return access->type;
}

const PascalType *check_expression(Checker *checker, Expression *expression)
{
    if (expression->type) /* a literal, or an argument that was tried as a file */
        return expression->type;
    switch (expression->kind) {
    case EXPRESSION_CALL:
        return expression->type = check_call(checker, expression->call, ROLE_FUNCTION);
    case EXPRESSION_SET:
        return expression->type = check_set(checker, expression);
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
        check_expression(checker, expression->operand);
        return expression->type = check_unary(checker, expression);
    case EXPRESSION_BINARY:
        return expression->type = check_binary(checker, expression);
    default:
        return check_access(checker, expression, ROLE_VALUE);
    }
}

const PascalType *check_variable(Checker *checker, Expression *access, const char *what)
{
    if (access->kind == EXPRESSION_NAME && !access->type && !access->parenthesized)
        return check_access(checker, access, ROLE_VARIABLE);
    if (check_expression(checker, access) != &UNKNOWN_TYPE && !is_variable_access(access)) {
        report_error(checker->diagnostics, access->span.start, "%s must be a variable%s", what,
                     access->parenthesized ? ", without parentheses" : "");
        access->type = &UNKNOWN_TYPE;
    }
    return access->type;
}

void convert_to_real(Checker *checker, Expression *value)
{
    if (value->type->kind != PASCAL_INTEGER)
        return;
    Expression *integer = NEW(checker->arena, Expression);
    *integer = *value;
    value->kind = EXPRESSION_TO_REAL;
    value->operand = integer;
    value->type = &REAL_TYPE;
}

bool coerce(Checker *checker, Expression *value, const PascalType *target)
{
    if (!is_assignable(target, value->type))
        return false;
    if (target->kind == PASCAL_REAL)
        convert_to_real(checker, value);
    warn_if_out_of_range(checker, value, target, "value");
    return true;
}
