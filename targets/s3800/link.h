/* Turns assembly for the S-3800 into an ELF file, with GNU as and ld. */
#ifndef VPC_TARGETS_S3800_LINK_H
#define VPC_TARGETS_S3800_LINK_H

#include <stdio.h>

#include "support/status.h"
#include "support/text.h"

typedef struct {
    Status status;
    const char *message; /* after a failure: what to print behind "vpc: ", with no line end */
    const char *bytes;
    size_t length;
} LinkedProgram;

/* Gives the file in the assembly's arena, and leaves none behind. The commands are shown on `log`
 * unless that is NULL. */
LinkedProgram link_for_s3800(const Text *assembly, FILE *log);

#endif
