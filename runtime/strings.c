/* Operations on strings and other runs of bytes. */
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

void vpc_fill_bytes(void *bytes, size_t length, int32_t byte)
{
    memset(bytes, byte, length);
}

bool vpc_has_byte(const void *bytes, size_t length, int32_t byte)
{
    return memchr(bytes, byte, length) != NULL;
}
