/* Lays out a routine's frame, once its registers are allocated. */
#ifndef VPC_TARGETS_S3800_GENERATE_FRAME_H
#define VPC_TARGETS_S3800_GENERATE_FRAME_H

#include "targets/s3800/generate/code.h"

/* Places the slots, adds the code that enters and leaves the routine, and brings every displacement
 * within its twelve bits. The frames of the enclosing routines must be laid out already. */
void build_frame(Procedure *procedure);

#endif
