/* The host target: C with explicit vectors, built by the system's C compiler. */
#ifndef VPC_TARGETS_HOST_HOST_H
#define VPC_TARGETS_HOST_HOST_H

#include "ir/module.h"
#include "phase3/cpus.h"
#include "support/tool.h"

typedef enum { HOST_EXECUTABLE, HOST_ASSEMBLY, HOST_C } HostProduct;

typedef struct {
    const Cpu *cpu;
    bool debug; /* -g: debuggers and profilers show the source's lines */
    bool ignore_cost, fast_reals;
    FILE *log; /* -v: where the C compiler's command is shown; else NULL */

    /* If set, the executable is instead the object file of a unit, which defines just this. */
    const char *unit_symbol;
} HostOptions;

/* Gives the product in `arena` and leaves no file behind. The C compiler is $VPC_CC, or cc. */
ToolOutput host_build(Arena *arena, Module *module, HostProduct product,
                      const HostOptions *options);

/* The steps of that, for a target whose programs also run on this kind of computer. */

/* A header beside the program, or a source or an object that is linked with it. */
typedef struct {
    const char *name;
    const char *bytes;
    size_t length;
} HostFile;

typedef struct {
    const char *compiler;
    const char *remedy; /* if that cannot be run */
    const HostFile *files;
    size_t file_count;
} Toolchain;

const char *host_compiler(void);

/* `declarations` come before those of the program. */
const char *host_program_text(Arena *arena, Module *module, const HostOptions *options,
                              const char *declarations);
ToolOutput host_compile(Arena *arena, const char *text, HostProduct product,
                        const HostOptions *options, const Toolchain *toolchain);

#endif
