#include "analyses/lanes.h"
#include "tests/ir/harness.h"

/* Each ends in a load of %p. */
static const struct {
    const char *ops;
    AccessKind kind;
    int64_t stride;
} accesses[] = {
    {"%p = element @a, %n\n load %p", ACCESS_UNIFORM, 0},
    {"%j = add %i, %n\n %p = element @a, %j\n load %p", ACCESS_ASCENDING, 4},
    {"%j = sub %n, %i\n %p = element @a, %j\n load %p", ACCESS_DESCENDING, -4},
    {"%j = not %i\n %k = neg %j\n %p = element @a, %k\n load %p", ACCESS_ASCENDING, 4},
    {"%j = shl %i, 2\n %k = sub %j, %i\n %p = element @a, %k\n load %p", ACCESS_STRIDED, 12},
    {"%r = element @grid, %i\n %p = element %r, %i\n load %p", ACCESS_STRIDED, 44},
    {"%w = sign_extend %i -> i64\n %j = narrow %w -> i32\n %p = element @a, %j\n load %p",
     ACCESS_ASCENDING, 4},
    {"%j = mul %n, %i\n %p = element @a, %j\n load %p", ACCESS_STRIDED, 0},
    {"%j = mul %i, 1073741825\n %p = element @a, %j\n load %p", ACCESS_STRIDED, 0},
    {"%j = mul %i, %i\n %p = element @a, %j\n load %p", ACCESS_LIST, 0},
    {"%b = narrow %i -> i8\n %j = sign_extend %b -> i32\n %p = element @a, %j\n load %p",
     ACCESS_LIST, 0},
    {"%j = add %k0, 1\n %p = element @a, %j\n load %p if %odd", ACCESS_PACKED, 4},
    {"%p = element @a, %k0\n load %p", ACCESS_LIST, 4},
    {"%j = add %k0, %i\n %p = element @a, %j\n load %p if %odd", ACCESS_LIST, 0},
};

START_TEST(accesses_have_their_kinds)
{
    const char *ops = accesses[_i].ops, *load = strstr(ops, "load");
    const Module *module = parse(program_text(
        "var @a: [1..100] i32\nvar @grid: [1..10] [1..10] i32\nvar @n: i32",
        arena_format(arena,
                     "%%n = load @n\n"
                     "%%total = vector %%i = 1 to 10 carrying (%%s = 0) {\n"
                     "%%bit = and %%i, 1\n %%odd = ne %%bit, 0\n %%s1, %%k0 = count %%s if %%odd\n"
                     "%.*s %%x = %s\n yield %%s1\n}",
                     (int)(load - ops), ops, load)));
    const Op *vector = module->main->body->last->previous;
    const Op *access = op_region(vector, 0)->last->previous;
    const Lanes *lanes = lanes_analyze(arena, vector, LAYOUT_64_BIT);
    ck_assert_int_eq(access_kind(lanes, access), accesses[_i].kind);
    ck_assert_int_eq(lane_form(lanes, op_operand(access, 0)).stride, accesses[_i].stride);
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_loop_test(tests, accesses_have_their_kinds, 0, COUNT_OF(accesses));
}
