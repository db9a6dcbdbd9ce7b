/* Who calls whom: what some calls can reach, and which routines are recursive. A node stands for a
 * routine or for a routine parameter. */
#include "phase1/lower/lowering.h"
#include "support/graph.h"

typedef LIST(CallNode *) CallNodeList;

struct CallNode {
    CallNodeList callees; /* one for each call, in the order of the text */
    size_t number;        /* its place among all nodes */
    size_t search;        /* the last that reached it */
    bool is_recursive;
};

static CallNode *node_for(Survey *survey, const void *key)
{
    CallNode *node = map_get(&survey->call_nodes, key);
    if (!node) {
        node = NEW(survey->arena, CallNode);
        node->number = survey->all_call_nodes.count;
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

bool survey_reached_any(const Survey *survey, ConstantRoutineList routines)
{
    for (size_t i = 0; i < routines.count; i++) {
        const CallNode *node = map_get(&survey->call_nodes, routines.items[i]);
        if (node && node->search == survey->search_count)
            return true;
    }
    return false;
}

void survey_list_routine(Survey *survey, ConstantRoutineList *list, const PascalRoutine *routine)
{
    if (list->count == 0 || LIST_LAST(list) != routine)
        LIST_PUSH(survey->arena, list, routine);
}

void survey_find_cycles(Survey *survey)
{
    CallNode **nodes = survey->all_call_nodes.items;
    Graph graph = graph_create(survey->arena, survey->all_call_nodes.count);
    for (size_t i = 0; i < graph.count; i++)
        for (size_t j = 0; j < nodes[i]->callees.count; j++)
            graph_add_edge(&graph, i, nodes[i]->callees.items[j]->number);

    Components components = graph_components(&graph);
    for (size_t i = 0; i < graph.count; i++)
        nodes[i]->is_recursive |= components.members[components.of_node[i]].count > 1;
}

bool survey_is_recursive(const Survey *survey, const PascalRoutine *routine)
{
    const CallNode *node = map_get(&survey->call_nodes, routine);
    return node && node->is_recursive;
}
