/* When each virtual register holds a value that is still needed.
 *
 * Time is counted along the list: instruction n reads at 2n and writes at 2n + 1. So a result may
 * take the register of an operand that is not needed again.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_LIFETIMES_H
#define VPC_TARGETS_S3800_GENERATE_LIFETIMES_H

#include "targets/s3800/generate/code.h"

typedef struct {
    size_t from, to; /* up to, but not including */
} Stretch;

typedef struct {
    LIST(Stretch) stretches; /* ascending and disjoint; none if the register is not mentioned */
    double uses;             /* how often it is likely to be read or written */
} Lifetime;

static inline size_t writing_time(const Instruction *instruction)
{
    return 2 * instruction->position + 1;
}

/* Numbers the instructions, and gives a lifetime for each register, by its id. */
Lifetime *find_lifetimes(Arena *arena, const Procedure *procedure);

bool lifetimes_overlap(const Lifetime *first, const Lifetime *second);

/* Of two that do not overlap. It uses them up. */
Lifetime merged_lifetime(Arena *arena, Lifetime first, Lifetime second);

#endif
