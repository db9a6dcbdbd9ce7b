/* Refilling: a lane that has left a `while` takes another iteration, and does not wait for the
 * slowest lane of its strip.
 *
 *     for each strip {            for each strip of a block { head; queue what the loop needs }
 *         head                    until the queue is empty and all lanes are idle {
 *         while { ... }      =>       idle lanes take from the queue; a burst of rounds;
 *         tail                        lanes that have left put their results on a list }
 *     }                           for each strip of the block { head again; results; tail }
 *
 * The region must be independent, and its head and the loop may only compute, load and check. The
 * tail still takes the iterations in order.
 *
 * Refilling costs time, and gains only where neighbours need very different numbers of rounds. That
 * is known at run time alone, so plain strips keep a gauge of what it would have saved.
 */
#include "ir/clone.h"
#include "ir/varying.h"
#include "phase3/c/vector/strip.h"

enum {
    BLOCK_LENGTH = 2048,
    BURST_ROUNDS = 24,
    OVERHEAD_PERCENT = 35, /* what taking and listing add to the time of a burst */
    LEAST_STRIPS = 16,     /* since a block ends with lanes that find the queue empty */
    LEAST_SAVING = 256,    /* rounds of a whole strip */
    VALUE_LIMIT = 20,      /* of those that are queued or listed */
};

/* A value of each lane, and the arrays through which it passes. */
typedef struct {
    Value *outside; /* in the region; NULL for the iteration's number in the block */
    Value *inside;  /* in the copy of the loop */
    Type type;
    const char *queue; /* for what the loop takes: by iteration; NULL if it is uniform */
    const char *list;  /* for what it gives: in the order of finishing */
    const char *table; /* and by iteration */
    Pack state;
} Column;

typedef LIST(Column) Columns;

typedef struct {
    Strip *strip;
    Op *copy; /* of the loop, in a vector region of its own where all that it carries varies */
    Region *around; /* that vector region; its arguments stand for what the copy takes */
    Columns taken;  /* the carried values, then the invariants, then the number */
    Columns given;  /* the results, then the number */
    const char *count;
} Refill;

/* ---- Which loops ---- */

static bool may_run_twice(const Op *op)
{
    return op_has(op, TRAIT_PURE | TRAIT_CHECK) || op->opcode == OP_LOAD;
}

/* A store could change what the head loads again for the tail. And lanes that are out of step would
 * turn any other load into one for each lane. */
static bool only_loads_through_lists(const Lanes *lanes, const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop)) {
        if (!may_run_twice(op) && !exit_of(op) && op->opcode != OP_YIELD)
            return false;
        if (op->opcode == OP_LOAD && access_kind(lanes, op) != ACCESS_LIST)
            return false;
    }
    return true;
}

/* At the most, since an invariant counts at each use. */
static size_t values_moved(const Op *loop)
{
    size_t count = loop_carried_count(loop) + loop->results.count;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        for (size_t i = 0; i < op_input_count(op); i++)
            count += op_input(op, i)->varying && !value_is_inside(op_input(op, i), loop);
    return count;
}

/* The arrays are static, so nothing may enter the region while it runs. */
static bool makes_calls(const Op *vector)
{
    FOR_EACH_NESTED_OP(op, loop_body(vector))
        if (op->opcode == OP_CALL)
            return true;
    return false;
}

const Op *refillable_loop(const Op *vector, const Lanes *lanes)
{
    if (!(vector->flags & LOOP_INDEPENDENT) || (vector->flags & LOOP_FALLBACK))
        return NULL;
    const Op *op = loop_body(vector)->first;
    while (may_run_twice(op))
        op = op->next;
    return op->opcode == OP_WHILE && deciding_width(op) >= TYPE_I32 &&
                   values_moved(op) <= VALUE_LIMIT && only_loads_through_lists(lanes, op) &&
                   !makes_calls(vector)
               ? op
               : NULL;
}

