/* The one function that the wrapper calls. Like start.c it is compiled for no CPU level.
 *
 * A call runs on a large stack of the unit's own, and with the traps of reals masked: Free Pascal
 * unmasks them, and a lane that the source would not have run may divide by zero. Going back to the
 * caller's context restores them. */
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <ucontext.h>

#include "runtime/internal.h"
#include "targets/host/runtime/team.h"
#include "targets/host/unit/runtime/errors.h"
#include "targets/host/unit/runtime/mirror.h"

enum { START_ENTRY, FINISH_ENTRY };

extern void (*const vpc_server)(void);

int64_t vpc_enter(const VpcCaller *caller, int32_t entry, bool is_fragile, const VpcPlace *places,
                  int64_t count);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    ucontext_t inside, outside;
    uintptr_t stack_limit;
    bool is_usable;

    const VpcCaller *caller;
    const VpcPlace *places;
    size_t count;
    int64_t outcome;
} unit;

static void serve(void)
{
    vpc_mirror_in(unit.caller, unit.places, unit.count);
    (vpc_call.entry == START_ENTRY ? vpc_main : vpc_server)();
    vpc_mirror_out();
    vpc_flush_files();
    if (vpc_call.entry == FINISH_ENTRY)
        vpc_return_rows();
}

static void run_inside(void)
{
    (void)fesetenv(FE_DFL_ENV);
    vpc_stack_limit = unit.stack_limit;
    unit.outcome = vpc_attempt(serve);
}

static bool start(const VpcCaller *caller)
{
#ifdef __x86_64__
    __builtin_cpu_init(); /* Free Pascal runs no constructors */
#endif
    const char *shortcoming = vpc_processor_shortcoming();
    if (shortcoming) {
        (void)fprintf(stderr, "vpc: %s\n", shortcoming);
        return false;
    }
    vpc_start_catching(*caller->argument_count - 1, *caller->arguments + 1);
    vpc_call.random_word = caller->random_word;
    getcontext(&unit.inside);
    unit.inside.uc_stack = vpc_create_stack(1);
    unit.inside.uc_link = &unit.outside;
    unit.stack_limit = vpc_stack_limit;
    return true;
}

static int64_t turn_away(int32_t entry)
{
    if (entry == FINISH_ENTRY)
        return 0;
    if (entry == START_ENTRY)
        return VPC_ERROR_INSTRUCTION;
    (void)fputs("vpc: a unit is called after an error that may have spoilt its variables\n",
                stderr);
    return VPC_ERROR_UNUSABLE;
}

static int64_t run_call(int32_t entry, bool is_fragile)
{
    vpc_call.entry = entry;
    makecontext(&unit.inside, run_inside, 0);
    swapcontext(&unit.outside, &unit.inside);
    if (unit.outcome != 0)
        unit.is_usable = unit.outcome > 0 && !is_fragile && vpc_abandon_mirrors();
    return unit.outcome;
}

/* Returns what vpc_attempt() does. The calls of several threads take turns. */
int64_t vpc_enter(const VpcCaller *caller, int32_t entry, bool is_fragile, const VpcPlace *places,
                  int64_t count)
{
    pthread_mutex_lock(&lock);
    if (entry == START_ENTRY)
        unit.is_usable = start(caller);
    unit.caller = caller;
    unit.places = places;
    unit.count = (size_t)count;
    int64_t outcome = unit.is_usable ? run_call(entry, is_fragile) : turn_away(entry);
    pthread_mutex_unlock(&lock);
    return outcome;
}
