/* Moving values in and out of variables, by the rules of assignment-compatibility. */
#include "phase1/lower/lowering.h"

/* An ordinal value as an i32. */
Value *as_ordinal(Lowering *lowering, Value *value)
{
    if (value->type != TYPE_MASK)
        return value;
    if (value->kind == VALUE_CONSTANT)
        return int32_constant(lowering, value->constant.integer);
    return build_conversion(&lowering->builder, OP_ZERO_EXTEND, value, TYPE_I32);
}

Value *from_ordinal(Lowering *lowering, Value *ordinal, const PascalType *type)
{
    if (type->kind != PASCAL_BOOLEAN)
        return ordinal;
    return build_with_integer(&lowering->builder, OP_NE, ordinal, 0);
}

Value *load_scalar(Lowering *lowering, Place place)
{
    Value *stored = build_load(&lowering->builder, place.data);
    Type type = value_type(lowering, place.type);
    if (stored->type == type)
        return stored;
    if (type_bits(stored->type) > type_bits(type))
        return build_resize(&lowering->builder, stored, type);
    Opcode extension = place.type->low < 0 ? OP_SIGN_EXTEND : OP_ZERO_EXTEND;
    return build_conversion(&lowering->builder, extension, stored, type);
}

void store_scalar(Lowering *lowering, Place place, Value *value)
{
    track_tag(lowering, place, value);
    build_store(&lowering->builder, place.data,
                build_resize(&lowering->builder, value, place.data->shape->type));
    track_defined(lowering, place);
}

/* Of any type. What is undefined in one is undefined in the other. */
void copy_place(Lowering *lowering, Place to, Place from)
{
    Builder *builder = &lowering->builder;
    if (to.data->shape->kind == SHAPE_SCALAR)
        build_store(builder, to.data, build_load(builder, from.data));
    else
        build_copy(builder, to.data, from.data);

    if (from.state)
        build_copy(builder, to.state, from.state);
    else
        track_defined(lowering, to);
}

Operand lower_operand(Lowering *lowering, const Expression *expression)
{
    Operand operand = {.type = expression->type};
    if (is_structure(operand.type))
        operand.structure = lower_place(lowering, expression, ACCESS_READ);
    else if (operand.type->kind == PASCAL_SET)
        operand.set = lower_set(lowering, expression);
    else
        operand.scalar = lower_value(lowering, expression);
    if (is_ordinal(operand.type))
        operand.extent = static_extent(expression);
    return operand;
}

/* What a file has put in a variable: its bytes come from outside, so it may be any value. */
Operand place_operand(Lowering *lowering, Place place)
{
    Operand operand = {.type = place.type, .extent = {INT32_MIN, INT32_MAX}};
    if (is_ordinal(place.type) && place.type->high > INT32_MAX)
        operand.extent = type_extent(place.type->host);
    if (is_structure(place.type))
        operand.structure = place;
    else if (place.type->kind == PASCAL_SET)
        operand.set = stored_set(lowering, place);
    else
        operand.scalar = load_scalar(lowering, place);
    return operand;
}

/* A scalar operand as a value of `type`, for the variable or parameter called `name`. */
Value *convert_operand(Lowering *lowering, Operand operand, const PascalType *type,
                       const char *name)
{
    Type wanted = value_type(lowering, type);
    if (type->kind == PASCAL_REAL && operand.scalar->type != wanted)
        return build_conversion(&lowering->builder, OP_TO_REAL, operand.scalar, wanted);
    if (is_ordinal(type) && needs_range_check(lowering, operand.extent, type))
        ensure_in_type(lowering, as_ordinal(lowering, operand.scalar), type, "value", name);
    return is_ordinal(type) ? build_resize(&lowering->builder, operand.scalar, wanted)
                            : operand.scalar;
}

void assign_operand(Lowering *lowering, Place target, Operand operand, const char *name)
{
    if (operand.scalar)
        store_scalar(lowering, target, convert_operand(lowering, operand, target.type, name));
    else if (operand.set)
        assign_set(lowering, target, operand.set, name);
    else
        assign_place(lowering, target, operand.structure);
}
