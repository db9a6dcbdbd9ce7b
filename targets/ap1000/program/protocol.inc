/* ---- What the host and the cells tell each other ---- */

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VPC_TASK = 1 };
enum { VPC_AMONG_CELLS, VPC_TO_HOST, VPC_FROM_HOST }; /* the types of messages */

/* A message to the host begins with this, and with the name of a source file. Its subject is a
 * service, whose arguments follow, or one of these. A VpcAccount follows the first two. */
enum { VPC_ENDED = -1, VPC_FAILED = -2, VPC_BORROWS = -3, VPC_GIVES_BACK = -4 };

/* To ask the host for each number of a large input would take long. So cells that keep reading one
 * text get a *loan*: a copy of what the host has read ahead. A read that fails there, or gets to the
 * end of it, is undone and left to the host. The host's bookmark is out of date until the cells give
 * the loan back. */
typedef struct {
    int32_t handle, previous_byte;
    uint64_t bookmark, length;
} VpcLoan;

uint64_t vpc_bookmark(int32_t handle);
void vpc_go_to_bookmark(int32_t handle, uint64_t bookmark);

typedef struct {
    int32_t subject;
    uint32_t line;
} VpcHeading;

typedef struct {
    uint64_t requests, checkpoints; /* how far the cell has come */
    uint64_t messages, bytes_sent, barriers, most_heap_bytes;
} VpcAccount;

typedef struct {
    char *bytes;
    size_t length, capacity;
} VpcBuffer;

void vpc_start(int argc, const char *const *argv, void (*on_error)(void *, const char *), void *);
_Noreturn void vpc_fail(const char *format, ...);

static void vpc_grow(VpcBuffer *buffer, size_t length)
{
    char *bytes = length <= INT32_MAX ? realloc(buffer->bytes, 2 * length) : NULL;
    if (!bytes)
        vpc_fail("out of memory: no room for a message of %zu bytes", length);
    buffer->bytes = bytes;
    buffer->capacity = 2 * length;
}

static inline void vpc_append(VpcBuffer *buffer, const void *bytes, size_t length)
{
    if (buffer->length + length > buffer->capacity)
        vpc_grow(buffer, buffer->length + length);
    if (length > 0)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}
