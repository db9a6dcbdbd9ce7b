/* Each function of the prelude against its portable twin.
 *
 * One C program calls them all on the same awkward inputs and prints a digest of each one's
 * results. It is built with the level's forms and with the twins alone, and the two must print the
 * same. A level that this computer lacks is only compiled.
 */
#include <stdlib.h>
#include <string.h>

#include "phase3/c/emit.h"
#include "phase3/prelude.h"
#include "support/process.h"
#include "support/text.h"
#include "tests/unit.h"

static const char *const compilers[] = {"gcc", "clang-19"};

static const char harness[] =
    "int printf(const char *, ...);\n"
    "static uint64_t seed, digest;\n"
    "static _Alignas(64) char memory[256];\n"
    "static uint64_t draw(void) { return seed = seed * 6364136223846793005 + 1442695040888963407, "
    "seed ^ seed >> 29; }\n"
    "static const double reals[] = {0.0, -0.0, 0.5, -0.5, 2.5, 0.49999999999999994, -7, 1e9, 3e9,\n"
    "    -2147483648.0, 1e300, __builtin_inf(), __builtin_nan(\"\"), 1e-310, 9, 123456.75};\n"
    "__attribute__((noinline)) static void fill(void *to, size_t size, size_t each, char kind) {\n"
    "    for (char *p = to; p < (char *)to + size; p += each) {\n"
    "        uint64_t top = 1UL << (8 * each - 1), edges[] = {0, 1, -1, top, top - 1, 7, draw(),\n"
    "            draw() >> draw() % 64}, word = kind == 'm' ? -(draw() & 1) : edges[draw() % 8];\n"
    "        double real = reals[draw() % 16];\n"
    "        float single = real;\n"
    "        __builtin_memcpy(p, kind != 'f' ? (void *)&word : each == 4 ? (void *)&single : "
    "&real,\n"
    "                         each);\n"
    "    }\n"
    "}\n"
    "__attribute__((noinline)) static void see(const void *from, size_t size) {\n"
    "    for (const unsigned char *p = from; size--; p++) digest = digest * 1099511628211 + *p;\n"
    "}\n"
    "#define KIND(x) _Generic(x, float: 'f', double: 'f', default: 'i')\n"
    "#define SCALAR(x) fill(&x, sizeof x, sizeof x, KIND(x))\n"
    "#define VECTOR(x) fill(&x, sizeof x, sizeof x[0], KIND(x[0]))\n"
    "#define MASK(x) fill(&x, sizeof x, sizeof x[0], 'm')\n"
    "#define SEE(x) do { __auto_type seen = x; see(&seen, sizeof seen); } while (0)\n";

#define ROUGHLY "for (int i = 0; i < $L; i++) SEE(result[i] == result[i] ? (float)result[i] : -1);"

#define UNLESS_DOUBTFUL(name)                                                               \
    "for (int i = 0; i < $L; i++) SEE(result[i] == result[i] ? result[i] : __builtin_" name \
    "(a[i]));"

