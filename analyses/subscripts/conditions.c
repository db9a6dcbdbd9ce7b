/* The solutions are projected onto the symbols, and all that holds whenever the two accesses run is
 * taken out again. For a[i + s] and then a[i + 10], with i in 1..10, that leaves 1 <= s <= 9.
 *
 * The bounds of arrays are not projected: a run that breaks them is an error anyway. A condition
 * that only a short loop can fail is of no use, and counts as true.
 */
#include "analyses/subscripts/conditions.h"

#include <isl/aff.h>
#include <isl/constraint.h>
#include <isl/val.h>

/* A longer condition would cost more than it is likely to gain. */
enum { CONJUNCTION_LIMIT = 8 };

/* These keep each call of isl short. */
enum { PRODUCT_LIMIT = 2, EXISTENTIAL_LIMIT = 2, PIECE_LIMIT = 16 };

enum { PROJECTED_ROLES = ROLE_RUNNING | ROLE_MEETING };

typedef struct {
    Solver *solver;
    Arena *arena; /* for the result */
    Model *model;
    BranchList branches; /* with only what is projected */
    UnknownList symbols;
    bool is_exact; /* nothing has been weakened so far */
    isl_set *running;
} Projection;

static const Value *symbol_at(const Projection *projection, size_t position)
{
    return projection->model->system.unknowns.items[projection->symbols.items[position]].value;
}

/* Of all that the branch's box has learnt from the other facts, only the wrapping is kept. */
static void add_branch(Projection *projection, const Branch *branch)
{
    const System *system = &projection->model->system;
    Branch projected = {.box = system_box(system)};
    for (size_t i = 0; i < system->unknowns.count; i++) {
        UnknownKind kind = system->unknowns.items[i].kind;
        if (kind == UNKNOWN_SYMBOL || kind == UNKNOWN_PRODUCT)
            projected.box[i] = UNBOUNDED;
        if (kind == UNKNOWN_WRAPS)
            projected.box[i] = branch->box[i];
    }
    projection->is_exact &=
        select_rows(system->arena, &(Branch){.rows = branch->rows, .box = projected.box},
                    PROJECTED_ROLES, &projected.rows);
    for (size_t i = 0; i < branch->open.count; i++)
        projection->is_exact &= !(branch->open.items[i].role & PROJECTED_ROLES);
    LIST_PUSH(system->arena, &projection->branches, projected);
}

/* False if the branches have too many products. */
static bool find_symbols(Projection *projection)
{
    const System *system = &projection->model->system;
    bool *is_named = NEW_ARRAY(system->arena, bool, system->unknowns.count);
    for (size_t i = 0; i < projection->branches.count; i++) {
        const FactList *rows = &projection->branches.items[i].rows;
        for (size_t j = 0; j < rows->count; j++)
            for (size_t k = 0; k < rows->items[j].formula->sum.count; k++)
                is_named[rows->items[j].formula->sum.items[k].unknown] = true;
    }
    size_t product_count = 0;
    for (size_t i = 0; i < system->unknowns.count; i++) {
        if (is_named[i] && system->unknowns.items[i].kind == UNKNOWN_SYMBOL)
            LIST_PUSH(system->arena, &projection->symbols, i);
        product_count += is_named[i] && system->unknowns.items[i].kind == UNKNOWN_PRODUCT;
    }
    return product_count <= PRODUCT_LIMIT;
}

static isl_basic_set *onto_symbols(const Projection *projection, const Branch *branch)
{
    return project_branch(projection->solver, &projection->model->system, branch,
                          &projection->symbols);
}

/* Frees the set. Without `floors`, or if there would be too many, gives a convex set around it. */
static isl_set *without_existentials(Projection *projection, isl_basic_set *set, bool floors)
{
    int count = isl_basic_set_dim(set, isl_dim_div);
    if (floors && count <= EXISTENTIAL_LIMIT)
        return isl_basic_set_compute_divs(set);
    projection->is_exact &= count == 0;
    return isl_set_from_basic_set(eliminate_existentials(projection->solver, set));
}

