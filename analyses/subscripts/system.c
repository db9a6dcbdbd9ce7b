#include "analyses/subscripts/system.h"

#include <string.h>

/* Sums stay so small that negating them is safe, and that their ranges fit 128 bits. */
#define FACTOR_LIMIT (INT64_C(1) << 48)
#define CONSTANT_LIMIT (INT64_C(1) << 62)

size_t system_add_unknown(System *system, Unknown unknown)
{
    if (unknown.kind != UNKNOWN_PRODUCT) {
        unknown.degree = 1;
        unknown.factors[0] = system->unknowns.count;
    }
    LIST_PUSH(system->arena, &system->unknowns, unknown);
    return system->unknowns.count - 1;
}

void facts_add(Arena *arena, FactList *facts, Role role, const Formula *formula)
{
    if (formula->kind != FORMULA_BOTH) {
        LIST_PUSH(arena, facts, ((Fact){formula, role}));
        return;
    }
    facts_add(arena, facts, role, formula->left);
    facts_add(arena, facts, role, formula->right);
}

void system_require(System *system, Role role, const Formula *formula)
{
    facts_add(system->arena, &system->facts, role, formula);
}

Interval *system_box(const System *system)
{
    Interval *box = NEW_ARRAY(system->arena, Interval, system->unknowns.count);
    for (size_t i = 0; i < system->unknowns.count; i++)
        box[i] = system->unknowns.items[i].range;
    return box;
}

Sum sum_of(System *system, size_t unknown)
{
    Summand *summand = NEW(system->arena, Summand);
    *summand = (Summand){unknown, 1};
    return (Sum){summand, 1, 0};
}

static int64_t multiply_add(System *system, int64_t sum, int64_t value, int64_t factor,
                            int64_t limit)
{
    if (!__builtin_mul_overflow(value, factor, &value) &&
        !__builtin_add_overflow(sum, value, &sum) && sum > -limit && sum < limit)
        return sum;
    system->is_broken = true;
    return 0;
}

Sum sum_add(System *system, Sum sum, Sum addend, int64_t factor)
{
    Summand *items = NEW_ARRAY(system->arena, Summand, sum.count + addend.count);
    size_t count = 0, i = 0, j = 0;
    while (i < sum.count || j < addend.count) {
        bool from_sum =
            j == addend.count || (i < sum.count && sum.items[i].unknown <= addend.items[j].unknown);
        Summand next = from_sum ? sum.items[i++] : (Summand){addend.items[j].unknown, 0};
        if (j < addend.count && addend.items[j].unknown == next.unknown)
            next.factor =
                multiply_add(system, next.factor, addend.items[j++].factor, factor, FACTOR_LIMIT);
        if (next.factor != 0)
            items[count++] = next;
    }
    return (Sum){items, count,
                 multiply_add(system, sum.constant, addend.constant, factor, CONSTANT_LIMIT)};
}

Sum sum_offset(System *system, Sum sum, int64_t constant)
{
    sum.constant = multiply_add(system, sum.constant, constant, 1, CONSTANT_LIMIT);
    return sum;
}

static bool is_infinite(int64_t end)
{
    return end == INT64_MIN || end == INT64_MAX;
}

