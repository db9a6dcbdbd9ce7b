#include "phase2/nest/statements.h"

#include "analyses/dependence.h"
#include "ir/loop.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/candidates.h"
#include "phase2/nest/sums.h"
#include "support/graph.h"

enum { STATEMENT_LIMIT = 64 }; /* the bits of a StatementSet */

typedef struct {
    Statements *statements;
    size_t count;
    StatementSet needs[STATEMENT_LIMIT];
} Finder;

bool is_statement(const Op *op)
{
    return !op_has(op, TRAIT_PURE | TRAIT_TERMINATOR) && op->opcode != OP_LOAD;
}

const Op *part_of_body(const Op *loop, const Op *op)
{
    while (op_owner(op) != loop)
        op = op_owner(op);
    return op;
}

bool op_lies_in_run(const Op *op, const Op *first, const Op *end)
{
    for (const Op *part = first; part != end; part = part->next)
        if (part == op || op_is_inside(op, part))
            return true;
    return false;
}

size_t count_statements(const Op *loop)
{
    size_t count = loop_carried_count(loop);
    FOR_EACH_OP(op, loop_body(loop))
        count += is_statement(op);
    return count;
}

static StatementSet only(size_t statement)
{
    return (StatementSet)1 << statement;
}

static StatementSet carried_statement(const Statements *statements, size_t carried)
{
    return only(statements->op_count + carried);
}

static StatementSet *set_of(const Statements *statements, const Op *op)
{
    return map_get(&statements->sets, part_of_body(statements->loop, op));
}

StatementSet statements_of(const Statements *statements, const Op *op)
{
    return *set_of(statements, op);
}

static void add_needs(Finder *finder, StatementSet later, StatementSet earlier)
{
    for (size_t i = 0; i < finder->count; i++)
        finder->needs[i] |= later & only(i) ? earlier : 0;
}

/* A load or a pure op becomes a part of its users. Any other value ties them to its source. */
static void note_use(Finder *finder, StatementSet users, const Value *value)
{
    const Statements *statements = finder->statements;
    size_t carried;
    StatementSet source = 0;
    if (loop_carries(statements->loop, value, &carried))
        source = carried_statement(statements, carried);
    else if (value->kind != VALUE_RESULT || op_owner(value->op) != statements->loop)
        return;
    else if (is_statement(value->op))
        source = statements_of(statements, value->op);
    else
        *set_of(statements, value->op) |= users;
    add_needs(finder, users, source);
    add_needs(finder, source, users);
}

static void note_inputs(Finder *finder, StatementSet users, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        note_use(finder, users, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            note_inputs(finder, users, inner);
}

/* An op that may stop the program protects all that follows it. Later iterations learn of that only
 * through a store that follows it, or through a carried value, and those count as following it. */
static void follow_values(Finder *finder, const PassContext *context)
{
    const Statements *statements = finder->statements;
    const Op *loop = statements->loop;
    StatementSet following = 0;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        note_use(finder, carried_statement(statements, i), loop_next(loop, i));
        following |= carried_statement(statements, i);
    }
    for (const Op *op = loop_body(loop)->last->previous; op; op = op->previous) {
        StatementSet users = statements_of(statements, op);
        note_inputs(finder, users, op);
        if (op_may_stop(context, op))
            add_needs(finder, following, users);
        following |= is_statement(op) ? users : 0;
    }
}

static void form_groups(const Finder *finder)
{
    Statements *statements = finder->statements;
    Graph graph = graph_create(statements->arena, finder->count);
    for (size_t later = 0; later < finder->count; later++)
        for (size_t earlier = 0; earlier < finder->count; earlier++)
            if (finder->needs[later] & only(earlier))
                graph_add_edge(&graph, later, earlier);
    Components components = graph_components(&graph);
    for (size_t i = 0; i < components.count; i++) {
        StatementGroup group = {0};
        for (size_t j = 0; j < components.members[i].count; j++) {
            group.members |= only(components.members[i].items[j]);
            group.needs |= finder->needs[components.members[i].items[j]];
        }
        group.needs &= ~group.members;
        LIST_PUSH(statements->arena, &statements->groups, group);
    }
}

static void note_recurrence(Statements *statements, StatementSet source, StatementSet sink)
{
    for (size_t i = 0; i < statements->groups.count; i++) {
        StatementGroup *group = &statements->groups.items[i];
        group->is_recurrence |= (group->members & source) && (group->members & sink);
    }
}

static void find_recurrences(const PassContext *context, Statements *statements,
                             const DependenceList *dependences)
{
    for (size_t i = 0; i < dependences->count; i++) {
        const Dependence *dependence = &dependences->items[i];
        if (dependence->carried && !dependence->sink.writes)
            note_recurrence(statements, statements_of(statements, dependence->source.op),
                            statements_of(statements, dependence->sink.op));
    }
    for (size_t i = 0; i < loop_carried_count(statements->loop); i++)
        if (!is_reorderable(context, statements->loop, i))
            note_recurrence(statements, carried_statement(statements, i),
                            carried_statement(statements, i));
}

bool find_statements(const PassContext *context, Op *loop, Statements *statements)
{
    Arena *arena = context->scratch;
    Finder finder = {statements, .count = count_statements(loop)};
    if (finder.count > STATEMENT_LIMIT)
        return false;
    *statements = (Statements){arena, .loop = loop};
    FOR_EACH_OP(op, loop_body(loop)) {
        StatementSet *set = NEW(arena, StatementSet);
        *set = is_statement(op) ? only(statements->op_count++) : 0;
        map_put(arena, &statements->sets, op, set);
    }
    follow_values(&finder, context);
    DependenceList dependences = loop_dependences(context->analyses, arena, loop, INT64_MAX);
    for (size_t i = 0; i < dependences.count; i++)
        add_needs(&finder, statements_of(statements, dependences.items[i].sink.op),
                  statements_of(statements, dependences.items[i].source.op));
    form_groups(&finder);
    find_recurrences(context, statements, &dependences);
    return true;
}

void build_statements(Builder *builder, const Statements *statements, StatementSet set)
{
    const Op *loop = statements->loop;
    Op *part = build_loop_like(builder, loop, loop_first(loop), loop_last(loop), loop_step(loop));
    Cloner cloner = {.arena = statements->arena};
    cloner_substitute(&cloner, loop_index(loop), loop_index(part));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        if (!(set & carried_statement(statements, i)))
            continue;
        cloner_substitute(&cloner, loop_carried(loop, i),
                          carry_like(part, loop, i, loop_initial(loop, i)));
        value_replace_uses(op_result(loop, i), LIST_LAST(&part->results));
    }
    Builder inside = builder_at_end(loop_body(part), loop->location);
    FOR_EACH_OP(op, loop_body(loop))
        if (set & statements_of(statements, op))
            clone_op(&inside, &cloner, op);
    Op *yield = build_yield(&inside, NULL, 0);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (set & carried_statement(statements, i))
            op_add_operand(yield, cloned_value(&cloner, loop_next(loop, i)));
}

void keep_statements(const Statements *statements, StatementSet set)
{
    Op *loop = statements->loop, *yield = loop_body(loop)->last;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (!(set & carried_statement(statements, i)))
            op_set_operand(yield, i, loop_carried(loop, i));
    for (Op *op = yield->previous, *previous; op; op = previous) {
        previous = op->previous;
        if (!(set & statements_of(statements, op)))
            op_erase(op);
    }
    for (size_t i = loop_carried_count(loop); i-- > 0;)
        if (!(set & carried_statement(statements, i)))
            loop_remove_carried(loop, i);
}
