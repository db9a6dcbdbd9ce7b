#include "driver/explore/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "driver/explore/findings.h"
#include "driver/targets.h"

/* A cost nearer to the pipeline's than this prints as 1.00. */
static const double NEGLIGIBLE = 0.005;

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static const Trial *trial_at(const Experiment *experiment, size_t candidate, size_t program)
{
    return experiment->candidates.items[candidate]->trials[program];
}

static size_t count_distinct(const Experiment *experiment, size_t program)
{
    Dictionary seen = {0};
    for (size_t i = 0; i < experiment->candidates.count; i++) {
        const char *ir = trial_at(experiment, i, program)->ir;
        if (ir)
            dictionary_put(experiment->arena, &seen, ir, strlen(ir), ir);
    }
    return seen.count;
}

/* ---- The table of programs ---- */

typedef LIST(double) Numbers;

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* The number that so great a share of the others lie below. */
static double quantile(const Numbers *numbers, double share)
{
    if (!numbers->items)
        return NAN;
    qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    return numbers->items[lround(share * (double)(numbers->count - 1))];
}

static void add_ratio(Text *text, double ratio)
{
    if (isnan(ratio))
        text_format(text, " %9s", "-");
    else
        text_format(text, " %9.2f", ratio);
}

/* Leaving passes out only serves the plots, unless it is all that was asked for. */
static bool is_in_sample(const Experiment *experiment, const Candidate *candidate)
{
    Method last = LIST_LAST(&experiment->candidates)->method;
    return candidate->method != METHOD_NO_PASSES &&
           (candidate->method != METHOD_LEAVE_ONE_OUT || last == METHOD_LEAVE_ONE_OUT);
}

static void add_program_row(Text *text, const Experiment *experiment, size_t program, int width)
{
    Numbers costs = {0}, spreads = {0};
    for (size_t i = 0; i < experiment->candidates.count; i++) {
        const Candidate *candidate = experiment->candidates.items[i];
        const Measurement *measurement = &candidate->trials[program]->measurement;
        if (measurement->outcome != OUTCOME_RIGHT || !is_in_sample(experiment, candidate))
            continue;
        LIST_PUSH(text->arena, &costs, relative_cost(experiment, candidate, program));
        LIST_PUSH(text->arena, &spreads,
                  (double)(measurement->greatest - measurement->least) / (double)measurement->cost);
    }
    const Candidate *best = best_candidate(experiment, program);
    const Measurement *base = &trial_at(experiment, 0, program)->measurement;
    text_format(text, "%-*s %9zu %13s", width, program_name(experiment, program),
                count_distinct(experiment, program),
                base->outcome == OUTCOME_RIGHT ? arena_format(text->arena, "%" PRId64, base->cost)
                                               : outcome_name(base->outcome));
    add_ratio(text, best ? relative_cost(experiment, best, program) : NAN);
    add_ratio(text, quantile(&costs, 0.5));
    add_ratio(text, quantile(&costs, 1));
    add_ratio(text, relative_cost(experiment, find_candidate(experiment, &(Pipeline){0}), program));
    if (experiment->lab.cost == COST_TIME)
        add_ratio(text, quantile(&spreads, 0.5));
    text_add_char(text, '\n');
}

static void add_program_table(Text *text, const Experiment *experiment)
{
    const Lab *lab = &experiment->lab;
    size_t lists = experiment->candidates.count, programs = program_count(experiment);
    text_format(
        text,
        "%zu list%s of passes on %zu program%s, for the %s target. The pipeline's cost is in %s,\n"
        "and the others are multiples of it.\n\n",
        lists, plural(lists), programs, plural(programs), lab->job->target->name,
        cost_unit(lab->cost));
    int width = (int)strlen("program");
    for (size_t i = 0; i < programs; i++)
        width = (int)fmax(width, (double)strlen(program_name(experiment, i)));
    text_format(text, "%-*s %9s %13s %9s %9s %9s %9s%s\n", width, "program", "distinct", "pipeline",
                "best", "median", "worst", "no passes", lab->cost == COST_TIME ? "    spread" : "");
    for (size_t i = 0; i < programs; i++)
        add_program_row(text, experiment, i, width);
    double load;
    if (lab->cost == COST_TIME && getloadavg(&load, 1) == 1)
        text_format(
            text,
            "\nA gain within the spread of one executable's runs may be noise. The load is %.1f.\n",
            load);
}

/* ---- The rest ---- */

static void add_contributions(Text *text, const Experiment *experiment)
{
    Contributions contributions = find_contributions(experiment);
    size_t shown = 0;
    for (size_t i = 0; i < contributions.count; i++) {
        const Contribution *one = &contributions.items[i];
        if (fabs(one->mean - 1) < NEGLIGIBLE && one->most - 1 < NEGLIGIBLE)
            continue;
        text_add(text, shown++ ? "" : "\nThe cost without each pass that matters:\n");
        text_format(text, "  %-16s %6.2f", one->pass->name, one->mean);
        if (program_count(experiment) > 1)
            text_format(text, "   at most %6.2f, on %s", one->most,
                        program_name(experiment, one->neediest));
        text_add_char(text, '\n');
    }
}

static void add_best(Text *text, const Experiment *experiment, const Candidate *best,
                     size_t program)
{
    text_add(text, "\nThe best list");
    if (program_count(experiment) > 1)
        text_format(text, " for %s",
                    program == ALL_PROGRAMS ? "all programs" : program_name(experiment, program));
    if (best == base_candidate(experiment))
        text_add(text, " is the pipeline");
    else
        text_format(text, " costs %.3f", relative_cost(experiment, best, program));
    text_format(text, ":\n  --passes='%s'\n", best->passes);
}

/* A program has its own only if that is clearly better. */
static void add_best_lists(Text *text, const Experiment *experiment)
{
    const Candidate *overall = best_candidate(experiment, ALL_PROGRAMS);
    for (size_t i = 0; i < program_count(experiment); i++) {
        const Candidate *best = best_candidate(experiment, i);
        if (best && (!overall || relative_cost(experiment, best, i) <
                                     relative_cost(experiment, overall, i) - 2 * NEGLIGIBLE))
            add_best(text, experiment, best, i);
    }
    if (overall)
        add_best(text, experiment, overall, ALL_PROGRAMS);
}

/* The shortest list is the easiest to look into. */
static void add_failures(Text *text, const Experiment *experiment, Outcome outcome, size_t program)
{
    static const char *const nouns[OUTCOME_COUNT] = {NULL, "a wrong answer", "a crash",
                                                     "a time-out", "a refusal"};
    const Candidate *shortest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < experiment->candidates.count; i++) {
        const Candidate *candidate = experiment->candidates.items[i];
        if (candidate->trials[program]->measurement.outcome != outcome)
            continue;
        count++;
        shortest =
            shortest && shortest->steps.count <= candidate->steps.count ? shortest : candidate;
    }
    if (shortest)
        text_format(text, "\n%s: %s with %zu list%s. With the shortest, %s:\n  --passes='%s'\n",
                    program_name(experiment, program), nouns[outcome], count, plural(count),
                    shortest->trials[program]->measurement.message, shortest->passes);
}

void add_summary(Text *text, const Experiment *experiment)
{
    add_program_table(text, experiment);
    add_contributions(text, experiment);
    add_best_lists(text, experiment);
    for (size_t i = 0; i < program_count(experiment); i++)
        for (Outcome outcome = OUTCOME_WRONG; outcome < OUTCOME_COUNT; outcome++)
            add_failures(text, experiment, outcome, i);
}
