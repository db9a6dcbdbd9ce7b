/* The scalar unit: the loop that fetches instructions, and System/370 in its 31-bit mode.
 *
 * Fixed-point overflow and IEEE exceptions are masked, as they are when a program starts: they set
 * the condition code and give the default result.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "runtime/runtime.h"
#include "targets/s3800/simulator/cpu.h"

#define SIGN_BIT 0x80000000U

/* ---- Condition codes ---- */

enum { EQUAL, LOW, HIGH, SPECIAL };

static inline unsigned order(int64_t a, int64_t b)
{
    return (a < b ? LOW : 0) | (a > b ? HIGH : 0);
}

static inline unsigned real_order(double a, double b)
{
    return (a >= b ? 0 : LOW) | (a <= b ? 0 : HIGH);
}

static inline void set_signed(Cpu *cpu, uint32_t *result, int64_t exact)
{
    *result = (uint32_t)exact;
    cpu->scalar.condition = exact == (int32_t)exact ? order(exact, 0) : SPECIAL;
}

static inline void set_with_carry(Cpu *cpu, uint32_t *result, uint64_t sum)
{
    *result = (uint32_t)sum;
    cpu->scalar.condition = (unsigned)(sum >> 32) * 2 + (*result != 0);
}

static inline void set_real(Cpu *cpu, Lane *result, double real)
{
    result->real = real;
    cpu->scalar.condition = real_order(real, 0);
}

static unsigned test_under_mask(uint32_t byte, uint32_t mask)
{
    if ((byte & mask) == 0)
        return 0;
    return (byte & mask) == mask ? 3 : 1;
}

/* ---- Integers ---- */

static void multiply(uint32_t *pair, uint32_t factor)
{
    set_pair(pair, (uint64_t)((int64_t)(int32_t)pair[1] * (int32_t)factor));
}

static void divide(uint32_t *pair, uint32_t operand)
{
    int64_t dividend = (int64_t)get_pair(pair), divisor = (int32_t)operand;
    if (divisor == 0 || dividend == INT64_MIN ||
        dividend / divisor != (int32_t)(dividend / divisor))
        vpc_fail("fixed-point divide exception: %" PRId64 " by %" PRId64, dividend, divisor);
    pair[0] = (uint32_t)(dividend % divisor);
    pair[1] = (uint32_t)(dividend / divisor);
}

/* The sign stays, and losing a bit that differs from it is an overflow. */
static void shift_left_signed(Cpu *cpu, uint32_t *value, unsigned count)
{
    int64_t exact = (int32_t)*value * (INT64_C(1) << (count < 32 ? count : 32));
    *value = (*value & SIGN_BIT) | ((uint32_t)exact & ~SIGN_BIT);
    cpu->scalar.condition = exact == (int32_t)exact ? order(exact, 0) : SPECIAL;
}

static void shift_pair_right_signed(Cpu *cpu, uint32_t *pair, unsigned count)
{
    int64_t result = (int64_t)get_pair(pair) >> count;
    set_pair(pair, (uint64_t)result);
    cpu->scalar.condition = order(result, 0);
}

/* ---- Reals ---- */

static inline double flop(Cpu *cpu, double result)
{
    cpu->flop_count++;
    return result;
}

/* A short real is the left half of its register. */
static uint32_t get_short(Lane floating)
{
    return (uint32_t)(floating.bits >> 32);
}

static void set_short(Lane *floating, uint32_t bits)
{
    floating->bits = (uint64_t)bits << 32 | (uint32_t)floating->bits;
}

static double round_by_mode(double real, RoundingMode mode)
{
    switch (mode) {
    case ROUND_HALVES_AWAY:
        return round(real);
    case ROUND_TOWARDS_ZERO:
        return trunc(real);
    case ROUND_UPWARDS:
        return ceil(real);
    case ROUND_DOWNWARDS:
        return floor(real);
    default:
        return nearbyint(real);
    }
}

static uint32_t convert_to_integer(Cpu *cpu, double real, RoundingMode mode)
{
    double whole = round_by_mode(real, mode);
    bool fits = whole >= INT32_MIN && whole <= INT32_MAX;
    cpu->scalar.condition = fits ? real_order(real, 0) : SPECIAL;
    if (fits)
        return (uint32_t)(int32_t)whole;
    return whole > 0 ? INT32_MAX : SIGN_BIT;
}

/* ---- Branches ---- */

static inline void branch_if(Cpu *cpu, bool is_taken, uint32_t target)
{
    if (is_taken) {
        cpu->next = target & ADDRESS_MASK;
        cpu->clock += TIMING_BRANCH_TAKEN;
    }
}

/* The leftmost bit of the link says that addresses have 31 bits. */
static inline void branch_and_save(Cpu *cpu, uint32_t *link, bool has_target, uint32_t target)
{
    *link = cpu->next | SIGN_BIT;
    branch_if(cpu, has_target, target);
}

static inline void branch_on_count(Cpu *cpu, uint32_t *count, bool has_target, uint32_t target)
{
    branch_if(cpu, --*count != 0 && has_target, target);
}

