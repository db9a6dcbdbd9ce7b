/* The start of a program on the host. This file is compiled for no particular CPU level, so that it
 * can refuse a processor which lacks the program's. */
#include "targets/host/runtime/start.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "phase3/detect.h"
#include "runtime/runtime.h"
#include "support/status.h"
#include "targets/host/runtime/team.h"

enum {
    RECURSION_BYTES = 1 << 30,
    HANDLER_STACK_BYTES = 1 << 17,
    MARGIN_SHARE = 16, /* of the room for recursion: for calls that pass no check of the stack */
};

VPC_PER_THREAD const char *vpc_source_file = "";
VPC_PER_THREAD uint32_t vpc_source_line;
VPC_PER_THREAD uintptr_t vpc_stack_limit;

void vpc_stop(const char *file, uint32_t line, const char *message, int64_t a, int64_t b, int64_t c)
{
    vpc_locate(file, line);
    vpc_raise(message, a, b, c);
}

/* Only the line of the last call of the run-time library is known. */
static void report_invalid_access(int signal_number)
{
    (void)signal_number;
    vpc_fail("invalid access some time after this line: a pointer is undefined or was disposed of, "
             "or a check that was turned off would have failed");
}

static void catch_invalid_accesses(void)
{
    static char handler_stack[HANDLER_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_handler = report_invalid_access, .sa_flags = SA_ONSTACK};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
}

/* Pages take no memory until they are touched. */
static void *map_pages(size_t bytes)
{
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *vpc_reserve(size_t bytes)
{
    void *pages = map_pages(bytes);
    if (!pages)
        vpc_fail("out of memory: no room for a variable of %zu bytes", bytes);
    return pages;
}

void vpc_guard_stack(void *bottom, size_t bytes)
{
    vpc_stack_limit =
        (uintptr_t)bottom + (bytes < RECURSION_BYTES ? bytes : RECURSION_BYTES) / MARGIN_SHARE;
}

/* Endless recursions on all threads must run out of stack before the machine runs out of memory. */
static size_t recursion_bytes(int threads)
{
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t share = memory / 4 / (size_t)threads;
    return share < RECURSION_BYTES ? share : RECURSION_BYTES;
}

size_t vpc_stack_bytes(int threads)
{
    return recursion_bytes(threads) + vpc_needs.local_bytes;
}

/* The system's stack is too small for Pascal's local arrays and recursions. This one has room for
 * each routine's variables besides the recursion, or as much of that as the system grants. */
stack_t vpc_create_stack(int processes)
{
    size_t recursion = recursion_bytes(processes);
    for (size_t bytes = vpc_stack_bytes(processes); bytes >= LEAST_STACK_BYTES; bytes /= 2) {
        void *pages = map_pages(bytes);
        if (pages) {
            vpc_guard_stack(pages, bytes < recursion ? bytes : recursion);
            return (stack_t){.ss_sp = pages, .ss_size = bytes};
        }
    }
    (void)fputs("vpc: there is no memory for the program's stack\n", stderr);
    _Exit(STATUS_RUNTIME_ERROR);
}

const char *vpc_processor_shortcoming(void)
{
    static char message[200];
    if ((int)cpu_native_level() >= vpc_needs.cpu_level)
        return NULL;
    (void)snprintf(message, sizeof message,
                   "this program was built with --cpu=%s, which this processor lacks; "
                   "build it again here, or with --cpu=generic",
                   vpc_needs.cpu_level_name);
    return message;
}

void vpc_run(int processes)
{
    catch_invalid_accesses();
    ucontext_t here, program;
    getcontext(&program);
    program.uc_stack = vpc_create_stack(processes);
    program.uc_link = &here;
    makecontext(&program, vpc_main, 0);
    swapcontext(&here, &program);
}
