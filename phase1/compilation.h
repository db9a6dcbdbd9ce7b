/* What the parser and the checker share while they read one program. */
#ifndef VPC_PHASE1_COMPILATION_H
#define VPC_PHASE1_COMPILATION_H

#include "ir/annotation.h"
#include "phase1/dialect.h"
#include "phase1/span.h"
#include "support/diagnostics.h"
#include "support/map.h"

/* The `{!vpc ...}` directives before one token. Lowering takes each out as it finds its place. */
typedef struct {
    AnnotationList annotations;
} AnnotationGroup;

/* What a reading of the program has met that bears on its dialect. */
typedef struct {
    bool heading_parameters;
    bool mode;   /* {$mode}, in the program itself */
    bool result; /* `Result`, where the dialect lacks it */
    bool nested_comment;
    const char *iso_feature; /* the first that only ISO Pascal has */
    Location extension;      /* of the first that was refused */
} Signs;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Phase1Options *options;
    const Source *program;
    const Dialect *default_dialect; /* of a file without {$mode} */
    const Dialect *dialect;         /* of the program or unit that is being read */
    Signs signs;
    Dictionary identifiers; /* from each spelling to an Identifier without a location */
    Dictionary refused;     /* the extensions that have been reported */
    LIST(AnnotationGroup *) annotation_groups;
    Dictionary annotations_at; /* the same, by the Location of the token */
    struct Exports *exports;   /* if the source is a unit (export/exports.h) */
} Compilation;

Identifier make_identifier(Compilation *compilation, const char *spelling, size_t length,
                           Location location);

/* An identifier that the source does not write. */
Identifier name_identifier(Compilation *compilation, const char *spelling, Location location);

/* Reports a Turbo or Free Pascal feature, such as "a unit". Only its first use is reported, and
 * the result says whether this was the first. */
bool refuse_extension(Compilation *compilation, Location location, const char *feature);

/* Whether the dialect has extensions. If not, refuses this one. */
bool allow_extension(Compilation *compilation, Location location, const char *feature);

/* Refuses a feature, as above, unless the dialect takes liberties. */
bool refuse_liberty(Compilation *compilation, Location location, const char *feature);

/* Takes note of a feature that only ISO Pascal has. */
void note_iso_feature(Compilation *compilation, const char *feature);

/* Reports that the program passes MAX_NESTING. */
void refuse_nesting(Compilation *compilation, Location location);

#endif
