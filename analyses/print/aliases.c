#include "analyses/print/aliases.h"

#include <string.h>

#include "analyses/alias.h"
#include "analyses/effects.h"
#include "analyses/links.h"
#include "analyses/pointers/points_to.h"
#include "analyses/wording.h"
#include "ir/reference.h"

typedef LIST(const Value *) References;

/* Heap blocks that the routine reaches and that may meet, and the links among them. */
typedef struct {
    References blocks, links;
} BlockClass;

typedef struct {
    Text *text;
    Analyses *analyses;
    Arena *arena;
    LIST(BlockClass) classes;
    Dictionary seen;
} Printer;

/* Whether no reference so far reads the same and has the same node in the storage graph. */
static bool is_new(Printer *printer, const Value *reference)
{
    Analyses *analyses = printer->analyses;
    const void *key[] = {reference->shape, analyses->precise.alias
                                               ? place_storage(points_to(analyses), reference)
                                               : NULL};
    Text bytes = {.arena = printer->arena};
    text_add_bytes(&bytes, (const void *)key, sizeof key);
    if (reference_parent(reference) == NULL)
        text_add(&bytes, value_in_words(printer->arena, reference));
    if (dictionary_get(&printer->seen, bytes.bytes, bytes.length))
        return false;
    dictionary_put(printer->arena, &printer->seen, bytes.bytes, bytes.length, reference);
    return true;
}

static bool meets_class(const Printer *printer, const BlockClass *class, const Value *reference)
{
    for (size_t i = 0; i < class->blocks.count; i++)
        if (may_overlap(printer->analyses, class->blocks.items[i], reference))
            return true;
    return false;
}

static void add_block(Printer *printer, const Value *block)
{
    BlockClass *home = NULL;
    for (size_t i = 0; i < printer->classes.count; i++) {
        BlockClass *class = &printer->classes.items[i];
        if (!meets_class(printer, class, block))
            continue;
        for (size_t j = 0; home && j < class->blocks.count; j++)
            LIST_PUSH(printer->arena, &home->blocks, class->blocks.items[j]);
        if (home)
            class->blocks.count = 0;
        else
            home = class;
    }
    if (!home) {
        LIST_PUSH(printer->arena, &printer->classes, (BlockClass){0});
        home = &LIST_LAST(&printer->classes);
    }
    LIST_PUSH(printer->arena, &home->blocks, block);
}

/* Whether the place is a pointer on the heap that leads to blocks like its own. */
static bool is_link(Analyses *analyses, const Value *place)
{
    if (!analyses->precise.alias || !block_pointer(place) || place->shape->type != TYPE_POINTER)
        return false;
    PointsTo *facts = points_to(analyses);
    Storage *cell = place_storage(facts, place),
            *block = pointer_storage(facts, block_pointer(place));
    Storage *target = cell ? storage_find_part(&facts->graph, cell, NULL) : NULL;
    return known_family(facts, block) && known_family(facts, block) == known_family(facts, target);
}

static void add_link(Printer *printer, const Value *link)
{
    for (size_t i = 0; i < printer->classes.count; i++)
        if (meets_class(printer, &printer->classes.items[i], link))
            LIST_PUSH(printer->arena, &printer->classes.items[i].links, link);
}

static void find_classes(Printer *printer, const Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op->opcode == OP_DEREF && is_new(printer, op_result(op, 0)))
            add_block(printer, op_result(op, 0));
    FOR_EACH_NESTED_OP(op, routine->body)
        if ((op->opcode == OP_FIELD || op->opcode == OP_ELEMENT) &&
            is_link(printer->analyses, op_result(op, 0)) && is_new(printer, op_result(op, 0)))
            add_link(printer, op_result(op, 0));
}

