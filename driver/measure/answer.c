#include "driver/measure/answer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

static const char DIGITS[] = "0123456789";
static const double RELATIVE_TOLERANCE = 1e-6;

/* How much of a line is quoted before the difference, and in all. */
enum { QUOTED_BEFORE = 24, QUOTED_LENGTH = 60 };

typedef struct {
    double value, last_digit;
    const char *end;
} Real;

/* Takes in the blanks before it, since a sign may come or go within a field's width. */
static bool read_real(const char *text, Real *real)
{
    const char *start = text + strspn(text, " "), *digits = start + (*start == '-');
    const char *point = digits + strspn(digits, DIGITS);
    if (point == digits || *point != '.' || !isdigit((unsigned char)point[1]))
        return false;
    char *end;
    real->value = strtod(start, &end);
    real->end = end;
    size_t places = strspn(point + 1, DIGITS);
    const char *mark = point + 1 + places;
    real->last_digit =
        pow(10, (double)(mark < end ? strtol(mark + 1, NULL, 10) : 0) - (double)places);
    return true;
}

static bool skip_close_reals(const char **given, const char **expected)
{
    Real first, second;
    if (!read_real(*given, &first) || !read_real(*expected, &second) ||
        fabs(first.value - second.value) >
            fmax(RELATIVE_TOLERANCE * fabs(second.value), 1.5 * second.last_digit))
        return false;
    *given = first.end;
    *expected = second.end;
    return true;
}

/* The part of a line around `place`, in quotes. */
static const char *quote(Arena *arena, const Answer *answer, const char *place)
{
    const char *start = place, *end = answer->output + answer->length;
    while (start > answer->output && start[-1] != '\n' && place - start < QUOTED_BEFORE)
        start--;
    if (start == end)
        return "nothing";
    Text text = {.arena = arena};
    text_add(&text, start > answer->output && start[-1] != '\n' ? "'..." : "'");
    const char *next = start;
    for (; next < end && *next != '\n' && next - start < QUOTED_LENGTH; next++)
        text_add_char(&text, iscntrl((unsigned char)*next) ? '?' : *next);
    text_add(&text, next < end && *next != '\n' ? "...'" : "'");
    return text_string(&text);
}

const char *find_difference(Arena *arena, const Answer *given, const Answer *expected,
                            bool allows_rounding)
{
    const char *first = given->output, *first_end = first + given->length;
    const char *second = expected->output, *second_end = second + expected->length;
    size_t line = 1;
    for (char before = '\n'; first < first_end && second < second_end; before = second[-1]) {
        bool starts_number = *second == ' ' || !(isdigit((unsigned char)before) || before == '.');
        if (allows_rounding && starts_number && skip_close_reals(&first, &second))
            continue;
        if (*first != *second)
            break;
        line += *first++ == '\n';
        second++;
    }
    if (first < first_end || second < second_end)
        return arena_format(arena, "line %zu of the output has %s in place of %s", line,
                            quote(arena, given, first), quote(arena, expected, second));
    if (given->status != expected->status)
        return arena_format(arena, "the exit status is %d in place of %d", given->status,
                            expected->status);
    return NULL;
}
