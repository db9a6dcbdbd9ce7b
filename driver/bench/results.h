/* What `vpc bench` finds. A baseline is an earlier one of these. */
#ifndef VPC_DRIVER_BENCH_RESULTS_H
#define VPC_DRIVER_BENCH_RESULTS_H

#include <stdint.h>

#include "support/list.h"

typedef struct {
    const char *id;
    const char *traits; /* see traits.h */
    uint32_t line;      /* 0 in a baseline, which a moved line leaves alone */
} LoopResult;

typedef LIST(LoopResult) LoopResults;

typedef struct {
    const char *name;           /* its path within the folder */
    const char *input, *output; /* fingerprints; the second takes in the exit status */
    int64_t cost;
    LoopResults loops;

    /* A baseline has neither of these. */
    const char *failure; /* why there is no cost, or NULL */
    int64_t spread;      /* of a time: the greatest less the least */
} ProgramResult;

typedef struct {
    const char *name; /* "vm/avx2", "s3800" */
    const char *unit;
    LIST(ProgramResult) programs;
} MachineResult;

typedef LIST(MachineResult) Results;

/* Each returns NULL if there is none. */
const MachineResult *find_machine_result(const Results *results, const char *name);
const ProgramResult *find_program_result(const MachineResult *machine, const char *name);
const LoopResult *find_loop_result(const ProgramResult *program, const char *id);

#endif
