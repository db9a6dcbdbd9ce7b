/* Puts a schedule into words. */
#include <inttypes.h>

#include "analyses/wording.h"
#include "ir/loop.h"
#include "phase2/vectorize/plan.h"
#include "support/text.h"

static const char *state_name(const Body *body, size_t state)
{
    const char *name = loop_carried(body->loop, state)->name;
    return name ? arena_format(body->arena, "'%s'", name) : "a value";
}

/* Of the dependences that close the group's cycle, a proved one says the most. */
static const Dependence *telling_dependence(const Body *body, const Schedule *schedule,
                                            size_t group)
{
    const Dependence *best = NULL;
    for (size_t i = 0; i < body->dependences.count; i++) {
        const Dependence *dependence = &body->dependences.items[i];
        size_t source = op_node(body, dependence->source.op),
               sink = op_node(body, dependence->sink.op);
        if (!points_backwards(body, dependence) || schedule->groups.of_node[source] != group ||
            schedule->groups.of_node[sink] != group)
            continue;
        if (!best || (dependence->solution.proved && !best->solution.proved))
            best = dependence;
    }
    return best;
}

static const Reason *scalar_op_in_words(Arena *arena, const Op *op)
{
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (!can_run_in_lanes(inner))
                return scalar_op_in_words(arena, inner);
    if (op_has(op, TRAIT_TERMINATOR) || op->regions.count)
        return because(arena, MESSAGE_EARLY_EXIT,
                       "an inner loop ends in a way that lanes cannot follow");
    const char *what =
        op->opcode == OP_CALL
            ? arena_format(arena, "the call of '%s'", value_in_words(arena, op_operand(op, 0)))
            : "the operation on a whole array or record";
    return because(arena, op->opcode == OP_CALL ? MESSAGE_CALL : MESSAGE_WHOLE_COPY,
                   "%s (%s) has no vector form", what, op_line_in_words(arena, op));
}

static const Reason *group_in_words(const Body *body, const Schedule *schedule, size_t group)
{
    const NodeList *members = &schedule->groups.members[group];
    const Dependence *dependence = telling_dependence(body, schedule, group);
    size_t state;
    if (dependence)
        return because_of_dependence(body->arena, dependence);
    if (node_is_state(body, LIST_LAST(members), &state))
        return because(body->arena, MESSAGE_CARRIED_VARIABLE,
                       "each iteration needs %s from the one before", state_name(body, state));
    return scalar_op_in_words(body->arena, body->ops.items[members->items[0]]);
}

const Reason *serial_reason(const Body *body, const Schedule *schedule)
{
    for (size_t group = 0; group < schedule->groups.count; group++)
        if (schedule->kinds[group] == GROUP_SERIAL)
            return group_in_words(body, schedule, group);
    for (size_t i = 0; i < loop_carried_count(body->loop); i++)
        if (body->states[i].kind == STATE_REDUCTION && !body->states[i].is_unordered)
            return because(
                body->arena, MESSAGE_STRICT_REALS, "the real %s in %s must keep its order",
                body->states[i].combiner == OP_ADD ? "sum" : "product", state_name(body, i));
    return NULL;
}

static const char *remedy_in_words(Arena *arena, Remedy remedy, const Dependence *dependence)
{
    const char *source = value_in_words(arena, dependence->source.reference);
    const char *sink = value_in_words(arena, dependence->sink.reference);
    switch (remedy) {
    case REMEDY_SHORT_STRIPS:
        return arena_format(arena, "in strips of at most %" PRId64 ", the distance from %s to %s",
                            dependence->solution.distance.low, source, sink);
    case REMEDY_DISJOINT_AREAS:
        return arena_format(arena, "when a run-time test finds that %s and %s do not overlap",
                            value_in_words(arena, dependence->source_area),
                            value_in_words(arena, dependence->sink_area));
    case REMEDY_RUN_TIME_LENGTH:
        return arena_format(arena, "in strips no longer than the run-time distance from %s to %s",
                            source, sink);
    case REMEDY_SPLIT:
        return arena_format(arena, "in pieces, split where %s meets %s", source, sink);
    case REMEDY_CONDITION_FAILS:
        return arena_format(arena, "when a run-time test finds that %s cannot reach %s", source,
                            sink);
    default:
        return arena_format(arena, "with %s and %s in the order that a run-time test picks", sink,
                            source);
    }
}

const char *method_in_words(const Body *body, const Schedule *schedule)
{
    Text text = {.arena = body->arena};
    unsigned told = 1U << REMEDY_NONE;
    if (body->stop)
        text_add(&text, " up to the iteration that leaves it");
    for (size_t i = 0; i < body->dependences.count; i++) {
        Remedy remedy = schedule->remedies[i];
        if (!(told & 1U << remedy))
            text_format(&text, ", %s",
                        remedy_in_words(body->arena, remedy, &body->dependences.items[i]));
        told |= 1U << remedy;
    }
    const Reason *reason = serial_reason(body, schedule);
    if (reason)
        text_format(&text, ", with a part that runs lane by lane because %s", reason->text);
    return text_string(&text);
}
