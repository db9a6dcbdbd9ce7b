/* The cheap tests go first, and the exact ones take up what those leave open. */
#include "analyses/subscript.h"

#include "analyses/subscripts/baseline.h"
#include "analyses/subscripts/exact.h"
#include "ir/loop.h"

static const Budget STANDARD_BUDGET = {.questions = 150, .branches = 32, .operations = 12000};

static bool may_ask(SubscriptProblem *problem)
{
    if (!problem->analyses->precise.subscript || problem->budget.questions == 0)
        return false;
    problem->budget.questions--;
    return true;
}

SubscriptProblem subscript_problem(Analyses *analyses, Arena *arena, const Op *loop,
                                   int64_t horizon)
{
    SubscriptProblem problem = {.analyses = analyses,
                                .arena = arena,
                                .loop = loop,
                                .limits = loop_limits(analyses, arena, loop, false),
                                .horizon = horizon,
                                .budget = STANDARD_BUDGET};
    if (loop_is_counted(loop) && may_ask(&problem))
        sharpen_limits(&problem);
    return problem;
}

/* Subscripts that keep a constant distance, in accesses that always run, leave nothing to ask. */
static bool is_settled(const SubscriptProblem *problem, const Solution *solution)
{
    return !solution->possible || problem->meeting->subscripts.count == 0 ||
           (solution->proved && !solution->cut.divisor &&
            runs_every_iteration(problem->first, problem->loop) &&
            runs_every_iteration(problem->second, problem->loop));
}

static bool is_conditional(const Op *access, const Op *loop)
{
    const Op *owner = op_owner(access);
    while (owner != loop && owner->opcode != OP_IF && owner->opcode != OP_SWITCH)
        owner = op_owner(owner);
    return access->mask || owner != loop;
}

/* The cheap tests do not read conditions, which may keep the two accesses apart. */
Solutions solve_subscripts(SubscriptProblem *problem, const bool is_wanted[ORDER_COUNT])
{
    Solutions solutions = baseline_solutions(problem);
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Solution *solution = &solutions.in_order[order];
        solution->possible &= is_wanted[order];
        bool is_sharpened = !is_settled(problem, solution) && may_ask(problem) &&
                            sharpen_solution(problem, order, solution);
        if (!is_sharpened && (is_conditional(problem->first, problem->loop) ||
                              is_conditional(problem->second, problem->loop)))
            solution->proved = false;
        solution->proved &= problem->meeting->exact;
        solution->condition_suffices &= problem->meeting->exact;
    }
    return solutions;
}

DistanceVectors solve_distances(SubscriptProblem *problem, Order order, const Solution *solution,
                                const OpList *inner)
{
    DistanceVector vector = {0};
    bool is_single = true;
    LIST_PUSH(problem->arena, &vector, solution->distance);
    for (size_t i = 0; i < inner->count; i++) {
        Interval distance = baseline_inner_distance(problem, order, inner->items[i]);
        LIST_PUSH(problem->arena, &vector, distance);
        is_single &= distance.low == distance.high;
    }
    DistanceVectors vectors = {0};
    LIST_PUSH(problem->arena, &vectors, vector);
    if (!is_single && problem->meeting->subscripts.count > 0 && may_ask(problem))
        sharpen_vectors(problem, order, inner, &vectors);
    return vectors;
}
