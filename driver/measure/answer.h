/* What a run of a program gives, and how that differs from what it should. */
#ifndef VPC_DRIVER_MEASURE_ANSWER_H
#define VPC_DRIVER_MEASURE_ANSWER_H

#include <stdbool.h>

#include "support/arena.h"

typedef struct {
    const char *output; /* followed by a zero byte, and may hold others */
    size_t length;
    int status;
} Answer;

/* Returns NULL if they agree, or else the first difference, as a clause. With `allows_rounding`,
 * real numbers agree to within a millionth, or one unit of the last digit that is printed. */
const char *find_difference(Arena *arena, const Answer *given, const Answer *expected,
                            bool allows_rounding);

#endif
