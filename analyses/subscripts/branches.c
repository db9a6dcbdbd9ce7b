/* Each constraint narrows the range of each of its unknowns, given the ranges of the others. That
 * is cheap, it ends most branches and decides most wrapping, and it leaves isl small problems.
 *
 * A product is one more unknown to the linear constraints. What ties it to its factors is that two
 * sums that are not negative have a product that is not: from d >= 1 and m >= 1 follows
 * d * m >= d + m - 1, which is what separates the rows of a[i * m + j].
 */
#include "analyses/subscripts/branches.h"

#include <string.h>

enum { ROUND_LIMIT = 8, PREMISE_LIMIT = 16, SPLIT_WRAPS_LIMIT = 4 };

/* How many branches may be made on the way, for each one that may be left in the end. */
enum { TRIES_PER_BRANCH = 8 };

/* Greater bounds make weak lemmas and slow arithmetic. */
#define PREMISE_BOUND (INT64_C(1) << 20)

__extension__ typedef __int128 Wide;

/* The greatest value of sign * sum in a box, leaving out the summands that have none. */
typedef struct {
    Wide value;
    size_t endless_count;
} Maximum;

static bool greatest_multiple(int64_t factor, Interval range, Wide *greatest)
{
    bool ends = factor > 0 ? range.high != INT64_MAX : range.low != INT64_MIN;
    *greatest = ends ? (Wide)factor * (factor > 0 ? range.high : range.low) : 0;
    return ends;
}

static Maximum maximum(Sum sum, int64_t sign, const Interval *box)
{
    Maximum result = {.value = (Wide)sign * sum.constant};
    for (const Summand *summand = sum.items; summand < sum.items + sum.count; summand++) {
        Wide greatest;
        result.endless_count +=
            !greatest_multiple(sign * summand->factor, box[summand->unknown], &greatest);
        result.value += greatest;
    }
    return result;
}

static bool is_never_positive(Sum sum, int64_t sign, const Interval *box)
{
    Maximum greatest = maximum(sum, sign, box);
    return greatest.endless_count == 0 && greatest.value <= 0;
}

bool row_is_implied(const Formula *row, const Interval *box)
{
    return is_never_positive(row->sum, -1, box) &&
           (row->kind == FORMULA_NONNEGATIVE || is_never_positive(row->sum, 1, box));
}

typedef struct {
    Interval *box;
    bool has_changed, is_empty;
} Narrowing;

static void narrow_to(Narrowing *narrowing, size_t unknown, Interval range)
{
    Interval *old = &narrowing->box[unknown];
    narrowing->has_changed |= !interval_within(*old, range);
    *old = interval_meet(*old, range);
    narrowing->is_empty |= old->low > old->high;
}

/* Given that factor * unknown + rest >= 0. */
static void narrow_summand(Narrowing *narrowing, size_t unknown, int64_t factor, Wide rest)
{
    Wide greatest, size = factor > 0 ? factor : -factor;
    if (greatest_multiple(-factor, narrowing->box[unknown], &greatest) && greatest <= rest)
        return;
    Wide quotient = size == 1 ? rest : rest / size - (rest % size < 0);
    if (quotient > -INT64_MAX && quotient < INT64_MAX)
        narrow_to(narrowing, unknown,
                  factor > 0 ? (Interval){(int64_t)-quotient, INT64_MAX}
                             : (Interval){INT64_MIN, (int64_t)quotient});
}

/* Given that sign * sum >= 0. */
static void narrow_by_sum(Narrowing *narrowing, Sum sum, int64_t sign)
{
    Maximum all = maximum(sum, sign, narrowing->box);
    narrowing->is_empty |= all.endless_count == 0 && all.value < 0;
    for (size_t i = 0; i < sum.count && !narrowing->is_empty; i++) {
        Wide own;
        int64_t factor = sign * sum.items[i].factor;
        bool ends = greatest_multiple(factor, narrowing->box[sum.items[i].unknown], &own);
        if (all.endless_count == !ends)
            narrow_summand(narrowing, sum.items[i].unknown, factor, all.value - own);
    }
}

static void narrow_products(Narrowing *narrowing, const System *system)
{
    for (size_t i = 0; i < system->unknowns.count && !narrowing->is_empty; i++) {
        const Unknown *unknown = &system->unknowns.items[i];
        if (unknown->kind != UNKNOWN_PRODUCT)
            continue;
        Interval range = {1, 1};
        for (size_t j = 0; j < unknown->degree; j++)
            range = unbounded_product(range, narrowing->box[unknown->factors[j]]);
        narrow_to(narrowing, i, range);
    }
}

static bool narrow_branch(const System *system, const Branch *branch)
{
    Narrowing narrowing = {.box = branch->box, .has_changed = true};
    for (size_t i = 0; i < system->unknowns.count; i++)
        narrowing.is_empty |= branch->box[i].low > branch->box[i].high;
    for (int round = 0; round < ROUND_LIMIT && narrowing.has_changed; round++) {
        narrowing.has_changed = false;
        for (size_t i = 0; i < branch->rows.count && !narrowing.is_empty; i++) {
            const Formula *row = branch->rows.items[i].formula;
            narrow_by_sum(&narrowing, row->sum, 1);
            if (row->kind == FORMULA_ZERO)
                narrow_by_sum(&narrowing, row->sum, -1);
        }
        narrow_products(&narrowing, system);
    }
    return !narrowing.is_empty;
}

static void add_facts(Arena *arena, Branch *branch, const Fact *facts, size_t count, unsigned roles)
{
    for (size_t i = 0; i < count; i++) {
        FactList *list = facts[i].formula->kind == FORMULA_EITHER ? &branch->open : &branch->rows;
        if (facts[i].role & roles)
            LIST_PUSH(arena, list, facts[i]);
    }
}

