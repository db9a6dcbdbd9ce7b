/* The grains differ in how they group ops into nodes. Only that of a loop has a node for each op
 * inside another, and so only it compares subscripts across iterations; the others compare what
 * whole nodes read and write. */
#include "analyses/matrix.h"

#include "analyses/effects.h"
#include "analyses/exits.h"
#include "ir/loop.h"
#include "ir/reference.h"

typedef struct {
    LIST(Effects) effects;
    unsigned flags;
    bool may_leave;     /* by an exit or a jump */
    size_t first, last; /* the positions of its ops in the code */
} Summary;

typedef struct {
    Analyses *analyses;
    Arena *arena;
    const Region *scope;
    const Op *nest; /* set for the matrix of a loop */
    Matrix matrix;
    LIST(Summary) summaries;
    Map nodes; /* from an op, or a face of a carried scalar, to its MatrixNode */
} MatrixBuilder;

static size_t add_node(MatrixBuilder *builder, const Value *carried)
{
    LIST_PUSH(builder->arena, &builder->matrix.nodes, ((MatrixNode){.carried = carried}));
    LIST_PUSH(builder->arena, &builder->summaries, ((Summary){.first = SIZE_MAX}));
    return builder->matrix.nodes.count - 1;
}

static void add_op(MatrixBuilder *builder, size_t node, Op *op, size_t position)
{
    Summary *summary = &builder->summaries.items[node];
    LIST_PUSH(builder->arena, &builder->matrix.nodes.items[node].ops, op);
    summary->first = position < summary->first ? position : summary->first;
    summary->last = position;
    if (builder->nest && op->regions.count)
        return;
    Effects effects = op_effects(builder->analyses, builder->arena, op);
    LIST_PUSH(builder->arena, &summary->effects, effects);
    summary->flags |= effects.flags;
    summary->may_leave |=
        effects.flags & EFFECT_MAY_JUMP || op->opcode == OP_EXIT || op_may_be_left(op);
}

static bool is_node(const Op *op)
{
    return !op_has(op, TRAIT_PURE) && op->opcode != OP_YIELD && op->opcode != OP_UNREACHABLE;
}

static bool find_node(const MatrixBuilder *builder, const void *key, size_t *node)
{
    const MatrixNode *found = map_get(&builder->nodes, key);
    *node = found ? (size_t)(found - builder->matrix.nodes.items) : 0;
    return found != NULL;
}

static void index_nodes(MatrixBuilder *builder)
{
    Matrix *matrix = &builder->matrix;
    matrix->entries = arena_allocate(builder->arena, matrix->nodes.count, matrix->nodes.count);
    for (size_t i = 0; i < matrix->nodes.count; i++) {
        const MatrixNode *node = &matrix->nodes.items[i];
        for (size_t j = 0; j < node->ops.count; j++)
            map_put(builder->arena, &builder->nodes, node->ops.items[j], node);
        if (!node->carried)
            continue;
        const Op *loop = node->carried->region->owner;
        map_put(builder->arena, &builder->nodes, node->carried, node);
        if (loop_is_counted(loop))
            map_put(builder->arena, &builder->nodes, op_result(loop, node->carried->position - 1),
                    node);
    }
}

static void add_edge(MatrixBuilder *builder, MatrixEdge edge)
{
    Matrix *matrix = &builder->matrix;
    matrix->entries[edge.source * matrix->nodes.count + edge.sink] |=
        (unsigned char)(1U << edge.kind);
    LIST_PUSH(builder->arena, &matrix->edges, edge);
}

/* Distances. */

/* An op that lies in the same loops as the node. */
static const Op *anchor_of(const MatrixBuilder *builder, size_t node)
{
    const MatrixNode *found = &builder->matrix.nodes.items[node];
    return found->carried ? found->carried->region->last : found->ops.items[0];
}

/* Distance 0 in the loops outside the carrier, if there is one, and any in those inside it. */
static DistanceVector vector_over(Arena *arena, const OpList *loops, const Op *carrier,
                                  Interval distance)
{
    DistanceVector vector = {0};
    Interval next = {0, 0};
    for (size_t i = 0; i < loops->count; i++) {
        LIST_PUSH(arena, &vector, loops->items[i] == carrier ? distance : next);
        next = loops->items[i] == carrier ? (Interval){INT64_MIN, INT64_MAX} : next;
    }
    return vector;
}

