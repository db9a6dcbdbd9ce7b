/* Reading text and converting numerals as Free Pascal does. Line ends are ordinary characters, and
 * the end of the file is no error: it gives chr(26), empty strings and zeros. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/internal.h"

enum { LONGEST_WORD = 255, END_MARK = 26 };

/* ---- Numerals ---- */

/* The text is ended by a zero byte. `fault` is 0, or the position from 1 of the first character
 * that does not belong. */
typedef struct {
    char text[LONGEST_WORD + 1];
    size_t length;
    int32_t fault;
} Word;

static Word *fill_word(Word *word, const void *bytes, size_t length)
{
    word->length = length < LONGEST_WORD ? length : LONGEST_WORD;
    word->fault = 0;
    if (length > 0)
        memcpy(word->text, bytes, word->length);
    word->text[word->length] = '\0';
    return word;
}

static unsigned take_base(const char **next)
{
    if (**next == '0' && tolower((unsigned char)(*next)[1]) == 'x')
        ++*next;
    unsigned base = **next == '$' || tolower((unsigned char)**next) == 'x' ? 16
                    : **next == '&'                                        ? 8
                    : **next == '%'                                        ? 2
                                                                           : 10;
    *next += base != 10;
    return base;
}

/* Greater than any base, for what is no digit. */
static unsigned digit_value(int character)
{
    if (isdigit(character))
        return (unsigned)(character - '0');
    return isxdigit(character) ? (unsigned)(tolower(character) - 'a') + 10 : UINT8_MAX;
}

/* In any base but ten the digits may give all 64 bits. */
static int64_t parse_integer(Word *word, bool is_unsigned)
{
    const char *next = word->text + strspn(word->text, " \t"), *end = word->text + word->length;
    bool is_negative = *next == '-' && !is_unsigned;
    next += is_negative || *next == '+';
    unsigned base = take_base(&next);
    uint64_t limit = is_unsigned || base != 10 ? UINT64_MAX : (uint64_t)INT64_MAX + is_negative,
             value = 0;
    do {
        unsigned digit = digit_value((unsigned char)*next);
        if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value) || value > limit) {
            word->fault = (int32_t)(next - word->text) + 1;
            return 0;
        }
    } while (++next < end);
    return (int64_t)(is_negative ? -value : value);
}

static bool is_real(Word *word)
{
    static const char DIGITS[] = "0123456789";
    const char *next = word->text + strspn(word->text, " \t");
    next += *next == '+' || *next == '-';
    if (strcasecmp(next, "inf") == 0 || strcasecmp(next, "nan") == 0)
        return true;
    const char *start = next;
    next += strspn(next, DIGITS);
    if (*next == '.')
        next += 1 + strspn(next + 1, DIGITS);
    bool is_complete = next > start;
    if (is_complete && tolower((unsigned char)*next) == 'e') {
        next += 1 + (next[1] == '+' || next[1] == '-');
        is_complete = isdigit((unsigned char)*next);
        next += strspn(next, DIGITS);
    }
    if (is_complete && next == word->text + word->length)
        return true;
    word->fault = (int32_t)(next - word->text) + 1;
    return false;
}

static double parse_real(Word *word)
{
    return is_real(word) ? strtod(word->text, NULL) : 0;
}

static void parse_extended(Word *word, void *real, size_t size)
{
    long double value = is_real(word) ? strtold(word->text, NULL) : 0;
    memcpy(real, &value, size);
}

int64_t vpc_integer_value(const void *bytes, size_t length, int32_t is_unsigned)
{
    Word word;
    return parse_integer(fill_word(&word, bytes, length), is_unsigned);
}

int32_t vpc_integer_fault(const void *bytes, size_t length, int32_t is_unsigned)
{
    Word word;
    (void)parse_integer(fill_word(&word, bytes, length), is_unsigned);
    return word.fault;
}

double vpc_real_value(const void *bytes, size_t length)
{
    Word word;
    return parse_real(fill_word(&word, bytes, length));
}

void vpc_extended_value(const void *bytes, size_t length, void *real, size_t size)
{
    Word word;
    parse_extended(fill_word(&word, bytes, length), real, size);
}

int32_t vpc_real_fault(const void *bytes, size_t length)
{
    Word word;
    (void)is_real(fill_word(&word, bytes, length));
    return word.fault;
}

/* ---- Files ---- */

static int peek(File *file)
{
    return file ? vpc_stream_peek(file) : NO_BYTE;
}

static bool ends_line(int byte)
{
    return byte == NO_BYTE || byte == '\n' || byte == '\r';
}

/* Less than a whole record is as good as nothing. */
bool vpc_scan_at_end(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    if (peek(file) == NO_BYTE)
        return true;
    return file->limit - file->position < file->stride && file->origin == FILE_NAMED &&
           vpc_file_position(handle) >= vpc_file_size(handle);
}

bool vpc_scan_at_line_end(int32_t handle)
{
    return ends_line(peek(vpc_usable_file(handle, FILE_READING)));
}

void vpc_scan_blanks(int32_t handle, int32_t crosses_lines)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    for (int byte;
         (byte = peek(file)) != NO_BYTE && byte <= ' ' && (crosses_lines || !ends_line(byte));)
        file->position++;
}

int32_t vpc_scan_char(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    return peek(file) == NO_BYTE ? END_MARK : file->bytes[file->position++];
}

int32_t vpc_scan_text(int32_t handle, void *bytes, size_t length)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    size_t count = 0;
    while (count < length && !ends_line(peek(file)))
        ((unsigned char *)bytes)[count++] = file->bytes[file->position++];
    return (int32_t)count;
}

void vpc_scan_line_end(int32_t handle)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    while (!ends_line(peek(file)))
        file->position++;
    if (peek(file) == '\r')
        file->position++;
    if (peek(file) == '\n')
        file->position++;
}

static Word scan_word(int32_t handle)
{
    vpc_scan_blanks(handle, true);
    File *file = vpc_usable_file(handle, FILE_READING);
    Word word = {0};
    while (word.length < LONGEST_WORD && peek(file) > ' ')
        word.text[word.length++] = (char)file->bytes[file->position++];
    return word;
}

static void judge_word(int32_t handle, const Word *word, const char *expected)
{
    if (!word->fault || word->length == 0)
        return;
    char cause[2 * LONGEST_WORD];
    (void)snprintf(cause, sizeof cause, "'%s' is not %s", word->text, expected);
    vpc_file_fault(vpc_file(handle), FAULT_BAD_NUMBER, cause);
}

int64_t vpc_scan_integer(int32_t handle, int32_t is_unsigned)
{
    Word word = scan_word(handle);
    int64_t value = parse_integer(&word, is_unsigned);
    judge_word(handle, &word, "an integer");
    return value;
}

double vpc_scan_real(int32_t handle)
{
    Word word = scan_word(handle);
    double value = parse_real(&word);
    judge_word(handle, &word, "a real number");
    return value;
}

void vpc_scan_extended(int32_t handle, void *real, size_t size)
{
    Word word = scan_word(handle);
    parse_extended(&word, real, size);
    judge_word(handle, &word, "a real number");
}
