#include "ir/annotation.h"

#include <inttypes.h>

#include "ir/fork.h"
#include "ir/module.h"

const AnnotationInfo annotation_table[ANNOTATION_COUNT] = {
    [ANNOTATION_INDEPENDENT] = {"independent", .needs_for = true},
    [ANNOTATION_NO_VECTOR] = {"no_vector", .covers_nest = true},
    [ANNOTATION_NO_THREADS] = {"no_threads", .covers_nest = true},
    [ANNOTATION_REQUIRE_VECTOR] = {"require_vector", .argument_count = 0},
    [ANNOTATION_TILE] = {"tile", 1, 1, 1 << 20, .needs_for = true},
    [ANNOTATION_UNROLL] = {"unroll", 1, 1, 64, .needs_for = true},
    [ANNOTATION_DISTRIBUTE] = {"distribute", .on_variable = true},
    [ANNOTATION_ALIGN] = {"align", .on_variable = true},
    [ANNOTATION_REPLICATE] = {"replicate", .on_variable = true},
};

static const char *find_bad_argument(Arena *arena, const Annotation *annotation)
{
    const AnnotationInfo *info = &annotation_table[annotation->kind];
    bool fits = annotation->arguments.count == info->argument_count;
    for (size_t i = 0; fits && i < info->argument_count; i++)
        fits = annotation->arguments.items[i] >= info->least &&
               annotation->arguments.items[i] <= info->greatest;
    if (fits)
        return NULL;
    if (info->argument_count == 0)
        return arena_format(arena, "'%s' takes no argument", info->name);
    return arena_format(arena, "'%s' takes one whole number, from %" PRId64 " to %" PRId64,
                        info->name, info->least, info->greatest);
}

static const char *find_conflict(Arena *arena, const SourceLoop *loop, AnnotationKind kind)
{
    const char *name = annotation_table[kind].name;
    if (annotation_table[kind].on_variable)
        return arena_format(arena, "'%s' applies only to a variable", name);
    if (annotation_table[kind].needs_for && loop->kind != SOURCE_FOR)
        return arena_format(arena, "'%s' applies only to a 'for' statement", name);
    if (source_loop_annotation(loop, kind))
        return arena_format(arena, "'%s' is given twice", name);
    if ((kind == ANNOTATION_NO_VECTOR && source_loop_annotation(loop, ANNOTATION_REQUIRE_VECTOR)) ||
        (kind == ANNOTATION_REQUIRE_VECTOR && source_loop_annotation(loop, ANNOTATION_NO_VECTOR)))
        return "'no_vector' and 'require_vector' contradict each other";
    return NULL;
}

const char *source_loop_annotate(Arena *arena, SourceLoop *loop, Annotation annotation)
{
    const char *problem = find_bad_argument(arena, &annotation);
    if (!problem)
        problem = find_conflict(arena, loop, annotation.kind);
    if (!problem)
        LIST_PUSH(arena, &loop->annotations, annotation);
    return problem;
}

static const Annotation *find_annotation(const AnnotationList *annotations, AnnotationKind kind)
{
    for (size_t i = 0; i < annotations->count; i++)
        if (annotations->items[i].kind == kind)
            return &annotations->items[i];
    return NULL;
}

const Annotation *source_loop_annotation(const SourceLoop *loop, AnnotationKind kind)
{
    return find_annotation(&loop->annotations, kind);
}

const Annotation *variable_annotation(const Variable *variable, AnnotationKind kind)
{
    return find_annotation(&variable->annotations, kind);
}

/* The code of a forked routine was taken from where the fork now stands. */
static const Op *op_around(const Op *op)
{
    const Routine *routine = op_owner(op) ? NULL : op_routine(op);
    const Op *fork = routine && routine->value->uses ? routine->value->uses->user : NULL;
    bool was_there = fork && op_is_fork(fork) && op_routine(fork) == routine->parent;
    return was_there ? fork : op_owner(op);
}

const Annotation *loop_annotation(const Op *loop, AnnotationKind kind)
{
    for (; loop; loop = annotation_table[kind].covers_nest ? op_around(loop) : NULL) {
        for (size_t i = 0; i < loop->origins.count; i++) {
            const Annotation *found = source_loop_annotation(loop->origins.items[i], kind);
            if (found)
                return found;
        }
    }
    return NULL;
}
