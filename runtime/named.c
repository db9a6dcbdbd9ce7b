/* Files as Turbo Pascal has them: named by the program, opened and closed by it, and with errors
 * that it may ask to be told of. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/internal.h"

static struct {
    int32_t excuses;
    FileFault pending;
} faults;

/* ---- Errors ---- */

void vpc_excuse_files(int32_t change)
{
    faults.excuses += change;
}

int32_t vpc_take_file_fault(int32_t next)
{
    FileFault fault = faults.pending;
    faults.pending = (FileFault)next;
    return (int32_t)fault;
}

void vpc_forget_file_faults(void)
{
    memset(&faults, 0, sizeof faults);
}

void vpc_file_fault(const File *file, FileFault fault, const char *cause)
{
    if (faults.excuses == 0 && file->path && *file->path)
        vpc_fail("file '%s' (%s): %s", file->name, file->path, cause);
    if (faults.excuses == 0)
        vpc_fail("file '%s': %s", file->name, cause);
    if (faults.pending == FAULT_NONE)
        faults.pending = fault;
}

static void report_system_fault(const File *file)
{
    vpc_file_fault(file,
                   errno == ENOENT    ? FAULT_NO_FILE
                   : errno == ENOTDIR ? FAULT_NO_PATH
                                      : FAULT_DENIED,
                   strerror(errno));
}

/* A file of components is read and written at one position, which is that of its descriptor once
 * the window is empty. */
static void settle(File *file)
{
    vpc_stream_flush(file);
    if (file->mode == FILE_READING)
        (void)lseek(file->descriptor, -(off_t)(file->limit - file->position), SEEK_CUR);
    file->position = file->limit = 0;
    file->is_drained = false;
}

File *vpc_usable_file(int32_t handle, FileMode mode)
{
    File *file = vpc_file(handle);
    file->is_verbatim = true;
    if (file->mode == FILE_UNDEFINED) {
        vpc_file_fault(file, FAULT_NOT_OPEN, "it is not open");
        return NULL;
    }
    if (mode == FILE_UNDEFINED || file->mode == mode)
        return file;
    if (file->is_text || file->origin != FILE_NAMED) {
        vpc_file_fault(file, mode == FILE_READING ? FAULT_NOT_READING : FAULT_NOT_WRITING,
                       mode == FILE_READING ? "it is open for writing, not reading"
                                            : "it is open for reading, not writing");
        return NULL;
    }
    settle(file);
    file->mode = mode;
    return file;
}

/* ---- Names ---- */

static void set_path(File *file, char *path)
{
    free(file->own_path);
    file->path = file->own_path = path;
}

static void close_file(File *file)
{
    vpc_stream_flush(file);
    vpc_stream_close(file);
    file->mode = FILE_UNDEFINED;
    file->origin = FILE_NAMED;
    file->descriptor = -1;
    file->stands_for = 0;
    file->position = file->limit = 0;
    file->is_drained = file->buffer_is_filled = false;
    file->last_byte = file->before_window = NO_BYTE;
}

void vpc_assign_file(int32_t handle, const void *path, size_t length)
{
    File *file = vpc_file_variable(handle);
    close_file(file);
    set_path(file, vpc_terminated(path, length));
}

static bool has_path(const File *file)
{
    if (!file->path)
        vpc_file_fault(file, FAULT_NOT_ASSIGNED, "it has not been assigned a name");
    return file->path != NULL;
}

void vpc_erase_file(int32_t handle)
{
    const File *file = vpc_file_variable(handle);
    if (has_path(file) && unlink(file->path) != 0)
        report_system_fault(file);
}

void vpc_rename_file(int32_t handle, const void *path, size_t length)
{
    File *file = vpc_file_variable(handle);
    if (!has_path(file))
        return;
    char *name = vpc_terminated(path, length);
    if (rename(file->path, name) == 0) {
        set_path(file, name);
        return;
    }
    int cause = errno;
    free(name);
    errno = cause;
    report_system_fault(file);
}

bool vpc_file_exists(const void *path, size_t length)
{
    char *name = vpc_terminated(path, length);
    struct stat status;
    bool exists = stat(name, &status) == 0 && !S_ISDIR(status.st_mode);
    free(name);
    return exists;
}

/* ---- Opening and closing ---- */

static void attach(File *file, int descriptor, FileMode mode)
{
    file->descriptor = descriptor;
    file->mode = mode;
    file->is_terminal = isatty(descriptor);
}

