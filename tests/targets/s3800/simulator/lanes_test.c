/* Holds the arithmetic of the vector unit, which knows nothing of the IR, to the IR's own. */
#include <math.h>

#include "ir/evaluate.h"
#include "targets/s3800/simulator/cpu.h"
#include "tests/targets/s3800/simulator/harness.h"

enum { LENGTH = 500, ROUNDS = 8, MASK = 1, STATE = S3800_FIRST_SCALAR + 1 };

static const Type TYPES[LANE_TYPE_COUNT] = {TYPE_I8,  TYPE_I16, TYPE_I32,
                                            TYPE_I64, TYPE_F32, TYPE_F64};

/* For an instruction that also multiplies, the op is what it does with the product. */
static const struct {
    Mnemonic mnemonic;
    Opcode opcode;
} ROWS[] = {
    {INSTRUCTION_VEA, OP_ADD},
    {INSTRUCTION_VES, OP_SUB},
    {INSTRUCTION_VEM, OP_MUL},
    {INSTRUCTION_VMA, OP_ADD},
    {INSTRUCTION_VMS, OP_SUB},
    {INSTRUCTION_VMIN, OP_MIN},
    {INSTRUCTION_VMAX, OP_MAX},
    {INSTRUCTION_VNEG, OP_NEG},
    {INSTRUCTION_VABS, OP_ABS},
    {INSTRUCTION_VAND, OP_AND},
    {INSTRUCTION_VOR, OP_OR},
    {INSTRUCTION_VXOR, OP_XOR},
    {INSTRUCTION_VNOT, OP_NOT},
    {INSTRUCTION_VSLL, OP_SHL},
    {INSTRUCTION_VSRA, OP_SHR},
    {INSTRUCTION_VSRL, OP_USHR},
    {INSTRUCTION_VED, OP_DIV},
    {INSTRUCTION_VREM, OP_REM},
    {INSTRUCTION_VMOD, OP_MOD},
    {INSTRUCTION_VUDIV, OP_UDIV},
    {INSTRUCTION_VUREM, OP_UREM},
    {INSTRUCTION_VSQRT, OP_SQRT},
    {INSTRUCTION_VSIN, OP_SIN},
    {INSTRUCTION_VCOS, OP_COS},
    {INSTRUCTION_VEXP, OP_EXP},
    {INSTRUCTION_VLN, OP_LN},
    {INSTRUCTION_VATAN, OP_ARCTAN},
    {INSTRUCTION_VNARROW, OP_NARROW},
    {INSTRUCTION_VZEXT, OP_ZERO_EXTEND},
    {INSTRUCTION_VFLOAT, OP_TO_REAL},
    {INSTRUCTION_VTRUNC, OP_TRUNCATE},
    {INSTRUCTION_VROUND, OP_ROUND},
    {INSTRUCTION_VCEQ, OP_EQ},
    {INSTRUCTION_VCNE, OP_NE},
    {INSTRUCTION_VCLT, OP_LT},
    {INSTRUCTION_VCLE, OP_LE},
    {INSTRUCTION_VCULT, OP_ULT},
    {INSTRUCTION_VCULE, OP_ULE},
    {INSTRUCTION_VSM, OP_ADD},
    {INSTRUCTION_VIP, OP_ADD},
    {INSTRUCTION_VPROD, OP_MUL},
    {INSTRUCTION_VRAND, OP_AND},
    {INSTRUCTION_VROR, OP_OR},
    {INSTRUCTION_VRXOR, OP_XOR},
    {INSTRUCTION_VRMIN, OP_MIN},
    {INSTRUCTION_VRMAX, OP_MAX},
    {INSTRUCTION_VFLT, OP_LT},
    {INSTRUCTION_VFLE, OP_LE},
    {INSTRUCTION_VFGT, OP_LT},
    {INSTRUCTION_VFGE, OP_LE},
    {INSTRUCTION_VITR, OP_ADD},
};

