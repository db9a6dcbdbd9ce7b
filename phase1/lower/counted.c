/* Dynamic arrays and long strings, and the counts of the references to them.
 *
 * A variable holds a slot: the block of components, their number, and the owner, a small block with
 * the count and the capacity. All are zero when the row is empty. A shared row never changes its
 * length, so the slot's is always right, and a subscript reads nothing but the slot. The components
 * beyond the length are zero, and a string has at least one of them.
 *
 * Counts change only where a whole variable is copied or ends. */
#include "phase1/limits.h"
#include "phase1/lower/lowering.h"

enum { OWNER_COUNT, OWNER_CAPACITY };

static Value *load_field(Lowering *lowering, Value *record, size_t field)
{
    return build_load(&lowering->builder, build_field(&lowering->builder, record, field));
}

static void store_field(Lowering *lowering, Value *record, size_t field, Value *value)
{
    build_store(&lowering->builder, build_field(&lowering->builder, record, field), value);
}

static const Shape *owner_shape(Lowering *lowering)
{
    ShapeTable *shapes = &lowering->module->shapes;
    const Field fields[] = {
        [OWNER_COUNT] = {"count", .shape = shape_scalar(shapes, TYPE_I32)},
        [OWNER_CAPACITY] = {"capacity", .shape = shape_scalar(shapes, TYPE_I32)}};
    if (!lowering->owner_shape)
        lowering->owner_shape =
            shape_with_fields(shapes, SHAPE_RECORD, "owner", fields, COUNT_OF(fields));
    return lowering->owner_shape;
}

static const Shape *block_shape(Lowering *lowering, const PascalType *row)
{
    return shape_open_array(&lowering->module->shapes,
                            lower_shape(lowering, row->element, LAYER_DATA));
}

/* The high bound of a block with room for so many components. */
static Value *block_high(Lowering *lowering, const PascalType *row, Value *length)
{
    return row->kind == PASCAL_LONG_STRING
               ? length
               : build_with_integer(&lowering->builder, OP_SUB, length, 1);
}

/* They count from 0, in a string too. */
Value *shared_components(Lowering *lowering, Place slot)
{
    Value *data = load_field(lowering, slot.data, SLOT_DATA);
    Value *bounds[] = {
        int32_constant(lowering, 0),
        block_high(lowering, slot.type, load_field(lowering, slot.data, SLOT_LENGTH))};
    if (data->type != TYPE_POINTER)
        return raw_reference(lowering, data, block_shape(lowering, slot.type), bounds);
    Value *block = build_deref(&lowering->builder, data, block_shape(lowering, slot.type));
    op_add_operand(block->op, bounds[1]);
    block->name = slot.data->name; /* for reports */
    return block;
}

/* Steps into an `if` that runs when the row is not empty, and returns its owner. */
static Value *open_owner(Lowering *lowering, Place slot)
{
    Builder *builder = &lowering->builder;
    Value *owner = load_field(lowering, slot.data, SLOT_OWNER);
    open_if(lowering,
            build_binary(builder, OP_NE, owner, constant_zero(lowering->module, TYPE_POINTER)));
    return build_deref(builder, owner, owner_shape(lowering));
}

static void count_components(Lowering *lowering, Place slot, Value *first, Value *end,
                             CountAction action)
{
    if (!slot.type->element->is_counted)
        return;
    Value *index =
        open_for(lowering, first, build_with_integer(&lowering->builder, OP_SUB, end, 1));
    Value *component = build_element(&lowering->builder, shared_components(lowering, slot), index);
    count_references(lowering, (Place){slot.type->element, .data = component}, action);
    close_region(lowering);
}

/* ---- Helper routines ----
 *
 * Each serves all variables of one shape. One on a slot takes and gives the slot's fields, so that
 * the variable is never an argument, and can stay in registers. */

typedef void HelperBody(Lowering *lowering, Place place, Value *length);

