/* What the solver says of a model.
 *
 * Passes try their plans on copies of a loop, so the same model comes up again and again. Each is
 * solved once. An answer follows from its model alone, and stays true whatever becomes of the code.
 */
#ifndef VPC_ANALYSES_SUBSCRIPTS_ANSWERS_H
#define VPC_ANALYSES_SUBSCRIPTS_ANSWERS_H

#include "analyses/subscripts/model.h"

typedef struct {
    bool is_solved;      /* within the budget; if not, what follows `branch_count` means nothing */
    size_t branch_count; /* with solutions or without */

    /* For each branch that has solutions, the exact range of each of the model's distances. */
    DistanceVectors branches;

    Solution condition;          /* if asked for: `proved`, or `only_if` and `condition_suffices` */
    LIST(const Value *) symbols; /* by unknown, of the model that was solved */
} Answer;

/* Lasts as long as the problem's arena. */
const Answer *answer_of(const SubscriptProblem *problem, Model *model, bool wants_condition);

#endif
