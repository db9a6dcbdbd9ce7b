#include "driver/commands.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#include "driver/analysis_list.h"
#include "driver/bench/bench.h"
#include "driver/bisect/bisect.h"
#include "driver/explore/explore.h"
#include "driver/help/help.h"
#include "driver/pass_list.h"
#include "driver/paths.h"
#include "driver/report/catalog.h"
#include "driver/report/report.h"
#include "driver/targets.h"
#include "driver/unit.h"

static Status tell_about_vpc(Arena *arena, const Options *options)
{
    Text text = {.arena = arena};
    if (options->help)
        add_help(&text);
    else if (options->version)
        text_format(&text, "vpc %s\n", vpc_version(arena));
    else if (options->manual)
        add_manual_page(&text);
    else if (options->complete)
        add_completions(&text, options->arguments, options->argument_count);
    else
        text_add(&text, plugin_header());
    return write_text(options->help || options->version ? NULL : options->output, &text);
}

/* In the current folder, and without the source's suffix. */
static const char *executable_name(Arena *arena, const char *source)
{
    const char *name = path_stem(arena, source);
    return is_standard_output(name) ? "./-" : name;
}

/* Only compiling shows which units and include files the source has. */
static Status compile_for_output(Job *job, const char *output)
{
    Status status = job_compile(job);
    if (status != STATUS_SUCCESS || is_standard_output(output))
        return status;
    if (job_has_source(job, output))
        return complain(STATUS_USAGE, "the output '%s' is the source; name another with -o",
                        output);
    if (job->options.profile && is_same_file(output, job->options.profile))
        return complain(STATUS_USAGE, "the output '%s' is the profile; name another with -o",
                        output);
    return STATUS_SUCCESS;
}

static Status build(Job *job)
{
    const Options *options = &job->options;
    if (options->emit == EMIT_UNIT)
        return build_unit(job);
    const char *output = options->output;
    if (!output && options->emit == EMIT_EXECUTABLE)
        output = executable_name(job->arena, options->source);
    Status status = compile_for_output(job, output);
    if (status != STATUS_SUCCESS)
        return status;

    if (options->emit == EMIT_IR) {
        Text text = job_ir_text(job, job->arena);
        return write_text(output, &text);
    }
    if (!job->target->build)
        return complain(STATUS_USAGE, "the %s target builds nothing; use 'vpc run' or --emit=ir",
                        job->target->name);
    Product product;
    status = job->target->build(job, options->emit, &product);
    return status == STATUS_SUCCESS ? write_product(job->arena, output, product) : status;
}

static int run(Job *job)
{
    Status status = job_read(job);
    if (status != STATUS_SUCCESS)
        return (int)status;
    bool is_built = strncmp(job->source->text, ELFMAG, SELFMAG) == 0;
    if (is_built && !job->target->run_built)
        return (int)complain(STATUS_USAGE,
                             "'%s' is an executable; start it by its name, or add --target=s3800 "
                             "if it was built for the simulator",
                             job->source->name);
    if (is_built && job->options.profile)
        return (int)complain(STATUS_USAGE, "give '--profile' when the program is built");
    if (is_built)
        return job->target->run_built(job, (Product){job->source->text, job->source->length, true});
    status = job_compile(job);
    return status == STATUS_SUCCESS ? job->target->run(job) : (int)status;
}

static Status report_on_loops(Job *job)
{
    const char *output = job->options.output;
    Status status = compile_for_output(job, output);
    if (status != STATUS_SUCCESS)
        return status;

    Text text = {.arena = job->arena};
    status = write_report(&text, job, is_standard_output(output) && wants_colour(STDOUT_FILENO));
    return status == STATUS_SUCCESS ? write_text(output, &text) : status;
}

static Status explain(const Job *job)
{
    Text text = {.arena = job->arena};
    Status status = explain_message(&text, job->options.source);
    return status == STATUS_SUCCESS ? write_text(NULL, &text) : status;
}

static Status print_analysis(Job *job)
{
    Status status = compile_for_output(job, job->options.output);
    if (status != STATUS_SUCCESS)
        return status;

    Analyses analyses = analyses_open(job->module);
    analyses.precise = (Precision){.alias = job_runs_pass(job, "alias"),
                                   .subscript = job_runs_pass(job, "subscript"),
                                   .range = job_runs_pass(job, "range")};
    Text text = {.arena = job->arena};
    analysis_printer(job->options.print_analysis)(&text, &analyses);
    analyses_close(&analyses);
    return write_text(job->options.output, &text);
}

static Status list_passes(const Job *job)
{
    Text text = {.arena = job->arena};
    if (job->options.format == FORMAT_JSON)
        pass_list_as_json(&text, &job->plugins, job->passes);
    else
        pass_list_as_text(&text, &job->plugins, job->passes);
    return write_text(job->options.output, &text);
}

static int obey(Job *job, const char *const *words)
{
    const char *problem = options_parse(job->arena, words, &job->options);
    if (problem)
        return (int)complain(STATUS_USAGE, "%s", problem);
    if (options_only_ask(&job->options))
        return (int)tell_about_vpc(job->arena, &job->options);

    Command command = job->options.command;
    bool picks_own_target = command == COMMAND_EXPLORE || command == COMMAND_BENCH;
    Status status = picks_own_target ? STATUS_SUCCESS : job_configure(job);
    if (status != STATUS_SUCCESS)
        return (int)status;

    switch (command) {
    case COMMAND_RUN:
        return run(job);
    case COMMAND_REPORT:
        return (int)report_on_loops(job);
    case COMMAND_PASSES:
        return (int)list_passes(job);
    case COMMAND_EXPLAIN:
        return (int)explain(job);
    case COMMAND_BISECT:
        return (int)bisect(job);
    case COMMAND_EXPLORE:
        return (int)explore(job);
    case COMMAND_BENCH:
        return (int)bench(job);
    case COMMAND_BUILD:
        break;
    }
    return (int)(job->options.print_analysis ? print_analysis(job) : build(job));
}

int obey_command_line(const char *const *words)
{
    Job job = {.arena = arena_create(), .progress.stage = "the driver"};
    watch_for_crashes(&job.progress);
    int status = obey(&job, words);
    watch_for_crashes(NULL);
    arena_destroy(job.arena);
    return status;
}
