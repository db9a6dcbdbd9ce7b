/* The state of a parse, and the parts that work on it:
 *
 *     scanner.l, lexemes.c   bytes to tokens
 *     directives.c           obeys `{$...}`, with conditions.c; annotations.c reads `{!vpc ...}`
 *     words.c                tells which names are keywords here
 *     stream.c               hands tokens to the grammar, and skips some after an error
 *     grammar.y, nodes.c     tokens to the tree; phrases.c sorts out what the grammar leaves open
 *     syntax_errors.c        explains a token that the grammar cannot take
 */
#ifndef VPC_PHASE1_PARSE_PARSER_H
#define VPC_PHASE1_PARSE_PARSER_H

#include "phase1/parse/grammar.h"
#include "phase1/parse/parse.h"

typedef pascal_token_kind_t TokenKind;
typedef __uint128_t TokenSet;

#define ONE(name) ((TokenSet)1 << TOKEN_##name)

#define STATEMENT_KEYWORDS \
    (ONE(BEGIN) | ONE(IF) | ONE(CASE) | ONE(WHILE) | ONE(REPEAT) | ONE(FOR) | ONE(WITH) | ONE(GOTO))
#define ROUTINE_KEYWORDS (ONE(PROCEDURE) | ONE(FUNCTION) | ONE(OPERATOR))
#define DECLARATION_KEYWORDS (ONE(LABEL) | ONE(CONST) | ONE(TYPE) | ONE(VAR) | ROUTINE_KEYWORDS)

#define SELECTORS (ONE(LEFT_BRACKET) | ONE(PERIOD) | ONE(ARROW))

static inline bool is_among(TokenKind kind, TokenSet set)
{
    return (set >> kind) & 1;
}

typedef struct {
    TokenKind kind;
    Span span;
    PASCAL_STYPE value;
    bool starts_line;
    uint32_t indentation; /* of its line */
} Token;

/* An `end` that does not line up with the keyword that it closes. */
typedef struct {
    Token opener;
    Location closer;
    size_t depth; /* of the opener, from 1; 0 when there is no such `end` */
} Misalignment;

typedef LIST(size_t) PositionList;

/* An `{$if...}` that is not yet closed. */
typedef struct {
    Location location;
    bool is_taken;   /* the branch at hand */
    bool is_decided; /* no later branch will be */
} Conditional;

/* A file or a macro's text whose scan waits for the end of one that it includes. */
typedef struct {
    const Source *source;
    void *scanner;
    Span lexeme;
    const char *macro; /* the key of the one that it waits for, or NULL */
} Includer;

struct Parser {
    Compilation *compilation;
    Arena *arena;
    const Source *source;
    bool is_program, is_unit; /* the file that the user named; one that starts with `unit` */

    void *scanner;
    Span lexeme; /* what the scanner has matched since the last token or blank */

    size_t comment_depth;
    LIST(Includer) includers;
    size_t include_count;
    LIST(Conditional) conditionals;
    LIST(unsigned) pushed_switches;
    bool has_macros;            /* {$macro on} */
    Map macros;                 /* from a key to its text */
    size_t text_depth;          /* how many of the includers wait for text that is no file */
    Map defined;                /* the keys of the conditional symbols */
    AnnotationList annotations; /* since the last token */

    Token current, previous, before_previous;
    size_t position;    /* how many tokens have been scanned */
    bool replays;       /* the grammar is to get the current token again */
    TokenKind supplied; /* a token that it is to get first, or TOKEN_NONE */

    /* The shape of the text before the current token, for messages. */
    LIST(Token) open; /* each `begin`, `case`, `repeat` and `record` that is not yet closed */
    Misalignment outdented, indented;
    TokenKind part; /* the last `begin`, or keyword of a declaration outside parentheses */
    bool declares_otherwise;
    size_t open_parentheses;
    size_t open_brackets; /* written `(.` */
    Map declared;         /* the keys of the names that seem to be declared */
    Map label_names;

    size_t quiet_until;    /* errors up to this position are put down to an earlier one */
    uint32_t quiet_line;   /* unless they lie after this line */
    bool lacks_semicolon;  /* the last error needs no skipping */
    bool has_skipped;      /* some error did, so the nesting may have been misread */
    bool damaged, stopped; /* the tree has holes; nothing more is to be read */
    size_t resumed_at;     /* the position after the last recovery */
    PositionList gaps;     /* of the tokens before which a `;` was found missing */
    PositionList mends;    /* the gaps of an earlier parse, where a `;` is supplied */
    size_t mended;         /* how many of those have been */
    ProgramSyntax *program;

    Transcript transcript;
    bool is_transcribing;
};

#define TOKEN_NONE TOKEN_PASCAL_EMPTY
#define TOKEN_COMMENT TOKEN_PASCAL_UNDEF /* only the stream sees one */

/* scanner.l */
TokenKind scan_token(void *yyscanner, PASCAL_STYPE *value);

/* lexemes.c. Each works on the parser's lexeme. */
void start_lexeme(Parser *parser);
void extend_lexeme(Parser *parser, size_t length);
Identifier read_identifier(Parser *parser);
Expression *read_integer(Parser *parser);
Expression *read_based_integer(Parser *parser, int base);
Expression *read_real(Parser *parser);
Expression *read_string(Parser *parser);
void read_comment(Parser *parser);
void refuse_stray_bytes(Parser *parser);
void report_slip(Parser *parser, const char *message);   /* the token is still usable */
void report_damage(Parser *parser, const char *message); /* what follows may not parse */
void refuse_lexeme(Parser *parser, const char *feature); /* an extension; ends the parse */

const char *skip_blanks(const char *text);
size_t word_length(const char *text); /* of the letters, digits and underscores at its start */

/* directives.c, conditions.c */
void start_directives(Parser *parser, const Dialect *dialect);
void read_directive(Parser *parser, const char *directive);
bool is_skipping(const Parser *parser);
const char *take_word(Parser *parser, const char **text); /* its key; "" if there is none */
bool directive_condition_holds(Parser *parser, const char *text);

/* words.c */
void recognize_word(Parser *parser, Token *token);
bool caret_starts_character(const Parser *parser);
TokenKind recognize_at_sign(const Parser *parser);

/* annotations.c */
void read_annotation(Parser *parser, const char *comment);
void attach_annotations(Parser *parser, Location token);

/* stream.c */
TokenKind pascal_lex(PASCAL_STYPE *value, Span *span, Parser *parser);
void enter_source(Parser *parser, const Source *source);
void enter_text(Parser *parser, const char *macro, const char *text);
void keep_quiet(Parser *parser, uint32_t last_line);
bool is_quiet(const Parser *parser);
bool resume_at(Parser *parser, TokenKind wanted);
void finish_program(Parser *parser, ProgramSyntax *program);

/* grammar.y */
const char *token_name(TokenKind kind);

/* syntax_errors.c */
void explain_syntax_error(Parser *parser, TokenSet expected);
bool accept_directive(Parser *parser, Identifier directive, const Expression *name);
void report_wrong_token(Parser *parser, Span found, const char *message);
void mend_stray_else(Parser *parser, Statement *before, Span semicolon, Span keyword,
                     Statement *otherwise);
bool accept_case_else(Parser *parser, CaseArmList arms, Span semicolon, Span keyword);

#endif
