/* Calls, and the match of arguments to parameters (6.6.3). */
#include <string.h>

#include "phase1/check/checker.h"

void check_no_width(Checker *checker, const Argument *argument)
{
    if (argument->width)
        report_error(checker->diagnostics, argument->width->span.start,
                     "a field width is allowed only in writing to a text file");
}

/* For a call that is in error: finds the slips within its arguments. A name alone
 * is passed over, since it might have been a routine. */
void check_arguments_alone(Checker *checker, const PascalCall *call)
{
    for (size_t i = 0; i < call->arguments.count; i++)
        if (call->arguments.items[i].value->kind != EXPRESSION_NAME)
            check_expression(checker, call->arguments.items[i].value);
}

bool check_argument_count(Checker *checker, const PascalCall *call, size_t least, size_t most)
{
    size_t count = call->arguments.count;
    if (count >= least && count <= most)
        return true;
    size_t wanted = count < least ? least : most;
    const char *bound = least == most ? "" : count < least ? "at least " : "at most ";
    report_error(checker->diagnostics,
                 count > most ? call->arguments.items[most].value->span.start : call->name.location,
                 "'%s' takes %s%zu argument%s, but is given %zu", call->name.spelling, bound,
                 wanted, wanted == 1 ? "" : "s", count);
    note_declaration(checker, call->callee);
    check_arguments_alone(checker, call);
    return false;
}

static const char *describe_parameter(const Checker *checker, const Symbol *parameter)
{
    return arena_format(checker->arena, "the %sparameter '%s'",
                        parameter->kind == SYMBOL_VAR_PARAMETER ? "'var' " : "",
                        parameter->name.spelling);
}

void refuse_argument(Checker *checker, const Expression *argument, const Symbol *parameter,
                     const char *hint)
{
    report_error(checker->diagnostics, argument->span.start,
                 "cannot pass %s to %s, which has type %s%s", quote_type_of(checker, argument),
                 describe_parameter(checker, parameter), quote_type(checker, parameter->type),
                 hint);
    if (!*hint)
        note_mismatch(checker, parameter->type, argument);
    note_declaration(checker, parameter);
}

static void check_conformity(Checker *checker, const Expression *argument, const Symbol *parameter)
{
    if (!is_conformable(parameter->type, argument->type)) {
        bool differs_in_packing =
            is_array(argument->type) && argument->type->packed != parameter->type->packed;
        refuse_argument(checker, argument, parameter,
                        differs_in_packing ? "; both must be packed, or neither" : "");
    } else if (parameter->kind == SYMBOL_VALUE_PARAMETER &&
               argument->type->kind == PASCAL_CONFORMANT) {
        report_error(checker->diagnostics, argument->span.start,
                     "a conformant array can be passed on only to a 'var' parameter");
        note_declaration(checker, parameter);
    }
}

static void check_value_argument(Checker *checker, Expression *argument, const Symbol *parameter)
{
    check_expression(checker, argument);
    if (parameter->type->kind == PASCAL_CONFORMANT)
        check_conformity(checker, argument, parameter);
    else if (!coerce(checker, argument, parameter->type))
        refuse_argument(checker, argument, parameter, "");
}

static void check_var_argument(Checker *checker, Expression *argument, const Symbol *parameter)
{
    const PascalType *type = check_variable(checker, argument, "the argument of a 'var' parameter");
    if (type == &UNKNOWN_TYPE || parameter->type == &UNKNOWN_TYPE)
        return;
    threaten(checker, argument, "passed as a 'var' argument");

    const Expression *whole = enclosing_variable(argument);
    if (whole && whole->type->packed)
        report_error(checker->diagnostics, argument->span.start,
                     "a component of a packed %s cannot be a 'var' argument",
                     is_array(whole->type) ? "array" : "record");
    else if (argument->kind == EXPRESSION_FIELD && argument->field.symbol->selects)
        report_error(checker->diagnostics, argument->span.start,
                     "the tag of a variant part cannot be a 'var' argument");
    else if (parameter->type->kind == PASCAL_CONFORMANT)
        check_conformity(checker, argument, parameter);
    else if (type != parameter->type)
        refuse_argument(checker, argument, parameter,
                        is_assignable(parameter->type, type) ? "; the types must be the same" : "");
}

