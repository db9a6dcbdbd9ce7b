/* The baseline tests, one dimension at a time. With t1 and t2 the two iterations, the subscripts
 * are equal if
 *
 *     stride1 * t1 - stride2 * t2 + gap + rest1 - rest2 = 0    (modulo 2^32, since they wrap)
 *
 * where the gap is the difference of their values in iteration 0. The bounds test asks whether the
 * left side can reach a multiple of 2^32, and the GCD test whether it can hit one. Three special
 * cases say more: equal strides fix the distance, a stride of 0 fixes one iteration, and opposite
 * strides cross in the middle.
 *
 * An access that runs in every iteration stays in bounds, so its subscript moves without wrapping.
 * If both do, the equation holds in whole numbers however long the loop is.
 */
#include "analyses/subscripts/baseline.h"

#include <stdlib.h>

#include "ir/loop.h"

#define MODULUS (INT64_C(1) << 32)

/* A subscript that follows a count in larger steps is known only by its range. */
enum { COUNT_STRIDE_LIMIT = 16 };

typedef struct {
    const SubscriptProblem *problem;
    Interval strides[2]; /* more than one value for a subscript that follows a count */
    Linear gap;
    Linear rests[2];
    int64_t last; /* of the iterations that matter */
    bool steady;  /* both accesses run in every iteration and have no rest */
} Equation;

static bool is_single(Interval interval)
{
    return interval.low == interval.high;
}

/* A call need not touch what it is passed. */
static bool walks_array(const Op *access, const Op *loop)
{
    return op_is_access(access) && runs_every_iteration(access, loop);
}

static bool is_plain(const Equation *equation)
{
    return is_single(equation->strides[0]) && is_single(equation->strides[1]) &&
           equation->rests[0].count == 0 && equation->rests[1].count == 0;
}

/* A count that gains between a and b each time is at start + s * t, for some s between them. */
static Interval absorb_count(const SubscriptProblem *problem, Evolution *subscript)
{
    Interval stride = {subscript->stride, subscript->stride}, increment;
    size_t carried;
    if (subscript->rest.count != 1)
        return stride;
    Term term = subscript->rest.terms[0];
    if (!loop_carries(problem->loop, term.atom, &carried) ||
        !increment_range(problem->analyses, problem->loop, carried, &increment))
        return stride;

    Interval with_count = stride;
    Linear initial = linear_form(loop_initial(problem->loop, carried));
    if (!interval_add_multiple(&with_count, increment, term.factor) ||
        !interval_within(with_count, (Interval){-COUNT_STRIDE_LIMIT, COUNT_STRIDE_LIMIT}) ||
        !linear_add(&subscript->start, &initial, term.factor))
        return stride;
    subscript->rest.count = 0;
    return with_count;
}

static bool set_up(const SubscriptProblem *problem, SubscriptPair pair, Equation *equation)
{
    Evolution first = integer_evolution(op_operand(pair.first, 1), problem->loop);
    Evolution second = integer_evolution(op_operand(pair.second, 1), problem->loop);
    *equation = (Equation){.problem = problem, .last = problem->limits.last_begun};
    equation->strides[0] = absorb_count(problem, &first);
    equation->strides[1] = absorb_count(problem, &second);
    equation->rests[0] = first.rest;
    equation->rests[1] = second.rest;
    equation->gap = first.start;
    equation->steady = is_plain(equation) && walks_array(problem->first, problem->loop) &&
                       walks_array(problem->second, problem->loop);

    bool only_distance_counts =
        is_plain(equation) && equation->strides[0].low == equation->strides[1].low;
    if (only_distance_counts && problem->horizon < equation->last)
        equation->last = problem->horizon;
    return linear_add(&equation->gap, &second.start, -1);
}

/* Holds the form's wrapped value. */
static Interval wrapped_range(const Equation *equation, const Linear *form, const Op *at)
{
    Interval range, whole = interval_of_type(TYPE_I32);
    bool known = linear_range(equation->problem->analyses, form, at, &range);
    return known && interval_within(range, whole) ? range : whole;
}

static bool add_corner(const Equation *equation, int64_t t1, int64_t t2, Interval *range)
{
    Interval corner = {0, 0};
    if (!interval_add_multiple(&corner, equation->strides[0], t1) ||
        !interval_add_multiple(&corner, equation->strides[1], -t2))
        return false;
    *range = interval_join(*range, corner);
    return true;
}