static Routine *make_helper(Lowering *lowering, Place model, CountAction action, HelperBody *body)
{
    static const char *const NAMES[] = {
        [COUNT_RETAIN] = "retain", [COUNT_RELEASE] = "release", [COUNT_RESIZE] = "resize"};
    Builder outer = lowering->builder;
    Routine *caller = lowering->routine;
    const Shape *shape = model.data->shape;
    Routine *helper = lowering->routine =
        routine_create(lowering->module, NULL, NAMES[action], outer.location);
    map_put(lowering->scratch, &lowering->count_routines[action], shape, helper);
    lowering->builder = builder_at_end(helper->body, outer.location);

    Place place = {model.type,
                   .data = is_shared(model.type)
                               ? new_temporary(lowering, NULL, shape)
                               : routine_add_parameter(helper, "record", TYPE_REFERENCE, shape)};
    for (size_t i = 0; is_shared(model.type) && i < SLOT_FIELD_COUNT; i++) {
        const Field *field = &shape->fields[i];
        store_field(lowering, place.data, i,
                    routine_add_parameter(helper, field->name, field->shape->type, NULL));
        if (action == COUNT_RESIZE)
            routine_add_result(helper, field->shape->type);
    }
    body(lowering, place,
         action == COUNT_RESIZE ? routine_add_parameter(helper, "wanted", TYPE_I32, NULL) : NULL);
    Value *results[SLOT_FIELD_COUNT];
    for (size_t i = 0; i < helper->results.count; i++)
        results[i] = load_field(lowering, place.data, i);
    build_yield(&lowering->builder, results, helper->results.count);
    lowering->builder = outer;
    lowering->routine = caller;
    return helper;
}

static void call_helper(Lowering *lowering, Place place, CountAction action, HelperBody *body,
                        Value *length)
{
    Routine *helper = map_get(&lowering->count_routines[action], place.data->shape);
    if (!helper)
        helper = make_helper(lowering, place, action, body);
    Value *arguments[SLOT_FIELD_COUNT + 1] = {place.data, [SLOT_FIELD_COUNT] = length};
    for (size_t i = 0; is_shared(place.type) && i < SLOT_FIELD_COUNT; i++)
        arguments[i] = load_field(lowering, place.data, i);
    Op *call = build_call(&lowering->builder, helper->value, arguments,
                          is_shared(place.type) ? SLOT_FIELD_COUNT + (size_t)(length != NULL) : 1);
    for (size_t i = 0; i < call->results.count; i++)
        store_field(lowering, place.data, i, op_result(call, i));
}

static Value *add_to_count(Lowering *lowering, Value *owner, int64_t change)
{
    Value *count = build_with_integer(&lowering->builder, OP_ADD,
                                      load_field(lowering, owner, OWNER_COUNT), change);
    store_field(lowering, owner, OWNER_COUNT, count);
    return count;
}

static void release_slot(Lowering *lowering, Place slot, Value *unused)
{
    (void)unused;
    Builder *builder = &lowering->builder;
    Value *owner = open_owner(lowering, slot);
    open_if(lowering, build_with_integer(builder, OP_EQ, add_to_count(lowering, owner, -1), 0));
    count_components(lowering, slot, int32_constant(lowering, 0),
                     load_field(lowering, slot.data, SLOT_LENGTH), COUNT_RELEASE);
    Value *data = load_field(lowering, slot.data, SLOT_DATA);
    if (data->type == TYPE_POINTER) {
        Value *high = block_high(lowering, slot.type, load_field(lowering, owner, OWNER_CAPACITY));
        op_add_operand(build_release(builder, data, block_shape(lowering, slot.type)), high);
    } else {
        free_raw(lowering, data);
    }
    build_release(builder, op_operand(owner->op, 0), owner_shape(lowering));
    close_region(lowering);
    close_region(lowering);
}

static void count_fields(Lowering *lowering, Place record, CountAction action)
{
    SymbolList fields = record.type->fields.fixed;
    for (size_t i = 0; i < fields.count; i++)
        if (fields.items[i]->type->is_counted)
            count_references(lowering,
                             part_place(lowering, record, shape_position(lowering, fields.items[i]),
                                        fields.items[i]->type),
                             action);
}

static void retain_fields(Lowering *lowering, Place record, Value *unused)
{
    (void)unused;
    count_fields(lowering, record, COUNT_RETAIN);
}

static void release_fields(Lowering *lowering, Place record, Value *unused)
{
    (void)unused;
    count_fields(lowering, record, COUNT_RELEASE);
}

