/* The wording that the checker's messages share, and the hints that go with them. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "phase1/check/checker.h"
#include "phase1/spelling.h"

static const char *const ROLE_NAMES[] = {
    [ROLE_CONSTANT] = "a constant",
    [ROLE_TYPE] = "a type",
    [ROLE_VARIABLE] = "a variable",
    [ROLE_VALUE] = "a value",
    [ROLE_PROCEDURE] = "a procedure",
    [ROLE_FUNCTION] = "a function",
    [ROLE_ROUTINE] = "a procedure or function",
    [ROLE_UNIT] = "a unit",
};

static const char *const SYMBOL_NAMES[] = {
    [SYMBOL_CONSTANT] = "a constant",
    [SYMBOL_TYPE] = "a type",
    [SYMBOL_FIELD] = "a field",
    [SYMBOL_VARIABLE] = "a variable",
    [SYMBOL_VALUE_PARAMETER] = "a parameter",
    [SYMBOL_VAR_PARAMETER] = "a parameter",
    [SYMBOL_BOUND] = "a bound of a conformant array",
    [SYMBOL_RESULT] = "a variable",
    [SYMBOL_UNIT] = "a unit",
};

#define KIND(name) (1U << PASCAL_##name)
#define ORDINALS (KIND(INTEGER) | KIND(BOOLEAN) | KIND(CHAR) | KIND(ENUMERATION))
#define STRINGS (KIND(SHORT_STRING) | KIND(LONG_STRING))

const TypeClass AN_INTEGER = {"an integer", KIND(INTEGER)};
const TypeClass A_REAL = {"a real", KIND(REAL)};
const TypeClass A_NUMBER = {"a number", KIND(INTEGER) | KIND(REAL)};
const TypeClass A_BOOLEAN = {"a boolean", KIND(BOOLEAN)};
const TypeClass AN_ORDINAL = {"of an ordinal type", ORDINALS};
const TypeClass A_POINTER = {"a pointer", KIND(POINTER)};
const TypeClass A_SET = {"a set", KIND(SET)};
const TypeClass AN_ARRAY = {"an array", KIND(ARRAY) | KIND(CONFORMANT)};
const TypeClass A_RECORD = {"a record", KIND(RECORD)};
const TypeClass A_FILE = {"a file", KIND(FILE) | KIND(TEXT)};
const TypeClass A_TEXT_FILE = {"a text file", KIND(TEXT)};
const TypeClass A_POINTER_OR_FILE = {"a pointer or a file",
                                     KIND(POINTER) | KIND(FILE) | KIND(TEXT)};

const TypeClass A_SCALAR = {"a number or of an ordinal type", ORDINALS | KIND(REAL)};
const TypeClass A_STRING = {"a string", STRINGS};
const TypeClass A_RESIZABLE = {"a string or a dynamic array", STRINGS | KIND(DYNAMIC_ARRAY)};
const TypeClass A_REFERENCE = {"a pointer, a dynamic array or a procedural value",
                               KIND(POINTER) | KIND(DYNAMIC_ARRAY) | KIND(PROCEDURAL)};
const TypeClass AN_ORDINAL_OR_POINTER = {"a pointer or of an ordinal type",
                                         ORDINALS | KIND(POINTER)};
const TypeClass AN_INDEXABLE = {"an array, a string or a pointer",
                                KIND(ARRAY) | KIND(CONFORMANT) | STRINGS | KIND(DYNAMIC_ARRAY) |
                                    KIND(OPEN_ARRAY) | KIND(POINTER)};

bool is_routine_name(const Symbol *symbol)
{
    return symbol->type->kind == PASCAL_ROUTINE;
}

bool is_of_class(const PascalType *type, const TypeClass *wanted)
{
    return wanted->kinds & (1U << type->kind);
}

bool suits_role(const Symbol *symbol, Role role)
{
    switch (symbol->kind) {
    case SYMBOL_CONSTANT:
        return role == ROLE_CONSTANT || role == ROLE_VALUE;
    case SYMBOL_TYPE:
        return role == ROLE_TYPE;
    case SYMBOL_UNIT:
        return role == ROLE_UNIT;
    case SYMBOL_BOUND:
        return role == ROLE_VALUE;
    case SYMBOL_ROUTINE:
    case SYMBOL_ROUTINE_PARAMETER:
    case SYMBOL_REQUIRED_ROUTINE:
    case SYMBOL_INTRINSIC:
        if (role == ROLE_ROUTINE)
            return true;
        return symbol->type->result ? role == ROLE_FUNCTION || role == ROLE_VALUE
                                    : role == ROLE_PROCEDURE;
    default:
        return role == ROLE_VARIABLE || role == ROLE_VALUE;
    }
}

void note_declaration(Checker *checker, const Symbol *symbol)
{
    if (symbol->name.location.file)
        report_note(checker->diagnostics, symbol->name.location, "'%s' is declared here",
                    symbol->name.spelling);
}

void report_wrong_role(Checker *checker, Identifier name, const Symbol *symbol, Role role)
{
    if (symbol->kind == SYMBOL_TYPE && role == ROLE_FUNCTION) {
        refuse_extension(checker->compilation, name.location, "a type cast");
        return;
    }
    const char *actual = symbol->type->kind != PASCAL_ROUTINE ? SYMBOL_NAMES[symbol->kind]
                         : symbol->type->result               ? "a function"
                                                              : "a procedure";
    const char *hint = "";
    if (role == ROLE_FUNCTION && is_array(symbol->type))
        hint = "; subscripts go in square brackets";
    else if (role == ROLE_PROCEDURE && symbol->type->result)
        hint = "; its result must be used";
    report_error(checker->diagnostics, name.location, "'%s' is %s, not %s%s", name.spelling, actual,
                 ROLE_NAMES[role], hint);
    note_declaration(checker, symbol);
}

static const Identifier *find_in_part(const Part *part, const char *key)
{
    if (part->kind == PART_ROUTINE)
        return part->routine.heading->name.key == key ? &part->routine.heading->name : NULL;
    if (part->kind == PART_CONSTANTS || part->kind == PART_TYPES)
        for (size_t i = 0; i < part->definitions.count; i++)
            if (part->definitions.items[i].name.key == key)
                return &part->definitions.items[i].name;
    return NULL;
}

/* Looks for the name among the declarations that the checker has not finished yet. */
static bool report_early_use(Checker *checker, Identifier name)
{
    for (const Scope *scope = checker->scope; scope; scope = scope->outer) {
        for (size_t i = 0; scope->syntax && i < scope->syntax->parts.count; i++) {
            const Part *part = scope->syntax->parts.items[i];
            const Identifier *later = find_in_part(part, name.key);
            if (!later)
                continue;
            report_error(checker->diagnostics, name.location,
                         "'%s' is used before its declaration is complete", name.spelling);
            report_note(checker->diagnostics, later->location, "it is declared here%s",
                        part->kind == PART_ROUTINE ? "; move it up, or declare it 'forward'" : "");
            return true;
        }
    }
    return false;
}

