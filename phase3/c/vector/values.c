/* The values of a strip in whatever form an op asks for: as a pack, as a mask of some width, as
 * bits, or one lane at a time. Each form is made when it is first needed. */
#include <inttypes.h>

#include "phase3/c/vector/strip.h"

static LaneForm form_of(const Strip *strip, const Value *value)
{
    return lane_form(strip->lanes, value);
}

bool is_regular(const Strip *strip, const Value *value)
{
    return form_of(strip, value).kind != LANES_IRREGULAR;
}

static const char *c_stride(Strip *strip, const Value *value)
{
    LaneForm form = form_of(strip, value);
    if (form.kind == LANES_STRIDED)
        return map_get(&strip->strides, value);
    return c_integer(strip->emitter, value->type, form.stride);
}

static const char *run_time_stride(Strip *strip, const Op *op)
{
    Emitter *emitter = strip->emitter;
    Type type = op_result(op, 0)->type;
    bool scales = op->opcode == OP_MUL || op->opcode == OP_SHL;
    const char *terms[2] = {NULL, NULL};
    for (size_t i = 0; i < op->operands.count; i++) {
        const Value *operand = op_operand(op, i);
        terms[i] =
            scales && !operand->varying ? c_value(emitter, operand) : c_stride(strip, operand);
    }
    if (op_has(op, TRAIT_CONVERSION))
        return terms[0];
    return c_arithmetic(emitter, op->opcode == OP_NOT ? OP_NEG : op->opcode, type, terms[0],
                        terms[1]);
}

void emit_regular(Strip *strip, const Op *op)
{
    const Value *result = op_result(op, 0);
    emit_pure(strip->emitter, op);
    if (result->type != TYPE_REFERENCE && form_of(strip, result).kind == LANES_STRIDED)
        strip_remember(
            strip, &strip->strides, result,
            c_declare(strip->emitter, c_type(result->type), "stride", run_time_stride(strip, op)));
}

const char *to_slot_type(Strip *strip, Type type, const char *scalar)
{
    return type == TYPE_POINTER ? c_format(strip->emitter, "((int64_t)%s)", scalar) : scalar;
}

const char *from_slot_type(Strip *strip, Type type, const char *slot)
{
    if (type == slot_type(type))
        return slot;
    return c_format(strip->emitter, "((%s)%s)", c_type(type), slot);
}

unsigned slot_of(const Strip *strip, unsigned lane)
{
    return strip->is_mirrored ? strip->length - 1 - lane : lane;
}

static const char *c_lane_number(Strip *strip, Lane lane)
{
    return lane.variable ? lane.variable : c_format(strip->emitter, "%u", lane.number);
}

const char *c_slot(Strip *strip, Lane lane)
{
    if (!lane.variable)
        return c_format(strip->emitter, "%u", slot_of(strip, lane.number));
    if (!strip->is_mirrored)
        return lane.variable;
    return c_format(strip->emitter, "(%u - %s)", strip->length - 1, lane.variable);
}

Lane extreme_lane(Strip *strip, const char *bits, bool is_last)
{
    Emitter *emitter = strip->emitter;
    bool is_highest = is_last != strip->is_mirrored;
    Lane slot = {
        .variable = c_format(
            emitter, is_highest ? "(63 - __builtin_clzll(%s))" : "__builtin_ctzll(%s)", bits)};
    return (Lane){.variable = c_declare(emitter, "int64_t", "lane", c_slot(strip, slot))};
}

void define_pack(Strip *strip, const Value *value, Pack pack)
{
    if (value->type == TYPE_MASK && !pack.is_mask)
        pack = pack_test(strip, "~vpc_eq_$T(@0, ($V){0})", &pack, 1);
    remember_pack(strip, &strip->packs, value, pack);
}

Pack defined_pack(const Strip *strip, const Value *value)
{
    return *(const Pack *)map_get(&strip->packs, value);
}

Pack lane_multiples(Strip *strip, Type type, int64_t factor)
{
    const char *slots[STRIP_LIMIT];
    for (unsigned slot = 0; slot < strip->length; slot++)
        slots[slot] = c_integer(strip->emitter, type,
                                wrap_integer(type, (uint64_t)factor * slot_of(strip, slot)));
    return pack_from_slots(strip, type, slots);
}

