#include "driver/explore/explore.h"

#include "driver/explore/methods.h"
#include "driver/explore/plots.h"
#include "driver/explore/summary.h"
#include "driver/output.h"
#include "driver/paths.h"
#include "driver/targets.h"

static Status choose_folder(Experiment *experiment, const Options *options)
{
    if (options->output && is_standard_output(options->output))
        return complain(STATUS_USAGE, "'vpc explore' writes several files, so -o names a folder");
    const char *name =
        path_stem(experiment->arena, path_resolved(experiment->arena, options->source));
    experiment->folder =
        options->output ? options->output : arena_format(experiment->arena, "%s.explore", name);
    return STATUS_SUCCESS;
}

static Status gather_results(Experiment *experiment)
{
    Status status = measure_candidates(experiment);
    if (status == STATUS_SUCCESS)
        status = search(experiment);
    if (status != STATUS_SUCCESS)
        return complain(
            status,
            "stopped; the results so far are in '%s', and the same command goes on from there",
            experiment->folder);
    return journal_settle(&experiment->journal);
}

static Status present(const Experiment *experiment)
{
    Arena *arena = experiment->arena;
    Text text = {.arena = arena};
    add_summary(&text, experiment);
    Status status = write_text(arena_format(arena, "%s/summary.txt", experiment->folder), &text);
    if (status == STATUS_SUCCESS)
        status = write_plots(experiment);
    text_format(&text, "\nThe results and the plots are in %s", experiment->folder);
    if (experiment->new_trial_count < experiment->trial_count)
        text_format(&text, ", where %zu of the %zu were already",
                    experiment->trial_count - experiment->new_trial_count, experiment->trial_count);
    text_add(&text, ".\n");
    Status shown = write_text(NULL, &text);
    return status == STATUS_SUCCESS ? shown : status;
}

static const Trial *first_with(const Experiment *experiment, Outcome outcome)
{
    for (size_t i = 0; i < experiment->candidates.count; i++)
        for (size_t program = 0; program < program_count(experiment); program++)
            if (experiment->candidates.items[i]->trials[program]->measurement.outcome == outcome)
                return experiment->candidates.items[i]->trials[program];
    return NULL;
}

/* A time-out or a refusal is a fair result of a list. A wrong answer or a crash is not. */
static Status judge_outcomes(const Experiment *experiment)
{
    const Trial *wrong = first_with(experiment, OUTCOME_WRONG);
    const Trial *failed = wrong ? wrong : first_with(experiment, OUTCOME_CRASH);
    if (!failed)
        return STATUS_SUCCESS;
    return complain(wrong ? STATUS_WRONG_ANSWER : STATUS_FAULT,
                    "%s: %s: %s\n"
                    "'vpc bisect --target=%s' with that list of passes finds the cause.",
                    failed->program->path, wrong ? "a wrong answer" : "a crash",
                    failed->measurement.message, experiment->lab.job->target->name);
}

static Status conduct(Experiment *experiment)
{
    Status status = journal_open(&experiment->journal, &experiment->lab, experiment->folder);
    if (status == STATUS_SUCCESS)
        status = gather_results(experiment);
    if (status == STATUS_SUCCESS)
        status = present(experiment);
    journal_close(&experiment->journal);
    return status == STATUS_SUCCESS ? judge_outcomes(experiment) : status;
}

Status explore(Job *job)
{
    Experiment experiment = {.arena = job->arena};
    Cost cost;
    Status status = settle_cost(&job->options, &cost);
    if (status == STATUS_SUCCESS)
        status = job_configure(job);
    if (status == STATUS_SUCCESS)
        status = choose_folder(&experiment, &job->options);
    if (status == STATUS_SUCCESS)
        status = propose_lists(&experiment, job);
    if (status == STATUS_SUCCESS)
        status = open_lab(&experiment.lab, job, cost);
    if (status == STATUS_SUCCESS)
        status = conduct(&experiment);
    close_lab(&experiment.lab);
    return status;
}
