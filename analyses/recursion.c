/* Finds the recursive groups, matches the parameters of their members, and rules out what has no
 * normal form. */
#include "analyses/recursion.h"

#include <inttypes.h>

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/recursion/calls.h"
#include "analyses/recursion/sharing.h"

size_t leaf_count(const Shape *shape)
{
    if (shape->kind == SHAPE_UNION || shape->open)
        return LEAF_LIMIT + 1;
    size_t count = shape->kind == SHAPE_SCALAR;
    if (shape->kind == SHAPE_ARRAY)
        count = (size_t)(shape->high - shape->low + 1) * leaf_count(shape->element);
    for (size_t i = 0; i < shape->field_count && count <= LEAF_LIMIT; i++)
        count += leaf_count(shape->fields[i].shape);
    return count > LEAF_LIMIT ? LEAF_LIMIT + 1 : count;
}

bool is_member(const Recursion *recursion, const Routine *routine)
{
    for (size_t i = 0; i < recursion->members.count; i++)
        if (recursion->members.items[i] == routine)
            return true;
    return false;
}

bool is_recursive_call(const Recursion *recursion, const Op *op)
{
    return op->opcode == OP_CALL && is_member(recursion, call_callee(op));
}

bool obstruct(Recursion *recursion, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    recursion->obstacle = arena_vformat(recursion->arena, format, arguments);
    va_end(arguments);
    return false;
}

/* What keeps the op in the order of the source, or NULL. */
static const char *ordered_effect(Recursion *recursion, const Op *op)
{
    if (op->opcode == OP_VECTOR || (op->flags & CALL_FORK))
        return "already runs a loop side by side";
    if (op->opcode == OP_CALL && !call_callee(op))
        return "calls a routine that is a parameter";
    if (op->opcode == OP_LANDING)
        return "is the target of a goto from another routine";
    if (op->regions.count || is_recursive_call(recursion, op))
        return NULL;
    unsigned flags = op_effects(recursion->analyses, recursion->arena, op).flags;
    recursion->has_ordered_effect = flags & (EFFECT_INPUT_OUTPUT | EFFECT_HEAP | EFFECT_MAY_JUMP);
    if (flags & EFFECT_INPUT_OUTPUT)
        return "does input or output, whose order matters";
    if (flags & EFFECT_HEAP)
        return "allocates or frees memory";
    return flags & EFFECT_MAY_JUMP ? "may be left by a goto" : NULL;
}

static bool study_body(Recursion *recursion, const Routine *member)
{
    FOR_EACH_NESTED_OP(op, member->body) {
        const char *effect = op_has(op, TRAIT_LANEWISE) ? NULL : ordered_effect(recursion, op);
        if (effect)
            return obstruct(recursion, "it %s (line %" PRIu32 ")", effect, op->location.line);
        if (is_recursive_call(recursion, op))
            LIST_PUSH(recursion->arena, &recursion->calls, op);
    }
    for (size_t i = 0; i < member->children.count; i++)
        if (member->children.items[i]->value->uses)
            return obstruct(recursion, "'%s' is nested in '%s', and can reach its variables",
                            member->children.items[i]->value->name, member->value->name);
    if (member->parent != recursion->members.items[0]->parent)
        return obstruct(recursion, "its routines are declared at different levels");
    return region_yields(member->body) || obstruct(recursion, "it never returns");
}

static bool are_alike(const Value *first, const Value *second)
{
    return first->type == second->type && first->shape == second->shape;
}

static Formal *match_formal(Recursion *recursion, const Value *parameter)
{
    size_t earlier = 0;
    for (size_t i = 0; i < parameter->position; i++)
        earlier += are_alike(region_argument(parameter->region, i), parameter);
    for (size_t i = 0; i < recursion->formals.count; i++)
        if (are_alike(recursion->formals.items[i]->model, parameter) && earlier-- == 0)
            return recursion->formals.items[i];

    Formal *formal = NEW(recursion->arena, Formal);
    *formal = (Formal){parameter, recursion->formals.count, .is_invariant = true};
    LIST_PUSH(recursion->arena, &recursion->formals, formal);
    return formal;
}

static size_t count_parameters(const Routine *routine, Type type)
{
    size_t count = 0;
    for (size_t i = 0; i < routine->body->arguments.count; i++)
        count += region_argument(routine->body, i)->type == type;
    return count;
}

/* A member that lacks a scalar can be given any. No place could stand for a missing reference. */
static bool match_formals(Recursion *recursion)
{
    const RoutineList *members = &recursion->members;
    for (size_t i = 0; i < members->count; i++) {
        const ValueList *parameters = &members->items[i]->body->arguments;
        for (size_t j = 0; j < parameters->count; j++)
            map_put(recursion->arena, &recursion->formal_of_parameter, parameters->items[j],
                    match_formal(recursion, parameters->items[j]));
    }
    size_t references = 0;
    for (size_t i = 0; i < recursion->formals.count; i++)
        references += recursion->formals.items[i]->model->type == TYPE_REFERENCE;
    for (size_t i = 0; i < members->count; i++) {
        if (count_parameters(members->items[i], TYPE_ROUTINE))
            return obstruct(recursion, "it takes a routine as a parameter");
        if (count_parameters(members->items[i], TYPE_REFERENCE) != references)
            return obstruct(recursion, "its routines take different variables as parameters");
    }
    return true;
}

static void find_invariants(const Recursion *recursion)
{
    for (size_t i = 0; i < recursion->calls.count; i++) {
        const Op *call = recursion->calls.items[i];
        const ValueList *parameters = &call_callee(call)->body->arguments;
        for (size_t j = 0; j < parameters->count; j++) {
            Formal *formal = formal_of(recursion, parameters->items[j]);
            formal->is_invariant &= formal_of(recursion, passed_value(call, j)) == formal;
        }
    }
}

static void study_group(Recursion *recursion)
{
    for (size_t i = 0; i < recursion->members.count; i++)
        if (!study_body(recursion, recursion->members.items[i]))
            return;
    if (!match_formals(recursion))
        return;
    find_invariants(recursion);
    study_sharing(recursion);
}

static bool is_from_source(const CallGroup *group)
{
    for (size_t i = 0; i < group->routines.count; i++)
        if (group->routines.items[i]->recursion)
            return true;
    return false;
}

RecursionList find_recursions(Analyses *analyses, Arena *arena)
{
    RecursionList recursions = {0};
    const CallGraph *graph = call_graph(analyses);
    for (size_t i = 0; i < graph->groups.count; i++) {
        const CallGroup *group = graph->groups.items[i];
        if (!group->recursive || !is_from_source(group))
            continue;
        Recursion *recursion = NEW(arena, Recursion);
        *recursion = (Recursion){.analyses = analyses, .arena = arena};
        for (size_t j = 0; j < group->routines.count; j++)
            LIST_PUSH(arena, &recursion->members, group->routines.items[j]);
        study_group(recursion);
        LIST_PUSH(arena, &recursions, recursion);
    }
    return recursions;
}