static void print_list(const Printer *printer, const Value *const *references, size_t count)
{
    Dictionary printed = {0};
    for (size_t i = 0; i < count; i++) {
        const char *words = value_in_words(printer->arena, references[i]);
        if (!dictionary_get(&printed, words, strlen(words)))
            text_format(printer->text, "%s%s", i ? ", " : "", words);
        dictionary_put(printer->arena, &printed, words, strlen(words), words);
    }
}

static void print_links(const Printer *printer, const Value *const *links, size_t count)
{
    static const char *const verdicts[] = {
        [LINKAGE_UNKNOWN] = "may form a cycle",
        [LINKAGE_ACYCLIC] = "no cycle",
        [LINKAGE_TREE] = "no cycle and no sharing",
    };
    text_add(printer->text, "    along ");
    print_list(printer, links, count);
    text_format(printer->text, ": %s\n", verdicts[linkage_of(printer->analyses, links, count)]);
}

static void print_class(const Printer *printer, const BlockClass *class)
{
    text_add(printer->text, "  heap class: ");
    print_list(printer, class->blocks.items, class->blocks.count);
    text_add(printer->text, "\n");
    for (size_t i = 0; i < class->links.count; i++)
        print_links(printer, &class->links.items[i], 1);
    if (class->links.count > 1)
        print_links(printer, class->links.items, class->links.count);
}

static void print_pair(const Printer *printer, const Value *parameter, const Value *other)
{
    text_format(printer->text, "  alias pair: %s, %s\n", value_in_words(printer->arena, parameter),
                value_in_words(printer->arena, other));
}

static void add_outer_roots(const Printer *printer, References *roots, Map *listed,
                            const PlaceSet *places)
{
    for (size_t i = 0; i < places->references.count; i++) {
        const Value *root = places->references.items[i];
        if (!block_pointer(root) && !map_get(listed, root))
            LIST_PUSH(printer->arena, roots, root);
        map_put(printer->arena, listed, root, root);
    }
}

/* Pairs each parameter with the later ones, and with what else the routine or its callees touch. */
static void print_pairs(const Printer *printer, const Routine *routine)
{
    References roots = {0};
    Map listed = {0};
    for (size_t i = 0; i < routine->body->arguments.count; i++) {
        const Value *parameter = region_argument(routine->body, i);
        if (parameter->type == TYPE_REFERENCE)
            LIST_PUSH(printer->arena, &roots, parameter);
        map_put(printer->arena, &listed, parameter, parameter);
    }
    size_t parameter_count = roots.count;
    const Effects *effects = routine_effects(printer->analyses, routine);
    add_outer_roots(printer, &roots, &listed, &effects->reads);
    add_outer_roots(printer, &roots, &listed, &effects->writes);

    for (size_t i = 0; i < parameter_count; i++) {
        for (size_t j = i + 1; j < roots.count; j++)
            if (may_overlap(printer->analyses, roots.items[i], roots.items[j]))
                print_pair(printer, roots.items[i], roots.items[j]);
        for (size_t j = 0; j < printer->classes.count; j++)
            if (meets_class(printer, &printer->classes.items[j], roots.items[i]))
                print_pair(printer, roots.items[i], printer->classes.items[j].blocks.items[0]);
    }
}

static void print_routine(Text *text, Analyses *analyses, const Routine *routine)
{
    Printer printer = {text, analyses, .arena = arena_create()};
    text_format(text, "aliases in %s:\n", routine->value->name);
    size_t start = text->length;
    find_classes(&printer, routine);
    print_pairs(&printer, routine);
    for (size_t i = 0; i < printer.classes.count; i++)
        if (printer.classes.items[i].blocks.count)
            print_class(&printer, &printer.classes.items[i]);
    if (text->length == start)
        text_add(text, "  none\n");
    arena_destroy(printer.arena);
}

void print_aliases(Text *text, Analyses *analyses)
{
    for (size_t i = 0; i < analyses->module->routines.count; i++)
        if (!routine_lacks_source(analyses->module->routines.items[i]))
            print_routine(text, analyses, analyses->module->routines.items[i]);
}
