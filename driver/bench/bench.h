/* `vpc bench`: measures a folder of programs, and holds the results to a baseline.
 * docs/regression-gate.md describes it. */
#ifndef VPC_DRIVER_BENCH_BENCH_H
#define VPC_DRIVER_BENCH_BENCH_H

#include "driver/job.h"

/* Configures the job itself, once for each machine. */
Status bench(Job *job);

#endif
