#include "driver/explore/experiment.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

const char *method_name(Method method)
{
    static const char *const names[METHOD_COUNT] = {
        "pipeline", "no-passes", "given", "leave-one-out", "permute", "random", "search"};
    return names[method];
}

Pipeline copy_of_steps(Arena *arena, const Pipeline *steps)
{
    Pipeline copy = {NEW_ARRAY(arena, PipelineStep, steps->count + 1), steps->count,
                     steps->count + 1};
    for (size_t i = 0; i < steps->count; i++)
        copy.items[i] = steps->items[i];
    return copy;
}

const Candidate *find_candidate(const Experiment *experiment, const Pipeline *steps)
{
    Arena *scratch = arena_create();
    const char *passes = pipeline_text(scratch, steps);
    const Candidate *found = dictionary_get(&experiment->by_passes, passes, strlen(passes) + 1);
    arena_destroy(scratch);
    return found;
}

bool propose(Experiment *experiment, Pipeline steps, Method method)
{
    if (find_candidate(experiment, &steps))
        return false;
    Arena *arena = experiment->arena;
    Candidate *candidate = NEW(arena, Candidate);
    *candidate =
        (Candidate){copy_of_steps(arena, &steps), pipeline_text(arena, &steps), .method = method};
    dictionary_put(arena, &experiment->by_passes, candidate->passes, strlen(candidate->passes) + 1,
                   candidate);
    LIST_PUSH(arena, &experiment->candidates, candidate);
    return true;
}

/* Only a terminal gets the bar. */
static void draw_bar(const Experiment *experiment, bool is_shown)
{
    size_t total =
        (experiment->candidates.count + experiment->promised_count) * program_count(experiment);
    if (total == 0 || !isatty(STDERR_FILENO))
        return;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', BAR_WIDTH * experiment->trial_count / total);
    (void)fputs("\r\033[K", stderr);
    if (is_shown)
        (void)fprintf(stderr, "[%-*s] %zu of %zu trials", BAR_WIDTH, bar, experiment->trial_count,
                      total);
}

static Status record_trial(void *data, Trial *trial)
{
    Experiment *experiment = data;
    experiment->trial_count++;
    experiment->new_trial_count++;
    if (experiment->lab.job->options.verbose) {
        draw_bar(experiment, false);
        (void)fprintf(stderr, "vpc: %s: %s, %" PRId64 ": %s\n", trial->program->name,
                      outcome_name(trial->measurement.outcome), trial->measurement.cost,
                      trial->passes);
    }
    draw_bar(experiment, true);
    const Candidate *candidate =
        dictionary_get(&experiment->by_passes, trial->passes, strlen(trial->passes) + 1);
    return journal_add(&experiment->journal, trial, method_name(candidate->method));
}

typedef LIST(Trial *) TrialList;

static void plan_trials(Experiment *experiment, Candidate *candidate, TrialList *open)
{
    Arena *arena = experiment->arena;
    candidate->trials = NEW_ARRAY(arena, const Trial *, program_count(experiment));
    for (size_t i = 0; i < program_count(experiment); i++) {
        Program *program = experiment->lab.programs.list.items[i];
        candidate->trials[i] = journal_find(&experiment->journal, program, candidate->passes);
        if (candidate->trials[i]) {
            experiment->trial_count++;
            continue;
        }
        Trial *trial = NEW(arena, Trial);
        *trial = (Trial){program, .passes = candidate->passes};
        candidate->trials[i] = trial;
        LIST_PUSH(arena, open, trial);
    }
}

Status measure_candidates(Experiment *experiment)
{
    TrialList open = {0};
    for (; experiment->measured_count < experiment->candidates.count; experiment->measured_count++)
        plan_trials(experiment, experiment->candidates.items[experiment->measured_count], &open);
    draw_bar(experiment, true);
    Status status = run_trials(&experiment->lab, open.items, open.count,
                               &(TrialListener){record_trial, experiment});
    draw_bar(experiment, false);
    return status;
}
