/* `vpc bisect`: finds the transformation that changes a program's result.
 *
 * The turns of the passes (phase2/pass.h) are numbered through the whole pipeline. A build that is
 * allowed only the first n is a valid program, which is right for n = 0 and wrong for all turns, so
 * halving finds an n that is wrong while n - 1 is right.
 */
#ifndef VPC_DRIVER_BISECT_BISECT_H
#define VPC_DRIVER_BISECT_BISECT_H

#include "driver/job.h"

Status bisect(Job *job);

#endif
