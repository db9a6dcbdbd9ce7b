/* Values in the registers of the vector unit, and their way there and back. */
#include <limits.h>
#include <string.h>

#include "targets/s3800/generate/vector/strip.h"

static LaneType lane_type(Type type)
{
    static const LaneType types[TYPE_COUNT] = {
        [TYPE_MASK] = LANE_B, [TYPE_I8] = LANE_B,  [TYPE_I16] = LANE_H, [TYPE_I32] = LANE_W,
        [TYPE_I64] = LANE_G,  [TYPE_F32] = LANE_E, [TYPE_F64] = LANE_D, [TYPE_POINTER] = LANE_W};
    return types[type];
}

Instruction *put_in_lanes(Selector *selector, Mnemonic mnemonic, Type type, Register *mask,
                          const Operand *operands, size_t count)
{
    Operand all[S3800_MAX_OPERANDS + 1];
    memcpy(all, operands, count * sizeof *operands);
    if (mask)
        all[count++] = reading(mask);
    Instruction *instruction = add_instruction(&selector->at, mnemonic, all, count);
    instruction->type = lane_type(type);
    return instruction;
}

Register *lanes_from(Selector *selector, Mnemonic mnemonic, Type type, Register *first,
                     Register *second, Register *third)
{
    bool gives_mask = instruction_table[mnemonic].operands[0] == 'M';
    Register *result = new_register(selector, gives_mask ? FILE_MASK : FILE_VECTOR);
    const Operand operands[] = {writing(result), reading(first), reading(second), reading(third)};
    put_in_lanes(selector, mnemonic, type, NULL, operands, third ? 4 : second ? 3 : 2);
    return result;
}

Varying *varying_of(const Selector *selector, const Value *value)
{
    return map_get(&selector->strip->varyings, value);
}

Varying *bind_lanes(Selector *selector, const Value *value, Register *reg)
{
    Varying *varying = NEW(selector->arena, Varying);
    varying->reg = reg;
    map_put(selector->arena, &selector->strip->varyings, value, varying);
    return varying;
}

static Register *register_for(const Selector *selector, const Value *value)
{
    return new_register(selector, value->type == TYPE_MASK ? FILE_MASK : FILE_VECTOR);
}

/* The note keeps its lifetime from reaching back past a first write that merges. */
void declare_lanes(Selector *selector, const Value *value)
{
    add_note(&selector->at, bind_lanes(selector, value, register_for(selector, value))->reg);
}

Register *constant_in_unit(Selector *selector, Type type, Scalar constant)
{
    return compute_from_place(selector, INSTRUCTION_VLS, FILE_SCALAR,
                              doubleword_literal(selector->arena, type, constant));
}

static Register *set_up(Selector *selector, Mnemonic mnemonic, Register *source, Register *high)
{
    Computation computation = {.key = {mnemonic, source, high}, .file = FILE_SCALAR};
    if (!begin_computation(selector, &computation))
        return computation.result;
    if (high) {
        add_copy(&selector->at, general(selector, ODD_REGISTER), source);
        source = general(selector, EVEN_REGISTER);
        add_copy(&selector->at, source, high);
    }
    PUT(selector, mnemonic, writing(computation.result), reading(source));
    end_computation(selector, &computation);
    return computation.result;
}

Register *word_in_unit(Selector *selector, Word word)
{
    return word.reg ? set_up(selector, INSTRUCTION_VLSR, word_register(selector, word), NULL)
                    : constant_in_unit(selector, TYPE_I32, (Scalar){.integer = word.offset});
}

Register *datum_in_unit(Selector *selector, Type type, Datum datum)
{
    if (type_is_real(type))
        return set_up(selector, INSTRUCTION_VLSF, datum.real, NULL);
    if (type != TYPE_I64 || datum.is_extended)
        return word_in_unit(selector, datum.low);
    Register *low = word_register(selector, datum.low);
    return set_up(selector, INSTRUCTION_VLSP, low, word_register(selector, datum.high));
}

