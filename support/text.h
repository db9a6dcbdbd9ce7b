/* A string that grows at its end. Start one as `Text text = {.arena = arena};`. */
#ifndef VPC_SUPPORT_TEXT_H
#define VPC_SUPPORT_TEXT_H

#include <stdbool.h>

#include "support/arena.h"

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds the file's bytes, but stops soon after the text is longer than `limit`. Returns false, with
 * errno set, if the file cannot be read. */
bool text_add_file(Text *text, const char *path, size_t limit);

/* The text so far, ended by a zero byte. Later additions may change it. */
const char *text_string(const Text *text);

#endif