/* Retains or releases all that a variable refers to. The variable itself stays as it is. */
void count_references(Lowering *lowering, Place place, CountAction action)
{
    if (!place.type->is_counted)
        return;
    if (place.type->kind == PASCAL_RECORD) {
        call_helper(lowering, place, action,
                    action == COUNT_RETAIN ? retain_fields : release_fields, NULL);
    } else if (place.type->kind == PASCAL_ARRAY) {
        Value *bounds[2];
        lower_bounds(lowering, place.type, bounds);
        count_references(lowering,
                         element_place(lowering, place, open_for(lowering, bounds[0], bounds[1])),
                         action);
        close_region(lowering);
    } else if (action == COUNT_RETAIN) {
        add_to_count(lowering, open_owner(lowering, place), 1);
        close_region(lowering);
    } else {
        call_helper(lowering, place, action, release_slot, NULL);
    }
}

/* ---- Changing the length ---- */

static void copy_slot(Lowering *lowering, Place to, Place from)
{
    for (size_t i = 0; i < SLOT_FIELD_COUNT; i++)
        store_field(lowering, to.data, i, load_field(lowering, from.data, i));
}

/* Field by field, a slot can stay in registers. */
void clear_counted(Lowering *lowering, Place place)
{
    for (size_t i = 0; is_shared(place.type) && i < SLOT_FIELD_COUNT; i++)
        store_field(lowering, place.data, i,
                    constant_zero(lowering->module, place.data->shape->fields[i].shape->type));
    if (!is_shared(place.type))
        build_clear(&lowering->builder, place.data);
}

void move_counted(Lowering *lowering, Place to, Place from)
{
    (is_shared(to.type) ? copy_slot : copy_place)(lowering, to, from);
}

static Value *allocate_components(Lowering *lowering, const PascalType *row, Value *capacity)
{
    Builder *builder = &lowering->builder;
    Value *high = block_high(lowering, row, capacity);
    if (refers_to_raw(&lowering->survey, row)) {
        Value *count =
            build_with_integer(builder, OP_ADD, build_resize(builder, high, TYPE_I64), 1);
        return allocate_raw(lowering, build_with_integer(builder, OP_MUL, count,
                                                         type_bytes(lowering, row->element)));
    }
    Value *data = build_allocate(builder, block_shape(lowering, row));
    op_add_operand(data->op, high);
    return data;
}

/* A row that grows gets half as much room again, so that growing by steps takes linear time. */
static Place copy_to_new_block(Lowering *lowering, Place slot, Value *wanted)
{
    Builder *builder = &lowering->builder;
    Value *length = load_field(lowering, slot.data, SLOT_LENGTH);
    Value *roomy =
        build_binary(builder, OP_ADD, length, build_with_integer(builder, OP_SHR, length, 1));
    Value *capacity = build_select(builder, build_binary(builder, OP_LT, length, wanted),
                                   build_binary(builder, OP_MAX, wanted, roomy), wanted);
    Place fresh = temporary_place(lowering, slot.type);
    store_field(lowering, fresh.data, SLOT_DATA,
                allocate_components(lowering, slot.type, capacity));
    store_field(lowering, fresh.data, SLOT_LENGTH, wanted);
    Value *owner = build_allocate(builder, owner_shape(lowering));
    store_field(lowering, fresh.data, SLOT_OWNER, owner);
    owner = build_deref(builder, owner, owner_shape(lowering));
    store_field(lowering, owner, OWNER_COUNT, int32_constant(lowering, 1));
    store_field(lowering, owner, OWNER_CAPACITY, capacity);

    Value *zero = int32_constant(lowering, 0),
          *kept = build_binary(builder, OP_MIN, length, wanted);
    copy_row(lowering, (Row){fresh, zero, kept}, (Row){slot, zero, kept});
    return fresh;
}

static void resize_in_place(Lowering *lowering, Place slot, Value *wanted)
{
    Builder *builder = &lowering->builder;
    Value *length = load_field(lowering, slot.data, SLOT_LENGTH);
    open_if(lowering, build_binary(builder, OP_LT, wanted, length));
    count_components(lowering, slot, wanted, length, COUNT_RELEASE);
    build_clear(builder, row_data(lowering, (Row){slot, wanted,
                                                  build_binary(builder, OP_SUB, length, wanted)}));
    close_region(lowering);
    store_field(lowering, slot.data, SLOT_LENGTH, wanted);
}

