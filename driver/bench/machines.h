/* The machines that `vpc bench` measures on, and the measuring. */
#ifndef VPC_DRIVER_BENCH_MACHINES_H
#define VPC_DRIVER_BENCH_MACHINES_H

#include "driver/bench/results.h"
#include "driver/measure/lab.h"

typedef struct {
    const char *name;             /* in the results */
    const char *target, *machine; /* as the options name them; the second may be NULL */
    Cost cost;
} BenchMachine;

typedef LIST(BenchMachine) BenchMachines;

/* The usual ones, or those that --target and --machine select. Only the host is detected. */
Status choose_machines(Arena *arena, const Options *options, BenchMachines *machines);

/* A program that gives a wrong answer or none is a result, not a failure of the call. */
Status measure_on(Job *job, const BenchMachine *machine, MachineResult *result);

#endif
