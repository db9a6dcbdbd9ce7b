/* Writes JSON; json_reader.h reads it. Start with `Json json = {.text = text};`.
 *
 * `key` names a member of an object, and is NULL for an element of an array or for the whole.
 */
#ifndef VPC_DRIVER_JSON_H
#define VPC_DRIVER_JSON_H

#include <stdbool.h>
#include <stdint.h>

#include "support/text.h"

typedef struct {
    Text *text;
    bool is_one_line;
    int depth;
    bool has_item; /* the innermost open object or array is not empty */
} Json;

/* `bracket` is one of "{[" to open, and one of "}]" to close. */
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

/* NULL becomes null. JSON is UTF-8, so a byte that is no part of a character becomes U+FFFD. */
void json_string(Json *json, const char *key, const char *string);
void json_integer(Json *json, const char *key, int64_t integer);
void json_real(Json *json, const char *key, double real); /* finite; to six digits */
void json_boolean(Json *json, const char *key, bool truth);

#endif
