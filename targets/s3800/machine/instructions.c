#include "targets/s3800/machine/instructions.h"

#include <string.h>

_Static_assert(INSTRUCTION_COUNT <= UINT8_MAX, "a decoded mnemonic is one byte");

const InstructionInfo instruction_table[INSTRUCTION_COUNT] = {
#define SCALAR(mnemonic, opcode, format, unit, meaning) \
    [INSTRUCTION_##mnemonic] = {#mnemonic, opcode, FORMAT_##format, "", "", UNIT_##unit, meaning},
#define VECTOR(mnemonic, code, operands, types, unit, meaning)                                     \
    [INSTRUCTION_##mnemonic] = {                                                                   \
        #mnemonic, S3800_VECTOR_OPCODE << 8 | (code), FORMAT_VECTOR, operands, types, UNIT_##unit, \
        meaning},
#include "targets/s3800/machine/instructions.def"
#undef SCALAR
#undef VECTOR
};

static uint8_t first_byte(const InstructionInfo *info)
{
    return (uint8_t)(info->opcode > UINT8_MAX ? info->opcode >> 8 : info->opcode);
}

/* It tells the length even of an instruction that is not valid. */
static unsigned length_by_first_byte(uint8_t byte)
{
    static const unsigned lengths[] = {2, 4, 4, 6};
    return lengths[byte >> 6];
}

unsigned instruction_length(Mnemonic mnemonic)
{
    return length_by_first_byte(first_byte(&instruction_table[mnemonic]));
}

/* ---- Decoding ---- */

static Mnemonic find_mnemonic(const uint8_t *bytes)
{
    for (Mnemonic mnemonic = INSTRUCTION_NONE + 1; mnemonic < INSTRUCTION_COUNT; mnemonic++) {
        const InstructionInfo *info = &instruction_table[mnemonic];
        if (first_byte(info) == bytes[0] &&
            (info->opcode <= UINT8_MAX ||
             (uint8_t)info->opcode == bytes[info->format == FORMAT_RXE ? 5 : 1]))
            return mnemonic;
    }
    return INSTRUCTION_NONE;
}

static void split_byte(uint8_t byte, uint8_t *high, uint8_t *low)
{
    *high = byte >> 4;
    *low = byte & 15;
}

static void split_storage(const uint8_t *bytes, uint8_t *base, uint16_t *displacement)
{
    *base = bytes[0] >> 4;
    *displacement = (uint16_t)((bytes[0] & 15) << 8 | bytes[1]);
}

/* `kind` is one of the letters that instructions.h explains. */
static bool operand_fits(char kind, unsigned number)
{
    switch (kind) {
    case 'V':
    case 'v':
        return number < S3800_FIRST_SCALAR;
    case 'S':
    case 's':
    case 'U':
        return number >= S3800_FIRST_SCALAR;
    case 'M':
        return number > 0 && number < S3800_MASK_REGISTERS;
    case 'm':
    case 'r':
    case 'f':
        return number < 16;
    case 'p':
        return number < 16 && number % 2 == 0;
    default:
        return true;
    }
}

static bool decode_vector(Decoded *decoded, const uint8_t *bytes)
{
    const InstructionInfo *info = &instruction_table[decoded->mnemonic];
    uint32_t fields = (uint32_t)(bytes[3] << 16 | bytes[4] << 8 | bytes[5]);
    split_byte(bytes[2], &decoded->type, &decoded->mask);
    size_t count = strcspn(info->operands, "?d");
    for (size_t i = 0; i < count; i++) {
        decoded->operands[i] = fields >> (18 - 6 * i) & 63;
        if (!operand_fits(info->operands[i], decoded->operands[i]))
            return false;
    }
    if (info->operands[count] == 'd')
        split_storage(bytes + 4, &decoded->base, &decoded->displacement);
    if (decoded->mask && info->operands[count] != '?')
        return false;
    if (!info->types[0])
        return decoded->type == 0;
    return decoded->type < LANE_TYPE_COUNT && strchr(info->types, LANE_TYPE_LETTERS[decoded->type]);
}

static void decode_scalar(Decoded *decoded, const uint8_t *bytes)
{
    InstructionFormat format = instruction_table[decoded->mnemonic].format;
    if (format == FORMAT_I || format == FORMAT_SI || format == FORMAT_SS)
        decoded->immediate = bytes[1];
    else if (format == FORMAT_RR)
        split_byte(bytes[1], &decoded->r1, &decoded->r2);
    else if (format == FORMAT_RX || format == FORMAT_RXE)
        split_byte(bytes[1], &decoded->r1, &decoded->index);
    else if (format == FORMAT_RS || format == FORMAT_RS1)
        split_byte(bytes[1], &decoded->r1, &decoded->r3);

    if (format == FORMAT_RRE || format == FORMAT_RRE1 || format == FORMAT_RRF) {
        decoded->r3 = bytes[2] >> 4;
        split_byte(bytes[3], &decoded->r1, &decoded->r2);
    } else if (decoded->length > 2) {
        split_storage(bytes + 2, &decoded->base, &decoded->displacement);
    }
    if (format == FORMAT_SS)
        split_storage(bytes + 4, &decoded->source_base, &decoded->source_displacement);
}

/* Pairs begin at an even register, and a rounding mode must exist. */
static bool scalar_fields_fit(const Decoded *decoded)
{
    switch (decoded->mnemonic) {
    case INSTRUCTION_MR:
    case INSTRUCTION_M:
    case INSTRUCTION_DR:
    case INSTRUCTION_D:
    case INSTRUCTION_SLDL:
    case INSTRUCTION_SRDL:
    case INSTRUCTION_SRDA:
        return decoded->r1 % 2 == 0;
    case INSTRUCTION_MVCL:
        return decoded->r1 % 2 == 0 && decoded->r2 % 2 == 0;
    case INSTRUCTION_CFDBR:
    case INSTRUCTION_FIDBR:
        return decoded->r3 <= ROUND_HALVES_AWAY ||
               (decoded->r3 >= ROUND_HALVES_TO_EVEN && decoded->r3 <= ROUND_DOWNWARDS);
    default:
        return true;
    }
}

Decoded decode_instruction(const uint8_t *bytes)
{
    Decoded decoded = {.mnemonic = (uint8_t)find_mnemonic(bytes),
                       .length = (uint8_t)length_by_first_byte(bytes[0])};
    if (decoded.mnemonic == INSTRUCTION_NONE)
        return decoded;
    if (bytes[0] == S3800_VECTOR_OPCODE)
        return decode_vector(&decoded, bytes) ? decoded : (Decoded){.length = decoded.length};
    decode_scalar(&decoded, bytes);
    return scalar_fields_fit(&decoded) ? decoded : (Decoded){.length = decoded.length};
}

/* ---- Disassembly ---- */

static void add_vector_operand(Text *text, const Decoded *instruction, char kind, unsigned number)
{
    if (kind == 'd')
        text_format(text, "%u(%u)", instruction->displacement, instruction->base);
    else if (strchr("rpfn", kind))
        text_format(text, "%u", number);
    else if (strchr("Mm", kind))
        text_format(text, "M%u", number);
    else
        text_format(text, "%c%u", number < S3800_FIRST_SCALAR ? 'V' : 'S',
                    number % S3800_FIRST_SCALAR);
}

static void add_vector_operands(Text *text, const Decoded *instruction)
{
    const InstructionInfo *info = &instruction_table[instruction->mnemonic];
    if (info->types[0])
        text_format(text, ".%c", LANE_TYPE_LETTERS[instruction->type]);
    for (size_t i = 0; i < strcspn(info->operands, "?"); i++) {
        text_add_char(text, i ? ',' : ' ');
        add_vector_operand(text, instruction, info->operands[i], instruction->operands[i]);
    }
    if (instruction->mask)
        text_format(text, ",M%u", instruction->mask);
}

void disassemble_instruction(Text *text, const Decoded *instruction)
{
    unsigned r1 = instruction->r1, r2 = instruction->r2, r3 = instruction->r3;
    unsigned base = instruction->base, displacement = instruction->displacement;
    text_add(text, instruction_table[instruction->mnemonic].name);
    switch (instruction_table[instruction->mnemonic].format) {
    case FORMAT_I:
        text_format(text, " %u", instruction->immediate);
        break;
    case FORMAT_RR:
    case FORMAT_RRE:
        text_format(text, " %u,%u", r1, r2);
        break;
    case FORMAT_RRE1:
        text_format(text, " %u", r1);
        break;
    case FORMAT_RRF:
        text_format(text, " %u,%u,%u", r1, r3, r2);
        break;
    case FORMAT_RX:
    case FORMAT_RXE:
        text_format(text, " %u,%u(%u,%u)", r1, displacement, instruction->index, base);
        break;
    case FORMAT_RS:
        text_format(text, " %u,%u,%u(%u)", r1, r3, displacement, base);
        break;
    case FORMAT_RS1:
        text_format(text, " %u,%u(%u)", r1, displacement, base);
        break;
    case FORMAT_SI:
        text_format(text, " %u(%u),%u", displacement, base, instruction->immediate);
        break;
    case FORMAT_SS:
        text_format(text, " %u(%u,%u),%u(%u)", displacement, instruction->immediate + 1U, base,
                    instruction->source_displacement, instruction->source_base);
        break;
    case FORMAT_VECTOR:
        add_vector_operands(text, instruction);
        break;
    }
}
