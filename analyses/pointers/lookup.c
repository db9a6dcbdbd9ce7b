/* Finds values and places in the finished storage graph. A pass may have made a value since, most
 * often by copying code. Its node then follows from its definition, if all its sources agree. */
#include "analyses/pointers/flows.h"
#include "analyses/pointers/points_to.h"
#include "ir/reference.h"

enum { TRACE_LIMIT = 256 };

typedef struct {
    PointsTo *facts;
    Arena *scratch;
    Map assumed; /* for each merge that is being traced, what its sources have given so far */
    size_t room;
    Storage nothing; /* what nil points to */
} Tracer;

static const Shape *innermost_element(const Shape *shape)
{
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    return shape;
}

bool view_keeps_elements(const Value *view)
{
    return innermost_element(view->shape) == innermost_element(reference_root(view)->shape);
}

Storage *follow_reference(StorageGraph *graph, Storage *root, const Value *reference, bool create)
{
    const Value *whole = reference_parent(reference);
    if (!whole)
        return storage_leader(root);
    const Op *step = reference->op;
    if (step->opcode == OP_VIEW)
        return view_keeps_elements(reference) ? storage_leader(root) : graph->unknown;
    if (whole->shape->kind == SHAPE_UNION)
        return graph->unknown;

    Storage *node = follow_reference(graph, root, whole, create);
    if (!node || step->opcode == OP_ELEMENT)
        return node;
    const Field *field = &whole->shape->fields[step->attribute.field];
    return create ? storage_part(graph, node, field) : storage_find_part(graph, node, field);
}

static Storage *trace_pointer(Tracer *tracer, const Value *pointer);

static Storage *trace_load(Tracer *tracer, const Value *reference)
{
    StorageGraph *graph = &tracer->facts->graph;
    const Value *root = reference_root(reference);
    Storage *node = value_made_by(root, OP_DEREF) ? trace_pointer(tracer, op_operand(root->op, 0))
                                                  : map_get(&tracer->facts->node_of_value, root);
    if (!node || node == &tracer->nothing)
        return node;
    node = follow_reference(graph, node, reference, false);
    return node ? storage_find_part(graph, node, NULL) : NULL;
}

/* A source that depends on the merge itself is traced again once the merge has a node. */
static Storage *trace_merge(Tracer *tracer, const Value *pointer, FlowList sources)
{
    Storage *merged = &tracer->nothing, *before = NULL;
    while (merged && merged != before) {
        before = merged;
        for (size_t i = 0; merged && i < sources.count; i++) {
            map_put(tracer->scratch, &tracer->assumed, pointer, merged);
            Storage *source = trace_pointer(tracer, sources.items[i].from);
            if (source != merged && source != &tracer->nothing)
                merged = merged == &tracer->nothing ? source : NULL;
        }
    }
    map_put(tracer->scratch, &tracer->assumed, pointer, NULL);
    return merged;
}

static Storage *trace_pointer(Tracer *tracer, const Value *pointer)
{
    if (pointer->kind == VALUE_CONSTANT)
        return &tracer->nothing;
    Storage *node = map_get(&tracer->facts->node_of_value, pointer);
    if (node)
        return storage_leader(node);
    node = map_get(&tracer->assumed, pointer);
    if (node || tracer->room == 0)
        return node;
    tracer->room--;
    if (value_made_by(pointer, OP_LOAD))
        return trace_load(tracer, op_operand(pointer->op, 0));
    FlowList sources = flows_into(tracer->scratch, pointer);
    return sources.count ? trace_merge(tracer, pointer, sources) : NULL;
}

Storage *pointer_storage(PointsTo *facts, const Value *pointer)
{
    if (!facts->complete)
        return NULL;
    Storage *node = map_get(&facts->node_of_value, pointer);
    if (node)
        return storage_leader(node);

    Tracer tracer = {.facts = facts, .scratch = arena_create(), .room = TRACE_LIMIT};
    node = trace_pointer(&tracer, pointer);
    arena_destroy(tracer.scratch);
    if (!node || node == &tracer.nothing)
        return NULL;
    map_put(facts->graph.arena, &facts->node_of_value, pointer, node);
    return node;
}

Storage *place_storage(PointsTo *facts, const Value *reference)
{
    const Value *root = reference_root(reference);
    Storage *node = value_made_by(root, OP_DEREF) ? pointer_storage(facts, op_operand(root->op, 0))
                                                  : map_get(&facts->node_of_value, root);
    return node && facts->complete ? follow_reference(&facts->graph, node, reference, false) : NULL;
}

Storage *known_family(const PointsTo *facts, Storage *node)
{
    Storage *family = node ? storage_family(node) : NULL;
    return family == storage_family(facts->graph.unknown) ? NULL : family;
}

void adopt_pointer(PointsTo *facts, const Value *pointer, Storage *family)
{
    Storage *node = storage_create(&facts->graph);
    node->family = family;
    map_put(facts->graph.arena, &facts->node_of_value, pointer, node);
}
