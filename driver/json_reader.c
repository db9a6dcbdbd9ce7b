#include "driver/json_reader.h"

void expect_member(JsonReader *reader, bool holds, const char *key, const char *what)
{
    if (holds || reader->flaw)
        return;
    const char *owner =
        reader->owner ? arena_format(reader->arena, " of \"%s\"", reader->owner) : "";
    reader->flaw = arena_format(reader->arena, "\"%s\"%s must be %s", key, owner, what);
}

bool has_member(const json_object *object, const char *key)
{
    return json_object_object_get(object, key) != NULL;
}

static json_object *typed_member(JsonReader *reader, const json_object *object, const char *key,
                                 json_type type, const char *what)
{
    json_object *member = json_object_object_get(object, key);
    bool fits = json_object_is_type(member, type);
    expect_member(reader, fits, key, what);
    return fits ? member : NULL;
}

const char *string_member(JsonReader *reader, const json_object *object, const char *key)
{
    json_object *string = typed_member(reader, object, key, json_type_string, "a string");
    return string ? arena_string(reader->arena, json_object_get_string(string)) : "";
}

int64_t count_member(JsonReader *reader, const json_object *object, const char *key)
{
    static const char what[] = "a whole number";
    int64_t count = json_object_get_int64(typed_member(reader, object, key, json_type_int, what));
    expect_member(reader, count >= 0, key, what);
    return count;
}

json_object *object_member(JsonReader *reader, const json_object *object, const char *key)
{
    return typed_member(reader, object, key, json_type_object, "an object");
}

json_object *array_member(JsonReader *reader, const json_object *object, const char *key)
{
    return typed_member(reader, object, key, json_type_array, "an array");
}
