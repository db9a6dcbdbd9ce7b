/* The parameters of the timing model as constants: TIMING_BANKS and so on. */
#ifndef VPC_TARGETS_S3800_MACHINE_TIMING_H
#define VPC_TARGETS_S3800_MACHINE_TIMING_H

enum {
#define PARAMETER(name, value, standing, meaning) TIMING_##name = (value),
#include "targets/s3800/machine/timing.def"
#undef PARAMETER
};

#endif
