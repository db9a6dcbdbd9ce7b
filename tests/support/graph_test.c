#include <stdbool.h>

#include "support/graph.h"
#include "tests/unit.h"

enum { NODES = 4 };

/* Bit 4 * i + j of `edges` is the edge from i to j. */
static void check_graph(unsigned edges)
{
    Arena *arena = arena_create();
    Graph graph = graph_create(arena, NODES);
    bool reaches[NODES][NODES];
    for (size_t i = 0; i < NODES; i++) {
        for (size_t j = 0; j < NODES; j++) {
            reaches[i][j] = i == j || (edges >> (NODES * i + j) & 1);
            if (edges >> (NODES * i + j) & 1)
                graph_add_edge(&graph, i, j);
        }
    }
    for (size_t k = 0; k < NODES; k++)
        for (size_t i = 0; i < NODES; i++)
            for (size_t j = 0; j < NODES; j++)
                reaches[i][j] |= reaches[i][k] && reaches[k][j];

    const size_t *component = graph_components(&graph).of_node;
    for (size_t i = 0; i < NODES; i++)
        for (size_t j = 0; j < NODES; j++)
            if ((component[i] == component[j]) != (reaches[i][j] && reaches[j][i]) ||
                (reaches[i][j] && component[i] < component[j]))
                ck_abort_msg("graph %x, nodes %zu and %zu", edges, i, j);
    arena_destroy(arena);
}

START_TEST(components_of_every_small_graph)
{
    for (unsigned edges = 0; edges < 1U << NODES * NODES; edges++)
        check_graph(edges);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, components_of_every_small_graph);
}
