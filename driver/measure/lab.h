/* Builds programs with given lists of passes, runs them, checks their answers and takes their
 * costs.
 *
 * Each trial is made in a child process, so a pass or a program that crashes or hangs is only a
 * result. Trials that come to the same IR share one measurement.
 */
#ifndef VPC_DRIVER_MEASURE_LAB_H
#define VPC_DRIVER_MEASURE_LAB_H

#include "driver/job.h"
#include "driver/measure/programs.h"
#include "support/process.h"

/* Time is counted in microseconds. */
typedef enum { COST_CYCLES, COST_OPERATIONS, COST_TIME, COST_NONE } Cost;

typedef enum {
    OUTCOME_RIGHT,
    OUTCOME_WRONG,
    OUTCOME_CRASH, /* of vpc or of the program; a run-time error is one */
    OUTCOME_TIME_OUT,
    OUTCOME_REFUSED, /* by vpc, as when `require_vector` is not met */
    OUTCOME_COUNT
} Outcome;

typedef struct {
    Outcome outcome;
    const char *message;     /* what went wrong, in one line; else NULL */
    int64_t cost;            /* the median of the runs; 0 unless they came to their end */
    int64_t least, greatest; /* of the same */
} Measurement;

/* For each step: its applied remarks, but at least 1 if it changed the IR. */
typedef LIST(int64_t) ChangeCounts;

typedef struct {
    Program *program;
    const char *passes;
    const Gate *gate;                             /* or NULL */
    const char *(*describe)(const Job *compiled); /* called in the child; or NULL */

    /* Its results. */
    const char *description; /* what `describe` returned */
    const char *ir;          /* the fingerprint; NULL if the passes did not get to their end */
    ChangeCounts changes;
    Measurement measurement;
} Trial;

typedef struct {
    Job *job; /* its options hold for every trial */
    Cost cost;
    bool is_suite;
    unsigned jobs; /* how many children may run at a time */
    Programs programs;
    TemporaryFolder *folder;
} Lab;

/* Is told of each trial as soon as it has its results. */
typedef struct {
    Status (*finished)(void *data, Trial *trial);
    void *data;
} TrialListener;

/* Makes the cost and the target agree, by default on the S-3800. Comes before job_configure(). */
Status settle_cost(Options *options, Cost *cost);

const char *cost_unit(Cost cost);
const char *outcome_name(Outcome outcome);

/* Finds the job's programs, and what each must print, by a checked run with no pass and no
 * directive of a plug-in. It fails if one of those runs does, though it leaves out the files in a
 * folder that do not compile, such as units. The lab must be closed either way. */
Status open_lab(Lab *lab, Job *job, Cost cost);

/* The same for a suite, whose programs are taken as they are: those in inner folders too, on their
 * small inputs unless they are timed, and with no more checks than their user asks for. */
Status open_suite_lab(Lab *lab, Job *job, Cost cost);

void close_lab(const Lab *lab);

/* Fails only for what is no fault of a trial, or for an interrupt. The listener may be NULL. */
Status run_trials(Lab *lab, Trial *const *trials, size_t count, const TrialListener *listener);

/* Makes a result of an earlier time known, so that its IR is not measured again. */
void remember_trial(const Lab *lab, const Trial *trial);

#endif
