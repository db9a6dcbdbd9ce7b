/* What control.c and printing.c share: the buffers through which the part that runs ahead hands
 * its values to the rest. */
#include "phase2/while_split/parts.h"

void put_ahead(Parts *parts, const void *op_or_carried)
{
    map_put(parts->context->scratch, &parts->ahead, op_or_carried, op_or_carried);
}

Value *make_buffer(const Parts *parts, const char *name, Type type)
{
    const PassContext *context = parts->context;
    ShapeTable *shapes = &context->module->shapes;
    const Shape *shape = shape_array(shapes, 0, context->parameters[PARAMETER_BLOCK] - 1,
                                     shape_scalar(shapes, type));
    return variable_create(context->module, context->routine, name, shape)->reference;
}

/* Pure ops are computed again, since that is what the lanes are good at. */
void need_value(Parts *parts, Map *seen, Value *value)
{
    Arena *arena = parts->context->scratch;
    bool is_result = value->kind == VALUE_RESULT;
    if ((is_result && op_owner(value->op) != parts->loop) || map_get(seen, value))
        return;
    map_put(arena, seen, value, value);
    if (is_result && op_has(value->op, TRAIT_PURE)) {
        need_inputs(parts, seen, value->op);
    } else if (runs_ahead(parts, is_result ? (const void *)value->op : value)) {
        LIST_PUSH(arena, &parts->handed, value);
        LIST_PUSH(arena, &parts->buffers, make_buffer(parts, value->name, value->type));
    }
}

void need_inputs(Parts *parts, Map *seen, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        need_value(parts, seen, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            need_inputs(parts, seen, inner);
}

void build_handing_over(Builder *builder, const Parts *parts, const Cloner *cloner, Value *slot)
{
    for (size_t i = 0; i < parts->handed.count; i++)
        build_store(builder, build_element(builder, parts->buffers.items[i], slot),
                    cloned_value(cloner, parts->handed.items[i]));
}

void build_taking_over(Builder *builder, const Parts *parts, Cloner *cloner, Value *slot)
{
    for (size_t i = 0; i < parts->handed.count; i++) {
        Value *value = build_load(builder, build_element(builder, parts->buffers.items[i], slot));
        value->name = parts->handed.items[i]->name;
        cloner_substitute(cloner, parts->handed.items[i], value);
    }
}
