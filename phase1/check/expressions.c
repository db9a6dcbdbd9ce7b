/* Constants, names and accesses to variables (6.3, 6.5), and the conversion of values. */
#include <string.h>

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
    if (dialect_of(checker)->has_constant_expressions) {
        if (check_expression(checker, constant) == &UNKNOWN_TYPE ||
            constant->kind == EXPRESSION_CONSTANT)
            return constant->type;
        report_error(checker->diagnostics, constant->span.start, "%s is not a constant",
                     quote_expression(checker, constant));
        constant->type = &UNKNOWN_TYPE;
    } else if (constant->kind == EXPRESSION_NAME) {
        const Symbol *symbol = resolve(checker, constant->name, ROLE_CONSTANT, NULL);
        constant->type = symbol ? become_constant(constant, symbol) : &UNKNOWN_TYPE;
    } else if (constant->kind != EXPRESSION_CONSTANT) {
        check_constant(checker, constant->operand);
        constant->type = check_unary(checker, constant);
    }
    return constant->type;
}

static bool check_selecting(Checker *checker, Expression *constant, const PascalType *selector)
{
    const PascalType *type = check_constant(checker, constant);
    if (type == &UNKNOWN_TYPE || selector == &UNKNOWN_TYPE)
        return false;
    if (!are_compatible(type, selector))
        report_error(checker->diagnostics, constant->span.start,
                     "this constant must be of type %s, not %s", quote_type(checker, selector),
                     quote_type(checker, type));
    return are_compatible(type, selector);
}

static const Expression *find_overlap(ExpressionList earlier, Extent values)
{
    for (size_t i = 0; i < earlier.count; i++) {
        Extent other = case_values(earlier.items[i]);
        if (other.low <= values.high && values.low <= other.high)
            return earlier.items[i];
    }
    return NULL;
}

bool check_case_constant(Checker *checker, Expression *constant, const PascalType *selector,
                         CaseConstants *seen)
{
    bool is_range = constant->kind == EXPRESSION_RANGE;
    if (!check_selecting(checker, is_range ? constant->binary.left : constant, selector) ||
        (is_range && !check_selecting(checker, constant->binary.right, selector)))
        return false;
    Extent values = case_values(constant);
    if (values.low > values.high) {
        report_error(checker->diagnostics, constant->span.start, "this range is empty");
        return false;
    }
    const Expression *earlier = dictionary_get(&seen->values, &values.low, sizeof values.low);
    if (!earlier)
        earlier = find_overlap(is_range ? seen->all : seen->ranges, values);
    if (earlier) {
        int64_t other = case_values(earlier).low;
        report_error(
            checker->diagnostics, constant->span.start, "the case %s is listed twice",
            ordinal_text(checker->arena, selector, other > values.low ? other : values.low));
        report_note(checker->diagnostics, earlier->span.start, "it is first listed here");
        return false;
    }
    dictionary_put(checker->arena, &seen->values, &values.low, sizeof values.low, constant);
    LIST_PUSH(checker->arena, &seen->all, constant);
    if (is_range)
        LIST_PUSH(checker->arena, &seen->ranges, constant);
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
    return check_expression(checker, name);
}

/* ---- The result of a function as a variable ---- */

static const PascalRoutine *enclosing_function(const Checker *checker, const char *key)
{
    const PascalRoutine *routine = checker->routine;
    while (routine && !(routine->result && (!key || routine->name.key == key)))
        routine = routine->parent;
    return routine;
}

static bool become_result(Checker *checker, Expression *name, const PascalRoutine *function)
{
    mark_used(checker, function->result);
    name->kind = EXPRESSION_VARIABLE;
    name->symbol = function->result;
    name->type = function->result->type;
    return true;
}

static const PascalRoutine *own_function(const Checker *checker, const Expression *name)
{
    if (name->kind != EXPRESSION_NAME || name->name.unit)
        return NULL;
    const Symbol *symbol = look_up(checker->scope, name->name);
    return symbol && symbol->kind == SYMBOL_ROUTINE ? enclosing_function(checker, name->name.key)
                                                    : NULL;
}

bool check_own_name(Checker *checker, Expression *name)
{
    const PascalRoutine *function = own_function(checker, name);
    return function && become_result(checker, name, function);
}

/* Turbo Pascal would call the function, and nothing in the source tells which the author meant. */
static bool reads_own_result(Checker *checker, Expression *name)
{
    const PascalRoutine *function = own_function(checker, name);
    const Compilation *compilation = checker->compilation;
    if (!function || function->type->parameters.count > 0)
        return function && become_result(checker, name, function);
    if (!compilation->dialect->name_means_result)
        return false;
    if (compilation->options->standard == STANDARD_AUTO && !compilation->signs.mode)
        report_warning(checker->diagnostics, name->span.start,
                       "'%s' is the function's result here, as in Free Pascal; to call it, add "
                       "'()' or use --std=tp",
                       name->name.spelling);
    return become_result(checker, name, function);
}

