/* Makes types of their denoters (6.4). */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "phase1/check/checker.h"
#include "phase1/limits.h"

static const uint64_t MAX_TYPE_BYTES = (uint64_t)MAX_TYPE_GIBIBYTES << 30;

PascalType *new_type(Checker *checker, PascalKind kind, Span span)
{
    PascalType *type = NEW(checker->arena, PascalType);
    type->kind = kind;
    type->span = span;
    return type;
}

void add_component(PascalType *whole, const PascalType *component)
{
    whole->contains_file |= component->contains_file;
    whole->is_counted |= component->is_counted;
    if (whole->depth <= component->depth)
        whole->depth = component->depth + 1;
}

const PascalType *check_ordinal_denoter(Checker *checker, const Denoter *denoter, const char *what)
{
    const PascalType *type = check_denoter(checker, denoter, NULL);
    if (is_ordinal(type) || type == &UNKNOWN_TYPE)
        return type;
    report_error(checker->diagnostics, denoter->span.start, "%s must be an ordinal type, not %s",
                 what, quote_type(checker, type));
    return &UNKNOWN_TYPE;
}

static uint64_t ordinal_size(const PascalType *type)
{
    return type->kind != PASCAL_INTEGER && type->high <= UINT8_MAX ? 1 : INTEGER_TYPE.size;
}

/* `least` is the value that a constant has unless it is given one. */
static int64_t check_enumerated_value(Checker *checker, Expression *value, int64_t least,
                                      bool is_first)
{
    if (!value)
        return least;
    check_constant(checker, value);
    if (!require_class(checker, value, &AN_ORDINAL, "the value of this constant"))
        return least;
    if (always_fits(value, &LONGINT_TYPE) && (is_first || value->constant.ordinal >= least))
        return value->constant.ordinal;
    report_error(checker->diagnostics, value->span.start,
                 "the values of an enumeration must ascend, and fit in 32 bits");
    return least;
}

/* The constants belong to the block, even when the type is written inside a record. */
static bool check_enumeration(Checker *checker, const Denoter *denoter, PascalType *type)
{
    type->kind = PASCAL_ENUMERATION;
    type->host = type;
    type->high = -1;
    for (size_t i = 0; i < denoter->constants.count; i++) {
        Definition definition = denoter->constants.items[i];
        Symbol *constant = new_symbol(checker, SYMBOL_CONSTANT, definition.name, type);
        constant->value.ordinal = type->high =
            check_enumerated_value(checker, definition.value, type->high + 1, i == 0);
        type->low = i == 0 ? type->high : type->low;
        declare_in(checker, block_scope(checker), constant);
        LIST_PUSH(checker->arena, &type->constants, constant);
    }
    type->size = type->low < 0 ? INTEGER_TYPE.size : ordinal_size(type);
    if (type->size < dialect_of(checker)->enumeration_size)
        type->size = dialect_of(checker)->enumeration_size;
    return true;
}

static const PascalType *subrange_host(const Checker *checker, const Expression *low,
                                       const Expression *high)
{
    if (low->type->kind != PASCAL_INTEGER)
        return low->type->host;
    if (!dialect_of(checker)->computes_in_64_bits && always_fits(low, &INTEGER_TYPE) &&
        always_fits(high, &INTEGER_TYPE))
        return &INTEGER_TYPE;
    return always_fits(high, &INT64_TYPE)
               ? storing_integer_type(low->constant.ordinal, high->constant.ordinal)
               : &QWORD_TYPE;
}

static bool check_subrange(Checker *checker, const Denoter *denoter, PascalType *type)
{
    Expression *low = denoter->subrange.low;
    Expression *high = denoter->subrange.high;
    check_constant(checker, low);
    check_constant(checker, high);
    if (!require_class(checker, low, &AN_ORDINAL, "a bound of a subrange") ||
        !require_class(checker, high, &AN_ORDINAL, "a bound of a subrange"))
        return false;
    if (!are_compatible(low->type, high->type)) {
        report_error(checker->diagnostics, high->span.start,
                     "the bounds of a subrange must have one type, not %s and %s",
                     quote_type(checker, low->type), quote_type(checker, high->type));
        return false;
    }
    type->kind = low->type->kind;
    type->low = low->constant.ordinal;
    type->high = constant_value(high) > INT64_MAX ? INT64_MAX : high->constant.ordinal;
    type->host = subrange_host(checker, low, high);
    type->size = dialect_of(checker)->computes_in_64_bits || type->host->size > INTEGER_TYPE.size
                     ? type->host->size
                     : ordinal_size(type);
    if (type->low > type->high)
        report_error(checker->diagnostics, denoter->span.start,
                     "the lower bound, %s, is greater than the upper bound, %s",
                     ordinal_text(checker->arena, type, type->low),
                     ordinal_text(checker->arena, type, type->high));
    return type->low <= type->high;
}

