/* Each thread starts with an equal share of the units, so that it meets the same data in every run
 * of a fork. It takes pieces from the front of its share. A thread that has run out steals the back
 * half of what another has left, of the outermost fork there: that serves uneven loops and
 * recursions alike. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "targets/host/runtime/team.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum {
    CACHE_LINE_PAIR = 128,
    LEAST_STACK_BYTES = 1 << 20,

    /* A piece is this part of what is left of a job, but no less than that part of the whole. */
    PIECE_SHARE = 8,
    LEAST_PIECE_SHARE = 32,

    /* An idle thread spins, then lets others run, then sleeps. */
    PAUSES = 8,
    SPINNING_ROUNDS = 200,
    YIELDING_ROUNDS = 2000,
    SLEEP_NANOSECONDS = 50000,
};

/* The units that a thread has still to start, of a fork that it is in. */
typedef struct Job {
    VpcUnits left;
    atomic_int thieves; /* that are still running what they took */
    struct Job *inner;
} Job;

typedef struct {
    _Alignas(CACHE_LINE_PAIR) atomic_bool is_locked; /* guards the list of jobs, and their units */
    Job *outermost, **end;
} Worker;

static struct {
    bool is_loaded;
    void (*parallel)(void (*)(void *), void *, unsigned, unsigned);
    int (*thread_number)(void), (*thread_count)(void);
    Worker *workers;
    int size;
} team;

static _Thread_local Worker *self;

/* ---- Sharing ---- */

static void idle(unsigned *rounds)
{
    if (*rounds >= YIELDING_ROUNDS) {
        nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
    } else if (++*rounds >= SPINNING_ROUNDS) {
        sched_yield();
    } else {
#ifdef __x86_64__
        for (int i = 0; i < PAUSES; i++)
            __builtin_ia32_pause();
#endif
    }
}

static bool try_lock(Worker *worker)
{
    return !atomic_exchange_explicit(&worker->is_locked, true, memory_order_acquire);
}

static void lock(Worker *worker)
{
    for (unsigned rounds = 0; !try_lock(worker);)
        idle(&rounds);
}

static void unlock(Worker *worker)
{
    atomic_store_explicit(&worker->is_locked, false, memory_order_release);
}

static void help_until_zero(const atomic_int *count);

static void run_job(VpcUnits units)
{
    Job job = {.left = units};
    int64_t least = (units.last - units.first) / LEAST_PIECE_SHARE;
    lock(self);
    Job **link = self->end;
    *link = &job;
    self->end = &job.inner;
    while (job.left.first <= job.left.last) {
        int64_t first = job.left.first, left = job.left.last - first;
        int64_t more = left / PIECE_SHARE > least ? left / PIECE_SHARE : least;
        int64_t last = first + (more < left ? more : left);
        job.left.first = last + 1;
        unlock(self);
        units.piece(units.context, first, last);
        lock(self);
    }
    *link = NULL;
    self->end = link;
    unlock(self);
    help_until_zero(&job.thieves);
}

static bool steal_from(Worker *victim)
{
    if (!try_lock(victim))
        return false;
    Job *job = victim->outermost;
    while (job && job->left.first > job->left.last)
        job = job->inner;
    if (!job) {
        unlock(victim);
        return false;
    }
    VpcUnits stolen = job->left;
    stolen.first = stolen.last - (stolen.last - stolen.first) / 2;
    job->left.last = stolen.first - 1;
    atomic_fetch_add(&job->thieves, 1);
    unlock(victim);
    run_job(stolen);
    atomic_fetch_sub(&job->thieves, 1);
    return true;
}

static void help_until_zero(const atomic_int *count)
{
    Worker *victim = self;
    for (unsigned rounds = 0; atomic_load(count) > 0;) {
        victim = victim + 1 < team.workers + team.size ? victim + 1 : team.workers;
        if (victim != self && steal_from(victim))
            rounds = 0;
        else
            idle(&rounds);
    }
}

