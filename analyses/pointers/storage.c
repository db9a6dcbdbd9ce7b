#include "analyses/pointers/storage.h"

/* A larger signature is shared rather than copied, which keeps the graph linear in the program. */
enum { SIGNATURE_LIMIT = 48 };

StorageGraph storage_graph_create(Arena *arena)
{
    StorageGraph graph = {.arena = arena};
    graph.unknown = storage_create(&graph);
    graph.unknown->shared = true;
    return graph;
}

Storage *storage_create(StorageGraph *graph)
{
    Storage *node = NEW(graph->arena, Storage);
    node->leader = node->family = node;
    node->home = graph->current;
    return node;
}

Storage *storage_leader(Storage *node)
{
    while (node->leader != node)
        node = node->leader = node->leader->leader;
    return node;
}

Storage *storage_family(Storage *node)
{
    node = storage_leader(node);
    while (node->family != node) {
        node->family = node->family->family;
        node = node->family;
    }
    return node;
}

Storage *storage_find_part(const StorageGraph *graph, Storage *node, const Field *field)
{
    node = storage_leader(node);
    for (size_t i = 0; i < node->edges.count; i++)
        if (node->edges.items[i].field == field)
            return storage_leader(node->edges.items[i].to);
    return node == graph->unknown ? node : NULL;
}

Storage *storage_part(StorageGraph *graph, Storage *node, const Field *field)
{
    Storage *part = storage_find_part(graph, node, field);
    if (!part) {
        node = storage_leader(node);
        part = storage_create(graph);
        part->shared = node->shared;
        LIST_PUSH(graph->arena, &node->edges, ((StorageEdge){field, part}));
    }
    return part;
}

/* Marks all that the node reaches. Leaves alone whatever a unification has left pending. */
static void storage_share(StorageGraph *graph, Storage *node)
{
    size_t floor = graph->pending.count;
    LIST_PUSH(graph->arena, &graph->pending, node);
    while (graph->pending.count > floor) {
        node = storage_leader(LIST_POP(&graph->pending));
        for (size_t i = 0; !node->shared && i < node->edges.count; i++)
            LIST_PUSH(graph->arena, &graph->pending, node->edges.items[i].to);
        node->shared = true;
    }
}

/* The parts that both nodes have are left pending, in pairs. */
static void absorb(StorageGraph *graph, Storage *kept, Storage *lost)
{
    if (kept->shared != lost->shared)
        storage_share(graph, kept->shared ? lost : kept);
    lost->leader = kept;
    for (size_t i = 0; i < lost->edges.count; i++) {
        StorageEdge edge = lost->edges.items[i];
        Storage *part = storage_find_part(graph, kept, edge.field);
        if (part) {
            LIST_PUSH(graph->arena, &graph->pending, part);
            LIST_PUSH(graph->arena, &graph->pending, edge.to);
        } else {
            LIST_PUSH(graph->arena, &kept->edges, edge);
        }
    }
}

void storage_unify(StorageGraph *graph, Storage *first, Storage *second)
{
    if (!first || !second)
        return;
    LIST_PUSH(graph->arena, &graph->pending, first);
    LIST_PUSH(graph->arena, &graph->pending, second);
    while (graph->pending.count) {
        first = storage_leader(LIST_POP(&graph->pending));
        second = storage_leader(LIST_POP(&graph->pending));
        bool keeps_first = first == graph->unknown ||
                           (second != graph->unknown && first->edges.count > second->edges.count);
        if (first != second)
            absorb(graph, keeps_first ? first : second, keeps_first ? second : first);
    }
}

static void show(StorageGraph *graph, Storage *node)
{
    node = storage_leader(node);
    if (!node->shared && node->rank == 0) {
        LIST_PUSH(graph->arena, &graph->current->nodes, node);
        node->rank = graph->current->nodes.count;
    }
}

void signature_close(StorageGraph *graph, const StorageList *roots)
{
    StorageList *nodes = &graph->current->nodes;
    for (size_t i = 0; i < roots->count; i++)
        show(graph, roots->items[i]);
    for (size_t i = 0; i < nodes->count; i++)
        for (size_t j = 0; j < nodes->items[i]->edges.count; j++)
            show(graph, nodes->items[i]->edges.items[j].to);
    if (nodes->count > SIGNATURE_LIMIT)
        while (nodes->count)
            storage_share(graph, LIST_POP(nodes));
}

Storage *storage_in_copy(Storage *node, Storage *const *copy)
{
    node = storage_leader(node);
    return node->shared ? node : storage_leader(copy[node->rank - 1]);
}

Storage **signature_copy(StorageGraph *graph, Signature *signature)
{
    const StorageList *nodes = &signature->nodes;
    if (nodes->count == 0)
        return NULL;
    Storage **copy = NEW_ARRAY(graph->arena, Storage *, nodes->count);
    for (size_t i = 0; i < nodes->count; i++)
        copy[i] = storage_create(graph);
    for (size_t i = 0; i < nodes->count; i++) {
        for (size_t j = 0; j < nodes->items[i]->edges.count; j++) {
            StorageEdge edge = nodes->items[i]->edges.items[j];
            edge.to = storage_in_copy(edge.to, copy);
            LIST_PUSH(graph->arena, &copy[i]->edges, edge);
        }
    }
    LIST_PUSH(graph->arena, &signature->copies, copy);
    return copy;
}

void signature_join_families(const Signature *signature)
{
    for (size_t i = 0; i < signature->copies.count; i++) {
        for (size_t j = 0; j < signature->nodes.count; j++) {
            Storage *family = storage_family(signature->nodes.items[j]);
            storage_family(signature->copies.items[i][j])->family = family;
        }
    }
}
