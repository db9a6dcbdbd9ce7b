/* Arithmetic and checks, on scalars or on one lane. */
#include "targets/vm/processor.h"

#include <math.h>

#include "ir/builder.h"
#include "ir/evaluate.h"
#include "runtime/runtime.h"

/* A real that does not fit evaluates to the least integer, as it does on much hardware. */
static Scalar convert(const Processor *processor, const Instruction *instruction, Scalar operand)
{
    Type to = op_result(instruction->op, 0)->type;
    Scalar result = evaluate_conversion(instruction->opcode, instruction->type, to, operand);
    if (instruction->opcode != OP_TRUNCATE && instruction->opcode != OP_ROUND)
        return result;
    return fabs(operand.real - (double)result.integer) < 1 ? result : poison(processor, to);
}

/* The operands from `first` on go into the message. */
static _Noreturn void fail_check(const Processor *processor, const Instruction *check, size_t first)
{
    int64_t values[CHECK_VALUE_LIMIT] = {0};
    for (size_t i = first; i < check->op->operands.count; i++) {
        Scalar shown = operand_scalar(processor, check, i);
        if (op_operand(check->op, i)->type == TYPE_F80)
            shown.real = (double)slot_extended(operand_slot(processor, check, i));
        values[i - first] = shown.integer;
    }
    vpc_raise(check->op->attribute.message, values[0], values[1], values[2]);
}

static void run_check(const Processor *processor, const Instruction *check)
{
    if (!is_enabled(processor, check))
        return;
    int64_t value = operand_scalar(processor, check, 0).integer;
    if (check->opcode == OP_CHECK) {
        if (!value)
            fail_check(processor, check, 1);
    } else if (value < operand_scalar(processor, check, 1).integer ||
               value > operand_scalar(processor, check, 2).integer) {
        fail_check(processor, check, 0);
    }
}

static Scalar compute(const Processor *processor, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    Scalar first = operand_scalar(processor, instruction, 0);
    if (opcode == OP_SELECT)
        return operand_scalar(processor, instruction, first.integer ? 1 : 2);
    if (opcode_has(opcode, TRAIT_CONVERSION))
        return convert(processor, instruction, first);

    Scalar last = operand_scalar(processor, instruction, opcode_table[opcode].operand_count - 1);
    if (opcode_has(opcode, TRAIT_COMPARISON))
        return (Scalar){.integer = evaluate_comparison(opcode, instruction->type, first, last)};
    return evaluate_arithmetic(opcode, instruction->type, first, last);
}

void run_plain(Processor *processor, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    if (instruction->on_extended && opcode != OP_CHECK)
        run_extended(processor, instruction);
    else if (opcode == OP_SELECT ||
             opcode_has(opcode, TRAIT_ARITHMETIC | TRAIT_COMPARISON | TRAIT_CONVERSION))
        result_slot(processor, instruction, 0)->scalar = compute(processor, instruction);
    else if (opcode_has(opcode, TRAIT_CHECK))
        run_check(processor, instruction);
    else if (opcode == OP_SERVICE)
        run_service(processor, instruction);
    else
        run_memory(processor, instruction);
}
