/* What the fuzzers share. */
#ifndef VPC_TESTS_FUZZ_FUZZ_H
#define VPC_TESTS_FUZZ_FUZZ_H

#include "ir/module.h"
#include "support/diagnostics.h"

/* libFuzzer calls this with each input. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

typedef Module *Reader(Arena *arena, Diagnostics *diagnostics, const Source *source);

/* Aborts unless the reader either refuses the input with an error, or gives a valid module whose
 * text reads back to the same text. */
void fuzz_reader(Reader *read, const uint8_t *bytes, size_t length);

#endif
