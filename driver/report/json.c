/* The report as JSON. Keys may be added within a version, but none is removed or changed. */
#include "driver/json.h"

#include "driver/report/catalog.h"
#include "driver/report/words.h"
#include "driver/targets.h"

enum { REPORT_VERSION = 1 };

static void add_words(Json *json, const char *key, const Words *words)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < words->count; i++)
        json_string(json, NULL, words->items[i]);
    json_close(json, ']');
}

static void add_changes(Json *json, const Verdict *verdict)
{
    json_open(json, "changes", '[');
    for (size_t i = 0; i < verdict->changes.count; i++) {
        json_open(json, NULL, '{');
        json_string(json, "pass", verdict->changes.items[i]->pass);
        json_string(json, "text", verdict->changes.items[i]->text);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void add_finding(Json *json, const Finding *finding)
{
    json_open(json, NULL, '{');
    json_string(json, "code", message_info(finding->message)->code);
    json_string(json, "text", finding->text);
    json_boolean(json, "against_vector", finding->against & AGAINST_LANES);
    json_boolean(json, "against_threads", finding->against & AGAINST_THREADS);
    json_boolean(json, "quiet", finding->is_quiet);
    json_string(json, "remedy", finding->remedy);
    json_string(json, "tried", finding->outcome);
    json_close(json, '}');
}

static void add_tally(Json *json, const Profile *profile, const Verdict *verdict)
{
    const Tally *tally = verdict->tally;
    json_open(json, "profile", '{');
    json_integer(json, "time", (int64_t)tally->time);
    json_real(json, "percent", share_of_time(profile, tally->time));
    json_integer(json, "runs", (int64_t)tally->runs);
    json_integer(json, "iterations", (int64_t)tally->iterations);
    json_integer(json, "vector_iterations", (int64_t)tally->vector_iterations);
    json_real(json, "mean_trip_count", mean_trip_count(tally));
    json_real(json, "mean_vector_length", mean_vector_length(tally));
    json_string(json, "measured_with", verdict->leader ? verdict->leader->id : NULL);
    json_close(json, '}');
}

static void add_identity(Json *json, const SourceLoop *loop)
{
    json_string(json, "id", loop->id);
    json_string(json, "file", loop->location.file);
    json_string(json, "routine", loop->routine);
    json_integer(json, "line", loop->location.line);
    json_integer(json, "end_line", loop->end_line);
    json_string(json, "kind", source_loop_kind_name(loop->kind));
}

static void add_verdict(Json *json, const Report *report, const Verdict *verdict)
{
    json_open(json, NULL, '{');
    add_identity(json, verdict->loop);
    json_string(json, "verdict", outcome_in_words(report->arena, verdict));
    json_string(json, "marks", letters_of(report->arena, verdict));
    json_boolean(json, "vector", verdict->vector_copies > 0);
    json_boolean(json, "parallel", verdict->parallel);
    json_boolean(json, "runtime_test", verdict->runtime_test);
    json_integer(json, "lanes", verdict->lanes);
    json_integer(json, "vector_copies", (int64_t)verdict->vector_copies);
    json_integer(json, "scalar_copies", (int64_t)verdict->scalar_copies);
    json_integer(json, "fallback_copies", (int64_t)verdict->fallback_copies);
    add_words(json, "passes", &verdict->passes);
    add_words(json, "methods", &verdict->methods);
    add_changes(json, verdict);
    json_string(json, "reason", verdict->reason);
    json_string(json, "thread_reason", verdict->thread_reason);
    json_open(json, "messages", '[');
    for (size_t i = 0; i < verdict->findings.count; i++)
        add_finding(json, &verdict->findings.items[i]);
    json_close(json, ']');
    if (report->profile)
        add_tally(json, report->profile, verdict);
    json_close(json, '}');
}

static void add_asides(Json *json, const Report *report)
{
    json_open(json, "remarks", '[');
    for (size_t i = 0; i < report->asides.count; i++) {
        const Aside *aside = &report->asides.items[i];
        json_open(json, NULL, '{');
        json_string(json, "file", aside->location.file);
        json_integer(json, "line", aside->location.line);
        json_string(json, "text", aside->text);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void add_profile(Json *json, const Report *report)
{
    const Profile *profile = report->profile;
    json_open(json, "profile", '{');
    json_string(json, "unit", profile->unit);
    json_integer(json, "time", (int64_t)profile->time);
    json_integer(json, "outside", (int64_t)profile->time_outside_loops);
    json_boolean(json, "same_code", profile->is_of_this_code);
    json_open(json, "hottest", '[');
    for (size_t i = 0; i < report->hottest.count; i++)
        json_string(json, NULL, report->hottest.items[i]->loop->id);
    json_close(json, ']');
    json_close(json, '}');
}

void report_as_json(Text *text, const Report *report)
{
    const Job *job = report->job;
    Json json = {.text = text};
    json_open(&json, NULL, '{');
    json_integer(&json, "version", REPORT_VERSION);
    json_string(&json, "target", job->target->name);
    json_string(&json, "machine", job->cpu.machine.name);
    json_string(&json, "rules", job->module->rules);
    json_open(&json, "loops", '[');
    for (size_t i = 0; i < report->verdicts.count; i++)
        add_verdict(&json, report, &report->verdicts.items[i]);
    json_close(&json, ']');
    add_asides(&json, report);
    if (report->profile)
        add_profile(&json, report);
    json_close(&json, '}');
}
