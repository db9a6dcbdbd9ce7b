/* A vector region as a row of C loops, one for each length of strip and a scalar one for the rest.
 * Between them the region's state is in its carried variables. */
#include <inttypes.h>

#include "phase3/c/vector/strip.h"

typedef void OpEmitter(Strip *strip, const Op *op);

/* `start` comes before the strips of one length, and `finish` after them. */
static const struct {
    OpEmitter *emit, *start, *finish;
} emitters[OPCODE_COUNT] = {
    [OP_LOAD] = {.emit = emit_vector_load},
    [OP_STORE] = {.emit = emit_vector_store},
    [OP_CHECK] = {.emit = emit_vector_check},
    [OP_CHECK_RANGE] = {.emit = emit_vector_check},
    [OP_REDUCE] = {emit_vector_reduce, start_reduce, finish_reduce},
    [OP_CHOOSE] = {emit_vector_choose, start_choose, finish_choose},
    [OP_COUNT] = {.emit = emit_vector_count},
    [OP_PREVIOUS] = {.emit = emit_vector_previous},
    [OP_SERIAL] = {.emit = emit_vector_serial},
    [OP_STOP] = {.emit = emit_vector_stop},
    [OP_IF] = {.emit = emit_inner_if},
    [OP_FOR] = {.emit = emit_inner_for},
    [OP_WHILE] = {.emit = emit_inner_while},
};

void emit_strip_op(Strip *strip, const Op *op)
{
    strip->emitter->function.location = op->location;
    if (!op_is_varying(op)) {
        if (op->opcode == OP_STORE)
            strip->sources = (Map){0};
        emit_op(strip->emitter, op);
    } else if (emitters[op->opcode].emit) {
        strip->mask = running_mask(strip, op);
        emitters[op->opcode].emit(strip, op);
    } else if (is_regular(strip, op_result(op, 0))) {
        emit_regular(strip, op);
    } else if (!op_has(op, TRAIT_ADDRESS)) {
        emit_vector_arithmetic(strip, op);
    }
}

void emit_strip_ops(Strip *strip, const Region *region)
{
    for (const Op *op = region->first; op != region->last; op = op->next)
        emit_strip_op(strip, op);
}

static void emit_strip(Strip *strip)
{
    StripBlock inside = enter_block(strip);
    read_from_sliders(strip);
    emit_strip_ops(strip, loop_body(strip->vector));
    leave_block(strip, inside);
    strip->emitter->function.location = strip->vector->location;
}

static void start_strips(Strip *strip)
{
    FOR_EACH_OP(op, loop_body(strip->vector))
        if (emitters[op->opcode].start)
            emitters[op->opcode].start(strip, op);
}

static void finish_strips(Strip *strip)
{
    FOR_EACH_OP(op, loop_body(strip->vector))
        if (emitters[op->opcode].finish)
            emitters[op->opcode].finish(strip, op);
}

const char *c_advance(Emitter *emitter, const Op *vector, const char *index, unsigned lanes)
{
    int64_t distance = (int64_t)((uint64_t)loop_step(vector) * lanes);
    return c_format(emitter, "%s += %s", index, c_integer(emitter, TYPE_I64, distance));
}

/* `left` holds the number of iterations that are still to run. */
static void emit_stage(Strip *strip, const char *index, const char *left)
{
    Emitter *emitter = strip->emitter;
    const Value *safe = vector_safe_length(strip->vector);
    const char *runs = c_format(emitter, "%s >= %u", left, strip->length);
    if (safe->kind != VALUE_CONSTANT)
        runs = c_format(emitter, "%s && %s >= %u", runs, c_value(emitter, safe), strip->length);
    Block stage = c_if(emitter, runs);
    strip->start = c_declare(emitter, "int64_t", "start", index);
    const char *strips = strip->strips =
        c_declare(emitter, "uint64_t", "strips", c_format(emitter, "%s / %u", left, strip->length));
    strip->end = c_temporary(emitter, "end");
    start_strips(strip);
    start_working_ahead(strip);
    start_sliders(strip);

    const char *step = c_advance(emitter, strip->vector, index, strip->length);
    if (strip->refilled)
        strip->gauge = c_declare(emitter, "int64_t", "gauge", "0");
    if (strip->copies > 1)
        c_unroll(emitter, strip->copies);
    Block loop = c_loop(emitter, "", c_format(emitter, "%s > 0", strips),
                        c_format(emitter, "%s--, %s", strips, step));
    if (strip->refilled)
        emit_refilled_block(strip, index, strips);
    if (strip->early.count > 0)
        emit_strip_working_ahead(strip, index);
    else
        emit_strip(strip);
    c_end(emitter, loop);
    c_line(emitter, "%s: %s = %s %% %u + %s * %u;", strip->end, left, left, strip->length, strips,
           strip->length);
    finish_strips(strip);
    c_end(emitter, stage);
}

