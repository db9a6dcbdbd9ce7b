#include "targets/s3800/generate/branches.h"

/* A chain of branches may be a cycle. */
enum { CHAIN_LIMIT = 8 };

static bool is_plain_jump(const Instruction *instruction)
{
    return instruction && instruction->form == FORM_BRANCH && instruction->ends_flow;
}

/* Aims each branch at the last of the labels that stand together, and past any plain jump there. */
static void retarget(const Procedure *procedure, Arena *arena)
{
    Label **last_labels = NEW_ARRAY(arena, Label *, number_instructions(procedure));
    for (Label *label = procedure->last; label; label = label->previous) {
        const Instruction *next = label->next;
        bool is_last = label->begins_page || !next || next->form != FORM_LABEL;
        last_labels[label->position] = is_last ? label : last_labels[next->position];
    }
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        for (size_t i = 0; i < instruction->targets.count; i++) {
            Label *label = last_labels[instruction->targets.items[i]->position];
            for (int step = 0; step < CHAIN_LIMIT && is_plain_jump(label->next); step++)
                label = last_labels[label->next->targets.items[0]->position];
            instruction->targets.items[i] = label;
        }
    }
}

static bool is_next(const Instruction *instruction, const Label *label)
{
    for (const Label *next = instruction->next; next && next->form == FORM_LABEL; next = next->next)
        if (next == label)
            return true;
    return false;
}

static void remove_unreachable(Procedure *procedure, Arena *arena)
{
    size_t count = number_instructions(procedure);
    bool *is_reached = NEW_ARRAY(arena, bool, count), *is_named = NEW_ARRAY(arena, bool, count);
    LIST(const Instruction *) work = {0};
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        is_named[instruction->position] = instruction->begins_page;
        if (!instruction->previous || instruction->begins_page || instruction == procedure->exit)
            LIST_PUSH(arena, &work, instruction);
    }
    while (work.count) {
        const Instruction *instruction = LIST_POP(&work);
        while (instruction && !is_reached[instruction->position]) {
            is_reached[instruction->position] = true;
            for (size_t i = 0; i < instruction->targets.count; i++) {
                is_named[instruction->targets.items[i]->position] = true;
                LIST_PUSH(arena, &work, instruction->targets.items[i]);
            }
            instruction = instruction->ends_flow ? NULL : instruction->next;
        }
    }
    FOR_EACH_INSTRUCTION(instruction, procedure)
        if (!(instruction->form == FORM_LABEL ? is_named : is_reached)[instruction->position])
            unlink_instruction(procedure, instruction);
}

/* Returns whether it removed a branch. */
static bool shorten(Procedure *procedure)
{
    bool changed = false;
    for (Instruction *branch = procedure->first; branch; branch = branch->next) {
        if (branch->mnemonic != INSTRUCTION_BC)
            continue;
        Label **target = &branch->targets.items[0];
        if (is_next(branch, *target)) {
            unlink_instruction(procedure, branch);
            changed = true;
        } else if (!branch->ends_flow && is_plain_jump(branch->next) &&
                   is_next(branch->next, *target)) {
            branch->operands[0].number = IF_ALWAYS - branch->operands[0].number;
            *target = branch->next->targets.items[0];
            unlink_instruction(procedure, branch->next);
            changed = true;
        }
    }
    return changed;
}

void straighten_branches(Procedure *procedure)
{
    Arena *arena = arena_create();
    do {
        retarget(procedure, arena);
        remove_unreachable(procedure, arena);
    } while (shorten(procedure));
    arena_destroy(arena);
}
