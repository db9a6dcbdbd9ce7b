/* The state of one virtual machine, and what the parts of the vm offer each other.
 *
 * All that a running program is lies in a Processor and its frames, and none of it on the C stack.
 * A function that takes an instruction and returns one returns the next to run. Errors leave by
 * vpc_fail().
 */
#ifndef VPC_TARGETS_VM_PROCESSOR_H
#define VPC_TARGETS_VM_PROCESSOR_H

#include "targets/vm/code.h"
#include "targets/vm/vm.h"

/* The vector region that an activation is in. */
typedef struct {
    Slot *banks; /* one after another, for each lane */
    size_t length;
    size_t lane;  /* which bank BANK_LANE means */
    bool stopped; /* no strip follows */

    /* For each lane, NULL while it is active, or else the instruction at which it goes on. */
    const Instruction **awaited;
} Strip;

struct Frame {
    const RoutineCode *code;
    Frame *caller, *enclosing;
    const Instruction *call; /* the caller's; NULL for the main routine */
    size_t depth;            /* how many callers it has */
    Strip strip;
    Slot registers[]; /* followed by the variables */
};

/* A pointer is the position of its block in the heap's table, plus one. So it fits any layout, and
 * a bad one is known as such. */
typedef struct {
    unsigned char *bytes;
    uint64_t size;
    bool released;
    uint32_t next_released; /* of the same size */
} Block;

typedef struct {
    Block *blocks;
    size_t count, capacity;
    Dictionary released; /* for each size, the pointer that was released last */
    uint64_t bytes, most_bytes;
} Heap;

typedef struct {
    uint64_t scalar_operations;
    uint64_t vector_operations, vector_elements;
} Counts;

typedef struct Cell Cell;
typedef struct Watch Watch;

struct Processor {
    const VmOptions *options;
    Arena *arena;
    DataLayout layout;
    size_t strip_length;

    Slot *banks[BANK_COUNT];
    Slot *in_transit; /* holds the operands of any one op */
    Frame *frame;
    uint64_t stack_bytes;
    const Instruction *current;
    Watch *watch; /* the innermost */
    Cell *cell;   /* NULL unless the module is for several */

    Heap heap;
    Counts counts;
};

static inline Slot *slot_at(const Processor *processor, Register home)
{
    return &processor->banks[home.bank][home.number];
}

static inline Slot *operand_slot(const Processor *processor, const Instruction *instruction,
                                 size_t position)
{
    return slot_at(processor, instruction->operands[position]);
}

static inline Scalar operand_scalar(const Processor *processor, const Instruction *instruction,
                                    size_t position)
{
    return operand_slot(processor, instruction, position)->scalar;
}

static inline Slot *result_slot(const Processor *processor, const Instruction *instruction,
                                size_t position)
{
    return slot_at(processor, instruction->results[position]);
}

static inline bool is_enabled(const Processor *processor, const Instruction *instruction)
{
    return slot_at(processor, instruction->mask)->scalar.integer != 0;
}

/* Makes each varying value stand for its element in this lane. */
static inline void select_lane(Processor *processor, size_t lane)
{
    Frame *frame = processor->frame;
    frame->strip.lane = lane;
    processor->banks[BANK_LANE] =
        frame->strip.banks + lane * frame->code->register_counts[BANK_LANE];
}

/* control.c */

/* Runs from `*next` until the main routine ends, other cells must be waited for, or `limit`
 * instructions have run. Sets `*next` to where it goes on, or to NULL. Returns how many ran. */
uint64_t run_instructions(Processor *processor, const Instruction **next, uint64_t limit);

/* Copies as if all at once: the two lists may share registers. */
void move_values(Processor *processor, const Register *to, const Register *from, size_t count);

/* How many iterations of a counted loop follow the one with this index. */
uint64_t iterations_after(const Processor *processor, const Instruction *loop, int64_t index);

/* Set the index of a `for` for its first and its next iteration, and return whether that runs. */
bool start_counting(Processor *processor, const Instruction *loop);
bool count_on(Processor *processor, const Instruction *loop);

/* Gives a loop or a `serial` its final values. */
const Instruction *finish_loop(Processor *processor, const Instruction *loop);

/* scalar.c: the ops that neither own a region nor end one, but for `call`. */

void run_plain(Processor *processor, const Instruction *instruction);

/* extended.c: those of them that compute or move an f80. */

void run_extended(Processor *processor, const Instruction *instruction);

/* vector.c */

const Instruction *run_on_lanes(Processor *processor, const Instruction *instruction);
const Instruction *start_vector(Processor *processor, const Instruction *vector);
const Instruction *continue_vector(Processor *processor, const Instruction *vector);
const Instruction *start_serial(Processor *processor, const Instruction *serial);
const Instruction *continue_serial(Processor *processor, const Instruction *yield);

/* steering.c */

const Instruction *steer_lanes(Processor *processor, const Instruction *instruction);

/* frames.c */

const Instruction *start_main(Processor *processor, const RoutineCode *main);
const Instruction *run_call(Processor *processor, const Instruction *call);
const Instruction *run_return(Processor *processor, const Instruction *yield);
const Instruction *run_jump(Processor *processor, const Instruction *jump);
void pop_frame(Processor *processor);

/* watch.c */

const Instruction *run_fork(Processor *processor, const Instruction *fork);

/* After a call has returned: starts the next piece, if it is a fork and has one. */
const Instruction *next_piece(Processor *processor, const Instruction *fork);

/* Before each iteration of a `for`, and after the last. */
void watch_iteration(Processor *processor, const Instruction *loop, bool runs);

/* Ends those of this frame that lie in the op that is left, or all of them for NULL. */
void end_watches_inside(Processor *processor, const Instruction *left);

void watch_access(const Processor *processor, const Op *op, size_t position,
                  const unsigned char *bytes, uint64_t size);
void forget_marks(const Processor *processor, const unsigned char *bytes, uint64_t size);

/* memory.c */

/* Fills what the IR leaves unspecified. As a number it is huge in every type, so that a result that
 * wrongly depends on it shows. */
enum { POISON_BYTE = 0x7f };
Scalar poison(const Processor *processor, Type type);

Reference reference_to(void *bytes, uint64_t size);
uint64_t extent_bytes(const Processor *processor, const Extent *extent);

/* The bytes that an operand refers to. Fails unless `size` of them may be used. */
void *access_operand(const Processor *processor, const Instruction *instruction, size_t position,
                     uint64_t size);

void run_memory(Processor *processor, const Instruction *instruction);

/* heap.c */

Scalar heap_allocate(Processor *processor, uint64_t size);
void heap_release(Processor *processor, Scalar pointer);
Reference heap_reference(const Heap *heap, Scalar pointer);

/* services.c */

/* Of an operand that is a reference. Never NULL, which the C library refuses even for no bytes. */
void *span_bytes(const Processor *processor, const Instruction *call, size_t position);
uint64_t span_size(const Processor *processor, const Instruction *call, size_t position);

void run_service(Processor *processor, const Instruction *instruction);

#endif
