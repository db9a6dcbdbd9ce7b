/* Explains a token that the grammar cannot take.
 *
 * The likelier causes are tried first: a feature of another dialect, a missing `end` or `begin`, a
 * misspelt or misused keyword, a missing semicolon, a known slip. Otherwise the message says what
 * was expected. After the first three the rest of the text cannot be trusted, and the parse stops.
 */
#include <string.h>

#include "phase1/parse/parser.h"
#include "phase1/spelling.h"
#include "support/text.h"

#define SIGNS (ONE(PLUS) | ONE(MINUS))
#define ARITHMETIC (SIGNS | ONE(STAR) | ONE(SLASH) | ONE(DIV) | ONE(MOD) | ONE(AND) | ONE(OR))
#define COMPARISONS                                                             \
    (ONE(EQUAL) | ONE(NOT_EQUAL) | ONE(LESS) | ONE(LESS_EQUAL) | ONE(GREATER) | \
     ONE(GREATER_EQUAL) | ONE(IN))
#define EXTENDED_TOKENS ((ONE(UPDATE) << 1) - ONE(UNIT))
#define DATA_PARTS (ONE(CONST) | ONE(TYPE) | ONE(VAR))

static const char CASE_ELSE[] = "an 'else' part in a 'case' statement";
static const char STRAY_ELSE[] =
    "this 'else' belongs to no 'if'; to put several statements after 'then', use 'begin' and 'end'";

/* The circumstances of an error. A set that is left empty sets no condition. */
typedef struct {
    const char *text;
    TokenSet previous, found;
    TokenSet expected;   /* one of these would have been taken */
    TokenSet unexpected; /* none of these would */
    TokenSet part;
} Pattern;

static const Pattern EXTENSIONS[] = {
    {"a label that is a name", .previous = ONE(LABEL) | ONE(GOTO), .found = ONE(IDENTIFIER)},
    {"taking an address", .found = ONE(ARROW), .expected = ONE(NIL)},
};

/* What no dialect has. */
static const Pattern UNSUPPORTED[] = {
    {"a generic", .previous = ONE(IDENTIFIER), .found = ONE(LESS), .unexpected = ONE(LESS)},
    {"a variable declared among statements", .found = ONE(VAR), .expected = ONE(IDENTIFIER),
     .previous = ONE(FOR)},
    {"a method pointer", .found = ONE(OF), .expected = ONE(SEMICOLON), .part = DATA_PARTS},
    {"a variable at a fixed address", .previous = ONE(ABSOLUTE)},
};

static const Pattern SLIPS[] = {
    {"a sign cannot follow 'not' or another sign", .found = SIGNS, .expected = ONE(NIL)},
    {"a comparison cannot follow another; put each in parentheses, as in '(a < b) and (b < c)'",
     .found = COMPARISONS, .expected = ONE(STAR)},
    {"':=' assigns; a comparison takes '='", .found = ONE(ASSIGN),
     .expected = ONE(THEN) | ONE(DO) | ONE(RIGHT_PARENTHESIS), .unexpected = ONE(IDENTIFIER)},
    {"a type is defined with '=', not ':'", .found = ONE(COLON), .expected = ONE(EQUAL),
     .part = ONE(TYPE)},
    {"a variable is declared with ':', not '='", .found = ONE(EQUAL), .expected = ONE(COLON),
     .part = ONE(VAR)},
    {"subscripts go in square brackets", .previous = ONE(RIGHT_PARENTHESIS), .found = ONE(ASSIGN),
     .unexpected = ONE(STAR), .part = ONE(BEGIN)},
    {"a heading takes the name of a type; define this type in a 'type' part",
     .previous = ONE(COLON), .part = ROUTINE_KEYWORDS,
     .found = ONE(ARRAY) | ONE(RECORD) | ONE(SET) | ONE(FILE) | ONE(ARROW) | ONE(INTEGER) |
              ONE(STRING) | ONE(LEFT_PARENTHESIS)},
    {"an array parameter takes the name of a type, or bounds as in '[low..high: integer]'",
     .previous = ONE(LEFT_BRACKET), .found = ONE(INTEGER) | ONE(STRING) | SIGNS,
     .part = ROUTINE_KEYWORDS},
    {"Pascal has no operator for powers; use 'sqr(x)' or 'exp(y * ln(x))'", .previous = ONE(ARROW),
     .found = ONE(INTEGER) | ONE(REAL) | ONE(LEFT_PARENTHESIS), .part = ONE(BEGIN)},
    {"groups of parameters are separated by ';', not ','", .found = ONE(COMMA),
     .expected = ONE(RIGHT_PARENTHESIS), .part = ROUTINE_KEYWORDS},
    {"this 'until' belongs to no 'repeat'", .found = ONE(UNTIL), .expected = ONE(END)},
    {"expected a case constant or 'end'; to put several statements in one arm, use 'begin' and "
     "'end'",
     .found = STATEMENT_KEYWORDS, .expected = ONE(REAL), .unexpected = ONE(NIL),
     .previous = ONE(SEMICOLON)},
    {STRAY_ELSE, .found = ONE(ELSE), .expected = ONE(END) | ONE(UNTIL)},
};

