/* Record types and their variants (6.4.3.3). Each function returns the size of its part. */
#include "phase1/check/checker.h"

static uint64_t check_fields(Checker *checker, PascalType *record, const FieldsSyntax *syntax,
                             Fields *fields, const Variant *variant);

static uint64_t add_sizes(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static Symbol *declare_field(Checker *checker, PascalType *record, Identifier name,
                             const PascalType *type, Span written_type)
{
    Symbol *field = new_symbol(checker, SYMBOL_FIELD, name, type);
    field->written_type = written_type;
    declare(checker, field);
    add_component(record, type);
    return field;
}

static bool check_variant_constants(Checker *checker, ExpressionList constants, VariantPart *part,
                                    Variant *variant, CaseConstants *seen)
{
    const PascalType *tag_type = part->tag_type;
    for (size_t i = 0; i < constants.count; i++) {
        Expression *constant = constants.items[i];
        if (!check_case_constant(checker, constant, tag_type, seen))
            continue;
        int64_t value = case_values(constant).low;
        dictionary_put(checker->arena, &part->variants_by_value, &value, sizeof value, variant);
        if ((value >= tag_type->low && value <= tag_type->high) ||
            dialect_of(checker)->ignores_variant_constants)
            LIST_PUSH(checker->arena, &variant->constants, value);
        else
            report_error(
                checker->diagnostics, constant->span.start, "%s is not a value of the tag type %s",
                ordinal_text(checker->arena, tag_type, value), quote_type(checker, tag_type));
    }
    return variant->constants.count == constants.count;
}

static void check_coverage(Checker *checker, const Denoter *denoter, const PascalType *tag_type,
                           const Dictionary *seen)
{
    int64_t value = tag_type->low;
    while (dictionary_get(seen, &value, sizeof value))
        value++;
    if (value <= tag_type->high)
        report_error(checker->diagnostics, denoter->span.start,
                     "every value of the tag type %s must select a variant, but %s selects none",
                     quote_type(checker, tag_type), ordinal_text(checker->arena, tag_type, value));
}

static uint64_t check_variants(Checker *checker, PascalType *record,
                               const VariantPartSyntax *syntax, VariantPart *part)
{
    CaseConstants seen = {0};
    bool are_sound = true;
    uint64_t largest = 0;
    for (size_t i = 0; i < syntax->variants.count; i++) {
        const VariantSyntax *written = &syntax->variants.items[i];
        Variant *variant = NEW(checker->arena, Variant);
        variant->part = part;
        LIST_PUSH(checker->arena, &part->variants, variant);
        are_sound &= check_variant_constants(checker, written->constants, part, variant, &seen);
        uint64_t size = check_fields(checker, record, &written->fields, &variant->fields, variant);
        largest = size > largest ? size : largest;
    }
    if (are_sound && !dialect_of(checker)->allows_partial_variants)
        check_coverage(checker, syntax->tag_type, part->tag_type, &seen.values);
    return largest;
}

static uint64_t check_variant_part(Checker *checker, PascalType *record,
                                   const VariantPartSyntax *syntax, VariantPart *part)
{
    Span tag_span = syntax->tag_type->span;
    if (!enter_level(checker, tag_span.start))
        return 0;
    part->tag_type = check_ordinal_denoter(checker, syntax->tag_type, "the type of a tag");
    if (syntax->tag.key) {
        part->tag = declare_field(checker, record, syntax->tag, part->tag_type, tag_span);
        part->tag->variant = part->enclosing;
        part->tag->selects = part;
    }
    uint64_t size = check_variants(checker, record, syntax, part);
    leave_level(checker);
    return add_sizes(size, part->tag ? part->tag_type->size : 0);
}

static uint64_t check_fields(Checker *checker, PascalType *record, const FieldsSyntax *syntax,
                             Fields *fields, const Variant *variant)
{
    uint64_t size = 0;
    for (size_t i = 0; i < syntax->fixed.count; i++) {
        NameGroup group = syntax->fixed.items[i];
        const PascalType *type = check_denoter(checker, group.type, NULL);
        for (size_t j = 0; j < group.names.count; j++) {
            Symbol *field =
                declare_field(checker, record, group.names.items[j], type, group.type->span);
            field->variant = variant;
            if (variant && type->is_counted)
                report_error(checker->diagnostics, field->name.location,
                             "a variant cannot hold a long string or a dynamic array");
            LIST_PUSH(checker->arena, &fields->fixed, field);
            size = add_sizes(size, type->size);
        }
    }
    if (!syntax->variant_part)
        return size;
    VariantPart *part = NEW(checker->arena, VariantPart);
    *part = (VariantPart){.tag_type = &UNKNOWN_TYPE, .enclosing = variant};
    fields->variant_part = part;
    return add_sizes(size, check_variant_part(checker, record, syntax->variant_part, part));
}

bool check_record(Checker *checker, const Denoter *denoter, PascalType *record)
{
    const Scope *scope = open_scope(checker, denoter->span.start);
    if (!scope)
        return false;
    record->kind = PASCAL_RECORD;
    const PascalType *outer = checker->open_record;
    checker->open_record = record->name ? record : outer;
    record->size = check_fields(checker, record, &denoter->fields, &record->fields, NULL);
    checker->open_record = outer;
    record->is_tight = record->packed && dialect_of(checker)->packs_tightly &&
                       !record->contains_file && !record->is_counted;
    record->members = scope->declared;
    record->members_by_name = scope->symbols;
    close_scope(checker);
    return true;
}
