/* Instruction selection: from a routine's ops to instructions on virtual registers. */
#ifndef VPC_TARGETS_S3800_GENERATE_SELECT_H
#define VPC_TARGETS_S3800_GENERATE_SELECT_H

#include "targets/s3800/generate/storage.h"

/* Fills the routine's procedure. */
void select_instructions(Storage *storage, const Routine *routine);

#endif
