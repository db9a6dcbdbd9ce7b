/* The vm target: the reference interpreter of the IR. docs/vm.md describes it. */
#ifndef VPC_TARGETS_VM_VM_H
#define VPC_TARGETS_VM_VM_H

#include "ir/machine.h"
#include "ir/module.h"
#include "support/status.h"

enum { VM_MAX_STRIP_LENGTH = 4096 };

typedef struct Processor Processor;

typedef struct {
    const Machine *machine; /* gives the data layout */

    /* At most VM_MAX_STRIP_LENGTH. With 0, a strip is as many reals as the machine's registers
     * hold. */
    unsigned strip_length;

    bool tests_assertions; /* fail if a loop with the note `asserted` is not independent */
    bool stats;            /* print the counts of `--stats` on standard error at the end */

    /* Those after the program's name. */
    int argument_count;
    const char *const *arguments;

    /* If set, called before each instruction, so that a test can hold an analysis to the facts. */
    void (*before_instruction)(void *observer, const Processor *processor);
    void *observer;
} VmOptions;

/* Runs a verified module on this process's standard streams. Returns STATUS_SUCCESS, the status
 * with which the program halts, or STATUS_RUNTIME_ERROR after printing the message. */
Status vm_run(const Module *module, const VmOptions *options);

#endif
