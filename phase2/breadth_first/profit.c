/* What one environment costs, in scalar code and in a block. */
#include <math.h>

#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/breadth_first/level.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"

enum {
    CALL_OPS = 16,      /* a call of the routine itself, and its return, in simple ops */
    MISPREDICTIONS = 2, /* in branches, for each call along a pointer: its shape is data */
    MISS_LOADS = 3,     /* in loads of one lane, for each element of an array beyond the cache */
    LEAST_CALLS = 32,
    POINTER_TREE_FACTOR = 24, /* by which a tree of pointers must be larger */
};

/* How often the op is reached for each environment, if no condition keeps it from that. */
static double frequency(const PassContext *context, const Op *op)
{
    double count = 1;
    for (const Op *loop = op; (loop = op_enclosing_loop(loop));)
        count *= loop->opcode == OP_WHILE ? expected_trips(context, loop).count : 1;
    return count;
}

static bool follows_pointers(const Phases *phases)
{
    const ValueList *parameters = &phases->flat->body->arguments;
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->items[i]->type == TYPE_POINTER && !is_uniform(phases, parameters->items[i]))
            return true;
    return false;
}

/* Depth first, neighbouring calls use neighbouring elements. Each level of the blocks goes over the
 * whole array again. */
static double cost_of_misses(const PassContext *context, const Phases *phases)
{
    const Machine *machine = context->machine;
    double cost = 0;
    FOR_EACH_OP(op, phases->flat->body) {
        const Op *element = op->opcode == OP_LOAD || op->opcode == OP_STORE
                                ? value_made_by(op_operand(op, 0), OP_ELEMENT)
                                : NULL;
        if (!element || is_uniform(phases, op_operand(element, 1)) || !machine->cache_bytes[0])
            continue;
        const Shape *array = op_operand(element, 0)->shape;
        if (array->open || array->size[machine->layout] > machine->cache_bytes[0])
            cost += MISS_LOADS * machine->lane_load;
    }
    return cost;
}

double cost_in_blocks(PassContext *context, const Blocks *blocks)
{
    context->routine = blocks->level;
    analyses_forget(context->analyses);
    OpList stages = find_stages(blocks);
    Trips trips = {(double)blocks->length, false};
    double total = cost_of_misses(context, &blocks->flat->phases);
    bool has_lanes = false;
    for (size_t i = 0; i < stages.count; i++) {
        double scalar = loop_cost(context, stages.items[i], trips), vector = scalar;
        has_lanes |=
            cost_if_vectorized(context, stages.items[i], trips, &vector) && vector < scalar;
        total += fmin(scalar, vector) / trips.count * frequency(context, stages.items[i]);
    }
    return has_lanes ? total : HUGE_VAL;
}

/* The cost model takes a call for one of an unknown routine, so these are priced here. */
double cost_in_sequence(const PassContext *context, const FlatForm *flat)
{
    const Machine *machine = context->machine;
    double each = CALL_OPS * machine->scalar[WORK_SIMPLE] +
                  (follows_pointers(&flat->phases) ? MISPREDICTIONS * machine->branch : 0);
    double total = 0;
    for (size_t i = 0; i < flat->phases.calls.count; i++) {
        Op *call = flat->phases.calls.items[i];
        total += each * frequency(context, call);
        replace_results(call, zeros_for(context->scratch, call));
        op_erase(call);
    }
    return total + region_cost(context, flat->routine->body);
}

/* A processor learns the branches of a small tree of pointers, and each level of blocks has to wait
 * for its nodes. A machine with pipes does neither. */
int64_t least_repaying_calls(const Machine *machine, const FlatForm *flat, int64_t cycles,
                             double cost)
{
    int64_t factor =
        !machine->fixed_lanes && follows_pointers(&flat->phases) ? POINTER_TREE_FACTOR : 1;
    return LEAST_CALLS + factor * (int64_t)((double)cycles / cost);
}
