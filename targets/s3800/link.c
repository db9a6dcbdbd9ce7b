#include "targets/s3800/link.h"

#include <errno.h>
#include <string.h>

#include "support/process.h"

static LinkedProgram file_failure(Arena *arena)
{
    return (LinkedProgram){.status = STATUS_USAGE,
                           .message = arena_format(arena,
                                                   "cannot use a temporary file: %s; set TMPDIR to "
                                                   "a folder that can be written",
                                                   strerror(errno))};
}

static LinkedProgram tool_failure(Arena *arena, const char *tool, ProcessResult result)
{
    enum { SHOWN_BYTES = 2000 };
    if (result.error)
        return (LinkedProgram){.status = STATUS_USAGE,
                               .message = arena_format(arena,
                                                       "cannot run '%s': %s; install the package "
                                                       "binutils-s390x-linux-gnu",
                                                       tool, strerror(result.error))};
    size_t length = strnlen(result.output, SHOWN_BYTES);
    while (length > 0 && result.output[length - 1] == '\n')
        length--;
    return (LinkedProgram){
        .status = STATUS_FAULT,
        .message = arena_format(arena,
                                "'%s' failed on the code that vpc wrote for the S-3800. Unless it "
                                "lacks memory or disk space, this is a fault in vpc; --emit=asm "
                                "shows the code.%s%.*s",
                                tool, length ? " It said:\n" : "", (int)length, result.output)};
}

static LinkedProgram run_tools(const TemporaryFolder *folder, const Text *assembly, FILE *log)
{
    const char *source = temporary_write(folder, "program.s", assembly->bytes, assembly->length);
    if (!source)
        return file_failure(folder->arena);
    const char *object = temporary_path(folder, "program.o");
    const char *const commands[][8] = {
        {"s390x-linux-gnu-as", "-m31", "-mesa", "-march=g5", "-o", object, source},
        {"s390x-linux-gnu-ld", "-m", "elf_s390", "-o", temporary_path(folder, "program"), object},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        for (const char *const *word = commands[i]; log && *word; word++)
            (void)fprintf(log, "%s%c", *word, word[1] ? ' ' : '\n');
        ProcessResult result = process_run_tool(folder, commands[i]);
        if (!process_succeeded(result))
            return tool_failure(folder->arena, commands[i][0], result);
    }
    LinkedProgram program = {.status = STATUS_SUCCESS};
    program.bytes = temporary_read(folder, "program", &program.length);
    return program.bytes ? program : file_failure(folder->arena);
}

LinkedProgram link_for_s3800(const Text *assembly, FILE *log)
{
    TemporaryFolder *folder = temporary_folder_create(assembly->arena);
    if (!folder)
        return file_failure(assembly->arena);
    LinkedProgram program = run_tools(folder, assembly, log);
    temporary_folder_remove(folder);
    return program;
}
