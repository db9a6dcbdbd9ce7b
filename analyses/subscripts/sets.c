#include "analyses/subscripts/sets.h"

#include <isl/aff.h>
#include <isl/ilp.h>
#include <isl/lp.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdlib.h>

#define FACTOR_LIMIT (INT64_C(1) << 24)

void solver_restart(Solver *solver)
{
    if (solver->context) {
        isl_ctx_reset_error(solver->context);
        isl_ctx_reset_operations(solver->context);
    }
}

/* isl does not tell its count, but refuses one more operation if that is over the limit. */
bool solver_has_failed(const Solver *solver)
{
    if (!solver->context)
        return false;
    isl_ctx_set_max_operations(solver->context, solver->operation_limit);
    isl_val_free(isl_val_zero(solver->context));
    isl_ctx_set_max_operations(solver->context, 0);
    return isl_ctx_last_error(solver->context) != isl_error_none;
}

void solver_close(Solver *solver)
{
    isl_ctx_free(solver->context);
}

static isl_ctx *context_of(Solver *solver)
{
    if (!solver->context) {
        solver->context = isl_ctx_alloc();
        isl_options_set_on_error(solver->context, ISL_ON_ERROR_CONTINUE);
    }
    return solver->context;
}

bool take_integer(isl_val *value, int64_t *integer)
{
    const long limit = 1L << 62;
    bool fits = isl_val_is_int(value) == isl_bool_true && isl_val_cmp_si(value, -limit) > 0 &&
                isl_val_cmp_si(value, limit) < 0;
    if (fits)
        *integer = isl_val_get_num_si(value);
    isl_val_free(value);
    return fits;
}

static bool is_tame(Sum sum, const Interval *box)
{
    for (const Summand *summand = sum.items; summand < sum.items + sum.count; summand++)
        if (llabs(summand->factor) > FACTOR_LIMIT &&
            box[summand->unknown].low != box[summand->unknown].high)
            return false;
    return true;
}

bool select_rows(Arena *arena, const Branch *branch, unsigned roles, FactList *rows)
{
    bool is_complete = true;
    for (const Fact *row = branch->rows.items; row < branch->rows.items + branch->rows.count;
         row++) {
        if (!(row->role & roles) || row_is_implied(row->formula, branch->box))
            continue;
        if (is_tame(row->formula->sum, branch->box))
            LIST_PUSH(arena, rows, *row);
        else
            is_complete = false;
    }
    return is_complete;
}

/* The equations and the inequalities of one set. Column 0 is the constant, and also takes the
 * unknowns that have a single value. Those that are not shown come last, and are existential. */
typedef struct {
    isl_ctx *context;
    const Interval *box;
    int *column_of;
    int column_count;
    isl_mat *matrices[2]; /* by FormulaKind */
    int row_counts[2];
} Matrices;

static void place_unknown(Matrices *matrices, size_t unknown)
{
    Interval range = matrices->box[unknown];
    matrices->column_of[unknown] = matrices->column_count++;
    matrices->row_counts[FORMULA_NONNEGATIVE] +=
        (range.low != INT64_MIN) + (range.high != INT64_MAX);
}

static void lay_out(Matrices *matrices, const FactList *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const Formula *row = rows->items[i].formula;
        matrices->row_counts[row->kind]++;
        for (size_t j = 0; j < row->sum.count; j++) {
            size_t unknown = row->sum.items[j].unknown;
            if (!matrices->column_of[unknown] &&
                matrices->box[unknown].low != matrices->box[unknown].high)
                place_unknown(matrices, unknown);
        }
    }
    for (size_t kind = 0; kind < COUNT_OF(matrices->matrices); kind++)
        matrices->matrices[kind] = isl_mat_add_zero_rows(
            isl_mat_alloc(matrices->context, 0, (unsigned)matrices->column_count),
            (unsigned)matrices->row_counts[kind]);
}

/* Rows are filled from the last to the first. */
static void fill_row(Matrices *matrices, FormulaKind kind, Sum sum)
{
    isl_mat *matrix = matrices->matrices[kind];
    int row = --matrices->row_counts[kind];
    isl_val *constant = isl_val_int_from_si(matrices->context, sum.constant);
    for (const Summand *summand = sum.items; summand < sum.items + sum.count; summand++) {
        int column = matrices->column_of[summand->unknown];
        int64_t fixed = matrices->box[summand->unknown].low;
        if (column)
            matrix = isl_mat_set_element_si(matrix, row, column, (int)summand->factor);
        else if (fixed)
            constant = isl_val_add(
                constant, isl_val_mul(isl_val_int_from_si(matrices->context, summand->factor),
                                      isl_val_int_from_si(matrices->context, fixed)));
    }
    matrices->matrices[kind] = isl_mat_set_element_val(matrix, row, 0, constant);
}

