#include "ir/module.h"

Module *module_create(Arena *arena)
{
    Module *module = NEW(arena, Module);
    module->arena = arena;
    module->shapes.arena = arena;
    return module;
}

Value *constant_scalar(Module *module, Type type, Scalar scalar)
{
    const int64_t key[] = {type, scalar.integer};
    Value *value = dictionary_get(&module->constants, key, sizeof key);
    if (!value) {
        value = value_create(module, VALUE_CONSTANT, type, NULL);
        value->constant = scalar;
        dictionary_put(module->arena, &module->constants, key, sizeof key, value);
    }
    return value;
}

Value *constant_integer(Module *module, Type type, int64_t integer)
{
    return constant_scalar(module, type,
                           (Scalar){.integer = wrap_integer(type, (uint64_t)integer)});
}

Value *constant_real(Module *module, Type type, double real)
{
    return constant_scalar(module, type, (Scalar){.real = type == TYPE_F32 ? (float)real : real});
}

Value *constant_mask(Module *module, bool truth)
{
    return constant_integer(module, TYPE_MASK, truth);
}

Value *constant_zero(Module *module, Type type)
{
    return constant_scalar(module, type, (Scalar){.integer = 0});
}

Variable *variable_create(Module *module, Routine *owner, const char *name, const Shape *shape)
{
    Variable *variable = NEW(module->arena, Variable);
    variable->owner = owner;
    variable->reference = value_create(module, VALUE_VARIABLE, TYPE_REFERENCE, shape);
    variable->reference->name = name;
    variable->reference->variable = variable;
    VariableList *list = owner ? &owner->variables : &module->globals;
    LIST_PUSH(module->arena, list, variable);
    return variable;
}

Variable *variable_create_constant(Module *module, const char *name, const void *bytes,
                                   size_t length)
{
    const Shape *byte = shape_scalar(&module->shapes, TYPE_I8);
    const Shape *shape = shape_array(&module->shapes, 1, (int64_t)length, byte);
    Variable *variable = variable_create(module, NULL, name, shape);
    variable->contents = (const unsigned char *)arena_copy(module->arena, bytes, length);
    return variable;
}

Routine *routine_create(Module *module, Routine *parent, const char *name, Location location)
{
    Routine *routine = NEW(module->arena, Routine);
    routine->value = value_create(module, VALUE_ROUTINE, TYPE_ROUTINE, NULL);
    routine->value->name = name;
    routine->value->routine = routine;
    routine->module = module;
    routine->location = location;
    routine->parent = parent;
    routine->body = region_create(module);
    routine->body->routine = routine;
    LIST_PUSH(module->arena, &module->routines, routine);
    if (parent)
        LIST_PUSH(module->arena, &parent->children, routine);
    return routine;
}

Value *routine_add_parameter(Routine *routine, const char *name, Type type, const Shape *shape)
{
    Value *parameter = region_add_argument(routine->body, type, shape);
    parameter->name = name;
    return parameter;
}

void routine_add_result(Routine *routine, Type type)
{
    LIST_PUSH(routine->module->arena, &routine->results, type);
}

bool routine_encloses(const Routine *outer, const Routine *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

Routine *call_callee(const Op *call)
{
    const Value *callee = op_operand(call, 0);
    return callee->kind == VALUE_ROUTINE ? callee->routine : NULL;
}

Routine *parameter_routine(const Value *value)
{
    return value->kind == VALUE_ARGUMENT ? value->region->routine : NULL;
}

SourceLoop *source_loop_create(Module *module, SourceLoop loop)
{
    SourceLoop *copy = NEW(module->arena, SourceLoop);
    *copy = loop;
    LIST_PUSH(module->arena, &module->source_loops, copy);
    return copy;
}

const char *source_loop_kind_name(SourceLoopKind kind)
{
    static const char *const names[] = {"for", "while", "repeat", "recursion"};
    return names[kind];
}

static uint64_t variable_bytes(const VariableList *variables, DataLayout layout)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < variables->count; i++)
        bytes += variables->items[i]->reference->shape->size[layout];
    return bytes;
}

uint64_t module_variable_bytes(const Module *module, DataLayout layout)
{
    uint64_t bytes = variable_bytes(&module->globals, layout);
    for (size_t i = 0; i < module->routines.count; i++)
        bytes += variable_bytes(&module->routines.items[i]->variables, layout);
    return bytes;
}

/* Maps each routine that the main one can reach to itself. */
static Map find_reachable(Arena *scratch, const Module *module)
{
    Map reachable = {0};
    RoutineList pending = {0};
    map_put(scratch, &reachable, module->main, module->main);
    LIST_PUSH(scratch, &pending, module->main);
    while (pending.count) {
        const Routine *routine = LIST_POP(&pending);
        FOR_EACH_NESTED_OP(op, routine->body) {
            for (size_t i = 0; i < op->operands.count; i++) {
                const Value *operand = op_operand(op, i);
                if (operand->kind != VALUE_ROUTINE || map_get(&reachable, operand->routine))
                    continue;
                map_put(scratch, &reachable, operand->routine, operand->routine);
                LIST_PUSH(scratch, &pending, operand->routine);
            }
        }
    }
    return reachable;
}

static bool keep_reachable(RoutineList *routines, const Map *reachable)
{
    size_t before = routines->count;
    routines->count = 0;
    for (size_t i = 0; i < before; i++) {
        Routine *routine = routines->items[i];
        if (map_get(reachable, routine))
            routines->items[routines->count++] = routine;
        else
            region_erase_ops(routine->body);
    }
    return routines->count < before;
}

static bool keep_named(VariableList *variables)
{
    size_t before = variables->count;
    variables->count = 0;
    for (size_t i = 0; i < before; i++)
        if (variables->items[i]->reference->uses)
            variables->items[variables->count++] = variables->items[i];
    return variables->count < before;
}

bool remove_unused_variables(Module *module)
{
    bool changed = keep_named(&module->globals);
    for (size_t i = 0; i < module->routines.count; i++)
        changed |= keep_named(&module->routines.items[i]->variables);
    return changed;
}

bool module_remove_unused(Module *module)
{
    Arena *scratch = arena_create();
    Map reachable = find_reachable(scratch, module);
    bool changed = keep_reachable(&module->routines, &reachable);
    for (size_t i = 0; i < module->routines.count; i++)
        keep_reachable(&module->routines.items[i]->children, &reachable);
    arena_destroy(scratch);
    return remove_unused_variables(module) || changed;
}

bool routine_lacks_source(const Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op->location.line != routine->location.line ||
            op->location.column != routine->location.column)
            return false;
    return routine->location.file != NULL;
}
