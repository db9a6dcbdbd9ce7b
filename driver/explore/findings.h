/* What the results of an experiment show. A mean over programs is geometric. */
#ifndef VPC_DRIVER_EXPLORE_FINDINGS_H
#define VPC_DRIVER_EXPLORE_FINDINGS_H

#include "driver/explore/methods.h"

#define ALL_PROGRAMS SIZE_MAX

/* Infinite unless every answer was right. */
double mean_cost(const Experiment *experiment, const Candidate *candidate);

/* The cheapest with right answers, and the earliest among equals. NULL if there is none. */
const Candidate *best_candidate(const Experiment *experiment, size_t program);

/* The cost as a multiple of the pipeline's, or of the first one known if that has none. NaN if the
 * answer was not right. */
double relative_cost(const Experiment *experiment, const Candidate *candidate, size_t program);

/* What leaving a pass out of the pipeline costs. */
typedef struct {
    const Pass *pass;
    const Candidate *without;
    double mean, most; /* of the relative costs, over the programs that have one */
    size_t neediest;   /* the program of the second */
} Contribution;

typedef LIST(Contribution) Contributions;

/* The greatest first. None unless passes were left out. */
Contributions find_contributions(const Experiment *experiment);

/* The share of the changes by `pass` that are lost without the contribution's pass, up to 1; or as
 * a negative number, the share that are made only without it. The mean, here arithmetic, is over
 * the programs that `pass` changes either way. */
double enabling(const Experiment *experiment, const Contribution *enabler, const Pass *pass);

#endif