static void fill_bounds(Matrices *matrices, size_t unknown)
{
    Interval range = matrices->box[unknown];
    if (range.low != INT64_MIN)
        fill_row(matrices, FORMULA_NONNEGATIVE, (Sum){&(Summand){unknown, 1}, 1, -range.low});
    if (range.high != INT64_MAX)
        fill_row(matrices, FORMULA_NONNEGATIVE, (Sum){&(Summand){unknown, -1}, 1, range.high});
}

/* The `leading` unknowns are the first dimensions. The others follow, or are projected out. */
static isl_basic_set *set_of_rows(Solver *solver, const System *system, const Branch *branch,
                                  const UnknownList *leading, bool projects)
{
    Matrices matrices = {.context = context_of(solver),
                         .box = branch->box,
                         .column_of = NEW_ARRAY(system->arena, int, system->unknowns.count),
                         .column_count = 1};
    const FactList *rows = &branch->rows;
    for (size_t i = 0; i < leading->count; i++)
        place_unknown(&matrices, leading->items[i]);
    lay_out(&matrices, rows);
    for (size_t i = 0; i < rows->count; i++)
        fill_row(&matrices, rows->items[i].formula->kind, rows->items[i].formula->sum);
    for (size_t i = 0; i < system->unknowns.count; i++)
        if (matrices.column_of[i])
            fill_bounds(&matrices, i);
    size_t dimensions = projects ? leading->count : (size_t)matrices.column_count - 1;
    isl_space *space = isl_space_set_alloc(matrices.context, 0, (unsigned)dimensions);

    /* isl eliminates unknowns at once, which can take exponential time. */
    isl_ctx_set_max_operations(solver->context, solver->operation_limit);
    isl_basic_set *set = isl_basic_set_from_constraint_matrices(
        space, matrices.matrices[FORMULA_ZERO], matrices.matrices[FORMULA_NONNEGATIVE], isl_dim_cst,
        isl_dim_param, isl_dim_set, isl_dim_div);
    isl_ctx_set_max_operations(solver->context, 0);
    return set;
}

isl_basic_set *eliminate_existentials(const Solver *solver, isl_basic_set *set)
{
    isl_ctx_set_max_operations(solver->context, solver->operation_limit);
    set = isl_basic_set_remove_divs(set);
    isl_ctx_set_max_operations(solver->context, 0);
    return set;
}

isl_basic_set *project_branch(Solver *solver, const System *system, const Branch *branch,
                              const UnknownList *shown)
{
    return set_of_rows(solver, system, branch, shown, true);
}

/* These two free the set. */

static bool solve_in_integers(isl_basic_set *conjunction, const Model *model, Interval *box)
{
    isl_set *set = isl_set_from_basic_set(conjunction);
    bool is_solvable = isl_set_is_empty(set) != isl_bool_true;
    for (size_t i = 0; i < model->distances.count && is_solvable; i++) {
        Interval *range = &box[model->distances.items[i]];
        if (range->low < range->high)
            take_integer(isl_set_dim_min_val(isl_set_copy(set), (int)i), &range->low);
        if (range->low < range->high)
            take_integer(isl_set_dim_max_val(isl_set_copy(set), (int)i), &range->high);
    }
    isl_set_free(set);
    return is_solvable;
}

static bool solve_in_rationals(isl_basic_set *set, const Model *model, Interval *box)
{
    bool is_solvable = true;
    for (size_t i = 0; i < model->distances.count && is_solvable; i++) {
        Interval *range = &box[model->distances.items[i]];
        isl_aff *distance = isl_aff_var_on_domain(
            isl_local_space_from_space(isl_basic_set_get_space(set)), isl_dim_set, (unsigned)i);
        isl_val *least = isl_basic_set_min_lp_val(set, distance);
        is_solvable = isl_val_is_nan(least) != isl_bool_true;
        take_integer(isl_val_ceil(least), &range->low);
        if (is_solvable && range->low < range->high)
            take_integer(isl_val_floor(isl_basic_set_max_lp_val(set, distance)), &range->high);
        is_solvable &= range->low <= range->high;
        isl_aff_free(distance);
    }
    isl_basic_set_free(set);
    return is_solvable;
}

bool solve_branch(Solver *solver, const Model *model, Branch *branch)
{
    Branch needed = {.box = branch->box};
    select_rows(model->system.arena, branch, ROLE_ANY, &needed.rows);
    if (needed.rows.count == 0)
        return true;
    isl_basic_set *set =
        set_of_rows(solver, &model->system, &needed, &model->distances, model->is_linear);
    isl_ctx_set_max_operations(solver->context, solver->operation_limit);
    bool is_solvable =
        (model->is_linear ? solve_in_integers : solve_in_rationals)(set, model, branch->box);
    isl_ctx_set_max_operations(solver->context, 0);
    return is_solvable;
}
