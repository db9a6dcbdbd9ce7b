#include "driver/bench/baseline.h"

#include <errno.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <string.h>

#include "driver/json.h"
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
    return write_product(arena, path, (Product){text.bytes, text.length, false});
}

const char *name_in_baseline(Arena *arena, const char *name)
{
    Text text = {.arena = arena};
    json_string(&(Json){.text = &text}, NULL, name);
    json_object *string = json_tokener_parse(text_string(&text));
    const char *copy = arena_string(arena, json_object_get_string(string));
    json_object_put(string);
    return copy;
}

/* ---- Reading ---- */

/* Whatever is missing or of the wrong type spoils the reader, and reads as empty. */
typedef struct {
    Arena *arena;
    const char *owner; /* the program or the machine that is being read, or NULL */
    const char *flaw;  /* the first that spoiled it, or NULL */
} Reader;

static bool expect(Reader *reader, bool holds, const char *key, const char *kind)
{
    if (!holds && !reader->flaw && reader->owner)
        reader->flaw =
            arena_format(reader->arena, "\"%s\" of \"%s\" must be %s", key, reader->owner, kind);
    else if (!holds && !reader->flaw)
        reader->flaw = arena_format(reader->arena, "\"%s\" must be %s", key, kind);
    return holds;
}

static const char *as_string(Reader *reader, const char *key, json_object *value)
{
    bool is_string = expect(reader, json_object_is_type(value, json_type_string), key, "a string");
    return is_string ? arena_string(reader->arena, json_object_get_string(value)) : "";
}

static const char *string_at(Reader *reader, const json_object *object, const char *key)
{
    return as_string(reader, key, json_object_object_get(object, key));
}

static int64_t count_at(Reader *reader, const json_object *object, const char *key)
{
    const json_object *value = json_object_object_get(object, key);
    bool is_count = json_object_is_type(value, json_type_int) && json_object_get_int64(value) > 0;
    expect(reader, is_count, key, "a positive integer");
    return json_object_get_int64(value);
}

typedef struct {
    const char *key;
    json_object *value;
} Member;

typedef LIST(Member) Members;

static Members members_at(Reader *reader, const json_object *object, const char *key)
{
    Members members = {0};
    json_object *inner = json_object_object_get(object, key);
    if (!expect(reader, json_object_is_type(inner, json_type_object), key, "an object"))
        return members;
    json_object_iter next;
    json_object_object_foreachC(inner, next)
    {
        Member member = {arena_string(reader->arena, next.key), next.val};
        LIST_PUSH(reader->arena, &members, member);
    }
    return members;
}

static ProgramResult read_program(Reader *reader, Member member)
{
    reader->owner = member.key;
    ProgramResult program = {.name = member.key,
                             .input = string_at(reader, member.value, "input"),
                             .output = string_at(reader, member.value, "output"),
                             .cost = count_at(reader, member.value, "cost")};
    Members loops = members_at(reader, member.value, "loops");
    for (size_t i = 0; i < loops.count; i++) {
        const char *id = loops.items[i].key;
        LoopResult loop = {id, .traits = as_string(reader, id, loops.items[i].value)};
        LIST_PUSH(reader->arena, &program.loops, loop);
    }
    return program;
}

static MachineResult read_machine(Reader *reader, Member member)
{
    reader->owner = member.key;
    MachineResult machine = {member.key, .unit = string_at(reader, member.value, "unit")};
    Members programs = members_at(reader, member.value, "programs");
    for (size_t i = 0; i < programs.count; i++)
        LIST_PUSH(reader->arena, &machine.programs, read_program(reader, programs.items[i]));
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
    Reader reader = {.arena = arena};
    bool is_ours = strcmp(string_at(&reader, document, "format"), FORMAT) == 0;
    expect(&reader, is_ours, "format", arena_format(arena, "\"%s\"", FORMAT));
    if (is_ours && count_at(&reader, document, "version") != BASELINE_VERSION)
        return is_to_be_renewed
                   ? STATUS_SUCCESS
                   : complain(STATUS_USAGE,
                              "the baseline '%s' is not of version %d; --accept renews it", path,
                              BASELINE_VERSION);
    Members machines = members_at(&reader, document, "machines");
    for (size_t i = 0; i < machines.count; i++)
        LIST_PUSH(arena, baseline, read_machine(&reader, machines.items[i]));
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
