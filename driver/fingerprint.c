#include "driver/fingerprint.h"

#include <inttypes.h>
#include <xxhash.h>

#include "ir/text/print.h"

const char *fingerprint(Arena *arena, const void *bytes, size_t length)
{
    return arena_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(bytes, length));
}

const char *module_fingerprint(Arena *arena, const Module *module)
{
    Text text = {.arena = arena_create()};
    print_module(&text, module, (PrintOptions){.omit_locations = true});
    const char *name = fingerprint(arena, text_string(&text), text.length);
    arena_destroy(text.arena);
    return name;
}