static inline void branch_on_index(Cpu *cpu, const Decoded *instruction, bool when_high)
{
    uint32_t *general = cpu->scalar.general;
    uint32_t target = operand_address(cpu, instruction);
    int32_t limit = (int32_t)general[instruction->r3 | 1];
    general[instruction->r1] += general[instruction->r3];
    branch_if(cpu, ((int32_t)general[instruction->r1] > limit) == when_high, target);
}

/* ---- Storage ---- */

static inline uint8_t *operand_bytes(Cpu *cpu, const Decoded *instruction, uint32_t size,
                                     Direction direction)
{
    return storage_at(cpu, operand_address(cpu, instruction), size, direction);
}

static inline uint64_t fetch(Cpu *cpu, const Decoded *instruction, uint32_t size)
{
    return read_big_endian(operand_bytes(cpu, instruction, size, FETCH), size);
}

static inline void store(Cpu *cpu, const Decoded *instruction, uint32_t size, uint64_t value)
{
    write_big_endian(operand_bytes(cpu, instruction, size, STORE), size, value);
}

static void charge_for_bytes(Cpu *cpu, uint32_t size)
{
    cpu->clock +=
        (Clock)(size + TIMING_STRING_BYTES - 1) / TIMING_STRING_BYTES * TIMING_SCALAR_CYCLE;
}

static void insert_characters(Cpu *cpu, const Decoded *instruction)
{
    uint32_t *result = &cpu->scalar.general[instruction->r1];
    uint32_t address = operand_address(cpu, instruction), count = 0, inserted = 0;
    for (unsigned position = 4; position-- > 0;) {
        if (!(instruction->r3 >> position & 1))
            continue;
        uint32_t byte = *storage_at(cpu, address + count, 1, FETCH);
        *result = (*result & ~(0xFFU << 8 * position)) | byte << 8 * position;
        inserted |= byte << (24 - 8 * count++);
    }
    cpu->scalar.condition = order((int32_t)inserted, 0);
}

static void move_multiple(Cpu *cpu, const Decoded *instruction, Direction direction)
{
    uint32_t count = (uint32_t)(instruction->r3 - instruction->r1) % GENERAL_REGISTERS + 1;
    uint8_t *bytes = operand_bytes(cpu, instruction, 4 * count, direction);
    for (uint32_t i = 0; i < count; i++, bytes += 4) {
        uint32_t *general = &cpu->scalar.general[(instruction->r1 + i) % GENERAL_REGISTERS];
        if (direction == STORE)
            write_big_endian(bytes, 4, *general);
        else
            *general = (uint32_t)read_big_endian(bytes, 4);
    }
    charge_for_bytes(cpu, 4 * count);
}

static void compare_and_swap(Cpu *cpu, const Decoded *instruction)
{
    if (operand_address(cpu, instruction) % 4)
        vpc_fail("specification exception: the operand of CS is not on a word boundary");
    uint32_t *expected = &cpu->scalar.general[instruction->r1];
    uint8_t *bytes = operand_bytes(cpu, instruction, 4, STORE);
    uint32_t found = (uint32_t)read_big_endian(bytes, 4);
    cpu->scalar.condition = found != *expected;
    if (found == *expected)
        write_big_endian(bytes, 4, cpu->scalar.general[instruction->r3]);
    *expected = found;
}

static const uint8_t *source_characters(Cpu *cpu, const Decoded *instruction, uint32_t size)
{
    uint32_t address =
        address_part(cpu, instruction->source_base) + instruction->source_displacement;
    charge_for_bytes(cpu, size);
    return storage_at(cpu, address & ADDRESS_MASK, size, FETCH);
}

/* One byte at a time, which matters when the operands overlap. Tells whether any bit is set. */
static bool combine_characters(Cpu *cpu, const Decoded *instruction, char operation)
{
    uint32_t size = instruction->immediate + 1U;
    uint8_t *to = operand_bytes(cpu, instruction, size, STORE), any = 0;
    const uint8_t *from = source_characters(cpu, instruction, size);
    for (uint32_t i = 0; i < size; i++) {
        if (operation == '=')
            to[i] = from[i];
        else if (operation == '&')
            to[i] &= from[i];
        else if (operation == '|')
            to[i] |= from[i];
        else
            to[i] ^= from[i];
        any |= to[i];
    }
    return any;
}

static unsigned compare_characters(Cpu *cpu, const Decoded *instruction)
{
    uint32_t size = instruction->immediate + 1U;
    const uint8_t *left = operand_bytes(cpu, instruction, size, FETCH);
    return order(memcmp(left, source_characters(cpu, instruction, size), size), 0);
}

