/* Takes a system apart into branches that are plain conjunctions of linear constraints. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_BRANCHES_H
#define VPC_ANALYSES_SUBSCRIPTS_BRANCHES_H

#include "analyses/subscripts/system.h"

/* The solutions that take one side of each "or". */
typedef struct {
    FactList rows; /* equations and inequalities */
    FactList open; /* each "or" that has not been split */
    Interval *box; /* holds each unknown in every solution */
} Branch;

typedef LIST(Branch) BranchList;

/* The facts of these roles, with no "or" split yet. False if they evidently have no solution. */
bool branch_of_system(System *system, unsigned roles, Branch *branch);

/* Branches that hold all solutions of the system. What would take more than `limit` stays open. */
BranchList split_system(System *system, size_t limit);

/* Whether the row holds everywhere in the box. */
bool row_is_implied(const Formula *row, const Interval *box);

#endif
