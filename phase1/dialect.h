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
    bool has_directives; /* a comment that starts with `$` is read, if only to be refused */

    /* Extensions, which give a meaning to what the standard refuses. */
    bool has_extended_syntax;         /* Turbo and Free Pascal's words, marks and phrases */
    bool obeys_directives;            /* `{$...}`, and with it switches in place of --check */
    bool has_system_unit;             /* its names, its start and its finish; and other units */
    bool has_qualified_names;         /* `unit.name`, `type.constant` */
    bool scope_starts_at_declaration; /* not at the start of the block */
    bool has_constant_expressions;    /* worked out as they are checked */
    bool has_sized_integers;          /* and literals of up to 64 bits */
    bool has_varying_rows;            /* strings, dynamic and open arrays, `[a, b]` as an array */
    bool has_raw_memory;              /* `@`, casts of variables, arithmetic on pointers */
    bool has_extended_operators;      /* on bits, strings and pointers, and declared ones */
    bool converts_implicitly;         /* by check/conversions.c, not ISO's compatibility */
    bool selects_from_values;         /* `f(x).y`, `with f(x) do` */
    bool has_overloads;            /* and all else in check/overloads.c; headings may be repeated */
    bool has_structured_results;   /* a function may give any type but a file */
    bool result_is_variable;       /* a function's may be read, passed, or left unassigned */
    bool borrows_value_parameters; /* no copy is made where none can be noticed */
    bool frees_loop_variables;     /* a `for` may use any variable, and its body change it */
    bool allows_unused_labels;     /* declared, but on no statement */

    /* Where Free Pascal and the standard give one text two meanings, these choose Free Pascal's. */
    bool is_free_pascal;      /* it lacks what only ISO has, and its units can be exported */
    bool pairs_comment_marks; /* a comment ends only with the mark that suits its start */
    bool sign_binds_tightly;  /* `-a mod b` is `(-a) mod b` */
    bool computes_in_64_bits; /* integers do, and `mod` has the sign of the dividend */
    bool promotes_reals;      /* see PROMOTED_REAL_TYPE */
    bool rounds_to_int64;     /* `trunc` and `round` do, and halves go to even */
    bool packs_tightly;       /* a packed record has no padding; a packed set is as any other */
    bool ignores_variant_constants; /* they need not suit the tag */
    bool case_may_miss;             /* no matching constant is no error */
    bool has_large_labels;          /* beyond 9999 */
    bool jumps_into_statements;     /* a `goto` may */
    bool result_hides_outer_names;  /* `Result` does */
    bool has_turbo_files; /* Turbo's opening, reading and formats; the heading binds none */

    /* Where Free Pascal's modes differ. */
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
