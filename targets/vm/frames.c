/* Activations: calls, returns and jumps. */
#include "targets/vm/processor.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/runtime.h"

enum {
    /* No call is made once the frames hold this much. So one frame may be of any size. */
    STACK_BYTES = 1 << 30,

    /* Of each variable, so that a call does not pay for a large one that it hardly uses. */
    MOST_POISONED_BYTES = 1 << 16,
};

static uint64_t frame_bytes(const RoutineCode *code)
{
    return sizeof(Frame) + code->register_counts[BANK_FRAME] * sizeof(Slot) + code->variable_bytes;
}

static uint64_t stack_limit(const Module *module)
{
    return module->cells ? STACK_BYTES / module->cells : STACK_BYTES;
}

static void resume_frame(Processor *processor, Frame *frame)
{
    processor->frame = frame;
    if (!frame)
        return;
    processor->banks[BANK_FRAME] = frame->registers;
    if (frame->strip.banks)
        select_lane(processor, frame->strip.lane);
}

static unsigned char *variables_of(Frame *frame)
{
    return (void *)&frame->registers[frame->code->register_counts[BANK_FRAME]];
}

/* Returns the register after those of the variables. */
static Slot *make_variables(const Processor *processor, Frame *frame, Slot *next)
{
    const VariableList *variables = &frame->code->routine->variables;
    unsigned char *bytes = variables_of(frame);
    for (size_t i = 0; i < variables->count; i++) {
        const Shape *shape = variables->items[i]->reference->shape;
        uint64_t size = shape->size[processor->layout];
        if (shape->kind != SHAPE_SCALAR)
            memset(bytes, POISON_BYTE, size < MOST_POISONED_BYTES ? size : MOST_POISONED_BYTES);
        next++->reference = reference_to(bytes, size);
        bytes += variable_room(variables->items[i], processor->layout);
    }
    return next;
}

static Slot captured_value(Frame *frame, const Capture *capture)
{
    for (size_t i = 0; i < capture->distance; i++)
        frame = frame->enclosing;
    if (capture->routine)
        return (Slot){.closure = {capture->routine, frame}};
    return frame->registers[capture->source];
}

static const Instruction *push_frame(Processor *processor, Closure callee, const Instruction *call)
{
    const RoutineCode *code = callee.code;
    Frame *frame = processor->stack_bytes < stack_limit(code->routine->module)
                       ? calloc(1, frame_bytes(code))
                       : NULL;
    if (!frame)
        vpc_fail("stack exhausted");
    processor->stack_bytes += frame_bytes(code);
    *frame = (Frame){.code = code,
                     .caller = processor->frame,
                     .enclosing = callee.enclosing,
                     .call = call,
                     .depth = processor->frame ? processor->frame->depth + 1 : 0};

    Slot *next = frame->registers;
    for (size_t i = 0; i < code->routine->body->arguments.count; i++)
        *next++ = *operand_slot(processor, call, i + 1);
    next = make_variables(processor, frame, next);
    for (size_t i = 0; i < code->captures.count; i++)
        *next++ = captured_value(frame, &code->captures.items[i]);
    resume_frame(processor, frame);
    return code->entry;
}

void pop_frame(Processor *processor)
{
    Frame *frame = processor->frame;
    end_watches_inside(processor, NULL);
    forget_marks(processor, variables_of(frame), frame->code->variable_bytes);
    processor->stack_bytes -= frame_bytes(frame->code);
    resume_frame(processor, frame->caller);
    free(frame->strip.banks);
    free(frame->strip.awaited);
    free(frame);
}

const Instruction *start_main(Processor *processor, const RoutineCode *main)
{
    return push_frame(processor, (Closure){main, NULL}, NULL);
}

/* The verifier cannot know this of a call through a parameter. */
static bool call_fits(const Op *call, const Routine *callee)
{
    const ValueList *parameters = &callee->body->arguments;
    if (call->operands.count != parameters->count + 1 ||
        call->results.count != callee->results.count)
        return false;
    for (size_t i = 0; i < parameters->count; i++)
        if (op_operand(call, i + 1)->type != parameters->items[i]->type)
            return false;
    for (size_t i = 0; i < call->results.count; i++)
        if (op_result(call, i)->type != callee->results.items[i])
            return false;
    return true;
}

const Instruction *run_call(Processor *processor, const Instruction *call)
{
    Closure callee = operand_slot(processor, call, 0)->closure;
    if (!call_callee(call->op) && !call_fits(call->op, callee.code->routine))
        vpc_fail("the call does not fit the routine that was passed");
    return push_frame(processor, callee, call);
}

const Instruction *run_return(Processor *processor, const Instruction *yield)
{
    const Instruction *call = processor->frame->call;
    size_t count = yield->op->operands.count;
    for (size_t i = 0; i < count; i++)
        processor->in_transit[i] = *operand_slot(processor, yield, i);
    pop_frame(processor);
    for (size_t i = 0; i < count; i++)
        *result_slot(processor, call, i) = processor->in_transit[i];
    return call ? next_piece(processor, call) : NULL;
}

const Instruction *run_jump(Processor *processor, const Instruction *jump)
{
    Scalar label = operand_scalar(processor, jump, 0);
    const Frame *destination = processor->frame;
    while (destination->code->routine != jump->op->attribute.owner)
        destination = destination->enclosing;

    const Instruction *landing = jump;
    while (processor->frame != destination) {
        landing = processor->frame->call;
        pop_frame(processor);
    }
    while (landing && landing->opcode != OP_LANDING)
        landing = landing->owner;
    if (!landing)
        vpc_fail("a jump came while its landing was not running");
    end_watches_inside(processor, landing);
    result_slot(processor, landing, 0)->scalar = label;
    return landing->next;
}
