/* The decimal digits of a double, and rounding on them.
 *
 * A double is m * 2^e. That is a whole number when e >= 0, and otherwise m * 5^-e with the point
 * moved e places. Either is a product of small factors, worked out in base 10^9. The C library
 * would not do: it rounds halves to even, and Pascal rounds them away from zero.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/internal.h"

enum { LIMB_DIGITS = 9, LIMB_BASE = 1000000000, MANTISSA_BITS = 53 };

enum {
    SIGNIFICANT_DIGITS = 17, /* tell any double from its neighbours */
    TRUSTED_DIGITS = 15,     /* of a decimal number survive its conversion to a double */
};

typedef struct {
    uint32_t limbs[DECIMAL_CAPACITY / LIMB_DIGITS]; /* the least significant first */
    int count;
} Natural;

static void append_limbs(Natural *number, uint64_t value)
{
    for (; value > 0; value /= LIMB_BASE)
        number->limbs[number->count++] = (uint32_t)(value % LIMB_BASE);
}

static void multiply_by_power(Natural *number, uint64_t base, int exponent)
{
    while (exponent > 0) {
        uint64_t factor = 1;
        for (; exponent > 0 && factor <= UINT32_MAX / base; exponent--)
            factor *= base;

        uint64_t carry = 0;
        for (int index = 0; index < number->count; index++) {
            carry += number->limbs[index] * factor;
            number->limbs[index] = (uint32_t)(carry % LIMB_BASE);
            carry /= LIMB_BASE;
        }
        append_limbs(number, carry);
    }
}

static void spell(Decimal *decimal, const Natural *number)
{
    int length = number->count * LIMB_DIGITS;
    char *digit = decimal->digits + length;
    for (int index = 0; index < number->count; index++) {
        uint32_t limb = number->limbs[index];
        for (int place = 0; place < LIMB_DIGITS; place++, limb /= 10)
            *--digit = (char)('0' + limb % 10);
    }

    int zeros = 0;
    while (zeros < length && decimal->digits[zeros] == '0')
        zeros++;
    decimal->count = length - zeros;
    memmove(decimal->digits, decimal->digits + zeros, (size_t)decimal->count);
}

static void cut(Decimal *decimal, int64_t kept_digits, bool goes_up)
{
    decimal->count = kept_digits > 0 ? (int)kept_digits : 0;
    if (!goes_up)
        return;

    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '9')
        decimal->count--;
    if (decimal->count > 0) {
        decimal->digits[decimal->count - 1]++;
    } else {
        decimal->digits[decimal->count++] = '1';
        decimal->point++;
    }
}

/* Whether the digits from `first` are a half but for the error of binary representation: 1.005 is
 * held as 1.0049999999999999. The margin is Free Pascal's, so that both print the same. */
static bool is_nearly_half(const Decimal *decimal, int first)
{
    if (decimal->count <= TRUSTED_DIGITS || first + 1 >= TRUSTED_DIGITS ||
        decimal->digits[first] != '4')
        return false;
    for (int index = first + 1; index < TRUSTED_DIGITS; index++)
        if (decimal->digits[index] != '9')
            return false;
    return decimal->digits[TRUSTED_DIGITS] >= '8';
}

/* Free Pascal's own test of the same, on however many digits it has kept. */
void vpc_decimal_round_loosely(Decimal *decimal, int kept_digits)
{
    if (kept_digits >= decimal->count)
        return;
    int last_but_one = decimal->count - 2;
    bool is_near = kept_digits >= 0 && kept_digits + 1 < last_but_one &&
                   decimal->digits[kept_digits] == '4' && decimal->digits[last_but_one] >= '8';
    for (int index = kept_digits + 1; is_near && index < last_but_one; index++)
        is_near = decimal->digits[index] == '9';
    cut(decimal, kept_digits, is_near || (kept_digits >= 0 && decimal->digits[kept_digits] >= '5'));
}

void vpc_decimal_round(Decimal *decimal, int64_t kept_digits)
{
    if (kept_digits >= decimal->count)
        return;
    cut(decimal, kept_digits,
        kept_digits >= 0 &&
            (decimal->digits[kept_digits] >= '5' || is_nearly_half(decimal, (int)kept_digits)));
}

/* Of the magnitude of a finite value. */
static void expand_exactly(Decimal *decimal, double value)
{
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(value), &exponent), MANTISSA_BITS);
    exponent -= MANTISSA_BITS;
    for (; exponent < 0 && mantissa % 2 == 0; exponent++)
        mantissa /= 2;

    Natural number;
    number.count = 0;
    append_limbs(&number, mantissa);
    multiply_by_power(&number, 2, exponent);
    multiply_by_power(&number, 5, -exponent);
    spell(decimal, &number);
    decimal->point = decimal->count + (exponent < 0 ? exponent : 0);
}

void vpc_decimal_expand(Decimal *decimal, double value)
{
    expand_exactly(decimal, value);
    vpc_decimal_round(decimal, SIGNIFICANT_DIGITS);
}

/* For a value that no double equals, and whose exact digits may run to thousands. */
static void expand_rounded(Decimal *decimal, long double value, int significant_digits)
{
    char *digits = decimal->digits;
    (void)snprintf(digits, sizeof decimal->digits, "%.*Le", significant_digits - 1, fabsl(value));
    decimal->point = (int)strtol(strchr(digits, 'e') + 1, NULL, 10) + 1;
    decimal->count = significant_digits;
    memmove(digits + 1, digits + 2, (size_t)significant_digits - 1);
}

/* Free Pascal's first rounding takes an exact half to the even digit, as the C library does. */
void vpc_decimal_expand_to(Decimal *decimal, long double value, int significant_digits)
{
    if ((double)value == value)
        expand_exactly(decimal, (double)value);
    else
        expand_rounded(decimal, value, significant_digits);
    while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '0')
        decimal->count--;
    if (decimal->count <= significant_digits)
        return;
    const char *rest = decimal->digits + significant_digits;
    bool is_half = *rest == '5' && decimal->count == significant_digits + 1;
    cut(decimal, significant_digits, is_half ? (rest[-1] - '0') % 2 != 0 : *rest >= '5');
}
