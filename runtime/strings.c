/* Operations on strings. */
#include <string.h>

#include "runtime/runtime.h"

int32_t vpc_compare_strings(const void *left, size_t left_length, const void *right,
                            size_t right_length)
{
    int order = memcmp(left, right, left_length < right_length ? left_length : right_length);
    if (order == 0)
        return (left_length > right_length) - (left_length < right_length);
    return order < 0 ? -1 : 1;
}
