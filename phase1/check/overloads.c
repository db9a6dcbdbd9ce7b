/* Calls in the dialects with extensions: which of several routines is meant, default and untyped
 * parameters, open arrays, calls through a variable, and casts, which look like calls. */
#include <string.h>

#include "phase1/check/checker.h"

enum { UNTYPED_COST = 3000, LENIENT_COST = 100 };

/* ---- Routines as values ---- */

static const PascalType *become_procedural(Checker *checker, Expression *name,
                                           const Symbol *routine)
{
    PascalProgram *program = checker->program;
    if (routine->kind != SYMBOL_ROUTINE || routine->routine->parent != program->block) {
        report_error(checker->diagnostics, name->span.start,
                     "only a routine that is declared at the outermost level can be a value");
        return name->type = &UNKNOWN_TYPE;
    }
    if (!routine->routine->number) {
        LIST_PUSH(checker->arena, &program->numbered, routine->routine);
        routine->routine->number = program->numbered.count;
    }
    PascalType *type = new_type(checker, PASCAL_PROCEDURAL, (Span){0});
    *type = *routine->type;
    type->kind = PASCAL_PROCEDURAL;
    name->kind = EXPRESSION_ROUTINE;
    name->symbol = (Symbol *)routine;
    return name->type = type;
}

/* Makes `f` or `@f` a value if f is a routine. `wanted` may be NULL. */
bool take_as_routine(Checker *checker, Expression *expression, const PascalType *wanted)
{
    Expression *name = expression->kind == EXPRESSION_ADDRESS ? expression->operand : expression;
    if (expression->type)
        return false;
    resolve_qualifier(checker, name);
    const Symbol *routine =
        name->kind == EXPRESSION_NAME ? look_up(checker->scope, name->name) : NULL;
    if (!routine || !is_routine_name(routine))
        return false;
    const Symbol *fitting = routine;
    while (wanted && fitting && !have_same_signature(fitting->type, wanted))
        fitting = fitting->next_overload;
    const PascalType *result = routine->type->result;
    if (name == expression && !fitting && result && result->kind == PASCAL_PROCEDURAL)
        return false;
    become_procedural(checker, expression, fitting ? fitting : routine);
    return true;
}

const PascalType *check_value_for(Checker *checker, Expression *value, const PascalType *target)
{
    if (target && target->kind == PASCAL_PROCEDURAL)
        take_as_routine(checker, value, target);
    return check_expression(checker, value);
}

/* Turbo Pascal and Delphi call a procedural value without parentheses, where it is of no use
 * itself. */
bool call_if_function(Checker *checker, Expression *value)
{
    const PascalType *type = value->type;
    if (type->kind != PASCAL_PROCEDURAL || !type->result || type->parameters.count > 0 ||
        value->kind == EXPRESSION_ROUTINE || value->kind == EXPRESSION_CAST ||
        dialect_of(checker)->name_means_result)
        return false;
    PascalCall *call = NEW(checker->arena, PascalCall);
    call->through = copy_node(checker, value);
    *value = (Expression){EXPRESSION_CALL, .span = value->span, .call = call};
    check_expression(checker, value);
    return true;
}

/* ---- Arguments ---- */

/* A var parameter takes a shorter string, and `Pointer` any pointer. */
static bool is_lenient_match(const PascalType *type, const PascalType *formal)
{
    return type->kind == formal->kind &&
           (type->kind == PASCAL_SHORT_STRING ||
            (type->kind == PASCAL_POINTER &&
             (formal->element == &UNTYPED_TYPE || type->element == &UNTYPED_TYPE)));
}

static int argument_cost(Checker *checker, const Expression *argument, const Symbol *formal)
{
    const PascalType *type = argument->type, *wanted = formal->type;
    if (wanted == &UNTYPED_TYPE)
        return UNTYPED_COST;
    if (formal->kind != SYMBOL_VAR_PARAMETER)
        return conversion_cost(checker, argument, wanted);
    if (wanted->kind == PASCAL_OPEN_ARRAY)
        return are_equivalent(is_row(type) ? type->element : type, wanted->element) ? 1
                                                                                    : NO_CONVERSION;
    if (are_equivalent(type, wanted))
        return 0;
    return is_lenient_match(type, wanted) ? LENIENT_COST : NO_CONVERSION;
}

static void check_reference_argument(Checker *checker, Expression *argument, const Symbol *formal)
{
    const Expression *whole = argument;
    if (check_own_name(checker, argument) || !argument->type)
        check_expression(checker, argument);
    if (formal->is_constant) {
        take_cast_as_variable(checker, argument);
    } else {
        whole = argument->kind == EXPRESSION_SLICE ? argument->slice.row : argument;
        if (check_variable(checker, (Expression *)whole, "the argument of a 'var' parameter") ==
            &UNKNOWN_TYPE)
            return;
    }
    int cost = argument_cost(checker, argument, formal);
    if (cost == NO_CONVERSION)
        refuse_argument(checker, argument, formal,
                        is_assignable(formal->type, argument->type) ? "; the types must be the same"
                                                                    : "");
    else if (cost == LENIENT_COST)
        wrap_node(checker, argument, EXPRESSION_OVERLAY, formal->type);
}

