/* The templates of messages. */
#include "tests/runtime/harness.h"

/* For the values -7, 1 and the bits of 0.1. */
static const char *const templates[][2] = {
    {"{0} and {1}", "-7 and 1"},
    {"{2:real}", "0.1"},
    {"{1:char}", "chr(1)"},
    {"{1=false,true} {0=a,b} {1=only}", "true -7 1"},
    {"%s%n {3} {0:what} {} {0=a", "%s%n {3} {0:what} {} {0=a"},
    {"{{0} {", "{0} {"},
};

START_TEST(values_are_put_in)
{
    start();
    ASSERT_FAILS(vpc_raise(templates[_i][0], -7, 1, 0x3FB999999999999A), templates[_i][1]);
    vpc_finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, values_are_put_in, 0, sizeof templates / sizeof templates[0]);
}
