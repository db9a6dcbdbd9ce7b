/* Tools for the routines that are built beside the normal one. */
#include "phase2/breadth_first/normal_form.h"

#include "phase2/promote/promote.h"
#include "phase2/simplify/simplify.h"

void tidy_routine(const NormalForm *form, Routine *routine)
{
    Module *module = routine->module;
    size_t remark_count = module->remarks.count;
    promote_locals(form->context, routine);
    analyses_forget(form->context->analyses);
    simplify_routine(form->context, routine);
    module->remarks.count = remark_count;
}

Routine *create_companion(const NormalForm *form, const char *suffix)
{
    const Routine *model = form->recursion->members.items[0];
    const char *name = arena_format(model->module->arena, "%s%s", model->value->name, suffix);
    return routine_create(model->module, model->parent, name, model->location);
}

void copy_heading(Routine *copy, const Routine *model)
{
    for (size_t i = 0; i < model->body->arguments.count; i++) {
        const Value *parameter = region_argument(model->body, i);
        routine_add_parameter(copy, parameter->name, parameter->type, parameter->shape);
    }
    for (size_t i = 0; i < model->results.count; i++)
        routine_add_result(copy, model->results.items[i]);
}

Routine *create_twin(const NormalForm *form, const char *suffix)
{
    Routine *twin = create_companion(form, suffix);
    copy_heading(twin, form->routine);
    return twin;
}

Value **copy_body(Builder *builder, Cloner *cloner, const Region *body, Value *const *arguments)
{
    for (size_t i = 0; i < body->arguments.count; i++)
        cloner_substitute(cloner, region_argument(body, i), arguments[i]);
    clone_contents(builder, cloner, body);
    Value **results = NEW_ARRAY(cloner->arena, Value *, body->last->operands.count);
    for (size_t i = 0; i < body->last->operands.count; i++)
        results[i] = cloned_value(cloner, op_operand(body->last, i));
    return results;
}

Value **copy_normal_body(const NormalForm *form, Builder *builder, Cloner *cloner,
                         Value *const *arguments)
{
    *cloner = (Cloner){.arena = form->arena};
    return copy_body(builder, cloner, form->routine->body, arguments);
}

Value **call_arguments(Arena *arena, const Op *call)
{
    Value **arguments = NEW_ARRAY(arena, Value *, call->operands.count);
    for (size_t i = 1; i < call->operands.count; i++)
        arguments[i - 1] = op_operand(call, i);
    return arguments;
}

Value **zeros_for(Arena *arena, const Op *op)
{
    Value **zeros = NEW_ARRAY(arena, Value *, op->results.count);
    for (size_t i = 0; i < op->results.count; i++)
        zeros[i] = constant_zero(op->module, op_result(op, i)->type);
    return zeros;
}

Value *create_scalar(Routine *routine, const char *name, Type type)
{
    Module *module = routine->module;
    return variable_create(module, routine, name, shape_scalar(&module->shapes, type))->reference;
}

Origins recursion_origins(const Recursion *recursion, Module *module)
{
    SourceLoop **loops = NEW_ARRAY(module->arena, SourceLoop *, recursion->members.count);
    Origins origins = {loops, 0};
    for (size_t i = 0; i < recursion->members.count; i++)
        if (recursion->members.items[i]->recursion)
            loops[origins.count++] = recursion->members.items[i]->recursion;
    return origins;
}
