/* Text as it comes from outside: line ends, numbers, and input that is typed as it is asked for. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "tests/runtime/harness.h"

/* Makes a descriptor one end of a pipe, and returns the other. A read that would wait fails. */
static int redirect(int descriptor)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(fcntl(ends[0], F_SETFL, O_NONBLOCK), 0);
    ck_assert_int_eq(dup2(ends[descriptor], descriptor), descriptor);
    close(ends[descriptor]);
    return ends[1 - descriptor];
}

static void type(int keyboard, const char *text)
{
    ck_assert_int_eq(write(keyboard, text, strlen(text)), (ssize_t)strlen(text));
}

static void start_with_input(const char *text)
{
    int keyboard = redirect(STDIN_FILENO);
    type(keyboard, text);
    close(keyboard);
    start();
}

static const char *const texts[][2] = {
    {"", ""},
    {"a\r\n\r\nb\rc\n", "a$$b$c$"},
    {"no end", "no end$"},
    {"a\r", "a$"},
    {"\xEF\xBB\xBFx\n", "x$"},
    {"\xEF\xBB\xBF", ""},
    {"\xEF\xBB", "\xEF\xBB$"},
};

START_TEST(lines_end_in_any_convention)
{
    start_with_input(texts[_i][0]);
    ck_assert_str_eq(rest_of(VPC_INPUT), texts[_i][1]);
    vpc_finish();
}
END_TEST

START_TEST(numbers_follow_any_blanks)
{
    start_with_input("\xEF\xBB\xBF+12\r\n\r\n\t-2147483648 000000000000007 1.5E+2,3");
    ck_assert_int_eq(vpc_read_integer(VPC_INPUT), 12);
    ck_assert_int_eq(vpc_read_integer(VPC_INPUT), INT32_MIN);
    ck_assert_double_eq(vpc_read_real(VPC_INPUT), 7);
    ck_assert_double_eq(vpc_read_real(VPC_INPUT), 150);
    ck_assert_str_eq(rest_of(VPC_INPUT), ",3$");
    ASSERT_FAILS(vpc_read_integer(VPC_INPUT), "read past the end of file 'input'");
    ASSERT_FAILS(vpc_at_line_end(VPC_INPUT), "eoln at the end of file 'input'");
    vpc_finish();
}
END_TEST

START_TEST(a_point_needs_digits_on_one_side)
{
    start_with_input(".5 5. -.25 5.e2 1.5");
    ck_assert_double_eq(vpc_read_real(VPC_INPUT), 0.5);
    ck_assert_double_eq(vpc_read_real(VPC_INPUT), 5);
    ck_assert_double_eq(vpc_read_real(VPC_INPUT), -0.25);
    ck_assert_double_eq(vpc_read_real(VPC_INPUT), 500);
    ck_assert_int_eq(vpc_read_integer(VPC_INPUT), 1);
    ASSERT_FAILS(vpc_read_real(VPC_INPUT), "'.5' in file 'input' is not a real number");
    vpc_finish();
}
END_TEST

START_TEST(a_bad_number_is_quoted)
{
    start_with_input("-x\033 2147483648 -.e5 2e+ 1e999 "
                     "1234567890123456789012345678901234567890123");
    ASSERT_FAILS(vpc_read_integer(VPC_INPUT), "'-x?' in file 'input' is not an integer");
    ASSERT_FAILS(vpc_read_integer(VPC_INPUT),
                 "'2147483648' in file 'input' is too large for an integer");
    ASSERT_FAILS(vpc_read_real(VPC_INPUT), "'-.e5' in file 'input' is not a real number");
    ASSERT_FAILS(vpc_read_real(VPC_INPUT), "'2e+' in file 'input' is not a real number");
    ASSERT_FAILS(vpc_read_real(VPC_INPUT),
                 "'1e999' in file 'input' is too large for a real number");
    ASSERT_FAILS(vpc_read_integer(VPC_INPUT), "'1234567890123456789012345678901234567890...' in "
                                              "file 'input' is too large for an integer");
    vpc_finish();
}
END_TEST

START_TEST(input_is_lazy_and_prompts_come_first)
{
    int keyboard = redirect(STDIN_FILENO);
    int screen = redirect(STDOUT_FILENO);
    start();
    vpc_reset(VPC_INPUT);
    vpc_write_string(VPC_OUTPUT, "n? ", 3, 3);
    type(keyboard, "5\r");
    ck_assert_int_eq(vpc_read_integer(VPC_INPUT), 5);
    vpc_read_line(VPC_INPUT);

    char shown[8] = "";
    ck_assert_int_eq(read(screen, shown, sizeof shown), 3);
    ck_assert_str_eq(shown, "n? ");
    type(keyboard, "\nx");
    ck_assert_int_eq(vpc_read_char(VPC_INPUT, 0), 'x');
    vpc_finish();
}
END_TEST

START_TEST(a_closed_pipe_is_an_error)
{
    close(redirect(STDOUT_FILENO));
    start();
    vpc_write_line(VPC_OUTPUT);
    ASSERT_FAILS(vpc_finish(), "cannot write file 'output': Broken pipe");
    vpc_finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lines_end_in_any_convention, 0, sizeof texts / sizeof texts[0]);
    tcase_add_test(tests, numbers_follow_any_blanks);
    tcase_add_test(tests, a_point_needs_digits_on_one_side);
    tcase_add_test(tests, a_bad_number_is_quoted);
    tcase_add_test(tests, input_is_lazy_and_prompts_come_first);
    tcase_add_test(tests, a_closed_pipe_is_an_error);
}
