#include "targets/s3800/generate/print.h"

#include <inttypes.h>
#include <string.h>

#include "targets/s3800/generate/pages.h"

enum { COMMENT_COLUMN = 40, TAB_COLUMNS = 8, QUOTED_BYTES = 120 };

typedef struct {
    Literal literal;
    size_t number;
} Pooled;

typedef struct {
    LIST(Pooled *) pool;
    Dictionary pooled[DOUBLEWORD_BYTES + 1]; /* by their size */
    LIST(const Label *) relays;
    Map relayed;
} Page;

typedef struct {
    Listing *listing;
    Text *text;
    Arena *arena;
    const size_t *pages; /* of the instructions */
    size_t page_number;  /* in the program */
    Page page;
    Location location;
} Printer;

static size_t page_of(const Printer *printer, const Instruction *instruction)
{
    return printer->listing->page_count + printer->pages[instruction->position];
}

static size_t label_number(const Printer *printer, const Label *label)
{
    return printer->listing->label_count + label->position;
}

/* A label of the current page as a storage operand. */
static const char *in_page(const Printer *printer, const char *label)
{
    return arena_format(printer->arena, "%s-.LP%zu(%d)", label, printer->page_number,
                        PAGE_REGISTER);
}

static const char *literal_operand(Printer *printer, Literal literal)
{
    Dictionary *known = &printer->page.pooled[literal.size];
    Pooled *pooled = dictionary_get(known, literal.text, strlen(literal.text));
    if (!pooled) {
        pooled = NEW(printer->arena, Pooled);
        *pooled = (Pooled){literal, printer->listing->literal_count++};
        dictionary_put(printer->arena, known, literal.text, strlen(literal.text), pooled);
        LIST_PUSH(printer->arena, &printer->page.pool, pooled);
    }
    return in_page(printer, arena_format(printer->arena, ".LC%zu", pooled->number));
}

static const char *address_operand(Printer *printer, const char *label)
{
    return literal_operand(printer, address_literal(label).place.literal);
}

static const char *place_operand(Printer *printer, const Place *place)
{
    Arena *arena = printer->arena;
    int base = place->base ? place->base->number : 0;
    if (place->literal.text)
        return literal_operand(printer, place->literal);
    if (place->length || place->index)
        return arena_format(arena, "%" PRId32 "(%d,%d)", place->displacement,
                            place->index ? place->index->number : (int)place->length, base);
    return place->base ? arena_format(arena, "%" PRId32 "(%d)", place->displacement, base)
                       : arena_format(arena, "%" PRId32, place->displacement);
}

static const char *target_operand(Printer *printer, const Label *target)
{
    size_t number = label_number(printer, target);
    if (page_of(printer, target) == printer->page_number)
        return in_page(printer, arena_format(printer->arena, ".L%zu", number));
    if (!map_get(&printer->page.relayed, target)) {
        map_put(printer->arena, &printer->page.relayed, target, target);
        LIST_PUSH(printer->arena, &printer->page.relays, target);
    }
    return in_page(printer,
                   arena_format(printer->arena, ".L%zu.%zu", number, printer->page_number));
}

static void print_line(const Printer *printer, const char *name, const char *operands,
                       const char *comment)
{
    text_format(printer->text, "\t%-*s %s", TAB_COLUMNS - 1, name, operands);
    int padding = COMMENT_COLUMN - 2 * TAB_COLUMNS - (int)strlen(operands);
    if (comment)
        text_format(printer->text, "%*s # %s", padding > 0 ? padding : 0, "", comment);
    text_add_char(printer->text, '\n');
}

static const char *spelled_operand(Printer *printer, const Operand *operand)
{
    static const char *const letters[FILE_COUNT] = {"", "", "S", "V", "M"};
    if (operand->kind == OPERAND_PLACE)
        return place_operand(printer, &operand->place);
    if (operand->kind == OPERAND_NUMBER)
        return arena_format(printer->arena, "%" PRId32, operand->number);
    return arena_format(printer->arena, "%s%d", letters[operand->reg->file], operand->reg->number);
}

static const char *comment_on(const Printer *printer, const Instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Place *place = &instruction->operands[i].place;
        if (place->literal.text)
            return arena_format(printer->arena, "=%s",
                                place->literal.meaning ? place->literal.meaning
                                                       : place->literal.text);
        if (place->slot && place->slot->name)
            return place->slot->name;
    }
    return NULL;
}

static void print_plain(Printer *printer, const Instruction *instruction)
{
    const InstructionInfo *info = &instruction_table[instruction->mnemonic];
    const char *name = info->types && info->types[0]
                           ? arena_format(printer->arena, "%s.%c", info->name,
                                          LANE_TYPE_LETTERS[instruction->type])
                           : info->name;
    Text operands = {.arena = printer->arena};
    for (size_t i = 0; i < instruction->operand_count; i++)
        text_format(&operands, "%s%s", i ? "," : "",
                    spelled_operand(printer, &instruction->operands[i]));
    if (instruction->form == FORM_BRANCH)
        text_format(&operands, ",%s", target_operand(printer, instruction->targets.items[0]));
    print_line(printer, name, text_string(&operands), comment_on(printer, instruction));
}

static void print_branch(Printer *printer, const Instruction *branch)
{
    static const char *const names[] = {"NOP", "BO",   "BH",  "BNLE", "BL",  "BNHE", "BLH", "BNE",
                                        "BE",  "BNLH", "BHE", "BNL",  "BLE", "BNH",  "BNO", "B"};
    print_line(printer, names[branch->operands[0].number],
               target_operand(printer, branch->targets.items[0]), NULL);
}

