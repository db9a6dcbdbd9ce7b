#include "analyses/subscripts/exact.h"

#include <stdlib.h>

#include "analyses/subscripts/conditions.h"
#include "ir/loop.h"

/* Each question has a context and an arena of its own, so no answer depends on earlier ones. */
typedef struct {
    size_t branch_limit;
    Solver solver;
    Arena *scratch;
    Model model;
    BranchList branches; /* those with solutions; their boxes are exact in the distances */
} Question;

static Question open_question(const SubscriptProblem *problem)
{
    return (Question){.branch_limit = problem->budget.branches,
                      .solver = {problem->budget.operations},
                      .scratch = arena_create()};
}

static void close_question(Question *question)
{
    solver_close(&question->solver);
    arena_destroy(question->scratch);
}

static bool solve_model(Question *question, Model model)
{
    question->model = model;
    System *system = &question->model.system;
    BranchList all =
        system->is_broken ? (BranchList){0} : split_system(system, question->branch_limit);
    for (size_t i = 0; i < all.count && !solver_has_failed(&question->solver); i++)
        if (solve_branch(&question->solver, &question->model, &all.items[i]))
            LIST_PUSH(question->scratch, &question->branches, all.items[i]);
    return !system->is_broken && !solver_has_failed(&question->solver);
}

/* Empty if there is no solution. */
static Interval distance_range(const Question *question)
{
    Interval range = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < question->branches.count; i++)
        range = interval_join(range,
                              question->branches.items[i].box[question->model.distances.items[0]]);
    return range;
}

void sharpen_limits(SubscriptProblem *problem)
{
    Question question = open_question(problem);
    if (solve_model(&question, model_iterations(problem, question.scratch)))
        problem->limits.last_begun = question.branches.count ? distance_range(&question).high : -1;
    close_question(&question);
}

bool sharpen_solution(const SubscriptProblem *problem, Order order, Solution *solution)
{
    Question question = open_question(problem);
    bool is_solved =
        solve_model(&question, model_meeting(problem, question.scratch, order, &(OpList){0}));
    if (is_solved) {
        solution->distance = interval_meet(solution->distance, distance_range(&question));
        solution->possible = solution->distance.low <= solution->distance.high;
        if (solution->distance.low == solution->distance.high)
            solution->run_time_distance = (Quotient){0};
        if (solution->possible)
            find_condition(&question.solver, problem->arena, &question.model, &question.branches,
                           solution);
    }
    close_question(&question);
    return is_solved;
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

void sharpen_vectors(const SubscriptProblem *problem, Order order, const OpList *inner,
                     DistanceVectors *vectors)
{
    Question question = open_question(problem);
    if (solve_model(&question, model_meeting(problem, question.scratch, order, inner))) {
        *vectors = (DistanceVectors){0};
        for (size_t i = 0; i < question.branches.count; i++) {
            DistanceVector vector = {0};
            for (size_t j = 0; j <= inner->count; j++) {
                Interval range = question.branches.items[i].box[question.model.distances.items[j]];
                if (j > 0)
                    range = (Interval){in_steps(range.low, inner->items[j - 1]),
                                       in_steps(range.high, inner->items[j - 1])};
                LIST_PUSH(problem->arena, &vector, range);
            }
            merge_vector(problem->arena, vectors, vector);
        }
    }
    close_question(&question);
}
