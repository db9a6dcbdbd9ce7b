#include "targets/s3800/simulator/memory.h"

#include <inttypes.h>
#include <sys/mman.h>

#include "runtime/runtime.h"
#include "support/list.h"

typedef LIST(uint32_t) Addresses;

/* Pages take no memory until they are touched, and are zero then. */
bool memory_map(Memory *memory, Arena *arena)
{
    void *pages = mmap(NULL, MEMORY_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    *memory = (Memory){.bytes = pages, .arena = arena};
    return pages != MAP_FAILED;
}

void memory_unmap(Memory *memory)
{
    munmap(memory->bytes, MEMORY_BYTES);
}

void refuse_access(const Memory *memory, uint32_t address, uint32_t size)
{
    bool exists = address >= memory->lowest[FETCH] && (uint64_t)address + size <= memory->end;
    vpc_fail("invalid access to %" PRIu32 " byte%s at address 0x%08" PRIX32 ": %s", size,
             size == 1 ? "" : "s", address,
             exists ? "that memory is read-only" : "the program has no memory there");
}

const char *memory_string(const Memory *memory, uint32_t address)
{
    if (address < memory->lowest[FETCH] || address >= memory->end)
        return NULL;
    const char *string = (const char *)memory->bytes + address;
    return memchr(string, 0, memory->end - address) ? string : NULL;
}

/* Rounds up by at most a sixteenth, so that blocks of nearly one size serve each other. */
static uint64_t block_size(uint32_t size)
{
    uint64_t step = 8;
    while (32 * step <= size)
        step *= 2;
    return size ? (size + step - 1) / step * step : step;
}

static Addresses *released_blocks(Memory *memory, uint64_t size)
{
    Addresses *blocks = dictionary_get(&memory->released, &size, sizeof size);
    if (!blocks) {
        blocks = NEW(memory->arena, Addresses);
        dictionary_put(memory->arena, &memory->released, &size, sizeof size, blocks);
    }
    return blocks;
}

uint32_t memory_allocate(Memory *memory, uint32_t size)
{
    uint64_t rounded = block_size(size);
    Addresses *blocks = released_blocks(memory, rounded);
    if (blocks->count) {
        uint32_t address = LIST_POP(blocks);
        memset(memory->bytes + address, 0, size);
        return address;
    }

    if (memory->end + rounded > MEMORY_BYTES)
        vpc_fail("heap exhausted: no room for a variable of %" PRIu32 " bytes", size);
    uint32_t address = memory->end;
    memory->end += (uint32_t)rounded;
    return address;
}

void memory_release(Memory *memory, uint32_t address, uint32_t size)
{
    uint64_t rounded = block_size(size);
    if (address < memory->heap_start || address + rounded > memory->end)
        vpc_fail("invalid dispose: the pointer is nil or undefined");
    Addresses *blocks = released_blocks(memory, rounded);
    LIST_PUSH(memory->arena, blocks, address);
}
