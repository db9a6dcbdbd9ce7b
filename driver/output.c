#include "driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/paths.h"
#include "support/tool.h"

Status complain(Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("vpc: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return status;
}

Status complain_of_temporary_file(Arena *arena)
{
    ToolOutput failure = temporary_file_failure(arena);
    return complain(failure.status, "%s", failure.message);
}

bool wants_colour(int descriptor)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

/* This and the functions that follow return 0 or an errno value. */
static int write_all(int descriptor, Product product)
{
    for (size_t done = 0; done < product.length;) {
        ssize_t count = write(descriptor, product.bytes + done, product.length - done);
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

static int write_and_close(int descriptor, Product product)
{
    int error = write_all(descriptor, product);
    return close(descriptor) != 0 && !error ? errno : error;
}

static int write_in_place(const char *path, Product product)
{
    int descriptor = open(path, O_WRONLY);
    return descriptor < 0 ? errno : write_and_close(descriptor, product);
}

static mode_t new_file_mode(bool is_executable)
{
    mode_t withheld = umask(0);
    umask(withheld);
    return (is_executable ? ACCESSPERMS : DEFFILEMODE) & ~withheld;
}

static int write_and_rename(char *draft, const char *path, Product product)
{
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return errno;
    (void)fchmod(descriptor, new_file_mode(product.is_executable)); /* FAT has no modes */
    int error = write_and_close(descriptor, product);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        (void)unlink(draft);
    return error;
}

/* The draft lies beside the file, since a rename cannot cross file systems. Signals wait until it
 * has been renamed or removed. A symbolic link stays, and the file that it leads to is replaced. */
static int replace_file(Arena *arena, const char *path, Product product)
{
    const char *file = path_resolved(arena, path);
    char *draft = arena_format(arena, "%s/.vpc-XXXXXX", dirname(arena_string(arena, file)));

    sigset_t all, blocked_before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blocked_before);
    int error = write_and_rename(draft, file, product);
    pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
    return error;
}

static int write_to(Arena *arena, const char *path, Product product)
{
    struct stat file, standard_output;
    if (is_standard_output(path))
        return write_all(STDOUT_FILENO, product);
    if (stat(path, &file) != 0)
        return replace_file(arena, path, product);
    if (fstat(STDOUT_FILENO, &standard_output) == 0 && is_same_inode(&file, &standard_output))
        return write_all(STDOUT_FILENO, product);
    return S_ISREG(file.st_mode) ? replace_file(arena, path, product)
                                 : write_in_place(path, product);
}

Status write_product(Arena *arena, const char *path, Product product)
{
    int error = write_to(arena, path, product);
    if (!error)
        return STATUS_SUCCESS;
    if (is_standard_output(path))
        return complain(STATUS_USAGE, "cannot write to standard output: %s", strerror(error));
    return complain(STATUS_USAGE, "cannot write '%s': %s", path, strerror(error));
}

Status write_text(const char *path, const Text *text)
{
    return write_product(text->arena, path, (Product){text_string(text), text->length, false});
}

Status make_folder(const char *path)
{
    if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
        return complain(STATUS_USAGE, "cannot make the folder '%s': %s", path, strerror(errno));
    return STATUS_SUCCESS;
}
