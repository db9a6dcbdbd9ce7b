/* The S-3800 as phase 2 sees it. */
#ifndef VPC_TARGETS_S3800_DESCRIPTION_H
#define VPC_TARGETS_S3800_DESCRIPTION_H

#include "ir/machine.h"

Machine describe_s3800(unsigned cpus);

#endif