/* Where they meet; NULL if that takes too many pieces or operations. */
static isl_set *meeting_set(Projection *projection, bool floors)
{
    isl_set *all = NULL;
    for (size_t i = 0; i < projection->branches.count; i++) {
        isl_set *set = without_existentials(
            projection, onto_symbols(projection, &projection->branches.items[i]), floors);
        all = i ? isl_set_union(all, set) : set;
        if (isl_set_n_basic_set(all) > PIECE_LIMIT || solver_has_failed(projection->solver))
            return isl_set_free(all);
    }
    return isl_set_coalesce(all);
}

/* Holds the symbols whenever both accesses run and `also` is true; NULL if that is never. */
static isl_set *running_set(const Projection *projection, const Formula *also)
{
    System system = projection->model->system;
    system.facts.capacity = system.facts.count;
    system_require(&system, ROLE_RUNNING, also);
    Branch running;
    if (!branch_of_system(&system, ROLE_ANY & ~ROLE_MEETING, &running))
        return NULL;
    Branch needed = {.box = running.box};
    select_rows(system.arena, &running, ROLE_ANY, &needed.rows);
    isl_basic_set *set =
        eliminate_existentials(projection->solver, onto_symbols(projection, &needed));
    if (isl_basic_set_is_empty(set) == isl_bool_false)
        return isl_set_from_basic_set(set);
    isl_basic_set_free(set);
    return NULL;
}

/* `total` holds the sum so far. False if that, or the term, may leave 64 bits. */
static bool add_term(Projection *projection, Constraint *constraint, ConstraintTerm term,
                     Interval *total)
{
    Interval range = {term.value.constant, term.value.constant};
    for (size_t i = 0; i < term.value.count; i++)
        if (!interval_add_multiple(&range, interval_of_type(term.value.terms[i].atom->type),
                                   term.value.terms[i].factor))
            return false;
    LIST_PUSH(projection->arena, &constraint->terms, term);
    return interval_add_multiple(total, interval_join(range, (Interval){0, 0}), term.factor);
}

/* Frees `quotient`. False if it is in terms of other floors. */
static bool read_floor(const Projection *projection, isl_aff *quotient, ConstraintTerm *term)
{
    bool is_plain = take_integer(isl_aff_get_denominator_val(quotient), &term->divisor);
    isl_aff *dividend = isl_aff_scale_val(quotient, isl_aff_get_denominator_val(quotient));
    term->value = linear_constant(TYPE_I64, 0);
    is_plain = is_plain && take_integer(isl_aff_get_constant_val(dividend), &term->value.constant);
    for (int i = 0; is_plain && i < (int)projection->symbols.count; i++) {
        Linear symbol = linear_atom(symbol_at(projection, (size_t)i));
        int64_t factor;
        is_plain = take_integer(isl_aff_get_coefficient_val(dividend, isl_dim_in, i), &factor) &&
                   linear_add(&term->value, &symbol, factor);
    }
    for (int i = 0; is_plain && i < isl_aff_dim(dividend, isl_dim_div); i++) {
        int64_t factor;
        is_plain = take_integer(isl_aff_get_coefficient_val(dividend, isl_dim_div, i), &factor) &&
                   factor == 0;
    }
    isl_aff_free(dividend);
    return is_plain;
}

/* False if it cannot be computed in 64 bits. */
static bool read_constraint(Projection *projection, isl_constraint *from, Constraint *to)
{
    to->is_equality = isl_constraint_is_equality(from) == isl_bool_true;
    if (!take_integer(isl_constraint_get_constant_val(from), &to->constant))
        return false;
    Interval total = {to->constant, to->constant};
    int symbol_count = (int)projection->symbols.count;
    for (int i = 0; i < symbol_count + isl_constraint_dim(from, isl_dim_div); i++) {
        bool is_floor = i >= symbol_count;
        int position = is_floor ? i - symbol_count : i;
        ConstraintTerm term = {.divisor = 1};
        if (!take_integer(isl_constraint_get_coefficient_val(
                              from, is_floor ? isl_dim_div : isl_dim_set, position),
                          &term.factor))
            return false;
        if (term.factor == 0)
            continue;
        if (!is_floor)
            term.value = linear_atom(symbol_at(projection, (size_t)position));
        else if (!read_floor(projection, isl_constraint_get_div(from, position), &term))
            return false;
        if (!add_term(projection, to, term, &total))
            return false;
    }
    return true;
}

