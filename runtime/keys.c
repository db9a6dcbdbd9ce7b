/* The test that the rows of some tables are different heap blocks. */
#include <stdlib.h>
#include <string.h>

#include "runtime/runtime.h"

enum { SMALL_SET_BITS = 11 };

int64_t vpc_pointer_key(const void *pointer, size_t length)
{
    int64_t key = 0;
    if (length == sizeof key)
        memcpy(&key, pointer, sizeof key);
    else
        memcpy(&key, pointer, sizeof(int32_t));
    return key;
}

static uint64_t key_at(const void *keys, size_t position)
{
    uint64_t key;
    memcpy(&key, (const char *)keys + (position * sizeof key), sizeof key);
    return key;
}

/* The set has 2^bits cells, which are 0 or one more than the position of a key. */
static bool differ_in_set(const void *keys, size_t total, size_t count, uint32_t *set, int bits)
{
    size_t last = ((size_t)1 << bits) - 1;
    for (size_t i = 0; i < total; i++) {
        uint64_t key = key_at(keys, i);
        size_t cell = (key * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - bits);
        for (; set[cell]; cell = (cell + 1) & last)
            if (key_at(keys, set[cell] - 1) == key)
                return false;
        if (i < count && key != 0)
            set[cell] = (uint32_t)i + 1;
    }
    return true;
}

int32_t vpc_keys_differ(const void *keys, size_t length, int32_t count)
{
    int bits = 2;
    while ((size_t)1 << bits < 4 * (size_t)count)
        bits++;
    uint32_t small[1 << SMALL_SET_BITS];
    uint32_t *set = bits <= SMALL_SET_BITS ? small : malloc(sizeof *set << bits);
    if (!set)
        return 0;
    memset(set, 0, sizeof *set << bits);
    bool differ = differ_in_set(keys, length / sizeof(uint64_t), (size_t)count, set, bits);
    if (set != small)
        free(set);
    return differ;
}
