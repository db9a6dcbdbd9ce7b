/* What the printed matrices leave out, and nests of three loops. */
#include "analyses/matrix.h"
#include "tests/ir/harness.h"

static const char ARRAYS[] = "var @a: [0..99] i32\nvar @c: [0..9] [0..9] [0..9] i32";

static Analyses analyses_of(const char *ops)
{
    Analyses analyses = analyses_open(parse(program_text(ARRAYS, ops)));
    analyses.precise.subscript = true;
    return analyses;
}

START_TEST(an_access_depends_on_the_checks_before_it)
{
    Analyses analyses = analyses_of("for %i = 0 to 99 {\n"
                                    "  %p = element @a, %i\n"
                                    "  %x = load %p\n"
                                    "  check_range %x, 0, 99 else \"\"\n"
                                    "  %q = element @a, %x\n"
                                    "  %y = load %q\n"
                                    "}");
    Matrix matrix = matrix_of_loop(&analyses, arena, analyses.module->main->body->first);
    ck_assert_uint_eq(matrix.nodes.count, 3);
    ck_assert_uint_eq(matrix_entry(&matrix, 0, 1), 1U << DEPENDENCE_VALUE);
    ck_assert_uint_eq(matrix_entry(&matrix, 1, 2), 1U << DEPENDENCE_CHECK);
    ck_assert_uint_eq(matrix_entry(&matrix, 1, 0), 0);
    analyses_close(&analyses);
}
END_TEST

/* c[i, j, k] := c[i, j - 1, k + 2], in which k counts down by 2. */
START_TEST(a_vector_has_a_distance_in_steps_for_each_loop)
{
    Analyses analyses = analyses_of("for %i = 0 to 9 { for %j = 1 to 9 {\n"
                                    "  for %k = 7 to 0 step -2 {\n"
                                    "    %plane = element @c, %i\n"
                                    "    %above = sub %j, 1\n"
                                    "    %right = add %k, 2\n"
                                    "    %r = element %plane, %above\n"
                                    "    %p = element %r, %right\n"
                                    "    %x = load %p\n"
                                    "    %s = element %plane, %j\n"
                                    "    %q = element %s, %k\n"
                                    "    store %q, %x\n"
                                    "  }\n} }");
    DependenceList list = nest_dependences(&analyses, arena, analyses.module->main->body->first);
    ck_assert_uint_eq(list.count, 1);
    ck_assert(list.items[0].source.writes && list.items[0].solution.proved);
    ck_assert_uint_eq(list.items[0].vectors.count, 1);
    const DistanceVector *vector = &list.items[0].vectors.items[0];
    const int64_t expected[] = {0, 1, 1};
    ck_assert_uint_eq(vector->count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_int_eq(vector->items[i].low, expected[i]);
        ck_assert_int_eq(vector->items[i].high, expected[i]);
    }
    analyses_close(&analyses);
}
END_TEST

/* c[0, j, i] := c[0, j - 1, i], where only the `stop` keeps i within the row. */
START_TEST(a_vector_region_that_stops_may_plan_more_than_its_arrays_hold)
{
    Analyses analyses = analyses_of("%plane = element @c, 0\n"
                                    "for %j = 1 to 9 {\n"
                                    "  %above = sub %j, 1\n"
                                    "  %r = element %plane, %above\n"
                                    "  %s = element %plane, %j\n"
                                    "  %n = vector %i = 0 to 99 carrying (%done = 0) {\n"
                                    "    %key = element @a, %i\n"
                                    "    %k = load %key\n"
                                    "    %ends = eq %k, 0\n"
                                    "    %more = stop %done if %ends\n"
                                    "    %p = element %r, %i\n"
                                    "    %x = load %p\n"
                                    "    %q = element %s, %i\n"
                                    "    store %q, %x\n"
                                    "    yield %more\n"
                                    "  }\n}");
    const Op *loop = analyses.module->main->body->last->previous;
    ck_assert_ptr_nonnull(first_carried_dependence(&analyses, arena, loop, (ValueList){0}));
    analyses_close(&analyses);
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_test(tests, an_access_depends_on_the_checks_before_it);
    tcase_add_test(tests, a_vector_has_a_distance_in_steps_for_each_loop);
    tcase_add_test(tests, a_vector_region_that_stops_may_plan_more_than_its_arrays_hold);
}
