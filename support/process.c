#include "support/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/list.h"
#include "support/text.h"

extern char **environ;

static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXFSZ};

sigset_t interrupt_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, interrupts[i]);
    }
    return set;
}

TemporaryFolder *temporary_folder_create(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    TemporaryFolder *folder = NEW(arena, TemporaryFolder);
    sigset_t held = interrupt_set();
    pthread_sigmask(SIG_BLOCK, &held, &folder->blocked_before);

    folder->arena = arena;
    folder->path =
        mkdtemp(arena_format(arena, "%s/vpc-XXXXXX", parent && *parent ? parent : "/tmp"));
    if (folder->path)
        return folder;
    pthread_sigmask(SIG_SETMASK, &folder->blocked_before, NULL);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    (void)remove(path);
    return 0;
}

void temporary_folder_remove(TemporaryFolder *folder)
{
    enum { OPEN_FOLDERS = 8 };
    (void)nftw(folder->path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    pthread_sigmask(SIG_SETMASK, &folder->blocked_before, NULL);
}

const char *temporary_path(const TemporaryFolder *folder, const char *name)
{
    return arena_format(folder->arena, "%s/%s", folder->path, name);
}

const char *temporary_write(const TemporaryFolder *folder, const char *name, const void *bytes,
                            size_t length)
{
    const char *path = temporary_path(folder, name);
    FILE *file = fopen(path, "wb");
    if (!file)
        return NULL;
    bool complete = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && complete ? path : NULL;
}

const char *temporary_read(const TemporaryFolder *folder, const char *name, size_t *length)
{
    Text text = {.arena = folder->arena};
    bool is_read = text_add_file(&text, temporary_path(folder, name), SIZE_MAX);
    *length = text.length;
    return is_read ? text_string(&text) : NULL;
}

/* Waits for the child, with `awaited` blocked. An interrupt is passed on, and is then raised again
 * so that it takes effect in vpc as soon as nothing blocks it. */
static ProcessResult await_child(pid_t child, bool is_tool, const sigset_t *awaited)
{
    int status = 0, interrupt = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int received = sigwaitinfo(awaited, NULL);
        if (received > 0 && received != SIGCHLD) {
            interrupt = received;
            (void)(is_tool ? kill(-child, SIGKILL) : kill(child, interrupt));
        }
    }
    if (interrupt)
        (void)raise(interrupt);
    if (WIFSIGNALED(status))
        return (ProcessResult){.signal = WTERMSIG(status)};
    return (ProcessResult){.status = WEXITSTATUS(status)};
}

/* `redirections` are those of a tool, which gets a process group of its own; else NULL. */
static ProcessResult run(const char *const *arguments, const char *const *environment,
                         const posix_spawn_file_actions_t *redirections)
{
    sigset_t awaited = interrupt_set(), none, blocked_before;
    sigaddset(&awaited, SIGCHLD);
    sigemptyset(&none);
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, the child's status would be lost */
    pthread_sigmask(SIG_BLOCK, &awaited, &blocked_before);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | (redirections ? POSIX_SPAWN_SETPGROUP : 0));
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], redirections, &attributes,
                             (char *const *)arguments, (char *const *)environment);
    posix_spawnattr_destroy(&attributes);

    ProcessResult result = {.error = error};
    if (!error)
        result = await_child(child, redirections != NULL, &awaited);
    pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
    return result;
}

ProcessResult process_run_program(const char *const *arguments)
{
    return run(arguments, (const char *const *)environ, NULL);
}

static const char *const *tool_environment(const TemporaryFolder *folder)
{
    static const char key[] = "TMPDIR=";
    Arena *arena = folder->arena;
    LIST(const char *) environment = {0};
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, key, strlen(key)) != 0)
            LIST_PUSH(arena, &environment, *entry);
    LIST_PUSH(arena, &environment, arena_format(arena, "%s%s", key, folder->path));
    LIST_PUSH(arena, &environment, NULL);
    return environment.items;
}

ProcessResult process_run_tool(const TemporaryFolder *folder, const char *const *arguments)
{
    static const char log[] = "tool-output";
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, temporary_path(folder, log),
                                     O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&redirections, STDOUT_FILENO, STDERR_FILENO);
    ProcessResult result = run(arguments, tool_environment(folder), &redirections);
    posix_spawn_file_actions_destroy(&redirections);

    size_t length;
    const char *output = temporary_read(folder, log, &length);
    result.output = output ? output : "";
    return result;
}
