/* What differs between results and their baseline. */
#ifndef VPC_DRIVER_BENCH_COMPARE_H
#define VPC_DRIVER_BENCH_COMPARE_H

#include "driver/bench/results.h"
#include "support/text.h"

/* A line for each. */
typedef struct {
    Text text;
    size_t count;
} Differences;

typedef struct {
    Differences regressions, others;
} Comparison;

/* A cost may rise by `tolerance` percent. Only the machines of `results` are compared, and no
 * program in them has failed. */
Comparison compare_results(Arena *arena, const Results *results, const Results *baseline,
                           unsigned tolerance);

#endif
