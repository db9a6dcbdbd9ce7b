#include "targets/host/host.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "phase3/c/emit.h"
#include "support/process.h"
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

static void show_command(FILE *log, const Arguments *command)
{
    for (size_t i = 0; i < command->count; i++)
        (void)fprintf(log, "%s%c", command->items[i], i + 1 < command->count ? ' ' : '\n');
}

static HostOutput explain_failure(Arena *arena, const Toolchain *toolchain, ProcessResult result)
{
    enum { SHOWN_BYTES = 2000 };
    const char *compiler = toolchain->compiler;
    if (result.error)
        return (HostOutput){.status = STATUS_USAGE,
                            .message =
                                arena_format(arena, "cannot run the C compiler '%s': %s; %s",
                                             compiler, strerror(result.error), toolchain->remedy)};
    const char *ending = result.signal
                             ? arena_format(arena, "was ended by signal %d", result.signal)
                             : arena_format(arena, "failed with status %d", result.status);
    size_t length = strnlen(result.output, SHOWN_BYTES);
    while (length > 0 && result.output[length - 1] == '\n')
        length--;
    return (HostOutput){
        .status = STATUS_FAULT,
        .message = arena_format(arena,
                                "the C compiler '%s' %s on the code that vpc wrote for the host. "
                                "Unless it lacks memory, disk space or the package libc6-dev, or "
                                "is older than gcc 12 or clang 14, this is a fault in vpc; "
                                "--emit=c shows the code.%s%.*s",
                                compiler, ending, length ? " It said:\n" : "", (int)length,
                                result.output)};
}

static HostOutput file_failure(Arena *arena)
{
    return (HostOutput){.status = STATUS_USAGE,
                        .message = arena_format(arena,
                                                "cannot use a temporary file: %s; set TMPDIR to a "
                                                "folder that can be written",
                                                strerror(errno))};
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

static HostOutput compile(const TemporaryFolder *folder, const char *text, HostProduct product,
                          const HostOptions *options, const Toolchain *toolchain)
{
    Arguments command = compiler_command(folder, options, toolchain, product);
    bool links = product == HOST_EXECUTABLE;
    if (!add_files(folder, &(HostFile){"program.c", text, strlen(text)}, 1, true, &command) ||
        !add_files(folder, toolchain->files, toolchain->file_count, links, &command))
        return file_failure(folder->arena);
    if (options->unit_symbol)
        link_as_unit(folder->arena, &command);
    else if (links)
        LIST_PUSH(folder->arena, &command, "-lm");

    if (options->log)
        show_command(options->log, &command);
    LIST_PUSH(folder->arena, &command, NULL);
    ProcessResult result = process_run_tool(folder, command.items);
    if (!process_succeeded(result))
        return explain_failure(folder->arena, toolchain, result);
    const char *problem =
        options->unit_symbol ? seal_unit(folder, product_name, options->unit_symbol) : NULL;
    if (problem)
        return (HostOutput){.status = STATUS_USAGE, .message = problem};

    HostOutput output = {.status = STATUS_SUCCESS};
    output.bytes = temporary_read(folder, product_name, &output.length);
    return output.bytes ? output : explain_failure(folder->arena, toolchain, result);
}

HostOutput host_compile(Arena *arena, const char *text, HostProduct product,
                        const HostOptions *options, const Toolchain *toolchain)
{
    if (product == HOST_C)
        return (HostOutput){.status = STATUS_SUCCESS, .bytes = text, .length = strlen(text)};
#ifndef __x86_64__
    if (options->cpu->level != CPU_GENERIC)
        return (HostOutput){.status = STATUS_USAGE,
                            .message = arena_format(
                                arena,
                                "the CPU level '%s' is for x86-64 processors; use --cpu=generic",
                                cpu_level_name(options->cpu->level))};
#endif

    TemporaryFolder *folder = temporary_folder_create(arena);
    if (!folder)
        return file_failure(arena);
    HostOutput output = compile(folder, text, product, options, toolchain);
    temporary_folder_remove(folder);
    return output;
}

HostOutput host_build(Arena *arena, Module *module, HostProduct product, const HostOptions *options)
{
    HostFile runtime = {.name = "runtime.o"};
    runtime.bytes =
        (options->unit_symbol ? unit_runtime_object : host_runtime_object)(&runtime.length);
    Toolchain toolchain = {host_compiler(), "install the package gcc or clang, or set VPC_CC",
                           &runtime, 1};
    return host_compile(arena, host_program_text(arena, module, options, ""), product, options,
                        &toolchain);
}