typedef struct {
    Decoded instruction;
    Opcode opcode;
    Type type, source_type;
    VectorUnit before;
    Cpu cpu;
} Trial;

static Type source_type(Opcode opcode, Type type)
{
    if (opcode == OP_TRUNCATE || opcode == OP_ROUND)
        return TYPE_F64;
    if (opcode == OP_NARROW)
        return type_is_real(type) ? TYPE_F64 : TYPE_I64;
    return opcode == OP_TO_REAL ? TYPE_I64 : type;
}

/* Tame reals keep a long sum finite, so that its order shows. */
static Lane random_lane(uint64_t *chance, Type type, bool is_tame)
{
    if (!type_is_real(type))
        return (Lane){.integer = wrap_integer(type, awkward_integer(chance, type_bits(type)))};
    double real = is_tame ? random_below(chance, 2000) / 700.0 - 0.3 : awkward_real(chance);
    return (Lane){.real = type == TYPE_F32 ? (float)real : real};
}

/* The registers are few, so that a result often replaces one of its sources. */
static void prepare(Trial *trial, uint64_t *chance, unsigned round)
{
    VectorUnit *unit = &trial->cpu.vector;
    unit->length = round ? LENGTH : 3;
    for (size_t i = 0; i < S3800_LANES; i++) {
        unit->masks[0][i] = true;
        unit->masks[MASK][i] = random_below(chance, 2);
        for (size_t number = 0; number < 3; number++)
            unit->vectors[number][i] = random_lane(chance, trial->source_type, round % 4 == 3);
    }
    for (size_t number = 0; number < 2; number++)
        unit->scalars[number] = random_lane(chance, trial->source_type, round % 4 == 3);
    trial->before = *unit;

    const char *kinds = instruction_table[trial->instruction.mnemonic].operands;
    trial->instruction.mask = random_below(chance, 2) ? MASK : 0;
    for (size_t i = 0; kinds[i] != '?'; i++) {
        bool is_scalar = kinds[i] == 'x' && random_below(chance, 4) == 0;
        uint32_t number = is_scalar ? S3800_FIRST_SCALAR : random_below(chance, 3);
        trial->instruction.operands[i] = kinds[i] == 'U'   ? STATE
                                         : kinds[i] == 'M' ? MASK + 1
                                                           : (uint8_t)number;
    }
}

static Scalar operand(Trial *trial, size_t position, unsigned lane)
{
    return (Scalar){
        .integer =
            operand_lane(&trial->before, trial->instruction.operands[position], lane).integer};
}

static bool is_active(const Trial *trial, unsigned lane)
{
    return lane < trial->before.length && trial->before.masks[trial->instruction.mask][lane];
}

static void expect(const Trial *trial, Lane actual, Scalar expected, unsigned lane)
{
    if (actual.integer != expected.integer &&
        !(type_is_real(trial->type) && isnan(actual.real) && isnan(expected.real)))
        ck_abort_msg("%s.%c, lane %u: %llX, not %llX",
                     instruction_table[trial->instruction.mnemonic].name,
                     LANE_TYPE_LETTERS[trial->instruction.type], lane,
                     (unsigned long long)actual.bits, (unsigned long long)expected.integer);
}

static Scalar product(Trial *trial, Scalar left, Scalar right)
{
    return evaluate_arithmetic(OP_MUL, trial->type, left, right);
}

static Scalar expected_lane(Trial *trial, unsigned lane)
{
    Opcode opcode = trial->opcode;
    Type type = trial->type;
    Scalar b = operand(trial, 1, lane), c = operand(trial, 2, lane);
    if (opcode == OP_NARROW && type_is_real(type))
        opcode = OP_TO_REAL;
    if (trial->source_type != type || opcode == OP_ZERO_EXTEND)
        return evaluate_conversion(opcode, trial->source_type, type, b);
    if (strcmp(instruction_table[trial->instruction.mnemonic].operands, "Vxxx?") == 0)
        c = product(trial, c, operand(trial, 3, lane));
    return evaluate_arithmetic(opcode, type, b, c);
}