/* A refilled lane needs its own rounds and half a burst. */
void emit_gauging(Strip *strip, const char *rounds, Pack tally)
{
    Emitter *emitter = strip->emitter;
    Block block = c_if(emitter, c_format(emitter, "%s > %d", rounds, BURST_ROUNDS));
    const char *needed = pack_folded(strip, OP_ADD, tally);
    c_line(emitter, "%s += %s * %u - (%s + %uL) * %d / 100;", strip->gauge, rounds, strip->length,
           needed, strip->length * BURST_ROUNDS / 2, 100 + OVERHEAD_PERCENT);
    c_else(emitter, &block);
    c_line(emitter, "%s -= %u;", strip->gauge, strip->length * BURST_ROUNDS / 2);
    c_end(emitter, block);
}

/* ---- The copy of the loop ---- */

/* It has room for the lanes that find the queue empty, and for a register that runs over. */
static const char *declare_array(const Refill *refill, const char *stem, Type type)
{
    Emitter *emitter = refill->strip->emitter;
    const char *name = c_temporary(emitter, stem);
    c_line(emitter, "static _Thread_local %s %s[%d];", c_type(slot_type(type)), name,
           BLOCK_LENGTH + 2 * STRIP_LIMIT);
    return name;
}

static Value *add_taken(Refill *refill, Value *outside)
{
    Emitter *emitter = refill->strip->emitter;
    Type type = outside ? outside->type : TYPE_I32;
    Column column = {outside, region_add_argument(refill->around, type, NULL), .type = type};
    column.inside->varying = true;
    if (!outside || outside->varying)
        column.queue = declare_array(refill, "queue", type);
    LIST_PUSH(emitter->arena, &refill->taken, column);
    return column.inside;
}

/* References are not kept, but made anew from their subscripts. */
static void provide(Refill *refill, Builder *builder, Cloner *cloner, Value *value)
{
    if (!value->varying || cloned_value(cloner, value) != value)
        return;
    if (value->type != TYPE_REFERENCE) {
        cloner_substitute(cloner, value, add_taken(refill, value));
        return;
    }
    for (size_t i = 0; i < value->op->operands.count; i++)
        provide(refill, builder, cloner, op_operand(value->op, i));
    clone_op(builder, cloner, value->op);
}

static void copy_loop(Refill *refill)
{
    Strip *strip = refill->strip;
    Emitter *emitter = strip->emitter;
    const Op *loop = strip->refilled, *source = strip->vector;
    Builder builder = builder_at_end(refill->around, loop->location);
    Op *vector = build_vector(&builder, loop_first(source), loop_last(source), loop_step(source),
                              vector_safe_length(source));
    builder = builder_at_end(loop_body(vector), loop->location);
    size_t carried_count = loop_carried_count(loop);
    for (size_t i = 0; i < carried_count; i++)
        add_taken(refill, loop_initial(loop, i));

    Cloner cloner = {.arena = emitter->arena};
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        for (size_t i = 0; i < op_input_count(op); i++)
            if (!value_is_inside(op_input(op, i), loop))
                provide(refill, &builder, &cloner, op_input(op, i));
    refill->copy = clone_op(&builder, &cloner, loop);
    for (size_t i = 0; i < carried_count; i++)
        loop_set_initial(refill->copy, i, refill->taken.items[i].inside);
    build_yield(&builder, NULL, 0);
    vector_infer_varying(vector);
}

static void add_given(Refill *refill, Value *outside, Value *inside)
{
    Column column = {outside, inside, inside->type,
                     .list = declare_array(refill, "list", inside->type)};
    if (outside)
        column.table = declare_array(refill, "table", inside->type);
    LIST_PUSH(refill->strip->emitter->arena, &refill->given, column);
}

/* ---- The three loops ---- */

static const char *place_in(Strip *strip, const char *array, const char *position)
{
    return c_format(strip->emitter, "(vpc_address)(%s + %s)", array, position);
}

