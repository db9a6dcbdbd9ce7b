#include "driver/bench/bench.h"

#include <inttypes.h>

#include "driver/bench/baseline.h"
#include "driver/bench/compare.h"
#include "driver/bench/machines.h"
#include "driver/bench/traits.h"
#include "driver/output.h"

/* ---- Without a baseline ---- */

static void add_row(Text *text, const ProgramResult *program)
{
    size_t vector_loops = 0;
    for (size_t i = 0; i < program->loops.count; i++)
        vector_loops += is_vector_loop(program->loops.items[i].traits);
    text_format(text, "%14" PRId64 "%7zu%8zu  %s", program->cost, program->loops.count,
                vector_loops, program->name);
    if (program->spread)
        text_format(text, " (spread %.0f%%)",
                    100 * (double)program->spread / (double)program->cost);
    text_add_char(text, '\n');
}

static Status tabulate(Arena *arena, const Results *results)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < results->count; i++) {
        const MachineResult *machine = &results->items[i];
        text_format(&text, "%s%14s  loops  vector  on %s\n", i ? "\n" : "", machine->unit,
                    machine->name);
        for (size_t j = 0; j < machine->programs.count; j++)
            if (!machine->programs.items[j].failure)
                add_row(&text, &machine->programs.items[j]);
    }
    return write_text(NULL, &text);
}

/* ---- With one ---- */

static const char *counted(Arena *arena, size_t count, const char *noun)
{
    return arena_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *measurements_in_words(Arena *arena, const Results *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        count += results->items[i].programs.count;
    return counted(arena, count, "measurement");
}

static Status accept_results(const Job *job, const Results *results, const Results *baseline)
{
    Arena *arena = job->arena;
    const char *path = job->options.bench.baseline;
    Status status = renew_baseline(arena, path, baseline, results);
    if (status != STATUS_SUCCESS)
        return status;
    Text text = {.arena = arena};
    text_format(&text, "%s accepted into %s\n", measurements_in_words(arena, results), path);
    return write_text(NULL, &text);
}

static Status hold_to_baseline(const Job *job, const Results *results, const Results *baseline)
{
    Arena *arena = job->arena;
    Comparison comparison = compare_results(arena, results, baseline, job->options.bench.tolerance);
    const Differences *regressions = &comparison.regressions;
    Text *text = &comparison.others.text;
    if (regressions->count == 0)
        text_format(text, "no regression in %s%s\n", measurements_in_words(arena, results),
                    comparison.others.count ? "; --accept records the changes above" : "");
    Status status = write_text(NULL, text);
    if (regressions->count == 0)
        return status;
    return complain(STATUS_WRONG_ANSWER, "%s against '%s':\n%sIf that is meant, add --accept.",
                    counted(arena, regressions->count, "regression"), job->options.bench.baseline,
                    text_string(&regressions->text));
}

/* ---- The command ---- */

static Status open_baseline(const Job *job, const BenchMachines *machines, Results *baseline)
{
    const BenchOptions *options = &job->options.bench;
    if (!options->baseline && (options->accept || options->tolerance))
        return complain(STATUS_USAGE, "'%s' needs --baseline FILE",
                        options->accept ? "--accept" : "--tolerance");
    if (!options->baseline)
        return STATUS_SUCCESS;
    if (!*options->baseline || is_standard_output(options->baseline))
        return complain(STATUS_USAGE, "'--baseline' needs the name of a file");
    if (machines->items[0].cost == COST_TIME)
        return complain(STATUS_USAGE, "a baseline holds counts, and the host has only times; "
                                      "use --target=vm or --target=s3800");
    Status status = read_baseline(job->arena, options->baseline, options->accept, baseline);
    bool has_a_machine = false;
    for (size_t i = 0; i < machines->count; i++)
        has_a_machine |= find_machine_result(baseline, machines->items[i].name) != NULL;
    if (status == STATUS_SUCCESS && !options->accept && !has_a_machine)
        return complain(STATUS_USAGE, "the baseline '%s' has nothing for %s; --accept adds it",
                        options->baseline, machines->items[0].name);
    return status;
}

static Status report_failures(const Results *results)
{
    Status status = STATUS_SUCCESS;
    for (size_t i = 0; i < results->count; i++) {
        const MachineResult *machine = &results->items[i];
        for (size_t j = 0; j < machine->programs.count; j++) {
            const ProgramResult *program = &machine->programs.items[j];
            if (program->failure)
                status = complain(STATUS_WRONG_ANSWER, "%s on %s: %s", program->name, machine->name,
                                  program->failure);
        }
    }
    return status;
}

static Status conclude(const Job *job, const Results *results, const Results *baseline)
{
    const BenchOptions *options = &job->options.bench;
    Status shown = options->baseline ? STATUS_SUCCESS : tabulate(job->arena, results);
    Status status = report_failures(results);
    if (status != STATUS_SUCCESS || !options->baseline)
        return status == STATUS_SUCCESS ? shown : status;
    return (options->accept ? accept_results : hold_to_baseline)(job, results, baseline);
}

Status bench(Job *job)
{
    BenchMachines machines = {0};
    Results baseline = {0}, results = {0};
    Status status = choose_machines(job->arena, &job->options, &machines);
    if (status == STATUS_SUCCESS)
        status = open_baseline(job, &machines, &baseline);
    for (size_t i = 0; i < machines.count && status == STATUS_SUCCESS; i++) {
        MachineResult result;
        status = measure_on(job, &machines.items[i], &result);
        LIST_PUSH(job->arena, &results, result);
    }
    return status == STATUS_SUCCESS ? conclude(job, &results, &baseline) : status;
}
