#include "phase1/types.h"

#include <inttypes.h>

#include "phase1/symbols.h"
#include "support/text.h"

/* A type that has no text of its own is described to about this length. */
enum { MAX_DESCRIPTION_LENGTH = 80 };

const PascalType INTEGER_TYPE = {.kind = PASCAL_INTEGER,
                                 .name = "integer",
                                 .size = 4,
                                 .low = INT32_MIN,
                                 .high = INT32_MAX,
                                 .host = &INTEGER_TYPE};
const PascalType BOOLEAN_TYPE = {
    .kind = PASCAL_BOOLEAN, .name = "boolean", .size = 1, .high = 1, .host = &BOOLEAN_TYPE};
const PascalType CHAR_TYPE = {
    .kind = PASCAL_CHAR, .name = "char", .size = 1, .high = UINT8_MAX, .host = &CHAR_TYPE};
const PascalType REAL_TYPE = {.kind = PASCAL_REAL, .name = "real", .size = 8};
const PascalType TEXT_TYPE = {
    .kind = PASCAL_TEXT, .name = "text", .size = 8, .contains_file = true, .element = &CHAR_TYPE};
const PascalType NIL_TYPE = {.kind = PASCAL_POINTER, .name = "nil", .size = 8};
const PascalType EMPTY_SET_TYPE = {
    .kind = PASCAL_SET, .name = "[]", .either_packing = true, .high = -1};
const PascalType UNKNOWN_TYPE = {.kind = PASCAL_UNKNOWN, .name = "?", .host = &UNKNOWN_TYPE};

#define SIZED_INTEGER(type, spelling, bytes, least, greatest)                     \
    const PascalType type = {PASCAL_INTEGER, spelling,           .size = (bytes), \
                             .low = (least), .high = (greatest), .host = &(type)}

SIZED_INTEGER(SHORTINT_TYPE, "shortint", 1, INT8_MIN, INT8_MAX);
SIZED_INTEGER(BYTE_TYPE, "byte", 1, 0, UINT8_MAX);
SIZED_INTEGER(SMALLINT_TYPE, "smallint", 2, INT16_MIN, INT16_MAX);
SIZED_INTEGER(WORD_TYPE, "word", 2, 0, UINT16_MAX);
SIZED_INTEGER(LONGINT_TYPE, "longint", 4, INT32_MIN, INT32_MAX);
SIZED_INTEGER(LONGWORD_TYPE, "longword", 4, 0, UINT32_MAX);
SIZED_INTEGER(INT64_TYPE, "int64", 8, INT64_MIN, INT64_MAX);
SIZED_INTEGER(QWORD_TYPE, "qword", 8, 0, INT64_MAX);
SIZED_INTEGER(FILE_HANDLE_TYPE, "any file", 4, 0, INT32_MAX);

const PascalType SINGLE_TYPE = {PASCAL_REAL, "single", .size = 4};
const PascalType EXTENDED_TYPE = {PASCAL_REAL, "extended", .size = 10};
const PascalType PROMOTED_REAL_TYPE = {PASCAL_REAL, "extended", .size = 10};
const PascalType SHORT_STRING_TYPE = {PASCAL_SHORT_STRING, "shortstring",
                                      .size = 256,         .low = 1,
                                      .high = UINT8_MAX,   .element = &CHAR_TYPE};
const PascalType LONG_STRING_TYPE = {PASCAL_LONG_STRING, "ansistring", .is_counted = true,
                                     .size = 24,         .low = 1,     .element = &CHAR_TYPE};
const PascalType CHARACTERS_TYPE = {PASCAL_OPEN_ARRAY, "string", .low = 1, .element = &CHAR_TYPE};
const PascalType UNTYPED_TYPE = {PASCAL_UNTYPED, "untyped", .size = 1};
const PascalType POINTER_TYPE = {PASCAL_POINTER, "pointer", .size = 8, .element = &UNTYPED_TYPE};
const PascalType PCHAR_TYPE = {PASCAL_POINTER, "pchar", .size = 8, .element = &CHAR_TYPE};
const PascalType UNTYPED_FILE_TYPE = {PASCAL_FILE, "file", .contains_file = true, .size = 8,
                                      .element = &UNTYPED_TYPE};
