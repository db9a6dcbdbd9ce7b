/* The lengths of a region's strips, and which way round their lanes lie.
 *
 * The short length fills one register of the widest values. A longer one unrolls the loop: it gives
 * each reduction several accumulators, and fills the registers of narrower values.
 */
#include "analyses/scan.h"
#include "phase3/c/vector/strip.h"

enum {
    UNROLL_LIMIT = 4,
    UNROLLED_WORK = 40, /* instructions; more would gain nothing, and run out of registers */
    INTERLEAVED_WORK = 80,
    ALIGNED_WORK = 16,
    LIGHT_SEARCH_WORK = 16,
    ADDRESS_OPS = 16,
    LONG_TAIL = 16, /* lanes that are too many to leave to scalar code */
};

typedef struct {
    const Machine *machine;
    unsigned narrowest, widest; /* in bytes */
    unsigned register_ops, lane_ops;
    int ascending_lead; /* over descending accesses */
    bool needs_order, has_loops, has_exact_maths, may_stop;
} Census;

static void note_width(Census *census, Type type)
{
    unsigned size = c_type_size(type);
    census->narrowest = size < census->narrowest ? size : census->narrowest;
    census->widest = size > census->widest ? size : census->widest;
}

static bool goes_lane_by_lane(const Lanes *lanes, const Op *op)
{
    if (op_is_access(op)) {
        AccessKind kind = access_kind(lanes, op);
        return kind == ACCESS_STRIDED || kind == ACCESS_LIST;
    }
    return op->opcode == OP_SERIAL || op_has(op, TRAIT_LIBRARY) || is_ordered_reduce(op);
}

static unsigned work_of(const Census *census, unsigned short_length)
{
    return census->register_ops + census->lane_ops * 2 * short_length;
}

static void count_op(Census *census, const Lanes *lanes, const Op *op)
{
    bool is_access = op_is_access(op);
    if (is_access) {
        AccessKind kind = access_kind(lanes, op);
        census->ascending_lead += (kind == ACCESS_ASCENDING) - (kind == ACCESS_DESCENDING);
        note_width(census, op_operand(op, 0)->shape->type);
    }
    bool is_computed = false;
    for (size_t i = 0; i < op->results.count; i++) {
        const Value *result = op_result(op, i);
        if (lane_form(lanes, result).kind != LANES_IRREGULAR || result->type == TYPE_REFERENCE)
            continue;
        is_computed = true;
        if (result->type != TYPE_MASK)
            note_width(census, result->type);
    }
    census->has_exact_maths |= has_exact_vector_form(census->machine, op);
    census->has_loops |= op_has(op, TRAIT_LOOP);
    census->needs_order |= op->opcode == OP_COUNT || op->opcode == OP_PREVIOUS;
    Bundle bundle = is_access ? find_bundle(lanes, census->machine, op) : (Bundle){0};
    unsigned pitch = bundle.is_spread ? 0 : bundle.pitch;
    census->needs_order |= pitch > 0;
    bool is_scan = find_scan(op, &(Scan){0});
    census->needs_order |= is_scan;
    if (pitch)
        census->register_ops += 2 * pitch;
    else if (is_scan)
        census->register_ops += SCAN_OP_LIMIT + (unsigned)region_size(loop_body(op));
    else if (goes_lane_by_lane(lanes, op))
        census->lane_ops++;
    else if (is_computed || !op_has(op, TRAIT_PURE | TRAIT_TERMINATOR))
        census->register_ops++;
}

static void count_region(Census *census, const Lanes *lanes, const Region *region)
{
    FOR_EACH_OP(op, region) {
        if (op_is_varying(op))
            count_op(census, lanes, op);
        for (size_t i = 0; op->opcode != OP_SERIAL && i < op->regions.count; i++)
            count_region(census, lanes, op_region(op, i));
    }
}

/* The registers in which a `for` keeps its sums. */
static unsigned accumulators_of(const Op *loop)
{
    unsigned count = 0;
    for (size_t i = 0; loop->opcode == OP_FOR && i < loop_carried_count(loop); i++)
        count += loop_carried(loop, i)->varying;
    return count;
}

