/* The table of targets: what each does with a job's final IR. */
#ifndef VPC_DRIVER_TARGETS_H
#define VPC_DRIVER_TARGETS_H

#include "driver/job.h"
#include "driver/output.h"

struct Target {
    const char *name;
    bool is_simulated; /* it can count operations and vary the length of strips */

    /* Makes what `emit` names, which is not EMIT_IR. NULL for a target that only runs programs. */
    Status (*build)(Job *job, Emit emit, Product *product);

    /* Returns the program's exit status, or vpc's if the program could not be started. */
    int (*run)(Job *job);
};

const Target *default_target(void);
const Target *target_named(const char *name); /* or NULL */
void list_targets(Text *text);

#endif
