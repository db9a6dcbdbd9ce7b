/* A module in the form that the vm runs. Each op becomes one instruction, which has the same place
 * in the same tree, but names registers where the op names values. */
#ifndef VPC_TARGETS_VM_CODE_H
#define VPC_TARGETS_VM_CODE_H

#include "ir/module.h"

typedef struct Frame Frame;
typedef struct Instruction Instruction;
typedef struct RoutineCode RoutineCode;

/* Making a reference never fails. One that may not be used has a Defect in place of its limit. */
typedef enum { DEFECT_NIL, DEFECT_POINTER, DEFECT_SUBSCRIPT, DEFECT_COUNT } Defect;

typedef struct {
    uintptr_t address;
    uintptr_t limit; /* where its root ends */
} Reference;

typedef struct {
    const RoutineCode *code;
    Frame *enclosing;
} Closure;

enum { EXTENDED_BYTES = 10 };

/* What a register holds. */
typedef union {
    Scalar scalar;
    unsigned char extended[EXTENDED_BYTES]; /* an f80, as it lies in memory */
    Reference reference;
    Closure closure;
} Slot;

typedef enum {
    BANK_STATIC, /* constants, globals and the routines of the top level */
    BANK_FRAME,  /* the uniform values of an activation */
    BANK_LANE,   /* the varying values: each lane of a strip has a bank of its own */
    BANK_COUNT
} Bank;

typedef struct {
    Bank bank;
    uint32_t number;
} Register;

/* The size of a place: `bytes`, times the length of each open dimension. */
typedef struct {
    uint64_t bytes;
    size_t open_rank;
    const Register *bounds; /* a low and a high one for each open dimension */
} Extent;

struct Instruction {
    const Op *op;
    Opcode opcode;
    Type type;         /* that which is loaded or stored; otherwise that of the first operand */
    bool on_lanes;     /* it runs once for each lane of the strip */
    bool on_extended;  /* an operand or a result is an f80 */
    bool steers_lanes; /* a loop or an `if` within a vector region, or the end of one's region */

    const Register *operands, *results;
    Register mask; /* the constant true if the op has none */

    /* Of each operand that is a reference. For an `element`, that of the result. */
    const Extent *extents;
    Register low, high; /* of an `element` */

    const Instruction *next;
    const Instruction **regions; /* the first instruction of each */
    const Register *arguments;   /* of the first region */
    const Instruction *owner;    /* NULL at the top of a routine */
    const Instruction *target;   /* of an `exit` */
};

/* A value from an enclosing activation, which is copied into the frame when a routine starts. */
typedef struct {
    size_t distance;            /* how many steps outwards that activation is */
    uint32_t source;            /* the number of a parameter's or variable's register there, or */
    const RoutineCode *routine; /* a routine that is nested in it */
} Capture;

/* The frame's first registers are the parameters, then the variables, then the captures. */
struct RoutineCode {
    const Routine *routine;
    size_t depth;
    const Instruction *entry;
    LIST(Capture) captures;
    uint32_t register_counts[BANK_COUNT];
    uint64_t variable_bytes;
};

typedef struct {
    const RoutineCode *main;
    LIST(Slot) statics;   /* the first are for the globals, and are left to whoever makes those */
    size_t most_operands; /* of any op */
} Program;

/* The room that a variable takes in a frame, which keeps the next one aligned. */
static inline uint64_t variable_room(const Variable *variable, DataLayout layout)
{
    return (variable->reference->shape->size[layout] + 7) / 8 * 8;
}

Slot extended_slot(long double real);
long double slot_extended(const Slot *slot);

Program decode_module(Arena *arena, const Module *module, DataLayout layout);

#endif
