/* In which iterations of a loop two accesses have equal subscripts.
 *
 * The loops around that loop stand still, and those inside it may be anywhere. Iterations are
 * counted from 0. All that is known only at run time is in terms of values from before the loop.
 */
#ifndef VPC_ANALYSES_SUBSCRIPT_H
#define VPC_ANALYSES_SUBSCRIPT_H

#include "analyses/alias.h"
#include "analyses/induction.h"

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
} Solution;

typedef enum { ORDER_FIRST_EARLIER, ORDER_SAME, ORDER_SECOND_EARLIER, ORDER_COUNT } Order;

typedef struct {
    Solution in_order[ORDER_COUNT];
} Solutions;

typedef struct {
    Analyses *analyses;
    Arena *arena;
    const Op *loop;
    int64_t last_iteration; /* no iteration comes after this one */
    int64_t horizon;        /* greater distances are of no interest */
    const Op *first, *second;
    const Meeting *meeting;
} SubscriptProblem;

Solutions solve_subscripts(const SubscriptProblem *problem);

#endif