/* Under Free Pascal's rules `Result` is declared in each function; under ISO's it hides nothing. */
static bool check_result_name(Checker *checker, Expression *name)
{
    const PascalRoutine *function = enclosing_function(checker, NULL);
    if (!function || strcmp(name->name.key, "result") != 0)
        return false;
    const Symbol *symbol = look_up(checker->scope, name->name);
    if (!dialect_of(checker)->has_result) {
        checker->compilation->signs.result |= !symbol;
        return false;
    }
    bool is_hidden = symbol && dialect_of(checker)->result_hides_outer_names &&
                     symbol->kind != SYMBOL_FIELD &&
                     (!symbol->owner || symbol->owner->depth < function->depth);
    return (!symbol || is_hidden) && become_result(checker, name, function);
}

/* ---- Accesses ---- */

static const PascalType *check_name(Checker *checker, Expression *name, Role role)
{
    if (dialect_of(checker)->result_is_variable &&
        (check_result_name(checker, name) ||
         (role == ROLE_VALUE ? reads_own_result : check_own_name)(checker, name)))
        return name->type;
    const Statement *with = NULL;
    Symbol *symbol = resolve(checker, name->name, role, &with);
    if (!symbol)
        return &UNKNOWN_TYPE;
    if (symbol->definition &&
        (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_VARIABLE)) {
        replace_node(name, symbol->definition);
        return symbol->type;
    }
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
    if (dialect_of(checker)->result_is_variable)
        check_own_name(checker, whole);
    const PascalType *type = dialect_of(checker)->selects_from_values
                                 ? check_expression(checker, whole)
                                 : check_access(checker, whole, ROLE_VARIABLE);
    if (type->kind == PASCAL_POINTER && type->element && wanted == &A_RECORD &&
        is_of_class(type->element, wanted) && dialect_of(checker)->follows_pointers)
        wrap_node(checker, whole, EXPRESSION_DEREFERENCE, type = type->element);
    if (is_of_class(type, wanted) && type != &NIL_TYPE)
        return true;
    if (type == &UNKNOWN_TYPE)
        return false;
    bool lacks_arrow =
        type->element && type->kind == PASCAL_POINTER && is_of_class(type->element, wanted);
    report_error(checker->diagnostics, span_after(whole->span).start,
                 "%s applies to %s, not to %s%s", selector, wanted->description,
                 quote_type_of(checker, whole), lacks_arrow ? "; is a '^' missing?" : "");
    return false;
}

/* `a[i..j]`, as the argument for an open array. */
static const PascalType *check_slice(Checker *checker, Expression *slice, Expression *row,
                                     const Expression *range)
{
    Expression *first = range->binary.left, *last = range->binary.right;
    Span span = slice->span;
    check_expression(checker, first);
    check_expression(checker, last);
    if (!require_class(checker, first, &AN_INTEGER, "the start of a slice") ||
        !require_class(checker, last, &AN_INTEGER, "the end of a slice"))
        return &UNKNOWN_TYPE;
    if (!is_row(row->type)) {
        refuse_extension(checker->compilation, span.start,
                         "a slice of a pointer or a conformant array");
        return &UNKNOWN_TYPE;
    }
    replace_node(slice, slice_node(checker, row, first, last));
    return slice->type;
}

/* Delphi follows a pointer to an array unasked. */
static void follow_array_pointer(Checker *checker, Expression *array)
{
    const PascalType *domain = array->type->element;
    if (array->type->kind == PASCAL_POINTER && domain->kind == PASCAL_ARRAY &&
        dialect_of(checker)->follows_pointers)
        wrap_node(checker, array, EXPRESSION_DEREFERENCE, domain);
}

static const PascalType *check_index(Checker *checker, Expression *component)
{
    Expression *array = component->index.array;
    Expression *subscript = component->index.subscript;
    bool is_sound = check_selected(
        checker, array, dialect_of(checker)->has_varying_rows ? &AN_INDEXABLE : &AN_ARRAY,
        "a subscript");
    if (subscript->kind == EXPRESSION_RANGE)
        return is_sound ? check_slice(checker, component, array, subscript) : &UNKNOWN_TYPE;
    check_expression(checker, subscript);
    if (!is_sound)
        return &UNKNOWN_TYPE;

    follow_array_pointer(checker, array);
    const PascalType *index = array->type->index ? array->type->index : &INT64_TYPE;
    bool may_overrun = dialect_of(checker)->has_raw_memory &&
                       !(component->span.switches & SWITCH_RANGE) && overruns(component);
    if (!are_compatible(index, subscript->type)) {
        report_error(checker->diagnostics, subscript->span.start,
                     "this subscript must be of type %s, not %s", quote_type(checker, index),
                     quote_type_of(checker, subscript));
        note_mismatch(checker, index, subscript);
    } else if (!may_overrun) {
        warn_if_out_of_range(checker, subscript, index, "index");
    }
    return array->type->element;
}

