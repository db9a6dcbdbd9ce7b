#include "analyses/subscripts/exact.h"

#include <stdlib.h>

#include "analyses/subscripts/answers.h"
#include "ir/loop.h"

/* The time goes with the branches, so a question with many counts as several. */
enum { FREE_BRANCHES = 4 };

static const Answer *answer_for_meeting(SubscriptProblem *problem, Order order, const OpList *inner,
                                        bool wants_condition)
{
    Arena *scratch = arena_create();
    Model model = model_meeting(problem, scratch, order, inner);
    const Answer *answer = answer_of(problem, &model, wants_condition);
    arena_destroy(scratch);
    size_t extra = answer->branch_count > FREE_BRANCHES ? answer->branch_count : 0;
    problem->budget.questions -=
        extra < problem->budget.questions ? extra : problem->budget.questions;
    return answer;
}

/* Empty if there is no solution. */
static Interval distance_range(const Answer *answer)
{
    Interval range = EMPTY_INTERVAL;
    for (size_t i = 0; i < answer->branches.count; i++)
        range = interval_join(range, answer->branches.items[i].items[0]);
    return range;
}

void sharpen_limits(SubscriptProblem *problem)
{
    Arena *scratch = arena_create();
    Model model = model_iterations(problem, scratch);
    const Answer *answer = answer_of(problem, &model, false);
    arena_destroy(scratch);
    if (answer->is_solved)
        problem->limits.last_begun = answer->branches.count ? distance_range(answer).high : -1;
}

bool sharpen_solution(SubscriptProblem *problem, Order order, Solution *solution)
{
    const Answer *answer = answer_for_meeting(problem, order, &(OpList){0}, true);
    if (!answer->is_solved)
        return false;
    solution->distance = interval_meet(solution->distance, distance_range(answer));
    solution->possible = solution->distance.low <= solution->distance.high;
    if (solution->distance.low == solution->distance.high)
        solution->run_time_distance = (Quotient){0};
    solution->proved |= solution->possible && answer->condition.proved;
    if (solution->possible && answer->condition.only_if.count > 0) {
        solution->only_if = answer->condition.only_if;
        solution->condition_suffices = answer->condition.condition_suffices;
    }
    return true;
}

static int64_t sign_of(int64_t number)
{
    return (number > 0) - (number < 0);
}

/* Rounds away from 0, which keeps the direction. */
static int64_t in_steps(int64_t distance, const Op *loop)
{
    if (!loop_is_counted(loop) || distance == INT64_MIN || distance == INT64_MAX)
        return distance;
    return distance / llabs(loop_step(loop)) + sign_of(distance % llabs(loop_step(loop)));
}

static bool same_directions(const DistanceVector *first, const DistanceVector *second)
{
    for (size_t i = 0; i < first->count; i++)
        if (sign_of(first->items[i].low) != sign_of(second->items[i].low) ||
            sign_of(first->items[i].high) != sign_of(second->items[i].high))
            return false;
    return true;
}

static void merge_vector(Arena *arena, DistanceVectors *vectors, DistanceVector vector)
{
    for (size_t i = 0; i < vectors->count; i++) {
        DistanceVector *known = &vectors->items[i];
        if (!same_directions(known, &vector))
            continue;
        for (size_t j = 0; j < vector.count; j++)
            known->items[j] = interval_join(known->items[j], vector.items[j]);
        return;
    }
    LIST_PUSH(arena, vectors, vector);
}

void sharpen_vectors(SubscriptProblem *problem, Order order, const OpList *inner,
                     DistanceVectors *vectors)
{
    const Answer *answer = answer_for_meeting(problem, order, inner, false);
    if (!answer->is_solved)
        return;
    *vectors = (DistanceVectors){0};
    for (size_t i = 0; i < answer->branches.count; i++) {
        DistanceVector vector = {0};
        for (size_t j = 0; j <= inner->count; j++) {
            Interval range = answer->branches.items[i].items[j];
            if (j > 0)
                range = (Interval){in_steps(range.low, inner->items[j - 1]),
                                   in_steps(range.high, inner->items[j - 1])};
            LIST_PUSH(problem->arena, &vector, range);
        }
        merge_vector(problem->arena, vectors, vector);
    }
}
