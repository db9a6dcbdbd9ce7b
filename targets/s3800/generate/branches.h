/* Straightens the flow of control, before registers are allocated and again afterwards. */
#ifndef VPC_TARGETS_S3800_GENERATE_BRANCHES_H
#define VPC_TARGETS_S3800_GENERATE_BRANCHES_H

#include "targets/s3800/generate/code.h"

/* Removes branches to branches, over branches and to the next instruction, labels that nothing
 * names, and code that cannot be reached. */
void straighten_branches(Procedure *procedure);

#endif
