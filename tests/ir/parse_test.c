/* Each error of the parser, with its place. */
#include <pthread.h>

#include "tests/ir/harness.h"

typedef struct {
    const char *text, *error;
} Refusal;

static const Refusal bad_files[] = {
    {"", "1:1: error: IR text begins with the line 'vir 1'"},
    {"vir 2\n\xff", "1:5: error: this is version 2 of the IR text, and this vpc reads version 1; "
                    "use a later vpc, or emit the text again"},
    {"vir", "1:4: error: expected an integer, found the end of the file"},
    {"vir 1 var", "1:7: error: expected the end of the line, found 'var'"},
    {"vir 1\n", "2:1: error: there is no main routine"},
    {"vir 1\nmain @m() {\nblock {}", "2:11: error: this '{' is never closed"},
};

static const Refusal bad_declarations[] = {
    {"}", "2:1: error: expected a declaration, found '}'"},
    {"\x80", "2:1: error: the byte 0x80 may only be in a string or a comment"},
    {"main @n() {}", "3:1: error: there is already a main routine"},
    {"var @m: i8", "3:6: error: '@m' is already defined"},
    {"var %a: i8", "2:5: error: expected a name that begins with '@', found '%a'"},
    {"var @a i8", "2:8: error: expected ':', found 'i8'"},
    {"var @a: int", "2:9: error: expected a type, found 'int'"},
    {"var @a: ref", "2:9: error: only a parameter can have the type 'ref'"},
    {"var @a: [1..2] [*] i8", "2:16: error: this dimension cannot be open"},
    {"var @a: [1..2147483648] i8", "2:13: error: 2147483648 is not in -2147483648..2147483647"},
    {"record $r { .a: $r }", "2:17: error: '$r' is not defined here"},
    {"record $r { .a: i8, .a: i8 }", "2:21: error: '.a' is already defined"},
    {"constant @s = 1", "2:15: error: expected a string, found '1'"},
    {"constant @s = \"a", "2:17: error: the string has no closing quote"},
    {"constant @s = \"\\n\"", "2:16: error: expected \", \\ or two hexadecimal digits after \\"},
    {"source \"\\00\"", "2:8: error: only a constant may hold a zero byte"},
    {"source \"a\" if",
     "2:12: error: expected 'for', 'while', 'repeat' or 'recursion', found 'if'"},
    {"source \"a\" for in \"m\"\nsource \"a\"", "3:8: error: another source loop has the id \"a\""},
    {"routine @f() from \"a\" {}", "2:19: error: no source loop has the id \"a\""},
    {"routine @f() in @f {}", "2:17: error: '@f' is not defined here"},
    {"routine @f() at 1:2 {}", "2:17: error: expected a string, found '1'"},
};

static const char declarations[] = "record $r { .x: i32 }\nvar @r: $r\nvar @x: i32";

static const Refusal bad_ops[] = {
    {"greater 1, 2", "6:1: error: expected an op, found 'greater'"},
    {"add 1", "6:6: error: expected ',' and another operand, found the end of the line"},
    {"add 1, 2, 3", "6:9: error: expected the end of the line, found ','"},
    {"neg x", "6:5: error: expected a value, found 'x'"},
    {"neg 128:i8", "6:5: error: 128 is not in -128..127"},
    {"neg 1:f64", "6:7: error: this number cannot have the type 'f64'"},
    {"neg 1e39:f32", "6:5: error: 1e39 is too large for f32"},
    {"%a = neg %a", "6:10: error: '%a' is not defined here"},
    {"block { %a = neg 1 }\nneg %a", "7:5: error: '%a' is not defined here"},
    {"%a = neg 1\nblock { %a = neg 1 }", "7:9: error: '%a' is already defined"},
    {"%a, %b = neg 1", "6:10: error: this 'neg' has 1 result, not 2"},
    {"%a* = neg 1", "6:1: error: '%a' is marked as varying, but is uniform"},
    {"add @x, @x", "6:1: error: 'add' cannot take a value of type 'ref'"},
    {"select true, @m, @m", "6:1: error: 'select' cannot take a value of type 'routine'"},
    {"while carrying (%p = @x) {}", "6:1: error: 'while' cannot take a value of type 'ref'"},
    {"narrow 1", "6:9: error: expected '->' and a type, found the end of the line"},
    {"load @r", "6:1: error: 'load' needs a reference to a scalar"},
    {"element @x, 1", "6:1: error: 'element' needs a reference to an array"},
    {"field @x, .x", "6:1: error: 'field' needs a record or a union"},
    {"field @r, .y", "6:11: error: '.y' is not defined here"},
    {"service beep()", "6:9: error: expected a service, found 'beep'"},
    {"choose 1, 2", "6:8: error: expected a choice, such as 'less' or 'last', found '1'"},
    {"block ^b {}\nexit ^b", "7:6: error: '^b' is not defined here"},
    {"jump @x 1", "6:6: error: '@x' is not a routine"},
    {"switch 1 { case 2..1 {} }", "6:20: error: 1 is not in 2..9223372036854775807"},
    {"  add 1, 2.0", "6:3: error: add: an operand has the wrong type"},
};

