/* How integers change from one iteration of a counted loop to the next. */
#ifndef VPC_ANALYSES_INDUCTION_H
#define VPC_ANALYSES_INDUCTION_H

#include "analyses/linear.h"
#include "analyses/range.h"

/* Whether no atom of the form is defined in the loop. */
bool linear_is_invariant(const Linear *form, const Op *loop);

/* Whether each iteration adds the same amount to the carried value, and what that is. */
bool induction_step(const Op *loop, size_t carried, Linear *step);

/* Holds what one iteration adds to a carried i32, such as 0..1 for a conditional count. */
bool increment_range(Analyses *analyses, const Op *loop, size_t carried, Interval *increment);

/* In iteration t, counted from 0, an integer is start + stride * t + rest, in wrapping arithmetic.
 * `start` is invariant, and the atoms of `rest` are the other values from inside the loop. */
typedef struct {
    Linear start;
    int64_t stride;
    Linear rest;
} Evolution;

Evolution integer_evolution(const Value *integer, const Op *loop);

/* Whether the op runs in every iteration of the loop that gets to its end. */
bool runs_every_iteration(const Op *op, const Op *loop);

/* Whether an exit, a jump or a `stop` may end the loop before its bounds do. */
bool loop_may_end_early(const Op *loop);

/* The number of the last iteration, counted from 0, if the loop has a step of 1 or -1 and runs at
 * all. The form wraps, and its value is to be read as unsigned. */
bool last_iteration_form(const Op *loop, Linear *last);

/* Holds how far the last index lies beyond the first, in the direction of the step, by the ranges
 * of the two. Returns false if that may leave 64 bits. */
bool loop_span_range(Analyses *analyses, const Op *loop, Interval *span);

/* Holds the number of iterations that get to their end. It follows from the loop's bounds, and from
 * those of the arrays that every iteration walks. */
Interval trip_count_range(Analyses *analyses, const Op *loop);

#endif
