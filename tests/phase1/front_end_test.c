/* Programs that are better generated or tabulated than kept as files: very deep ones, those whose
 * bytes matter, and one for each extension that ends the parse. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "phase1/check/check.h"
#include "phase1/parse/parse.h"
#include "support/text.h"
#include "tests/unit.h"

enum { STACK_BYTES = 256 << 20 };

typedef struct {
    Arena *arena;
    const Source *source;
    const PascalProgram *program;
    size_t error_count;
    const char *messages;
} Outcome;

static void *run_front_end(void *argument)
{
    Outcome *outcome = argument;
    char *messages = NULL;
    size_t length = 0;
    Diagnostics diagnostics = {outcome->arena, .stream = open_memstream(&messages, &length)};
    Compilation compilation = {outcome->arena, &diagnostics, &(Phase1Options){0},
                               .program = outcome->source};
    const ProgramSyntax *syntax =
        parse_source(&compilation, outcome->source, find_dialect(STANDARD_AUTO));
    outcome->program = syntax ? check_program(&compilation, syntax) : NULL;
    outcome->error_count = diagnostics.error_count;
    (void)fclose(diagnostics.stream);
    outcome->messages = arena_copy(outcome->arena, messages, length);
    free(messages);
    return NULL;
}

static Outcome read_program(Arena *arena, const char *text, size_t length)
{
    Outcome outcome = {arena, .source = source_create(arena, "test.pas", text, length)};
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_front_end, &outcome), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    ck_assert_int_eq(pthread_attr_destroy(&attributes), 0);
    return outcome;
}

static void expect_one_error(Outcome outcome, const char *words)
{
    ck_assert_msg(outcome.error_count == 1 && strstr(outcome.messages, words),
                  "wanted one error with \"%s\", got: %.900s", words, outcome.messages);
}

/* A program is `start`, `opening` many times, `middle`, `closing` as many times, and `end`. */
typedef struct {
    const char *start, *opening, *middle, *closing, *end;
    int accepted_depth;
} Nest;

static const Nest NESTS[] = {
    {"begin n := ", "(", "1", ")", " end.", 9000},
    {"begin n := 1", " + 1", "", "", " end.", 9000},
    {"begin n := ", "abs(", "1", ")", " end.", 9000},
    {"begin if ", "not ", "true", "", " then end.", 9000},
    {"begin new(p); p", "^.next", " := nil", "", " end.", 4000},
    {"", "begin ", "", " end", ".", 9000},
    {"begin ", "while true do ", "", "", " end.", 9000},
    {"begin n := 1; ", "if n = 1 then else ", "", "", " end.", 9000},
    {"begin new(p); with p^", ", p^", "", "", " do end.", 900},
    {"a: ", "array [1..1] of ", "char", "", "; begin end.", 9000},
    {"a: array [1..1", ", 1..1", "", "", "] of char; begin end.", 9000},
    {"a: ", "record r: ", "char", " end", "; begin end.", 900},
    {"a: record ", "case char of 'a': (", "", ")", " end; begin end.", 9000},
    {"", "procedure q; ", "", "begin end; ", "begin end.", 900},
    {"procedure q", "(procedure q", "", ")", "; begin end; begin end.", 900},
};

static Outcome read_nest(Arena *arena, Nest nest, int depth)
{
    Text text = {.arena = arena};
    text_add(&text, "program deep; type link = ^cell; cell = record next: link end; "
                    "var n: integer; p: link; ");
    text_add(&text, nest.start);
    for (int i = 0; i < depth; i++)
        text_add(&text, nest.opening);
    text_add(&text, nest.middle);
    for (int i = 0; i < depth; i++)
        text_add(&text, nest.closing);
    text_add(&text, nest.end);
    return read_program(arena, text.bytes, text.length);
}

START_TEST(nesting_is_accepted_below_the_limit_and_refused_above)
{
    Arena *arena = arena_create();
    Nest nest = NESTS[_i];
    Outcome accepted = read_nest(arena, nest, nest.accepted_depth);
    ck_assert_msg(accepted.program && !accepted.error_count, "%.900s", accepted.messages);
    expect_one_error(read_nest(arena, nest, 2 * nest.accepted_depth), "than the limit of");
    expect_one_error(read_nest(arena, nest, 200000), "than the limit of");
    arena_destroy(arena);
}
END_TEST

