/* When two runs give the same answer. */
#include <string.h>

#include "driver/measure/answer.h"
#include "tests/unit.h"

static const struct {
    const char *given, *expected;
    bool is_close; /* with rounding allowed */
} DIFFERENT[] = {
    {"x = 1.24\n", "x = 1.23\n", true},
    {"x = 1.25\n", "x = 1.23\n", false},
    {" 9.9999999999999995e-001 a", " 1.0000000000000000e+000 a", true},
    {" 1.0001000000000000e-020", " 1.0000000000000000e-020", false},
    {"7  -0.00", "7   0.00", true},
    {"  9.99", " 10.00", true},
    {"1000000001", "1000000000", false},
    {"21.00", "11.00", false},
    {"1.00 a", "1.00 b", false},
    {"1.00\n", "1.00", false},
    {"", "\n", false},
};

static Arena *arena;

static void open_arena(void)
{
    arena = arena_create();
}

static void close_arena(void)
{
    arena_destroy(arena);
}

static const char *difference(const char *given, const char *expected, bool allows_rounding)
{
    return find_difference(arena, &(Answer){given, strlen(given), 0},
                           &(Answer){expected, strlen(expected), 0}, allows_rounding);
}

START_TEST(only_rounding_is_allowed)
{
    ck_assert_ptr_null(difference(DIFFERENT[_i].given, DIFFERENT[_i].given, false));
    ck_assert_ptr_nonnull(difference(DIFFERENT[_i].given, DIFFERENT[_i].expected, false));
    ck_assert(DIFFERENT[_i].is_close ==
              !difference(DIFFERENT[_i].given, DIFFERENT[_i].expected, true));
}
END_TEST

START_TEST(says_where_they_part)
{
    ck_assert_pstr_eq(difference("a\nbc\nd", "a\nbx\nd", false),
                      "line 2 of the output has 'bc' in place of 'bx'");
    ck_assert_pstr_eq(difference("a\n", "a\nb\n", false),
                      "line 2 of the output has nothing in place of 'b'");
    ck_assert_pstr_eq(find_difference(arena, &(Answer){"", 0, 7}, &(Answer){"", 0, 0}, false),
                      "the exit status is 7 in place of 0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_arena, close_arena);
    tcase_add_loop_test(tests, only_rounding_is_allowed, 0, (int)COUNT_OF(DIFFERENT));
    tcase_add_test(tests, says_where_they_part);
}