/* Each pair holds an address and a length of 24 bits; above the source's is the padding byte. */
static unsigned move_long(Cpu *cpu, uint32_t *to, uint32_t *from)
{
    enum { LENGTH_MASK = 0xFFFFFF };
    uint32_t target = to[0] & ADDRESS_MASK, size = to[1] & LENGTH_MASK;
    uint32_t source = from[0] & ADDRESS_MASK, available = from[1] & LENGTH_MASK;
    uint32_t moved = size < available ? size : available;
    to[0] = target;
    from[0] = source;
    if (target > source && target - source < moved)
        return SPECIAL;

    uint8_t *bytes = storage_at(cpu, target, size, STORE);
    memmove(bytes, storage_at(cpu, source, moved, FETCH), moved);
    memset(bytes + moved, (int)(from[1] >> 24), size - moved);
    charge_for_bytes(cpu, size);
    from[0] = source + moved;
    from[1] -= moved;
    to[0] = target + size;
    to[1] &= ~(uint32_t)LENGTH_MASK;
    return order(size, available);
}

/* ---- The instruction loop ---- */

#define R1 cpu->scalar.general[instruction->r1]
#define R2 cpu->scalar.general[instruction->r2]
#define F1 cpu->scalar.floating[instruction->r1]
#define F2 cpu->scalar.floating[instruction->r2]
#define CONDITION cpu->scalar.condition
#define CONDITION_IS_IN_MASK (instruction->r1 & 8U >> CONDITION)
#define ADDRESS operand_address(cpu, instruction)
#define SHIFT (ADDRESS & 63)
#define BYTE ((uint32_t)fetch(cpu, instruction, 1))
#define CHANGED_BYTE (*operand_bytes(cpu, instruction, 1, STORE))
#define HALFWORD ((int16_t)fetch(cpu, instruction, 2))
#define WORD ((uint32_t)fetch(cpu, instruction, 4))
#define LONG ((Lane){.bits = fetch(cpu, instruction, 8)})
#define SIGNED(word) ((int64_t)(int32_t)(word))

static inline void execute(Cpu *cpu, const Decoded *instruction)
{
    switch ((Mnemonic)instruction->mnemonic) {
#define DOES(mnemonic, expression) \
    case INSTRUCTION_##mnemonic:   \
        (void)(expression);        \
        break;
#include "targets/s3800/simulator/scalar.def"
#undef DOES

#define SCALAR(...)
#define VECTOR(mnemonic, ...) case INSTRUCTION_##mnemonic:
#include "targets/s3800/machine/instructions.def"
#undef SCALAR
#undef VECTOR
        run_vector_instruction(cpu, instruction);
        break;
    case INSTRUCTION_NONE:
    case INSTRUCTION_COUNT:
        break;
    }
}

static uint16_t least_clocks(ExecutionUnit unit)
{
    static const uint16_t clocks[UNIT_COUNT] = {
        [UNIT_MULTIPLY] = TIMING_SCALAR_MULTIPLY,
        [UNIT_DIVIDE] = TIMING_SCALAR_DIVIDE,
        [UNIT_REAL_ADD] = TIMING_SCALAR_REAL_ADD,
        [UNIT_REAL_MULTIPLY] = TIMING_SCALAR_REAL_MULTIPLY,
        [UNIT_REAL_DIVIDE] = TIMING_SCALAR_REAL_DIVIDE,
        [UNIT_SUPERVISOR] = TIMING_SUPERVISOR_CALL,
        [UNIT_SHARED] = TIMING_SHARED_ACCESS,
    };
    return clocks[unit] ? clocks[unit] : TIMING_SCALAR_CYCLE;
}

static __attribute__((cold)) CodeSlot decode_slot(Cpu *cpu, uint32_t address)
{
    const uint8_t *bytes = cpu->memory->bytes + address;
    Decoded instruction = decode_instruction(bytes);
    cpu->address = address;
    if (instruction.mnemonic == INSTRUCTION_NONE)
        vpc_fail("invalid instruction at address 0x%08" PRIX32 ": it begins with 0x%02X%02X",
                 address, bytes[0], bytes[1]);
    return (CodeSlot){instruction, least_clocks(instruction_table[instruction.mnemonic].unit)};
}

/* If there is no code at the address, the error is that of the instruction which led there. */
static inline const CodeSlot *slot_at(Cpu *cpu, uint32_t address)
{
    if (address < cpu->image->code_start || address >= cpu->image->code_end || address % 2)
        vpc_fail("invalid branch: there is no instruction at address 0x%08" PRIX32, address);
    CodeSlot *slot = &cpu->code[(address - cpu->image->code_start) / 2];
    if (slot->instruction.mnemonic == INSTRUCTION_NONE)
        *slot = decode_slot(cpu, address);
    return slot;
}

const Decoded *instruction_at(Cpu *cpu, uint32_t address)
{
    return &slot_at(cpu, address)->instruction;
}

void run_cpu(Cpu *cpu)
{
    while (cpu->clock < cpu->deadline) {
        const CodeSlot *slot = slot_at(cpu, cpu->next);
        cpu->address = cpu->next;
        cpu->next += slot->instruction.length;
        cpu->clock += slot->clocks;
        cpu->instruction_count++;
        execute(cpu, &slot->instruction);
    }
}
