/* Finds the carried values that need not be known in each iteration.
 *
 * Each is first matched against the forms below, which yields a term and a mask that do not depend
 * on it. Then the ops that stores, checks, terms and masks need are marked. If that reaches a value
 * that was taken for a reduction or a choice, the loop does read it, and it falls back to a cursor
 * or a recurrence.
 *
 *     reduction    s + x,  s - x,  select m, s + x, s,  and so on for any exact combiner
 *     choice       select (m and x > s), x, s      or without the comparison, a last value
 *     companion    select (m and x > s), y, t      the position of that maximum
 *     cursor       select m, s + 1, s
 */
#include "phase2/vectorize/matcher.h"

Body body_of(const PassContext *context, Op *flat)
{
    return (Body){.context = context, .arena = context->scratch, .loop = flat};
}

static uint64_t influences(Body *body, const Value *value);

static uint64_t input_influences(Body *body, const Op *op)
{
    uint64_t set = 0;
    for (size_t i = 0; i < op_input_count(op); i++)
        set |= influences(body, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            set |= input_influences(body, inner);
    return set;
}

static uint64_t influences(Body *body, const Value *value)
{
    size_t carried;
    if (loop_carries(body->loop, value, &carried))
        return UINT64_C(1) << carried;
    if (value->kind != VALUE_RESULT || op_owner(value->op) != body->loop)
        return 0;
    uint64_t *set = map_get(&body->influences, value->op);
    if (!set) {
        set = NEW(body->arena, uint64_t);
        *set = input_influences(body, value->op);
        map_put(body->arena, &body->influences, value->op, set);
    }
    return *set;
}

bool depends_on(Body *body, const Value *value, uint64_t states)
{
    return (influences(body, value) & states) != 0;
}

bool reads_state(Body *body, const Op *op)
{
    return input_influences(body, op) != 0;
}

static void match_unread_state(Body *body, size_t position)
{
    Matcher matcher = matcher_for(body, position);
    State *state = &body->states[position];
    if (!match_unordered_reduction(&matcher, state) && !match_ordered_reduction(&matcher, state) &&
        !match_best_so_far(&matcher, state) && !match_last_value(&matcher, state))
        *state = (State){.kind = STATE_RECURRENCE};
}

/* Marking what is needed. */

static void mark_op(Body *body, Map *needed, const Op *op);

static void mark_value(Body *body, Map *needed, const Value *value)
{
    size_t carried;
    if (value && loop_carries(body->loop, value, &carried))
        map_put(body->arena, needed, value, value);
    else if (value && value->kind == VALUE_RESULT && op_is_inside(value->op, body->loop))
        mark_op(body, needed, value->op);
}

static void mark_op(Body *body, Map *needed, const Op *op)
{
    if (map_get(needed, op))
        return;
    map_put(body->arena, needed, op, op);
    for (size_t i = 0; i < op_input_count(op); i++)
        mark_value(body, needed, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            mark_op(body, needed, inner);
}

static Map mark_needed(Body *body)
{
    Map needed = {0};
    FOR_EACH_OP(op, loop_body(body->loop))
        if (!op_has(op, TRAIT_PURE | TRAIT_TERMINATOR) && op->opcode != OP_LOAD)
            mark_op(body, &needed, op);
    for (size_t i = 0; i < loop_carried_count(body->loop); i++) {
        const State *state = &body->states[i];
        mark_value(body, &needed, state_is_read(state) ? loop_next(body->loop, i) : state->term);
        mark_value(body, &needed, state->mask);
    }
    return needed;
}

/* Makes a cursor or a recurrence of one state that turns out to be read. Returns whether there was
 * one. */
static bool demote_read_state(Body *body, const Map *needed)
{
    size_t count = loop_carried_count(body->loop), read = 0;
    while (read < count &&
           (state_is_read(&body->states[read]) || !map_get(needed, loop_carried(body->loop, read))))
        read++;
    if (read == count)
        return false;

    Matcher matcher = matcher_for(body, read);
    if (!match_cursor(&matcher, &body->states[read]))
        body->states[read] = (State){.kind = STATE_RECURRENCE};
    for (size_t i = 0; i < count; i++)
        if (body->states[i].kind == STATE_COMPANION && body->states[i].leader == read)
            match_unread_state(body, i);
    return true;
}

void classify_states(Body *body)
{
    size_t count = loop_carried_count(body->loop);
    body->states = NEW_ARRAY(body->arena, State, count);
    for (size_t i = 0; i < count; i++)
        body->states[i].kind = STATE_RECURRENCE;
    for (size_t i = 0; i < count; i++) {
        Matcher matcher = matcher_for(body, i);
        match_companion(&matcher);
    }
    for (size_t i = 0; i < count; i++)
        if (body->states[i].kind == STATE_RECURRENCE)
            match_unread_state(body, i);

    Map needed;
    do
        needed = mark_needed(body);
    while (demote_read_state(body, &needed));

    FOR_EACH_OP(op, loop_body(body->loop))
        if (map_get(&needed, op))
            LIST_PUSH(body->arena, &body->ops, op);
}
