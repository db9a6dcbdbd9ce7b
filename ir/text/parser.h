/* What the parts of the parser share. parse.c reads declarations, parse_op.c the bodies of
 * routines, and parse_term.c the names, shapes, values and locations in both. */
#ifndef VPC_IR_TEXT_PARSER_H
#define VPC_IR_TEXT_PARSER_H

#include "ir/module.h"
#include "ir/text/lexer.h"

typedef LIST(Token) TokenList;

/* What names stand for. The sigil is part of the key, and says what kind of thing is meant. */
typedef struct Scope {
    Dictionary meanings;
    const struct Scope *outer;
} Scope;

/* What the parser knows of a record or a union. */
typedef struct {
    Scope fields; /* their positions */
    size_t depth; /* of the shapes within it, itself included */
} Record;

/* A value that was written with a star. */
typedef struct {
    Token name;
    const Value *value;
} Mark;

typedef struct {
    Lexer lexer;
    Arena *scratch;
    Module *module;

    Scope globals;           /* variables, routines, records and unions */
    Map records;             /* from their shapes */
    Dictionary source_loops; /* by id */
    Dictionary files;        /* one copy of each name */
    unsigned depth;          /* of the regions or the dimensions that are open */

    /* Of the routine that is being read. */
    Scope *locals;
    TokenList defined; /* the names that end with the open regions */
    const char *file;

    /* What varies in an inner loop is known only when the whole vector region has been read. */
    unsigned vector_depth;
    LIST(Mark) doubtful_marks;
} Parser;

/* Gives a name its meaning. It may hide a name of an outer scope, but not of its own. */
void define_name(Parser *parser, Scope *scope, Token name, const void *meaning);
void *parse_known_name(Parser *parser, const Scope *scope, Sigil sigil);

/* A local name lasts until forget_names() keeps only those that were defined before it. */
void define_local(Parser *parser, Token name, const void *meaning);
void forget_names(Parser *parser, size_t kept);

/* The source's name within a name: "x" for `%x.2`, and NULL for `%2`. */
const char *identifier_in(Parser *parser, Token name);

void check_nesting(Parser *parser, Token where, size_t depth);

/* Counts one more level of nesting; the caller counts it off again. */
void enter_nesting(Parser *parser);

Type parse_type(Parser *parser);
Type parse_storable_type(Parser *parser);
const Shape *parse_shape(Parser *parser);
const Shape *parse_fixed_shape(Parser *parser);

bool at_value(const Parser *parser);
Value *parse_value(Parser *parser);
Routine *parse_routine_name(Parser *parser);
SourceLoop *parse_source_loop_id(Parser *parser);

/* Refuses a name that has the mark of a varying value if the value is uniform. */
void check_varying_mark(Parser *parser, Token name, const Value *value);

/* An `at` clause, or else the place of `start` in the text itself. */
Location parse_location(Parser *parser, Token start);

/* The end of a line, or a closing brace, which is left for the caller. */
void expect_line_end(Parser *parser);

/* The ops of a region whose opening brace has been read, and its closing brace. */
void parse_ops(Parser *parser, Region *region, Location owner);

#endif
