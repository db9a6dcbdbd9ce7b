/* One use of the command: what its options select, and the way from the source to the final IR. */
#ifndef VPC_DRIVER_JOB_H
#define VPC_DRIVER_JOB_H

#include "driver/fault.h"
#include "driver/options.h"
#include "phase2/plugin/plugin.h"
#include "phase3/cpus.h"
#include "support/diagnostics.h"

typedef struct Target Target;

typedef struct {
    Arena *arena;
    Options options;
    Progress progress;

    /* Set by job_configure(). */
    const Target *target;
    Cpu cpu;
    Plugins plugins;
    const char *passes; /* the pipeline, as text */
    Pipeline pipeline;

    const Source *source; /* set by job_read() */

    /* For job_compile(), if they are set. */
    const PipelineObserver *observer;
    const Gate *gate;
    bool is_quiet; /* about the source */

    /* Set by job_compile(). */
    Diagnostics diagnostics;
    Module *module;
    UnitWrapper wrapper; /* if the source is a unit */
} Job;

/* After a failure, each of these has said why. */
Status job_configure(Job *job);

/* Replaces the pipeline. The directives of plug-ins are carried out before the list. */
Status job_use_passes(Job *job, const char *passes);

Status job_read(Job *job);

/* Reads the source, unless that is done, and runs the pipeline. The module is then verified. */
Status job_compile(Job *job);

/* For a second build of a job that has been compiled, which prints nothing. The module is as phase
 * 1 leaves it, or NULL if an included file has meanwhile changed its loops. */
Module *job_translate_again(const Job *job, Arena *arena);
PipelineOptions job_pipeline_options(const Job *job);

/* Of a job that has been compiled: whether the file is its source, or a unit or include file. */
bool job_has_source(const Job *job, const char *path);

bool job_runs_pass(const Job *job, const char *name);

/* Whether the vm is to test the independence that the program asserts. */
bool job_tests_assertions(const Job *job);

/* The module as the options want it printed. */
Text job_ir_text(const Job *job, Arena *arena);

/* Add the names that --cpu and --machine take. */
void list_cpu_levels(Text *text);
void list_machines(Text *text);

#endif
