/* The host target: C with explicit vectors, built by the system's C compiler. */
#ifndef VPC_TARGETS_HOST_HOST_H
#define VPC_TARGETS_HOST_HOST_H

#include <stdio.h>

#include "ir/module.h"
#include "phase3/cpus.h"
#include "support/status.h"

typedef enum { HOST_EXECUTABLE, HOST_ASSEMBLY, HOST_C } HostProduct;

typedef struct {
    const Cpu *cpu;
    bool debug; /* -g: debuggers and profilers show the source's lines */
    bool ignore_cost, fast_reals;
    FILE *log; /* -v: where the C compiler's command is shown; else NULL */
} HostOptions;

typedef struct {
    Status status;
    const char *message; /* after a failure: what to print behind "vpc: ", with no line end */
    const char *bytes;   /* after a success: the product, followed by a zero byte */
    size_t length;
} HostOutput;

/* Gives the product in `arena` and leaves no file behind. The C compiler is $VPC_CC, or cc. */
HostOutput host_build(Arena *arena, Module *module, HostProduct product,
                      const HostOptions *options);

#endif