bool branch_of_system(System *system, unsigned roles, Branch *branch)
{
    *branch = (Branch){.box = system_box(system)};
    add_facts(system->arena, branch, system->facts.items, system->facts.count, roles);
    return narrow_branch(system, branch);
}

/* Replaces the first open fact by one of its sides. */
static bool take_side(System *system, const Branch *parent, const Formula *side, Branch *child)
{
    Arena *arena = system->arena;
    FactList taken = {0};
    facts_add(arena, &taken, parent->open.items[0].role, side);
    *child = (Branch){.box = NEW_ARRAY(arena, Interval, system->unknowns.count)};
    memcpy(child->box, parent->box, system->unknowns.count * sizeof *child->box);
    add_facts(arena, child, parent->rows.items, parent->rows.count, ROLE_ANY);
    add_facts(arena, child, taken.items, taken.count, ROLE_ANY);
    add_facts(arena, child, parent->open.items + 1, parent->open.count - 1, ROLE_ANY);
    return narrow_branch(system, child);
}

/* A sum that can wrap in only a few ways has a branch for each, where 2^32 is a mere constant. */
static void open_wrapping(System *system, Branch *branch)
{
    for (size_t i = 0; i < system->unknowns.count && branch->open.count == 0; i++) {
        Interval range = branch->box[i];
        if (system->unknowns.items[i].kind != UNKNOWN_WRAPS || range.low == range.high ||
            (Wide)range.high - range.low >= SPLIT_WRAPS_LIMIT)
            continue;
        const Formula *is_least =
            formula_at_most(system, sum_of(system, i), sum_constant(range.low));
        facts_add(system->arena, &branch->open, ROLE_BOUNDS,
                  formula_either(system, is_least, formula_not(system, is_least)));
    }
}

typedef LIST(Sum) SumList;

static bool *find_multiplied(const System *system)
{
    bool *is_multiplied = NEW_ARRAY(system->arena, bool, system->unknowns.count);
    for (size_t i = 0; i < system->unknowns.count; i++) {
        const Unknown *unknown = &system->unknowns.items[i];
        for (size_t j = 0; j < unknown->degree && unknown->kind == UNKNOWN_PRODUCT; j++)
            is_multiplied[unknown->factors[j]] = true;
    }
    return is_multiplied;
}

static bool is_modest(int64_t bound)
{
    return bound > -PREMISE_BOUND && bound < PREMISE_BOUND;
}

/* Of an unknown with a known sign, only the bound nearer to 0. */
static void add_bound_premises(System *system, SumList *premises, size_t unknown, Interval range)
{
    bool is_fixed = range.low == range.high;
    Sum sum = sum_of(system, unknown);
    if (is_modest(range.low) && (is_fixed || range.high > 0))
        LIST_PUSH(system->arena, premises, sum_offset(system, sum, -range.low));
    if (is_modest(range.high) && (is_fixed || range.low < 0))
        LIST_PUSH(system->arena, premises, sum_add(system, sum_constant(range.high), sum, -1));
}

/* Sums of factors of products that are not negative in the branch. */
static SumList find_premises(System *system, const Branch *branch, const bool *is_multiplied)
{
    SumList premises = {0};
    for (size_t i = 0; i < system->unknowns.count; i++)
        if (is_multiplied[i])
            add_bound_premises(system, &premises, i, branch->box[i]);
    for (size_t i = 0; i < branch->rows.count; i++) {
        const Formula *row = branch->rows.items[i].formula;
        bool is_premise = row->sum.count > 1 && is_modest(row->sum.constant);
        for (size_t j = 0; j < row->sum.count; j++)
            is_premise &= is_multiplied[row->sum.items[j].unknown];
        if (is_premise)
            LIST_PUSH(system->arena, &premises, row->sum);
    }
    if (premises.count > PREMISE_LIMIT)
        premises.count = PREMISE_LIMIT;
    return premises;
}

static bool add_product_lemmas(System *system, Branch *branch, const bool *is_multiplied)
{
    SumList premises = find_premises(system, branch, is_multiplied);
    for (size_t i = 0; i < premises.count; i++) {
        for (size_t j = i; j < premises.count; j++) {
            Sum product;
            if (sum_multiply_known(system, premises.items[i], premises.items[j], &product))
                facts_add(system->arena, &branch->rows, ROLE_MEETING,
                          formula_at_most(system, sum_constant(0), product));
        }
    }
    return premises.count == 0 || narrow_branch(system, branch);
}

/* Breadth first, so that it is the last facts that stay open. */
BranchList split_system(System *system, size_t limit)
{
    BranchList queue = {0}, leaves = {0};
    Branch child;
    if (branch_of_system(system, ROLE_ANY, &child))
        LIST_PUSH(system->arena, &queue, child);
    const bool *is_multiplied = find_multiplied(system);
    for (size_t next = 0; next < queue.count; next++) {
        Branch branch = queue.items[next];
        bool has_room =
            leaves.count + queue.count - next < limit && queue.count < TRIES_PER_BRANCH * limit;
        open_wrapping(system, &branch);
        if (branch.open.count == 0 || !has_room) {
            if (add_product_lemmas(system, &branch, is_multiplied))
                LIST_PUSH(system->arena, &leaves, branch);
            continue;
        }
        const Formula *choice = branch.open.items[0].formula;
        if (take_side(system, &branch, choice->left, &child))
            LIST_PUSH(system->arena, &queue, child);
        if (take_side(system, &branch, choice->right, &child))
            LIST_PUSH(system->arena, &queue, child);
    }
    return leaves;
}
