/* Results as a file of JSON. It has a line for each loop, so that its diffs can be read. */
#ifndef VPC_DRIVER_BENCH_BASELINE_H
#define VPC_DRIVER_BENCH_BASELINE_H

#include <stdbool.h>

#include "driver/bench/results.h"
#include "support/status.h"

/* One that is to be renewed may be missing, empty or of another version, and then holds nothing.
 * Any other file is refused, so that it is not overwritten. */
Status read_baseline(Arena *arena, const char *path, bool is_to_be_renewed, Results *baseline);

/* Machines that `results` lack keep what `baseline` says of them. */
Status renew_baseline(Arena *arena, const char *path, const Results *baseline,
                      const Results *results);

#endif
