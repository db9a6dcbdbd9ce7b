/* Reads a module in two passes. The first takes the declarations and skips the ops of each routine;
 * the second comes back for those. So an op may name any routine or global, wherever it stands. */
#include "ir/text/parse.h"

#include <inttypes.h>
#include <string.h>

#include "ir/distribution.h"
#include "ir/machine.h"
#include "ir/text/parser.h"
#include "ir/verify.h"

/* What the first pass leaves of a routine for the second. */
typedef struct {
    Scope declared; /* its parameters and variables */
    unsigned depth;
    Token first_op;
} Heading;

static void parse_version(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    lexer_skip_lines(lexer);
    if (!lexer_accept(lexer, "vir"))
        lexer_fail(lexer, lexer->token, "IR text begins with the line 'vir %d'", TEXT_VERSION);
    Token token = lexer->token;
    int64_t version = lexer_expect_integer(lexer, 1, INT64_MAX);
    if (version > TEXT_VERSION)
        lexer_fail(lexer, token,
                   "this is version %" PRId64 " of the IR text, and this vpc reads version %d; "
                   "use a later vpc, or emit the text again",
                   version, TEXT_VERSION);
}

static size_t shape_depth(const Parser *parser, const Shape *shape)
{
    size_t depth = 0;
    for (; shape->kind == SHAPE_ARRAY; shape = shape->element)
        depth++;
    const Record *record = map_get(&parser->records, shape);
    return depth + (record ? record->depth : 0);
}

static Field parse_field_declaration(Parser *parser, Record *record, size_t position)
{
    Token name = lexer_expect_name(&parser->lexer, SIGIL_FIELD);
    size_t *meaning = NEW(parser->scratch, size_t);
    *meaning = position;
    define_name(parser, &record->fields, name, meaning);
    lexer_expect(&parser->lexer, ":");

    const Shape *shape = parse_fixed_shape(parser);
    size_t depth = shape_depth(parser, shape);
    if (depth >= record->depth)
        record->depth = depth + 1;
    return (Field){.name = identifier_in(parser, name), .shape = shape};
}

static void parse_record(Parser *parser, ShapeKind kind)
{
    Lexer *lexer = &parser->lexer;
    Token name = lexer_expect_name(lexer, SIGIL_SHAPE);
    Record *record = NEW(parser->scratch, Record);
    record->depth = 1;
    LIST(Field) fields = {0};
    lexer_expect(lexer, "{");
    lexer_skip_lines(lexer);
    for (bool more = !lexer_at(lexer, "}"); more; more = lexer_accept_comma(lexer))
        LIST_PUSH(parser->scratch, &fields, parse_field_declaration(parser, record, fields.count));
    lexer_skip_lines(lexer);
    lexer_expect(lexer, "}");
    check_nesting(parser, name, record->depth);

    const Shape *shape = shape_with_fields(&parser->module->shapes, kind,
                                           identifier_in(parser, name), fields.items, fields.count);
    define_name(parser, &parser->globals, name, shape);
    map_put(parser->scratch, &parser->records, shape, record);
}

static SourceLoopKind parse_source_loop_kind(Lexer *lexer)
{
    for (int kind = SOURCE_FOR; kind <= SOURCE_RECURSION; kind++)
        if (lexer_accept(lexer, source_loop_kind_name((SourceLoopKind)kind)))
            return (SourceLoopKind)kind;
    lexer_expected(lexer, "'for', 'while', 'repeat' or 'recursion'");
}

static AnnotationKind parse_annotation_kind(Lexer *lexer)
{
    for (int kind = 0; kind < ANNOTATION_COUNT; kind++)
        if (lexer_accept(lexer, annotation_table[kind].name))
            return (AnnotationKind)kind;
    lexer_expected(lexer, "an annotation, such as 'no_vector' or 'tile'");
}

/* The arguments are words on a variable, and numbers on a loop. */
static Annotation parse_annotation(Parser *parser, bool takes_words)
{
    Lexer *lexer = &parser->lexer;
    Arena *arena = parser->module->arena;
    Token name = lexer->token;
    Annotation annotation = {.kind = parse_annotation_kind(lexer)};
    if (lexer_accept(lexer, "(")) {
        do {
            if (takes_words)
                LIST_PUSH(arena, &annotation.words, lexer_expect_string(lexer, arena));
            else
                LIST_PUSH(arena, &annotation.arguments,
                          lexer_expect_integer(lexer, INT64_MIN, INT64_MAX));
        } while (lexer_accept_comma(lexer));
        lexer_expect(lexer, ")");
    }
    annotation.location = parse_location(parser, name);
    return annotation;
}

