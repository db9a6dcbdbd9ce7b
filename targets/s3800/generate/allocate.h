/* Register allocation, by one method for all five files.
 *
 * Registers that a copy joins become one where their lifetimes allow. Then each takes the first
 * real register that is free throughout its lifetime, the most densely used first. Those that find
 * none are spilled, and the whole is tried again.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_ALLOCATE_H
#define VPC_TARGETS_S3800_GENERATE_ALLOCATE_H

#include "targets/s3800/generate/code.h"

void coalesce_copies(Procedure *procedure);

/* Gives every register that is mentioned its number. */
void allocate_registers(Procedure *procedure);

#endif
