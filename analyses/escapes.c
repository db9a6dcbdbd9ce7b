#include "analyses/escapes.h"

#include "ir/reference.h"

typedef struct Escapes {
    Map passed, shared;
} Escapes;

static void note_operands(Arena *arena, Escapes *escapes, const Routine *routine, const Op *op)
{
    for (size_t i = 0; i < op->operands.count; i++) {
        const Value *operand = op_operand(op, i);
        if (operand->kind == VALUE_VARIABLE && operand->variable->owner != routine)
            map_put(arena, &escapes->shared, operand->variable, operand);
        if (op->opcode != OP_CALL || operand->type != TYPE_REFERENCE)
            continue;
        const Value *root = reference_root(operand);
        if (root->kind == VALUE_VARIABLE)
            map_put(arena, &escapes->passed, root->variable, root);
    }
}

static const Escapes *escapes(Analyses *analyses)
{
    if (!analyses->escapes) {
        analyses->escapes = NEW(analyses->arena, Escapes);
        const RoutineList *routines = &analyses->module->routines;
        for (size_t i = 0; i < routines->count; i++)
            FOR_EACH_NESTED_OP(op, routines->items[i]->body)
                note_operands(analyses->arena, analyses->escapes, routines->items[i], op);
    }
    return analyses->escapes;
}

bool variable_is_passed(Analyses *analyses, const Variable *variable)
{
    return map_get(&escapes(analyses)->passed, variable) != NULL;
}

bool variable_is_shared(Analyses *analyses, const Variable *variable)
{
    return !variable->owner || map_get(&escapes(analyses)->shared, variable);
}
