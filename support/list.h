/* Growable arrays in an arena. A zeroed list is empty.
 *
 *     LIST(int) numbers = {0};
 *     LIST_PUSH(arena, &numbers, 7);
 */
#ifndef VPC_SUPPORT_LIST_H
#define VPC_SUPPORT_LIST_H

#include "support/arena.h"

#define LIST(Type)       \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* `list` is evaluated several times, and computing `item` must not change the list. */
#define LIST_PUSH(arena, list, item)                                                        \
    ((list)->items = list_make_room(arena, (list)->items, (list)->count, &(list)->capacity, \
                                    sizeof(*(list)->items)),                                \
     (list)->items[(list)->count] = (item), (void)(list)->count++)

#define LIST_POP(list) ((list)->items[--(list)->count])
#define LIST_LAST(list) ((list)->items[(list)->count - 1])

/* Returns `items`, or a larger copy when there is no room for one more. */
void *list_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#endif
