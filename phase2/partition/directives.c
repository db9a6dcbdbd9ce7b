#include "phase2/partition/directives.h"

static const Annotation *directive_of(const Family *family, AnnotationKind kind)
{
    return family->directed ? variable_annotation(family->directed, kind) : NULL;
}

bool is_decided(const Family *family)
{
    return family->directed && (family->aligned_with || !directive_of(family, ANNOTATION_ALIGN));
}

static Family *named_target(const Patterns *patterns, const Family *family)
{
    const Annotation *align = directive_of(family, ANNOTATION_ALIGN);
    const Variable *target =
        align ? alignment_target(patterns->context->module, family->directed, align->words.items[0])
              : NULL;
    return target ? family_of(&patterns->families, target->reference) : NULL;
}

/* The end of a chain of alignments. A circle has none, and neither has a target that is gone. */
static Family *final_target(const Patterns *patterns, const Family *family)
{
    Family *target = named_target(patterns, family);
    for (size_t steps = 0; target && named_target(patterns, target); steps++) {
        if (steps == patterns->families.candidate_count)
            return NULL;
        target = named_target(patterns, target);
    }
    return target;
}

static void align(const Patterns *patterns, Family *family)
{
    Family *target = family->aligned_with = final_target(patterns, family);
    for (size_t i = 0; target && i < family->depth && i < target->depth; i++)
        target->spans[i] = interval_join(target->spans[i], family->spans[i]);
}

/* Where whole rows are copied or cleared, their columns cannot be apart. */
static void distribute(Family *family, const Annotation *directive, unsigned cells)
{
    Deal deals[RANK_LIMIT] = {0};
    for (size_t i = 0; i < family->depth && i < directive->words.count; i++)
        read_deal(directive->words.items[i], &deals[i]);
    family->layout = make_layout(cells, deals, family->spans);
}

void follow_directives(const Patterns *patterns)
{
    const Families *families = &patterns->families;
    for (size_t i = 0; i < families->candidate_count; i++)
        align(patterns, families->all.items[i]);
    for (size_t i = 0; i < families->candidate_count; i++) {
        const Annotation *directive = directive_of(families->all.items[i], ANNOTATION_DISTRIBUTE);
        if (directive)
            distribute(families->all.items[i], directive, patterns->context->machine->cells);
    }
}

/* An array that lacks a dealt dimension of its target would need a copy on several cells, and gets
 * one on all. */
void follow_alignments(const Patterns *patterns)
{
    for (size_t i = 0; i < patterns->families.candidate_count; i++) {
        Family *family = patterns->families.all.items[i];
        const Layout *layout = family->aligned_with ? &family->aligned_with->layout : NULL;
        if (layout)
            family->layout = family->depth == 1 && layout_axis(layout, 1) ? (Layout){0} : *layout;
    }
}
