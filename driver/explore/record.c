#include "driver/explore/record.h"

#include <inttypes.h>
#include <string.h>

#include "driver/json.h"
#include "driver/json_reader.h"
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

static const char *optional_string(JsonReader *reader, const json_object *object, const char *key)
{
    return has_member(object, key) ? string_member(reader, object, key) : NULL;
}

static int64_t optional_count(JsonReader *reader, const json_object *object, const char *key)
{
    return has_member(object, key) ? count_member(reader, object, key) : 0;
}

static bool read_measurement(JsonReader *reader, const json_object *object,
                             Measurement *measurement)
{
    const char *name = string_member(reader, object, "outcome");
    Outcome outcome = 0;
    while (outcome < OUTCOME_COUNT && strcmp(name, outcome_name(outcome)) != 0)
        outcome++;
    *measurement = (Measurement){.outcome = outcome,
                                 .message = optional_string(reader, object, "message"),
                                 .cost = optional_count(reader, object, "cost"),
                                 .least = optional_count(reader, object, "least"),
                                 .greatest = optional_count(reader, object, "greatest")};
    return outcome < OUTCOME_COUNT &&
           (outcome == OUTCOME_RIGHT ? measurement->cost > 0 : measurement->message != NULL);
}

static Program *program_with_setup(const Lab *lab, const char *setup)
{
    for (size_t i = 0; i < lab->programs.list.count; i++)
        if (strcmp(lab->programs.list.items[i]->setup, setup) == 0)
            return lab->programs.list.items[i];
    return NULL;
}

bool record_from_json(const Lab *lab, const char *line, Record *record)
{
    JsonReader reader = {.arena = lab->job->arena};
    json_object *object = json_tokener_parse(line);
    Trial *trial = &record->trial;
    *trial = (Trial){.program = program_with_setup(lab, string_member(&reader, object, "setup")),
                     .passes = string_member(&reader, object, "passes"),
                     .ir = optional_string(&reader, object, "ir")};
    record->method = string_member(&reader, object, "method");
    const json_object *changes = array_member(&reader, object, "changes");
    for (size_t i = 0; changes && i < json_object_array_length(changes); i++)
        LIST_PUSH(reader.arena, &trial->changes,
                  json_object_get_int64(json_object_array_get_idx(changes, i)));
    bool is_valid = count_member(&reader, object, "version") == RECORD_VERSION &&
                    read_measurement(&reader, object, &trial->measurement);
    json_object_put(object);
    return is_valid && !reader.flaw;
}
