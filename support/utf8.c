#include "support/utf8.h"

#include <stdint.h>

#include "support/text.h"

size_t utf8_length(const char *string)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    size_t length = 0;
    while ((bytes[0] << length) & 0x80)
        length++;
    if (length == 0)
        return 1;
    if (length == 1 || length >= COUNT_OF(least_of_length))
        return 0;

    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(string[i]))
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_of_length[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

const char *utf8_repaired(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    while (*string) {
        size_t length = utf8_length(string);
        if (length == 0)
            text_add(&text, "\xef\xbf\xbd");
        else
            text_add_bytes(&text, string, length);
        string += length ? length : 1;
    }
    return text_string(&text);
}
