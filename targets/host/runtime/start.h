/* What emitted C and the host's start-up code know of each other. */
#ifndef VPC_TARGETS_HOST_RUNTIME_START_H
#define VPC_TARGETS_HOST_RUNTIME_START_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int cpu_level;
    const char *cpu_level_name;
    uint64_t local_bytes; /* what the variables of all routines take together */
} VpcNeeds;

extern const VpcNeeds vpc_needs;
void vpc_main(void);

extern const char *vpc_source_file;
extern uint32_t vpc_source_line;
extern uintptr_t vpc_stack_limit;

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

/* Zeroed, aligned memory for a global that is too large for static storage. */
void *vpc_reserve(size_t bytes);

#endif
