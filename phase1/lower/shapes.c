/* How Pascal's types are laid out.
 *
 * The fields of a record, or of one of its variants, become a record: the fixed fields, the tag,
 * and a union with one such record for each variant. The state has a selector after those.
 */
#include "phase1/layout.h"
#include "phase1/lower/lowering.h"

typedef LIST(Field) FieldList;

bool is_structure(const PascalType *type)
{
    return is_array(type) || is_row(type) || is_file(type) || type->kind == PASCAL_RECORD ||
           type->kind == PASCAL_UNTYPED;
}

/* Of an ordinal, a real, a pointer or a procedural value while it is computed with. */
Type value_type(const Lowering *lowering, const PascalType *type)
{
    switch (type->kind) {
    case PASCAL_BOOLEAN:
        return TYPE_MASK;
    case PASCAL_REAL:
        return type == &SINGLE_TYPE ? TYPE_F32 : type == &EXTENDED_TYPE ? TYPE_F80 : TYPE_F64;
    case PASCAL_POINTER:
        return refers_to_raw(&lowering->survey, type) ? address_type(lowering) : TYPE_POINTER;
    case PASCAL_PROCEDURAL:
        return address_type(lowering);
    default:
        return type->low < INT32_MIN || type->high > INT32_MAX ? TYPE_I64 : TYPE_I32;
    }
}

/* A narrow ordinal is stored unsigned unless its type has negative values. */
static Type storage_type(const Lowering *lowering, const PascalType *type)
{
    if (!is_ordinal(type) || type->kind == PASCAL_BOOLEAN)
        return value_type(lowering, type);
    if (type->is_computed)
        type = type->host;
    if (type->kind == PASCAL_ENUMERATION && type->host->size > 1 &&
        (type->host->high <= UINT8_MAX || !is_numbered_in_order(type)))
        return TYPE_I32;
    for (Type narrow = TYPE_I8; narrow <= TYPE_I32; narrow++) {
        int64_t greatest = type_greatest(narrow) - (type->low < 0 ? 0 : type_least(narrow));
        if (type->low >= type_least(narrow) && type->high <= greatest)
            return narrow;
    }
    return TYPE_I64;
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

/* Whether a record that may have no padding would get some. Its fields are then kept as bytes. */
static bool is_kept_as_bytes(Lowering *lowering, const PascalType *record)
{
    uint64_t alignment = 0;
    for (size_t i = 0; record->is_tight && i < record->members.count; i++) {
        const Shape *shape = lower_shape(lowering, record->members.items[i]->type, LAYER_DATA);
        if (alignment && shape->alignment[lowering->layout] != alignment)
            return true;
        alignment = shape->alignment[lowering->layout];
    }
    return false;
}

static void add_field(Lowering *lowering, FieldList *list, const Symbol *field, Layer layer,
                      bool as_bytes)
{
    ShapeTable *shapes = &lowering->module->shapes;
    const Shape *shape = lower_shape(lowering, field->type, layer);
    if (as_bytes && shape->alignment[lowering->layout] > 1)
        shape = shape_array(shapes, 1, (int64_t)shape->size[lowering->layout],
                            shape_scalar(shapes, TYPE_I8));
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
    bool as_bytes = is_kept_as_bytes(lowering, record);
    for (size_t i = 0; i < fields->fixed.count; i++)
        add_field(lowering, &list, fields->fixed.items[i], layer, as_bytes);

    const VariantPart *part = fields->variant_part;
    if (part && part->tag)
        add_field(lowering, &list, part->tag, layer, as_bytes);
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
    const Shape *shape =
        layer == LAYER_DATA ? map_get(&lowering->file_shapes, fields[FILE_BUFFER].shape) : NULL;
    if (!shape)
        shape = shape_with_fields(shapes, SHAPE_RECORD, "file", fields, COUNT_OF(fields));
    if (layer == LAYER_DATA && lowering->program &&
        lowering->program->block->dialect->converts_implicitly)
        map_put(lowering->scratch, &lowering->file_shapes, fields[FILE_BUFFER].shape, shape);
    return shape;
}

/* Equivalent types have one shape. A string's is its own: it has room for a last zero. A record is
 * equivalent only to itself, and its shape may be the one that is being made. The pointer has no
 * name, so that reports speak of the variable. */
static const Shape *slot_shape(Lowering *lowering, const PascalType *type)
{
    ShapeTable *shapes = &lowering->module->shapes;
    const void *key = type == &LONG_STRING_TYPE ? (const void *)type
                      : type->element->kind == PASCAL_RECORD
                          ? (const void *)type->element
                          : lower_shape(lowering, type->element, LAYER_DATA);
    bool is_raw = refers_to_raw(&lowering->survey, type);
    const Shape *shape = map_get(&lowering->row_shapes[is_raw], key);
    const Field fields[] = {
        [SLOT_DATA] = {.shape =
                           shape_scalar(shapes, is_raw ? address_type(lowering) : TYPE_POINTER)},
        [SLOT_LENGTH] = {.name = "length", .shape = shape_scalar(shapes, TYPE_I32)},
        [SLOT_OWNER] = {.name = "owner", .shape = shape_scalar(shapes, TYPE_POINTER)},
    };
    if (!shape) {
        shape = shape_with_fields(shapes, SHAPE_RECORD, "row", fields, COUNT_OF(fields));
        map_put(lowering->scratch, &lowering->row_shapes[is_raw], key, shape);
    }
    return shape;
}

static const Shape *make_shape(Lowering *lowering, const PascalType *type, Layer layer)
{
    ShapeTable *shapes = &lowering->module->shapes;
    switch (type->kind) {
    case PASCAL_ARRAY:
        return shape_array(shapes, type->index->low, type->index->high,
                           lower_shape(lowering, type->element, layer));
    case PASCAL_SHORT_STRING:
        return shape_array(shapes, 0, type->high, shape_scalar(shapes, TYPE_I8));
    case PASCAL_LONG_STRING:
    case PASCAL_DYNAMIC_ARRAY:
        return slot_shape(lowering, type);
    case PASCAL_UNTYPED:
    case PASCAL_UNKNOWN:
        return shape_scalar(shapes, TYPE_I8);
    case PASCAL_CONFORMANT:
    case PASCAL_OPEN_ARRAY:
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
        return shape_scalar(shapes, storage_type(lowering, type));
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

/* A raw pointer is as wide as any other, so nothing need be known of the program. */
uint64_t measure_type(const PascalType *type, DataLayout layout)
{
    Arena *scratch = arena_create();
    Lowering lowering = {scratch, scratch, module_create(scratch), .layout = layout};
    uint64_t size = lower_shape(&lowering, type, LAYER_DATA)->size[layout];
    arena_destroy(scratch);
    return size;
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