static const PascalType *check_qualified_constant(Checker *checker, Expression *component,
                                                  const PascalType *enumeration)
{
    const Identifier *name = component->field.name;
    SymbolList constants = enumeration->host->constants;
    for (size_t i = 0; i < constants.count; i++)
        if (constants.items[i]->name.key == name->key)
            return become_constant(component, constants.items[i]);
    report_error(checker->diagnostics, name->location, "the type %s has no constant '%s'",
                 quote_type(checker, enumeration), name->spelling);
    return &UNKNOWN_TYPE;
}

/* Such as `n.ToString`. */
static bool calls_helper(Checker *checker, const Expression *component)
{
    if (!has_word("tostring tointeger todouble toupper tolower tochararray length split substring "
                  "trim contains indexof replace startswith endswith maxvalue minvalue",
                  component->field.name->key))
        return false;
    Expression *subject = component->field.record;
    const PascalType *type = type_named_by(checker, subject);
    if (!type && !check_own_name(checker, subject))
        check_expression(checker, subject);
    type = type ? type : subject->type;
    if (is_number(type) || is_textual(type))
        refuse_extension(checker->compilation, component->field.name->location, "a type helper");
    return is_number(type) || is_textual(type);
}

static const PascalType *check_field(Checker *checker, Expression *component)
{
    Expression *record = component->field.record;
    const PascalType *named =
        dialect_of(checker)->has_qualified_names ? type_named_by(checker, record) : NULL;
    if (named && named->kind == PASCAL_ENUMERATION)
        return check_qualified_constant(checker, component, named);
    if ((dialect_of(checker)->has_qualified_names && calls_helper(checker, component)) ||
        !check_selected(checker, record, &A_RECORD, "'.'"))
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
    if (is_file(access->operand->type)) {
        access->kind = EXPRESSION_BUFFER;
        require_iso_rules(checker, access->span.start, "a buffer variable");
    }
    return access->operand->type->element;
}

/* `role` is for a name that stands alone; one with a selector must be a variable. */
static const PascalType *check_access(Checker *checker, Expression *access, Role role)
{
    resolve_qualifier(checker, access);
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

static const PascalType *check_by_kind(Checker *checker, Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_CALL:
        return dialect_of(checker)->has_overloads
                   ? check_extended_call(checker, expression)
                   : check_call(checker, expression->call, ROLE_FUNCTION);
    case EXPRESSION_SET:
        return check_set(checker, expression);
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
        check_expression(checker, expression->operand);
        return check_unary(checker, expression);
    case EXPRESSION_BINARY:
        return check_binary(checker, expression);
    case EXPRESSION_ADDRESS:
        return check_address(checker, expression);
    case EXPRESSION_VALUES:
    case EXPRESSION_FIELDS:
        report_error(checker->diagnostics, expression->span.start,
                     "this list of values does not fit the type that it is for");
        return &UNKNOWN_TYPE;
    default:
        return check_access(checker, expression, ROLE_VALUE);
    }
}

/* A literal, an argument that was tried as a file and a node of the checker's own may have their
 * types already. */
const PascalType *check_expression(Checker *checker, Expression *expression)
{
    if (expression->type)
        return expression->type;
    expression->type = check_by_kind(checker, expression);
    fold_expression(checker, expression);
    return expression->type;
}

/* Why the program may not change the variable, or NULL. */
static const char *object_to_change(const Expression *access)
{
    while (enclosing_variable(access) || (access->kind == EXPRESSION_INDEX &&
                                          access->index.array->type->kind == PASCAL_LONG_STRING))
        access = enclosing_variable(access) ? enclosing_variable(access) : access->index.array;
    if (access->kind == EXPRESSION_VARIABLE && access->symbol->is_constant &&
        access->type != &UNTYPED_TYPE)
        return ", not a 'const' parameter";
    return is_variable_access(access) ? NULL : "";
}

const PascalType *check_variable(Checker *checker, Expression *access, const char *what)
{
    resolve_qualifier(checker, access);
    if (access->kind == EXPRESSION_NAME && !access->type && !access->parenthesized)
        check_access(checker, access, ROLE_VARIABLE);
    if (check_expression(checker, access) == &UNKNOWN_TYPE)
        return access->type;
    take_cast_as_variable(checker, access);
    const char *objection =
        access->parenthesized ? ", without parentheses" : object_to_change(access);
    if (objection) {
        report_error(checker->diagnostics, access->span.start, "%s must be a variable%s", what,
                     objection);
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
    if (dialect_of(checker)->converts_implicitly)
        return target->kind != PASCAL_OPEN_ARRAY && target->kind != PASCAL_UNTYPED &&
               convert_value(checker, value, target);
    if (!is_assignable(target, value->type))
        return false;
    if (target->kind == PASCAL_REAL)
        convert_to_real(checker, value);
    warn_if_out_of_range(checker, value, target, "value");
    return true;
}
