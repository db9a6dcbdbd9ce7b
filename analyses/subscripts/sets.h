/* Branches as sets of the integer set library.
 *
 * isl can break off a call that has used up its operations, but its parametric solver then leaks.
 * So only elimination and the search for solutions are broken off, and hand on NULL. Other calls
 * are given small sets and run to their end, and the budget is looked at between them.
 */
#ifndef VPC_ANALYSES_SUBSCRIPTS_SETS_H
#define VPC_ANALYSES_SUBSCRIPTS_SETS_H

#include <isl/set.h>

#include "analyses/subscripts/branches.h"
#include "analyses/subscripts/model.h"

typedef struct {
    unsigned long operation_limit;
    isl_ctx *context; /* made when it is first needed */
} Solver;

/* Begins with the full number of operations. */
void solver_restart(Solver *solver);

/* Whether they are used up. Nothing that isl has said since the start may then be trusted. */
bool solver_has_failed(const Solver *solver);

void solver_close(Solver *solver);

/* Adds the rows of these roles that say more than the branch's box does. It leaves out those with
 * factors so large that isl may take very long, and then returns false. */
bool select_rows(Arena *arena, const Branch *branch, unsigned roles, FactList *rows);

/* The values that the `shown` unknowns take in the solutions of the rows within the box. */
isl_basic_set *project_branch(Solver *solver, const System *system, const Branch *branch,
                              const UnknownList *shown);

/* Frees the set, and gives a convex one around it. Both give NULL when the budget runs out. */
isl_basic_set *eliminate_existentials(const Solver *solver, isl_basic_set *set);

/* Whether the branch has a solution. If so, narrows its box to the exact range of each distance.
 * A model that is not linear is no more than a relaxation, and is solved in rational numbers. */
bool solve_branch(Solver *solver, const Model *model, Branch *branch);

/* Frees the value. False if it is no integer that fits with room to spare. */
bool take_integer(isl_val *value, int64_t *integer);

#endif
