/* A loop's verdict as a few words that can be compared: "vector parallel interchange tile".
 *
 * The first is "vector", "scalar" or "gone". The passes that restructured the loop come last, since
 * no count shows what they do for a cache.
 */
#ifndef VPC_DRIVER_BENCH_TRAITS_H
#define VPC_DRIVER_BENCH_TRAITS_H

#include "driver/bench/results.h"
#include "driver/job.h"

/* The loops of a compiled job, as a text that read_loops() takes apart. */
const char *describe_loops(const Job *job);
LoopResults read_loops(Arena *arena, const char *description);

bool is_vector_loop(const char *traits);

/* Whether a loop has lost a merit, or its vector code has gained a flaw. */
bool traits_are_worse(const char *now, const char *before);

#endif
