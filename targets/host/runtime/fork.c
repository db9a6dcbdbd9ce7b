/* Decides, by the clock, whether a fork gets the team or runs alone.
 *
 * What threads gain depends on the data, the caches and the other programs on the machine, and no
 * estimate knows those. So each fork is timed in windows. After a while in one way it tries the
 * other for a window, and keeps the faster. The first starts alone, so a short program starts no
 * thread. All times are in seconds. Only the main thread keeps them.
 *
 * A fork runs *alone*, or *together* with the team. Its *work* is the compiler's estimate in
 * cycles, and its *pace* the time that one of those took. A *trial* is a window in the way that was
 * not chosen, and its *patience* the time from one trial to the next.
 */
#include <math.h>
#include <time.h>

#include "targets/host/runtime/team.h"

#define WINDOW 1.5e-3   /* a run that takes longer alone gets the team for the rest of it */
#define BRIEF_RUN 20e-6 /* too short to read the clock for, every time */
#define LEAST_GAIN 1.15 /* threads also slow down the code between forks, which is not timed */
#define PATIENCE 24.0   /* how many times as long as a trial took, until the next one */
#define MOST_PATIENCE 1.0

#define WINDOW_WORK 4e6 /* the cycles that are likely to fill a window */

/* A few units cannot be sampled first. They get the team at once if they are sure to take long, or
 * the program has taken long already. */
#define SURE_WORK 1e8
#define LONG_PROGRAM 10e-3

enum {
    FEW_UNITS = 16,
    UNTIMED_RUNS = 31,   /* follow a brief one, and are taken to be like it */
    INSISTENT_RUNS = 64, /* of a fork with infinite work get the team whatever they take */
    GROWTH = 4,          /* from one piece to the next, of a run that is alone */
    FIRST_SHARE = 8,     /* of its units make the first piece, once the fork has been timed */
};

static bool has_no_team;
static double alone_since;    /* when the run that is going on alone began, or 0 */
static double together_until; /* when the last run ended for which the team was the chosen way */

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

/* By the program's own time, for it may have spent the other waiting for a processor. */
static bool is_past_first_window(void)
{
    static bool is_past;
    is_past = is_past || read_clock(CLOCK_PROCESS_CPUTIME_ID) >= WINDOW;
    return is_past;
}

static bool fills_window(double time)
{
    return time >= WINDOW && is_past_first_window();
}

static void run_plainly(VpcUnits units)
{
    units.piece(units.context, units.first, units.last);
}

static void run_together(VpcUnits units)
{
    has_no_team = !vpc_team_is_possible();
    if (has_no_team)
        run_plainly(units);
    else
        vpc_run_in_team(units);
}

/* Goes by growing pieces, so as to notice in time that the run is a long one. Returns whether it
 * stayed alone. */
static bool run_alone(const VpcFork *fork, VpcUnits units, double start)
{
    int64_t done = 0, length = fork->pace > 0 ? (units.last - units.first) / FIRST_SHARE + 1 : 1;
    double spent = 0;
    alone_since = start;
    while (units.first <= units.last && (!fills_window(spent) || units.first == units.last)) {
        int64_t last = units.last - units.first < length ? units.last : units.first + length - 1;
        units.piece(units.context, units.first, last);
        done += length;
        units.first = last + 1;
        spent = now() - start;
        length = spent * GROWTH < WINDOW && done < INT64_MAX / 2 / GROWTH ? done * GROWTH
                                                                          : done / GROWTH + 1;
    }
    alone_since = 0;
    if (units.first <= units.last)
        run_together(units);
    return !fills_window(spent);
}

/* Settles on the team, or on running alone. Each trial that changes nothing doubles the time until
 * the next. */
static void keep_way(VpcFork *fork, bool together, double trial_time)
{
    bool is_change = together == fork->is_together && fork->is_trial;
    double patience = is_change ? 0 : 2 * fork->patience;
    patience = patience < MOST_PATIENCE ? patience : MOST_PATIENCE;
    fork->patience = patience > PATIENCE * trial_time ? patience : PATIENCE * trial_time;
    fork->until_trial = fork->patience;
    fork->is_together = together;
    fork->is_trial = false;
    fork->time = fork->work = 0;
}

static void end_window(VpcFork *fork)
{
    double pace = fork->time / fork->work, former = fork->pace;
    fork->pace = pace;
    if (fork->is_trial) {
        keep_way(fork, fork->is_together ? pace * LEAST_GAIN < former : former * LEAST_GAIN < pace,
                 fork->time);
        return;
    }
    fork->until_trial -= fork->time;
    fork->time = fork->work = 0;
    if (fork->until_trial <= 0) {
        fork->is_trial = true;
        fork->is_together = !fork->is_together;
        fork->is_warm = false;
    }
}

/* The first run of a trial wakes the threads and moves the data, so it does not count. */
static void record_run(VpcFork *fork, double time, double work)
{
    if (!fork->is_together && time < BRIEF_RUN) {
        fork->untimed_runs = UNTIMED_RUNS;
        fork->untimed_work = 2 * work;
        time *= 1 + UNTIMED_RUNS;
        work *= 1 + UNTIMED_RUNS;
    }
    if (fork->is_warm) {
        fork->time += time;
        fork->work += work;
    }
    fork->is_warm = true;
    if (fills_window(fork->time))
        end_window(fork);
}

/* For a fork that has not filled a window yet. Next to one that has the team, the threads are awake
 * and have the data, so they get the first turn. */
static void choose_first_way(VpcFork *fork, int64_t count, double work)
{
    bool is_few_and_long =
        !fork->is_warm && count < FEW_UNITS &&
        (work >= SURE_WORK || read_clock(CLOCK_PROCESS_CPUTIME_ID) > LONG_PROGRAM);
    if (is_few_and_long || (work >= WINDOW_WORK && is_past_first_window()))
        keep_way(fork, true, WINDOW);
    else if (together_until > 0 && now() - together_until < WINDOW)
        keep_way(fork, true, 0);
}

static void run_timed(VpcFork *fork, VpcUnits units, double work)
{
    if (fork->pace == 0 && !fork->is_together)
        choose_first_way(fork, units.last - units.first + 1, work);
    double start = now();
    if (fork->is_together) {
        run_together(units);
    } else if (!run_alone(fork, units, start)) {
        keep_way(fork, true, WINDOW);
        together_until = now();
        return;
    }
    double end = now();
    if (fork->is_together && !fork->is_trial)
        together_until = end;
    record_run(fork, end - start, work);
}

static void run_as_chosen(VpcFork *fork, VpcUnits units, double work)
{
    if (fork->untimed_runs > 0 && work <= fork->untimed_work) {
        fork->untimed_runs--;
        run_plainly(units);
    } else {
        run_timed(fork, units, work);
    }
}

void vpc_share(VpcFork *fork, VpcPiece *piece, void *context, int64_t first, int64_t last,
               double work)
{
    VpcUnits units = {piece, context, first, last, vpc_source_file, vpc_source_line};
    if (first >= last || has_no_team) {
        run_plainly(units);
    } else if (vpc_is_in_team()) {
        vpc_run_in_team(units);
    } else if (isinf(work) && fork->insistent_runs < INSISTENT_RUNS) {
        fork->insistent_runs++;
        run_together(units);
    } else if (alone_since > 0) {
        (fills_window(now() - alone_since) ? run_together : run_plainly)(units);
    } else {
        run_as_chosen(fork, units, isinf(work) ? (double)(last - first) : work);
    }
}