/* An entry of the table is the target's page and the target. */
static void print_table(Printer *printer, const Instruction *jump)
{
    const char *table = arena_format(printer->arena, ".LT%zu", label_number(printer, jump));
    print_line(printer, "A", arena_format(printer->arena, "1,%s", address_operand(printer, table)),
               NULL);
    print_line(printer, "L", "12,0(1)", NULL);
    print_line(printer, "L", "1,4(1)", NULL);
    print_line(printer, "BR", "1", NULL);
    text_format(printer->text, "\t.pushsection .rodata\n\t.balign\t4\n%s:\n", table);
    for (size_t i = 0; i < jump->targets.count; i++)
        text_format(printer->text, "\t.long\t.LP%zu,.L%zu\n",
                    page_of(printer, jump->targets.items[i]),
                    label_number(printer, jump->targets.items[i]));
    text_add(printer->text, "\t.popsection\n");
}

static void quote_source(const Printer *printer, Location location)
{
    const Source *source = diagnostics_find_source(printer->listing->sources, location.file);
    size_t length = 0;
    const char *line = source ? source_line(source, location.line, &length) : NULL;
    if (!line)
        return;
    text_format(printer->text, "# line %" PRIu32 ": ", location.line);
    size_t start = strspn(line, " \t");
    for (size_t i = start; i < length && i < start + QUOTED_BYTES; i++)
        text_add_char(printer->text, (char)(line[i] >= ' ' && line[i] <= '~' ? line[i] : ' '));
    text_add_char(printer->text, '\n');
}

static void print_location(Printer *printer, Location location)
{
    Location old = printer->location;
    if (!location.file ||
        (old.file && location.line == old.line && strcmp(location.file, old.file) == 0))
        return;
    printer->location = location;
    quote_source(printer, location);
    const char *file = string_label(printer->listing->storage, location.file);
    print_line(printer, "LINE", arena_format(printer->arena, "%s,%" PRIu32, file, location.line),
               NULL);
}

static void print_instruction(Printer *printer, const Instruction *instruction)
{
    if (instruction->form == FORM_LABEL) {
        if (!instruction->begins_page)
            text_format(printer->text, ".L%zu:\n", label_number(printer, instruction));
        return;
    }
    if (instruction->form == FORM_NOTE)
        return;
    print_location(printer, instruction->location);
    if (instruction->form == FORM_TABLE)
        print_table(printer, instruction);
    else if (instruction->mnemonic == INSTRUCTION_BC)
        print_branch(printer, instruction);
    else if (instruction->mnemonic == INSTRUCTION_BCR)
        print_line(printer, "BR", spelled_operand(printer, &instruction->operands[1]), NULL);
    else if (instruction->mnemonic == INSTRUCTION_SVC)
        print_line(printer, "SVC",
                   arena_format(printer->arena, "SVC_%s",
                                supervisor_call_names[instruction->operands[0].number]),
                   NULL);
    else
        print_plain(printer, instruction);
}

static void finish_page(Printer *printer)
{
    Arena *arena = printer->arena;
    for (size_t i = 0; i < printer->page.relays.count; i++) {
        const Label *target = printer->page.relays.items[i];
        size_t number = label_number(printer, target);
        const char *base = arena_format(arena, ".LP%zu", page_of(printer, target));
        text_format(printer->text, ".L%zu.%zu:\n", number, printer->page_number);
        print_line(printer, "L", arena_format(arena, "12,%s", address_operand(printer, base)),
                   NULL);
        print_line(printer, "B", arena_format(arena, ".L%zu-%s(12)", number, base), NULL);
    }
    static const char *const directives[] = {[2] = ".short", [4] = ".long", [8] = ".quad"};
    if (printer->page.pool.count)
        text_add(printer->text, "\t.balign\t8\n");
    for (unsigned size = DOUBLEWORD_BYTES; size > 1; size /= 2) {
        for (size_t i = 0; i < printer->page.pool.count; i++) {
            const Pooled *pooled = printer->page.pool.items[i];
            if (pooled->literal.size == size)
                text_format(printer->text, ".LC%zu:\t%s\t%s\n", pooled->number, directives[size],
                            pooled->literal.text);
        }
    }
    printer->page = (Page){0};
}

static void turn_page(Printer *printer, const Instruction *first)
{
    size_t number = page_of(printer, first);
    const char *entrance =
        first->name ? first->name : arena_format(printer->arena, ".LE%zu", number);
    bool is_later = printer->pages[first->position] > 1;
    if (is_later && !first->previous->ends_flow)
        print_line(printer, "B", in_page(printer, entrance), NULL);
    if (is_later) {
        finish_page(printer);
        text_format(printer->text, "%s:\n", entrance);
    }
    print_line(printer, "BASR", "12,0", NULL);
    text_format(printer->text, ".LP%zu:\n", number);
    printer->page_number = number;
}

void list_procedure(Listing *listing, const Procedure *procedure)
{
    Arena *arena = arena_create();
    Printer printer = {listing, listing->text, arena, divide_into_pages(arena, procedure),
                       .page_number = listing->page_count};
    text_format(listing->text, "\n\t.type\t%s,@function\n%s:\n", procedure->name, procedure->name);
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        if (page_of(&printer, instruction) != printer.page_number)
            turn_page(&printer, instruction);
        print_instruction(&printer, instruction);
    }
    finish_page(&printer);
    listing->label_count += procedure->last->position + 1;
    listing->page_count = printer.page_number;
    arena_destroy(arena);
}
