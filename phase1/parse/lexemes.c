/* The values of the scanner's matches, and the errors that lie within one. */
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "phase1/parse/nodes.h"
#include "support/text.h"

const char *skip_blanks(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

void start_lexeme(Parser *parser)
{
    Span *lexeme = &parser->lexeme;
    const Source *source = parser->source;
    lexeme->text += lexeme->length;
    lexeme->length = 0;
    if (parser->text_depth > 0) /* all of a macro's text stands where the macro is used */
        return;

    uint32_t offset = (uint32_t)(lexeme->text - source->text);
    uint32_t line = lexeme->start.line;
    while (line < source->line_count && source->line_starts[line] <= offset)
        line++;
    lexeme->start.line = lexeme->last_line = line;
    lexeme->start.column = offset - source->line_starts[line - 1] + 1;
}

void extend_lexeme(Parser *parser, size_t length)
{
    parser->lexeme.length += (uint32_t)length;
}

void report_slip(Parser *parser, const char *message)
{
    report_error(parser->compilation->diagnostics, parser->lexeme.start, "%s", message);
    keep_quiet(parser, UINT32_MAX);
}

void report_damage(Parser *parser, const char *message)
{
    report_slip(parser, message);
    parser->damaged = true;
}

void refuse_lexeme(Parser *parser, const char *feature)
{
    refuse_extension(parser->compilation, parser->lexeme.start, feature);
    parser->stopped = true;
}

/* Web pages and word processors put in characters that look like the right ones. */
static const char *explain_foreign_character(const char *text)
{
    static const struct {
        const char *character, *message;
    } LOOKALIKES[] = {
        {"\u00a0", "this is a no-break space; replace it with a plain one"},
        {"\u2018", "this is a curly quote; a string is written in straight single quotes"},
        {"\u2019", "this is a curly quote; a string is written in straight single quotes"},
        {"\u2013", "this is a dash; replace it with '-'"},
        {"\u2212", "this is a typeset minus sign; replace it with '-'"},
    };
    for (size_t i = 0; i < COUNT_OF(LOOKALIKES); i++)
        if (strncmp(text, LOOKALIKES[i].character, strlen(LOOKALIKES[i].character)) == 0)
            return LOOKALIKES[i].message;
    return "only comments and strings may hold characters outside ASCII";
}

void refuse_stray_bytes(Parser *parser)
{
    unsigned char byte = (unsigned char)parser->lexeme.text[0];
    if (byte == 0) {
        report_damage(parser, "a zero byte: this file does not seem to be text");
        parser->stopped = true;
    } else if (byte == '}') {
        report_damage(parser, "this '}' closes no comment; comments do not nest");
    } else if (byte > 0x7f) {
        report_damage(parser, explain_foreign_character(parser->lexeme.text));
    } else if (isprint(byte)) {
        report_damage(parser, arena_format(parser->arena, "'%c' has no meaning in Pascal", byte));
    } else {
        report_damage(parser,
                      arena_format(parser->arena, "a stray control character, chr(%d)", byte));
    }
    parser->stopped |= diagnostics_exhausted(parser->compilation->diagnostics);
}

Identifier read_identifier(Parser *parser)
{
    Span lexeme = parser->lexeme;
    if (memchr(lexeme.text, '_', lexeme.length))
        refuse_liberty(parser->compilation, lexeme.start, "an underscore in a name");
    return make_identifier(parser->compilation, lexeme.text, lexeme.length, lexeme.start);
}

static Expression *finish_number(Parser *parser, const PascalType *type, Constant value)
{
    const unsigned char *after = (const unsigned char *)span_after(parser->lexeme).text;
    if (tolower(after[0]) == 'e' && !isalpha(after[1]))
        report_slip(parser, "the exponent of this number has no digits");
    else if (isalpha(after[0]) && !parser->compilation->dialect->has_extended_syntax)
        report_slip(parser, "a space must separate a number from the word after it");
    return new_literal(parser, parser->lexeme, type, value);
}

static Expression *finish_integer(Parser *parser, Wide value)
{
    const Dialect *dialect = parser->compilation->dialect;
    bool is_plain = !dialect->computes_in_64_bits && value >= INT32_MIN && value <= INT32_MAX;
    return finish_number(parser, is_plain ? &INTEGER_TYPE : constant_integer_type(value),
                         (Constant){.ordinal = (int64_t)value});
}

/* Free Pascal takes a number that no integer type holds for a real. */
Expression *read_integer(Parser *parser)
{
    errno = 0;
    uint64_t value = strtoull(parser->lexeme.text, NULL, 10);
    if (parser->compilation->dialect->has_sized_integers)
        return errno ? read_real(parser) : finish_integer(parser, value);
    if (value <= INT32_MAX)
        return finish_integer(parser, value);
    report_slip(parser, "this integer is greater than maxint, 2147483647");
    return finish_number(parser, &UNKNOWN_TYPE, (Constant){0});
}

/* The digits give the bits of an Int64. */
Expression *read_based_integer(Parser *parser, int base)
{
    errno = 0;
    const char *digits =
        arena_copy(parser->arena, parser->lexeme.text + 1, parser->lexeme.length - 1);
    uint64_t bits = strtoull(digits, NULL, base);
    if (errno)
        report_slip(parser, "this integer has more than 64 bits");
    return finish_integer(parser, (int64_t)bits);
}

/* Free Pascal gives a literal the narrowest type that holds it exactly. */
static const PascalType *real_literal_type(const Parser *parser, long double value)
{
    double nearest = (double)value;
    if (nearest != value)
        return isinf(nearest) || nearest == 0 ? &EXTENDED_TYPE : &PROMOTED_REAL_TYPE;
    bool is_single = fabs(nearest) <= FLT_MAX && (float)nearest == nearest;
    return is_single && !(parser->lexeme.switches & SWITCH_DOUBLE_CONSTANTS) ? &SINGLE_TYPE
                                                                             : &REAL_TYPE;
}

Expression *read_real(Parser *parser)
{
    bool promotes = parser->compilation->dialect->promotes_reals;
    long double value =
        promotes ? strtold(parser->lexeme.text, NULL) : strtod(parser->lexeme.text, NULL);
    if (isinf(value))
        report_slip(parser, promotes
                                ? "this number is greater than the greatest real, about 1.2e4932"
                                : "this number is greater than the greatest real, about 1.8e308");
    return finish_number(parser, promotes ? real_literal_type(parser, value) : &REAL_TYPE,
                         (Constant){.real = value});
}

/* Each of these adds one piece of a string to `text`, and returns what follows the piece. */
static const char *read_quoted(const char *next, const char *end, Text *text)
{
    char quote = *next++;
    while (next < end && (*next != quote || (next + 1 < end && next[1] == quote))) {
        text_add_char(text, *next);
        next += *next == quote ? 2 : 1;
    }
    return next + 1;
}

static const char *read_character_code(Parser *parser, const char *next, Text *text)
{
    if (*next == '^') {
        text_add_char(text, (char)(toupper((unsigned char)next[1]) - '@'));
        return next + 2;
    }
    char *end;
    unsigned long code = next[1] == '$' ? strtoul(next + 2, &end, 16) : strtoul(next + 1, &end, 10);
    if (code > UINT8_MAX)
        refuse_extension(parser->compilation, parser->lexeme.start, "a wide character");
    text_add_char(text, (char)code);
    return end;
}

Expression *read_string(Parser *parser)
{
    Span lexeme = parser->lexeme;
    Text text = {.arena = parser->arena};
    const char *end = span_after(lexeme).text;
    for (const char *next = lexeme.text; next < end;)
        next = *next == '#' || *next == '^' ? read_character_code(parser, next, &text)
                                            : read_quoted(next, end, &text);
    if (text.length == 1)
        return new_literal(parser, lexeme, &CHAR_TYPE,
                           (Constant){.ordinal = (unsigned char)text.bytes[0]});
    if (text.length > 1 || (*lexeme.text == '\'' &&
                            allow_extension(parser->compilation, lexeme.start, "an empty string")))
        return new_literal(parser, lexeme, literal_string_type(parser->arena, text.length),
                           (Constant){.string = text_string(&text)});
    return new_literal(parser, lexeme, &UNKNOWN_TYPE, (Constant){0});
}

void read_comment(Parser *parser)
{
    const char *inside = parser->lexeme.text + (parser->lexeme.text[0] == '{' ? 1 : 2);
    if (*inside != '!' && *inside != '$')
        return;
    const char *end = span_after(parser->lexeme).text;
    end -= end[-1] == '}' ? 1 : 2;
    const char *text = arena_copy(parser->arena, inside, (size_t)(end - inside));
    if (*text == '$' && parser->compilation->dialect->has_directives)
        read_directive(parser, text + 1);
    else if (!is_skipping(parser))
        read_annotation(parser, text);
}
