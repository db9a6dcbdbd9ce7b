/* The counts of a program that was built with --profile. docs/report.md describes their file.
 *
 * Each processor has a meter of its own, which knows the loop that it is in. Whenever that changes,
 * the time since the last change goes to the loop that was running.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/internal.h"

enum { PROCESSOR_LIMIT = 1024, EXACT_READINGS = 20000 };

typedef struct {
    uint64_t time, runs, iterations, vector_iterations, strips;
} Tally;

typedef struct {
    uint64_t since;
    int32_t loop;
    Tally tallies[]; /* from VPC_NO_LOOP on */
} Meter;

static struct {
    VpcClock *clock;
    void *context;
    const char *unit;

    FILE *file; /* NULL unless a profile is being taken */
    char *path, *code, *names;
    size_t loop_count;
    Meter *meters[PROCESSOR_LIMIT], *first_meter;
} profile;

/* The exact clock takes longer to read than a short loop to run. So a thread soon changes to the
 * coarse one, whose ticks fall on the loops as samples do. */
static VpcMoment read_system_clock(void)
{
    static atomic_uint thread_count;
    static _Thread_local unsigned thread, readings;
    if (readings == 0)
        thread = atomic_fetch_add(&thread_count, 1);
    readings += readings < EXACT_READINGS;

    struct timespec now;
    clock_gettime(readings < EXACT_READINGS ? CLOCK_MONOTONIC : CLOCK_MONOTONIC_COARSE, &now);
    return (VpcMoment){thread, (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec};
}

void vpc_set_clock(VpcClock *clock, void *context, const char *unit)
{
    profile.clock = clock;
    profile.context = context;
    profile.unit = unit;
}

static Meter *create_meter(uint64_t now)
{
    size_t size = sizeof(Meter) + (profile.loop_count + 1) * sizeof(Tally);
    Meter *meter = memset(vpc_resize(NULL, size), 0, size);
    meter->since = now;
    if (!profile.first_meter)
        profile.first_meter = meter;
    return meter;
}

/* The calling processor's meter, brought up to date. */
static Meter *read_meter(void)
{
    VpcMoment now = profile.clock ? profile.clock(profile.context) : read_system_clock();
    Meter **place = &profile.meters[now.processor % PROCESSOR_LIMIT];
    if (!*place)
        *place = create_meter(now.time);
    Meter *meter = *place;
    if (now.time > meter->since) {
        meter->tallies[meter->loop].time += now.time - meter->since;
        meter->since = now.time;
    }
    return meter;
}

static _Noreturn void fail_to_write(void)
{
    vpc_fail("cannot write the profile '%s': %s", profile.path, strerror(errno));
}

void vpc_start_profile(const void *path, size_t path_length, const void *code, size_t code_length,
                       const void *names, size_t names_length)
{
    if (profile.first_meter)
        vpc_fail("the profile is started twice, or too late");
    profile.path = vpc_terminated(path, path_length);
    profile.code = vpc_terminated(code, code_length);
    profile.names = vpc_terminated(names, names_length);
    for (const char *next = profile.names; *next; next++)
        profile.loop_count += *next == '\n';
    profile.file = fopen(profile.path, "w");
    if (!profile.file)
        fail_to_write();
    (void)read_meter();
}

/* IR text may name any number. */
static int32_t known_loop(int32_t loop)
{
    return (size_t)loop <= profile.loop_count ? loop : VPC_NO_LOOP;
}

int32_t vpc_enter_loop(int32_t loop)
{
    Meter *meter = read_meter();
    int32_t outer = meter->loop;
    meter->loop = known_loop(loop);
    return outer;
}

void vpc_leave_loop(int32_t outer, int32_t runs, int64_t iterations, int32_t lanes)
{
    Meter *meter = read_meter();
    Tally *tally = &meter->tallies[meter->loop];
    tally->runs += (uint64_t)runs;
    tally->iterations += (uint64_t)iterations;
    if (lanes > 0) {
        tally->vector_iterations += (uint64_t)iterations;
        tally->strips += ((uint64_t)iterations + (uint64_t)lanes - 1) / (uint64_t)lanes;
    }
    meter->loop = known_loop(outer);
}

static Tally sum_over_processors(size_t loop)
{
    Tally sum = {0};
    for (size_t i = 0; i < PROCESSOR_LIMIT; i++) {
        if (!profile.meters[i])
            continue;
        const Tally *tally = &profile.meters[i]->tallies[loop];
        sum.time += tally->time;
        sum.runs += tally->runs;
        sum.iterations += tally->iterations;
        sum.vector_iterations += tally->vector_iterations;
        sum.strips += tally->strips;
    }
    return sum;
}

/* Outside the loops, all processors but the first only wait. */
static void print_profile(FILE *file)
{
    (void)fprintf(file,
                  "{\n  \"format\": \"" VPC_PROFILE_FORMAT "\",\n  \"version\": %d,\n"
                  "  \"code\": \"%s\",\n  \"unit\": \"%s\",\n  \"outside\": %" PRIu64 ",\n"
                  "  \"loops\": [",
                  VPC_PROFILE_VERSION, profile.code, profile.clock ? profile.unit : "nanoseconds",
                  profile.first_meter->tallies[VPC_NO_LOOP].time);
    const char *name = profile.names;
    for (size_t loop = 1; loop <= profile.loop_count; loop++) {
        int length = (int)strcspn(name, "\n");
        Tally sum = sum_over_processors(loop);
        (void)fprintf(file,
                      "%s\n    {\"id\": %.*s, \"time\": %" PRIu64 ", \"runs\": %" PRIu64
                      ", \"iterations\": %" PRIu64 ", \"vector_iterations\": %" PRIu64
                      ", \"strips\": %" PRIu64 "}",
                      loop > 1 ? "," : "", length, name, sum.time, sum.runs, sum.iterations,
                      sum.vector_iterations, sum.strips);
        name += length + 1;
    }
    (void)fputs("\n  ]\n}\n", file);
}

bool vpc_salvage_profile(void)
{
    FILE *file = profile.file;
    if (!file)
        return true;
    profile.file = NULL;
    (void)read_meter();
    print_profile(file);
    bool has_failed = ferror(file) != 0;
    return fclose(file) == 0 && !has_failed;
}

void vpc_finish_profile(void)
{
    if (!vpc_salvage_profile())
        fail_to_write();
    for (size_t i = 0; i < PROCESSOR_LIMIT; i++)
        free(profile.meters[i]);
    free(profile.path);
    free(profile.code);
    free(profile.names);
    memset(&profile, 0, sizeof profile);
}
