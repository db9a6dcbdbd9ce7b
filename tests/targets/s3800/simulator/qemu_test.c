/* Holds every scalar instruction of the table, but SVC, to qemu-s390x.
 *
 * One program runs each instruction in several random encodings, and each encoding on many blocks
 * of random registers, storage and condition code. It writes the results back into the blocks and
 * prints them all. The simulator runs it as it is, and qemu in 31-bit mode inside a 64-bit file.
 */
#include <math.h>

#include "targets/s3800/simulator/cpu.h"
#include "tests/targets/s3800/simulator/harness.h"

enum {
    ENCODINGS = 8,
    TRIALS = 40,         /* of each encoding */
    FREE_REGISTERS = 12, /* the others run the program */

    /* Each encoding has a routine of its own, and its branches go to the middle. */
    ROUTINE_BYTES = 256,
    ROUTINES_START = TEXT_ADDRESS + ROUTINE_BYTES,
};

/* Big-endian throughout. */
typedef struct {
    uint8_t general[FREE_REGISTERS][4];
    uint8_t condition[2][4]; /* two words whose logical sum sets it; afterwards, what IPM gave */
    uint8_t fell_through[8];
    uint8_t floating[FLOATING_REGISTERS][8];
    uint8_t storage[128];
} Block;

typedef struct {
    uint64_t chance;
    Decoded *routines;
    size_t routine_count;
    Block *blocks;
} Campaign;

static bool is_one_of(const Decoded *instruction, const char *names)
{
    const char *name = instruction_table[instruction->mnemonic].name;
    for (const char *found = strstr(names, name); found; found = strstr(found + 1, name))
        if (found[-1] == ' ' && found[strlen(name)] == ' ')
            return true;
    return false;
}

static bool is_branch(const Decoded *instruction)
{
    return instruction_table[instruction->mnemonic].name[0] == 'B';
}

/* ---- Encodings ---- */

/* A trial must be free to choose the addresses, and a dividend apart from its divisor. */
static bool is_usable(const Decoded *code)
{
    InstructionFormat format = instruction_table[code->mnemonic].format;
    bool has_mask = is_one_of(code, " BC BCR "), has_r3 = format == FORMAT_RS;
    if ((code->r1 >= FREE_REGISTERS && !has_mask && format != FORMAT_RRE) ||
        code->index >= FREE_REGISTERS || code->base >= FREE_REGISTERS ||
        code->source_base >= FREE_REGISTERS || (format == FORMAT_SS && code->immediate >= 64))
        return false;
    if (code->r2 >= FREE_REGISTERS && (format == FORMAT_RR || is_one_of(code, " CDFBR ")))
        return false;
    if (has_r3 && code->r3 >= FREE_REGISTERS && !is_one_of(code, " ICM STM "))
        return false;
    if (is_one_of(code, " LM ") && code->r3 < code->r1)
        return false;

    unsigned pair = code->r1 / 2U;
    if (is_one_of(code, " DR MVCL ") && code->r2 / 2U == pair)
        return false;
    if (is_one_of(code, " D CS ") && (code->base / 2U == pair || code->index / 2U == pair))
        return false;
    bool has_storage = format >= FORMAT_RX && format != FORMAT_RS1 && !is_one_of(code, " LA ");
    return !has_storage ||
           (code->base && code->base != code->index && code->base != code->source_base &&
            (format != FORMAT_SS || code->source_base));
}

static Decoded random_encoding(uint64_t *chance, Mnemonic mnemonic)
{
    for (;;) {
        uint8_t bytes[8];
        random_instruction(chance, mnemonic, bytes);
        Decoded code = decode_instruction(bytes);
        if (code.mnemonic == mnemonic && is_usable(&code))
            return code;
    }
}

/* ---- Operands ---- */

static uint32_t get_general(const Block *block, unsigned number)
{
    return (uint32_t)read_big_endian(block->general[number], 4);
}

static void set_general(Block *block, unsigned number, uint64_t value)
{
    write_big_endian(block->general[number], 4, value);
}

