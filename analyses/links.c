#include "analyses/links.h"

#include <stdlib.h>

#include "analyses/alias.h"
#include "analyses/pointers/linking.h"
#include "ir/loop.h"

enum {
    BASE_BUDGET = 1000000, /* ops that all proofs together may run */
    BUDGET_PER_OP = 8,
    STEP_LIMIT = 64 /* how many values may lie between a carried pointer and its next value */
};

typedef struct Linkages {
    Dictionary of_links;
    int64_t budget;
} Linkages;

static int compare_addresses(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t) * (Storage *const *)first, b = (uintptr_t) * (Storage *const *)second;
    return (a > b) - (a < b);
}

/* Each family once, in an order that depends only on the set. Empty if one is not known. */
static StorageList link_families(PointsTo *facts, Arena *arena, const Value *const *links,
                                 size_t count)
{
    StorageList families = {0};
    Map listed = {0};
    for (size_t i = 0; i < count; i++) {
        Storage *family = known_family(facts, place_storage(facts, links[i]));
        if (!family || !block_pointer(links[i]))
            return (StorageList){0};
        if (!map_get(&listed, family))
            LIST_PUSH(arena, &families, family);
        map_put(arena, &listed, family, family);
    }
    if (families.count)
        qsort((void *)families.items, families.count, sizeof *families.items, compare_addresses);
    return families;
}

static Linkage linkage_of_families(Analyses *analyses, const StorageList *families)
{
    if (!analyses->linkages) {
        analyses->linkages = NEW(analyses->arena, Linkages);
        analyses->linkages->budget =
            BASE_BUDGET + (BUDGET_PER_OP * (int64_t)points_to(analyses)->op_count);
    }
    Linkages *linkages = analyses->linkages;
    const void *key = (const void *)families->items;
    size_t length = families->count * sizeof *families->items;
    Linkage *linkage = dictionary_get(&linkages->of_links, key, length);
    if (!linkage) {
        linkage = NEW(analyses->arena, Linkage);
        *linkage = prove_linkage(analyses, families, &linkages->budget);
        dictionary_put(analyses->arena, &linkages->of_links, key, length, linkage);
    }
    return *linkage;
}

Linkage linkage_of(Analyses *analyses, const Value *const *links, size_t count)
{
    if (!analyses->precise.alias)
        return LINKAGE_UNKNOWN;
    Arena *scratch = arena_create();
    StorageList families = link_families(points_to(analyses), scratch, links, count);
    Linkage linkage = families.count ? linkage_of_families(analyses, &families) : LINKAGE_UNKNOWN;
    arena_destroy(scratch);
    return linkage;
}

typedef struct {
    Arena *arena;
    const Op *loop;
    const Value *current;
    LIST(const Value *) links;
    Map seen[2];
    size_t room;
} Walk;

/* Whether the pointer is nil or comes from the current one by links alone, and by at least one
 * unless a link has been `followed` from it. Any other pointer that the loop carries comes from an
 * earlier iteration's block, and so may lead back to the current one. */
static bool descends(Walk *walk, const Value *pointer, bool followed)
{
    if (pointer == walk->current)
        return followed;
    if (pointer->kind == VALUE_CONSTANT || map_get(&walk->seen[followed], pointer))
        return true;
    bool is_carried = pointer->kind == VALUE_ARGUMENT && pointer->region->owner == walk->loop;
    if (is_carried || !value_is_inside(pointer, walk->loop) || walk->room == 0)
        return false;
    walk->room--;
    map_put(walk->arena, &walk->seen[followed], pointer, pointer);

    if (value_made_by(pointer, OP_LOAD)) {
        const Value *link = op_operand(pointer->op, 0);
        LIST_PUSH(walk->arena, &walk->links, link);
        return block_pointer(link) && descends(walk, block_pointer(link), true);
    }
    FlowList sources = flows_into(walk->arena, pointer);
    for (size_t i = 0; i < sources.count; i++)
        if (!descends(walk, sources.items[i].from, followed))
            return false;
    return sources.count > 0;
}

/* Whether the carried pointer points to no block twice in one run of the loop. */
static bool walk_never_returns(Analyses *analyses, const Op *loop, size_t carried)
{
    const Value *next = loop_next(loop, carried);
    if (!next || next->type != TYPE_POINTER)
        return false;
    Walk walk = {arena_create(), loop, loop_carried(loop, carried), .room = STEP_LIMIT};
    bool never = descends(&walk, next, false) &&
                 linkage_of(analyses, walk.links.items, walk.links.count) >= LINKAGE_ACYCLIC;
    arena_destroy(walk.arena);
    return never;
}

static bool differs_in_each_iteration(Analyses *analyses, const Op *loop, const Value *pointer)
{
    if (!pointer || !value_is_inside(pointer, loop))
        return false;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (pointer == loop_carried(loop, i) || pointer == loop_next(loop, i))
            if (walk_never_returns(analyses, loop, i))
                return true;
    if (!value_made_by(pointer, OP_LOAD))
        return false;
    const Value *link = op_operand(pointer->op, 0);
    return differs_in_each_iteration(analyses, loop, block_pointer(link)) &&
           linkage_of(analyses, &link, 1) == LINKAGE_TREE;
}

bool meet_only_within_iteration(Analyses *analyses, const Op *loop, const Value *first,
                                const Value *second)
{
    const Value *pointer = block_pointer(first);
    return analyses->precise.alias && pointer == block_pointer(second) &&
           differs_in_each_iteration(analyses, loop, pointer);
}
