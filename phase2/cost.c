/* An iteration, or a strip, takes as long as the larger of two things: the work of all its ops at
 * the machine's sustained rates, and the longest chain of ops by which it waits for the one before.
 */
#include "phase2/cost.h"

#include <math.h>

#include "analyses/induction.h"
#include "analyses/iteration.h"
#include "analyses/lanes.h"
#include "ir/builder.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"

/* Guesses, where the program does not say. */
#define UNKNOWN_TRIPS 200.0
#define UNKNOWN_WHILE_TRIPS 20.0
#define FILL_OF_ARRAYS 0.75 /* programs declare their arrays larger than they need them */
#define CALL_CYCLES 30.0
#define ROW_COUNTING_CYCLES 5.0 /* to find out what strips a short row needs */
#define BYTES_COPIED_PER_CYCLE 16.0

#define DIVERGENCE 1.6 /* how much longer the slowest lane of a while takes than the mean one */
#define INTERLEAVED_STRIPS 3.0

/* Scalar code overlaps its recurrences with the other work better than a serial region does. */
#define SERIAL_PENALTY 1.25

#define LEAST_GAIN 1.12
#define LATENCY_OF_WORK 3.0 /* an op takes about this many times its share of the throughput */
#define SERIAL_CYCLES 8.0   /* vector loads wait for the scalar stores of a serial region */

typedef struct {
    const PassContext *context;
    const Machine *machine;
    const Lanes *forms; /* set within a vector region */
    double lanes;
    bool diverged; /* some lanes may not be active */
    Arena *arena;
} Pricer;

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

/* For arithmetic, comparisons, conversions and `select`. */
static Work computation_work(const Op *op)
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

static unsigned element_bytes(const Machine *machine, Type type)
{
    if (type == TYPE_POINTER)
        return machine->layout == LAYOUT_64_BIT ? 8 : 4;
    return (type_bits(type) + 7) / 8;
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

static bool is_free(const Op *op)
{
    return op_has(op, TRAIT_ADDRESS | TRAIT_TERMINATOR) || only_forms_subscripts(op, 3);
}

unsigned loop_lanes(const Machine *machine, const Op *loop)
{
    unsigned widest = 1;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        for (size_t i = 0; i < op->operands.count && !is_free(op) && !op->regions.count; i++) {
            unsigned bytes = element_bytes(machine, op_operand(op, i)->type);
            widest = bytes > widest ? bytes : widest;
        }
    }
    return machine_lanes(machine, widest);
}

static double region_work(const Pricer *pricer, const Region *region);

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

static double branching_work(const Pricer *pricer, const Op *op)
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

static double scalar_work(const Pricer *pricer, const Op *op)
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
    if (op->opcode == OP_LOAD || op->opcode == OP_STORE)
        return branch + machine->scalar[op->opcode == OP_LOAD ? WORK_LOAD : WORK_STORE];
    if (op->opcode == OP_COPY || op->opcode == OP_CLEAR)
        return machine->scalar[WORK_STORE] +
               (double)op_operand(op, 0)->shape->size[machine->layout] / BYTES_COPIED_PER_CYCLE;
    return op_has(op, TRAIT_PURE) ? machine->scalar[computation_work(op)] : CALL_CYCLES;
}

/* An access that is not to consecutive elements, through a pipe. A stride may visit few of the
 * banks. A store spreads over so much that a later load waits for its end instead of chaining. */
static double spread_access_work(const Pricer *pricer, const Op *op, double by_lane)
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
    case ACCESS_STRIDED:
        break;
    default:
        by_lane += machine->fixed_lanes ? 0 : machine->lane_move / 2; /* to fetch the subscript */
    }
    return machine->fixed_lanes ? spread_access_work(pricer, op, by_lane) : pricer->lanes * by_lane;
}

static double serial_work(const Pricer *pricer, const Op *serial)
{
    const Pipes *pipes = &pricer->machine->pipes;
    Iteration iteration;
    if (pricer->machine->fixed_lanes && find_iteration(serial, &iteration))
        return pipes->start_up + pricer->lanes * pipes->iteration_lane;

    double moves = (double)(serial->results.count - op_state_count(serial));
    FOR_EACH_NESTED_OP(op, loop_body(serial))
        for (size_t i = 0; i < op_input_count(op); i++)
            moves += op_input(op, i)->varying &&
                     lane_form(pricer->forms, op_input(op, i)).kind == LANES_IRREGULAR;

    Pricer scalar = {pricer->context, pricer->machine, .lanes = 1, .arena = pricer->arena};
    double one_lane = region_work(&scalar, loop_body(serial)) + moves * pricer->machine->lane_move;
    if (pricer->machine->fixed_lanes) /* the pipes run dry, and the lanes need a loop */
        return pricer->machine->vector_start +
               pricer->lanes * (one_lane + pricer->machine->loop_overhead);
    return SERIAL_CYCLES + pricer->lanes * one_lane;
}

