/* What the parser and the checker share while they read one program. */
#ifndef VPC_PHASE1_COMPILATION_H
#define VPC_PHASE1_COMPILATION_H

#include "ir/annotation.h"
#include "phase1/dialect.h"
#include "phase1/span.h"
#include "support/diagnostics.h"
#include "support/map.h"

/* The `{!vpc ...}` directives before one token. */
typedef struct {
    AnnotationList annotations;
    bool is_placed;
} AnnotationGroup;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Dialect *dialect;
    Dictionary identifiers; /* from each spelling to an Identifier without a location */
    Dictionary refused;     /* the extensions that have been reported */
    bool has_bare_heading;  /* one without parameters, as a Turbo program has */
    LIST(AnnotationGroup *) annotation_groups;
    Dictionary annotations_at; /* the same, by the Location of the token */
} Compilation;

Identifier make_identifier(Compilation *compilation, const char *spelling, size_t length,
                           Location location);

/* Reports a Turbo or Free Pascal feature, such as "a unit". Only its first use is reported, and
 * the result says whether this was the first. */
bool refuse_extension(Compilation *compilation, Location location, const char *feature);

/* The same for a feature that Dialect.takes_liberties allows. It is allowed only under a heading
 * with parameters: any other program that has it was written for Turbo's arithmetic and formats. */
bool refuse_liberty(Compilation *compilation, Location location, const char *feature);

/* Reports that the program passes MAX_NESTING. */
void refuse_nesting(Compilation *compilation, Location location);

#endif
