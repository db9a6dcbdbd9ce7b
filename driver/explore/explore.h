/* `vpc explore`: tries lists of passes on programs, and says what their order is worth.
 * docs/experiments.md describes it. */
#ifndef VPC_DRIVER_EXPLORE_EXPLORE_H
#define VPC_DRIVER_EXPLORE_EXPLORE_H

#include "driver/job.h"

/* Configures the job itself, since the cost decides the target. */
Status explore(Job *job);

#endif
