/* Which routines are recursive: those on a cycle of the call graph, by Tarjan's algorithm. A chain
 * of calls may be as long as the program, so the search keeps its own stack. */
#include "phase1/lower/lowering.h"

typedef LIST(CallNode *) CallNodeList;

struct CallNode {
    CallNodeList callees;
    size_t next_callee;
    size_t order;    /* of its discovery, from 1 */
    size_t earliest; /* the least order among the pending nodes that it reaches */
    size_t search;   /* the last that reached it */
    bool is_pending, is_recursive;
};

typedef struct {
    Arena *arena;
    CallNodeList path, pending;
    size_t discovered;
} CycleSearch;

static CallNode *node_for(Survey *survey, const void *key)
{
    CallNode *node = map_get(&survey->call_nodes, key);
    if (!node) {
        node = NEW(survey->arena, CallNode);
        map_put(survey->arena, &survey->call_nodes, key, node);
        LIST_PUSH(survey->arena, &survey->all_call_nodes, node);
    }
    return node;
}

void survey_add_call(Survey *survey, const void *caller, const void *callee)
{
    CallNode *from = node_for(survey, caller);
    CallNode *to = node_for(survey, callee);
    LIST_PUSH(survey->arena, &from->callees, to);
    from->is_recursive |= from == to;
}

size_t survey_call_count(Survey *survey, const void *caller)
{
    return node_for(survey, caller)->callees.count;
}

void survey_follow_calls(Survey *survey, const void *caller, size_t first, size_t end)
{
    Arena *scratch = arena_create();
    CallNodeList pending = {0};
    survey->search_count++;
    for (size_t i = first; i < end; i++)
        LIST_PUSH(scratch, &pending, node_for(survey, caller)->callees.items[i]);
    while (pending.count > 0) {
        CallNode *node = LIST_POP(&pending);
        for (size_t i = 0; node->search != survey->search_count && i < node->callees.count; i++)
            LIST_PUSH(scratch, &pending, node->callees.items[i]);
        node->search = survey->search_count;
    }
    arena_destroy(scratch);
}

bool survey_was_reached(const Survey *survey, const PascalRoutine *routine)
{
    const CallNode *node = map_get(&survey->call_nodes, routine);
    return node && node->search == survey->search_count;
}

static void discover(CycleSearch *search, CallNode *node)
{
    node->order = node->earliest = ++search->discovered;
    node->is_pending = true;
    LIST_PUSH(search->arena, &search->path, node);
    LIST_PUSH(search->arena, &search->pending, node);
}

/* Everything that is pending above `root` is on a cycle with it. */
static void close_component(CycleSearch *search, CallNode *root)
{
    while (root->is_pending) {
        CallNode *member = LIST_POP(&search->pending);
        member->is_pending = false;
        if (member != root)
            member->is_recursive = root->is_recursive = true;
    }
}

static void advance(CycleSearch *search)
{
    CallNode *node = LIST_LAST(&search->path);
    if (node->next_callee == node->callees.count) {
        search->path.count--;
        if (node->earliest == node->order)
            close_component(search, node);
        return;
    }
    CallNode *callee = node->callees.items[node->next_callee];
    if (callee->order == 0) {
        discover(search, callee);
        return;
    }
    if (callee->is_pending && callee->earliest < node->earliest)
        node->earliest = callee->earliest;
    node->next_callee++;
}

void survey_find_cycles(Survey *survey)
{
    CycleSearch search = {.arena = survey->arena};
    for (size_t i = 0; i < survey->all_call_nodes.count; i++) {
        if (survey->all_call_nodes.items[i]->order == 0)
            discover(&search, survey->all_call_nodes.items[i]);
        while (search.path.count > 0)
            advance(&search);
    }
}

bool survey_is_recursive(const Survey *survey, const PascalRoutine *routine)
{
    const CallNode *node = map_get(&survey->call_nodes, routine);
    return node && node->is_recursive;
}