/* Where a whole phrase was expected, it is recognized by a token that only it can start with. */
static const Pattern PHRASES[] = {
    {"an expression", .expected = ONE(NIL)},
    {"a type", .expected = ONE(RECORD)},
    {"a statement", .expected = ONE(WHILE)},
    {"a constant", .expected = ONE(REAL)},
    {"a declaration or 'begin'", .expected = ONE(LABEL)},
    {"a parameter", .expected = ONE(VAR)},
};

static bool meets(TokenKind kind, TokenSet condition)
{
    return !condition || is_among(kind, condition);
}

static const char *match(const Parser *parser, TokenSet expected, const Pattern *patterns,
                         size_t count)
{
    for (const Pattern *pattern = patterns; pattern < patterns + count; pattern++)
        if (meets(parser->previous.kind, pattern->previous) &&
            meets(parser->current.kind, pattern->found) && meets(parser->part, pattern->part) &&
            (!pattern->expected || (expected & pattern->expected)) &&
            !(expected & pattern->unexpected))
            return pattern->text;
    return NULL;
}

static Diagnostics *diagnostics_of(const Parser *parser)
{
    return parser->compilation->diagnostics;
}

/* The key of a name that the program has not declared, or else "". */
static const char *unknown_word(const Parser *parser, const Token *token)
{
    if (token->kind != TOKEN_IDENTIFIER)
        return "";
    const char *key = token->value.TOKEN_IDENTIFIER.key;
    return map_get(&parser->declared, key) ? "" : key;
}

static bool is_reserved_word(TokenKind kind)
{
    return kind >= TOKEN_AND && kind <= TOKEN_WITH;
}

static const char *quote_kind(Arena *arena, TokenKind kind)
{
    return kind < TOKEN_AND ? token_name(kind) : arena_format(arena, "'%s'", token_name(kind));
}

/* An error at the end of the file is shown after the last token, not on a blank line below. */
static Location error_location(const Parser *parser)
{
    bool is_at_end = parser->current.kind == TOKEN_END_OF_FILE && parser->position > 1;
    return is_at_end ? span_after(parser->previous.span).start : parser->current.span.start;
}

static TokenKind innermost_open(const Parser *parser)
{
    return parser->open.count ? LIST_LAST(&parser->open).kind : TOKEN_NONE;
}

/* A routine that is indented within a record; one that is not follows a missing `end`. */
static bool is_method(const Parser *parser)
{
    return is_among(parser->current.kind, ROUTINE_KEYWORDS) &&
           innermost_open(parser) == TOKEN_RECORD &&
           parser->current.indentation > LIST_LAST(&parser->open).indentation;
}