static void parse_loop_annotation(Parser *parser, SourceLoop *loop)
{
    Token name = parser->lexer.token;
    const char *problem =
        source_loop_annotate(parser->module->arena, loop, parse_annotation(parser, false));
    if (problem)
        lexer_fail(&parser->lexer, name, "%s", problem);
}

static void parse_source_loop(Parser *parser, Token start)
{
    Lexer *lexer = &parser->lexer;
    Token id = lexer->token;
    SourceLoop loop = {.id = lexer_expect_string(lexer, parser->module->arena)};
    if (dictionary_get(&parser->source_loops, loop.id, strlen(loop.id)))
        lexer_fail(lexer, id, "another source loop has the id %.*s", QUOTED(id));
    loop.kind = parse_source_loop_kind(lexer);
    lexer_expect(lexer, "in");
    loop.routine = lexer_expect_string(lexer, parser->module->arena);
    loop.location = parse_location(parser, start);
    loop.end_line = loop.location.line;
    if (lexer_accept(lexer, "to"))
        loop.end_line = (uint32_t)lexer_expect_integer(lexer, 0, UINT32_MAX);
    for (bool more = lexer_accept(lexer, "with"); more; more = lexer_accept_comma(lexer))
        parse_loop_annotation(parser, &loop);
    dictionary_put(parser->scratch, &parser->source_loops, loop.id, strlen(loop.id),
                   source_loop_create(parser->module, loop));
}

static void parse_variable_annotation(Parser *parser, Variable *variable)
{
    Token name = parser->lexer.token;
    const char *problem =
        variable_annotate(parser->module, variable, parse_annotation(parser, true));
    if (problem)
        lexer_fail(&parser->lexer, name, "%s", problem);
}

static void parse_variable(Parser *parser, Routine *owner, Scope *scope)
{
    Token name = lexer_expect_name(&parser->lexer, owner ? SIGIL_LOCAL : SIGIL_GLOBAL);
    lexer_expect(&parser->lexer, ":");
    const Shape *shape = parse_fixed_shape(parser);
    Variable *variable = variable_create(parser->module, owner, identifier_in(parser, name), shape);
    define_name(parser, scope, name, variable->reference);
    if (lexer_accept(&parser->lexer, "with"))
        parse_variable_annotation(parser, variable);
}

static void parse_constant(Parser *parser)
{
    Token name = lexer_expect_name(&parser->lexer, SIGIL_GLOBAL);
    lexer_expect(&parser->lexer, "=");
    size_t length;
    const char *bytes = lexer_expect_bytes(&parser->lexer, parser->scratch, &length);
    Variable *variable =
        variable_create_constant(parser->module, identifier_in(parser, name), bytes, length);
    define_name(parser, &parser->globals, name, variable->reference);
}

static void parse_signature(Parser *parser, Routine *routine, Scope *scope)
{
    Lexer *lexer = &parser->lexer;
    lexer_expect(lexer, "(");
    for (bool more = !lexer_at(lexer, ")"); more; more = lexer_accept_comma(lexer)) {
        Token name = lexer_expect_name(lexer, SIGIL_LOCAL);
        lexer_expect(lexer, ":");
        Type type = parse_type(parser);
        const Shape *shape = type == TYPE_REFERENCE ? parse_shape(parser) : NULL;
        define_name(parser, scope, name,
                    routine_add_parameter(routine, identifier_in(parser, name), type, shape));
    }
    lexer_expect(lexer, ")");
    for (bool more = lexer_accept(lexer, "->"); more; more = lexer_accept_comma(lexer))
        routine_add_result(routine, parse_storable_type(parser));
}

static void parse_parent(Parser *parser, const Map *headings, Routine *routine, Heading *heading)
{
    Token name = parser->lexer.token;
    routine->parent = parse_routine_name(parser);
    LIST_PUSH(parser->module->arena, &routine->parent->children, routine);

    const Heading *outer = map_get(headings, routine->parent);
    heading->declared.outer = &outer->declared;
    heading->depth = outer->depth + 1;
    if (heading->depth > MAX_TEXT_ROUTINE_NESTING)
        lexer_fail(&parser->lexer, name, "routines are nested deeper than %d levels",
                   MAX_TEXT_ROUTINE_NESTING);
}

