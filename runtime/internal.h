/* What the parts of the run-time library share. Names carry the library's prefix because they are
 * linked into users' programs. */
#ifndef VPC_RUNTIME_INTERNAL_H
#define VPC_RUNTIME_INTERNAL_H

#include "runtime/runtime.h"

typedef enum { FILE_UNDEFINED, FILE_READING, FILE_WRITING } FileMode;

typedef enum {
    FILE_TEMPORARY, /* stays in its window until it outgrows that */
    FILE_NAMED,     /* by a command-line argument, or by the program */
    FILE_STANDARD,  /* input or output */
} FileOrigin;

typedef struct {
    /* The window on the file: bytes[position..limit) are unread, or bytes[0..position) are not
     * yet written out. Text from outside has been tidied: every line in it ends with one '\n'. */
    unsigned char *bytes;
    size_t position, limit, capacity;

    FileMode mode;
    FileOrigin origin;
    bool is_text, is_local, is_terminal;
    bool buffer_is_filled; /* the program's buffer variable holds the current component */
    bool is_drained;       /* the descriptor has nothing more to give */
    int last_byte;         /* the latest to pass through the descriptor, or NO_BYTE */
    int before_window;     /* the byte that was read before bytes[0], or NO_BYTE */
    int descriptor;        /* or -1 */
    size_t stride;         /* of a component in the file; never 0 */
    int32_t argument;      /* of a named file, from 1 */
    const char *path;      /* that argument, or NULL if it was not given */
    char *own_path;        /* the same, if the program gave it */
    int32_t stands_for;    /* the standard file whose window it uses, or 0 */
    bool is_verbatim;      /* its text is not tidied */
    bool is_followed;      /* by vpc_cursor_motion */
    int32_t lines_moved, columns_moved; /* up to 255 */
    char name[];
} File;

enum { NO_BYTE = -1 };

/* The numbers are those of IOResult. */
typedef enum {
    FAULT_NONE = 0,
    FAULT_NO_FILE = 2,
    FAULT_NO_PATH = 3,
    FAULT_DENIED = 5,
    FAULT_PAST_END = 100,
    FAULT_NOT_ASSIGNED = 102,
    FAULT_NOT_OPEN = 103,
    FAULT_NOT_READING = 104,
    FAULT_NOT_WRITING = 105,
    FAULT_BAD_NUMBER = 106,
} FileFault;

/* named.c */
void vpc_file_fault(const File *file, FileFault fault, const char *cause); /* returns if excused */
void vpc_forget_file_faults(void);
/* NULL after a fault. FILE_UNDEFINED asks only that the file is open. */
File *vpc_usable_file(int32_t handle, FileMode mode);

/* program.c */
const char *vpc_argument(int32_t position); /* from 1; NULL when there is none */
void *vpc_resize(void *memory, size_t size) __attribute__((returns_nonnull));
char *vpc_terminated(const void *bytes, size_t length); /* a copy, for the caller to free */

/* profile.c. Both write it, if one is being taken. The first never fails, but returns false. */
bool vpc_salvage_profile(void);
void vpc_finish_profile(void);

/* heap.c */
void vpc_free_heap(void);

/* files.c */
void vpc_open_standard_files(void);
void vpc_flush_files(void);
void vpc_salvage_output(void); /* flushes what it can, and never fails */
void vpc_free_files(void);
File *vpc_file_in_mode(int32_t handle, FileMode mode) __attribute__((returns_nonnull));
File *vpc_file(int32_t handle) __attribute__((returns_nonnull));
/* The variable itself, where vpc_file() gives the standard file that it may stand for. */
File *vpc_file_variable(int32_t handle) __attribute__((returns_nonnull));
File *vpc_file_to_inspect(int32_t handle) __attribute__((returns_nonnull));

/* stream.c */
void vpc_stream_start_reading(File *file);
void vpc_stream_start_writing(File *file);
bool vpc_stream_refill(File *file); /* of an empty window; false at the end of the file */
int vpc_stream_last_read(const File *file);
void vpc_stream_write(File *file, const void *bytes, size_t length);
void vpc_stream_repeat(File *file, char byte, int64_t count);
int vpc_stream_last_written(const File *file);
bool vpc_stream_try_flush(File *file);
void vpc_stream_flush(File *file);
void vpc_stream_close(File *file);

/* The next byte of a file that is being read, or NO_BYTE at its end. */
static inline int vpc_stream_peek(File *file)
{
    if (file->position == file->limit && !vpc_stream_refill(file))
        return NO_BYTE;
    return file->bytes[file->position];
}

/* The same where the program has no right to meet the end. */
static inline int vpc_stream_require(File *file)
{
    int byte = vpc_stream_peek(file);
    if (byte == NO_BYTE)
        vpc_fail("read past the end of file '%s'", file->name);
    return byte;
}

/* decimal.c: the value is 0.DIGITS times ten to the `point`. Zero has no digits. */
enum { DECIMAL_CAPACITY = 774 }; /* a double has at most 767 significant digits */

typedef struct {
    char digits[DECIMAL_CAPACITY];
    int count;
    int point;
} Decimal;

void vpc_decimal_expand(Decimal *decimal, double value);
void vpc_decimal_expand_to(Decimal *decimal, long double value, int significant_digits);
void vpc_decimal_round_loosely(Decimal *decimal, int kept_digits);
void vpc_decimal_round(Decimal *decimal, int64_t kept_digits);

#endif
