/* Orders vector instructions for chaining.
 *
 * The vector unit starts its instructions in order, each as soon as its pipe is free and the first
 * elements of its operands are there. One that must wait holds up all behind it. So within straight
 * code, the next to go is the one that could start soonest, and among those the one on which most
 * depends. Scalar instructions go along with the first vector instruction that needs them.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_SCHEDULE_H
#define VPC_TARGETS_S3800_GENERATE_SCHEDULE_H

#include "targets/s3800/generate/code.h"

/* Comes before registers are allocated, and after copies are coalesced: an order that parted two
 * joined values would cost a pass through a pipe. */
void schedule_for_chaining(Procedure *procedure);

#endif
