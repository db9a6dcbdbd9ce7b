/* The corners that docs/ir.md spells out. tests/ir/programs has the full tables. */
#include <math.h>

#include "ir/evaluate.h"
#include "support/arena.h"
#include "tests/unit.h"

static const struct {
    Opcode opcode;
    Type type;
    int64_t left, right, result;
} integer_cases[] = {
    {OP_ADD, TYPE_I8, 127, 1, -128},
    {OP_MUL, TYPE_I32, 65536, 65536, 0},
    {OP_ABS, TYPE_I64, INT64_MIN, 0, INT64_MIN},
    {OP_DIV, TYPE_I32, -7, 2, -3},
    {OP_DIV, TYPE_I32, 7, 0, 0},
    {OP_DIV, TYPE_I32, INT32_MIN, -1, INT32_MIN},
    {OP_DIV, TYPE_I64, INT64_MIN, -1, INT64_MIN},
    {OP_REM, TYPE_I32, -7, 2, -1},
    {OP_REM, TYPE_I64, INT64_MIN, -1, 0},
    {OP_MOD, TYPE_I32, -7, 5, 3},
    {OP_MOD, TYPE_I32, -7, 0, 0},
    {OP_UDIV, TYPE_I8, -2, 2, 127},
    {OP_UREM, TYPE_I16, -1, 10, 5},
    {OP_SHL, TYPE_I16, 1, 31, -32768},
    {OP_SHR, TYPE_I8, -128, 7, -1},
    {OP_USHR, TYPE_I8, -128, 7, 1},
    {OP_NOT, TYPE_MASK, 1, 0, 0},
    {OP_NOT, TYPE_MASK, 0, 0, 1},
};

static Scalar integer(int64_t value)
{
    return (Scalar){.integer = value};
}

static Scalar real(double value)
{
    return (Scalar){.real = value};
}

START_TEST(integers_wrap_and_never_fail)
{
    Scalar result =
        evaluate_arithmetic(integer_cases[_i].opcode, integer_cases[_i].type,
                            integer(integer_cases[_i].left), integer(integer_cases[_i].right));
    ck_assert_int_eq(result.integer, integer_cases[_i].result);
}
END_TEST

START_TEST(min_and_max_give_the_right_operand_when_undecided)
{
    ck_assert_double_eq(evaluate_arithmetic(OP_MIN, TYPE_F64, real(NAN), real(1)).real, 1);
    ck_assert_double_nan(evaluate_arithmetic(OP_MAX, TYPE_F64, real(1), real(NAN)).real);
    ck_assert(signbit(evaluate_arithmetic(OP_MAX, TYPE_F64, real(0.0), real(-0.0)).real));
    ck_assert(!signbit(evaluate_arithmetic(OP_MIN, TYPE_F64, real(-0.0), real(0.0)).real));
}
END_TEST

START_TEST(each_result_is_rounded_to_its_type)
{
    ck_assert_double_eq(evaluate_arithmetic(OP_ADD, TYPE_F32, real(0x1p24), real(1)).real, 0x1p24);
    ck_assert_double_eq(evaluate_conversion(OP_TO_REAL, TYPE_F64, TYPE_F32, real(0.1)).real, 0.1F);
}
END_TEST

START_TEST(comparisons_know_nan_and_signs)
{
    for (Opcode opcode = OP_EQ; opcode <= OP_LE; opcode++)
        ck_assert(evaluate_comparison(opcode, TYPE_F64, real(NAN), real(NAN)) == (opcode == OP_NE));
    ck_assert(evaluate_comparison(OP_EQ, TYPE_F64, real(0.0), real(-0.0)));
    ck_assert(evaluate_comparison(OP_LT, TYPE_I8, integer(-1), integer(1)));
    ck_assert(!evaluate_comparison(OP_ULT, TYPE_I8, integer(-1), integer(1)));
}
END_TEST

START_TEST(conversions_cut_and_round)
{
    ck_assert_int_eq(evaluate_conversion(OP_NARROW, TYPE_I32, TYPE_I8, integer(200)).integer, -56);
    ck_assert_int_eq(evaluate_conversion(OP_ZERO_EXTEND, TYPE_I8, TYPE_I32, integer(-1)).integer,
                     255);
    ck_assert_int_eq(evaluate_conversion(OP_TRUNCATE, TYPE_F64, TYPE_I32, real(-2.9)).integer, -2);
    ck_assert_int_eq(evaluate_conversion(OP_ROUND, TYPE_F64, TYPE_I32, real(-2.5)).integer, -3);
    ck_assert_int_eq(
        evaluate_conversion(OP_ROUND, TYPE_F64, TYPE_I32, real(nextafter(0.5, 0))).integer, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, integers_wrap_and_never_fail, 0, COUNT_OF(integer_cases));
    tcase_add_test(tests, min_and_max_give_the_right_operand_when_undecided);
    tcase_add_test(tests, each_result_is_rounded_to_its_type);
    tcase_add_test(tests, comparisons_know_nan_and_signs);
    tcase_add_test(tests, conversions_cut_and_round);
}
