/* Gives the loops and recursions the `{!vpc ...}` directives that stand before them. */
#include "phase1/lower/lowering.h"

SourceLoop *register_source_loop(Lowering *lowering, SourceLoop description)
{
    SourceLoop *loop = source_loop_create(lowering->module, description);
    AnnotationGroup *group = dictionary_get(&lowering->compilation->annotations_at, &loop->location,
                                            sizeof loop->location);
    for (size_t i = 0; group && i < group->annotations.count; i++) {
        Annotation annotation = group->annotations.items[i];
        const char *problem = source_loop_annotate(lowering->arena, loop, annotation);
        if (problem)
            report_error(lowering->compilation->diagnostics, annotation.location, "%s", problem);
        group->is_placed = true;
    }
    return loop;
}

void refuse_stray_annotations(const Lowering *lowering)
{
    const Compilation *compilation = lowering->compilation;
    for (size_t i = 0; i < compilation->annotation_groups.count; i++) {
        const AnnotationGroup *group = compilation->annotation_groups.items[i];
        const Annotation *first = group->annotations.items;
        const AnnotationInfo *info = &annotation_table[first->kind];
        if (!group->is_placed)
            report_error(compilation->diagnostics, first->location,
                         "'%s' must stand directly before %s", info->name,
                         info->needs_for ? "a 'for' statement"
                                         : "a loop, or a recursive routine with its block");
    }
}