static double state_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    double select = machine->vector[WORK_SELECT], simple = machine->vector[WORK_SIMPLE];
    if (op->opcode == OP_SERIAL)
        return serial_work(pricer, op);
    if (op->opcode == OP_REDUCE && machine->fixed_lanes && type_is_real(op_operand(op, 0)->type))
        return machine->pipes.start_up + pricer->lanes * machine->real_add_latency;
    if (is_ordered_reduce(op))
        return pricer->lanes * (machine->lane_move + machine->scalar[WORK_REAL]);
    if (op->opcode == OP_STOP)
        return simple;
    if (op->opcode == OP_CHOOSE)
        return 2 * simple + select * (double)(1 + op_state_count(op));
    return op->opcode == OP_REDUCE ? simple + (op->mask ? select : 0) : 2 * select;
}

static bool has_varying_input(const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (op_input(op, i)->varying)
            return true;
    return false;
}

static double scalar_chain(const Machine *machine, Arena *arena, const Op *loop);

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
    double chain = scalar_chain(machine, pricer.arena, op);
    if (pricer.lanes > 1) {
        trips *= is_uneven ? DIVERGENCE : 1;
        chain /= INTERLEAVED_STRIPS;
    }
    return trips * fmax(machine->loop_overhead + region_work(&pricer, loop_body(op)), chain);
}

static double vector_work(const Pricer *pricer, const Op *op)
{
    const Machine *machine = pricer->machine;
    if (op_has(op, TRAIT_CROSSES_LANES))
        return state_work(pricer, op);
    if (op->regions.count)
        return steering_work(pricer, op);
    if (!has_varying_input(op))
        return scalar_work(pricer, op);
    if (op->opcode == OP_LOAD || op->opcode == OP_STORE)
        return access_work(pricer, op);
    if (op_has(op, TRAIT_CHECK))
        return machine->vector[WORK_CHECK];

    Work work = computation_work(op);
    if (work == WORK_LIBRARY)
        return pricer->lanes * (pricer->context->fast_reals && machine->fast_library
                                    ? machine->fast_library
                                    : machine->vector[work]);
    /* Only pipes multiply or divide 64-bit integers. */
    bool by_lane = !machine->fixed_lanes && op_result(op, 0)->type == TYPE_I64 &&
                   work >= WORK_MULTIPLY && work <= WORK_DIVIDE;
    return by_lane ? pricer->lanes * (machine->scalar[work] + 2 * machine->lane_move)
                   : machine->vector[work];
}

static double region_work(const Pricer *pricer, const Region *region)
{
    double sum = 0;
    FOR_EACH_OP(op, region)
        if (!is_free(op))
            sum += pricer->forms ? vector_work(pricer, op) : scalar_work(pricer, op);
    return sum;
}

static double latency(const Machine *machine, const Op *op)
{
    if (op_has(op, TRAIT_ADDRESS))
        return 0;
    if (!op_has(op, TRAIT_PURE))
        return op->regions.count ? 0 : LATENCY_OF_WORK;
    Work work = computation_work(op);
    if (work == WORK_REAL && op_has(op, TRAIT_ARITHMETIC))
        return machine->real_add_latency;
    if (machine->fixed_lanes) /* its scalar unit runs one instruction at a time */
        return machine->scalar[work];
    return fmin(machine->scalar[work] * LATENCY_OF_WORK, machine->scalar[work] + 12);
}

/* The longest chain from one carried value to its next value, in scalar code. */
static double chain_of(const Machine *machine, Arena *arena, const Op *loop, size_t carried)
{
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
            *time = *latest + latency(machine, op);
            map_put(arena, &ready, op_result(op, i), time);
        }
    }
    const double *time = map_get(&ready, loop_next(loop, carried));
    return time ? *time : 0;
}

static double scalar_chain(const Machine *machine, Arena *arena, const Op *loop)
{
    double longest = 0;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        longest = fmax(longest, chain_of(machine, arena, loop, i));
    return longest;
}

