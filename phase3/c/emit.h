/* The C emitter: a module as one file of GNU C11, with explicit vectors.
 *
 * The file defines vpc_main(), calls the run-time library, and leaves to the target what
 * targets/host/runtime/start.h declares: source places, errors, the stack and very large variables.
 */
#ifndef VPC_PHASE3_C_EMIT_H
#define VPC_PHASE3_C_EMIT_H

#include "ir/module.h"
#include "phase3/cpus.h"

typedef struct {
    const Cpu *cpu;
    bool line_directives;
    const char *declarations; /* the target's, in C */
    bool ignore_cost;         /* lanes are refilled whether or not that gains */
    bool fast_reals;          /* fused multiply-add and vector maths routines are allowed */
} COptions;

typedef struct {
    const char *text;
    uint64_t local_bytes; /* what the variables of all routines take together */
    Map names;            /* from a routine's value to the name of its function */
} CProgram;

CProgram emit_c(Arena *arena, Module *module, const COptions *options);

typedef LIST(const char *) Arguments;

/* Adds the options without which a C compiler would give the file another meaning. */
void add_c_flags(Arena *arena, Arguments *arguments, CpuLevel level, bool fast_reals);

#endif
