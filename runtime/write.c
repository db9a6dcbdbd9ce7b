/* Writing to a text file, in the formats of ISO 7185, 6.9.3. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/internal.h"

/* The sign, the first digit, the point and an exponent such as e+000. */
enum { FLOATING_FRAME = 8 };

static void put_char(File *file, char character)
{
    if (file->position < file->capacity)
        file->bytes[file->position++] = (unsigned char)character;
    else
        vpc_stream_write(file, &character, 1);
}

static void pad(File *file, int64_t length, int32_t width)
{
    if (width > length)
        vpc_stream_repeat(file, ' ', width - length);
}

static void put_aligned(File *file, const void *bytes, size_t length, int32_t width)
{
    pad(file, (int64_t)length, width);
    vpc_stream_write(file, bytes, length);
}

void vpc_write_char(int32_t handle, int32_t character, int32_t width)
{
    File *file = vpc_file_in_mode(handle, FILE_WRITING);
    pad(file, 1, width);
    put_char(file, (char)character);
}

void vpc_write_string(int32_t handle, const void *bytes, size_t length, int32_t width)
{
    if (width >= 0 && (size_t)width < length)
        length = (size_t)width;
    put_aligned(vpc_file_in_mode(handle, FILE_WRITING), bytes, length, width);
}

void vpc_write_boolean(int32_t handle, int32_t value, int32_t width)
{
    const char *word = value ? "true" : "false";
    vpc_write_string(handle, word, strlen(word), width);
}

void vpc_write_integer(int32_t handle, int64_t value, int32_t width)
{
    char text[sizeof "-9223372036854775808"];
    char *start = text + sizeof text;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--start = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (value < 0)
        *--start = '-';
    put_aligned(vpc_file_in_mode(handle, FILE_WRITING), start, (size_t)(text + sizeof text - start),
                width);
}

/* ---- Reals ---- */

static void put_not_finite(File *file, double value, int32_t width)
{
    const char *word = value > 0 ? "+Inf" : "-Inf";
    if (isnan(value))
        word = "Nan";
    put_aligned(file, word, strlen(word), width);
}

/* The `count` digits from position `first`, with zeros on either side of the significant ones. */
static void put_digits(File *file, const Decimal *decimal, int64_t first, int64_t count)
{
    int64_t end = first + count;
    int64_t from = first > 0 ? first : 0;
    int64_t to = end < decimal->count ? end : decimal->count;
    if (from >= to) {
        vpc_stream_repeat(file, '0', count);
        return;
    }
    vpc_stream_repeat(file, '0', from - first);
    vpc_stream_write(file, decimal->digits + from, (size_t)(to - from));
    vpc_stream_repeat(file, '0', end - to);
}

static void put_exponent(File *file, int exponent)
{
    put_char(file, 'e');
    put_char(file, exponent < 0 ? '-' : '+');
    for (int place = 100; place > 0; place /= 10)
        put_char(file, (char)('0' + abs(exponent) / place % 10));
}

void vpc_write_real(int32_t handle, double value, int32_t width)
{
    File *file = vpc_file_in_mode(handle, FILE_WRITING);
    if (!isfinite(value)) {
        put_not_finite(file, value, width);
        return;
    }
    int64_t fraction_digits = width > FLOATING_FRAME ? width - FLOATING_FRAME : 1;
    Decimal decimal;
    vpc_decimal_expand(&decimal, value);
    vpc_decimal_round(&decimal, 1 + fraction_digits);

    put_char(file, value < 0 ? '-' : ' ');
    put_digits(file, &decimal, 0, 1);
    put_char(file, '.');
    put_digits(file, &decimal, 1, fraction_digits);
    put_exponent(file, decimal.count > 0 ? decimal.point - 1 : 0);
}

/* The standard wants at least one fraction digit. Programs that ask for none expect no point
 * either, and those that ask for fewer expect the floating-point form. */
void vpc_write_fixed(int32_t handle, double value, int32_t width, int32_t fraction_digits)
{
    if (fraction_digits < 0 || !isfinite(value)) {
        vpc_write_real(handle, value, width);
        return;
    }
    File *file = vpc_file_in_mode(handle, FILE_WRITING);
    Decimal decimal;
    vpc_decimal_expand(&decimal, value);
    vpc_decimal_round(&decimal, (int64_t)decimal.point + fraction_digits);

    bool has_sign = value < 0 && decimal.count > 0;
    int64_t whole_digits = decimal.point > 0 ? decimal.point : 1;
    pad(file, has_sign + whole_digits + (fraction_digits > 0) + fraction_digits, width);
    if (has_sign)
        put_char(file, '-');
    put_digits(file, &decimal, decimal.point - whole_digits, whole_digits);
    if (fraction_digits > 0)
        put_char(file, '.');
    put_digits(file, &decimal, decimal.point, fraction_digits);
}

/* ---- Lines and pages ---- */

void vpc_write_line(int32_t handle)
{
    File *file = vpc_file_in_mode(handle, FILE_WRITING);
    put_char(file, '\n');
    if (file->is_terminal)
        vpc_stream_flush(file);
}

void vpc_write_page(int32_t handle)
{
    File *file = vpc_file_in_mode(handle, FILE_WRITING);
    int last = vpc_stream_last_written(file);
    if (last != NO_BYTE && last != '\n' && last != '\f')
        vpc_write_line(handle);
    put_char(file, '\f');
}
