#include "targets/host/host.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "phase3/c/emit.h"
#include "support/process.h"
#include "targets/host/embedded.h"

static const char product_name[] = "program";

/* What only makes the program faster, or the C compiler quieter. These come first, because for
 * clang a later -O3 would turn the vectorizers on again. */
static const char *const tuning_flags[] = {
    "-O3", "-w", "-pipe", "-fno-pie", "-fno-plt", "-fno-stack-protector", "-falign-loops=32",
};

static const char *program_text(Arena *arena, Module *module, const HostOptions *options)
{
    COptions c_options = {options->cpu, options->debug, host_runtime_header(), options->ignore_cost,
                          options->fast_reals};
    CProgram program = emit_c(arena, module, &c_options);
    CpuLevel level = options->cpu->level;
    return arena_format(arena, "%s\nconst VpcNeeds vpc_needs = {%u, \"%s\", %" PRIu64 "};\n",
                        program.text, level, cpu_level_name(level), program.local_bytes);
}

static const char *compiler_name(void)
{
    const char *chosen = getenv("VPC_CC");
    return chosen && *chosen ? chosen : "cc";
}

/* `runtime` is NULL for assembly. */
static Arguments compiler_command(const TemporaryFolder *folder, const HostOptions *options,
                                  const char *source, const char *runtime)
{
    Arena *arena = folder->arena;
    Arguments command = {0};
    LIST_PUSH(arena, &command, compiler_name());
    for (size_t i = 0; i < COUNT_OF(tuning_flags); i++)
        LIST_PUSH(arena, &command, tuning_flags[i]);
    add_c_flags(arena, &command, options->cpu->level, options->fast_reals);
    if (options->debug) {
        LIST_PUSH(arena, &command, "-g");
        LIST_PUSH(arena, &command, arena_format(arena, "-fdebug-prefix-map=%s=.", folder->path));
    }
    const char *const files[] = {"-o",    temporary_path(folder, product_name),
                                 source,  runtime ? "-no-pie" : "-S",
                                 runtime, "-lm"};
    for (size_t i = 0; i < COUNT_OF(files) && files[i]; i++)
        LIST_PUSH(arena, &command, files[i]);
    return command;
}

static void show_command(FILE *log, const Arguments *command)
{
    for (size_t i = 0; i < command->count; i++)
        (void)fprintf(log, "%s%c", command->items[i], i + 1 < command->count ? ' ' : '\n');
}

static HostOutput explain_failure(Arena *arena, ProcessResult result)
{
    enum { SHOWN_BYTES = 2000 };
    const char *compiler = compiler_name();
    if (result.error)
        return (HostOutput){.status = STATUS_USAGE,
                            .message = arena_format(arena,
                                                    "cannot run the C compiler '%s': %s; install "
                                                    "the package gcc or clang, or set VPC_CC",
                                                    compiler, strerror(result.error))};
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

static HostOutput compile(const TemporaryFolder *folder, const char *text, HostProduct product,
                          const HostOptions *options)
{
    const char *source = temporary_write(folder, "program.c", text, strlen(text)), *runtime = NULL;
    if (source && product == HOST_EXECUTABLE) {
        size_t length;
        const char *object = host_runtime_object(&length);
        runtime = temporary_write(folder, "runtime.o", object, length);
    }
    if (!source || (product == HOST_EXECUTABLE && !runtime))
        return file_failure(folder->arena);

    Arguments command = compiler_command(folder, options, source, runtime);
    if (options->log)
        show_command(options->log, &command);
    LIST_PUSH(folder->arena, &command, NULL);
    ProcessResult result = process_run_tool(folder, command.items);
    if (!process_succeeded(result))
        return explain_failure(folder->arena, result);

    HostOutput output = {.status = STATUS_SUCCESS};
    output.bytes = temporary_read(folder, product_name, &output.length);
    return output.bytes ? output : explain_failure(folder->arena, result);
}

HostOutput host_build(Arena *arena, Module *module, HostProduct product, const HostOptions *options)
{
    const char *text = program_text(arena, module, options);
    if (product == HOST_C)
        return (HostOutput){.status = STATUS_SUCCESS, .bytes = text, .length = strlen(text)};

    TemporaryFolder *folder = temporary_folder_create(arena);
    if (!folder)
        return file_failure(arena);
    HostOutput output = compile(folder, text, product, options);
    temporary_folder_remove(folder);
    return output;
}