static void skip_ops(Parser *parser, Token opening)
{
    Lexer *lexer = &parser->lexer;
    for (size_t open = 1; open > 0; lexer_take(lexer)) {
        if (lexer->token.kind == TOKEN_END)
            lexer_fail(lexer, opening, "this '{' is never closed");
        open += lexer_at(lexer, "{");
        open -= lexer_at(lexer, "}");
    }
}

static Routine *parse_routine(Parser *parser, Map *headings, Token start)
{
    Lexer *lexer = &parser->lexer;
    Token name = lexer_expect_name(lexer, SIGIL_GLOBAL);
    Routine *routine =
        routine_create(parser->module, NULL, identifier_in(parser, name), (Location){0});
    Heading *heading = NEW(parser->scratch, Heading);
    parse_signature(parser, routine, &heading->declared);
    if (lexer_accept(lexer, "in"))
        parse_parent(parser, headings, routine, heading);
    routine->is_exported = lexer_accept(lexer, "exported");
    if (lexer_accept(lexer, "growth"))
        routine->growth = (size_t)lexer_expect_integer(lexer, 0, INT32_MAX);
    if (lexer_accept(lexer, "from"))
        routine->recursion = parse_source_loop_id(parser);
    routine->location = parse_location(parser, start);
    define_name(parser, &parser->globals, name, routine->value);
    map_put(parser->scratch, headings, routine, heading);

    Token opening = lexer->token;
    lexer_expect(lexer, "{");
    for (lexer_skip_lines(lexer); lexer_accept(lexer, "var"); expect_line_end(parser))
        parse_variable(parser, routine, &heading->declared);
    heading->first_op = lexer->token;
    skip_ops(parser, opening);
    return routine;
}

static void parse_declaration(Parser *parser, Map *headings)
{
    Lexer *lexer = &parser->lexer;
    Token start = lexer->token;
    if (lexer_at(lexer, "main") && parser->module->main)
        lexer_fail(lexer, start, "there is already a main routine");

    if (lexer_accept(lexer, "record"))
        parse_record(parser, SHAPE_RECORD);
    else if (lexer_accept(lexer, "union"))
        parse_record(parser, SHAPE_UNION);
    else if (lexer_accept(lexer, "cells"))
        parser->module->cells = (unsigned)lexer_expect_integer(lexer, 2, MAX_CELLS);
    else if (lexer_accept(lexer, "source"))
        parse_source_loop(parser, start);
    else if (lexer_accept(lexer, "var"))
        parse_variable(parser, NULL, &parser->globals);
    else if (lexer_accept(lexer, "constant"))
        parse_constant(parser);
    else if (lexer_accept(lexer, "routine"))
        parse_routine(parser, headings, start);
    else if (lexer_accept(lexer, "main"))
        parser->module->main = parse_routine(parser, headings, start);
    else
        lexer_expected(lexer, "a declaration");
}

/* The body's names share a scope with the parameters and variables, so that they cannot hide them,
 * and are taken out again before a nested routine could see them. */
static void parse_body(Parser *parser, Routine *routine, Heading *heading)
{
    parser->lexer.token = heading->first_op;
    parser->locals = &heading->declared;
    parser->file = routine->location.file;
    parse_ops(parser, routine->body, routine->location);
    forget_names(parser, 0);
}

static void parse_text(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    Map headings = {0};
    lexer_start(lexer);
    parse_version(parser);
    for (expect_line_end(parser); lexer->token.kind != TOKEN_END; expect_line_end(parser))
        parse_declaration(parser, &headings);
    if (!parser->module->main)
        lexer_fail(lexer, lexer->token, "there is no main routine");

    for (size_t i = 0; i < parser->module->routines.count; i++) {
        Routine *routine = parser->module->routines.items[i];
        parse_body(parser, routine, map_get(&headings, routine));
    }
}

static bool try_to_parse(Parser *parser)
{
    if (setjmp(parser->lexer.on_error))
        return false;
    parse_text(parser);
    return true;
}

Module *parse_module(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    if (!diagnostics_admit_source(diagnostics, source))
        return NULL;
    Parser parser = {.lexer = {.diagnostics = diagnostics, .source = source},
                     .scratch = arena_create(),
                     .module = module_create(arena)};
    bool parsed = try_to_parse(&parser);
    arena_destroy(parser.scratch);
    if (!parsed)
        return NULL;

    Violation violation;
    if (verify_module(parser.module, &violation))
        return parser.module;
    Location location = violation.location.file ? violation.location : source_location(source, 0);
    report_error(diagnostics, location, "%s", violation.message);
    return NULL;
}
