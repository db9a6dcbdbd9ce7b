/* Which inner loops can be joint, and whether the dependences allow it. */
#include "analyses/dependence.h"
#include "analyses/wording.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/statements.h"
#include "phase2/nest/sums.h"
#include "phase2/unroll_jam/jam.h"

enum {
    BOUND_DEPTH = 6, /* through how many ops a bound is traced */
    DRIFT_LIMIT = 2, /* of the bounds of a joint loop, so that its edges stay short */
    UNKNOWN_DRIFT = DRIFT_LIMIT + 1,
    MARGIN_LIMIT = 2,
};

/* By how much the value may differ between neighbouring iterations of the outer loop. It must be
 * computable at any time, from indices and from values outside that loop. */
static int64_t drift_of(const Jam *jam, const Value *value, int depth)
{
    if (!value_is_inside(value, jam->loop) || index_loop(value))
        return value == loop_index(jam->loop);
    if (value->kind != VALUE_RESULT || !op_has(value->op, TRAIT_PURE) || depth == 0)
        return UNKNOWN_DRIFT;
    const Op *op = value->op;
    int64_t sum = 0, greatest = 0;
    for (size_t i = 0; i < op->operands.count; i++) {
        int64_t drift = drift_of(jam, op_operand(op, i), depth - 1);
        sum += drift;
        greatest = drift > greatest ? drift : greatest;
    }
    if (op->opcode == OP_MIN || op->opcode == OP_MAX || op->opcode == OP_NEG)
        return greatest;
    return op->opcode == OP_ADD || op->opcode == OP_SUB || sum == 0 ? sum : UNKNOWN_DRIFT;
}

static void find_joints(Jam *jam, const Op *outer)
{
    Arena *arena = jam->draft->context->scratch;
    FOR_EACH_OP(op, loop_body(outer)) {
        if (op->opcode != OP_FOR || op->flags & LOOP_LEFT_ALONE)
            continue;
        int64_t first = drift_of(jam, loop_first(op), BOUND_DEPTH);
        int64_t last = drift_of(jam, loop_last(op), BOUND_DEPTH);
        if (first > DRIFT_LIMIT || last > DRIFT_LIMIT ||
            ((first || last) &&
             !(has_unit_step(op) && draft_require_moderate_bounds(jam->draft, op))))
            continue;
        Joint *joint = NEW(arena, Joint);
        *joint = (Joint){.is_ragged = {first > 0, last > 0}};
        map_put(arena, &jam->joints, op, joint);
        jam->has_edges |= first || last;
        find_joints(jam, op);
    }
}

/* Phases have even numbers, and the joint loops between them odd ones. */
static size_t stage_of(const Jam *jam, const Op *part)
{
    size_t stage = joint_of(jam, part) != NULL;
    for (const Op *op = part->previous; op; op = op->previous)
        stage += joint_of(jam, op) ? 2 : 0;
    return stage;
}

/* The first subscript stands in `loop`. Whether it equals the second only if the loop's index lies
 * beyond the bound that the loop has in the second's iteration, or at most MARGIN_LIMIT within it.
 * Widens the edge to hold that index. */
static bool confine_to_edge(const Jam *jam, const Op *loop, size_t end, SubscriptPair pair)
{
    Linear inside = linear_form(op_operand(pair.first, 1));
    Linear excess = linear_form(op_operand(pair.second, 1));
    Linear bound = linear_form(op_operand(loop, end));
    if (linear_take(&inside, loop_index(loop)) != 1 || !linear_is_invariant(&inside, jam->loop) ||
        !linear_add(&excess, &inside, -1) || !linear_add(&excess, &bound, -1) || excess.count > 0)
        return false;
    int64_t margin = 1 + excess.constant * loop_step(loop) * (end ? -1 : 1);
    int64_t *widest = &joint_of(jam, loop)->margins[end];
    if (margin < -MODERATE || margin > MARGIN_LIMIT)
        return false;
    *widest = margin > *widest ? margin : *widest;
    return true;
}

/* Whether the access in the joint loop meets the other only in the iterations that are left out of
 * the joint range at this end, as a[i, j] for j > k meets a[i, k] of a later k. */
