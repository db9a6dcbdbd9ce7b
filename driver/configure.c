/* What the options select: the target, the machine, the plug-ins and the pipeline. */
#include <string.h>

#include "driver/analysis_list.h"
#include "driver/directives.h"
#include "driver/job.h"
#include "driver/output.h"
#include "driver/pass_trace.h"
#include "driver/targets.h"
#include "targets/ap1000/ap1000.h"

static const char NATIVE[] = "native";

void list_cpu_levels(Text *text)
{
    text_add(text, NATIVE);
    for (CpuLevel level = 0; level < CPU_LEVEL_COUNT; level++)
        text_format(text, ", %s", cpu_level_name(level));
}

void list_machines(Text *text)
{
    for (size_t i = 0; i < cpu_count(); i++)
        text_format(text, "%s%s", i ? ", " : "", cpu_at(i).machine.name);
    list_target_machines(text);
}

static Status refuse_name(const Job *job, const char *kind, const char *name, void (*list)(Text *))
{
    Text choices = {.arena = job->arena};
    list(&choices);
    return complain(STATUS_USAGE, "there is no %s '%s'; choose from %s", kind, name,
                    text_string(&choices));
}

static Status choose_target(Job *job)
{
    const Options *options = &job->options;
    job->target = options->target ? target_named(options->target) : default_target();
    if (!job->target)
        return refuse_name(job, "target", options->target, list_targets);
    const struct {
        bool is_given;
        TargetAbility ability;
        const char *option, *able_target;
    } needs[] = {
        {options->stats, TARGET_COUNTS, "--stats", "vm"},
        {options->strip_length, TARGET_VARIES_STRIPS, "--strip-length", "vm"},
        {options->trace, TARGET_TRACES, "--trace", "s3800"},
        {options->profile, TARGET_PROFILES, "--profile", "host"},
        {options->cpu, TARGET_ON_CPUS, "--cpu", "host"},
        {options->emit == EMIT_UNIT, TARGET_BUILDS_UNITS, "--emit=unit", "host"},
        {options->emit == EMIT_C && job->target->build, TARGET_WRITES_C, "--emit=c", "host"},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].is_given && !(job->target->abilities & needs[i].ability))
            return complain(STATUS_USAGE, "'%s' does not apply to the %s target; %s --target=%s",
                            needs[i].option, job->target->name, options->target ? "use" : "add",
                            needs[i].able_target);
    return STATUS_SUCCESS;
}

static bool has_cells(const Target *target)
{
    return target && (target->abilities & TARGET_HAS_CELLS);
}

/* --machine fixes the costs and the vector width, and --cpu the instructions. */
static Status choose_cpu(Job *job)
{
    const Options *options = &job->options;
    CpuLevel level = cpu_native_level();
    if (options->cpu && strcmp(options->cpu, NATIVE) != 0 && !cpu_level_named(options->cpu, &level))
        return refuse_name(job, "CPU level", options->cpu, list_cpu_levels);
    if (!options->machine || has_cells(target_named(options->machine)))
        job->cpu = cpu_for_level(level);
    else if (!cpu_named(options->machine, &job->cpu))
        return refuse_name(job, "machine", options->machine, list_machines);
    if (options->cpu)
        job->cpu.level = level;
    return STATUS_SUCCESS;
}

static Status refuse_machine(const Job *job, const char *able_target)
{
    return complain(STATUS_USAGE, "the %s target cannot run on the machine '%s'; use --target=%s",
                    job->target->name, job->options.machine, able_target);
}

/* A machine that a target describes, as the S-3800 does. */
static Status choose_machine_of(Job *job, const Target *owner)
{
    const Options *options = &job->options;
    if (owner != job->target && !(job->target->abilities & TARGET_ON_ANY_MACHINE))
        return refuse_machine(job, owner->name);
    if (options->cpu)
        return complain(STATUS_USAGE, "'--cpu' does not apply to the machine '%s'", owner->name);
    job->cpu.machine = owner->describe(options->cpus ? options->cpus : 1);
    return STATUS_SUCCESS;
}

static Status choose_machine(Job *job)
{
    const Options *options = &job->options;
    const Target *owner = options->machine ? target_named(options->machine) : job->target;
    if (owner && owner->describe)
        return choose_machine_of(job, owner);

    Status status = choose_cpu(job);
    if (status != STATUS_SUCCESS)
        return status;
    if (!(job->target->abilities & TARGET_ON_CPUS))
        return refuse_machine(job, default_target()->name);
    if (options->cpus)
        return complain(STATUS_USAGE,
                        "'--cpus' needs --target=s3800; on the host, OMP_NUM_THREADS sets a "
                        "program's threads");
    return STATUS_SUCCESS;
}

/* The machine chosen so far becomes that of each cell. */
static Status choose_cells(Job *job)
{
    const Options *options = &job->options;
    bool is_named = options->machine && has_cells(target_named(options->machine));
    if (is_named && !has_cells(job->target) && !(job->target->abilities & TARGET_ON_ANY_MACHINE))
        return refuse_machine(job, options->machine);
    if (is_named && options->profile)
        return complain(STATUS_USAGE, "'--profile' does not apply to the machine '%s'",
                        options->machine);
    if (is_named || has_cells(job->target))
        describe_ap1000(&job->cpu.machine, options->cells ? options->cells : AP1000_DEFAULT_CELLS);
    else if (options->cells)
        return complain(STATUS_USAGE,
                        "'--cells' needs --target=ap1000, or --target=vm with --machine=ap1000");
    return STATUS_SUCCESS;
}

bool job_runs_pass(const Job *job, const char *name)
{
    for (size_t i = 0; i < job->pipeline.count; i++)
        if (strcmp(job->pipeline.items[i].pass->name, name) == 0)
            return true;
    return false;
}

Status job_use_passes(Job *job, const char *passes)
{
    Pipeline listed;
    const char *problem = pipeline_parse(job->arena, job->plugins.passes, passes, &listed);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    job->passes = passes;
    job->pipeline = (Pipeline){0};
    if (*job->plugins.directives)
        LIST_PUSH(job->arena, &job->pipeline, standard_step(&directives_pass));
    for (size_t i = 0; i < listed.count; i++)
        LIST_PUSH(job->arena, &job->pipeline, listed.items[i]);
    return STATUS_SUCCESS;
}

static Status load_plugins(Job *job)
{
    const NameList *paths = &job->options.plugins;
    const char *stage = job->progress.stage;
    job->progress.stage = "the loading of plug-ins";
    const char *problem = plugins_load(job->arena, paths->items, paths->count, &job->plugins);
    job->progress.stage = stage;
    job->options.language.foreign_directives = job->plugins.syntax;
    return problem ? complain(STATUS_USAGE, "%s", problem) : STATUS_SUCCESS;
}

static Status choose_pipeline(Job *job)
{
    const Options *options = &job->options;
    const char *analysis = options->print_analysis;
    if (analysis && !analysis_printer(analysis))
        return refuse_name(job, "analysis", analysis, list_analyses);
    const char *standard = analysis ? PASSES_BEFORE_PRINTING : default_passes((int)options->level);
    Status status = job_use_passes(job, options->passes ? options->passes : standard);
    return status == STATUS_SUCCESS ? check_pass_to_trace(job) : status;
}

Status job_configure(Job *job)
{
    Status status = choose_target(job);
    if (status == STATUS_SUCCESS)
        status = choose_machine(job);
    if (status == STATUS_SUCCESS)
        status = choose_cells(job);
    if (status == STATUS_SUCCESS)
        status = load_plugins(job);
    return status == STATUS_SUCCESS ? choose_pipeline(job) : status;
}
