#include "support/tool.h"

#include <errno.h>
#include <string.h>

enum { SHOWN_BYTES = 2000 };

static const char *ending_in_words(Arena *arena, ProcessResult result)
{
    if (result.signal)
        return arena_format(arena, "was ended by signal %d", result.signal);
    return result.status ? arena_format(arena, "failed with status %d", result.status)
                         : "wrote no file";
}

static ToolOutput explain_failure(Arena *arena, const Tool *tool, const char *name,
                                  ProcessResult result)
{
    if (result.error)
        return (ToolOutput){STATUS_USAGE,
                            .message = arena_format(arena, "cannot run %s '%s': %s; %s", tool->role,
                                                    name, strerror(result.error), tool->remedy)};
    size_t length = strnlen(result.output, SHOWN_BYTES);
    while (length > 0 && result.output[length - 1] == '\n')
        length--;
    const char *message =
        arena_format(arena,
                     "given vpc's code, %s '%s' %s. Unless %s, this is a fault in vpc; "
                     "--emit=%s shows the code.%s%.*s",
                     tool->role, name, ending_in_words(arena, result), tool->excuse, tool->emitted,
                     length ? " It said:\n" : "", (int)length, result.output);
    return (ToolOutput){STATUS_FAULT, .message = message};
}

ToolOutput tool_run(const TemporaryFolder *folder, const Tool *tool, const char *const *command)
{
    for (const char *const *word = command; tool->log && *word; word++)
        (void)fprintf(tool->log, "%s%c", *word, word[1] ? ' ' : '\n');
    ProcessResult result = process_run_tool(folder, command);
    ToolOutput output = {.status = STATUS_SUCCESS};
    if (process_succeeded(result))
        output.bytes = temporary_read(folder, tool->product, &output.length);
    return output.bytes ? output : explain_failure(folder->arena, tool, command[0], result);
}

ToolOutput temporary_file_failure(Arena *arena)
{
    const char *message = arena_format(
        arena, "cannot use a temporary file: %s; set TMPDIR to a folder that can be written",
        strerror(errno));
    return (ToolOutput){STATUS_USAGE, .message = message};
}
