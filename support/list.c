#include "support/list.h"

#include <string.h>

void *list_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : 2 * count;
    void *larger = arena_allocate(arena, *capacity, item_size);
    if (count)
        memcpy(larger, items, count * item_size);
    return larger;
}