static void assert_refused(const char *text, const char *error)
{
    ck_assert_str_eq(refusal_of(text), arena_format(arena, "t.vir:%s", error));
}

START_TEST(a_bad_file_is_refused)
{
    assert_refused(bad_files[_i].text, bad_files[_i].error);
}
END_TEST

START_TEST(a_bad_declaration_is_refused)
{
    assert_refused(program_text(bad_declarations[_i].text, ""), bad_declarations[_i].error);
}
END_TEST

START_TEST(a_bad_op_is_refused)
{
    assert_refused(program_text(declarations, bad_ops[_i].text), bad_ops[_i].error);
}
END_TEST

static const char *nest(const char *opening, const char *middle, const char *closing, int depth)
{
    Text text = {.arena = arena};
    for (int i = -depth; i <= depth; i++)
        text_add(&text, i < 0 ? opening : i == 0 ? middle : closing);
    return text_string(&text);
}

static void *nest_deeply(void *unused)
{
    const char *limit = "the nesting is deeper than 50000 levels";
    parse(program_text("", nest("block {", "", "}", MAX_TEXT_NESTING)));
    ck_assert(strstr(refusal_of(program_text("", nest("block {", "", "}", 1000000))), limit));
    const char *array = arena_format(arena, "var @a: %s", nest("[1..1]", "i8", "", 1000000));
    ck_assert(strstr(refusal_of(program_text(array, "")), limit));
    return unused;
}

START_TEST(nesting_has_a_limit)
{
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, (size_t)256 << 20), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, nest_deeply, NULL), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
}
END_TEST

START_TEST(the_nesting_of_routines_has_a_limit)
{
    Text text = {.arena = arena};
    text_add(&text, "routine @0() {}\n");
    for (int i = 0; i <= MAX_TEXT_ROUTINE_NESTING; i++)
        text_format(&text, "routine @%d() in @%d {}\n", i + 1, i);
    assert_refused(program_text(text_string(&text), ""),
                   "2003:20: error: routines are nested deeper than 2000 levels");
}
END_TEST

START_TEST(the_nesting_of_records_has_a_limit)
{
    Text text = {.arena = arena};
    text_add(&text, "record $0 {}\n");
    for (int i = 0; i < MAX_TEXT_NESTING / 2; i++)
        text_format(&text, "record $%d { .x: [1..1] $%d }\n", i + 1, i);
    assert_refused(program_text(text_string(&text), ""),
                   "25002:8: error: the nesting is deeper than 50000 levels");
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_loop_test(tests, a_bad_file_is_refused, 0, COUNT_OF(bad_files));
    tcase_add_loop_test(tests, a_bad_declaration_is_refused, 0, COUNT_OF(bad_declarations));
    tcase_add_loop_test(tests, a_bad_op_is_refused, 0, COUNT_OF(bad_ops));
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, the_nesting_of_routines_has_a_limit);
    tcase_add_test(tests, the_nesting_of_records_has_a_limit);
}
