#include "analyses/subscripts/answers.h"

#include "analyses/subscripts/conditions.h"
#include "support/text.h"

/* ---- A model as bytes: all of it that the solver reads ---- */

static void add_number(Text *key, int64_t number)
{
    text_add_bytes(key, &number, sizeof number);
}

static void add_formula(Text *key, const Formula *formula)
{
    add_number(key, formula ? (int64_t)formula->kind : -1);
    if (!formula)
        return;
    if (formula->kind == FORMULA_BOTH || formula->kind == FORMULA_EITHER) {
        add_formula(key, formula->left);
        add_formula(key, formula->right);
        return;
    }
    add_number(key, formula->sum.constant);
    add_number(key, (int64_t)formula->sum.count);
    for (size_t i = 0; i < formula->sum.count; i++) {
        add_number(key, (int64_t)formula->sum.items[i].unknown);
        add_number(key, formula->sum.items[i].factor);
    }
}

/* Only a condition names the values that the symbols stand for. */
static void add_unknown(Text *key, const Unknown *unknown, bool wants_condition)
{
    add_number(key, unknown->kind);
    add_number(key, unknown->range.low);
    add_number(key, unknown->range.high);
    add_number(key,
               wants_condition && unknown->kind == UNKNOWN_SYMBOL ? (intptr_t)unknown->value : 0);
    add_number(key, (int64_t)unknown->degree);
    for (size_t i = 0; i < unknown->degree; i++)
        add_number(key, (int64_t)unknown->factors[i]);
}

static Text key_of(const Model *model, Budget budget, bool wants_condition)
{
    const System *system = &model->system;
    Text key = {.arena = system->arena};
    const uint64_t heading[] = {budget.branches,        budget.operations,     wants_condition,
                                model->is_exact,        model->is_linear,      system->facts.count,
                                system->unknowns.count, model->distances.count};
    text_add_bytes(&key, heading, sizeof heading);
    for (size_t i = 0; i < system->unknowns.count; i++)
        add_unknown(&key, &system->unknowns.items[i], wants_condition);
    for (size_t i = 0; i < system->facts.count; i++) {
        add_number(&key, system->facts.items[i].role);
        add_formula(&key, system->facts.items[i].formula);
    }
    for (size_t i = 0; i < model->distances.count; i++)
        add_number(&key, (int64_t)model->distances.items[i]);
    add_formula(&key, model->is_long);
    return key;
}

/* ---- Solving ---- */

static DistanceVector distances_in(Arena *arena, const Model *model, const Branch *branch)
{
    DistanceVector vector = {0};
    for (size_t i = 0; i < model->distances.count; i++)
        LIST_PUSH(arena, &vector, branch->box[model->distances.items[i]]);
    return vector;
}

/* Each model has a context of its own, so no answer depends on earlier ones. */
static void solve(Arena *arena, Model *model, Budget budget, bool wants_condition, Answer *answer)
{
    Solver solver = {.operation_limit = budget.operations};
    BranchList all = split_system(&model->system, budget.branches), solvable = {0};
    for (size_t i = 0; i < all.count && !solver_has_failed(&solver); i++)
        if (solve_branch(&solver, model, &all.items[i]))
            LIST_PUSH(model->system.arena, &solvable, all.items[i]);
    answer->branch_count = all.count;
    answer->is_solved = !model->system.is_broken && !solver_has_failed(&solver);
    for (size_t i = 0; i < solvable.count; i++)
        LIST_PUSH(arena, &answer->branches, distances_in(arena, model, &solvable.items[i]));
    if (answer->is_solved && wants_condition && solvable.count > 0)
        find_condition(&solver, arena, model, &solvable, &answer->condition);
    solver_close(&solver);
}

const Answer *answer_of(const SubscriptProblem *problem, Model *model, bool wants_condition)
{
    static const Answer unsolved = {.is_solved = false};
    if (model->system.is_broken)
        return &unsolved;
    Lasting *lasting = problem->analyses->lasting;
    Text key = key_of(model, problem->budget, wants_condition);
    Answer *answer = dictionary_get(&lasting->answers, key.bytes, key.length);
    if (!answer) {
        answer = NEW(lasting->arena, Answer);
        solve(lasting->arena, model, problem->budget, wants_condition, answer);
        dictionary_put(lasting->arena, &lasting->answers, key.bytes, key.length, answer);
    }
    return answer;
}
