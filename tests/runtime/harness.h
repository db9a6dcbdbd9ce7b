/* Runs the library inside a test, and catches its errors. */
#ifndef VPC_TESTS_RUNTIME_HARNESS_H
#define VPC_TESTS_RUNTIME_HARNESS_H

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/runtime.h"
#include "tests/unit.h"

static jmp_buf after_error;
static char error_message[2048];
static bool error_is_expected;

static void catch_error(void *context, const char *message)
{
    (void)context;
    ck_assert_msg(error_is_expected, "unexpected error: %s", message);
    (void)snprintf(error_message, sizeof error_message, "%s", message);
    longjmp(after_error, 1);
}

#define ASSERT_FAILS(call, message)               \
    do {                                          \
        error_is_expected = true;                 \
        error_message[0] = '\0';                  \
        if (setjmp(after_error) == 0)             \
            (void)(call);                         \
        error_is_expected = false;                \
        ck_assert_str_eq(error_message, message); \
    } while (0)

static inline void start(void)
{
    vpc_start(0, NULL, catch_error, NULL);
}

/* A temporary file named f, open for writing. */
static inline int32_t scratch_file(int64_t component_size)
{
    int32_t file = vpc_create_file("f", 1, component_size, false);
    vpc_rewrite(file);
    return file;
}

/* The rest of a text file, with a dollar sign for each end of line. */
static inline const char *rest_of(int32_t file)
{
    static char text[4096];
    size_t length = 0;
    while (!vpc_at_end(file)) {
        bool is_line_end = vpc_at_line_end(file);
        int32_t character = vpc_read_char(file, 0);
        text[length++] = (char)(is_line_end ? '$' : character);
    }
    text[length] = '\0';
    return text;
}

#endif
