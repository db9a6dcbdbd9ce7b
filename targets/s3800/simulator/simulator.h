/* The simulator of the S-3800: it loads a linked ELF file and executes its bytes. docs/s3800.md
 * describes it. */
#ifndef VPC_TARGETS_S3800_SIMULATOR_SIMULATOR_H
#define VPC_TARGETS_S3800_SIMULATOR_SIMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "support/status.h"

typedef struct {
    bool stats;  /* print the counts of `--stats` on standard error at the end */
    FILE *trace; /* if set, gets a line for each instruction that runs */

    /* Those after the program's name. */
    int argument_count;
    const char *const *arguments;
} SimulatorOptions;

/* Runs the program on this process's standard streams. After printing a message, it returns
 * STATUS_USAGE if the file cannot be loaded, and STATUS_RUNTIME_ERROR if the program fails. */
Status simulate_s3800(const void *file, size_t length, const SimulatorOptions *options);

#endif
