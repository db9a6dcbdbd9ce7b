/* Temporary and named files, and their handles. */
#include <string.h>
#include <unistd.h>

#include "tests/runtime/harness.h"

/* Inlined, its variable would live across the setjmp() of a test. */
__attribute__((noinline)) static int32_t start_with_file(const char *const *path)
{
    vpc_start(1, path, catch_error, NULL);
    int32_t file = vpc_create_file("data", 4, VPC_TEXT, false);
    vpc_bind_file(file, 1);
    return file;
}

/* Some fit the window, some straddle it and some are larger. */
static const size_t component_sizes[] = {0, 1, 12, 40000, 100000};

START_TEST(components_come_back_at_every_reset)
{
    static unsigned char component[100000];
    size_t size = component_sizes[_i];
    start();
    int32_t file = scratch_file((int64_t)size);
    for (int index = 1; index <= 9; index++)
        vpc_put(file, memset(component, index, size), size);

    for (int pass = 0; pass < 2; pass++) {
        vpc_reset(file);
        vpc_get(file);
        for (int index = 2; index <= 9; index++) {
            ck_assert(vpc_fill_buffer(file, component, size));
            ck_assert(!vpc_fill_buffer(file, component, size));
            ck_assert(!vpc_at_end(file));
            ck_assert(size == 0 || (component[0] == index && component[size - 1] == index));
            vpc_get(file);
        }
        ck_assert(vpc_at_end(file));
    }
    vpc_finish();
}
END_TEST

START_TEST(local_files_form_a_stack)
{
    start();
    int32_t outer = vpc_create_file("a", 1, VPC_TEXT, true);
    int32_t kept = vpc_trim_local_files(INT32_MAX);
    int32_t inner = 0;
    for (int count = 0; count < 5000; count++) {
        inner = vpc_create_file("b", 1, VPC_TEXT, true);
        vpc_rewrite(inner);
        vpc_write_line(inner);
    }
    ck_assert_int_eq(vpc_trim_local_files(kept), 1);
    vpc_rewrite(outer);
    ASSERT_FAILS(vpc_rewrite(inner), "the file variable no longer exists");
    vpc_finish();
}
END_TEST

START_TEST(a_named_file_outlives_the_program)
{
    char name[] = "/tmp/vpc test XXXXXX";
    close(mkstemp(name));
    const char *path = name;
    int32_t file = start_with_file(&path);
    vpc_rewrite(file);
    vpc_write_integer(file, 42, 1);
    ASSERT_FAILS(vpc_fail("stop"), "stop");
    vpc_finish();

    file = start_with_file(&path);
    ASSERT_FAILS(vpc_write_line(file), "file 'data' has been neither reset nor rewritten");
    ck_assert_str_eq(rest_of(file), "42$");
    vpc_reset(file);
    ck_assert_str_eq(rest_of(file), "42$");
    int32_t numbers = vpc_create_file("numbers", 7, 4, false);
    vpc_bind_file(numbers, 1);
    vpc_reset(numbers);
    ASSERT_FAILS(vpc_get(numbers), "file 'numbers' ends in the middle of a component");
    vpc_finish();
    unlink(name);
}
END_TEST

START_TEST(a_missing_file_is_named)
{
    const char *path = "no/such/file";
    int32_t file = start_with_file(&path);
    ASSERT_FAILS(vpc_reset(file),
                 "cannot open file 'data' (no/such/file): No such file or directory");
    ASSERT_FAILS(vpc_rewrite(file),
                 "cannot create file 'data' (no/such/file): No such file or directory");
    vpc_finish();
}
END_TEST

START_TEST(a_full_disk_is_an_error)
{
    const char *path = "/dev/full";
    int32_t file = start_with_file(&path);
    vpc_rewrite(file);
    vpc_write_line(file);
    ASSERT_FAILS(vpc_finish(), "cannot write file 'data' (/dev/full): No space left on device");
    vpc_finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, components_come_back_at_every_reset, 0,
                        sizeof component_sizes / sizeof component_sizes[0]);
    tcase_add_test(tests, local_files_form_a_stack);
    tcase_add_test(tests, a_named_file_outlives_the_program);
    tcase_add_test(tests, a_missing_file_is_named);
    tcase_add_test(tests, a_full_disk_is_an_error);
}
