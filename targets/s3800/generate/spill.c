/* A vector goes to memory and back at the current length. That is enough, since no vector outlives
 * its strip, and within a strip the length can only shrink. */
#include "targets/s3800/generate/spill.h"

#include <limits.h>

#include "targets/s3800/generate/combine.h"

static const struct {
    uint64_t size;
    Mnemonic load, store;
} FILES[FILE_COUNT] = {
    [FILE_GENERAL] = {WORD_BYTES, INSTRUCTION_L, INSTRUCTION_ST},
    [FILE_FLOATING] = {DOUBLEWORD_BYTES, INSTRUCTION_LD, INSTRUCTION_STD},
    [FILE_SCALAR] = {DOUBLEWORD_BYTES, INSTRUCTION_VLS, INSTRUCTION_VSTS},
    [FILE_VECTOR] = {S3800_LANES * DOUBLEWORD_BYTES, INSTRUCTION_VL, INSTRUCTION_VST},
    [FILE_MASK] = {S3800_LANES / CHAR_BIT, INSTRUCTION_VLM, INSTRUCTION_VSTM},
};

typedef struct {
    Procedure *procedure;
    const Spill *spills;
    size_t count; /* of the registers that were there before */

    /* The latest store of a spilled register, which still is in its temporary just afterwards. */
    const Register *stored;
    const Instruction *store;
} Spiller;

uint64_t spill_size(RegisterFile file)
{
    return FILES[file].size;
}

static bool is_spilled(const Spiller *spiller, const Register *reg)
{
    return !reg->is_fixed && reg->id < spiller->count && spiller->spills[reg->id].is_spilled;
}

static Place home(const Spiller *spiller, const Register *reg)
{
    return slot_place(spiller->procedure, spiller->spills[reg->id].slot, 0);
}

/* Loads the register if the operand writes it, and else stores it. That is one instruction even for
 * a vector, since a later round may put more spill code next to it: frame.c adds the base. */
static Instruction *transfer(const Cursor *cursor, Operand operand, Place place)
{
    RegisterFile file = operand.reg->file;
    Mnemonic mnemonic = operand.is_written ? FILES[file].load : FILES[file].store;
    const Operand operands[] = {operand, operand.is_written ? fetching(place) : storing(place),
                                immediate(0)};
    Instruction *instruction =
        add_instruction(cursor, mnemonic, operands, file == FILE_VECTOR ? 3 : 2);
    instruction->type = LANE_G;
    return instruction;
}

static void restore(const Spiller *spiller, const Cursor *cursor, const Register *reg, Register *to)
{
    const Instruction *recipe = reg->recipe;
    if (recipe)
        EMIT(cursor, recipe->mnemonic, writing(to), recipe->operands[1]);
    else
        transfer(cursor, writing(to), home(spiller, reg));
}

/* Returns whether the copy has become a load or a store. */
static bool replace_copy(const Spiller *spiller, Instruction *copy)
{
    Register *to = copy->operands[0].reg, *from = copy->operands[1].reg;
    if (is_spilled(spiller, to) == is_spilled(spiller, from))
        return false;
    Cursor cursor = cursor_before(spiller->procedure, copy);
    if (is_spilled(spiller, from))
        restore(spiller, &cursor, from, to);
    else
        transfer(&cursor, reading(from), home(spiller, to));
    unlink_instruction(spiller->procedure, copy);
    return true;
}

static void fetch_directly(const Spiller *spiller, Instruction *instruction)
{
    const Register *reg = instruction->operand_count == 2 ? instruction->operands[1].reg : NULL;
    if (!reg || !is_spilled(spiller, reg))
        return;
    if (!reg->recipe)
        fetch_instead(instruction, reg, home(spiller, reg));
    else if (reg->recipe->mnemonic == FILES[reg->file].load)
        fetch_instead(instruction, reg, reg->recipe->operands[1].place);
}

/* Nothing can follow a branch on both of its paths, so the count goes down before it. */
static void take_count_apart(Spiller *spiller, Instruction *branch)
{
    Cursor cursor = cursor_before(spiller->procedure, branch);
    const Register *counter = branch->operands[0].reg;
    Register *count = general_register(spiller->procedure, EVEN_REGISTER);
    transfer(&cursor, writing(count), home(spiller, counter));
    EMIT(&cursor, INSTRUCTION_S, updating(count), word_literal(spiller->procedure->arena, 1));
    transfer(&cursor, reading(count), home(spiller, counter));
    branch->mnemonic = INSTRUCTION_BC;
    branch->operands[0] = immediate(IF_UNEQUAL);
}

static void use_temporary(Spiller *spiller, Instruction *instruction, const Register *reg)
{
    Cursor before = cursor_before(spiller->procedure, instruction);
    bool is_at_hand = spiller->stored == reg && instruction->previous == spiller->store;
    Register *temporary =
        is_at_hand ? spiller->store->operands[0].reg : virtual_register(&before, reg->file);
    temporary->is_temporary = true;

    bool is_read = false, is_written = false;
    Mentions mentions = mentions_of(instruction);
    for (size_t i = 0; i < mentions.count; i++) {
        if (*mentions.items[i].field == reg) {
            *mentions.items[i].field = temporary;
            is_read |= mentions.items[i].is_read;
            is_written |= mentions.items[i].is_written;
        }
    }
    if (is_read && !is_at_hand)
        restore(spiller, &before, reg, temporary);
    if (is_written) {
        if (is_at_hand)
            unlink_instruction(spiller->procedure, spiller->store);
        Cursor after = cursor_after(spiller->procedure, instruction);
        spiller->store = transfer(&after, reading(temporary), home(spiller, reg));
        spiller->stored = reg;
    }
}

static void rewrite(Spiller *spiller, Instruction *instruction)
{
    Mentions mentions = mentions_of(instruction);
    if (mentions.count == 0)
        return;
    const Register *first = *mentions.items[0].field;
    if (mentions.items[0].is_written && is_spilled(spiller, first)) {
        if (first->recipe || instruction->form == FORM_NOTE) {
            unlink_instruction(spiller->procedure, instruction);
            return;
        }
        if (instruction->mnemonic == INSTRUCTION_BCT)
            take_count_apart(spiller, instruction);
    }
    if (instruction->is_copy && replace_copy(spiller, instruction))
        return;
    fetch_directly(spiller, instruction);
    mentions = mentions_of(instruction);
    for (size_t i = 0; i < mentions.count; i++)
        if (is_spilled(spiller, *mentions.items[i].field))
            use_temporary(spiller, instruction, *mentions.items[i].field);
}

void insert_spill_code(Procedure *procedure, const Spill *spills)
{
    Spiller spiller = {procedure, spills, procedure->registers.count, NULL, NULL};
    FOR_EACH_INSTRUCTION(instruction, procedure)
        rewrite(&spiller, instruction);
}
