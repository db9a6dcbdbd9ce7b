/* Rows: strings and arrays of any kind, seen as a run of components whose length is a value.
 *
 * A row is used where it lies. So a comparison, an argument for an open array, `Copy` within an
 * expression and `s := s + t` make no temporary string. An operand is evaluated first and measured
 * only when its operation runs, since a call in between may give its variable another block. */
#include "phase1/limits.h"
#include "phase1/lower/lowering.h"

typedef LIST(RowSource) RowSourceList;

/* The index of the first component in what components_of() gives. */
static int64_t first_index(const PascalType *row)
{
    return row->kind == PASCAL_ARRAY ? row->index->low : is_shared(row) ? 0 : row->low;
}

static Value *components_of(Lowering *lowering, Place row)
{
    return is_shared(row.type) ? shared_components(lowering, row) : row.data;
}

Value *row_length(Lowering *lowering, Place row)
{
    Builder *builder = &lowering->builder;
    if (is_shared(row.type))
        return build_load(builder, build_field(builder, row.data, SLOT_LENGTH));
    if (row.type->kind != PASCAL_SHORT_STRING)
        return row.type->kind == PASCAL_ARRAY
                   ? int32_constant(lowering, value_count(row.type->index))
                   : row.length;
    Value *byte =
        build_load(builder, build_element(builder, row.data, int32_constant(lowering, 0)));
    return build_conversion(builder, OP_ZERO_EXTEND, byte, TYPE_I32);
}

static Value *plus(Lowering *lowering, Value *value, int64_t addend)
{
    if (value->kind == VALUE_CONSTANT)
        return constant_integer(lowering->module, value->type, value->constant.integer + addend);
    return addend ? build_with_integer(&lowering->builder, OP_ADD, value, addend) : value;
}

/* `subscript` is one that the source would write. */
Place row_component(Lowering *lowering, Place row, Value *subscript)
{
    Value *index = plus(lowering, subscript, row.type->kind == PASCAL_LONG_STRING ? -1 : 0);
    return (Place){row.type->element,
                   .data = build_element(&lowering->builder, components_of(lowering, row), index)};
}

/* ---- Operands ---- */

/* A single value as a row of one. */
static Place lone_component(Lowering *lowering, const Expression *value)
{
    PascalType *type = NEW(lowering->scratch, PascalType);
    *type = (PascalType){PASCAL_ARRAY, .element = value->type->host,
                         .index = literal_string_type(lowering->scratch, 1)->index};
    Value *character = lower_value(lowering, value);
    Place row = temporary_place(lowering, type);
    store_scalar(lowering, element_place(lowering, row, int32_constant(lowering, 1)), character);
    return row;
}

/* Whether the conversion loses nothing, so that its operand can stand for it. */
static bool keeps_components(const Expression *conversion)
{
    const Expression *operand = conversion->operand;
    const PascalType *from =
        (operand->kind == EXPRESSION_SLICE ? operand->slice.row : operand)->type;
    return conversion->type->kind == PASCAL_LONG_STRING ||
           (conversion->type->kind == PASCAL_SHORT_STRING && from->kind == PASCAL_SHORT_STRING &&
            from->high <= conversion->type->high);
}

RowSource prepare_row(Lowering *lowering, const Expression *expression)
{
    while (expression->kind == EXPRESSION_CONVERT && keeps_components(expression))
        expression = expression->operand;
    const Expression *whole =
        expression->kind == EXPRESSION_SLICE ? expression->slice.row : expression;
    RowSource source = {.place = is_row(whole->type) ? lower_place(lowering, whole, ACCESS_READ)
                                                     : lone_component(lowering, whole)};
    if (whole != expression) {
        source.slice = expression;
        source.first = lower_saturated(lowering, expression->slice.first, MAX_ARRAY_LENGTH);
        source.limit = lower_saturated(lowering, expression->slice.limit, MAX_ARRAY_LENGTH);
    }
    return source;
}

/* A string starts at 1 however early `first` is; an array loses what lies before its start. */
static Row clip_row(Lowering *lowering, RowSource source, Value *length)
{
    Builder *builder = &lowering->builder;
    bool is_array = source.place.type->kind == PASCAL_DYNAMIC_ARRAY;
    Value *count = build_with_integer(builder, OP_MAX, source.limit, 0);
    if (is_array)
        count = build_binary(builder, OP_ADD, count,
                             build_with_integer(builder, OP_MIN, source.first, 0));
    Value *offset =
        plus(lowering, build_with_integer(builder, OP_MAX, source.first, !is_array), is_array - 1);
    count = build_binary(builder, OP_MIN, count, build_binary(builder, OP_SUB, length, offset));
    return (Row){source.place, offset, build_with_integer(builder, OP_MAX, count, 0)};
}

