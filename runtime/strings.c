/* Operations on strings and other runs of bytes. */
#include <string.h>

#include "runtime/runtime.h"

int32_t vpc_compare_strings(const void *left, size_t left_length, const void *right,
                            size_t right_length)
{
    size_t common = left_length < right_length ? left_length : right_length;
    int order = common > 0 ? memcmp(left, right, common) : 0;
    if (order == 0)
        return (left_length > right_length) - (left_length < right_length);
    return order < 0 ? -1 : 1;
}

void vpc_fill_bytes(void *bytes, size_t length, int32_t byte)
{
    if (length > 0)
        memset(bytes, byte, length);
}

void vpc_move_bytes(const void *from, size_t from_length, void *to, size_t to_length)
{
    if (from_length > 0 && to_length > 0)
        memmove(to, from, from_length < to_length ? from_length : to_length);
}

bool vpc_has_byte(const void *bytes, size_t length, int32_t byte)
{
    return memchr(bytes, byte, length) != NULL;
}
