#include "driver/report.h"

#include <inttypes.h>

#include "driver/json.h"

enum { REPORT_VERSION = 1 };

static const char GREEN[] = "\033[1;32m";
static const char YELLOW[] = "\033[1;33m";
static const char PLAIN[] = "\033[0m";

static void add_place(Text *text, Location location)
{
    if (location.file)
        text_format(text, "%s:%" PRIu32 ": ", location.file, location.line);
}

static void add_outcome(Text *text, const Verdict *verdict)
{
    if (verdict->vector_copies == 0) {
        text_add(text, verdict->scalar_copies + verdict->fallback_copies ? "scalar" : "no code");
        return;
    }
    text_add(text, "vector");
    if (verdict->scalar_copies > 0)
        text_format(text, " in %zu of %zu copies", verdict->vector_copies,
                    verdict->vector_copies + verdict->scalar_copies);
    if (verdict->runtime_test)
        text_add(text, ", if a run-time test passes");
}

static void add_verdict(Text *text, const Verdict *verdict, bool colour)
{
    const SourceLoop *loop = verdict->loop;
    add_place(text, loop->location);
    text_format(text, "%s in %s: ", source_loop_kind_name(loop->kind), loop->routine);
    if (colour)
        text_add(text, verdict->vector_copies > 0 ? GREEN : YELLOW);
    add_outcome(text, verdict);
    text_add(text, verdict->parallel ? ", on threads" : "");
    if (colour)
        text_add(text, PLAIN);

    for (size_t i = 0; i < verdict->passes.count; i++)
        text_format(text, "%s%s", i == 0 ? " (" : ", ", verdict->passes.items[i]);
    text_add(text, verdict->passes.count > 0 ? ")\n" : "\n");
    for (size_t i = 0; i < verdict->methods.count; i++)
        text_format(text, "    %s\n", verdict->methods.items[i]);
    if (verdict->reason)
        text_format(text, "    %s%s\n", verdict->vector_copies > 0 ? "elsewhere, " : "",
                    verdict->reason);
}

void report_as_text(Text *text, const Report *report, bool colour)
{
    size_t count = report->verdicts.count;
    size_t vector_count = 0;
    for (size_t i = 0; i < count; i++) {
        add_verdict(text, &report->verdicts.items[i], colour);
        vector_count += report->verdicts.items[i].vector_copies > 0;
    }
    text_format(text, "%zu of %zu %s vectorized for %s\n", vector_count, count,
                count == 1 ? "loop" : "loops", report->machine);
}

static void add_json_words(Json *json, const char *key, const Words *words)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < words->count; i++)
        json_string(json, NULL, words->items[i]);
    json_close(json, ']');
}

static void add_json_verdict(Json *json, const Verdict *verdict)
{
    const SourceLoop *loop = verdict->loop;
    json_open(json, NULL, '{');
    json_string(json, "id", loop->id);
    json_string(json, "file", loop->location.file);
    json_string(json, "routine", loop->routine);
    json_integer(json, "line", loop->location.line);
    json_integer(json, "end_line", loop->end_line);
    json_string(json, "kind", source_loop_kind_name(loop->kind));
    json_boolean(json, "vector", verdict->vector_copies > 0);
    json_boolean(json, "parallel", verdict->parallel);
    json_boolean(json, "runtime_test", verdict->runtime_test);
    json_integer(json, "vector_copies", (int64_t)verdict->vector_copies);
    json_integer(json, "scalar_copies", (int64_t)verdict->scalar_copies);
    json_integer(json, "fallback_copies", (int64_t)verdict->fallback_copies);
    add_json_words(json, "passes", &verdict->passes);
    add_json_words(json, "methods", &verdict->methods);
    json_string(json, "reason", verdict->reason);
    json_string(json, "thread_reason", verdict->thread_reason);
    json_close(json, '}');
}

void report_as_json(Text *text, const Report *report)
{
    Json json = {.text = text};
    json_open(&json, NULL, '{');
    json_integer(&json, "version", REPORT_VERSION);
    json_string(&json, "target", report->target);
    json_string(&json, "machine", report->machine);
    json_open(&json, "loops", '[');
    for (size_t i = 0; i < report->verdicts.count; i++)
        add_json_verdict(&json, &report->verdicts.items[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}

void remarks_as_text(Text *text, const Module *module)
{
    for (size_t i = 0; i < module->remarks.count; i++) {
        const Remark *remark = &module->remarks.items[i];
        add_place(text, remark->location);
        text_format(text, "%s%s: %s\n", remark->pass,
                    remark->kind == REMARK_DECLINED ? " declined" : "", remark->text);
    }
}