static void resize_slot(Lowering *lowering, Place slot, Value *wanted)
{
    Builder *builder = &lowering->builder;
    Op *done = open_block(lowering);
    open_if(lowering, build_with_integer(builder, OP_LE, wanted, 0));
    count_references(lowering, slot, COUNT_RELEASE);
    clear_counted(lowering, slot);
    build_exit(builder, done, NULL, 0);
    close_region(lowering);

    Value *owner = open_owner(lowering, slot);
    Value *is_alone =
        build_with_integer(builder, OP_EQ, load_field(lowering, owner, OWNER_COUNT), 1);
    Value *has_room =
        build_binary(builder, OP_LE, wanted, load_field(lowering, owner, OWNER_CAPACITY));
    open_if(lowering, build_binary(builder, OP_AND, is_alone, has_room));
    resize_in_place(lowering, slot, wanted);
    build_exit(builder, done, NULL, 0);
    close_region(lowering);
    close_region(lowering);

    Place fresh = copy_to_new_block(lowering, slot, wanted);
    count_references(lowering, slot, COUNT_RELEASE);
    copy_slot(lowering, slot, fresh);
    close_region(lowering);
}

/* Afterwards the row is the variable's alone. `length` is an i32 or an i64. */
void resize_row(Lowering *lowering, Place slot, Value *length)
{
    Builder *builder = &lowering->builder;
    if (slot.type->kind == PASCAL_LONG_STRING)
        length = build_with_integer(builder, OP_MAX, length, 0);
    build_check_range(builder, length, constant_zero(lowering->module, length->type),
                      constant_integer(lowering->module, length->type, MAX_ARRAY_LENGTH - 1),
                      "length {0} is outside {1}..{2}");
    call_helper(lowering, slot, COUNT_RESIZE, resize_slot, build_resize(builder, length, TYPE_I32));
}

/* Before a character of a long string is changed. */
void unshare_string(Lowering *lowering, Place slot)
{
    Value *count = load_field(lowering, open_owner(lowering, slot), OWNER_COUNT);
    Place *noted = NEW(lowering->scratch, Place);
    *noted = slot;
    map_put(lowering->scratch, &lowering->unsharings, lowering->builder.region->owner, noted);
    open_if(lowering, build_with_integer(&lowering->builder, OP_NE, count, 1));
    call_helper(lowering, slot, COUNT_RESIZE, resize_slot,
                load_field(lowering, slot.data, SLOT_LENGTH));
    close_region(lowering);
    close_region(lowering);
}

static void resize_dimensions(Lowering *lowering, Place slot, Value *const *lengths, size_t count)
{
    resize_row(lowering, slot, lengths[0]);
    if (count == 1)
        return;
    Value *last = build_with_integer(&lowering->builder, OP_SUB,
                                     load_field(lowering, slot.data, SLOT_LENGTH), 1);
    Value *index = open_for(lowering, int32_constant(lowering, 0), last);
    Value *inner = build_element(&lowering->builder, shared_components(lowering, slot), index);
    resize_dimensions(lowering, (Place){slot.type->element, .data = inner}, lengths + 1, count - 1);
    close_region(lowering);
}

/* SetLength, with one length for each dimension. It has helpers of its own, so that an exhausted
 * heap is reported at its line. */
void resize_rows(Lowering *lowering, Place slot, Value *const *lengths, size_t count)
{
    Map common = lowering->count_routines[COUNT_RESIZE];
    lowering->count_routines[COUNT_RESIZE] = (Map){0};
    resize_dimensions(lowering, slot, lengths, count);
    lowering->count_routines[COUNT_RESIZE] = common;
}

/* The source may lie in what the target releases, so it is first made a temporary, which moves. */
void assign_place(Lowering *lowering, Place to, Place from)
{
    if (!to.type->is_counted) {
        copy_place(lowering, to, from);
        return;
    }
    if (!from.is_temporary) {
        Place kept = temporary_place(lowering, to.type);
        move_counted(lowering, kept, from);
        count_references(lowering, kept, COUNT_RETAIN);
        from = kept;
    }
    count_references(lowering, to, COUNT_RELEASE);
    move_counted(lowering, to, from);
    if (from.is_temporary)
        clear_counted(lowering, from);
}
