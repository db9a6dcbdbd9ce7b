/* The verifier's walk: declarations, the links between ops and regions, and visibility. */
#include "ir/verify/verifier.h"

bool require(Verifier *verifier, bool holds, const char *rule)
{
    if (holds)
        return true;
    const Op *op = verifier->op;
    *verifier->violation = (Violation){.message = rule, .routine = verifier->routine};
    if (op) {
        verifier->violation->location = op->location;
        verifier->violation->message =
            arena_format(verifier->module->arena, "%s: %s", opcode_table[op->opcode].name, rule);
    } else if (verifier->routine) {
        verifier->violation->location = verifier->routine->location;
    }
    return false;
}

static bool verify_part(Verifier *verifier, const Shape *part)
{
    return require(verifier, !part->open, "open dimensions must come first") &&
           verify_shape(verifier, part);
}

static bool verify_array(Verifier *verifier, const Shape *array)
{
    if (array->open)
        return verify_shape(verifier, array->element);
    bool bounded = array->low >= INT32_MIN && array->high <= INT32_MAX &&
                   array->low <= array->high + 1 && array->high - array->low < INT32_MAX;
    return require(verifier, bounded, "a dimension needs i32 bounds less than 2^31 apart") &&
           verify_part(verifier, array->element);
}

bool verify_shape(Verifier *verifier, const Shape *shape)
{
    if (shape->kind == SHAPE_SCALAR)
        return require(verifier, type_is_storable(shape->type), "this type cannot be in memory");
    if (map_get(&verifier->sound_shapes, shape))
        return true;
    map_put(verifier->scratch, &verifier->sound_shapes, shape, shape);

    for (size_t i = 0; i < shape->field_count; i++)
        if (!verify_part(verifier, shape->fields[i].shape))
            return false;
    return (shape->kind != SHAPE_ARRAY || verify_array(verifier, shape)) &&
           require(verifier, shape->size[LAYOUT_64_BIT] < SHAPE_SIZE_LIMIT, "a shape is too large");
}

static void set_visible(Verifier *verifier, const ValueList *values, bool visible)
{
    for (size_t i = 0; i < values->count; i++)
        verifier->visible[values->items[i]->id] = visible;
}

static bool verify_inputs(Verifier *verifier, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++) {
        const Use *use = i < op->operands.count ? op->operands.items[i] : op->mask;
        const Value *value = use->value;
        if (value->kind == VALUE_CONSTANT)
            continue;
        if (!require(verifier, verifier->visible[value->id], "an operand is not visible here") ||
            !require(verifier, use->user == op && use->link && *use->link == use,
                     "an operand does not know of its use"))
            return false;
    }
    return true;
}

static bool verify_counts(Verifier *verifier, const Op *op)
{
    const OpcodeInfo *info = &opcode_table[op->opcode];
    bool operands_fit = op_has(op, TRAIT_VARIADIC) ? op->operands.count >= info->operand_count
                                                   : op->operands.count == info->operand_count;
    bool regions_fit = op->opcode == OP_SWITCH ? op->regions.count >= info->region_count
                                               : op->regions.count == info->region_count;
    return require(verifier, operands_fit, "wrong number of operands") &&
           require(verifier, regions_fit, "wrong number of regions") &&
           require(verifier, !op->mask || op_has(op, TRAIT_MASKABLE), "it cannot have a mask") &&
           require(verifier, op_has(op, TRAIT_TERMINATOR) == !op->next,
                   "a region must have one terminator, at its end");
}

static bool verify_exit_target(Verifier *verifier, const Op *exit)
{
    const Op *target = exit->attribute.target, *owner = op_owner(exit);
    while (owner && owner != target && owner->opcode != OP_SERIAL && owner->opcode != OP_VECTOR)
        owner = op_owner(owner);
    return require(verifier, owner && (owner->opcode == OP_BLOCK || owner->opcode == OP_WHILE),
                   "it must leave an enclosing block or while, and no vector region");
}

static bool verify_transfer(Verifier *verifier, const Op *op)
{
    switch (op->opcode) {
    case OP_EXIT:
        return verify_exit_target(verifier, op);
    case OP_JUMP:
        return require(verifier, routine_encloses(op->attribute.owner, verifier->routine),
                       "it must go to an enclosing routine");
    case OP_LANDING:
        return require(verifier, ++verifier->landings == 1, "a routine may have only one");
    default:
        return true;
    }
}

static bool verify_region(Verifier *verifier, const Region *region, const Op *vector);

