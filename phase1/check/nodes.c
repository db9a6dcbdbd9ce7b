/* Makes the trees into which the checker rewrites the extensions. A node without a type is checked
 * like one that the parser made; one with a type is left as it is. */
#include "phase1/check/checker.h"

Expression *new_node(Checker *checker, Span span, Expression expression)
{
    Expression *node = NEW(checker->arena, Expression);
    *node = expression;
    node->span = span;
    return node;
}

/* Conversions work in place, so an expression that is used twice needs a second root. */
Expression *copy_node(Checker *checker, const Expression *expression)
{
    return new_node(checker, expression->span, *expression);
}

void replace_node(Expression *old, const Expression *replacement)
{
    Span span = old->span;
    bool parenthesized = old->parenthesized;
    *old = *replacement;
    old->span = span;
    old->parenthesized = parenthesized;
}

void wrap_node(Checker *checker, Expression *expression, ExpressionKind kind,
               const PascalType *type)
{
    expression->operand = copy_node(checker, expression);
    expression->kind = kind;
    expression->type = type;
}

/* Makes `[x]` of x, not yet checked. */
void enclose_in_brackets(Checker *checker, Expression *expression)
{
    SetMemberList one = {0};
    LIST_PUSH(checker->arena, &one, (SetMember){.first = copy_node(checker, expression)});
    *expression = (Expression){EXPRESSION_SET, .span = expression->span, .members = one};
}

Expression *ordinal_node(Checker *checker, Span span, const PascalType *type, Wide value)
{
    return new_node(checker, span,
                    (Expression){EXPRESSION_CONSTANT, .type = type, .constant = {(int64_t)value}});
}

Expression *integer_node(Checker *checker, Span span, Wide value)
{
    return ordinal_node(checker, span, type_of_integer(checker, value), value);
}

Expression *string_node(Checker *checker, Span span, const char *bytes, size_t length)
{
    if (length == 1)
        return ordinal_node(checker, span, &CHAR_TYPE, (unsigned char)*bytes);
    return new_node(checker, span,
                    (Expression){EXPRESSION_CONSTANT,
                                 .type = literal_string_type(checker->arena, length),
                                 .constant.string = bytes});
}

Expression *zero_node(Checker *checker, Span span, const PascalType *type)
{
    return new_node(checker, span, (Expression){EXPRESSION_ZERO, .type = type});
}

Expression *variable_node(Checker *checker, Span span, Symbol *variable)
{
    return new_node(checker, span,
                    (Expression){EXPRESSION_VARIABLE, .type = variable->type, .symbol = variable});
}

Expression *hidden_variable(Checker *checker, Span span, const char *name, const PascalType *type)
{
    Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE,
                                  name_identifier(checker->compilation, name, span.start), type);
    LIST_PUSH(checker->arena, &checker->routine->variables, variable);
    return variable_node(checker, span, variable);
}

Expression *binary_node(Checker *checker, Span span, const Expression *left, Operator operation,
                        const Expression *right)
{
    Expression binary = {
        EXPRESSION_BINARY, .parenthesized = true,
        .binary = {operation, span.start, copy_node(checker, left), copy_node(checker, right)}};
    return new_node(checker, span, binary);
}

Expression *index_node(Checker *checker, const Expression *array, const Expression *subscript)
{
    return new_node(checker, array->span,
                    (Expression){EXPRESSION_INDEX, .index = {copy_node(checker, array),
                                                             copy_node(checker, subscript)}});
}

Expression *call_node(Checker *checker, Span span, const Symbol *callee,
                      const Expression *const *arguments)
{
    PascalCall *call = NEW(checker->arena, PascalCall);
    call->name = callee->name;
    call->name.location = span.start;
    call->callee = callee;
    for (; *arguments; arguments++)
        LIST_PUSH(checker->arena, &call->arguments,
                  (Argument){.value = copy_node(checker, *arguments)});
    return new_node(checker, span, (Expression){EXPRESSION_CALL, .call = call});
}

const Symbol *library_symbol(Checker *checker, const char *name)
{
    return look_up(checker->system, name_identifier(checker->compilation, name, (Location){0}));
}

Statement *statement_node(Checker *checker, Span span, Statement statement)
{
    Statement *node = NEW(checker->arena, Statement);
    *node = statement;
    node->span = span;
    return node;
}

Statement *call_statement(Checker *checker, const Expression *call)
{
    return statement_node(checker, call->span, (Statement){STATEMENT_CALL, .call = call->call});
}

Statement *assignment_node(Checker *checker, const Expression *target, const Expression *value)
{
    Statement assignment = {STATEMENT_ASSIGN,
                            .assign = {copy_node(checker, target), copy_node(checker, value)}};
    return statement_node(checker, target->span, assignment);
}

Statement *empty_statement(Checker *checker, Span span)
{
    return statement_node(checker, span, (Statement){.kind = STATEMENT_EMPTY});
}

/* `otherwise` may be NULL. */
Statement *if_node(Checker *checker, Span span, Expression *condition, Statement *then,
                   Statement *otherwise)
{
    return statement_node(checker, span,
                          (Statement){STATEMENT_IF, .conditional = {condition, then, otherwise}});
}

Statement *sequence_node(Checker *checker, Statement *first, Statement *second)
{
    Statement *sequence =
        statement_node(checker, first->span, (Statement){.kind = STATEMENT_COMPOUND});
    LIST_PUSH(checker->arena, &sequence->statements, first);
    LIST_PUSH(checker->arena, &sequence->statements, second);
    return sequence;
}

/* Makes a checked expression one that can be used many times, but is evaluated once. The result is
 * for close_node(), which puts the uses inside it. */
Statement *open_node(Checker *checker, Expression *expression)
{
    if (expression->kind == EXPRESSION_VARIABLE)
        return NULL;
    Statement *with =
        statement_node(checker, expression->span,
                       (Statement){STATEMENT_WITH, .with.record = copy_node(checker, expression),
                                   .with.is_hidden = true});
    expression->kind = EXPRESSION_WITH_RECORD;
    expression->parenthesized = false;
    expression->with = with;
    return with;
}

Statement *close_node(Statement *opened, Statement *body)
{
    if (!opened)
        return body;
    opened->with.body = body;
    return opened;
}
