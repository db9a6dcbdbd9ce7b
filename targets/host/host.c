#include "targets/host/host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "phase3/c/emit.h"
#include "targets/host/embedded.h"
#include "targets/host/unit/object.h"

static const char product_name[] = "program";

/* What only makes the program faster, or the C compiler quieter. These come first, because for
 * clang a later -O3 would turn the vectorizers on again. */
static const char *const tuning_flags[] = {
    "-w",
    "-pipe",
    "-fno-pie",
    "-fno-plt",
    "-fno-stack-protector",
    "-falign-loops=32",

    /* vpc has inlined what pays. GCC may still fill a small program up to its usual 14,000
     * instructions, but adds only 5% to a large one, not 40%. */
    "--param=large-unit-insns=13333",
    "--param=inline-unit-growth=5",
};

const char *host_program_text(Arena *arena, Module *module, const HostOptions *options,
                              const char *declarations)
{
    const char *header = options->unit_symbol ? unit_header(arena) : host_runtime_header();
    COptions c_options = {options->cpu, options->debug,
                          arena_format(arena, "%s%s", header, declarations), options->ignore_cost,
                          options->fast_reals};
    CProgram program = emit_c(arena, module, &c_options);
    CpuLevel level = options->cpu->level;
    return arena_format(arena, "%s\nconst VpcNeeds vpc_needs = {%u, \"%s\", %" PRIu64 "};\n%s",
                        program.text, level, cpu_level_name(level), program.local_bytes,
                        options->unit_symbol ? unit_trailer(arena, module, &program) : "");
}

const char *host_compiler(void)
{
    const char *chosen = getenv("VPC_CC");
    return chosen && *chosen ? chosen : "cc";
}

static Arguments compiler_command(const TemporaryFolder *folder, const HostOptions *options,
                                  const Toolchain *toolchain, HostProduct product)
{
    Arena *arena = folder->arena;
    Arguments command = {0};
    LIST_PUSH(arena, &command, toolchain->compiler);
    /* Emulated vectors are slow to run in any case, and need not be slow to compile too. */
    LIST_PUSH(arena, &command, cpu_is_emulated(options->cpu) ? "-O1" : "-O3");
    for (size_t i = 0; i < COUNT_OF(tuning_flags); i++)
        LIST_PUSH(arena, &command, tuning_flags[i]);
    add_c_flags(arena, &command, options->cpu->level, options->fast_reals);
    if (options->debug) {
        LIST_PUSH(arena, &command, "-g");
        LIST_PUSH(arena, &command, arena_format(arena, "-fdebug-prefix-map=%s=.", folder->path));
    }
    const char *const words[] = {"-I", folder->path, product == HOST_EXECUTABLE ? "-no-pie" : "-S",
                                 "-o", temporary_path(folder, product_name)};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        LIST_PUSH(arena, &command, words[i]);
    return command;
}

/* Returns false, with errno set, if one cannot be written. */
static bool add_files(const TemporaryFolder *folder, const HostFile *files, size_t count,
                      bool compiles_them, Arguments *command)
{
    for (const HostFile *file = files; file < files + count; file++) {
        const char *path = temporary_write(folder, file->name, file->bytes, file->length);
        if (!path)
            return false;
        if (compiles_them && strcmp(strrchr(path, '.'), ".h") != 0)
            LIST_PUSH(folder->arena, command, path);
    }
    return true;
}

static ToolOutput compile(const TemporaryFolder *folder, const char *text, HostProduct product,
                          const HostOptions *options, const Toolchain *toolchain)
{
    Arguments command = compiler_command(folder, options, toolchain, product);
    bool links = product == HOST_EXECUTABLE;
    if (!add_files(folder, &(HostFile){"program.c", text, strlen(text)}, 1, true, &command) ||
        !add_files(folder, toolchain->files, toolchain->file_count, links, &command))
        return temporary_file_failure(folder->arena);
    if (options->unit_symbol)
        link_as_unit(folder->arena, &command);
    else if (links)
        LIST_PUSH(folder->arena, &command, "-lm");
    LIST_PUSH(folder->arena, &command, NULL);

    Tool compiler = {.role = "the C compiler",
                     .remedy = toolchain->remedy,
                     .excuse = "it lacks memory, disk space or the package libc6-dev, or is older "
                               "than gcc 12 or clang 14",
                     .emitted = "c",
                     .product = product_name,
                     .log = options->log};
    ToolOutput output = tool_run(folder, &compiler, command.items);
    if (output.status != STATUS_SUCCESS || !options->unit_symbol)
        return output;
    return seal_unit(folder, product_name, options->unit_symbol, options->log);
}

ToolOutput host_compile(Arena *arena, const char *text, HostProduct product,
                        const HostOptions *options, const Toolchain *toolchain)
{
    if (product == HOST_C)
        return (ToolOutput){.status = STATUS_SUCCESS, .bytes = text, .length = strlen(text)};
#ifndef __x86_64__
    if (options->cpu->level != CPU_GENERIC)
        return (ToolOutput){.status = STATUS_USAGE,
                            .message = arena_format(
                                arena,
                                "the CPU level '%s' is for x86-64 processors; use --cpu=generic",
                                cpu_level_name(options->cpu->level))};
#endif

    TemporaryFolder *folder = temporary_folder_create(arena);
    if (!folder)
        return temporary_file_failure(arena);
    ToolOutput output = compile(folder, text, product, options, toolchain);
    temporary_folder_remove(folder);
    return output;
}

ToolOutput host_build(Arena *arena, Module *module, HostProduct product, const HostOptions *options)
{
    HostFile runtime = {.name = "runtime.o"};
    runtime.bytes =
        (options->unit_symbol ? unit_runtime_object : host_runtime_object)(&runtime.length);
    Toolchain toolchain = {host_compiler(), "install the package gcc or clang, or set VPC_CC",
                           &runtime, 1};
    return host_compile(arena, host_program_text(arena, module, options, ""), product, options,
                        &toolchain);
}
