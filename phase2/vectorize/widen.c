/* Copies the ops of a flat loop into a vector region, group by group in the order of the schedule.
 *
 * References do not pass into or out of a `serial`, so they are made anew wherever they are used.
 * A value from inside a serial becomes one of its outputs when something outside first needs it.
 */
#include "ir/clone.h"
#include "ir/loop.h"
#include "ir/varying.h"
#include "phase2/vectorize/plan.h"

/* Where ops go: the vector region itself, or one serial region in it. */
typedef struct {
    Builder builder;
    Cloner cloner;
} Place;

typedef struct {
    const Body *body;
    Stretch *stretch;
    Op *vector;
    Place lanes;
    Map made_in_serial; /* from a value of the flat loop to its copy */
    ValueList next_states;
} Widener;

static Op *copy_op(Widener *widener, Place *place, const Op *op);

static Value *export_from_serial(Value *inner)
{
    Region *region = inner->kind == VALUE_RESULT ? inner->op->parent : inner->region;
    op_add_operand(region->last, inner);
    Value *output = serial_add_output(region->owner, inner->type);
    output->name = inner->name;
    return output;
}

/* What stands for a value of the flat loop at the place. NULL stays NULL. */
static Value *value_at(Widener *widener, Place *place, Value *value)
{
    if (!value || !value_is_inside(value, widener->body->loop))
        return value;
    Value *copy = cloned_value(&place->cloner, value);
    if (copy != value)
        return copy;
    if (value->type == TYPE_REFERENCE)
        return op_result(copy_op(widener, place, value->op), 0);

    copy = place == &widener->lanes ? export_from_serial(map_get(&widener->made_in_serial, value))
                                    : value_at(widener, &widener->lanes, value);
    cloner_substitute(&place->cloner, value, copy);
    return copy;
}

static void provide_inputs(Widener *widener, Place *place, const Op *op, const Op *whole)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (!value_is_inside(op_input(op, i), whole))
            value_at(widener, place, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            provide_inputs(widener, place, inner, whole);
}

static Op *copy_op(Widener *widener, Place *place, const Op *op)
{
    provide_inputs(widener, place, op, op);
    return clone_op(&place->builder, &place->cloner, op);
}

static void carry_passed_count(Widener *widener, Op *stop)
{
    op_set_operand(stop, 0, loop_add_carried(widener->vector, op_operand(stop, 0)));
    widener->stretch->passed = LIST_LAST(&widener->vector->results);
    LIST_PUSH(widener->body->arena, &widener->next_states, op_result(stop, 0));
}

static void copy_ops(Widener *widener, Place *place, const NodeList *members)
{
    const Body *body = widener->body;
    for (size_t i = 0; i < members->count && members->items[i] < body->ops.count; i++) {
        const Op *op = body->ops.items[members->items[i]];
        if (op_has(op, TRAIT_ADDRESS))
            continue;
        Op *copy = copy_op(widener, place, op);
        if (op == body->stop)
            carry_passed_count(widener, copy);
        for (size_t j = 0; j < op->results.count; j++)
            map_put(body->arena, &widener->made_in_serial, op_result(op, j), op_result(copy, j));
    }
}

/* Makes the region carry a state, and returns its value in the current strip. */
static Value *carry(Widener *widener, size_t state, Value *initial)
{
    Value *carried = loop_add_carried(widener->vector, initial);
    carried->name = loop_carried(widener->body->loop, state)->name;
    widener->stretch->final[state] = LIST_LAST(&widener->vector->results);
    widener->stretch->final[state]->name = carried->name;
    return carried;
}

static Value *carry_as_it_is(Widener *widener, size_t state)
{
    return carry(widener, state, widener->stretch->initial[state]);
}

/* Must follow the calls of carry() for the op's states at once. */
static void yield_new_state(Widener *widener, const Op *op)
{
    for (size_t i = 0; i < op_state_count(op); i++)
        LIST_PUSH(widener->body->arena, &widener->next_states, op_result(op, i));
}

static void widen_serial(Widener *widener, const NodeList *members)
{
    const Body *body = widener->body;
    Op *serial = build_serial(&widener->lanes.builder);
    Place place = {builder_at_end(loop_body(serial), serial->location), {.arena = body->arena}};
    size_t state;
    for (size_t i = 0; i < members->count; i++) {
        if (!node_is_state(body, members->items[i], &state))
            continue;
        Value *original = loop_carried(body->loop, state);
        Value *carried = loop_add_carried(serial, carry_as_it_is(widener, state));
        carried->name = original->name;
        cloner_substitute(&place.cloner, original, carried);
        map_put(body->arena, &widener->made_in_serial, original, carried);
    }
    yield_new_state(widener, serial);

    copy_ops(widener, &place, members);
    Op *yield = build_yield(&place.builder, NULL, 0);
    for (size_t i = 0; i < members->count; i++)
        if (node_is_state(body, members->items[i], &state))
            op_add_operand(yield, value_at(widener, &place, loop_next(body->loop, state)));
}

