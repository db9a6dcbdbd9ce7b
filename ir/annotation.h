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
    ANNOTATION_DISTRIBUTE,
    ANNOTATION_ALIGN,
    ANNOTATION_REPLICATE,
    ANNOTATION_COUNT
} AnnotationKind;

typedef struct {
    const char *name;
    size_t argument_count;
    int64_t least, greatest; /* of each argument */
    bool needs_for;          /* it cannot stand on a `while`, a `repeat` or a recursion */
    bool covers_nest;        /* it also holds for the loops inside */
    bool on_variable;        /* it stands before a declaration, and its arguments are any words */
    const void *definition;  /* of a foreign directive, which a plug-in defines */
} AnnotationInfo;

typedef LIST(const AnnotationInfo *) AnnotationInfoList;
typedef LIST(const char *) AnnotationWords;

extern const AnnotationInfo annotation_table[ANNOTATION_COUNT];

typedef struct {
    AnnotationKind kind; /* ANNOTATION_COUNT if it is foreign */
    const AnnotationInfo *foreign;
    LIST(int64_t) arguments; /* on a loop */
    AnnotationWords words;   /* on a variable, or if it is foreign: in lower case */
    Location location;
} Annotation;

static inline const AnnotationInfo *annotation_info(const Annotation *annotation)
{
    return annotation->foreign ? annotation->foreign : &annotation_table[annotation->kind];
}

typedef LIST(Annotation) AnnotationList;

/* Adds the annotation to a loop or a recursion. Returns NULL, or else why it cannot stand there, as
 * a clause, and then adds nothing. */
const char *source_loop_annotate(Arena *arena, SourceLoop *loop, Annotation annotation);

/* NULL if it has none of this kind. */
const Annotation *source_loop_annotation(const SourceLoop *loop, AnnotationKind kind);
const Annotation *variable_annotation(const Variable *variable, AnnotationKind kind);

/* The first among the op's origins; failing that, if the kind covers a nest, among those of the
 * loops around it. */
const Annotation *loop_annotation(const Op *loop, AnnotationKind kind);

#endif
