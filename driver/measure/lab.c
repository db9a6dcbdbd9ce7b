/* Opens a lab: its costs, and the checked runs that say what each program must print. */
#include "driver/measure/lab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/fingerprint.h"
#include "driver/measure/judge.h"
#include "driver/targets.h"

/* Unless the user sets a limit, a trial may take so many times as long as the checked run, and at
 * least so many seconds. The checked run has a limit too, since the program may never end. */
enum { TIME_LIMIT_FACTOR = 10, LEAST_TIME_LIMIT = 20, CHECKED_TIME_LIMIT = 300 };

static const struct {
    const char *name, *target, *unit;
} COSTS[] = {
    [COST_CYCLES] = {"cycles", "s3800", "cycles"},
    [COST_OPERATIONS] = {"operations", "vm", "operations"},
    [COST_TIME] = {"time", "host", "microseconds"},
};

Status settle_cost(Options *options, Cost *cost)
{
    const char *name = options->measure.cost, *target = options->target;
    for (*cost = 0; *cost < COUNT_OF(COSTS); ++*cost) {
        if ((name && strcmp(name, COSTS[*cost].name) != 0) ||
            (target && strcmp(target, COSTS[*cost].target) != 0))
            continue;
        options->target = COSTS[*cost].target;
        if (options->measure.repeats && *cost != COST_TIME)
            return complain(STATUS_USAGE, "'--repeats' needs --cost=time; a count has no noise");
        return STATUS_SUCCESS;
    }
    return complain(STATUS_USAGE, "the costs are --cost=cycles on the s3800 target, "
                                  "--cost=operations on the vm and --cost=time on the host");
}

const char *cost_unit(Cost cost)
{
    return COSTS[cost].unit;
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[OUTCOME_COUNT] = {"right", "wrong", "crash", "time-out",
                                                     "refused"};
    return names[outcome];
}

/* ---- The setup: all that a result rests on, but for the passes ---- */

static void add_file(Text *setup, const char *path)
{
    text_format(setup, " %s", file_fingerprint(setup->arena, path));
}

static const char *describe_settings(const Lab *lab)
{
    const Job *job = lab->job;
    const Options *options = &job->options;
    const char *threads = lab->cost == COST_TIME ? getenv("OMP_NUM_THREADS") : NULL;
    Text setup = {.arena = job->arena};
    text_format(&setup, "%s %s %u %d %d %d %d %d %u %u %s", job->target->name,
                job->cpu.machine.name, job->cpu.machine.processors, job->cpu.level,
                options->floating_point, options->language.check_level,
                options->language.check_level_is_given, options->ignore_cost, options->strip_length,
                options->measure.repeats, threads ? threads : "");
    add_file(&setup, "/proc/self/exe");
    for (size_t i = 0; i < options->plugins.count; i++)
        add_file(&setup, options->plugins.items[i]);
    for (int i = 0; i < options->argument_count; i++)
        text_format(&setup, "\n%s", options->arguments[i]);
    return text_string(&setup);
}

/* ---- Checked runs ---- */

typedef struct {
    Lab *lab;
    const char *settings;
} Checks;

static bool refuse_all(void *data, const Turn *turn)
{
    (void)data, (void)turn;
    return false;
}

static unsigned checked_seconds(const Lab *lab)
{
    unsigned seconds = lab->job->options.measure.timeout;
    return seconds ? seconds : CHECKED_TIME_LIMIT;
}

static double checked_time_limit(void *data, size_t task)
{
    (void)task;
    return checked_seconds(((const Checks *)data)->lab);
}

static int make_checked_run(void *data, size_t task)
{
    const Lab *lab = ((const Checks *)data)->lab;
    Trial trial = {lab->programs.list.items[task], "", .gate = &(Gate){.allows = refuse_all}};
    return make_trial(lab, &trial, AIM_CHECK, task);
}