/* Begins a loop over the strips of the block, and gives the number of each one's first iteration.
 */
static Block loop_over_strips(const Refill *refill, const char *index, const char **position)
{
    Strip *strip = refill->strip;
    Emitter *emitter = strip->emitter;
    *position = c_declare(emitter, "int32_t", "position", "0");
    return c_loop(emitter, "", c_format(emitter, "%s < %s", *position, refill->count),
                  c_format(emitter, "%s += %u, %s", *position, strip->length,
                           c_advance(emitter, strip->vector, index, strip->length)));
}

static Pack numbers_from(Strip *strip, const char *first)
{
    Pack steps = lane_multiples(strip, TYPE_I32, 1);
    return pack_arithmetic(strip, OP_ADD, pack_splat(strip, TYPE_I32, first),
                           strip->is_mirrored ? pack_reversed(strip, steps) : steps);
}

static void emit_heads(const Refill *refill, const char *index)
{
    Strip *strip = refill->strip;
    const char *position, *numbers = LIST_LAST(&refill->taken).queue;
    Block block = loop_over_strips(refill, index, &position);
    StripBlock inside = enter_block(strip);
    for (const Op *op = loop_body(strip->vector)->first; op != strip->refilled; op = op->next)
        emit_strip_op(strip, op);
    for (size_t i = 0; i < refill->taken.count; i++) {
        const Column *column = &refill->taken.items[i];
        if (column->queue)
            store_whole(strip, place_in(strip, column->queue, position),
                        column->outside ? pack_of(strip, column->outside)
                                        : numbers_from(strip, position));
    }
    leave_block(strip, inside);
    c_end(strip->emitter, block);
    store_whole(strip, place_in(strip, numbers, position), numbers_from(strip, position));
}

/* Returns the lanes that have an iteration. */
static Pack emit_taking(const Refill *refill, Strip *strip, Pack idle, const char *next)
{
    const char *bits = mask_bits(strip, idle);
    for (size_t i = 0; i < refill->taken.count; i++) {
        const Column *column = &refill->taken.items[i];
        Pack fresh = column->queue ? load_expanding(strip, column->state.type,
                                                    place_in(strip, column->queue, next), bits)
                                   : pack_of(strip, column->outside);
        assign_where(strip, column->state, idle, fresh);
        define_pack(strip, column->inside, column->state);
    }
    c_line(strip->emitter, "%s += __builtin_popcountll(%s);", next, bits);
    Pack count = pack_splat(strip, TYPE_I32, refill->count);
    Pack busy =
        pack_test(strip, "vpc_lt_$T(@0, @1)", PACKS(LIST_LAST(&refill->taken).state, count));
    return mask_resized(strip, busy, idle.type);
}

static void emit_listing(const Refill *refill, Strip *strip, Pack idle, const char *listed)
{
    const char *bits = mask_bits(strip, idle);
    for (size_t i = 0; i < refill->given.count; i++) {
        const Column *column = &refill->given.items[i];
        store_compressing(strip, place_in(strip, column->list, listed),
                          pack_of(strip, column->inside), bits);
    }
    c_line(strip->emitter, "%s += __builtin_popcountll(%s);", listed, bits);
    for (size_t i = 0; i < loop_carried_count(refill->copy); i++)
        pack_assign(strip, refill->taken.items[i].state,
                    pack_of(strip, loop_carried(refill->copy, i)));
}

