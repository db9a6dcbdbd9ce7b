/* sin, cos, exp, ln and arctan in a strip. */
#include "phase3/c/vector/strip.h"

static Pack call_for_each_lane(Strip *strip, const Op *op)
{
    Type type = op_result(op, 0)->type;
    const char *slots[STRIP_LIMIT];
    for (unsigned lane = 0; lane < strip->length; lane++) {
        const char *argument = c_lane(strip, op_operand(op, 0), (Lane){.number = lane});
        slots[slot_of(strip, lane)] =
            c_arithmetic(strip->emitter, op->opcode, type, argument, NULL);
    }
    return pack_from_slots(strip, type, slots);
}

static Pack call_for_each_register(Strip *strip, const Op *op, const char *kind)
{
    Pack arguments = pack_of(strip, op_operand(op, 0));
    const char *name = opcode_table[op->opcode].name;
    return pack_apply(strip, c_format(strip->emitter, "vpc_%s_%s_$T(@0)", kind, name), &arguments,
                      1);
}

/* See exact_maths.prelude. One loop takes the doubtful lanes of the whole strip, since the
 * processor cannot foresee its end. */
static Pack call_for_doubtful_lanes(Strip *strip, const Op *op)
{
    Emitter *emitter = strip->emitter;
    Pack clear = call_for_each_register(strip, op, "clear");
    const char *bits = mask_bits(strip, pack_test(strip, "~vpc_eq_$T(@0, @0)", &clear, 1));
    const char *arguments = pack_spilled(strip, pack_of(strip, op_operand(op, 0)));
    const char *results = pack_spilled(strip, clear);

    Block loop = c_loop(emitter, "", bits, c_format(emitter, "%s &= %s - 1", bits, bits));
    const char *slot =
        c_declare(emitter, "int", "slot", c_format(emitter, "__builtin_ctzll(%s)", bits));
    const char *argument = c_format(emitter, "%s[%s]", arguments, slot);
    c_line(emitter, "%s[%s] = %s;", results, slot,
           c_arithmetic(emitter, op->opcode, clear.type, argument, NULL));
    c_end(emitter, loop);
    return load_whole(strip, clear.type, c_format(emitter, "(vpc_address)%s", results));
}

Pack library_calls(Strip *strip, const Op *op)
{
    if (strip->emitter->options->fast_reals && op_result(op, 0)->type == TYPE_F64)
        return call_for_each_register(strip, op, "fast");
    bool fills_register = strip->length >= register_slots(strip, TYPE_F64);
    return fills_register && has_exact_vector_form(strip_machine(strip), op)
               ? call_for_doubtful_lanes(strip, op)
               : call_for_each_lane(strip, op);
}