static bool meets_only_at_edge(const Jam *jam, const Op *loop, size_t end, const Op *inside,
                               const Op *other)
{
    const PassContext *context = jam->draft->context;
    if (!op_is_access(inside) || !op_is_access(other) || !joint_of(jam, loop)->is_ragged[end])
        return false;
    MeetingList meetings = meetings_in_loop(context->analyses, context->scratch,
                                            op_operand(inside, 0), op_operand(other, 0), jam->loop);
    for (size_t i = 0; i < meetings.count; i++) {
        bool is_beyond = false;
        for (size_t j = 0; j < meetings.items[i].subscripts.count && !is_beyond; j++)
            is_beyond = confine_to_edge(jam, loop, end, meetings.items[i].subscripts.items[j]);
        if (!is_beyond)
            return false;
    }
    return true;
}

/* The source belongs to an earlier iteration of the outer loop than the sink. The edges of a ragged
 * loop run in the phases beside it. */
static bool keeps_order(const Jam *jam, const Dependence *dependence, const DistanceVector *vector)
{
    const Op *source = dependence->source.op, *sink = dependence->sink.op;
    const Op *from = part_of_body(jam->loop, source), *to = part_of_body(jam->loop, sink);
    for (size_t level = 1; from == to && joint_of(jam, from); level++) {
        if (vector->items[level].low != 0)
            return vector->items[level].low > 0;
        from = part_of_body(to, source);
        to = part_of_body(to, sink);
    }
    size_t source_stage = stage_of(jam, from), sink_stage = stage_of(jam, to);
    if (source_stage != sink_stage + 1)
        return source_stage <= sink_stage;
    if (joint_of(jam, from))
        return meets_only_at_edge(jam, from, 0, source, sink);
    return !joint_of(jam, to)->is_ragged[0] && meets_only_at_edge(jam, to, 1, sink, source);
}

static const char *find_reversal(const Jam *jam)
{
    const PassContext *context = jam->draft->context;
    DependenceList dependences =
        carried_dependences(context->analyses, context->scratch, jam->loop, jam->factor - 1);
    for (size_t i = 0; i < dependences.count; i++)
        for (size_t j = 0; j < dependences.items[i].vectors.count; j++)
            if (!keeps_order(jam, &dependences.items[i], &dependences.items[i].vectors.items[j]))
                return dependence_in_words(context->scratch, &dependences.items[i]);
    return NULL;
}

static bool is_used_only_in_last_phase(const Jam *jam, const Value *carried)
{
    size_t last = stage_of(jam, loop_body(jam->loop)->last);
    FOR_EACH_USE(use, carried)
        if (stage_of(jam, part_of_body(jam->loop, use->user)) != last)
            return false;
    return true;
}

static const char *plan_carried(Jam *jam)
{
    const PassContext *context = jam->draft->context;
    jam->combiners = NEW_ARRAY(context->scratch, Opcode, loop_carried_count(jam->loop));
    for (size_t i = 0; i < loop_carried_count(jam->loop); i++) {
        const Value *carried = loop_carried(jam->loop, i);
        bool is_handed_on = is_used_only_in_last_phase(jam, carried);
        jam->combiners[i] = is_handed_on ? NO_COMBINER : reordering_combiner(context, jam->loop, i);
        if (!is_handed_on && jam->combiners[i] == NO_COMBINER)
            return arena_format(context->scratch, "each iteration needs '%s' from the one before",
                                value_in_words(context->scratch, carried));
    }
    return NULL;
}

const char *plan_jam(Draft *draft, int64_t factor, Jam *jam)
{
    *jam = (Jam){draft, draft->copy, .factor = factor};
    find_joints(jam, jam->loop);
    if (jam->joints.count == 0)
        return "the bounds of the loop in it vary too much";
    const char *obstacle = plan_carried(jam);
    obstacle = obstacle ? obstacle : find_reversal(jam);
    if (!obstacle && !draft_require_moderate_bounds(draft, jam->loop))
        return "the new bounds might overflow";
    return obstacle;
}
