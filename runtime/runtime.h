/* Pascal's files, number formats, strings, heap and errors, written once for all targets.
 *
 * Calls take scalars, 32-bit file handles and byte spans, and keep no address that they are given:
 * buffer variables stay in the program's memory. One program runs at a time, between vpc_start and
 * vpc_finish, and only one thread may call the library at once.
 */
#ifndef VPC_RUNTIME_RUNTIME_H
#define VPC_RUNTIME_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- The life of a program ---- */

/* Reports a run-time error, and does not return. All output has been flushed by then. */
typedef void VpcErrorHandler(void *context, const char *message);

/* `arguments` are those after the program's name; they must last until vpc_finish. */
void vpc_start(int argument_count, const char *const *arguments, VpcErrorHandler *handler,
               void *context);

/* Flushes the output, which may fail, then frees all files and the heap. A handler that leaves by
 * longjmp rather than exit is followed by this call too. */
void vpc_finish(void);

/* ---- Errors ---- */

/* Stops the program with a message. The target's handler of stack overflow may call it. */
_Noreturn void vpc_fail(const char *format, ...) __attribute__((cold, format(printf, 1, 2)));

/* Stops the program after a failed check. In the template, N being 0, 1 or 2 for a, b or c,
 *
 *     {N}            is an integer;
 *     {N:real}       the real with those bits;
 *     {N:char}       a character, as 'x' or chr(7);
 *     {N=no,yes}     the name with that ordinal number, or the number when there is none.
 *
 * {{ is a brace, and anything else stands for itself. */
_Noreturn void vpc_raise(const char *pattern, int64_t a, int64_t b, int64_t c)
    __attribute__((cold));

/* ---- The heap ---- */

enum {
    VPC_HEAP_PADDING = 64,      /* bytes that may be read past the end of any block */
    VPC_HEAP_SMALL_LIMIT = 512, /* larger blocks are aligned to 64 bytes, the others to 8 */
};

/* A zeroed block. Never NULL: an exhausted heap is a run-time error. */
void *vpc_new(size_t size) __attribute__((malloc, returns_nonnull));

/* `size` is the one that vpc_new was given. */
void vpc_dispose(void *block, size_t size);

/* ---- Files ---- */

enum { VPC_INPUT = 1, VPC_OUTPUT = 2 }; /* handles that are open from the start */
enum { VPC_TEXT = -1 };                 /* the component size of a text file */

/* Gives a new file variable its handle; `name` is for messages. The file is temporary unless it is
 * bound. A local one lasts until vpc_trim_local_files, any other until vpc_destroy_file. */
int32_t vpc_create_file(const void *name, size_t length, int64_t component_size, int32_t is_local);

/* Makes the file the one that a command-line argument names, counting from 1. */
void vpc_bind_file(int32_t handle, int32_t argument);
void vpc_destroy_file(int32_t handle);

/* Destroys all but the `kept` oldest local files, and returns how many are left. Local files form
 * a stack so that a non-local goto can drop those of all the routines that it ends. */
int32_t vpc_trim_local_files(int32_t kept);

void vpc_reset(int32_t handle);
void vpc_rewrite(int32_t handle);
bool vpc_at_end(int32_t handle);
void vpc_get(int32_t handle);

/* Input is lazy, so this precedes each use of a buffer variable. It copies the current component
 * there, once for each position in a file that is being read, and says whether it did. */
bool vpc_fill_buffer(int32_t handle, void *buffer, size_t size);

/* Fills the buffer variable as above, then moves on as vpc_get does. */
void vpc_read_component(int32_t handle, void *buffer, size_t size);
void vpc_put(int32_t handle, const void *buffer, size_t size);

/* ---- Reading text ---- */

bool vpc_at_line_end(int32_t handle);

/* As vpc_fill_buffer and vpc_read_component, but the buffer variable goes in and out by value. */
int32_t vpc_peek_char(int32_t handle, int32_t buffer);
int32_t vpc_read_char(int32_t handle, int32_t buffer);

int32_t vpc_read_integer(int32_t handle);
double vpc_read_real(int32_t handle);
void vpc_read_line(int32_t handle);

/* ---- Writing text ---- */

/* Values are right-aligned in `width` columns. Strings and Booleans are cut to fit, and numbers
 * outgrow the field. Reals are rounded from their exact value, halves away from zero. */
void vpc_write_char(int32_t handle, int32_t character, int32_t width);
void vpc_write_string(int32_t handle, const void *bytes, size_t length, int32_t width);
void vpc_write_boolean(int32_t handle, int32_t value, int32_t width);
void vpc_write_integer(int32_t handle, int64_t value, int32_t width);
void vpc_write_real(int32_t handle, double value, int32_t width);
void vpc_write_fixed(int32_t handle, double value, int32_t width, int32_t fraction_digits);
void vpc_write_line(int32_t handle);
void vpc_write_page(int32_t handle);

/* ---- Strings and other runs of bytes ---- */

/* -1, 0 or 1, as the left string sorts before the right one, with it or after it. */
int32_t vpc_compare_strings(const void *left, size_t left_length, const void *right,
                            size_t right_length) __attribute__((pure));

void vpc_fill_bytes(void *bytes, size_t length, int32_t byte);
bool vpc_has_byte(const void *bytes, size_t length, int32_t byte) __attribute__((pure));

#endif
