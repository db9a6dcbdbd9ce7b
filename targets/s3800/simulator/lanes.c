/* The arithmetic of the vector unit. Each operation is written once, as a kernel that runs over
 * lanes; a reduction, a search or an iteration runs the same kernels on one lane at a time. */
#include <math.h>

#include "targets/s3800/simulator/cpu.h"

enum { SOURCES = S3800_MAX_OPERANDS - 1 };

/* ---- Kernels ---- */

/* Nothing traps: a lane that is masked off may hold anything. */
static uint64_t total_quotient(Lane a, Lane b)
{
    if (b.integer == -1)
        return -a.bits;
    return b.integer ? (uint64_t)(a.integer / b.integer) : 0;
}

static int64_t total_remainder(Lane a, Lane b)
{
    return b.integer == 0 || b.integer == -1 ? 0 : a.integer % b.integer;
}

static uint64_t total_modulus(Lane a, Lane b)
{
    int64_t rest = total_remainder(a, b);
    return (uint64_t)rest + (rest < 0 ? b.bits : 0);
}

static int64_t whole_number(double whole, unsigned width)
{
    int64_t least = INT64_MIN >> (64 - width);
    return whole >= (double)least && whole < -(double)least ? (int64_t)whole : least;
}

static inline double rounded(double real, unsigned width)
{
    return width == 32 ? (float)real : real;
}

#define UNSIGNED(lane) ((lane).bits & UINT64_MAX >> (64 - width))
#define COUNT(lane) ((lane).bits & (width - 1))

typedef void Kernel(Lane *results, const Lane *const sources[SOURCES], unsigned length,
                    unsigned width);

#define KERNEL(name, field, value)                                                       \
    static void name(Lane *results, const Lane *const sources[SOURCES], unsigned length, \
                     unsigned width)                                                     \
    {                                                                                    \
        const Lane *first = sources[0], *second = sources[1], *third = sources[2];       \
        for (unsigned i = 0; i < length; i++) {                                          \
            Lane b = first[i], c = second[i], d = third[i];                              \
            (void)c, (void)d, (void)width;                                               \
            results[i].field = value;                                                    \
        }                                                                                \
    }

#define INTEGER(mnemonic, expression) KERNEL(integer_##mnemonic, bits, (uint64_t)(expression))
#define REAL(mnemonic, flops, expression) KERNEL(real_##mnemonic, real, expression)
#define REAL_TEST(mnemonic, expression) KERNEL(real_##mnemonic, bits, expression)
#include "targets/s3800/simulator/lanes.def"
#undef INTEGER
#undef REAL
#undef REAL_TEST

