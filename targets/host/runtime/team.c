/* The team is one OpenMP parallel region, which lasts to the end of the program.
 *
 * A fork offers each thread an equal share of its units, so that the thread meets the same data in
 * every run. It takes pieces from the front of its share. A thread that has run out takes an offer
 * that is still open, or steals the back half of what another has left, of the outermost fork
 * there. That serves uneven loops and recursions alike. And unlike the end of a parallel region, a
 * fork never waits for a thread that has taken nothing: on a busy machine that would cost a time
 * slice.
 */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "targets/host/runtime/team.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

enum {
    CACHE_LINE_PAIR = 128,

    /* A piece is this part of what is left of a job, but no less than that part of the whole. */
    PIECE_SHARE = 8,
    LEAST_PIECE_SHARE = 32,

    /* An idle thread spins for some 300 microseconds, or 20 if it is crowded, and then sleeps. */
    PAUSES = 8,
    SPINNING_ROUNDS = 2000,
    CROWDED_ROUNDS = 128,
    SLEEP_NANOSECONDS = 50000,

    /* What a thread with a processor to itself stays below. */
    FIRST_PREEMPTIONS = 2,
    PREEMPTIONS_A_SECOND = 100,
};

/* The units that a thread has still to start, of a fork that it is in. */
typedef struct Job {
    VpcUnits left;
    atomic_int parts_away; /* that other threads have not finished; an open offer counts as one */
    struct Job *inner;
} Job;

typedef struct {
    _Alignas(CACHE_LINE_PAIR) atomic_bool is_locked; /* guards the list of jobs, and their units */
    Job offer, **end;                                /* the offer heads the list */
} Worker;

static struct {
    _Alignas(CACHE_LINE_PAIR) atomic_bool is_in_fork;
    atomic_int sleepers;
    sem_t alarm;

    _Alignas(CACHE_LINE_PAIR) Worker *workers; /* the first is the main thread */
    int size;
    bool is_loaded;
    int (*thread_number)(void);
} team;

static _Thread_local Worker *self;

/* ---- Sharing ---- */

/* Then it may be spinning in the place of the very thread that it waits for. */
static bool is_crowded(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    double seconds = (double)usage.ru_utime.tv_sec + 1e-6 * (double)usage.ru_utime.tv_usec;
    return (double)usage.ru_nivcsw > FIRST_PREEMPTIONS + PREEMPTIONS_A_SECOND * seconds;
}

static void pause_processor(void)
{
#if defined __x86_64__
    __builtin_ia32_pause();
#elif defined __aarch64__
    __asm__ volatile("isb"); /* `yield` takes no time on most cores */
#endif
}

/* Returns false, and does nothing, once it has spun for long enough. */
static bool spin(unsigned *rounds)
{
    if (*rounds == CROWDED_ROUNDS && is_crowded())
        *rounds = SPINNING_ROUNDS;
    if (*rounds == SPINNING_ROUNDS)
        return false;
    ++*rounds;
    for (int i = 0; i < PAUSES; i++)
        pause_processor();
    return true;
}

static void idle(unsigned *rounds)
{
    if (!spin(rounds))
        nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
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
    help_until_zero(&job.parts_away);
}

static bool steal_from(Worker *victim)
{
    if (!try_lock(victim))
        return false;
    Job *job = &victim->offer;
    while (job && job->left.first > job->left.last)
        job = job->inner;
    if (!job) {
        unlock(victim);
        return false;
    }
    VpcUnits stolen = job->left;
    if (job != &victim->offer) {
        stolen.first = stolen.last - (stolen.last - stolen.first) / 2;
        atomic_fetch_add(&job->parts_away, 1);
    }
    job->left.last = stolen.first - 1;
    unlock(victim);
    vpc_locate(stolen.source_file, stolen.source_line);
    run_job(stolen);
    atomic_fetch_sub(&job->parts_away, 1);
    return true;
}

static Worker *next_worker(Worker *worker)
{
    return worker + 1 < team.workers + team.size ? worker + 1 : team.workers;
}

