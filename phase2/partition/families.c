#include "phase2/partition/families.h"

#include <stdlib.h>

#include "analyses/calls.h"
#include "ir/fork.h"

enum { CANDIDATE_LIMIT = 64 };

typedef struct {
    const PassContext *context;
    Families families;
} Finder;

bool holds_pointer(const Shape *shape)
{
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    for (size_t i = 0; i < shape->field_count; i++)
        if (holds_pointer(shape->fields[i].shape))
            return true;
    return shape->kind == SHAPE_SCALAR && shape->type == TYPE_POINTER;
}

static const Shape *local_dimension(ShapeTable *shapes, const Family *family, const Halo *halo,
                                    size_t dimension, const Shape *element)
{
    const Shape *declared = dimension_of(family->shape, dimension);
    const Axis *axis = layout_axis(&family->layout, dimension);
    if (!axis)
        return shape_array(shapes, declared->low, declared->high, element);
    ptrdiff_t which = axis - family->layout.axes;
    return shape_array(shapes, -halo->below[which],
                       local_length(axis, declared->high) - 1 + halo->above[which], element);
}

const Shape *local_shape(ShapeTable *shapes, const Family *family, const Halo *halo)
{
    const Shape *row = family->shape->element;
    if (layout_axis(&family->layout, 1))
        row = local_dimension(shapes, family, halo, 1, row->element);
    return local_dimension(shapes, family, halo, 0, row);
}

Family *family_of(const Families *families, const Value *reference)
{
    Family *family = map_get(&families->of_member, reference_root(reference));
    return family && family->bit ? family : NULL;
}

/* ---- Routines ---- */

static void confine(const PassContext *context, Families *families, const Op *call)
{
    Routines targets = call_targets(context->analyses, call);
    for (size_t i = 0; i < targets.count; i++) {
        if (map_get(&families->is_confined, targets.items[i]))
            continue;
        map_put(context->scratch, &families->is_confined, targets.items[i], call);
        FOR_EACH_NESTED_OP(op, targets.items[i]->body)
            if (op->opcode == OP_CALL)
                confine(context, families, op);
    }
}

void confine_callees(const PassContext *context, Families *families, const Op *op)
{
    if (op->opcode == OP_CALL)
        confine(context, families, op);
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            confine_callees(context, families, inner);
}

FamilySet families_of_call(const PassContext *context, const Families *families, const Op *call)
{
    Routines targets = call_targets(context->analyses, call);
    FamilySet used = targets.count > 0 ? 0 : UINT64_MAX;
    for (size_t i = 0; i < targets.count; i++) {
        const FamilySet *known = map_get(&families->used_by_routine, targets.items[i]);
        used |= known ? *known : 0;
    }
    return used;
}

static FamilySet families_of_op(const Finder *finder, const Op *op)
{
    FamilySet used =
        op->opcode == OP_CALL ? families_of_call(finder->context, &finder->families, op) : 0;
    for (size_t i = 0; i < op->operands.count; i++) {
        const Family *family = map_get(&finder->families.of_member, op_operand(op, i));
        used |= family ? family->bit : 0;
    }
    return used;
}

/* The routines of a group can all reach each other. */
static void find_uses_by_routines(Finder *finder)
{
    Arena *arena = finder->context->scratch;
    const CallGraph *graph = call_graph(finder->context->analyses);
    for (size_t i = 0; i < graph->groups.count; i++) {
        const RoutineList *routines = &graph->groups.items[i]->routines;
        FamilySet *used = NEW(arena, FamilySet);
        for (size_t j = 0; j < routines->count; j++) {
            FOR_EACH_NESTED_OP(op, routines->items[j]->body)
                *used |= families_of_op(finder, op);
            map_put(arena, &finder->families.used_by_routine, routines->items[j], used);
        }
    }
}

/* ---- Members ---- */

bool has_modest_bounds(const Shape *shape)
{
    return shape->kind == SHAPE_ARRAY && !shape->open && shape->low > -BOUND_LIMIT &&
           shape->high < BOUND_LIMIT && shape->low <= shape->high;
}

static void add_member(Finder *finder, Value *member)
{
    const Shape *shape = member->shape;
    if (member->type != TYPE_REFERENCE || shape->kind != SHAPE_ARRAY || shape->open)
        return;
    Arena *arena = finder->context->scratch;
    Family *family = NEW(arena, Family);
    *family = (Family){.shape = shape, .depth = 1 + has_modest_bounds(shape->element)};
    if (member->kind == VALUE_VARIABLE && !member->variable->contents)
        family->bytes = (double)shape->size[finder->context->machine->layout];
    else if (member->kind == VALUE_VARIABLE)
        family->obstacle = "it meets a constant";
    else if (routine_is_passed(parameter_routine(member)))
        family->obstacle = "it goes to a routine that is itself passed as a parameter";
    if (member->kind == VALUE_VARIABLE && member->variable->annotations.count > 0)
        family->directed = member->variable;
    if (holds_pointer(shape))
        family->obstacle = "it holds pointers";
    if (!has_modest_bounds(shape))
        family->obstacle = "its bounds are too large";
    LIST_PUSH(arena, &family->members, member);
    LIST_PUSH(arena, &finder->families.all, family);
    map_put(arena, &finder->families.of_member, member, family);
}

static void add_variables(Finder *finder, const VariableList *variables)
{
    for (size_t i = 0; i < variables->count; i++)
        add_member(finder, variables->items[i]->reference);
}

