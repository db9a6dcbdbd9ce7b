/* The tokens of the IR's text, and the means to take them one by one. The first error ends the
 * reading: it is reported, and control goes to `on_error`. */
#ifndef VPC_IR_TEXT_LEXER_H
#define VPC_IR_TEXT_LEXER_H

#include <setjmp.h>

#include "ir/text/syntax.h"
#include "support/diagnostics.h"

typedef enum {
    TOKEN_END,
    TOKEN_LINE_END,
    TOKEN_SYMBOL, /* a word or a punctuation mark */
    TOKEN_NAME,   /* with its sigil */
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_STRING, /* with its quotes */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t length;
} Token;

typedef struct {
    Diagnostics *diagnostics;
    const Source *source;
    Token token; /* the next one; setting it to an earlier token goes back there */
    jmp_buf on_error;
} Lexer;

/* The arguments for "%.*s" that quote a token, cut short if it is long. */
#define QUOTED(token) ((token).length < 60 ? (int)(token).length : 60), (token).text

_Noreturn void lexer_fail(Lexer *lexer, Token where, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void lexer_expected(Lexer *lexer, const char *what);

Location token_location(const Lexer *lexer, Token token);

void lexer_start(Lexer *lexer);
Token lexer_take(Lexer *lexer);
void lexer_skip_lines(Lexer *lexer);

/* Whether the next token is this symbol, or a name with this sigil. */
bool lexer_at(const Lexer *lexer, const char *symbol);
bool lexer_at_name(const Lexer *lexer, Sigil sigil);

bool lexer_accept(Lexer *lexer, const char *symbol);
void lexer_expect(Lexer *lexer, const char *symbol);
Token lexer_expect_name(Lexer *lexer, Sigil sigil);

/* A list may go on in the next line after a comma. */
bool lexer_accept_comma(Lexer *lexer);

int64_t lexer_expect_integer(Lexer *lexer, int64_t least, int64_t greatest);

/* The bytes that a string stands for, followed by a zero byte. */
const char *lexer_expect_bytes(Lexer *lexer, Arena *arena, size_t *length);

/* The same, for a string that may hold no zero byte. */
const char *lexer_expect_string(Lexer *lexer, Arena *arena);

#endif
