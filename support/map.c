/* Both tables use open addressing with linear probing, and stay at most half full. */
#include "support/map.h"

#include <stdbool.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

typedef struct MapEntry {
    const void *key;
    const void *value;
} MapEntry;

typedef struct DictionaryEntry {
    const char *key;
    size_t length;
    uint64_t hash;
    const void *value;
} DictionaryEntry;

static size_t first_slot(uint64_t hash, size_t capacity)
{
    return (size_t)((hash * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (capacity - 1);
}

static MapEntry *map_slot(const Map *map, const void *key)
{
    size_t slot = first_slot((uintptr_t)key, map->capacity);
    while (map->entries[slot].key && map->entries[slot].key != key)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

static void map_grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *map_slot(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, const void *key)
{
    return map->capacity ? (void *)map_slot(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, const void *key, const void *value)
{
    if (2 * map->count >= map->capacity)
        map_grow(arena, map);
    MapEntry *entry = map_slot(map, key);
    if (!entry->key)
        map->count++;
    *entry = (MapEntry){key, value};
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0xff51afd7ed558ccd);
    return hash ^ hash >> 32;
}

/* Most keys are rows of numbers and pointers, so they are read a word at a time. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t length)
{
    uint64_t hash = length, word;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | bytes[length - 1];
    return mix(hash, word);
}

static bool same_key(const DictionaryEntry *a, const DictionaryEntry *b)
{
    return a->hash == b->hash && a->length == b->length &&
           (a->length == 0 || memcmp(a->key, b->key, a->length) == 0);
}

static DictionaryEntry *dictionary_slot(const Dictionary *dictionary, const DictionaryEntry *wanted)
{
    size_t slot = first_slot(wanted->hash, dictionary->capacity);
    while (dictionary->entries[slot].key && !same_key(&dictionary->entries[slot], wanted))
        slot = (slot + 1) & (dictionary->capacity - 1);
    return &dictionary->entries[slot];
}

static void dictionary_grow(Arena *arena, Dictionary *dictionary)
{
    Dictionary old = *dictionary;
    dictionary->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    dictionary->entries = NEW_ARRAY(arena, DictionaryEntry, dictionary->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *dictionary_slot(dictionary, &old.entries[i]) = old.entries[i];
}

void *dictionary_get(const Dictionary *dictionary, const void *key, size_t length)
{
    if (!dictionary->capacity)
        return NULL;
    DictionaryEntry wanted = {key, length, hash_bytes(key, length), NULL};
    return (void *)dictionary_slot(dictionary, &wanted)->value;
}

void dictionary_put(Arena *arena, Dictionary *dictionary, const void *key, size_t length,
                    const void *value)
{
    if (2 * dictionary->count >= dictionary->capacity)
        dictionary_grow(arena, dictionary);
    DictionaryEntry wanted = {key, length, hash_bytes(key, length), NULL};
    DictionaryEntry *entry = dictionary_slot(dictionary, &wanted);
    if (!entry->key) {
        *entry = wanted;
        entry->key = arena_copy(arena, key, length);
        dictionary->count++;
    }
    entry->value = value;
}
