#include "support/graph.h"

#include <stdint.h>

#define UNASSIGNED SIZE_MAX

Graph graph_create(Arena *arena, size_t count)
{
    return (Graph){arena, count, NEW_ARRAY(arena, NodeList, count)};
}

void graph_add_edge(Graph *graph, size_t from, size_t to)
{
    LIST_PUSH(graph->arena, &graph->successors[from], to);
}

/* Tarjan's algorithm. */
typedef struct {
    const Graph *graph;
    Components found;
    size_t *visit_number; /* 0 until visited */
    size_t visits;
    NodeList unassigned;
} Search;

/* Returns the least visit number among the unassigned nodes that `node` can reach. */
static size_t visit(Search *search, size_t node)
{
    size_t least = search->visit_number[node] = ++search->visits;
    LIST_PUSH(search->graph->arena, &search->unassigned, node);

    const NodeList *successors = &search->graph->successors[node];
    for (size_t i = 0; i < successors->count; i++) {
        size_t next = successors->items[i];
        if (search->found.of_node[next] != UNASSIGNED)
            continue;
        size_t reached = search->visit_number[next];
        if (!reached)
            reached = visit(search, next);
        if (reached < least)
            least = reached;
    }

    if (least == search->visit_number[node]) {
        while (search->found.of_node[node] == UNASSIGNED)
            search->found.of_node[LIST_POP(&search->unassigned)] = search->found.count;
        search->found.count++;
    }
    return least;
}

Components graph_components(const Graph *graph)
{
    Search search = {.graph = graph, .visit_number = NEW_ARRAY(graph->arena, size_t, graph->count)};
    search.found.of_node = NEW_ARRAY(graph->arena, size_t, graph->count);
    for (size_t node = 0; node < graph->count; node++)
        search.found.of_node[node] = UNASSIGNED;
    for (size_t node = 0; node < graph->count; node++)
        if (!search.visit_number[node])
            visit(&search, node);

    search.found.members = NEW_ARRAY(graph->arena, NodeList, search.found.count);
    for (size_t node = 0; node < graph->count; node++)
        LIST_PUSH(graph->arena, &search.found.members[search.found.of_node[node]], node);
    return search.found;
}
