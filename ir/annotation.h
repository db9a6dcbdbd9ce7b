/* What the programmer said in `{!vpc NAME(ARGUMENTS)}`. docs/directives.md gives the meanings.
 *
 * A loop's annotations belong to its SourceLoop. So no pass can drop them, and every loop that runs
 * its iterations finds them among its origins.
 */
#ifndef VPC_IR_ANNOTATION_H
#define VPC_IR_ANNOTATION_H

#include "ir/op.h"

typedef enum {
    ANNOTATION_INDEPENDENT,
    ANNOTATION_NO_VECTOR,
    ANNOTATION_NO_THREADS,
    ANNOTATION_REQUIRE_VECTOR,
    ANNOTATION_TILE,
    ANNOTATION_UNROLL,
    ANNOTATION_COUNT
} AnnotationKind;

typedef struct {
    const char *name;
    size_t argument_count;
    int64_t least, greatest; /* of each argument */
    bool needs_for;          /* it cannot stand on a `while`, a `repeat` or a recursion */
    bool covers_nest;        /* it also holds for the loops inside */
} AnnotationInfo;

extern const AnnotationInfo annotation_table[ANNOTATION_COUNT];

typedef struct {
    AnnotationKind kind;
    LIST(int64_t) arguments;
    Location location;
} Annotation;

typedef LIST(Annotation) AnnotationList;

/* Adds the annotation to a loop or a recursion. Returns NULL, or else why it cannot stand there, as
 * a clause, and then adds nothing. */
const char *source_loop_annotate(Arena *arena, SourceLoop *loop, Annotation annotation);

/* NULL if it has none of this kind. */
const Annotation *source_loop_annotation(const SourceLoop *loop, AnnotationKind kind);

/* The first among the op's origins; failing that, if the kind covers a nest, among those of the
 * loops around it. */
const Annotation *loop_annotation(const Op *loop, AnnotationKind kind);

#endif
