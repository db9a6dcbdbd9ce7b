/* The reconstructed instructions: set-up and masks are here, and the rest is handed on. */
#include <inttypes.h>

#include "runtime/runtime.h"
#include "targets/s3800/simulator/cpu.h"

enum { MASK_BYTES = S3800_LANES / 8 };

#define GENERAL(position) cpu->scalar.general[instruction->operands[position]]
#define FLOATING(position) cpu->scalar.floating[instruction->operands[position]]
#define SCALAR(position) (*scalar_operand(&cpu->vector, instruction->operands[position]))
#define VECTOR(position) cpu->vector.vectors[instruction->operands[position]]
#define MASK(position) cpu->vector.masks[instruction->operands[position]]
#define STORAGE(size, direction) storage_at(cpu, operand_address(cpu, instruction), size, direction)

/* ---- Between the scalar and the vector unit ---- */

static unsigned clamped_length(int32_t wanted)
{
    if (wanted < 0)
        return 0;
    return wanted < S3800_LANES ? (unsigned)wanted : S3800_LANES;
}

static uint32_t checked_lane(uint32_t lane)
{
    if (lane >= S3800_LANES)
        vpc_fail("specification exception: a vector register has no lane %" PRId32, (int32_t)lane);
    return lane;
}

/* Lane 0 is the leftmost bit. */
static void unpack_mask(bool *mask, const uint8_t *bytes)
{
    for (unsigned i = 0; i < S3800_LANES; i++)
        mask[i] = bytes[i / 8] >> (7 - i % 8) & 1;
}

static void pack_mask(uint8_t *bytes, const bool *mask)
{
    memset(bytes, 0, MASK_BYTES);
    for (unsigned i = 0; i < S3800_LANES; i++)
        bytes[i / 8] |= (uint8_t)(mask[i] << (7 - i % 8));
}

static void set_up(Cpu *cpu, const Decoded *instruction)
{
    switch (instruction->mnemonic) {
    case INSTRUCTION_VLVL:
        cpu->vector.length = clamped_length((int32_t)GENERAL(0));
        break;
    case INSTRUCTION_VLSR:
        SCALAR(0).integer = (int32_t)GENERAL(1);
        break;
    case INSTRUCTION_VLSP:
        SCALAR(0).bits = get_pair(&GENERAL(1));
        break;
    case INSTRUCTION_VLSF:
        SCALAR(0) = FLOATING(1);
        break;
    case INSTRUCTION_VLSS:
        SCALAR(0) = SCALAR(1);
        break;
    case INSTRUCTION_VLS:
        SCALAR(0).bits = read_big_endian(STORAGE(8, FETCH), 8);
        break;
    case INSTRUCTION_VLM:
        unpack_mask(MASK(0), STORAGE(MASK_BYTES, FETCH));
        break;
    case INSTRUCTION_VXE:
        SCALAR(0) = VECTOR(1)[checked_lane(GENERAL(2))];
        break;
    default: /* VIE */
        VECTOR(0)[checked_lane(GENERAL(2))] = SCALAR(1);
    }
}

static void read_back(Cpu *cpu, const Decoded *instruction)
{
    switch (instruction->mnemonic) {
    case INSTRUCTION_VRSR:
        GENERAL(0) = (uint32_t)SCALAR(1).bits;
        break;
    case INSTRUCTION_VRSP:
        set_pair(&GENERAL(0), SCALAR(1).bits);
        break;
    case INSTRUCTION_VRSF:
        FLOATING(0) = SCALAR(1);
        break;
    case INSTRUCTION_VSTS:
        write_big_endian(STORAGE(8, STORE), 8, SCALAR(0).bits);
        break;
    default: /* VSTM */
        pack_mask(STORAGE(MASK_BYTES, STORE), MASK(0));
    }
}

/* ---- Masks ---- */

/* Bit 2x + y of the truth table is the result for x and y. */
static void combine_masks(Cpu *cpu, const Decoded *instruction, unsigned truth_table)
{
    bool *result = MASK(0);
    const bool *left = MASK(1), *right = MASK(2);
    for (unsigned i = 0, length = cpu->vector.length; i < length; i++)
        result[i] = truth_table >> (2 * left[i] + right[i]) & 1;
}

static unsigned first_true(const bool *mask, unsigned length)
{
    const bool *found = memchr(mask, true, length);
    return found ? (unsigned)(found - mask) : length;
}