void check_extended_argument(Checker *checker, Expression *argument, const Symbol *formal)
{
    if (formal->kind == SYMBOL_VAR_PARAMETER) {
        check_reference_argument(checker, argument, formal);
        return;
    }
    check_value_for(checker, argument, formal->type);
    if (!convert_value(checker, argument, formal->type))
        refuse_argument(checker, argument, formal, "");
}

size_t required_argument_count(const PascalType *routine)
{
    size_t count = routine->parameters.count;
    while (count > 0 && routine->parameters.items[count - 1]->definition)
        count--;
    return count;
}

/* ---- Overloads ---- */

/* The routines of one name, the innermost first. They end at a scope that hides the outer ones.
 * `*beyond` is set to a predefined routine that none hides. */
static SymbolList collect_overloads(Checker *checker, Identifier name, const Symbol **beyond)
{
    SymbolList found = {0};
    for (const Scope *scope = name.unit ? name.unit->exports : checker->scope; scope;
         scope = scope->outer) {
        Symbol *symbol = map_get(&scope->symbols, name.key);
        bool goes_on = !symbol || scope->continues;
        if (symbol && symbol->kind != SYMBOL_ROUTINE) {
            *beyond = is_routine_name(symbol) ? symbol : NULL;
            break;
        }
        for (; symbol; symbol = symbol->next_overload) {
            LIST_PUSH(checker->arena, &found, symbol);
            goes_on |= symbol->overloads;
        }
        if (!goes_on)
            break;
    }
    return found;
}

SymbolList visible_operators(Checker *checker, const char *name)
{
    const Symbol *beyond = NULL;
    return collect_overloads(checker, name_identifier(checker->compilation, name, (Location){0}),
                             &beyond);
}

static int call_cost(Checker *checker, ArgumentList arguments, const PascalType *routine)
{
    if (arguments.count < required_argument_count(routine) ||
        arguments.count > routine->parameters.count)
        return NO_CONVERSION;
    int total = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        int cost = argument_cost(checker, arguments.items[i].value, routine->parameters.items[i]);
        if (cost == NO_CONVERSION)
            return cost;
        total += cost;
    }
    return total;
}

/* The arguments have been checked. Of equally good routines the first is taken. */
static const Symbol *cheapest(Checker *checker, SymbolList candidates, ArgumentList arguments)
{
    const Symbol *best = NULL;
    int least = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        int cost = call_cost(checker, arguments, candidates.items[i]->type);
        if (cost != NO_CONVERSION && (!best || cost < least)) {
            best = candidates.items[i];
            least = cost;
        }
    }
    return best;
}

static const PascalType *procedural_formal(SymbolList candidates, size_t position)
{
    for (size_t i = 0; i < candidates.count; i++) {
        SymbolList formals = candidates.items[i]->type->parameters;
        if (position < formals.count && formals.items[position]->type->kind == PASCAL_PROCEDURAL)
            return formals.items[position]->type;
    }
    return NULL;
}

/* NULL after an error. */
static const Symbol *choose_overload(Checker *checker, const PascalCall *call)
{
    const Symbol *beyond = NULL;
    SymbolList candidates = {0};
    for (const Symbol *symbol = call->callee; symbol; symbol = symbol->next_overload)
        LIST_PUSH(checker->arena, &candidates, (Symbol *)symbol);
    if (!call->callee)
        candidates = collect_overloads(checker, call->name, &beyond);
    if (candidates.count == 1 && !beyond)
        return candidates.items[0];

    for (size_t i = 0; i < call->arguments.count; i++)
        check_value_for(checker, call->arguments.items[i].value, procedural_formal(candidates, i));
    const Symbol *best = cheapest(checker, candidates, call->arguments);
    if (!best && !beyond) {
        report_error(checker->diagnostics, call->name.location,
                     "no routine '%s' takes these arguments", call->name.spelling);
        note_declaration(checker,
                         call->callee ? call->callee : look_up(checker->scope, call->name));
    }
    return best ? best : beyond;
}

/* `right` is NULL for an operator with one operand. */
bool apply_declared_operator(Checker *checker, Expression *whole, const char *name,
                             const Expression *left, const Expression *right)
{
    Argument operands[] = {{.value = (Expression *)left}, {.value = (Expression *)right}};
    const Symbol *chosen = cheapest(checker, visible_operators(checker, name),
                                    (ArgumentList){operands, .count = right ? 2 : 1});
    if (!chosen)
        return false;
    Expression *call = CALL_NODE(checker, whole->span, chosen, left, right);
    call->type = check_resolved_call(checker, call->call);
    replace_node(whole, call);
    return true;
}

/* ---- Calls ---- */

static const PascalType *check_call_through(Checker *checker, PascalCall *call)
{
    const PascalType *type = check_expression(checker, call->through);
    call->name =
        name_identifier(checker->compilation, span_text(checker->arena, call->through->span),
                        call->through->span.start);
    if (type->kind == PASCAL_PROCEDURAL) {
        call->callee = new_symbol(checker, SYMBOL_VARIABLE, call->name, type);
        return check_resolved_call(checker, call);
    }
    if (type != &UNKNOWN_TYPE)
        report_error(checker->diagnostics, call->name.location, "%s is %s, not a routine",
                     quote_expression(checker, call->through), quote_type(checker, type));
    check_arguments_alone(checker, call);
    return &UNKNOWN_TYPE;
}

