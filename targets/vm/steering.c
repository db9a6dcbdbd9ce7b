/* Loops and branches within a vector region.
 *
 * A lane whose path parts from the others' waits for the instruction at which it goes on, and is
 * woken when control gets there. Control goes where some lane is active.
 */
#include "targets/vm/processor.h"

#include "ir/loop.h"

static bool select_if_active(Processor *processor, size_t lane)
{
    select_lane(processor, lane);
    return !processor->frame->strip.awaited[lane];
}

static void move_to_bank(Processor *processor, const Register *to, const Register *from,
                         size_t count, Bank bank)
{
    for (size_t i = 0; i < count; i++)
        processor->in_transit[i] = *slot_at(processor, from[i]);
    for (size_t i = 0; i < count; i++)
        if (to[i].bank == bank)
            *slot_at(processor, to[i]) = processor->in_transit[i];
}

/* Uniform values change last, since every lane may read their old ones. */
static void move_in_lanes(Processor *processor, const Register *to, const Register *from,
                          size_t count)
{
    for (size_t lane = 0; lane < processor->frame->strip.length; lane++)
        if (select_if_active(processor, lane))
            move_to_bank(processor, to, from, count, BANK_LANE);
    move_to_bank(processor, to, from, count, BANK_FRAME);
}

/* Wakes the lanes that wait for the instruction, and returns it if any lane is then active. */
static const Instruction *resume_at(Processor *processor, const Instruction *instruction)
{
    Strip *strip = &processor->frame->strip;
    bool any_active = false;
    for (size_t lane = 0; lane < strip->length; lane++) {
        if (strip->awaited[lane] == instruction)
            strip->awaited[lane] = NULL;
        any_active |= !strip->awaited[lane];
    }
    return any_active ? instruction : NULL;
}

/* If no lane is left for either region or what follows, all have left the `while` around it. */
static const Instruction *resume_in_branch(Processor *processor, const Instruction *branch)
{
    const Instruction *next = resume_at(processor, branch->regions[1]);
    if (!next)
        next = resume_at(processor, branch->next);
    return next ? next : resume_at(processor, branch->owner->next);
}

static const Instruction *start_branch(Processor *processor, const Instruction *branch)
{
    bool taken = false;
    for (size_t lane = 0; lane < processor->frame->strip.length; lane++) {
        if (!select_if_active(processor, lane))
            continue;
        if (operand_scalar(processor, branch, 0).integer)
            taken = true;
        else
            processor->frame->strip.awaited[lane] = branch->regions[1];
    }
    return taken ? branch->regions[0] : resume_in_branch(processor, branch);
}

/* The active lanes give `left` its results, and wait for what follows it. */
static const Instruction *end_arm(Processor *processor, const Instruction *end,
                                  const Instruction *left)
{
    move_in_lanes(processor, left->results, end->operands, end->op->operands.count);
    for (size_t lane = 0; lane < processor->frame->strip.length; lane++)
        if (select_if_active(processor, lane))
            processor->frame->strip.awaited[lane] = left->next;
    return resume_in_branch(processor, end->owner);
}

static const Instruction *finish_for(Processor *processor, const Instruction *loop)
{
    move_in_lanes(processor, loop->results, loop->arguments + 1, loop->op->results.count);
    return loop->next;
}

static const Instruction *start_inner_loop(Processor *processor, const Instruction *loop)
{
    move_in_lanes(processor, loop->arguments + loop_is_counted(loop->op),
                  loop->operands + opcode_table[loop->opcode].operand_count,
                  loop_carried_count(loop->op));
    if (loop->opcode == OP_FOR && !start_counting(processor, loop))
        return finish_for(processor, loop);
    return loop->regions[0];
}

static const Instruction *continue_inner_loop(Processor *processor, const Instruction *yield)
{
    const Instruction *loop = yield->owner;
    move_in_lanes(processor, loop->arguments + loop_is_counted(loop->op), yield->operands,
                  yield->op->operands.count);
    if (loop->opcode == OP_FOR && !count_on(processor, loop))
        return finish_for(processor, loop);
    return loop->regions[0];
}

const Instruction *steer_lanes(Processor *processor, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_IF:
        return start_branch(processor, instruction);
    case OP_EXIT:
        return end_arm(processor, instruction, instruction->target);
    case OP_YIELD:
        if (instruction->owner->opcode == OP_IF)
            return end_arm(processor, instruction, instruction->owner);
        return continue_inner_loop(processor, instruction);
    default:
        return start_inner_loop(processor, instruction);
    }
}
