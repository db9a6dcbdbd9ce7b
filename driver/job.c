/* The way from the source to the final IR, once configure.c has made its choices. */
#include "driver/job.h"

#include <errno.h>
#include <float.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "analyses/overflow.h"
#include "driver/directives.h"
#include "driver/output.h"
#include "driver/pass_trace.h"
#include "driver/paths.h"
#include "driver/report/verdict.h"
#include "driver/targets.h"
#include "driver/unit.h"
#include "ir/text/parse.h"
#include "ir/text/print.h"
#include "phase1/phase1.h"

enum { EXTENDED_DIGITS = 64 }; /* of the mantissa of an 80-bit real */

static const Op *find_extended(const Module *module)
{
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op_involves(op, TYPE_F80))
                return op;
    return NULL;
}

static bool suits_target(Job *job)
{
    bool has_ability = job->target->abilities & TARGET_HAS_EXTENDED;
    const Op *op =
        has_ability && LDBL_MANT_DIG == EXTENDED_DIGITS ? NULL : find_extended(job->module);
    if (op)
        report_error(&job->diagnostics, op->location,
                     "the target '%s' lacks the 80-bit reals of 'extended'%s; use 'double'",
                     job->target->name, has_ability ? " on this processor" : "");
    return !op;
}

/* The messages go to `stream`, unless that is NULL. */
static bool translate(Job *job, FILE *stream)
{
    const Source *source = job->source;
    Diagnostics *diagnostics = &job->diagnostics;
    *diagnostics =
        (Diagnostics){.arena = job->arena, .stream = stream, .colour = wants_colour(STDERR_FILENO)};
    if (strcasecmp(path_suffix(source->name), ".vir") == 0) {
        job->progress.stage = "the IR parser";
        job->module = parse_module(job->arena, diagnostics, source);
    } else {
        job->progress.stage = "phase 1";
        job->options.language.layout = job->cpu.machine.layout;
        job->options.language.is_big_endian = job->target->is_big_endian;
        job->options.language.wrapper = takes_unit(&job->options) ? &job->wrapper : NULL;
        job->module = compile_pascal(job->arena, diagnostics, source, &job->options.language);
        if (job->module)
            warn_of_overflow(diagnostics, job->module);
    }
    if (stream && job->options.verbose && job->module && job->module->rules)
        (void)fprintf(stream, "vpc: %s\n", job->module->rules);
    return job->module && suits_target(job);
}

Module *job_translate_again(const Job *job, Arena *arena)
{
    Job again = *job;
    again.arena = arena;
    size_t count = job->module->source_loops.count;
    bool is_same = translate(&again, NULL) && again.module->source_loops.count == count;
    for (size_t i = 0; is_same && i < count; i++)
        is_same = strcmp(again.module->source_loops.items[i]->id,
                         job->module->source_loops.items[i]->id) == 0;
    return is_same ? again.module : NULL;
}

PipelineOptions job_pipeline_options(const Job *job)
{
    return (PipelineOptions){.machine = &job->cpu.machine,
                             .ignore_cost = job->options.ignore_cost,
                             .fast_reals = job->options.floating_point == FP_FAST};
}

Text job_ir_text(const Job *job, Arena *arena)
{
    Text text = {.arena = arena};
    print_module(&text, job->module, (PrintOptions){.omit_locations = job->options.no_locations});
    return text;
}

/* Returns whether the IR is valid. Only `verify_each` lets the progress name who spoiled it. */
static bool optimize(Job *job, bool verify_each)
{
    PipelineProgress *progress = &job->progress.pipeline;
    if (verify_each && !verify_module(job->module, &progress->violation))
        return false;

    job->progress.stage = "phase 2";
    PipelineOptions options = job_pipeline_options(job);
    options.verify_each = verify_each;
    options.observer = trace_passes(job);
    options.gate = job->gate;
    return pipeline_run(&job->pipeline, job->module, &options, progress) &&
           (verify_each || verify_module(job->module, &progress->violation));
}

