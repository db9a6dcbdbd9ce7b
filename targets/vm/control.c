/* The vm's main loop, and the ops that choose what runs next. A loop's state is in the registers of
 * its body's arguments, so entering and leaving a region needs no stack. */
#include "targets/vm/processor.h"

#include "ir/fork.h"
#include "ir/loop.h"
#include "runtime/runtime.h"
#include "targets/vm/cells.h"

void move_values(Processor *processor, const Register *to, const Register *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        processor->in_transit[i] = *slot_at(processor, from[i]);
    for (size_t i = 0; i < count; i++)
        *slot_at(processor, to[i]) = processor->in_transit[i];
}

static const Register *carried_registers(const Instruction *loop)
{
    return loop->arguments + loop_is_counted(loop->op);
}

const Instruction *finish_loop(Processor *processor, const Instruction *loop)
{
    move_values(processor, loop->results, carried_registers(loop), loop_carried_count(loop->op));
    return loop->next;
}

uint64_t iterations_after(const Processor *processor, const Instruction *loop, int64_t index)
{
    uint64_t distance = (uint64_t)operand_scalar(processor, loop, 1).integer - (uint64_t)index;
    int64_t step = loop_step(loop->op);
    if (step == 1)
        return distance;
    return step > 0 ? distance / (uint64_t)step : -distance / -(uint64_t)step;
}

static bool runs_at_all(const Processor *processor, const Instruction *loop)
{
    int64_t first = operand_scalar(processor, loop, 0).integer;
    int64_t last = operand_scalar(processor, loop, 1).integer;
    return loop_step(loop->op) > 0 ? first <= last : first >= last;
}

bool start_counting(Processor *processor, const Instruction *loop)
{
    slot_at(processor, loop->arguments[0])->scalar = operand_scalar(processor, loop, 0);
    return runs_at_all(processor, loop);
}

bool count_on(Processor *processor, const Instruction *loop)
{
    int64_t *index = &slot_at(processor, loop->arguments[0])->scalar.integer;
    if (iterations_after(processor, loop, *index) == 0)
        return false;
    *index += loop_step(loop->op);
    return true;
}

static const Instruction *start_loop(Processor *processor, const Instruction *loop)
{
    move_values(processor, carried_registers(loop),
                loop->operands + opcode_table[loop->opcode].operand_count,
                loop_carried_count(loop->op));
    if (loop->opcode == OP_VECTOR && runs_at_all(processor, loop))
        return start_vector(processor, loop);
    bool enters =
        loop->opcode == OP_WHILE || (loop->opcode == OP_FOR && start_counting(processor, loop));
    watch_iteration(processor, loop, enters);
    return enters ? loop->regions[0] : finish_loop(processor, loop);
}

static const Instruction *continue_loop(Processor *processor, const Instruction *yield)
{
    const Instruction *loop = yield->owner;
    move_values(processor, carried_registers(loop), yield->operands, yield->op->operands.count);
    if (loop->opcode == OP_VECTOR)
        return continue_vector(processor, loop);
    bool repeats = loop->opcode == OP_WHILE || count_on(processor, loop);
    watch_iteration(processor, loop, repeats);
    return repeats ? loop->regions[0] : finish_loop(processor, loop);
}

static const Instruction *leave(Processor *processor, const Instruction *terminator,
                                const Instruction *left)
{
    move_values(processor, left->results, terminator->operands, terminator->op->operands.count);
    return left->next;
}

static const Instruction *run_yield(Processor *processor, const Instruction *yield)
{
    const Instruction *owner = yield->owner;
    if (!owner)
        return run_return(processor, yield);
    if (opcode_has(owner->opcode, TRAIT_LOOP))
        return continue_loop(processor, yield);
    if (owner->opcode == OP_SERIAL)
        return continue_serial(processor, yield);
    if (owner->opcode == OP_LANDING)
        result_slot(processor, owner, 0)->scalar.integer = 0;
    return leave(processor, yield, owner);
}

static size_t select_arm(const Op *op, int64_t selector)
{
    const Case *cases = op->attribute.cases.items;
    size_t low = 0, high = op->attribute.cases.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (selector < cases[middle].low)
            high = middle;
        else if (selector > cases[middle].high)
            low = middle + 1;
        else
            return cases[middle].region;
    }
    return op->regions.count - 1;
}

static const Instruction *run_scalar(Processor *processor, const Instruction *instruction)
{
    const Instruction *const *regions = instruction->regions;
    switch (instruction->opcode) {
    case OP_IF:
        return regions[operand_scalar(processor, instruction, 0).integer ? 0 : 1];
    case OP_SWITCH:
        return regions[select_arm(instruction->op,
                                  operand_scalar(processor, instruction, 0).integer)];
    case OP_BLOCK:
    case OP_LANDING:
        return regions[0];
    case OP_FOR:
    case OP_WHILE:
    case OP_VECTOR:
        return start_loop(processor, instruction);
    case OP_SERIAL:
        return start_serial(processor, instruction);
    case OP_CALL:
        return (op_is_fork(instruction->op) ? run_fork : run_call)(processor, instruction);
    case OP_YIELD:
        return run_yield(processor, instruction);
    case OP_EXIT:
        end_watches_inside(processor, instruction->target);
        return leave(processor, instruction, instruction->target);
    case OP_JUMP:
        return run_jump(processor, instruction);
    case OP_UNREACHABLE:
        vpc_fail("control reached an 'unreachable'");
    default:
        run_plain(processor, instruction);
        return instruction->next;
    }
}

uint64_t run_instructions(Processor *processor, const Instruction **next, uint64_t limit)
{
    const Instruction *instruction = *next;
    uint64_t count = 0;
    for (; instruction && count < limit; count++) {
        processor->current = instruction;
        if (processor->options->before_instruction)
            processor->options->before_instruction(processor->options->observer, processor);
        if (instruction->on_lanes) {
            instruction = run_on_lanes(processor, instruction);
            continue;
        }
        if (instruction->steers_lanes)
            instruction = steer_lanes(processor, instruction);
        else if (instruction->opcode != OP_SERVICE || !is_joint_service(processor, instruction))
            instruction = run_scalar(processor, instruction);
        else if (run_joint_service(processor->cell, instruction))
            instruction = instruction->next;
        else
            break;
        processor->counts.scalar_operations++;
    }
    *next = instruction;
    return count;
}
