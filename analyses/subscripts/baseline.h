/* The GCD and bounds tests. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_BASELINE_H
#define VPC_ANALYSES_SUBSCRIPTS_BASELINE_H

#include "analyses/subscript.h"

Solutions baseline_solutions(const SubscriptProblem *problem);

/* Holds the distance, in a loop inside the problem's, of all pairs that meet in this order. */
Interval baseline_inner_distance(const SubscriptProblem *problem, Order order, const Op *inner);

#endif