static uint64_t real_bits(uint64_t *chance, bool is_short)
{
    double real = awkward_real(chance);
    return is_short ? (uint64_t)short_real_bits(real) << 32 | random_below(chance, 256)
                    : (Lane){.real = real}.bits;
}

static void fill_block(uint64_t *chance, Block *block, const Decoded *code)
{
    static const uint32_t terms[4][2] = {{0, 0}, {1, 0}, {UINT32_MAX, 1}, {UINT32_MAX, 2}};
    uint32_t condition = random_below(chance, 4);
    for (size_t i = 0; i < 2; i++)
        write_big_endian(block->condition[i], 4, terms[condition][i]);
    for (unsigned i = 0; i < FREE_REGISTERS; i++)
        set_general(block, i, awkward_integer(chance, 32));
    for (unsigned i = 0; i < FLOATING_REGISTERS; i++)
        write_big_endian(block->floating[i], 8, real_bits(chance, is_one_of(code, " LDEBR ")));

    /* Sparse bytes make strings that are equal, or that give zero. */
    uint32_t sparseness = 1U << 3 * random_below(chance, 4);
    for (size_t i = 0; i < sizeof block->storage; i++)
        block->storage[i] = random_below(chance, sparseness) ? 0 : (uint8_t)random_bits(chance);
}

/* The leftmost bit of an address counts for nothing. */
static void aim(uint64_t *chance, Block *block, unsigned base, uint32_t rest, uint32_t address)
{
    set_general(block, base, address - rest + ((uint64_t)random_below(chance, 2) << 31));
}

/* Fills the operand too: often with the first operand, so that comparisons find them equal. */
static uint8_t *place_operand(uint64_t *chance, Block *block, const Decoded *code, uint32_t address)
{
    InstructionFormat format = instruction_table[code->mnemonic].format;
    uint32_t offset = random_below(chance, 64) & (is_one_of(code, " CS ") ? ~3U : ~0U);
    uint32_t index = code->index ? get_general(block, code->index) : 0;
    aim(chance, block, code->base, code->displacement + index,
        address + (is_branch(code) ? 0 : offset));

    uint8_t *operand = block->storage + offset;
    bool repeats = random_below(chance, 4) == 0 && code->r1 < FREE_REGISTERS;
    if (format == FORMAT_SS)
        aim(chance, block, code->source_base, code->source_displacement,
            address + random_below(chance, 64));
    else if (format == FORMAT_SI)
        *operand |= repeats ? code->immediate : 0;
    else if (format == FORMAT_RXE && repeats)
        memcpy(operand, block->floating[code->r1], 8);
    else if (format == FORMAT_RXE)
        write_big_endian(operand, 8, real_bits(chance, is_one_of(code, " LDEB ")));
    else
        write_big_endian(operand, 4,
                         repeats ? get_general(block, code->r1) : awkward_integer(chance, 32));
    return operand;
}

/* A quotient that does not fit would end the program. */
static void make_dividend(uint64_t *chance, Block *block, const Decoded *code, uint8_t *operand)
{
    int64_t divisor = (int32_t)read_big_endian(operand, 4);
    if (divisor == 0)
        write_big_endian(operand, 4, (uint64_t)(divisor = 7));
    int64_t product = (int32_t)awkward_integer(chance, 32) * divisor;
    int64_t rest = random_below(chance, (uint32_t)(divisor < 0 ? -divisor : divisor));
    uint64_t dividend = (uint64_t)(product < 0 ? product - rest : product + rest);
    set_general(block, code->r1, dividend >> 32);
    set_general(block, code->r1 + 1U, dividend);
}

static void make_long_operand(uint64_t *chance, Block *block, unsigned pair, uint32_t storage)
{
    aim(chance, block, pair, 0, storage + random_below(chance, 64));
    set_general(block, pair + 1, random_below(chance, 256) << 24 | random_below(chance, 24));
}

