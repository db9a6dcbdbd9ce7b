#include "driver/explore/findings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double right_cost(const Candidate *candidate, size_t program)
{
    const Measurement *measurement = &candidate->trials[program]->measurement;
    return measurement->outcome == OUTCOME_RIGHT ? (double)measurement->cost : HUGE_VAL;
}

double mean_cost(const Experiment *experiment, const Candidate *candidate)
{
    double sum = 0;
    for (size_t i = 0; i < program_count(experiment); i++)
        sum += log(right_cost(candidate, i));
    return exp(sum / (double)program_count(experiment));
}

const Candidate *best_candidate(const Experiment *experiment, size_t program)
{
    const Candidate *best = NULL;
    double least = HUGE_VAL;
    for (size_t i = 0; i < experiment->measured_count; i++) {
        const Candidate *candidate = experiment->candidates.items[i];
        double cost = program == ALL_PROGRAMS ? mean_cost(experiment, candidate)
                                              : right_cost(candidate, program);
        if (cost < least) {
            least = cost;
            best = candidate;
        }
    }
    return best;
}

double relative_cost(const Experiment *experiment, const Candidate *candidate, size_t program)
{
    if (program == ALL_PROGRAMS) {
        double sum = 0;
        for (size_t i = 0; i < program_count(experiment); i++)
            sum += log(relative_cost(experiment, candidate, i));
        return exp(sum / (double)program_count(experiment));
    }
    double cost = right_cost(candidate, program);
    for (size_t i = 0; isfinite(cost); i++) {
        int64_t yardstick = experiment->candidates.items[i]->trials[program]->measurement.cost;
        if (yardstick)
            return cost / (double)yardstick;
    }
    return NAN;
}

/* ---- Leaving passes out ---- */

static bool weigh(const Experiment *experiment, Contribution *contribution)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < program_count(experiment); i++) {
        double cost = relative_cost(experiment, contribution->without, i);
        if (isnan(cost) || !base_candidate(experiment)->trials[i]->measurement.cost)
            continue;
        sum += log(cost);
        count++;
        if (cost > contribution->most) {
            contribution->most = cost;
            contribution->neediest = i;
        }
    }
    contribution->mean = count > 0 ? exp(sum / count) : 0;
    return count > 0;
}

static int compare_contributions(const void *first, const void *second)
{
    const Contribution *a = first, *b = second;
    return a->mean != b->mean ? (a->mean < b->mean) - (a->mean > b->mean)
                              : strcmp(a->pass->name, b->pass->name);
}

Contributions find_contributions(const Experiment *experiment)
{
    Arena *arena = experiment->arena;
    const Pipeline *base = &base_candidate(experiment)->steps;
    PassList passes = passes_in(arena, base);
    Contributions found = {0};
    for (size_t i = 0; i < passes.count; i++) {
        Pipeline steps = steps_without_pass(arena, base, passes.items[i]);
        Contribution contribution = {passes.items[i],
                                     .without = find_candidate(experiment, &steps)};
        if (contribution.without && weigh(experiment, &contribution))
            LIST_PUSH(arena, &found, contribution);
    }
    if (found.items)
        qsort(found.items, found.count, sizeof *found.items, compare_contributions);
    return found;
}

/* NaN if the passes did not get to their end. */
static double changes_by(const Candidate *candidate, size_t program, const Pass *pass)
{
    const Trial *trial = candidate->trials[program];
    if (trial->changes.count != candidate->steps.count)
        return NAN;
    double count = 0;
    for (size_t i = 0; i < candidate->steps.count; i++)
        count += candidate->steps.items[i].pass == pass ? (double)trial->changes.items[i] : 0;
    return count;
}

double enabling(const Experiment *experiment, const Contribution *enabler, const Pass *pass)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < program_count(experiment) && pass != enabler->pass; i++) {
        double with = changes_by(base_candidate(experiment), i, pass);
        double without = changes_by(enabler->without, i, pass);
        if (with + without > 0) {
            sum += (with - without) / fmax(with, without);
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}