/* The file shares the window of `input` or `output` if it can, so that text keeps its order. */
static void open_console(File *file, FileMode mode)
{
    int32_t standard = mode == FILE_READING ? VPC_INPUT : VPC_OUTPUT;
    if (vpc_file_variable(standard)->origin == FILE_STANDARD) {
        file->stands_for = standard;
    } else {
        file->origin = FILE_STANDARD;
        attach(file, mode == FILE_READING ? STDIN_FILENO : STDOUT_FILENO, mode);
    }
}

static void open_path(File *file, int32_t how, FileMode mode)
{
    static const int FLAGS[] = {[VPC_RESET] = O_RDONLY,
                                [VPC_REWRITE] = O_WRONLY | O_CREAT | O_TRUNC,
                                [VPC_APPEND] = O_WRONLY | O_APPEND};
    int flags = FLAGS[how] | O_CLOEXEC;
    int descriptor = file->is_text ? -1 : open(file->path, (flags & ~O_ACCMODE) | O_RDWR, 0666);
    if (descriptor < 0)
        descriptor = open(file->path, flags, 0666);
    if (descriptor < 0)
        report_system_fault(file);
    else
        attach(file, descriptor, mode);
}

void vpc_open_file(int32_t handle, int32_t how, int32_t record_size)
{
    File *file = vpc_file_variable(handle);
    FileMode mode = how == VPC_RESET ? FILE_READING : FILE_WRITING;
    if ((file->origin == FILE_STANDARD && file->mode == mode) || !has_path(file))
        return;
    close_file(file);
    if (record_size > 0)
        file->stride = (size_t)record_size;
    if (!*file->path || strcasecmp(file->path, "con") == 0 || strcasecmp(file->path, "con:") == 0)
        open_console(file, mode);
    else
        open_path(file, how, mode);
}

/* The standard streams stay open. */
void vpc_close_file(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_UNDEFINED), *variable = vpc_file_variable(handle);
    if (file && (variable->origin == FILE_STANDARD || variable->origin == FILE_TEMPORARY))
        vpc_stream_flush(file);
    else if (file)
        close_file(variable);
}

void vpc_flush_file(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_WRITING);
    if (file)
        vpc_stream_flush(file);
}

void vpc_open_error_stream(int32_t handle)
{
    File *file = vpc_file_variable(handle);
    file->origin = FILE_STANDARD;
    attach(file, STDERR_FILENO, FILE_WRITING);
    file->is_terminal = true;
}

/* ---- Components ---- */

static int64_t seek(int32_t handle, int64_t record, int whence)
{
    File *file = vpc_usable_file(handle, FILE_UNDEFINED);
    if (!file)
        return 0;
    settle(file);
    off_t position = lseek(file->descriptor, (off_t)((uint64_t)record * file->stride), whence);
    if (position < 0)
        report_system_fault(file);
    return position < 0 ? 0 : position / (off_t)file->stride;
}

void vpc_seek_file(int32_t handle, int64_t record)
{
    (void)seek(handle, record, SEEK_SET);
}

int64_t vpc_file_position(int32_t handle)
{
    return seek(handle, 0, SEEK_CUR);
}

int64_t vpc_file_size(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_UNDEFINED);
    struct stat status;
    if (file)
        vpc_stream_flush(file);
    return file && fstat(file->descriptor, &status) == 0 ? status.st_size / (off_t)file->stride : 0;
}

void vpc_truncate_file(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_UNDEFINED);
    if (file &&
        ftruncate(file->descriptor, (off_t)vpc_file_position(handle) * (off_t)file->stride) != 0)
        report_system_fault(file);
}

int32_t vpc_record_size(int32_t handle)
{
    return (int32_t)vpc_file(handle)->stride;
}

int32_t vpc_read_some_bytes(int32_t handle, void *bytes, size_t length)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    size_t done = 0;
    while (file && done < length && vpc_stream_peek(file) != NO_BYTE) {
        size_t portion = file->limit - file->position;
        portion = portion < length - done ? portion : length - done;
        memcpy((char *)bytes + done, file->bytes + file->position, portion);
        file->position += portion;
        done += portion;
    }
    return (int32_t)done;
}

void vpc_read_bytes(int32_t handle, void *bytes, size_t length)
{
    if ((size_t)vpc_read_some_bytes(handle, bytes, length) < length)
        vpc_file_fault(vpc_file(handle), FAULT_PAST_END, "read past its end");
}

void vpc_write_bytes(int32_t handle, const void *bytes, size_t length)
{
    File *file = vpc_usable_file(handle, FILE_WRITING);
    if (file)
        vpc_stream_write(file, bytes, length);
}