/* Another dialect's keyword is a name to ours, so the error may come a token or two after it. */
static bool explain_extension(Parser *parser, TokenSet expected)
{
    const Token *suspects[] = {&parser->current, &parser->previous, &parser->before_previous};
    bool is_extended = parser->compilation->dialect->has_extended_syntax;
    const char *feature = is_extended ? match(parser, expected, UNSUPPORTED, COUNT_OF(UNSUPPORTED))
                                      : match(parser, expected, EXTENSIONS, COUNT_OF(EXTENSIONS));
    Location location = parser->current.span.start;
    if (is_extended && is_method(parser))
        feature = "a record with methods";
    for (size_t i = 0; !feature && i < COUNT_OF(suspects); i++) {
        const char *word = unknown_word(parser, suspects[i]);
        feature = is_extended ? unsupported_keyword(word) : extension_keyword(word);
        location = suspects[i]->span.start;
    }
    if (feature)
        refuse_extension(parser->compilation, location, feature);
    return feature;
}

static bool is_within_repeat(const Parser *parser)
{
    for (size_t i = 0; i < parser->open.count; i++)
        if (parser->open.items[i].kind == TOKEN_REPEAT)
            return true;
    return false;
}

/* Whether the current token can only follow the innermost open construct. */
static bool lies_outside(const Parser *parser)
{
    const Token *found = &parser->current;
    if (is_among(found->kind, ONE(END_OF_FILE) | ONE(END)))
        return true;
    if (found->kind == TOKEN_UNTIL)
        return is_within_repeat(parser);
    if (found->kind == TOKEN_PERIOD)
        return parser->previous.kind == TOKEN_END;
    return is_among(found->kind, DECLARATION_KEYWORDS | ONE(BEGIN)) && found->starts_line &&
           found->indentation <= LIST_LAST(&parser->open).indentation &&
           (found->kind != TOKEN_BEGIN || innermost_open(parser) == TOKEN_RECORD);
}

static bool lacks_end(const Parser *parser, TokenSet expected)
{
    return (expected & (ONE(END) | ONE(UNTIL))) && parser->open.count && lies_outside(parser);
}

static bool explain_missing_end(Parser *parser, TokenSet expected)
{
    if (!lacks_end(parser, expected))
        return false;
    const Misalignment *suspect = &parser->outdented;
    const Token *opener = suspect->depth ? &suspect->opener : &LIST_LAST(&parser->open);
    const char *closer = opener->kind == TOKEN_REPEAT ? "until" : "end";
    report_error(diagnostics_of(parser), error_location(parser), "an '%s' is missing before %s",
                 closer, quote_kind(parser->arena, parser->current.kind));
    if (suspect->depth)
        report_note(diagnostics_of(parser), opener->span.start,
                    "probably that of this '%s': the '%s' on line %u is indented less",
                    token_name(opener->kind), closer, suspect->closer.line);
    else
        report_note(diagnostics_of(parser), opener->span.start, "this '%s' is not closed",
                    token_name(opener->kind));
    return true;
}

/* Whether the text here looks like statements, though no `begin` is open. */
static bool is_stray_statement(const Parser *parser, TokenSet expected)
{
    TokenKind found = parser->current.kind;
    if (parser->open.count || parser->open_parentheses)
        return false;
    if (expected & ONE(LABEL))
        return is_among(found, STATEMENT_KEYWORDS | ONE(END) | ONE(UNTIL)) ||
               (found == TOKEN_IDENTIFIER && parser->part == TOKEN_BEGIN && parser->indented.depth);
    return parser->before_previous.kind == TOKEN_SEMICOLON &&
           parser->previous.kind == TOKEN_IDENTIFIER &&
           is_among(found, ONE(ASSIGN) | ONE(LEFT_PARENTHESIS) | SELECTORS);
}

static bool explain_missing_begin(Parser *parser, TokenSet expected)
{
    Diagnostics *diagnostics = diagnostics_of(parser);
    if (expected == ONE(PERIOD))
        report_error(diagnostics, span_after(parser->previous.span).start,
                     "expected '.' after the 'end' that closes the program");
    else if (is_stray_statement(parser, expected))
        report_error(diagnostics,
                     (expected & ONE(LABEL) ? parser->current : parser->previous).span.start,
                     "statements cannot stand among declarations; is a 'begin' missing?");
    else
        return false;
    if (parser->indented.depth && parser->part == TOKEN_BEGIN)
        report_note(diagnostics, parser->indented.closer,
                    "this may lack its 'begin': it closes the '%s' on line %u, which is indented "
                    "less",
                    token_name(parser->indented.opener.kind),
                    parser->indented.opener.span.start.line);
    return true;
}

