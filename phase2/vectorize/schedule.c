/* Orders the ops of a flat loop by its dependence graph.
 *
 * In a vector region each op finishes a strip before the next op starts, so a dependence is kept if
 * its source simply comes first. Any topological order of the graph will do, and single ops are its
 * nodes, so statements are reordered, and split where they read before they write, as a matter of
 * course. The ops of a cycle stay together and run lane by lane, unless remedies break it.
 */
#include "analyses/effects.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/statements.h"
#include "phase2/vectorize/plan.h"

enum {
    SHORTEST_USEFUL_STRIP = 16, /* on a machine that has more lanes */
    TEST_LIMIT = 24,            /* of the remedies that compute with subscripts at run time */
};

size_t op_node(const Body *body, const Op *op)
{
    Op **slot = map_get(&body->node_of_op, part_of_body(body->loop, op));
    return slot ? (size_t)(slot - body->ops.items) : SIZE_MAX;
}

static void add_input_edge(const Body *body, Graph *graph, size_t node, const Value *input)
{
    size_t carried;
    if (loop_carries(body->loop, input, &carried))
        graph_add_edge(graph, node, body->ops.count + carried);
    else if (input->kind == VALUE_RESULT && op_owner(input->op) == body->loop)
        graph_add_edge(graph, node, op_node(body, input->op));
}

