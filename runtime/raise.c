/* The message of a failed check: its template, with the values put in. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/runtime.h"

enum { VALUE_COUNT = 3, SHOWN_SIZE = 128, MESSAGE_SIZE = 1024 };

/* With the fewest digits that tell the value from its neighbours. */
static void show_real(char *shown, int64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    if (value != value) {
        (void)snprintf(shown, SHOWN_SIZE, "NaN");
        return;
    }
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(shown, SHOWN_SIZE, "%.*g", digits, value);
        if (strtod(shown, NULL) == value)
            return;
    }
}

static void show_char(char *shown, int64_t code)
{
    if (code >= ' ' && code <= '~' && code != '\'')
        (void)snprintf(shown, SHOWN_SIZE, "'%c'", (char)code);
    else
        (void)snprintf(shown, SHOWN_SIZE, "chr(%" PRId64 ")", code);
}

/* `names` are separated by commas and end at a brace. With too few, `shown` stays as it is. */
static void show_name(char *shown, int64_t ordinal, const char *names)
{
    for (int64_t index = 0; index <= ordinal; index++) {
        size_t length = strcspn(names, ",}");
        if (index == ordinal)
            (void)snprintf(shown, SHOWN_SIZE, "%.*s", (int)length, names);
        if (names[length] != ',')
            return;
        names += length + 1;
    }
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Returns what follows the placeholder at `text`, or NULL if there is none. */
static const char *show_placeholder(char *shown, const char *text, const int64_t *values)
{
    if (text[0] != '{' || text[1] < '0' || text[1] >= '0' + VALUE_COUNT || !strchr(text, '}'))
        return NULL;

    int64_t value = values[text[1] - '0'];
    const char *suffix = text + 2;
    (void)snprintf(shown, SHOWN_SIZE, "%" PRId64, value);
    if (starts_with(suffix, ":real}"))
        show_real(shown, value);
    else if (starts_with(suffix, ":char}"))
        show_char(shown, value);
    else if (*suffix == '=')
        show_name(shown, value, suffix + 1);
    else if (*suffix != '}')
        return NULL;
    return strchr(suffix, '}') + 1;
}

void vpc_raise(const char *pattern, int64_t a, int64_t b, int64_t c)
{
    const int64_t values[VALUE_COUNT] = {a, b, c};
    char message[MESSAGE_SIZE + SHOWN_SIZE];
    size_t length = 0;

    while (*pattern && length < MESSAGE_SIZE) {
        const char *rest = show_placeholder(message + length, pattern, values);
        if (rest) {
            length += strlen(message + length);
            pattern = rest;
        } else {
            message[length++] = *pattern;
            pattern += starts_with(pattern, "{{") ? 2 : 1;
        }
    }
    vpc_fail("%.*s", (int)length, message);
}