static void check_routine_argument(Checker *checker, Expression *argument, const Symbol *parameter)
{
    argument->type = &UNKNOWN_TYPE;
    if (argument->kind != EXPRESSION_NAME || argument->parenthesized) {
        report_error(checker->diagnostics, argument->span.start, "%s takes the name of a %s",
                     describe_parameter(checker, parameter),
                     parameter->type->result ? "function" : "procedure");
        note_declaration(checker, parameter);
        return;
    }
    Symbol *routine = resolve(checker, argument->name, ROLE_ROUTINE, NULL);
    if (!routine)
        return;
    if (routine->kind != SYMBOL_ROUTINE_PARAMETER &&
        (!routine->routine || routine->routine->is_library)) {
        report_error(
            checker->diagnostics, argument->span.start,
            "the required routine '%s' cannot be an argument; pass a routine that calls it",
            routine->name.spelling);
        return;
    }
    routine->passed = true;
    argument->kind = EXPRESSION_ROUTINE;
    argument->symbol = routine;
    argument->type = routine->type;
    if (!are_congruent(parameter->type, routine->type)) {
        report_error(checker->diagnostics, argument->span.start,
                     "the heading %s does not match that of the parameter, %s",
                     quote_type(checker, routine->type), quote_type(checker, parameter->type));
        report_note(checker->diagnostics, parameter->name.location,
                    "the parameters must agree section by section, in kind, number and type");
    }
}

/* The arrays of one conformant section share their bounds. */
static void check_shared_bounds(Checker *checker, const Expression *before,
                                const Expression *argument, const Symbol *parameter)
{
    const PascalType *a = before->type;
    const PascalType *b = argument->type;
    bool are_like_strings = before->kind == EXPRESSION_CONSTANT &&
                            argument->kind == EXPRESSION_CONSTANT && are_compatible(a, b);
    if (a == b || are_like_strings || !is_array(a) || !is_array(b))
        return;
    report_error(checker->diagnostics, argument->span.start,
                 "the arguments of one conformant section must have the same type, not %s and %s",
                 quote_type_of(checker, before), quote_type_of(checker, argument));
    note_declaration(checker, parameter);
}

static void check_arguments(Checker *checker, PascalCall *call)
{
    SymbolList parameters = call->callee->type->parameters;
    if (!check_argument_count(checker, call, required_argument_count(call->callee->type),
                              parameters.count))
        return;
    while (call->arguments.count < parameters.count) {
        Expression *standard =
            copy_node(checker, parameters.items[call->arguments.count]->definition);
        LIST_PUSH(checker->arena, &call->arguments, (Argument){.value = standard});
    }
    for (size_t i = 0; i < parameters.count; i++) {
        const Symbol *parameter = parameters.items[i];
        Expression *argument = call->arguments.items[i].value;
        check_no_width(checker, &call->arguments.items[i]);
        if (dialect_of(checker)->converts_implicitly &&
            parameter->type->kind != PASCAL_CONFORMANT &&
            parameter->kind != SYMBOL_ROUTINE_PARAMETER)
            check_extended_argument(checker, argument, parameter);
        else if (parameter->kind == SYMBOL_VALUE_PARAMETER)
            check_value_argument(checker, argument, parameter);
        else if (parameter->kind == SYMBOL_VAR_PARAMETER)
            check_var_argument(checker, argument, parameter);
        else
            check_routine_argument(checker, argument, parameter);
        if (parameter->type->kind == PASCAL_CONFORMANT && !parameter->starts_section)
            check_shared_bounds(checker, call->arguments.items[i - 1].value, argument, parameter);
    }
}

/* Of a declared routine or a procedural value. */
const PascalType *check_resolved_call(Checker *checker, PascalCall *call)
{
    const PascalRoutine *callee = call->callee->routine;
    checker->routine->blames_caller |= checker->in_library && callee && callee->blames_caller;
    checker->program->masks_real_errors |=
        callee && callee->is_library && strcmp(callee->name.key, "setexceptionmask") == 0;
    check_arguments(checker, call);
    return call->callee->type->result;
}

/* Returns the type of the result, or NULL for a procedure. */
const PascalType *check_call(Checker *checker, PascalCall *call, Role role)
{
    call->callee = resolve(checker, call->name, role, NULL);
    if (!call->callee) {
        check_arguments_alone(checker, call);
        return &UNKNOWN_TYPE;
    }
    if (call->callee->kind == SYMBOL_REQUIRED_ROUTINE)
        return check_required_call(checker, call);
    return check_resolved_call(checker, call);
}