static const struct {
    Kernel *on_integers, *on_reals;
    unsigned flops;
} KERNELS[INSTRUCTION_COUNT] = {
#define INTEGER(mnemonic, expression) [INSTRUCTION_##mnemonic].on_integers = integer_##mnemonic,
#define REAL_TEST(mnemonic, expression) [INSTRUCTION_##mnemonic].on_reals = real_##mnemonic,
#define REAL(mnemonic, count, expression) \
    REAL_TEST(mnemonic, expression)[INSTRUCTION_##mnemonic].flops = (count),
#include "targets/s3800/simulator/lanes.def"
#undef INTEGER
#undef REAL
#undef REAL_TEST
};

/* An operation on one type. */
typedef struct {
    Kernel *kernel;
    unsigned width, flops;
    LaneType result; /* to which the kernel's results are wrapped or rounded */
} Operation;

static Operation operation_of(Mnemonic mnemonic, LaneType type)
{
    const InstructionInfo *info = &instruction_table[mnemonic];
    bool is_whole = !info->types[0] || info->operands[0] == 'M' || mnemonic == INSTRUCTION_VZEXT;
    bool is_real = type >= LANE_E;
    return (Operation){
        .kernel = is_real ? KERNELS[mnemonic].on_reals : KERNELS[mnemonic].on_integers,
        .width = 8 * lane_bytes(type),
        .flops = is_real ? KERNELS[mnemonic].flops : 0,
        .result = is_whole ? LANE_G : type,
    };
}

static inline void apply(const Operation *operation, Lane *results,
                         const Lane *const sources[SOURCES], unsigned length)
{
    unsigned width = operation->width;
    operation->kernel(results, sources, length, width);
    if (operation->result == LANE_E)
        for (unsigned i = 0; i < length; i++)
            results[i].real = rounded(results[i].real, width);
    else if (operation->result < LANE_G)
        for (unsigned i = 0; i < length; i++)
            results[i].integer = wrap_to_bits(results[i].bits, width);
}

static inline Lane apply_once(const Operation *operation, Lane b, Lane c, Lane d)
{
    Lane result;
    apply(operation, &result, (const Lane *const[]){&b, &c, &d}, 1);
    return result;
}

/* ---- Element by element ---- */

/* A scalar or a mask is spread over `room`. */
static const Lane *source_lanes(VectorUnit *unit, char kind, unsigned number, Lane *room)
{
    unsigned length = unit->length;
    if (kind == 'm') {
        for (unsigned i = 0; i < length; i++)
            room[i].bits = unit->masks[number][i];
        return room;
    }
    if (number < S3800_FIRST_SCALAR)
        return unit->vectors[number];
    Lane scalar = *scalar_operand(unit, number);
    for (unsigned i = 0; i < length; i++)
        room[i] = scalar;
    return room;
}

void compute_lanes(Cpu *cpu, const Decoded *instruction)
{
    VectorUnit *unit = &cpu->vector;
    const char *kinds = instruction_table[instruction->mnemonic].operands;
    Lane room[SOURCES][S3800_LANES], results[S3800_LANES];
    const Lane *sources[SOURCES] = {unit->vectors[0], unit->vectors[0], unit->vectors[0]};
    for (size_t i = 0; kinds[i + 1] != '?'; i++)
        sources[i] = source_lanes(unit, kinds[i + 1], instruction->operands[i + 1], room[i]);

    Operation operation = operation_of(instruction->mnemonic, instruction->type);
    unsigned length = unit->length, target = instruction->operands[0], active = 0;
    const bool *mask = unit->masks[instruction->mask];
    bool is_direct = kinds[0] == 'V' && !instruction->mask;
    apply(&operation, is_direct ? unit->vectors[target] : results, sources, length);

    if (is_direct) {
        active = length;
    } else if (kinds[0] == 'M') {
        for (unsigned i = 0; i < length; i++)
            unit->masks[target][i] = mask[i] & (results[i].bits != 0);
    } else {
        for (unsigned i = 0; i < length; i++) {
            unit->vectors[target][i] = *(mask[i] ? &results[i] : &unit->vectors[target][i]);
            active += mask[i];
        }
    }
    cpu->flop_count += (uint64_t)active * operation.flops;
}

/* ---- Across the lanes ---- */

void reduce_lanes(Cpu *cpu, const Decoded *instruction)
{
    static const Mnemonic steps[INSTRUCTION_COUNT] = {
        [INSTRUCTION_VSM] = INSTRUCTION_VEA,    [INSTRUCTION_VIP] = INSTRUCTION_VMA,
        [INSTRUCTION_VPROD] = INSTRUCTION_VEM,  [INSTRUCTION_VRAND] = INSTRUCTION_VAND,
        [INSTRUCTION_VROR] = INSTRUCTION_VOR,   [INSTRUCTION_VRXOR] = INSTRUCTION_VXOR,
        [INSTRUCTION_VRMIN] = INSTRUCTION_VMIN, [INSTRUCTION_VRMAX] = INSTRUCTION_VMAX,
    };
    VectorUnit *unit = &cpu->vector;
    const uint8_t *operands = instruction->operands;
    Operation step = operation_of(steps[instruction->mnemonic], instruction->type);
    Lane state = *scalar_operand(unit, operands[0]);
    for (unsigned i = 0; i < unit->length; i++) {
        if (!unit->masks[instruction->mask][i])
            continue;
        state = apply_once(&step, state, operand_lane(unit, operands[1], i),
                           operand_lane(unit, operands[2], i));
        cpu->flop_count += step.flops;
    }
    *scalar_operand(unit, operands[0]) = state;
}

void search_lanes(Cpu *cpu, const Decoded *instruction)
{
    Mnemonic mnemonic = instruction->mnemonic;
    bool is_strict = mnemonic == INSTRUCTION_VFLT || mnemonic == INSTRUCTION_VFGT;
    bool seeks_least = mnemonic == INSTRUCTION_VFLT || mnemonic == INSTRUCTION_VFLE;
    Operation test =
        operation_of(is_strict ? INSTRUCTION_VCLT : INSTRUCTION_VCLE, instruction->type);

    VectorUnit *unit = &cpu->vector;
    Lane best = *scalar_operand(unit, instruction->operands[1]);
    uint32_t found = UINT32_MAX;
    for (unsigned i = 0; i < unit->length; i++) {
        Lane element = operand_lane(unit, instruction->operands[2], i);
        Lane lesser = seeks_least ? element : best, greater = seeks_least ? best : element;
        if (unit->masks[instruction->mask][i] && apply_once(&test, lesser, greater, best).bits) {
            best = element;
            found = i;
        }
    }
    *scalar_operand(unit, instruction->operands[1]) = best;
    cpu->scalar.general[instruction->operands[0]] = found;
    cpu->scalar.condition = found != UINT32_MAX;
}

void iterate_lanes(Cpu *cpu, const Decoded *instruction)
{
    VectorUnit *unit = &cpu->vector;
    const uint8_t *operands = instruction->operands;
    Operation step = operation_of(INSTRUCTION_VMA, instruction->type);
    Lane state = *scalar_operand(unit, operands[1]);
    for (unsigned i = 0; i < unit->length; i++) {
        if (!unit->masks[instruction->mask][i])
            continue;
        state = apply_once(&step, operand_lane(unit, operands[3], i),
                           operand_lane(unit, operands[2], i), state);
        unit->vectors[operands[0]][i] = state;
        cpu->flop_count += step.flops;
    }
    *scalar_operand(unit, operands[1]) = state;
}