static bool suggest_keyword(Parser *parser, const Token *token, TokenSet candidates)
{
    Guess guess = {.written = unknown_word(parser, token)};
    for (TokenKind kind = TOKEN_AND; is_reserved_word(kind); kind++)
        if (is_among(kind, candidates))
            offer_spelling(&guess, token_name(kind));
    if (guess.best)
        report_error(diagnostics_of(parser), token->span.start,
                     "'%s' is not a keyword; did you mean '%s'?",
                     span_text(parser->arena, token->span), guess.best);
    return guess.best;
}

/* A misspelt keyword at the start of a phrase is taken for a name, and the next token fails. */
static bool explain_misspelt_keyword(Parser *parser, TokenSet expected)
{
    TokenSet starters = STATEMENT_KEYWORDS | DECLARATION_KEYWORDS | ONE(UNTIL) | ONE(RECORD);
    bool may_start = !(expected & ONE(STAR)) && parser->current.kind != TOKEN_EQUAL;
    if (parser->current.starts_line && (expected & ONE(SEMICOLON)))
        expected &= ONE(THEN) | ONE(ELSE) | ONE(UNTIL);
    return suggest_keyword(parser, &parser->current, expected) ||
           (may_start && suggest_keyword(parser, &parser->previous, starters));
}

/* A keyword that was meant as a name may have been taken for the start of a new part. */
static bool explain_keyword_as_name(Parser *parser, TokenSet expected)
{
    TokenSet part_keywords = DATA_PARTS | ONE(LABEL);
    const Token *word = &parser->current;
    bool follows_declaration = (expected & ONE(IDENTIFIER)) && (expected & ONE(LABEL));
    bool is_misplaced = follows_declaration
                            ? is_reserved_word(word->kind)
                            : expected == ONE(IDENTIFIER) && is_among(word->kind, part_keywords);
    if (parser->before_previous.kind == TOKEN_SEMICOLON &&
        is_among(parser->previous.kind, part_keywords) &&
        is_among(word->kind, ONE(COLON) | ONE(COMMA)))
        word = &parser->previous;
    else if (!is_misplaced)
        return false;
    report_error(diagnostics_of(parser), word->span.start,
                 "'%s' is a reserved word, and cannot be a name", token_name(word->kind));
    return true;
}

/* In 'don't' the string ends early, and the quotes on the rest of the line pair up wrongly. */
static bool explain_lone_apostrophe(Parser *parser)
{
    Span string = parser->previous.span;
    if (parser->previous.kind != TOKEN_STRING || parser->current.kind != TOKEN_IDENTIFIER ||
        span_after(string).text != parser->current.span.text)
        return false;
    Location apostrophe = parser->current.span.start;
    apostrophe.column--;
    report_error(diagnostics_of(parser), apostrophe,
                 "this apostrophe ends the string; within a string it is written twice");
    return true;
}

static bool explain_missing_semicolon(Parser *parser, TokenSet expected)
{
    const Token *found = &parser->current;
    bool starts_phrase =
        is_among(found->kind, STATEMENT_KEYWORDS | DECLARATION_KEYWORDS) ||
        (found->starts_line && is_among(found->kind, ONE(IDENTIFIER) | ONE(INTEGER) | ONE(STRING)));
    if (!starts_phrase || !(expected & ONE(SEMICOLON)) || (expected & ONE(WHILE)))
        return false;
    report_error(
        diagnostics_of(parser), span_after(parser->previous.span).start, "expected ';' after %s",
        parser->previous.kind == TOKEN_STRING
            ? "the string"
            : arena_format(parser->arena, "'%s'", span_text(parser->arena, parser->previous.span)));
    return true;
}

