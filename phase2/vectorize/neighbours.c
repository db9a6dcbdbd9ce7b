/* Stores to neighbouring places become whole registers only if nothing stands between them, and a
 * load of whole registers would wait for single stores into them. So such stores go last, together.
 *
 *     store a[i].re;  y = load a[i].im;  store a[i].im    =>    y = load; store; store
 *
 * Legal for a store that nothing has to follow.
 */
#include "analyses/bundles.h"
#include "phase2/vectorize/plan.h"

static NodeList find_free_stores(const Body *body, const Graph *graph, const Components *order)
{
    bool *is_awaited = NEW_ARRAY(body->arena, bool, graph->count);
    for (size_t node = 0; node < graph->count; node++)
        for (size_t i = 0; i < graph->successors[node].count; i++)
            is_awaited[graph->successors[node].items[i]] = true;
    NodeList stores = {0};
    for (size_t group = 0; group < order->count; group++) {
        size_t node = order->members[group].items[0], state;
        if (!is_awaited[node] && !node_is_state(body, node, &state) &&
            body->ops.items[node]->opcode == OP_STORE && !body->ops.items[node]->mask)
            LIST_PUSH(body->arena, &stores, node);
    }
    return stores;
}

/* Each store that has neighbours, followed by them. */
static NodeList find_delayed(const Body *body, const NodeList *stores, bool *is_delayed)
{
    NodeList delayed = {0};
    for (size_t i = 0; i < stores->count; i++) {
        size_t leader = stores->items[i];
        for (size_t j = i + 1; j < stores->count; j++) {
            size_t other = stores->items[j];
            if (is_delayed[other] ||
                !are_neighbours(body->ops.items[leader], body->ops.items[other],
                                body->context->machine->layout))
                continue;
            if (!is_delayed[leader])
                LIST_PUSH(body->arena, &delayed, leader);
            LIST_PUSH(body->arena, &delayed, other);
            is_delayed[leader] = is_delayed[other] = true;
        }
    }
    return delayed;
}

void gather_neighbours(const Body *body, const Graph *graph, Components *order)
{
    if (body->context->machine->shuffle == 0)
        return;
    NodeList stores = find_free_stores(body, graph, order);
    bool *is_delayed = NEW_ARRAY(body->arena, bool, graph->count);
    NodeList delayed = find_delayed(body, &stores, is_delayed);

    NodeList *members = NEW_ARRAY(body->arena, NodeList, order->count);
    size_t count = 0;
    for (size_t group = 0; group < order->count; group++)
        if (!is_delayed[order->members[group].items[0]])
            members[count++] = order->members[group];
    for (size_t i = 0; i < delayed.count; i++)
        members[count++] = order->members[order->of_node[delayed.items[i]]];
    order->members = members;
    for (size_t group = 0; group < order->count; group++)
        for (size_t i = 0; i < members[group].count; i++)
            order->of_node[members[group].items[i]] = group;
}
