#include "driver/pass_trace.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "driver/diff.h"
#include "driver/fingerprint.h"
#include "driver/output.h"
#include "ir/text/print.h"

static const char ALL_PASSES[] = "all";

enum { CONTEXT_LINES = 3 };

typedef struct {
    const Job *job;
    Arena *arena;       /* for one step */
    const char *before; /* the dump of the IR that the step was given, if one is wanted */
    double seconds;
} Trace;

static bool is_named(const Routine *routine, const char *name)
{
    return routine->value->name && strcasecmp(routine->value->name, name) == 0;
}

Status check_pass_to_trace(const Job *job)
{
    const Options *options = &job->options;
    const char *shown = options->print_after;
    if (shown && strcmp(shown, ALL_PASSES) != 0 && !job_runs_pass(job, shown))
        return complain(STATUS_USAGE, "cannot print after '%s': it is not in the pipeline \"%s\"",
                        shown, job->passes);
    if (options->print_routine && !shown && !options->print_changed)
        return complain(STATUS_USAGE, "'--print-routine' needs --print-after or --print-changed");

    /* A trace cannot stop the passes, so a diff that would fail is tried now. */
    return options->print_changed ? add_diff(&(Text){.arena = job->arena}, "", "", CONTEXT_LINES)
                                  : STATUS_SUCCESS;
}

Status check_routine_to_trace(const Job *job)
{
    const char *name = job->options.print_routine;
    for (size_t i = 0; name && i < job->module->routines.count; i++)
        if (is_named(job->module->routines.items[i], name))
            return STATUS_SUCCESS;
    return name ? complain(STATUS_USAGE, "'%s' has no routine '%s'", job->options.source, name)
                : STATUS_SUCCESS;
}

static const char *dump(const Trace *trace, const Module *module)
{
    const Options *options = &trace->job->options;
    PrintOptions style = {.omit_locations = options->no_locations,
                          .names_by_id = options->print_changed};
    Text text = {.arena = trace->arena};
    if (!options->print_routine)
        print_module(&text, module, style);
    for (size_t i = 0; options->print_routine && i < module->routines.count; i++)
        if (is_named(module->routines.items[i], options->print_routine))
            print_routine(&text, module->routines.items[i], style);
    return text.length ? text_string(&text) : "; the routine is gone\n";
}

static bool is_singled_out(const Options *options, const Pass *pass)
{
    return options->print_after && strcmp(options->print_after, pass->name) == 0;
}

static bool is_shown(const Options *options, const Pass *pass)
{
    if (!options->print_after)
        return options->print_changed;
    return is_singled_out(options, pass) || strcmp(options->print_after, ALL_PASSES) == 0;
}

static void before_step(void *data, const Module *module, const StepRecord *step)
{
    Trace *trace = data;
    trace->arena = arena_create();
    trace->before = is_shown(&trace->job->options, step->pass) ? dump(trace, module) : NULL;
}

static void show_ir(const Trace *trace, const Module *module, const Pass *pass)
{
    const Options *options = &trace->job->options;
    const char *shown = dump(trace, module);
    bool is_same = strcmp(shown, trace->before) == 0;
    if (is_same && (options->print_changed || !is_singled_out(options, pass)))
        return;
    if (options->print_changed) {
        Text hunks = {.arena = trace->arena};
        (void)add_diff(&hunks, trace->before, shown, CONTEXT_LINES);
        shown = text_string(&hunks);
    }
    (void)fprintf(stderr, "; after %s\n%s", pass->name, shown);
}

static void show_time(Trace *trace, const Module *module, const StepRecord *step)
{
    size_t op_count = 0;
    for (size_t i = 0; i < module->routines.count; i++)
        op_count += region_size(module->routines.items[i]->body);
    if (step->position == 0)
        (void)fprintf(stderr, "%-16s %9s  %-7s %7s  %s\n", "pass", "CPU ms", "changed", "ops",
                      "IR");
    (void)fprintf(stderr, "%-16s %9.2f  %-7s %7zu  %s\n", step->pass->name, 1e3 * step->seconds,
                  step->changed ? "yes" : "no", op_count, module_fingerprint(trace->arena, module));
    trace->seconds += step->seconds;
    if (step->position + 1 == trace->job->pipeline.count)
        (void)fprintf(stderr, "%-16s %9.2f\n", "total", 1e3 * trace->seconds);
}

static void after_step(void *data, const Module *module, const StepRecord *step)
{
    Trace *trace = data;
    const Options *options = &trace->job->options;
    if (options->verbose)
        (void)fprintf(stderr, "vpc: pass %s: %s\n", step->pass->name,
                      step->changed ? "changed" : "unchanged");
    if (options->time_passes && step->is_valid)
        show_time(trace, module, step);
    if (trace->before && step->is_valid)
        show_ir(trace, module, step->pass);
    arena_destroy(trace->arena);
}

const PipelineObserver *trace_passes(const Job *job)
{
    Trace *trace = NEW(job->arena, Trace);
    trace->job = job;
    PipelineObserver *observer = NEW(job->arena, PipelineObserver);
    *observer = (PipelineObserver){before_step, after_step, trace, job->observer};
    return observer;
}

void show_remarks(const Module *module)
{
    for (size_t i = 0; i < module->remarks.count; i++) {
        const Remark *remark = &module->remarks.items[i];
        if (remark->location.file)
            (void)fprintf(stderr, "%s:%" PRIu32 ": ", remark->location.file, remark->location.line);
        (void)fprintf(stderr, "%s%s: %s\n", remark->pass,
                      remark->kind == REMARK_DECLINED ? " declined" : "", remark->text);
    }
}
