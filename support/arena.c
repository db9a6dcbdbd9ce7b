#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/status.h"

/* Chunks double in size, so a short-lived arena is cheap and a large one has few chunks. */
enum { FIRST_CHUNK_SIZE = 2 << 10, LARGEST_CHUNK_SIZE = 1 << 20 };

typedef struct Chunk {
    struct Chunk *previous;
    max_align_t room[];
} Chunk;

struct Arena {
    Chunk *newest;
    char *free;
    size_t free_size;
    size_t chunk_size;
};

static _Noreturn void out_of_memory(void)
{
    (void)fputs("vpc: out of memory\n", stderr);
    exit(STATUS_FAULT);
}

static void *allocate_zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        out_of_memory();
    return memory;
}

Arena *arena_create(void)
{
    Arena *arena = allocate_zeroed(sizeof *arena);
    arena->chunk_size = FIRST_CHUNK_SIZE;
    return arena;
}

void arena_destroy(Arena *arena)
{
    while (arena->newest) {
        Chunk *chunk = arena->newest;
        arena->newest = chunk->previous;
        free(chunk);
    }
    free(arena);
}

static char *add_chunk(Arena *arena, size_t size)
{
    Chunk *chunk = allocate_zeroed(sizeof *chunk + size);
    chunk->previous = arena->newest;
    arena->newest = chunk;
    return (char *)chunk->room;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    const size_t alignment = alignof(max_align_t);
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > (size_t)-1 / 2)
        out_of_memory();
    bytes = bytes ? (bytes + alignment - 1) / alignment * alignment : alignment;

    if (bytes > arena->free_size) {
        if (bytes > arena->chunk_size / 2)
            return add_chunk(arena, bytes);
        arena->free = add_chunk(arena, arena->chunk_size);
        arena->free_size = arena->chunk_size;
        if (arena->chunk_size < LARGEST_CHUNK_SIZE)
            arena->chunk_size *= 2;
    }
    void *memory = arena->free;
    arena->free += bytes;
    arena->free_size -= bytes;
    return memory;
}

char *arena_copy(Arena *arena, const void *bytes, size_t length)
{
    char *copy = arena_allocate(arena, length + 1, 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string));
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);

    char *string = arena_allocate(arena, size, 1);
    (void)vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}
