/* Each piece of a fork runs under a catcher of its own, so an error never unwinds the code that
 * shares the work. The remaining pieces are skipped, and the fork ends as usual; then the thread
 * that began it throws in its turn. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "targets/host/unit/runtime/errors.h"

#include <inttypes.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/runtime.h"
#include "targets/host/runtime/team.h"

static const char INVALID_ACCESS[] = "invalid access some time after this line: a subscript that "
                                     "was not checked is out of range, or a pointer is undefined";

/* Free Pascal's numbers, by the words with which a message starts. Any other is a range error. */
static const struct {
    const char *start;
    int number;
} ERRORS[] = {
    {"division by zero", 200},
    {"real division by zero", 208},
    {"stack exhausted", 202},
    {"heap exhausted", 203},
    {"out of memory", 203},
    {"this memory did not", 204},
    {"real overflow", 205},
    {"argument ", 207},
    {"integer overflow", 215},
    {"invalid access", 216},
    {"pointer '", 216},
    {"an assertion failed", 227},
    {"file '", 103},
    {"cannot ", 101},
    {"read past the end", 100},
};

static _Thread_local jmp_buf *catcher; /* NULL outside the unit */
static _Atomic int64_t outcome;
static struct sigaction callers_actions[NSIG];

static int64_t error_number(const char *message)
{
    enum { RANGE_ERROR = 201, DECIMAL = 10 };
    static const char ASKED[] = "RunError(";
    if (strncmp(message, ASKED, strlen(ASKED)) == 0) {
        int64_t number = strtol(message + strlen(ASKED), NULL, DECIMAL);
        return number ? number : ~INT64_C(0);
    }
    for (size_t i = 0; i < sizeof ERRORS / sizeof *ERRORS; i++)
        if (strncmp(message, ERRORS[i].start, strlen(ERRORS[i].start)) == 0)
            return ERRORS[i].number;
    return RANGE_ERROR;
}

/* One thread at a time gets here, and the first one counts. */
static void throw_error(void *context, const char *message)
{
    (void)context;
    if (!outcome) {
        (void)fprintf(stderr, "%s:%" PRIu32 ": runtime error: %s\n", vpc_source_file,
                      vpc_source_line, message);
        outcome = error_number(message);
    }
    vpc_survive_failure();
    _longjmp(*catcher, 1);
}

static void throw_halt(void *context, int32_t status)
{
    (void)context;
    outcome = ~(int64_t)(uint32_t)status;
    _longjmp(*catcher, 1);
}

static void handle_invalid_access(int number, siginfo_t *details, void *context)
{
    const struct sigaction *callers = &callers_actions[number];
    if (catcher)
        vpc_fail("%s", INVALID_ACCESS);
    if (callers->sa_flags & SA_SIGINFO)
        callers->sa_sigaction(number, details, context);
    else
        sigaction(number, callers, NULL); /* and the access fails again */
}

void vpc_start_catching(int argument_count, const char *const *arguments)
{
    sigaction(SIGPIPE, NULL, &callers_actions[SIGPIPE]);
    sigaction(SIGXFSZ, NULL, &callers_actions[SIGXFSZ]);
    vpc_start(argument_count, arguments, throw_error, NULL);
    sigaction(SIGPIPE, &callers_actions[SIGPIPE], NULL);
    sigaction(SIGXFSZ, &callers_actions[SIGXFSZ], NULL);
    vpc_on_halt(throw_halt);

    struct sigaction action = {.sa_sigaction = handle_invalid_access,
                               .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &callers_actions[SIGSEGV]);
    sigaction(SIGBUS, &action, &callers_actions[SIGBUS]);
}

int64_t vpc_attempt(void (*work)(void))
{
    jmp_buf here;
    outcome = 0;
    catcher = &here;
    if (_setjmp(here) == 0)
        work();
    catcher = NULL;
    return outcome;
}

/* ---- Threads ---- */

typedef struct {
    VpcPiece *piece;
    void *context;
} Work;

static void run_piece(void *work, int64_t first, int64_t last)
{
    jmp_buf here, *outer = catcher;
    catcher = &here;
    if (_setjmp(here) == 0 && !outcome)
        ((Work *)work)->piece(((Work *)work)->context, first, last);
    catcher = outer;
}

/* The team's OpenMP region never ends, so it needs a thread that never ends and is in no other
 * unit's region. Its threads inherit from here the masked traps of reals, and blocked signals. */
static _Noreturn void *found_team(void *is_founded)
{
    sigset_t signals;
    sigfillset(&signals);
    sigdelset(&signals, SIGSEGV);
    sigdelset(&signals, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    pthread_attr_t callers_defaults;
    bool has_defaults = pthread_getattr_default_np(&callers_defaults) == 0;
    (void)vpc_team_is_possible();
    if (has_defaults)
        pthread_setattr_default_np(&callers_defaults);
    sem_post(is_founded);
    for (;;)
        pause();
}

static bool start_team(void)
{
    static sem_t is_founded;
    pthread_t founder;
    if (sem_init(&is_founded, 0, 0) != 0 ||
        pthread_create(&founder, NULL, found_team, &is_founded) != 0)
        return false;
    while (sem_wait(&is_founded) != 0)
        continue;
    return true;
}

void vpc_share_in_unit(VpcFork *fork, VpcPiece *piece, void *context, int64_t first, int64_t last,
                       double work)
{
    static bool has_team;
    if (!has_team)
        has_team = start_team();
    if (has_team)
        vpc_share(fork, run_piece, &(Work){piece, context}, first, last, work);
    else
        piece(context, first, last);
    if (outcome)
        _longjmp(*catcher, 1);
}
