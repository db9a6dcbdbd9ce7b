#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "ir/text/parse.h"
#include "ir/text/print.h"
#include "ir/verify.h"

static void insist(bool holds, const char *complaint)
{
    if (holds)
        return;
    (void)fprintf(stderr, "%s\n", complaint);
    abort();
}

static const char *text_of(const Module *module)
{
    Text text = {.arena = module->arena};
    print_module(&text, module, (PrintOptions){0});
    return text_string(&text);
}

static void check_module(Module *module)
{
    Arena *arena = module->arena;
    Violation violation = {0};
    bool valid = verify_module(module, &violation);
    insist(valid, violation.message);

    const char *text = text_of(module);
    Diagnostics diagnostics = {.arena = arena, .stream = stderr};
    const Module *again =
        parse_module(arena, &diagnostics, source_create(arena, "printed", text, strlen(text)));
    insist(again != NULL, "the printed module was refused");
    insist(strcmp(text_of(again), text) == 0, "the module changed on its way through the parser");
}

void fuzz_reader(Reader *read, const uint8_t *bytes, size_t length)
{
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena, .stream = fopen("/dev/null", "w")};
    insist(diagnostics.stream != NULL, "cannot open /dev/null");
    Module *module =
        read(arena, &diagnostics, source_create(arena, "input", (const char *)bytes, length));
    insist((module == NULL) == (diagnostics.error_count > 0), "a refusal and an error go together");
    if (module)
        check_module(module);
    (void)fclose(diagnostics.stream);
    arena_destroy(arena);
}
