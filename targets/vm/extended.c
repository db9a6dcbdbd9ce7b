/* The ops on 80-bit reals, which a Scalar cannot hold. They are the host's long doubles. */
#include "targets/vm/processor.h"

#include <math.h>
#include <string.h>

#include "runtime/runtime.h"

Slot extended_slot(long double real)
{
    Slot slot = {0};
    memcpy(slot.extended, &real, sizeof slot.extended);
    return slot;
}

long double slot_extended(const Slot *slot)
{
    long double real = 0;
    memcpy(&real, slot->extended, sizeof slot->extended);
    return real;
}

static long double arithmetic(Opcode opcode, long double a, long double b)
{
    static long double (*const FUNCTIONS[OPCODE_COUNT])(long double) = {[OP_ABS] = fabsl,
                                                                        [OP_SQRT] = sqrtl,
                                                                        [OP_SIN] = vpc_sin_extended,
                                                                        [OP_COS] = vpc_cos_extended,
                                                                        [OP_EXP] = vpc_exp_extended,
                                                                        [OP_LN] = vpc_ln_extended,
                                                                        [OP_ARCTAN] =
                                                                            vpc_arctan_extended};
    switch (opcode) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_DIV:
        return a / b;
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a > b ? a : b;
    case OP_NEG:
        return -a;
    default:
        return FUNCTIONS[opcode](a);
    }
}

static bool comparison(Opcode opcode, long double a, long double b)
{
    if (opcode == OP_EQ || opcode == OP_NE)
        return (a == b) == (opcode == OP_EQ);
    return opcode == OP_LT ? a < b : a <= b;
}

static Scalar narrowed(const Processor *processor, Opcode opcode, long double real, Type to)
{
    if (opcode == OP_TO_REAL)
        return (Scalar){.real = to == TYPE_F32 ? (float)real : (double)real};
    long double whole = opcode == OP_ROUND ? roundl(real) : truncl(real);
    return whole >= type_least(to) && whole <= type_greatest(to)
               ? (Scalar){.integer = (int64_t)whole}
               : poison(processor, to);
}

static Slot compute(const Processor *processor, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    const Slot *first = operand_slot(processor, instruction, 0);
    if (opcode == OP_SELECT)
        return *operand_slot(processor, instruction, first->scalar.integer ? 1 : 2);
    if (instruction->type != TYPE_F80)
        return type_is_real(instruction->type) ? extended_slot(first->scalar.real)
                                               : extended_slot(first->scalar.integer);

    long double a = slot_extended(first);
    long double b =
        slot_extended(operand_slot(processor, instruction, opcode_table[opcode].operand_count - 1));
    if (opcode_has(opcode, TRAIT_CONVERSION))
        return (Slot){narrowed(processor, opcode, a, op_result(instruction->op, 0)->type)};
    if (opcode_has(opcode, TRAIT_COMPARISON))
        return (Slot){.scalar.integer = comparison(opcode, a, b)};
    return extended_slot(arithmetic(opcode, a, b));
}

void run_extended(Processor *processor, const Instruction *instruction)
{
    if (instruction->opcode != OP_LOAD && instruction->opcode != OP_STORE) {
        *result_slot(processor, instruction, 0) = compute(processor, instruction);
    } else if (is_enabled(processor, instruction)) {
        void *place = access_operand(processor, instruction, 0, EXTENDED_BYTES);
        if (instruction->opcode == OP_LOAD)
            memcpy(result_slot(processor, instruction, 0)->extended, place, EXTENDED_BYTES);
        else
            memcpy(place, operand_slot(processor, instruction, 1)->extended, EXTENDED_BYTES);
    }
}
