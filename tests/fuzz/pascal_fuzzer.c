/* Fuzzes phase 1, from the scanner to the IR that it lowers to. */
#include "phase1/phase1.h"
#include "tests/fuzz/fuzz.h"

/* The length picks the options, so that any Pascal file is a seed and any input a Pascal file. */
static Module *compile(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    Phase1Options options = {.standard = source->length % 2 ? STANDARD_ISO : STANDARD_AUTO,
                             .check_level = (CheckLevel)(source->length % (CHECK_LEVEL_ALL + 1))};
    return compile_pascal(arena, diagnostics, source, &options);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_reader(compile, bytes, length);
    return 0;
}