/* ---- Threads ---- */

typedef struct {
    VpcUnits units;
    const char *source_file;
    uint32_t source_line;
    atomic_int busy; /* threads that have not finished their own share */
} Meeting;

static void guard_own_stack(void)
{
    pthread_attr_t attributes;
    void *bottom;
    size_t bytes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    if (pthread_attr_getstack(&attributes, &bottom, &bytes) == 0)
        vpc_guard_stack(bottom, bytes);
    pthread_attr_destroy(&attributes);
}

static int64_t start_of_share(const VpcUnits *units, int number, int count)
{
    int64_t all = units->last - units->first + 1, rest = all % count;
    return units->first + all / count * number + (number < rest ? number : rest);
}

/* The OpenMP runtime may grant fewer threads than it offered. */
static void attend(void *argument)
{
    Meeting *meeting = argument;
    int number = team.thread_number(), count = team.thread_count();
    if (!vpc_stack_limit)
        guard_own_stack();
    vpc_locate(meeting->source_file, meeting->source_line);

    VpcUnits share = meeting->units;
    share.first = start_of_share(&meeting->units, number, count);
    share.last = start_of_share(&meeting->units, number + 1, count) - 1;
    self = &team.workers[number];
    run_job(share);
    atomic_fetch_sub(&meeting->busy, number == 0 ? 1 + team.size - count : 1);
    help_until_zero(&meeting->busy);
    self = NULL;
}

bool vpc_is_in_team(void)
{
    return self != NULL;
}

void vpc_run_in_team(VpcUnits units)
{
    if (self)
        run_job(units);
    else
        team.parallel(attend, &(Meeting){units, vpc_source_file, vpc_source_line, team.size},
                      (unsigned)team.size, 0);
}

/* ---- Loading ---- */

static bool can_map(size_t bytes, int flags)
{
    void *pages =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return pages != MAP_FAILED && munmap(pages, bytes) == 0;
}

/* Like the main thread's, or as large as the system grants with as much again left for the heap. */
static bool choose_stack_size(int threads)
{
    size_t bytes = vpc_stack_bytes(threads);
    while (bytes >= LEAST_STACK_BYTES &&
           !(can_map(bytes, 0) && can_map(2 * (size_t)threads * bytes, MAP_NORESERVE)))
        bytes /= 2;
    pthread_attr_t attributes;
    if (bytes < LEAST_STACK_BYTES || pthread_attr_init(&attributes) != 0)
        return false;
    bool is_set = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                  pthread_setattr_default_np(&attributes) == 0;
    pthread_attr_destroy(&attributes);
    return is_set;
}

/* C has no conversion from what dlsym() returns to the address of a function. */
static bool find_function(void *library, const char *name, void *address)
{
    void *symbol = dlsym(library, name);
    memcpy(address, (const void *)&symbol, sizeof symbol);
    return symbol != NULL;
}

/* Linking the library would make every program pay for loading it. */
static void load_team(void)
{
    void *library = dlopen("libgomp.so.1", RTLD_LAZY);
    int (*offered_threads)(void);
    if (!library || !find_function(library, "GOMP_parallel", (void *)&team.parallel) ||
        !find_function(library, "omp_get_thread_num", (void *)&team.thread_number) ||
        !find_function(library, "omp_get_num_threads", (void *)&team.thread_count) ||
        !find_function(library, "omp_get_max_threads", (void *)&offered_threads))
        return;
    int size = offered_threads();
    if (size < 2 || !choose_stack_size(size - 1))
        return;
    team.workers = aligned_alloc(CACHE_LINE_PAIR, (size_t)size * sizeof(Worker));
    team.size = team.workers ? size : 0;
    for (int i = 0; i < team.size; i++)
        team.workers[i] = (Worker){.end = &team.workers[i].outermost};
}

bool vpc_team_is_possible(void)
{
    if (!team.is_loaded)
        load_team();
    team.is_loaded = true;
    return team.size > 0;
}
