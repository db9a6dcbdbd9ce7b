#include "driver/json.h"

#include <inttypes.h>

/* The length of the UTF-8 sequence at `bytes`, or 0 if it is malformed. */
static size_t character_length(const unsigned char *bytes)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 0;
    while ((bytes[0] << length) & 0x80)
        length++;
    if (length == 0)
        return 1;
    if (length == 1 || length >= COUNT_OF(least_of_length))
        return 0;

    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_of_length[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

static void add_quoted(Text *text, const char *string)
{
    text_add_char(text, '"');
    for (const unsigned char *next = (const unsigned char *)string; *next;) {
        size_t length = character_length(next);
        if (length == 0)
            text_add(text, "\\ufffd");
        else if (*next == '"' || *next == '\\')
            text_format(text, "\\%c", *next);
        else if (*next < ' ')
            text_format(text, "\\u%04x", *next);
        else
            text_add_bytes(text, next, length);
        next += length ? length : 1;
    }
    text_add_char(text, '"');
}

static void start_line(const Json *json)
{
    text_format(json->text, "\n%*s", 2 * json->depth, "");
}

static void start_item(Json *json, const char *key)
{
    if (json->has_item)
        text_add_char(json->text, ',');
    if (json->depth > 0)
        start_line(json);
    if (key) {
        add_quoted(json->text, key);
        text_add(json->text, ": ");
    }
    json->has_item = true;
}

void json_open(Json *json, const char *key, char bracket)
{
    start_item(json, key);
    text_add_char(json->text, bracket);
    json->depth++;
    json->has_item = false;
}

void json_close(Json *json, char bracket)
{
    json->depth--;
    if (json->has_item)
        start_line(json);
    text_add_char(json->text, bracket);
    json->has_item = true;
    if (json->depth == 0)
        text_add_char(json->text, '\n');
}

void json_string(Json *json, const char *key, const char *string)
{
    start_item(json, key);
    if (string)
        add_quoted(json->text, string);
    else
        text_add(json->text, "null");
}

void json_integer(Json *json, const char *key, int64_t integer)
{
    start_item(json, key);
    text_format(json->text, "%" PRId64, integer);
}

void json_boolean(Json *json, const char *key, bool truth)
{
    start_item(json, key);
    text_add(json->text, truth ? "true" : "false");
}
