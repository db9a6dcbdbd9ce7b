/* Reads the small parts of the text: names, types, shapes, values and locations. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ir/text/parse.h"
#include "ir/text/parser.h"

/* ---- Names ---- */

void define_name(Parser *parser, Scope *scope, Token name, const void *meaning)
{
    if (dictionary_get(&scope->meanings, name.text, name.length))
        lexer_fail(&parser->lexer, name, "'%.*s' is already defined", QUOTED(name));
    dictionary_put(parser->scratch, &scope->meanings, name.text, name.length, meaning);
}

void define_local(Parser *parser, Token name, const void *meaning)
{
    define_name(parser, parser->locals, name, meaning);
    LIST_PUSH(parser->scratch, &parser->defined, name);
}

void forget_names(Parser *parser, size_t kept)
{
    while (parser->defined.count > kept) {
        Token name = LIST_POP(&parser->defined);
        dictionary_put(parser->scratch, &parser->locals->meanings, name.text, name.length, NULL);
    }
}

void *parse_known_name(Parser *parser, const Scope *scope, Sigil sigil)
{
    Token name = lexer_expect_name(&parser->lexer, sigil);
    for (; scope; scope = scope->outer) {
        void *meaning = dictionary_get(&scope->meanings, name.text, name.length);
        if (meaning)
            return meaning;
    }
    lexer_fail(&parser->lexer, name, "'%.*s' is not defined here", QUOTED(name));
}

const char *identifier_in(Parser *parser, Token name)
{
    const char *start = name.text + 1;
    if (isdigit((unsigned char)*start))
        return NULL;
    const char *dot = memchr(start, '.', name.length - 1);
    return arena_copy(parser->module->arena, start, dot ? (size_t)(dot - start) : name.length - 1);
}

Routine *parse_routine_name(Parser *parser)
{
    Token name = parser->lexer.token;
    const Value *value = parse_known_name(parser, &parser->globals, SIGIL_GLOBAL);
    if (value->kind != VALUE_ROUTINE)
        lexer_fail(&parser->lexer, name, "'%.*s' is not a routine", QUOTED(name));
    return value->routine;
}

SourceLoop *parse_source_loop_id(Parser *parser)
{
    Token token = parser->lexer.token;
    const char *id = lexer_expect_string(&parser->lexer, parser->scratch);
    SourceLoop *loop = dictionary_get(&parser->source_loops, id, strlen(id));
    if (!loop)
        lexer_fail(&parser->lexer, token, "no source loop has the id %.*s", QUOTED(token));
    return loop;
}

/* ---- Types and shapes ---- */

void check_nesting(Parser *parser, Token where, size_t depth)
{
    if (depth > MAX_TEXT_NESTING)
        lexer_fail(&parser->lexer, where, "the nesting is deeper than %d levels", MAX_TEXT_NESTING);
}

void enter_nesting(Parser *parser)
{
    check_nesting(parser, parser->lexer.token, ++parser->depth);
}

Type parse_type(Parser *parser)
{
    for (Type type = 0; type < TYPE_COUNT; type++)
        if (lexer_accept(&parser->lexer, type_name(type)))
            return type;
    lexer_expected(&parser->lexer, "a type");
}

Type parse_storable_type(Parser *parser)
{
    Token start = parser->lexer.token;
    Type type = parse_type(parser);
    if (!type_is_storable(type))
        lexer_fail(&parser->lexer, start, "only a parameter can have the type '%s'",
                   type_name(type));
    return type;
}

static const Shape *parse_array_shape(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    if (lexer_accept(lexer, "*")) {
        lexer_expect(lexer, "]");
        return shape_open_array(&parser->module->shapes, parse_shape(parser));
    }
    int64_t low = lexer_expect_integer(lexer, INT32_MIN, INT32_MAX);
    lexer_expect(lexer, "..");
    int64_t high = lexer_expect_integer(lexer, INT32_MIN, INT32_MAX);
    lexer_expect(lexer, "]");
    return shape_array(&parser->module->shapes, low, high, parse_fixed_shape(parser));
}

const Shape *parse_shape(Parser *parser)
{
    if (lexer_at_name(&parser->lexer, SIGIL_SHAPE))
        return parse_known_name(parser, &parser->globals, SIGIL_SHAPE);
    if (!lexer_accept(&parser->lexer, "["))
        return shape_scalar(&parser->module->shapes, parse_storable_type(parser));

    enter_nesting(parser);
    const Shape *shape = parse_array_shape(parser);
    parser->depth--;
    return shape;
}

const Shape *parse_fixed_shape(Parser *parser)
{
    Token start = parser->lexer.token;
    const Shape *shape = parse_shape(parser);
    if (shape->open)
        lexer_fail(&parser->lexer, start, "this dimension cannot be open");
    return shape;
}

/* ---- Values ---- */

static Type parse_suffix(Parser *parser, Domain domain, Type plain)
{
    if (!lexer_accept(&parser->lexer, ":"))
        return plain;
    Token start = parser->lexer.token;
    Type type = parse_type(parser);
    if (!domain_has(domain, type))
        lexer_fail(&parser->lexer, start, "this number cannot have the type '%s'", type_name(type));
    return type;
}

/* The range is known only after the suffix, so the digits are read again. */
static Value *parse_integer(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    Token digits = lexer_take(lexer);
    Type type = parse_suffix(parser, DOMAIN_INTEGER, TYPE_I32);
    Token next = lexer->token;
    lexer->token = digits;
    int64_t integer = lexer_expect_integer(lexer, type_least(type), type_greatest(type));
    lexer->token = next;
    return constant_integer(parser->module, type, integer);
}

