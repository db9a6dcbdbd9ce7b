#include "phase3/c/emitter.h"

static const char *const meaning_flags[] = {
    "-std=c11",
    "-fwrapv",
    "-fno-math-errno",
    "-fno-trapping-math",
    "-fno-builtin-sin",
    "-fno-builtin-cos",
    "-fno-builtin-exp",
    "-fno-builtin-log",
    "-fno-builtin-atan",
    "-fno-tree-vectorize", /* the vector code is vpc's own */
    "-fno-tree-slp-vectorize",
    "-fno-optimize-sibling-calls", /* an endless recursion must exhaust the stack */
};

/* Each level adds to those below it. */
static const struct {
    CpuLevel level;
    const char *flag;
} level_flags[] = {
    {CPU_AVX2, "-mavx2"},       {CPU_AVX2, "-mbmi"},        {CPU_AVX2, "-mbmi2"},
    {CPU_AVX2, "-mpopcnt"},     {CPU_AVX512, "-mavx512f"},  {CPU_AVX512, "-mavx512bw"},
    {CPU_AVX512, "-mavx512dq"}, {CPU_AVX512, "-mavx512vl"},
};

void add_c_flags(Arena *arena, Arguments *arguments, CpuLevel level, bool fast_reals)
{
    LIST_PUSH(arena, arguments, fast_reals ? "-ffp-contract=fast" : "-ffp-contract=off");
    if (fast_reals && level >= CPU_AVX2)
        LIST_PUSH(arena, arguments, "-mfma");
    for (size_t i = 0; i < COUNT_OF(meaning_flags); i++)
        LIST_PUSH(arena, arguments, meaning_flags[i]);
    for (size_t i = 0; i < COUNT_OF(level_flags); i++)
        if (level_flags[i].level <= level)
            LIST_PUSH(arena, arguments, level_flags[i].flag);
}

static void add_heading(Text *text, const COptions *options)
{
    enum { FLAGS_PER_LINE = 5 };
    Arguments flags = {0};
    add_c_flags(text->arena, &flags, options->cpu->level, options->fast_reals);
    text_add(text, "/* Written by vpc, for gcc or clang with these options:");
    for (size_t i = 0; i < flags.count; i++)
        text_format(text, "%s %s", i % FLAGS_PER_LINE ? "" : "\n *  ", flags.items[i]);
    text_add(text, "\n */\n");
}

/* GCC 12.2 crashes on some valid loops after its partial redundancy elimination. In that version
 * the pragma leaves every other option as the command line set it. */
static const char gcc_12_caution[] = "#if __GNUC__ == 12 && !defined __clang__\n"
                                     "#pragma GCC optimize(\"no-tree-pre\")\n"
                                     "#endif\n";

CProgram emit_c(Arena *arena, Module *module, const COptions *options)
{
    Emitter emitter = {.arena = arena,
                       .module = module,
                       .options = options,
                       .prelude = prelude_create(arena, options->cpu, false),
                       .frames = frames_plan(arena, module),
                       .concurrency = find_concurrency(arena, module),
                       .declarations = {.arena = arena}};
    prelude_use(emitter.prelude, "basics", UNTYPED);
    find_shared_types(&emitter);
    declare_routines(&emitter);
    uint64_t local_bytes = declare_storage(&emitter);

    Text functions = {.arena = arena};
    for (size_t i = 0; i < module->routines.count; i++)
        emit_function(&emitter, module->routines.items[i], &functions);
    emit_function(&emitter, NULL, &functions);

    Text text = {.arena = arena};
    add_heading(&text, options);
    text_add(&text, gcc_12_caution);
    text_format(&text, "%s%s\n%s%s", prelude_text(emitter.prelude), options->declarations,
                text_string(&emitter.declarations), text_string(&functions));
    return (CProgram){text_string(&text), local_bytes, emitter.names};
}
