/* The ways of choosing lists of passes. Each varies the job's pipeline, and depends on nothing but
 * the options and the costs, so a run that resumes proposes the same lists again. */
#ifndef VPC_DRIVER_EXPLORE_METHODS_H
#define VPC_DRIVER_EXPLORE_METHODS_H

#include "driver/explore/experiment.h"

/* Proposes the pipeline, and all that the options ask for but the search. It needs no open lab. */
Status propose_lists(Experiment *experiment, const Job *job);

/* Proposes and measures as many more lists as the options allow, starting from the best so far. */
Status search(Experiment *experiment);

Pipeline steps_without_pass(Arena *arena, const Pipeline *steps, const Pass *pass);

typedef LIST(const Pass *) PassList;

/* Each once, in the order in which they first run. */
PassList passes_in(Arena *arena, const Pipeline *steps);

/* What --vary allows to be moved and changed. By default, that is every pass. */
bool may_vary(const Experiment *experiment, const Pass *pass);

typedef struct {
    unsigned short state[3];
} Chance;

/* Each method has a sequence of its own, so that one's size does not change another's lists. */
Chance seeded_chance(const Experiment *experiment, Method method);
size_t draw_below(Chance *chance, size_t bound);

/* How often to draw for each list that is wanted, since there may be too few new ones. */
enum { DRAWS_FOR_EACH_LIST = 50 };

#endif
