/* Vector regions, strip by strip.
 *
 * Each lane has its own bank of registers, so a lanewise op is its scalar self run on one bank
 * after another. Going through the lanes in order makes the highest win a store, and the lowest
 * fail a check first.
 */
#include "targets/vm/processor.h"

#include <inttypes.h>
#include <stdlib.h>

#include "ir/builder.h"
#include "ir/evaluate.h"
#include "ir/loop.h"
#include "runtime/runtime.h"

static size_t strip_length_from(const Processor *processor, const Instruction *vector,
                                int64_t index)
{
    int64_t safe = operand_scalar(processor, vector, 2).integer;
    if (safe < 1)
        vpc_fail("a vector region has the safe length %" PRId64, safe);
    size_t length = (size_t)safe < processor->strip_length ? (size_t)safe : processor->strip_length;
    uint64_t later = iterations_after(processor, vector, index);
    return later < length ? later + 1 : length;
}

static const Instruction *start_strip(Processor *processor, const Instruction *vector,
                                      int64_t index)
{
    Strip *strip = &processor->frame->strip;
    strip->length = strip_length_from(processor, vector, index);
    for (size_t lane = 0; lane < strip->length; lane++) {
        index += lane ? loop_step(vector->op) : 0;
        select_lane(processor, lane);
        strip->awaited[lane] = NULL;
        slot_at(processor, vector->arguments[0])->scalar.integer = index;
    }
    return vector->regions[0];
}

static void *resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size);
    if (!resized)
        vpc_fail("out of memory");
    return resized;
}

/* No strip is longer than the first. */
const Instruction *start_vector(Processor *processor, const Instruction *vector)
{
    Strip *strip = &processor->frame->strip;
    int64_t first = operand_scalar(processor, vector, 0).integer;
    size_t length = strip_length_from(processor, vector, first);
    size_t bank_bytes = processor->frame->code->register_counts[BANK_LANE] * sizeof(Slot);
    strip->banks = resize(strip->banks, length * bank_bytes);
    strip->awaited = resize(strip->awaited, length * sizeof *strip->awaited);
    strip->stopped = false;
    return start_strip(processor, vector, first);
}

const Instruction *continue_vector(Processor *processor, const Instruction *vector)
{
    select_lane(processor, processor->frame->strip.length - 1);
    int64_t index = slot_at(processor, vector->arguments[0])->scalar.integer;
    if (processor->frame->strip.stopped || iterations_after(processor, vector, index) == 0)
        return finish_loop(processor, vector);
    return start_strip(processor, vector, index + loop_step(vector->op));
}

const Instruction *start_serial(Processor *processor, const Instruction *serial)
{
    move_values(processor, serial->arguments, serial->operands, serial->op->operands.count);
    select_lane(processor, 0);
    return serial->regions[0];
}

const Instruction *continue_serial(Processor *processor, const Instruction *yield)
{
    const Instruction *serial = yield->owner;
    size_t states = op_state_count(serial->op);
    move_values(processor, serial->results + states, yield->operands + states,
                yield->op->operands.count - states);
    move_values(processor, serial->arguments, yield->operands, states);

    const Strip *strip = &processor->frame->strip;
    if (strip->lane + 1 == strip->length)
        return finish_loop(processor, serial);
    select_lane(processor, strip->lane + 1);
    return serial->regions[0];
}

static bool is_chosen(Choice choice, Type type, Scalar candidate, Scalar held)
{
    switch (choice) {
    case CHOICE_LESS:
        return evaluate_comparison(OP_LT, type, candidate, held);
    case CHOICE_LESS_OR_EQUAL:
        return evaluate_comparison(OP_LE, type, candidate, held);
    case CHOICE_GREATER:
        return evaluate_comparison(OP_LT, type, held, candidate);
    case CHOICE_GREATER_OR_EQUAL:
        return evaluate_comparison(OP_LE, type, held, candidate);
    default:
        return true;
    }
}

/* One lane's effect on the state, which is in the op's first results. */
static void advance_state(Processor *processor, const Instruction *instruction, size_t states)
{
    const Op *op = instruction->op;
    Scalar *state = &result_slot(processor, instruction, 0)->scalar;
    if (op->results.count > states)
        result_slot(processor, instruction, states)->scalar = *state;
    if (!is_enabled(processor, instruction))
        return;

    Scalar term = op->opcode == OP_COUNT ? (Scalar){.integer = 1}
                                         : operand_scalar(processor, instruction, states);
    if (op->opcode == OP_COUNT)
        *state = evaluate_arithmetic(OP_ADD, instruction->type, *state, term);
    else if (op->opcode == OP_REDUCE)
        *state = evaluate_arithmetic(op->attribute.combiner, instruction->type, *state, term);
    else if (op->opcode == OP_PREVIOUS ||
             is_chosen(op->attribute.choice, instruction->type, term, *state))
        move_values(processor, instruction->results, instruction->operands + states, states);
}

/* Cuts the strip short. With no lane left, not even a uniform op may run. */
static const Instruction *run_stop(Processor *processor, const Instruction *stop)
{
    Strip *strip = &processor->frame->strip;
    for (size_t lane = 0; lane < strip->length; lane++) {
        select_lane(processor, lane);
        if (is_enabled(processor, stop)) {
            strip->length = lane;
            strip->stopped = true;
        }
    }
    result_slot(processor, stop, 0)->scalar =
        evaluate_arithmetic(OP_ADD, TYPE_I32, operand_scalar(processor, stop, 0),
                            (Scalar){.integer = (int64_t)strip->length});
    return strip->length ? stop->next : finish_loop(processor, stop->owner);
}

const Instruction *run_on_lanes(Processor *processor, const Instruction *instruction)
{
    const Strip *strip = &processor->frame->strip;
    processor->counts.vector_operations++;
    processor->counts.vector_elements += strip->length;
    if (instruction->opcode == OP_STOP)
        return run_stop(processor, instruction);

    bool crosses_lanes = opcode_has(instruction->opcode, TRAIT_CROSSES_LANES);
    size_t states = crosses_lanes ? op_state_count(instruction->op) : 0;
    move_values(processor, instruction->results, instruction->operands, states);
    for (size_t lane = 0; lane < strip->length; lane++) {
        select_lane(processor, lane);
        if (crosses_lanes)
            advance_state(processor, instruction, states);
        else if (!strip->awaited[lane])
            run_plain(processor, instruction);
    }
    return instruction->next;
}
