/* Runs a random nest and lists the places that its accesses touch. */
#ifndef VPC_TESTS_ANALYSES_SUBSCRIPTS_ENUMERATE_H
#define VPC_TESTS_ANALYSES_SUBSCRIPTS_ENUMERATE_H

#include "ir/evaluate.h"
#include "ir/reference.h"
#include "tests/analyses/subscripts/random_nest.h"

enum { TRIP_LIMIT = 40, VISIT_LIMIT = 600 };

typedef struct {
    int64_t iteration, inner_index, place;
} Visit;

typedef enum {
    OUTCOME_GOES_ON,
    OUTCOME_EXITS,
    OUTCOME_STOPS,   /* by a failed check, or cut short where nothing can be invalid */
    OUTCOME_INVALID, /* an unchecked access is out of bounds, or may be later on */
} Outcome;

typedef struct Execution {
    const Nest *nest;
    int64_t *values; /* by id */

    /* Of the current run of the nest's loop. */
    int64_t iteration;
    Visit visits[2][VISIT_LIMIT];
    size_t visit_counts[2];

    void (*after_run)(const struct Execution *, bool is_finished);
    void *observer;
} Execution;

static int64_t value_of(const Execution *execution, const Value *value)
{
    return value->kind == VALUE_CONSTANT ? value->constant.integer : execution->values[value->id];
}

static int64_t operand_value(const Execution *execution, const Op *op, size_t position)
{
    return position < op->operands.count ? value_of(execution, op_operand(op, position)) : 0;
}

static Outcome cut_short(const Execution *execution)
{
    return execution->nest->is_checked ? OUTCOME_STOPS : OUTCOME_INVALID;
}

static Outcome run_store(Execution *execution, const Op *store)
{
    const Nest *nest = execution->nest;
    Visit visit = {.iteration = execution->iteration};
    for (const Value *part = op_operand(store, 0); reference_parent(part);
         part = reference_parent(part)) {
        const Shape *array = reference_parent(part)->shape;
        int64_t subscript = operand_value(execution, part->op, 1);
        if (subscript < array->low || subscript > array->high)
            return OUTCOME_INVALID;
        visit.place = visit.place * (array->high - array->low + 1) + subscript;
    }
    if (nest->inner.count)
        visit.inner_index = value_of(execution, loop_index(nest->inner.items[0]));
    size_t which = store == nest->accesses[1];
    if (execution->visit_counts[which] == VISIT_LIMIT)
        return cut_short(execution);
    execution->visits[which][execution->visit_counts[which]++] = visit;
    return OUTCOME_GOES_ON;
}

static Outcome run_region(Execution *execution, const Region *region);

static Outcome run_iterations(Execution *execution, const Op *loop)
{
    int64_t index = operand_value(execution, loop, 0), last = operand_value(execution, loop, 1);
    int64_t carried = operand_value(execution, loop, 2), step = loop_step(loop);
    for (int64_t trips = 0; step > 0 ? index <= last : index >= last; trips++, index += step) {
        if (trips == TRIP_LIMIT)
            return cut_short(execution);
        if (loop == execution->nest->loop)
            execution->iteration = trips;
        execution->values[loop_index(loop)->id] = index;
        if (loop_carried_count(loop))
            execution->values[loop_carried(loop, 0)->id] = carried;
        Outcome outcome = run_region(execution, loop_body(loop));
        if (outcome != OUTCOME_GOES_ON)
            return outcome;
        carried = operand_value(execution, loop_body(loop)->last, 0);
    }
    return OUTCOME_GOES_ON;
}

static Outcome run_loop(Execution *execution, const Op *loop)
{
    if (loop != execution->nest->loop)
        return run_iterations(execution, loop);
    execution->visit_counts[0] = execution->visit_counts[1] = 0;
    execution->iteration = -1;
    Outcome outcome = run_iterations(execution, loop);
    if (outcome != OUTCOME_INVALID)
        execution->after_run(execution, outcome == OUTCOME_GOES_ON);
    return outcome;
}

static Outcome run_op(Execution *execution, const Op *op)
{
    Scalar left = {operand_value(execution, op, 0)}, right = {operand_value(execution, op, 1)};
    int64_t *result = op->results.count ? &execution->values[op_result(op, 0)->id] : NULL;
    switch (op->opcode) {
    case OP_FOR:
        return run_loop(execution, op);
    case OP_IF:
        return run_region(execution, op_region(op, !left.integer));
    case OP_BLOCK: {
        Outcome outcome = run_region(execution, op_region(op, 0));
        return outcome == OUTCOME_EXITS ? OUTCOME_GOES_ON : outcome;
    }
    case OP_EXIT:
        return OUTCOME_EXITS;
    case OP_STORE:
        return run_store(execution, op);
    case OP_CHECK_RANGE:
        return left.integer < right.integer || left.integer > operand_value(execution, op, 2)
                   ? OUTCOME_STOPS
                   : OUTCOME_GOES_ON;
    default:
        break;
    }
    if (!result || op->opcode == OP_ELEMENT)
        return OUTCOME_GOES_ON;
    Type type = op_operand(op, 0)->type;
    if (op->opcode == OP_SELECT)
        *result = operand_value(execution, op, left.integer ? 1 : 2);
    else if (op_has(op, TRAIT_COMPARISON))
        *result = evaluate_comparison(op->opcode, type, left, right);
    else
        *result = evaluate_arithmetic(op->opcode, type, left, right).integer;
    return OUTCOME_GOES_ON;
}

static Outcome run_region(Execution *execution, const Region *region)
{
    FOR_EACH_OP(op, region) {
        if (op->mask && !value_of(execution, op_mask(op)))
            continue;
        Outcome outcome = run_op(execution, op);
        if (outcome != OUTCOME_GOES_ON)
            return outcome;
    }
    return OUTCOME_GOES_ON;
}

#endif
