/* A checked value is a linear form. Its indices are eliminated from the innermost outwards, each by
 * the loop bound that makes the form extreme, as in Fourier-Motzkin elimination. That keeps the
 * relations of triangular nests, which intervals would lose. Products, quotients, minima and maxima
 * are bounded through their operands.
 *
 * The program's arithmetic wraps and the guard's does not. They agree on a value whose whole form
 * fits its type. The check's own bounds show that for the checked value; for a loop bound or an
 * operand on the way, the guard requires it too.
 */
#include "phase2/hoist_checks/extremes.h"

#include <stdlib.h>

#include "analyses/range.h"
#include "ir/loop.h"
#include "phase2/hoist_checks/tables.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

/* Each loop bound on the way asks for two more extremes, so the search needs a limit. */
enum { STEP_LIMIT = 400 };

typedef enum { LEAST = -1, GREATEST = 1 } Side;

typedef struct {
    Guard *guard;
    Builder builder;
    bool *tight;
    size_t steps;
    const Value *row_length; /* if set, it is bounded by a look at all rows */
    Value *lengths[2];       /* the least and the greatest, once they are built */
} Search;

/* Bounds the whole form on one side, wherever `at` runs, by one in values from before the nest. */
static bool extreme(Search *search, const Linear *form, Side side, const Op *at, Linear *bound);

static bool varies(const Search *search, const Value *value)
{
    return value_is_inside(value, search->guard->guarded);
}

static Linear whole_atom(const Value *atom)
{
    if (atom->kind == VALUE_CONSTANT)
        return linear_constant(TYPE_I64, atom->constant.integer);
    Linear form = linear_atom(atom);
    form.type = TYPE_I64;
    return form;
}

static bool whole_form(const Value *value, Linear *whole)
{
    Linear form = linear_form(value);
    return make_whole(&form, whole);
}

/* Requires `side * (limit - form) >= 0` wherever `at` runs. */
static bool require_limit(Search *search, const Linear *form, Side side, const Linear *limit,
                          const Op *at)
{
    Linear margin = linear_constant(TYPE_I64, 0), least;
    return whole_add(&margin, limit, side) && whole_add(&margin, form, -side) &&
           extreme(search, &margin, LEAST, at, &least) &&
           guard_require_nonnegative(search->guard, &least);
}

static bool require_fits(Search *search, const Linear *form, const Op *at)
{
    Linear least = linear_constant(TYPE_I64, INT32_MIN);
    Linear greatest = linear_constant(TYPE_I64, INT32_MAX);
    return require_limit(search, form, LEAST, &least, at) &&
           require_limit(search, form, GREATEST, &greatest, at);
}

/* A whole form that equals the i32 `value` wherever `at` runs. */
static bool exact_form(Search *search, const Value *value, const Op *at, Linear *form)
{
    if (value->type != TYPE_I32)
        return false;
    Linear wrapping = linear_form(value);
    if (linear_is_exact(search->guard->analyses, &wrapping, at))
        return whole_form(value, form);
    if (!varies(search, value) || linear_factor(&wrapping, value)) {
        *form = whole_atom(value);
        return true;
    }
    return whole_form(value, form) && require_fits(search, form, at);
}

/* Requires an i64 from before the nest to fit an i32, as every atom of a whole form must. */
static bool require_small(Search *search, const Value *value)
{
    Linear form = whole_atom(value);
    return guard_require_within(search->guard, (Linear[]){form, form}, INT32_MIN, INT32_MAX);
}

static Value *operand_extreme(Search *search, const Op *op, size_t position, Side side)
{
    Linear form, bound;
    if (!exact_form(search, op_operand(op, position), op, &form) ||
        !extreme(search, &form, side, op, &bound))
        return NULL;
    Value *end = build_linear(&search->builder, &bound);
    return require_small(search, end) ? end : NULL;
}

static Value *build_more_extreme(Search *search, Side side, Value *first, Value *second)
{
    return build_binary(&search->builder, side == LEAST ? OP_MIN : OP_MAX, first, second);
}

/* A product is extreme at a corner. It has not wrapped if every corner fits. */
static Value *product_extreme(Search *search, const Op *product, Side side)
{
    Value *ends[2][2], *result = NULL;
    for (size_t i = 0; i < 4; i++) {
        ends[i / 2][i % 2] = operand_extreme(search, product, i / 2, i % 2 ? GREATEST : LEAST);
        if (!ends[i / 2][i % 2])
            return NULL;
    }
    for (size_t i = 0; i < 4; i++) {
        Value *corner = build_binary(&search->builder, OP_MUL, ends[0][i / 2], ends[1][i % 2]);
        if (!require_small(search, corner))
            return NULL;
        result = result ? build_more_extreme(search, side, result, corner) : corner;
    }
    if (varies(search, op_operand(product, 0)) && varies(search, op_operand(product, 1)) &&
        op_operand(product, 0) != op_operand(product, 1))
        *search->tight = false;
    return result;
}