Row measure_row(Lowering *lowering, RowSource source)
{
    Builder *builder = &lowering->builder;
    const PascalType *type = source.place.type;
    Value *length = row_length(lowering, source.place);
    if (!source.slice)
        return (Row){source.place, .count = length};
    if (source.slice->slice.is_clipped)
        return clip_row(lowering, source, length);

    Value *offset = plus(lowering, source.first, -(type->index ? type->index->low : type->low));
    Value *count = plus(lowering, build_binary(builder, OP_SUB, source.limit, source.first), 1);
    count = build_with_integer(builder, OP_MAX, count, 0);
    if (lowering->checks) {
        Value *fits =
            build_binary(builder, OP_LE, count, build_binary(builder, OP_SUB, length, offset));
        ensure_that(
            lowering,
            build_binary(builder, OP_AND, fits, build_binary(builder, OP_ULE, offset, length)),
            NULL, "the slice '%s' is outside its array", quoted_source(lowering, source.slice));
    }
    return (Row){source.place, offset, count};
}

Row lower_row(Lowering *lowering, const Expression *expression)
{
    return measure_row(lowering, prepare_row(lowering, expression));
}

/* A reference to an array of just these components. */
Value *row_data(Lowering *lowering, Row row)
{
    Builder *builder = &lowering->builder;
    Value *all = components_of(lowering, row.place);
    if (!row.offset && !is_varying_string(row.place.type))
        return all;
    Value *first = plus(lowering, row.offset ? row.offset : int32_constant(lowering, 0),
                        first_index(row.place.type));
    Value *bounds[] = {int32_constant(lowering, 0), plus(lowering, row.count, -1)};
    return build_view(builder, build_element(builder, all, first),
                      shape_open_array(&lowering->module->shapes, all->shape->element), bounds);
}

/* The two do not overlap, and the target refers to nothing. */
void copy_row(Lowering *lowering, Row to, Row from)
{
    Builder *builder = &lowering->builder;
    open_if(lowering, build_binary(builder, OP_LT, int32_constant(lowering, 0), to.count));
    Value *target = row_data(lowering, to);
    build_copy(builder, target, row_data(lowering, from));
    if (to.place.type->element->is_counted) {
        Value *index =
            open_for(lowering, int32_constant(lowering, 0), plus(lowering, to.count, -1));
        count_references(
            lowering,
            (Place){to.place.type->element, .data = build_element(builder, target, index)},
            COUNT_RETAIN);
        close_region(lowering);
    }
    close_region(lowering);
}

/* Their order, or for `=` and `<>` anything but 0 if they differ. The lengths often settle that. */
Value *compare_rows(Lowering *lowering, const Expression *relation)
{
    Builder *builder = &lowering->builder;
    RowSource source = prepare_row(lowering, relation->binary.left);
    Row right = lower_row(lowering, relation->binary.right), left = measure_row(lowering, source);
    Value *spans[] = {row_data(lowering, left), row_data(lowering, right)};
    if (relation->binary.operation > OPERATOR_NOT_EQUAL)
        return request_service(lowering, SERVICE_COMPARE_STRINGS, spans);
    Value *excess = build_binary(builder, OP_SUB, left.count, right.count);
    if (value_equals(left.count, 0) || value_equals(right.count, 0))
        return excess;
    Op *branch = build_if(builder, build_with_integer(builder, OP_EQ, excess, 0));
    for (size_t arm = 0; arm < 2; arm++) {
        open_region(lowering, branch, arm);
        Value *order = arm ? excess : request_service(lowering, SERVICE_COMPARE_STRINGS, spans);
        build_yield(builder, &order, 1);
        close_region(lowering);
    }
    return op_add_result(branch, TYPE_I32, NULL);
}

/* ---- Making strings and arrays ---- */

static void set_short_length(Lowering *lowering, Place string, Value *length)
{
    store_scalar(lowering, row_component(lowering, string, int32_constant(lowering, 0)), length);
}

/* A part may be the target itself, whose first `length` components stay where they are. */
static void append_rows(Lowering *lowering, Place target, Value *length, const Row *parts,
                        size_t count)
{
    Builder *builder = &lowering->builder;
    const PascalType *type = target.type;
    if (is_shared(type)) {
        Value *total = build_resize(builder, length, TYPE_I64);
        for (size_t i = 0; i < count; i++)
            total = build_binary(builder, OP_ADD, total,
                                 build_resize(builder, parts[i].count, TYPE_I64));
        resize_row(lowering, target, total);
    }
    for (size_t i = 0; i < count; i++) {
        Row part = parts[i];
        if (!is_shared(type)) {
            Value *capacity =
                int32_constant(lowering, type->index ? value_count(type->index) : type->high);
            part.count = build_binary(builder, OP_MIN, part.count,
                                      build_binary(builder, OP_SUB, capacity, length));
        }
        copy_row(lowering, (Row){target, length, part.count}, part);
        length = build_binary(builder, OP_ADD, length, part.count);
    }
    if (type->kind == PASCAL_SHORT_STRING)
        set_short_length(lowering, target, length);
}

