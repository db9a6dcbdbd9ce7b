/* The wrapper: a unit for Free Pascal with the same interface, whose routines hand the addresses of
 * their parameters to one C function. So no calling convention matters, and an open array's length
 * is passed in the open. It also makes Free Pascal confirm the size of each type that crosses. */
#include <inttypes.h>

#include "phase1/export/entries.h"
#include "support/embed.h"
#include "support/text.h"

EMBED_FILE(wrapper_support, "phase1/export/wrapper.inc");

typedef struct {
    Lowering *lowering;
    Arena *arena;
    const Exports *exports;
    Layouts layouts;
    Map confirmed; /* types */
    Text text;
} Wrapper;

/* `access` is a variable of the type. */
static void confirm_sizes(Wrapper *wrapper, const PascalType *type, const char *access)
{
    Arena *arena = wrapper->arena;
    if (type->kind != PASCAL_OPEN_ARRAY) {
        if (map_get(&wrapper->confirmed, type))
            return;
        map_put(arena, &wrapper->confirmed, type, type);
        size_t number = wrapper->confirmed.count;
        text_format(&wrapper->text,
                    "const vpc_size%zu = System.SizeOf(%s);\n  {$if vpc_size%zu <> %" PRId64
                    "}{$error vpc gives %s another size}{$endif}\n",
                    number, access, number, callers_size(wrapper->lowering, type), access);
    }
    for (size_t i = 0; i < type->members.count; i++)
        confirm_sizes(wrapper, type->members.items[i]->type,
                      arena_format(arena, "%s.%s", access, type->members.items[i]->name.spelling));
    if (is_row(type) && !is_varying_string(type))
        confirm_sizes(wrapper, type->element,
                      arena_format(arena, "%s[System.Low(%s)]", access, access));
}

static void add_place(Wrapper *wrapper, Text *list, const PascalType *type, const char *name)
{
    bool is_open = type->kind == PASCAL_OPEN_ARRAY;
    confirm_sizes(wrapper, type, name);
    text_format(list, "%s\n    vpc_at(@%s, %" PRId64 ", %s)", list->length ? "," : "", name,
                layout_number(&wrapper->layouts, is_open ? type->element : type),
                is_open ? arena_format(wrapper->arena, "System.Length(%s)", name) : "1");
}

static void add_call(Wrapper *wrapper, size_t number, const Entry *entry, const Text *places)
{
    text_format(&wrapper->text, "%s  vpc_call(%zu, System.%s, [%s]);\n",
                entry->uses_files ? "  vpc_flush;\n" : "", number,
                entry->is_fragile ? "True" : "False", text_string(places));
}

static void add_routine(Wrapper *wrapper, size_t position)
{
    Arena *arena = wrapper->arena;
    const Entry *entry = &wrapper->exports->entries.items[position];
    const PascalType *type = entry->source->type;
    Passage heading = heading_passage(wrapper->exports, entry->source);
    text_format(&wrapper->text, "\n{$H%c}\n%s\n",
                type->span.switches & SWITCH_LONG_STRINGS ? '+' : '-',
                passage_text(arena, heading));
    if (type->result)
        text_format(&wrapper->text, "var vpc_result: %s;\n",
                    passage_text(arena, result_type_passage(heading)));

    Text places = {.arena = arena};
    for (size_t i = 0; i < type->parameters.count; i++)
        add_place(wrapper, &places, type->parameters.items[i]->type,
                  type->parameters.items[i]->name.spelling);
    if (type->result)
        add_place(wrapper, &places, type->result, "vpc_result");
    text_add(&wrapper->text, "begin\n");
    add_call(wrapper, FIRST_ROUTINE_ENTRY + position, entry, &places);
    text_add(&wrapper->text, type->result ? "  System.Exit(vpc_result)\nend;\n" : "end;\n");
}

static void add_start_and_finish(Wrapper *wrapper)
{
    const Exports *exports = wrapper->exports;
    Text places = {.arena = wrapper->arena}, none = places;
    text_add_char(&wrapper->text, '\n');
    for (size_t i = 0; i < exports->variables.count; i++) {
        const Symbol *variable = exports->variables.items[i];
        const char *name = variable->name.spelling;
        bool is_of_system = library_symbol_of(wrapper->lowering, name) == variable;
        add_place(wrapper, &places, variable->type,
                  is_of_system ? arena_format(wrapper->arena, "System.%s", name) : name);
    }
    Entry whole = {.uses_files = exports->start_uses_files, .is_fragile = true};
    text_add(&wrapper->text, "\ninitialization\n");
    add_call(wrapper, START_ENTRY, &whole, &places);
    text_add(&wrapper->text, "finalization\n");
    add_call(wrapper, FINISH_ENTRY, &whole, &none);
    text_add(&wrapper->text, "end.\n");
}

static const char *layout_table(const Wrapper *wrapper)
{
    Text text = {.arena = wrapper->arena};
    size_t count = wrapper->layouts.rows.count;
    text_format(&text, "const\n  vpc_layouts: array[0..%zu, 1..5] of System.Int64 = (\n", count);
    for (size_t i = 0; i < count; i++) {
        LayoutRow row = wrapper->layouts.rows.items[i];
        text_format(&text, "    (%u, %" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "),\n",
                    row.kind, row.outer, row.inner, row.count, row.part);
    }
    text_add(&text, "    (0, 0, 0, 0, 0));\n");
    return text_string(&text);
}

/* Free Pascal's options must not give the interface another meaning than it has here. */
static const char *mode_directives(const Wrapper *wrapper)
{
    static const char *const MODES[] = {"fpc", "tp", "objfpc", "delphi"};
    const Dialect *dialect = wrapper->exports->unit->dialect;
    for (size_t i = 0; i < COUNT_OF(MODES) && !wrapper->lowering->compilation->signs.mode; i++)
        if (find_mode(MODES[i]) == dialect)
            return arena_format(wrapper->arena, "{$mode %s}{$H%c}\n", MODES[i],
                                dialect->switches & SWITCH_LONG_STRINGS ? '+' : '-');
    return "";
}

static const char *head_text(const Wrapper *wrapper)
{
    const ProgramSyntax *unit = wrapper->exports->unit;
    const Written *first = unit->transcript.items, *interface = find_word(first, "interface");
    Text text = {.arena = wrapper->lowering->arena};
    text_format(&text, "%s%s\n{$modeswitch initfinal}\n%s\n", mode_directives(wrapper),
                passage_text(wrapper->arena, (Passage){first, interface}),
                passage_text(wrapper->arena, (Passage){interface, first + unit->transcript.count}));
    for (size_t i = 0; i < unit->uses.count; i++)
        text_format(&text, "%s%s%s", i ? ", " : "uses ", unit->uses.items[i].spelling,
                    i + 1 < unit->uses.count ? "" : ";\n");
    return text_string(&text);
}

UnitWrapper write_wrapper(Lowering *lowering)
{
    const Exports *exports = lowering->compilation->exports;
    Wrapper wrapper = {lowering, lowering->scratch, exports, .layouts.lowering = lowering,
                       .text.arena = lowering->scratch};
    for (size_t i = 0; i < exports->entries.count; i++)
        add_routine(&wrapper, i);
    add_start_and_finish(&wrapper);
    return (UnitWrapper){exports->unit->name.key, head_text(&wrapper),
                         arena_format(lowering->arena, "%s\n%s%s", layout_table(&wrapper),
                                      wrapper_support, text_string(&wrapper.text))};
}
