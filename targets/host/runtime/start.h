/* What emitted C and the host's start-up code know of each other. */
#ifndef VPC_TARGETS_HOST_RUNTIME_START_H
#define VPC_TARGETS_HOST_RUNTIME_START_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int cpu_level;
    const char *cpu_level_name;
    uint64_t local_bytes; /* what the variables of all routines take together */
} VpcNeeds;

extern const VpcNeeds vpc_needs;
void vpc_main(void);

/* Why this processor cannot run the program; or NULL. */
const char *vpc_processor_shortcoming(void);

/* Runs vpc_main on a stack of its own. So many processes may have to share the memory for theirs.
 */
void vpc_run(int processes);

#define VPC_PER_THREAD _Thread_local __attribute__((tls_model("local-exec")))
extern VPC_PER_THREAD const char *vpc_source_file;
extern VPC_PER_THREAD uint32_t vpc_source_line;
extern VPC_PER_THREAD uintptr_t vpc_stack_limit;

/* Says where in the source the next call of the run-time library comes from. */
static inline void vpc_locate(const char *file, uint32_t line)
{
    vpc_source_file = file;
    vpc_source_line = line;
}

/* Stops the program after a failed check. */
_Noreturn void vpc_stop(const char *file, uint32_t line, const char *message, int64_t a, int64_t b,
                        int64_t c) __attribute__((cold, nothrow));

/* Stops the program unless the stack has room for `bytes`, and for calls that do not recurse. */
static inline __attribute__((always_inline)) void vpc_check_stack(const char *file, uint32_t line,
                                                                  uintptr_t bytes)
{
    char here;
    if ((uintptr_t)&here < vpc_stack_limit + bytes)
        vpc_stop(file, line, "stack exhausted", 0, 0, 0);
}

typedef void VpcPiece(void *context, int64_t first, int64_t last);

/* What is known of one fork in the code from its runs so far. It starts as zeros; see fork.c. */
typedef struct {
    bool is_together, is_trial, is_warm;
    int insistent_runs, untimed_runs;
    double untimed_work;
    double time, work; /* of this window */
    double pace;       /* the time for a cycle of work in the window before */
    double patience, until_trial;
} VpcFork;

void vpc_share(VpcFork *fork, VpcPiece *piece, void *context, int64_t first, int64_t last,
               double work);

/* Runs the units `first` to `last`, in pieces and on threads if that pays. */
static inline void vpc_fork(VpcFork *fork, VpcPiece *piece, void *context, int64_t first,
                            int64_t last, double work, double least_work)
{
    if (work >= least_work)
        vpc_share(fork, piece, context, first, last, work);
    else
        piece(context, first, last);
}

/* Zeroed, aligned memory for a global that is too large for static storage. */
void *vpc_reserve(size_t bytes);

#endif
