#include "targets/host/unit/object.h"

#include <string.h>

#include "support/embed.h"
#include "targets/host/embedded.h"

EMBED_FILE(unit_runtime, "targets/host/unit/runtime.o");

const char *unit_header(Arena *arena)
{
    return arena_format(arena, "#define vpc_share vpc_share_in_unit\n%s", host_runtime_header());
}

const char *unit_trailer(Arena *arena, const Module *module, const CProgram *program)
{
    const Routine *server = NULL;
    for (size_t i = 0; i < module->routines.count; i++) {
        const Routine *routine = module->routines.items[i];
        if (routine->is_exported && strcmp(routine->value->name, "vpc_serve") == 0)
            server = routine;
    }
    return arena_format(arena, "void (*const vpc_server)(void) = %s;\n",
                        server ? (const char *)map_get(&program->names, server->value) : "0");
}

const char *unit_runtime_object(size_t *length)
{
    *length = (uintptr_t)unit_runtime_end - (uintptr_t)unit_runtime;
    return unit_runtime;
}

/* The wrapper names the maths library, and Free Pascal does not link the C compiler's own. */
void link_as_unit(Arena *arena, Arguments *command)
{
    static const char *const FLAGS[] = {"-r", "-nostdlib", "-lgcc"};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        LIST_PUSH(arena, command, FLAGS[i]);
}

ToolOutput seal_unit(const TemporaryFolder *folder, const char *object, const char *symbol,
                     FILE *log)
{
    Arena *arena = folder->arena;
    const char *const command[] = {"objcopy",
                                   arena_format(arena, "--redefine-sym=vpc_enter=%s", symbol),
                                   arena_format(arena, "--keep-global-symbol=%s", symbol),
                                   temporary_path(folder, object), NULL};
    Tool copier = {.role = "the object copier",
                   .remedy = "install the package binutils",
                   .excuse = "it lacks memory or disk space",
                   .emitted = "c",
                   .product = object,
                   .log = log};
    return tool_run(folder, &copier, command);
}
