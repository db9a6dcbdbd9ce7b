/* Seeded random numbers for the tests of ranges. Integers lie near 0 or near a limit of a type. */
#ifndef VPC_TESTS_ANALYSES_RANDOM_VALUES_H
#define VPC_TESTS_ANALYSES_RANDOM_VALUES_H

#include "ir/type.h"
#include "support/arena.h"

typedef struct {
    uint64_t state;
} Random;

static inline size_t random_below(Random *random, size_t limit)
{
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((random->state >> 32) * limit >> 32);
}

static inline int64_t random_between(Random *random, int64_t low, int64_t high)
{
    return low + (int64_t)random_below(random, (size_t)(high - low + 1));
}

#define RANDOM_ITEM(random, array) ((array)[random_below(random, COUNT_OF(array))])

static inline int64_t random_integer(Random *random, Type type)
{
    const int64_t centres[] = {
        0, 0, 0, 4, 4, 8, type_greatest(type), type_greatest(type), type_greatest(type) / 2, 127};
    uint64_t centre = (uint64_t)RANDOM_ITEM(random, centres);
    return wrap_integer(type, centre + (uint64_t)random_between(random, -3, 4));
}

#endif
