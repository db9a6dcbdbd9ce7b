#include "targets/s3800/generate/frame.h"

enum {
    /* The margin below the stack's limit has room for many frames up to this size. */
    UNCHECKED_FRAME_BYTES = 1 << 14,
};

typedef struct {
    Procedure *procedure;
    int lowest_general;                       /* of those to preserve */
    Slot *floating_slots[FLOATING_REGISTERS]; /* for the same */
    int32_t size;
} Layout;

static void preserve(Layout *layout, RegisterFile file, int number)
{
    if (file == FILE_GENERAL && number < layout->lowest_general)
        layout->lowest_general = number;
    if (file == FILE_FLOATING && number >= FIRST_KEPT_FLOATING && !layout->floating_slots[number])
        layout->floating_slots[number] = frame_slot(layout->procedure, NULL, DOUBLEWORD_BYTES);
}

/* The routines that a jump ends restore nothing, so the one that takes it preserves everything. */
static void find_preserved(Layout *layout)
{
    FOR_EACH_INSTRUCTION(instruction, layout->procedure) {
        Mentions mentions = mentions_of(instruction);
        for (size_t i = 0; i < mentions.count; i++)
            preserve(layout, (*mentions.items[i].field)->file, (*mentions.items[i].field)->number);
    }
    if (layout->procedure->has_landing) {
        preserve(layout, FILE_GENERAL, FIRST_FREE_GENERAL);
        for (int number = 0; number < FLOATING_REGISTERS; number++)
            preserve(layout, FILE_FLOATING, number);
    }
}

/* Smaller slots come first, so that most are within reach of a displacement. A frame that no word
 * can measure gets a size that fails its check. */
static int32_t place_slots(Procedure *procedure)
{
    if (!procedure->makes_calls && !procedure->outgoing_bytes && !procedure->slots.count)
        return 0;
    static const uint64_t limits[] = {0,   WORD_BYTES, DOUBLEWORD_BYTES,   64,
                                      256, 1024,       DISPLACEMENT_LIMIT, UINT64_MAX};
    uint64_t end = PARAMETERS_OFFSET + procedure->outgoing_bytes;
    for (size_t group = 1; group < COUNT_OF(limits); group++) {
        for (size_t i = 0; i < procedure->slots.count; i++) {
            Slot *slot = procedure->slots.items[i];
            if (slot->size > limits[group - 1] && slot->size <= limits[group]) {
                slot->offset =
                    aligned(end, slot->size > WORD_BYTES ? DOUBLEWORD_BYTES : WORD_BYTES);
                end = slot->offset + slot->size;
            }
        }
    }
    end = aligned(end, DOUBLEWORD_BYTES);
    return end < INT32_MAX ? (int32_t)end : INT32_MAX;
}

static Place in_frame(Procedure *procedure, int32_t displacement)
{
    return (Place){.base = general_register(procedure, FRAME_REGISTER),
                   .displacement = displacement};
}

static void transfer_generals(const Layout *layout, const Cursor *cursor, Mnemonic mnemonic)
{
    Procedure *procedure = layout->procedure;
    EMIT(cursor, mnemonic, reading(general_register(procedure, layout->lowest_general)),
         reading(general_register(procedure, LINK_REGISTER)),
         addressing(in_frame(procedure, layout->lowest_general * WORD_BYTES)));
}

static void transfer_floats(const Layout *layout, const Cursor *cursor, Mnemonic mnemonic)
{
    for (int number = 0; number < FLOATING_REGISTERS; number++)
        if (layout->floating_slots[number])
            EMIT(cursor, mnemonic,
                 reading(fixed_register(layout->procedure, FILE_FLOATING, number)),
                 addressing(slot_place(layout->procedure, layout->floating_slots[number], 0)));
}

static void check_for_room(const Layout *layout, const Cursor *cursor)
{
    Procedure *procedure = layout->procedure;
    Register *room = general_register(procedure, EVEN_REGISTER);
    Label *enough = label_create(cursor);
    add_copy(cursor, room, general_register(procedure, FRAME_REGISTER));
    EMIT(cursor, INSTRUCTION_S, updating(room), fetching(in_frame(procedure, STACK_LIMIT_OFFSET)));
    EMIT(cursor, INSTRUCTION_C, reading(room), word_literal(procedure->arena, layout->size));
    add_branch(cursor, IF_HIGH, enough);
    add_stack_failure(cursor);
    add_label(cursor, enough);
}

