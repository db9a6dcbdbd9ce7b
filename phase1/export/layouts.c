/* How Free Pascal's data lies beside vpc's. The two differ only where there is a dynamic array or a
 * long string, which is one pointer there and a slot here. */
#include "phase1/export/entries.h"

enum { POINTER_BYTES = 8 };

static int64_t aligned(Lowering *lowering, int64_t offset, const PascalType *type)
{
    int64_t alignment =
        (int64_t)lower_shape(lowering, type, LAYER_DATA)->alignment[lowering->layout];
    return (offset + alignment - 1) / alignment * alignment;
}

int64_t callers_size(Lowering *lowering, const PascalType *type)
{
    if (!type->is_counted)
        return type_bytes(lowering, type);
    if (is_shared(type))
        return POINTER_BYTES;
    if (type->kind == PASCAL_ARRAY)
        return value_count(type->index) * callers_size(lowering, type->element);
    int64_t size = 0;
    for (size_t i = 0; i < type->members.count; i++) {
        const PascalType *field = type->members.items[i]->type;
        size = aligned(lowering, size, field) + callers_size(lowering, field);
    }
    return aligned(lowering, size, type);
}

/* Returns the number of the first. */
static int64_t add_fields(Layouts *layouts, const PascalType *record)
{
    Lowering *lowering = layouts->lowering;
    const Shape *shape = lower_shape(lowering, record, LAYER_DATA);
    size_t first = layouts->rows.count;
    int64_t offset = 0;
    for (size_t i = 0; i < record->members.count; i++) {
        const Symbol *field = record->members.items[i];
        offset = aligned(lowering, offset, field->type);
        uint64_t inner = shape->fields[shape_position(lowering, field)].offset[lowering->layout];
        LIST_PUSH(lowering->scratch, &layouts->rows,
                  ((LayoutRow){CROSS_FIELD, offset, .inner = (int64_t)inner}));
        offset += callers_size(lowering, field->type);
    }
    for (size_t i = 0; i < record->members.count; i++) {
        int64_t part = layout_number(layouts, record->members.items[i]->type);
        layouts->rows.items[first + i].part = part;
    }
    return (int64_t)first;
}

static LayoutRow describe(Layouts *layouts, const PascalType *type)
{
    LayoutRow row = {CROSS_BYTES, callers_size(layouts->lowering, type),
                     .inner = type_bytes(layouts->lowering, type)};
    if (type->kind == PASCAL_LONG_STRING) {
        row.kind = CROSS_TEXT;
    } else if (type->kind == PASCAL_RECORD && type->is_counted) {
        row.kind = CROSS_RECORD;
        row.count = (int64_t)type->members.count;
        row.part = add_fields(layouts, type);
    } else if (type->is_counted) {
        row.kind = is_shared(type) ? CROSS_ROW : CROSS_ARRAY;
        row.count = is_shared(type) ? 0 : value_count(type->index);
        row.part = layout_number(layouts, type->element);
    }
    return row;
}

/* A type is numbered before its parts, for it may hold a dynamic array of itself. */
int64_t layout_number(Layouts *layouts, const PascalType *type)
{
    Arena *scratch = layouts->lowering->scratch;
    int64_t *number = map_get(&layouts->numbers, type);
    if (!number) {
        number = NEW(scratch, int64_t);
        *number = (int64_t)layouts->rows.count;
        map_put(scratch, &layouts->numbers, type, number);
        LIST_PUSH(scratch, &layouts->rows, (LayoutRow){0});
        LayoutRow row = describe(layouts, type);
        layouts->rows.items[*number] = row;
    }
    return *number;
}
