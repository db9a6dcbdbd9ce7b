#include "driver/fault.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HANDLER_STACK_BYTES = 64 << 10 };

static const struct {
    int number;
    const char *meaning;
} CRASHES[] = {
    {SIGSEGV, "a bad memory access"},   {SIGBUS, "a bad memory access"},
    {SIGILL, "an illegal instruction"}, {SIGFPE, "an arithmetic trap"},
    {SIGABRT, "a failed assertion"},
};

/* A signal handler has no other way to be told. */
static const Progress *volatile watched;

/* Safe in a signal handler, as stdio is not. */
static void say(const char *words)
{
    if (write(STDERR_FILENO, words, strlen(words)) < 0)
        _exit(STATUS_FAULT);
}

static void say_quoted(const char *before, const char *name)
{
    say(before);
    say("'");
    say(name);
    say("'");
}

static void announce(const Progress *progress, const Routine *routine, const char *what)
{
    const Pass *pass = progress->pipeline.context.pass;
    say(pass && pass->plugin ? "vpc: error in " : "vpc: internal error in ");
    if (pass)
        say_quoted(pass->is_directive ? "directive " : "pass ", pass->name);
    else
        say(progress->stage);
    if (pass && pass->plugin)
        say_quoted(" of the plug-in ", pass->plugin);
    if (routine && routine->value->name)
        say_quoted(", routine ", routine->value->name);
    say(": ");
    say(what);
    say("\n");
}

static void on_crash(int number)
{
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        if (CRASHES[i].number == number)
            announce(watched, watched->pipeline.context.routine, CRASHES[i].meaning);
    _exit(STATUS_FAULT);
}

void watch_for_crashes(const Progress *progress)
{
    static char handler_stack[HANDLER_STACK_BYTES];
    static stack_t earlier_stack;
    if (progress)
        (void)sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack},
                          &earlier_stack);
    else
        (void)sigaltstack(&earlier_stack, NULL);

    watched = progress;
    struct sigaction action = {.sa_handler = progress ? on_crash : SIG_DFL, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        (void)sigaction(CRASHES[i].number, &action, NULL);
}

Status report_invalid_ir(const Progress *progress)
{
    const Violation *violation = &progress->pipeline.violation;
    announce(progress, violation->routine, "it left invalid IR");
    if (violation->location.file)
        (void)fprintf(stderr, "%s:%" PRIu32 ": ", violation->location.file,
                      violation->location.line);
    (void)fprintf(stderr, "%s\n", violation->message);
    return STATUS_FAULT;
}
