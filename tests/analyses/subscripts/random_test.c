/* Holds the answers of the subscript tests against brute-force enumeration. */
#include <inttypes.h>
#include <stdlib.h>

#include "analyses/subscript.h"
#include "ir/text/print.h"
#include "tests/analyses/subscripts/enumerate.h"
#include "tests/unit.h"

static const uint64_t CASE_COUNTS[FAMILY_COUNT] = {
    [FAMILY_AFFINE] = 70000, [FAMILY_NON_LINEAR] = 10000, [FAMILY_WRAPPING] = 20000};

enum { SAMPLE_COUNT = 12, EMPTY_LOW = 1000, EMPTY_HIGH = -1000 };

typedef struct {
    Limits limits;
    Solutions solutions;
    DistanceVectors vectors[ORDER_COUNT];
} Answer;

/* How many claims of each kind have been put to the test. */
typedef struct {
    size_t meetings, proofs, cuts, run_time_distances, conditions, floors, improvements;
    size_t over_budget; /* affine cases that need more than the standard budget */
} Tally;

typedef struct {
    uint64_t seed;
    Nest nest;
    Analyses analyses; /* which the conditions of the answers live in */
    int64_t horizon;
    Answer answers[2]; /* the baseline, and the precise one */
    Tally *tally;
    bool is_reached; /* the loop is no dead code */

    /* What enumeration has seen, in each order and for each sign of the inner distance. */
    Interval distances[ORDER_COUNT][3], inner_distances[ORDER_COUNT][3];
} Trial;

/* Check's own assertions report each success to the parent process, which takes too long here. */
static void expect(const Trial *trial, bool holds, const char *what, Order order)
{
    if (holds)
        return;
    Text text = {.arena = trial->nest.loop->module->arena};
    print_module(&text, trial->nest.loop->module, (PrintOptions){.omit_locations = true});
    ck_abort_msg("seed %" PRIu64 ", order %d, horizon %" PRId64 ": %s\n%.3500s", trial->seed, order,
                 trial->horizon, what, text_string(&text));
}

