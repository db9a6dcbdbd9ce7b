/* A fault in a pass ends in status 4 and a message that names the pass and the routine. */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/job.h"
#include "tests/unit.h"

static bool crash(PassContext *context, Routine *routine)
{
    (void)context, (void)routine;
    return raise(SIGSEGV) == 0;
}

static bool drop_terminator(PassContext *context, Routine *routine)
{
    (void)context;
    op_erase(routine->body->last);
    return true;
}

static bool run_crash(PassContext *context)
{
    return run_on_routines(context, crash);
}

static bool run_spoil(PassContext *context)
{
    return run_on_routines(context, drop_terminator);
}

static const Pass CRASH = {.name = "crash", .run = run_crash};
static const Pass SPOIL = {.name = "spoil", .run = run_spoil};

static const struct {
    const Pass *pass;
    bool verify_each;
    const char *message;
} FAULTS[] = {
    {&CRASH, false, "vpc: internal error in pass 'crash', routine 'sieve': a bad memory access\n"},
    {&SPOIL, true, "vpc: internal error in pass 'spoil', routine 'sieve': it left invalid IR\n"},
    {&SPOIL, false, "vpc: internal error in pass 'spoil', routine 'sieve': it left invalid IR\n"},
};

static Status compile_with(const Pass *pass, bool verify_each)
{
    Job job = {.arena = arena_create(),
               .options = {.source = "examples/sieve.pas", .verify_each = verify_each}};
    watch_for_crashes(&job.progress);
    ck_assert_int_eq(job_configure(&job), STATUS_SUCCESS);
    LIST_PUSH(job.arena, &job.pipeline, (PipelineStep){.pass = pass});
    return job_compile(&job);
}

START_TEST(names_the_pass_and_the_routine)
{
    FILE *errors = tmpfile();
    ck_assert_ptr_nonnull(errors);
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(errors), STDERR_FILENO);
        _exit((int)compile_with(FAULTS[_i].pass, FAULTS[_i].verify_each));
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
    ck_assert_int_eq(WEXITSTATUS(status), STATUS_FAULT);

    char line[BUFSIZ];
    rewind(errors);
    ck_assert_pstr_eq(fgets(line, sizeof line, errors), FAULTS[_i].message);
    (void)fclose(errors);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, names_the_pass_and_the_routine, 0, (int)COUNT_OF(FAULTS));
}
