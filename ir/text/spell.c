#include "ir/text/spell.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The scope's own count for the identifier, which starts where that of the outer scopes stands. */
static size_t *find_count(Arena *arena, NameScope *scope, const char *identifier)
{
    size_t length = strlen(identifier);
    size_t *count = dictionary_get(&scope->counts, identifier, length);
    if (count)
        return count;

    const size_t *inherited = NULL;
    for (const NameScope *outer = scope->outer; outer && !inherited; outer = outer->outer)
        inherited = dictionary_get(&outer->counts, identifier, length);
    count = NEW(arena, size_t);
    *count = inherited ? *inherited : 0;
    dictionary_put(arena, &scope->counts, identifier, length, count);
    return count;
}

const char *spell_new_name(Arena *arena, NameScope *scope, Sigil sigil, const char *identifier)
{
    size_t number = (*find_count(arena, scope, identifier ? identifier : ""))++;
    if (!identifier)
        return arena_format(arena, "%c%zu", (char)sigil, number);
    if (number == 0)
        return arena_format(arena, "%c%s", (char)sigil, identifier);
    return arena_format(arena, "%c%s.%zu", (char)sigil, identifier, number);
}

/* With no more digits than it takes to read the same bits back, beyond those that the type always
 * holds. */
static void spell_finite(Text *text, Type type, double real)
{
    char digits[64];
    int precision = type == TYPE_F32 ? FLT_DIG : DBL_DIG;
    do
        (void)snprintf(digits, sizeof digits, "%.*g", precision++, real);
    while (precision <= DBL_DECIMAL_DIG &&
           (type == TYPE_F32 ? strtof(digits, NULL) : strtod(digits, NULL)) != real);
    text_format(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void spell_real(Text *text, Type type, Scalar constant)
{
    if (isfinite(constant.real)) {
        spell_finite(text, type, constant.real);
        return;
    }
    uint64_t fraction = (uint64_t)constant.integer & NAN_FRACTION_MASK;
    text_format(text, "%s%s", signbit(constant.real) ? "-" : "", fraction ? "nan" : "inf");
    if (fraction && fraction != NAN_QUIET_BIT)
        text_format(text, "(%" PRIu64 ")", fraction);
}

void spell_constant(Text *text, Type type, Scalar constant)
{
    if (type == TYPE_MASK || type == TYPE_POINTER) {
        text_add(text, type == TYPE_POINTER ? "nil" : constant.integer ? "true" : "false");
        return;
    }
    if (type_is_real(type))
        spell_real(text, type, constant);
    else
        text_format(text, "%" PRId64, constant.integer);
    if (type != TYPE_I32 && type != TYPE_F64)
        text_format(text, ":%s", type_name(type));
}

void spell_string(Text *text, const void *bytes, size_t length)
{
    text_add_char(text, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        if (byte == '"' || byte == '\\')
            text_format(text, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            text_format(text, "\\%02x", byte);
        else
            text_add_char(text, (char)byte);
    }
    text_add_char(text, '"');
}
