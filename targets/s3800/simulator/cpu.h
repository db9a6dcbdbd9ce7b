/* One CPU: a scalar unit, its vector unit, and the parts of the simulator that act on them. */
#ifndef VPC_TARGETS_S3800_SIMULATOR_CPU_H
#define VPC_TARGETS_S3800_SIMULATOR_CPU_H

#include <stdio.h>

#include "targets/s3800/simulator/image.h"
#include "targets/s3800/simulator/pipeline.h"

typedef union {
    uint64_t bits;
    int64_t integer;
    double real;
} Lane;

typedef struct {
    unsigned length;
    Lane vectors[S3800_VECTOR_REGISTERS][S3800_LANES];
    Lane scalars[S3800_SCALAR_REGISTERS];
    bool masks[S3800_MASK_REGISTERS][S3800_LANES];
} VectorUnit;

typedef struct {
    uint32_t general[GENERAL_REGISTERS];
    Lane floating[FLOATING_REGISTERS];
    unsigned condition;
} ScalarUnit;

/* Code is read-only, so each instruction is decoded once, when it is first reached. */
typedef struct {
    Decoded instruction;
    uint16_t clocks; /* that it costs the scalar unit at the least */
} CodeSlot;

typedef enum {
    CPU_RUNNING,
    CPU_MEETING, /* has reached an instruction of the communication buffer, not yet carried out */
    CPU_WAITING, /* for a word of the buffer to change */
    CPU_EXITED,
} CpuState;

typedef struct {
    unsigned number;
    CpuState state;
    ScalarUnit scalar;
    uint32_t address, next; /* of the current instruction and of the one to follow it */
    Clock clock;
    Clock deadline; /* no instruction begins at this time or later */
    uint64_t instruction_count, element_count, flop_count;
    bool is_amid_trace_line;

    Memory *memory;
    const Image *image;
    CodeSlot *code; /* one for each halfword, shared by all CPUs */

    Pipeline pipeline;
    VectorUnit vector;
} Cpu;

/* scalar.c: runs instructions until the deadline. */
void run_cpu(Cpu *cpu);

/* The instruction at an address. Stops the program if there is none. */
const Decoded *instruction_at(Cpu *cpu, uint32_t address);

/* vector.c */
void run_vector_instruction(Cpu *cpu, const Decoded *instruction);

/* lanes.c: those of them that compute. */
void compute_lanes(Cpu *cpu, const Decoded *instruction);
void reduce_lanes(Cpu *cpu, const Decoded *instruction);
void search_lanes(Cpu *cpu, const Decoded *instruction);
void iterate_lanes(Cpu *cpu, const Decoded *instruction);

/* transfer.c: and those that load and store. */
Traffic transfer_lanes(Cpu *cpu, const Decoded *instruction);

/* supervisor.c */
void call_supervisor(Cpu *cpu, unsigned number);
_Noreturn void raise_check(const Cpu *cpu, uint32_t message, int64_t a, int64_t b, int64_t c);

/* trace.c: runs one instruction, and writes a line about it. */
void trace_instruction(Cpu *cpu, FILE *trace, Text *scratch);

static inline void end_turn(Cpu *cpu, CpuState state)
{
    cpu->state = state;
    cpu->deadline = 0;
}

static inline void wait_for_vector_unit(Cpu *cpu)
{
    cpu->clock = later(cpu->clock, cpu->pipeline.all_done);
}

/* As a base or an index, register 0 stands for zero. */
static inline uint32_t address_part(const Cpu *cpu, unsigned number)
{
    return number ? cpu->scalar.general[number] : 0;
}

static inline uint32_t operand_address(const Cpu *cpu, const Decoded *instruction)
{
    return (address_part(cpu, instruction->base) + address_part(cpu, instruction->index) +
            instruction->displacement) &
           ADDRESS_MASK;
}

/* Memory as the scalar unit reaches it: only when vector loads and stores are out of the way. */
static inline uint8_t *storage_at(Cpu *cpu, uint32_t address, uint32_t size, Direction direction)
{
    if (cpu->clock < cpu->pipeline.traffic_done)
        cpu->clock = later(cpu->clock, clear_of_traffic(&cpu->pipeline, address, size, direction));
    return memory_at(cpu->memory, address, size, direction);
}

static inline uint64_t get_pair(const uint32_t *pair)
{
    return (uint64_t)pair[0] << 32 | pair[1];
}

static inline void set_pair(uint32_t *pair, uint64_t value)
{
    pair[0] = (uint32_t)(value >> 32);
    pair[1] = (uint32_t)value;
}

static inline double short_real(uint32_t bits)
{
    float real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static inline uint32_t short_real_bits(double real)
{
    float rounded = (float)real;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits;
}

/* The scalar register that an operand names. */
static inline Lane *scalar_operand(VectorUnit *unit, unsigned number)
{
    return &unit->scalars[number - S3800_FIRST_SCALAR];
}

/* One lane of an operand that names a vector or a scalar register. */
static inline Lane operand_lane(VectorUnit *unit, unsigned number, unsigned lane)
{
    return number < S3800_FIRST_SCALAR ? unit->vectors[number][lane]
                                       : *scalar_operand(unit, number);
}

static inline uint32_t lane_bytes(LaneType type)
{
    static const uint32_t sizes[LANE_TYPE_COUNT] = {1, 2, 4, 8, 4, 8};
    return sizes[type];
}

/* The low bits, sign-extended. */
static inline int64_t wrap_to_bits(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

#endif