static bool verify_op(Verifier *verifier, const Op *op, const Op *vector)
{
    verifier->op = op;
    if (!verify_counts(verifier, op) || !verify_inputs(verifier, op) ||
        !verify_transfer(verifier, op) || !verify_types(verifier) ||
        !verify_lanes(verifier, vector))
        return false;

    for (size_t i = 0; i < op->regions.count; i++) {
        const Region *region = op_region(op, i);
        verifier->op = op;
        if (!require(verifier, region->owner == op && region->position == i,
                     "a region does not know its owner") ||
            !verify_region(verifier, region, op->opcode == OP_VECTOR ? op : vector))
            return false;
        set_visible(verifier, &region->arguments, false);
    }
    set_visible(verifier, &op->results, true);
    return true;
}

/* `vector` is the vector op around the region, if any. Leaves the region's arguments visible. */
static bool verify_region(Verifier *verifier, const Region *region, const Op *vector)
{
    if (!require(verifier, region->first != NULL, "a region must have one terminator, at its end"))
        return false;
    set_visible(verifier, &region->arguments, true);
    FOR_EACH_OP(op, region)
        if (!require(verifier, op->parent == region, "an op does not know its region") ||
            !verify_op(verifier, op, vector))
            return false;
    FOR_EACH_OP(op, region)
        set_visible(verifier, &op->results, false);
    return true;
}

static bool verify_variables(Verifier *verifier, const VariableList *variables)
{
    for (size_t i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i];
        if (!require(verifier, variable->owner == verifier->routine,
                     "a variable does not know its owner") ||
            !verify_part(verifier, variable->reference->shape))
            return false;
        verifier->visible[variable->reference->id] = true;
    }
    return true;
}

static bool verify_heading(Verifier *verifier, const Routine *routine)
{
    for (size_t i = 0; i < routine->results.count; i++)
        if (!require(verifier, type_is_storable(routine->results.items[i]),
                     "a routine cannot return this type"))
            return false;
    for (size_t i = 0; i < routine->body->arguments.count; i++) {
        const Value *parameter = region_argument(routine->body, i);
        if (!require(verifier, !parameter->varying, "a parameter cannot vary") ||
            (parameter->type == TYPE_REFERENCE && !verify_shape(verifier, parameter->shape)))
            return false;
    }
    return true;
}

static bool verify_routine(Verifier *verifier, const Routine *routine)
{
    verifier->routine = routine;
    verifier->op = NULL;
    verifier->landings = 0;
    for (size_t i = 0; i < routine->children.count; i++)
        verifier->visible[routine->children.items[i]->value->id] = true;
    if (!verify_heading(verifier, routine) || !verify_variables(verifier, &routine->variables) ||
        !verify_region(verifier, routine->body, NULL))
        return false;

    for (size_t i = 0; i < routine->children.count; i++)
        if (!verify_routine(verifier, routine->children.items[i]))
            return false;

    set_visible(verifier, &routine->body->arguments, false);
    for (size_t i = 0; i < routine->children.count; i++)
        verifier->visible[routine->children.items[i]->value->id] = false;
    for (size_t i = 0; i < routine->variables.count; i++)
        verifier->visible[routine->variables.items[i]->reference->id] = false;
    return true;
}

static bool verify_main(Verifier *verifier)
{
    const Routine *main = verifier->module->main;
    if (!main)
        return require(verifier, false, "there is no main routine");
    return require(verifier, !main->parent && !main->body->arguments.count && !main->results.count,
                   "the main routine must be at the top level, with no parameters or results") &&
           require(verifier, !main->value->uses, "the main routine cannot be called");
}

static bool verify_routines(Verifier *verifier)
{
    const RoutineList *routines = &verifier->module->routines;
    for (size_t i = 0; i < routines->count; i++)
        verifier->visible[routines->items[i]->value->id] = !routines->items[i]->parent;
    for (size_t i = 0; i < routines->count; i++)
        if (!routines->items[i]->parent && !verify_routine(verifier, routines->items[i]))
            return false;
    return true;
}

bool verify_module(Module *module, Violation *violation)
{
    Verifier verifier = {.module = module, .violation = violation, .scratch = arena_create()};
    verifier.visible = NEW_ARRAY(verifier.scratch, bool, module->value_count);
    bool valid = verify_main(&verifier) && verify_variables(&verifier, &module->globals) &&
                 verify_routines(&verifier);
    arena_destroy(verifier.scratch);
    return valid;
}