const PascalType LIST_TYPE = {.kind = PASCAL_LIST, .name = "[...]"};

bool is_ordinal(const PascalType *type)
{
    return type->kind >= PASCAL_INTEGER && type->kind <= PASCAL_ENUMERATION;
}

unsigned real_bits(const PascalType *real)
{
    return real == &SINGLE_TYPE ? 32 : real == &EXTENDED_TYPE ? 80 : 64;
}

const PascalType *wider_real_type(const PascalType *a, const PascalType *b)
{
    return a->size + real_bits(a) >= b->size + real_bits(b) ? a : b;
}

bool is_number(const PascalType *type)
{
    return type->kind == PASCAL_INTEGER || type->kind == PASCAL_REAL;
}

bool is_array(const PascalType *type)
{
    return type->kind == PASCAL_ARRAY || type->kind == PASCAL_CONFORMANT;
}

bool is_file(const PascalType *type)
{
    return type->kind == PASCAL_FILE || type->kind == PASCAL_TEXT;
}

bool is_string(const PascalType *type)
{
    return type->kind == PASCAL_ARRAY && type->packed && type->element == &CHAR_TYPE &&
           type->index->kind == PASCAL_INTEGER && type->index->low == 1 && type->index->high > 1;
}

const PascalType *literal_string_type(Arena *arena, size_t length)
{
    PascalType *index = NEW(arena, PascalType);
    *index = (PascalType){PASCAL_INTEGER, .low = 1, .high = (int64_t)length, .host = &INTEGER_TYPE};
    PascalType *type = NEW(arena, PascalType);
    *type = (PascalType){PASCAL_ARRAY,   .packed = true,        .depth = 1,
                         .size = length, .element = &CHAR_TYPE, .index = index};
    return type;
}

bool is_varying_string(const PascalType *type)
{
    return type->kind == PASCAL_SHORT_STRING || type->kind == PASCAL_LONG_STRING;
}

bool is_character_array(const PascalType *type)
{
    return (type->kind == PASCAL_ARRAY || type->kind == PASCAL_OPEN_ARRAY) &&
           type->element == &CHAR_TYPE;
}

bool is_pchar(const PascalType *type)
{
    return type->kind == PASCAL_POINTER && type->element == &CHAR_TYPE;
}

bool is_textual(const PascalType *type)
{
    return type->kind == PASCAL_CHAR || is_varying_string(type) || is_character_array(type) ||
           is_pchar(type);
}

bool is_shared(const PascalType *type)
{
    return type->kind == PASCAL_LONG_STRING || type->kind == PASCAL_DYNAMIC_ARRAY;
}

bool is_row(const PascalType *type)
{
    return type->kind == PASCAL_ARRAY ||
           (type->kind >= PASCAL_SHORT_STRING && type->kind <= PASCAL_OPEN_ARRAY);
}

bool takes_file_handle(const PascalType *routine)
{
    return routine->parameters.count > 0 && routine->parameters.items[0]->type == &FILE_HANDLE_TYPE;
}

Wide greatest_value(const PascalType *ordinal)
{
    bool is_full = ordinal->host == &QWORD_TYPE && ordinal->high == INT64_MAX;
    return is_full ? (Wide)UINT64_MAX : ordinal->high;
}

Extent type_extent(const PascalType *type)
{
    return (Extent){type->low, type->high};
}