static Pack regular_pack(Strip *strip, const Value *value)
{
    Type type = slot_type(value->type);
    LaneForm form = form_of(strip, value);
    if (form.kind == LANES_CURSOR) {
        const char *slots[STRIP_LIMIT];
        for (unsigned lane = 0; lane < strip->length; lane++)
            slots[slot_of(strip, lane)] = c_lane(strip, value, (Lane){.number = lane});
        return pack_from_slots(strip, type, slots);
    }
    const char *first = to_slot_type(strip, value->type, c_value(strip->emitter, value));
    Pack start = pack_splat(strip, type, first);
    if (form.kind == LANES_UNIFORM)
        return start;
    Pack steps = lane_multiples(strip, type, form.kind == LANES_LINEAR ? form.stride : 1);
    if (form.kind == LANES_STRIDED)
        steps =
            pack_arithmetic(strip, OP_MUL, steps, pack_splat(strip, type, c_stride(strip, value)));
    return pack_arithmetic(strip, OP_ADD, start, steps);
}

Pack pack_of(Strip *strip, const Value *value)
{
    if (value->type == TYPE_MASK && value->varying)
        return mask_as_integers(strip, mask_of(strip, value, TYPE_I8));
    if (!map_get(&strip->packs, value))
        remember_pack(strip, &strip->packs, value, regular_pack(strip, value));
    return defined_pack(strip, value);
}

Type mask_width(const Strip *strip, const Value *mask)
{
    return mask->varying ? defined_pack(strip, mask).type : TYPE_COUNT;
}

static Pack uniform_mask(Strip *strip, const Value *mask, Type type)
{
    Emitter *emitter = strip->emitter;
    return pack_repeated(strip, type, true,
                         c_primitive(emitter, "mask_splat", type, "%s", c_value(emitter, mask)));
}

bool can_reload_bytes(const Strip *strip, const Value *value, Type type)
{
    return c_type_size(value->type) == 1 && type >= TYPE_I32 && map_get(&strip->sources, value) &&
           strip->length >= register_slots(strip, type);
}

Pack reloaded_bytes(Strip *strip, const Value *value, Type type)
{
    const char *source = map_get(&strip->sources, value);
    Pack pack = pack_create(strip, type, value->type == TYPE_MASK);
    for (unsigned part = 0; part < pack.count; part++)
        pack_set(strip, pack, part,
                 c_primitive(strip->emitter, pack.is_mask ? "load_truths" : "load_bytes", type,
                             "%s + %u", source, part * register_slots(strip, type)));
    return pack;
}

static Pack converted_mask(Strip *strip, const Value *mask, Type width)
{
    if (!mask->varying)
        return uniform_mask(strip, mask, width);
    if (can_reload_bytes(strip, mask, width))
        return reloaded_bytes(strip, mask, width);
    return mask_resized(strip, defined_pack(strip, mask), width);
}

Pack mask_of(Strip *strip, const Value *mask, Type type)
{
    Type width = integer_like(type);
    if (!map_get(&strip->masks[width], mask))
        remember_pack(strip, &strip->masks[width], mask, converted_mask(strip, mask, width));
    return *(const Pack *)map_get(&strip->masks[width], mask);
}

const char *bits_of(Strip *strip, const Value *mask)
{
    if (!mask->varying)
        return c_format(strip->emitter, "(%s ? %#" PRIx64 "UL : 0)", c_value(strip->emitter, mask),
                        all_slots(strip));
    if (!map_get(&strip->bits, mask))
        strip_remember(strip, &strip->bits, mask,
                       mask_bits(strip, mask_of(strip, mask, mask_width(strip, mask))));
    return map_get(&strip->bits, mask);
}

void prepare_lanes(Strip *strip, const Value *value)
{
    if (is_regular(strip, value))
        return;
    if (value->type == TYPE_MASK) {
        bits_of(strip, value);
    } else if (value->type == TYPE_REFERENCE) {
        for (size_t i = 0; i < value->op->operands.count; i++)
            prepare_lanes(strip, op_operand(value->op, i));
    } else if (!map_get(&strip->spills, value)) {
        strip_remember(strip, &strip->spills, value, pack_spilled(strip, pack_of(strip, value)));
    }
}

static const char *regular_lane(Strip *strip, const Value *value, Lane lane)
{
    Emitter *emitter = strip->emitter;
    LaneForm form = form_of(strip, value);
    const char *steps = c_lane_number(strip, lane);
    if (form.kind == LANES_CURSOR)
        steps = c_format(emitter, "__builtin_popcountll(%s & ((1UL << %s) - 1))",
                         bits_of(strip, op_mask(form.cursor)), steps);
    return c_format(emitter, "((%s)(%s + %s * %s))", c_type(value->type), c_value(emitter, value),
                    steps, c_stride(strip, value));
}

