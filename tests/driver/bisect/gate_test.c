/* Wherever a gate stops the passes, the program is still right. Else `bisect` would blame the
 * innocent. */
#include <string.h>

#include "driver/measure/lab.h"
#include "tests/unit.h"

static const char *const PROGRAMS[] = {"examples/sieve.pas", "examples/paper/figure4.pas"};

/* `simplify` has a turn for each op, so only some of its turns are stops. */
enum { SIMPLIFY_STRIDE = 150 };

typedef struct {
    size_t allowed, stops, simplify_turns;
} Stops;

static bool allows(void *data, const Turn *turn)
{
    Stops *stops = data;
    bool is_simplify = strcmp(turn->pass->name, "simplify") == 0;
    stops->stops +=
        turn->subject && (!is_simplify || ++stops->simplify_turns % SIMPLIFY_STRIDE == 0);
    return stops->stops <= stops->allowed;
}

static size_t count_stops(Job job)
{
    Stops stops = {.allowed = SIZE_MAX};
    job.gate = &(Gate){allows, &stops};
    ck_assert_int_eq(job_compile(&job), STATUS_SUCCESS);
    return stops.stops;
}

START_TEST(every_stop_leaves_a_right_program)
{
    Job job = {.arena = arena_create(),
               .options = {.source = PROGRAMS[_i],
                           .target = "vm",
                           .machine = "avx2",
                           .level = 2,
                           .ignore_cost = true,
                           .verify_each = true,
                           .measure.jobs = 1}};
    ck_assert_int_eq(job_configure(&job), STATUS_SUCCESS);
    size_t count = count_stops(job);
    ck_assert_uint_gt(count, 5);

    Lab lab;
    ck_assert_int_eq(open_lab(&lab, &job, COST_NONE), STATUS_SUCCESS);
    for (size_t allowed = 0; allowed < count; allowed++) {
        Trial *trial = NEW(job.arena, Trial);
        *trial = (Trial){lab.programs.list.items[0], job.passes,
                         .gate = &(Gate){allows, &(Stops){.allowed = allowed}}};
        ck_assert_int_eq(run_trials(&lab, &trial, 1, NULL), STATUS_SUCCESS);
        ck_assert_pstr_eq(trial->measurement.message, NULL);
    }
    close_lab(&lab);
    arena_destroy(job.arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_stop_leaves_a_right_program, 0, (int)COUNT_OF(PROGRAMS));
}
