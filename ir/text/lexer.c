#include "ir/text/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Location token_location(const Lexer *lexer, Token token)
{
    return source_location(lexer->source, (size_t)(token.text - lexer->source->text));
}

void lexer_fail(Lexer *lexer, Token where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(lexer->diagnostics, SEVERITY_ERROR, token_location(lexer, where), format, arguments);
    va_end(arguments);
    longjmp(lexer->on_error, 1);
}

void lexer_expected(Lexer *lexer, const char *what)
{
    Token found = lexer->token;
    if (found.kind == TOKEN_END || found.kind == TOKEN_LINE_END)
        lexer_fail(lexer, found, "expected %s, found the end of the %s", what,
                   found.kind == TOKEN_END ? "file" : "line");
    lexer_fail(lexer, found, "expected %s, found '%.*s'", what, QUOTED(found));
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_letter(char character)
{
    return isalpha((unsigned char)character) || character == '_';
}

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

static const char *skip_digits(const char *text)
{
    while (is_digit(*text))
        text++;
    return text;
}

static const char *skip_word(const char *text)
{
    while (is_letter(*text) || is_digit(*text))
        text++;
    return text;
}

static const char *skip_fraction(const char *text)
{
    return text[0] == '.' && is_digit(text[1]) ? skip_digits(text + 1) : text;
}

static Token make_token(TokenKind kind, const char *start, const char *end)
{
    return (Token){kind, start, (size_t)(end - start)};
}

static Token scan_number(const char *start)
{
    const char *whole_end = skip_digits(start + 1);
    const char *end = skip_fraction(whole_end);
    if (*end == 'e') {
        const char *exponent = end + 1 + is_one_of(end[1], "+-");
        end = is_digit(*exponent) ? skip_digits(exponent) : end;
    }
    return make_token(end == whole_end ? TOKEN_INTEGER : TOKEN_REAL, start, end);
}

static Token scan_string(Lexer *lexer, const char *start)
{
    const char *end = start + 1;
    for (; *end != '"'; end++) {
        Token here = make_token(TOKEN_STRING, end, end);
        if (*end == '\0' || *end == '\n' || *end == '\r')
            lexer_fail(lexer, here, "the string has no closing quote");
        if (*end != '\\')
            continue;
        if (is_one_of(end[1], "\"\\"))
            end++;
        else if (!isxdigit((unsigned char)end[1]) || !isxdigit((unsigned char)end[2]))
            lexer_fail(lexer, here, "expected \", \\ or two hexadecimal digits after \\");
    }
    return make_token(TOKEN_STRING, start, end + 1);
}

static Token scan(Lexer *lexer, const char *start)
{
    const char *end_of_text = lexer->source->text + lexer->source->length;
    while (is_one_of(*start, " \t\f"))
        start++;
    if (*start == ';')
        while (start < end_of_text && !is_one_of(*start, "\r\n"))
            start++;

    if (start == end_of_text)
        return make_token(TOKEN_END, start, start);
    if (is_one_of(*start, "\r\n"))
        return make_token(TOKEN_LINE_END, start, start + 1);
    if (*start == '"')
        return scan_string(lexer, start);

    const char *after_sign = start + (*start == '-');
    if (is_digit(*after_sign))
        return scan_number(start);
    if (is_letter(*after_sign))
        return make_token(TOKEN_SYMBOL, start, skip_word(after_sign));
    if (is_one_of(*start, "%@$.^") && is_digit(start[1]))
        return make_token(TOKEN_NAME, start, skip_digits(start + 1));
    if (is_one_of(*start, "%@$.^") && is_letter(start[1]))
        return make_token(TOKEN_NAME, start, skip_fraction(skip_word(start + 1)));
    if (strncmp(start, "..", 2) == 0 || strncmp(start, "->", 2) == 0)
        return make_token(TOKEN_SYMBOL, start, start + 2);

    Token mark = make_token(TOKEN_SYMBOL, start, start + 1);
    if (!isgraph((unsigned char)*start))
        lexer_fail(lexer, mark, "the byte 0x%02x may only be in a string or a comment",
                   (unsigned char)*start);
    return mark;
}

void lexer_start(Lexer *lexer)
{
    lexer->token = scan(lexer, lexer->source->text);
}

Token lexer_take(Lexer *lexer)
{
    Token taken = lexer->token;
    lexer->token = scan(lexer, taken.text + taken.length);
    return taken;
}

void lexer_skip_lines(Lexer *lexer)
{
    while (lexer->token.kind == TOKEN_LINE_END)
        lexer_take(lexer);
}

bool lexer_at(const Lexer *lexer, const char *symbol)
{
    Token token = lexer->token;
    return token.kind == TOKEN_SYMBOL && token.text[0] == symbol[0] &&
           strncmp(token.text, symbol, token.length) == 0 && symbol[token.length] == '\0';
}

bool lexer_at_name(const Lexer *lexer, Sigil sigil)
{
    return lexer->token.kind == TOKEN_NAME && lexer->token.text[0] == (char)sigil;
}

bool lexer_accept(Lexer *lexer, const char *symbol)
{
    bool found = lexer_at(lexer, symbol);
    if (found)
        lexer_take(lexer);
    return found;
}

void lexer_expect(Lexer *lexer, const char *symbol)
{
    if (!lexer_accept(lexer, symbol))
        lexer_expected(lexer, arena_format(lexer->diagnostics->arena, "'%s'", symbol));
}

Token lexer_expect_name(Lexer *lexer, Sigil sigil)
{
    if (!lexer_at_name(lexer, sigil))
        lexer_expected(lexer, arena_format(lexer->diagnostics->arena,
                                           "a name that begins with '%c'", (char)sigil));
    return lexer_take(lexer);
}

bool lexer_accept_comma(Lexer *lexer)
{
    bool found = lexer_accept(lexer, ",");
    if (found)
        lexer_skip_lines(lexer);
    return found;
}

int64_t lexer_expect_integer(Lexer *lexer, int64_t least, int64_t greatest)
{
    if (lexer->token.kind != TOKEN_INTEGER)
        lexer_expected(lexer, "an integer");
    Token token = lexer_take(lexer);
    errno = 0;
    int64_t integer = strtoll(token.text, NULL, 10);
    if (errno || integer < least || integer > greatest)
        lexer_fail(lexer, token, "%.*s is not in %" PRId64 "..%" PRId64, QUOTED(token), least,
                   greatest);
    return integer;
}

const char *lexer_expect_bytes(Lexer *lexer, Arena *arena, size_t *length)
{
    if (lexer->token.kind != TOKEN_STRING)
        lexer_expected(lexer, "a string");
    Token token = lexer_take(lexer);
    char *bytes = NEW_ARRAY(arena, char, token.length);
    *length = 0;
    for (const char *next = token.text + 1; *next != '"'; next++) {
        if (*next == '\\' && isxdigit((unsigned char)next[1])) {
            bytes[(*length)++] = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        } else {
            next += *next == '\\';
            bytes[(*length)++] = *next;
        }
    }
    return bytes;
}

const char *lexer_expect_string(Lexer *lexer, Arena *arena)
{
    Token token = lexer->token;
    size_t length;
    const char *string = lexer_expect_bytes(lexer, arena, &length);
    if (strlen(string) != length)
        lexer_fail(lexer, token, "only a constant may hold a zero byte");
    return string;
}
