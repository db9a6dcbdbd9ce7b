/* Moves bytes between a file's window and the operating system.
 *
 * The window grows as it is written to. A temporary file gets a descriptor only when it outgrows
 * the largest window, so a program may have thousands of small ones.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/internal.h"

enum { SMALLEST_WINDOW = 256, LARGEST_WINDOW = 1 << 16 };

static const unsigned char byte_order_mark[] = {0xEF, 0xBB, 0xBF};

static _Noreturn void fail_to(const char *action, const File *file)
{
    const char *cause = strerror(errno);
    if (file->path)
        vpc_fail("cannot %s file '%s' (%s): %s", action, file->name, file->path, cause);
    vpc_fail("cannot %s file '%s': %s", action, file->name, cause);
}

static void resize_window(File *file, size_t capacity)
{
    file->bytes = vpc_resize(file->bytes, capacity);
    file->capacity = capacity;
}

/* ---- Opening and closing ---- */

static void open_named(File *file, int flags)
{
    if (!file->path)
        vpc_fail("file '%s' has no name: give it as command-line argument %d", file->name,
                 (int)file->argument);
    file->descriptor = open(file->path, flags | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        fail_to(flags == O_RDONLY ? "open" : "create", file);
    file->is_terminal = isatty(file->descriptor);
}

static void open_temporary(File *file)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/vpc-XXXXXX", folder && *folder ? folder : P_tmpdir);
    file->descriptor = mkstemp(path);
    if (file->descriptor < 0 || unlink(path) != 0)
        fail_to("create temporary", file);
}

void vpc_stream_close(File *file)
{
    if (file->origin == FILE_STANDARD || file->descriptor < 0)
        return;
    if (file->origin == FILE_NAMED)
        vpc_stream_flush(file);
    int descriptor = file->descriptor;
    file->descriptor = -1;
    if (close(descriptor) != 0)
        fail_to("close", file);
}

/* Completes the last line of a text. The whole file is then in the window, or all written out. */
static void finish_writing(File *file)
{
    int last = vpc_stream_last_written(file);
    if (file->is_text && last != NO_BYTE && last != '\n')
        vpc_stream_write(file, "\n", 1);
    vpc_stream_flush(file);
    file->limit = file->position;
}

void vpc_stream_start_reading(File *file)
{
    if (file->mode == FILE_WRITING)
        finish_writing(file);
    file->mode = FILE_READING;

    if (file->origin == FILE_NAMED) {
        vpc_stream_close(file);
        open_named(file, O_RDONLY);
    } else if (file->descriptor >= 0 && lseek(file->descriptor, 0, SEEK_SET) < 0) {
        fail_to("reset", file);
    }
    file->is_drained = file->descriptor < 0;
    file->last_byte = file->before_window = NO_BYTE;
    file->position = 0;
    if (!file->is_drained)
        file->limit = 0;
}

void vpc_stream_start_writing(File *file)
{
    vpc_stream_close(file);
    if (file->origin == FILE_NAMED)
        open_named(file, O_WRONLY | O_CREAT | O_TRUNC);
    file->mode = FILE_WRITING;
    file->last_byte = NO_BYTE;
    file->position = file->limit = 0;
}

/* ---- Reading ---- */

static void read_more(File *file)
{
    ssize_t count;
    do
        count = read(file->descriptor, file->bytes + file->limit, file->capacity - file->limit);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        fail_to("read", file);
    file->limit += (size_t)count;
    file->is_drained = count == 0;
}

/* Waits for more bytes only while those so far could still be the mark. */
static void skip_byte_order_mark(File *file)
{
    for (size_t index = 0; index < sizeof byte_order_mark; index++) {
        if (index == file->limit && !file->is_drained)
            read_more(file);
        if (index == file->limit || file->bytes[index] != byte_order_mark[index])
            return;
    }
    file->position = sizeof byte_order_mark;
}