static void survey_mask(Cpu *cpu, const Decoded *instruction)
{
    const bool *mask = MASK(1);
    unsigned length = cpu->vector.length, count = 0, end = length;
    for (unsigned i = 0; i < length; i++)
        count += mask[i];
    cpu->scalar.condition = count != 0;

    if (instruction->mnemonic == INSTRUCTION_VMCNT) {
        GENERAL(0) = count;
    } else if (instruction->mnemonic == INSTRUCTION_VMFIRST) {
        GENERAL(0) = first_true(mask, length);
    } else {
        while (end > 0 && !mask[end - 1])
            end--;
        GENERAL(0) = end - 1;
    }
}

static void trap_first_lane(Cpu *cpu, const Decoded *instruction)
{
    VectorUnit *unit = &cpu->vector;
    const uint8_t *operands = instruction->operands;
    unsigned lane = first_true(unit->masks[instruction->mask], unit->length);
    if (lane < unit->length)
        raise_check(cpu, GENERAL(0), operand_lane(unit, operands[1], lane).integer,
                    operand_lane(unit, operands[2], lane).integer,
                    operand_lane(unit, operands[3], lane).integer);
}

static void run_mask_unit(Cpu *cpu, const Decoded *instruction)
{
    static const uint8_t truth_tables[INSTRUCTION_COUNT] = {[INSTRUCTION_VMAND] = 0x8,
                                                            [INSTRUCTION_VMANDN] = 0x4,
                                                            [INSTRUCTION_VMOR] = 0xE,
                                                            [INSTRUCTION_VMXOR] = 0x6};
    if (truth_tables[instruction->mnemonic])
        combine_masks(cpu, instruction, truth_tables[instruction->mnemonic]);
    else if (instruction->mnemonic == INSTRUCTION_VTRAP)
        trap_first_lane(cpu, instruction);
    else
        survey_mask(cpu, instruction);
}

/* ---- What each lane learns of those before it ---- */

static void count_before(Cpu *cpu, const Decoded *instruction)
{
    uint64_t count = 0;
    for (unsigned i = 0; i < cpu->vector.length; i++) {
        VECTOR(0)[i].bits = count;
        count += MASK(1)[i];
    }
}

static void pass_previous(Cpu *cpu, const Decoded *instruction)
{
    VectorUnit *unit = &cpu->vector;
    Lane state = SCALAR(1);
    for (unsigned i = 0; i < unit->length; i++) {
        Lane own = operand_lane(unit, instruction->operands[2], i);
        VECTOR(0)[i] = state;
        state = unit->masks[instruction->mask][i] ? own : state;
    }
    SCALAR(1) = state;
}

static void run_on_lanes(Cpu *cpu, const Decoded *instruction, ExecutionUnit unit)
{
    if (unit == UNIT_MASK)
        run_mask_unit(cpu, instruction);
    else if (unit == UNIT_REDUCTION)
        reduce_lanes(cpu, instruction);
    else if (unit == UNIT_SEARCH)
        search_lanes(cpu, instruction);
    else if (unit == UNIT_ITERATION)
        iterate_lanes(cpu, instruction);
    else if (instruction->mnemonic == INSTRUCTION_VMPRE)
        count_before(cpu, instruction);
    else if (instruction->mnemonic == INSTRUCTION_VPREV)
        pass_previous(cpu, instruction);
    else
        compute_lanes(cpu, instruction);
}

void run_vector_instruction(Cpu *cpu, const Decoded *instruction)
{
    ExecutionUnit unit = instruction_table[instruction->mnemonic].unit;
    if (unit == UNIT_SHARED) {
        wait_for_vector_unit(cpu);
        end_turn(cpu, CPU_MEETING);
        return;
    }

    Traffic traffic;
    bool has_traffic = unit == UNIT_LOAD || unit == UNIT_STORE;
    if (has_traffic)
        traffic = transfer_lanes(cpu, instruction);
    else if (unit == UNIT_SET_UP)
        set_up(cpu, instruction);
    else if (unit == UNIT_READ_BACK)
        read_back(cpu, instruction);
    else
        run_on_lanes(cpu, instruction, unit);

    cpu->element_count += unit >= UNIT_LOAD ? cpu->vector.length : 0;
    cpu->clock = book_instruction(&cpu->pipeline, cpu->clock, instruction, cpu->vector.length,
                                  has_traffic ? &traffic : NULL);
}