static Status refuse_program(const Lab *lab, const Program *program, const Run *run,
                             Measurement failure)
{
    if (failure.outcome == OUTCOME_REFUSED && lab->programs.is_folder)
        return complain(STATUS_SUCCESS, "left out: %s", failure.message);
    if (failure.outcome == OUTCOME_REFUSED || run->ending.status == STATUS_FAULT) {
        (void)fputs(run->errors, stderr);
        return (Status)run->ending.status;
    }
    if (failure.outcome == OUTCOME_TIME_OUT)
        return complain(STATUS_USAGE,
                        "the checked run of '%s' has not ended after %u s; give a smaller --input "
                        "or a longer --timeout",
                        program->path, checked_seconds(lab));
    (void)fprintf(stderr, "%s\n", failure.message);
    bool could_check_less = !lab->is_suite && !lab->job->options.language.check_level_is_given;
    return complain(STATUS_RUNTIME_ERROR,
                    "'%s' fails a checked run at -O0 on the input %s, so no result can be judged%s",
                    program->path, program->input,
                    could_check_less
                        ? "; with --check=default that run allows overflow and unset variables"
                        : "");
}

/* The IR stands for the units and include files too, and the source for its directives. */
static void accept_program(const Checks *checks, Program *program, const Run *run, const char *ir)
{
    const Job *job = checks->lab->job;
    Text setup = {.arena = job->arena};
    text_format(&setup, "%s\n%s %s %s", checks->settings, program->name, ir,
                fingerprint(job->arena, run->answer.output, run->answer.length));
    add_file(&setup, program->path);
    add_file(&setup, program->input);
    program->setup = fingerprint(job->arena, setup.bytes, setup.length);
    program->expected = run->answer;
    unsigned limit = job->options.measure.timeout;
    program->time_limit =
        limit ? limit : fmax(LEAST_TIME_LIMIT, TIME_LIMIT_FACTOR * run->ending.seconds);
}

static Status finish_checked_run(void *data, size_t task, Ending ending)
{
    const Checks *checks = data;
    const Lab *lab = checks->lab;
    Trial trial = {.program = lab->programs.list.items[task]};
    (void)read_compilation(lab, &trial, task);
    Run run = read_run(lab, lab->job->arena, task, ending);
    remove_files(lab, task);
    Status status = check_surroundings(&run);
    if (status != STATUS_SUCCESS)
        return status;
    Measurement measurement = judge_ending(lab->job->arena, &run);
    if (measurement.outcome != OUTCOME_RIGHT)
        return refuse_program(lab, trial.program, &run, measurement);
    accept_program(checks, trial.program, &run, trial.ir);
    return STATUS_SUCCESS;
}

static Status run_checked(Lab *lab)
{
    if (isatty(STDERR_FILENO))
        (void)fputs("vpc: a checked run comes first; if it is slow, give a smaller --input\n",
                    stderr);
    Checks checks = {lab, describe_settings(lab)};
    size_t count = lab->programs.list.count, kept = 0;
    Status status = run_tasks(&(Tasks){count, lab->jobs, &checks, checked_time_limit,
                                       make_checked_run, finish_checked_run});
    for (size_t i = 0; i < count; i++)
        if (lab->programs.list.items[i]->setup)
            lab->programs.list.items[kept++] = lab->programs.list.items[i];
    lab->programs.list.count = kept;
    if (status == STATUS_SUCCESS && kept == 0)
        return complain(STATUS_REFUSED, "no program in '%s' compiles", lab->job->options.source);
    return status;
}

static Status set_up_lab(Lab *lab, Job *job, Cost cost, bool is_suite)
{
    Options *options = &job->options;
    *lab = (Lab){job, cost, is_suite,
                 .jobs = options->measure.jobs ? options->measure.jobs
                                               : (unsigned)sysconf(_SC_NPROCESSORS_ONLN)};
    options->language.fixes_clock = true;
    ProgramSearch search = {options->measure.input, .descends = is_suite,
                            .prefers_small_inputs = is_suite && cost != COST_TIME};
    Status status = find_programs(job->arena, options->source, &search, &lab->programs);
    if (status != STATUS_SUCCESS)
        return status;
    lab->folder = temporary_folder_create(job->arena);
    if (!lab->folder)
        return complain_of_temporary_file(job->arena);
    return run_checked(lab);
}

Status open_lab(Lab *lab, Job *job, Cost cost)
{
    return set_up_lab(lab, job, cost, false);
}

Status open_suite_lab(Lab *lab, Job *job, Cost cost)
{
    return set_up_lab(lab, job, cost, true);
}

void close_lab(const Lab *lab)
{
    if (lab->folder)
        temporary_folder_remove(lab->folder);
}
