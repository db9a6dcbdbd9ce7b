/* Fuzzes the parser of IR text, and with it the verifier and the printer. */
#include "ir/text/parse.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_reader(parse_module, bytes, length);
    return 0;
}
