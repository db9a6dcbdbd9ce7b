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

/* Ends a program that asks for it, and does not return. All output has been flushed by then. */
typedef void VpcHaltHandler(void *context, int32_t status);

/* After vpc_start, whose context it gets. Without a handler, vpc_halt ends the process. */
void vpc_on_halt(VpcHaltHandler *handler);
void vpc_halt(int32_t status);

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

/* For a handler that lets the program go on: another thread may now fail. */
void vpc_survive_failure(void);

void vpc_fail_with(const void *message, size_t length);

/* ---- The heap ---- */

enum {
    VPC_HEAP_PADDING = 64,      /* bytes that may be read past the end of any block */
    VPC_HEAP_SMALL_LIMIT = 512, /* larger blocks are aligned to 64 bytes, the others to 8 */
};

/* A zeroed block. Never NULL: an exhausted heap is a run-time error. */
void *vpc_new(size_t size) __attribute__((malloc, returns_nonnull));

/* `size` is the one that vpc_new was given. */
void vpc_dispose(void *block, size_t size);

/* The bytes of the blocks that have not been disposed of, and `more`. */
int64_t vpc_heap_in_use(int32_t more);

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
void vpc_move_bytes(const void *from, size_t from_length, void *to, size_t to_length);
bool vpc_has_byte(const void *bytes, size_t length, int32_t byte) __attribute__((pure));

/* ---- Whether heap blocks are distinct ---- */

/* The bytes of a pointer as a number: the same for equal pointers, and 0 for nil. */
int64_t vpc_pointer_key(const void *pointer, size_t length) __attribute__((pure));

/* 1 if each of the first `count` keys differs from all the others; 0 does not count as a key. */
int32_t vpc_keys_differ(const void *keys, size_t length, int32_t count);

/* ---- Turbo and Free Pascal's files ----
 *
 * A fault stops the program, unless the changes given to vpc_excuse_files add up to more than 0.
 * Then the call does nothing, and the first such fault waits for vpc_take_file_fault. */

void vpc_excuse_files(int32_t change);
int32_t vpc_take_file_fault(int32_t next); /* which then waits in its place; 0 for none */

enum { VPC_RESET, VPC_REWRITE, VPC_APPEND };

/* An empty path, or CON, is the console. A record size of 0 leaves that of the components. */
void vpc_assign_file(int32_t handle, const void *path, size_t length);
void vpc_open_file(int32_t handle, int32_t how, int32_t record_size);
void vpc_open_error_stream(int32_t handle);
void vpc_close_file(int32_t handle);
void vpc_flush_file(int32_t handle);
void vpc_erase_file(int32_t handle);
void vpc_rename_file(int32_t handle, const void *path, size_t length);
bool vpc_file_exists(const void *path, size_t length);

/* Positions and sizes count records. */
void vpc_seek_file(int32_t handle, int64_t record);
int64_t vpc_file_position(int32_t handle);
int64_t vpc_file_size(int32_t handle);
void vpc_truncate_file(int32_t handle);
int32_t vpc_record_size(int32_t handle);
int32_t vpc_read_some_bytes(int32_t handle, void *bytes, size_t length); /* returns how many */
void vpc_read_bytes(int32_t handle, void *bytes, size_t length);
void vpc_write_bytes(int32_t handle, const void *bytes, size_t length);

bool vpc_scan_at_end(int32_t handle);
bool vpc_scan_at_line_end(int32_t handle);
void vpc_scan_blanks(int32_t handle, int32_t crosses_lines);
int32_t vpc_scan_char(int32_t handle);
int32_t vpc_scan_text(int32_t handle, void *bytes, size_t length); /* up to a line end; how many */
void vpc_scan_line_end(int32_t handle);
int64_t vpc_scan_integer(int32_t handle, int32_t is_unsigned);
double vpc_scan_real(int32_t handle);

/* An 80-bit real passes as the span of its ten bytes. */
void vpc_scan_extended(int32_t handle, void *real, size_t size);

