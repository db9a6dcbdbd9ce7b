/* Vector loads and stores: with a stride, through a list, expanding and compressing. */
#include "targets/s3800/simulator/cpu.h"

/* ---- Elements ---- */

static inline Lane fetch_element(const uint8_t *bytes, LaneType type)
{
    switch (type) {
    case LANE_B:
        return (Lane){.integer = wrap_to_bits(*bytes, 8)};
    case LANE_H:
        return (Lane){.integer = (int16_t)read_big_endian(bytes, 2)};
    case LANE_W:
        return (Lane){.integer = (int32_t)read_big_endian(bytes, 4)};
    case LANE_E:
        return (Lane){.real = short_real((uint32_t)read_big_endian(bytes, 4))};
    default:
        return (Lane){.bits = read_big_endian(bytes, 8)};
    }
}

static inline void store_element(uint8_t *bytes, LaneType type, Lane element)
{
    switch (type) {
    case LANE_B:
        *bytes = (uint8_t)element.bits;
        break;
    case LANE_H:
        write_big_endian(bytes, 2, element.bits);
        break;
    case LANE_W:
        write_big_endian(bytes, 4, element.bits);
        break;
    case LANE_E:
        write_big_endian(bytes, 4, short_real_bits(element.real));
        break;
    default:
        write_big_endian(bytes, 8, element.bits);
    }
}

/* ---- Addresses ---- */

static uint32_t stride_of(const Cpu *cpu, const Decoded *instruction)
{
    unsigned number = instruction->operands[is_list_access(instruction->mnemonic) ? 3 : 2];
    return number ? cpu->scalar.general[number] : lane_bytes(instruction->type);
}

static void find_addresses(const Cpu *cpu, const Decoded *instruction, uint32_t *addresses)
{
    const VectorUnit *unit = &cpu->vector;
    uint32_t base = address_part(cpu, instruction->operands[1]);
    uint32_t stride = stride_of(cpu, instruction);
    if (is_list_access(instruction->mnemonic)) {
        const Lane *list = unit->vectors[instruction->operands[2]];
        for (unsigned i = 0; i < unit->length; i++)
            addresses[i] = (base + (uint32_t)list[i].bits * stride) & ADDRESS_MASK;
        return;
    }

    bool is_packed =
        instruction->mnemonic == INSTRUCTION_VLX || instruction->mnemonic == INSTRUCTION_VSTC;
    const bool *advances = unit->masks[is_packed ? instruction->mask : 0];
    for (unsigned i = 0; i < unit->length; i++) {
        addresses[i] = base & ADDRESS_MASK;
        base += advances[i] * stride;
    }
}

/* ---- Transfers ---- */

/* The usual case needs one test of the addresses, and none of the banks. */
static Traffic transfer_consecutive(Cpu *cpu, const Decoded *instruction, Direction direction)
{
    VectorUnit *unit = &cpu->vector;
    LaneType type = instruction->type;
    unsigned length = unit->length, data = instruction->operands[0];
    uint32_t size = lane_bytes(type);
    uint32_t address = address_part(cpu, instruction->operands[1]) & ADDRESS_MASK;
    uint8_t *bytes = memory_at(cpu->memory, address, size * length, direction);

    if (direction == FETCH)
        for (unsigned i = 0; i < length; i++, bytes += size)
            unit->vectors[data][i] = fetch_element(bytes, type);
    else
        for (unsigned i = 0; i < length; i++, bytes += size)
            store_element(bytes, type, operand_lane(unit, data, i));
    return consecutive_traffic(address, size, length, direction);
}

Traffic transfer_lanes(Cpu *cpu, const Decoded *instruction)
{
    Direction direction =
        instruction_table[instruction->mnemonic].unit == UNIT_STORE ? STORE : FETCH;
    LaneType type = instruction->type;
    uint32_t size = lane_bytes(type);
    if (!instruction->mask && !is_list_access(instruction->mnemonic) &&
        stride_of(cpu, instruction) == size)
        return transfer_consecutive(cpu, instruction, direction);

    VectorUnit *unit = &cpu->vector;
    const bool *mask = unit->masks[instruction->mask];
    unsigned length = unit->length, data = instruction->operands[0];
    uint32_t addresses[S3800_LANES];
    find_addresses(cpu, instruction, addresses);
    for (unsigned i = 0; i < length; i++) {
        if (!mask[i])
            continue;
        uint8_t *bytes = memory_at(cpu->memory, addresses[i], size, direction);
        if (direction == FETCH)
            unit->vectors[data][i] = fetch_element(bytes, type);
        else
            store_element(bytes, type, operand_lane(unit, data, i));
    }
    return scattered_traffic(&cpu->pipeline, instruction, addresses, size, mask, length);
}
