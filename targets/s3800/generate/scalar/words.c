/* Arithmetic on 32 bits, with constants folded. System/370 has no immediate operands to speak of:
 * a constant is an address, or comes from the literal pool. */
#include <inttypes.h>

#include "ir/evaluate.h"
#include "targets/s3800/generate/combine.h"
#include "targets/s3800/generate/scalar/selector.h"

enum { SHIFT_MASK = 31, HALFWORD_BYTES = 2 };

static bool is_small(int32_t number)
{
    return number >= 0 && number < DISPLACEMENT_LIMIT;
}

static int32_t folded(Opcode opcode, int32_t left, int32_t right)
{
    Scalar a = {.integer = left}, b = {.integer = right};
    return (int32_t)evaluate_arithmetic(opcode, TYPE_I32, a, b).integer;
}

int word_exponent(Word word)
{
    bool is_power = !word.reg && word.offset > 0 && (word.offset & (word.offset - 1)) == 0;
    return is_power ? __builtin_ctz((unsigned)word.offset) : -1;
}

void put_with_word(Selector *selector, Mnemonic mnemonic, Operand first, Word second)
{
    if (second.reg)
        PUT(selector, mnemonic, first, reading(word_register(selector, second)));
    else
        PUT(selector, storage_form(mnemonic), first, word_literal(selector->arena, second.offset));
}

/* An instruction that changes a copy of `left`. `right` is a register alone or a constant alone. */
static Word two_address(Selector *selector, Mnemonic mnemonic, Register *left, Word right)
{
    Computation computation = {.key = {mnemonic, left, right.reg, right.offset}};
    if (begin_computation(selector, &computation)) {
        add_copy(&selector->at, computation.result, left);
        put_with_word(selector, mnemonic, updating(computation.result), right);
        end_computation(selector, &computation);
    }
    return register_word(computation.result);
}

Register *word_register(Selector *selector, Word word)
{
    if (word.reg)
        return word.offset
                   ? two_address(selector, INSTRUCTION_AR, word.reg, constant_word(word.offset)).reg
                   : word.reg;
    if (is_small(word.offset))
        return compute_from_place(selector, INSTRUCTION_LA, FILE_GENERAL,
                                  small_number(word.offset));
    return compute_from_place(selector, INSTRUCTION_L, FILE_GENERAL,
                              word_literal(selector->arena, word.offset));
}

Word plain_word(Selector *selector, Word word)
{
    return word.reg ? register_word(word_register(selector, word)) : word;
}

void move_word(Selector *selector, Register *to, Word word)
{
    if (word.reg)
        add_copy(&selector->at, to, word_register(selector, word));
    else if (is_small(word.offset))
        PUT(selector, INSTRUCTION_LA, writing(to), small_number(word.offset));
    else
        PUT(selector, INSTRUCTION_L, writing(to), word_literal(selector->arena, word.offset));
}

static Word one_address(Selector *selector, Mnemonic mnemonic, Register *operand)
{
    Computation computation = {.key = {mnemonic, operand}};
    if (begin_computation(selector, &computation)) {
        PUT(selector, mnemonic, writing(computation.result), reading(operand));
        end_computation(selector, &computation);
    }
    return register_word(computation.result);
}

Word word_sign(Selector *selector, Word word)
{
    return word_with(selector, OP_SHR, word, SIGN_BIT);
}

Word word_negation(Selector *selector, Word word)
{
    Register *reg = word.reg ? one_address(selector, INSTRUCTION_LCR, word.reg).reg : NULL;
    return (Word){reg, folded(OP_NEG, word.offset, 0)};
}

Word word_magnitude(Selector *selector, Word word)
{
    return word.reg ? one_address(selector, INSTRUCTION_LPR, word_register(selector, word))
                    : constant_word(folded(OP_ABS, word.offset, 0));
}

static Word sum(Selector *selector, Word left, Word right)
{
    Register *reg = left.reg ? left.reg : right.reg;
    if (left.reg && right.reg) {
        /* The one that changes more often is the likelier to be dead afterwards. */
        bool swaps = right.reg->depth > left.reg->depth;
        reg = two_address(selector, INSTRUCTION_AR, swaps ? right.reg : left.reg,
                          register_word(swaps ? left.reg : right.reg))
                  .reg;
    }
    return (Word){reg, folded(OP_ADD, left.offset, right.offset)};
}

