/* The words that are keywords only in some dialects and places. None is reserved: a program that
 * declares one means a name by it. */
#include <ctype.h>
#include <string.h>

#include "phase1/parse/parser.h"

#define ENDS_OPERAND                                                                     \
    (ONE(IDENTIFIER) | ONE(INTEGER) | ONE(REAL) | ONE(STRING) | ONE(RIGHT_PARENTHESIS) | \
     ONE(RIGHT_BRACKET) | ONE(ARROW))
#define ENDS_TYPE (ENDS_OPERAND | ONE(END))
#define STARTS_FILE ONE(END_OF_FILE)

typedef enum { BEFORE_ANYTHING, BEFORE_WORD, BEFORE_NO_DECLARATION, BEFORE_SEMICOLON } Sequel;

static const struct {
    const char *words;
    TokenKind kind;
    TokenSet previous;
    Sequel sequel;
    bool in_statements; /* it may stand between `begin` and `end` too */
} KEYWORDS[] = {
    {"xor", TOKEN_XOR, ENDS_OPERAND | ONE(OPERATOR), BEFORE_ANYTHING, true},
    {"shl", TOKEN_SHL, ENDS_OPERAND | ONE(OPERATOR), BEFORE_ANYTHING, true},
    {"shr", TOKEN_SHR, ENDS_OPERAND | ONE(OPERATOR), BEFORE_ANYTHING, true},
    {"unit", TOKEN_UNIT, STARTS_FILE, BEFORE_WORD, false},
    {"uses", TOKEN_USES, STARTS_FILE | ONE(SEMICOLON) | ONE(INTERFACE) | ONE(IMPLEMENTATION),
     BEFORE_WORD, false},
    {"interface", TOKEN_INTERFACE, ONE(SEMICOLON), BEFORE_NO_DECLARATION, false},
    {"implementation", TOKEN_IMPLEMENTATION, ONE(SEMICOLON) | ONE(INTERFACE), BEFORE_NO_DECLARATION,
     false},
    {"operator", TOKEN_OPERATOR,
     STARTS_FILE | ONE(SEMICOLON) | ONE(INTERFACE) | ONE(IMPLEMENTATION), BEFORE_NO_DECLARATION,
     false},
    {"resourcestring", TOKEN_CONST, ONE(SEMICOLON) | ONE(INTERFACE) | ONE(IMPLEMENTATION),
     BEFORE_WORD, false},
    {"out", TOKEN_OUT, ONE(LEFT_PARENTHESIS) | ONE(SEMICOLON), BEFORE_WORD, false},
    {"constref", TOKEN_CONST, ONE(LEFT_PARENTHESIS) | ONE(SEMICOLON), BEFORE_WORD, false},
    {"absolute", TOKEN_ABSOLUTE, ENDS_TYPE, BEFORE_NO_DECLARATION, false},
    {"overload inline cdecl stdcall register pascal far near local noreturn deprecated platform "
     "experimental safecall export",
     TOKEN_MODIFIER, ONE(SEMICOLON), BEFORE_SEMICOLON, false},
};

static bool is_followed_by(const Token *token, Sequel sequel)
{
    const char *next = skip_blanks(span_after(token->span).text);
    switch (sequel) {
    case BEFORE_WORD:
        return word_length(next) > 0 || *next == '{' || *next == '/' || strncmp(next, "(*", 2) == 0;
    case BEFORE_NO_DECLARATION:
        return *next != ',' && (*next != ':' || next[1] == '=');
    case BEFORE_SEMICOLON:
        return *next == ';';
    default:
        return true;
    }
}

static TokenKind find_keyword(const Parser *parser, const Token *token, const char *key)
{
    if (parser->is_unit && has_word("initialization finalization", key))
        return *key == 'i' ? TOKEN_INITIALIZATION : TOKEN_FINALIZATION;
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (is_among(parser->previous.kind, KEYWORDS[i].previous) &&
            (KEYWORDS[i].in_statements || parser->open.count == 0) &&
            has_word(KEYWORDS[i].words, key) && is_followed_by(token, KEYWORDS[i].sequel))
            return KEYWORDS[i].kind;
    return TOKEN_IDENTIFIER;
}

/* A label that is a name reaches the grammar as one, so that nothing else there changes. */
static bool is_label(Parser *parser, const Token *token, const char *key)
{
    if (parser->previous.kind == TOKEN_GOTO)
        return true;
    if (parser->part == TOKEN_LABEL && is_among(parser->previous.kind, ONE(LABEL) | ONE(COMMA))) {
        map_put(parser->arena, &parser->label_names, key, key);
        return true;
    }
    const char *next = skip_blanks(span_after(token->span).text);
    return map_get(&parser->label_names, key) && parser->part == TOKEN_BEGIN &&
           !parser->open_parentheses && next[0] == ':' && next[1] != '=';
}

/* These would parse for a while as names and calls, and the error would then be obscure. */
static bool starts_class(const Parser *parser, const char *key)
{
    return parser->part == TOKEN_TYPE &&
           is_among(parser->previous.kind, ONE(EQUAL) | ONE(PACKED)) &&
           has_word("class object interface specialize", key) && !map_get(&parser->declared, key);
}

void recognize_word(Parser *parser, Token *token)
{
    const char *key = token->value.TOKEN_IDENTIFIER.key;
    if (strcmp(key, "otherwise") == 0) {
        parser->declares_otherwise |= parser->part != TOKEN_BEGIN;
        token->kind = parser->declares_otherwise ? TOKEN_IDENTIFIER : TOKEN_OTHERWISE;
    } else if (!parser->compilation->dialect->has_extended_syntax) {
        return;
    } else if (starts_class(parser, key)) {
        refuse_lexeme(parser, extension_keyword(key));
    } else {
        token->kind =
            is_label(parser, token, key) ? TOKEN_LABEL_NAME : find_keyword(parser, token, key);
        parser->is_unit |= token->kind == TOKEN_UNIT;
    }
}

bool caret_starts_character(const Parser *parser)
{
    if (is_among(parser->previous.kind, ENDS_OPERAND))
        return false;
    return parser->part == TOKEN_BEGIN ||
           (parser->part == TOKEN_CONST && !is_among(parser->previous.kind, ONE(COLON) | ONE(OF)));
}

/* In ISO Pascal '@' is another way to write '^'. */
TokenKind recognize_at_sign(const Parser *parser)
{
    bool is_in_type = parser->part == TOKEN_TYPE;
    return is_in_type || is_among(parser->previous.kind, ENDS_OPERAND) ? TOKEN_ARROW : TOKEN_AT;
}
