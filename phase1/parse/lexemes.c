/* The values of the scanner's matches, and the errors that lie within one. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

void refuse_stray_bytes(Parser *parser)
{
    unsigned char byte = (unsigned char)parser->lexeme.text[0];
    if (byte == 0) {
        report_damage(parser, "a zero byte: this file does not seem to be text");
        parser->stopped = true;
    } else if (byte == '}') {
        report_damage(parser, "this '}' closes no comment; comments do not nest");
    } else if (byte > 0x7f) {
        report_damage(parser, "only comments and strings may hold characters outside ASCII");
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
    else if (isalpha(after[0]))
        report_slip(parser, "a space must separate a number from the word after it");
    return new_literal(parser, parser->lexeme, type, value);
}

Expression *read_integer(Parser *parser)
{
    long long value = strtoll(parser->lexeme.text, NULL, 10);
    if (value <= INTEGER_TYPE.high)
        return finish_number(parser, &INTEGER_TYPE, (Constant){.ordinal = value});
    report_slip(parser, "this integer is greater than maxint, 2147483647");
    return finish_number(parser, &UNKNOWN_TYPE, (Constant){0});
}

Expression *read_real(Parser *parser)
{
    double value = strtod(parser->lexeme.text, NULL);
    if (isinf(value))
        report_slip(parser, "this number is greater than the greatest real, about 1.8e308");
    return finish_number(parser, &REAL_TYPE, (Constant){.real = value});
}

static const PascalType *string_type(Arena *arena, size_t length)
{
    PascalType *index = NEW(arena, PascalType);
    *index = (PascalType){PASCAL_INTEGER, .low = 1, .high = (int64_t)length, .host = &INTEGER_TYPE};
    PascalType *type = NEW(arena, PascalType);
    *type = (PascalType){PASCAL_ARRAY,   .packed = true,        .depth = 1,
                         .size = length, .element = &CHAR_TYPE, .index = index};
    return type;
}

Expression *read_string(Parser *parser)
{
    Span lexeme = parser->lexeme;
    Text text = {.arena = parser->arena};
    for (uint32_t i = 1; i + 1 < lexeme.length; i += lexeme.text[i] == '\'' ? 2 : 1)
        text_add_char(&text, lexeme.text[i]);

    if (text.length > 1)
        return new_literal(parser, lexeme, string_type(parser->arena, text.length),
                           (Constant){.string = text.bytes});
    if (text.length == 1)
        return new_literal(parser, lexeme, &CHAR_TYPE,
                           (Constant){.ordinal = (unsigned char)text.bytes[0]});
    if (lexeme.length == 2 && memcmp(lexeme.text, "''", 2) == 0)
        refuse_extension(parser->compilation, lexeme.start, "an empty string");
    return new_literal(parser, lexeme, &UNKNOWN_TYPE, (Constant){0});
}

static bool starts_with_word(const char *text, const char *word)
{
    return strncasecmp(text, word, strlen(word)) == 0 &&
           !isalnum((unsigned char)text[strlen(word)]);
}

/* Refuses the directives that would make another compiler read a different program. Switches such
 * as {$R+} and {$I-}, and {$mode iso}, are harmless. */
void read_comment(Parser *parser)
{
    const char *inside = parser->lexeme.text + (parser->lexeme.text[0] == '{' ? 1 : 2);
    const char *end = span_after(parser->lexeme).text;
    if (*inside == '!')
        read_annotation(parser, arena_copy(parser->arena, inside,
                                           (size_t)(end - inside) - (end[-1] == '}' ? 1 : 2)));
    if (*inside != '$' || !parser->compilation->dialect->has_directives)
        return;
    const char *name = inside + 1;
    size_t length = 0;
    while (isalpha((unsigned char)name[length]))
        length++;
    const char *key = make_identifier(parser->compilation, name, length, (Location){0}).key;
    const char *argument = name + length + strspn(name + length, " \t");
    bool is_switch = name[length] == '+' || name[length] == '-';
    bool selects_iso = strcmp(key, "mode") == 0 && starts_with_word(argument, "iso");
    if (is_binding_directive(key) && !is_switch && !selects_iso)
        refuse_lexeme(parser, arena_format(parser->arena, "the directive '{$%s}'", key));
}
