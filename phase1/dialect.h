/* The rules that differ from one dialect to another, as data, and the words by which vpc can name
 * what a dialect lacks. */
#ifndef VPC_PHASE1_DIALECT_H
#define VPC_PHASE1_DIALECT_H

#include <stdbool.h>

#include "phase1/options.h"
#include "phase1/types.h"

typedef struct {
    const char *name;
    const char *refusal; /* ends the sentence that names an extension */
    const char *symbol;  /* that it defines for {$ifdef}, or NULL */
    const PascalType *integer;

    /* `input` and `output` need not be in the program heading, and another parameter there is a
     * text file unless it is declared. */
    bool implies_files;
    bool allows_partial_variants; /* a value of the tag type may select no variant */
    bool ignores_trailing_text;   /* after the program's final period */
    /* Underscores, declaration parts in any order, a sign after an operator and `otherwise`. The
     * compilers of the standard's day took these, so they are no sign of Turbo Pascal. */
    bool takes_liberties;
    bool has_directives; /* a comment that starts with `$` may change the program */

    bool has_extensions; /* Turbo and Free Pascal's syntax, types and System unit */
    /* Where Free Pascal and the standard give one text two meanings, Free Pascal's: arithmetic,
     * formats, files, comments, and which errors are detected. */
    bool has_turbo_rules;
    bool nests_comments;
    bool has_result;          /* the variable `Result` */
    bool name_means_result;   /* a function's name is a variable in its block, unless `(` follows */
    bool follows_pointers;    /* `p.x` is `p^.x` */
    uint8_t enumeration_size; /* at least */
    unsigned switches;        /* at the start of a file */
} Dialect;

/* The plain dialect of `auto` is ISO's, with what is no sign of any other. */
const Dialect *find_dialect(Standard standard);

/* ISO's rules, for a program that also uses extensions. */
const Dialect *extended_iso_dialect(void);

/* Each of these takes a word in lower case. */

/* The dialect that `{$mode key}` selects, or NULL. */
const Dialect *find_mode(const char *key);

/* The construct that the word introduces in Turbo or Free Pascal, or NULL. */
const char *extension_keyword(const char *key);

/* The same, for the constructs that vpc has in no dialect. */
const char *unsupported_keyword(const char *key);

/* What Turbo or Free Pascal predeclares under the name ("type", "procedure"...), or NULL. */
const char *extension_name_kind(const char *key);

/* The same, for the names that vpc has in no dialect. */
const char *unsupported_name_kind(const char *key);

/* Whether a program means something else if the directive `{$key ...}` is ignored. */
bool is_binding_directive(const char *key);

/* Whether `key` is among words that are separated by single spaces. */
bool has_word(const char *words, const char *key);

#endif
