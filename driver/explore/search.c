/* Hill climbing over orders and parameters. Each round makes a few lists by changing the current
 * one a little, and moves to the best of them unless it is worse. Most changes leave the code as it
 * was, and accepting those lets the search cross a plateau. */
#include "driver/explore/findings.h"
#include "driver/explore/methods.h"

#include <string.h>

/* Not the number of jobs, on which the result must not depend. */
enum { LISTS_IN_A_ROUND = 8 };

enum { MOST_CHANGES = 3, NARROW_RANGE = 16 };

typedef struct {
    Experiment *experiment;
    Chance chance;
    PassList passes; /* that may be put in */
} Climber;

static PipelineStep take_step(Pipeline *steps, size_t position)
{
    PipelineStep step = steps->items[position];
    steps->count--;
    memmove(steps->items + position, steps->items + position + 1,
            (steps->count - position) * sizeof step);
    return step;
}

static void put_step_anywhere(Climber *climber, Pipeline *steps, PipelineStep step)
{
    size_t position = draw_below(&climber->chance, steps->count + 1);
    LIST_PUSH(climber->experiment->arena, steps, step);
    memmove(steps->items + position + 1, steps->items + position,
            (steps->count - 1 - position) * sizeof step);
    steps->items[position] = step;
}

/* A size is worth changing only by a factor. One that is 0, for "choose", gets a power of two. */
static int64_t other_value(Chance *chance, const PassParameter *parameter, int64_t value)
{
    static const double factors[] = {0.25, 0.5, 2, 4};
    double least = (double)parameter->least, greatest = (double)parameter->greatest;
    if (greatest - least <= NARROW_RANGE)
        return parameter->least +
               (int64_t)draw_below(chance, (size_t)(parameter->greatest - parameter->least) + 1);
    double other = value ? (double)value * factors[draw_below(chance, COUNT_OF(factors))]
                         : (double)(4 << draw_below(chance, 7));
    return other <= least      ? parameter->least
           : other >= greatest ? parameter->greatest
                               : (int64_t)other;
}

static void change_parameter(Climber *climber, PipelineStep *step)
{
    size_t which = draw_below(&climber->chance, pass_parameter_count(step->pass));
    step->parameters[which] =
        other_value(&climber->chance, &step->pass->parameters[which], step->parameters[which]);
}

typedef enum { CHANGE_MOVE, CHANGE_PARAMETER, CHANGE_INSERT, CHANGE_REMOVE, CHANGE_COUNT } Change;

/* Returns false if the change that it drew does not apply. */
static bool try_change(Climber *climber, Pipeline *steps)
{
    Change change = (Change)draw_below(&climber->chance, CHANGE_COUNT);
    if (change == CHANGE_INSERT) {
        const Pass *pass =
            climber->passes.items[draw_below(&climber->chance, climber->passes.count)];
        put_step_anywhere(climber, steps, standard_step(pass));
        return true;
    }
    size_t position = draw_below(&climber->chance, steps->count);
    const Pass *pass = steps->count ? steps->items[position].pass : NULL;
    if (!pass || !may_vary(climber->experiment, pass) ||
        (change == CHANGE_PARAMETER && pass_parameter_count(pass) == 0))
        return false;
    if (change == CHANGE_PARAMETER)
        change_parameter(climber, &steps->items[position]);
    else if (change == CHANGE_MOVE)
        put_step_anywhere(climber, steps, take_step(steps, position));
    else
        take_step(steps, position);
    return true;
}

static void propose_neighbours(Climber *climber, const Candidate *current)
{
    Experiment *experiment = climber->experiment;
    size_t wanted = experiment->promised_count < LISTS_IN_A_ROUND ? experiment->promised_count
                                                                  : LISTS_IN_A_ROUND;
    experiment->promised_count -= wanted;
    for (size_t draws = wanted * DRAWS_FOR_EACH_LIST; wanted > 0 && draws > 0; draws--) {
        Pipeline steps = copy_of_steps(experiment->arena, &current->steps);
        for (size_t left = 1 + draw_below(&climber->chance, MOST_CHANGES); left > 0;)
            left -= try_change(climber, &steps);
        wanted -= propose(experiment, steps, METHOD_SEARCH);
    }
}

/* On a plateau, a longer list is worse. */
static bool is_no_worse(const Experiment *experiment, const Candidate *first,
                        const Candidate *second)
{
    double cost = mean_cost(experiment, first), other = mean_cost(experiment, second);
    return cost < other || (cost == other && first->steps.count <= second->steps.count);
}

Status search(Experiment *experiment)
{
    Climber climber = {experiment, .chance = seeded_chance(experiment, METHOD_SEARCH)};
    for (const Pass *const *pass = experiment->lab.job->plugins.passes; *pass; pass++)
        if (may_vary(experiment, *pass))
            LIST_PUSH(experiment->arena, &climber.passes, *pass);
    const Candidate *current = best_candidate(experiment, ALL_PROGRAMS);
    current = current ? current : base_candidate(experiment);

    while (experiment->promised_count > 0 && climber.passes.count > 0) {
        size_t first = experiment->candidates.count;
        propose_neighbours(&climber, current);
        Status status = measure_candidates(experiment);
        if (status != STATUS_SUCCESS)
            return status;
        for (size_t i = first; i < experiment->candidates.count; i++)
            if (is_no_worse(experiment, experiment->candidates.items[i], current))
                current = experiment->candidates.items[i];
    }
    return STATUS_SUCCESS;
}