static void emit_partial_strip(Emitter *emitter, const Op *vector, const Lanes *lanes,
                               unsigned length, const char *filled)
{
    Strip strip = {
        .emitter = emitter, .vector = vector, .lanes = lanes, .length = length, .filled = filled};
    Type width = integer_of_size(emitter->options->cpu->machine.register_bytes / length);
    Pack numbers = lane_multiples(&strip, width, 1), count = pack_splat(&strip, width, filled);
    strip.active =
        mask_value(&strip, pack_test(&strip, "vpc_lt_$T(@0, @1)", PACKS(numbers, count)));
    start_strips(&strip);
    emit_strip(&strip);
    finish_strips(&strip);
}

static const char *declare_trips(Emitter *emitter, const Op *vector, const char *index)
{
    const char *last = c_value(emitter, loop_last(vector));
    int64_t step = loop_step(vector);
    const char *low = step > 0 ? index : last, *high = step > 0 ? last : index;
    return c_declare(emitter, "uint64_t", "left",
                     c_primitive(emitter, "trips", UNTYPED, "%s <= %s, %s - %s, %" PRIu64 "U", low,
                                 high, high, low, step > 0 ? (uint64_t)step : -(uint64_t)step));
}

static void emit_single_lanes(Emitter *emitter, const Op *vector, const char *index,
                              const char *count)
{
    c_unroll(emitter, 1);
    Block loop = c_loop(emitter, "", c_format(emitter, "%s > 0", count),
                        c_format(emitter, "%s--, %s", count, c_advance(emitter, vector, index, 1)));
    emit_loop_body(emitter, vector);
    c_end(emitter, loop);
}

void compute_from_index(Emitter *emitter, const Op *vector, const Value *value)
{
    if (value->kind != VALUE_RESULT || !value_is_inside(value, vector))
        return;
    for (size_t i = 0; i < value->op->operands.count; i++)
        compute_from_index(emitter, vector, op_operand(value->op, i));
    emit_pure(emitter, value->op);
}

static void emit_head(Emitter *emitter, const Op *vector, const Lanes *lanes, const StripPlan *plan,
                      const char *index, const char *left)
{
    const Value *place = op_operand(plan->aligned, 0);
    unsigned registers = plan->has_partial_head ? PARTIAL_HEAD_REGISTERS : ALIGNED_REGISTERS;
    Block block = c_if(emitter, c_format(emitter, "%s >= %u", left, registers * plan->alignment));
    compute_from_index(emitter, vector, place);
    const char *element = c_format(emitter, "(uintptr_t)%s / %u", c_value(emitter, place),
                                   c_type_size(place->shape->type));
    const char *distance = access_kind(lanes, plan->aligned) == ACCESS_ASCENDING ? "0 -" : "1 +";
    const char *head =
        c_declare(emitter, "uint64_t", "head",
                  c_format(emitter, "(%s %s) %% %u", distance, element, plan->alignment));
    c_line(emitter, "%s -= %s;", left, head);
    if (plan->has_partial_head) {
        Block any = c_if(emitter, head);
        emit_partial_strip(emitter, vector, lanes, plan->alignment, head);
        c_line(emitter, "%s += %s * %s;", index, c_integer(emitter, TYPE_I64, loop_step(vector)),
               head);
        c_end(emitter, any);
    } else {
        emit_single_lanes(emitter, vector, index, head);
    }
    c_end(emitter, block);
}

void emit_vector(Emitter *emitter, const Op *vector)
{
    const Lanes *lanes = lanes_analyze(emitter->arena, vector, LAYOUT_64_BIT);
    StripPlan plan = plan_strips(vector, lanes, &emitter->options->cpu->machine);
    declare_carried(emitter, vector);
    const char *index = declare_index(emitter, vector);
    const char *left = declare_trips(emitter, vector, index);
    const char *label = declare_exit_label(emitter, vector);
    if (plan.aligned)
        emit_head(emitter, vector, lanes, &plan, index, left);
    for (size_t i = 0; i < plan.count; i++) {
        Strip strip = {.emitter = emitter,
                       .vector = vector,
                       .lanes = lanes,
                       .length = plan.lengths[i],
                       .copies = i == 0 ? plan.copies : 1,
                       .is_mirrored = plan.is_mirrored,
                       .refilled = i == 0 ? plan.refilled : NULL};
        emit_stage(&strip, index, left);
    }
    if (plan.partial_length) { /* one lane is done sooner by scalar code */
        Block block = c_if(emitter, c_format(emitter, "%s > 1", left));
        emit_partial_strip(emitter, vector, lanes, plan.partial_length, left);
        c_line(emitter, "goto %s;", label);
        c_end(emitter, block);
    }
    emit_single_lanes(emitter, vector, index, left);
    c_line(emitter, "%s:;", label);
}