static Value *parse_finite_real(Parser *parser)
{
    Token digits = lexer_take(&parser->lexer);
    Type type = parse_suffix(parser, DOMAIN_REAL, TYPE_F64);
    const char *text = arena_copy(parser->scratch, digits.text, digits.length);
    double real = type == TYPE_F32 ? strtof(text, NULL) : strtod(text, NULL);
    if (isinf(real))
        lexer_fail(&parser->lexer, digits, "%.*s is too large for %s", QUOTED(digits),
                   type_name(type));
    return constant_real(parser->module, type, real);
}

static bool at_infinity(const Lexer *lexer)
{
    return lexer_at(lexer, "inf") || lexer_at(lexer, "-inf");
}

static bool at_nan(const Lexer *lexer)
{
    return lexer_at(lexer, "nan") || lexer_at(lexer, "-nan");
}

/* A NaN is an infinity with a fraction. */
static Value *parse_special_real(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    int64_t fraction = at_nan(lexer) ? NAN_QUIET_BIT : 0;
    Scalar scalar = {.real = lexer_take(lexer).text[0] == '-' ? -INFINITY : INFINITY};
    if (fraction && lexer_accept(lexer, "(")) {
        fraction = lexer_expect_integer(lexer, 1, NAN_FRACTION_MASK);
        lexer_expect(lexer, ")");
    }
    scalar.integer |= fraction;
    return constant_real(parser->module, parse_suffix(parser, DOMAIN_REAL, TYPE_F64), scalar.real);
}

static Value *parse_string_value(Parser *parser)
{
    size_t length;
    const char *bytes = lexer_expect_bytes(&parser->lexer, parser->scratch, &length);
    return variable_create_constant(parser->module, NULL, bytes, length)->reference;
}

void check_varying_mark(Parser *parser, Token name, const Value *value)
{
    if (name.text[name.length] != '*' || value->varying)
        return;
    if (!parser->vector_depth)
        lexer_fail(&parser->lexer, name, "'%.*s' is marked as varying, but is uniform",
                   QUOTED(name));
    LIST_PUSH(parser->scratch, &parser->doubtful_marks, ((Mark){name, value}));
}

static Value *parse_local_value(Parser *parser)
{
    Token name = parser->lexer.token;
    Value *value = parse_known_name(parser, parser->locals, SIGIL_LOCAL);
    check_varying_mark(parser, name, value);
    lexer_accept(&parser->lexer, "*");
    return value;
}

bool at_value(const Parser *parser)
{
    const Lexer *lexer = &parser->lexer;
    TokenKind kind = lexer->token.kind;
    return kind == TOKEN_INTEGER || kind == TOKEN_REAL || kind == TOKEN_STRING ||
           lexer_at_name(lexer, SIGIL_LOCAL) || lexer_at_name(lexer, SIGIL_GLOBAL) ||
           lexer_at(lexer, "true") || lexer_at(lexer, "false") || lexer_at(lexer, "nil") ||
           at_infinity(lexer) || at_nan(lexer);
}

Value *parse_value(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    if (lexer_at_name(lexer, SIGIL_LOCAL))
        return parse_local_value(parser);
    if (lexer_at_name(lexer, SIGIL_GLOBAL))
        return parse_known_name(parser, &parser->globals, SIGIL_GLOBAL);
    if (lexer->token.kind == TOKEN_INTEGER)
        return parse_integer(parser);
    if (lexer->token.kind == TOKEN_REAL)
        return parse_finite_real(parser);
    if (lexer->token.kind == TOKEN_STRING)
        return parse_string_value(parser);
    if (at_infinity(lexer) || at_nan(lexer))
        return parse_special_real(parser);
    if (lexer_accept(lexer, "true"))
        return constant_mask(parser->module, true);
    if (lexer_accept(lexer, "false"))
        return constant_mask(parser->module, false);
    if (lexer_accept(lexer, "nil"))
        return constant_zero(parser->module, TYPE_POINTER);
    lexer_expected(lexer, "a value");
}

/* ---- Locations ---- */

static const char *parse_file_name(Parser *parser)
{
    const char *name = lexer_expect_string(&parser->lexer, parser->scratch);
    const char *copy = dictionary_get(&parser->files, name, strlen(name));
    if (!copy) {
        copy = arena_string(parser->module->arena, name);
        dictionary_put(parser->scratch, &parser->files, name, strlen(name), copy);
    }
    return copy;
}

Location parse_location(Parser *parser, Token start)
{
    Lexer *lexer = &parser->lexer;
    if (!lexer_accept(lexer, "at"))
        return token_location(lexer, start);
    if (lexer_accept(lexer, "unknown"))
        return (Location){0};

    Location location = {.file = parser->file};
    if (!location.file || lexer->token.kind == TOKEN_STRING) {
        location.file = parse_file_name(parser);
        lexer_expect(lexer, ":");
    }
    location.line = (uint32_t)lexer_expect_integer(lexer, 0, UINT32_MAX);
    lexer_expect(lexer, ":");
    location.column = (uint32_t)lexer_expect_integer(lexer, 0, UINT32_MAX);
    return location;
}

void expect_line_end(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    TokenKind kind = lexer->token.kind;
    if (kind != TOKEN_LINE_END && kind != TOKEN_END && !lexer_at(lexer, "}"))
        lexer_expected(lexer, "the end of the line");
    lexer_skip_lines(lexer);
}
