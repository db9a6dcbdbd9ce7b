/* Numbers and strings in the formats of Free Pascal, for `write` and `Str`. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime/internal.h"

enum { LONGEST_TEXT = 255, MOST_DECIMALS = 216, NUMBER_FRAME = 4 /* two signs, the point and E */ };

typedef struct {
    char bytes[LONGEST_TEXT + 1];
    int length;
} Numeral;

/* By the size of the type: how many significant digits are shown, and how many of the exponent. */
static const struct {
    int digits, exponent_digits;
} PRECISIONS[] = {[4] = {10, 2}, [8] = {17, 3}, [10] = {21, 4}};

static void add_char(Numeral *numeral, char character)
{
    numeral->bytes[numeral->length++] = character;
}

static void add_digits(Numeral *numeral, const Decimal *decimal, int first, int count)
{
    for (int index = first; index < first + count; index++)
        add_char(numeral,
                 (char)(index >= 0 && index < decimal->count ? decimal->digits[index] : '0'));
}

/* Returns false if the text would be too long. */
static bool spell_fixed(Numeral *numeral, Decimal decimal, bool is_negative, int decimals)
{
    vpc_decimal_round_loosely(&decimal, decimal.point + decimals);
    int whole_digits = decimal.count > 0 && decimal.point > 0 ? decimal.point : 1;
    if (is_negative + whole_digits + (decimals > 0) + decimals > LONGEST_TEXT)
        return false;
    if (is_negative)
        add_char(numeral, '-');
    add_digits(numeral, &decimal, decimal.point - whole_digits, whole_digits);
    if (decimals > 0)
        add_char(numeral, '.');
    add_digits(numeral, &decimal, decimal.point, decimals);
    return true;
}

static void spell_floating(Numeral *numeral, Decimal decimal, bool is_negative, int digits,
                           int exponent_digits)
{
    vpc_decimal_round_loosely(&decimal, digits);
    add_char(numeral, is_negative ? '-' : ' ');
    add_digits(numeral, &decimal, 0, 1);
    add_char(numeral, '.');
    add_digits(numeral, &decimal, 1, digits - 1);
    numeral->length +=
        snprintf(numeral->bytes + numeral->length, sizeof numeral->bytes - (size_t)numeral->length,
                 "E%+0*d", exponent_digits + 1, decimal.count > 0 ? decimal.point - 1 : 0);
}

static void align(Numeral *numeral, int width)
{
    int blanks = (width < LONGEST_TEXT ? width : LONGEST_TEXT) - numeral->length;
    if (blanks <= 0)
        return;
    memmove(numeral->bytes + blanks, numeral->bytes, (size_t)numeral->length);
    memset(numeral->bytes, ' ', (size_t)blanks);
    numeral->length += blanks;
}

/* Only `known_digits` of the value are significant; the rest show as zeros. */
static Numeral spell_real(long double value, int known_digits, int32_t width, int32_t decimals,
                          int32_t size)
{
    Numeral numeral = {0};
    int most = PRECISIONS[size].digits, exponent_digits = PRECISIONS[size].exponent_digits;
    if (width <= VPC_NO_WIDTH)
        width = NUMBER_FRAME + most + exponent_digits;
    width = width > 0 ? width : 0;
    if (isfinite(value)) {
        Decimal decimal;
        vpc_decimal_expand_to(&decimal, value, most < known_digits ? most : known_digits);
        int digits = width - NUMBER_FRAME - exponent_digits;
        if (decimals < 0 || !spell_fixed(&numeral, decimal, signbit(value),
                                         decimals < MOST_DECIMALS ? decimals : MOST_DECIMALS))
            spell_floating(&numeral, decimal, signbit(value),
                           digits < 2      ? 2
                           : digits < most ? digits
                                           : most,
                           exponent_digits);
    } else {
        numeral.length = snprintf(numeral.bytes, sizeof numeral.bytes, "%s",
                                  isnan(value) ? "Nan"
                                  : value > 0  ? "+Inf"
                                               : "-Inf");
    }
    align(&numeral, width);
    return numeral;
}

static int32_t store_numeral(void *bytes, size_t length, Numeral numeral)
{
    length = length < (size_t)numeral.length ? length : (size_t)numeral.length;
    memcpy(bytes, numeral.bytes, length);
    return (int32_t)length;
}

int32_t vpc_spell_real(void *bytes, size_t length, double value, int32_t width, int32_t decimals,
                       int32_t size)
{
    return store_numeral(bytes, length, spell_real(value, DBL_DECIMAL_DIG, width, decimals, size));
}

int32_t vpc_spell_extended(void *bytes, size_t length, const void *real, size_t size, int32_t width,
                           int32_t decimals)
{
    long double value = 0;
    memcpy(&value, real, size);
    return store_numeral(bytes, length,
                         spell_real(value, LDBL_DECIMAL_DIG, width, decimals, (int32_t)size));
}

void vpc_print_text(int32_t handle, const void *bytes, size_t length, int32_t width)
{
    File *file = vpc_usable_file(handle, FILE_WRITING);
    if (!file)
        return;
    vpc_stream_repeat(file, ' ', (int64_t)width - (int64_t)length);
    vpc_stream_write(file, bytes, length);
    if (file->is_terminal)
        vpc_stream_flush(file);
}

void vpc_print_real(int32_t handle, double value, int32_t width, int32_t decimals, int32_t size)
{
    Numeral numeral = spell_real(value, DBL_DECIMAL_DIG, width, decimals, size);
    vpc_print_text(handle, numeral.bytes, (size_t)numeral.length, 0);
}

void vpc_print_unsigned(int32_t handle, int64_t bits, int32_t width)
{
    char text[sizeof "18446744073709551615"];
    vpc_print_text(handle, text, (size_t)snprintf(text, sizeof text, "%" PRIu64, (uint64_t)bits),
                   width);
}
