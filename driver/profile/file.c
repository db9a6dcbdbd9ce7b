/* Reads the file that runtime/profile.c writes. */
#include <errno.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <string.h>

#include "driver/fingerprint.h"
#include "driver/output.h"
#include "driver/profile/profile.h"
#include "runtime/runtime.h"
#include "support/source.h"

typedef struct {
    Arena *arena;
    bool is_damaged;
} Reader;

static json_object *member(Reader *reader, const json_object *object, const char *key,
                           json_type type)
{
    json_object *found = json_object_object_get(object, key);
    bool fits = json_object_is_type(found, type);
    reader->is_damaged |= !fits;
    return fits ? found : NULL;
}

static const char *string_member(Reader *reader, const json_object *object, const char *key)
{
    json_object *string = member(reader, object, key, json_type_string);
    return string ? arena_string(reader->arena, json_object_get_string(string)) : "";
}

static uint64_t count_member(Reader *reader, const json_object *object, const char *key)
{
    int64_t count = json_object_get_int64(member(reader, object, key, json_type_int));
    reader->is_damaged |= count < 0;
    return (uint64_t)count;
}

static void read_tally(Reader *reader, const json_object *object, Profile *profile)
{
    Tally *tally = NEW(reader->arena, Tally);
    *tally = (Tally){.time = count_member(reader, object, "time"),
                     .runs = count_member(reader, object, "runs"),
                     .iterations = count_member(reader, object, "iterations"),
                     .vector_iterations = count_member(reader, object, "vector_iterations"),
                     .strips = count_member(reader, object, "strips")};
    const char *id = string_member(reader, object, "id");
    dictionary_put(reader->arena, &profile->tally_of_id, id, strlen(id), tally);
    profile->time += tally->time;
}

static Status read_object(Arena *arena, const json_object *root, const Module *module,
                          Profile *profile)
{
    Reader reader = {.arena = arena};
    if (strcmp(string_member(&reader, root, "format"), VPC_PROFILE_FORMAT) != 0)
        return complain(STATUS_USAGE,
                        "'%s' is not a whole profile; 'vpc run --profile=FILE' writes one when the "
                        "program ends",
                        profile->path);
    uint64_t version = count_member(&reader, root, "version");
    if (version != VPC_PROFILE_VERSION)
        return complain(STATUS_USAGE,
                        "the profile '%s' has version %" PRIu64 ", and this vpc reads version %d; "
                        "take it again",
                        profile->path, version, VPC_PROFILE_VERSION);

    profile->unit = string_member(&reader, root, "unit");
    profile->time = profile->time_outside_loops = count_member(&reader, root, "outside");
    profile->is_of_this_code =
        strcmp(string_member(&reader, root, "code"), module_fingerprint(arena, module)) == 0;
    const json_object *loops = member(&reader, root, "loops", json_type_array);
    for (size_t i = 0; loops && i < json_object_array_length(loops); i++)
        read_tally(&reader, json_object_array_get_idx(loops, i), profile);
    if (reader.is_damaged)
        return complain(STATUS_USAGE, "the profile '%s' is damaged; take it again", profile->path);
    return STATUS_SUCCESS;
}

/* An id counts the loops of its routine, so one loop more or less would shift the others' times. */
static bool has_same_loops(const Profile *profile, const Module *module)
{
    for (size_t i = 0; i < module->source_loops.count; i++)
        if (!profile_tally(profile, module->source_loops.items[i]))
            return false;
    return profile->tally_of_id.count == module->source_loops.count;
}

Status profile_read(Arena *arena, const char *path, const Module *module, Profile *profile)
{
    *profile = (Profile){.path = path};
    const Source *file = source_read(arena, path);
    if (!file)
        return complain(STATUS_USAGE,
                        "cannot read the profile '%s': %s; 'vpc run --profile=FILE' writes one",
                        path, strerror(errno));
    json_object *root = json_tokener_parse(file->text);
    Status status = read_object(arena, root, module, profile);
    json_object_put(root);
    if (status == STATUS_SUCCESS && !has_same_loops(profile, module))
        return complain(STATUS_USAGE,
                        "the profile '%s' is of a program with other loops; take it again", path);
    return status;
}

const Tally *profile_tally(const Profile *profile, const SourceLoop *loop)
{
    return dictionary_get(&profile->tally_of_id, loop->id, strlen(loop->id));
}