static OpList loops_around(const MatrixBuilder *builder, const MatrixEdge *edge)
{
    return common_loops(builder->arena, anchor_of(builder, edge->source),
                        anchor_of(builder, edge->sink), op_owner(builder->nest));
}

/* In the same iteration, or in the next one of `carrier`. */
static void add_fixed_edge(MatrixBuilder *builder, MatrixEdge edge, const Op *carrier)
{
    if (builder->nest) {
        OpList loops = loops_around(builder, &edge);
        DistanceVector vector = vector_over(builder->arena, &loops, carrier, (Interval){1, 1});
        LIST_PUSH(builder->arena, &edge.vectors, vector);
    }
    add_edge(builder, edge);
}

static bool may_follow(const MatrixBuilder *builder, size_t source, size_t sink)
{
    const OpList *from = &builder->matrix.nodes.items[source].ops;
    const OpList *to = &builder->matrix.nodes.items[sink].ops;
    if (builder->summaries.items[source].first < builder->summaries.items[sink].last)
        return true;
    for (size_t i = 0; i < from->count; i++) {
        for (const Op *owner = from->items[i]; owner->parent != builder->scope;) {
            owner = op_owner(owner);
            for (size_t j = 0; j < to->count && op_has(owner, TRAIT_LOOP); j++)
                if (op_is_inside(to->items[j], owner))
                    return true;
        }
    }
    return false;
}

/* Between each run of the source and all later runs of the sink. */
static void add_ordering_edge(MatrixBuilder *builder, MatrixEdge edge)
{
    Arena *arena = builder->arena;
    OpList loops = builder->nest ? loops_around(builder, &edge) : (OpList){0};
    for (size_t i = 0; i < loops.count; i++)
        LIST_PUSH(arena, &edge.vectors,
                  vector_over(arena, &loops, loops.items[i], (Interval){1, INT64_MAX}));
    if (builder->nest && edge.source < edge.sink)
        LIST_PUSH(arena, &edge.vectors, vector_over(arena, &loops, NULL, (Interval){0, 0}));
    add_edge(builder, edge);
}

/* Values. */

typedef struct {
    MatrixBuilder *builder;
    size_t sink;
    DependenceKind kind;
    const Op *carrier;
    Map visited;
} Trace;

static void trace_value(Trace *trace, const Value *value);

static void trace_results_of_regions(Trace *trace, const Op *op, size_t position)
{
    for (size_t i = 0; i < op->regions.count; i++) {
        FOR_EACH_NESTED_OP(end, op_region(op, i)) {
            bool yields = end->opcode == OP_YIELD && op_owner(end) == op && op->opcode != OP_WHILE;
            if ((yields || (end->opcode == OP_EXIT && end->attribute.target == op)) &&
                position < end->operands.count)
                trace_value(trace, op_operand(end, position));
        }
    }
}

/* Follows the value back to the nodes that it comes from. */
static void trace_value(Trace *trace, const Value *value)
{
    MatrixBuilder *builder = trace->builder;
    bool is_result = value->kind == VALUE_RESULT;
    if ((!is_result && value->kind != VALUE_ARGUMENT) || map_get(&trace->visited, value))
        return;
    map_put(builder->arena, &trace->visited, value, value);

    const Op *op = is_result ? value->op : value->region->owner;
    size_t source, carried;
    bool is_scalar = find_node(builder, value, &source);
    if (is_scalar || (is_result && find_node(builder, op, &source))) {
        if (source != trace->sink || trace->carrier)
            add_fixed_edge(builder, (MatrixEdge){source, trace->sink, .kind = trace->kind},
                           trace->carrier);
        if (builder->nest && !is_scalar)
            trace_results_of_regions(trace, op, value->position);
    } else if (is_result && region_holds(builder->scope, op)) {
        for (size_t i = 0; i < op_input_count(op); i++)
            trace_value(trace, op_input(op, i));
        trace_results_of_regions(trace, op, value->position);
    } else if (region_holds(builder->scope, op) && loop_carries(op, value, &carried)) {
        trace_value(trace, loop_initial(op, carried));
        if (loop_next(op, carried))
            trace_value(trace, loop_next(op, carried));
    }
}

