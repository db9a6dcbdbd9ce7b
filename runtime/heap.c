/* The heap behind `new` and `dispose`.
 *
 * The caller knows the size of each block, so small blocks need no header: they are cut one after
 * another from a chunk, which keeps a list or tree dense, and are reused through a free list for
 * each size. A large block is a chunk of its own.
 */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/internal.h"

enum { GRAIN = 8, CHUNK_ALIGNMENT = 64, SHARED_CHUNK_SIZE = 1 << 20, LARGEST_KEPT_BLOCK = 1 << 25 };

/* Lies just before the chunk's aligned bytes. */
typedef struct Chunk {
    struct Chunk *previous, *next;
    void *allocation;
    size_t size;
} Chunk;

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

static struct {
    FreeBlock *free_blocks[VPC_HEAP_SMALL_LIMIT / GRAIN + 1]; /* by size in grains */
    char *unused;                                             /* in the latest shared chunk */
    size_t unused_size;
    size_t lost_size; /* at the ends of the earlier ones */
    Chunk *chunks;
    size_t size, budget;
} heap;

/* The limit of the control group, where there is one. */
static size_t container_memory(void)
{
    char line[32] = "";
    FILE *limit = fopen("/sys/fs/cgroup/memory.max", "r");
    if (!limit)
        return SIZE_MAX;
    size_t bytes = fgets(line, sizeof line, limit) ? strtoul(line, NULL, 10) : 0;
    (void)fclose(limit);
    return bytes ? bytes : SIZE_MAX;
}

/* The system promises more memory than it has and kills the program that uses it. Stopping short
 * of what it has gives an error with a line instead. */
static size_t heap_budget(void)
{
    size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t container = container_memory();
    return (container < machine ? container : machine) / 4 * 3;
}

/* Left to itself, glibc maps each block that is larger than all before it, and unmaps it when it is
 * freed. An array that is made anew at growing lengths would then fault in all its pages each time.
 */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    (void)mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
    (void)mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_KEPT_BLOCK);
#endif
}

static char *obtain_chunk(size_t size, size_t wanted)
{
    if (heap.budget == 0) {
        heap.budget = heap_budget();
        keep_freed_memory();
    }

    char *allocation = NULL;
    if (size <= heap.budget - heap.size)
        allocation = calloc(1, sizeof(Chunk) + CHUNK_ALIGNMENT + size + VPC_HEAP_PADDING);
    if (!allocation)
        vpc_fail("heap exhausted: no room for a variable of %zu bytes", wanted);

    char *bytes = allocation + sizeof(Chunk);
    bytes += -(uintptr_t)bytes % CHUNK_ALIGNMENT;
    Chunk *chunk = (Chunk *)bytes - 1;
    *chunk = (Chunk){.next = heap.chunks, .allocation = allocation, .size = size};
    if (heap.chunks)
        heap.chunks->previous = chunk;
    heap.chunks = chunk;
    heap.size += size;
    return bytes;
}

static void release_chunk(Chunk *chunk)
{
    if (chunk->next)
        chunk->next->previous = chunk->previous;
    if (chunk->previous)
        chunk->previous->next = chunk->next;
    else
        heap.chunks = chunk->next;
    heap.size -= chunk->size;
    free(chunk->allocation);
}

/* An empty variable takes a grain too, since its address must differ from all others. */
static size_t grains_for(size_t size)
{
    return size == 0 ? 1 : (size + GRAIN - 1) / GRAIN;
}

void *vpc_new(size_t size)
{
    if (size > VPC_HEAP_SMALL_LIMIT)
        return obtain_chunk(size, size);

    size_t grains = grains_for(size);
    FreeBlock *reused = heap.free_blocks[grains];
    if (reused) {
        heap.free_blocks[grains] = reused->next;
        return memset(reused, 0, size);
    }

    if (heap.unused_size < grains * GRAIN) {
        heap.unused = obtain_chunk(SHARED_CHUNK_SIZE, size);
        heap.lost_size += heap.unused_size;
        heap.unused_size = SHARED_CHUNK_SIZE;
    }
    char *block = heap.unused;
    heap.unused += grains * GRAIN;
    heap.unused_size -= grains * GRAIN;
    return block;
}

void vpc_dispose(void *block, size_t size)
{
    if (size > VPC_HEAP_SMALL_LIMIT) {
        release_chunk((Chunk *)block - 1);
        return;
    }
    FreeBlock *freed = block;
    freed->next = heap.free_blocks[grains_for(size)];
    heap.free_blocks[grains_for(size)] = freed;
}

int64_t vpc_heap_in_use(int32_t more)
{
    size_t size = heap.size - heap.unused_size - heap.lost_size;
    for (size_t grains = 1; grains <= VPC_HEAP_SMALL_LIMIT / GRAIN; grains++)
        for (const FreeBlock *block = heap.free_blocks[grains]; block; block = block->next)
            size -= grains * GRAIN;
    return (int64_t)size + more;
}

void vpc_free_heap(void)
{
    for (Chunk *chunk = heap.chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk->allocation);
    }
    memset(&heap, 0, sizeof heap);
}
