#include "ir/shape.h"

static uint64_t scalar_size(Type type, DataLayout layout)
{
    if (type == TYPE_POINTER)
        return layout == LAYOUT_64_BIT ? 8 : 4;
    return (type_bits(type) + 7) / 8;
}

static uint64_t scalar_alignment(Type type, DataLayout layout)
{
    return type == TYPE_F80 ? 16 : scalar_size(type, layout);
}

static uint64_t limited(uint64_t size)
{
    return size < SHAPE_SIZE_LIMIT ? size : SHAPE_SIZE_LIMIT;
}

static uint64_t array_size(const Shape *array, DataLayout layout)
{
    if (array->open || array->high < array->low)
        return 0;
    uint64_t length = (uint64_t)array->high - (uint64_t)array->low + 1, size;
    bool overflows = __builtin_mul_overflow(length, array->element->size[layout], &size);
    return overflows ? SHAPE_SIZE_LIMIT : limited(size);
}

static const Shape *unique_shape(ShapeTable *table, Shape wanted)
{
    const int64_t key[] = {wanted.type, (intptr_t)wanted.element, wanted.open, wanted.low,
                           wanted.high};
    Shape *shape = dictionary_get(&table->unique, key, sizeof key);
    if (shape)
        return shape;

    shape = NEW(table->arena, Shape);
    *shape = wanted;
    for (DataLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        const Shape *element = shape->element;
        shape->size[layout] =
            element ? array_size(shape, layout) : scalar_size(shape->type, layout);
        shape->alignment[layout] =
            element ? element->alignment[layout] : scalar_alignment(shape->type, layout);
    }
    dictionary_put(table->arena, &table->unique, key, sizeof key, shape);
    return shape;
}

const Shape *shape_scalar(ShapeTable *table, Type type)
{
    return unique_shape(table, (Shape){.kind = SHAPE_SCALAR, .type = type});
}

const Shape *shape_array(ShapeTable *table, int64_t low, int64_t high, const Shape *element)
{
    return unique_shape(table,
                        (Shape){.kind = SHAPE_ARRAY, .element = element, .low = low, .high = high});
}

const Shape *shape_open_array(ShapeTable *table, const Shape *element)
{
    return unique_shape(table, (Shape){.kind = SHAPE_ARRAY, .element = element, .open = true});
}

static uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void place_fields(Shape *shape, Field *fields, DataLayout layout)
{
    uint64_t end = 0, alignment = 1;
    for (size_t i = 0; i < shape->field_count; i++) {
        const Shape *part = fields[i].shape;
        uint64_t offset = shape->kind == SHAPE_UNION ? 0 : round_up(end, part->alignment[layout]);
        fields[i].offset[layout] = offset;
        if (offset + part->size[layout] > end)
            end = limited(offset + part->size[layout]);
        if (part->alignment[layout] > alignment)
            alignment = part->alignment[layout];
    }
    shape->size[layout] = round_up(end, alignment);
    shape->alignment[layout] = alignment;
}

const Shape *shape_with_fields(ShapeTable *table, ShapeKind kind, const char *name,
                               const Field *fields, size_t field_count)
{
    Field *placed = NEW_ARRAY(table->arena, Field, field_count);
    for (size_t i = 0; i < field_count; i++)
        placed[i] = fields[i];

    Shape *shape = NEW(table->arena, Shape);
    *shape = (Shape){.kind = kind, .name = name, .fields = placed, .field_count = field_count};
    for (DataLayout layout = 0; layout < LAYOUT_COUNT; layout++)
        place_fields(shape, placed, layout);
    return shape;
}

size_t shape_open_rank(const Shape *shape)
{
    size_t rank = 0;
    for (; shape->open; shape = shape->element)
        rank++;
    return rank;
}

bool shape_conforms(const Shape *actual, const Shape *formal)
{
    while (formal->open && actual->kind == SHAPE_ARRAY) {
        actual = actual->element;
        formal = formal->element;
    }
    return actual == formal;
}