/* For one lane. Other state is kept in several vector accumulators, and hardly waits. */
static double vector_chain(const Machine *machine, Arena *arena, const Op *vector)
{
    double longest = 0;
    FOR_EACH_OP(op, loop_body(vector)) {
        if (op->opcode == OP_SERIAL)
            longest = fmax(longest, scalar_chain(machine, arena, op));
        else if (is_ordered_reduce(op))
            longest = fmax(longest, machine->real_add_latency);
    }
    return longest;
}

static double strip_cost(const PassContext *context, Arena *arena, const Op *vector, double lanes)
{
    const Machine *machine = context->machine;
    Pricer pricer = {context, machine, lanes_analyze(arena, vector, machine->layout),
                     lanes,   false,   arena};
    double cost = fmax(machine->loop_overhead + region_work(&pricer, loop_body(vector)),
                       lanes * vector_chain(machine, arena, vector));
    return loop_holds(vector, OP_SERIAL) ? SERIAL_PENALTY * cost : cost;
}

static void shorten(double *cost, const Machine *machine, double lanes)
{
    *cost = fmax(*cost * lanes / machine->fixed_lanes, machine->pipes.start_up);
}

/* Strips of equal length, priced on a machine whose registers are just that long. */
static double piped_cost(const PassContext *context, Arena *arena, const Op *vector, Trips trips)
{
    Machine machine = *context->machine;
    const Value *safe = vector_safe_length(vector);
    double longest = safe->kind == VALUE_CONSTANT
                         ? fmin((double)safe->constant.integer, machine.fixed_lanes)
                         : machine.fixed_lanes;
    double strips = fmax(ceil(trips.count / longest), 1), lanes = trips.count / strips;
    for (Work work = 0; work < WORK_COUNT; work++)
        if (work != WORK_LIBRARY)
            shorten(&machine.vector[work], &machine, lanes);
    shorten(&machine.masked_load, &machine, lanes);
    shorten(&machine.masked_store, &machine, lanes);
    shorten(&machine.compress, &machine, lanes);

    Pricer pricer = {context, &machine, lanes_analyze(arena, vector, machine.layout),
                     lanes,   false,    arena};
    return strips * (machine.vector_start + region_work(&pricer, loop_body(vector)));
}

/* A partial strip has masked loads, which cost about what others do, and slower stores. */
static double partial_strip_extra(const Machine *machine, const Op *vector)
{
    double extra = 0;
    FOR_EACH_OP(op, loop_body(vector))
        if (op->opcode == OP_STORE)
            extra += machine->partial_store - machine->vector[WORK_STORE];
    return extra;
}

/* What does not fill a strip runs one lane at a time, or in a short row as a partial strip. Such a
 * row has no state to finish. */
static double vector_cost(const PassContext *context, Arena *arena, const Op *vector, Trips trips)
{
    const Machine *machine = context->machine;
    if (machine->fixed_lanes)
        return piped_cost(context, arena, vector, trips);
    double lanes = loop_lanes(machine, vector), strip = strip_cost(context, arena, vector, lanes);
    double rest = trips.exact ? fmod(trips.count, lanes) : fmin(trips.count, (lanes - 1) / 2);
    double whole = (trips.count - rest) / lanes * strip;
    if (!short_row_length(lanes_analyze(arena, vector, machine->layout), vector, machine))
        return machine->vector_start + whole + rest * strip_cost(context, arena, vector, 1);
    double chance = trips.exact ? fmin(rest, 1) : fmin(trips.count, (lanes - 1) / lanes);
    return (trips.exact ? 0 : ROW_COUNTING_CYCLES) + whole +
           chance * (strip + partial_strip_extra(machine, vector));
}

double loop_cost(const PassContext *context, const Op *loop, Trips trips)
{
    const Machine *machine = context->machine;
    Arena *arena = arena_create();
    Pricer pricer = {context, machine, .lanes = 1, .arena = arena};
    double cost =
        loop->opcode == OP_VECTOR
            ? vector_cost(context, arena, loop, trips)
            : trips.count * fmax(machine->loop_overhead + region_work(&pricer, loop_body(loop)),
                                 scalar_chain(machine, arena, loop));
    arena_destroy(arena);
    return cost;
}

double region_cost(const PassContext *context, const Region *region)
{
    Pricer pricer = {context, context->machine, .lanes = 1, .arena = context->scratch};
    return region_work(&pricer, region);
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
