#include "analyses/recursion/phases.h"

#include <inttypes.h>

#include "analyses/effects.h"
#include "analyses/recursion/calls.h"
#include "analyses/recursion/sharing.h"
#include "ir/loop.h"
#include "ir/reference.h"

Op *guarded_call(const Phases *phases, Op *op)
{
    Op *call = op->opcode == OP_IF ? op_region(op, 0)->first : op;
    return op_calls(call, phases->callee) ? call : NULL;
}

bool is_calling_loop(const Phases *phases, const Op *op)
{
    return op->opcode == OP_WHILE && op_holds_call(op, phases->callee);
}

const Op *calling_loop_exit(const Op *loop)
{
    return op_region(loop_body(loop)->first->next, 0)->first;
}

bool is_own_value(const Phases *phases, const Value *value)
{
    return value->kind == VALUE_RESULT ||
           (value->kind == VALUE_ARGUMENT &&
            (value->region->owner || value->region == phases->flat->body));
}

bool is_uniform(const Phases *phases, const Value *value)
{
    return !is_own_value(phases, value) || map_get(&phases->uniform, value);
}

bool can_be_guarded(const Op *op)
{
    if (op->opcode != OP_LOAD)
        return false;
    for (const Value *part = op_operand(op, 0); part; part = reference_parent(part))
        if (value_made_by(part, OP_VIEW))
            return false;
    return true;
}

/* ---- What waits for a call ---- */

typedef struct {
    Phases *phases;
    Analyses *analyses;
    FootprintKind footprint;
    bool loads_are_guarded;
    ValueList written;

    /* What the ops so far make later ones wait for. A late check may be all that keeps an access
     * in bounds. */
    const Op *memory_waits_for;
    const Value *late_check;
    const Op *late_access;
} Order;

static bool is_result_variable(const Phases *phases, const Value *place)
{
    return place->kind == VALUE_VARIABLE && place->variable->owner == phases->flat;
}

static bool any_is_written(const Order *order, const PlaceSet *places)
{
    for (size_t i = 0; i < order->written.count; i++)
        if (places_may_overlap(order->analyses, places, order->written.items[i]))
            return true;
    return false;
}

static bool touches_written_memory(const Order *order, const Op *op)
{
    if (order->written.count == 0 || op_has(op, TRAIT_PURE))
        return false;
    Effects effects = op_effects(order->analyses, order->phases->arena, op);
    return any_is_written(order, &effects.reads) || any_is_written(order, &effects.writes);
}

static void find_written(Order *order)
{
    FOR_EACH_NESTED_OP(op, order->phases->flat->body) {
        if (op_assigns(op) && !is_result_variable(order->phases, op_operand(op, 0)))
            LIST_PUSH(order->phases->arena, &order->written, op_operand(op, 0));
    }
}

