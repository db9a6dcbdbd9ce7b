#include "support/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Lengthens the text by `length` bytes and returns them. A zero byte follows. */
static char *extend(Text *text, size_t length)
{
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 32;
        char *larger = arena_allocate(text->arena, text->capacity, 1);
        text->bytes = memcpy(larger, text_string(text), text->length);
    }
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void text_add_bytes(Text *text, const void *bytes, size_t length)
{
    if (length)
        memcpy(extend(text, length), bytes, length);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char character)
{
    *extend(text, 1) = character;
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    (void)vsnprintf(extend(text, length), length + 1, format, arguments);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

bool text_add_file(Text *text, const char *path, size_t limit)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;

    char block[BUFSIZ];
    while (text->length <= limit && !feof(file) && !ferror(file))
        text_add_bytes(text, block, fread(block, 1, sizeof block, file));
    int cause = errno;
    bool has_failed = ferror(file);
    (void)fclose(file);
    errno = cause;
    return !has_failed;
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}