static void make_trial(Campaign *campaign, size_t routine, size_t number)
{
    uint64_t *chance = &campaign->chance;
    const Decoded *code = &campaign->routines[routine];
    InstructionFormat format = instruction_table[code->mnemonic].format;
    Block *block = &campaign->blocks[number];
    size_t storage = DATA_ADDRESS + number * sizeof(Block) + offsetof(Block, storage);
    size_t target = ROUTINES_START + routine * ROUTINE_BYTES + ROUTINE_BYTES / 2;
    uint32_t address = (uint32_t)(is_branch(code) ? target : storage);

    fill_block(chance, block, code);
    uint8_t *operand = block->general[code->r2 % FREE_REGISTERS];
    if (format >= FORMAT_RX && format != FORMAT_RS1 && !is_one_of(code, " LA "))
        operand = place_operand(chance, block, code, address);
    else if (is_branch(code)) /* qemu 7.2 would take the leftmost bit for part of this address */
        set_general(block, code->r2, address);

    if (is_one_of(code, " DR D "))
        make_dividend(chance, block, code, operand);
    if (is_one_of(code, " MVCL ")) {
        make_long_operand(chance, block, code->r1, address);
        make_long_operand(chance, block, code->r2, address);
    }
}

static Campaign make_campaign(uint64_t seed)
{
    size_t most = (size_t)INSTRUCTION_COUNT * ENCODINGS;
    Campaign campaign = {.chance = seed,
                         .routines = NEW_ARRAY(folder->arena, Decoded, most),
                         .blocks = NEW_ARRAY(folder->arena, Block, most * TRIALS)};
    for (Mnemonic mnemonic = INSTRUCTION_NONE + 1; mnemonic < INSTRUCTION_COUNT; mnemonic++) {
        if (instruction_table[mnemonic].format == FORMAT_VECTOR || mnemonic == INSTRUCTION_SVC)
            continue;
        for (size_t i = 0; i < ENCODINGS; i++)
            campaign.routines[campaign.routine_count++] =
                random_encoding(&campaign.chance, mnemonic);
    }
    for (size_t i = 0; i < campaign.routine_count * TRIALS; i++)
        make_trial(&campaign, i / TRIALS, i);
    return campaign;
}

/* ---- The program ---- */

static void add_floating_moves(Text *text, const char *mnemonic)
{
    for (size_t i = 0; i < FLOATING_REGISTERS; i++)
        text_format(text, "%s %zu,%zu(13)\n", mnemonic, i, offsetof(Block, floating) + 8 * i);
}

/* Register 13 points to the block, and 15 counts the trials. */
static void add_routine(Text *text, const Decoded *code)
{
    size_t condition = offsetof(Block, condition);
    text_format(text, "LA 15,%d; BASR 12,0; L 14,%zu(13); AL 14,%zu(13); LM 0,11,0(13)\n", TRIALS,
                condition, condition + 4);
    add_floating_moves(text, "LD");
    disassemble_instruction(text, code);
    text_format(text,
                "\nMVI %zu(13),1; .balignw %d,0x0707; IPM 14; ST 14,%zu(13); STM 0,11,0(13)\n",
                offsetof(Block, fell_through), ROUTINE_BYTES / 2, condition);
    add_floating_moves(text, "STD");
    text_format(text, "LA 13,%zu(13); BCT 15,0(12); .balignw %d,0x0707\n", sizeof(Block),
                ROUTINE_BYTES);
}

static const char *program_text(const Campaign *campaign, const char *start, const char *end)
{
    Text text = {.arena = folder->arena};
    text_format(&text,
                "PROGRAM 1; .set size,%zu; .globl _start\n"
                "_start: %s; BASR 12,0; L 13,8(12); BC 15,12(12); .long blocks\n"
                ".balignw %d,0x0707\n",
                campaign->routine_count * TRIALS * sizeof(Block), start, ROUTINE_BYTES);
    for (size_t i = 0; i < campaign->routine_count; i++)
        add_routine(&text, &campaign->routines[i]);
    text_format(&text, "BASR 12,0; end: %s\n.data; blocks: .incbin \"blocks\"\n", end);
    return text_string(&text);
}

