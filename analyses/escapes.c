/* One walk over the module answers for the values that exist then. Those that a pass makes later
 * are judged by their uses each time. */
#include "analyses/escapes.h"

#include "ir/reference.h"

typedef struct Escapes {
    uint32_t value_count;
    Map passed, shared, is_from_variant;
    ShapeList from_variants;
} Escapes;

/* The routine that declares a variable or a parameter, or NULL. */
static const Routine *home_of(const Value *value)
{
    return value->kind == VALUE_VARIABLE ? value->variable->owner : parameter_routine(value);
}

static void note_argument(Arena *arena, Escapes *escapes, const Value *argument)
{
    const Value *root = reference_root(argument);
    map_put(arena, &escapes->passed, root, root);
    if (lies_in_variant(argument) && !map_get(&escapes->is_from_variant, argument->shape)) {
        map_put(arena, &escapes->is_from_variant, argument->shape, argument);
        LIST_PUSH(arena, &escapes->from_variants, argument->shape);
    }
}

static void note_inputs(Arena *arena, Escapes *escapes, const Routine *routine, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++) {
        const Value *input = op_input(op, i);
        if (home_of(input) && home_of(input) != routine)
            map_put(arena, &escapes->shared, input, input);
        if (op->opcode == OP_CALL && input->type == TYPE_REFERENCE)
            note_argument(arena, escapes, input);
    }
}

static const Escapes *escapes(Analyses *analyses)
{
    if (!analyses->escapes) {
        analyses->escapes = NEW(analyses->arena, Escapes);
        analyses->escapes->value_count = analyses->module->value_count;
        const RoutineList *routines = &analyses->module->routines;
        for (size_t i = 0; i < routines->count; i++)
            FOR_EACH_NESTED_OP(op, routines->items[i]->body)
                note_inputs(analyses->arena, analyses->escapes, routines->items[i], op);
    }
    return analyses->escapes;
}

static bool is_passed_now(const Value *reference)
{
    FOR_EACH_USE(use, reference)
        if (use->user->opcode == OP_CALL ||
            (op_has(use->user, TRAIT_ADDRESS) && is_passed_now(op_result(use->user, 0))))
            return true;
    return false;
}

bool variable_is_passed(Analyses *analyses, const Variable *variable)
{
    const Escapes *known = escapes(analyses);
    if (variable->reference->id >= known->value_count)
        return is_passed_now(variable->reference);
    return map_get(&known->passed, variable->reference) != NULL;
}

static bool is_named_elsewhere(Analyses *analyses, const Value *value)
{
    const Escapes *known = escapes(analyses);
    if (value->id < known->value_count)
        return map_get(&known->shared, value) != NULL;
    FOR_EACH_USE(use, value)
        if (op_routine(use->user) != home_of(value))
            return true;
    return false;
}

bool variable_is_shared(Analyses *analyses, const Variable *variable)
{
    return !variable->owner || is_named_elsewhere(analyses, variable->reference);
}

bool parameter_is_shared(Analyses *analyses, const Value *parameter)
{
    return is_named_elsewhere(analyses, parameter);
}

const ShapeList *shapes_passed_from_variants(Analyses *analyses)
{
    return &escapes(analyses)->from_variants;
}
