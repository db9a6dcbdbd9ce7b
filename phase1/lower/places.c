/* Accesses to variables. Each step of an access is one op, so it keeps its shape in the IR. */
#include "phase1/lower/lowering.h"

Binding *binding_of(Lowering *lowering, const Symbol *symbol)
{
    Binding *binding = map_get(&lowering->bindings, symbol);
    if (!binding) {
        binding = NEW(lowering->scratch, Binding);
        map_put(lowering->scratch, &lowering->bindings, symbol, binding);
    }
    return binding;
}

/* ---- Steps, with no checks ---- */

Place temporary_place(Lowering *lowering, const PascalType *type)
{
    Place place = {.type = type};
    place.data = new_temporary(lowering, type->is_counted ? NULL : "copy",
                               lower_shape(lowering, type, LAYER_DATA));
    if (lowering->tracks)
        place.state =
            new_temporary(lowering, "copy_state", lower_shape(lowering, type, LAYER_STATE));
    return place;
}

Place element_place(Lowering *lowering, Place array, Value *index)
{
    Place element = {.type = array.type->element, .anchors = array.anchors};
    element.data = build_element(&lowering->builder, array.data, index);
    if (array.state)
        element.state = build_element(&lowering->builder, array.state, index);
    return element;
}

Place part_place(Lowering *lowering, Place whole, size_t position, const PascalType *type)
{
    Place part = {.type = type, .anchors = whole.anchors};
    part.data = build_field(&lowering->builder, whole.data, position);
    if (whole.state)
        part.state = build_field(&lowering->builder, whole.state, position);
    return part;
}

/* From the fields around a variant part to those of one variant. Both have the record's type. */
Place variant_place(Lowering *lowering, Place fields, const Variant *variant)
{
    Place part = part_place(lowering, fields, shape_position(lowering, variant->part), fields.type);
    return part_place(lowering, part, shape_position(lowering, variant), fields.type);
}

Place block_place(Lowering *lowering, Value *pointer, const PascalType *domain)
{
    if (pointer->type != TYPE_POINTER)
        return raw_place(lowering, pointer, domain);
    Value *block = build_deref(&lowering->builder, pointer, lower_block_shape(lowering, domain));
    Place place = {.type = domain, .data = block};
    if (lowering->tracks) {
        place.data = build_field(&lowering->builder, block, BLOCK_DATA);
        place.state = build_field(&lowering->builder, block, BLOCK_STATE);
    }
    return place;
}

/* Stores the low and the high bound of an array's first dimension. */
void lower_bounds(Lowering *lowering, const PascalType *array, Value **bounds)
{
    if (array->kind == PASCAL_CONFORMANT) {
        bounds[0] = binding_of(lowering, array->low_bound)->value;
        bounds[1] = binding_of(lowering, array->high_bound)->value;
    } else {
        bounds[0] = int32_constant(lowering, array->index->low);
        bounds[1] = int32_constant(lowering, array->index->high);
    }
}

/* ---- Accesses as the source writes them ---- */

/* A conformant array is seen through its bounds. */
static Place lower_variable(Lowering *lowering, const Symbol *symbol)
{
    Place place = variable_place(lowering, symbol);
    if (place.type->kind != PASCAL_CONFORMANT)
        return place;
    size_t rank = shape_open_rank(place.data->shape);

    Value **bounds = NEW_ARRAY(lowering->scratch, Value *, 2 * rank);
    const PascalType *type = place.type;
    for (size_t i = 0; i < rank; i++, type = type->element)
        lower_bounds(lowering, type, bounds + (2 * i));
    place.data = build_view(&lowering->builder, place.data, place.data->shape, bounds);
    if (place.state)
        place.state = build_view(&lowering->builder, place.state, place.state->shape, bounds);
    return place;
}

/* A subrange variable may be undefined, so its declared bounds prove nothing. No char or Boolean,
 * defined or not, lies outside its host type. */
static bool is_surely_in_bounds(const Value *subscript, const PascalType *index)
{
    if (subscript->kind == VALUE_CONSTANT)
        return subscript->constant.integer >= index->low &&
               subscript->constant.integer <= index->high;
    return (index->kind == PASCAL_CHAR || index->kind == PASCAL_BOOLEAN) &&
           value_count(index) == value_count(index->host);
}

void check_subscript(Lowering *lowering, const Expression *array, Value *index)
{
    const PascalType *type = array->type->index;
    if (array->type->kind == PASCAL_ARRAY) {
        if (!is_surely_in_bounds(index, type))
            ensure_in_type(lowering, index, type, "index", quoted_source(lowering, array));
        return;
    }
    Value *bounds[2];
    lower_bounds(lowering, array->type, bounds);
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        bounds[i] = build_resize(&lowering->builder, bounds[i], index->type);
    const char *message =
        arena_format(lowering->arena, "index %s for '%s' is outside %s..%s",
                     value_placeholder(lowering, type, 0), quoted_source(lowering, array),
                     value_placeholder(lowering, type, 1), value_placeholder(lowering, type, 2));
    build_check_range(&lowering->builder, index, bounds[0], bounds[1], message);
}

