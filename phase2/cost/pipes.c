/* The tariff of a machine whose vectors stream through pipes, and whose scalar unit runs one
 * instruction at a time.
 *
 * A strip may have any length, so nothing is left over. Every op has an instruction, which costs a
 * start-up at the least.
 */
#include <math.h>

#include "analyses/iteration.h"
#include "ir/loop.h"
#include "phase2/cost/pricer.h"

static double computation(const Pricer *pricer, const Op *op, Work work)
{
    (void)op;
    return pricer->machine->vector[work];
}

/* A stride may visit few of the banks. A store spreads over so much that a later load waits for its
 * end instead of chaining. */
static double spread_access(const Pricer *pricer, const Op *op, double by_lane)
{
    const Machine *machine = pricer->machine;
    LaneForm form = lane_form(pricer->forms, op_operand(op, 0));
    if (form.kind == LANES_LINEAR && form.stride) {
        double spacing = ldexp(1, __builtin_ctzll((uint64_t)form.stride)) / sizeof(double);
        double visited = fmax(machine->pipes.banks / spacing, 1);
        by_lane = fmax(by_lane, machine->pipes.bank_busy / visited);
    }
    return fmax(pricer->lanes * by_lane, machine->pipes.start_up) +
           (op->opcode == OP_STORE ? 2 * machine->vector_start : 0);
}

static double real_reduction(const Pricer *pricer, const Op *reduce)
{
    (void)reduce;
    return pricer->machine->pipes.start_up + pricer->lanes * pricer->machine->real_add_latency;
}

/* For anything but a first-order iteration the pipes run dry, and the lanes need a loop. */
static double serial(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    Iteration iteration;
    if (find_iteration(op, &iteration))
        return machine->pipes.start_up + pricer->lanes * machine->pipes.iteration_lane;
    return machine->vector_start +
           pricer->lanes * (serial_lane_work(pricer, op) + machine->loop_overhead);
}

static double latency(const Machine *machine, Work work)
{
    return machine->scalar[work];
}

static void shorten(double *cost, const Machine *machine, double lanes)
{
    *cost = fmax(*cost * lanes / machine->fixed_lanes, machine->pipes.start_up);
}

/* The same machine with registers of just this length. */
static Machine shortened(Machine machine, double lanes)
{
    for (Work work = 0; work < WORK_COUNT; work++)
        if (work != WORK_LIBRARY)
            shorten(&machine.vector[work], &machine, lanes);
    shorten(&machine.masked_load, &machine, lanes);
    shorten(&machine.masked_store, &machine, lanes);
    shorten(&machine.compress, &machine, lanes);
    return machine;
}

/* The strips are taken to be of equal length. */
static double vector_cost(const Pricer *pricer, const Op *vector, Trips trips)
{
    const Value *safe = vector_safe_length(vector);
    double longest = pricer->machine->fixed_lanes;
    if (safe->kind == VALUE_CONSTANT)
        longest = fmin(longest, (double)safe->constant.integer);
    double strips = fmax(ceil(trips.count / longest), 1);

    Pricer strip = *pricer;
    strip.lanes = trips.count / strips;
    Machine machine = shortened(*pricer->machine, strip.lanes);
    strip.machine = &machine;
    return strips * (machine.vector_start + region_work(&strip, loop_body(vector)));
}

const Tariff pipe_tariff = {
    .vector = vector_cost,
    .computation = computation,
    .spread_access = spread_access,
    .real_reduction = real_reduction,
    .serial = serial,
    .latency = latency,
};