/* Lists the tokens that would finish the phrase, not those that would only make it longer. */
static const char *list_expected(Arena *arena, TokenSet expected)
{
    TokenSet optional = ARITHMETIC | SELECTORS | ONE(LEFT_PARENTHESIS) | ONE(ELSE) | ONE(OTHERWISE);
    if (expected & ONE(STAR))
        optional |= COMPARISONS | ONE(COLON) | ONE(RANGE);
    if (expected & ONE(ASSIGN)) /* the grammar takes each of `=` and `:=` as a slip for the other */
        optional |= expected & SELECTORS ? ONE(EQUAL) : ONE(ASSIGN);
    if (expected & ~optional)
        expected &= ~optional;

    Text text = {.arena = arena};
    for (TokenKind kind = 0; expected; kind++) {
        if (!is_among(kind, expected))
            continue;
        expected &= expected - 1;
        if (text.length)
            text_add(&text, expected ? ", " : " or ");
        text_add(&text, quote_kind(arena, kind));
    }
    return text_string(&text);
}

static void report_expectation(Parser *parser, TokenSet expected)
{
    const Token *token = &parser->current;
    const char *wanted = match(parser, expected, PHRASES, COUNT_OF(PHRASES));
    const char *found = token_name(token->kind);
    if (!is_among(token->kind, ONE(END_OF_FILE) | ONE(STRING))) {
        bool is_misused = is_reserved_word(token->kind) && !wanted && (expected & ONE(IDENTIFIER));
        found = arena_format(parser->arena, "%s'%s'", is_misused ? "the reserved word " : "",
                             span_text(parser->arena, token->span));
    }
    report_error(diagnostics_of(parser), error_location(parser), "expected %s, found %s",
                 wanted ? wanted : list_expected(parser->arena, expected), found);
}

/* Whether the error is one of nesting, as follows when an earlier error has lost a keyword. */
static bool is_aftermath(const Parser *parser, TokenSet expected)
{
    TokenKind found = parser->current.kind;
    if (!parser->has_skipped)
        return false;
    if (found == TOKEN_COLON && (expected & ONE(ASSIGN)) && parser->open.count)
        return true;
    return expected == ONE(PERIOD) || is_among(found, ONE(ELSE) | ONE(UNTIL)) ||
           lacks_end(parser, expected);
}

/* Whether the error lies at or in a constant, which the grammar reads as an expression. */
static bool is_in_constant(const Parser *parser, TokenSet expected)
{
    if (parser->part != TOKEN_BEGIN)
        return true;
    if (innermost_open(parser) != TOKEN_CASE || parser->open_parentheses)
        return false;
    if (expected & ONE(STAR))
        return (expected & ONE(RANGE)) && (expected & ONE(COLON));
    return is_among(parser->previous.kind, ONE(OF) | ONE(SEMICOLON)) && !(expected & ONE(WHILE));
}

/* Leaves out the tokens that only an extension would take: the plain reading is the likelier. */
static TokenSet plain_expectation(const Parser *parser, TokenSet expected)
{
    if (expected & ONE(PROGRAM))
        return ONE(PROGRAM);
    if (!parser->compilation->dialect->has_extended_syntax)
        expected &= ~EXTENDED_TOKENS;
    else if (expected & ~EXTENDED_TOKENS)
        expected &= ~EXTENDED_TOKENS | ONE(IMPLEMENTATION);
    if (is_in_constant(parser, expected) && (expected & ONE(STAR)))
        return expected & ~(ARITHMETIC | COMPARISONS | SELECTORS | ONE(LEFT_PARENTHESIS));
    if (is_in_constant(parser, expected) && (expected & ONE(NIL)))
        return expected & ~(ONE(NIL) | ONE(NOT));
    bool may_be_call = (expected & ONE(ASSIGN)) && parser->part == TOKEN_BEGIN;
    if (may_be_call && parser->previous.kind == TOKEN_RIGHT_PARENTHESIS)
        return expected & ~(ONE(ASSIGN) | ONE(EQUAL) | SELECTORS | ONE(LEFT_PARENTHESIS));
    if (may_be_call && (is_among(parser->previous.kind, ONE(RIGHT_BRACKET) | ONE(ARROW)) ||
                        parser->before_previous.kind == TOKEN_PERIOD))
        return ONE(ASSIGN) | ONE(EQUAL) | SELECTORS;
    if (expected & ONE(ASSIGN))
        expected &= ~(parser->part == TOKEN_BEGIN ? ONE(IN) : ONE(COLON));
    if (is_among(parser->part, ROUTINE_KEYWORDS) && (expected & ONE(COMMA)))
        expected &= ONE(COMMA) | ONE(COLON); /* rather than an untyped parameter */
    if (parser->previous.kind == TOKEN_ARRAY)
        expected &= ~ONE(OF);
    return expected;
}