/* A short string may be used up to its capacity, whatever its length. */
static void check_row_subscript(Lowering *lowering, const Expression *array, Place row,
                                Value *index)
{
    Builder *builder = &lowering->builder;
    bool is_short = row.type->kind == PASCAL_SHORT_STRING;
    Value *high = is_short ? int32_constant(lowering, row.type->high)
                           : build_with_integer(builder, OP_ADD, row_length(lowering, row),
                                                row.type->low - 1);
    build_check_range(builder, index,
                      constant_integer(lowering->module, index->type, is_short ? 0 : row.type->low),
                      build_resize(builder, high, index->type),
                      arena_format(lowering->arena, "index {0} for '%s' is outside {1}..{2}",
                                   quoted_source(lowering, array)));
}

/* Behind a raw pointer, a program may use more or fewer components than the array's type has. */
static Place array_component(Lowering *lowering, const Expression *access, Place array,
                             Value *index)
{
    if (!is_array(array.type))
        return row_component(lowering, array, index);
    if (array.type->kind != PASCAL_ARRAY || !is_raw_reference(lowering, array.data) ||
        !(access->index.array->kind == EXPRESSION_DEREFERENCE || overruns(access)))
        return element_place(lowering, array, index);
    return raw_component(
        lowering, raw_address_of(lowering, array.data), array.type->element,
        build_with_integer(&lowering->builder, OP_SUB, index, array.type->index->low));
}

static Place lower_index(Lowering *lowering, const Expression *access, AccessMode mode)
{
    const Expression *whole = access->index.array, *subscript = access->index.subscript;
    if (whole->type->kind == PASCAL_POINTER) {
        Value *address = lower_pointer(lowering, whole);
        return raw_component(lowering, address, access->type, lower_ordinal(lowering, subscript));
    }
    Place array = lower_container(lowering, whole, mode);
    Value *index = lowering->checks ? lower_whole_ordinal(lowering, subscript)
                                    : lower_ordinal(lowering, subscript);
    if (lowering->checks && is_array(array.type))
        check_subscript(lowering, whole, index);
    else if (lowering->checks)
        check_row_subscript(lowering, whole, array, index);
    if (array.type->kind == PASCAL_LONG_STRING && mode == ACCESS_WRITE)
        unshare_string(lowering, array);
    return array_component(lowering, access, array,
                           build_resize(&lowering->builder, index, TYPE_I32));
}

/* The same storage as a variable of another type. */
static Place reinterpret(Lowering *lowering, Place place, const PascalType *type)
{
    const Shape *shape = lower_shape(lowering, type, LAYER_DATA);
    if (place.data->shape != shape)
        place.data = build_view(&lowering->builder, place.data, shape, NULL);
    place.type = type;
    return place;
}

static Place enter_variant(Lowering *lowering, Place record, const Variant *variant,
                           const Expression *access, AccessMode mode)
{
    if (!variant)
        return record;
    Place fields = enter_variant(lowering, record, variant->part->enclosing, access, mode);
    fields = track_variant(lowering, fields, variant, mode, access);
    return variant_place(lowering, fields, variant);
}

static Place lower_field(Lowering *lowering, const Expression *access, AccessMode mode)
{
    const Symbol *field = access->field.symbol;
    Place record = lower_container(lowering, access->field.record, mode);
    Place fields = enter_variant(lowering, record, field->variant, access, mode);
    Place place = part_place(lowering, fields, shape_position(lowering, field), field->type);
    if (record.type->is_tight)
        place = reinterpret(lowering, place, field->type);
    if (lowering->tracks) {
        place.selects = field->selects;
        place.siblings = fields.state;
    }
    return place;
}

/* A pointer that must point to a variable. */
Value *lower_pointer(Lowering *lowering, const Expression *expression)
{
    Value *pointer = lower_value(lowering, expression);
    if (lowering->traps) {
        Value *nil = constant_zero(lowering->module, pointer->type);
        ensure_that(lowering, build_binary(&lowering->builder, OP_NE, pointer, nil), NULL,
                    "pointer '%s' is nil", quoted_source(lowering, expression));
    }
    return pointer;
}

static Place lower_dereference(Lowering *lowering, const Expression *access)
{
    Value *pointer = lower_pointer(lowering, access->operand);
    return track_block(lowering, block_place(lowering, pointer, access->type), pointer);
}

