/* What -v, --time-passes, --print-after, --print-changed and --remarks show of the passes, on
 * standard error. */
#ifndef VPC_DRIVER_PASS_TRACE_H
#define VPC_DRIVER_PASS_TRACE_H

#include "driver/job.h"

/* Refuses a pass or a routine that the options name and the job lacks. */
Status check_pass_to_trace(const Job *job);
Status check_routine_to_trace(const Job *job);

/* For one run of the job's pipeline. It is followed by `job->observer`. */
const PipelineObserver *trace_passes(const Job *job);

/* One line for each, in the order in which the passes left them. */
void show_remarks(const Module *module);

#endif
