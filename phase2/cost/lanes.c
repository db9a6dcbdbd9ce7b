/* The work of the ops in one strip of a vector region. */
#include <math.h>

#include "ir/builder.h"
#include "ir/loop.h"
#include "phase2/cost/pricer.h"

#define DIVERGENCE 1.6 /* how much longer the slowest lane of a while takes than the mean one */
#define INTERLEAVED_STRIPS 3.0

static double access_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    bool loads = op->opcode == OP_LOAD,
         masked = pricer->diverged || (op->mask && op_mask(op)->varying);
    double plain = machine->vector[loads ? WORK_LOAD : WORK_STORE];
    double by_lane =
        (loads ? machine->lane_load : machine->lane_store) + (masked ? machine->masked_lane : 0);
    switch (access_kind(pricer->forms, op)) {
    case ACCESS_UNIFORM:
        return plain + (op->mask ? machine->branch : 0);
    case ACCESS_ASCENDING:
    case ACCESS_DESCENDING:
        return !masked ? plain : loads ? machine->masked_load : machine->masked_store;
    case ACCESS_PACKED:
        return machine->compress;
    default:
        return pricer->tariff->spread_access(pricer, op, by_lane);
    }
}

double serial_lane_work(const Pricer *pricer, const Op *serial)
{
    double moves = (double)(serial->results.count - op_state_count(serial));
    FOR_EACH_NESTED_OP(op, loop_body(serial))
        for (size_t i = 0; i < op_input_count(op); i++)
            moves += op_input(op, i)->varying &&
                     lane_form(pricer->forms, op_input(op, i)).kind == LANES_IRREGULAR;

    Pricer scalar = *pricer;
    scalar.forms = NULL;
    return region_work(&scalar, loop_body(serial)) + moves * pricer->machine->lane_move;
}

double regrouped_reduction_work(const Pricer *pricer, const Op *reduce)
{
    const double *vector = pricer->machine->vector;
    return vector[WORK_SIMPLE] + (reduce->mask ? vector[WORK_SELECT] : 0);
}

static double state_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    double select = machine->vector[WORK_SELECT], simple = machine->vector[WORK_SIMPLE];
    switch (op->opcode) {
    case OP_SERIAL:
        return pricer->tariff->serial(pricer, op);
    case OP_REDUCE:
        return type_is_real(op_operand(op, 0)->type) ? pricer->tariff->real_reduction(pricer, op)
                                                     : regrouped_reduction_work(pricer, op);
    case OP_STOP:
        return simple;
    case OP_CHOOSE:
        return 2 * simple + select * (double)(1 + op_state_count(op));
    default:
        return 2 * select;
    }
}

static bool has_varying_input(const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (op_input(op, i)->varying)
            return true;
    return false;
}

/* Lanes go on until the last of them is done, and several strips run side by side. */
static double steering_work(const Pricer *outer, const Op *op)
{
    const Machine *machine = outer->machine;
    Pricer pricer = *outer;
    bool is_uneven = op->opcode == OP_WHILE;
    for (size_t i = 0; i < opcode_table[op->opcode].operand_count; i++)
        is_uneven |= op_operand(op, i)->varying;
    pricer.diverged |= is_uneven;
    if (op->opcode == OP_IF)
        return branching_work(&pricer, op);
    if (op->flags & LOOP_LEFT_ALONE)
        return 0;

    double trips = expected_trips(pricer.context, op).count;
    double chain = scalar_chain(&pricer, op);
    if (pricer.lanes > 1) {
        trips *= is_uneven ? DIVERGENCE : 1;
        chain /= INTERLEAVED_STRIPS;
    }
    return trips * fmax(machine->loop_overhead + region_work(&pricer, loop_body(op)), chain);
}

static double library_lane_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    if (pricer->context->fast_reals && machine->fast_library > 0)
        return machine->fast_library;
    return pricer->lanes > 1 && has_exact_vector_form(machine, op) ? machine->exact_library
                                                                   : machine->vector[WORK_LIBRARY];
}

double vector_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    if (op_has(op, TRAIT_CROSSES_LANES))
        return state_work(pricer, op);
    if (op->regions.count)
        return steering_work(pricer, op);
    if (!has_varying_input(op))
        return scalar_work(pricer, op);
    if (op_is_access(op))
        return access_work(pricer, op);
    if (op_has(op, TRAIT_CHECK))
        return machine->vector[WORK_CHECK];

    Work work = computation_work(op);
    if (work == WORK_LIBRARY)
        return pricer->lanes * library_lane_work(pricer, op);
    return pricer->tariff->computation(pricer, op, work);
}