Status job_read(Job *job)
{
    if (!job->source)
        job->source = source_read(job->arena, job->options.source);
    if (!job->source)
        return complain(STATUS_USAGE, "cannot read '%s': %s", job->options.source, strerror(errno));
    return STATUS_SUCCESS;
}

bool job_has_source(const Job *job, const char *path)
{
    for (size_t i = 0; i < job->diagnostics.sources.count; i++)
        if (is_same_file(path, job->diagnostics.sources.items[i]->name))
            return true;
    return false;
}

static void show_settings(const Job *job)
{
    const Machine *machine = &job->cpu.machine;
    const char *processor =
        target_named(machine->name) && !machine->cells
            ? arena_format(job->arena, "--cpus=%u", machine->processors)
            : arena_format(job->arena, "--cpu=%s", cpu_level_name(job->cpu.level));
    if (machine->cells)
        processor = arena_format(job->arena, "%s --cells=%u", processor, machine->cells);
    (void)fprintf(stderr, "vpc: --target=%s %s --machine=%s --passes=%s\n", job->target->name,
                  processor, machine->name, job->passes);
}

/* Passes would rely on the assertion, and leave no loop to test it on. */
bool job_tests_assertions(const Job *job)
{
    return job->options.command == COMMAND_RUN && job->target == target_named("vm") &&
           job->options.language.check_level == CHECK_LEVEL_ALL &&
           asserts_independence(job->module);
}

/* A build for debugging is not held to `require_vector`, and a report must be able to explain. */
static bool demands_vectors(const Job *job)
{
    return job_runs_pass(job, VECTORIZER) && job->options.command != COMMAND_REPORT &&
           job->options.language.check_level != CHECK_LEVEL_ALL && !job->gate;
}

/* The program overwrites the file whenever it runs, so that must not be one of its sources. */
static Status add_profiling(Job *job)
{
    const char *path = job->options.profile;
    if (!path || job->options.command == COMMAND_REPORT)
        return STATUS_SUCCESS;
    if (job_has_source(job, path))
        return complain(STATUS_USAGE, "the profile '%s' is a source; name another", path);
    instrument_loops(job->module, strip_rule(job), path);
    return verify_module(job->module, &job->progress.pipeline.violation)
               ? STATUS_SUCCESS
               : report_invalid_ir(&job->progress);
}

static Status check_cells(const Job *job)
{
    unsigned cells = job->module->cells;
    if (cells && cells != job->cpu.machine.cells)
        return complain(STATUS_USAGE,
                        "'%s' is already divided among %u cells; use --cells=%u with "
                        "--target=ap1000, or with --target=vm --machine=ap1000",
                        job->source->name, cells, cells);
    return STATUS_SUCCESS;
}

static Status run_passes(Job *job)
{
    if (job_tests_assertions(job))
        (void)job_use_passes(job, "");
    if (!optimize(job, job->options.verify_each)) {
        /* Builds are deterministic, so a second and more careful one finds the culprit. */
        if (!job->options.verify_each && translate(job, stderr))
            (void)optimize(job, true);
        return report_invalid_ir(&job->progress);
    }

    job->progress.stage = "the driver";
    if (report_declined_directives(&job->diagnostics, job->module))
        return STATUS_REFUSED;
    if (job->options.remarks)
        show_remarks(job->module);
    bool is_refused =
        demands_vectors(job) && !meets_vector_requirements(&job->diagnostics, job->module);
    return is_refused ? STATUS_REFUSED : STATUS_SUCCESS;
}

Status job_compile(Job *job)
{
    if (job->options.verbose)
        show_settings(job);
    Status status = job_read(job);
    if (status == STATUS_SUCCESS && !translate(job, job->is_quiet ? NULL : stderr))
        status = STATUS_REFUSED;
    if (status == STATUS_SUCCESS)
        status = check_routine_to_trace(job);
    if (status == STATUS_SUCCESS)
        status = check_cells(job);
    if (status == STATUS_SUCCESS)
        status = run_passes(job);
    return status == STATUS_SUCCESS ? add_profiling(job) : status;
}
