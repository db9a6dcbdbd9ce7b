/* For which values of its symbolic constants a model has a solution. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_CONDITIONS_H
#define VPC_ANALYSES_SUBSCRIPTS_CONDITIONS_H

#include "analyses/subscripts/model.h"
#include "analyses/subscripts/sets.h"

/* Sets `proved`, or else `only_if`, where it can. The branches are those that have solutions. */
void find_condition(Solver *solver, Arena *arena, Model *model, const BranchList *branches,
                    Solution *solution);

#endif