/* Returns the symbol that is the best guess so far. */
static const Symbol *offer_symbols(Guess *guess, SymbolList symbols, Role role, const Symbol *best)
{
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        const char *before = guess->best;
        if (suits_role(symbol, role))
            offer_spelling(guess, symbol->name.spelling);
        if (guess->best != before)
            best = symbol;
    }
    return best;
}

static void report_with_guess(Checker *checker, Location location, const char *message,
                              const Symbol *meant)
{
    if (!meant) {
        report_error(checker->diagnostics, location, "%s", message);
        return;
    }
    report_error(checker->diagnostics, location, "%s; did you mean '%s'?", message,
                 meant->name.spelling);
    note_declaration(checker, meant);
}

static bool report_foreign_name(Checker *checker, Identifier name)
{
    bool is_extended = dialect_of(checker)->has_extended_syntax;
    const char *kind = (is_extended ? unsupported_name_kind : extension_name_kind)(name.key);
    const char *feature = kind ? arena_format(checker->arena, "the %s '%s'", kind, name.key)
                               : (is_extended ? unsupported_keyword : extension_keyword)(name.key);
    if (feature)
        refuse_extension(checker->compilation, name.location, feature);
    else if (strcmp(name.key, "input") == 0 || strcmp(name.key, "output") == 0)
        report_error(checker->diagnostics, name.location, "'%s' is not in the program heading",
                     name.key);
    else
        return false;
    return true;
}

void report_undeclared(Checker *checker, Identifier name, Role role)
{
    if (map_get(&checker->undeclared, name.key) || diagnostics_exhausted(checker->diagnostics))
        return;
    map_put(checker->arena, &checker->undeclared, name.key, name.key);
    if (report_early_use(checker, name) || report_foreign_name(checker, name))
        return;

    Guess guess = {.written = name.key};
    const Symbol *meant = NULL;
    for (const Scope *scope = checker->scope; scope; scope = scope->outer)
        meant = offer_symbols(&guess, scope->declared, role, meant);
    report_with_guess(checker, name.location,
                      arena_format(checker->arena, "'%s' is not declared", name.spelling), meant);
}

