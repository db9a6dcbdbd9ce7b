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

static const Value *symbol_of(const System *system, size_t unknown)
{
    const Unknown *symbol = &system->unknowns.items[unknown];
    return symbol->kind == UNKNOWN_SYMBOL ? symbol->value : NULL;
}

/* Which values the symbols stand for is left out, so that a copy of a nest has the same key. */
static void add_symbol(Text *key, const System *system, const Value *symbol)
{
    add_number(key, symbol->type);
    size_t first = 0;
    while (symbol_of(system, first) != symbol)
        first++;
    add_number(key, (int64_t)first);
}

static void add_unknown(Text *key, const System *system, const Unknown *unknown)
{
    add_number(key, unknown->kind);
    add_number(key, unknown->range.low);
    add_number(key, unknown->range.high);
    if (unknown->kind == UNKNOWN_SYMBOL)
        add_symbol(key, system, unknown->value);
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
        add_unknown(&key, system, &system->unknowns.items[i]);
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
    for (size_t i = 0; i < model->system.unknowns.count && answer->condition.only_if.count; i++)
        LIST_PUSH(arena, &answer->symbols, symbol_of(&model->system, i));
}

/* ---- The condition, for another model with the same key ---- */

static Linear renamed_form(const Answer *answer, const System *system, const Linear *form)
{
    Linear renamed = linear_constant(form->type, form->constant);
    for (const Term *term = form->terms; term < form->terms + form->count; term++) {
        size_t unknown = 0;
        while (answer->symbols.items[unknown] != term->atom)
            unknown++;
        Linear symbol = linear_atom(symbol_of(system, unknown));
        linear_add(&renamed, &symbol, term->factor);
    }
    return renamed;
}

static Constraint renamed_constraint(Arena *arena, const Answer *answer, const System *system,
                                     const Constraint *constraint)
{
    Constraint renamed = {.constant = constraint->constant, .is_equality = constraint->is_equality};
    for (size_t i = 0; i < constraint->terms.count; i++) {
        ConstraintTerm term = constraint->terms.items[i];
        term.value = renamed_form(answer, system, &term.value);
        LIST_PUSH(arena, &renamed.terms, term);
    }
    return renamed;
}

static Condition renamed_condition(Arena *arena, const Answer *answer, const System *system)
{
    Condition renamed = {0};
    for (size_t i = 0; i < answer->condition.only_if.count; i++) {
        const Conjunction *all = &answer->condition.only_if.items[i];
        Conjunction conjunction = {0};
        for (size_t j = 0; j < all->count; j++)
            LIST_PUSH(arena, &conjunction,
                      renamed_constraint(arena, answer, system, &all->items[j]));
        LIST_PUSH(arena, &renamed, conjunction);
    }
    return renamed;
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
    if (!answer->condition.only_if.count)
        return answer;
    Answer *own = NEW(problem->arena, Answer);
    *own = *answer;
    own->condition.only_if = renamed_condition(problem->arena, answer, &model->system);
    return own;
}
