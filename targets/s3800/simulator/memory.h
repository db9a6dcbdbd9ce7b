/* The main memory that all CPUs share: 2 GiB, big-endian, laid out as supervisor.h says. */
#ifndef VPC_TARGETS_S3800_SIMULATOR_MEMORY_H
#define VPC_TARGETS_S3800_SIMULATOR_MEMORY_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "support/map.h"

enum { ADDRESS_MASK = INT32_MAX };
#define MEMORY_BYTES (UINT32_C(1) << 31)

typedef enum { FETCH, STORE } Direction;

/* What a program may touch is one range that ends with the heap, so two comparisons tell. */
typedef struct {
    uint8_t *bytes;
    uint32_t lowest[2]; /* for each direction */
    uint32_t heap_start, end;

    Arena *arena;
    Dictionary released; /* for each size, a list of the blocks that can be used again */
} Memory;

/* Returns false, with errno set, if the system has no room. */
bool memory_map(Memory *memory, Arena *arena);
void memory_unmap(Memory *memory);

/* These stop the program if the heap is exhausted, or the block is not in it. */
uint32_t memory_allocate(Memory *memory, uint32_t size);
void memory_release(Memory *memory, uint32_t address, uint32_t size);

_Noreturn void refuse_access(const Memory *memory, uint32_t address, uint32_t size)
    __attribute__((cold));

/* Stops the program unless all the bytes are there. */
static inline uint8_t *memory_at(const Memory *memory, uint32_t address, uint32_t size,
                                 Direction direction)
{
    if (size && (address < memory->lowest[direction] || (uint64_t)address + size > memory->end))
        refuse_access(memory, address, size);
    return memory->bytes + address;
}

/* The string that a zero byte ends, or NULL if memory ends first. */
const char *memory_string(const Memory *memory, uint32_t address);

/* `size` is 1, 2, 4 or 8. */
static inline uint64_t read_big_endian(const uint8_t *bytes, uint32_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return be64toh(value) >> (64 - 8 * size);
}

static inline void write_big_endian(uint8_t *bytes, uint32_t size, uint64_t value)
{
    value = htobe64(value << (64 - 8 * size));
    memcpy(bytes, &value, size);
}

#endif
