/* Turns assembly for the S-3800 into an ELF file, with GNU as and ld. */
#ifndef VPC_TARGETS_S3800_LINK_H
#define VPC_TARGETS_S3800_LINK_H

#include "support/text.h"
#include "support/tool.h"

/* Gives the file in the assembly's arena, and leaves none behind. The commands are shown on `log`
 * unless that is NULL. */
ToolOutput link_for_s3800(const Text *assembly, FILE *log);

#endif