void report_missing_field(Checker *checker, const Expression *record, Identifier name)
{
    if (diagnostics_exhausted(checker->diagnostics))
        return;
    Guess guess = {.written = name.key};
    const char *message = arena_format(checker->arena, "the type %s has no field '%s'",
                                       quote_type_of(checker, record), name.spelling);
    report_with_guess(checker, name.location, message,
                      offer_symbols(&guess, record->type->members, ROLE_VARIABLE, NULL));
}

const char *quote_type(const Checker *checker, const PascalType *type)
{
    return arena_format(checker->arena, "'%s'", pascal_type_text(checker->arena, type));
}

/* A variable that was declared with another name for its type is described by both. */
const char *quote_type_of(const Checker *checker, const Expression *expression)
{
    const Symbol *symbol = expression->kind == EXPRESSION_VARIABLE ? expression->symbol
                           : expression->kind == EXPRESSION_FIELD  ? expression->field.symbol
                                                                   : NULL;
    const char *name = expression->type->name;
    if (expression->kind == EXPRESSION_CONSTANT && is_string(expression->type))
        return arena_format(checker->arena, "a string of %" PRId64 " characters",
                            expression->type->index->high);
    if (symbol && name) {
        const char *written = span_text(checker->arena, symbol->written_type);
        if (*written && strcasecmp(written, name) != 0)
            return arena_format(checker->arena, "'%s' (that is, '%s')", written, name);
    }
    return quote_type(checker, expression->type);
}

const char *quote_expression(const Checker *checker, const Expression *expression)
{
    return arena_format(checker->arena, "'%s'", span_text(checker->arena, expression->span));
}

/* A `/` between integers that makes the whole of `value` real, or NULL. */
static const Expression *find_integer_quotient(const Expression *value)
{
    if (value->kind != EXPRESSION_BINARY || value->type->kind != PASCAL_REAL)
        return NULL;
    const Expression *left = value->binary.left;
    const Expression *right = value->binary.right;
    bool is_left_whole = left->kind == EXPRESSION_TO_REAL;
    bool is_right_whole = right->kind == EXPRESSION_TO_REAL;
    if (is_left_whole && is_right_whole)
        return value;
    const Expression *quotient = find_integer_quotient(is_left_whole ? right : left);
    return is_left_whole || is_right_whole || find_integer_quotient(right) ? quotient : NULL;
}

static void note_real_for_integer(Checker *checker, const Expression *value)
{
    const Expression *quotient = find_integer_quotient(value);
    if (quotient)
        report_note(checker->diagnostics, quotient->binary.location,
                    "'/' always gives a real; 'div' divides integers");
    else
        report_note(checker->diagnostics, value->span.start,
                    "'trunc' or 'round' makes an integer of a real");
}

static bool looks_alike(const PascalType *a, const PascalType *b)
{
    return a->kind == b->kind && a->packed == b->packed && a->span.length && b->span.length &&
           (a->element == b->element || !a->name || !b->name) &&
           (a->kind == PASCAL_POINTER || a->size == b->size);
}

void note_distinct_types(Checker *checker, const PascalType *wanted, const PascalType *type)
{
    if (type != wanted && looks_alike(wanted, type))
        report_note(checker->diagnostics, type->span.start,
                    "types that are written separately are distinct, however alike; define one "
                    "type and use its name for both");
}

void note_mismatch(Checker *checker, const PascalType *wanted, const Expression *value)
{
    const PascalType *type = value->type;
    Location location = value->span.start;
    if (wanted->kind == PASCAL_INTEGER && type->kind == PASCAL_REAL) {
        note_real_for_integer(checker, value);
    } else if (is_string(wanted) && (is_string(type) || type == &CHAR_TYPE)) {
        int64_t length = is_string(type) ? type->index->high : 1;
        if (length != wanted->index->high)
            report_note(checker->diagnostics, location, "the length must be exactly %" PRId64 "%s",
                        wanted->index->high,
                        length < wanted->index->high && value->kind == EXPRESSION_CONSTANT
                            ? "; pad the string with spaces"
                            : "");
    } else if (is_string(type) && is_array(wanted) && wanted->element->kind == PASCAL_CHAR) {
        report_note(checker->diagnostics, wanted->span.start,
                    "only a 'packed array [1..n] of char' holds a string");
    } else if (!is_ordinal(type)) {
        note_distinct_types(checker, wanted, type);
    }
}

bool require_class(Checker *checker, const Expression *expression, const TypeClass *wanted,
                   const char *what)
{
    if (is_of_class(expression->type, wanted))
        return true;
    if (expression->type == &UNKNOWN_TYPE)
        return false;
    report_error(checker->diagnostics, expression->span.start, "%s must be %s, not %s", what,
                 wanted->description, quote_type_of(checker, expression));
    if (wanted == &AN_INTEGER)
        note_mismatch(checker, &INTEGER_TYPE, expression);
    return false;
}