static void check_elementwise(Trial *trial)
{
    const VectorUnit *unit = &trial->cpu.vector;
    unsigned target = trial->instruction.operands[0];
    if (instruction_table[trial->instruction.mnemonic].operands[0] == 'V') {
        for (unsigned i = 0; i < S3800_LANES; i++)
            expect(trial, unit->vectors[target][i],
                   is_active(trial, i) ? expected_lane(trial, i) : operand(trial, 0, i), i);
        return;
    }
    for (unsigned i = 0; i < unit->length; i++) {
        bool holds = evaluate_comparison(trial->opcode, trial->type, operand(trial, 1, i),
                                         operand(trial, 2, i));
        expect(trial, (Lane){.bits = unit->masks[target][i]},
               (Scalar){.integer = holds && is_active(trial, i)}, i);
    }
}

static void check_in_order(Trial *trial)
{
    Mnemonic mnemonic = trial->instruction.mnemonic;
    Scalar state = {.integer = scalar_operand(&trial->before, STATE)->integer};
    for (unsigned i = 0; i < S3800_LANES; i++) {
        if (!is_active(trial, i))
            continue;
        Scalar term = operand(trial, mnemonic == INSTRUCTION_VITR ? 3 : 1, i);
        if (mnemonic == INSTRUCTION_VIP)
            term = product(trial, term, operand(trial, 2, i));
        if (mnemonic == INSTRUCTION_VITR)
            state = product(trial, operand(trial, 2, i), state);
        state = evaluate_arithmetic(trial->opcode, trial->type, state, term);
        if (mnemonic == INSTRUCTION_VITR)
            expect(trial, trial->cpu.vector.vectors[trial->instruction.operands[0]][i], state, i);
    }
    expect(trial, *scalar_operand(&trial->cpu.vector, STATE), state, 0);
}

static void check_search(Trial *trial)
{
    bool seeks_least = trial->instruction.mnemonic <= INSTRUCTION_VFLE;
    Scalar best = operand(trial, 1, 0);
    int32_t found = -1;
    for (unsigned i = 0; i < S3800_LANES; i++) {
        Scalar own = operand(trial, 2, i);
        if (is_active(trial, i) &&
            evaluate_comparison(trial->opcode, trial->type, seeks_least ? own : best,
                                seeks_least ? best : own)) {
            best = own;
            found = (int32_t)i;
        }
    }
    expect(trial, *scalar_operand(&trial->cpu.vector, STATE), best, 0);
    ck_assert_int_eq((int32_t)trial->cpu.scalar.general[trial->instruction.operands[0]], found);
    ck_assert_uint_eq(trial->cpu.scalar.condition, found >= 0);
}

START_TEST(vector_instructions_compute_as_the_ir_does)
{
    static Trial trial;
    const InstructionInfo *info = &instruction_table[ROWS[_i].mnemonic];
    uint64_t chance = (uint64_t)_i;
    for (const char *letter = info->types; *letter; letter++) {
        size_t type = strcspn(LANE_TYPE_LETTERS, (char[]){*letter, 0});
        trial.instruction =
            (Decoded){.mnemonic = (uint8_t)ROWS[_i].mnemonic, .type = (uint8_t)type};
        trial.opcode = ROWS[_i].opcode;
        trial.type = TYPES[type];
        trial.source_type = source_type(trial.opcode, trial.type);
        for (unsigned round = 0; round < ROUNDS; round++) {
            prepare(&trial, &chance, round);
            run_vector_instruction(&trial.cpu, &trial.instruction);
            if (info->unit == UNIT_SEARCH)
                check_search(&trial);
            else if (info->unit == UNIT_REDUCTION || info->unit == UNIT_ITERATION)
                check_in_order(&trial);
            else
                check_elementwise(&trial);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, vector_instructions_compute_as_the_ir_does, 0, COUNT_OF(ROWS));
}
