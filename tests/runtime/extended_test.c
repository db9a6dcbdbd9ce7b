/* The maths functions of 80-bit reals, against the C library's. */
#include <float.h>
#include <math.h>

#include "tests/runtime/harness.h"

#ifdef __x86_64__
START_TEST(exp_is_close_over_its_whole_range)
{
    for (int step = -30000; step <= 30000; step++) {
        long double x = step * 0.373L;
        ck_assert(fabsl(vpc_exp_extended(x) / expl(x) - 1) <= 2 * LDBL_EPSILON);
    }
    ck_assert(vpc_exp_extended(0) == 1 && vpc_exp_extended(-INFINITY) == 0);
    ck_assert(isinf(vpc_exp_extended(12000)) && isnan(vpc_exp_extended(NAN)));
}
END_TEST

START_TEST(sin_and_cos_take_any_angle)
{
    const long double angles[] = {0, 0.1L, -2, 7.5L, 0x1p63L, -1e4000L};
    for (size_t i = 0; i < sizeof angles / sizeof angles[0]; i++) {
        ck_assert(fabsl(vpc_sin_extended(angles[i]) - sinl(angles[i])) <= LDBL_EPSILON);
        ck_assert(fabsl(vpc_cos_extended(angles[i]) - cosl(angles[i])) <= LDBL_EPSILON);
    }
}
END_TEST
#endif

void add_tests(TCase *tests)
{
#ifdef __x86_64__
    tcase_add_test(tests, exp_is_close_over_its_whole_range);
    tcase_add_test(tests, sin_and_cos_take_any_angle);
#else
    (void)tests;
#endif
}
