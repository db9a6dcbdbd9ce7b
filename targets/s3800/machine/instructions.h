/* The instruction set as a table, and the decoder and disassembler that read it.
 *
 * A reconstructed instruction has six bytes: E4, its code, a type and a mask register of four bits
 * each, and four operands of six bits. A storage operand takes the last 16 bits instead. It is
 * written as `VEA.D V1,V2,S3,M1`. The table has a letter for each operand, a capital for a register
 * of the vector unit that the instruction writes:
 *
 *     V v  vector register       S s  scalar register of the vector unit    U  one read and written
 *     M m  mask register         x    V or S, which then counts for every lane
 *     r    general register      p    an even and odd pair of them          f  floating register
 *     d    storage, as D(B)      n    a number below 64
 *     ?    the mask, which may be left out: it is then M0, whose lanes are always true
 *
 * Every element has 64 bits. An integer is held sign-extended, and a short real as a long one.
 * Lanes that are masked off or past the length keep their contents and touch no memory.
 */
#ifndef VPC_TARGETS_S3800_MACHINE_INSTRUCTIONS_H
#define VPC_TARGETS_S3800_MACHINE_INSTRUCTIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "support/text.h"

enum {
    GENERAL_REGISTERS = 16,
    FLOATING_REGISTERS = 16,
    WORD_BYTES = 4,
    DOUBLEWORD_BYTES = 8,

    S3800_LANES = 512,
    S3800_VECTOR_REGISTERS = 32,
    S3800_SCALAR_REGISTERS = 32,
    S3800_MASK_REGISTERS = 16,
    S3800_BUFFER_WORDS = 64,
    S3800_MAX_CPUS = 4,

    S3800_VECTOR_OPCODE = 0xE4,
    S3800_FIRST_SCALAR = 32, /* S0 as an operand; V0 is 0 */
    S3800_MAX_OPERANDS = 4,
};

typedef enum {
    INSTRUCTION_NONE,
#define SCALAR(mnemonic, ...) INSTRUCTION_##mnemonic,
#define VECTOR SCALAR
#include "targets/s3800/machine/instructions.def"
#undef SCALAR
#undef VECTOR
    INSTRUCTION_COUNT
} Mnemonic;

/* IBM's formats. Those that end in 1 leave a register field unused. */
typedef enum {
    FORMAT_I,
    FORMAT_RR,
    FORMAT_RRE,
    FORMAT_RRE1,
    FORMAT_RRF,
    FORMAT_RX,
    FORMAT_RXE,
    FORMAT_RS,
    FORMAT_RS1,
    FORMAT_SI,
    FORMAT_SS,
    FORMAT_VECTOR,
} InstructionFormat;

/* What an instruction occupies, which settles its time. */
typedef enum {
    UNIT_SIMPLE,
    UNIT_MULTIPLY,
    UNIT_DIVIDE,
    UNIT_REAL_ADD,
    UNIT_REAL_MULTIPLY,
    UNIT_REAL_DIVIDE,
    UNIT_STRING,
    UNIT_SUPERVISOR,
    UNIT_SHARED,
    UNIT_SET_UP,
    UNIT_READ_BACK,

    /* The units that work on lanes. */
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_ARITHMETIC,
    UNIT_DIVIDER,
    UNIT_LIBRARY,
    UNIT_MASK,
    UNIT_REDUCTION,
    UNIT_SEARCH,
    UNIT_ITERATION,
    UNIT_COUNT
} ExecutionUnit;

/* The third operand of CFDBR and FIDBR. No other number is valid. */
typedef enum {
    ROUND_BY_DEFAULT = 0,
    ROUND_HALVES_AWAY = 1,
    ROUND_HALVES_TO_EVEN = 4,
    ROUND_TOWARDS_ZERO = 5,
    ROUND_UPWARDS = 6,
    ROUND_DOWNWARDS = 7,
} RoundingMode;

/* Integers of 8, 16, 32 and 64 bits, and short and long reals, by the suffix of a mnemonic. */
typedef enum { LANE_B, LANE_H, LANE_W, LANE_G, LANE_E, LANE_D, LANE_TYPE_COUNT } LaneType;
#define LANE_TYPE_LETTERS "BHWGED"

typedef struct {
    const char *name;
    uint16_t opcode; /* the first byte, or it and the byte that extends it */
    InstructionFormat format;
    const char *operands; /* of a reconstructed instruction */
    const char *types;    /* its suffixes; empty if it takes none */
    ExecutionUnit unit;
    const char *meaning;
} InstructionInfo;

extern const InstructionInfo instruction_table[INSTRUCTION_COUNT];

/* Whether a vector load or store takes its addresses from a vector. */
static inline bool is_list_access(Mnemonic mnemonic)
{
    return mnemonic == INSTRUCTION_VLI || mnemonic == INSTRUCTION_VSTI;
}

/* In bytes. */
unsigned instruction_length(Mnemonic mnemonic);

/* An instruction with its fields taken apart. */
typedef struct {
    uint8_t mnemonic, length;
    uint8_t r1, r2, r3; /* registers or masks, by IBM's numbering */
    uint8_t immediate;  /* or one less than the length of a storage-to-storage instruction */
    uint8_t index, base, source_base;
    uint8_t type, mask, operands[S3800_MAX_OPERANDS]; /* of a reconstructed instruction */
    uint16_t displacement, source_displacement;
} Decoded;

/* The mnemonic is INSTRUCTION_NONE if the bytes are no instruction, or name a type or a register
 * that the instruction cannot have. Reads as many bytes as the first one tells. */
Decoded decode_instruction(const uint8_t *bytes);

/* Adds a valid instruction as the assembler would take it. */
void disassemble_instruction(Text *text, const Decoded *instruction);

#endif