/* Nothing is cut to its field. `size` is that of a real's type in Free Pascal: 4, 8 or 10. Fewer
 * than 0 decimals ask for the floating-point form. */
enum { VPC_NO_WIDTH = -32767 };

void vpc_print_text(int32_t handle, const void *bytes, size_t length, int32_t width);
void vpc_print_unsigned(int32_t handle, int64_t bits, int32_t width);
void vpc_print_real(int32_t handle, double value, int32_t width, int32_t decimals, int32_t size);
int32_t vpc_spell_real(void *bytes, size_t length, double value, int32_t width, int32_t decimals,
                       int32_t size);
int32_t vpc_spell_extended(void *bytes, size_t length, const void *real, size_t size, int32_t width,
                           int32_t decimals);

/* As `Val`: a fault is the position, from 1, of the first character that does not belong, or 0. */
int64_t vpc_integer_value(const void *bytes, size_t length, int32_t is_unsigned);
int32_t vpc_integer_fault(const void *bytes, size_t length, int32_t is_unsigned);
double vpc_real_value(const void *bytes, size_t length);
void vpc_extended_value(const void *bytes, size_t length, void *real, size_t size);
int32_t vpc_real_fault(const void *bytes, size_t length);

/* ---- The world outside ---- */

/* These two store as much of the text as there is room for, and return its whole length. */
int32_t vpc_argument_text(int32_t position, void *bytes, size_t room);
int32_t vpc_environment_text(const void *name, size_t length, void *bytes, size_t room);
bool vpc_has_argument(int32_t position);

int64_t vpc_clock(int32_t is_local); /* microseconds since 1970 began */
void vpc_pause(int32_t milliseconds);
bool vpc_is_terminal(int32_t handle);
/* Since the last call, the line ends that were written to the file times 65,536, plus the bytes
 * after them. */
int32_t vpc_cursor_motion(int32_t handle);
int32_t vpc_peek_key(int32_t waits); /* the next byte of input, without a line end; or -1 */

double vpc_power(double base, double exponent);
double vpc_logarithm(double base, double value);

/* The IR's library ops on an f80. */
long double vpc_sin_extended(long double x);
long double vpc_cos_extended(long double x);
long double vpc_exp_extended(long double x);
long double vpc_ln_extended(long double x);
long double vpc_arctan_extended(long double x);

/* ---- The caller of a unit ---- */

/* The call that a unit is to serve. The target fills it in; all is zero if there is no caller. */
typedef struct {
    int32_t entry; /* from 1 */
    void *const *places;
    const int32_t *lengths;
    size_t count; /* of each */
    int64_t (*random_word)(void);
} VpcCall;

extern VpcCall vpc_call;

int32_t vpc_entry_called(int32_t fallback);
void vpc_take_places(void *places, size_t places_size, void *lengths, size_t lengths_size);
int64_t vpc_caller_random(int32_t fallback); /* 32 bits from the caller's generator */

/* ---- The profile ---- */

#define VPC_PROFILE_FORMAT "vpc profile"
enum { VPC_PROFILE_VERSION = 1, VPC_NO_LOOP = 0 };

typedef struct {
    unsigned processor; /* that asks */
    uint64_t time;
} VpcMoment;

typedef VpcMoment VpcClock(void *context);

/* Until vpc_finish, the profile goes by this clock and not by the system's. `unit` is a plural. */
void vpc_set_clock(VpcClock *clock, void *context, const char *unit);

/* The file is written when the program ends or fails. `code` is a fingerprint of the program.
 * `names` has a line for each loop, with its name as a JSON string; they are numbered from 1. */
void vpc_start_profile(const void *path, size_t path_length, const void *code, size_t code_length,
                       const void *names, size_t names_length);

/* Any number of threads may call these two. The first returns the loop that was running, and the
 * second goes back to that. `lanes` is the length of a strip, or 0 for scalar code. */
int32_t vpc_enter_loop(int32_t loop);
void vpc_leave_loop(int32_t outer, int32_t runs, int64_t iterations, int32_t lanes);

#endif
