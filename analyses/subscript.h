/* In which iterations of a loop two accesses have equal subscripts.
 *
 * The loops around that loop stand still, and those inside it may be anywhere. Iterations are
 * counted from 0. All that is known only at run time is in terms of values from before the loop.
 */
#ifndef VPC_ANALYSES_SUBSCRIPT_H
#define VPC_ANALYSES_SUBSCRIPT_H

#include "analyses/alias.h"
#include "analyses/induction.h"
#include "analyses/subscripts/limits.h"

/* floor((form + offset) / divisor), where only the form wraps. Unknown if the divisor is 0. */
typedef struct {
    Linear form;
    int64_t offset, divisor;
} Quotient;

/* factor * floor(value / divisor). */
typedef struct {
    Linear value; /* wraps, and is then taken as a whole number */
    int64_t factor;
    int64_t divisor; /* at least 1 */
} ConstraintTerm;

/* constant + terms is 0, or is at least 0. Computing it in 64 bits cannot overflow. */
typedef struct {
    LIST(ConstraintTerm) terms;
    int64_t constant;
    bool is_equality;
} Constraint;

typedef LIST(Constraint) Conjunction;

/* Holds if one of its conjunctions does. Unknown if there are none. */
typedef LIST(Conjunction) Condition;

/* What is known of the pairs of iterations that meet in one order. */
typedef struct {
    bool possible;
    bool proved;       /* they do meet if both accesses run and the loop is long enough */
    Interval distance; /* from the earlier iteration to the later one */

    Quotient run_time_distance; /* the only distance; if it is not positive, they do not meet */
    Quotient cut;               /* no earlier iteration comes after it, and every later one does */
    Condition only_if;
    bool condition_suffices; /* they do meet if it holds and both accesses run */
} Solution;

typedef enum { ORDER_FIRST_EARLIER, ORDER_SAME, ORDER_SECOND_EARLIER, ORDER_COUNT } Order;

typedef struct {
    Solution in_order[ORDER_COUNT];
} Solutions;

/* What the exact tests may spend. Beyond it, the safe answer stands. */
typedef struct {
    size_t questions;         /* that are left for this loop */
    size_t branches;          /* of one question */
    unsigned long operations; /* of isl in one question: allocations and pivots */
} Budget;

typedef struct {
    Analyses *analyses;
    Arena *arena;
    const Op *loop;
    Limits limits;
    int64_t horizon; /* greater distances are of no interest */

    Budget budget;

    /* Set these before each question. */
    const Op *first, *second;
    const Meeting *meeting;
} SubscriptProblem;

SubscriptProblem subscript_problem(Analyses *analyses, Arena *arena, const Op *loop,
                                   int64_t horizon);

/* An order that is not wanted comes back as impossible. */
Solutions solve_subscripts(SubscriptProblem *problem, const bool is_wanted[ORDER_COUNT]);

/* A range of distances for each loop of a nest, the outermost first. The direction in a loop is the
 * sign of its range. Where bounds differ from run to run, a distance is that between the two values
 * of the index, counted in steps and rounded away from 0. */
typedef LIST(Interval) DistanceVector;
typedef LIST(DistanceVector) DistanceVectors;

/* Holds the distances of the pairs of a solution, in the problem's loop and then in `inner`, the
 * loops inside it that hold both accesses. The exact tests give one vector for each direction. */
DistanceVectors solve_distances(SubscriptProblem *problem, Order order, const Solution *solution,
                                const OpList *inner);

#endif
