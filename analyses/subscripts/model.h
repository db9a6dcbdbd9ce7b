/* A subscript problem, in one order, as a system of constraints. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_MODEL_H
#define VPC_ANALYSES_SUBSCRIPTS_MODEL_H

#include "analyses/subscript.h"
#include "analyses/subscripts/system.h"

typedef struct {
    System system;

    /* The unknowns that are the distances: in iterations of the loop, and then between the indices
     * of each inner loop that was asked for, positive in the direction of its step. */
    UnknownList distances;

    const Formula *is_long; /* the loop has iterations enough to be worth a run-time test */
    bool is_exact;          /* every solution is a pair of accesses that do meet */
    bool is_linear;
} Model;

/* Its solutions hold all pairs of runs of the two accesses that meet in this order. Each sign of
 * the distance in each of the `inner` loops, which hold both accesses, is a branch of its own. */
Model model_meeting(const SubscriptProblem *problem, Arena *arena, Order order,
                    const OpList *inner);

/* Its solutions hold all iterations of the loop that begin. Their number is its one distance. */
Model model_iterations(const SubscriptProblem *problem, Arena *arena);

#endif
