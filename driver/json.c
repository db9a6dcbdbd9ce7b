#include "driver/json.h"

#include <inttypes.h>

#include "support/utf8.h"

static void add_quoted(Text *text, const char *string)
{
    text_add_char(text, '"');
    for (const unsigned char *next = (const unsigned char *)string; *next;) {
        size_t length = utf8_length((const char *)next);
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
    if (!json->is_one_line)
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

void json_real(Json *json, const char *key, double real)
{
    start_item(json, key);
    text_format(json->text, "%.6g", real);
}

void json_boolean(Json *json, const char *key, bool truth)
{
    start_item(json, key);
    text_add(json->text, truth ? "true" : "false");
}
