#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "support/process.h"
#include "tests/unit.h"

START_TEST(a_folder_goes_with_all_that_it_holds)
{
    Arena *arena = arena_create();
    TemporaryFolder *folder = temporary_folder_create(arena);
    ck_assert_ptr_nonnull(temporary_write(folder, "bytes", "a\0b", 3));
    size_t length;
    ck_assert_mem_eq(temporary_read(folder, "bytes", &length), "a\0b", 4);
    ck_assert_uint_eq(length, 3);
    ck_assert_ptr_null(temporary_read(folder, "missing", &length));

    ProcessResult made = process_run_tool(folder, (const char *[]){"mktemp", "-d", NULL});
    ck_assert_ptr_eq(strstr(made.output, folder->path), made.output);
    temporary_folder_remove(folder);
    ck_assert_int_ne(access(folder->path, F_OK), 0);
    arena_destroy(arena);
}
END_TEST

START_TEST(arguments_meet_no_shell)
{
    Arena *arena = arena_create();
    TemporaryFolder *folder = temporary_folder_create(arena);
    ProcessResult result = process_run_tool(folder, (const char *[]){"echo", "$HOME; 'a' *", NULL});
    temporary_folder_remove(folder);
    ck_assert(process_succeeded(result));
    ck_assert_str_eq(result.output, "$HOME; 'a' *\n");
    arena_destroy(arena);
}
END_TEST

START_TEST(each_ending_is_told_apart)
{
    ck_assert_int_eq(process_run_program((const char *[]){"/no/such/program", NULL}).error, ENOENT);
    ck_assert_int_eq(process_run_program((const char *[]){"sh", "-c", "exit 7", NULL}).status, 7);
    ck_assert_int_eq(process_run_program((const char *[]){"sh", "-c", "kill $$", NULL}).signal,
                     SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_folder_goes_with_all_that_it_holds);
    tcase_add_test(tests, arguments_meet_no_shell);
    tcase_add_test(tests, each_ending_is_told_apart);
}
