/* Runs functions of vpc in child processes, several at a time and each under a time limit. Whatever
 * a task does to its memory, and however it ends, the caller goes on unharmed. */
#ifndef VPC_DRIVER_MEASURE_TASKS_H
#define VPC_DRIVER_MEASURE_TASKS_H

#include <stdbool.h>
#include <stddef.h>

#include "support/status.h"

typedef struct {
    int status, signal; /* the signal is 0 if the child exited */
    bool ran_out_of_time;
    double seconds; /* by the clock */
} Ending;

typedef struct {
    size_t count;
    unsigned at_a_time;
    void *data;

    double (*time_limit)(void *data, size_t task); /* in seconds; infinite for none */
    int (*work)(void *data, size_t task);          /* in the child: returns its exit status */

    /* As each task ends. A failure ends the others. */
    Status (*finish)(void *data, size_t task, Ending ending);
} Tasks;

/* No child outlives the call, or vpc. An interrupt ends them all and makes the call fail in
 * silence; it then takes effect as soon as nothing holds it back. */
Status run_tasks(const Tasks *tasks);

#endif
