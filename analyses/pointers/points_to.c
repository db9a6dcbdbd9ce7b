/* Builds the storage graph in one walk over the routines, callees first. The order of the ops
 * within a routine plays no part, but each SSA value has a node of its own. */
#include "analyses/pointers/points_to.h"

#include "analyses/calls.h"
#include "analyses/escapes.h"
#include "analyses/pointers/flows.h"
#include "ir/reference.h"

/* A structure that is copied whole and has more parts than this becomes unknown. */
enum { COPY_LIMIT = 256 };

typedef struct {
    Analyses *analyses;
    PointsTo *facts;
    StorageGraph *graph;
    Arena *scratch;
    const Routine *routine;
    Map signature_of_routine, results_of_routine;
} Grapher;

bool shape_holds_pointer(PointsTo *facts, const Shape *shape)
{
    static const bool answers[] = {false, true};
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    if (shape->kind == SHAPE_SCALAR)
        return shape->type == TYPE_POINTER;
    const bool *known = map_get(&facts->holds_pointer, shape);
    if (known)
        return *known;
    bool holds = false;
    for (size_t i = 0; i < shape->field_count && !holds; i++)
        holds = shape_holds_pointer(facts, shape->fields[i].shape);
    map_put(facts->graph.arena, &facts->holds_pointer, shape, &answers[holds]);
    return holds;
}

static bool is_shared(const Grapher *grapher, const Value *value)
{
    if (value->kind == VALUE_VARIABLE)
        return variable_is_shared(grapher->analyses, value->variable);
    return parameter_routine(value) && parameter_is_shared(grapher->analyses, value);
}

static bool has_node(const Grapher *grapher, const Value *value)
{
    if (value->type == TYPE_REFERENCE)
        return shape_holds_pointer(grapher->facts, value->shape);
    return value->type == TYPE_POINTER && value->kind != VALUE_CONSTANT;
}

static Storage *node_of(Grapher *grapher, const Value *value);

static Storage *root_node(Grapher *grapher, const Value *root)
{
    if (value_made_by(root, OP_DEREF)) {
        Storage *blocks = node_of(grapher, op_operand(root->op, 0));
        return blocks ? blocks : storage_create(grapher->graph);
    }
    Storage *node = map_get(&grapher->facts->node_of_value, root);
    if (!node) {
        node = storage_create(grapher->graph);
        node->shared = is_shared(grapher, root);
        map_put(grapher->graph->arena, &grapher->facts->node_of_value, root, node);
    }
    return node;
}

/* NULL for nil, and for what has nothing to do with pointers. */
static Storage *node_of(Grapher *grapher, const Value *value)
{
    if (!has_node(grapher, value))
        return NULL;
    if (value->type == TYPE_POINTER)
        return root_node(grapher, value);
    return follow_reference(grapher->graph, root_node(grapher, reference_root(value)), value, true);
}

static void unify_values(Grapher *grapher, const Value *first, const Value *second)
{
    Storage *node = node_of(grapher, first);
    storage_unify(grapher->graph, node, node_of(grapher, second));
}

static Storage *target_of(Grapher *grapher, Storage *cell)
{
    return storage_part(grapher->graph, cell, NULL);
}

static void note_write(Grapher *grapher, const Value *reference, Storage *cell)
{
    if (reference_root(reference)->kind != VALUE_VARIABLE)
        LIST_PUSH(grapher->graph->arena, &grapher->facts->writes,
                  ((PointerWrite){grapher->routine, cell}));
}

typedef struct {
    const Value *written;
    size_t room;
} Copy;

/* Unifies what the pointers in two places point to, but not the places themselves. */
static void copy_parts(Grapher *grapher, Copy *copy, const Shape *shape, Storage *to, Storage *from)
{
    StorageGraph *graph = grapher->graph;
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    if (copy->room == 0 || shape->kind == SHAPE_UNION) {
        storage_unify(graph, to, graph->unknown);
        storage_unify(graph, from, graph->unknown);
        return;
    }
    copy->room--;
    if (shape->kind == SHAPE_SCALAR) {
        Storage *target = target_of(grapher, to);
        storage_unify(graph, target, target_of(grapher, from));
        note_write(grapher, copy->written, to);
    }
    for (const Field *field = shape->fields; field != shape->fields + shape->field_count; field++) {
        if (shape_holds_pointer(grapher->facts, field->shape)) {
            Storage *part = storage_part(graph, to, field);
            copy_parts(grapher, copy, field->shape, part, storage_part(graph, from, field));
        }
    }
}

/* The place is read or written as plain bytes. */
static void expose(Grapher *grapher, const Value *reference)
{
    if (has_node(grapher, reference))
        copy_parts(grapher, &(Copy){reference, COPY_LIMIT}, reference->shape,
                   node_of(grapher, reference), grapher->graph->unknown);
}

static void add_copy(Grapher *grapher, const Value *to, const Value *from)
{
    if (to->shape != from->shape) {
        expose(grapher, to);
        expose(grapher, from);
    } else if (has_node(grapher, to)) {
        Storage *written = node_of(grapher, to);
        copy_parts(grapher, &(Copy){to, COPY_LIMIT}, to->shape, written, node_of(grapher, from));
    }
}

static void add_transfer(Grapher *grapher, const Op *op, const Value *pointer)
{
    if (pointer->type != TYPE_POINTER)
        return;
    Storage *cell = node_of(grapher, op_operand(op, 0)), *target = target_of(grapher, cell);
    storage_unify(grapher->graph, target, node_of(grapher, pointer));
    if (op->opcode == OP_STORE && pointer->kind != VALUE_CONSTANT)
        note_write(grapher, op_operand(op, 0), cell);
}

