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

/* A run of up to SHORT_RUN bytes is two pieces, which may overlap: one at each of its ends. That
 * takes less time than a call of the C library. */
enum { LARGEST_PIECE = 16, SHORT_RUN = 2 * LARGEST_PIECE };

static inline void move_ends(char *to, const char *from, size_t length, size_t piece)
{
    char first[LARGEST_PIECE], last[LARGEST_PIECE];
    memcpy(first, from, piece);
    memcpy(last, from + length - piece, piece);
    memcpy(to, first, piece);
    memcpy(to + length - piece, last, piece);
}

static inline void fill_ends(char *bytes, int32_t byte, size_t length, size_t piece)
{
    memset(bytes, byte, piece);
    memset(bytes + length - piece, byte, piece);
}

void vpc_fill_bytes(void *bytes, size_t length, int32_t byte)
{
    if (length > SHORT_RUN)
        memset(bytes, byte, length);
    else if (length >= 16)
        fill_ends(bytes, byte, length, 16);
    else if (length >= 8)
        fill_ends(bytes, byte, length, 8);
    else if (length >= 4)
        fill_ends(bytes, byte, length, 4);
    else if (length >= 2)
        fill_ends(bytes, byte, length, 2);
    else if (length == 1)
        memset(bytes, byte, 1);
}

void vpc_move_bytes(const void *from, size_t from_length, void *to, size_t to_length)
{
    size_t length = from_length < to_length ? from_length : to_length;
    if (length > SHORT_RUN)
        memmove(to, from, length);
    else if (length >= 16)
        move_ends(to, from, length, 16);
    else if (length >= 8)
        move_ends(to, from, length, 8);
    else if (length >= 4)
        move_ends(to, from, length, 4);
    else if (length >= 2)
        move_ends(to, from, length, 2);
    else if (length == 1)
        memmove(to, from, 1);
}

bool vpc_has_byte(const void *bytes, size_t length, int32_t byte)
{
    return memchr(bytes, byte, length) != NULL;
}