void explain_syntax_error(Parser *parser, TokenSet expected)
{
    expected = plain_expectation(parser, expected);
    parser->lacks_semicolon = false;
    if (parser->stopped || is_quiet(parser))
        return;
    parser->stopped =
        is_aftermath(parser, expected) || explain_lone_apostrophe(parser) ||
        explain_extension(parser, expected) || explain_missing_end(parser, expected) ||
        explain_missing_begin(parser, expected) || explain_keyword_as_name(parser, expected) ||
        explain_misspelt_keyword(parser, expected);
    if (parser->stopped)
        return;
    parser->lacks_semicolon = explain_missing_semicolon(parser, expected);
    if (parser->lacks_semicolon) {
        LIST_PUSH(parser->arena, &parser->gaps, parser->position);
        return;
    }
    const char *slip = match(parser, expected, SLIPS, COUNT_OF(SLIPS));
    if (slip)
        report_error(diagnostics_of(parser), parser->current.span.start, "%s", slip);
    else
        report_expectation(parser, expected);
}

/* `name` is the string after it, or NULL. The checker judges `external`. */
bool accept_directive(Parser *parser, Identifier directive, const Expression *name)
{
    if (strcmp(directive.key, name ? "external" : "forward") == 0)
        return true;
    const char *feature = extension_keyword(directive.key);
    if (feature)
        refuse_extension(parser->compilation, directive.location, feature);
    else
        report_error(diagnostics_of(parser), directive.location,
                     "expected 'forward' or the routine's block, found '%s'", directive.spelling);
    return false;
}

void report_wrong_token(Parser *parser, Span found, const char *message)
{
    if (!is_quiet(parser))
        report_error(diagnostics_of(parser), found.start, "%s", message);
    else
        parser->damaged = true;
}

/* The `if` without an `else` with which `statement` ends, or NULL. */
static Statement *find_open_if(Statement *statement)
{
    Statement *found = NULL;
    while (statement) {
        if (statement->kind == STATEMENT_IF && statement->conditional.otherwise) {
            statement = statement->conditional.otherwise;
        } else if (statement->kind == STATEMENT_IF) {
            found = statement;
            statement = statement->conditional.then;
        } else if (statement->kind == STATEMENT_WHILE) {
            statement = statement->loop.body;
        } else if (statement->kind == STATEMENT_FOR) {
            statement = statement->count.body;
        } else {
            statement = statement->kind == STATEMENT_WITH ? statement->with.body : NULL;
        }
    }
    return found;
}

void mend_stray_else(Parser *parser, Statement *before, Span semicolon, Span keyword,
                     Statement *otherwise)
{
    Statement *conditional = find_open_if(before);
    if (conditional) {
        conditional->conditional.otherwise = otherwise;
        report_error(diagnostics_of(parser), semicolon.start,
                     "a ';' before 'else' ends the 'if' statement; remove it");
    } else if (!parser->damaged) {
        report_error(diagnostics_of(parser), keyword.start, "%s", STRAY_ELSE);
    }
}

bool accept_case_else(Parser *parser, CaseArmList arms, Span semicolon, Span keyword)
{
    if (allow_extension(parser->compilation, keyword.start, CASE_ELSE))
        return true;
    if (arms.count > 0 && find_open_if(LIST_LAST(&arms).body))
        report_note(diagnostics_of(parser), semicolon.start,
                    "if the 'else' belongs to the 'if', remove this ';'");
    return false;
}