/* The range of stride1 * t1 - stride2 * t2, which is extreme at a corner of the pairs in order. */
static bool movement_range(const Equation *equation, Order order, Interval *range)
{
    int64_t last = equation->last;
    *range = EMPTY_INTERVAL;
    if (order == ORDER_SAME)
        return add_corner(equation, 0, 0, range) && add_corner(equation, last, last, range);
    const int64_t corners[3][2] = {{0, 1}, {0, last}, {last - 1, last}};
    bool swaps = order == ORDER_SECOND_EARLIER;
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        if (!add_corner(equation, corners[i][swaps], corners[i][!swaps], range))
            return false;
    return true;
}

static bool left_side_range(const Equation *equation, Order order, Interval *range)
{
    const SubscriptProblem *problem = equation->problem;
    Interval first_rest = wrapped_range(equation, &equation->rests[0], problem->first);
    Interval second_rest = wrapped_range(equation, &equation->rests[1], problem->second);
    return movement_range(equation, order, range) &&
           interval_add_multiple(range, wrapped_range(equation, &equation->gap, problem->loop),
                                 1) &&
           interval_add_multiple(range, first_rest, 1) &&
           interval_add_multiple(range, second_rest, -1);
}

static int64_t greatest_common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? llabs(a) : greatest_common_divisor(b, a % b);
}

/* A form that may wrap moves in steps of its factors and of the modulus. */
static int64_t divisor_with(const Equation *equation, int64_t divisor, const Linear *form,
                            const Op *at)
{
    for (size_t i = 0; i < form->count; i++)
        divisor = greatest_common_divisor(divisor, form->terms[i].factor);
    bool exact = linear_is_exact(equation->problem->analyses, form, at);
    return exact ? divisor : greatest_common_divisor(divisor, MODULUS);
}

static bool passes_gcd_test(const Equation *equation, Order order, bool in_whole_numbers)
{
    const SubscriptProblem *problem = equation->problem;
    if (!is_single(equation->strides[0]) || !is_single(equation->strides[1]))
        return true;
    int64_t first = equation->strides[0].low, second = equation->strides[1].low;
    int64_t divisor = order == ORDER_SAME ? first - second : greatest_common_divisor(first, second);
    divisor = greatest_common_divisor(divisor, in_whole_numbers ? 0 : MODULUS);
    divisor = divisor_with(equation, divisor, &equation->gap, problem->loop);
    divisor = divisor_with(equation, divisor, &equation->rests[0], problem->first);
    divisor = divisor_with(equation, divisor, &equation->rests[1], problem->second);
    return divisor ? equation->gap.constant % divisor == 0 : equation->gap.constant == 0;
}

/* Applies both tests, and tells whether the equation holds in whole numbers if it holds at all. */
static bool may_hold(const Equation *equation, Order order, bool *in_whole_numbers)
{
    Interval range;
    bool bounded = left_side_range(equation, order, &range);
    *in_whole_numbers =
        equation->steady || (bounded && range.low > -MODULUS && range.high < MODULUS);
    if (*in_whole_numbers && bounded && (range.low > 0 || range.high < 0))
        return false;
    return passes_gcd_test(equation, order, *in_whole_numbers);
}

/* The solution x of stride * x = sign * gap. */
static Quotient gap_over(const Equation *equation, int64_t sign, int64_t stride)
{
    Quotient quotient = {linear_constant(TYPE_I32, 0), 0, llabs(stride)};
    linear_add(&quotient.form, &equation->gap, stride > 0 ? sign : -sign);
    return quotient;
}

/* Whether the quotient is a constant `excess` beyond the last iteration that the bounds ask for.
 * Forms agree only modulo 2^32, so no sum of that, the excess and an iteration may get so far. */
static bool measure_from_end(const Equation *equation, const Quotient *quotient, int64_t *excess)
{
    Linear difference = quotient->form, last;
    Limits limits = equation->problem->limits;
    int64_t room = MODULUS / quotient->divisor;
    if (limits.last_planned >= room || !last_iteration_form(equation->problem->loop, &last) ||
        last.type != TYPE_I32 || !linear_add(&difference, &last, -quotient->divisor) ||
        difference.count != 0)
        return false;
    *excess = difference.constant / quotient->divisor;
    return llabs(*excess) + limits.last_planned + limits.last_begun < room &&
           difference.constant % quotient->divisor == 0;
}

