/* Reading characters, lines and numbers from a text file.
 *
 * Nothing looks at a character before the program needs it, so a program at a terminal never waits
 * for a line that it has not asked for yet.
 */
#include <math.h>
#include <stdlib.h>

#include "runtime/internal.h"

enum { LONGEST_NUMBER = 2000, LONGEST_QUOTATION = 40 };

/* The characters of a number, as they are consumed. */
typedef struct {
    File *file;
    const char *expected;
    size_t length;
    char text[LONGEST_NUMBER + LONGEST_QUOTATION + 1];
} Numeral;

/* ---- Characters and lines ---- */

bool vpc_at_line_end(int32_t handle)
{
    File *file = vpc_file_in_mode(handle, FILE_READING);
    int byte = vpc_stream_peek(file);
    if (byte == NO_BYTE)
        vpc_fail("eoln at the end of file '%s'", file->name);
    return byte == '\n';
}

int32_t vpc_peek_char(int32_t handle, int32_t buffer)
{
    File *file = vpc_file_to_inspect(handle);
    if (file->mode != FILE_READING || file->buffer_is_filled)
        return buffer;
    int byte = vpc_stream_peek(file);
    if (byte == NO_BYTE)
        return buffer;
    file->buffer_is_filled = true;
    return byte == '\n' ? ' ' : byte;
}

int32_t vpc_read_char(int32_t handle, int32_t buffer)
{
    File *file = vpc_file_in_mode(handle, FILE_READING);
    int byte = vpc_stream_require(file);
    file->position++;
    if (!file->buffer_is_filled)
        return byte == '\n' ? ' ' : byte;
    file->buffer_is_filled = false;
    return buffer;
}

void vpc_read_line(int32_t handle)
{
    File *file = vpc_file_in_mode(handle, FILE_READING);
    file->buffer_is_filled = false;
    while (vpc_stream_require(file) != '\n')
        file->position++;
    file->position++;
}

/* ---- Numbers ---- */

static bool is_blank(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_digit(int byte)
{
    return byte >= '0' && byte <= '9';
}

static void consume(Numeral *numeral)
{
    numeral->text[numeral->length++] = (char)numeral->file->bytes[numeral->file->position++];
}

/* Quotes the rest of the word too, with a question mark for each control character. */
static _Noreturn void reject(Numeral *numeral, const char *fault)
{
    while (numeral->length <= LONGEST_QUOTATION) {
        int byte = vpc_stream_peek(numeral->file);
        if (byte == NO_BYTE || is_blank(byte))
            break;
        consume(numeral);
        if (byte < ' ')
            numeral->text[numeral->length - 1] = '?';
    }
    bool is_cut = numeral->length > LONGEST_QUOTATION;
    vpc_fail("'%.*s%s' in file '%s' is %s %s", is_cut ? LONGEST_QUOTATION : (int)numeral->length,
             numeral->text, is_cut ? "..." : "", numeral->file->name, fault, numeral->expected);
}

static bool accept(Numeral *numeral, char one, char other)
{
    int byte = vpc_stream_peek(numeral->file);
    if (byte != one && byte != other)
        return false;
    consume(numeral);
    return true;
}

static void expect_digits(Numeral *numeral)
{
    if (!is_digit(vpc_stream_peek(numeral->file)))
        reject(numeral, "not");
    do {
        if (numeral->length >= LONGEST_NUMBER)
            reject(numeral, "too long for");
        consume(numeral);
    } while (is_digit(vpc_stream_peek(numeral->file)));
}

/* Consumes the blanks and the sign. */
static void start_numeral(Numeral *numeral, int32_t handle, const char *expected)
{
    File *file = vpc_file_in_mode(handle, FILE_READING);
    file->buffer_is_filled = false;
    while (is_blank(vpc_stream_require(file)))
        file->position++;

    numeral->file = file;
    numeral->expected = expected;
    numeral->length = 0;
    (void)accept(numeral, '+', '-');
}

int32_t vpc_read_integer(int32_t handle)
{
    Numeral numeral;
    start_numeral(&numeral, handle, "an integer");
    expect_digits(&numeral);

    bool is_negative = numeral.text[0] == '-';
    int64_t magnitude = 0;
    for (size_t index = is_digit(numeral.text[0]) ? 0 : 1; index < numeral.length; index++) {
        magnitude = magnitude * 10 + (numeral.text[index] - '0');
        if (magnitude > (int64_t)INT32_MAX + is_negative)
            reject(&numeral, "too large for");
    }
    return (int32_t)(is_negative ? -magnitude : magnitude);
}

/* Data that Fortran wrote has `5.` and `.5`. A point that directly follows a digit starts no
 * number, though: it is the rest of 1.2.3, or of a real that was read as an integer. */
static void expect_mantissa(Numeral *numeral)
{
    File *file = numeral->file;
    if (vpc_stream_peek(file) == '.' && !is_digit(vpc_stream_last_read(file))) {
        consume(numeral);
        expect_digits(numeral);
        return;
    }
    expect_digits(numeral);
    if (!accept(numeral, '.', '.'))
        return;
    int next = vpc_stream_peek(file);
    if (!is_blank(next) && next != ',' && next != 'e' && next != 'E')
        expect_digits(numeral);
}

double vpc_read_real(int32_t handle)
{
    Numeral numeral;
    start_numeral(&numeral, handle, "a real number");
    expect_mantissa(&numeral);
    if (accept(&numeral, 'e', 'E')) {
        (void)accept(&numeral, '+', '-');
        expect_digits(&numeral);
    }

    numeral.text[numeral.length] = '\0';
    double value = strtod(numeral.text, NULL);
    if (isinf(value))
        reject(&numeral, "too large for");
    return value;
}
