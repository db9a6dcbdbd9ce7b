/* The table of passes, lists of them as `--passes=` writes them, and the loop that runs a list. */
#ifndef VPC_PHASE2_PIPELINE_H
#define VPC_PHASE2_PIPELINE_H

#include "phase2/pass.h"

/* vpc's own passes. Like any table of them, it is ended by NULL. */
extern const Pass *const pass_table[];

const Pass *pass_named(const Pass *const *table, const char *name);

/* The list for -O0, -O1 or -O2, as text. */
const char *default_passes(int level);

typedef struct {
    const Pass *pass;
    int64_t parameters[PASS_PARAMETER_LIMIT];
} PipelineStep;

typedef LIST(PipelineStep) Pipeline;

PipelineStep standard_step(const Pass *pass);

/* Reads a list such as "inline(size=40),simplify". Returns NULL, or else what is wrong with it. */
const char *pipeline_parse(Arena *arena, const Pass *const *table, const char *text,
                           Pipeline *pipeline);

/* The reverse. It leaves out standard values, so equal lists have equal texts. */
const char *pipeline_text(Arena *arena, const Pipeline *pipeline);

typedef struct {
    const Pass *pass;
    size_t position; /* in the list, from 0 */

    /* Known after the step. */
    bool changed;
    bool is_valid;  /* false if the module was found invalid, which ends the run */
    double seconds; /* of CPU time */
} StepRecord;

/* Sees the module before and after each step. Either function may be NULL. */
typedef struct PipelineObserver {
    void (*before_step)(void *data, const Module *module, const StepRecord *step);
    void (*after_step)(void *data, const Module *module, const StepRecord *step);
    void *data;
    const struct PipelineObserver *next;
} PipelineObserver;

typedef struct {
    const Machine *machine;
    bool ignore_cost;
    bool fast_reals;
    bool verify_each;
    const PipelineObserver *observer; /* or NULL */
    const Gate *gate;                 /* or NULL */
} PipelineOptions;

/* Where a run stands, so that the message about a crash or about invalid IR can say. */
typedef struct {
    PassContext context; /* its pass is NULL before the first step and after the last */
    Violation violation;
} PipelineProgress;

/* Returns false if a step left the module invalid, as `verify_each` or the pass itself found. */
bool pipeline_run(const Pipeline *pipeline, Module *module, const PipelineOptions *options,
                  PipelineProgress *progress);

#endif
