/* The lists of passes that have been proposed, and their results on every program. */
#ifndef VPC_DRIVER_EXPLORE_EXPERIMENT_H
#define VPC_DRIVER_EXPLORE_EXPERIMENT_H

#include "driver/explore/journal.h"

/* What proposed a list first. */
typedef enum {
    METHOD_PIPELINE,
    METHOD_NO_PASSES,
    METHOD_GIVEN,
    METHOD_LEAVE_ONE_OUT,
    METHOD_PERMUTE,
    METHOD_RANDOM,
    METHOD_SEARCH,
    METHOD_COUNT
} Method;

typedef struct {
    Pipeline steps;
    const char *passes;
    Method method;
    const Trial **trials; /* one for each program, once it has been measured */
} Candidate;

typedef struct {
    Arena *arena;
    Lab lab;
    Journal journal;
    const char *folder; /* of the results */

    Pipeline varied; /* the passes that --vary names */
    const char *seed;

    LIST(Candidate *) candidates; /* the first is the pipeline that the others vary */
    Dictionary by_passes;
    size_t measured_count; /* those after are yet to be measured */

    size_t promised_count; /* of candidates that are yet to be proposed, for the progress bar */
    size_t trial_count, new_trial_count; /* finished; and of those, made in this run */
} Experiment;

const char *method_name(Method method);

Pipeline copy_of_steps(Arena *arena, const Pipeline *steps);

/* Returns whether the list is new. Its steps are copied. */
bool propose(Experiment *experiment, Pipeline steps, Method method);

/* NULL if it has not been proposed. */
const Candidate *find_candidate(const Experiment *experiment, const Pipeline *steps);

/* Measures what has been proposed, unless the journal has it already. */
Status measure_candidates(Experiment *experiment);

static inline const Candidate *base_candidate(const Experiment *experiment)
{
    return experiment->candidates.items[0];
}

static inline size_t program_count(const Experiment *experiment)
{
    return experiment->lab.programs.list.count;
}

static inline const char *program_name(const Experiment *experiment, size_t program)
{
    return experiment->lab.programs.list.items[program]->name;
}

#endif