/* The innermost loops do nearly all the work. Their rounds wait for each other, so several
 * registers go through them side by side, as far as the loop's own values leave room. */
static unsigned interleaving(const Op *vector, const Lanes *lanes, unsigned short_length,
                             const Machine *machine)
{
    unsigned heaviest = 0, accumulators = 0;
    FOR_EACH_NESTED_OP(op, loop_body(vector)) {
        if (!op_has(op, TRAIT_LOOP) || (op->flags & LOOP_FALLBACK) || !region_vector(op->parent))
            continue;
        Census census = {.machine = machine};
        count_region(&census, lanes, loop_body(op));
        if (!census.has_loops && work_of(&census, short_length) > heaviest)
            heaviest = work_of(&census, short_length);
        if (accumulators_of(op) > accumulators)
            accumulators = accumulators_of(op);
    }
    unsigned factor = 1;
    while (factor < UNROLL_LIMIT && 2 * factor * short_length <= STRIP_LIMIT &&
           2 * factor * heaviest <= INTERLEAVED_WORK &&
           2 * factor * accumulators < machine->vector_registers)
        factor *= 2;
    return factor;
}

static Census take_census(const Op *vector, const Lanes *lanes, const Machine *machine)
{
    Census census = {.machine = machine, .narrowest = sizeof(int64_t)};
    count_region(&census, lanes, loop_body(vector));
    FOR_EACH_OP(op, loop_body(vector))
        census.may_stop |= op->opcode == OP_STOP;
    if (census.widest == 0)
        census.widest = census.narrowest = sizeof(int32_t);
    return census;
}

/* Most searches end early, so one with much to compute gains nothing from strips of other lengths,
 * each of which is a copy of it. */
static bool is_heavy_search(const Census *census)
{
    return census->may_stop && census->register_ops > LIGHT_SEARCH_WORK;
}

static unsigned unroll_factor(const Op *vector, const Census *census, unsigned short_length)
{
    /* A longer strip would only cut its masks up again for each compressing store. */
    if ((vector->flags & (LOOP_FALLBACK | LOOP_APPENDS)) || is_heavy_search(census))
        return 1;
    unsigned work = work_of(census, short_length);
    unsigned filling = census->lane_ops > 0 ? 1 : census->widest / census->narrowest;
    filling = census->has_exact_maths ? UNROLL_LIMIT : filling; /* see maths.c */
    const Annotation *wish = loop_annotation(vector, ANNOTATION_UNROLL);
    unsigned factor = 1;
    while (factor < UNROLL_LIMIT && 2 * factor * short_length <= STRIP_LIMIT &&
           (wish ? 2 * (int64_t)factor <= wish->arguments.items[0]
                 : 2 * factor * work <= UNROLLED_WORK || factor < filling))
        factor *= 2;
    return factor;
}

static bool is_computed_from_index(const Op *vector, const Value *value, unsigned *budget)
{
    if (!value_is_inside(value, vector) || value == loop_index(vector))
        return true;
    if (value->kind != VALUE_RESULT || !op_has(value->op, TRAIT_PURE) || *budget == 0)
        return false;
    --*budget;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (!is_computed_from_index(vector, op_operand(value->op, i), budget))
            return false;
    return true;
}

bool follows_from_index(const Op *vector, const Value *value)
{
    unsigned budget = ADDRESS_OPS;
    return is_computed_from_index(vector, value, &budget);
}

/* A store that straddles two registers' worth of memory costs double, and so does a load that
 * straddles two cache lines. Only a short body notices, and a search may be over too soon. */
static const Op *access_to_align(const Op *vector, const Lanes *lanes, const Census *census)
{
    if (census->has_loops || census->may_stop || census->lane_ops > 0 ||
        census->register_ops > ALIGNED_WORK)
        return NULL;
    const Op *chosen = NULL;
    FOR_EACH_OP(op, loop_body(vector)) {
        if (!op_is_access(op))
            continue;
        AccessKind kind = access_kind(lanes, op);
        if ((kind == ACCESS_ASCENDING || kind == ACCESS_DESCENDING) &&
            c_type_size(op_operand(op, 0)->shape->type) == census->widest &&
            (!chosen || (chosen->opcode == OP_LOAD && op->opcode == OP_STORE)) &&
            follows_from_index(vector, op_operand(op, 0)))
            chosen = op;
    }
    return chosen;
}

