/* Sources and file names are bytes, but JSON, CSV, HTML and SVG must be UTF-8. */
#ifndef VPC_SUPPORT_UTF8_H
#define VPC_SUPPORT_UTF8_H

#include <stdbool.h>

#include "support/arena.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Whether the byte is a later one of a character that has several. */
static inline bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The length of the character that begins `string`, or 0 if it is malformed. */
size_t utf8_length(const char *string);

/* With U+FFFD in place of each byte that is malformed. */
const char *utf8_repaired(Arena *arena, const char *string);

#endif
