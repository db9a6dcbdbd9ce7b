/* The exact tests. Each improves a safe answer, and leaves it alone if the budget runs out. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_EXACT_H
#define VPC_ANALYSES_SUBSCRIPTS_EXACT_H

#include "analyses/subscript.h"

void sharpen_limits(SubscriptProblem *problem);

/* False if the budget did run out. */
bool sharpen_solution(SubscriptProblem *problem, Order order, Solution *solution);

void sharpen_vectors(SubscriptProblem *problem, Order order, const OpList *inner,
                     DistanceVectors *vectors);

#endif
