/* The required names, and the required routines (6.6.5, 6.6.6) but for those that work on files. */
#include "phase1/check/intrinsics.h"

static void check_function(Checker *checker, PascalCall *call);
static void check_heap_operation(Checker *checker, PascalCall *call);
static void check_packing(Checker *checker, PascalCall *call);

static const struct {
    const char *name;
    void (*check)(Checker *checker, PascalCall *call);
    const TypeClass *argument;
    const PascalType *result;
} ROUTINES[] = {
#define REQUIRED(id, ...) [REQUIRED_##id] = {__VA_ARGS__},
#include "phase1/required.def"
#undef REQUIRED
};

static const struct {
    const char *name;
    const PascalType *type;
    int64_t value;
} CONSTANTS[] = {
    {"false", &BOOLEAN_TYPE, 0},
    {"true", &BOOLEAN_TYPE, 1},
};

static const PascalType *const TYPES[] = {&REAL_TYPE, &BOOLEAN_TYPE, &CHAR_TYPE, &TEXT_TYPE};

/* The System unit declares the other names for them. */
static const PascalType *const EXTENDED_TYPES[] = {
    &SHORTINT_TYPE,     &BYTE_TYPE,        &SMALLINT_TYPE, &WORD_TYPE,   &LONGINT_TYPE,
    &LONGWORD_TYPE,     &INT64_TYPE,       &QWORD_TYPE,    &SINGLE_TYPE, &EXTENDED_TYPE,
    &SHORT_STRING_TYPE, &LONG_STRING_TYPE, &POINTER_TYPE,  &PCHAR_TYPE};

static Symbol *declare_required(Checker *checker, SymbolKind kind, const char *name,
                                const PascalType *type)
{
    Identifier identifier = name_identifier(checker->compilation, name, (Location){0});
    Symbol *symbol = new_symbol(checker, kind, identifier, type);
    declare(checker, symbol);
    return symbol;
}

void declare_integer(Checker *checker, const PascalType *integer)
{
    declare_required(checker, SYMBOL_TYPE, "integer", integer);
    declare_required(checker, SYMBOL_CONSTANT, "maxint", integer)->value.ordinal = integer->high;
}

static void declare_intrinsics(Checker *checker, const Intrinsic *intrinsic)
{
    for (; intrinsic->name; intrinsic++) {
        PascalType *type = new_type(checker, PASCAL_ROUTINE, (Span){0});
        type->result = intrinsic->function ? &UNKNOWN_TYPE : NULL;
        declare_required(checker, SYMBOL_INTRINSIC, intrinsic->name, type)->intrinsic = intrinsic;
    }
}

void declare_extended_names(Checker *checker)
{
    for (size_t i = 0; i < COUNT_OF(EXTENDED_TYPES); i++)
        declare_required(checker, SYMBOL_TYPE, EXTENDED_TYPES[i]->name, EXTENDED_TYPES[i]);
    declare_required(checker, SYMBOL_TYPE, "string", &SHORT_STRING_TYPE);
    declare_required(checker, SYMBOL_TYPE, "vpc_Characters", &CHARACTERS_TYPE);
    declare_required(checker, SYMBOL_TYPE, "vpc_Real", &PROMOTED_REAL_TYPE);
    declare_required(checker, SYMBOL_TYPE, "vpc_AnyFile", &FILE_HANDLE_TYPE);
    declare_intrinsics(checker, INTRINSIC_PROCEDURES);
    declare_intrinsics(checker, INTRINSIC_FUNCTIONS);
}

const TypeClass *required_argument_class(RequiredRoutine routine)
{
    return ROUTINES[routine].argument;
}

void require_iso_rules(Checker *checker, Location location, const char *feature)
{
    note_iso_feature(checker->compilation, feature);
    if (dialect_of(checker)->is_free_pascal)
        report_error(checker->diagnostics, location, "%s is ISO Pascal, which %s does not have",
                     feature, dialect_of(checker)->name);
}

void declare_required_names(Checker *checker)
{
    declare_integer(checker, &INTEGER_TYPE);
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        declare_required(checker, SYMBOL_TYPE, TYPES[i]->name, TYPES[i]);
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++)
        declare_required(checker, SYMBOL_CONSTANT, CONSTANTS[i].name, CONSTANTS[i].type)
            ->value.ordinal = CONSTANTS[i].value;
    for (RequiredRoutine routine = 0; routine < COUNT_OF(ROUTINES); routine++) {
        PascalType *type = new_type(checker, PASCAL_ROUTINE, (Span){0});
        type->result = ROUTINES[routine].result;
        declare_required(checker, SYMBOL_REQUIRED_ROUTINE, ROUTINES[routine].name, type)->required =
            routine;
    }
}

const char *describe_argument(const Checker *checker, const PascalCall *call)
{
    return arena_format(checker->arena, "this argument of '%s'", call->callee->name.spelling);
}

static void check_function(Checker *checker, PascalCall *call)
{
    if (!check_argument_count(checker, call, 1, 1))
        return;
    Expression *argument = call->arguments.items[0].value;
    check_expression(checker, argument);
    const TypeClass *wanted = ROUTINES[call->callee->required].argument;
    if (!require_class(checker, argument, wanted, describe_argument(checker, call)))
        argument->type = &UNKNOWN_TYPE;
    else if (call->callee->type->result == &REAL_TYPE)
        convert_to_real(checker, argument);
}