static void trace_inputs(Trace *values, Trace *masks, const Op *op)
{
    bool carries = values->builder->nest && op_has(op, TRAIT_LOOP);
    for (size_t i = 0; i < op->operands.count - (carries ? loop_carried_count(op) : 0); i++)
        trace_value(values, op_operand(op, i));
    if (op->mask)
        trace_value(masks, op_mask(op));
    for (size_t i = 0; i < op->regions.count && !values->builder->nest; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            trace_inputs(values, masks, inner);
}

static void add_value_edges(MatrixBuilder *builder, size_t sink)
{
    const MatrixNode *node = &builder->matrix.nodes.items[sink];
    Trace values = {builder, sink, .kind = DEPENDENCE_VALUE};
    Trace masks = {builder, sink, .kind = DEPENDENCE_CONTROL};
    for (size_t i = 0; i < node->ops.count; i++)
        trace_inputs(&values, &masks, node->ops.items[i]);

    size_t carried;
    const Op *loop = node->carried ? node->carried->region->owner : NULL;
    if (!loop || !loop_carries(loop, node->carried, &carried))
        return;
    trace_value(&values, loop_initial(loop, carried));
    if (loop_next(loop, carried))
        trace_value(&(Trace){builder, sink, DEPENDENCE_VALUE, .carrier = loop},
                    loop_next(loop, carried));
}

/* Memory. */

static bool is_single_access(const MatrixNode *node)
{
    return node->ops.count == 1 && op_is_access(node->ops.items[0]);
}

/* One edge for each variable, parameter or heap block of the source. */
static void add_conflicts(MatrixBuilder *builder, MatrixEdge edge, const PlaceSet *from,
                          const PlaceSet *to, Map *roots)
{
    Analyses *analyses = builder->analyses;
    const MatrixNode *nodes = builder->matrix.nodes.items;
    bool are_accesses =
        is_single_access(&nodes[edge.source]) && is_single_access(&nodes[edge.sink]);
    for (size_t i = 0; i < from->references.count && !places_are_none(to); i++) {
        const Value *place = from->references.items[i];
        edge.place = reference_root(place);
        if (map_get(roots, edge.place) ||
            !(are_accesses ? may_overlap_now(analyses, place, to->references.items[0])
                           : places_may_overlap(analyses, to, place)))
            continue;
        map_put(builder->arena, roots, edge.place, edge.place);
        add_edge(builder, edge);
    }
    bool meets_any = from->anything && to->anything;
    for (size_t i = 0; i < to->references.count && from->anything; i++)
        meets_any |= unknown_callee_reaches(analyses, to->references.items[i]);
    edge.place = NULL;
    if (meets_any)
        add_edge(builder, edge);
}

static void add_memory_edges(MatrixBuilder *builder, size_t source, size_t sink)
{
    const Summary *from = &builder->summaries.items[source], *to = &builder->summaries.items[sink];
    for (DependenceKind kind = DEPENDENCE_FLOW; kind <= DEPENDENCE_OUTPUT; kind++) {
        Map roots = {0};
        for (size_t i = 0; i < from->effects.count; i++) {
            for (size_t j = 0; j < to->effects.count; j++) {
                const Effects *first = &from->effects.items[i], *second = &to->effects.items[j];
                add_conflicts(builder, (MatrixEdge){source, sink, .kind = kind},
                              kind == DEPENDENCE_ANTI ? &first->reads : &first->writes,
                              kind == DEPENDENCE_FLOW ? &second->reads : &second->writes, &roots);
            }
        }
    }
}

static void add_edges_of_accesses(MatrixBuilder *builder)
{
    DependenceList list = nest_dependences(builder->analyses, builder->arena, builder->nest);
    for (size_t i = 0; i < list.count; i++) {
        const Dependence *dependence = &list.items[i];
        MatrixEdge edge = {.kind = !dependence->sink.writes    ? DEPENDENCE_FLOW
                                   : dependence->source.writes ? DEPENDENCE_OUTPUT
                                                               : DEPENDENCE_ANTI,
                           .place = dependence->source.reference,
                           .vectors = dependence->vectors,
                           .accesses = dependence};
        if (find_node(builder, dependence->source.op, &edge.source) &&
            find_node(builder, dependence->sink.op, &edge.sink))
            add_edge(builder, edge);
    }
}

/* Control. */

static bool order_shows(unsigned first, unsigned second)
{
    const unsigned seen = EFFECT_INPUT_OUTPUT | EFFECT_MAY_FAIL | EFFECT_MAY_NOT_END;
    return (first & EFFECT_INPUT_OUTPUT && second & seen) ||
           (second & EFFECT_INPUT_OUTPUT && first & seen) || first & second & EFFECT_HEAP;
}

/* An exit decides only on what its target holds. */
static bool may_skip(const MatrixBuilder *builder, size_t source, size_t sink)
{
    const Op *op = anchor_of(builder, source);
    return builder->summaries.items[source].may_leave &&
           (op->opcode != OP_EXIT || op_is_inside(anchor_of(builder, sink), op->attribute.target));
}

static void add_edges_between(MatrixBuilder *builder, size_t source, size_t sink)
{
    const Summary *from = &builder->summaries.items[source], *to = &builder->summaries.items[sink];
    if (!builder->nest && !may_follow(builder, source, sink))
        return;
    if (!builder->nest)
        add_memory_edges(builder, source, sink);
    if (may_skip(builder, source, sink))
        add_ordering_edge(builder, (MatrixEdge){source, sink, .kind = DEPENDENCE_CONTROL});
    if (order_shows(from->flags, to->flags))
        add_ordering_edge(builder, (MatrixEdge){source, sink, .kind = DEPENDENCE_STREAM});
    if (from->flags & EFFECT_MAY_FAIL && to->effects.count && from->first < to->last)
        add_fixed_edge(builder, (MatrixEdge){source, sink, .kind = DEPENDENCE_CHECK}, NULL);
}

static Matrix finish_matrix(MatrixBuilder *builder)
{
    index_nodes(builder);
    if (builder->nest)
        add_edges_of_accesses(builder);
    for (size_t sink = 0; sink < builder->matrix.nodes.count; sink++) {
        size_t owner;
        add_value_edges(builder, sink);
        if (builder->nest && find_node(builder, op_owner(anchor_of(builder, sink)), &owner))
            add_fixed_edge(builder, (MatrixEdge){owner, sink, .kind = DEPENDENCE_CONTROL}, NULL);
        for (size_t source = 0; source < builder->matrix.nodes.count; source++)
            add_edges_between(builder, source, sink);
    }
    return builder->matrix;
}

/* The grains. */

Matrix matrix_of_ops(Analyses *analyses, Arena *arena, const OpList *block)
{
    MatrixBuilder builder = {analyses, arena, .scope = block->items[0]->parent};
    for (size_t i = 0; i < block->count; i++)
        add_op(&builder, add_node(&builder, NULL), block->items[i], i);
    return finish_matrix(&builder);
}

static void add_carried_nodes(MatrixBuilder *builder, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        add_node(builder, loop_carried(loop, i));
}

Matrix matrix_of_loop(Analyses *analyses, Arena *arena, const Op *loop)
{
    MatrixBuilder builder = {analyses, arena, .scope = loop_body(loop), .nest = loop};
    add_carried_nodes(&builder, loop);
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        size_t position = builder.matrix.nodes.count;
        if (is_node(op))
            add_op(&builder, add_node(&builder, NULL), op, position);
        if (op_has(op, TRAIT_LOOP))
            add_carried_nodes(&builder, op);
    }
    return finish_matrix(&builder);
}

Matrix matrix_of_blocks(Analyses *analyses, Arena *arena, const Region *region)
{
    MatrixBuilder builder = {analyses, arena, .scope = region};
    bool is_open = false;
    FOR_EACH_OP(op, region) {
        if (!is_node(op))
            continue;
        bool stands_alone = op->regions.count || op->opcode == OP_CALL;
        size_t node =
            is_open && !stands_alone ? builder.matrix.nodes.count - 1 : add_node(&builder, NULL);
        add_op(&builder, node, op, node);
        is_open = !stands_alone;
    }
    return finish_matrix(&builder);
}

Matrix matrix_of_routines(Analyses *analyses, Arena *arena, const Routine *caller)
{
    MatrixBuilder builder = {analyses, arena, .scope = caller->body};
    size_t position = 0;
    FOR_EACH_NESTED_OP(op, caller->body) {
        if (op->opcode != OP_CALL)
            continue;
        size_t node = 0, count = builder.matrix.nodes.count;
        while (node < count && op_operand(anchor_of(&builder, node), 0) != op_operand(op, 0))
            node++;
        add_op(&builder, node < count ? node : add_node(&builder, NULL), op, position++);
    }
    return finish_matrix(&builder);
}