Datum datum_from_unit(Selector *selector, Type type, Register *scalar)
{
    if (type == TYPE_I64) {
        Register *even = general(selector, EVEN_REGISTER);
        PUT(selector, INSTRUCTION_VRSP, writing(even), reading(scalar));
        return copy_of_datum(selector, type,
                             (Datum){.low.reg = general(selector, ODD_REGISTER), .high.reg = even});
    }
    Datum datum = new_datum(selector, type);
    PUT(selector, datum.real ? INSTRUCTION_VRSF : INSTRUCTION_VRSR,
        writing(datum.real ? datum.real : datum.low.reg), reading(scalar));
    return datum;
}

static Register *uniform_register(Selector *selector, const Value *value)
{
    return value->kind == VALUE_CONSTANT
               ? constant_in_unit(selector, value->type, value->constant)
               : datum_in_unit(selector, value->type, datum_of(selector, value));
}

/* From a table of two masks, since loading one takes no pipe. */
static Register *uniform_mask(Selector *selector, const Value *value)
{
    if (value_equals(value, 1))
        return all_lanes(selector);
    Word offset = word_with(selector, OP_MUL, word_of(selector, value), S3800_LANES / CHAR_BIT);
    Address row = address_plus(selector, (Address){.symbol = "vpc.masks"}, offset);
    Register *mask = new_register(selector, FILE_MASK);
    PUT(selector, INSTRUCTION_VLM, writing(mask), fetching(unindexed_place_at(selector, row)));
    return mask;
}

Register *lanes_register(Selector *selector, const Value *value)
{
    if (value->varying)
        return varying_of(selector, value)->reg;
    return (value->type == TYPE_MASK ? uniform_mask : uniform_register)(selector, value);
}

Register *numeric_register(Selector *selector, const Value *value)
{
    if (!value->varying)
        return uniform_register(selector, value);
    Register *reg = varying_of(selector, value)->reg;
    if (value->type != TYPE_MASK)
        return reg;
    Register *one = word_in_unit(selector, constant_word(1));
    return lanes_from(selector, INSTRUCTION_VSEL, TYPE_MASK, reg, one,
                      word_in_unit(selector, constant_word(0)));
}

void bind_numeric(Selector *selector, const Value *value, Register *reg)
{
    if (value->type == TYPE_MASK)
        reg = lanes_from(selector, INSTRUCTION_VCNE, TYPE_I8, reg,
                         word_in_unit(selector, constant_word(0)), NULL);
    bind_lanes(selector, value, reg);
}

Register *copy_of_lanes(Selector *selector, const Value *value)
{
    Register *copy = register_for(selector, value);
    add_copy(&selector->at, copy, lanes_register(selector, value));
    return copy;
}

Register *all_lanes(const Selector *selector)
{
    return fixed_register(selector->procedure, FILE_MASK, 0);
}

Register *lanes_within(Selector *selector, Register *mask, Register *condition)
{
    return mask ? lanes_from(selector, INSTRUCTION_VMAND, TYPE_MASK, mask, condition, NULL)
                : condition;
}

Register *lanes_without(Selector *selector, Register *mask, Register *condition)
{
    return lanes_from(selector, INSTRUCTION_VMANDN, TYPE_MASK, mask ? mask : all_lanes(selector),
                      condition, NULL);
}

Register *lanes_where(Selector *selector, Register *mask, const Value *condition, bool sense)
{
    const Op *negation = condition->varying ? value_made_by(condition, OP_NOT) : NULL;
    if (negation)
        return lanes_where(selector, mask, op_operand(negation, 0), !sense);
    return (sense ? lanes_within : lanes_without)(selector, mask,
                                                  lanes_register(selector, condition));
}

Register *enabled_lanes(Selector *selector, const Op *op)
{
    Register *active = selector->strip->active;
    return op->mask ? lanes_where(selector, active, op_mask(op), true) : active;
}
