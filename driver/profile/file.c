/* Reads the file that runtime/profile.c writes. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "driver/fingerprint.h"
#include "driver/json_reader.h"
#include "driver/output.h"
#include "driver/profile/profile.h"
#include "runtime/runtime.h"
#include "support/source.h"

static uint64_t amount(JsonReader *reader, const json_object *object, const char *key)
{
    return (uint64_t)count_member(reader, object, key);
}

static void read_tally(JsonReader *reader, const json_object *object, Profile *profile)
{
    Tally *tally = NEW(reader->arena, Tally);
    *tally = (Tally){.time = amount(reader, object, "time"),
                     .runs = amount(reader, object, "runs"),
                     .iterations = amount(reader, object, "iterations"),
                     .vector_iterations = amount(reader, object, "vector_iterations"),
                     .strips = amount(reader, object, "strips")};
    const char *id = string_member(reader, object, "id");
    dictionary_put(reader->arena, &profile->tally_of_id, id, strlen(id), tally);
    profile->time += tally->time;
}

static Status read_object(Arena *arena, const json_object *root, const Module *module,
                          Profile *profile)
{
    JsonReader reader = {.arena = arena};
    if (strcmp(string_member(&reader, root, "format"), VPC_PROFILE_FORMAT) != 0)
        return complain(STATUS_USAGE,
                        "'%s' is not a whole profile; 'vpc run --profile=FILE' writes one when the "
                        "program ends",
                        profile->path);
    uint64_t version = amount(&reader, root, "version");
    if (version != VPC_PROFILE_VERSION)
        return complain(STATUS_USAGE,
                        "the profile '%s' has version %" PRIu64 ", and this vpc reads version %d; "
                        "take it again",
                        profile->path, version, VPC_PROFILE_VERSION);

    profile->unit = string_member(&reader, root, "unit");
    profile->time = profile->time_outside_loops = amount(&reader, root, "outside");
    profile->is_of_this_code =
        strcmp(string_member(&reader, root, "code"), module_fingerprint(arena, module)) == 0;
    const json_object *loops = array_member(&reader, root, "loops");
    for (size_t i = 0; loops && i < json_object_array_length(loops); i++)
        read_tally(&reader, json_object_array_get_idx(loops, i), profile);
    if (reader.flaw)
        return complain(STATUS_USAGE, "the profile '%s' is damaged: %s; take it again",
                        profile->path, reader.flaw);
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
