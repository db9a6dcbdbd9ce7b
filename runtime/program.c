/* The start and the end of a program, whether it finishes or fails. */
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/internal.h"

static struct {
    int argument_count;
    const char *const *arguments;
    VpcErrorHandler *handler;
    VpcHaltHandler *halt_handler;
    void *context;
    char message[2048]; /* not on the stack, which may be what has run out */
} program;

void vpc_start(int argument_count, const char *const *arguments, VpcErrorHandler *handler,
               void *context)
{
    program.argument_count = argument_count;
    program.arguments = arguments;
    program.handler = handler;
    program.halt_handler = NULL;
    program.context = context;

    /* A closed pipe or a limit on file size then fails a write, which has a line to report. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    vpc_open_standard_files();
}

void vpc_on_halt(VpcHaltHandler *handler)
{
    program.halt_handler = handler;
}

void vpc_halt(int32_t status)
{
    vpc_flush_files();
    if (program.halt_handler)
        program.halt_handler(program.context, status);
    vpc_finish();
    exit(status);
}

void vpc_finish(void)
{
    vpc_flush_files();
    vpc_finish_profile();
    vpc_free_files();
    vpc_free_heap();
}

static atomic_flag is_failure_claimed = ATOMIC_FLAG_INIT;
static _Thread_local bool is_own_failure;

/* Of several threads that fail, the first ends the program and the others wait for that. */
static void be_the_one_to_fail(void)
{
    enum { WAIT_MICROSECONDS = 100 };
    while (!is_own_failure && atomic_flag_test_and_set(&is_failure_claimed))
        (void)usleep(WAIT_MICROSECONDS);
    is_own_failure = true;
}

void vpc_survive_failure(void)
{
    is_own_failure = false;
    atomic_flag_clear(&is_failure_claimed);
}

void vpc_fail(const char *format, ...)
{
    be_the_one_to_fail();
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(program.message, sizeof program.message, format, arguments);
    va_end(arguments);

    vpc_salvage_output();
    (void)vpc_salvage_profile();
    program.handler(program.context, program.message);
    abort();
}

const char *vpc_argument(int32_t position)
{
    bool is_given = position >= 1 && position <= program.argument_count;
    return is_given ? program.arguments[position - 1] : NULL;
}

void *vpc_resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size);
    if (!resized)
        vpc_fail("out of memory");
    return resized;
}

char *vpc_terminated(const void *bytes, size_t length)
{
    char *text = vpc_resize(NULL, length + 1);
    if (length > 0)
        memcpy(text, bytes, length);
    text[length] = '\0';
    return text;
}
