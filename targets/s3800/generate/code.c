#include "targets/s3800/generate/code.h"

#include <inttypes.h>
#include <string.h>

Procedure *procedure_create(Arena *arena, const char *name, Location location)
{
    Procedure *procedure = NEW(arena, Procedure);
    *procedure = (Procedure){
        .arena = arena, .name = name, .location = location, .outgoing.offset = PARAMETERS_OFFSET};
    Cursor cursor = {.procedure = procedure, .location = location, .frequency = 1};
    procedure->exit = EMIT(&cursor, INSTRUCTION_BCR, immediate(IF_ALWAYS),
                           reading(general_register(procedure, LINK_REGISTER)));
    procedure->exit->ends_flow = true;
    return procedure;
}

Register *virtual_register(const Cursor *cursor, RegisterFile file)
{
    Procedure *procedure = cursor->procedure;
    Register *reg = NEW(procedure->arena, Register);
    *reg = (Register){.file = file,
                      .number = UNASSIGNED,
                      .id = procedure->registers.count,
                      .depth = cursor->depth};
    LIST_PUSH(procedure->arena, &procedure->registers, reg);
    return reg;
}

Register *fixed_register(Procedure *procedure, RegisterFile file, int number)
{
    Register **reg = &procedure->fixed[file][number];
    if (!*reg) {
        *reg = NEW(procedure->arena, Register);
        **reg = (Register){.file = file, .number = number, .is_fixed = true};
    }
    return *reg;
}

Slot *frame_slot(Procedure *procedure, const char *name, uint64_t size)
{
    Slot *slot = NEW(procedure->arena, Slot);
    *slot = (Slot){.name = name, .size = size};
    LIST_PUSH(procedure->arena, &procedure->slots, slot);
    return slot;
}

Place slot_place(Procedure *procedure, const Slot *slot, int32_t displacement)
{
    return (Place){.base = general_register(procedure, FRAME_REGISTER),
                   .slot = slot,
                   .displacement = displacement};
}

Operand word_literal(Arena *arena, int32_t word)
{
    return address_literal(arena_format(arena, "%" PRId32, word));
}

Operand address_literal(const char *expression)
{
    return fetching((Place){.literal = {expression, WORD_BYTES, NULL}});
}

Cursor cursor_before(Procedure *procedure, Instruction *instruction)
{
    return (Cursor){procedure, instruction, instruction->location, instruction->frequency, 0};
}

Cursor cursor_after(Procedure *procedure, const Instruction *instruction)
{
    return (Cursor){procedure, instruction->next, instruction->location, instruction->frequency, 0};
}

void link_instruction(Procedure *procedure, Instruction *instruction, Instruction *next)
{
    instruction->next = next;
    instruction->previous = next ? next->previous : procedure->last;
    *(instruction->previous ? &instruction->previous->next : &procedure->first) = instruction;
    *(next ? &next->previous : &procedure->last) = instruction;
}

void unlink_instruction(Procedure *procedure, const Instruction *instruction)
{
    *(instruction->previous ? &instruction->previous->next : &procedure->first) = instruction->next;
    *(instruction->next ? &instruction->next->previous : &procedure->last) = instruction->previous;
}

static Instruction *add_at(const Cursor *cursor, Instruction *instruction)
{
    instruction->location = cursor->location;
    instruction->frequency = cursor->frequency;
    link_instruction(cursor->procedure, instruction, cursor->next);
    return instruction;
}

Instruction *add_instruction(const Cursor *cursor, Mnemonic mnemonic, const Operand *operands,
                             size_t count)
{
    Arena *arena = cursor->procedure->arena;
    Instruction *instruction = NEW(arena, Instruction);
    instruction->mnemonic = mnemonic;
    instruction->operands = NEW_ARRAY(arena, Operand, count);
    instruction->operand_count = count;
    memcpy(instruction->operands, operands, count * sizeof *operands);
    return add_at(cursor, instruction);
}

Label *label_create(const Cursor *cursor)
{
    Label *label = NEW(cursor->procedure->arena, Label);
    label->form = FORM_LABEL;
    return label;
}

void add_label(const Cursor *cursor, Label *label)
{
    add_at(cursor, label);
}

static void aim(const Cursor *cursor, Instruction *branch, Label *target)
{
    branch->form = FORM_BRANCH;
    LIST_PUSH(cursor->procedure->arena, &branch->targets, target);
}

void add_branch(const Cursor *cursor, Condition condition, Label *target)
{
    Instruction *branch = EMIT(cursor, INSTRUCTION_BC, immediate((int32_t)condition));
    branch->ends_flow = condition == IF_ALWAYS;
    aim(cursor, branch, target);
}

void add_counting_branch(const Cursor *cursor, Register *counter, Label *target)
{
    aim(cursor, EMIT(cursor, INSTRUCTION_BCT, updating(counter)), target);
}

void add_copy(const Cursor *cursor, Register *to, Register *from)
{
    static const Mnemonic copies[FILE_COUNT] = {[FILE_GENERAL] = INSTRUCTION_LR,
                                                [FILE_FLOATING] = INSTRUCTION_LDR,
                                                [FILE_SCALAR] = INSTRUCTION_VLSS,
                                                [FILE_VECTOR] = INSTRUCTION_VMOV,
                                                [FILE_MASK] = INSTRUCTION_VMOR};
    const Operand operands[] = {writing(to), reading(from), reading(from)};
    add_instruction(cursor, copies[to->file], operands, to->file == FILE_MASK ? 3 : 2)->is_copy =
        to->file == from->file;
}

void add_supervisor_call(const Cursor *cursor, SupervisorCall call)
{
    EMIT(cursor, INSTRUCTION_SVC, immediate((int32_t)call))->ends_flow =
        call == SVC_RAISE || call == SVC_EXIT;
}

void add_stack_failure(const Cursor *cursor)
{
    EMIT(cursor, INSTRUCTION_L, writing(general_register(cursor->procedure, ODD_REGISTER)),
         address_literal("vpc.exhausted"));
    add_supervisor_call(cursor, SVC_RAISE);
}

Instruction *add_note(const Cursor *cursor, Register *undefined)
{
    Instruction *note = EMIT(cursor, INSTRUCTION_NONE, writing(undefined));
    note->form = FORM_NOTE;
    note->operand_count = undefined != NULL;
    return note;
}

bool is_conditional_branch(const Instruction *instruction)
{
    return instruction && instruction->mnemonic == INSTRUCTION_BC && !instruction->ends_flow;
}

bool may_write_memory(const Instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_PLACE && instruction->operands[i].is_written)
            return true;
    return instruction->mnemonic == INSTRUCTION_BASR || instruction->mnemonic == INSTRUCTION_SVC ||
           instruction_table[instruction->mnemonic].unit == UNIT_STORE;
}

size_t number_instructions(const Procedure *procedure)
{
    size_t count = 0;
    FOR_EACH_INSTRUCTION(instruction, procedure)
        instruction->position = count++;
    return count;
}

static void mention(Mentions *mentions, Register **field, bool is_read, bool is_written)
{
    if (*field && !(*field)->is_fixed)
        mentions->items[mentions->count++] = (Mention){field, is_read, is_written};
}

Mentions mentions_of(const Instruction *instruction)
{
    Mentions mentions = {.count = 0};
    for (size_t i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        mention(&mentions, &operand->reg, operand->is_read, operand->is_written);
        mention(&mentions, &operand->place.base, true, false);
        mention(&mentions, &operand->place.index, true, false);
    }
    return mentions;
}
