#include "phase2/guard.h"

#include <stdlib.h>

#include "analyses/range.h"
#include "phase2/rewrite.h"

/* Eight terms of 24 + 32 bits and this constant stay far below 2^63. */
#define FACTOR_LIMIT (INT64_C(1) << 24)
#define CONSTANT_LIMIT (INT64_C(1) << 38)

static bool is_small(const Linear *form)
{
    for (size_t i = 0; i < form->count; i++)
        if (form->terms[i].factor <= -FACTOR_LIMIT || form->terms[i].factor >= FACTOR_LIMIT)
            return false;
    return form->constant > -CONSTANT_LIMIT && form->constant < CONSTANT_LIMIT;
}

bool whole_add(Linear *sum, const Linear *addend, int64_t factor)
{
    return is_small(addend) && factor > -FACTOR_LIMIT && factor < FACTOR_LIMIT &&
           linear_add(sum, addend, factor) && is_small(sum);
}

bool make_whole(const Linear *form, Linear *whole)
{
    *whole = linear_constant(TYPE_I64, 0);
    return whole_add(whole, form, 1);
}

static bool same_terms(const Linear *first, const Linear *second)
{
    Linear difference = *first;
    return linear_add(&difference, second, -1) && difference.count == 0;
}

/* Of two that differ only in their constants, the stricter stays. */
static void add_inequality(Guard *guard, const Linear *whole)
{
    for (size_t i = 0; i < guard->nonnegative.count; i++) {
        Linear *known = &guard->nonnegative.items[i];
        if (same_terms(known, whole)) {
            known->constant = whole->constant < known->constant ? whole->constant : known->constant;
            return;
        }
    }
    LIST_PUSH(guard->arena, &guard->nonnegative, *whole);
}

bool guard_require_nonnegative(Guard *guard, const Linear *whole)
{
    Interval range;
    if (linear_range(guard->analyses, whole, guard->guarded, &range) &&
        (range.low >= 0 || range.high < 0))
        return range.low >= 0;
    add_inequality(guard, whole);
    return true;
}

bool guard_require_mask(Guard *guard, Value *mask)
{
    Interval range = value_range(guard->analyses, mask, guard->guarded);
    if (range.low == range.high)
        return range.low != 0;
    for (size_t i = 0; i < guard->masks.count; i++)
        if (guard->masks.items[i] == mask)
            return true;
    LIST_PUSH(guard->arena, &guard->masks, mask);
    return true;
}

bool guard_require_within(Guard *guard, const Linear ends[2], int64_t low, int64_t high)
{
    Linear above = linear_constant(TYPE_I64, -low), below = linear_constant(TYPE_I64, high);
    return whole_add(&above, &ends[0], 1) && whole_add(&below, &ends[1], -1) &&
           guard_require_nonnegative(guard, &above) && guard_require_nonnegative(guard, &below);
}

void guard_merge(Guard *guard, const Guard *other)
{
    for (size_t i = 0; i < other->nonnegative.count; i++)
        add_inequality(guard, &other->nonnegative.items[i]);
    for (size_t i = 0; i < other->masks.count; i++)
        guard_require_mask(guard, other->masks.items[i]);
}

/* An inequality in one value becomes a plain bound on it, which range analysis can read back. The
 * bound fits the value's type, or the inequality would have been decided when it was added. */
static Value *build_inequality(Builder *builder, const Linear *whole)
{
    if (whole->count != 1)
        return build_binary(builder, OP_LE, constant_zero(builder->module, TYPE_I64),
                            build_linear(builder, whole));

    Term term = whole->terms[0];
    int64_t size = llabs(term.factor);
    int64_t quotient = whole->constant / size - (whole->constant % size < 0);
    Value *bound =
        constant_integer(builder->module, term.atom->type, term.factor > 0 ? -quotient : quotient);
    return term.factor > 0 ? build_binary(builder, OP_LE, bound, term.atom)
                           : build_binary(builder, OP_LE, term.atom, bound);
}

Value *guard_build(const Guard *guard)
{
    Builder builder = builder_before(guard->guarded);
    Value *test = NULL;
    for (size_t i = 0; i < guard->masks.count; i++)
        test = build_conjunction(&builder, test, guard->masks.items[i]);
    for (size_t i = 0; i < guard->nonnegative.count; i++)
        test = build_conjunction(&builder, test,
                                 build_inequality(&builder, &guard->nonnegative.items[i]));
    return test;
}