static const struct {
    const char *text, *feature;
} EXTENSIONS[] = {
    {"begin end.", "a program without a heading"},
    {"unit u; interface implementation end.", "a unit"},
    {"{$mode objfpc} program p; begin end.", "the directive '{$mode}'"},
    {"program p; (*$IFDEF x*) begin end.", "the directive '{$ifdef}'"},
    {"program p; {$I more.inc} begin end.", "the directive '{$i}'"},
    {"program p; label done; begin end.", "a label that is a name"},
    {"program p; const c: real = 1; begin end.", "a typed constant"},
    {"program p; const c = 2 * 3; begin end.", "an expression in place of a constant"},
    {"program p; const c = chr(9); begin end.", "an expression in place of a constant"},
    {"program p; const c = $ff; begin end.", "a hexadecimal number"},
    {"program p; const c = #13; begin end.", "a '#' character code"},
    {"program p; type t = string[20]; begin end.", "the type 'string'"},
    {"program p; type t = array of real; begin end.", "a dynamic or open array"},
    {"program p; type t = procedure; begin end.", "a procedural type"},
    {"program p; type t = class n: real end; begin end.", "a class or object"},
    {"program p; var f: file; begin end.", "an untyped file"},
    {"program p; var n: real = 1; begin end.", "an initial value for a variable"},
    {"program p; procedure q(const n: real); begin end; begin end.", "a 'const' parameter"},
    {"program p; procedure q(out n: real); begin end; begin end.", "an 'out' or 'constref'"},
    {"program p; procedure q(n: real = 1); begin end; begin end.", "a default parameter"},
    {"program p; procedure q; inline; begin end; begin end.", "a routine modifier"},
    {"program p; begin writeln() end.", "an empty pair of parentheses"},
    {"program p; begin case 1 of 1..2: end end.", "a range of case constants"},
    {"program p; begin case 1 of 1: q else r end end.", "an 'else' part in a 'case'"},

    {"program p; begin for n in s do end.", "a 'for ... in' loop"},
    {"program p; begin try n := 1 finally end end.", "exception handling"},
    {"program p; begin n += 1 end.", "an assignment with an operator"},
    {"program p; begin n := 2 ** 3 end.", "the operator '**'"},
    {"program p; begin n := 1 shl 3 end.", "a bit operator"},
    {"program p; begin n := @m end.", "taking an address"},
    {"program p; begin n := f(1)^ end.", "selecting from the result"},
};

START_TEST(an_extension_is_refused_by_name)
{
    Arena *arena = arena_create();
    const char *text = EXTENSIONS[_i].text;
    expect_one_error(read_program(arena, text, strlen(text)), EXTENSIONS[_i].feature);
    arena_destroy(arena);
}
END_TEST

START_TEST(any_bytes_pass_through_strings_and_comments)
{
    static const char text[] = "\xef\xbb\xbfprogram p;\r{ \xff\0 }\fbegin\r\n"
                               "\twrite('\xe9''\0%n\\')\rend.\x1a";
    Arena *arena = arena_create();
    Outcome outcome = read_program(arena, text, sizeof text - 1);
    ck_assert_str_eq(outcome.messages, "");
    const Statement *call = outcome.program->block->body->statements.items[0];
    const Expression *string = call->call->arguments.items[0].value;
    ck_assert_uint_eq(call->span.start.line, 3);
    ck_assert_int_eq(string->type->index->high, 6);
    ck_assert_mem_eq(string->constant.string, "\xe9'\0%n\\", 6);
    arena_destroy(arena);
}
END_TEST

START_TEST(a_binary_file_gets_one_error)
{
    static const char text[] = "\0\0\0\1\2\0binary";
    Arena *arena = arena_create();
    expect_one_error(read_program(arena, text, sizeof text - 1), "a zero byte");
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, nesting_is_accepted_below_the_limit_and_refused_above, 0,
                        COUNT_OF(NESTS));
    tcase_add_loop_test(tests, an_extension_is_refused_by_name, 0, COUNT_OF(EXTENSIONS));
    tcase_add_test(tests, any_bytes_pass_through_strings_and_comments);
    tcase_add_test(tests, a_binary_file_gets_one_error);
}
