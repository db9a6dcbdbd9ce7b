#include "driver/fingerprint.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "ir/text/print.h"

const char *fingerprint(Arena *arena, const void *bytes, size_t length)
{
    return arena_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(bytes, length));
}

const char *file_fingerprint(Arena *arena, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return "";
    XXH64_hash_t hash = 0;
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        hash = XXH3_64bits_withSeed(block, length, hash);
    (void)fclose(file);
    return fingerprint(arena, &hash, sizeof hash);
}

const char *module_fingerprint(Arena *arena, const Module *module)
{
    Text text = {.arena = arena_create()};
    print_module(&text, module, (PrintOptions){.omit_locations = true});
    const char *name = fingerprint(arena, text_string(&text), text.length);
    arena_destroy(text.arena);
    return name;
}
