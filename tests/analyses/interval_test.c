/* Interval arithmetic against the ops' own meaning, on every value of small random intervals and on
 * the ends and the middle of large ones. */
#include "analyses/interval.h"

#include <inttypes.h>

#include "ir/evaluate.h"
#include "tests/analyses/random_values.h"
#include "tests/unit.h"

enum { CASE_COUNT = 100000, SAMPLE_LIMIT = 12 };

static const Type types[] = {TYPE_MASK, TYPE_I8, TYPE_I16, TYPE_I32, TYPE_I64};

typedef struct {
    Interval range;
    size_t count;
    int64_t values[SAMPLE_LIMIT];
    bool is_complete;
} Operand;

static bool holds(Interval range, int64_t value)
{
    return range.low <= value && value <= range.high;
}

static Operand random_operand(Random *random, Type type)
{
    int64_t one = random_integer(random, type), other = random_integer(random, type);
    if (random_below(random, 2))
        other = wrap_integer(type, (uint64_t)one + random_below(random, SAMPLE_LIMIT));
    Operand operand = {.range = one < other ? (Interval){one, other} : (Interval){other, one}};
    uint64_t low = (uint64_t)operand.range.low, span = (uint64_t)operand.range.high - low;
    operand.is_complete = span < SAMPLE_LIMIT;
    for (uint64_t i = 0; i < SAMPLE_LIMIT && i <= span; i++) {
        const uint64_t places[] = {low, low + span - 2, low + span / 2, UINT64_MAX};
        int64_t value = (int64_t)(operand.is_complete ? low + i : places[i % 4] + i / 4);
        if (holds(operand.range, value))
            operand.values[operand.count++] = value;
    }
    return operand;
}

static bool random_op(Random *random, Opcode *opcode, Type *from, Type *to)
{
    *opcode = (Opcode)random_below(random, OP_NARROW + 1);
    *from = RANDOM_ITEM(random, types);
    *to = RANDOM_ITEM(random, types);
    if (*opcode == OP_SELECT || !domain_has(opcode_table[*opcode].domain, *from))
        return false;
    return !opcode_has(*opcode, TRAIT_CONVERSION) ||
           (*opcode == OP_NARROW ? *to < *from && *to != TYPE_MASK : *to > *from);
}

static int64_t result_of(Opcode opcode, Type from, Type to, int64_t left, int64_t right)
{
    if (opcode_has(opcode, TRAIT_ARITHMETIC))
        return evaluate_arithmetic(opcode, from, (Scalar){left}, (Scalar){right}).integer;
    if (opcode_has(opcode, TRAIT_COMPARISON))
        return evaluate_comparison(opcode, from, (Scalar){left}, (Scalar){right});
    return evaluate_conversion(opcode, from, to, (Scalar){left}).integer;
}

static Interval range_of(Opcode opcode, Type from, Type to, Interval left, Interval right)
{
    if (opcode_has(opcode, TRAIT_ARITHMETIC))
        return interval_arithmetic(opcode, from, left, right);
    if (opcode_has(opcode, TRAIT_COMPARISON))
        return interval_comparison(opcode, left, right);
    return interval_conversion(opcode, from, to, left);
}

static bool is_always_tight(Opcode opcode)
{
    return opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MIN || opcode == OP_MAX ||
           opcode == OP_LT || opcode == OP_LE || opcode == OP_EQ || opcode == OP_NOT ||
           opcode_has(opcode, TRAIT_CONVERSION);
}

START_TEST(ops_stay_within_their_intervals)
{
    Random random = {1};
    for (size_t done = 0; done < CASE_COUNT;) {
        Opcode opcode;
        Type from, to;
        if (!random_op(&random, &opcode, &from, &to))
            continue;
        Operand left = random_operand(&random, from), right = random_operand(&random, from);
        Interval claimed = range_of(opcode, from, to, left.range, right.range);
        Interval seen = EMPTY_INTERVAL;
        for (size_t i = 0; i < left.count * right.count; i++) {
            int64_t result = result_of(opcode, from, to, left.values[i % left.count],
                                       right.values[i / left.count]);
            seen = interval_join(seen, (Interval){result, result});
        }
        bool must_be_tight =
            is_always_tight(opcode) && left.is_complete && right.is_complete && from != TYPE_I64;
        if (!interval_within(seen, claimed) || (must_be_tight && !interval_within(claimed, seen)))
            ck_abort_msg("case %zu: %s on %s gives %" PRId64 "..%" PRId64 ", not %" PRId64
                         "..%" PRId64,
                         done, opcode_table[opcode].name, type_name(from), seen.low, seen.high,
                         claimed.low, claimed.high);
        done++;
    }
}
END_TEST

START_TEST(arcs_cut_intervals_exactly)
{
    Random random = {2};
    for (size_t done = 0; done < CASE_COUNT; done++) {
        Arc arc = {random_integer(&random, TYPE_I8), random_integer(&random, TYPE_I8)};
        Interval range = random_operand(&random, TYPE_I8).range, seen = EMPTY_INTERVAL;
        for (int64_t value = range.low; value <= range.high; value++)
            if (arc.first <= arc.last ? arc.first <= value && value <= arc.last
                                      : arc.first <= value || value <= arc.last)
                seen = interval_join(seen, (Interval){value, value});
        Interval claimed = interval_on_arc(TYPE_I8, range, arc);
        if (claimed.low != seen.low || claimed.high != seen.high)
            ck_abort_msg("case %zu", done);
    }
}
END_TEST

/* x := if x < 100 then x + 1 else x */
static Interval count_to_a_hundred(void *calls, Interval from)
{
    ++*(int *)calls;
    Interval below = interval_meet(from, (Interval){INT64_MIN, 99});
    return (Interval){below.low + 1, below.high + 1};
}

START_TEST(widening_ends_and_narrows_again)
{
    int calls = 0;
    Interval range = interval_fixed_point((Interval){0, 0}, interval_of_type(TYPE_I32),
                                          count_to_a_hundred, &calls);
    ck_assert_int_eq(range.low, 0);
    ck_assert_int_eq(range.high, 100);
    ck_assert_int_le(calls, 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, ops_stay_within_their_intervals);
    tcase_add_test(tests, arcs_cut_intervals_exactly);
    tcase_add_test(tests, widening_ends_and_narrows_again);
}