static void emit_bursts(const Refill *refill)
{
    Emitter *emitter = refill->strip->emitter;
    Strip strip = {.emitter = emitter,
                   .vector = refill->around->first,
                   .lanes = lanes_unknown(emitter->arena, LAYOUT_64_BIT),
                   .length = refill->strip->length};
    for (size_t i = 0; i < refill->taken.count; i++) {
        Column *column = &refill->taken.items[i];
        column->state = pack_zeroed(&strip, slot_type(column->type));
    }
    Pack idle = declare_pack(&strip, TYPE_MASK, constant_mask(emitter->module, true),
                             deciding_width(refill->copy));
    const char *next = c_declare(emitter, "int32_t", "next", "0");
    const char *listed = c_declare(emitter, "int32_t", "listed", "0");

    Block block = c_loop(emitter, "", c_format(emitter, "%s < %s", listed, refill->count), "");
    Pack busy = emit_taking(refill, &strip, idle, next);
    strip.active = mask_value(&strip, busy);
    Pack active = emit_burst(&strip, refill->copy, BURST_ROUNDS);
    pack_assign(&strip, idle, pack_apply(&strip, "@0 & ~@1", PACKS(busy, active)));
    emit_listing(refill, &strip, idle, listed);
    c_end(emitter, block);
}

static void emit_sorting(const Refill *refill)
{
    Emitter *emitter = refill->strip->emitter;
    const char *entry = c_declare(emitter, "int32_t", "entry", "0");
    Block block = c_loop(emitter, "", c_format(emitter, "%s < %s", entry, refill->count),
                         c_format(emitter, "%s++", entry));
    for (const Column *column = refill->given.items; column->table; column++)
        c_line(emitter, "%s[%s[%s]] = %s[%s];", column->table, LIST_LAST(&refill->given).list,
               entry, column->list, entry);
    c_end(emitter, block);
}

/* The C compiler drops what is not needed again. */
static void repeat_head(Strip *strip, bool uniform_only)
{
    for (const Op *op = loop_body(strip->vector)->first; op != strip->refilled; op = op->next)
        if (!op_has(op, TRAIT_CHECK) && !(uniform_only && op_is_varying(op)))
            emit_strip_op(strip, op);
}

static void emit_tails(const Refill *refill, const char *index)
{
    Strip *strip = refill->strip;
    const char *position;
    Block block = loop_over_strips(refill, index, &position);
    StripBlock inside = enter_block(strip);
    repeat_head(strip, false);
    for (const Column *column = refill->given.items; column->table; column++)
        define_pack(
            strip, column->outside,
            load_whole(strip, slot_type(column->type), place_in(strip, column->table, position)));
    for (const Op *op = strip->refilled->next; op->next; op = op->next)
        emit_strip_op(strip, op);
    leave_block(strip, inside);
    c_end(strip->emitter, block);
}

void emit_refilled_block(Strip *strip, const char *index, const char *strips)
{
    Emitter *emitter = strip->emitter;
    unsigned most = BLOCK_LENGTH / strip->length, saving = LEAST_SAVING * strip->length;
    const char *gains =
        c_format(emitter, "%s > %u && %s > %d", strip->gauge, saving, strips, LEAST_STRIPS);
    Block block =
        c_if(emitter, emitter->options->ignore_cost ? c_format(emitter, "%s > 1", strips) : gains);
    Refill refill = {.strip = strip, .around = region_create(emitter->module)};
    refill.count = c_declare(emitter, "int32_t", "count",
                             c_format(emitter, "(%s > %u ? %u : %s - 1) * %u", strips, most, most,
                                      strips, strip->length));
    copy_loop(&refill);
    Value *number = add_taken(&refill, NULL);
    for (size_t i = 0; i < refill.copy->results.count; i++)
        add_given(&refill, op_result(strip->refilled, i), op_result(refill.copy, i));
    add_given(&refill, NULL, number);

    const char *first = c_declare(emitter, "int64_t", "first", index);
    emit_heads(&refill, index);
    repeat_head(strip, true);
    emit_bursts(&refill);
    emit_sorting(&refill);
    c_line(emitter, "%s = %s;", index, first);
    emit_tails(&refill, index);
    c_line(emitter, "%s -= %s / %u;", strips, refill.count, strip->length);
    c_line(emitter, "%s = %u;", strip->gauge, saving);
    c_end(emitter, block);
    region_erase_ops(refill.around);
}
