/* The cost model prices each innermost loop, and this multiplies by the trip counts around it. A
 * bound is foreseen from the values before the code; an index stands for the middle of its range,
 * which is exact for a triangle. What cannot be foreseen takes the cost model's guess. */
#include "phase2/parallelize/work.h"

#include <math.h>

#include "analyses/calls.h"
#include "analyses/induction.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"

/* How many ops are priced, how many go into one bound, and how deep calls are followed. */
enum { VISIT_LIMIT = 4000, BOUND_LIMIT = 24, CALL_DEPTH_LIMIT = 4 };

#define PRICED_TRIPS 4096.0    /* so many that the start of the loop does not count */
#define NEGLIGIBLE_SHARE 0.125 /* of a fork's least work, for a call that is not followed */

/* The most that it can be, and what computes it at run time; NULL if it is always the most. */
typedef struct {
    double greatest;
    Value *value;
} Amount;

/* A call that has been followed. */
typedef struct Activation {
    const Op *call;
    const struct Activation *caller;
    size_t depth;
} Activation;

typedef struct {
    const PassContext *context;
    const Op *top;
    Builder *builder; /* NULL if only the greatest work is wanted */
    size_t visits;
} Estimator;

static Value *as_value(const Estimator *estimator, Amount amount)
{
    return amount.value ? amount.value
                        : constant_real(estimator->top->module, TYPE_F64, amount.greatest);
}

static Amount combine(const Estimator *estimator, Opcode opcode, Amount first, Amount second)
{
    Amount result = {opcode == OP_ADD   ? first.greatest + second.greatest
                     : opcode == OP_MUL ? first.greatest * second.greatest
                                        : fmax(first.greatest, second.greatest),
                     NULL};
    if (opcode != OP_MUL && (first.greatest == 0 || second.greatest == 0))
        return first.greatest == 0 ? second : first;
    if (first.value || second.value)
        result.value = build_binary(estimator->builder, opcode, as_value(estimator, first),
                                    as_value(estimator, second));
    return result;
}

/* ---- Trip counts ---- */

/* Follows parameters to the arguments that were passed for them. */
static Value *as_passed(Value *value, const Activation **at)
{
    for (; *at && parameter_routine(value) == call_callee((*at)->call); *at = (*at)->caller)
        value = op_operand((*at)->call, 1 + value->position);
    return value;
}

static bool is_at_hand(const Estimator *estimator, const Value *value, const Activation *at)
{
    const Routine *here = op_routine(estimator->top);
    if (value->kind == VALUE_VARIABLE)
        return !value->variable->owner || (!at && routine_encloses(value->variable->owner, here));
    return value->kind == VALUE_CONSTANT || (!at && !value_is_inside(value, estimator->top));
}

/* Loading a scalar variable never fails, and gives what it probably holds later too. */
static bool can_foresee(const Estimator *estimator, Value *value, const Activation *at, int *room)
{
    value = as_passed(value, &at);
    if (is_at_hand(estimator, value, at))
        return true;
    const Op *op = value->kind == VALUE_RESULT ? value->op : index_loop(value);
    if (!op || --*room < 0)
        return false;
    if (op->opcode == OP_LOAD) {
        const Value *place = as_passed(op_operand(op, 0), &at);
        return place->kind == VALUE_VARIABLE && is_at_hand(estimator, place, at);
    }
    bool can = index_loop(value) || (op_has(op, TRAIT_PURE) && op->opcode != OP_DISJOINT);
    for (size_t i = 0; can && i < (index_loop(value) ? 2 : op->operands.count); i++)
        can = can_foresee(estimator, op_operand(op, i), at, room);
    return can;
}

static Value *foresee(const Estimator *estimator, Value *value, const Activation *at)
{
    Builder *builder = estimator->builder;
    value = as_passed(value, &at);
    if (is_at_hand(estimator, value, at))
        return value;
    const Op *loop = index_loop(value);
    if (loop) {
        Value *first = foresee(estimator, loop_first(loop), at);
        Value *span = build_binary(builder, OP_SUB, foresee(estimator, loop_last(loop), at), first);
        return build_binary(builder, OP_ADD, first, build_with_integer(builder, OP_SHR, span, 1));
    }
    const Op *op = value->op;
    if (op->opcode == OP_LOAD)
        return build_load(builder, as_passed(op_operand(op, 0), &at));
    Cloner cloner = {.arena = estimator->context->scratch};
    for (size_t i = 0; i < op->operands.count; i++)
        cloner_substitute(&cloner, op_operand(op, i), foresee(estimator, op_operand(op, i), at));
    return op_result(clone_op(builder, &cloner, op), 0);
}

