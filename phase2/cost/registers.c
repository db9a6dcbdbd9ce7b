/* The tariff of a machine with short vector registers, and a scalar unit that overlaps its work.
 *
 * A strip fills a register. What the vector instructions cannot do is done lane by lane in scalar
 * registers, and so are the iterations that are left over.
 */
#include <math.h>

#include "analyses/bundles.h"
#include "analyses/scan.h"
#include "ir/loop.h"
#include "phase2/cost/pricer.h"
#include "phase2/loop_forms.h"

#define ROW_COUNTING_CYCLES 5.0 /* to find out what strips a short row needs */
#define STALL_CYCLES 15.0       /* of a load that a store cannot hand its data to */
#define SERIAL_CYCLES 8.0       /* vector loads wait for the scalar stores of a serial region */

/* Slow ops are hardly pipelined: their work is most of the wait. */
#define MOST_ADDED_LATENCY 12.0

/* Scalar code overlaps its recurrences with the other work better than a serial region does. */
#define SERIAL_PENALTY 1.25

/* There are no instructions that multiply or divide 64-bit integers. */
static double computation(const Pricer *pricer, const Op *op, Work work)
{
    const Machine *machine = pricer->machine;
    bool by_lane =
        op_result(op, 0)->type == TYPE_I64 && work >= WORK_MULTIPLY && work <= WORK_DIVIDE;
    if (by_lane)
        return pricer->lanes * (machine->scalar[work] + 2 * machine->lane_move);
    bool has_reciprocal = work == WORK_DIVIDE && !op_operand(op, 1)->varying;
    return machine->vector[has_reciprocal ? WORK_CONSTANT_DIVIDE : work];
}

static double spread_access(const Pricer *pricer, const Op *access, double by_lane)
{
    const Machine *machine = pricer->machine;
    Bundle bundle = find_bundle(pricer->forms, machine, access);
    double bytes = pricer->lanes * (double)op_operand(access, 0)->shape->size[machine->layout];
    bool is_whole = !pricer->diverged && bytes >= machine->register_bytes;
    if (is_whole && bundle.pitch && !bundle.is_spread) {
        double moves = machine->vector[access->opcode == OP_LOAD ? WORK_LOAD : WORK_STORE];
        return moves * bundle.pitch / bundle.count + machine->shuffle * (bundle.pitch - 1);
    }
    bool fetches_subscript = access_kind(pricer->forms, access) != ACCESS_STRIDED;
    double alone = pricer->lanes * (by_lane + (fetches_subscript ? machine->lane_move / 2 : 0));
    bool is_paired =
        is_whole && (bundle.is_spread || reads_along_row(pricer->forms, machine, access));
    return is_paired ? alone / 2 + machine->shuffle : alone;
}

static double real_reduction(const Pricer *pricer, const Op *reduce)
{
    const Machine *machine = pricer->machine;
    return is_ordered_reduce(reduce)
               ? pricer->lanes * (machine->lane_move + machine->scalar[WORK_REAL])
               : regrouped_reduction_work(pricer, reduce);
}

static bool goes_lane_by_lane(const Op *op)
{
    return op->opcode == OP_SERIAL && !find_scan(op, &(Scan){0});
}

static bool holds_true_recurrence(const Op *vector)
{
    FOR_EACH_NESTED_OP(op, loop_body(vector))
        if (goes_lane_by_lane(op))
            return true;
    return false;
}

/* A scan does each op about twice, and then a shift and a comparison for each doubling. */
static double serial(const Pricer *pricer, const Op *op)
{
    if (!goes_lane_by_lane(op))
        return 2 * ((double)region_size(loop_body(op)) + log2(pricer->lanes)) *
               pricer->machine->vector[WORK_SIMPLE];
    return SERIAL_CYCLES + pricer->lanes * serial_lane_work(pricer, op);
}

static double latency(const Machine *machine, Work work)
{
    return fmin(machine->scalar[work] * LATENCY_OF_WORK,
                machine->scalar[work] + MOST_ADDED_LATENCY);
}

/* For one lane. Other state is kept in several vector accumulators, and hardly waits. */
static double vector_chain(const Pricer *pricer, const Op *vector)
{
    double longest = 0;
    FOR_EACH_OP(op, loop_body(vector)) {
        if (goes_lane_by_lane(op))
            longest = fmax(longest, scalar_chain(pricer, op));
        else if (is_ordered_reduce(op))
            longest = fmax(longest, pricer->machine->real_add_latency);
    }
    return longest;
}

static double strip_cost(Pricer pricer, const Op *vector, double lanes)
{
    pricer.lanes = lanes;
    double cost = fmax(pricer.machine->loop_overhead + region_work(&pricer, loop_body(vector)),
                       lanes * vector_chain(&pricer, vector));
    return holds_true_recurrence(vector) ? SERIAL_PENALTY * cost : cost;
}

static bool loads_from(const Op *vector, const Value *root)
{
    FOR_EACH_OP(op, loop_body(vector))
        if (op->opcode == OP_LOAD && reference_root(op_operand(op, 0)) == root)
            return true;
    return false;
}

static bool is_smaller_than(const Machine *machine, const Value *place, uint64_t bytes)
{
    return place && !place->shape->open && place->shape->size[machine->layout] < bytes;
}

/* A load that meets any part of a recent masked store's register waits until that has reached the
 * cache. This is likely in a small variable, and where rows shorter than a register are updated. */
static bool is_loaded_soon(const Machine *machine, const Op *vector, const Value *place)
{
    enum { SMALL_VARIABLE_REGISTERS = 5 };
    const Value *root = reference_root(place);
    uint64_t bytes = machine->register_bytes;
    return is_smaller_than(machine, root, SMALL_VARIABLE_REGISTERS * bytes) ||
           (is_smaller_than(machine, reference_parent(place), bytes) && loads_from(vector, root));
}

/* A partial strip has masked loads, which cost about what others do, and slower stores. */
static double partial_strip_extra(const Machine *machine, const Op *vector)
{
    double extra = 0;
    FOR_EACH_OP(op, loop_body(vector))
        if (op->opcode == OP_STORE)
            extra += machine->partial_store - machine->vector[WORK_STORE] +
                     (is_loaded_soon(machine, vector, op_operand(op, 0)) ? STALL_CYCLES : 0);
    return extra;
}

/* What does not fill a strip runs one lane at a time, or in a short row as a partial strip. Such a
 * row has no state to finish. */
static double vector_cost(const Pricer *pricer, const Op *vector, Trips trips)
{
    const Machine *machine = pricer->machine;
    double lanes = loop_lanes(machine, vector), strip = strip_cost(*pricer, vector, lanes);
    double rest = trips.exact ? fmod(trips.count, lanes) : fmin(trips.count, (lanes - 1) / 2);
    double whole = (trips.count - rest) / lanes * strip;
    if (!short_row_length(pricer->forms, vector, machine))
        return machine->vector_start + whole + rest * strip_cost(*pricer, vector, 1);
    double chance = trips.exact ? fmin(rest, 1) : fmin(trips.count, (lanes - 1) / lanes);
    return (trips.exact ? 0 : ROW_COUNTING_CYCLES) + whole +
           chance * (strip + partial_strip_extra(machine, vector));
}

const Tariff register_tariff = {
    .vector = vector_cost,
    .computation = computation,
    .spread_access = spread_access,
    .real_reduction = real_reduction,
    .serial = serial,
    .latency = latency,
};