static void absorb(Finder *finder, Family *family, Family *other)
{
    for (size_t i = 0; i < other->members.count; i++) {
        LIST_PUSH(finder->context->scratch, &family->members, other->members.items[i]);
        map_put(finder->context->scratch, &finder->families.of_member, other->members.items[i],
                family);
    }
    family->bytes += other->bytes;
    family->obstacle = family->obstacle ? family->obstacle : other->obstacle;
    if (!family->directed ||
        (other->directed && other->directed->reference->id < family->directed->reference->id))
        family->directed = other->directed;
    *other = (Family){0};
}

/* The two places are to have one layout, which only whole arrays of one shape can. */
static void join(Finder *finder, const Value *first, const Value *second, const char *obstacle)
{
    Family *one = map_get(&finder->families.of_member, first);
    Family *other = map_get(&finder->families.of_member, second);
    if (one && other && first->shape == second->shape) {
        if (one != other && one->members.count >= other->members.count)
            absorb(finder, one, other);
        else if (one != other)
            absorb(finder, other, one);
        return;
    }
    if (one)
        one->obstacle = obstacle;
    if (other)
        other->obstacle = obstacle;
}

static void join_operands(Finder *finder, const Op *op)
{
    if (op->opcode == OP_COPY)
        join(finder, op_operand(op, 0), op_operand(op, 1),
             "it is copied as a whole to or from a part of another variable");
    const Routine *callee = op->opcode == OP_CALL ? call_callee(op) : NULL;
    for (size_t i = 1; callee && i < op->operands.count; i++)
        join(finder, region_argument(callee->body, i - 1), op_operand(op, i),
             "it meets a conformant array or a part of another variable in a call");
}

/* ---- Obstacles ---- */

static bool is_in_lanes_or_fork(const Finder *finder, const Op *op)
{
    for (const Op *owner = op_owner(op); owner; owner = op_owner(owner))
        if (owner->opcode == OP_VECTOR)
            return true;
    return op_is_fork(op) || map_get(&finder->families.is_confined, op_routine(op));
}

static const char *obstacle_of_use(const Use *use, bool is_whole)
{
    const Op *op = use->user;
    switch (op->opcode) {
    case OP_LOAD:
    case OP_STORE:
    case OP_COPY:
    case OP_CLEAR:
        return NULL;
    case OP_CALL:
        if (!is_whole)
            return "a part of it is passed to a routine";
        return call_callee(op) ? NULL : "it goes to a routine that is itself a parameter";
    case OP_SERVICE:
        if (!is_whole && service_table[op->attribute.service].parameters[use_position(use)] ==
                             PARAMETER_SPAN_READ)
            return NULL;
        return "the run-time library works on it";
    default:
        return "it is seen in another shape, or its address is compared";
    }
}

static void inspect_uses(const Finder *finder, Family *family, const Value *place, size_t depth)
{
    FOR_EACH_USE(use, place) {
        const Op *op = use->user;
        if (op->opcode == OP_ELEMENT || op->opcode == OP_FIELD) {
            inspect_uses(finder, family, op_result(op, 0), depth + 1);
            continue;
        }
        const char *obstacle = is_in_lanes_or_fork(finder, op)
                                   ? "it is used in code that is already in lanes or on threads"
                                   : obstacle_of_use(use, depth == 0);
        family->obstacle = family->obstacle ? family->obstacle : obstacle;
        if (depth > 0 && depth < family->depth)
            family->depth = depth;
    }
}

static int compare_families(const void *first, const void *second)
{
    const Family *a = *(Family *const *)first, *b = *(Family *const *)second;
    if (!a->obstacle != !b->obstacle)
        return a->obstacle ? 1 : -1;
    if (!a->directed != !b->directed)
        return a->directed ? -1 : 1;
    if (a->bytes != b->bytes)
        return a->bytes > b->bytes ? -1 : 1;
    return a->members.items[0]->id < b->members.items[0]->id ? -1 : 1;
}

static void choose_candidates(Finder *finder)
{
    Families *families = &finder->families;
    size_t count = families->all.count;
    families->all.count = 0;
    for (size_t i = 0; i < count; i++) {
        Family *family = families->all.items[i];
        for (size_t j = 0; j < family->members.count && family->bytes > 0; j++)
            inspect_uses(finder, family, family->members.items[j], 0);
        if (family->bytes > 0)
            families->all.items[families->all.count++] = family;
    }
    if (families->all.count > 0)
        qsort(families->all.items, families->all.count, sizeof(Family *), compare_families);
    for (size_t i = 0; i < families->all.count && !families->all.items[i]->obstacle; i++) {
        if (i < CANDIDATE_LIMIT)
            families->all.items[i]->bit = (FamilySet)1 << families->candidate_count++;
        else
            families->all.items[i]->obstacle = "too many other arrays are larger";
    }
}

Families find_families(const PassContext *context)
{
    Finder finder = {.context = context};
    const RoutineList *routines = &context->module->routines;
    add_variables(&finder, &context->module->globals);
    for (size_t i = 0; i < routines->count; i++) {
        const Routine *routine = routines->items[i];
        add_variables(&finder, &routine->variables);
        for (size_t j = 0; j < routine->body->arguments.count; j++)
            add_member(&finder, region_argument(routine->body, j));
    }
    for (size_t i = 0; i < routines->count; i++) {
        FOR_EACH_NESTED_OP(op, routines->items[i]->body) {
            join_operands(&finder, op);
            if (op_is_fork(op) || op->opcode == OP_VECTOR)
                confine_callees(context, &finder.families, op);
        }
    }
    choose_candidates(&finder);
    find_uses_by_routines(&finder);
    return finder.families;
}
