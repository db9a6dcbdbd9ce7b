/* The ranges of a small routine, in words. */
#include <string.h>

#include "analyses/print/ranges.h"
#include "ir/text/parse.h"
#include "tests/unit.h"

static const char program[] = "vir 1\n"
                              "var @seed: i32\n"
                              "main @pairs() {\n"
                              "  %n = service read_integer(1)\n"
                              "  check_range %n, 0, 100 else \"\"\n"
                              "  for %i = 1 to %n {\n"
                              "    %next = add %i, 1\n"
                              "    for %j = %next to %n {\n"
                              "      store @seed, %j\n"
                              "    }\n"
                              "  }\n"
                              "}\n";

START_TEST(names_have_numeric_and_symbolic_ranges)
{
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena, .stream = stderr};
    const Source *source = source_create(arena, "pairs.vir", program, strlen(program));
    Analyses analyses = analyses_open(parse_module(arena, &diagnostics, source));
    analyses.precise.range = true;
    Text text = {.arena = arena};
    print_ranges(&text, &analyses);
    ck_assert_str_eq(text_string(&text), "ranges in pairs\n"
                                         "  seed (always): 0..100\n"
                                         "  n (line 4): any; later 0..100\n"
                                         "  i (line 6): 1..100; i <= n\n"
                                         "  next (line 7): 2..101; next = i + 1\n"
                                         "  j (line 8): 2..100; j >= i + 1; j <= n\n");
    analyses_close(&analyses);
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, names_have_numeric_and_symbolic_ranges);
}
