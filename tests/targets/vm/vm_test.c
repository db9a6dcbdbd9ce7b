/* What only the vm does: strip lengths, layouts, counts, poison, and errors that a check missed. */
#include <unistd.h>

#include "targets/vm/vm.h"
#include "tests/ir/harness.h"

static const Machine wide = {.layout = LAYOUT_64_BIT, .register_bytes = 32};
static const Machine narrow = {.layout = LAYOUT_32_BIT, .fixed_lanes = 512};

typedef struct {
    Status status;
    const char *output, *errors;
} Outcome;

typedef struct {
    int descriptor, saved;
    FILE *file;
} Capture;

static Capture start_capture(int descriptor)
{
    Capture capture = {descriptor, dup(descriptor), tmpfile()};
    ck_assert_int_eq(dup2(fileno(capture.file), descriptor), descriptor);
    return capture;
}

static const char *end_capture(Capture capture)
{
    size_t length = (size_t)lseek(capture.descriptor, 0, SEEK_CUR);
    char *text = NEW_ARRAY(arena, char, length + 1);
    ck_assert_int_eq(pread(capture.descriptor, text, length, 0), (ssize_t)length);
    ck_assert_int_eq(dup2(capture.saved, capture.descriptor), capture.descriptor);
    ck_assert_int_eq(close(capture.saved) | fclose(capture.file), 0);
    return text;
}

static Outcome run(const Module *module, VmOptions options)
{
    Capture output = start_capture(STDOUT_FILENO), errors = start_capture(STDERR_FILENO);
    Status status = vm_run(module, &options);
    return (Outcome){status, end_capture(output), end_capture(errors)};
}

/* Runs ops that begin in line 6. They may print an integer by @show, and use the array @a. */
static Outcome run_ops(const char *ops, VmOptions options)
{
    const char *declarations = "var @a: [1..9] i32\n"
                               "routine @show(%x: i32) { %w = sign_extend %x -> i64\n"
                               "service write_integer(2, %w, 2) }";
    const char *text = arena_format(arena, "vir 1\n%s\nmain @m() {\n%s\n}", declarations, ops);
    return run(parse(text), options);
}

static const char *beside(const char *path, const char *suffix)
{
    return arena_format(arena, "%.*s%s", (int)(strlen(path) - strlen(".vir")), path, suffix);
}

static void assert_same_everywhere(const char *path)
{
    const Module *module = parse_source(source_read(arena, path));
    const char *expected = source_read(arena, beside(path, ".out"))->text;
    const char *input = access(beside(path, ".in"), R_OK) == 0 ? beside(path, ".in") : "/dev/null";
    const unsigned lengths[] = {1, 2, 3, 8, 64, VM_MAX_STRIP_LENGTH};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        ck_assert_ptr_nonnull(freopen(input, "r", stdin));
        VmOptions options = {.machine = i % 2 ? &narrow : &wide, .strip_length = lengths[i]};
        ck_assert_msg(strcmp(run(module, options).output, expected) == 0,
                      "%s differs with strips of %u", path, lengths[i]);
    }
}

START_TEST(programs_print_the_same_at_each_strip_length_and_layout)
{
    for_each_program(assert_same_everywhere);
}
END_TEST

/* a[i + 1] := a[i] + 1 is no valid region without a safe length of 1, and so shows the strips. */
static const char *recurrence(const char *safe, unsigned strip_length)
{
    const char *ops =
        arena_format(arena, "vector %%i = 1 to 8 %s {\n%s", safe,
                     "%p = element @a, %i\n%x = load %p\n%y = add %x, 1\n"
                     "%j = add %i, 1\n%q = element @a, %j\nstore %q, %y\n}\n"
                     "for %i = 2 to 9 { %p = element @a, %i\n%x = load %p\ncall @show(%x) }");
    return run_ops(ops, (VmOptions){.machine = &wide, .strip_length = strip_length}).output;
}

START_TEST(each_op_finishes_all_lanes_before_the_next)
{
    ck_assert_str_eq(recurrence("", 1), " 1 2 3 4 5 6 7 8");
    ck_assert_str_eq(recurrence("", 3), " 1 1 1 2 1 1 2 1");
    ck_assert_str_eq(recurrence("", 0), " 1 1 1 1 2 1 1 1");
    ck_assert_str_eq(recurrence("safe 2", 8), " 1 1 2 1 2 1 2 1");
}
END_TEST

START_TEST(counts_are_exact)
{
    const char *ops = "vector %i = 1 to 9 {\n%u = add 1, 2\n%v = add %i, %u\nserial { neg %v }\n}";
    /* The region and the last yield; 3 ops for each of 3 strips; 2 in each of 9 lanes. */
    ck_assert_str_eq(run_ops(ops, (VmOptions){.machine = &wide, .stats = true}).errors,
                     "scalar-operations: 29\nvector-operations: 9\nmean-vector-length: 3.00\n");
    ck_assert_str_eq(run_ops(ops, (VmOptions){.machine = &narrow, .stats = true}).errors,
                     "scalar-operations: 23\nvector-operations: 9\nmean-vector-length: 9.00\n");
    ck_assert_str_eq(run_ops("", (VmOptions){.machine = &wide, .stats = true}).errors,
                     "scalar-operations: 1\nvector-operations: 0\nmean-vector-length: 0.00\n");
}
END_TEST

