/* Each rule of the verifier. Those that text cannot break are broken by editing a valid module. */
#include "ir/builder.h"
#include "ir/loop.h"
#include "ir/verify.h"
#include "tests/ir/harness.h"

typedef struct {
    const char *text, *rule;
} Breach;

static const Breach bad_declarations[] = {
    {"var @a: [5..1] i8", "a dimension needs i32 bounds less than 2^31 apart"},
    {"var @a: [-1..2147483647] i8", "a dimension needs i32 bounds less than 2^31 apart"},
    {"var @a: [1..1000000] [1..1000000] i64", "a shape is too large"},
    {"routine @f() -> i32 {}", "yield: its values do not match the routine's results"},
    {"routine @f() { jump @m 1 }", "jump: it must go to an enclosing routine"},
    {"routine @f() {}\nroutine @g() in @f {}\nroutine @h() { call @g() }",
     "call: an operand is not visible here"},
    {"routine @f(%a: ref [*] i8) { element %a, 1 }",
     "element: an open parameter needs a view first"},
};

static const char declarations[] = "var @x: i32\nvar @a: [1..9] i32\nroutine @f(%n: i32) {}";

static const Breach bad_ops[] = {
    {"call @m()", "the main routine cannot be called"},
    {"yield\nneg 1", "yield: a region must have one terminator, at its end"},
    {"landing {}\nlanding {}", "landing: a routine may have only one"},
    {"eq 1, 1:i64", "eq: an operand has the wrong type"},
    {"neg 1 -> i32", "neg: wrong number of results"},
    {"narrow 1 -> i64", "narrow: it cannot convert between these types"},
    {"sign_extend 1 -> i32", "sign_extend: it cannot convert between these types"},
    {"to_real 1:i8 -> f64", "to_real: it cannot convert between these types"},
    {"round 1.0 -> i16", "round: it cannot convert between these types"},
    {"element @a, 1:i64", "element: an operand has the wrong type"},
    {"view @a, 1 as [*] i32", "view: it needs two bounds for each open dimension"},
    {"allocate [*] i32",
     "allocate: a heap block cannot be open but in one dimension, whose high bound is given"},
    {"disjoint @a, 1", "disjoint: an operand must be a reference"},
    {"load @x if 1", "load: its mask is no mask"},
    {"store @a, 1", "store: it needs a reference to a scalar"},
    {"store @x, 1.0", "store: an operand has the wrong type"},
    {"clear \"text\"", "clear: a constant cannot be written"},
    {"copy @a, @x", "copy: the source is smaller than the target"},
    {"check true, 1, 2, 3, 4 else \"\"", "check: a message takes at most three scalars"},
    {"check_range 1, 1, 2:i64 else \"\"", "check_range: an operand has the wrong type"},
    {"call @f(1.0)", "call: the arguments do not fit the parameters"},
    {"fork @f(1)",
     "call: a fork names a routine that takes i64, i64 and f64 first, and has no result"},
    {"service write_line()", "service: wrong number of operands"},
    {"service write_integer(2, 1, 1)", "service: an operand has the wrong type"},
    {"switch 1 { case 1..3 {} case 3 {} }",
     "switch: its cases must fit the selector and not overlap"},
    {"switch 1:i8 { case 128 {} }", "switch: its cases must fit the selector and not overlap"},
    {"if true -> i32 { yield 1 }", "yield: its values do not match those that are expected"},
    {"block ^b { exit ^b 1 }", "exit: its values do not match those that are expected"},
    {"jump @m 1:i8", "jump: an operand has the wrong type"},
    {"for %i = 1:i8 to 2:i8 {}", "for: its index must be an i32 or an i64"},
    {"for %i = 1 to 2 step 0 {}", "for: its step must be an i32 other than 0"},
    {"reduce add 1, 1", "reduce: it needs a vector region"},
    {"block ^b { vector %i = 1 to 2 { serial { exit ^b } } }",
     "exit: it must leave an enclosing block or while, and no vector region"},
};

/* Inside a vector region that carries %s and yields %t. */
static const Breach bad_vector_ops[] = {
    {"call @f(%i)\n%t = reduce add %s, 1.0", "call: it cannot run in lanes"},
    {"serial { vector %j = 1 to 2 {} }\n%t = reduce add %s, 1.0",
     "vector: vector regions cannot nest"},
    {"%p = element @a, %i\nserial { load %p }\n%t = reduce add %s, 1.0",
     "load: a varying reference cannot enter a serial region"},
    {"%t = reduce min %s, 1.0", "reduce: its states, terms and results do not match"},
    {"%t = choose last %s, %i", "choose: its states, terms and results do not match"},
    {"%t = reduce add %s, %s", "reduce: state must come from the loop and go to the yield alone"},
    {"%t = reduce add %s, 1.0\nneg %t",
     "reduce: state must come from the loop and go to the yield alone"},
    {"for %j = 1 to %i {}\n%t = reduce add %s, 1.0", "for: its bounds cannot vary"},
    {"while ^w { exit ^w }\n%t = reduce add %s, 1.0",
     "exit: lanes leave a while only by an 'if' in its body that holds just the exit"},
    {"%t = add %s, 1.0", "yield: a vector region must end by yielding its new state"},
};

static void assert_broken(const char *text, const char *rule)
{
    ck_assert_str_eq(strstr(refusal_of(text), "error: "), arena_format(arena, "error: %s", rule));
}