static Value *build_trips(const Estimator *estimator, const Op *loop, const Activation *at)
{
    Builder *builder = estimator->builder;
    Value *ends[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = build_conversion(builder, OP_TO_REAL, foresee(estimator, op_operand(loop, i), at),
                                   TYPE_F64);
    Value *steps = build_binary(builder, OP_SUB, ends[1], ends[0]);
    if (loop_step(loop) != 1)
        steps = build_binary(builder, OP_MUL, steps,
                             constant_real(loop->module, TYPE_F64, 1 / (double)loop_step(loop)));
    Value *trips = build_binary(builder, OP_ADD, steps, constant_real(loop->module, TYPE_F64, 1));
    return build_binary(builder, OP_MAX, trips, constant_zero(loop->module, TYPE_F64));
}

static Amount trips_of(const Estimator *estimator, const Op *loop, const Activation *at)
{
    const PassContext *context = estimator->context;
    int room = BOUND_LIMIT;
    if (!loop_is_counted(loop) || op_may_be_left(loop) || loop_holds(loop, OP_STOP) ||
        !can_foresee(estimator, loop_first(loop), at, &room) ||
        !can_foresee(estimator, loop_last(loop), at, &room))
        return (Amount){hoped_for_trips(context, loop).count, NULL};
    Interval trips = trip_count_range(context->analyses, loop);
    bool varies = estimator->builder && trips.low != trips.high;
    return (Amount){(double)trips.high, varies ? build_trips(estimator, loop, at) : NULL};
}

/* ---- Work ---- */

static Amount op_work(Estimator *estimator, const Op *op, const Activation *at);

/* The fixed amounts are summed first, so that little is left to compute at run time. */
static Amount region_work(Estimator *estimator, const Region *region, const Activation *at)
{
    Amount fixed = {0}, varying = {0};
    FOR_EACH_OP(op, region) {
        Amount amount = op_work(estimator, op, at);
        Amount *sum = amount.value ? &varying : &fixed;
        *sum = combine(estimator, OP_ADD, *sum, amount);
    }
    return combine(estimator, OP_ADD, varying, fixed);
}

static Amount body_work(Estimator *estimator, const Op *loop, const Activation *at)
{
    const PassContext *context = estimator->context;
    bool calls = loop_holds(loop, OP_CALL);
    if (loop_is_innermost(loop) && !calls && !region_vector(loop->parent))
        return (Amount){loop_cost(context, loop, (Trips){PRICED_TRIPS, true}) / PRICED_TRIPS, NULL};
    Amount strip = region_work(estimator, loop_body(loop), at);
    if (loop->opcode != OP_VECTOR || calls)
        return strip;
    return combine(estimator, OP_MUL, strip,
                   (Amount){1.0 / loop_lanes(context->machine, loop), NULL});
}

static Amount loop_work(Estimator *estimator, const Op *loop, const Activation *at)
{
    Amount each = body_work(estimator, loop, at);
    return combine(estimator, OP_MUL, trips_of(estimator, loop, at), each);
}

/* Two calls of a recursion are just enough for a fork, so the target gets to see for itself. */
static Amount call_work(Estimator *estimator, const Op *call, const Activation *at)
{
    const PassContext *context = estimator->context;
    const Routine *callee = call_callee(call);
    Activation inner = {call, at, at ? at->depth + 1 : 1};
    if (!callee || inner.depth > CALL_DEPTH_LIMIT)
        return (Amount){context->machine->fork_work * NEGLIGIBLE_SHARE, NULL};
    if (routine_is_recursive(context->analyses, callee))
        return (Amount){context->machine->fork_work / 2, NULL};
    return region_work(estimator, callee->body, &inner);
}

static Amount op_work(Estimator *estimator, const Op *op, const Activation *at)
{
    const Machine *machine = estimator->context->machine;
    if (++estimator->visits > VISIT_LIMIT || op_has(op, TRAIT_ADDRESS | TRAIT_TERMINATOR) ||
        (op != estimator->top && (op->flags & (LOOP_LEFT_ALONE | LOOP_SEQUENTIAL))))
        return (Amount){0};
    if (op_has(op, TRAIT_LOOP))
        return loop_work(estimator, op, at);
    if (op->opcode == OP_CALL)
        return call_work(estimator, op, at);

    Amount amount = {machine->scalar[op_has(op, TRAIT_LIBRARY) ? WORK_LIBRARY : WORK_LOAD], NULL};
    for (size_t i = 0; i < op->regions.count; i++)
        amount = combine(estimator, OP_MAX, amount, region_work(estimator, op_region(op, i), at));
    return amount;
}

double greatest_work(const PassContext *context, const Op *op)
{
    return op_work(&(Estimator){.context = context, .top = op}, op, NULL).greatest;
}

double iteration_work(const PassContext *context, const Op *loop)
{
    return body_work(&(Estimator){.context = context, .top = loop}, loop, NULL).greatest;
}

Value *build_work(const PassContext *context, Builder *builder, const Op *op)
{
    Estimator estimator = {context, op, builder, 0};
    return as_value(&estimator, op_work(&estimator, op, NULL));
}
