/* Integer arithmetic of every width. An i64 is two words, which are allocated each by itself. */
#include "targets/s3800/generate/scalar/selector.h"

/* After a logical addition, and after a logical subtraction. */
enum { IF_NO_CARRY = IF_EQUAL | IF_LOW, IF_NO_BORROW = IF_HIGH | IF_UNORDERED };

Datum extended_word(Selector *selector, Word word)
{
    return (Datum){.low = word, .high = word_sign(selector, word), .is_extended = true};
}

Word unsigned_word(Selector *selector, Type type, Datum datum)
{
    if (datum.byte)
        return register_word(datum.byte);
    if (type != TYPE_I8 && type != TYPE_I16)
        return datum.low;
    return word_with(selector, OP_AND, datum.low, (int64_t)unsigned_integer(type, -1));
}

Datum narrowed_word(Selector *selector, Type type, Word word)
{
    if (type != TYPE_I8 && type != TYPE_I16)
        return (Datum){.low = word};
    int64_t spare = WORD_BITS - (int64_t)type_bits(type);
    return (Datum){
        .low = word_with(selector, OP_SHR, word_with(selector, OP_SHL, word, spare), spare)};
}

static Datum wide_sum(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    Word high = word_binary(selector, opcode, left.high, right.high);
    if (word_is(right.low, 0))
        return (Datum){.low = left.low, .high = high};

    Datum result = copy_of_datum(selector, TYPE_I64, (Datum){.low = left.low, .high = high});
    Label *done = label_create(&selector->at);
    bool adds = opcode == OP_ADD;
    put_with_word(selector, adds ? INSTRUCTION_ALR : INSTRUCTION_SLR, updating(result.low.reg),
                  right.low);
    add_branch(&selector->at, (Condition)(adds ? IF_NO_CARRY : IF_NO_BORROW), done);
    put_with_word(selector, adds ? INSTRUCTION_AR : INSTRUCTION_SR, updating(result.high.reg),
                  constant_word(1));
    add_label(&selector->at, done);
    return result;
}

static Datum from_pair(Selector *selector)
{
    return copy_of_datum(selector, TYPE_I64,
                         (Datum){.low.reg = general(selector, ODD_REGISTER),
                                 .high.reg = general(selector, EVEN_REGISTER)});
}

/* What the high word holds beyond the sign of the low one. */
static Word excess(Selector *selector, Datum datum)
{
    return datum.is_extended
               ? constant_word(0)
               : word_binary(selector, OP_SUB, datum.high, word_sign(selector, datum.low));
}

/* The machine multiplies signed words, so each factor is taken as one of those plus an excess. */
static Datum wide_product(Selector *selector, Datum left, Datum right)
{
    Word first = word_binary(selector, OP_MUL, excess(selector, left), right.low);
    Word second = word_binary(selector, OP_MUL, left.low, excess(selector, right));
    Word cross = word_binary(selector, OP_ADD, first, second);

    Register *factor = word_register(selector, right.low);
    move_word(selector, general(selector, ODD_REGISTER), left.low);
    PUT(selector, INSTRUCTION_MR, updating(general(selector, EVEN_REGISTER)), reading(factor));
    Datum result = from_pair(selector);
    result.high = word_binary(selector, OP_ADD, result.high, cross);
    return result;
}

/* The machine takes the count modulo 64, as the IR does. */
static Datum wide_shift(Selector *selector, Opcode opcode, Datum left, Word count)
{
    Place places = {.base = count.reg, .displacement = count.offset & (2 * WORD_BITS - 1)};
    Register *high = word_register(selector, left.high), *low = word_register(selector, left.low);
    add_copy(&selector->at, general(selector, EVEN_REGISTER), high);
    add_copy(&selector->at, general(selector, ODD_REGISTER), low);
    Mnemonic mnemonic = opcode == OP_SHL   ? INSTRUCTION_SLDL
                        : opcode == OP_SHR ? INSTRUCTION_SRDA
                                           : INSTRUCTION_SRDL;
    PUT(selector, mnemonic, updating(general(selector, EVEN_REGISTER)), addressing(places));
    return from_pair(selector);
}

static Datum wide_bitwise(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    Datum result = {.low = word_binary(selector, opcode, left.low, right.low)};
    result.high = word_binary(selector, opcode, left.high, right.high);
    result.is_extended = left.is_extended && right.is_extended;
    return result;
}

static Datum wide_arithmetic(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    switch (opcode) {
    case OP_ADD:
    case OP_SUB:
        return wide_sum(selector, opcode, left, right);
    case OP_MUL:
        return wide_product(selector, left, right);
    case OP_NEG:
        return wide_sum(selector, OP_SUB, integer_datum(0), left);
    case OP_ABS: {
        Word sign = word_sign(selector, left.high);
        Datum signs = {.low = sign, .high = sign};
        return wide_sum(selector, OP_SUB, wide_bitwise(selector, OP_XOR, left, signs), signs);
    }
    case OP_SHL:
    case OP_SHR:
    case OP_USHR:
        return wide_shift(selector, opcode, left, right.low);
    default:
        return wide_bitwise(selector, opcode, left, right);
    }
}

static Word word_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right)
{
    if (opcode == OP_NEG)
        return word_negation(selector, left.low);
    if (opcode == OP_ABS)
        return word_magnitude(selector, left.low);
    if (type != TYPE_I32 && (opcode == OP_SHL || opcode == OP_SHR || opcode == OP_USHR))
        right.low = word_with(selector, OP_AND, right.low, type_bits(type) - 1);
    Word first = opcode == OP_USHR ? unsigned_word(selector, type, left) : left.low;
    return word_binary(selector, opcode, first, right.low);
}

Datum integer_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right)
{
    switch (opcode) {
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return integer_division(selector, opcode, type, left, right);
    case OP_NOT:
        return integer_arithmetic(selector, OP_XOR, type, left,
                                  integer_datum(type == TYPE_MASK ? 1 : -1));
    default:
        break;
    }
    if (type == TYPE_I64)
        return wide_arithmetic(selector, opcode, left, right);
    Word word = word_arithmetic(selector, opcode, type, left, right);
    bool stays_in_range =
        opcode == OP_AND || opcode == OP_OR || opcode == OP_XOR || opcode == OP_SHR;
    return stays_in_range ? (Datum){.low = word} : narrowed_word(selector, type, word);
}