static int64_t product_of_ends(int64_t a, int64_t b)
{
    int64_t product;
    if (a == 0 || b == 0)
        return 0;
    if (is_infinite(a) || is_infinite(b) || __builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? INT64_MAX : INT64_MIN;
    return product;
}

Interval unbounded_product(Interval left, Interval right)
{
    const int64_t corners[] = {
        product_of_ends(left.low, right.low), product_of_ends(left.low, right.high),
        product_of_ends(left.high, right.low), product_of_ends(left.high, right.high)};
    Interval range = {CONSTANT_LIMIT, -CONSTANT_LIMIT};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        range = interval_join(range, (Interval){corners[i], corners[i]});
    return range;
}

Interval unbounded_sum(Interval left, Interval right)
{
    Interval sum;
    if (is_infinite(left.low) || is_infinite(right.low) ||
        __builtin_add_overflow(left.low, right.low, &sum.low))
        sum.low = INT64_MIN;
    if (is_infinite(left.high) || is_infinite(right.high) ||
        __builtin_add_overflow(left.high, right.high, &sum.high))
        sum.high = INT64_MAX;
    return sum;
}

Interval sum_range(const System *system, Sum sum)
{
    Interval range = {sum.constant, sum.constant};
    for (size_t i = 0; i < sum.count; i++) {
        Interval factor = {sum.items[i].factor, sum.items[i].factor};
        Interval unknown = system->unknowns.items[sum.items[i].unknown].range;
        range = unbounded_sum(range, unbounded_product(factor, unknown));
    }
    return range;
}

static void add_factors(Unknown *product, const Unknown *operand)
{
    for (size_t i = 0; i < operand->degree; i++) {
        size_t place = product->degree++;
        for (; place > 0 && product->factors[place - 1] > operand->factors[i]; place--)
            product->factors[place] = product->factors[place - 1];
        product->factors[place] = operand->factors[i];
    }
}

static bool find_product(System *system, size_t left, size_t right, bool may_add, size_t *found)
{
    const Unknown *unknowns = system->unknowns.items;
    if (unknowns[left].degree + unknowns[right].degree > DEGREE_LIMIT)
        return false;
    Unknown product = {.kind = UNKNOWN_PRODUCT,
                       .range = unbounded_product(unknowns[left].range, unknowns[right].range)};
    add_factors(&product, &unknowns[left]);
    add_factors(&product, &unknowns[right]);
    for (*found = 0; *found < system->unknowns.count; ++*found)
        if (unknowns[*found].degree == product.degree &&
            memcmp(unknowns[*found].factors, product.factors, sizeof product.factors) == 0)
            return true;
    if (may_add)
        system_add_unknown(system, product);
    return may_add;
}

static bool multiply(System *system, Sum left, Sum right, bool may_add, Sum *product)
{
    *product = sum_constant(0);
    for (size_t i = 0; i < left.count; i++) {
        for (size_t j = 0; j < right.count; j++) {
            Summand summand = {.factor = right.items[j].factor};
            if (!find_product(system, left.items[i].unknown, right.items[j].unknown, may_add,
                              &summand.unknown))
                return false;
            *product = sum_add(system, *product, (Sum){&summand, 1, 0}, left.items[i].factor);
        }
    }
    *product = sum_add(system, *product, right, left.constant);
    *product = sum_add(system, *product, (Sum){left.items, left.count, 0}, right.constant);
    return true;
}

Sum sum_multiply(System *system, Sum left, Sum right)
{
    Sum product;
    if (!multiply(system, left, right, true, &product))
        system->is_broken = true;
    return product;
}

bool sum_multiply_known(System *system, Sum left, Sum right, Sum *product)
{
    return multiply(system, left, right, false, product);
}

static const Formula *make(System *system, Formula formula)
{
    Formula *copy = NEW(system->arena, Formula);
    *copy = formula;
    return copy;
}

const Formula *formula_equal(System *system, Sum left, Sum right)
{
    return make(system, (Formula){.kind = FORMULA_ZERO, .sum = sum_add(system, right, left, -1)});
}

const Formula *formula_at_most(System *system, Sum left, Sum right)
{
    return make(system,
                (Formula){.kind = FORMULA_NONNEGATIVE, .sum = sum_add(system, right, left, -1)});
}

const Formula *formula_less(System *system, Sum left, Sum right)
{
    return formula_at_most(system, sum_offset(system, left, 1), right);
}

const Formula *formula_truth(System *system, bool truth)
{
    return formula_equal(system, sum_constant(1), sum_constant(truth));
}

const Formula *formula_within(System *system, Sum sum, Interval range)
{
    bool has_low = range.low > -CONSTANT_LIMIT, has_high = range.high < CONSTANT_LIMIT;
    return formula_both(system,
                        formula_at_most(system, has_low ? sum_constant(range.low) : sum, sum),
                        formula_at_most(system, sum, has_high ? sum_constant(range.high) : sum));
}

const Formula *formula_both(System *system, const Formula *left, const Formula *right)
{
    return make(system, (Formula){.kind = FORMULA_BOTH, .left = left, .right = right});
}

const Formula *formula_either(System *system, const Formula *left, const Formula *right)
{
    return make(system, (Formula){.kind = FORMULA_EITHER, .left = left, .right = right});
}

const Formula *formula_not(System *system, const Formula *formula)
{
    Sum zero = sum_constant(0);
    if (formula->kind == FORMULA_NONNEGATIVE)
        return formula_less(system, formula->sum, zero);
    if (formula->kind == FORMULA_ZERO)
        return formula_either(system, formula_less(system, formula->sum, zero),
                              formula_less(system, zero, formula->sum));
    return make(system,
                (Formula){.kind = formula->kind == FORMULA_BOTH ? FORMULA_EITHER : FORMULA_BOTH,
                          .left = formula_not(system, formula->left),
                          .right = formula_not(system, formula->right)});
}

const Formula *formula_any_sign(System *system, Sum sum)
{
    const Formula *is_zero = formula_equal(system, sum_constant(0), sum);
    return formula_either(system, is_zero, formula_not(system, is_zero));
}