static void widen_previous(Widener *widener, size_t state)
{
    const Op *loop = widener->body->loop;
    Value *value = value_at(widener, &widener->lanes, loop_next(loop, state));
    const Op *op = build_previous(&widener->lanes.builder, carry_as_it_is(widener, state), value);
    yield_new_state(widener, op);
    cloner_substitute(&widener->lanes.cloner, loop_carried(loop, state), op_result(op, 1));
}

static Value *build_cursor_value(Builder *builder, Value *initial, Value *count, int64_t stride)
{
    return build_binary(builder, OP_ADD, initial,
                        build_with_integer(builder, OP_MUL, count, stride));
}

/* A `count` goes up by 1, so any other cursor is computed from a count that starts at 0. */
static void widen_cursor(Widener *widener, size_t state)
{
    const State *cursor = &widener->body->states[state];
    Builder *builder = &widener->lanes.builder;
    Value *initial = widener->stretch->initial[state];
    Value *mask = value_at(widener, &widener->lanes, cursor->mask);
    Value *start = cursor->stride == 1 ? initial : constant_zero(builder->module, TYPE_I32);
    const Op *count = build_count(builder, carry(widener, state, start), mask);
    yield_new_state(widener, count);

    Value *value = op_result(count, 1);
    if (cursor->stride != 1) {
        Value **ends = widener->stretch->final;
        Builder after = builder_after(widener->vector);
        value = build_cursor_value(builder, initial, value, cursor->stride);
        ends[state] = build_cursor_value(&after, initial, ends[state], cursor->stride);
    }
    cloner_substitute(&widener->lanes.cloner, loop_carried(widener->body->loop, state), value);
}

static void widen_group(Widener *widener, GroupKind kind, const NodeList *members)
{
    const Body *body = widener->body;
    size_t state;
    if (node_is_state(body, LIST_LAST(members), &state) && !state_is_read(&body->states[state]))
        return;
    if (kind == GROUP_SERIAL) {
        widen_serial(widener, members);
        return;
    }
    if (kind == GROUP_PREVIOUS)
        widen_previous(widener, state);
    if (kind == GROUP_CURSOR)
        widen_cursor(widener, state);
    copy_ops(widener, &widener->lanes, members);
}

static void widen_reduction(Widener *widener, size_t position)
{
    const State *state = &widener->body->states[position];
    Value *term = value_at(widener, &widener->lanes, state->term);
    Value *mask = value_at(widener, &widener->lanes, state->mask);
    Op *reduce = build_reduce(&widener->lanes.builder, state->combiner,
                              carry_as_it_is(widener, position), term, mask);
    if (state->is_unordered && type_is_real(term->type))
        reduce->flags |= REDUCE_UNORDERED;
    yield_new_state(widener, reduce);
}

static void widen_choice(Widener *widener, size_t leader)
{
    const Body *body = widener->body;
    ValueList states = {0}, candidates = {0};
    size_t count = loop_carried_count(body->loop);
    for (size_t i = 0; i < count; i++) {
        size_t position = (leader + i) % count;
        const State *state = &body->states[position];
        if (position != leader && (state->kind != STATE_COMPANION || state->leader != leader))
            continue;
        LIST_PUSH(body->arena, &candidates, value_at(widener, &widener->lanes, state->term));
        LIST_PUSH(body->arena, &states, carry_as_it_is(widener, position));
    }
    Value *mask = value_at(widener, &widener->lanes, body->states[leader].mask);
    yield_new_state(widener, build_choose(&widener->lanes.builder, body->states[leader].choice,
                                          states.items, candidates.items, states.count, mask));
}

/* Such as the update of a cursor, which its `count` has replaced. */
static void erase_unused(Region *region)
{
    for (Op *op = region->last, *previous; op; op = previous) {
        previous = op->previous;
        if (op_has(op, TRAIT_PURE) && !op_result(op, 0)->uses)
            op_erase(op);
    }
}

Op *widen_body(Builder *builder, const Body *body, const Schedule *schedule, Stretch *stretch)
{
    const Op *loop = body->loop;
    Op *vector =
        build_vector(builder, stretch->first, stretch->last, loop_step(loop), stretch->safe_length);
    vector->origins = loop->origins;
    vector->flags = loop->flags;
    loop_index(vector)->name = loop_index(loop)->name;
    stretch->final = NEW_ARRAY(body->arena, Value *, loop_carried_count(loop));

    Widener widener = {.body = body, .stretch = stretch, .vector = vector};
    widener.lanes =
        (Place){builder_at_end(loop_body(vector), loop->location), {.arena = body->arena}};
    cloner_substitute(&widener.lanes.cloner, loop_index(loop), loop_index(vector));
    for (size_t i = 0; i < schedule->groups.count; i++)
        widen_group(&widener, schedule->kinds[i], &schedule->groups.members[i]);
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        if (body->states[i].kind == STATE_REDUCTION)
            widen_reduction(&widener, i);
        else if (body->states[i].kind == STATE_CHOICE)
            widen_choice(&widener, i);
    }
    build_yield(&widener.lanes.builder, widener.next_states.items, widener.next_states.count);
    erase_unused(loop_body(vector));
    vector_infer_varying(vector);
    return vector;
}