static Storage *result_node(Grapher *grapher, const Routine *routine, size_t position)
{
    Storage **results = map_get(&grapher->results_of_routine, routine);
    return results[position];
}

/* Within a group, callers and callees work on the same nodes. */
static void bind_call(Grapher *grapher, const Op *call, const Routine *callee)
{
    StorageGraph *graph = grapher->graph;
    Signature *signature = map_get(&grapher->signature_of_routine, callee);
    if (!signature) {
        grapher->facts->complete = false;
        return;
    }
    Storage **copy = signature == graph->current ? NULL : signature_copy(graph, signature);
    size_t parameter_count = callee->body->arguments.count;
    for (size_t i = 0; i < parameter_count + call->results.count; i++) {
        bool is_result = i >= parameter_count;
        Storage *formal = is_result ? result_node(grapher, callee, i - parameter_count)
                                    : node_of(grapher, region_argument(callee->body, i));
        const Value *actual =
            is_result ? op_result(call, i - parameter_count) : op_operand(call, 1 + i);
        if (formal && copy)
            formal = storage_in_copy(formal, copy);
        storage_unify(graph, formal, node_of(grapher, actual));
    }
}

static void add_call(Grapher *grapher, const Op *call)
{
    Routines targets = call_targets(grapher->analyses, call);
    grapher->facts->complete &= targets.count > 0;
    for (size_t i = 0; i < targets.count; i++)
        bind_call(grapher, call, targets.items[i]);
}

static void add_flows(Grapher *grapher, FlowList flows)
{
    for (size_t i = 0; i < flows.count; i++)
        unify_values(grapher, flows.items[i].to, flows.items[i].from);
}

static void add_op(Grapher *grapher, const Op *op)
{
    StorageGraph *graph = grapher->graph;
    add_flows(grapher, operand_flows(grapher->scratch, op));
    add_flows(grapher, final_flows(grapher->scratch, op));
    switch (op->opcode) {
    case OP_ALLOCATE:
        node_of(grapher, op_result(op, 0));
        break;
    case OP_LOAD:
        add_transfer(grapher, op, op_result(op, 0));
        break;
    case OP_STORE:
        add_transfer(grapher, op, op_operand(op, 1));
        break;
    case OP_COPY:
        add_copy(grapher, op_operand(op, 0), op_operand(op, 1));
        break;
    case OP_VIEW:
        if (!view_keeps_elements(op_result(op, 0)))
            storage_unify(graph, node_of(grapher, reference_root(op_result(op, 0))),
                          graph->unknown);
        break;
    case OP_SERVICE:
        for (size_t i = 0; i < op->operands.count; i++)
            if (op->attribute.service != SERVICE_POINTER_KEY) /* no pointer is made from a key */
                expose(grapher, op_operand(op, i));
        break;
    case OP_CALL:
        add_call(grapher, op);
        break;
    case OP_YIELD:
        for (size_t i = 0; !op_owner(op) && i < op->operands.count; i++)
            storage_unify(graph, result_node(grapher, grapher->routine, i),
                          node_of(grapher, op_operand(op, i)));
        break;
    default:
        break;
    }
}

/* Makes the nodes of the parameters and results, and adds them to `roots`. */
static void declare_routine(Grapher *grapher, const Routine *routine, StorageList *roots)
{
    Arena *scratch = grapher->scratch;
    Storage **results = NEW_ARRAY(scratch, Storage *, routine->results.count);
    map_put(scratch, &grapher->results_of_routine, routine, (void *)results);
    map_put(scratch, &grapher->signature_of_routine, routine, grapher->graph->current);
    for (size_t i = 0; i < routine->results.count; i++) {
        if (routine->results.items[i] == TYPE_POINTER) {
            results[i] = storage_create(grapher->graph);
            LIST_PUSH(scratch, roots, results[i]);
        }
    }
    for (size_t i = 0; i < routine->body->arguments.count; i++) {
        Storage *node = node_of(grapher, region_argument(routine->body, i));
        if (node)
            LIST_PUSH(scratch, roots, node);
    }
}

static Signature *add_group(Grapher *grapher, const RoutineList *routines)
{
    Signature *signature = grapher->graph->current = NEW(grapher->graph->arena, Signature);
    StorageList roots = {0};
    for (size_t i = 0; i < routines->count; i++)
        declare_routine(grapher, routines->items[i], &roots);
    for (size_t i = 0; i < routines->count; i++) {
        grapher->routine = routines->items[i];
        FOR_EACH_NESTED_OP(op, grapher->routine->body) {
            add_op(grapher, op);
            grapher->facts->op_count++;
        }
    }
    signature_close(grapher->graph, &roots);
    return signature;
}

PointsTo *points_to(Analyses *analyses)
{
    if (analyses->points_to)
        return analyses->points_to;

    PointsTo *facts = analyses->points_to = NEW(analyses->arena, PointsTo);
    facts->graph = storage_graph_create(analyses->arena);
    facts->complete = true;
    Grapher grapher = {analyses, facts, &facts->graph, .scratch = arena_create()};
    const CallGraph *calls = call_graph(analyses);
    LIST(Signature *) signatures = {0};
    for (size_t i = 0; i < calls->groups.count; i++) {
        const RoutineList *routines = &calls->groups.items[i]->routines;
        if (routine_is_reached(analyses, routines->items[0]))
            LIST_PUSH(grapher.scratch, &signatures, add_group(&grapher, routines));
    }
    for (size_t i = 0; i < signatures.count; i++)
        signature_join_families(signatures.items[i]);
    facts->graph.current = NULL;
    arena_destroy(grapher.scratch);
    return facts;
}
