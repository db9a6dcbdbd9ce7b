/* The work of scalar ops, and the chains by which one iteration waits for another. */
#include <math.h>

#include "ir/loop.h"
#include "phase2/cost/pricer.h"

#define CALL_CYCLES 30.0
#define BYTES_COPIED_PER_CYCLE 16.0

static bool is_power_of_two(const Value *value)
{
    return value->kind == VALUE_CONSTANT && value->constant.integer > 0 &&
           (value->constant.integer & (value->constant.integer - 1)) == 0;
}

static Work division_work(const Op *op)
{
    const Value *divisor = op_operand(op, 1);
    if (type_is_real(divisor->type))
        return WORK_REAL_DIVIDE;
    if (is_power_of_two(divisor))
        return WORK_MULTIPLY;
    return divisor->kind == VALUE_CONSTANT ? WORK_CONSTANT_DIVIDE : WORK_DIVIDE;
}

Work computation_work(const Op *op)
{
    bool on_reals = type_is_real(op_operand(op, 0)->type);
    if (op_has(op, TRAIT_LIBRARY))
        return WORK_LIBRARY;
    switch (op->opcode) {
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return division_work(op);
    case OP_SQRT:
        return WORK_SQRT;
    case OP_SELECT:
        return WORK_SELECT;
    case OP_TO_REAL:
    case OP_TRUNCATE:
    case OP_ROUND:
    case OP_NARROW:
        return WORK_CONVERT;
    case OP_MUL:
        return on_reals ? WORK_REAL : WORK_MULTIPLY;
    default:
        return on_reals ? WORK_REAL : WORK_SIMPLE;
    }
}

/* Addressing absorbs a sum that serves as a subscript and nothing else. */
static bool only_forms_subscripts(const Op *op, int depth)
{
    bool is_sum = op->opcode == OP_ADD || op->opcode == OP_SUB ||
                  (op->opcode == OP_MUL && op_operand(op, 1)->kind == VALUE_CONSTANT);
    if (!is_sum || depth == 0 || !type_is_integer(op_result(op, 0)->type))
        return false;
    FOR_EACH_USE(use, op_result(op, 0))
        if (use->user->opcode != OP_ELEMENT && !only_forms_subscripts(use->user, depth - 1))
            return false;
    return true;
}

bool op_costs_nothing(const Op *op)
{
    return op_has(op, TRAIT_ADDRESS | TRAIT_TERMINATOR) || only_forms_subscripts(op, 3);
}

/* Whether the region leaves its loop or the program, or is what a guard avoids. */
static bool is_cold(const Region *region)
{
    FOR_EACH_OP(op, region)
        if (op->flags & (LOOP_FALLBACK | LOOP_KEEPS_CHECKS))
            return true;
    const Op *end = region->last;
    return end->opcode == OP_UNREACHABLE ||
           (end->opcode == OP_EXIT && !op_is_inside(end->attribute.target, op_enclosing_loop(end)));
}

double branching_work(const Pricer *pricer, const Op *op)
{
    double sum = 0, taken = 0;
    for (size_t i = 0; i < op->regions.count; i++) {
        if (is_cold(op_region(op, i)))
            continue;
        sum += region_work(pricer, op_region(op, i));
        taken++;
    }
    const Op *loop = op_enclosing_loop(op);
    bool on_data = taken > 1 && loop && value_is_inside(op_operand(op, 0), loop);
    if (pricer->forms && op_operand(op, 0)->varying)
        return sum + pricer->machine->vector[WORK_CHECK];
    return sum / fmax(taken, 1) +
           (on_data ? pricer->machine->branch : pricer->machine->scalar[WORK_CHECK]);
}

double scalar_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    double branch = op->mask ? machine->branch / 2 : 0;
    if (op->flags & LOOP_LEFT_ALONE)
        return 0;
    if (op_has(op, TRAIT_LOOP))
        return loop_cost(pricer->context, op, expected_trips(pricer->context, op));
    if (op->regions.count)
        return branching_work(pricer, op);
    if (op_has(op, TRAIT_CHECK))
        return machine->scalar[WORK_CHECK];
    if (op_is_access(op))
        return branch + machine->scalar[op->opcode == OP_LOAD ? WORK_LOAD : WORK_STORE];
    if (op->opcode == OP_COPY || op->opcode == OP_CLEAR)
        return machine->scalar[WORK_STORE] +
               (double)op_operand(op, 0)->shape->size[machine->layout] / BYTES_COPIED_PER_CYCLE;
    return op_has(op, TRAIT_PURE) ? machine->scalar[computation_work(op)] : CALL_CYCLES;
}

double region_work(const Pricer *pricer, const Region *region)
{
    double sum = 0;
    FOR_EACH_OP(op, region)
        if (!op_costs_nothing(op))
            sum += pricer->forms ? vector_work(pricer, op) : scalar_work(pricer, op);
    return sum;
}

static double latency(const Pricer *pricer, const Op *op)
{
    if (op_has(op, TRAIT_ADDRESS))
        return 0;
    if (!op_has(op, TRAIT_PURE))
        return op->regions.count ? 0 : LATENCY_OF_WORK;
    Work work = computation_work(op);
    if (work == WORK_REAL && op_has(op, TRAIT_ARITHMETIC))
        return pricer->machine->real_add_latency;
    return pricer->tariff->latency(pricer->machine, work);
}

static double chain_of(const Pricer *pricer, const Op *loop, size_t carried)
{
    Arena *arena = pricer->arena;
    Map ready = {0};
    map_put(arena, &ready, loop_carried(loop, carried), NEW(arena, double));
    FOR_EACH_OP(op, loop_body(loop)) {
        const double *latest = NULL;
        for (size_t i = 0; i < op_input_count(op); i++) {
            const double *time = map_get(&ready, op_input(op, i));
            latest = time && (!latest || *time > *latest) ? time : latest;
        }
        for (size_t i = 0; latest && i < op->results.count; i++) {
            double *time = NEW(arena, double);
            *time = *latest + latency(pricer, op);
            map_put(arena, &ready, op_result(op, i), time);
        }
    }
    const double *time = map_get(&ready, loop_next(loop, carried));
    return time ? *time : 0;
}

double scalar_chain(const Pricer *pricer, const Op *loop)
{
    double longest = 0;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        longest = fmax(longest, chain_of(pricer, loop, i));
    return longest;
}
