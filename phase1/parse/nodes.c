#include "phase1/parse/nodes.h"

#include <inttypes.h>

#include "phase1/limits.h"

static Expression *new_expression(Parser *parser, Span span, ExpressionKind kind)
{
    Expression *expression = NEW(parser->arena, Expression);
    expression->kind = kind;
    expression->span = span;
    return expression;
}

/* Records that `part`, if there is one, lies one level below `whole`. */
static Expression *contain(Parser *parser, Expression *whole, Expression *part)
{
    if (!part || part->depth < whole->depth)
        return part;
    if (part->depth < MAX_NESTING) {
        whole->depth = (uint16_t)(part->depth + 1);
    } else if (!parser->stopped) {
        refuse_nesting(parser->compilation, whole->span.start);
        parser->stopped = true;
    }
    return part;
}

static Expression *select_from(Parser *parser, Expression *component, Expression *whole)
{
    if (whole->kind == EXPRESSION_CALL)
        parser->stopped |= !allow_extension(parser->compilation, span_after(whole->span).start,
                                            "selecting from the result of a function or cast");
    return contain(parser, component, whole);
}

Expression *new_literal(Parser *parser, Span span, const PascalType *type, Constant value)
{
    Expression *literal = new_expression(parser, span, EXPRESSION_CONSTANT);
    literal->type = type;
    literal->constant = value;
    return literal;
}

Expression *new_name(Parser *parser, Span span, Identifier name)
{
    Expression *expression = new_expression(parser, span, EXPRESSION_NAME);
    expression->name = name;
    return expression;
}

Expression *new_unary(Parser *parser, Span span, ExpressionKind kind, Expression *operand)
{
    Expression *unary = new_expression(parser, span, kind);
    unary->operand =
        (kind == EXPRESSION_DEREFERENCE ? select_from : contain)(parser, unary, operand);
    return unary;
}

Expression *new_binary(Parser *parser, Expression *left, Operator operation, Span operator_span,
                       Expression *right)
{
    Span span = span_join(left->span, right->span);
    Expression *binary = new_expression(parser, span, EXPRESSION_BINARY);
    binary->binary.operation = operation;
    binary->binary.location = operator_span.start;
    binary->binary.left = contain(parser, binary, left);
    binary->binary.right = contain(parser, binary, right);
    return binary;
}

/* Every step of `a[i, j]` has the text of the whole, which is what the user would look for. */
Expression *new_index(Parser *parser, Span span, Expression *array, ExpressionList subscripts)
{
    for (size_t i = 0; i < subscripts.count && !parser->stopped; i++) {
        Expression *component = new_expression(parser, span, EXPRESSION_INDEX);
        component->index.array = select_from(parser, component, array);
        component->index.subscript = contain(parser, component, subscripts.items[i]);
        array = component;
    }
    return array;
}

Expression *new_field(Parser *parser, Span span, Expression *record, Identifier name)
{
    Identifier *kept = NEW(parser->arena, Identifier);
    *kept = name;
    Expression *field = new_expression(parser, span, EXPRESSION_FIELD);
    field->field.record = select_from(parser, field, record);
    field->field.name = kept;
    return field;
}

Expression *new_range(Parser *parser, Expression *first, Expression *last)
{
    Expression *range = new_binary(parser, first, OPERATOR_IN, first->span, last);
    range->kind = EXPRESSION_RANGE;
    return range;
}

Expression *new_members(Parser *parser, Span span, ExpressionKind kind, SetMemberList members)
{
    Expression *whole = new_expression(parser, span, kind);
    whole->members = members;
    for (size_t i = 0; i < members.count; i++) {
        contain(parser, whole, members.items[i].first);
        contain(parser, whole, members.items[i].last);
    }
    return whole;
}

