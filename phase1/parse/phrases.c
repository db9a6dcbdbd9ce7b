/* Phrases that the grammar reads as expressions, since their first tokens do not tell them apart:
 * constants, the names of types, enumerations and calls of procedures. */
#include <string.h>

#include "phase1/parse/nodes.h"

static bool is_name(const Expression *phrase)
{
    return phrase->kind == EXPRESSION_NAME && !phrase->parenthesized;
}

static bool is_product(const Expression *phrase)
{
    return phrase->kind == EXPRESSION_BINARY && !phrase->parenthesized &&
           phrase->binary.operation != OPERATOR_POWER;
}

/* In Free Pascal a sign belongs to the first factor, so -a shr 1 is (-a) shr 1. */
Expression *new_signed(Parser *parser, Span sign, ExpressionKind kind, Expression *term)
{
    Expression **factor = &term;
    while (parser->compilation->dialect->sign_binds_tightly && is_product(*factor)) {
        (*factor)->span = span_join(sign, (*factor)->span);
        factor = &(*factor)->binary.left;
    }
    *factor = new_unary(parser, span_join(sign, (*factor)->span), kind, *factor);
    return term;
}

bool accept_constant(Parser *parser, const Expression *constant)
{
    bool has_sign = constant->kind == EXPRESSION_PLUS || constant->kind == EXPRESSION_NEGATE;
    const Expression *core = has_sign && !constant->parenthesized ? constant->operand : constant;
    bool is_literal = core->kind == EXPRESSION_CONSTANT && core->type != &NIL_TYPE;
    if ((is_literal || core->kind == EXPRESSION_NAME) && !core->parenthesized)
        return true;
    return allow_extension(parser->compilation,
                           core->kind == EXPRESSION_BINARY ? core->binary.location
                                                           : core->span.start,
                           "an expression in place of a constant");
}

Denoter *read_type(Parser *parser, Expression *phrase)
{
    Span span = phrase->span;
    if (is_name(phrase))
        return new_denoter(parser, span, (Denoter){DENOTER_NAME, .name = phrase->name});
    if (phrase->parenthesized &&
        (phrase->kind == EXPRESSION_NAME ||
         (phrase->kind == EXPRESSION_BINARY && phrase->binary.operation == OPERATOR_EQUAL))) {
        phrase->parenthesized = false;
        return read_enumeration(parser, span, phrase, (ExpressionList){0});
    }
    if (phrase->kind == EXPRESSION_FIELD && is_name(phrase->field.record) &&
        parser->compilation->dialect->has_qualified_names)
        return new_denoter(parser, span,
                           (Denoter){DENOTER_NAME, .name = *phrase->field.name,
                                     .unit = phrase->field.record->name});
    if (phrase->kind != EXPRESSION_INDEX || !is_name(phrase->index.array) ||
        strcmp(phrase->index.array->name.key, "string") != 0)
        return NULL;
    parser->stopped |= !allow_extension(parser->compilation, span.start, "the type 'string'");
    return new_denoter(parser, span,
                       (Denoter){DENOTER_STRING, .capacity = phrase->index.subscript});
}

Denoter *read_enumeration(Parser *parser, Span span, Expression *first, ExpressionList rest)
{
    DefinitionList constants = {0};
    for (size_t i = 0; i <= rest.count; i++) {
        const Expression *item = i == 0 ? first : rest.items[i - 1];
        bool has_value =
            item->kind == EXPRESSION_BINARY && item->binary.operation == OPERATOR_EQUAL;
        const Expression *name = has_value ? item->binary.left : item;
        if (has_value && !allow_extension(parser->compilation, item->binary.location,
                                          "an enumeration with assigned values"))
            return NULL;
        if (!is_name(name)) {
            report_error(parser->compilation->diagnostics, name->span.start,
                         "expected a name, found '%s'", span_text(parser->arena, name->span));
            return NULL;
        }
        LIST_PUSH(parser->arena, &constants,
                  ((Definition){name->name, .value = has_value ? item->binary.right : NULL}));
    }
    return new_denoter(parser, span, (Denoter){DENOTER_ENUMERATION, .constants = constants});
}

Denoter *accept_tag_type(Parser *parser, Denoter *type)
{
    if (type->kind != DENOTER_NAME)
        allow_extension(parser->compilation, type->span.start, "a tag type that has no name");
    return type;
}

Statement *read_call_statement(Parser *parser, Expression *phrase)
{
    if (phrase->kind != EXPRESSION_CALL) {
        if (!is_name(phrase) && !parser->compilation->dialect->has_extended_syntax)
            return NULL;
        phrase = new_function_call(parser, phrase->span, phrase, (ArgumentList){0});
    }
    return new_statement(parser, phrase->span, (Statement){STATEMENT_CALL, .call = phrase->call});
}

Identifier name_operator(Parser *parser, Span span, const char *name)
{
    return name_identifier(parser->compilation, name, span.start);
}

/* The other modifiers choose among ways to call that a program cannot tell apart. */
Heading *modify_heading(Heading *heading, Identifier modifier)
{
    if (heading)
        heading->overloads |= strcmp(modifier.key, "overload") == 0;
    return heading;
}

Heading *bind_service(Heading *heading, const Expression *name)
{
    if (heading)
        heading->service = name;
    return heading;
}
