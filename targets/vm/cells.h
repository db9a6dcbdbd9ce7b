/* Several processors that run one module as the cells of a machine with distributed memory. */
#ifndef VPC_TARGETS_VM_CELLS_H
#define VPC_TARGETS_VM_CELLS_H

#include "support/text.h"
#include "targets/vm/processor.h"

typedef struct Message Message;
typedef struct Network Network;

typedef struct {
    Message *first, *last;
} Queue;

struct Cell {
    Processor processor;
    Network *network;
    size_t number;

    const Instruction *resumption; /* where it goes on; NULL once it has ended or failed */
    unsigned late_turns;           /* that it has had since another cell failed */
    bool is_half_done;             /* that instruction has sent its part, and waits */

    Text packed;
    Message *received;
    Queue *inbox; /* for each sender */

    uint64_t requests;    /* for input or output, that it has passed */
    uint64_t checkpoints; /* the same */
    uint64_t confirmed;   /* those after which no cell can have failed */
};

struct Network {
    Cell *cells;
    size_t count;
    uint64_t messages, bytes_sent, barriers;
};

/* Whether the service involves other cells: a message, or input or output, which cell 0 does for
 * all. */
bool is_joint_service(const Processor *processor, const Instruction *service);

/* Returns false if the cell must wait for others, and then try the same instruction again. */
bool run_joint_service(Cell *cell, const Instruction *service);

void discard_messages(Cell *cell);

#endif
