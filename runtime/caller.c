/* What the code of a unit asks about the call that it serves. */
#include <string.h>

#include "runtime/runtime.h"

VpcCall vpc_call;

int32_t vpc_entry_called(int32_t fallback)
{
    return vpc_call.entry ? vpc_call.entry : fallback;
}

static void copy_what_fits(void *to, size_t room, const void *from, size_t size)
{
    if (size > 0)
        memcpy(to, from, size < room ? size : room);
}

void vpc_take_places(void *places, size_t places_size, void *lengths, size_t lengths_size)
{
    copy_what_fits(places, places_size, (const void *)vpc_call.places,
                   vpc_call.count * sizeof(void *));
    copy_what_fits(lengths, lengths_size, vpc_call.lengths, vpc_call.count * sizeof(int32_t));
}

int64_t vpc_caller_random(int32_t fallback)
{
    return vpc_call.random_word ? vpc_call.random_word() : fallback;
}