/* With nothing to accumulate or to widen, memory is served best by finishing one register before
 * the next is begun. */
static bool only_streams(const Op *vector, const Census *census)
{
    FOR_EACH_OP(op, loop_body(vector))
        if (op->mask || op->regions.count > 0 || op_has(op, TRAIT_CHECK | TRAIT_CROSSES_LANES))
            return false;
    return census->lane_ops == 0 && census->narrowest == census->widest;
}

/* UINT64_MAX if that is not known. */
static uint64_t known_trips(const Op *vector)
{
    const Value *first = loop_first(vector), *last = loop_last(vector);
    if (first->kind != VALUE_CONSTANT || last->kind != VALUE_CONSTANT || first->type != TYPE_I32)
        return UINT64_MAX;
    int64_t steps = (last->constant.integer - first->constant.integer) / loop_step(vector);
    return steps < 0 ? 0 : (uint64_t)steps + 1;
}

/* Blocks of calls have any length and are often short, and their lanes take different paths. Scalar
 * code for the rest would mispredict in every lane. */
static bool ends_in_partial_strip(const Op *vector, const Machine *machine)
{
    if (!(vector->flags & LOOP_APPENDS) || machine->partial_store == 0 ||
        !value_equals(vector_safe_length(vector), UNLIMITED_LENGTH))
        return false;
    FOR_EACH_OP(op, loop_body(vector)) {
        bool takes_mask = op->opcode == OP_COUNT || op->opcode == OP_REDUCE;
        if (op->regions.count > 0 || op_has(op, TRAIT_LIBRARY) ||
            (op_has(op, TRAIT_CROSSES_LANES) && !takes_mask))
            return false;
    }
    return true;
}

StripPlan plan_strips(const Op *vector, const Lanes *lanes, const Machine *machine)
{
    Census census = take_census(vector, lanes, machine);
    unsigned short_length = machine_lanes(machine, census.widest);
    bool is_partial =
        short_row_length(lanes, vector, machine) || ends_in_partial_strip(vector, machine);
    unsigned factor = census.has_loops ? interleaving(vector, lanes, short_length, machine)
                                       : unroll_factor(vector, &census, short_length);
    factor = is_partial ? 1 : factor;
    unsigned copies = only_streams(vector, &census) ? factor : 1;
    factor /= copies;
    bool has_tail = short_length >= LONG_TAIL && !is_partial && !is_heavy_search(&census);
    const unsigned wanted[STAGE_LIMIT] = {short_length * factor, short_length,
                                          has_tail ? short_length / 4 : 1};

    const Value *safe = vector_safe_length(vector);
    uint64_t limit = safe->kind == VALUE_CONSTANT ? (uint64_t)safe->constant.integer : STRIP_LIMIT;
    uint64_t trips = known_trips(vector);
    StripPlan plan = {.copies = copies,
                      .is_mirrored = census.ascending_lead < 0 && !census.needs_order};
    if (!is_partial && trips >= (uint64_t)ALIGNED_REGISTERS * short_length &&
        limit >= short_length) {
        plan.aligned = access_to_align(vector, lanes, &census);
        plan.alignment = short_length;
        plan.has_partial_head =
            machine->register_bytes >= LINE_BYTES && allows_partial_strips(lanes, vector, machine);
        trips = plan.aligned ? UINT64_MAX : trips;
    }
    for (size_t i = 0; i < STAGE_LIMIT; i++) {
        unsigned length = wanted[i];
        while (length > 1 && (length > limit || (length > trips && !is_partial)))
            length /= 2;
        if (length == 1 || (plan.count > 0 && length >= plan.lengths[plan.count - 1]))
            continue;
        plan.lengths[plan.count++] = length;
        if (trips != UINT64_MAX && safe->kind == VALUE_CONSTANT)
            trips %= length;
    }
    plan.partial_length = is_partial ? short_length : 0;
    if (plan.count > 0 && safe->kind == VALUE_CONSTANT && limit == UNLIMITED_LENGTH)
        plan.refilled = refillable_loop(vector, lanes);
    return plan;
}