/* The result of a call that an input of the op, or of one inside it, waits for; or NULL. */
static const Value *awaited_by(const Phases *phases, const Op *op)
{
    const Value *awaited = NULL;
    for (size_t i = 0; i < op_input_count(op) && !awaited; i++)
        awaited = map_get(&phases->late, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        for (const Op *inner = op_region(op, i)->first; inner && !awaited; inner = inner->next)
            awaited = awaited_by(phases, inner);
    return awaited;
}

static void make_late(Phases *phases, const void *op_or_value, const Value *awaited)
{
    if (awaited && !is_late(phases, op_or_value))
        map_put(phases->arena, &phases->late, op_or_value, awaited);
}

static const char *waiting_in_words(const Order *order, const Op *call, const Value *awaited)
{
    Arena *arena = order->phases->arena;
    uint32_t line = call->location.line;
    if (!awaited || awaited->kind != VALUE_RESULT)
        return arena_format(arena,
                            "the call at line %" PRIu32 " has to wait for line %" PRIu32
                            ", which uses memory that an earlier call may change",
                            line, order->late_access->location.line);
    const char *what =
        awaited->name ? arena_format(arena, "'%s' from", awaited->name) : "the result of";
    return arena_format(arena,
                        "the call at line %" PRIu32 " needs %s an earlier one (line %" PRIu32 ")",
                        line, what, awaited->op->location.line);
}

static void order_call(Order *order, const Op *op, const Op *call)
{
    Phases *phases = order->phases;
    const Value *awaited = op == call ? NULL : map_get(&phases->late, op_operand(op, 0));
    awaited = awaited ? awaited : awaited_by(phases, call);
    bool is_ordered = order->footprint != FOOTPRINT_NODE;
    if (!phases->obstacle && (awaited || (is_ordered && order->late_access)))
        phases->obstacle = waiting_in_words(order, call, awaited);
    for (size_t i = 0; i < op->results.count; i++)
        make_late(phases, op_result(op, i), op_result(call, i));
    if (is_ordered)
        order->memory_waits_for = call;
}

static void order_plain_op(Order *order, const Op *op)
{
    Phases *phases = order->phases;
    const Value *awaited = awaited_by(phases, op);
    bool computes = op_has(op, TRAIT_PURE) ||
                    (op->opcode == OP_STORE && is_result_variable(phases, op_operand(op, 0)));
    bool touches = !computes && touches_written_memory(order, op);
    bool is_safe = op_has(op, TRAIT_CHECK) || (order->loads_are_guarded && can_be_guarded(op));
    if (!awaited && !computes && !is_safe)
        awaited = order->late_check;
    if (!awaited && touches && (order->memory_waits_for || order->late_access))
        awaited = order->late_access && map_get(&phases->late, order->late_access)
                      ? map_get(&phases->late, order->late_access)
                      : phases->callee->value;
    if (!awaited)
        return;

    make_late(phases, op, awaited);
    for (size_t i = 0; i < op->results.count; i++)
        make_late(phases, op_result(op, i), awaited);
    phases->has_tail = true;
    phases->tail_only_computes &= computes;
    if (touches)
        order->late_access = op;
    if (op_has(op, TRAIT_CHECK) || op->regions.count)
        order->late_check = awaited;
}

static void order_region(Order *order, const Region *region);

/* The second round sees what one iteration does to the next. */
static void order_loop(Order *order, const Op *loop)
{
    Phases *phases = order->phases;
    for (size_t round = 0, known = SIZE_MAX; round < 2 || known != phases->late.count; round++) {
        known = phases->late.count;
        for (size_t i = 0; i < loop_carried_count(loop); i++) {
            make_late(phases, loop_carried(loop, i), map_get(&phases->late, loop_initial(loop, i)));
            make_late(phases, loop_carried(loop, i), map_get(&phases->late, loop_next(loop, i)));
        }
        order_region(order, loop_body(loop));
    }
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        phases->has_tail |= is_late(phases, loop_carried(loop, i));
    for (size_t i = 0; i < loop->results.count; i++)
        make_late(phases, op_result(loop, i),
                  map_get(&phases->late, op_operand(calling_loop_exit(loop), i)));
}

static void order_region(Order *order, const Region *region)
{
    for (Op *op = region->first; op != region->last; op = op->next) {
        const Op *call = guarded_call(order->phases, op);
        if (call)
            order_call(order, op, call);
        else if (is_calling_loop(order->phases, op))
            order_loop(order, op);
        else
            order_plain_op(order, op);
    }
}

/* ---- What is uniform ---- */

typedef struct {
    const Order *order;
    Map varying; /* the parameters and carried values that are known to vary */
    bool follows_loops;
} Guess;

/* A scalar variable can be loaded anywhere, so the mask of such a load is of no account. */
static bool gives_uniform_result(const Guess *guess, const Op *op)
{
    if (op->opcode == OP_LOAD)
        return op_operand(op, 0)->kind == VALUE_VARIABLE &&
               !touches_written_memory(guess->order, op);
    bool uniform = op_has(op, TRAIT_PURE);
    for (size_t i = 0; uniform && i < op->operands.count; i++)
        uniform = is_uniform(guess->order->phases, op_operand(op, i));
    return uniform;
}

static void set_uniform(Phases *phases, const Value *value)
{
    map_put(phases->arena, &phases->uniform, value, value);
}

static void guess_region(Guess *guess, const Region *region);

static void guess_loop(Guess *guess, const Op *loop)
{
    Phases *phases = guess->order->phases;
    guess_region(guess, loop_body(loop));
    for (size_t i = 0; guess->follows_loops && i < loop_carried_count(loop); i++)
        if (!is_uniform(phases, loop_initial(loop, i)) || !is_uniform(phases, loop_next(loop, i)))
            map_put(phases->arena, &guess->varying, loop_carried(loop, i), loop);

    /* Lanes that leave at different times take different values with them. */
    for (size_t i = 0; i < loop->results.count; i++)
        if (is_uniform(phases, loop_carried(loop, 0)) &&
            is_uniform(phases, op_operand(calling_loop_exit(loop), i)))
            set_uniform(phases, op_result(loop, i));
}

static void guess_region(Guess *guess, const Region *region)
{
    Phases *phases = guess->order->phases;
    for (size_t i = 0; i < region->arguments.count; i++)
        if (!map_get(&guess->varying, region_argument(region, i)) &&
            (guess->follows_loops || !region->owner))
            set_uniform(phases, region_argument(region, i));
    FOR_EACH_OP(op, region) {
        if (is_calling_loop(phases, op))
            guess_loop(guess, op);
        else if (gives_uniform_result(guess, op))
            set_uniform(phases, op_result(op, 0));
    }
}

/* A parameter is uniform if all calls pass the same uniform value, in every iteration. */
static void refute_parameters(Guess *guess)
{
    const Phases *phases = guess->order->phases;
    const ValueList *parameters = &phases->flat->body->arguments;
    for (size_t i = 0; i < parameters->count; i++) {
        for (size_t j = 0; j < phases->calls.count; j++) {
            const Value *argument = op_operand(phases->calls.items[j], 1 + i);
            const Value *first = op_operand(phases->calls.items[0], 1 + i);
            bool is_same = argument->type == TYPE_REFERENCE ? argument == first
                                                            : are_same_expression(argument, first);
            if (!is_uniform(phases, argument) || !is_same)
                map_put(phases->arena, &guess->varying, parameters->items[i], phases);
        }
    }
}

/* Supposes all to be uniform, and gives up what is refuted until nothing more is. */
static void settle_guess(Guess *guess)
{
    Phases *phases = guess->order->phases;
    for (size_t known = SIZE_MAX; known != guess->varying.count;) {
        known = guess->varying.count;
        phases->uniform = (Map){0};
        guess_region(guess, phases->flat->body);
        if (!guess->follows_loops)
            refute_parameters(guess);
    }
}

Phases find_phases(Analyses *analyses, Arena *arena, const Routine *flat, const Routine *callee,
                   FootprintKind footprint, bool loads_are_guarded)
{
    Phases phases = {arena, flat, callee, find_calls_of(arena, flat->body, callee),
                     .tail_only_computes = true};
    Order order = {.phases = &phases,
                   .analyses = analyses,
                   .footprint = footprint,
                   .loads_are_guarded = loads_are_guarded};
    find_written(&order);
    order_region(&order, flat->body);

    Guess guess = {.order = &order};
    settle_guess(&guess);
    guess.follows_loops = true;
    settle_guess(&guess);
    return phases;
}