/* The variant of `part` that a constant selects, or NULL after an error. */
static const Variant *select_variant(Checker *checker, const VariantPart *part, Expression *tag)
{
    if (tag->kind != EXPRESSION_CONSTANT || tag->parenthesized) {
        report_error(checker->diagnostics, tag->span.start, "a tag value must be a constant");
        return NULL;
    }
    if (!part) {
        report_error(checker->diagnostics, tag->span.start,
                     "there is no variant part for this tag value to select from");
        return NULL;
    }
    if (!check_case_constant(checker, tag, part->tag_type, &(CaseConstants){0}))
        return NULL;
    int64_t value = tag->constant.ordinal;
    const Variant *variant = dictionary_get(&part->variants_by_value, &value, sizeof value);
    if (!variant)
        report_error(checker->diagnostics, tag->span.start, "%s selects no variant",
                     ordinal_text(checker->arena, tag->type, value));
    return variant;
}

static void select_variants(Checker *checker, PascalCall *call, const PascalType *domain)
{
    const VariantPart *part = domain->fields.variant_part;
    for (size_t i = 1; i < call->arguments.count && domain != &UNKNOWN_TYPE; i++) {
        Expression *tag = call->arguments.items[i].value;
        if (check_expression(checker, tag) == &UNKNOWN_TYPE)
            return;
        const Variant *variant = select_variant(checker, part, tag);
        if (!variant)
            return;
        LIST_PUSH(checker->arena, &call->variants, variant);
        part = variant->fields.variant_part;
    }
}

/* `new` needs a variable, but `dispose` takes any pointer value. */
static void check_heap_operation(Checker *checker, PascalCall *call)
{
    if (!check_argument_count(checker, call, 1, SIZE_MAX))
        return;
    Expression *pointer = call->arguments.items[0].value;
    const char *what = describe_argument(checker, call);
    if (call->callee->required == REQUIRED_NEW)
        check_variable(checker, pointer, what);
    else
        check_expression(checker, pointer);
    if (pointer->type == &NIL_TYPE)
        report_error(checker->diagnostics, pointer->span.start, "'nil' cannot be disposed of");
    else if (pointer->type == &POINTER_TYPE)
        report_error(checker->diagnostics, pointer->span.start,
                     "an untyped pointer takes 'GetMem' and 'FreeMem'");
    else if (require_class(checker, pointer, &A_POINTER, what))
        select_variants(checker, call, pointer->type->element);
}

static bool check_array_argument(Checker *checker, const PascalCall *call, Expression *array,
                                 bool must_be_packed)
{
    const char *what = describe_argument(checker, call);
    check_variable(checker, array, what);
    if (!require_class(checker, array, &AN_ARRAY, what))
        return false;
    if (array->type->packed != must_be_packed)
        report_error(checker->diagnostics, array->span.start, "%s must be %s array, not %s", what,
                     must_be_packed ? "a packed" : "an unpacked", quote_type_of(checker, array));
    return array->type->packed == must_be_packed;
}

/* pack(unpacked, start, packed) and unpack(packed, unpacked, start) */
static void check_packing(Checker *checker, PascalCall *call)
{
    if (!check_argument_count(checker, call, 3, 3))
        return;
    bool packs = call->callee->required == REQUIRED_PACK;
    Expression *unpacked = call->arguments.items[packs ? 0 : 1].value;
    Expression *start = call->arguments.items[packs ? 1 : 2].value;
    Expression *packed = call->arguments.items[packs ? 2 : 0].value;
    if (!check_array_argument(checker, call, unpacked, false) ||
        !check_array_argument(checker, call, packed, true))
        return;

    const PascalType *index = unpacked->type->index;
    if (!are_compatible(index, check_expression(checker, start)))
        report_error(checker->diagnostics, start->span.start,
                     "the starting index must be of type %s, not %s", quote_type(checker, index),
                     quote_type_of(checker, start));
    const PascalType *component = unpacked->type->element;
    if (component != packed->type->element) {
        report_error(checker->diagnostics, packed->span.start,
                     "the components of the two arrays must have the same type, not %s and %s",
                     quote_type(checker, component), quote_type(checker, packed->type->element));
        note_distinct_types(checker, component, packed->type->element);
    } else if (component->contains_file || component->is_counted) {
        report_error(checker->diagnostics, packed->span.start, "%s",
                     component->contains_file
                         ? "a file cannot be copied"
                         : "a long string or a dynamic array cannot be packed");
    }
}

const PascalType *check_required_call(Checker *checker, PascalCall *call)
{
    RequiredRoutine routine = call->callee->required;
    if (routine == REQUIRED_PUT || routine == REQUIRED_GET || routine == REQUIRED_PAGE)
        require_iso_rules(
            checker, call->name.location,
            arena_format(checker->arena, "the procedure '%s'", ROUTINES[routine].name));
    if (ROUTINES[routine].check != check_write)
        for (size_t i = 0; i < call->arguments.count; i++)
            check_no_width(checker, &call->arguments.items[i]);
    ROUTINES[routine].check(checker, call);

    const PascalType *result = ROUTINES[routine].result;
    if (result != &UNKNOWN_TYPE || call->arguments.count != 1)
        return result;
    const PascalType *argument = call->arguments.items[0].value->type;
    return argument == &REAL_TYPE ? argument : argument->host;
}
