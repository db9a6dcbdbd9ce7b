#include "driver/report/report.h"

#include <stdlib.h>
#include <string.h>

#include "driver/report/words.h"
#include "driver/targets.h"
#include "ir/fork.h"

static void measure_lanes(const Report *report, Verdict *verdict)
{
    for (size_t i = 0; i < verdict->regions.count; i++) {
        unsigned lanes = strip_lanes(strip_rule(report->job), verdict->regions.items[i]);
        verdict->lanes = lanes > verdict->lanes ? lanes : verdict->lanes;
    }
}

/* Equal times keep the order of the source. */
static int compare_times(const void *left_item, const void *right_item)
{
    const Verdict *left = *(const Verdict *const *)left_item;
    const Verdict *right = *(const Verdict *const *)right_item;
    if (left->tally->time != right->tally->time)
        return left->tally->time > right->tally->time ? -1 : 1;
    return left < right ? -1 : left > right;
}

static Status take_profile(Report *report, const char *path)
{
    Profile *profile = NEW(report->arena, Profile);
    Status status = profile_read(report->arena, path, report->job->module, profile);
    if (status != STATUS_SUCCESS)
        return status;
    report->profile = profile;
    for (size_t i = 0; i < report->verdicts.count; i++) {
        Verdict *verdict = &report->verdicts.items[i];
        verdict->tally = profile_tally(profile, verdict->loop);
        if (verdict->tally->time > 0)
            LIST_PUSH(report->arena, &report->hottest, verdict);
    }
    if (report->hottest.count > 0)
        qsort(report->hottest.items, report->hottest.count, sizeof(const Verdict *), compare_times);
    return STATUS_SUCCESS;
}

static bool is_same_line(Location first, Location second)
{
    return first.line == second.line && first.file && second.file &&
           strcmp(first.file, second.file) == 0;
}

static void add_aside(Report *report, Location location, const char *text)
{
    for (size_t i = 0; i < report->asides.count; i++) {
        const Aside *other = &report->asides.items[i];
        if (is_same_line(other->location, location) && strcmp(other->text, text) == 0)
            return;
    }
    if (location.file)
        LIST_PUSH(report->arena, &report->asides, ((Aside){location, text}));
}

static void find_asides(Report *report)
{
    const Module *module = report->job->module;
    for (size_t i = 0; i < module->remarks.count; i++) {
        const Remark *remark = &module->remarks.items[i];
        if (!remark->loop && remark->kind == REMARK_APPLIED && !pass_mark(remark->pass))
            add_aside(report, remark->location, remark->text);
    }
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op_is_fork(op) && op->origins.count == 0)
                add_aside(report, op->location, "the work from here on is shared among threads");
}

Status write_report(Text *text, Job *job, bool colour)
{
    Report report = {.arena = job->arena, .job = job};
    report.verdicts = judge_loops(job->arena, job->module, job_runs_pass(job, VECTORIZER));
    const Options *options = &job->options;
    Status status = options->profile ? take_profile(&report, options->profile) : STATUS_SUCCESS;
    if (status != STATUS_SUCCESS)
        return status;
    for (size_t i = 0; i < report.verdicts.count; i++) {
        measure_lanes(&report, &report.verdicts.items[i]);
        add_notes(&report, &report.verdicts.items[i]);
    }
    find_asides(&report);
    try_remedies(&report);

    if (options->format == FORMAT_HTML)
        return report_as_page(text, &report);
    if (options->format == FORMAT_JSON)
        report_as_json(text, &report);
    else
        (options->brief ? report_in_brief : report_as_listing)(text, &report, colour);
    return STATUS_SUCCESS;
}
