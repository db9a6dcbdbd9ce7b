#include "phase2/pipeline.h"
#include "tests/unit.h"

START_TEST(reads_passes_and_parameters)
{
    Arena *arena = arena_create();
    Pipeline pipeline;
    ck_assert_ptr_null(
        pipeline_parse(arena, pass_table, "vectorize(size = 7), alias,vectorize()", &pipeline));
    ck_assert_uint_eq(pipeline.count, 3);
    ck_assert_str_eq(pipeline.items[1].pass->name, "alias");
    ck_assert_int_eq(pipeline.items[0].parameters[0], 7);
    ck_assert_int_eq(pipeline.items[2].parameters[0],
                     pass_named(pass_table, "vectorize")->parameters[0].standard);
    arena_destroy(arena);
}
END_TEST

START_TEST(default_lists_are_valid)
{
    Arena *arena = arena_create();
    Pipeline pipeline;
    ck_assert_ptr_null(pipeline_parse(arena, pass_table, default_passes(_i), &pipeline));
    ck_assert((pipeline.count == 0) == (_i == 0));
    arena_destroy(arena);
}
END_TEST

static const char *const mistakes[][2] = {
    {"alias,", "there is no pass ''; 'vpc passes' lists them"},
    {"vectorise", "there is no pass 'vectorise'; 'vpc passes' lists them"},
    {"alias range", "',' is missing before 'range' in the list of passes"},
    {"alias(size=1)", "pass 'alias' has no parameter 'size'"},
    {"vectorize(sise=1)", "pass 'vectorize' has no parameter 'sise'; it has 'size', 'nest'"},
    {"vectorize(size)", "'size' of pass 'vectorize' takes a number from 0 to 10000"},
    {"vectorize(size=-1)", "'size' of pass 'vectorize' takes a number from 0 to 10000"},
    {"vectorize(size=1", "')' is missing after the parameters of 'vectorize'"},
};

START_TEST(explains_mistakes)
{
    Arena *arena = arena_create();
    Pipeline pipeline;
    ck_assert_pstr_eq(pipeline_parse(arena, pass_table, mistakes[_i][0], &pipeline),
                      mistakes[_i][1]);
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, reads_passes_and_parameters);
    tcase_add_loop_test(tests, default_lists_are_valid, 0, 3);
    tcase_add_loop_test(tests, explains_mistakes, 0, (int)COUNT_OF(mistakes));
}
