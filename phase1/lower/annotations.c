/* Gives loops, recursions, statements and variables the `{!vpc ...}` directives that stand before
 * them. */
#include <string.h>

#include "ir/distribution.h"
#include "phase1/lower/lowering.h"

typedef enum { ON_LOOP, ON_STATEMENT, ON_VARIABLE } Standing;

static Standing standing_of(const Annotation *annotation)
{
    if (annotation_info(annotation)->on_variable)
        return ON_VARIABLE;
    return annotation->foreign ? ON_STATEMENT : ON_LOOP;
}

static AnnotationList take_annotations(const Lowering *lowering, Location token, Standing standing)
{
    AnnotationGroup *group =
        dictionary_get(&lowering->compilation->annotations_at, &token, sizeof token);
    AnnotationList taken = {0}, left = {0};
    if (!group)
        return taken;
    for (size_t i = 0; i < group->annotations.count; i++) {
        Annotation annotation = group->annotations.items[i];
        AnnotationList *list = standing_of(&annotation) == standing ? &taken : &left;
        LIST_PUSH(lowering->arena, list, annotation);
    }
    group->annotations = left;
    return taken;
}

SourceLoop *register_source_loop(Lowering *lowering, SourceLoop description)
{
    SourceLoop *loop = source_loop_create(lowering->module, description);
    AnnotationList annotations = take_annotations(lowering, loop->location, ON_LOOP);
    for (size_t i = 0; i < annotations.count; i++) {
        Annotation annotation = annotations.items[i];
        const char *problem = source_loop_annotate(lowering->arena, loop, annotation);
        if (problem)
            report_error(lowering->compilation->diagnostics, annotation.location, "%s", problem);
    }
    return loop;
}

AnnotationList open_directed_statement(Lowering *lowering, const Statement *statement)
{
    AnnotationList annotations = {0};
    if (statement->kind != STATEMENT_EMPTY)
        annotations = take_annotations(lowering, statement->span.start, ON_STATEMENT);
    for (size_t i = 0; i < annotations.count; i++)
        open_block(lowering);
    return annotations;
}

void close_directed_statement(Lowering *lowering, AnnotationList annotations)
{
    while (annotations.count > 0) {
        ForeignDirective directive = {LIST_POP(&annotations),
                                      .statement = lowering->builder.region->owner};
        LIST_PUSH(lowering->arena, &lowering->module->foreign_directives, directive);
        close_region(lowering);
    }
}

/* The variables of `a, b: t`, from the one at `first` on. */
static SymbolList declared_together(Arena *arena, const SymbolList *variables, size_t first)
{
    SymbolList found = {0};
    for (size_t i = first; i < variables->count; i++)
        if (variables->items[i]->written_type.text == variables->items[first]->written_type.text)
            LIST_PUSH(arena, &found, variables->items[i]);
    return found;
}

/* Takes out of the words those that name variables. */
static SymbolList take_named(Arena *arena, const SymbolList *variables, AnnotationWords *words)
{
    SymbolList found = {0};
    AnnotationWords left = {0};
    for (size_t word = 0; word < words->count; word++) {
        size_t i = 0;
        while (i < variables->count &&
               strcmp(variables->items[i]->name.key, words->items[word]) != 0)
            i++;
        if (i < variables->count)
            LIST_PUSH(arena, &found, variables->items[i]);
        else
            LIST_PUSH(arena, &left, words->items[word]);
    }
    *words = left;
    return found;
}

static VariableList find_storage(Lowering *lowering, SymbolList symbols,
                                 const Annotation *annotation)
{
    VariableList variables = {0};
    for (size_t i = 0; i < symbols.count; i++) {
        const Binding *binding = map_get(&lowering->bindings, symbols.items[i]);
        if (binding->place.data)
            LIST_PUSH(lowering->arena, &variables, binding->place.data->variable);
        else
            report_error(lowering->compilation->diagnostics, annotation->location,
                         "'%s' cannot apply to '%s', whose address is taken",
                         annotation_info(annotation)->name, symbols.items[i]->name.spelling);
    }
    return variables;
}

static const char *annotate_variable(Module *module, Variable *variable, Annotation annotation)
{
    const char *problem = variable_annotate(module, variable, annotation);
    if (problem || annotation.kind != ANNOTATION_ALIGN ||
        alignment_target(module, variable, annotation.words.items[0]))
        return problem;
    return arena_format(module->arena, "there is no other array '%s' to align with",
                        annotation.words.items[0]);
}

static void annotate_declaration(Lowering *lowering, const SymbolList *all, size_t first,
                                 Annotation annotation)
{
    Arena *arena = lowering->arena;
    SymbolList symbols = {0};
    if (annotation.foreign)
        symbols = take_named(arena, all, &annotation.words);
    if (symbols.count == 0)
        symbols = declared_together(arena, all, first);
    VariableList variables = find_storage(lowering, symbols, &annotation);
    if (annotation.foreign) {
        ForeignDirective directive = {annotation, .variables = variables};
        LIST_PUSH(arena, &lowering->module->foreign_directives, directive);
    }
    const char *problem = NULL;
    for (size_t i = 0; i < variables.count && !annotation.foreign && !problem; i++)
        problem = annotate_variable(lowering->module, variables.items[i], annotation);
    if (problem)
        report_error(lowering->compilation->diagnostics, annotation.location, "%s", problem);
}

void annotate_variables(Lowering *lowering, const SymbolList *variables)
{
    for (size_t i = 0; i < variables->count; i++) {
        if (!variables->items[i]->written_type.text)
            continue;
        AnnotationList annotations =
            take_annotations(lowering, variables->items[i]->name.location, ON_VARIABLE);
        for (size_t j = 0; j < annotations.count; j++)
            annotate_declaration(lowering, variables, i, annotations.items[j]);
    }
}

void refuse_stray_annotations(const Lowering *lowering)
{
    static const char *const places[] = {[ON_LOOP] =
                                             "a loop, or a recursive routine with its block",
                                         [ON_STATEMENT] = "a statement",
                                         [ON_VARIABLE] = "the declaration of a variable"};
    const Compilation *compilation = lowering->compilation;
    for (size_t i = 0; i < compilation->annotation_groups.count; i++) {
        const AnnotationList *left = &compilation->annotation_groups.items[i]->annotations;
        if (left->count == 0)
            continue;
        const AnnotationInfo *info = annotation_info(left->items);
        report_error(compilation->diagnostics, left->items->location,
                     "'%s' must stand directly before %s", info->name,
                     info->needs_for ? "a 'for' statement" : places[standing_of(left->items)]);
    }
}
