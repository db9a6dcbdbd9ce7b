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

/* Unlike tolower(), it asks no locale. It spoils what is no letter, but makes no letter of that. */
static char folded(char character)
{
    return (char)(character | ('a' ^ 'A'));
}

static unsigned take_base(const char **next, const char *end)
{
    if (end - *next > 1 && **next == '0' && folded((*next)[1]) == 'x')
        ++*next;
    if (*next == end)
        return 10;
    char mark = **next;
    unsigned base = mark == '$' || folded(mark) == 'x' ? 16
                    : mark == '&'                      ? 8
                    : mark == '%'                      ? 2
                                                       : 10;
    *next += base != 10;
    return base;
}

/* Greater than any base, for what is no digit. */
static unsigned digit_value(char character)
{
    if (character >= '0' && character <= '9')
        return (unsigned)(character - '0');
    char letter = folded(character);
    return letter >= 'a' && letter <= 'f' ? (unsigned)(letter - 'a') + 10 : UINT8_MAX;
}

/* In any base but ten the digits may give all 64 bits. `*fault` is as that of a Word. */
static int64_t parse_integer(const char *text, size_t length, bool is_unsigned, int32_t *fault)
{
    const char *next = text, *end = text + (length < LONGEST_WORD ? length : LONGEST_WORD);
    while (next < end && (*next == ' ' || *next == '\t'))
        next++;
    bool is_negative = next < end && *next == '-';
    next += is_negative || (next < end && *next == '+');
    unsigned base = take_base(&next, end);
    uint64_t limit = is_unsigned || base != 10 ? UINT64_MAX : (uint64_t)INT64_MAX + is_negative,
             value = 0;
    do {
        unsigned digit = next < end ? digit_value(*next) : base;
        if (digit >= base || (is_negative && is_unsigned) ||
            __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value) || value > limit) {
            *fault = (int32_t)(next - text) + 1;
            return 0;
        }
    } while (++next < end);
    *fault = 0;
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
    int32_t fault;
    return parse_integer(length > 0 ? bytes : "", length, is_unsigned, &fault);
}

int32_t vpc_integer_fault(const void *bytes, size_t length, int32_t is_unsigned)
{
    int32_t fault;
    (void)parse_integer(length > 0 ? bytes : "", length, is_unsigned, &fault);
    return fault;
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

static void skip_blanks(File *file, bool crosses_lines)
{
    for (int byte;
         (byte = peek(file)) != NO_BYTE && byte <= ' ' && (crosses_lines || !ends_line(byte));)
        file->position++;
}

void vpc_scan_blanks(int32_t handle, int32_t crosses_lines)
{
    skip_blanks(vpc_usable_file(handle, FILE_READING), crosses_lines);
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

static void scan_word(int32_t handle, Word *word)
{
    File *file = vpc_usable_file(handle, FILE_READING);
    skip_blanks(file, true);
    size_t length = 0;
    for (int byte; length < LONGEST_WORD && (byte = peek(file)) > ' '; file->position++)
        word->text[length++] = (char)byte;
    word->text[length] = '\0';
    word->length = length;
    word->fault = 0;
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
    Word word;
    scan_word(handle, &word);
    int64_t value = parse_integer(word.text, word.length, is_unsigned, &word.fault);
    judge_word(handle, &word, "an integer");
    return value;
}

double vpc_scan_real(int32_t handle)
{
    Word word;
    scan_word(handle, &word);
    double value = parse_real(&word);
    judge_word(handle, &word, "a real number");
    return value;
}

void vpc_scan_extended(int32_t handle, void *real, size_t size)
{
    Word word;
    scan_word(handle, &word);
    parse_extended(&word, real, size);
    judge_word(handle, &word, "a real number");
}
