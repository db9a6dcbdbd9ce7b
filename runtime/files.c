/* The table of files, and the operations that files of any component type have. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/internal.h"

typedef struct {
    int32_t *items;
    int32_t count;
} HandleStack;

static struct {
    File **files; /* by handle less one; NULL where the handle is spare */
    int32_t count, capacity;
    HandleStack spare, locals; /* each has room for `capacity` */
} table;

/* ---- Handles ---- */

static void grow_table(void)
{
    if (table.capacity > INT32_MAX / 4)
        vpc_fail("too many files");
    size_t capacity = (size_t)table.capacity * 2 + 8;
    table.files = (File **)vpc_resize((void *)table.files, capacity * sizeof(File *));
    table.spare.items = vpc_resize(table.spare.items, capacity * sizeof(int32_t));
    table.locals.items = vpc_resize(table.locals.items, capacity * sizeof(int32_t));
    table.capacity = (int32_t)capacity;
}

File *vpc_file_variable(int32_t handle)
{
    if (handle < 1 || handle > table.count || !table.files[handle - 1])
        vpc_fail("the file variable no longer exists");
    return table.files[handle - 1];
}

File *vpc_file(int32_t handle)
{
    File *file = vpc_file_variable(handle);
    return file->stands_for ? table.files[file->stands_for - 1] : file;
}

/* A file of the program heading exists already, so a program may read it with no reset, as it does
 * `input`. Writing always takes a rewrite, which destroys what is there. */
File *vpc_file_to_inspect(int32_t handle)
{
    File *file = vpc_file(handle);
    if (file->mode == FILE_UNDEFINED && file->origin == FILE_NAMED)
        vpc_stream_start_reading(file);
    return file;
}

static _Noreturn void fail_undefined(const File *file)
{
    vpc_fail("file '%s' has been neither reset nor rewritten", file->name);
}

File *vpc_file_in_mode(int32_t handle, FileMode mode)
{
    File *file = mode == FILE_READING ? vpc_file_to_inspect(handle) : vpc_file(handle);
    if (file->mode == mode)
        return file;
    if (file->mode == FILE_UNDEFINED)
        fail_undefined(file);
    if (mode == FILE_READING)
        vpc_fail("file '%s' is open for writing, not reading", file->name);
    vpc_fail("file '%s' is open for reading, not writing", file->name);
}

int32_t vpc_create_file(const void *name, size_t length, int64_t component_size, int32_t is_local)
{
    if (table.spare.count == 0 && table.count == table.capacity)
        grow_table();

    File *file = vpc_resize(NULL, sizeof(File) + length + 1);
    *file = (File){.is_text = component_size == VPC_TEXT,
                   .is_local = is_local != 0,
                   .last_byte = NO_BYTE,
                   .before_window = NO_BYTE,
                   .descriptor = -1,
                   .stride = component_size > 0 ? (size_t)component_size : 1};
    if (length > 0)
        memcpy(file->name, name, length);
    file->name[length] = '\0';

    int32_t handle = table.spare.count ? table.spare.items[--table.spare.count] : ++table.count;
    table.files[handle - 1] = file;
    if (is_local)
        table.locals.items[table.locals.count++] = handle;
    return handle;
}

void vpc_bind_file(int32_t handle, int32_t argument)
{
    File *file = vpc_file(handle);
    if (file->mode != FILE_UNDEFINED)
        vpc_fail("file '%s' is already open", file->name);
    file->origin = FILE_NAMED;
    file->argument = argument;
    file->path = vpc_argument(argument);
}

static void destroy(int32_t handle)
{
    File *file = table.files[handle - 1];
    vpc_stream_close(file);
    free(file->bytes);
    free(file->own_path);
    free(file);
    table.files[handle - 1] = NULL;
    table.spare.items[table.spare.count++] = handle;
}

void vpc_destroy_file(int32_t handle)
{
    const File *file = vpc_file_variable(handle);
    if (file->is_local || file->origin == FILE_STANDARD)
        vpc_fail("file '%s' is not on the heap", file->name);
    destroy(handle);
}

int32_t vpc_trim_local_files(int32_t kept)
{
    while (table.locals.count > 0 && table.locals.count > kept)
        destroy(table.locals.items[--table.locals.count]);
    return table.locals.count;
}

/* ---- All files at once ---- */