static void solve_equal_strides(const Equation *equation, Order order, Solution *solution)
{
    int64_t stride = equation->strides[0].low, excess;
    Quotient distance = gap_over(equation, order == ORDER_FIRST_EARLIER ? 1 : -1, stride);
    Quotient opposite = gap_over(equation, order == ORDER_FIRST_EARLIER ? -1 : 1, stride);
    if ((measure_from_end(equation, &distance, &excess) && excess > 0) ||
        (measure_from_end(equation, &opposite, &excess) && excess >= (order == ORDER_SAME))) {
        solution->possible = false;
        return;
    }
    if (order == ORDER_SAME)
        return;
    Interval range = wrapped_range(equation, &distance.form, equation->problem->loop);
    solution->distance =
        interval_meet(solution->distance,
                      (Interval){range.low / distance.divisor, range.high / distance.divisor});
    if (distance.form.count)
        solution->run_time_distance = distance;
}

/* One subscript stands still, so the other meets it in a single iteration. */
static void solve_fixed_iteration(const Equation *equation, Order order, Solution *solution)
{
    bool first_moves = equation->strides[0].low != 0;
    Quotient iteration =
        gap_over(equation, first_moves ? -1 : 1, equation->strides[!first_moves].low);
    bool is_earlier = order == (first_moves ? ORDER_FIRST_EARLIER : ORDER_SECOND_EARLIER);
    int64_t excess;
    if (measure_from_end(equation, &iteration, &excess) && excess + is_earlier > 0)
        solution->possible = false;
    solution->cut = iteration;
    solution->cut.offset = is_earlier ? 0 : -iteration.divisor;
}

/* t1 + t2 is fixed, so the earlier iteration is below half of that, and the later one above. */
static void solve_crossing(const Equation *equation, Solution *solution)
{
    solution->cut = gap_over(equation, -1, equation->strides[0].low);
    solution->cut.offset = -solution->cut.divisor;
    solution->cut.divisor *= 2;
}

/* The quotients negate the gap, which the least integer does not survive. */
static bool gap_is_negatable(const Equation *equation, Order order)
{
    Interval movement;
    return equation->steady ||
           wrapped_range(equation, &equation->gap, equation->problem->loop).low > INT32_MIN ||
           (movement_range(equation, order, &movement) && movement.high <= INT32_MAX);
}

static void solve_plain(const Equation *equation, Order order, Solution *solution)
{
    int64_t first = equation->strides[0].low, second = equation->strides[1].low;
    solution->proved = equation->gap.count == 0 &&
                       (first == second || first == -second || first == 0 || second == 0);
    if (first == second && first != 0)
        solve_equal_strides(equation, order, solution);
    else if (first != second && (first == 0 || second == 0))
        solve_fixed_iteration(equation, order, solution);
    else if (first != second && first == -second)
        solve_crossing(equation, solution);
}

/* The stride of a subscript such as i * m + j, whose only rest is the index times an invariant. */
static bool run_time_stride(const Op *loop, const Value *subscript, Linear *stride)
{
    Evolution evolution = integer_evolution(subscript, loop);
    if (evolution.rest.count != 1 || !value_made_by(evolution.rest.terms[0].atom, OP_MUL))
        return false;
    Term term = evolution.rest.terms[0];
    bool left_varies = value_is_inside(op_operand(term.atom->op, 0), loop);
    const Value *multiplier = op_operand(term.atom->op, left_varies);
    Evolution multiplicand = integer_evolution(op_operand(term.atom->op, !left_varies), loop);
    Linear factor = linear_form(multiplier);
    *stride = linear_constant(TYPE_I32, evolution.stride);
    return !value_is_inside(multiplier, loop) && multiplicand.rest.count == 0 &&
           linear_add(stride, &factor, term.factor * multiplicand.stride);
}

/* One subscript that walks an array meets itself only if its stride is 0. */
static void solve_same_walk(const SubscriptProblem *problem, SubscriptPair pair, Solution *solution)
{
    const Value *subscript = op_operand(pair.first, 1);
    Linear stride;
    if (!values_are_equal(subscript, op_operand(pair.second, 1)) ||
        !(walks_array(problem->first, problem->loop) ||
          walks_array(problem->second, problem->loop)) ||
        !run_time_stride(problem->loop, subscript, &stride))
        return;

    Interval range;
    if (linear_is_exact(problem->analyses, &stride, problem->loop) &&
        linear_range(problem->analyses, &stride, problem->loop, &range) &&
        (range.low > 0 || range.high < 0))
        solution->possible = false;
    Constraint is_zero = {.is_equality = true};
    Conjunction conjunction = {0};
    LIST_PUSH(problem->arena, &is_zero.terms, ((ConstraintTerm){stride, 1, 1}));
    LIST_PUSH(problem->arena, &conjunction, is_zero);
    LIST_PUSH(problem->arena, &solution->only_if, conjunction);
}

