#include "driver/diff.h"

#include <string.h>

#include "driver/output.h"
#include "support/process.h"

enum { DIFF_TROUBLE = 2 };

static Status run_diff(const TemporaryFolder *folder, Text *text, const char *before,
                       const char *after, unsigned context_lines)
{
    const char *first = temporary_write(folder, "before", before, strlen(before));
    const char *second = first ? temporary_write(folder, "after", after, strlen(after)) : NULL;
    if (!second)
        return complain_of_temporary_file(folder->arena);
    const char *context = arena_format(folder->arena, "-U%u", context_lines);
    ProcessResult result =
        process_run_tool(folder, (const char *[]){"diff", "-a", context, first, second, NULL});
    if (result.error || result.signal || result.status >= DIFF_TROUBLE)
        return complain(STATUS_USAGE, "cannot run 'diff', of the package diffutils: %s",
                        result.error ? strerror(result.error) : result.output);
    const char *hunks = strstr(result.output, "\n@@");
    text_add(text, hunks ? hunks + 1 : "");
    return STATUS_SUCCESS;
}

Status add_diff(Text *text, const char *before, const char *after, unsigned context_lines)
{
    TemporaryFolder *folder = temporary_folder_create(text->arena);
    if (!folder)
        return complain_of_temporary_file(text->arena);
    Status status = run_diff(folder, text, before, after, context_lines);
    temporary_folder_remove(folder);
    return status;
}
