/* The rules that differ from one `--std` to another, and the words of the dialects that vpc does
 * not take, by which it can say what it refuses. */
#ifndef VPC_PHASE1_DIALECT_H
#define VPC_PHASE1_DIALECT_H

#include <stdbool.h>

#include "phase1/options.h"

typedef struct {
    const char *refusal; /* ends the sentence that names an extension */
    /* `input` and `output` need not be in the program heading, and another parameter there is a
     * text file unless it is declared. */
    bool implies_files;
    bool allows_partial_variants; /* a value of the tag type may select no variant */
    bool ignores_trailing_text;   /* after the program's final period */
    /* Underscores, declaration parts in any order, a sign after an operator and `otherwise`. The
     * compilers of the standard's day took these, so they are no sign of Turbo Pascal. */
    bool takes_liberties;
    bool has_directives; /* a comment that starts with `$` may change the program */
} Dialect;

const Dialect *find_dialect(Standard standard);

/* Each of these takes a word in lower case. */

/* The construct that the word introduces in Turbo or Free Pascal, or NULL. */
const char *extension_keyword(const char *key);

/* What Turbo or Free Pascal predeclares under the name ("type", "procedure"...), or NULL. */
const char *extension_name_kind(const char *key);

/* Whether a program means something else if the directive `{$key ...}` is ignored. */
bool is_binding_directive(const char *key);

#endif
