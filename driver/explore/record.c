#include "driver/explore/record.h"

#include <inttypes.h>
#include <json-c/json.h>
#include <string.h>

#include "driver/json.h"
#include "driver/targets.h"
#include "support/utf8.h"

enum { RECORD_VERSION = 1 };

void record_as_json(Text *text, const Lab *lab, const Record *record)
{
    const Trial *trial = &record->trial;
    const Measurement *measurement = &trial->measurement;
    Json json = {.text = text, .is_one_line = true};
    json_open(&json, NULL, '{');
    json_integer(&json, "version", RECORD_VERSION);
    json_string(&json, "program", trial->program->name);
    json_string(&json, "target", lab->job->target->name);
    json_string(&json, "machine", lab->job->cpu.machine.name);
    json_string(&json, "setup", trial->program->setup);
    json_string(&json, "method", record->method);
    json_string(&json, "outcome", outcome_name(measurement->outcome));
    json_string(&json, "unit", cost_unit(lab->cost));
    const char *const keys[] = {"cost", "least", "greatest"};
    const int64_t costs[] = {measurement->cost, measurement->least, measurement->greatest};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        costs[i] ? json_integer(&json, keys[i], costs[i]) : json_string(&json, keys[i], NULL);
    json_string(&json, "ir", trial->ir);
    json_string(&json, "passes", trial->passes);
    json_string(&json, "message", measurement->message);
    json_open(&json, "changes", '[');
    for (size_t i = 0; i < trial->changes.count; i++)
        json_integer(&json, NULL, trial->changes.items[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}

bool could_start_record(const char *text)
{
    static const char start[] = "{\"version\"";
    return strncmp(text, start, strnlen(text, strlen(start))) == 0 && !strchr(text, '\r');
}

/* ---- CSV, as in RFC 4180 ---- */

void add_csv_heading(Text *text)
{
    text_add(text,
             "version,program,target,machine,setup,method,outcome,unit,cost,least,greatest,ir,"
             "passes,message\n");
}

static void add_cell(Text *text, const char *cell)
{
    cell = utf8_repaired(text->arena, cell ? cell : "");
    const char *quote = strpbrk(cell, ",\"\r\n") ? "\"" : "";
    text_format(text, ",%s", quote);
    for (; *cell; cell++)
        text_format(text, "%s%c", *cell == '"' ? "\"" : "", *cell);
    text_add(text, quote);
}

void record_as_csv(Text *text, const Lab *lab, const Record *record)
{
    const Trial *trial = &record->trial;
    const Measurement *measurement = &trial->measurement;
    text_format(text, "%d", RECORD_VERSION);
    add_cell(text, trial->program->name);
    text_format(text, ",%s,%s,%s", lab->job->target->name, lab->job->cpu.machine.name,
                trial->program->setup);
    add_cell(text, record->method);
    text_format(text, ",%s,%s", outcome_name(measurement->outcome), cost_unit(lab->cost));
    if (measurement->cost)
        text_format(text, ",%" PRId64 ",%" PRId64 ",%" PRId64, measurement->cost,
                    measurement->least, measurement->greatest);
    else
        text_add(text, ",,,");
    add_cell(text, trial->ir);
    add_cell(text, trial->passes);
    add_cell(text, measurement->message);
    text_add_char(text, '\n');
}

/* ---- Reading ---- */

static const char *string_at(Arena *arena, const json_object *object, const char *key)
{
    json_object *member = json_object_object_get(object, key);
    return json_object_is_type(member, json_type_string)
               ? arena_string(arena, json_object_get_string(member))
               : NULL;
}

static int64_t integer_at(const json_object *object, const char *key)
{
    const json_object *member = json_object_object_get(object, key);
    return json_object_is_type(member, json_type_int) ? json_object_get_int64(member) : 0;
}

static bool read_measurement(Arena *arena, const json_object *object, Measurement *measurement)
{
    const char *name = string_at(arena, object, "outcome");
    Outcome outcome = 0;
    while (name && outcome < OUTCOME_COUNT && strcmp(name, outcome_name(outcome)) != 0)
        outcome++;
    *measurement =
        (Measurement){outcome, string_at(arena, object, "message"), integer_at(object, "cost"),
                      integer_at(object, "least"), integer_at(object, "greatest")};
    return name && outcome < OUTCOME_COUNT &&
           (outcome == OUTCOME_RIGHT ? measurement->cost > 0 : measurement->message != NULL);
}

static bool read_record(const Lab *lab, const json_object *object, Record *record)
{
    Arena *arena = lab->job->arena;
    Trial *trial = &record->trial;
    *record = (Record){
        {.passes = string_at(arena, object, "passes"), .ir = string_at(arena, object, "ir")},
        string_at(arena, object, "method")};
    const char *setup = string_at(arena, object, "setup");
    const json_object *changes = json_object_object_get(object, "changes");
    if (integer_at(object, "version") != RECORD_VERSION || !setup || !trial->passes ||
        !record->method || !json_object_is_type(changes, json_type_array))
        return false;
    for (size_t i = 0; i < json_object_array_length(changes); i++)
        LIST_PUSH(arena, &trial->changes,
                  json_object_get_int64(json_object_array_get_idx(changes, i)));
    for (size_t i = 0; i < lab->programs.list.count; i++)
        if (strcmp(lab->programs.list.items[i]->setup, setup) == 0)
            trial->program = lab->programs.list.items[i];
    return read_measurement(arena, object, &trial->measurement);
}

bool record_from_json(const Lab *lab, const char *line, Record *record)
{
    json_object *object = json_tokener_parse(line);
    bool is_valid =
        json_object_is_type(object, json_type_object) && read_record(lab, object, record);
    json_object_put(object);
    return is_valid;
}
