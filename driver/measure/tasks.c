#include "driver/measure/tasks.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driver/output.h"
#include "support/list.h"
#include "support/process.h"

/* A child passes this signal on to the tools and programs that it has started. */
enum { STOP_SIGNAL = SIGTERM };

typedef struct {
    pid_t id;
    size_t task;
    double start, deadline;
    bool is_stopped;
} Child;

typedef struct {
    const Tasks *tasks;
    Arena *arena;
    sigset_t awaited;
    LIST(Child) children;
} Pool;

static double now(void)
{
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* The child gets a process group of its own, or a Ctrl-C would look like its crash. */
_Noreturn static void become_child(const Tasks *tasks, size_t task, pid_t parent)
{
    sigset_t none;
    sigemptyset(&none);
    (void)setpgid(0, 0);
    (void)signal(STOP_SIGNAL, SIG_DFL);
    (void)prctl(PR_SET_PDEATHSIG, STOP_SIGNAL);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    int status = getppid() == parent ? tasks->work(tasks->data, task) : STATUS_USAGE;
    (void)fflush(NULL);
    _exit(status);
}

static Status start(Pool *pool, size_t task)
{
    const Tasks *tasks = pool->tasks;
    (void)fflush(NULL);
    Child child = {.task = task, .start = now()};
    child.deadline = child.start + tasks->time_limit(tasks->data, task);
    pid_t parent = getpid();
    child.id = fork();
    if (child.id == 0)
        become_child(tasks, task, parent);
    if (child.id < 0)
        return complain(STATUS_USAGE, "cannot start a process: %s", strerror(errno));
    LIST_PUSH(pool->arena, &pool->children, child);
    return STATUS_SUCCESS;
}

/* Finishes one child that has ended, if there is any. */
static bool reap(Pool *pool, Status *status)
{
    for (size_t i = 0; i < pool->children.count; i++) {
        Child child = pool->children.items[i];
        int state = 0;
        if (waitpid(child.id, &state, WNOHANG) == 0)
            continue;
        pool->children.items[i] = LIST_LAST(&pool->children);
        pool->children.count--;
        Ending ending = {WIFEXITED(state) ? WEXITSTATUS(state) : 0,
                         WIFSIGNALED(state) ? WTERMSIG(state) : 0, child.is_stopped,
                         now() - child.start};
        *status = pool->tasks->finish(pool->tasks->data, child.task, ending);
        return true;
    }
    return false;
}

/* Returns how long to wait before doing this again. */
static struct timespec stop_the_overdue(Pool *pool)
{
    double moment = now(), wait = 1;
    for (size_t i = 0; i < pool->children.count; i++) {
        Child *child = &pool->children.items[i];
        if (child->deadline > moment)
            wait = fmin(wait, child->deadline - moment);
        else
            child->is_stopped = kill(child->id, child->is_stopped ? SIGKILL : STOP_SIGNAL) == 0;
    }
    return (struct timespec){(time_t)wait, (long)(1e9 * fmod(wait, 1))};
}

static Status await_event(Pool *pool)
{
    Status status = STATUS_SUCCESS;
    struct timespec wait = reap(pool, &status) ? (struct timespec){0} : stop_the_overdue(pool);
    int received = sigtimedwait(&pool->awaited, NULL, &wait);
    if (received <= 0 || received == SIGCHLD)
        return status;
    (void)raise(received);
    return STATUS_USAGE;
}

Status run_tasks(const Tasks *tasks)
{
    Pool pool = {tasks, arena_create(), .awaited = interrupt_set()};
    sigset_t blocked_before;
    sigaddset(&pool.awaited, SIGCHLD);
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, the children's statuses would be lost */
    pthread_sigmask(SIG_BLOCK, &pool.awaited, &blocked_before);

    Status status = STATUS_SUCCESS;
    for (size_t next = 0;
         status == STATUS_SUCCESS && (next < tasks->count || pool.children.count);) {
        bool can_start = next < tasks->count && pool.children.count < tasks->at_a_time;
        status = can_start ? start(&pool, next++) : await_event(&pool);
    }
    for (size_t i = 0; i < pool.children.count; i++) {
        (void)kill(pool.children.items[i].id, STOP_SIGNAL);
        (void)waitpid(pool.children.items[i].id, NULL, 0);
    }
    arena_destroy(pool.arena);
    pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
    return status;
}
