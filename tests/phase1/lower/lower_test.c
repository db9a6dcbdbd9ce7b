/* What lowering tells the report, and the shapes that phase 2 counts on. */
#include <string.h>

#include "ir/verify.h"
#include "phase1/lower/lowering.h"
#include "phase1/phase1.h"
#include "runtime/runtime.h"
#include "support/text.h"
#include "tests/unit.h"

/* Phase 1 may not include the run-time library, so it has these numbers itself. */
_Static_assert((int)HANDLE_OF_INPUT == VPC_INPUT && (int)HANDLE_OF_OUTPUT == VPC_OUTPUT &&
                   (int)SIZE_OF_TEXT_COMPONENT == VPC_TEXT,
               "lowering and the run-time library disagree");

static Module *lower(Arena *arena, const char *program)
{
    Diagnostics diagnostics = {.arena = arena, .stream = stderr};
    const Source *source = source_create(arena, "test.pas", program, strlen(program));
    Module *module = compile_pascal(arena, &diagnostics, source, &(Phase1Options){0});
    ck_assert_ptr_nonnull(module);
    Violation violation;
    ck_assert_msg(verify_module(module, &violation), "%s", violation.message);
    return module;
}

START_TEST(loops_and_recursions_are_registered)
{
    Arena *arena = arena_create();
    const Module *module = lower(arena, "program p(output);\n"
                                        "procedure odd; forward;\n"
                                        "procedure even; begin odd end;\n"
                                        "procedure odd; begin even end;\n"
                                        "procedure apply(procedure q); begin q end;\n"
                                        "procedure again; begin apply(again) end;\n"
                                        "procedure once;\n"
                                        "  procedure once; begin repeat until true end;\n"
                                        "begin apply(once); while false do\n"
                                        "  repeat until true end;\n"
                                        "begin even; again; once end.\n");
    Text text = {.arena = arena};
    for (size_t i = 0; i < module->source_loops.count; i++) {
        const SourceLoop *loop = module->source_loops.items[i];
        text_format(&text, "%s %s %u-%u\n", loop->id, source_loop_kind_name(loop->kind),
                    loop->location.line, loop->end_line);
    }
    ck_assert_str_eq(text_string(&text), "odd/0 recursion 4-4\n"
                                         "even/0 recursion 3-3\n"
                                         "apply/0 recursion 5-5\n"
                                         "again/0 recursion 6-6\n"
                                         "once.2/1 repeat 8-8\n"
                                         "once/1 while 9-10\n"
                                         "once/2 repeat 10-10\n");
    arena_destroy(arena);
}
END_TEST

/* How many ops of a kind some statements become. */
static const struct {
    const char *statements;
    Opcode opcode;
    size_t count;
} shapes[] = {
    {"if i > 0 then goto 1; if i < 0 then goto 2; 1: i := 1; 2:", OP_WHILE, 0},
    {"1: i := i + 1; 2: if i < 5 then goto 1; if i < 9 then goto 2", OP_SWITCH, 0},
    {"if i > 0 then goto 2; 1: i := 1; 2: if i < 0 then goto 1", OP_SWITCH, 1},
    {"a[3] := a[10]", OP_CHECK_RANGE, 0},
    {"a[small] := 0", OP_CHECK_RANGE, 1},
    {"for k := 1 to 10 do i := k", OP_LOAD, 0},
    {"small := 5", OP_NARROW, 0},
    {"if i in [1..500, 900] then", OP_LOAD, 1},
    {"s := s * [2..i]", OP_FOR, 0},
};

START_TEST(statements_keep_their_shape)
{
    Arena *arena = arena_create();
    const char *statements = shapes[_i].statements;
    const Module *module = lower(
        arena,
        arena_format(arena,
                     "program p(output); %s var i: integer; small, k: 1..10; s: set of 1..9;"
                     "a: array [1..10] of real; procedure start; begin i := 0; small := 1; s := [];"
                     "a[1] := 0 end; begin start; %s end.",
                     strstr(statements, "goto") ? "label 1, 2;" : "", statements));
    size_t count = 0;
    FOR_EACH_NESTED_OP(op, module->main->body)
        count += op->opcode == shapes[_i].opcode;
    ck_assert_uint_eq(count, shapes[_i].count);
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, loops_and_recursions_are_registered);
    tcase_add_loop_test(tests, statements_keep_their_shape, 0, COUNT_OF(shapes));
}