/* Whether the result never falls as an operand rises. */
static bool never_falls(Search *search, const Op *op)
{
    Analyses *analyses = search->guard->analyses;
    if (op->opcode == OP_MIN || op->opcode == OP_MAX)
        return true;
    if (op->operands.count != 2 || op_operand(op, 1)->kind != VALUE_CONSTANT)
        return false;
    int64_t right = op_operand(op, 1)->constant.integer;
    if (op->opcode == OP_UDIV || op->opcode == OP_USHR)
        return right > 0 && right < 32 && value_range(analyses, op_operand(op, 0), op).low >= 0;
    return right > 0 && (op->opcode == OP_DIV || (op->opcode == OP_SHR && right < 32));
}

static Value *monotonic_extreme(Search *search, const Op *op, Side side)
{
    Value *left = operand_extreme(search, op, 0, side);
    Value *right = left ? operand_extreme(search, op, 1, side) : NULL;
    Opcode opcode = op->opcode == OP_UDIV ? OP_DIV : op->opcode == OP_USHR ? OP_SHR : op->opcode;
    return right ? build_binary(&search->builder, opcode, left, right) : NULL;
}

static Value *length_extreme(Search *search, Side side)
{
    Value **length = &search->lengths[side == GREATEST];
    if (!*length)
        *length = build_table_summary(search->guard, search->row_length,
                                      side == LEAST ? OP_MIN : OP_MAX, search->tight);
    return *length ? build_resize(&search->builder, *length, TYPE_I64) : NULL;
}

/* The upper bound of the check, if that is the length of a row that is loaded from a table, and the
 * checked value is the same in each row. Otherwise NULL. */
static const Value *find_row_length(const Guard *guard, const Op *check)
{
    Linear bound = linear_form(op_operand(check, 2)), value = linear_form(op_operand(check, 0));
    const Value *row = bound.count == 1 ? table_index(guard, bound.terms[0].atom, check) : NULL;
    for (size_t i = 0; row && i < value.count; i++)
        if (value.terms[i].atom == row || (value_is_inside(value.terms[i].atom, guard->guarded) &&
                                           !index_loop(value.terms[i].atom)))
            return NULL;
    return row ? bound.terms[0].atom : NULL;
}

/* An extreme, as an i64 before the nest, of a value from inside it that is no sum and no index. */
static Value *atom_extreme(Search *search, const Value *atom, Side side, const Op *at)
{
    if (atom->type != TYPE_I32)
        return NULL;
    if (atom == search->row_length)
        return length_extreme(search, side);
    if (value_made_by(atom, OP_MUL))
        return product_extreme(search, atom->op, side);
    if (atom->kind == VALUE_RESULT && never_falls(search, atom->op))
        return monotonic_extreme(search, atom->op, side);

    Interval range = value_range(search->guard->analyses, atom, at);
    int64_t end = side == LEAST ? range.low : range.high;
    *search->tight = false;
    if (end == INT32_MIN || end == INT32_MAX)
        return NULL;
    return constant_integer(search->builder.module, TYPE_I64, end);
}

/* The term to eliminate next: one that is no index, or else the innermost index. */
static const Term *next_term(const Search *search, const Linear *form)
{
    const Term *innermost = NULL;
    for (const Term *term = form->terms; term < form->terms + form->count; term++) {
        if (!varies(search, term->atom))
            continue;
        if (!index_loop(term->atom))
            return term;
        if (!innermost || value_is_inside(term->atom, index_loop(innermost->atom)))
            innermost = term;
    }
    return innermost;
}

/* The extreme of the form, with `replacement` for the atom of `term`. */
static bool extreme_with(Search *search, const Linear *form, Term term, const Linear *replacement,
                         Side side, const Op *at, Linear *bound)
{
    Linear rest = *form;
    linear_take(&rest, term.atom);
    return whole_add(&rest, replacement, term.factor) && extreme(search, &rest, side, at, bound);
}

/* Where `inner` runs at all, its last bound is not before its first. That may limit an outer index,
 * as `for j := i + 1 to n` keeps i below n. */
