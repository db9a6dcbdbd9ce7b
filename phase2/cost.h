/* The one cost model. It prices IR as it stands, so a pass builds its plan and asks about that. */
#ifndef VPC_PHASE2_COST_H
#define VPC_PHASE2_COST_H

#include "phase2/pass.h"

typedef struct {
    double count;
    bool exact;
} Trips;

/* How often a loop is likely to go round, from its bounds and the arrays that it walks. */
Trips expected_trips(const PassContext *context, const Op *loop);

/* The same if it is not left soon: for judging a rewrite that leaves short runs as they are. */
Trips hoped_for_trips(const PassContext *context, const Op *loop);

/* The cycles that one run of a `for`, `while` or `vector` takes. */
double loop_cost(const PassContext *context, const Op *loop, Trips trips);

double region_cost(const PassContext *context, const Region *region);
double op_cost(const PassContext *context, const Op *op); /* in scalar code */

/* The length of the strips in which the machine would run the ops of this loop. */
unsigned loop_lanes(const Machine *machine, const Op *loop);

/* Estimates are rough, so a small difference does not count. */
bool cost_is_clearly_less(double cost, double other);

/* Whether a gain is clear enough to be worth a rewrite. Any is, when cost is ignored. */
bool cost_favours(const PassContext *context, double before, double after);

/* Whether to load, select and store consecutive elements rather than store them under a mask. */
bool cost_favours_blending(const Machine *machine, bool already_loaded);

#endif