static Word difference(Selector *selector, Word left, Word right)
{
    if (!left.reg || !right.reg)
        return sum(selector, left, word_negation(selector, right));
    Register *reg =
        left.reg == right.reg
            ? NULL
            : two_address(selector, INSTRUCTION_SR, left.reg, register_word(right.reg)).reg;
    return (Word){reg, folded(OP_SUB, left.offset, right.offset)};
}

static Register *shifted(Selector *selector, Mnemonic mnemonic, Register *reg, Word count)
{
    if (word_is(count, 0))
        return reg;
    Computation computation = {.key = {mnemonic, reg, count.reg, count.offset}};
    if (begin_computation(selector, &computation)) {
        add_copy(&selector->at, computation.result, reg);
        PUT(selector, mnemonic, updating(computation.result),
            addressing((Place){.base = count.reg, .displacement = count.offset}));
        end_computation(selector, &computation);
    }
    return computation.result;
}

/* `right` is a register alone or a constant alone. */
static Register *multiplied(Selector *selector, Register *left, Word right)
{
    if (word_exponent(right) >= 0)
        return shifted(selector, INSTRUCTION_SLL, left, constant_word(word_exponent(right)));

    Computation computation = {.key = {INSTRUCTION_MR, left, right.reg, right.offset}};
    if (!begin_computation(selector, &computation))
        return computation.result;
    if (!right.reg && right.offset >= INT16_MIN && right.offset <= INT16_MAX) {
        Literal factor = {arena_format(selector->arena, "%" PRId32, right.offset), HALFWORD_BYTES,
                          NULL};
        add_copy(&selector->at, computation.result, left);
        PUT(selector, INSTRUCTION_MH, updating(computation.result),
            fetching((Place){.literal = factor}));
    } else {
        add_copy(&selector->at, general(selector, ODD_REGISTER), left);
        put_with_word(selector, INSTRUCTION_MR, updating(general(selector, EVEN_REGISTER)), right);
        add_copy(&selector->at, computation.result, general(selector, ODD_REGISTER));
    }
    end_computation(selector, &computation);
    return computation.result;
}

static Word product(Selector *selector, Word left, Word right)
{
    if (right.reg) {
        Register *first = word_register(selector, left);
        return register_word(multiplied(selector, first, plain_word(selector, right)));
    }
    if (right.offset == 0)
        return right;
    if (right.offset == -1)
        return word_negation(selector, left);
    return (Word){multiplied(selector, left.reg, right), folded(OP_MUL, left.offset, right.offset)};
}

static Word shift(Selector *selector, Opcode opcode, Word left, Word right)
{
    Word count = word_with(selector, OP_AND, right, SHIFT_MASK);
    if (opcode == OP_SHL && !count.reg && count.offset < SHIFT_MASK)
        return product(selector, left, constant_word(1 << count.offset));
    Mnemonic mnemonic = opcode == OP_SHL   ? INSTRUCTION_SLL
                        : opcode == OP_SHR ? INSTRUCTION_SRA
                                           : INSTRUCTION_SRL;
    return register_word(shifted(selector, mnemonic, word_register(selector, left), count));
}

static Word bitwise(Selector *selector, Opcode opcode, Word left, Word right)
{
    if (word_is(right, opcode == OP_AND ? -1 : 0))
        return left;
    if (opcode == OP_AND && word_is(right, 0))
        return right;
    Mnemonic mnemonic = opcode == OP_AND  ? INSTRUCTION_NR
                        : opcode == OP_OR ? INSTRUCTION_OR
                                          : INSTRUCTION_XR;
    Register *first = word_register(selector, left);
    return two_address(selector, mnemonic, first, plain_word(selector, right));
}

Word word_binary(Selector *selector, Opcode opcode, Word left, Word right)
{
    if (!left.reg && !right.reg)
        return constant_word(folded(opcode, left.offset, right.offset));
    if (!left.reg && opcode_has(opcode, TRAIT_COMMUTES))
        return word_binary(selector, opcode, right, left);
    switch (opcode) {
    case OP_ADD:
        return sum(selector, left, right);
    case OP_SUB:
        return difference(selector, left, right);
    case OP_MUL:
        return product(selector, left, right);
    case OP_SHL:
    case OP_SHR:
    case OP_USHR:
        return shift(selector, opcode, left, right);
    default:
        return bitwise(selector, opcode, left, right);
    }
}

Word word_with(Selector *selector, Opcode opcode, Word left, int64_t right)
{
    return word_binary(selector, opcode, left, constant_word(right));
}