/* Sets the callee, or `through` for a call of a value; after an error, neither. */
static void find_callee(Checker *checker, PascalCall *call, Span span, Role role)
{
    if (call->through)
        resolve_qualifier(checker, call->through);
    if (call->through && call->through->kind == EXPRESSION_NAME) {
        call->name = call->through->name;
        call->through = NULL;
    }
    if (call->through)
        return;
    const Symbol *symbol = call->callee ? call->callee : look_up(checker->scope, call->name);
    if (symbol && symbol->kind == SYMBOL_ROUTINE) {
        call->callee = choose_overload(checker, call);
    } else if (symbol && (is_routine_name(symbol) ||
                          (symbol->kind == SYMBOL_TYPE && role == ROLE_FUNCTION))) {
        call->callee = symbol;
    } else if (symbol && symbol->type->kind == PASCAL_PROCEDURAL && symbol->kind != SYMBOL_TYPE) {
        span.length = (uint32_t)strlen(call->name.spelling);
        call->through = new_node(checker, span, (Expression){EXPRESSION_NAME, .name = call->name});
    } else {
        resolve(checker, call->name, role, NULL);
        check_arguments_alone(checker, call);
    }
}

static const PascalType *check_cast(Checker *checker, Expression *whole)
{
    const PascalCall *call = whole->call;
    if (!check_argument_count(checker, call, 1, 1))
        return &UNKNOWN_TYPE;
    const PascalType *target = named_type(call->callee, whole->span);
    Expression *value = call->arguments.items[0].value;
    check_no_width(checker, &call->arguments.items[0]);
    if (check_value_for(checker, value, target) == &UNKNOWN_TYPE || target == &UNKNOWN_TYPE)
        return &UNKNOWN_TYPE;
    if (!cast_value(checker, value, target)) {
        report_error(checker->diagnostics, whole->span.start, "%s cannot be cast to %s",
                     quote_type_of(checker, value), quote_type(checker, target));
        return &UNKNOWN_TYPE;
    }
    replace_node(whole, value);
    return whole->type;
}

/* `T.Create(a, b)`, for a dynamic array, is the cast `T([a, b])`. */
static void take_creation_as_cast(Checker *checker, PascalCall *call, Span span)
{
    Expression *callee = call->through;
    if (!callee || callee->kind != EXPRESSION_FIELD ||
        strcmp(callee->field.name->key, "create") != 0)
        return;
    const PascalType *type = type_named_by(checker, callee->field.record);
    if (!type || type->kind != PASCAL_DYNAMIC_ARRAY)
        return;
    Expression *list = new_node(checker, span, (Expression){.kind = EXPRESSION_SET});
    for (size_t i = 0; i < call->arguments.count; i++)
        LIST_PUSH(checker->arena, &list->members,
                  (SetMember){.first = call->arguments.items[i].value});
    *call = (PascalCall){.name = callee->field.record->name};
    LIST_PUSH(checker->arena, &call->arguments, (Argument){.value = list});
}

const PascalType *check_extended_call(Checker *checker, Expression *whole)
{
    PascalCall *call = whole->call;
    take_creation_as_cast(checker, call, whole->span);
    find_callee(checker, call, whole->span, ROLE_FUNCTION);
    const Symbol *callee = call->callee;
    if (!callee && !call->through)
        return &UNKNOWN_TYPE;
    if (callee && callee->kind == SYMBOL_TYPE)
        return check_cast(checker, whole);
    if (callee && callee->type->result && callee->kind == SYMBOL_INTRINSIC)
        return check_intrinsic_function(checker, whole);
    if (callee && callee->type->result && callee->kind == SYMBOL_REQUIRED_ROUTINE)
        return check_extended_function(checker, whole);

    const PascalType *result = !callee                ? check_call_through(checker, call)
                               : callee->type->result ? check_resolved_call(checker, call)
                                                      : NULL;
    if (!result)
        report_error(checker->diagnostics, call->name.location,
                     "'%s' is a procedure, not a function", call->name.spelling);
    return result ? result : &UNKNOWN_TYPE;
}

/* Returns what replaces the statement, or NULL. A declared function may drop its result. */
Statement *check_extended_call_statement(Checker *checker, Statement *statement)
{
    PascalCall *call = statement->call;
    find_callee(checker, call, statement->span, ROLE_PROCEDURE);
    if (call->through)
        check_call_through(checker, call);
    else if (call->callee && call->callee->kind == SYMBOL_INTRINSIC)
        return rewrite_intrinsic_procedure(checker, statement);
    else if (call->callee && call->callee->kind == SYMBOL_REQUIRED_ROUTINE)
        return rewrite_required_procedure(checker, statement);
    else if (call->callee)
        check_resolved_call(checker, call);
    return NULL;
}
