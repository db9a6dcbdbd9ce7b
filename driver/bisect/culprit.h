/* Tells what one turn of a pass does. */
#ifndef VPC_DRIVER_BISECT_CULPRIT_H
#define VPC_DRIVER_BISECT_CULPRIT_H

#include "driver/measure/lab.h"

/* Adds the pass, the loop and the change of the IR. `failure` is the trial that was allowed the
 * turns up to this one, counted from 1; with one less, the passes must get to their end. */
Status describe_culprit(Text *text, Job *job, size_t turn, const Trial *failure);

#endif
