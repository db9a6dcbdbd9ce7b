/* Errors in a unit, which end one call and not the program. */
#ifndef VPC_TARGETS_HOST_UNIT_RUNTIME_ERRORS_H
#define VPC_TARGETS_HOST_UNIT_RUNTIME_ERRORS_H

#include "targets/host/runtime/start.h"

enum { VPC_ERROR_UNUSABLE = 204, VPC_ERROR_INSTRUCTION = 216 };

/* Starts the run-time library, and leaves the program's handling of signals as it was. */
void vpc_start_catching(int argument_count, const char *const *arguments);

/* Returns 0, or the number of Free Pascal's run-time error after saying what it was, or the
 * complement of the status, as 32 bits, with which the unit asks to halt. */
int64_t vpc_attempt(void (*work)(void));

/* A unit's code calls this for vpc_share(). An error on any thread comes out on this one. */
void vpc_share_in_unit(VpcFork *fork, VpcPiece *piece, void *context, int64_t first, int64_t last,
                       double work);

#endif
