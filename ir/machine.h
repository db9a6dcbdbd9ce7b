/* All that phase 2 knows of a target. */
#ifndef VPC_IR_MACHINE_H
#define VPC_IR_MACHINE_H

#include "ir/shape.h"

enum { MAX_CELLS = 1024 };

typedef enum {
    WORK_SIMPLE, /* integer add, logic, shift, comparison, min and max */
    WORK_SELECT,
    WORK_MULTIPLY,
    WORK_CONSTANT_DIVIDE, /* of integers, by a constant that is no power of two */
    WORK_DIVIDE,          /* of integers, by anything else */
    WORK_REAL,            /* add, multiply, comparison */
    WORK_REAL_DIVIDE,
    WORK_SQRT,
    WORK_LIBRARY, /* one call of sin, exp and the like; a vector makes one for each lane */
    WORK_CONVERT,
    WORK_LOAD, /* in vector form: of consecutive elements */
    WORK_STORE,
    WORK_CHECK,
    WORK_COUNT
} Work;

/* What is different where vectors stream through pipes. A strip there may have any length, at a
 * cost in proportion to it, and no lane has to pass through a scalar register. */
typedef struct {
    double start_up;       /* the least that an op in lanes costs, however few they are */
    double iteration_lane; /* a step of `x := a * x + b`; see analyses/iteration.h */

    /* Memory has `banks` of 8 bytes each. A bank takes `bank_busy` for each of its elements. */
    unsigned banks;
    double bank_busy;
} Pipes;

/* Costs are in cycles, at the rate that a loop sustains with its data in the nearest cache. */
typedef struct {
    const char *name;
    DataLayout layout;
    unsigned processors; /* that share its memory; on the host, only whether there are several */
    double fork_work;    /* the least work, in cycles, for which a fork pays */
    uint64_t cache_bytes[3];

    /* Of a machine with distributed memory; else 0. The rest describes one of its cells. */
    unsigned cells;
    double message_latency, message_byte;

    /* A vector register holds `register_bytes`, or `fixed_lanes` of any type if that is not 0. */
    unsigned register_bytes;
    unsigned fixed_lanes;
    unsigned vector_registers;
    Pipes pipes; /* of a machine with `fixed_lanes` */

    double scalar[WORK_COUNT];
    double vector[WORK_COUNT]; /* for each register */

    /* For each register. */
    double masked_load, masked_store;
    double partial_store; /* of the first few lanes; 0 if scalar code must finish a row instead */
    double shuffle;       /* any lanes of two registers into one; 0 if no faster than by lanes */
    double compress;      /* a compressing store or an expanding load */

    /* For each lane. */
    double lane_load, lane_store; /* strided and list access */
    double masked_lane;           /* what a mask adds to those */
    double fast_library;          /* a vector maths routine, under --fp=fast; 0 if there is none */
    double exact_library;         /* one that mostly spares the call; 0 if there is none */
    double lane_move;             /* between a vector register and a scalar one */

    double vector_start;     /* entering a vector region and finishing its reductions */
    double loop_overhead;    /* of one iteration or one strip */
    double branch;           /* the mean cost of a branch on data, with its mispredictions */
    double real_add_latency; /* what each term of an ordered sum must wait */
} Machine;

/* The length of a strip in which the widest vector has elements of this size. */
static inline unsigned machine_lanes(const Machine *machine, unsigned element_bytes)
{
    return machine->fixed_lanes ? machine->fixed_lanes : machine->register_bytes / element_bytes;
}

#endif
