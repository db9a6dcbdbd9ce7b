/* Takes apart a document that json-c has parsed. A member that is missing or of the wrong kind
 * reads as empty and leaves a flaw, so the caller needs to look only once, at the end. */
#ifndef VPC_DRIVER_JSON_READER_H
#define VPC_DRIVER_JSON_READER_H

#include <json-c/json.h>
#include <stdbool.h>

#include "support/arena.h"

typedef struct {
    Arena *arena;      /* for the strings, which outlast the document */
    const char *owner; /* what a flaw calls the object that is being read; or NULL */
    const char *flaw;  /* the first, as a clause; or NULL */
} JsonReader;

/* Unless it `holds`, leaves the flaw that `key` must be `what`. */
void expect_member(JsonReader *reader, bool holds, const char *key, const char *what);

/* Whether it is there, and not null. */
bool has_member(const json_object *object, const char *key);

const char *string_member(JsonReader *reader, const json_object *object, const char *key);
int64_t count_member(JsonReader *reader, const json_object *object, const char *key);
json_object *object_member(JsonReader *reader, const json_object *object, const char *key);
json_object *array_member(JsonReader *reader, const json_object *object, const char *key);

#endif