START_TEST(declarations_keep_the_rules)
{
    assert_broken(program_text(bad_declarations[_i].text, ""), bad_declarations[_i].rule);
}
END_TEST

START_TEST(ops_keep_the_rules)
{
    assert_broken(program_text(declarations, bad_ops[_i].text), bad_ops[_i].rule);
}
END_TEST

START_TEST(vector_regions_keep_the_rules)
{
    const char *ops = arena_format(arena, "vector %%i = 1 to 9 carrying (%%s = 0.0) {\n%s\n%s",
                                   bad_vector_ops[_i].text, "yield %t\n}");
    assert_broken(program_text(declarations, ops), bad_vector_ops[_i].rule);
}
END_TEST

static const char valid[] = "vir 1\n"
                            "record $r { .x: i32 }\n"
                            "var @r: $r\n"
                            "routine @f(%n: i32) {}\n"
                            "main @m() {\n"
                            "  %p = field @r, .x\n"
                            "  %x = load %p\n"
                            "  check true else \"message\"\n"
                            "  %y = for %i = 1 to %x carrying (%s = 0) { yield %s }\n"
                            "  block {}\n"
                            "}\n";

/* Each of these makes the edit with that number, and returns the rule that it breaks. */

static const char *break_declaration(Module *module, int edit)
{
    Routine *routine = module->routines.items[0];
    ShapeTable *shapes = &module->shapes;
    switch (edit) {
    case 0:
        module->main = NULL;
        return "there is no main routine";
    case 1:
        module->main = routine;
        return "the main routine must be at the top level, with no parameters or results";
    case 2:
        module->globals.items[0]->owner = routine;
        return "a variable does not know its owner";
    case 3:
        variable_create(module, NULL, NULL, shape_scalar(shapes, TYPE_ROUTINE));
        return "this type cannot be in memory";
    case 4:
        variable_create(module, NULL, NULL,
                        shape_open_array(shapes, shape_scalar(shapes, TYPE_I8)));
        return "open dimensions must come first";
    case 5:
        routine_add_result(routine, TYPE_ROUTINE);
        return "a routine cannot return this type";
    default:
        region_argument(routine->body, 0)->varying = true;
        return "a parameter cannot vary";
    }
}

static const char *break_structure(Module *module, int edit)
{
    Op *field = module->main->body->first, *load = field->next;
    Op *block = module->main->body->last->previous;
    switch (edit) {
    case 0:
        op_move_before(load, field);
        return "load: an operand is not visible here";
    case 1:
        op_result(field, 0)->uses = NULL;
        return "load: an operand does not know of its use";
    case 2:
        op_remove_operand(load, 0);
        return "load: wrong number of operands";
    case 3:
        op_add_region(load);
        return "load: wrong number of regions";
    case 4:
        op_set_mask(field, constant_mask(module, true));
        return "field: it cannot have a mask";
    case 5:
        op_region(block, 0)->owner = load;
        return "block: a region does not know its owner";
    case 6:
        load->parent = op_region(block, 0);
        return "field: an op does not know its region";
    default:
        region_erase_ops(op_region(block, 0));
        return "block: a region must have one terminator, at its end";
    }
}

static const char *break_types(Module *module, int edit)
{
    Op *field = module->main->body->first, *load = field->next, *check = load->next;
    Op *loop = check->next, *block = loop->next;
    switch (edit) {
    case 0:
        field->attribute.field = 1;
        return "field: no such field";
    case 1:
        op_result(load, 0)->type = TYPE_I8;
        return "load: the result has the wrong type";
    case 2:
        op_result(load, 0)->varying = true;
        return "load: a value is wrongly marked as varying or uniform";
    case 3:
        load->opcode = OP_ELEMENT;
        op_add_operand(load, loop_first(loop));
        return "element: it needs an array";
    case 4:
        check->attribute.message = NULL;
        return "check: it needs a message";
    case 5:
        loop_carried(loop, 0)->type = TYPE_I8;
        return "for: its carried values do not match their initial values";
    case 6:
        region_add_argument(op_region(block, 0), TYPE_I8, NULL);
        return "block: its regions take no arguments";
    default:
        op_add_result(block, TYPE_ROUTINE, NULL);
        return "block: a reference or a routine cannot pass through it";
    }
}

static void assert_edit_is_found(const char *(*apply)(Module *, int), int edit)
{
    Module *module = parse(valid);
    const char *rule = apply(module, edit);
    Violation violation;
    ck_assert_msg(!verify_module(module, &violation), "not found: %s", rule);
    ck_assert_str_eq(violation.message, rule);
}

START_TEST(broken_declarations_are_found)
{
    assert_edit_is_found(break_declaration, _i);
}
END_TEST

START_TEST(broken_structure_is_found)
{
    assert_edit_is_found(break_structure, _i);
}
END_TEST

START_TEST(broken_types_are_found)
{
    assert_edit_is_found(break_types, _i);
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_loop_test(tests, declarations_keep_the_rules, 0, COUNT_OF(bad_declarations));
    tcase_add_loop_test(tests, ops_keep_the_rules, 0, COUNT_OF(bad_ops));
    tcase_add_loop_test(tests, vector_regions_keep_the_rules, 0, COUNT_OF(bad_vector_ops));
    tcase_add_loop_test(tests, broken_declarations_are_found, 0, 7);
    tcase_add_loop_test(tests, broken_structure_is_found, 0, 8);
    tcase_add_loop_test(tests, broken_types_are_found, 0, 8);
}
