/* How Pascal's types are laid out.
 *
 * The fields of a record, or of one of its variants, become a record: the fixed fields, the tag,
 * and a union with one such record for each variant. The state has a selector after those.
 */
#include "phase1/lower/lowering.h"

typedef LIST(Field) FieldList;

bool is_structure(const PascalType *type)
{
    return is_array(type) || is_file(type) || type->kind == PASCAL_RECORD;
}

/* Of an ordinal, a real or a pointer while it is computed with. */
Type value_type(const PascalType *type)
{
    switch (type->kind) {
    case PASCAL_BOOLEAN:
        return TYPE_MASK;
    case PASCAL_REAL:
        return TYPE_F64;
    case PASCAL_POINTER:
        return TYPE_POINTER;
    default:
        return TYPE_I32;
    }
}

/* A narrow ordinal is stored unsigned unless its type has negative values. */
static Type storage_type(const PascalType *type)
{
    if (value_type(type) != TYPE_I32)
        return value_type(type);
    for (Type narrow = TYPE_I8; narrow < TYPE_I32; narrow++) {
        int64_t greatest = type_greatest(narrow) - (type->low < 0 ? 0 : type_least(narrow));
        if (type->low >= type_least(narrow) && type->high <= greatest)
            return narrow;
    }
    return TYPE_I32;
}

/* Word k of any set holds the members from 64k to 64k + 63, so sets of different types line up. */
Extent set_word_extent(const PascalType *type)
{
    return (Extent){type->low >> 6, type->high >> 6};
}

static const Shape *set_shape(ShapeTable *shapes, const PascalType *type)
{
    if (type->low >= 0 && type->high < 32)
        return shape_scalar(shapes, TYPE_I32);
    Extent words = set_word_extent(type);
    const Shape *word = shape_scalar(shapes, TYPE_I64);
    return words.low == words.high ? word : shape_array(shapes, words.low, words.high, word);
}

static void remember_number(Lowering *lowering, Map *map, const void *key, size_t number)
{
    size_t *cell = NEW(lowering->scratch, size_t);
    *cell = number;
    map_put(lowering->scratch, map, key, cell);
}

size_t shape_position(const Lowering *lowering, const void *member)
{
    return *(const size_t *)map_get(&lowering->positions, member);
}

int64_t variant_number(const Lowering *lowering, const Variant *variant)
{
    return (int64_t) * (const size_t *)map_get(&lowering->variant_numbers, variant);
}

static void add_member(Lowering *lowering, FieldList *list, const void *member, Field field)
{
    remember_number(lowering, &lowering->positions, member, list->count);
    LIST_PUSH(lowering->scratch, list, field);
}

static void add_field(Lowering *lowering, FieldList *list, const Symbol *field, Layer layer)
{
    const Shape *shape = lower_shape(lowering, field->type, layer);
    add_member(lowering, list, field, (Field){.name = field->name.spelling, .shape = shape});
}

static const Shape *fields_shape(Lowering *lowering, const PascalType *record, const Fields *fields,
                                 Layer layer);

/* A file keeps its handle for as long as the record exists, so nothing may overlap it. */
static const Shape *variants_shape(Lowering *lowering, const PascalType *record,
                                   const VariantPart *part, Layer layer)
{
    FieldList list = {0};
    for (size_t i = 0; i < part->variants.count; i++) {
        const Variant *variant = part->variants.items[i];
        if (!map_get(&lowering->variant_numbers, variant))
            remember_number(lowering, &lowering->variant_numbers, variant,
                            ++lowering->variant_count);
        const Shape *shape = fields_shape(lowering, record, &variant->fields, layer);
        add_member(lowering, &list, variant, (Field){.shape = shape});
    }
    ShapeKind kind = record->contains_file ? SHAPE_RECORD : SHAPE_UNION;
    return shape_with_fields(&lowering->module->shapes, kind, NULL, list.items, list.count);
}

static const Shape *fields_shape(Lowering *lowering, const PascalType *record, const Fields *fields,
                                 Layer layer)
{
    ShapeTable *shapes = &lowering->module->shapes;
    FieldList list = {0};
    for (size_t i = 0; i < fields->fixed.count; i++)
        add_field(lowering, &list, fields->fixed.items[i], layer);

    const VariantPart *part = fields->variant_part;
    if (part && part->tag)
        add_field(lowering, &list, part->tag, layer);
    if (part)
        add_member(lowering, &list, part,
                   (Field){.shape = variants_shape(lowering, record, part, layer)});
    if (part && layer == LAYER_STATE) {
        Field selector = {.shape = shape_scalar(shapes, TYPE_I32)};
        LIST_PUSH(lowering->scratch, &list, selector);
    }
    const char *name = fields == &record->fields && layer == LAYER_DATA ? record->name : NULL;
    return shape_with_fields(shapes, SHAPE_RECORD, name, list.items, list.count);
}

static const Shape *file_shape(Lowering *lowering, const PascalType *type, Layer layer)
{
    ShapeTable *shapes = &lowering->module->shapes;
    const Field fields[] = {
        [FILE_HANDLE] = {.name = "handle", .shape = shape_scalar(shapes, TYPE_I32)},
        [FILE_BUFFER] = {.name = "buffer", .shape = lower_shape(lowering, type->element, layer)},
    };
    return shape_with_fields(shapes, SHAPE_RECORD, "file", fields, COUNT_OF(fields));
}

static const Shape *make_shape(Lowering *lowering, const PascalType *type, Layer layer)
{
    ShapeTable *shapes = &lowering->module->shapes;
    switch (type->kind) {
    case PASCAL_ARRAY:
        return shape_array(shapes, type->index->low, type->index->high,
                           lower_shape(lowering, type->element, layer));
    case PASCAL_CONFORMANT:
        return shape_open_array(shapes, lower_shape(lowering, type->element, layer));
    case PASCAL_RECORD:
        return fields_shape(lowering, type, &type->fields, layer);
    case PASCAL_FILE:
    case PASCAL_TEXT:
        return file_shape(lowering, type, layer);
    default:
        if (layer == LAYER_STATE)
            return shape_scalar(shapes, TYPE_MASK);
        if (type->kind == PASCAL_SET)
            return set_shape(shapes, type);
        return shape_scalar(shapes, storage_type(type));
    }
}

const Shape *lower_shape(Lowering *lowering, const PascalType *type, Layer layer)
{
    const Shape *shape = map_get(&lowering->shapes[layer], type);
    if (!shape) {
        shape = make_shape(lowering, type, layer);
        map_put(lowering->scratch, &lowering->shapes[layer], type, shape);
    }
    return shape;
}

/* Of what `new` makes for a pointer to `domain`. */
const Shape *lower_block_shape(Lowering *lowering, const PascalType *domain)
{
    const Shape *data = lower_shape(lowering, domain, LAYER_DATA);
    if (!lowering->tracks)
        return data;

    const Shape *block = map_get(&lowering->block_shapes, domain);
    if (!block) {
        ShapeTable *shapes = &lowering->module->shapes;
        const Field fields[] = {
            [BLOCK_DATA] = {.name = "data", .shape = data},
            [BLOCK_STATE] = {.name = "state", .shape = lower_shape(lowering, domain, LAYER_STATE)},
            [BLOCK_STATUS] = {.name = "status", .shape = shape_scalar(shapes, TYPE_I32)},
        };
        block = shape_with_fields(shapes, SHAPE_RECORD, "block", fields, COUNT_OF(fields));
        map_put(lowering->scratch, &lowering->block_shapes, domain, block);
    }
    return block;
}
