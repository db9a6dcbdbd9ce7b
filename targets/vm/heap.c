/* The table of heap blocks that pointers index.
 *
 * A released block is kept for the next one of its size, and never goes back to the system: a
 * reference to it may still be in a register. The run-time library owns all the memory.
 */
#include "targets/vm/processor.h"

#include <string.h>

#include "runtime/runtime.h"

enum { FIRST_CAPACITY = 256 };

static uint32_t *last_released(Processor *processor, uint64_t size)
{
    uint32_t *pointer = dictionary_get(&processor->heap.released, &size, sizeof size);
    if (!pointer) {
        pointer = NEW(processor->arena, uint32_t);
        dictionary_put(processor->arena, &processor->heap.released, &size, sizeof size, pointer);
    }
    return pointer;
}

static void grow_table(Heap *heap)
{
    size_t capacity = heap->capacity ? 2 * heap->capacity : FIRST_CAPACITY;
    if (capacity > INT32_MAX)
        vpc_fail("heap exhausted: too many variables");
    Block *blocks = vpc_new(capacity * sizeof(Block));
    if (heap->blocks) {
        memcpy(blocks, heap->blocks, heap->count * sizeof(Block));
        vpc_dispose(heap->blocks, heap->capacity * sizeof(Block));
    }
    heap->blocks = blocks;
    heap->capacity = capacity;
}

Scalar heap_allocate(Processor *processor, uint64_t size)
{
    Heap *heap = &processor->heap;
    uint32_t *released = last_released(processor, size);
    uint32_t pointer = *released;
    heap->bytes += size;
    if (heap->most_bytes < heap->bytes)
        heap->most_bytes = heap->bytes;
    if (pointer) {
        Block *block = &heap->blocks[pointer - 1];
        *released = block->next_released;
        block->released = false;
        memset(block->bytes, 0, size);
        return (Scalar){.integer = pointer};
    }

    if (heap->count == heap->capacity)
        grow_table(heap);
    heap->blocks[heap->count] = (Block){.bytes = vpc_new(size), .size = size};
    return (Scalar){.integer = (int64_t)++heap->count};
}

static Block *live_block(const Heap *heap, Scalar pointer)
{
    uint64_t position = (uint64_t)pointer.integer - 1;
    return position < heap->count && !heap->blocks[position].released ? &heap->blocks[position]
                                                                      : NULL;
}

void heap_release(Processor *processor, Scalar pointer)
{
    Block *block = live_block(&processor->heap, pointer);
    if (!block)
        vpc_fail("invalid dispose: the pointer is nil, undefined or was disposed of");
    uint32_t *released = last_released(processor, block->size);
    processor->heap.bytes -= block->size;
    block->released = true;
    block->next_released = *released;
    *released = (uint32_t)pointer.integer;
}

Reference heap_reference(const Heap *heap, Scalar pointer)
{
    const Block *block = live_block(heap, pointer);
    if (block)
        return reference_to(block->bytes, block->size);
    return (Reference){.limit = pointer.integer ? DEFECT_POINTER : DEFECT_NIL};
}