/* What is defined of the results that are partly unspecified. */
static const struct {
    const char *name, *observation;
} partial_results[] = {
    {"store_packed", "see(p, __builtin_popcountll(bits) * sizeof a[0]);"},
    {"load_packed", "for (int i = 0; i < $L; i++) if (bits >> i & 1) SEE(result[i]);"},
    {"vsqrt", "for (int i = 0; i < $L; i++) SEE(result[i] == result[i] ? result[i] : -1);"},
    {"add_half", "for (int i = 0; i < $L; i++) SEE(result[i] == result[i] ? result[i] : -1);"},
    {"fast_sin", ROUGHLY},
    {"fast_cos", ROUGHLY},
    {"fast_exp", ROUGHLY},
    {"fast_ln", ROUGHLY},
    {"fast_arctan", ROUGHLY},
    {"clear_sin", UNLESS_DOUBTFUL("sin")},
    {"clear_cos", UNLESS_DOUBTFUL("cos")},
    {"clear_exp", UNLESS_DOUBTFUL("exp")},
    {"clear_ln", UNLESS_DOUBTFUL("log")},
    {"either", "SEE(result - memory);"},
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A statement that gives the parameter a value, which its type or its name asks for. */
static const char *filling(const Cpu *cpu, Primitive primitive, const char *type, const char *name)
{
    if (starts_with(type, "vpc_m_"))
        return cpu->machine.register_bytes == 64 ? "@ = draw()" : "MASK(@)";
    if (starts_with(type, "vpc_v_") || starts_with(type, "vpc_half_"))
        return strcmp(name, "truths") == 0 ? "MASK(@)" : "VECTOR(@)";
    if (starts_with(type, "vpc_address"))
        return "@ = memory + draw() % 8 * 8";
    if (strcmp(name, "*table") == 0)
        return "table = vpc_orders";
    if (strcmp(name, "bytes") == 0)
        return "@ = $B / 2 >> draw() % 4";
    if (strcmp(name, "count") == 0)
        return "@ = draw() % $L";
    if (strcmp(name, "bits") == 0 && strstr(primitive.name, "packed"))
        return "@ = draw() >> (64 - $L)";
    if (strcmp(name, "bit") == 0 || starts_with(type, "bool"))
        return "@ = draw() & 1";
    return strcmp(name, "step") == 0 ? "@ = draw() | 1" : "SCALAR(@)";
}

static const char *observation(Primitive primitive)
{
    for (size_t i = 0; i < COUNT_OF(partial_results); i++)
        if (strcmp(primitive.name, partial_results[i].name) == 0)
            return partial_results[i].observation;
    return strcmp(primitive.result, "void") == 0 ? "see(memory, sizeof memory);" : "SEE(result);";
}

/* Declares the parameters as variables, and returns them as arguments. */
static const char *add_arguments(Text *text, const Cpu *cpu, Primitive primitive)
{
    Text arguments = {.arena = text->arena};
    char *rest = arena_string(text->arena, primitive.parameters);
    for (char *declaration; (declaration = strtok_r(rest, ",", &rest));) {
        const char *type = declaration + (*declaration == ' '), *name = strrchr(type, ' ') + 1;
        text_format(text, "    %s; ", type);
        for (const char *next = filling(cpu, primitive, type, name); *next; next++)
            *next == '@' ? text_add(text, name) : text_add_char(text, *next);
        text_add(text, ";\n");
        text_format(&arguments, "%s%s", arguments.length ? ", " : "", name + (*name == '*'));
    }
    return text_string(&arguments);
}

static const char *trial(Arena *arena, Prelude *prelude, const Cpu *cpu, Primitive primitive)
{
    const char *name = prelude_use(prelude, primitive.name, primitive.type);
    Text text = {.arena = arena};
    text_format(&text, "__attribute__((noinline)) static void try_%s(void)\n{\n", name);
    const char *arguments = add_arguments(&text, cpu, primitive);
    text_format(&text, "    %s%s(%s);\n    %s\n}\n",
                strcmp(primitive.result, "void") == 0 ? "" : "__auto_type result = ", name,
                arguments, observation(primitive));
    return prelude_expand(prelude, text_string(&text), primitive.type);
}

static const char *program_text(Arena *arena, const Cpu *cpu, bool twins_only)
{
    Prelude *prelude = prelude_create(arena, cpu, twins_only);
    prelude_use(prelude, "basics", UNTYPED);
    Text trials = {.arena = arena}, table = {.arena = arena};
    for (size_t i = 0; i < prelude_primitive_count(prelude); i++) {
        Primitive primitive = prelude_primitive(prelude, i);
        if (!primitive.result)
            continue;
        text_add(&trials, trial(arena, prelude, cpu, primitive));
        const char *name = prelude_use(prelude, primitive.name, primitive.type);
        text_format(&table, "{\"%s\", try_%s},\n", name, name);
    }
    return arena_format(
        arena,
        "%s%s%s"
        "static const struct { const char *name; void (*try)(void); } all[] = {%s};\n"
        "int main(void) {\n"
        "    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {\n"
        "        seed = digest = 0;\n"
        "        for (int round = 0; round < 500; round++)\n"
        "            fill(memory, sizeof memory, 1, 'i'), all[i].try();\n"
        "        printf(\"%%s %%lx\\n\", all[i].name, digest);\n"
        "    }\n"
        "}\n",
        prelude_text(prelude), harness, text_string(&trials), text_string(&table));
}

/* What the program prints; NULL if this computer cannot run it. The twins are built without
 * optimization, for any processor. */
static const char *digests(Arena *arena, const char *compiler, const Cpu *cpu, bool twins_only)
{
    TemporaryFolder *folder = temporary_folder_create(arena);
    const char *text = program_text(arena, cpu, twins_only);
    const char *program = temporary_path(folder, "trials");
    CpuLevel level = twins_only ? CPU_GENERIC : cpu->level;
    Arguments command = {0};
    LIST_PUSH(arena, &command, compiler);
    LIST_PUSH(arena, &command, twins_only ? "-O0" : "-O2");
    add_c_flags(arena, &command, level, false);
    const char *const files[] = {
        "-w", "-o", program, temporary_write(folder, "trials.c", text, strlen(text)), "-lm", NULL};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        LIST_PUSH(arena, &command, files[i]);

    ProcessResult result = process_run_tool(folder, command.items);
    bool runs = level <= cpu_native_level();
    if (process_succeeded(result) && runs)
        result = process_run_tool(folder, (const char *[]){program, NULL});
    temporary_folder_remove(folder);
    ck_assert_msg(process_succeeded(result), "%s at %s: %.1500s", compiler,
                  cpu_level_name(cpu->level), result.output);
    return runs ? result.output : NULL;
}

static void compare_lines(const char *found, const char *wanted, const char *compiler)
{
    ck_assert_uint_gt(strlen(wanted), 0);
    while (*wanted) {
        size_t length = strcspn(wanted, "\n") + 1;
        ck_assert_msg(strncmp(found, wanted, length) == 0, "%.*s differs from its twin under %s",
                      (int)strcspn(wanted, " "), wanted, compiler);
        found += length;
        wanted += length;
    }
}

START_TEST(each_form_equals_its_twin)
{
    Arena *arena = arena_create();
    Cpu cpu = cpu_at((size_t)_i);
    const char *wanted = digests(arena, compilers[0], &cpu, true);
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        const char *found = digests(arena, compilers[i], &cpu, false);
        if (found)
            compare_lines(found, wanted, compilers[i]);
    }
    arena_destroy(arena);
}
END_TEST

START_TEST(a_program_gets_only_what_it_uses)
{
    Arena *arena = arena_create();
    Cpu cpu = cpu_at(CPU_AVX2);
    Prelude *prelude = prelude_create(arena, &cpu, false);
    ck_assert_str_eq(prelude_use(prelude, "mod", TYPE_I32), "vpc_mod_i32");
    const char *text = prelude_text(prelude);
    ck_assert(strstr(text, "int32_t vpc_rem_i32(") < strstr(text, "int32_t vpc_mod_i32("));
    ck_assert_ptr_null(strstr(text, "i64"));
    ck_assert(prelude_is_native(prelude, "load_masked", TYPE_I32));
    ck_assert(!prelude_is_native(prelude, "load_masked", TYPE_I8));
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 600);
    tcase_add_loop_test(tests, each_form_equals_its_twin, 0, CPU_LEVEL_COUNT);
    tcase_add_test(tests, a_program_gets_only_what_it_uses);
}
