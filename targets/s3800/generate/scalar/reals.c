/* Arithmetic on reals, and conversions. An f32 is computed as a double and then rounded, which
 * gives the same result since a double has over twice its digits. */
#include <inttypes.h>

#include "targets/s3800/generate/scalar/selector.h"

#define WORD_RANGE 4294967296.0

Operand doubleword_literal(Arena *arena, Type type, Scalar constant)
{
    Literal literal = {arena_format(arena, "%" PRId64, constant.integer), DOUBLEWORD_BYTES, NULL};
    if (type_is_real(type)) {
        literal.text = arena_format(arena, "0x%016" PRIX64, (uint64_t)constant.integer);
        literal.meaning = arena_format(arena, "%g", constant.real);
    }
    return fetching((Place){.literal = literal});
}

Datum real_datum(Selector *selector, double real)
{
    Operand literal = doubleword_literal(selector->arena, TYPE_F64, (Scalar){.real = real});
    return (Datum){.real = compute_from_place(selector, INSTRUCTION_LD, FILE_FLOATING, literal)};
}

static Datum unary(Selector *selector, Mnemonic mnemonic, Register *operand)
{
    Datum result = new_datum(selector, TYPE_F64);
    PUT(selector, mnemonic, writing(result.real), reading(operand));
    return result;
}

static Datum binary(Selector *selector, Mnemonic mnemonic, Datum left, Datum right)
{
    Datum result = copy_of_datum(selector, TYPE_F64, left);
    PUT(selector, mnemonic, updating(result.real), reading(right.real));
    return result;
}

static Datum with_constant(Selector *selector, Mnemonic mnemonic, Datum left, double right)
{
    return binary(selector, mnemonic, left, real_datum(selector, right));
}

static Datum rounded_to(Selector *selector, Type type, Datum datum)
{
    return type == TYPE_F32 ? unary(selector, INSTRUCTION_LDEBR,
                                    unary(selector, INSTRUCTION_LEDBR, datum.real).real)
                            : datum;
}

Datum real_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right)
{
    static const Mnemonic mnemonics[OPCODE_COUNT] = {
        [OP_ADD] = INSTRUCTION_ADBR,  [OP_SUB] = INSTRUCTION_SDBR,  [OP_MUL] = INSTRUCTION_MDBR,
        [OP_DIV] = INSTRUCTION_DDBR,  [OP_NEG] = INSTRUCTION_LCDBR, [OP_ABS] = INSTRUCTION_LPDBR,
        [OP_SQRT] = INSTRUCTION_SQDBR};
    if (opcode_has(opcode, TRAIT_LIBRARY))
        return rounded_to(selector, type, call_library(selector, opcode, left));
    if (opcode_table[opcode].operand_count == 1)
        return rounded_to(selector, type, unary(selector, mnemonics[opcode], left.real));

    /* The instruction changes its first operand, so that should be the newer value. */
    bool swaps = opcode_has(opcode, TRAIT_COMMUTES) &&
                 (left.real->recipe || left.real->depth < right.real->depth);
    return rounded_to(
        selector, type,
        binary(selector, mnemonics[opcode], swaps ? right : left, swaps ? left : right));
}

static Datum word_to_real(Selector *selector, Word word)
{
    return unary(selector, INSTRUCTION_CDFBR, word_register(selector, word));
}

/* Both halves convert exactly, so only their sum rounds. */
static Datum wide_to_real(Selector *selector, Datum wide)
{
    Datum high =
        with_constant(selector, INSTRUCTION_MDBR, word_to_real(selector, wide.high), WORD_RANGE);
    Datum biased = word_to_real(selector, word_with(selector, OP_XOR, wide.low, INT32_MIN));
    return binary(selector, INSTRUCTION_ADBR, high,
                  with_constant(selector, INSTRUCTION_ADBR, biased, WORD_RANGE / 2));
}

static Word real_to_word(Selector *selector, RoundingMode mode, Datum real)
{
    Register *result = new_register(selector, FILE_GENERAL);
    PUT(selector, INSTRUCTION_CFDBR, writing(result), immediate((int32_t)mode), reading(real.real));
    return register_word(result);
}

static Datum whole_part(Selector *selector, RoundingMode mode, Datum real)
{
    Datum result = new_datum(selector, TYPE_F64);
    PUT(selector, INSTRUCTION_FIDBR, writing(result.real), immediate((int32_t)mode),
        reading(real.real));
    return result;
}

static Datum real_to_wide(Selector *selector, RoundingMode mode, Datum real)
{
    Datum whole = whole_part(selector, mode, real);
    Datum high = whole_part(selector, ROUND_DOWNWARDS,
                            with_constant(selector, INSTRUCTION_MDBR, whole, 1 / WORD_RANGE));
    Datum low = binary(selector, INSTRUCTION_SDBR, whole,
                       with_constant(selector, INSTRUCTION_MDBR, high, WORD_RANGE));
    Word biased = real_to_word(selector, mode,
                               with_constant(selector, INSTRUCTION_SDBR, low, WORD_RANGE / 2));
    Datum result = {.low = word_with(selector, OP_XOR, biased, INT32_MIN)};
    result.high = real_to_word(selector, mode, high);
    return result;
}

Datum real_conversion(Selector *selector, Opcode opcode, Type from, Type to, Datum operand)
{
    if (opcode != OP_TO_REAL) {
        RoundingMode mode = opcode == OP_ROUND ? ROUND_HALVES_AWAY : ROUND_TOWARDS_ZERO;
        return to == TYPE_I64 ? real_to_wide(selector, mode, operand)
                              : (Datum){.low = real_to_word(selector, mode, operand)};
    }
    if (from == TYPE_I64 && !operand.is_extended)
        operand = wide_to_real(selector, operand);
    else if (type_is_integer(from))
        operand = word_to_real(selector, operand.low);
    return rounded_to(selector, to, operand);
}
