/* Integer division. The machine's own traps on a divisor of 0 and on a quotient that is no signed
 * word, while the IR's is total. What it cannot do goes to a routine of support.s. */
#include "targets/s3800/generate/scalar/selector.h"

static bool gives_quotient(Opcode opcode)
{
    return opcode == OP_DIV || opcode == OP_UDIV;
}

static Word divide_pair(Selector *selector, Opcode opcode, Word left, Word right)
{
    Register *even = general(selector, EVEN_REGISTER), *odd = general(selector, ODD_REGISTER);
    Word divisor = plain_word(selector, right);
    move_word(selector, even, left);
    PUT(selector, opcode == OP_UDIV || opcode == OP_UREM ? INSTRUCTION_SRDL : INSTRUCTION_SRDA,
        updating(even), small_number(WORD_BITS));
    put_with_word(selector, INSTRUCTION_DR, updating(even), divisor);

    Register *result = new_register(selector, FILE_GENERAL);
    add_copy(&selector->at, result, gives_quotient(opcode) ? odd : even);
    return register_word(result);
}

static Word divide_by_power(Selector *selector, Opcode opcode, Word left, int exponent)
{
    int64_t low_bits = (INT64_C(1) << exponent) - 1;
    if (opcode == OP_UDIV)
        return word_with(selector, OP_USHR, left, exponent);
    if (opcode == OP_UREM || opcode == OP_MOD)
        return word_with(selector, OP_AND, left, low_bits);

    Word bias = word_with(selector, OP_AND, word_sign(selector, left), low_bits);
    Word biased = word_binary(selector, OP_ADD, left, bias);
    if (opcode == OP_DIV)
        return word_with(selector, OP_SHR, biased, exponent);
    return word_binary(selector, OP_SUB, left, word_with(selector, OP_AND, biased, ~low_bits));
}

static Datum divide_by_support(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    enum { DIVIDEND, DIVISOR };
    pass_datum(selector, DIVIDEND, TYPE_I64, left);
    pass_datum(selector, DIVISOR, TYPE_I64, right);
    call_support(selector, "vpc.divide");
    return passed_back(selector, gives_quotient(opcode) ? DIVIDEND : DIVISOR, TYPE_I64);
}

/* For the divisors that divide_pair() cannot take: signed, they are 0 and -1. */
static Word divide_by_unusual(Selector *selector, Opcode opcode, Word left, Word right)
{
    if (opcode == OP_UDIV || opcode == OP_UREM)
        return divide_by_support(selector, opcode, (Datum){.low = left}, (Datum){.low = right}).low;
    return opcode == OP_DIV ? word_binary(selector, OP_AND, word_negation(selector, left), right)
                            : constant_word(0);
}

static Word divide_words(Selector *selector, Opcode opcode, Word left, Word right)
{
    bool is_signed = opcode != OP_UDIV && opcode != OP_UREM;
    if (!right.reg) {
        bool is_usual = right.offset > 1 || (is_signed && right.offset < -1);
        return (is_usual ? divide_pair : divide_by_unusual)(selector, opcode, left, right);
    }

    Register *result = new_register(selector, FILE_GENERAL);
    Label *unusual = label_create(&selector->at), *done = label_create(&selector->at);
    if (is_signed)
        branch_on_words(selector, OP_ULE, word_with(selector, OP_ADD, right, 1), constant_word(1),
                        unusual);
    else
        branch_on_words(selector, OP_LE, right, constant_word(1), unusual);
    begin_scope(selector);
    move_word(selector, result, divide_pair(selector, opcode, left, right));
    end_scope(selector);
    add_branch(&selector->at, IF_ALWAYS, done);

    add_label(&selector->at, unusual);
    begin_scope(selector);
    move_word(selector, result, divide_by_unusual(selector, opcode, left, right));
    end_scope(selector);
    add_label(&selector->at, done);
    return register_word(result);
}

static Word word_division(Selector *selector, Opcode opcode, Word left, Word right)
{
    if (word_exponent(right) >= 0)
        return divide_by_power(selector, opcode, left, word_exponent(right));
    Word result = divide_words(selector, opcode, left, right);
    if (opcode != OP_MOD)
        return result;
    Word sign = word_sign(selector, result);
    return word_binary(selector, OP_ADD, result, word_binary(selector, OP_AND, sign, right));
}

static Datum wide(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    return integer_arithmetic(selector, opcode, TYPE_I64, left, right);
}

/* All ones if the word is negative, else zero. */
static Datum wide_sign(Selector *selector, Word high)
{
    Word sign = word_sign(selector, high);
    return (Datum){.low = sign, .high = sign, .is_extended = true};
}

static Datum divide_magnitudes(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    int exponent = word_is(right.high, 0) ? word_exponent(right.low) : -1;
    if (exponent < 0)
        return divide_by_support(selector, opcode, left, right);
    if (gives_quotient(opcode))
        return wide(selector, OP_USHR, left, integer_datum(exponent));
    return wide(selector, OP_AND, left, integer_datum(right.low.offset - 1));
}

static Datum wide_division(Selector *selector, Opcode opcode, Datum left, Datum right)
{
    if (opcode == OP_UDIV || opcode == OP_UREM)
        return divide_magnitudes(selector, opcode, left, right);
    if (left.is_extended && right.is_extended && !right.low.reg && right.low.offset > 0)
        return extended_word(selector, word_division(selector, opcode, left.low, right.low));

    Datum dividend = wide(selector, OP_ABS, left, left);
    Datum divisor = wide(selector, OP_ABS, right, right);
    Datum magnitude = divide_magnitudes(selector, opcode, dividend, divisor);
    Datum sign =
        wide_sign(selector, opcode == OP_DIV ? word_binary(selector, OP_XOR, left.high, right.high)
                                             : left.high);
    Datum result = wide(selector, OP_SUB, wide(selector, OP_XOR, magnitude, sign), sign);
    if (opcode != OP_MOD)
        return result;
    return wide(selector, OP_ADD, result,
                wide(selector, OP_AND, wide_sign(selector, result.high), right));
}

Datum integer_division(Selector *selector, Opcode opcode, Type type, Datum left, Datum right)
{
    if (type == TYPE_I64)
        return wide_division(selector, opcode, left, right);
    if (opcode == OP_UDIV || opcode == OP_UREM) {
        left.low = unsigned_word(selector, type, left);
        right.low = unsigned_word(selector, type, right);
    }
    return narrowed_word(selector, type, word_division(selector, opcode, left.low, right.low));
}
