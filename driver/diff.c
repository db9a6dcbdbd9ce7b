#include "driver/diff.h"

#include <errno.h>
#include <string.h>

#include "driver/output.h"
#include "support/process.h"

enum { DIFF_TROUBLE = 2 };

static ProcessResult run_diff(const TemporaryFolder *folder, const char *before, const char *after,
                              unsigned context_lines)
{
    const char *first = temporary_write(folder, "before", before, strlen(before));
    const char *second = temporary_write(folder, "after", after, strlen(after));
    if (!first || !second)
        return (ProcessResult){.error = errno};
    const char *context = arena_format(folder->arena, "-U%u", context_lines);
    return process_run_tool(folder, (const char *[]){"diff", "-a", context, first, second, NULL});
}

Status add_diff(Text *text, const char *before, const char *after, unsigned context_lines)
{
    TemporaryFolder *folder = temporary_folder_create(text->arena);
    ProcessResult result = {.error = errno};
    if (folder) {
        result = run_diff(folder, before, after, context_lines);
        temporary_folder_remove(folder);
    }
    if (!result.output || result.error || result.signal || result.status >= DIFF_TROUBLE)
        return complain(STATUS_USAGE, "cannot run 'diff', of the package diffutils: %s",
                        result.output && !result.error ? result.output : strerror(result.error));
    const char *hunks = strstr(result.output, "\n@@");
    text_add(text, hunks ? hunks + 1 : "");
    return STATUS_SUCCESS;
}
