/* Where the variables, routines and strings of a program are. */
#ifndef VPC_TARGETS_S3800_GENERATE_STORAGE_H
#define VPC_TARGETS_S3800_GENERATE_STORAGE_H

#include "phase3/frames.h"
#include "targets/s3800/generate/code.h"

/* A slot of at most this size is likely to be within a displacement of its base. */
enum { NEAR_SIZE = 256 };

/* A slot of its routine's frame or of the small globals, or else a symbol. */
typedef struct {
    const Slot *slot;
    const char *symbol;
} Home;

typedef struct {
    Arena *arena;
    const Frames *frames;
    unsigned cpus;

    Map homes, procedures;
    Dictionary texts, string_labels;
    size_t symbol_count;
    uint64_t small_bytes;
    Text constants, large_globals; /* as assembly */
} Storage;

Storage *storage_plan(Arena *arena, const Module *module, unsigned cpus);

const Home *home_of(const Storage *storage, const Variable *variable);
Procedure *procedure_of(const Storage *storage, const Routine *routine);
const char *landing_symbol(const Storage *storage, const Routine *routine);

/* The label of a string that ends in a zero byte. */
const char *string_label(Storage *storage, const char *string);

/* One address for all equal texts. */
const char *shared_text(Storage *storage, const char *text);

void print_storage(Text *text, const Storage *storage);

#endif