static int64_t floor_of(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static int64_t form_value(const Execution *execution, const Linear *form)
{
    uint64_t sum = (uint64_t)form->constant;
    for (size_t i = 0; i < form->count; i++)
        sum += (uint64_t)form->terms[i].factor * (uint64_t)value_of(execution, form->terms[i].atom);
    return wrap_integer(form->type, sum);
}

static int64_t quotient_value(const Execution *execution, const Quotient *quotient)
{
    return floor_of(form_value(execution, &quotient->form) + quotient->offset, quotient->divisor);
}

static bool constraint_holds(const Execution *execution, const Constraint *constraint)
{
    const Trial *trial = execution->observer;
    int64_t sum = constraint->constant;
    for (size_t i = 0; i < constraint->terms.count; i++) {
        const ConstraintTerm *term = &constraint->terms.items[i];
        expect(trial, linear_is_invariant(&term->value, trial->nest.loop), "a term varies", 0);
        sum += term->factor * floor_of(form_value(execution, &term->value), term->divisor);
        trial->tally->floors += term->divisor > 1;
    }
    return constraint->is_equality ? sum == 0 : sum >= 0;
}

static bool condition_holds(const Execution *execution, const Condition *condition)
{
    for (size_t i = 0; i < condition->count; i++) {
        bool holds = true;
        for (size_t j = 0; j < condition->items[i].count; j++)
            holds &= constraint_holds(execution, &condition->items[i].items[j]);
        if (holds)
            return true;
    }
    return false;
}

static bool holds_number(Interval range, int64_t number)
{
    return range.low <= number && number <= range.high;
}

static int64_t inner_distance(const Nest *nest, const Visit *earlier, const Visit *later)
{
    int64_t step = nest->inner.count ? loop_step(nest->inner.items[0]) : 1;
    int64_t distance = (later->inner_index - earlier->inner_index) * (step > 0 ? 1 : -1);
    return distance < 0 ? floor_of(distance, llabs(step)) : -floor_of(-distance, llabs(step));
}

static void check_meeting(const Execution *execution, const Answer *answer, Order order,
                          const Visit *earlier, const Visit *later)
{
    const Trial *trial = execution->observer;
    const Solution *solution = &answer->solutions.in_order[order];
    int64_t distance = later->iteration - earlier->iteration;
    expect(trial, solution->possible, "they meet", order);
    expect(trial, holds_number(solution->distance, distance), "the distance is wrong", order);
    if (solution->run_time_distance.divisor) {
        expect(trial, quotient_value(execution, &solution->run_time_distance) == distance,
               "the run-time distance is wrong", order);
        trial->tally->run_time_distances++;
    }
    if (solution->cut.divisor && order != ORDER_SAME) {
        int64_t cut = quotient_value(execution, &solution->cut);
        expect(trial, earlier->iteration <= cut && cut < later->iteration, "a wrong cut", order);
        trial->tally->cuts++;
    }
    bool is_listed = trial->nest.inner.count == 0;
    for (size_t i = 0; i < answer->vectors[order].count; i++) {
        const Interval *vector = answer->vectors[order].items[i].items;
        is_listed |= holds_number(vector[0], distance) &&
                     holds_number(vector[1], inner_distance(&trial->nest, earlier, later));
    }
    expect(trial, is_listed, "a distance vector is missing", order);
}

static void record_meeting(Trial *trial, Order order, const Visit *earlier, const Visit *later)
{
    int64_t distance = later->iteration - earlier->iteration;
    int64_t inner = inner_distance(&trial->nest, earlier, later);
    int sign = (inner >= 0) + (inner > 0);
    trial->distances[order][sign] =
        interval_join(trial->distances[order][sign], (Interval){distance, distance});
    trial->inner_distances[order][sign] =
        interval_join(trial->inner_distances[order][sign], (Interval){inner, inner});
    trial->tally->meetings++;
}

static bool runs_in_all_iterations(const Execution *execution, size_t which)
{
    int64_t count = 0;
    for (size_t i = 0; i < execution->visit_counts[which]; i++)
        count += execution->visits[which][i].iteration == count;
    return count > execution->iteration;
}

/* What is claimed of a whole run. `both_run` is whether they run in this order at all. */
static void check_run(const Execution *execution, const Answer *answer, Order order, bool meet,
                      bool both_run)
{
    const Trial *trial = execution->observer;
    const Solution *solution = &answer->solutions.in_order[order];
    expect(trial, execution->iteration <= answer->limits.last_begun, "the loop is longer", order);
    if (!solution->possible)
        return;
    if (solution->only_if.count) {
        bool holds = condition_holds(execution, &solution->only_if);
        expect(trial, holds || !meet, "they meet although the condition fails", order);
        expect(trial, meet || !(holds && both_run && solution->condition_suffices),
               "the condition does not suffice", order);
        trial->tally->conditions++;
    }
    if (solution->proved && both_run && execution->iteration == answer->limits.last_begun &&
        runs_in_all_iterations(execution, 0) && runs_in_all_iterations(execution, 1)) {
        expect(trial, meet, "the proof is wrong", order);
        trial->tally->proofs++;
    }
}

static void after_run(const Execution *execution, bool is_finished)
{
    Trial *trial = execution->observer;
    trial->is_reached = true;
    bool meet[ORDER_COUNT] = {0}, both_run[ORDER_COUNT] = {0};
    for (size_t i = 0; i < execution->visit_counts[0]; i++) {
        for (size_t j = 0; j < execution->visit_counts[1]; j++) {
            const Visit *first = &execution->visits[0][i], *second = &execution->visits[1][j];
            int64_t ahead = first->iteration - second->iteration;
            Order order = (Order)((ahead >= 0) + (ahead > 0));
            if (llabs(ahead) > trial->horizon)
                continue;
            both_run[order] = is_finished;
            if (first->place != second->place)
                continue;
            const Visit *earlier = ahead > 0 ? second : first, *later = ahead > 0 ? first : second;
            meet[order] = true;
            record_meeting(trial, order, earlier, later);
            for (size_t k = 0; k < COUNT_OF(trial->answers); k++)
                check_meeting(execution, &trial->answers[k], order, earlier, later);
        }
    }
    for (Order order = 0; order < ORDER_COUNT; order++)
        for (size_t k = 0; k < COUNT_OF(trial->answers); k++)
            check_run(execution, &trial->answers[k], order, meet[order], both_run[order]);
}

/* An affine nest runs with all values of its symbols, and any other with a sample. */
static void enumerate(Trial *trial)
{
    static Execution execution;
    const Region *body = trial->nest.routine->body;
    execution.nest = &trial->nest;
    execution.values = NEW_ARRAY(body->module->arena, int64_t, body->module->value_count);
    execution.after_run = after_run;
    execution.observer = trial;

    const int64_t width = GREATEST_SYMBOL - LEAST_SYMBOL + 1;
    bool is_affine = trial->nest.family == FAMILY_AFFINE;
    int64_t count = 1;
    for (size_t i = 0; i < body->arguments.count; i++)
        count = is_affine ? count * width : SAMPLE_COUNT;
    uint64_t state = ~trial->seed;
    for (int64_t run = 0; run < count; run++) {
        for (size_t i = 0; i < body->arguments.count; i++)
            execution.values[region_argument(body, i)->id] =
                is_affine ? LEAST_SYMBOL + (i ? run / width : run % width)
                          : random_integer(&state, -3, 6, between(&state, 0, 2) == 0);
        run_region(&execution, body);
    }
}

static bool same_range(Interval first, Interval second)
{
    return first.low == second.low && first.high == second.high;
}

static bool is_exact_in_order(const Trial *trial, const Answer *answer, Order order)
{
    const Solution *solution = &answer->solutions.in_order[order];
    const Interval *seen = trial->distances[order];
    Interval all = interval_join(seen[0], interval_join(seen[1], seen[2]));
    bool is_exact = !solution->possible || same_range(solution->distance, all);
    for (size_t i = 0; i < answer->vectors[order].count; i++) {
        const Interval *vector = answer->vectors[order].items[i].items;
        int sign = (vector[1].low >= 0) + (vector[1].low > 0);
        is_exact &= same_range(vector[0], seen[sign]) &&
                    same_range(vector[1], trial->inner_distances[order][sign]);
    }
    return is_exact;
}

static bool is_exact(const Trial *trial, const Answer *answer)
{
    for (Order order = 0; order < ORDER_COUNT; order++)
        if (!is_exact_in_order(trial, answer, order))
            return false;
    return true;
}

/* Without a budget, the standard one applies. */
static Answer ask(Trial *trial, bool is_precise, const Budget *budget)
{
    const Nest *nest = &trial->nest;
    Arena *arena = nest->loop->module->arena;
    Analyses *analyses = &trial->analyses;
    analyses_forget(analyses);
    analyses->precise.subscript = is_precise;
    analyses->precise.range = is_precise && trial->seed % 5 == 0;
    MeetingList meetings = possible_meetings(analyses, arena, op_operand(nest->accesses[0], 0),
                                             op_operand(nest->accesses[1], 0));
    SubscriptProblem problem = subscript_problem(analyses, arena, nest->loop, trial->horizon);
    problem.budget = budget ? *budget : problem.budget;
    problem.first = nest->accesses[0];
    problem.second = nest->accesses[1];
    problem.meeting = &meetings.items[0];

    Answer answer = {.limits = problem.limits,
                     .solutions = solve_subscripts(&problem, (bool[]){true, true, true})};
    for (Order order = 0; order < ORDER_COUNT && nest->inner.count; order++)
        if (answer.solutions.in_order[order].possible)
            answer.vectors[order] =
                solve_distances(&problem, order, &answer.solutions.in_order[order], &nest->inner);
    return answer;
}

static void run_trial(uint64_t seed, Family family, const Budget *budget, Tally *tally)
{
    static const int64_t horizons[] = {INT64_MAX, 4096, 4096, 3};
    Arena *arena = arena_create();
    Trial trial = {.seed = seed,
                   .nest = random_nest(arena, seed * FAMILY_COUNT + family, family),
                   .horizon = horizons[seed % COUNT_OF(horizons)],
                   .tally = tally};
    trial.analyses = analyses_open(trial.nest.loop->module);
    trial.answers[0] = ask(&trial, false, NULL);
    trial.answers[1] = ask(&trial, true, budget);
    for (Order order = 0; order < ORDER_COUNT; order++)
        for (int sign = 0; sign < 3; sign++)
            trial.distances[order][sign] = trial.inner_distances[order][sign] =
                (Interval){EMPTY_LOW, EMPTY_HIGH};
    enumerate(&trial);
    if (family == FAMILY_AFFINE && !budget && trial.is_reached &&
        !is_exact(&trial, &trial.answers[1])) {
        Answer answer =
            ask(&trial, true, &(Budget){.questions = 10, .branches = 4000, .operations = 10000000});
        expect(&trial, is_exact(&trial, &answer), "the answer is not exact", ORDER_COUNT);
        tally->over_budget++;
    }
    for (Order order = 0; order < ORDER_COUNT; order++) {
        tally->improvements += trial.answers[0].solutions.in_order[order].possible &&
                               !trial.answers[1].solutions.in_order[order].possible;
    }
    analyses_close(&trial.analyses);
    arena_destroy(arena);
}

START_TEST(answers_agree_with_enumeration)
{
    Tally tally = {0};
    for (uint64_t seed = 0; seed < CASE_COUNTS[_i]; seed++)
        run_trial(seed, (Family)_i, NULL, &tally);
    ck_assert_uint_lt(tally.over_budget, CASE_COUNTS[_i] / 500);
    const size_t counts[] = {tally.meetings,           tally.proofs,     tally.cuts,
                             tally.run_time_distances, tally.conditions, tally.floors,
                             tally.improvements};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        ck_assert_uint_gt(counts[i], 100);
}
END_TEST

/* The build with sanitizers also shows that no failure within isl leaks. */
START_TEST(answers_stay_safe_when_the_budget_runs_out)
{
    Tally tally = {0};
    for (uint64_t seed = 0; seed < 3000; seed++)
        run_trial(
            seed, (Family)(seed % FAMILY_COUNT),
            &(Budget){.questions = 10, .branches = 1 + seed % 5, .operations = 1 + seed * 7 % 900},
            &tally);
    ck_assert_uint_gt(tally.meetings, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, answers_agree_with_enumeration, 0, FAMILY_COUNT);
    tcase_add_test(tests, answers_stay_safe_when_the_budget_runs_out);
}