static Solution unconstrained(const SubscriptProblem *problem, Order order)
{
    int64_t farthest = problem->horizon < problem->limits.last_begun ? problem->horizon
                                                                     : problem->limits.last_begun;
    Interval distance = order == ORDER_SAME ? (Interval){0, 0} : (Interval){1, farthest};
    return (Solution){.possible = distance.low <= farthest, .distance = distance};
}

static Solution solve_dimension(const SubscriptProblem *problem, SubscriptPair pair,
                                const Equation *equation, Order order)
{
    Solution solution = unconstrained(problem, order);
    bool in_whole_numbers;
    solution.possible = may_hold(equation, order, &in_whole_numbers);
    if (solution.possible && is_plain(equation) && in_whole_numbers &&
        gap_is_negatable(equation, order))
        solve_plain(equation, order, &solution);
    else if (solution.possible && order != ORDER_SAME)
        solve_same_walk(problem, pair, &solution);
    return solution;
}

/* Every dimension must agree, so what is known of one is true of them all. */
static void intersect(Solution *all, const Solution *one)
{
    all->distance = interval_meet(all->distance, one->distance);
    all->possible &= one->possible && all->distance.low <= all->distance.high;
    all->proved &= one->proved;
    if (!all->run_time_distance.divisor)
        all->run_time_distance = one->run_time_distance;
    if (!all->cut.divisor)
        all->cut = one->cut;
    if (!all->only_if.count)
        all->only_if = one->only_if;
}

static bool moves(const Equation *equation)
{
    return equation->strides[0].low != 0 || equation->strides[1].low != 0;
}

Solutions baseline_solutions(const SubscriptProblem *problem)
{
    Solutions solutions;
    size_t moving_count = 0;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        solutions.in_order[order] = unconstrained(problem, order);
        solutions.in_order[order].proved = problem->meeting->exact;
    }
    for (size_t i = 0; i < problem->meeting->subscripts.count; i++) {
        SubscriptPair pair = problem->meeting->subscripts.items[i];
        Equation equation;
        bool solvable = set_up(problem, pair, &equation);
        for (Order order = 0; order < ORDER_COUNT; order++) {
            Solution *all = &solutions.in_order[order];
            Solution one = all->possible && solvable
                               ? solve_dimension(problem, pair, &equation, order)
                               : unconstrained(problem, order);
            intersect(all, &one);
        }
        moving_count += moves(&equation);
    }

    /* Dimensions that each have a solution have a common one only if all fix the distance. */
    for (Order order = 0; order < ORDER_COUNT; order++)
        solutions.in_order[order].proved &=
            moving_count < 2 || !solutions.in_order[order].cut.divisor;
    return solutions;
}

/* Looks for subscripts that are f * index + c, with one factor and with constants that differ. */
Interval baseline_inner_distance(const SubscriptProblem *problem, Order order, const Op *inner)
{
    Interval any = {INT64_MIN, INT64_MAX};
    if (!loop_is_counted(inner) || loop_index(inner)->type != TYPE_I32)
        return any;
    const Value *index = loop_index(inner);
    Interval range = interval_join(value_range(problem->analyses, index, problem->first),
                                   value_range(problem->analyses, index, problem->second));
    for (size_t i = 0; i < problem->meeting->subscripts.count; i++) {
        SubscriptPair pair = problem->meeting->subscripts.items[i];
        Linear first = linear_form(op_operand(pair.first, 1));
        Linear second = linear_form(op_operand(pair.second, 1));
        int64_t factor = linear_take(&first, index), stride;
        if (factor == 0 || linear_take(&second, index) != factor ||
            !linear_is_invariant(&first, problem->loop) || !linear_add(&first, &second, -1) ||
            first.count != 0 || __builtin_mul_overflow(factor, loop_step(inner), &stride) ||
            first.constant % stride != 0 ||
            range.high - range.low >= (MODULUS - llabs(first.constant)) / llabs(factor))
            continue;
        int64_t distance = (order == ORDER_SECOND_EARLIER ? -1 : 1) * first.constant / stride;
        return (Interval){distance, distance};
    }
    return any;
}
