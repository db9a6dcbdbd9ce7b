/* Building code in source order: one builder steps into each region and out again. */
#include "phase1/lower/lowering.h"

Value *int32_constant(Lowering *lowering, int64_t integer)
{
    return constant_integer(lowering->module, TYPE_I32, integer);
}

/* An assertion of independence covers every array with a name, and must not cover this. */
Value *new_temporary(Lowering *lowering, const char *name, const Shape *shape)
{
    for (const Op *around = lowering->builder.region->owner; around; around = op_owner(around))
        name = around->flags & LOOP_ASSERTED ? NULL : name;
    return variable_create(lowering->module, lowering->routine, name, shape)->reference;
}

Value *new_scalar_temporary(Lowering *lowering, const char *name, Type type)
{
    return new_temporary(lowering, name, shape_scalar(&lowering->module->shapes, type));
}

Value *string_reference(Lowering *lowering, const char *bytes, size_t length)
{
    Value *reference = dictionary_get(&lowering->strings, bytes, length);
    if (!reference) {
        reference = variable_create_constant(lowering->module, "string", bytes, length)->reference;
        dictionary_put(lowering->scratch, &lowering->strings, bytes, length, reference);
    }
    return reference;
}

void open_region(Lowering *lowering, Op *op, size_t position)
{
    lowering->builder.region = op_region(op, position);
}

/* Lowering goes on after a goto as after any statement. What can never run is dropped here. */
void seal_region(Lowering *lowering)
{
    Region *region = lowering->builder.region;
    Op *terminator = region->first;
    while (terminator && !op_has(terminator, TRAIT_TERMINATOR))
        terminator = terminator->next;
    if (!terminator)
        terminator = build_yield(&lowering->builder, NULL, 0);
    while (region->last != terminator)
        op_erase(region->last);
}

/* Goes on after the op that owns the current region. */
void close_region(Lowering *lowering)
{
    seal_region(lowering);
    lowering->builder.region = lowering->builder.region->owner->parent;
}

Op *open_block(Lowering *lowering)
{
    Op *block = build_block(&lowering->builder);
    open_region(lowering, block, 0);
    return block;
}

/* Of an `if` that does nothing otherwise. */
void open_if(Lowering *lowering, Value *condition)
{
    Op *branch = build_if(&lowering->builder, condition);
    open_region(lowering, branch, 1);
    seal_region(lowering);
    open_region(lowering, branch, 0);
}

/* Of a loop that the source does not have. Returns its index. */
Value *open_for(Lowering *lowering, Value *first, Value *last)
{
    open_region(lowering, build_for(&lowering->builder, first, last, 1), 0);
    return region_argument(lowering->builder.region, 0);
}

void exit_if(Lowering *lowering, Value *condition, Op *target)
{
    open_if(lowering, condition);
    build_exit(&lowering->builder, target, NULL, 0);
    close_region(lowering);
}

/* Returns the service's result, if it has one. */
Value *request_service(Lowering *lowering, Service service, Value *const *arguments)
{
    Op *op =
        build_service(&lowering->builder, service, arguments, service_parameter_count(service));
    return op->results.count > 0 ? op_result(op, 0) : NULL;
}
