#include "driver/bench/baseline.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "driver/json.h"
#include "driver/json_reader.h"
#include "driver/output.h"
#include "support/source.h"

static const char FORMAT[] = "vpc baseline";
enum { BASELINE_VERSION = 1 };

/* ---- Writing ---- */

static void add_program(Json *json, const ProgramResult *program)
{
    json_open(json, program->name, '{');
    json_string(json, "input", program->input);
    json_string(json, "output", program->output);
    json_integer(json, "cost", program->cost);
    json_open(json, "loops", '{');
    for (size_t i = 0; i < program->loops.count; i++)
        json_string(json, program->loops.items[i].id, program->loops.items[i].traits);
    json_close(json, '}');
    json_close(json, '}');
}

static void add_machine(Json *json, const MachineResult *machine)
{
    json_open(json, machine->name, '{');
    json_string(json, "unit", machine->unit);
    json_open(json, "programs", '{');
    for (size_t i = 0; i < machine->programs.count; i++)
        add_program(json, &machine->programs.items[i]);
    json_close(json, '}');
    json_close(json, '}');
}

Status renew_baseline(Arena *arena, const char *path, const Results *baseline,
                      const Results *results)
{
    Text text = {.arena = arena};
    Json json = {.text = &text};
    json_open(&json, NULL, '{');
    json_string(&json, "format", FORMAT);
    json_integer(&json, "version", BASELINE_VERSION);
    json_open(&json, "machines", '{');
    for (size_t i = 0; i < baseline->count; i++) {
        const MachineResult *renewed = find_machine_result(results, baseline->items[i].name);
        add_machine(&json, renewed ? renewed : &baseline->items[i]);
    }
    for (size_t i = 0; i < results->count; i++)
        if (!find_machine_result(baseline, results->items[i].name))
            add_machine(&json, &results->items[i]);
    json_close(&json, '}');
    json_close(&json, '}');
    return write_text(path, &text);
}

/* ---- Reading ---- */

typedef LIST(const char *) Keys;

/* None if `object` is NULL. */
static Keys keys_of(Arena *arena, const json_object *object)
{
    Keys keys = {0};
    if (!object)
        return keys;
    json_object_iter member;
    json_object_object_foreachC(object, member)
    {
        LIST_PUSH(arena, &keys, arena_string(arena, member.key));
    }
    return keys;
}

static ProgramResult read_program(JsonReader *reader, const json_object *programs, const char *name)
{
    const json_object *object = json_object_object_get(programs, name);
    reader->owner = name;
    ProgramResult program = {.name = name,
                             .input = string_member(reader, object, "input"),
                             .output = string_member(reader, object, "output"),
                             .cost = count_member(reader, object, "cost")};
    expect_member(reader, program.cost > 0, "cost", "above 0");
    const json_object *loops = object_member(reader, object, "loops");
    Keys ids = keys_of(reader->arena, loops);
    for (size_t i = 0; i < ids.count; i++) {
        LoopResult loop = {ids.items[i], .traits = string_member(reader, loops, ids.items[i])};
        LIST_PUSH(reader->arena, &program.loops, loop);
    }
    return program;
}

static MachineResult read_machine(JsonReader *reader, const json_object *machines, const char *name)
{
    const json_object *object = json_object_object_get(machines, name);
    reader->owner = name;
    MachineResult machine = {name, .unit = string_member(reader, object, "unit")};
    const json_object *programs = object_member(reader, object, "programs");
    Keys names = keys_of(reader->arena, programs);
    for (size_t i = 0; i < names.count; i++)
        LIST_PUSH(reader->arena, &machine.programs, read_program(reader, programs, names.items[i]));
    return machine;
}

static Status refuse(const char *path, const char *flaw)
{
    return complain(STATUS_USAGE,
                    "'%s' is not a baseline, or is damaged: %s; mend it, name another file, or "
                    "remove it and use --accept",
                    path, flaw);
}

static Status read_document(Arena *arena, const char *path, const json_object *document,
                            bool is_to_be_renewed, Results *baseline)
{
    JsonReader reader = {.arena = arena};
    bool is_ours = strcmp(string_member(&reader, document, "format"), FORMAT) == 0;
    expect_member(&reader, is_ours, "format", arena_format(arena, "\"%s\"", FORMAT));
    if (is_ours && count_member(&reader, document, "version") != BASELINE_VERSION)
        return is_to_be_renewed
                   ? STATUS_SUCCESS
                   : complain(STATUS_USAGE,
                              "the baseline '%s' is not of version %d; --accept renews it", path,
                              BASELINE_VERSION);
    const json_object *machines = object_member(&reader, document, "machines");
    Keys names = keys_of(arena, machines);
    for (size_t i = 0; i < names.count; i++)
        LIST_PUSH(arena, baseline, read_machine(&reader, machines, names.items[i]));
    return reader.flaw ? refuse(path, reader.flaw) : STATUS_SUCCESS;
}

static Status read_file(Arena *arena, const Source *file, bool is_to_be_renewed, Results *baseline)
{
    json_tokener *tokener = json_tokener_new();
    json_object *document = json_tokener_parse_ex(tokener, file->text, -1);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    uint32_t line = source_location(file, end < file->length ? end : file->length).line;
    Status status =
        document ? read_document(arena, file->name, document, is_to_be_renewed, baseline)
                 : refuse(file->name, arena_format(arena, "it is no JSON at line %" PRIu32, line));
    json_object_put(document);
    return status;
}

Status read_baseline(Arena *arena, const char *path, bool is_to_be_renewed, Results *baseline)
{
    *baseline = (Results){0};
    const Source *file = source_read(arena, path);
    bool is_missing = !file && errno == ENOENT;
    if (is_to_be_renewed && (is_missing || (file && file->length == 0 && !file->too_large)))
        return STATUS_SUCCESS;
    if (!file)
        return complain(STATUS_USAGE, "cannot read the baseline '%s': %s%s", path, strerror(errno),
                        is_missing ? "; --accept makes it" : "");
    if (file->too_large)
        return complain(STATUS_USAGE, "the baseline '%s' is larger than %d MiB", path,
                        MAX_SOURCE_MEBIBYTES);
    return read_file(arena, file, is_to_be_renewed, baseline);
}