START_TEST(the_machine_gives_the_size_of_a_pointer)
{
    const char *ops = "%p = view @a as [1..2] ptr\nfor %i = 1 to 9 { %q = element @a, %i\n"
                      "%r = disjoint %p, %q\n%n = zero_extend %r -> i32\ncall @show(%n) }";
    ck_assert_str_eq(run_ops(ops, (VmOptions){.machine = &wide}).output, " 0 0 0 0 1 1 1 1 1");
    ck_assert_str_eq(run_ops(ops, (VmOptions){.machine = &narrow}).output, " 0 0 1 1 1 1 1 1 1");
}
END_TEST

static const char *const unspecified[] = {
    "%p = element @a, 1\n%x = load %p if false",
    "%x = truncate 3e9 -> i32",
    "%x = round nan -> i32",
    "var %local: [1..2] i32\n%p = element %local, 2\n%x = load %p",
};

START_TEST(what_is_unspecified_is_poison)
{
    const char *ops = arena_format(arena, "%s\ncall @show(%%x)", unspecified[_i]);
    ck_assert_str_eq(run_ops(ops, (VmOptions){.machine = &wide}).output, "2139062143");
}
END_TEST

static const struct {
    const char *ops, *message;
} faults[] = {
    {"%p = element @a, 10\nload %p", "invalid access to 'a': a subscript is out of bounds"},
    {"%v = view @a as [1..3] [1..3] i32\n%r = element %v, 1\n%p = element %r, 4\nstore %p, 1",
     "invalid access to 'a': a subscript is out of bounds"},
    {"vector %i = 1 to 10 {\n%p = element @a, %i\nstore %p, 1 }",
     "invalid access to 'a': a subscript is out of bounds"},
    {"%v = view @a, 1, 37 as [*] i8\nservice write_string(2, %v, 1)",
     "invalid access to 'a': it lies past the end of the variable"},
    {"%p = element @a, 2\n%v = view %p as [1..2] i32\ncopy %v, @a",
     "invalid access: the two places of a copy overlap"},
    {"%r = deref nil as i32\nload %r", "invalid access to 'r': the pointer is nil"},
    {"%p = allocate i8\nrelease %p as i8\n%r = deref %p as i8\nload %r",
     "invalid access to 'r': the pointer is undefined or was disposed of"},
    {"%p = allocate i8\n%0 = deref %p as i32\nclear %0",
     "invalid access: it lies past the end of the variable"},
    {"release nil as i8", "invalid dispose: the pointer is nil, undefined or was disposed of"},
    {"vector %i = 1 to 2 safe 0 {}", "a vector region has the safe length 0"},
    {"landing {}\njump @m 1", "a jump came while its landing was not running"},
    {"unreachable", "control reached an 'unreachable'"},
};

/* The last line of the ops is the one that fails. */
START_TEST(a_fault_is_a_run_time_error)
{
    int line = 6;
    for (const char *next = faults[_i].ops; *next; next++)
        line += *next == '\n';
    Outcome outcome = run_ops(faults[_i].ops, (VmOptions){.machine = &wide});
    ck_assert_int_eq(outcome.status, STATUS_RUNTIME_ERROR);
    ck_assert_str_eq(outcome.errors, arena_format(arena, "t.vir:%d: runtime error: %s\n", line,
                                                  faults[_i].message));
}
END_TEST

START_TEST(a_call_through_a_parameter_must_fit)
{
    const char *text = program_text("routine @f(%g: routine) { call %g(1) }", "call @f(@f)");
    ck_assert_str_eq(run(parse(text), (VmOptions){.machine = &wide}).errors,
                     "t.vir:2: runtime error: the call does not fit the routine that was passed\n");
}
END_TEST

START_TEST(endless_recursion_is_a_run_time_error)
{
    const char *text =
        program_text("routine @f() { var %a: [1..1000000] f64\ncall @f() }", "call @f()");
    Outcome outcome = run(parse(text), (VmOptions){.machine = &wide});
    ck_assert_int_eq(outcome.status, STATUS_RUNTIME_ERROR);
    ck_assert_str_eq(outcome.errors, "t.vir:3: runtime error: stack exhausted\n");
}
END_TEST

START_TEST(arguments_name_files)
{
    const char *ops = "%f = service create_file(\"f\", -1:i64, 0)\nservice bind_file(%f, 1)\n"
                      "service reset(%f)\n%n = service read_integer(%f)\ncall @show(%n)\n"
                      "service destroy_file(%f)\nservice write_page(2)";
    const char *const arguments[] = {"tests/ir/programs/services.in"};
    VmOptions options = {.machine = &wide, .argument_count = 1, .arguments = arguments};
    ck_assert_str_eq(run_ops(ops, options).output, "-42\n\f");
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_test(tests, programs_print_the_same_at_each_strip_length_and_layout);
    tcase_add_test(tests, each_op_finishes_all_lanes_before_the_next);
    tcase_add_test(tests, counts_are_exact);
    tcase_add_test(tests, the_machine_gives_the_size_of_a_pointer);
    tcase_add_loop_test(tests, what_is_unspecified_is_poison, 0, COUNT_OF(unspecified));
    tcase_add_loop_test(tests, a_fault_is_a_run_time_error, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_call_through_a_parameter_must_fit);
    tcase_add_test(tests, endless_recursion_is_a_run_time_error);
    tcase_add_test(tests, arguments_name_files);
}
