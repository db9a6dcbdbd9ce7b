#include "analyses/calls.h"

#include "analyses/pointers/closures.h"
#include "support/graph.h"

typedef struct {
    size_t number;
    RoutineList callers;
    bool reached;
} CallNode;

bool routine_is_passed(const Routine *routine)
{
    FOR_EACH_USE(use, routine->value)
        if (use_position(use) != 0)
            return true;
    return false;
}

static Routines targets_in(const CallGraph *calls, const Op *call)
{
    const Value *callee = op_operand(call, 0);
    if (callee->kind == VALUE_ROUTINE)
        return (Routines){&callee->routine, 1};
    const RoutineList *targets = map_get(&calls->targets_of_parameter, callee);
    return targets ? (Routines){targets->items, targets->count} : (Routines){0};
}

static void add_calls_of(Graph *graph, const CallGraph *calls, Routine *routine, size_t number)
{
    FOR_EACH_NESTED_OP(op, routine->body) {
        if (op->opcode != OP_CALL)
            continue;
        Routines targets = targets_in(calls, op);
        if (targets.count == 0)
            graph_add_edge(graph, number, graph->count - 1);
        for (size_t i = 0; i < targets.count; i++) {
            CallNode *callee = map_get(&calls->node_of_routine, targets.items[i]);
            if (callee->callers.count == 0 || LIST_LAST(&callee->callers) != routine) {
                LIST_PUSH(graph->arena, &callee->callers, routine);
                graph_add_edge(graph, number, callee->number);
            }
        }
    }
}

/* Node n is routine n. One more node stands between unknown calls and the passed routines. */
static Graph find_calls(Arena *arena, const CallGraph *calls, const RoutineList *routines)
{
    Graph graph = graph_create(arena, routines->count + 1);
    for (size_t i = 0; i < routines->count; i++) {
        if (routine_is_passed(routines->items[i]))
            graph_add_edge(&graph, routines->count, i);
        add_calls_of(&graph, calls, routines->items[i], i);
    }
    return graph;
}

static void mark_reached(const Graph *graph, CallNode *nodes, CallNode *start)
{
    NodeList pending = {0};
    start->reached = true;
    LIST_PUSH(graph->arena, &pending, start->number);
    while (pending.count) {
        const NodeList *successors = &graph->successors[LIST_POP(&pending)];
        for (size_t i = 0; i < successors->count; i++) {
            if (!nodes[successors->items[i]].reached)
                LIST_PUSH(graph->arena, &pending, successors->items[i]);
            nodes[successors->items[i]].reached = true;
        }
    }
}

static bool is_cycle(const Graph *graph, const NodeList *members)
{
    const NodeList *successors = &graph->successors[members->items[0]];
    for (size_t i = 0; i < successors->count; i++)
        if (successors->items[i] == members->items[0])
            return true;
    return members->count > 1;
}

static void form_groups(const Graph *graph, CallGraph *calls, const RoutineList *routines)
{
    Arena *arena = graph->arena;
    Components components = graph_components(graph);
    for (size_t i = 0; i < components.count; i++) {
        const NodeList *members = &components.members[i];
        CallGroup *group = NEW(arena, CallGroup);
        group->recursive = is_cycle(graph, members);
        for (size_t j = 0; j < members->count && members->items[j] < routines->count; j++) {
            LIST_PUSH(arena, &group->routines, routines->items[members->items[j]]);
            map_put(arena, &calls->group_of_routine, LIST_LAST(&group->routines), group);
        }
        if (group->routines.count)
            LIST_PUSH(arena, &calls->groups, group);
    }
}

const CallGraph *call_graph(Analyses *analyses)
{
    if (analyses->call_graph)
        return analyses->call_graph;

    Arena *arena = analyses->arena;
    const RoutineList *routines = &analyses->module->routines;
    CallGraph *calls = analyses->call_graph = NEW(arena, CallGraph);
    if (analyses->precise.alias)
        calls->targets_of_parameter = resolve_routine_parameters(arena, analyses->module);
    CallNode *nodes = NEW_ARRAY(arena, CallNode, routines->count + 1);
    for (size_t i = 0; i < routines->count; i++) {
        nodes[i].number = i;
        map_put(arena, &calls->node_of_routine, routines->items[i], &nodes[i]);
    }
    Graph graph = find_calls(arena, calls, routines);
    mark_reached(&graph, nodes, map_get(&calls->node_of_routine, analyses->module->main));
    form_groups(&graph, calls, routines);
    return calls;
}

bool routine_is_recursive(Analyses *analyses, const Routine *routine)
{
    const CallGroup *group = map_get(&call_graph(analyses)->group_of_routine, routine);
    return !group || group->recursive;
}

bool call_recurses(Analyses *analyses, const Op *call)
{
    const Map *groups = &call_graph(analyses)->group_of_routine;
    const CallGroup *group = call_callee(call) ? map_get(groups, call_callee(call)) : NULL;
    return group && group == map_get(groups, op_routine(call));
}

bool routine_is_reached(Analyses *analyses, const Routine *routine)
{
    const CallNode *node = map_get(&call_graph(analyses)->node_of_routine, routine);
    return !node || node->reached;
}

Routines call_targets(Analyses *analyses, const Op *call)
{
    return targets_in(call_graph(analyses), call);
}

Routines routine_callers(Analyses *analyses, const Routine *routine)
{
    const CallNode *node = map_get(&call_graph(analyses)->node_of_routine, routine);
    return node ? (Routines){node->callers.items, node->callers.count} : (Routines){0};
}
