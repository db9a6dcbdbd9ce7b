/* What GNU as must be told before it can assemble a program for the S-3800. */
#ifndef VPC_TARGETS_S3800_MACHINE_MACROS_H
#define VPC_TARGETS_S3800_MACHINE_MACROS_H

#include <stdint.h>

#include "support/text.h"

/* Adds a macro for each reconstructed instruction, the symbols V0, S0, M0 and so on for its
 * registers, the SVC_ symbols, and two macros that make no code:
 *
 *     PROGRAM cpus      once in each program
 *     LINE file,line    the code from here on comes from that line; `file` labels a string that
 *                       ends in a zero byte
 */
void add_s3800_macros(Text *text);

/* A digest of the instructions and supervisor calls. PROGRAM records it, so that no simulator runs
 * a program that was built for other numbers than its own. */
uint32_t s3800_interface_version(void);

#endif
