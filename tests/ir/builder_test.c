/* The builder, the cloner and the edits, judged by the text of what they leave. */
#include "ir/clone.h"
#include "ir/loop.h"
#include "ir/verify.h"
#include "tests/ir/harness.h"

static Module *parse_main(const char *declarations, const char *ops)
{
    return parse(program_text(declarations, ops));
}

static void assert_becomes(Module *module, const char *declarations, const char *ops)
{
    Violation violation;
    ck_assert_msg(verify_module(module, &violation), "%s", violation.message);
    ck_assert_str_eq(printed(module, true), printed(parse_main(declarations, ops), true));
}

START_TEST(the_builder_infers_types_and_what_varies)
{
    Module *module = parse_main("var @a: [1..9] f32", "");
    Builder outside = builder_before(module->main->body->first);
    Value *one = constant_integer(module, TYPE_I32, 1);
    Op *vector = build_vector(&outside, one, constant_integer(module, TYPE_I32, 9), 1,
                              constant_integer(module, TYPE_I32, UNLIMITED_LENGTH));
    Value *sum = loop_add_carried(vector, constant_zero(module, TYPE_F32));

    Builder body = builder_at_end(loop_body(vector), outside.location);
    Value *array = module->globals.items[0]->reference;
    Value *first = build_load(&body, build_element(&body, array, one));
    Value *own = build_load(&body, build_element(&body, array, loop_index(vector)));
    Op *reduce = build_reduce(&body, OP_ADD, sum, own, build_binary(&body, OP_LT, first, own));
    build_yield(&body, reduce->results.items, 1);

    ck_assert(own->varying && !first->varying);
    assert_becomes(module, "var @a: [1..9] f32",
                   "%0 = vector %1 = 1 to 9 carrying (%2 = 0.0:f32) {\n"
                   "  %3 = element @a, 1\n  %4 = load %3\n  %5 = element @a, %1\n  %6 = load %5\n"
                   "  %7 = lt %4, %6\n  %8 = reduce add %2, %6 if %7\n  yield %8\n}");
}
END_TEST

START_TEST(the_cases_of_a_switch_are_sorted)
{
    Module *module = parse_main("", "");
    Builder builder = builder_before(module->main->body->first);
    const Case cases[] = {{7, 9, 0}, {1, 1, 1}, {3, 3, 0}};
    Op *op = build_switch(&builder, constant_zero(module, TYPE_I32), (Cases){cases, 3}, 2);
    for (size_t i = 0; i < op->regions.count; i++) {
        Builder arm = builder_at_end(op_region(op, i), builder.location);
        build_yield(&arm, NULL, 0);
    }
    assert_becomes(module, "", "switch 0 { case 3, 7..9 {} case 1 {} }");
}
END_TEST

START_TEST(a_copy_has_its_own_values_and_exits)
{
    const char *search = "while ^w carrying (%i = 1) -> i32 tested {\n"
                         "  %j = add %i, 1\n  if true { exit ^w %j }\n  yield %j\n}\n";
    Module *module = parse_main("", arena_format(arena, "%%a = %s", search));
    Op *original = module->main->body->first;
    Builder builder = builder_after(original);
    clone_op(&builder, &(Cloner){.arena = arena}, original);
    assert_becomes(module, "", arena_format(arena, "%%a = %s%%a.1 = %s", search, search));
}
END_TEST

START_TEST(a_copy_varies_as_its_new_place_says)
{
    Module *module = parse_main("", "for %i = 1 to 9 {\n%x = add %i, 1\n%y = add 2, 1\n}\n"
                                    "vector %j = 1 to 9 {}");
    Op *loop = module->main->body->first, *vector = loop->next;
    Cloner cloner = {.arena = arena};
    cloner_substitute(&cloner, loop_index(loop), loop_index(vector));
    Builder builder = builder_before(loop_body(vector)->last);
    clone_contents(&builder, &cloner, loop_body(loop));
    op_erase(loop);
    assert_becomes(module, "", "vector %j = 1 to 9 {\n%x* = add %j, 1\n%y = add 2, 1\n}");
}
END_TEST

START_TEST(uses_follow_replacement_and_erasure)
{
    Module *module = parse_main("", "%a = neg 1\n%b = neg 2\n%c = add %a, %a\n%d = neg %b");
    Op *a = module->main->body->first, *b = a->next;
    value_replace_uses(op_result(a, 0), op_result(b, 0));
    ck_assert_ptr_null(op_result(a, 0)->uses);
    op_erase(a);
    assert_becomes(module, "", "%b = neg 2\n%c = add %b, %b\n%d = neg %b");
    op_erase(b->next);
    ck_assert(value_has_one_use(op_result(b, 0)));
}
END_TEST

START_TEST(a_carried_value_goes_with_all_its_faces)
{
    Module *module =
        parse_main("", "%x, %y = for %i = 1 to 2 carrying (%a = 1, %b = 2.0) { yield %a, %b }");
    loop_remove_carried(module->main->body->first, 0);
    assert_becomes(module, "", "%y = for %i = 1 to 2 carrying (%b = 2.0) { yield %b }");
}
END_TEST

START_TEST(what_the_main_routine_cannot_reach_is_removed)
{
    const char *kept = "var @used: i32\nroutine @called() { clear @used }\n";
    const char *dead = "var @unused: i32\nroutine @dead() {\ncall @dead()\nclear @unused\n}";
    Module *module = parse_main(arena_format(arena, "%s%s", kept, dead), "call @called()");
    ck_assert(module_remove_unused(module));
    assert_becomes(module, kept, "call @called()");
    ck_assert(!module_remove_unused(module));
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_test(tests, the_builder_infers_types_and_what_varies);
    tcase_add_test(tests, the_cases_of_a_switch_are_sorted);
    tcase_add_test(tests, a_copy_has_its_own_values_and_exits);
    tcase_add_test(tests, a_copy_varies_as_its_new_place_says);
    tcase_add_test(tests, uses_follow_replacement_and_erasure);
    tcase_add_test(tests, a_carried_value_goes_with_all_its_faces);
    tcase_add_test(tests, what_the_main_routine_cannot_reach_is_removed);
}
