/* Faults in vpc itself. Each ends in status 4 and a message that says where the compiler was. */
#ifndef VPC_DRIVER_FAULT_H
#define VPC_DRIVER_FAULT_H

#include "phase2/pipeline.h"
#include "support/status.h"

typedef struct {
    const char *stage; /* such as "phase 1"; a pass that is running is named instead */
    PipelineProgress pipeline;
} Progress;

/* Makes a crash of the calling thread, a stack overflow included, report `progress` as it then
 * stands. NULL ends that. */
void watch_for_crashes(const Progress *progress);

/* Reports the violation that `progress` holds. */
Status report_invalid_ir(const Progress *progress);

#endif