static bool check_pointer(Checker *checker, const Denoter *denoter, PascalType *type)
{
    type->kind = PASCAL_POINTER;
    type->size = NIL_TYPE.size;
    LIST_PUSH(checker->arena, &checker->pointers, ((PendingPointer){type, denoter->element}));
    return true;
}

void resolve_pointers(Checker *checker)
{
    for (size_t i = 0; i < checker->pointers.count; i++) {
        PendingPointer pending = checker->pointers.items[i];
        pending.pointer->element = check_denoter(checker, pending.domain, NULL);
    }
    checker->pointers.count = 0;
}

static bool check_set_type(Checker *checker, const Denoter *denoter, PascalType *type)
{
    const PascalType *base = check_ordinal_denoter(checker, denoter->element, "the base of a set");
    if (value_count(base) > MAX_SET_MEMBERS) {
        report_error(checker->diagnostics, denoter->element->span.start,
                     "the base of a set may have at most %d values, but %s has %" PRId64,
                     MAX_SET_MEMBERS, quote_type(checker, base), value_count(base));
        return false;
    }
    type->kind = PASCAL_SET;
    type->packed &= !dialect_of(checker)->packs_tightly;
    type->element = base;
    type->low = base->low;
    type->high = base->high;
    type->size = (uint64_t)(value_count(base) + 7) / 8;
    return base != &UNKNOWN_TYPE;
}

static bool check_file_type(Checker *checker, const Denoter *denoter, PascalType *type)
{
    type->kind = PASCAL_FILE;
    type->element =
        denoter->element ? check_denoter(checker, denoter->element, NULL) : &UNTYPED_TYPE;
    type->size = TEXT_TYPE.size + type->element->size;
    type->contains_file = true;
    add_component(type, type->element);
    type->is_counted = false;
    if (denoter->element && type->element->contains_file)
        report_error(checker->diagnostics, denoter->element->span.start,
                     "the components of a file cannot be files or contain them");
    return !type->element->contains_file;
}

static bool check_array(Checker *checker, const Denoter *denoter, PascalType *type)
{
    type->kind = PASCAL_ARRAY;
    type->index = check_ordinal_denoter(checker, denoter->index, "the index of an array");
    type->element = check_denoter(checker, denoter->element, NULL);
    add_component(type, type->element);
    if (value_count(type->index) > MAX_ARRAY_LENGTH) {
        report_error(checker->diagnostics, denoter->index->span.start,
                     "the index of an array may have at most %d values, but %s has %" PRId64,
                     MAX_ARRAY_LENGTH, quote_type(checker, type->index), value_count(type->index));
        return false;
    }
    if (type->index->low < INT32_MIN || type->index->high > INT32_MAX) {
        report_error(checker->diagnostics, denoter->index->span.start,
                     "the bounds of an array must fit in 32 bits");
        return false;
    }
    if (__builtin_mul_overflow(value_count(type->index), type->element->size, &type->size))
        type->size = UINT64_MAX;
    return type->index != &UNKNOWN_TYPE && type->element != &UNKNOWN_TYPE;
}

static bool check_conformant(Checker *checker, const Denoter *denoter, PascalType *type)
{
    type->kind = PASCAL_CONFORMANT;
    type->index = check_ordinal_denoter(checker, denoter->index, "the type of an array's bounds");
    type->low_bound = new_symbol(checker, SYMBOL_BOUND, denoter->bounds.low, type->index);
    type->high_bound = new_symbol(checker, SYMBOL_BOUND, denoter->bounds.high, type->index);
    declare(checker, type->low_bound);
    declare(checker, type->high_bound);
    type->element = check_denoter(checker, denoter->element, NULL);
    add_component(type, type->element);
    return true;
}

static bool check_string_type(Checker *checker, const Denoter *denoter, PascalType *type)
{
    Expression *capacity = denoter->capacity;
    check_constant(checker, capacity);
    if (!require_class(checker, capacity, &AN_INTEGER, "the length of a string"))
        return false;
    type->kind = PASCAL_SHORT_STRING;
    type->element = &CHAR_TYPE;
    type->low = 1;
    type->high = capacity->constant.ordinal;
    type->size = (uint64_t)type->high + 1;
    bool fits = type->high >= 1 && type->high <= SHORT_STRING_TYPE.high;
    if (!fits)
        report_error(checker->diagnostics, capacity->span.start,
                     "the length of a string must lie in 1..255");
    return fits;
}