/* A new variable with the components of the parts, as many as it can hold. */
Place join_rows(Lowering *lowering, const PascalType *type, const Row *parts, size_t count)
{
    Place whole = fresh_temporary(lowering, type);
    if (type->kind == PASCAL_ARRAY)
        build_clear(&lowering->builder, whole.data);
    append_rows(lowering, whole, int32_constant(lowering, 0), parts, count);
    return whole;
}

/* A short string within a long one has been cut, so it is a part of its own. */
static void collect_parts(Lowering *lowering, const Expression *text, const PascalType *whole,
                          ExpressionList *parts)
{
    if (text->kind == EXPRESSION_BINARY &&
        (is_shared(text->type) || whole->kind == PASCAL_SHORT_STRING)) {
        collect_parts(lowering, text->binary.left, whole, parts);
        collect_parts(lowering, text->binary.right, whole, parts);
    } else if (text->kind == EXPRESSION_CONVERT && text->type->kind == PASCAL_DYNAMIC_ARRAY) {
        collect_parts(lowering, text->operand, whole, parts);
    } else {
        LIST_PUSH(lowering->scratch, parts, (Expression *)text);
    }
}

static RowSourceList prepare_parts(Lowering *lowering, ExpressionList parts, size_t first)
{
    RowSourceList sources = {0};
    for (size_t i = first; i < parts.count; i++) {
        RowSource source = prepare_row(lowering, parts.items[i]);
        LIST_PUSH(lowering->scratch, &sources, source);
    }
    return sources;
}

static Row *measure_parts(Lowering *lowering, RowSourceList sources)
{
    Row *rows = NEW_ARRAY(lowering->scratch, Row, sources.count);
    for (size_t i = 0; i < sources.count; i++)
        rows[i] = measure_row(lowering, sources.items[i]);
    return rows;
}

static ExpressionList parts_of(Lowering *lowering, const Expression *value)
{
    ExpressionList parts = {0};
    collect_parts(lowering, value->kind == EXPRESSION_CONVERT ? value->operand : value, value->type,
                  &parts);
    return parts;
}

/* Of strings that are joined, or of a conversion to a row. */
Place lower_new_row(Lowering *lowering, const Expression *value)
{
    RowSourceList sources = prepare_parts(lowering, parts_of(lowering, value), 0);
    return join_rows(lowering, value->type, measure_parts(lowering, sources), sources.count);
}

Place lower_list(Lowering *lowering, const Expression *list)
{
    Place array = fresh_temporary(lowering, list->type);
    for (size_t i = 0; i < list->members.count; i++) {
        const Expression *member = list->members.items[i].first;
        Operand operand = lower_operand(lowering, member);
        assign_operand(lowering,
                       element_place(lowering, array, int32_constant(lowering, (int64_t)i)),
                       operand, quoted_source(lowering, member));
    }
    return array;
}

/* Only the characters in use are written: a var parameter may be a shorter string. */
static void assign_short_string(Lowering *lowering, const Expression *target,
                                const Expression *value, ExpressionList parts)
{
    RowSource source = parts.count == 1 ? prepare_row(lowering, parts.items[0])
                                        : (RowSource){.place = lower_new_row(lowering, value)};
    Place string = lower_place(lowering, target, ACCESS_WRITE);
    Row row = measure_row(lowering, source);
    if (source.place.is_temporary || parts.items[0]->kind == EXPRESSION_CONSTANT) {
        append_rows(lowering, string, int32_constant(lowering, 0), &row, 1);
        return;
    }
    row.count = build_with_integer(&lowering->builder, OP_MIN, row.count, string.type->high);
    Value *from = row_data(lowering, row);
    request_service(lowering, SERVICE_MOVE_BYTES,
                    (Value *[]){from, row_data(lowering, (Row){string, .count = row.count})});
    set_short_length(lowering, string, row.count);
}

/* Returns false, and does nothing, if the assignment is one like any other. */
bool lower_row_assignment(Lowering *lowering, const Expression *target, const Expression *value)
{
    if (!is_varying_string(target->type) && !is_shared(target->type))
        return false;
    ExpressionList parts = parts_of(lowering, value);
    if (parts.count > 1 && are_alike(parts.items[0], target)) {
        RowSourceList sources = prepare_parts(lowering, parts, 1);
        Place string = lower_place(lowering, target, ACCESS_WRITE);
        Row *rows = measure_parts(lowering, sources);
        append_rows(lowering, string, row_length(lowering, string), rows, sources.count);
        return true;
    }
    if (!is_shared(target->type))
        assign_short_string(lowering, target, value, parts);
    return !is_shared(target->type);
}