/* Makes CR LF and CR into LF, and ends a last line that has no end. The CR stands for the pair, so
 * nothing waits to see what follows it. */
static void tidy_line_ends(File *file)
{
    size_t kept = file->position;
    int previous = file->last_byte;
    for (size_t index = file->position; index < file->limit; index++) {
        unsigned char byte = file->bytes[index];
        if (byte != '\n' || previous != '\r')
            file->bytes[kept++] = byte == '\r' ? '\n' : byte;
        previous = byte;
    }
    if (file->is_drained && previous != NO_BYTE && previous != '\n' && previous != '\r')
        file->bytes[kept++] = '\n';
    file->last_byte = previous;
    file->limit = kept;
}

int vpc_stream_last_read(const File *file)
{
    return file->position > 0 ? file->bytes[file->position - 1] : file->before_window;
}

bool vpc_stream_refill(File *file)
{
    while (file->position == file->limit && !file->is_drained) {
        /* The read may wait for someone who has to see the prompt first. */
        if (file->origin != FILE_TEMPORARY)
            vpc_stream_flush(vpc_file(VPC_OUTPUT));
        if (file->capacity < LARGEST_WINDOW)
            resize_window(file, LARGEST_WINDOW);

        file->before_window = vpc_stream_last_read(file);
        file->position = file->limit = 0;
        read_more(file);
        if (file->is_text && file->origin != FILE_TEMPORARY) {
            if (file->last_byte == NO_BYTE)
                skip_byte_order_mark(file);
            if (!file->is_verbatim)
                tidy_line_ends(file);
            else if (file->limit > 0)
                file->last_byte = file->bytes[file->limit - 1];
        }
    }
    return file->position < file->limit;
}

/* ---- Writing ---- */

static void follow_cursor(File *file)
{
    for (size_t index = 0; index < file->position; index++) {
        bool ends_line = file->bytes[index] == '\n';
        file->lines_moved += ends_line && file->lines_moved < UINT8_MAX;
        file->columns_moved =
            ends_line ? 0 : file->columns_moved + (file->columns_moved < UINT8_MAX);
    }
}

/* Bytes that cannot be written are dropped, so that one failure is reported once. */
bool vpc_stream_try_flush(File *file)
{
    if (file->mode != FILE_WRITING || file->descriptor < 0)
        return true;

    if (file->is_followed)
        follow_cursor(file);
    size_t length = file->position;
    file->last_byte = vpc_stream_last_written(file);
    file->position = 0;
    for (size_t done = 0; done < length;) {
        ssize_t count = write(file->descriptor, file->bytes + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void vpc_stream_flush(File *file)
{
    if (!vpc_stream_try_flush(file))
        fail_to("write", file);
}

static void make_room(File *file)
{
    if (file->capacity < LARGEST_WINDOW) {
        resize_window(file, file->capacity ? file->capacity * 2 : SMALLEST_WINDOW);
        return;
    }
    if (file->descriptor < 0)
        open_temporary(file);
    vpc_stream_flush(file);
}

/* How many of `wanted` bytes the window takes next: at least one. */
static size_t next_portion(File *file, size_t wanted)
{
    if (file->position == file->capacity)
        make_room(file);
    size_t room = file->capacity - file->position;
    return wanted < room ? wanted : room;
}

void vpc_stream_write(File *file, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        size_t portion = next_portion(file, length - done);
        memcpy(file->bytes + file->position, (const char *)bytes + done, portion);
        file->position += portion;
        done += portion;
    }
}

void vpc_stream_repeat(File *file, char byte, int64_t count)
{
    while (count > 0) {
        size_t portion = next_portion(file, (size_t)count);
        memset(file->bytes + file->position, byte, portion);
        file->position += portion;
        count -= (int64_t)portion;
    }
}

int vpc_stream_last_written(const File *file)
{
    return file->position > 0 ? file->bytes[file->position - 1] : file->last_byte;
}
