/* When the vector unit does its work. Instructions take effect at once, in program order; this
 * model only works out the clocks, so it can make a program slow but never wrong.
 *
 * An instruction waits in a queue, starts in order when a pipe is free and the first elements of
 * its operands exist, and cannot end before their last elements do. That is chaining. Memory does
 * not chain: the hardware is taken to compare the spans that accesses cover.
 */
#ifndef VPC_TARGETS_S3800_SIMULATOR_PIPELINE_H
#define VPC_TARGETS_S3800_SIMULATOR_PIPELINE_H

#include "targets/s3800/machine/instructions.h"
#include "targets/s3800/machine/timing.h"
#include "targets/s3800/simulator/memory.h"

typedef uint64_t Clock;

typedef struct {
    Clock first, last; /* when its first and its last element are written */
    Clock last_read;
} RegisterTimes;

/* What a vector load or store covers. */
typedef struct {
    uint32_t low, high; /* the first byte, and the one after the last */
    Direction direction;
    Clock duration, done;
} Traffic;

typedef struct {
    Clock free; /* in ticks, of which a clock has one for each lane of a pipe */
    uint32_t word;
} Bank;

enum { TRAFFIC_KEPT = 2 * TIMING_QUEUE_DEPTH };

typedef struct {
    RegisterTimes registers[S3800_VECTOR_REGISTERS + S3800_SCALAR_REGISTERS];
    RegisterTimes masks[S3800_MASK_REGISTERS];

    /* When each is free. The last path is the one that can store. */
    Clock arithmetic[TIMING_ARITHMETIC_PIPES], paths[TIMING_MEMORY_PATHS], divider, mask_unit;

    Clock starts[TIMING_QUEUE_DEPTH]; /* of the latest instructions, as a ring */
    uint64_t instruction_count;
    Clock start, end; /* of the latest */
    Clock all_done;

    Traffic traffic[TRAFFIC_KEPT]; /* a ring too */
    uint64_t traffic_count;
    Clock traffic_done;

    Bank banks[TIMING_BANKS];
    Clock bank_ticks;
} Pipeline;

/* Consecutive elements never find their bank busy. */
Traffic consecutive_traffic(uint32_t address, uint32_t size, unsigned length, Direction direction);

/* The traffic of any other access. Only the lanes of the mask reach a bank. */
Traffic scattered_traffic(Pipeline *pipeline, const Decoded *instruction, const uint32_t *addresses,
                          uint32_t size, const bool *mask, unsigned length);

/* Books an instruction that the scalar unit hands over at `now`, and returns when that can go on.
 * Only a vector load or store has traffic. */
Clock book_instruction(Pipeline *pipeline, Clock now, const Decoded *instruction, unsigned length,
                       const Traffic *traffic);

/* When the scalar unit may make an access. */
Clock clear_of_traffic(const Pipeline *pipeline, uint32_t address, uint32_t size,
                       Direction direction);

static inline Clock later(Clock a, Clock b)
{
    return a > b ? a : b;
}

#endif