/* A record may hold a dynamic array of itself. */
static const PascalType *check_row_component(Checker *checker, const Denoter *denoter)
{
    const Denoter *component = denoter->element;
    const PascalType *record = denoter->kind == DENOTER_DYNAMIC ? checker->open_record : NULL;
    if (!component)
        return library_symbol(checker, "TVarRec")->type;
    bool is_own = record && component->kind == DENOTER_NAME && !component->unit.key &&
                  strcasecmp(component->name.key, record->name) == 0;
    return is_own ? record : check_denoter(checker, component, NULL);
}

static bool check_varying_array(Checker *checker, const Denoter *denoter, PascalType *type)
{
    bool is_dynamic = denoter->kind == DENOTER_DYNAMIC;
    type->kind = is_dynamic ? PASCAL_DYNAMIC_ARRAY : PASCAL_OPEN_ARRAY;
    type->element = check_row_component(checker, denoter);
    type->size = is_dynamic ? LONG_STRING_TYPE.size : 0;
    add_component(type, type->element);
    type->is_counted = is_dynamic;
    if (is_dynamic && type->contains_file)
        refuse_extension(checker->compilation, denoter->span.start, "a dynamic array of files");
    return type->element != &UNKNOWN_TYPE;
}

static bool check_procedural(Checker *checker, const Denoter *denoter, PascalType *type)
{
    const PascalType *routine = check_heading(checker, denoter->heading);
    type->kind = PASCAL_PROCEDURAL;
    type->size = POINTER_TYPE.size;
    type->parameters = routine->parameters;
    type->result = routine->result;
    return true;
}

/* Each fills in a new type, or returns false if it is in error. */
static bool (*const CHECKS[])(Checker *checker, const Denoter *denoter, PascalType *type) = {
    [DENOTER_ENUMERATION] = check_enumeration, [DENOTER_SUBRANGE] = check_subrange,
    [DENOTER_POINTER] = check_pointer,         [DENOTER_SET] = check_set_type,
    [DENOTER_FILE] = check_file_type,          [DENOTER_ARRAY] = check_array,
    [DENOTER_CONFORMANT] = check_conformant,   [DENOTER_RECORD] = check_record,
    [DENOTER_STRING] = check_string_type,      [DENOTER_DYNAMIC] = check_varying_array,
    [DENOTER_OPEN] = check_varying_array,      [DENOTER_PROCEDURAL] = check_procedural,
};

static bool is_within_limits(Checker *checker, const PascalType *type)
{
    if (type->size > MAX_TYPE_BYTES)
        report_error(checker->diagnostics, type->span.start,
                     "this type is larger than the limit of %d GiB", MAX_TYPE_GIBIBYTES);
    else if (type->depth > MAX_NESTING)
        refuse_nesting(checker->compilation, type->span.start);
    else
        return true;
    return false;
}

const PascalType *named_type(const Symbol *symbol, Span span)
{
    bool is_switched = symbol->type == &SHORT_STRING_TYPE && !symbol->name.location.file &&
                       strcmp(symbol->name.key, "string") == 0;
    return is_switched && (span.switches & SWITCH_LONG_STRINGS) ? &LONG_STRING_TYPE : symbol->type;
}

const PascalType *type_named_by(Checker *checker, Expression *name)
{
    resolve_qualifier(checker, name);
    const Symbol *symbol =
        name->kind == EXPRESSION_NAME ? look_up(checker->scope, name->name) : NULL;
    return symbol && symbol->kind == SYMBOL_TYPE ? named_type(symbol, name->span) : NULL;
}

static const PascalType *check_type_name(Checker *checker, const Denoter *denoter)
{
    Identifier name = denoter->name;
    if (denoter->unit.key) {
        name.unit = resolve(checker, denoter->unit, ROLE_UNIT, NULL);
        if (!name.unit)
            return &UNKNOWN_TYPE;
    }
    const Symbol *symbol = resolve(checker, name, ROLE_TYPE, NULL);
    return symbol ? named_type(symbol, denoter->span) : &UNKNOWN_TYPE;
}

/* `name`, if not NULL, becomes the name of a type that the denoter makes. */
const PascalType *check_denoter(Checker *checker, const Denoter *denoter, const char *name)
{
    if (denoter->kind == DENOTER_NAME)
        return check_type_name(checker, denoter);
    if (!enter_level(checker, denoter->span.start))
        return &UNKNOWN_TYPE;
    PascalType *type = new_type(checker, PASCAL_UNKNOWN, denoter->span);
    type->name = name;
    type->packed = denoter->packed;
    bool is_sound = CHECKS[denoter->kind](checker, denoter, type);
    leave_level(checker);
    return is_sound && is_within_limits(checker, type) ? type : &UNKNOWN_TYPE;
}
