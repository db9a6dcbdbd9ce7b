/* The intrinsic procedures (intrinsics.h), and what all intrinsics share. */

#include "phase1/check/intrinsics.h"
#include "phase1/limits.h"

static Expression *of_class(const Invocation *invocation, Expression *argument,
                            const TypeClass *wanted)
{
    Checker *checker = invocation->checker;
    bool fits = argument->type != &UNKNOWN_TYPE &&
                (!wanted || require_class(checker, argument, wanted,
                                          describe_argument(checker, invocation->call)));
    return fits ? argument : NULL;
}

Expression *value_argument(const Invocation *invocation, size_t position, const TypeClass *wanted)
{
    Expression *argument = invocation->call->arguments.items[position].value;
    check_expression(invocation->checker, argument);
    return of_class(invocation, argument, wanted);
}

Expression *variable_argument(const Invocation *invocation, size_t position,
                              const TypeClass *wanted)
{
    Checker *checker = invocation->checker;
    Expression *argument = invocation->call->arguments.items[position].value;
    check_variable(checker, argument, describe_argument(checker, invocation->call));
    return of_class(invocation, argument, wanted);
}

Expression *converted_argument(const Invocation *invocation, size_t position,
                               const PascalType *type)
{
    Checker *checker = invocation->checker;
    Expression *argument = value_argument(invocation, position, NULL);
    if (!argument || convert_value(checker, argument, type))
        return argument;
    report_error(checker->diagnostics, argument->span.start, "%s must be %s, not %s",
                 describe_argument(checker, invocation->call),
                 type->kind == PASCAL_INTEGER ? "an integer"
                 : type == &CHARACTERS_TYPE   ? "a string"
                                              : quote_type(checker, type),
                 quote_type_of(checker, argument));
    return NULL;
}

/* ---- Control ---- */

static Statement *leave_loop(const Invocation *invocation, StatementKind kind)
{
    Checker *checker = invocation->checker;
    if (!checker->loop) {
        report_error(checker->diagnostics, invocation->span.start, "'%s' is in no loop",
                     invocation->call->name.spelling);
        return NULL;
    }
    *(kind == STATEMENT_BREAK ? &checker->loop->has_break : &checker->loop->has_continue) = true;
    return statement_node(checker, invocation->span, (Statement){.kind = kind});
}

static Statement *rewrite_break(const Invocation *invocation)
{
    return leave_loop(invocation, STATEMENT_BREAK);
}

static Statement *rewrite_continue(const Invocation *invocation)
{
    return leave_loop(invocation, STATEMENT_CONTINUE);
}

static Statement *rewrite_exit(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    PascalRoutine *routine = checker->routine;
    routine->has_exit = true;
    Statement *exit =
        statement_node(checker, invocation->span, (Statement){.kind = STATEMENT_EXIT});
    if (invocation->count == 0)
        return exit;
    if (!routine->result) {
        report_error(checker->diagnostics, invocation->span.start,
                     "only a function exits with a value");
        return NULL;
    }
    return sequence_node(checker,
                         assignment_node(checker,
                                         variable_node(checker, invocation->span, routine->result),
                                         invocation->call->arguments.items[0].value),
                         exit);
}

static Statement *rewrite_assert(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *holds = value_argument(invocation, 0, &A_BOOLEAN);
    Expression *message = invocation->count > 1
                              ? converted_argument(invocation, 1, &CHARACTERS_TYPE)
                              : string_node(checker, invocation->span, "", 0);
    if (!holds || !message)
        return NULL;
    Statement *nothing = empty_statement(checker, invocation->span);
    if (!(invocation->span.switches & SWITCH_ASSERTIONS))
        return nothing;
    Statement *failure = call_statement(checker, LIBRARY(invocation, "FailAssertion", message));
    return if_node(checker, invocation->span, holds, nothing, failure);
}

/* ---- Updates ---- */

static Statement *step(const Invocation *invocation, Operator operation)
{
    Checker *checker = invocation->checker;
    Span span = invocation->span;
    Expression *target = variable_argument(invocation, 0, &AN_ORDINAL_OR_POINTER);
    Expression *amount = invocation->count > 1 ? value_argument(invocation, 1, &AN_INTEGER)
                                               : integer_node(checker, span, 1);
    if (!target || !amount)
        return NULL;
    Statement *opened = open_node(checker, target);
    Expression *old = copy_node(checker, target);
    bool is_counting = is_ordinal(target->type) && target->type->kind != PASCAL_INTEGER;
    if (is_counting)
        cast_ordinal(checker, old, &LONGINT_TYPE);
    Expression *sum = binary_node(checker, span, old, operation, amount);
    check_expression(checker, sum);
    if (is_counting)
        cast_ordinal(checker, sum, target->type->host);
    return close_node(opened, assignment_node(checker, target, sum));
}

static Statement *rewrite_inc(const Invocation *invocation)
{
    return step(invocation, OPERATOR_ADD);
}

static Statement *rewrite_dec(const Invocation *invocation)
{
    return step(invocation, OPERATOR_SUBTRACT);
}

static Statement *change_set(const Invocation *invocation, Operator operation)
{
    Checker *checker = invocation->checker;
    Expression *set = variable_argument(invocation, 0, &A_SET);
    if (!set)
        return NULL;
    Expression *member = invocation->call->arguments.items[1].value;
    enclose_in_brackets(checker, member);
    Statement *opened = open_node(checker, set);
    Expression *changed = binary_node(checker, invocation->span, set, operation, member);
    return close_node(opened, assignment_node(checker, set, changed));
}

static Statement *rewrite_include(const Invocation *invocation)
{
    return change_set(invocation, OPERATOR_ADD);
}

