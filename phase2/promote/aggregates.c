/* Splits a small record or array into one variable for each of its scalars, if it is only copied,
 * cleared, and taken apart by fields and constant subscripts. */
#include "phase2/promote/internal.h"

#include "ir/builder.h"

/* Longer arrays are better copied whole. */
enum { SCALAR_LIMIT = 12, LENGTH_LIMIT = 4 };

static size_t part_count(const Shape *shape)
{
    return shape->kind == SHAPE_ARRAY ? (size_t)(shape->high - shape->low + 1) : shape->field_count;
}

static const Shape *part_shape(const Shape *shape, size_t part)
{
    return shape->kind == SHAPE_ARRAY ? shape->element : shape->fields[part].shape;
}

/* Takes the shape's scalars from `room`. */
static bool is_small(const Shape *shape, size_t *room)
{
    if (shape->kind == SHAPE_SCALAR)
        return (*room)-- > 0;
    if (shape->kind == SHAPE_UNION || part_count(shape) == 0 ||
        (shape->kind == SHAPE_ARRAY && part_count(shape) > LENGTH_LIMIT))
        return false;
    for (size_t i = 0; i < part_count(shape); i++)
        if (!is_small(part_shape(shape, i), room))
            return false;
    return true;
}

static bool has_separable_uses(const Value *reference);

static bool is_separable_use(const Op *user, const Shape *shape)
{
    switch (user->opcode) {
    case OP_ELEMENT: {
        const Value *index = op_operand(user, 1);
        return index->kind == VALUE_CONSTANT && index->constant.integer >= shape->low &&
               index->constant.integer <= shape->high && has_separable_uses(op_result(user, 0));
    }
    case OP_FIELD:
        return has_separable_uses(op_result(user, 0));
    case OP_COPY:
        return op_operand(user, 0)->shape == op_operand(user, 1)->shape;
    case OP_CLEAR:
        return true;
    case OP_VIEW:
    case OP_DEREF: /* its label needs the `element` */
        return false;
    default:
        return shape->kind == SHAPE_SCALAR;
    }
}

static bool has_separable_uses(const Value *reference)
{
    FOR_EACH_USE(use, reference)
        if (!is_separable_use(use->user, reference->shape))
            return false;
    return true;
}

static Value *build_part(Builder *builder, Value *whole, size_t part)
{
    if (whole->shape->kind == SHAPE_RECORD)
        return build_field(builder, whole, part);
    int64_t index = whole->shape->low + (int64_t)part;
    return build_element(builder, whole, constant_integer(builder->module, TYPE_I32, index));
}

/* Copies scalar by scalar, or clears if `from` is NULL. */
static void build_transfer(Builder *builder, Value *to, Value *from)
{
    if (to->shape->kind == SHAPE_SCALAR) {
        Value *zero = constant_zero(builder->module, to->shape->type);
        build_store(builder, to, from ? build_load(builder, from) : zero);
        return;
    }
    for (size_t i = 0; i < part_count(to->shape); i++) {
        Value *source = from ? build_part(builder, from, i) : NULL;
        build_transfer(builder, build_part(builder, to, i), source);
    }
}

static OpList find_transfers(Arena *arena, const Value *reference)
{
    OpList transfers = {0};
    FOR_EACH_USE(use, reference)
        if (use->user->opcode == OP_COPY || use->user->opcode == OP_CLEAR)
            LIST_PUSH(arena, &transfers, use->user);
    return transfers;
}

static void expand_transfers(Arena *arena, const Value *reference)
{
    OpList transfers = find_transfers(arena, reference);
    for (size_t i = 0; i < transfers.count; i++) {
        Op *op = transfers.items[i];
        if (!op->parent)
            continue; /* a copy onto itself is listed twice */
        Builder builder = builder_before(op);
        build_transfer(&builder, op_operand(op, 0),
                       op->opcode == OP_COPY ? op_operand(op, 1) : NULL);
        op_erase(op);
    }
}

static void split(Module *module, Arena *arena, const Variable *variable)
{
    const Value *whole = variable->reference;
    const Shape *shape = whole->shape;
    expand_transfers(arena, whole);
    if (shape->kind == SHAPE_SCALAR)
        return;

    Variable *parts[SCALAR_LIMIT];
    for (size_t i = 0; i < part_count(shape); i++) {
        const char *name = shape->kind == SHAPE_RECORD ? shape->fields[i].name : NULL;
        parts[i] = variable_create(module, variable->owner, name ? name : whole->name,
                                   part_shape(shape, i));
    }
    while (whole->uses) {
        Op *step = whole->uses->user;
        size_t part = step->opcode == OP_FIELD
                          ? step->attribute.field
                          : (size_t)(op_operand(step, 1)->constant.integer - shape->low);
        value_replace_uses(op_result(step, 0), parts[part]->reference);
        op_erase(step);
    }
}

/* The parts join the end of the list, and so are split in their turn. */
static bool split_variables(Module *module, Arena *arena, const VariableList *variables)
{
    bool changed = false;
    for (size_t i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i];
        const Value *whole = variable->reference;
        size_t room = SCALAR_LIMIT;
        bool is_whole = whole->shape->kind != SHAPE_SCALAR || find_transfers(arena, whole).count;
        if (is_whole && whole->uses && !variable->contents && is_small(whole->shape, &room) &&
            has_separable_uses(whole)) {
            split(module, arena, variable);
            changed = true;
        }
    }
    return changed;
}

bool split_aggregates(Module *module, Arena *arena)
{
    bool changed = split_variables(module, arena, &module->globals);
    for (size_t i = 0; i < module->routines.count; i++)
        changed |= split_variables(module, arena, &module->routines.items[i]->variables);
    return changed;
}
