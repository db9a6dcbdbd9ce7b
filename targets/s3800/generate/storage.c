#include "targets/s3800/generate/storage.h"

#include <inttypes.h>
#include <string.h>

enum { BYTES_IN_A_LINE = 64 };

/* The number keeps it apart from all other symbols, the names of registers included. */
static const char *new_symbol(Storage *storage, const char *name)
{
    return arena_format(storage->arena, "%s.%zu", name ? name : "_", ++storage->symbol_count);
}

static void add_bytes(Text *text, const char *label, const unsigned char *bytes, size_t length)
{
    text_format(text, "%s:\n\t.ascii\t\"", label);
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && i % BYTES_IN_A_LINE == 0 && i + 1 < length)
            text_add(text, "\"\n\t.ascii\t\"");
        if (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '"' && bytes[i] != '\\')
            text_add_char(text, (char)bytes[i]);
        else
            text_format(text, "\\%03o", bytes[i]);
    }
    text_add(text, "\"\n");
}

static uint64_t variable_size(const Variable *variable)
{
    return variable->reference->shape->size[LAYOUT_32_BIT];
}

static void add_home(Storage *storage, const Variable *variable, Home home)
{
    Home *kept = NEW(storage->arena, Home);
    *kept = home;
    map_put(storage->arena, &storage->homes, variable, kept);
}

static void place_global(Storage *storage, const Variable *global)
{
    const char *name = global->reference->name;
    uint64_t size = variable_size(global);
    uint64_t alignment = global->reference->shape->alignment[LAYOUT_32_BIT];
    uint64_t offset = aligned(storage->small_bytes, alignment);
    if (!global->contents && size <= NEAR_SIZE && offset + size < DISPLACEMENT_LIMIT) {
        Slot *slot = NEW(storage->arena, Slot);
        *slot = (Slot){name, size, offset};
        storage->small_bytes = offset + size;
        add_home(storage, global, (Home){.slot = slot});
        return;
    }
    const char *symbol = new_symbol(storage, name);
    if (global->contents)
        add_bytes(&storage->constants, symbol, global->contents, size);
    else
        text_format(&storage->large_globals, "\t.balign\t8\n%s:\n\t.skip\t%" PRIu64 "\n", symbol,
                    size ? size : 1);
    add_home(storage, global, (Home){.symbol = symbol});
}

static void place_routine(Storage *storage, const Routine *routine)
{
    const char *symbol = new_symbol(storage, routine->value->name);
    Procedure *procedure = procedure_create(storage->arena, symbol, routine->location);
    map_put(storage->arena, &storage->procedures, routine, procedure);
    for (size_t i = 0; i < routine->variables.count; i++) {
        const Variable *variable = routine->variables.items[i];
        const Slot *slot =
            frame_slot(procedure, variable->reference->name, variable_size(variable));
        add_home(storage, variable, (Home){.slot = slot});
    }
}

Storage *storage_plan(Arena *arena, const Module *module, unsigned cpus)
{
    Storage *storage = NEW(arena, Storage);
    *storage = (Storage){.arena = arena,
                         .frames = frames_plan(arena, module),
                         .cpus = cpus,
                         .constants.arena = arena,
                         .large_globals.arena = arena};

    /* Scalars have the first claim on the reach of the globals' base register. */
    const VariableList *globals = &module->globals;
    for (size_t i = 0; i < globals->count; i++)
        if (globals->items[i]->reference->shape->kind == SHAPE_SCALAR)
            place_global(storage, globals->items[i]);
    for (size_t i = 0; i < globals->count; i++)
        if (!home_of(storage, globals->items[i]))
            place_global(storage, globals->items[i]);
    for (size_t i = 0; i < module->routines.count; i++)
        place_routine(storage, module->routines.items[i]);
    return storage;
}

const Home *home_of(const Storage *storage, const Variable *variable)
{
    return map_get(&storage->homes, variable);
}

Procedure *procedure_of(const Storage *storage, const Routine *routine)
{
    return map_get(&storage->procedures, routine);
}

const char *landing_symbol(const Storage *storage, const Routine *routine)
{
    return arena_format(storage->arena, "%s.landing", procedure_of(storage, routine)->name);
}

const char *string_label(Storage *storage, const char *string)
{
    size_t length = strlen(string) + 1;
    const char *label = dictionary_get(&storage->string_labels, string, length);
    if (!label) {
        label = new_symbol(storage, ".Ltext");
        dictionary_put(storage->arena, &storage->string_labels, string, length, label);
        add_bytes(&storage->constants, label, (const unsigned char *)string, length);
    }
    return label;
}

const char *shared_text(Storage *storage, const char *text)
{
    const char *shared = dictionary_get(&storage->texts, text, strlen(text));
    if (!shared)
        dictionary_put(storage->arena, &storage->texts, text, strlen(text), text);
    return shared ? shared : text;
}

void print_storage(Text *text, const Storage *storage)
{
    text_format(text, "\n\t.section .rodata\n%s", text_string(&storage->constants));
    text_format(text, "\n\t.bss\n\t.balign\t8\nvpc.globals:\n\t.skip\t%" PRIu64 "\n%s",
                storage->small_bytes + 1, text_string(&storage->large_globals));
}
