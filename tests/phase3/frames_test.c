#include "phase3/frames.h"
#include "tests/ir/harness.h"

static const char nest[] = "vir 1\n"
                           "routine @outer(%seen: i32, %unseen: i32) {\n"
                           "  var %shared: i32\n"
                           "  var %private: i32\n"
                           "  store %private, %unseen\n"
                           "  call @apply(@middle)\n"
                           "}\n"
                           "routine @middle() in @outer {\n"
                           "  call @inner()\n"
                           "}\n"
                           "routine @inner() in @middle {\n"
                           "  store %shared, %seen\n"
                           "  call @middle()\n"
                           "}\n"
                           "routine @apply(%f: routine) {\n"
                           "  call @helper()\n"
                           "  call %f()\n"
                           "}\n"
                           "routine @helper() in @apply {\n"
                           "}\n"
                           "main @m() {\n"
                           "  var %survivor: i32\n"
                           "  %label = landing {\n"
                           "    call @outer(1, 2)\n"
                           "  }\n"
                           "}\n";

static const Routine *routine_named(const Module *module, const char *name)
{
    size_t i = 0;
    while (strcmp(module->routines.items[i]->value->name, name) != 0)
        i++;
    return module->routines.items[i];
}

static const char *described(const Module *module, const char *name)
{
    const Frame *frame = frame_of(frames_plan(arena, module), routine_named(module, name));
    Text text = {.arena = arena};
    text_format(&text, "%s%s%s%s:", frame->exists ? "frame " : "",
                frame->is_linked ? "linked " : "", frame->is_passed ? "passed " : "",
                frame->has_landing ? "landing " : "");
    for (size_t i = 0; i < frame->members.count; i++)
        text_format(&text, " %s", frame->members.items[i]->name);
    return text_string(&text);
}

START_TEST(frames_hold_only_what_others_reach)
{
    const Module *module = parse(nest);
    ck_assert_str_eq(described(module, "outer"), "frame : shared seen");
    ck_assert_str_eq(described(module, "middle"), "frame linked passed :");
    ck_assert_str_eq(described(module, "inner"), "linked :");
    ck_assert_str_eq(described(module, "apply"), ":");
    ck_assert_str_eq(described(module, "helper"), ":");
    ck_assert_str_eq(described(module, "m"), "frame landing : survivor");
}
END_TEST

static size_t checked_calls(const Module *module, const char *name)
{
    const Frames *frames = frames_plan(arena, module);
    size_t count = 0;
    FOR_EACH_NESTED_OP(op, routine_named(module, name)->body)
        count += op->opcode == OP_CALL && call_may_recurse(frames, op);
    return count;
}

START_TEST(each_cycle_of_calls_has_one_check)
{
    const Module *module = parse(nest);
    ck_assert_uint_eq(checked_calls(module, "middle") + checked_calls(module, "inner"), 1);
    ck_assert_uint_eq(checked_calls(module, "apply"), 1);
    ck_assert_uint_eq(checked_calls(module, "outer") + checked_calls(module, "m"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_test(tests, frames_hold_only_what_others_reach);
    tcase_add_test(tests, each_cycle_of_calls_has_one_check);
}