Extent extent_hull(Extent a, Extent b)
{
    if (a.low > a.high || b.low > b.high)
        return a.low > a.high ? b : a;
    return (Extent){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

Extent extent_overlap(Extent a, Extent b)
{
    return (Extent){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

static const PascalType *first_to_hold(const PascalType *const *types, Wide low, Wide high)
{
    while (*types != &INT64_TYPE && (low < (*types)->low || high > (*types)->high))
        types++;
    return high > INT64_MAX ? &QWORD_TYPE : *types;
}

const PascalType *constant_integer_type(Wide value)
{
    static const PascalType *const TYPES[] = {&SHORTINT_TYPE, &BYTE_TYPE,    &SMALLINT_TYPE,
                                              &WORD_TYPE,     &LONGINT_TYPE, &LONGWORD_TYPE,
                                              &INT64_TYPE};
    return first_to_hold(TYPES, value, value);
}

const PascalType *storing_integer_type(int64_t low, int64_t high)
{
    static const PascalType *const TYPES[] = {&BYTE_TYPE,     &SHORTINT_TYPE, &WORD_TYPE,
                                              &SMALLINT_TYPE, &LONGINT_TYPE,  &LONGWORD_TYPE,
                                              &INT64_TYPE};
    return first_to_hold(TYPES, low, high);
}

int64_t value_count(const PascalType *type)
{
    Wide count = (Wide)type->high - type->low + 1;
    return count < INT64_MAX ? (int64_t)count : INT64_MAX;
}

static bool are_same(const PascalType *a, const PascalType *b)
{
    return a == b || a == &UNKNOWN_TYPE || b == &UNKNOWN_TYPE;
}

static bool are_compatible_sets(const PascalType *a, const PascalType *b)
{
    if (a->packed != b->packed && !a->either_packing && !b->either_packing)
        return false;
    return !a->element || !b->element || are_compatible(a->element, b->element);
}

bool are_compatible(const PascalType *a, const PascalType *b)
{
    if (are_same(a, b))
        return true;
    if (a->kind != b->kind)
        return false;
    if (is_ordinal(a))
        return a->host == b->host || a->kind == PASCAL_INTEGER;
    if (a->kind == PASCAL_SET)
        return are_compatible_sets(a, b);
    if (is_string(a) && is_string(b))
        return a->index->high == b->index->high;
    return a == &NIL_TYPE || b == &NIL_TYPE;
}

bool is_assignable(const PascalType *target, const PascalType *value)
{
    if (target == value)
        return !target->contains_file;
    return (target->kind == PASCAL_REAL && value->kind == PASCAL_INTEGER) ||
           are_compatible(target, value);
}

bool is_conformable(const PascalType *schema, const PascalType *actual)
{
    if (schema->kind != PASCAL_CONFORMANT || actual == &UNKNOWN_TYPE)
        return are_same(schema, actual);
    if (!is_array(actual) || schema->packed != actual->packed ||
        !are_compatible(schema->index, actual->index))
        return false;
    /* The bounds of a conformant actual are known only when the program runs. */
    if (actual->kind == PASCAL_ARRAY && is_ordinal(schema->index) &&
        (actual->index->low < schema->index->low || actual->index->high > schema->index->high))
        return false;
    return is_conformable(schema->element, actual->element);
}

static bool are_equivalent_parameter_types(const PascalType *a, const PascalType *b)
{
    if (a->kind == PASCAL_ROUTINE && b->kind == PASCAL_ROUTINE)
        return are_congruent(a, b);
    if (a->kind == PASCAL_CONFORMANT && b->kind == PASCAL_CONFORMANT)
        return a->packed == b->packed && are_same(a->index, b->index) &&
               are_equivalent_parameter_types(a->element, b->element);
    return are_same(a, b);
}

bool are_congruent(const PascalType *a, const PascalType *b)
{
    if (a->parameters.count != b->parameters.count || !a->result != !b->result ||
        !are_same(a->result, b->result))
        return false;
    for (size_t i = 0; i < a->parameters.count; i++) {
        const Symbol *first = a->parameters.items[i];
        const Symbol *second = b->parameters.items[i];
        if (first->kind != second->kind || first->starts_section != second->starts_section ||
            !are_equivalent_parameter_types(first->type, second->type))
            return false;
    }
    return true;
}

/* Pointers and procedural types can make a cycle, so the comparison has a depth. */
enum { EQUIVALENCE_DEPTH = 16 };

static bool match_types(const PascalType *a, const PascalType *b, unsigned depth);

static bool match_parameters(const PascalType *a, const PascalType *b, unsigned depth)
{
    bool match = a->parameters.count == b->parameters.count;
    for (size_t i = 0; match && i < a->parameters.count; i++) {
        const Symbol *first = a->parameters.items[i], *second = b->parameters.items[i];
        match = first->kind == second->kind && first->is_constant == second->is_constant &&
                match_types(first->type, second->type, depth);
    }
    return match;
}

static bool match_types(const PascalType *a, const PascalType *b, unsigned depth)
{
    if (are_same(a, b))
        return true;
    if (!a || !b || a->kind != b->kind || depth-- == 0)
        return false;
    if (is_ordinal(a))
        return are_compatible(a, b) && a->low == b->low && greatest_value(a) == greatest_value(b);
    switch (a->kind) {
    case PASCAL_REAL:
        return real_bits(a) == real_bits(b);
    case PASCAL_ROUTINE:
    case PASCAL_PROCEDURAL:
        return match_parameters(a, b, depth) && match_types(a->result, b->result, depth);
    case PASCAL_RECORD:
        return false;
    default:
        return a->low == b->low && a->high == b->high && match_types(a->index, b->index, depth) &&
               match_types(a->element, b->element, depth);
    }
}

bool are_equivalent(const PascalType *a, const PascalType *b)
{
    return match_types(a, b, EQUIVALENCE_DEPTH);
}

bool have_same_parameters(const PascalType *a, const PascalType *b)
{
    return match_parameters(a, b, EQUIVALENCE_DEPTH);
}

bool have_same_signature(const PascalType *a, const PascalType *b)
{
    return have_same_parameters(a, b) && are_equivalent(a->result, b->result);
}

static void describe(Text *text, const PascalType *type)
{
    if (text->length > MAX_DESCRIPTION_LENGTH) {
        text_add(text, "...");
    } else if (type->name) {
        text_add(text, type->name);
    } else if (type->span.length) {
        text_add(text, span_text(text->arena, type->span));
    } else if (type->is_computed) {
        describe(text, type->host);
    } else if (type->kind == PASCAL_POINTER || type->kind > PASCAL_LONG_STRING) {
        text_add(text, type->kind == PASCAL_POINTER ? "^" : "array of ");
        describe(text, type->element);
    } else if (is_ordinal(type)) {
        text_format(text, "%s..%s", ordinal_text(text->arena, type, type->low),
                    ordinal_text(text->arena, type, type->high));
    } else if (type->kind == PASCAL_SET) {
        text_add(text, type->packed ? "packed set of " : "set of ");
        describe(text, type->element);
    } else {
        text_add(text, type->packed ? "packed array [" : "array [");
        if (type->kind == PASCAL_CONFORMANT)
            text_format(text, "%s..%s: ", type->low_bound->name.spelling,
                        type->high_bound->name.spelling);
        describe(text, type->index);
        text_add(text, "] of ");
        describe(text, type->element);
    }
}

const char *pascal_type_text(Arena *arena, const PascalType *type)
{
    Text text = {.arena = arena};
    describe(&text, type);
    return text_string(&text);
}

bool is_numbered_in_order(const PascalType *enumeration)
{
    const PascalType *host = enumeration->host;
    return host->low == 0 && host->high == (int64_t)host->constants.count - 1;
}

const char *ordinal_text(Arena *arena, const PascalType *type, int64_t value)
{
    const PascalType *host = type->host;
    if (host->kind == PASCAL_INTEGER || value < host->low || value > host->high ||
        (host->kind == PASCAL_ENUMERATION && !is_numbered_in_order(host)))
        return arena_format(arena, "%" PRId64, value);
    if (host->kind == PASCAL_BOOLEAN)
        return value ? "true" : "false";
    if (host->kind == PASCAL_ENUMERATION)
        return host->constants.items[value]->name.spelling;
    if (value < ' ' || value > '~')
        return arena_format(arena, "chr(%" PRId64 ")", value);
    return value == '\'' ? "''''" : arena_format(arena, "'%c'", (int)value);
}