static void add_entry(const Layout *layout)
{
    Procedure *procedure = layout->procedure;
    Cursor cursor = {procedure, procedure->first, procedure->location, 1, 0};
    transfer_generals(layout, &cursor, INSTRUCTION_STM);
    Label *page = label_create(&cursor);
    page->begins_page = true;
    add_label(&cursor, page);
    if (layout->size > UNCHECKED_FRAME_BYTES)
        check_for_room(layout, &cursor);

    Register *limit = general_register(procedure, EVEN_REGISTER);
    if (procedure->makes_calls)
        EMIT(&cursor, INSTRUCTION_L, writing(limit),
             fetching(in_frame(procedure, STACK_LIMIT_OFFSET)));
    if (layout->size)
        EMIT(&cursor, INSTRUCTION_S, updating(general_register(procedure, FRAME_REGISTER)),
             word_literal(procedure->arena, layout->size));
    if (procedure->makes_calls)
        EMIT(&cursor, INSTRUCTION_ST, reading(limit),
             storing(in_frame(procedure, STACK_LIMIT_OFFSET)));
    transfer_floats(layout, &cursor, INSTRUCTION_STD);
}

static void add_exit(const Layout *layout)
{
    Procedure *procedure = layout->procedure;
    if (procedure->exit->previous->ends_flow) {
        unlink_instruction(procedure, procedure->exit);
        return;
    }
    Cursor cursor = cursor_before(procedure, procedure->exit);
    transfer_floats(layout, &cursor, INSTRUCTION_LD);
    if (layout->size)
        EMIT(&cursor, INSTRUCTION_A, updating(general_register(procedure, FRAME_REGISTER)),
             word_literal(procedure->arena, layout->size));
    transfer_generals(layout, &cursor, INSTRUCTION_LM);
}

/* The load or store of a spilled vector names its slot, but can take only a base register. */
static void add_vector_base(Procedure *procedure, Instruction *instruction)
{
    bool is_transfer =
        instruction->mnemonic == INSTRUCTION_VL || instruction->mnemonic == INSTRUCTION_VST;
    if (!is_transfer || instruction->operands[1].kind != OPERAND_PLACE)
        return;
    Cursor cursor = cursor_before(procedure, instruction);
    Register *base = general_register(procedure, LINK_REGISTER);
    EMIT(&cursor, INSTRUCTION_LA, writing(base), addressing(instruction->operands[1].place));
    instruction->operands[1] = reading(base);
}

/* Only MVC and XC have two places, and they never stand where the odd register is in use. */
static void resolve_places(Procedure *procedure, Instruction *instruction)
{
    int scratch = LINK_REGISTER;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        Place *place = &instruction->operands[i].place;
        uint64_t offset = (place->slot ? place->slot->offset : 0) + (uint64_t)place->displacement;
        if (offset < DISPLACEMENT_LIMIT) {
            place->displacement = (int32_t)offset;
            continue;
        }
        Cursor cursor = cursor_before(procedure, instruction);
        Register *base = general_register(procedure, scratch);
        EMIT(&cursor, INSTRUCTION_L, writing(base),
             word_literal(procedure->arena, (int32_t)(uint32_t)offset));
        if (place->index || instruction_table[instruction->mnemonic].format != FORMAT_RX) {
            EMIT(&cursor, INSTRUCTION_LA, writing(base),
                 addressing((Place){place->base, .index = base}));
            place->base = base;
        } else {
            place->index = base;
        }
        place->displacement = 0;
        scratch = ODD_REGISTER;
    }
}

void build_frame(Procedure *procedure)
{
    Layout layout = {procedure, .lowest_general = PAGE_REGISTER};
    find_preserved(&layout);
    layout.size = place_slots(procedure);
    procedure->incoming.offset = (uint64_t)layout.size + PARAMETERS_OFFSET;
    add_entry(&layout);
    add_exit(&layout);
    FOR_EACH_INSTRUCTION(instruction, procedure)
        add_vector_base(procedure, instruction);
    FOR_EACH_INSTRUCTION(instruction, procedure)
        resolve_places(procedure, instruction);
}
