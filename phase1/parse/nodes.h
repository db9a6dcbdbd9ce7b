/* Constructors of tree nodes, for the grammar's actions.
 *
 * An expression that passes the nesting limit is reported here and ends the parse, so a sum of a
 * million terms is refused before it fills memory.
 */
#ifndef VPC_PHASE1_PARSE_NODES_H
#define VPC_PHASE1_PARSE_NODES_H

#include "phase1/parse/parser.h"

Expression *new_literal(Parser *parser, Span span, const PascalType *type, Constant value);
Expression *new_name(Parser *parser, Span span, Identifier name);
Expression *new_unary(Parser *parser, Span span, ExpressionKind kind, Expression *operand);
Expression *new_binary(Parser *parser, Expression *left, Operator operation, Span operator_span,
                       Expression *right);
Expression *new_index(Parser *parser, Span span, Expression *array, ExpressionList subscripts);
Expression *new_field(Parser *parser, Span span, Expression *record, Identifier name);
Expression *new_range(Parser *parser, Expression *first, Expression *last);
Expression *new_members(Parser *parser, Span span, ExpressionKind kind, SetMemberList members);
Expression *new_function_call(Parser *parser, Span span, Expression *callee,
                              ArgumentList arguments);
Expression *parenthesize(Parser *parser, Span span, Expression *expression);

PascalLabel *new_label(Parser *parser, const Expression *number);
PascalLabel *new_named_label(Parser *parser, Identifier name);
Statement *new_statement(Parser *parser, Span span, Statement statement);
Statement *new_compound(Parser *parser, Span span, StatementList statements);
Statement *new_with(Parser *parser, Span span, ExpressionList records, Statement *body);

Denoter *new_denoter(Parser *parser, Span span, Denoter denoter);
/* Chains `dimensions`, array denoters without an element, and ends the chain with `element`. */
Denoter *nest_dimensions(Span span, DenoterList dimensions, Denoter *element);
Denoter *pack_denoter(Span span, Denoter *denoter);

Heading *new_heading(Parser *parser, Span span, Heading heading);
Part *new_part(Parser *parser, Span span, Part part);
ProgramSyntax *new_headless(Parser *parser);
/* Either list may be NULL. */
ProgramSyntax *new_unit_ending(Parser *parser, Span end, const StatementList *initialization,
                               const StatementList *finalization);

/* phrases.c. Where the result is NULL or false, the phrase is not what its place needs. */
Expression *new_signed(Parser *parser, Span sign, ExpressionKind kind, Expression *term);
bool accept_constant(Parser *parser, const Expression *constant);
Denoter *read_type(Parser *parser, Expression *phrase);
Denoter *read_enumeration(Parser *parser, Span span, Expression *first, ExpressionList rest);
Denoter *accept_tag_type(Parser *parser, Denoter *type);
Statement *read_call_statement(Parser *parser, Expression *phrase);
Identifier name_operator(Parser *parser, Span span, const char *name);
Heading *modify_heading(Heading *heading, Identifier modifier);
Heading *bind_service(Heading *heading, const Expression *name);

#endif
