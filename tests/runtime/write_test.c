/* The formats of write. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/runtime/harness.h"

static const char *written(int32_t file)
{
    vpc_reset(file);
    const char *text = rest_of(file);
    vpc_rewrite(file);
    return text;
}

static const struct {
    double value;
    int32_t width, fraction_digits;
    const char *text;
} reals[] = {
    {1.5, 24, -1, " 1.5000000000000000e+000$"},
    {0.1, 30, -1, " 1.0000000000000001000000e-001$"},
    {-0.125, 1, -1, "-1.3e-001$"},
    {9.96, 9, -1, " 1.0e+001$"},
    {-0.0, 10, -1, " 0.00e+000$"},
    {DBL_MAX, 12, -1, " 1.7977e+308$"},
    {DBL_TRUE_MIN, 12, -1, " 4.9407e-324$"},
    {0.125, 1, 2, "0.13$"},
    {-2.5, 4, 0, "  -3$"},
    {0.5, 1, 0, "1$"},
    {1.005, 1, 2, "1.01$"},
    {2.675, 10, -1, " 2.68e+000$"},
    {9.995, 1, 2, "10.00$"},
    {1.00499999999999, 1, 2, "1.00$"},
    {0.1, 1, 20, "0.10000000000000001000$"},
    {999.996, 8, 2, " 1000.00$"},
    {0.0051, 1, 2, "0.01$"},
    {0.0009, 1, 2, "0.00$"},
    {-0.004, 5, 2, " 0.00$"},
    {1e23, 1, 1, "99999999999999992000000.0$"},
    {INFINITY, 6, 2, "  +Inf$"},
    {-INFINITY, 1, -1, "-Inf$"},
    {-NAN, 5, -1, "  Nan$"},
};

START_TEST(halves_go_away_from_zero)
{
    start();
    int32_t file = scratch_file(VPC_TEXT);
    vpc_write_fixed(file, reals[_i].value, reals[_i].width, reals[_i].fraction_digits);
    ck_assert_str_eq(written(file), reals[_i].text);
    vpc_finish();
}
END_TEST

/* What is written in the default width reads back as the same value. */
START_TEST(seventeen_digits_identify_a_value)
{
    start();
    int32_t file = scratch_file(VPC_TEXT);
    uint64_t mantissa = (UINT64_C(1) << 53) - 1;
    for (int exponent = -1074; exponent <= 971; exponent++) {
        double value = ldexp((double)mantissa, exponent);
        vpc_write_real(file, value, 24);
        ck_assert_double_eq(strtod(written(file), NULL), value);
        mantissa = (mantissa * 6364136223846793005U + 1) >> 11 | UINT64_C(1) << 52;
    }
    vpc_finish();
}
END_TEST

START_TEST(numbers_outgrow_a_field_and_words_are_cut)
{
    start();
    int32_t file = scratch_file(VPC_TEXT);
    vpc_write_integer(file, INT64_MIN, 3);
    vpc_write_integer(file, 0, 3);
    vpc_write_boolean(file, true, 5);
    vpc_write_boolean(file, false, 2);
    vpc_write_string(file, "planet", 6, 4);
    vpc_write_char(file, 'x', 2);
    ck_assert_str_eq(written(file), "-9223372036854775808  0 truefaplan x$");
    vpc_finish();
}
END_TEST

START_TEST(page_ends_an_open_line)
{
    start();
    int32_t file = scratch_file(VPC_TEXT);
    vpc_write_page(file);
    vpc_write_char(file, 'a', 1);
    vpc_write_page(file);
    vpc_write_page(file);
    ck_assert_str_eq(written(file), "\fa$\f\f$");
    vpc_finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, halves_go_away_from_zero, 0, sizeof reals / sizeof reals[0]);
    tcase_add_test(tests, seventeen_digits_identify_a_value);
    tcase_add_test(tests, numbers_outgrow_a_field_and_words_are_cut);
    tcase_add_test(tests, page_ends_an_open_line);
}
