/* How sharp the precise ranges are. Each case asks for `first - second`, or for `first` alone, just
 * before the op on the line that ends in `; here`. */
#include <string.h>

#include "analyses/range.h"
#include "ir/text/parse.h"
#include "tests/unit.h"

#define LOW INT32_MIN
#define HIGH INT32_MAX
#define SMALL_N "check_range %n, 0, 100 else \"\"\n"
#define HERE "service write_line(2) ; here\n"

static const struct {
    const char *code, *first, *second;
    Interval expected;
} cases[] = {
    {"for %i = 1 to %n {\n" HERE "}", "n", "i", {0, HIGH - 1}},
    {SMALL_N "for %i = 1 to %n {\n %f = add %i, 1\n for %j = %f to %n {\n" HERE "}\n}",
     "j",
     "i",
     {1, 99}},
    {"%c = lt %k, %n\n if %c {\n" HERE "}", "k", "n", {(int64_t)LOW - HIGH, -1}},
    {"%f = add %k, 1\n %c = le %f, %n\n if %c {\n" HERE "}",
     "k",
     "n",
     {(int64_t)LOW - HIGH, (int64_t)HIGH - LOW}},
    {"%c = lt %k, 10\n %s = select %c, 10, %k\n" HERE, "s", NULL, {10, HIGH}},
    {"%c = lt %k, %n\n %s = select %c, %k, %n\n" HERE, "s", "n", {(int64_t)LOW - HIGH, 0}},
    {"%d = sub %k, 5\n %c = ule %d, 3\n if %c {\n" HERE "}", "k", NULL, {5, 8}},
    {"switch %k {\n case 3, 7..9 {\n" HERE "}\n else {\n}\n}", "k", NULL, {3, 9}},
    {"block ^out {\n %c = lt %k, 0\n if %c {\n exit ^out\n}\n" HERE "}", "k", NULL, {0, HIGH}},
    {"for %i = 1 to 100 {\n %c = ne %i, 1\n if %c {\n" HERE "}\n}", "i", NULL, {2, 100}},
    {SMALL_N "check_range %k, 0, %n else \"\"\n %s = add %k, %n\n %m = div %s, 2\n" HERE,
     "m",
     "k",
     {0, 50}},
    {SMALL_N "%r = for %i = 1 to %n carrying (%s = 0) {\n %t = add %s, 3\n yield %t\n}\n" HERE,
     "r",
     NULL,
     {0, 300}},
    {"%r = for %i = 1 to %n carrying (%s = 0) {\n %t = add %s, 3\n yield %t\n}\n" HERE,
     "r",
     NULL,
     {LOW, HIGH}},
    {"%r = while ^done carrying (%i = 0) -> i32 {\n %c = lt %i, 100\n if %c {\n} else {\n exit "
     "^done %i\n}\n"
     "%j = add %i, 1\n yield %j\n}\n" HERE,
     "r",
     NULL,
     {100, 100}},
    {"for %i = 1 to 10 {\n %x = add %i, %k\n %p = element @a, %x\n store %p, 0\n}\n" HERE,
     "k",
     NULL,
     {0, 90}},
    {"for %i = 1 to %n {\n %p = element @a, %k\n store %p, 0\n}\n" HERE, "k", NULL, {LOW, HIGH}},
    {"%r = vector %i = 1 to %n carrying (%s = 0) {\n %c = lt 5, %i\n %t = stop %s if %c\n"
     "%p = element @a, %i\n store %p, 0\n yield %t\n}\n" HERE,
     "n",
     NULL,
     {LOW, HIGH}},
    {"%p = element @a, %k ; here\n store %p, 0\n", "k", NULL, {1, 100}},
    {"%p = element @a, %k ; here\n" SMALL_N "store %p, 0\n", "k", NULL, {LOW, HIGH}},
    {"%p = element @a, %k\n %c = lt %n, 0\n store %p, 0 if %c\n" HERE, "k", NULL, {LOW, HIGH}},
};

static const Value *in_list(const ValueList *values, const char *name)
{
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i]->name && strcmp(values->items[i]->name, name) == 0)
            return values->items[i];
    return NULL;
}

static Linear named(const Module *module, const char *name)
{
    const Value *value = NULL;
    FOR_EACH_NESTED_OP(op, module->main->body) {
        value = value ? value : in_list(&op->results, name);
        value = value ? value : in_list(&op->parent->arguments, name);
    }
    ck_assert_ptr_nonnull(value);
    return linear_atom(value);
}

static const Op *marked_op(const Module *module, const Source *source)
{
    size_t offset = (size_t)(strstr(source->text, "; here") - source->text);
    const Op *op = module->main->body->first;
    while (op->location.line != source_location(source, offset).line)
        op = op_next_nested(op, module->main->body);
    return op;
}

START_TEST(range_is_as_expected)
{
    Arena *arena = arena_create();
    const char *text = arena_format(arena,
                                    "vir 1\nvar @a: [1..100] i32\nmain @m() {\n"
                                    "%%n = service read_integer(1)\n"
                                    "%%k = service read_integer(1)\n%s\n}\n",
                                    cases[_i].code);
    const Source *source = source_create(arena, "case.vir", text, strlen(text));
    Diagnostics diagnostics = {.arena = arena, .stream = stderr};
    Module *module = parse_module(arena, &diagnostics, source);
    ck_assert_ptr_nonnull(module);

    Linear form = named(module, cases[_i].first);
    if (cases[_i].second) {
        Linear second = named(module, cases[_i].second);
        linear_add(&form, &second, -1);
    }
    Analyses analyses = analyses_open(module);
    analyses.precise.range = true;
    Interval range;
    ck_assert(linear_range(&analyses, &form, marked_op(module, source), &range));
    ck_assert_int_eq(range.low, cases[_i].expected.low);
    ck_assert_int_eq(range.high, cases[_i].expected.high);
    analyses_close(&analyses);
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, range_is_as_expected, 0, (int)COUNT_OF(cases));
}