static const char *wide_lane(Strip *strip, const Value *value, Lane lane)
{
    Emitter *emitter = strip->emitter;
    if (value != loop_index(strip->vector))
        return c_format(emitter, "((int64_t)%s)", c_lane(strip, value, lane));
    return c_format(
        emitter, "(%s + %s * %s)", (const char *)map_get(&emitter->function.wide, value),
        c_lane_number(strip, lane), c_integer(emitter, TYPE_I64, loop_step(strip->vector)));
}

/* The address of an element may depend on the bounds of a view further up. So the varying bounds of
 * the whole chain are bound to the lane before any of its addresses is written. */
static const char *reference_lane(Strip *strip, const Value *reference, Lane lane)
{
    Emitter *emitter = strip->emitter;
    LaneForm form = form_of(strip, reference);
    if (form.kind == LANES_LINEAR)
        return c_format(emitter, "(%s + %s * %s)", c_value(emitter, reference),
                        c_lane_number(strip, lane), c_integer(emitter, TYPE_I64, form.stride));

    const Op *op = reference->op;
    const char *base = c_lane(strip, op_operand(op, 0), lane);
    const char *subscript =
        op->opcode == OP_ELEMENT ? wide_lane(strip, op_operand(op, 1), lane) : NULL;
    size_t mark = strip_mark(strip);
    const Value *part = reference;
    while (value_made_by(part, OP_ELEMENT))
        part = reference_parent(part);
    if (part != reference && value_made_by(part, OP_VIEW) && part->varying)
        bind_inputs(strip, part->op, lane);
    strip_remember(strip, &emitter->function.values, op_operand(op, 0), base);
    const char *address = c_address(emitter, op, subscript);
    strip_forget(strip, mark);
    return address;
}

const char *c_lane(Strip *strip, const Value *value, Lane lane)
{
    Emitter *emitter = strip->emitter;
    if (!value->varying)
        return c_value(emitter, value);
    if (value->type == TYPE_REFERENCE)
        return reference_lane(strip, value, lane);
    if (is_regular(strip, value))
        return regular_lane(strip, value, lane);
    if (value->type == TYPE_MASK)
        return c_format(emitter, "((bool)(%s >> %s & 1))", bits_of(strip, value),
                        c_slot(strip, lane));

    Type type = slot_type(value->type);
    const char *source = map_get(&strip->sources, value);
    if (source)
        return c_format(emitter, "(%s)",
                        c_memory(emitter, value->type,
                                 c_format(emitter, "(%s + %s * %u)", source, c_slot(strip, lane),
                                          c_type_size(type))));
    if (lane.variable) {
        prepare_lanes(strip, value);
        const char *slots = map_get(&strip->spills, value);
        return from_slot_type(strip, value->type,
                              c_format(emitter, "%s[%s]", slots, c_slot(strip, lane)));
    }
    return from_slot_type(strip, value->type,
                          pack_slot(strip, pack_of(strip, value), slot_of(strip, lane.number)));
}

static void add_inputs(Arena *arena, ValueList *inputs, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (op_input(op, i)->varying)
            LIST_PUSH(arena, inputs, op_input(op, i));
}

ValueList varying_inputs(Strip *strip, const Op *op)
{
    ValueList inputs = {0};
    add_inputs(strip->emitter->arena, &inputs, op);
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            add_inputs(strip->emitter->arena, &inputs, inner);
    return inputs;
}

/* A lane of a regular value is written in terms of its first, so all are found before any is bound.
 */
void bind_inputs(Strip *strip, const Op *op, Lane lane)
{
    Function *function = &strip->emitter->function;
    ValueList inputs = varying_inputs(strip, op);
    const char **texts = NEW_ARRAY(strip->emitter->arena, const char *, inputs.count);
    for (size_t i = 0; i < inputs.count; i++)
        texts[i] = c_lane(strip, inputs.items[i], lane);
    const Value *index = loop_index(strip->vector);
    strip_remember(strip, &function->wide, index, wide_lane(strip, index, lane));
    for (size_t i = 0; i < inputs.count; i++)
        strip_remember(strip, &function->values, inputs.items[i], texts[i]);
}