static void add_input_edges(const Body *body, Graph *graph, size_t node, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        add_input_edge(body, graph, node, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            add_input_edges(body, graph, node, inner);
}

/* An op that may stop the program protects every access after it, and that includes those of later
 * iterations: in `x := a[k]; k := next[i]`, the check of the new k may be all that keeps a[k] in
 * bounds. What it says can reach them only through a state, or through a store that waits for it.
 * The cursors of a loop that `appends` have their room whatever the checks say.
 */
static void add_protection_edges(Body *body, Graph *graph)
{
    size_t protector = SIZE_MAX;
    for (size_t node = 0; node < body->ops.count; node++) {
        const Op *op = body->ops.items[node];
        if (op_has(op, TRAIT_PURE))
            continue;
        if (protector != SIZE_MAX)
            graph_add_edge(graph, node, protector);
        if (op_effects(body->context->analyses, body->arena, op).flags)
            protector = node;
    }
    if ((body->loop->flags & LOOP_APPENDS) && (body->loop->flags & LOOP_INDEPENDENT))
        return;
    for (size_t node = 0; protector != SIZE_MAX && node <= protector; node++) {
        const Op *op = body->ops.items[node];
        if (!op_has(op, TRAIT_PURE | TRAIT_CHECK) && op != body->stop && reads_state(body, op))
            graph_add_edge(graph, node, protector);
    }
}

/* All that is not needed to find the stop comes after it. */
static void add_stop_edges(const Body *body, Graph *graph)
{
    size_t stop = op_node(body, body->stop);
    for (size_t node = 0; node < graph->count; node++) {
        const Op *op = node < body->ops.count ? body->ops.items[node] : NULL;
        if (!op || (node != stop && !op_has(op, TRAIT_PURE) && !map_get(&body->lookahead, op)))
            graph_add_edge(graph, node, stop);
    }
}

/* Edges lead from each node to those that must run before it. */
static Graph build_graph(Body *body, const Remedy *remedies)
{
    size_t state_count = loop_carried_count(body->loop);
    Graph graph = graph_create(body->arena, body->ops.count + state_count);
    for (size_t node = 0; node < body->ops.count; node++)
        add_input_edges(body, &graph, node, body->ops.items[node]);
    for (size_t i = 0; i < state_count; i++) {
        if (state_is_read(&body->states[i]))
            add_input_edge(body, &graph, body->ops.count + i, loop_next(body->loop, i));
        if (body->states[i].kind == STATE_CURSOR)
            add_input_edge(body, &graph, body->ops.count + i, body->states[i].mask);
    }
    add_protection_edges(body, &graph);
    if (body->stop)
        add_stop_edges(body, &graph);
    for (size_t i = 0; i < body->dependences.count; i++) {
        const Dependence *dependence = &body->dependences.items[i];
        if (remedies[i] == REMEDY_NONE)
            graph_add_edge(&graph, op_node(body, dependence->sink.op),
                           op_node(body, dependence->source.op));
    }
    return graph;
}

static bool waits_for_itself(const Graph *graph, size_t node)
{
    for (size_t i = 0; i < graph->successors[node].count; i++)
        if (graph->successors[node].items[i] == node)
            return true;
    return false;
}

/* The members ascend, so any states come last. */
static GroupKind group_kind(const Body *body, const Graph *graph, const NodeList *members)
{
    size_t state, last = LIST_LAST(members);
    if (members->count == 1 && waits_for_itself(graph, last))
        return GROUP_SERIAL;
    if (members->count == 1 && !node_is_state(body, last, &state))
        return can_run_in_lanes(body->ops.items[last]) ? GROUP_LANEWISE : GROUP_SERIAL;
    if (members->count == 1)
        return GROUP_PREVIOUS;
    if (!node_is_state(body, last, &state) || body->states[state].kind != STATE_CURSOR)
        return GROUP_SERIAL;
    for (size_t i = 0; i + 1 < members->count; i++)
        if (node_is_state(body, members->items[i], &state) ||
            !op_has(body->ops.items[members->items[i]], TRAIT_PURE))
            return GROUP_SERIAL;
    return GROUP_CURSOR;
}

static Schedule *order_with(Body *body, Remedy *remedies)
{
    Schedule *schedule = NEW(body->arena, Schedule);
    Graph graph = build_graph(body, remedies);
    schedule->remedies = remedies;
    schedule->groups = graph_components(&graph);
    gather_neighbours(body, &graph, &schedule->groups);
    schedule->kinds = NEW_ARRAY(body->arena, GroupKind, schedule->groups.count);
    for (size_t i = 0; i < schedule->groups.count; i++) {
        schedule->kinds[i] = group_kind(body, &graph, &schedule->groups.members[i]);
        if (schedule->kinds[i] == GROUP_SERIAL)
            schedule->serial_op_count += schedule->groups.members[i].count;
    }
    return schedule;
}

static bool lies_on_cycle(const Body *body, const Schedule *schedule, const Dependence *dependence)
{
    size_t group = schedule->groups.of_node[op_node(body, dependence->source.op)];
    return schedule->kinds[group] == GROUP_SERIAL &&
           group == schedule->groups.of_node[op_node(body, dependence->sink.op)];
}

bool points_backwards(const Body *body, const Dependence *dependence)
{
    return op_node(body, dependence->source.op) >= op_node(body, dependence->sink.op) ||
           map_get(&body->lookahead, dependence->sink.op);
}

static bool is_part_of_bounds(const Op *loop, const Value *atom)
{
    Linear first = linear_form(loop_first(loop)), last = linear_form(loop_last(loop));
    return linear_factor(&first, atom) || linear_factor(&last, atom) || atom == loop_first(loop) ||
           atom == loop_last(loop);
}

/* Whether the constraint only says how long the loop must be. */
static bool is_about_length(const Op *loop, const Constraint *constraint)
{
    for (size_t i = 0; i < constraint->terms.count; i++) {
        const Linear *value = &constraint->terms.items[i].value;
        for (size_t j = 0; j < value->count; j++)
            if (!is_part_of_bounds(loop, value->terms[j].atom))
                return false;
    }
    return !constraint->is_equality;
}

/* A dependence that needs nothing but a long enough loop exists whenever it matters. */
static bool is_worth_testing(const Op *loop, const Condition *condition)
{
    for (size_t i = 0; i < condition->count; i++) {
        bool may_well_fail = false;
        for (size_t j = 0; j < condition->items[i].count; j++)
            may_well_fail |= !is_about_length(loop, &condition->items[i].items[j]);
        if (!may_well_fail)
            return false;
    }
    return condition->count > 0 && loop_is_innermost(loop);
}

static Remedy best_remedy(const Body *body, const Dependence *dependence)
{
    const Solution *solution = &dependence->solution;
    unsigned lanes = loop_lanes(body->context->machine, body->loop);
    if (solution->distance.low >= (lanes < SHORTEST_USEFUL_STRIP ? lanes : SHORTEST_USEFUL_STRIP))
        return REMEDY_SHORT_STRIPS;
    if (dependence->source_area)
        return REMEDY_DISJOINT_AREAS;
    if (solution->run_time_distance.divisor && dependence->carried)
        return REMEDY_RUN_TIME_LENGTH;
    if (solution->cut.divisor && dependence->carried && !body->stop &&
        loop_index(body->loop)->type == TYPE_I32)
        return REMEDY_SPLIT;
    return is_worth_testing(body->loop, &solution->only_if) ? REMEDY_CONDITION_FAILS : REMEDY_NONE;
}

/* Every cycle through memory has a dependence that points backwards in the code. Those are given
 * their remedies, and lose them again if their cycle survives. */
static Schedule *break_cycles(Body *body, Schedule *plain)
{
    size_t count = body->dependences.count, tests = 0;
    Remedy *remedies = NEW_ARRAY(body->arena, Remedy, count);
    for (size_t i = 0; i < count; i++) {
        const Dependence *dependence = &body->dependences.items[i];
        if (points_backwards(body, dependence) && lies_on_cycle(body, plain, dependence))
            remedies[i] = best_remedy(body, dependence);
    }
    Schedule *schedule = order_with(body, remedies);
    for (size_t i = 0; i < count; i++) {
        if (lies_on_cycle(body, schedule, &body->dependences.items[i]))
            remedies[i] = REMEDY_NONE;
        tests += remedies[i] == REMEDY_RUN_TIME_LENGTH || remedies[i] == REMEDY_SPLIT ||
                 remedies[i] == REMEDY_CONDITION_FAILS;
    }
    return schedule->serial_op_count < plain->serial_op_count && tests <= TEST_LIMIT ? schedule
                                                                                     : plain;
}

/* One op may make several, as a copy does. */
static bool is_same_access(Access first, Access second)
{
    return first.op == second.op && first.reference == second.reference &&
           first.writes == second.writes;
}

/* If the one dependence that needs a remedy has a run-time distance, it exists just when those the
 * other way between its two accesses do not. Both cases may then have an order of their own. */
static void try_other_order(Body *body, Schedule *schedule)
{
    size_t count = body->dependences.count, only = 0, remedied = 0;
    for (size_t i = 0; i < count; i++) {
        only = schedule->remedies[i] ? i : only;
        remedied += schedule->remedies[i] != REMEDY_NONE;
    }
    if (remedied != 1 || schedule->remedies[only] != REMEDY_RUN_TIME_LENGTH || body->stop)
        return;

    const Dependence *backward = &body->dependences.items[only];
    Remedy *remedies = NEW_ARRAY(body->arena, Remedy, count);
    for (size_t i = 0; i < count; i++)
        if (is_same_access(body->dependences.items[i].source, backward->sink) &&
            is_same_access(body->dependences.items[i].sink, backward->source))
            remedies[i] = REMEDY_ASSUMED_OPPOSITE;
    Schedule *other = order_with(body, remedies);
    if (other->serial_op_count <= schedule->serial_op_count) {
        schedule->remedies[only] = REMEDY_OTHER_ORDER;
        schedule->other = other;
    }
}

/* A store needs no order with itself, since the highest lane wins. An inner loop keeps the order of
 * its own ops within each lane, but not between lanes. */
static bool constrains_order(const Body *body, const Dependence *dependence)
{
    size_t source = op_node(body, dependence->source.op), sink = op_node(body, dependence->sink.op);
    if (source == SIZE_MAX || sink == SIZE_MAX)
        return false;
    return source != sink || (dependence->carried && body->ops.items[source]->regions.count);
}

bool schedule_is_futile(const Body *body, const Schedule *schedule)
{
    if (body->stop &&
        schedule->kinds[schedule->groups.of_node[op_node(body, body->stop)]] == GROUP_SERIAL)
        return true;
    FOR_EACH_NESTED_OP(op, loop_body(body->loop))
        if (op_has(op, TRAIT_LOOP) && op_node(body, op) != SIZE_MAX &&
            schedule->kinds[schedule->groups.of_node[op_node(body, op)]] == GROUP_SERIAL)
            return true;
    return false;
}

Schedule *schedule_body(Body *body, DependenceList dependences)
{
    for (size_t i = 0; i < body->ops.count; i++)
        map_put(body->arena, &body->node_of_op, body->ops.items[i], &body->ops.items[i]);
    for (size_t i = 0; i < dependences.count; i++)
        if (constrains_order(body, &dependences.items[i]))
            LIST_PUSH(body->arena, &body->dependences, dependences.items[i]);

    Schedule *schedule = order_with(body, NEW_ARRAY(body->arena, Remedy, body->dependences.count));
    if (schedule->serial_op_count == 0)
        return schedule;
    schedule = break_cycles(body, schedule);
    try_other_order(body, schedule);
    return schedule;
}
