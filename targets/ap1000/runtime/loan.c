#include "targets/ap1000/runtime/loan.h"

#include <string.h>

#include "runtime/internal.h"

size_t vpc_text_at_hand(int32_t handle, const unsigned char **bytes, int32_t *previous)
{
    const File *file = vpc_file(handle);
    if (!file->is_text || file->mode != FILE_READING || file->position == file->limit)
        return 0;
    *bytes = file->bytes;
    *previous = file->before_window;
    return file->limit;
}

int32_t vpc_borrow_text(const void *bytes, size_t length, int32_t previous)
{
    static int32_t handle;
    if (!handle)
        handle = vpc_create_file(NULL, 0, VPC_TEXT, false);
    File *file = vpc_file(handle);
    file->bytes = memcpy(vpc_resize(file->bytes, length), bytes, length);
    file->capacity = file->limit = length;
    file->before_window = previous;
    file->mode = FILE_READING;
    file->is_drained = true;
    return handle;
}

uint64_t vpc_bookmark(int32_t handle)
{
    const File *file = vpc_file(handle);
    return 2 * file->position + file->buffer_is_filled;
}

void vpc_go_to_bookmark(int32_t handle, uint64_t bookmark)
{
    File *file = vpc_file(handle);
    file->position = bookmark / 2;
    file->buffer_is_filled = bookmark % 2;
}

bool vpc_is_used_up(int32_t handle)
{
    const File *file = vpc_file(handle);
    return file->position == file->limit;
}
