/* Child processes, started without a shell, and temporary folders that no interrupt leaves behind.
 *
 * While a temporary folder exists, the signals that would end vpc wait until it has been removed.
 * That takes no handler and no global state, but any other thread must block all signals.
 */
#ifndef VPC_SUPPORT_PROCESS_H
#define VPC_SUPPORT_PROCESS_H

#include <signal.h>
#include <stdbool.h>

#include "support/arena.h"

/* The signals that would end vpc, but for those that it was told to ignore. */
sigset_t interrupt_set(void);

typedef struct {
    Arena *arena;
    const char *path;
    sigset_t blocked_before;
} TemporaryFolder;

/* A new folder in $TMPDIR or /tmp. Returns NULL, with errno set, if it cannot be made. */
TemporaryFolder *temporary_folder_create(Arena *arena);

/* Removes the folder with all that it holds. An interrupt that came meanwhile then ends vpc. */
void temporary_folder_remove(TemporaryFolder *folder);

const char *temporary_path(const TemporaryFolder *folder, const char *name);

/* Returns the path of the new file, or NULL with errno set. */
const char *temporary_write(const TemporaryFolder *folder, const char *name, const void *bytes,
                            size_t length);

/* The file's bytes, followed by a zero byte, or NULL with errno set. */
const char *temporary_read(const TemporaryFolder *folder, const char *name, size_t *length);

typedef struct {
    int error;          /* an errno value if the process could not be started, else 0 */
    int signal;         /* that ended it, or 0 */
    int status;         /* with which it exited */
    const char *output; /* of a tool: what it wrote to both streams */
} ProcessResult;

/* Both wait for the process and pass interrupts on to it. `arguments` ends with NULL, and the first
 * is looked up in PATH unless it holds a slash.
 *
 * A program shares vpc's streams. A tool gets no input and keeps its own temporary files in
 * `folder`, and an interrupt ends its children too. */
ProcessResult process_run_program(const char *const *arguments);
ProcessResult process_run_tool(const TemporaryFolder *folder, const char *const *arguments);

static inline bool process_succeeded(ProcessResult result)
{
    return !result.error && !result.signal && !result.status;
}

#endif
