#include "targets/s3800/generate/pages.h"

#include <string.h>

#include "support/map.h"

enum {
    RELAY_BYTES = 12,      /* two instructions and a literal */
    TABLE_JUMP_BYTES = 18, /* four instructions and a literal */

    /* What is left is for one more instruction with all that it needs, the return or the branch to
     * the next page, and alignment. */
    FULL_BYTES = DISPLACEMENT_LIMIT - 64,

    /* From here on, a loop had better begin the next page than straddle two. */
    NEARLY_FULL_BYTES = DISPLACEMENT_LIMIT * 3 / 4,
};

typedef struct {
    size_t bytes;
    Dictionary literals[DOUBLEWORD_BYTES + 1]; /* by their size */
    Map labels;                                /* that are in the page, or have a relay there */
} Page;

static void add_to_page(Arena *arena, Page *page, const Instruction *instruction)
{
    if (instruction->form == FORM_LABEL)
        map_put(arena, &page->labels, instruction, instruction);
    else if (instruction->form == FORM_TABLE)
        page->bytes += TABLE_JUMP_BYTES;
    else if (instruction->form != FORM_NOTE)
        page->bytes += instruction_length(instruction->mnemonic);

    if (instruction->form == FORM_BRANCH &&
        !map_get(&page->labels, instruction->targets.items[0])) {
        map_put(arena, &page->labels, instruction->targets.items[0], instruction);
        page->bytes += RELAY_BYTES;
    }
    for (size_t i = 0; i < instruction->operand_count; i++) {
        Literal literal = instruction->operands[i].place.literal;
        Dictionary *known = &page->literals[literal.size];
        if (literal.text && !dictionary_get(known, literal.text, strlen(literal.text))) {
            dictionary_put(arena, known, literal.text, strlen(literal.text), literal.text);
            page->bytes += literal.size;
        }
    }
}

static bool begins_loop(const Instruction *instruction)
{
    return instruction->form == FORM_LABEL && instruction->previous &&
           instruction->frequency > instruction->previous->frequency;
}

/* No page begins at the return: by then the page register is the caller's again, so no branch could
 * lead there. The return itself needs no base. */
static bool turns_page(const Procedure *procedure, const Page *page, const Instruction *instruction)
{
    size_t limit = begins_loop(instruction) ? NEARLY_FULL_BYTES : FULL_BYTES;
    return instruction->begins_page || (page->bytes > limit && instruction != procedure->exit);
}

size_t *divide_into_pages(Arena *arena, const Procedure *procedure)
{
    size_t *numbers = NEW_ARRAY(arena, size_t, number_instructions(procedure)), number = 0;
    Page page = {0};
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        if (turns_page(procedure, &page, instruction)) {
            page = (Page){0};
            number++;
        }
        add_to_page(arena, &page, instruction);
        numbers[instruction->position] = number;
    }
    return numbers;
}
