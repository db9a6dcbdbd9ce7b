#include "support/source.h"

#include <errno.h>
#include <string.h>

#include "support/text.h"
#include "support/utf8.h"

enum { MAX_SOURCE_BYTES = MAX_SOURCE_MEBIBYTES << 20, CONTROL_Z = 0x1a };

static bool ends_line(const char *text, size_t offset)
{
    return text[offset] == '\n' || (text[offset] == '\r' && text[offset + 1] != '\n');
}

static void index_lines(Arena *arena, Source *source)
{
    size_t count = 1;
    for (size_t offset = 0; offset < source->length; offset++)
        count += ends_line(source->text, offset);

    uint32_t *starts = NEW_ARRAY(arena, uint32_t, count);
    source->line_starts = starts;
    source->line_count = 1;
    for (uint32_t offset = 0; offset < source->length; offset++)
        if (ends_line(source->text, offset))
            starts[source->line_count++] = offset + 1;
}

Source *source_create(Arena *arena, const char *name, const char *bytes, size_t length)
{
    Source *source = NEW(arena, Source);
    source->name = arena_string(arena, name);
    source->too_large = length > MAX_SOURCE_BYTES;
    if (source->too_large)
        length = 0;

    size_t mark_length = strlen(BYTE_ORDER_MARK);
    if (length >= mark_length && memcmp(bytes, BYTE_ORDER_MARK, mark_length) == 0) {
        bytes += mark_length;
        length -= mark_length;
    }
    while (length > 0 && bytes[length - 1] == CONTROL_Z)
        length--;

    source->text = arena_copy(arena, bytes, length);
    source->length = length;
    index_lines(arena, source);
    return source;
}

/* The file may be a pipe that never ends, so reading stops just past the limit. */
Source *source_read(Arena *arena, const char *path)
{
    Text text = {.arena = arena_create()};
    Source *source = NULL;
    if (text_add_file(&text, path, MAX_SOURCE_BYTES))
        source = source_create(arena, path, text_string(&text), text.length);
    int cause = errno;
    arena_destroy(text.arena);
    errno = cause;
    return source;
}

const char *source_line(const Source *source, uint32_t line, size_t *length)
{
    if (line == 0 || line > source->line_count)
        return NULL;
    size_t start = source->line_starts[line - 1];
    size_t end = line < source->line_count ? source->line_starts[line] : source->length;
    while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r'))
        end--;
    *length = end - start;
    return source->text + start;
}

Location source_location(const Source *source, size_t offset)
{
    uint32_t low = 0;
    uint32_t high = source->line_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (source->line_starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (Location){source->name, low + 1, (uint32_t)offset - source->line_starts[low] + 1};
}