static void open_standard(const char *name, int descriptor, FileMode mode)
{
    File *file = vpc_file(vpc_create_file(name, strlen(name), VPC_TEXT, false));
    file->origin = FILE_STANDARD;
    file->mode = mode;
    file->descriptor = descriptor;
    file->is_terminal = isatty(descriptor);
}

void vpc_open_standard_files(void)
{
    open_standard("input", STDIN_FILENO, FILE_READING);
    open_standard("output", STDOUT_FILENO, FILE_WRITING);
}

void vpc_flush_files(void)
{
    for (int32_t index = 0; index < table.count; index++)
        if (table.files[index] && table.files[index]->origin != FILE_TEMPORARY)
            vpc_stream_flush(table.files[index]);
}

void vpc_salvage_output(void)
{
    for (int32_t index = 0; index < table.count; index++)
        if (table.files[index])
            (void)vpc_stream_try_flush(table.files[index]);
}

void vpc_free_files(void)
{
    for (int32_t handle = 1; handle <= table.count; handle++)
        if (table.files[handle - 1])
            destroy(handle);
    free((void *)table.files);
    free(table.spare.items);
    free(table.locals.items);
    memset(&table, 0, sizeof table);
    vpc_forget_file_faults();
}

/* ---- Pascal's operations ---- */

/* The standard streams cannot be wound back: opening one the way that it is open does nothing. */
void vpc_reset(int32_t handle)
{
    File *file = vpc_file(handle);
    if (file->origin == FILE_STANDARD) {
        (void)vpc_file_in_mode(handle, FILE_READING);
        return;
    }
    if (file->origin == FILE_TEMPORARY && file->mode == FILE_UNDEFINED)
        vpc_fail("file '%s' is reset before it has been rewritten", file->name);
    vpc_stream_start_reading(file);
    file->buffer_is_filled = false;
}

void vpc_rewrite(int32_t handle)
{
    File *file = vpc_file(handle);
    if (file->origin == FILE_STANDARD)
        (void)vpc_file_in_mode(handle, FILE_WRITING);
    else
        vpc_stream_start_writing(file);
}

bool vpc_at_end(int32_t handle)
{
    File *file = vpc_file_to_inspect(handle);
    if (file->mode == FILE_UNDEFINED)
        fail_undefined(file);
    if (file->mode == FILE_WRITING)
        return true;
    bool holds_component = file->buffer_is_filled && !file->is_text;
    return !holds_component && vpc_stream_peek(file) == NO_BYTE;
}

/* Consumes one component, and keeps its first `size` bytes. */
static void take_component(File *file, unsigned char *buffer, size_t size)
{
    (void)vpc_stream_require(file);
    for (size_t done = 0; done < file->stride;) {
        if (vpc_stream_peek(file) == NO_BYTE)
            vpc_fail("file '%s' ends in the middle of a component", file->name);
        size_t portion = file->limit - file->position;
        if (portion > file->stride - done)
            portion = file->stride - done;
        if (done < size)
            memcpy(buffer + done, file->bytes + file->position,
                   portion < size - done ? portion : size - done);
        file->position += portion;
        done += portion;
    }
}

/* A component may be larger than the window, so filling the buffer variable consumes it. A
 * character of a text stays in the window, where a number may start with it. */
void vpc_get(int32_t handle)
{
    File *file = vpc_file_in_mode(handle, FILE_READING);
    if (file->is_text || !file->buffer_is_filled)
        take_component(file, NULL, 0);
    file->buffer_is_filled = false;
}

bool vpc_fill_buffer(int32_t handle, void *buffer, size_t size)
{
    File *file = vpc_file_to_inspect(handle);
    if (file->mode != FILE_READING || file->buffer_is_filled || vpc_stream_peek(file) == NO_BYTE)
        return false;
    take_component(file, buffer, size);
    file->buffer_is_filled = true;
    return true;
}

void vpc_read_component(int32_t handle, void *buffer, size_t size)
{
    File *file = vpc_file_in_mode(handle, FILE_READING);
    if (!file->buffer_is_filled)
        take_component(file, buffer, size);
    file->buffer_is_filled = false;
}

/* A component is padded to the stride: an empty one takes a byte, so that the file has a length. */
void vpc_put(int32_t handle, const void *buffer, size_t size)
{
    File *file = vpc_file_in_mode(handle, FILE_WRITING);
    vpc_stream_write(file, buffer, size);
    vpc_stream_repeat(file, 0, (int64_t)file->stride - (int64_t)size);
}