static Bytes run_on_simulator(const Campaign *campaign)
{
    const char *end = "LA 1,list-end(12); SVC SVC_WRITE_STRING; SVC SVC_EXIT\n"
                      "list: .long 2,0,blocks,size,size,0";
    Outcome outcome = simulate(link_source(program_text(campaign, "", end), 31), false);
    ck_assert_msg(outcome.status == STATUS_SUCCESS, "%s", outcome.err);
    return outcome.out;
}

/* Linux's calls open, write and exit. */
static Bytes run_on_qemu(const Campaign *campaign)
{
    const char *end =
        arena_format(folder->arena,
                     "LA 2,name-end(12); LGHI 3,0101; LGHI 4,0600; SVC 5\n"
                     "LLGF 3,list-end(12); LLGF 4,list+4-end(12); SVC 4; LGHI 2,0; SVC 1\n"
                     ".balign 4; list: .long blocks,size; name: .asciz \"%s\"",
                     temporary_path(folder, "results"));
    link_source(program_text(campaign, "SAM31", end), 64);
    run_tool((const char *[]){"qemu-s390x", temporary_path(folder, "program"), NULL});
    return read_bytes("results");
}

/* ---- The comparison ---- */

/* The simulator computes with the host's reals, whose NaNs have other signs and payloads. */
static void unify_nans(Block *block, const Decoded *code)
{
    InstructionFormat format = instruction_table[code->mnemonic].format;
    if (format != FORMAT_RRE && format != FORMAT_RXE && !is_one_of(code, " FIDBR "))
        return;
    uint8_t *result = block->floating[code->r1];
    bool is_short = is_one_of(code, " LEDBR ");
    if (isnan(is_short ? short_real((uint32_t)read_big_endian(result, 4))
                       : (Lane){.bits = read_big_endian(result, 8)}.real))
        memset(result, 0xFF, is_short ? 4 : 8);
}

static const char *describe(const Decoded *code, const Block *before, const Block *ours,
                            const Block *theirs)
{
    Text text = {.arena = folder->arena};
    disassemble_instruction(&text, code);
    for (size_t offset = 0; offset < sizeof(Block); offset += 4) {
        const Block *blocks[] = {before, ours, theirs};
        uint32_t words[3];
        for (size_t i = 0; i < 3; i++)
            words[i] = (uint32_t)read_big_endian((const uint8_t *)blocks[i] + offset, 4);
        if (words[1] != words[2])
            text_format(&text, "; the word at %zu was %08X, and is %08X but for qemu %08X", offset,
                        words[0], words[1], words[2]);
    }
    return text_string(&text);
}

START_TEST(scalar_instructions_agree_with_qemu)
{
    Campaign campaign = make_campaign((uint64_t)_i);
    size_t count = campaign.routine_count * TRIALS;
    temporary_write(folder, "blocks", campaign.blocks, count * sizeof(Block));
    Bytes simulated = run_on_simulator(&campaign), emulated = run_on_qemu(&campaign);
    ck_assert_uint_eq(emulated.length, count * sizeof(Block));
    ck_assert_uint_ge(simulated.length, emulated.length);

    Text differences = {.arena = folder->arena};
    for (size_t i = 0, reported = SIZE_MAX; i < count; i++) {
        const Decoded *code = &campaign.routines[i / TRIALS];
        Block ours, theirs;
        memcpy(&ours, simulated.bytes + i * sizeof(Block), sizeof(Block));
        memcpy(&theirs, emulated.bytes + i * sizeof(Block), sizeof(Block));
        unify_nans(&ours, code);
        unify_nans(&theirs, code);
        if (memcmp(&ours, &theirs, sizeof(Block)) != 0 && reported != code->mnemonic) {
            reported = code->mnemonic;
            text_format(&differences, "\n%s", describe(code, &campaign.blocks[i], &ours, &theirs));
        }
    }
    ck_assert_msg(!differences.length, "%.3000s", text_string(&differences));
}
END_TEST

void add_tests(TCase *tests)
{
    use_temporary_folder(tests);
    tcase_add_loop_test(tests, scalar_instructions_agree_with_qemu, 1, 2);
}
