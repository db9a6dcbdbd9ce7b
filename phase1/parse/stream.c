/* The stream of tokens between the scanner and the grammar.
 *
 * It follows the nesting and the indentation of the text, from which a missing `end` can be traced,
 * and it finds the place where parsing goes on after an error.
 */
#include <string.h>

#include "phase1/limits.h"
#include "phase1/parse/parser.h"
#include "phase1/parse/scanner.h"

enum {
    QUIET_TOKENS = 3, /* so many must parse after an error before another is believed */
    TAB_WIDTH = 8,
};

static uint32_t measure_indentation(Span first)
{
    uint32_t width = 0;
    for (const char *byte = first.text - (first.start.column - 1); byte < first.text; byte++)
        width += *byte == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

/* When an `end` is missing, its keyword takes the `end` of the enclosing one, and so on outwards.
 * So the first misaligned pair is the suspect, until a pair around it lines up again. */
static void follow_alignment(Parser *parser, Misalignment *suspect, bool is_misaligned)
{
    size_t depth = parser->open.count;
    if (is_misaligned && !suspect->depth)
        *suspect = (Misalignment){LIST_LAST(&parser->open), parser->current.span.start, depth};
    else if (!is_misaligned && depth < suspect->depth)
        suspect->depth = 0;
}

static void close_construct(Parser *parser)
{
    const Token *closer = &parser->current;
    uint32_t opener_indentation = LIST_LAST(&parser->open).indentation;
    if (closer->starts_line) {
        follow_alignment(parser, &parser->outdented, closer->indentation < opener_indentation);
        follow_alignment(parser, &parser->indented, closer->indentation > opener_indentation);
    }
    parser->open.count--;
}

static void open_construct(Parser *parser)
{
    if (parser->open.count == 0)
        parser->outdented.depth = parser->indented.depth = 0;
    LIST_PUSH(parser->arena, &parser->open, parser->current);
}

static void follow_declarations(Parser *parser)
{
    const Token *name = NULL;
    if (is_among(parser->previous.kind, ROUTINE_KEYWORDS))
        name = &parser->current;
    else if (is_among(parser->current.kind, ONE(EQUAL) | ONE(COLON) | ONE(COMMA)))
        name = &parser->previous;
    if (name && name->kind == TOKEN_IDENTIFIER && parser->part != TOKEN_BEGIN)
        map_put(parser->arena, &parser->declared, name->value.TOKEN_IDENTIFIER.key, parser);
}

static bool starts_procedural_type(const Parser *parser)
{
    return is_among(parser->current.kind, ROUTINE_KEYWORDS) &&
           is_among(parser->previous.kind, ONE(EQUAL) | ONE(COLON) | ONE(OF));
}

/* Takes note of the current token, now that the parse moves past it. */
static void follow_shape(Parser *parser)
{
    TokenKind kind = parser->current.kind;
    if (kind == TOKEN_INITIALIZATION || (kind == TOKEN_FINALIZATION && !parser->open.count))
        kind = TOKEN_BEGIN;
    bool in_record = parser->open.count && LIST_LAST(&parser->open).kind == TOKEN_RECORD;
    if (is_among(kind, ONE(BEGIN) | ONE(REPEAT) | ONE(RECORD)) ||
        (kind == TOKEN_CASE && !in_record))
        open_construct(parser);
    else if (is_among(kind, ONE(END) | ONE(UNTIL)) && parser->open.count)
        close_construct(parser);

    if (kind == TOKEN_LEFT_PARENTHESIS)
        parser->open_parentheses++;
    else if (kind == TOKEN_RIGHT_PARENTHESIS && parser->open_parentheses)
        parser->open_parentheses--;
    else if (is_among(kind, ONE(BEGIN) | DECLARATION_KEYWORDS) && !parser->open_parentheses &&
             !starts_procedural_type(parser))
        parser->part = kind;
}

/* The scan goes on in `source`, and at its end comes back. */
void enter_source(Parser *parser, const Source *source)
{
    void *scanner;
    if (pascal_scanner_lex_init_extra(parser, &scanner) != 0) {
        report_damage(parser, "out of memory");
        parser->stopped = true;
        return;
    }
    pascal_scanner__scan_bytes(source->text, (int)source->length, scanner);
    if (parser->scanner)
        LIST_PUSH(parser->arena, &parser->includers,
                  ((Includer){parser->source, parser->scanner, parser->lexeme, NULL}));
    parser->source = source;
    parser->scanner = scanner;
    parser->lexeme =
        (Span){source_location(source, 0), source->text, 0, 1, parser->lexeme.switches};
}

/* The text stands for the current lexeme, and its tokens take the place of that. */
void enter_text(Parser *parser, const char *macro, const char *text)
{
    Location use = parser->lexeme.start;
    if (++parser->include_count > MAX_INCLUDES) {
        report_damage(parser, "macros are expanded too many times");
        parser->stopped = true;
        return;
    }
    enter_source(parser, source_create(parser->arena, use.file, text, strlen(text)));
    if (parser->stopped)
        return;
    LIST_LAST(&parser->includers).macro = macro;
    parser->text_depth++;
    parser->lexeme.start = use;
    parser->lexeme.last_line = use.line;
}

/* Within its own text, a macro's name is an ordinary one. */
static const char *macro_text(const Parser *parser, const char *key)
{
    for (size_t i = 0; i < parser->includers.count; i++)
        if (parser->includers.items[i].macro == key)
            return NULL;
    return parser->has_macros ? map_get(&parser->macros, key) : NULL;
}

static void place_at_use(const Parser *parser, Token *token)
{
    token->span = parser->includers.items[parser->includers.count - parser->text_depth].lexeme;
    if (token->kind == TOKEN_IDENTIFIER)
        token->value.TOKEN_IDENTIFIER.location = token->span.start;
    else if (is_among(token->kind, ONE(INTEGER) | ONE(REAL) | ONE(STRING)))
        token->value.TOKEN_INTEGER->span = token->span;
}

static void leave_source(Parser *parser)
{
    parser->text_depth -= parser->text_depth > 0;
    pascal_scanner_lex_destroy(parser->scanner);
    Includer includer = parser->includers.count ? LIST_POP(&parser->includers) : (Includer){0};
    includer.lexeme.switches = parser->lexeme.switches;
    parser->source = includer.source;
    parser->scanner = includer.scanner;
    parser->lexeme = includer.lexeme;
}

static TokenKind scan_past_comments(Parser *parser, PASCAL_STYPE *value)
{
    while (!parser->stopped) {
        TokenKind kind = scan_token(parser->scanner, value);
        if (kind == TOKEN_COMMENT) {
            read_comment(parser);
        } else if (kind == TOKEN_IDENTIFIER && macro_text(parser, value->TOKEN_IDENTIFIER.key)) {
            const char *key = value->TOKEN_IDENTIFIER.key;
            enter_text(parser, key, macro_text(parser, key));
        } else if (kind == TOKEN_END_OF_FILE && parser->includers.count > 0) {
            leave_source(parser);
        } else if (kind == TOKEN_END_OF_FILE && is_skipping(parser)) {
            report_error(parser->compilation->diagnostics,
                         LIST_LAST(&parser->conditionals).location, "this has no {$endif}");
            parser->stopped = true;
        } else {
            return kind;
        }
    }
    return TOKEN_END_OF_FILE;
}

static void transcribe_token(Parser *parser, const Token *token)
{
    if (parser->is_transcribing)
        LIST_PUSH(parser->arena, &parser->transcript,
                  ((Written){token->span, .is_modifier = token->kind == TOKEN_MODIFIER}));
    parser->is_transcribing &= parser->is_unit && token->kind != TOKEN_IMPLEMENTATION;
}

static void advance(Parser *parser)
{
    follow_shape(parser);
    follow_declarations(parser);
    parser->before_previous = parser->previous;
    parser->previous = parser->current;
    parser->position++;

    Token *token = &parser->current;
    token->kind = scan_past_comments(parser, &token->value);
    token->span = parser->lexeme;
    if (parser->annotations.count > 0 && token->kind != TOKEN_VAR)
        attach_annotations(parser, token->span.start);
    if (token->kind == TOKEN_IDENTIFIER)
        recognize_word(parser, token);
    transcribe_token(parser, token);
    if (parser->text_depth > 0)
        place_at_use(parser, token);
    token->starts_line = token->span.start.line != parser->previous.span.start.line ||
                         token->span.start.file != parser->previous.span.start.file;
    if (token->starts_line)
        token->indentation = measure_indentation(token->span);
    parser->stopped |= diagnostics_exhausted(parser->compilation->diagnostics);
}

TokenKind pascal_lex(PASCAL_STYPE *value, Span *span, Parser *parser)
{
    TokenKind supplied = parser->supplied;
    parser->supplied = TOKEN_NONE;
    if (supplied == TOKEN_NONE) {
        if (!parser->replays)
            advance(parser);
        parser->replays = parser->mended < parser->mends.count &&
                          parser->mends.items[parser->mended] == parser->position;
        if (parser->replays) {
            parser->mended++;
            supplied = TOKEN_SEMICOLON;
        }
    }
    *value = parser->current.value;
    *span = parser->current.span;
    return supplied == TOKEN_NONE ? parser->current.kind : supplied;
}

void keep_quiet(Parser *parser, uint32_t last_line)
{
    parser->quiet_until = parser->position + QUIET_TOKENS;
    parser->quiet_line = last_line;
}

bool is_quiet(const Parser *parser)
{
    return parser->position <= parser->quiet_until &&
           parser->current.span.start.line <= parser->quiet_line;
}

/* The tokens that are not skipped in the search for `wanted`: what starts with one of them is
 * more likely to be sound than to be the rest of the faulty construct. */
static TokenSet landmarks(TokenKind wanted)
{
    TokenSet statement_limits =
        STATEMENT_KEYWORDS | ROUTINE_KEYWORDS | ONE(SEMICOLON) | ONE(END) | ONE(UNTIL) | ONE(ELSE);
    switch (wanted) {
    case TOKEN_NONE:
        return statement_limits;
    case TOKEN_SEMICOLON:
        return ONE(SEMICOLON) | DECLARATION_KEYWORDS;
    case TOKEN_RIGHT_PARENTHESIS:
        return ONE(RIGHT_PARENTHESIS);
    case TOKEN_END:
        return ONE(END);
    default:
        return statement_limits | ONE(THEN) | ONE(DO) | ONE(OF);
    }
}

/* In a declaration, whole records and parameter lists are skipped, with the landmarks in them. */
static void skip_to_landmark(Parser *parser, TokenKind wanted)
{
    TokenSet stops = landmarks(wanted);
    bool in_declaration = !is_among(TOKEN_IF, stops);
    size_t depth = 0;
    for (;; advance(parser)) {
        TokenKind kind = parser->current.kind;
        if (is_among(kind, ONE(END_OF_FILE) | ONE(BEGIN)) || (depth == 0 && is_among(kind, stops)))
            return;
        if (in_declaration && is_among(kind, ONE(LEFT_PARENTHESIS) | ONE(RECORD)))
            depth++;
        else if (depth > 0 && is_among(kind, ONE(RIGHT_PARENTHESIS) | ONE(END)))
            depth--;
    }
}

/* Arranges that the grammar next gets `wanted`, or for TOKEN_NONE the start of a statement.
 * Returns false to end the parse, as it does when the last recovery led nowhere. */
bool resume_at(Parser *parser, TokenKind wanted)
{
    parser->damaged = true;
    if (parser->stopped || parser->position == parser->resumed_at)
        return false;
    if (!parser->lacks_semicolon || (wanted != TOKEN_NONE && wanted != TOKEN_SEMICOLON))
        skip_to_landmark(parser, wanted);
    parser->has_skipped |= !parser->lacks_semicolon;

    TokenKind found = parser->current.kind;
    bool stands_in = is_among(found, ONE(THEN) | ONE(DO) | ONE(OF));
    parser->supplied = wanted;
    parser->replays = found != wanted && !stands_in;
    parser->resumed_at = parser->position;
    parser->open_parentheses = 0;
    keep_quiet(parser, parser->current.span.start.line);
    return found != TOKEN_END_OF_FILE;
}

void finish_program(Parser *parser, ProgramSyntax *program)
{
    parser->program = program;
    program->transcript = parser->transcript;
    program->dialect = parser->compilation->dialect;
    if (parser->damaged || parser->compilation->dialect->ignores_trailing_text)
        return;
    advance(parser);
    if (parser->current.kind != TOKEN_END_OF_FILE)
        refuse_extension(parser->compilation, parser->current.span.start,
                         "text after the program's final 'end.'");
}

static Parser run_parser(Compilation *compilation, const Source *source, const Dialect *dialect,
                         PositionList mends)
{
    Parser parser = {
        .compilation = compilation,
        .arena = compilation->arena,
        .is_program = source == compilation->program,
        .is_transcribing = source == compilation->program,
        .supplied = TOKEN_NONE,
        .mends = mends,
    };
    start_directives(&parser, dialect);
    enter_source(&parser, source);
    if (parser.scanner)
        pascal_parse(&parser);
    while (parser.scanner)
        leave_source(&parser);
    return parser;
}

/* Recovery drops the phrase before a missing `;`. If nothing else is amiss, a silent second parse
 * with the semicolons supplied gives a whole tree, so that names and types are checked too. */
ProgramSyntax *parse_source(Compilation *compilation, const Source *source, const Dialect *dialect)
{
    Parser parser = run_parser(compilation, source, dialect, (PositionList){0});
    if (parser.gaps.count > 0 && !parser.has_skipped && !parser.stopped) {
        Diagnostics *diagnostics = compilation->diagnostics;
        Diagnostics silent = {.arena = compilation->arena, .sources = diagnostics->sources};
        compilation->diagnostics = &silent;
        parser = run_parser(compilation, source, dialect, parser.gaps);
        compilation->diagnostics = diagnostics;
    }
    return parser.damaged || parser.stopped ? NULL : parser.program;
}
