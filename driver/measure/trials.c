/* Makes trials. Counted costs are taken side by side. For times, a batch of executables is built
 * side by side, and then each runs alone. */
#include <stdlib.h>
#include <string.h>

#include "driver/measure/judge.h"

enum { USUAL_REPEATS = 5, BUILDS_FOR_EACH_JOB = 4 };

typedef struct {
    Lab *lab;
    Trial *const *trials; /* the position of each is its slot */
    size_t count;
    const TrialListener *listener;
    LIST(size_t) built;   /* and yet to be timed */
    LIST(size_t) waiting; /* for another trial's measurement of the same IR */
} Batch;

static const Measurement *known_measurement(const Trial *trial)
{
    return dictionary_get(&trial->program->measurements, trial->ir, strlen(trial->ir));
}

void remember_trial(const Lab *lab, const Trial *trial)
{
    if (trial->ir && !known_measurement(trial))
        dictionary_put(lab->job->arena, &trial->program->measurements, trial->ir, strlen(trial->ir),
                       &trial->measurement);
}

static Status conclude(Batch *batch, size_t slot, Measurement measurement)
{
    Trial *trial = batch->trials[slot];
    trial->measurement = measurement;
    remember_trial(batch->lab, trial);
    remove_files(batch->lab, slot);
    const TrialListener *listener = batch->listener;
    return listener ? listener->finished(listener->data, trial) : STATUS_SUCCESS;
}

static Status conclude_waiting(Batch *batch)
{
    Status status = STATUS_SUCCESS;
    size_t kept = 0;
    for (size_t i = 0; i < batch->waiting.count && status == STATUS_SUCCESS; i++) {
        size_t slot = batch->waiting.items[i];
        const Measurement *known = known_measurement(batch->trials[slot]);
        if (known)
            status = conclude(batch, slot, *known);
        else
            batch->waiting.items[kept++] = slot;
    }
    batch->waiting.count = kept;
    return status;
}

/* ---- Compiling, and counted costs ---- */

static double time_limit(void *data, size_t slot)
{
    return ((const Batch *)data)->trials[slot]->program->time_limit;
}

static int work(void *data, size_t slot)
{
    const Batch *batch = data;
    Aim aim = batch->lab->cost == COST_TIME ? AIM_BUILD : AIM_RUN;
    return make_trial(batch->lab, batch->trials[slot], aim, slot);
}

static Status judge(Batch *batch, size_t slot, const Run *run)
{
    const Lab *lab = batch->lab;
    if (lab->cost != COST_TIME)
        return conclude(batch, slot, judge_run(lab, batch->trials[slot]->program, run));
    Measurement building = judge_ending(lab->job->arena, run);
    if (building.outcome != OUTCOME_RIGHT)
        return conclude(batch, slot, building);
    LIST_PUSH(lab->job->arena, &batch->built, slot);
    return STATUS_SUCCESS;
}

static Status finish(void *data, size_t slot, Ending ending)
{
    Batch *batch = data;
    const Lab *lab = batch->lab;
    Status status = STATUS_SUCCESS;
    if (read_compilation(lab, batch->trials[slot], slot)) {
        LIST_PUSH(lab->job->arena, &batch->waiting, slot);
    } else {
        Arena *scratch = arena_create();
        Run run = read_run(lab, scratch, slot, ending);
        status = check_surroundings(&run);
        if (status == STATUS_SUCCESS)
            status = judge(batch, slot, &run);
        arena_destroy(scratch);
    }
    return status == STATUS_SUCCESS ? conclude_waiting(batch) : status;
}

/* ---- Timing ---- */

typedef struct {
    Batch *batch;
    size_t slot;
    Measurement latest;
} Timing;

static double timing_limit(void *data, size_t task)
{
    (void)task;
    const Timing *timing = data;
    return time_limit(timing->batch, timing->slot);
}

static int timed_work(void *data, size_t task)
{
    (void)task;
    const Timing *timing = data;
    return run_executable_of(timing->batch->lab, timing->batch->trials[timing->slot], timing->slot);
}

static Status finish_timing(void *data, size_t task, Ending ending)
{
    (void)task;
    Timing *timing = data;
    const Batch *batch = timing->batch;
    Arena *scratch = arena_create();
    Run run = read_run(batch->lab, scratch, timing->slot, ending);
    timing->latest = judge_run(batch->lab, batch->trials[timing->slot]->program, &run);
    Status status = check_surroundings(&run);
    arena_destroy(scratch);
    return status;
}

static int compare_costs(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

/* Every run's answer is checked, and the first that is not right is the result. */
static Status time_trial(Batch *batch, size_t slot)
{
    const Job *job = batch->lab->job;
    size_t repeats = job->options.measure.repeats ? job->options.measure.repeats : USUAL_REPEATS;
    int64_t *times = NEW_ARRAY(job->arena, int64_t, repeats);
    Timing timing = {batch, .slot = slot};
    for (size_t i = 0; i < repeats; i++) {
        Status status = run_tasks(&(Tasks){1, 1, &timing, timing_limit, timed_work, finish_timing});
        if (status != STATUS_SUCCESS)
            return status;
        if (timing.latest.outcome != OUTCOME_RIGHT)
            return conclude(batch, slot, timing.latest);
        times[i] = timing.latest.cost;
    }
    qsort(times, repeats, sizeof *times, compare_costs);
    int64_t median = (times[(repeats - 1) / 2] + times[repeats / 2]) / 2;
    return conclude(batch, slot,
                    (Measurement){OUTCOME_RIGHT, NULL, median, times[0], times[repeats - 1]});
}

/* One still waits if the other was stopped after its claim, but before it could say so. */
static Status run_batch(Batch *batch)
{
    static const Measurement lost = {OUTCOME_TIME_OUT,
                                     .message = "another trial of its IR did not end"};
    Status status =
        run_tasks(&(Tasks){batch->count, batch->lab->jobs, batch, time_limit, work, finish});
    for (size_t i = 0; i < batch->built.count && status == STATUS_SUCCESS; i++) {
        status = time_trial(batch, batch->built.items[i]);
        if (status == STATUS_SUCCESS)
            status = conclude_waiting(batch);
    }
    for (size_t i = 0; i < batch->waiting.count && status == STATUS_SUCCESS; i++)
        status = conclude(batch, batch->waiting.items[i], lost);
    return status;
}

Status run_trials(Lab *lab, Trial *const *trials, size_t count, const TrialListener *listener)
{
    size_t size = lab->cost == COST_TIME ? (size_t)lab->jobs * BUILDS_FOR_EACH_JOB : count;
    Status status = STATUS_SUCCESS;
    for (size_t first = 0; first < count && status == STATUS_SUCCESS; first += size)
        status =
            run_batch(&(Batch){lab, trials + first, size < count - first ? size : count - first,
                               .listener = listener});
    return status;
}