static bool limit_from_inner_loop(Search *search, const Op *inner, const Value *index, Side side,
                                  Linear *limit)
{
    Linear from = linear_form(loop_first(inner)), to = linear_form(loop_last(inner));
    int64_t sign = loop_step(inner) > 0 ? 1 : -1;
    if (sign * (linear_factor(&to, index) - linear_factor(&from, index)) != -side ||
        !exact_form(search, loop_first(inner), inner, &from) ||
        !exact_form(search, loop_last(inner), inner, &to))
        return false;

    *limit = linear_constant(TYPE_I64, 0);
    if (!whole_add(limit, &to, sign * side) || !whole_add(limit, &from, -sign * side))
        return false;
    const Term *innermost = next_term(search, limit);
    return innermost && innermost->atom == index && linear_take(limit, index) == -1;
}

static void keep_less_extreme(Search *search, Side side, Linear *bound, const Linear *other)
{
    Linear difference = *other;
    if (linear_add(&difference, bound, -1) && difference.count == 0) {
        if (side * difference.constant < 0)
            *bound = *other;
        return;
    }
    Value *first = build_linear(&search->builder, bound);
    Value *second = build_linear(&search->builder, other);
    *bound = whole_atom(build_more_extreme(search, (Side)-side, first, second));
}

/* A longer step may stop short of the last bound. Just where is known only for the guarded loop. */
static bool index_limit(Search *search, const Op *loop, bool at_last, Linear *limit)
{
    if (at_last && llabs(loop_step(loop)) != 1) {
        if (loop == search->guard->guarded && loop_index(loop)->type == TYPE_I32) {
            Value *iteration = build_last_iteration(&search->builder, loop);
            *limit = whole_atom(build_index_at(&search->builder, loop, iteration));
            return true;
        }
        *search->tight = false;
    }
    return exact_form(search, op_operand(loop, at_last), loop, limit);
}

static bool eliminate_index(Search *search, const Linear *form, Term term, Side side, const Op *at,
                            Linear *bound)
{
    const Op *loop = index_loop(term.atom);
    Side end = term.factor > 0 ? side : (Side)-side;
    bool at_last = (end == GREATEST) == (loop_step(loop) > 0);
    Linear limit, other;
    if (!index_limit(search, loop, at_last, &limit) ||
        !extreme_with(search, form, term, &limit, side, at, bound))
        return false;

    for (const Op *inner = op_owner(at); inner && inner != loop; inner = op_owner(inner))
        if (loop_is_counted(inner) &&
            limit_from_inner_loop(search, inner, term.atom, end, &limit) &&
            extreme_with(search, form, term, &limit, side, at, &other))
            keep_less_extreme(search, side, bound, &other);
    return true;
}

static bool extreme(Search *search, const Linear *form, Side side, const Op *at, Linear *bound)
{
    const Term *term = next_term(search, form);
    if (!term) {
        *bound = *form;
        return true;
    }
    if (++search->steps > STEP_LIMIT)
        return false;
    if (index_loop(term->atom))
        return eliminate_index(search, form, *term, side, at, bound);

    Value *end = atom_extreme(search, term->atom, term->factor > 0 ? side : (Side)-side, at);
    if (!end)
        return false;
    Linear replacement = whole_atom(end);
    return extreme_with(search, form, *term, &replacement, side, at, bound);
}

bool require_check_passes(Guard *guard, const Op *check, bool *tight)
{
    Search search = {.guard = guard, .builder = builder_before(guard->guarded)};
    search.tight = tight;
    search.row_length = find_row_length(guard, check);
    Linear value, low, high;
    return op_operand(check, 0)->type == TYPE_I32 && whole_form(op_operand(check, 0), &value) &&
           exact_form(&search, op_operand(check, 1), check, &low) &&
           exact_form(&search, op_operand(check, 2), check, &high) &&
           require_limit(&search, &value, LEAST, &low, check) &&
           require_limit(&search, &value, GREATEST, &high, check);
}

bool find_extremes(Guard *guard, const Linear *form, const Op *at, Linear ends[2], bool *tight)
{
    Search search = {.guard = guard, .builder = builder_before(guard->guarded)};
    search.tight = tight;
    Linear whole;
    return make_whole(form, &whole) && extreme(&search, &whole, LEAST, at, &ends[0]) &&
           extreme(&search, &whole, GREATEST, at, &ends[1]);
}

void widen_extremes(Builder *builder, Value *hull[2], const Linear ends[2])
{
    for (size_t i = 0; i < 2; i++) {
        Value *end = build_linear(builder, &ends[i]);
        hull[i] = hull[i] ? build_binary(builder, i ? OP_MAX : OP_MIN, hull[i], end) : end;
    }
}
