/* The printer, and the way back through the parser. */
#include "ir/builder.h"
#include "tests/ir/harness.h"

/* As the printer writes it, with every clause that ties code to its source. */
static const char canonical[] =
    "vir 1\n"
    "\n"
    "union $0 { .0: i32, .x: f64, .x.1: [-1..1] mask }\n"
    "record $r { .rest: $0 }\n"
    "record $r.1 { }\n"
    "\n"
    "source \"f/1\" repeat in \"f\" at \"a \\\"\\\\\\0a\\ff.pas\":3:4 to 9\n"
    "source \"f\" recursion in \"f\" at unknown to 0\n"
    "source \"f/2\" for in \"f\" at unknown to 0 with no_vector at unknown, tile(8) at \"a\":1:2\n"
    "\n"
    "var @f: $r\n"
    "constant @0 = \"\\00;\\7f\"\n"
    "\n"
    "routine @f.1(%x: i32, %0: ref [*] $r.1) -> i32, mask growth 7 from \"f\" at \"a.pas\":2:1 {\n"
    "  var %x.1: i8\n"
    "  %x.2 = while ^0 -> i32 fallback keeps_checks tested from \"f/1\", \"f\" at 3:4 {\n"
    "    if true at \"b.inc\":1:2 {\n"
    "      exit ^0 %x at unknown\n"
    "    }\n"
    "    yield at 9:1\n"
    "  }\n"
    "  yield %x.2, false at 10:1\n"
    "}\n"
    "\n"
    "main @m() at unknown {\n"
    "  vector %i* = 9 to 1 step -2 safe 4 at \"a.pas\":5:6 {\n"
    "  }\n"
    "  for %j = 1 to 9 asserted parallel sequential at unknown {\n"
    "  }\n"
    "  fork @h(0:i64, 9:i64, inf) exclusive from \"f/2\" at unknown\n"
    "}\n"
    "\n"
    "routine @h(%first: i64, %last: i64, %work: f64) in @m at unknown {\n"
    "}\n"
    "\n"
    "routine @g(%x.2: routine) in @f.1 at \"a.pas\":1:1 {\n"
    "  %1 = call %x.2(%x.1) -> f32 at 1:2\n"
    "  switch %x at 1:3 {\n"
    "    case {\n"
    "    }\n"
    "    case -3..-1, 5 else {\n"
    "    }\n"
    "  }\n"
    "}\n";

START_TEST(canonical_text_prints_as_it_is)
{
    ck_assert_str_eq(printed(parse(canonical), false), canonical);
}
END_TEST

static void assert_round_trip(const char *path)
{
    const Module *module = parse_source(source_read(arena, path));
    for (int omit = 0; omit <= 1; omit++) {
        const char *text = printed(module, omit);
        ck_assert_msg(strcmp(printed(parse(text), omit), text) == 0, "%s changed", path);
    }
}

START_TEST(every_program_round_trips)
{
    for_each_program(assert_round_trip);
}
END_TEST

START_TEST(one_routine_prints_without_its_ties)
{
    Text text = {.arena = arena};
    print_routine(&text, parse(canonical)->routines.items[0],
                  (PrintOptions){.omit_locations = true});
    ck_assert_str_eq(text_string(&text), "routine @f.1(%x: i32, %0: ref [*] $r) -> i32, mask {\n"
                                         "  var %x.1: i8\n"
                                         "  %x.2 = while ^0 -> i32 fallback keeps_checks tested {\n"
                                         "    if true {\n"
                                         "      exit ^0 %x\n"
                                         "    }\n"
                                         "  }\n"
                                         "  yield %x.2, false\n"
                                         "}\n");
}
END_TEST

static void assert_bits_survive(Type type, Scalar scalar)
{
    Module *module = parse(program_text("", ""));
    Builder builder = builder_before(module->main->body->first);
    Value *constant = type_is_real(type) ? constant_real(module, type, scalar.real)
                                         : constant_integer(module, type, scalar.integer);
    build_binary(&builder, OP_EQ, constant, constant);
    const Value *again = op_operand(parse(printed(module, false))->main->body->first, 0);
    ck_assert_int_eq(again->type, type);
    ck_assert_int_eq(again->constant.integer, constant->constant.integer);
}

/* Every sign and exponent, with fractions that include 0 and those of both kinds of NaN. */
START_TEST(constants_keep_their_bits)
{
    const uint64_t fractions[] = {0, 1, UINT64_C(1) << 51, UINT64_C(0x9e3779b97f4a7)};
    for (uint64_t high = 0; high < 1 << 12; high++) {
        Scalar scalar = {.integer = (int64_t)(high << 52 | fractions[_i])};
        assert_bits_survive(TYPE_F64, scalar);
        assert_bits_survive((Type)(high % TYPE_F64), scalar);
        assert_bits_survive(TYPE_F32, scalar);
        destroy_arena();
        create_arena();
    }
}
END_TEST

START_TEST(strings_keep_every_byte)
{
    unsigned char bytes[256];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)i;
    Module *module = parse(program_text("", ""));
    variable_create_constant(module, "all", bytes, sizeof bytes);
    module->main->location.file = arena_copy(arena, bytes + 1, sizeof bytes - 1);

    const Module *again = parse(printed(module, false));
    ck_assert_mem_eq(again->globals.items[0]->contents, bytes, sizeof bytes);
    ck_assert_str_eq(again->main->location.file, module->main->location.file);
}
END_TEST

START_TEST(handwritten_text_is_located_in_itself)
{
    const Module *module = parse("; first\r\nvir 1\r\nmain @m() {\r  %total.3 = neg 1 ; why\n}");
    const Op *op = module->main->body->first;
    ck_assert_str_eq(op->location.file, "t.vir");
    ck_assert_uint_eq(op->location.line, 4);
    ck_assert_uint_eq(op->location.column, 3);
    ck_assert_str_eq(op_result(op, 0)->name, "total");
}
END_TEST

START_TEST(indentation_is_capped)
{
    enum { DEPTH = 2000 };
    Text ops = {.arena = arena};
    for (int i = 0; i < 2 * DEPTH; i++)
        text_add(&ops, i < DEPTH ? "block {" : "}");
    const char *text = printed(parse(program_text("", text_string(&ops))), true);
    ck_assert_uint_lt(strlen(text), (size_t)200 * DEPTH);
    ck_assert(strcmp(printed(parse(text), true), text) == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_test(tests, canonical_text_prints_as_it_is);
    tcase_add_test(tests, every_program_round_trips);
    tcase_add_test(tests, one_routine_prints_without_its_ties);
    tcase_add_loop_test(tests, constants_keep_their_bits, 0, 4);
    tcase_add_test(tests, strings_keep_every_byte);
    tcase_add_test(tests, handwritten_text_is_located_in_itself);
    tcase_add_test(tests, indentation_is_capped);
}