/* A scalar or a set that must lie in memory. */
static Place stored_value(Lowering *lowering, const Expression *value)
{
    Operand operand = lower_operand(lowering, value);
    Place place = temporary_place(lowering, value->type);
    assign_operand(lowering, place, operand, quoted_source(lowering, value));
    return place;
}

static Place zero_place(Lowering *lowering, const PascalType *type)
{
    Place place = fresh_temporary(lowering, type);
    if (!type->is_counted)
        build_clear(&lowering->builder, place.data);
    return place;
}

/* A slice that is used as an array of its own. */
static Place slice_place(Lowering *lowering, const Expression *slice)
{
    Row row = lower_row(lowering, slice);
    return (Place){slice->type, row_data(lowering, row), .length = row.count};
}

static Place lower_result(Lowering *lowering, const Expression *value)
{
    if (value->kind == EXPRESSION_ZERO)
        return zero_place(lowering, value->type);
    if (value->kind == EXPRESSION_CALL && is_given_in_memory(value->type))
        return lower_call(lowering, value->call, NULL);
    if (!is_structure(value->type))
        return stored_value(lowering, value);
    switch (value->kind) {
    case EXPRESSION_CONSTANT:
        return (Place){.type = value->type,
                       .data = string_reference(lowering, value->constant.string,
                                                (size_t)value->type->index->high)};
    case EXPRESSION_SLICE:
        return slice_place(lowering, value);
    case EXPRESSION_LIST:
        return lower_list(lowering, value);
    default:
        return lower_new_row(lowering, value);
    }
}

static Place lower_step(Lowering *lowering, const Expression *access, AccessMode mode)
{
    switch (access->kind) {
    case EXPRESSION_VARIABLE:
        return lower_variable(lowering, access->symbol);
    case EXPRESSION_INDEX:
        return lower_index(lowering, access, mode);
    case EXPRESSION_FIELD:
        return lower_field(lowering, access, mode);
    case EXPRESSION_DEREFERENCE:
        return lower_dereference(lowering, access);
    case EXPRESSION_BUFFER:
        return lower_buffer(lowering, access->operand);
    case EXPRESSION_OVERLAY:
        return reinterpret(lowering, lower_container(lowering, access->operand, mode),
                           access->type);
    case EXPRESSION_WITH_RECORD:
        return *(const Place *)map_get(&lowering->with_places, access->with);
    default:
        return lower_result(lowering, access);
    }
}

/* Reports call a place in raw memory after the variable or field through which it is reached. */
static void name_raw_place(const Lowering *lowering, Place place, const Expression *access)
{
    if (!lowering->memory || !is_raw_reference(lowering, place.data))
        return;
    Value *view = place.data;
    while (view->op->opcode != OP_VIEW)
        view = op_operand(view->op, 0);
    while (access->kind == EXPRESSION_INDEX || access->kind == EXPRESSION_DEREFERENCE)
        access = access->kind == EXPRESSION_INDEX ? access->index.array : access->operand;
    if (!view->name && (access->kind == EXPRESSION_VARIABLE || access->kind == EXPRESSION_FIELD))
        view->name = (access->kind == EXPRESSION_FIELD ? access->field.symbol : access->symbol)
                         ->name.spelling;
}

/* A variable of which only components will be used. */
Place lower_container(Lowering *lowering, const Expression *access, AccessMode mode)
{
    Location outer = lowering->builder.location;
    lowering->builder.location = access->span.start;
    Place place = lower_step(lowering, access, mode);
    name_raw_place(lowering, place, access);
    lowering->builder.location = outer;
    return place;
}

/* A variable that is used whole, or a temporary with the value of any other expression. */
Place lower_place(Lowering *lowering, const Expression *access, AccessMode mode)
{
    Place place = lower_container(lowering, access, mode);
    if (access->kind == EXPRESSION_DEREFERENCE)
        track_whole_use(lowering, place, access);
    return place;
}

/* ---- Operands that stay in memory ----
 *
 * Operands go left to right, but a structure is not read until its operation runs. If a call comes
 * in between, and only then, a copy is put back at the point where the operand was evaluated. */

HeldPlace hold_place(const Lowering *lowering, Place place)
{
    return (HeldPlace){place, lowering->builder.region->last, lowering->call_count};
}

Place settle_place(Lowering *lowering, HeldPlace held)
{
    const Value *data = held.place.data;
    bool is_constant = data->kind == VALUE_VARIABLE && data->variable->contents;
    if (held.calls_before == lowering->call_count || is_constant || held.place.is_temporary ||
        held.place.type->is_counted)
        return held.place;

    Place copy = temporary_place(lowering, held.place.type);
    lowering->builder.next = held.after ? held.after->next : lowering->builder.region->first;
    copy_place(lowering, copy, held.place);
    lowering->builder.next = NULL;
    return copy;
}
