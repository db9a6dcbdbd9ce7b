/* Hash tables in an arena. A zeroed table is empty, and a missing key maps to NULL.
 *
 * There is no way to iterate: the order would depend on addresses, and two builds of one input
 * must be identical. Keep a list beside the table where order is needed.
 */
#ifndef VPC_SUPPORT_MAP_H
#define VPC_SUPPORT_MAP_H

#include <stdint.h>

#include "support/arena.h"

/* Keyed by the identity of an object. */
typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, const void *value);

/* Keyed by a sequence of bytes, which the table copies. */
typedef struct {
    struct DictionaryEntry *entries;
    size_t count, capacity;
} Dictionary;

void *dictionary_get(const Dictionary *dictionary, const void *key, size_t length);
void dictionary_put(Arena *arena, Dictionary *dictionary, const void *key, size_t length,
                    const void *value);

#endif
