/* A source file in memory, as people save it.
 *
 * A source is bytes, in no particular encoding. Its lines end with LF, CR LF or CR alone. A UTF-8
 * byte-order mark at its start and Ctrl-Z at its end are no part of the text.
 */
#ifndef VPC_SUPPORT_SOURCE_H
#define VPC_SUPPORT_SOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "support/arena.h"
#include "support/location.h"

enum { MAX_SOURCE_MEBIBYTES = 32 };

typedef struct {
    const char *name; /* as the user named it */
    const char *text; /* followed by a zero byte, and may hold others */
    size_t length;
    bool too_large;              /* past the limit; the text is then empty */
    const uint32_t *line_starts; /* an offset into the text for each line */
    uint32_t line_count;         /* at least 1 */
} Source;

/* Copies the name and the bytes. */
Source *source_create(Arena *arena, const char *name, const char *bytes, size_t length);

/* Returns NULL, with errno set, when the file cannot be read. */
Source *source_read(Arena *arena, const char *path);

/* The text of a line, counted from 1, without its line end. NULL when there is no such line. */
const char *source_line(const Source *source, uint32_t line, size_t *length);

/* The place of the byte at `offset`, which is at most the length of the text. */
Location source_location(const Source *source, size_t offset);

#endif
