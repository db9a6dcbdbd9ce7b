/* An iteration, or a strip, takes as long as the larger of two things: the work of all its ops at
 * the machine's sustained rates, and the longest chain of ops by which it waits for the one before.
 */
#include "phase2/cost.h"

#include <math.h>

#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/cost/pricer.h"
#include "phase2/loop_forms.h"

/* Guesses, where the program does not say. */
#define UNKNOWN_TRIPS 200.0
#define UNKNOWN_WHILE_TRIPS 20.0
#define FILL_OF_ARRAYS 0.75 /* programs declare their arrays larger than they need them */

#define LEAST_GAIN 1.12

static unsigned element_bytes(const Machine *machine, Type type)
{
    if (type == TYPE_POINTER)
        return machine->layout == LAYOUT_64_BIT ? 8 : 4;
    return (type_bits(type) + 7) / 8;
}

unsigned loop_lanes(const Machine *machine, const Op *loop)
{
    unsigned widest = 1;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        for (size_t i = 0; i < op->operands.count && !op_costs_nothing(op) && !op->regions.count;
             i++) {
            unsigned bytes = element_bytes(machine, op_operand(op, i)->type);
            widest = bytes > widest ? bytes : widest;
        }
    }
    return machine_lanes(machine, widest);
}

static Pricer pricer_for(const PassContext *context, Arena *arena)
{
    const Machine *machine = context->machine;
    return (Pricer){context, machine, machine->fixed_lanes ? &pipe_tariff : &register_tariff,
                    .arena = arena};
}

double loop_cost(const PassContext *context, const Op *loop, Trips trips)
{
    Pricer pricer = pricer_for(context, arena_create());
    double cost;
    if (loop->opcode == OP_VECTOR) {
        pricer.forms = lanes_analyze(pricer.arena, loop, pricer.machine->layout);
        cost = pricer.tariff->vector(&pricer, loop, trips);
    } else {
        double work = pricer.machine->loop_overhead + region_work(&pricer, loop_body(loop));
        cost = trips.count * fmax(work, scalar_chain(&pricer, loop));
    }
    arena_destroy(pricer.arena);
    return cost;
}

double region_cost(const PassContext *context, const Region *region)
{
    Pricer pricer = pricer_for(context, context->scratch);
    return region_work(&pricer, region);
}

double op_cost(const PassContext *context, const Op *op)
{
    Pricer pricer = pricer_for(context, context->scratch);
    return op_costs_nothing(op) ? 0 : scalar_work(&pricer, op);
}

static Trips trips_up_to(const PassContext *context, const Op *loop, double guess)
{
    if (!loop_is_counted(loop))
        return (Trips){guess, false};
    Interval trips = trip_count_range(context->analyses, loop);
    if (trips.low == trips.high && !loop_holds(loop, OP_STOP))
        return (Trips){(double)trips.low, true};
    return (Trips){fmin(guess, FILL_OF_ARRAYS * (double)trips.high), false};
}

/* A loop that ends early is guessed alike in all its forms, or one of them would seem the cheaper.
 */
Trips expected_trips(const PassContext *context, const Op *loop)
{
    bool ends_early = loop->opcode == OP_WHILE || op_may_be_left(loop) || loop_holds(loop, OP_STOP);
    return trips_up_to(context, loop, ends_early ? UNKNOWN_WHILE_TRIPS : UNKNOWN_TRIPS);
}

Trips hoped_for_trips(const PassContext *context, const Op *loop)
{
    return trips_up_to(context, loop, UNKNOWN_TRIPS);
}

bool cost_is_clearly_less(double cost, double other)
{
    return LEAST_GAIN * cost < other;
}

bool cost_favours(const PassContext *context, double before, double after)
{
    return context->ignore_cost || cost_is_clearly_less(after, before);
}

bool cost_favours_blending(const Machine *machine, bool already_loaded)
{
    double blend = machine->vector[WORK_SELECT] + machine->vector[WORK_STORE];
    return blend + (already_loaded ? 0 : machine->vector[WORK_LOAD]) <= machine->masked_store;
}
