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

bool is_ordinal(const PascalType *type)
{
    return type->kind >= PASCAL_INTEGER && type->kind <= PASCAL_ENUMERATION;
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

int64_t value_count(const PascalType *type)
{
    return type->high - type->low + 1;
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
        return a->host == b->host;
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

static void describe(Text *text, const PascalType *type)
{
    if (text->length > MAX_DESCRIPTION_LENGTH) {
        text_add(text, "...");
    } else if (type->name) {
        text_add(text, type->name);
    } else if (type->span.length) {
        text_add(text, span_text(text->arena, type->span));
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

const char *ordinal_text(Arena *arena, const PascalType *type, int64_t value)
{
    const PascalType *host = type->host;
    if (host->kind == PASCAL_INTEGER || value < host->low || value > host->high)
        return arena_format(arena, "%" PRId64, value);
    if (host->kind == PASCAL_BOOLEAN)
        return value ? "true" : "false";
    if (host->kind == PASCAL_ENUMERATION)
        return host->constants.items[value]->name.spelling;
    if (value < ' ' || value > '~')
        return arena_format(arena, "chr(%" PRId64 ")", value);
    return value == '\'' ? "''''" : arena_format(arena, "'%c'", (int)value);
}
