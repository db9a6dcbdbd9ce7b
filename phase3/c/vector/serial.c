/* An op as a C loop over the lanes of a strip: a `serial`, or the slow path of another op. */
#include "ir/builder.h"
#include "phase3/c/vector/strip.h"

/* The lanes of a `serial` are unrolled if that gives no more ops than this. */
enum { UNROLLED_OPS = 160 };

static Pack collected(Strip *strip, Type type, const char *array)
{
    const char *slots[STRIP_LIMIT];
    for (unsigned slot = 0; slot < strip->length; slot++)
        slots[slot] = c_format(strip->emitter, "%s[%u]", array, slot);
    return pack_from_slots(strip, type, slots);
}

/* `outputs` has an array for each varying result. */
static void emit_lane(Strip *strip, const Op *op, Lane lane, const char *const *outputs)
{
    Emitter *emitter = strip->emitter;
    size_t mark = strip_mark(strip);
    bind_inputs(strip, op, lane);
    emit_op(emitter, op);
    for (size_t i = 0; i < op->results.count; i++) {
        const Value *result = op_result(op, i);
        const char *value = c_value(emitter, result);
        if (result->varying)
            c_line(emitter, "%s[%s] = %s;", outputs[i], c_slot(strip, lane),
                   to_slot_type(strip, result->type, value));
        else
            c_line(emitter, "%s = %s;", c_operand(emitter, op, i), value);
    }
    strip_forget(strip, mark);
}

static void emit_active_lane(Strip *strip, const Op *op, Lane lane, const char *const *outputs)
{
    if (!strip->active) {
        emit_lane(strip, op, lane, outputs);
        return;
    }
    Block block = c_if(strip->emitter, c_lane(strip, strip->active, lane));
    emit_lane(strip, op, lane, outputs);
    c_end(strip->emitter, block);
}

void emit_lane_by_lane(Strip *strip, const Op *op)
{
    Emitter *emitter = strip->emitter;
    bool is_serial = op->opcode == OP_SERIAL;
    if (is_serial || op->opcode == OP_STORE)
        strip->sources = (Map){0};
    ValueList inputs = varying_inputs(strip, op);
    for (size_t i = 0; i < inputs.count; i++)
        prepare_lanes(strip, inputs.items[i]);
    if (strip->active)
        prepare_lanes(strip, strip->active);

    const char **outputs = NEW_ARRAY(emitter->arena, const char *, op->results.count);
    for (size_t i = is_serial ? op_state_count(op) : 0; i < op->results.count; i++) {
        outputs[i] = c_temporary(emitter, "lanes");
        c_line(emitter, "%s %s[%u] = {0};", c_type(slot_type(op_result(op, i)->type)), outputs[i],
               strip->length);
    }

    const char *lane = c_temporary(emitter, "lane");
    bool is_small = is_serial && region_size(op_region(op, 0)) * strip->length <= UNROLLED_OPS;
    c_unroll(emitter, is_small ? strip->length : 1);
    Block loop =
        c_loop(emitter, c_format(emitter, "int64_t %s = 0", lane),
               c_format(emitter, "%s < %u", lane, strip->length), c_format(emitter, "%s++", lane));
    emit_active_lane(strip, op, (Lane){.variable = lane}, outputs);
    c_end(emitter, loop);

    for (size_t i = 0; i < op->results.count; i++) {
        const Value *result = op_result(op, i);
        if (outputs[i])
            define_pack(strip, result, collected(strip, slot_type(result->type), outputs[i]));
    }
}