/* This does the work of isl_set_gist(), which writes beyond a tableau in isl 0.25. */
static bool goes_without_saying(const Projection *projection, isl_constraint *constraint)
{
    if (isl_constraint_is_div_constraint(constraint) == isl_bool_true)
        return true;
    isl_set *holds =
        isl_set_from_basic_set(isl_basic_set_from_constraint(isl_constraint_copy(constraint)));
    bool is_implied = isl_set_is_subset(projection->running, holds) == isl_bool_true;
    isl_set_free(holds);
    return is_implied;
}

/* Frees the set. What cannot be said is left out, which makes the conjunction weaker. */
static Conjunction read_conjunction(Projection *projection, isl_basic_set *set)
{
    Conjunction conjunction = {0};
    isl_constraint_list *list = isl_basic_set_get_constraint_list(set);
    for (int i = 0; i < isl_constraint_list_size(list); i++) {
        isl_constraint *from = isl_constraint_list_get_at(list, i);
        Constraint constraint = {0};
        if (!goes_without_saying(projection, from)) {
            if (read_constraint(projection, from, &constraint))
                LIST_PUSH(projection->arena, &conjunction, constraint);
            else
                projection->is_exact = false;
        }
        isl_constraint_free(from);
    }
    isl_constraint_list_free(list);
    isl_basic_set_free(set);
    return conjunction;
}

/* False if it has been weakened until it always holds. */
static bool read_condition(Projection *projection, isl_set *set, Condition *condition)
{
    isl_basic_set_list *list = isl_set_get_basic_set_list(set);
    int count = isl_basic_set_list_size(list);
    bool is_useful = count > 0;
    for (int i = 0; i < count && is_useful; i++) {
        Conjunction conjunction = read_conjunction(projection, isl_basic_set_list_get_at(list, i));
        LIST_PUSH(projection->arena, condition, conjunction);
        is_useful = conjunction.count > 0;
    }
    isl_basic_set_list_free(list);
    return is_useful;
}

static bool try_condition(Projection projection, bool floors, Solution *solution)
{
    solver_restart(projection.solver);
    const Formula *truth = formula_truth(&projection.model->system, true);
    isl_set *meeting = meeting_set(&projection, floors);
    if (isl_set_n_basic_set(meeting) > CONJUNCTION_LIMIT || solver_has_failed(projection.solver))
        meeting = isl_set_free(meeting);
    if (!meeting)
        return false;
    isl_set *long_runs = running_set(&projection, projection.model->is_long);
    if (!long_runs)
        long_runs = running_set(&projection, truth);
    bool always = isl_set_is_subset(long_runs, meeting) == isl_bool_true;
    isl_set_free(long_runs);

    Condition condition = {0};
    bool is_known = always;
    if (!always) {
        projection.running = running_set(&projection, truth);
        is_known = read_condition(&projection, meeting, &condition);
        isl_set_free(projection.running);
    }
    isl_set_free(meeting);
    if (!is_known || solver_has_failed(projection.solver))
        return false;
    solution->proved |= always && projection.is_exact;
    if (!always) {
        solution->only_if = condition;
        solution->condition_suffices = projection.is_exact;
    }
    return true;
}

void find_condition(Solver *solver, Arena *arena, Model *model, const BranchList *branches,
                    Solution *solution)
{
    Projection projection = {solver, arena, model, .is_exact = model->is_exact};
    for (size_t i = 0; i < branches->count; i++)
        add_branch(&projection, &branches->items[i]);
    if (!find_symbols(&projection))
        return;
    if (projection.symbols.count == 0)
        solution->proved |= projection.is_exact;
    else if (!projection.is_exact || !try_condition(projection, true, solution))
        try_condition(projection, false, solution);
}
