/* Directed graphs over the numbers 0 to count - 1. */
#ifndef VPC_SUPPORT_GRAPH_H
#define VPC_SUPPORT_GRAPH_H

#include "support/list.h"

typedef LIST(size_t) NodeList;

typedef struct {
    Arena *arena;
    size_t count;
    NodeList *successors;
} Graph;

Graph graph_create(Arena *arena, size_t count);
void graph_add_edge(Graph *graph, size_t from, size_t to);

/* The strongly connected components. Each comes after all that it can reach, and is otherwise as
 * early as a search from node 0, then node 1 and so on finds it. Its members ascend. */
typedef struct {
    size_t count;
    NodeList *members;
    size_t *of_node;
} Components;

Components graph_components(const Graph *graph);

#endif
