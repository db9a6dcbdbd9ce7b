/* What a program for the simulated S-3800 can count on. All of it is vpc's own convention.
 *
 * Memory, from low addresses to high: 64 KiB that no access may touch, the ELF file's segments, a
 * stack for each CPU, and the heap, which grows towards 2 GiB. What lies below the first writable
 * segment is read-only, and only that can be executed.
 *
 * Every CPU starts at the entry point, with the registers below set and all others zero. CPUs meet
 * through the communication buffer, whose words start at zero.
 *
 * At a supervisor call, register 1 points to a list with a slot of 8 bytes for each parameter. A
 * 32-bit integer or an address is the first word of its slot, and a span is an address and a size.
 * The result is in register 1, registers 0 and 1 for 64 bits, or floating register 0. All other
 * registers and the condition code are kept.
 */
#ifndef VPC_TARGETS_S3800_MACHINE_SUPERVISOR_H
#define VPC_TARGETS_S3800_MACHINE_SUPERVISOR_H

enum {
    S3800_LOWEST_ADDRESS = 0x10000,
    S3800_SLOT_BYTES = 8,

    START_CPU_NUMBER = 2, /* from 0 */
    START_CPU_COUNT = 3,
    START_STACK_LIMIT = 4, /* the lowest address of the CPU's stack */
    START_STACK_TOP = 15,  /* just past its highest */
};

/* The numbers of supervisor calls. The macros define each as SVC_ and its name, in capitals. */
typedef enum {
    SVC_EXIT,     /* ends the program on all CPUs */
    SVC_ALLOCATE, /* (size): the address of a zeroed block, aligned to 8 bytes */
    SVC_RELEASE,  /* (address, size), in a slot each */
    SVC_RAISE,    /* (address of a template that ends in a zero byte, three 64-bit values) */

    /* These take their argument in floating register 0, and no list. */
    SVC_SIN,
    SVC_COS,
    SVC_EXP,
    SVC_LN,
    SVC_ARCTAN,

/* The run-time library, in the order of its table: SVC_FIRST_SERVICE + a Service. */
#define SERVICE(id, ...) SVC_##id,
#include "ir/services.def"
#undef SERVICE
    SVC_COUNT,
    SVC_FIRST_SERVICE = SVC_ARCTAN + 1,
} SupervisorCall;

_Static_assert(SVC_COUNT <= 256, "the number of a supervisor call is one byte");

/* Without the SVC_. */
extern const char *const supervisor_call_names[SVC_COUNT];

/* Two words: the version of this interface, and the number of CPUs. */
#define PROGRAM_SECTION ".vpc.program"

/* Three words for each run of code: its address, that of its file's name, and the line. */
#define LINES_SECTION ".vpc.lines"

#endif
