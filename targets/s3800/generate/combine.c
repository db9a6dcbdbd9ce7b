#include "targets/s3800/generate/combine.h"

/* How many instructions a load may pass on the way to its user. */
enum { MERGING_REACH = 6 };

Mnemonic storage_form(Mnemonic mnemonic)
{
    static const Mnemonic forms[INSTRUCTION_COUNT] = {
        [INSTRUCTION_LR] = INSTRUCTION_L,     [INSTRUCTION_AR] = INSTRUCTION_A,
        [INSTRUCTION_SR] = INSTRUCTION_S,     [INSTRUCTION_ALR] = INSTRUCTION_AL,
        [INSTRUCTION_SLR] = INSTRUCTION_SL,   [INSTRUCTION_MR] = INSTRUCTION_M,
        [INSTRUCTION_DR] = INSTRUCTION_D,     [INSTRUCTION_NR] = INSTRUCTION_N,
        [INSTRUCTION_OR] = INSTRUCTION_O,     [INSTRUCTION_XR] = INSTRUCTION_X,
        [INSTRUCTION_CR] = INSTRUCTION_C,     [INSTRUCTION_CLR] = INSTRUCTION_CL,
        [INSTRUCTION_LDR] = INSTRUCTION_LD,   [INSTRUCTION_ADBR] = INSTRUCTION_ADB,
        [INSTRUCTION_SDBR] = INSTRUCTION_SDB, [INSTRUCTION_MDBR] = INSTRUCTION_MDB,
        [INSTRUCTION_DDBR] = INSTRUCTION_DDB, [INSTRUCTION_CDBR] = INSTRUCTION_CDB,
        [INSTRUCTION_VLSS] = INSTRUCTION_VLS};
    return forms[mnemonic];
}

bool fetch_instead(Instruction *instruction, const Register *reg, Place place)
{
    Mnemonic twin = instruction->mnemonic == INSTRUCTION_VLSF && !place.index
                        ? INSTRUCTION_VLS
                        : storage_form(instruction->mnemonic);
    if (!twin || instruction->operands[1].reg != reg || instruction->operands[0].reg == reg)
        return false;
    instruction->mnemonic = twin;
    instruction->operands[1] = fetching(place);
    instruction->is_copy = false;
    return true;
}

/* Whether it does more than write virtual registers. The condition code is always set just before
 * the branch that reads it. */
static bool is_essential(const Instruction *instruction)
{
    bool writes_virtual = false;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->is_written && (!operand->reg || operand->reg->is_fixed))
            return true;
        writes_virtual |= operand->is_written;
    }
    return !writes_virtual || instruction->targets.count ||
           is_conditional_branch(instruction->next);
}

typedef LIST(const Instruction *) Instructions;

void remove_dead_instructions(Procedure *procedure)
{
    Arena *arena = arena_create();
    bool *is_needed = NEW_ARRAY(arena, bool, number_instructions(procedure));
    Instructions *writers = NEW_ARRAY(arena, Instructions, procedure->registers.count), work = {0};
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        Mentions mentions = mentions_of(instruction);
        for (size_t i = 0; i < mentions.count; i++)
            if (mentions.items[i].is_written)
                LIST_PUSH(arena, &writers[(*mentions.items[i].field)->id], instruction);
        if (is_essential(instruction))
            LIST_PUSH(arena, &work, instruction);
    }
    while (work.count) {
        const Instruction *instruction = LIST_POP(&work);
        is_needed[instruction->position] = true;
        Mentions mentions = mentions_of(instruction);
        for (size_t i = 0; i < mentions.count; i++) {
            Instructions *pending = &writers[(*mentions.items[i].field)->id];
            while (mentions.items[i].is_read && pending->count) {
                const Instruction *writer = LIST_POP(pending);
                LIST_PUSH(arena, &work, writer);
            }
        }
    }
    FOR_EACH_INSTRUCTION(instruction, procedure)
        if (!is_needed[instruction->position])
            unlink_instruction(procedure, instruction);
    arena_destroy(arena);
}

static bool may_change_place(const Instruction *instruction, const Place *place)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->is_written && operand->reg &&
            (operand->reg == place->base || operand->reg == place->index))
            return true;
    }
    return instruction->form != FORM_MACHINE || may_write_memory(instruction);
}

static bool merge_load(const Instruction *load)
{
    const Place *place = &load->operands[1].place;
    Instruction *user = load->next;
    for (int i = 0; user && i < MERGING_REACH; i++, user = user->next) {
        if (fetch_instead(user, load->operands[0].reg, *place))
            return true;
        if (may_change_place(user, place))
            return false;
    }
    return false;
}

void merge_loads(Procedure *procedure)
{
    size_t *counts = NEW_ARRAY(procedure->arena, size_t, procedure->registers.count);
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        Mentions mentions = mentions_of(instruction);
        for (size_t i = 0; i < mentions.count; i++)
            counts[(*mentions.items[i].field)->id]++;
    }
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        if (instruction->mnemonic != INSTRUCTION_L && instruction->mnemonic != INSTRUCTION_LD)
            continue;
        const Register *loaded = instruction->operands[0].reg;
        if (!loaded->is_fixed && counts[loaded->id] == 2 && merge_load(instruction))
            unlink_instruction(procedure, instruction);
    }
}
