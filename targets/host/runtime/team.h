/* The threads of a host program, which come from the system's OpenMP runtime, and how they share
 * the units of a fork. */
#ifndef VPC_TARGETS_HOST_RUNTIME_TEAM_H
#define VPC_TARGETS_HOST_RUNTIME_TEAM_H

#include <signal.h>
#include <stdbool.h>

#include "targets/host/runtime/start.h"

typedef struct {
    VpcPiece *piece;
    void *context;
    int64_t first, last;
    const char *source_file; /* for an invalid access, which has no line of its own */
    uint32_t source_line;
} VpcUnits;

/* Starts the threads, the first time. Returns whether there is more than one. */
bool vpc_team_is_possible(void);

/* Whether this thread is running a piece for the team. */
bool vpc_is_in_team(void);

/* Runs the units on all threads; or, from within the team, on this one and any that are idle. */
void vpc_run_in_team(VpcUnits units);

/* ---- Stacks, in start.c ---- */

enum { LEAST_STACK_BYTES = 1 << 20 };

/* The size of a stack for each of so many threads. */
size_t vpc_stack_bytes(int threads);

/* Sets the limit that the calling thread's checks of the stack go by. */
void vpc_guard_stack(void *bottom, size_t bytes);

/* For the calling thread, and guarded. */
stack_t vpc_create_stack(int processes);

#endif
