#include "analyses/calls.h"

#include "support/graph.h"

bool routine_is_passed(const Routine *routine)
{
    FOR_EACH_USE(use, routine->value)
        if (use_position(use) != 0)
            return true;
    return false;
}

/* Node n is routine n. One more node stands between indirect calls and the passed routines. */
static Graph find_calls(Arena *arena, const Module *module)
{
    Routine *const *routines = module->routines.items;
    size_t count = module->routines.count;
    Map slot_of_routine = {0};
    for (size_t i = 0; i < count; i++)
        map_put(arena, &slot_of_routine, routines[i], &routines[i]);

    Graph graph = graph_create(arena, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (routine_is_passed(routines[i]))
            graph_add_edge(&graph, count, i);
        FOR_EACH_NESTED_OP(op, routines[i]->body) {
            if (op->opcode != OP_CALL)
                continue;
            Routine *const *slot = map_get(&slot_of_routine, call_callee(op));
            graph_add_edge(&graph, i, slot ? (size_t)(slot - routines) : count);
        }
    }
    return graph;
}

static bool is_cycle(const Graph *graph, const NodeList *members)
{
    const NodeList *successors = &graph->successors[members->items[0]];
    for (size_t i = 0; i < successors->count; i++)
        if (successors->items[i] == members->items[0])
            return true;
    return members->count > 1;
}

const CallGraph *call_graph(Analyses *analyses)
{
    if (analyses->call_graph)
        return analyses->call_graph;

    Arena *arena = analyses->arena;
    const RoutineList *routines = &analyses->module->routines;
    Graph graph = find_calls(arena, analyses->module);
    Components components = graph_components(&graph);
    CallGraph *calls = analyses->call_graph = NEW(arena, CallGraph);
    for (size_t i = 0; i < components.count; i++) {
        const NodeList *members = &components.members[i];
        CallGroup *group = NEW(arena, CallGroup);
        group->recursive = is_cycle(&graph, members);
        for (size_t j = 0; j < members->count && members->items[j] < routines->count; j++) {
            LIST_PUSH(arena, &group->routines, routines->items[members->items[j]]);
            map_put(arena, &calls->group_of_routine, LIST_LAST(&group->routines), group);
        }
        if (group->routines.count)
            LIST_PUSH(arena, &calls->groups, group);
    }
    return calls;
}

bool routine_is_recursive(Analyses *analyses, const Routine *routine)
{
    const CallGroup *group = map_get(&call_graph(analyses)->group_of_routine, routine);
    return group->recursive;
}