static Statement *rewrite_exclude(const Invocation *invocation)
{
    return change_set(invocation, OPERATOR_SUBTRACT);
}

/* ---- Conversions ---- */

static Statement *rewrite_str(const Invocation *invocation)
{
    Expression *value = value_argument(invocation, 0, &A_SCALAR);
    Expression *target = variable_argument(invocation, 1, NULL);
    Expression *text =
        value ? formatted_text(invocation->checker, invocation->call->arguments.items[0]) : NULL;
    return text && target ? assignment_node(invocation->checker, target, text) : NULL;
}

static Statement *rewrite_val(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *text = converted_argument(invocation, 0, &CHARACTERS_TYPE);
    Expression *target = variable_argument(invocation, 1, &A_NUMBER);
    Expression *code = invocation->count > 2 ? variable_argument(invocation, 2, &AN_INTEGER) : NULL;
    if (!text || !target)
        return NULL;
    Expression *is_unsigned =
        ordinal_node(checker, invocation->span, &BOOLEAN_TYPE, target->type->low >= 0);
    Statement *parse = assignment_node(
        checker, target,
        target->type->kind == PASCAL_REAL
            ? LIBRARY(invocation, target->type == &EXTENDED_TYPE ? "ExtendedValue" : "RealValue",
                      text)
            : LIBRARY(invocation, "IntegerValue", text, is_unsigned));
    Expression *fault =
        variable_node(checker, invocation->span, (Symbol *)library_symbol(checker, "ValueFault"));
    return code ? sequence_node(checker, parse, assignment_node(checker, code, fault)) : parse;
}

/* ---- Memory ---- */

Statement *rewrite_get_memory(const Invocation *invocation)
{
    if (!check_argument_count(invocation->checker, invocation->call, 2, 2))
        return NULL;
    Expression *pointer = variable_argument(invocation, 0, &A_POINTER);
    Expression *size = converted_argument(invocation, 1, &INT64_TYPE);
    return pointer && size ? assignment_node(invocation->checker, pointer,
                                             LIBRARY(invocation, "Allocate", size))
                           : NULL;
}

static Statement *rewrite_reallocate(const Invocation *invocation)
{
    Expression *pointer = variable_argument(invocation, 0, &A_POINTER);
    Expression *size = converted_argument(invocation, 1, &INT64_TYPE);
    if (!pointer || !size)
        return NULL;
    Statement *opened = open_node(invocation->checker, pointer);
    Expression *moved = LIBRARY(invocation, "Reallocate", pointer, size);
    return close_node(opened, assignment_node(invocation->checker, pointer, moved));
}

/* Only the references in a variable need an end. */
static Statement *rewrite_finalize(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    const Expression *variable = variable_argument(invocation, 0, NULL);
    if (!variable)
        return NULL;
    if (!variable->type->is_counted)
        return empty_statement(checker, invocation->span);
    if (!is_shared(variable->type)) {
        refuse_extension(checker->compilation, invocation->span.start,
                         "'Finalize' of a record or a static array");
        return NULL;
    }
    return assignment_node(checker, variable, zero_node(checker, invocation->span, variable->type));
}

const Intrinsic INTRINSIC_PROCEDURES[] = {
    {"Break", 0, 0, .procedure = rewrite_break},
    {"Continue", 0, 0, .procedure = rewrite_continue},
    {"Exit", 0, 1, .procedure = rewrite_exit},
    {"Assert", 1, 2, .procedure = rewrite_assert},
    {"Inc", 1, 2, .procedure = rewrite_inc},
    {"Dec", 1, 2, .procedure = rewrite_dec},
    {"Include", 2, 2, .procedure = rewrite_include},
    {"Exclude", 2, 2, .procedure = rewrite_exclude},
    {"SetLength", 2, SIZE_MAX, .procedure = rewrite_set_length},
    {"Insert", 3, 3, .procedure = rewrite_insert},
    {"Delete", 3, 3, .procedure = rewrite_delete},
    {"Str", 2, 2, .procedure = rewrite_str},
    {"WriteStr", 2, MAX_NESTING, .procedure = rewrite_write_string},
    {"Val", 2, 3, .procedure = rewrite_val},
    {"Finalize", 1, 1, .procedure = rewrite_finalize},
    {"ReallocMem", 2, 2, .procedure = rewrite_reallocate},
    {0},
};

static bool can_invoke(Checker *checker, const PascalCall *call)
{
    const Intrinsic *intrinsic = call->callee->intrinsic;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (intrinsic->procedure != (i == 0 ? rewrite_str : rewrite_write_string))
            check_no_width(checker, &call->arguments.items[i]);
    return check_argument_count(checker, call, intrinsic->least, intrinsic->most);
}

Statement *rewrite_intrinsic_procedure(Checker *checker, const Statement *statement)
{
    const PascalCall *call = statement->call;
    const Intrinsic *intrinsic = call->callee->intrinsic;
    if (!intrinsic->procedure)
        report_wrong_role(checker, call->name, call->callee, ROLE_PROCEDURE);
    else if (can_invoke(checker, call))
        return intrinsic->procedure(
            &(Invocation){checker, statement->span, call, call->arguments.count});
    return NULL;
}

const PascalType *check_intrinsic_function(Checker *checker, Expression *whole)
{
    const PascalCall *call = whole->call;
    Invocation invocation = {checker, whole->span, call, call->arguments.count};
    Expression *value =
        can_invoke(checker, call) ? call->callee->intrinsic->function(&invocation) : NULL;
    if (!value)
        return &UNKNOWN_TYPE;
    check_expression(checker, value);
    replace_node(whole, value);
    return whole->type;
}