Expression *new_function_call(Parser *parser, Span span, Expression *callee, ArgumentList arguments)
{
    Expression *expression = new_expression(parser, span, EXPRESSION_CALL);
    PascalCall *call = expression->call = NEW(parser->arena, PascalCall);
    call->arguments = arguments;
    if (callee->kind == EXPRESSION_NAME) {
        call->name = callee->name;
    } else {
        call->through = contain(parser, expression, callee);
        parser->stopped |= !allow_extension(parser->compilation, span.start,
                                            "a call through a variable or a unit's name");
    }
    for (size_t i = 0; i < arguments.count; i++) {
        contain(parser, expression, arguments.items[i].value);
        contain(parser, expression, arguments.items[i].width);
        contain(parser, expression, arguments.items[i].precision);
    }
    return expression;
}

Expression *parenthesize(Parser *parser, Span span, Expression *expression)
{
    expression->span = span;
    expression->parenthesized = true;
    return contain(parser, expression, expression);
}

PascalLabel *new_label(Parser *parser, const Expression *number)
{
    PascalLabel *label = NEW(parser->arena, PascalLabel);
    label->number = number->constant.ordinal;
    label->text = arena_format(parser->arena, "%" PRId64, label->number);
    label->location = number->span.start;
    return label;
}

PascalLabel *new_named_label(Parser *parser, Identifier name)
{
    PascalLabel *label = NEW(parser->arena, PascalLabel);
    label->number = -(intptr_t)name.key;
    label->text = arena_format(parser->arena, "'%s'", name.spelling);
    label->location = name.location;
    return label;
}

Statement *new_statement(Parser *parser, Span span, Statement statement)
{
    Statement *node = NEW(parser->arena, Statement);
    *node = statement;
    node->span = span;
    return node;
}

Statement *new_compound(Parser *parser, Span span, StatementList statements)
{
    return new_statement(parser, span, (Statement){STATEMENT_COMPOUND, .statements = statements});
}

Statement *new_with(Parser *parser, Span span, ExpressionList records, Statement *body)
{
    for (size_t i = records.count; i-- > 0;)
        body = new_statement(parser, span,
                             (Statement){STATEMENT_WITH, .with = {records.items[i], body}});
    return body;
}

Denoter *new_denoter(Parser *parser, Span span, Denoter denoter)
{
    Denoter *node = NEW(parser->arena, Denoter);
    *node = denoter;
    node->span = span;
    return node;
}

Denoter *nest_dimensions(Span span, DenoterList dimensions, Denoter *element)
{
    for (size_t i = dimensions.count; i-- > 0;) {
        dimensions.items[i]->element = element;
        element = dimensions.items[i];
        element->span.length = 0;
    }
    element->span = span;
    return element;
}

/* `packed array [a, b]` packs both dimensions. */
Denoter *pack_denoter(Span span, Denoter *denoter)
{
    denoter->span = span;
    denoter->packed = true;
    for (Denoter *inner = denoter->element; inner && !inner->span.length; inner = inner->element)
        inner->packed = true;
    return denoter;
}

Heading *new_heading(Parser *parser, Span span, Heading heading)
{
    Heading *node = NEW(parser->arena, Heading);
    *node = heading;
    node->span = span;
    return node;
}

Part *new_part(Parser *parser, Span span, Part part)
{
    Part *node = NEW(parser->arena, Part);
    *node = part;
    node->location = span.start;
    return node;
}

ProgramSyntax *new_headless(Parser *parser)
{
    ProgramSyntax *program = NEW(parser->arena, ProgramSyntax);
    program->location = parser->current.span.start;
    program->name = name_identifier(parser->compilation, "program", program->location);
    return program;
}

ProgramSyntax *new_unit_ending(Parser *parser, Span end, const StatementList *initialization,
                               const StatementList *finalization)
{
    ProgramSyntax *unit = NEW(parser->arena, ProgramSyntax);
    unit->block = NEW(parser->arena, BlockSyntax);
    unit->block->body =
        new_compound(parser, end, initialization ? *initialization : (StatementList){0});
    unit->block->end = end.start;
    unit->finalization = finalization ? new_compound(parser, end, *finalization) : NULL;
    return unit;
}