static void help_until_zero(const atomic_int *count)
{
    Worker *victim = self;
    for (unsigned rounds = 0; atomic_load(count) > 0;) {
        victim = next_worker(victim);
        if (victim != self && steal_from(victim))
            rounds = 0;
        else
            idle(&rounds);
    }
}

/* ---- The other threads ---- */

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

/* A fork that begins meanwhile may leave the alarm set, which only ends the next sleep early. */
static void wait_for_fork(void)
{
    for (unsigned rounds = 0; !atomic_load(&team.is_in_fork);) {
        if (spin(&rounds))
            continue;
        atomic_fetch_add(&team.sleepers, 1);
        if (!atomic_load(&team.is_in_fork))
            sem_wait(&team.alarm);
        rounds = 0;
    }
}

/* A thread's own offer comes first. */
static void attend_forks(void)
{
    Worker *victim = self;
    for (unsigned rounds = 0; atomic_load(&team.is_in_fork);) {
        victim = next_worker(victim);
        if (steal_from(self) || (victim != self && steal_from(victim)))
            rounds = 0;
        else
            idle(&rounds);
    }
}

static _Noreturn void serve(void *unused)
{
    (void)unused;
    guard_own_stack();
    self = &team.workers[team.thread_number()];
    for (;;) {
        wait_for_fork();
        attend_forks();
    }
}

/* ---- The main thread ---- */

static int64_t start_of_share(VpcUnits units, int number)
{
    int64_t all = units.last - units.first + 1, rest = all % team.size;
    return units.first + all / team.size * number + (number < rest ? number : rest);
}

static VpcUnits share_of(VpcUnits units, int number)
{
    VpcUnits share = units;
    share.first = start_of_share(units, number);
    share.last = start_of_share(units, number + 1) - 1;
    return share;
}

static void offer(Worker *worker, VpcUnits share)
{
    lock(worker);
    worker->offer.left = share;
    atomic_store(&worker->offer.parts_away, share.first <= share.last);
    unlock(worker);
}

static void run_outermost_fork(VpcUnits units)
{
    for (int i = 1; i < team.size; i++)
        offer(&team.workers[i], share_of(units, i));
    atomic_store(&team.is_in_fork, true);
    for (int sleepers = atomic_exchange(&team.sleepers, 0); sleepers > 0; sleepers--)
        sem_post(&team.alarm);

    self = team.workers;
    run_job(share_of(units, 0));
    for (int i = 1; i < team.size; i++)
        help_until_zero(&team.workers[i].offer.parts_away);
    self = NULL;
    atomic_store(&team.is_in_fork, false);
}

bool vpc_is_in_team(void)
{
    return self != NULL;
}

void vpc_run_in_team(VpcUnits units)
{
    (self ? run_job : run_outermost_fork)(units);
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

static bool create_workers(int count)
{
    team.workers = aligned_alloc(CACHE_LINE_PAIR, (size_t)count * sizeof(Worker));
    for (int i = 0; team.workers && i < count; i++)
        team.workers[i] = (Worker){.offer.left.last = -1, .end = &team.workers[i].offer.inner};
    return team.workers && sem_init(&team.alarm, 0, 0) == 0;
}

/* Linking the library would make every program pay for loading it. It may grant fewer threads than
 * it offers. */
static void start_team(void)
{
    void *library = dlopen("libgomp.so.1", RTLD_LAZY);
    void (*start_region)(void (*)(void *), void *, unsigned);
    int (*offered_threads)(void), (*granted_threads)(void);
    if (!library || !find_function(library, "GOMP_parallel_start", (void *)&start_region) ||
        !find_function(library, "omp_get_thread_num", (void *)&team.thread_number) ||
        !find_function(library, "omp_get_num_threads", (void *)&granted_threads) ||
        !find_function(library, "omp_get_max_threads", (void *)&offered_threads))
        return;
    int count = offered_threads();
    if (count < 2 || !choose_stack_size(count - 1) || !create_workers(count))
        return;
    start_region(serve, NULL, (unsigned)count);
    team.size = granted_threads();
}

bool vpc_team_is_possible(void)
{
    if (!team.is_loaded) {
        team.is_loaded = true;
        start_team();
    }
    return team.size > 1;
}
