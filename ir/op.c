#include "ir/op.h"

#include <assert.h>

#include "ir/module.h"

size_t op_input_count(const Op *op)
{
    return op->operands.count + (op->mask != NULL);
}

Value *op_input(const Op *op, size_t position)
{
    return position < op->operands.count ? op_operand(op, position) : op_mask(op);
}

size_t use_position(const Use *use)
{
    assert(use != use->user->mask);
    size_t position = 0;
    while (use->user->operands.items[position] != use)
        position++;
    return position;
}

bool value_has_one_use(const Value *value)
{
    return value->uses && !value->uses->next;
}

bool op_is_inside(const Op *op, const Op *ancestor)
{
    for (op = op_owner(op); op; op = op_owner(op))
        if (op == ancestor)
            return true;
    return false;
}

bool value_is_inside(const Value *value, const Op *ancestor)
{
    if (value->kind == VALUE_RESULT)
        return op_is_inside(value->op, ancestor);
    if (value->kind != VALUE_ARGUMENT || !value->region->owner)
        return false;
    return value->region->owner == ancestor || op_is_inside(value->region->owner, ancestor);
}

Routine *op_routine(const Op *op)
{
    while (op_owner(op))
        op = op_owner(op);
    return op->parent ? op->parent->routine : NULL;
}

bool op_involves(const Op *op, Type type)
{
    for (size_t i = 0; i < op->operands.count; i++)
        if (op_operand(op, i)->type == type)
            return true;
    for (size_t i = 0; i < op->results.count; i++)
        if (op_result(op, i)->type == type)
            return true;
    return false;
}

Op *op_enclosing_loop(const Op *op)
{
    Op *owner = op_owner(op);
    while (owner && !op_has(owner, TRAIT_LOOP))
        owner = op_owner(owner);
    return owner;
}

Op *region_vector(const Region *region)
{
    Op *owner = region->owner;
    while (owner && owner->opcode != OP_VECTOR && owner->opcode != OP_SERIAL)
        owner = op_owner(owner);
    return owner && owner->opcode == OP_VECTOR ? owner : NULL;
}

size_t region_size(const Region *region)
{
    size_t size = 0;
    FOR_EACH_NESTED_OP(op, region)
        size++;
    return size;
}

bool region_is_within(const Region *region, int64_t size)
{
    FOR_EACH_NESTED_OP(op, region)
        if (--size < 0)
            return false;
    return true;
}

static Op *first_op_from_region(const Op *owner, size_t position)
{
    for (; position < owner->regions.count; position++)
        if (op_region(owner, position)->first)
            return op_region(owner, position)->first;
    return NULL;
}

Op *op_next_nested(const Op *op, const Region *top)
{
    Op *next = first_op_from_region(op, 0);
    while (!next) {
        if (op->next || op->parent == top)
            return op->next;
        next = first_op_from_region(op_owner(op), op->parent->position + 1);
        op = op_owner(op);
    }
    return next;
}

Op *op_create(Module *module, Opcode opcode, Location location)
{
    Op *op = NEW(module->arena, Op);
    op->opcode = opcode;
    op->module = module;
    op->location = location;
    return op;
}

Region *region_create(Module *module)
{
    Region *region = NEW(module->arena, Region);
    region->module = module;
    return region;
}

Value *value_create(Module *module, ValueKind kind, Type type, const Shape *shape)
{
    Value *value = NEW(module->arena, Value);
    *value = (Value){.kind = kind, .type = type, .id = module->value_count++, .shape = shape};
    return value;
}

static void unlink_use(Use *use)
{
    if (!use->link)
        return;
    *use->link = use->next;
    if (use->next)
        use->next->link = use->link;
    use->next = NULL;
    use->link = NULL;
}

void use_set(Use *use, Value *value)
{
    unlink_use(use);
    use->value = value;
    if (value->kind == VALUE_CONSTANT)
        return;
    use->next = value->uses;
    use->link = &value->uses;
    if (use->next)
        use->next->link = &use->next;
    value->uses = use;
}

static Use *create_use(Op *user, Value *value)
{
    Use *use = NEW(user->module->arena, Use);
    use->user = user;
    use_set(use, value);
    return use;
}

void op_add_operand(Op *op, Value *value)
{
    LIST_PUSH(op->module->arena, &op->operands, create_use(op, value));
}

void op_set_operand(Op *op, size_t position, Value *value)
{
    use_set(op->operands.items[position], value);
}

void op_remove_operand(Op *op, size_t position)
{
    unlink_use(op->operands.items[position]);
    op->operands.count--;
    for (size_t i = position; i < op->operands.count; i++)
        op->operands.items[i] = op->operands.items[i + 1];
}

void op_set_mask(Op *op, Value *mask)
{
    if (op->mask)
        unlink_use(op->mask);
    op->mask = mask ? create_use(op, mask) : NULL;
}

static Value *append_value(Module *module, ValueList *list, Value *value)
{
    value->position = list->count;
    LIST_PUSH(module->arena, list, value);
    return value;
}

static void remove_value(ValueList *list, size_t position)
{
    assert(!list->items[position]->uses);
    list->count--;
    for (size_t i = position; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
        list->items[i]->position = i;
    }
}

Value *op_add_result(Op *op, Type type, const Shape *shape)
{
    Value *result = value_create(op->module, VALUE_RESULT, type, shape);
    result->op = op;
    return append_value(op->module, &op->results, result);
}

void op_remove_result(Op *op, size_t position)
{
    remove_value(&op->results, position);
}

Value *region_add_argument(Region *region, Type type, const Shape *shape)
{
    Value *argument = value_create(region->module, VALUE_ARGUMENT, type, shape);
    argument->region = region;
    return append_value(region->module, &region->arguments, argument);
}

void region_remove_argument(Region *region, size_t position)
{
    remove_value(&region->arguments, position);
}

Region *op_add_region(Op *op)
{
    Region *region = region_create(op->module);
    region->owner = op;
    region->position = op->regions.count;
    LIST_PUSH(op->module->arena, &op->regions, region);
    return region;
}

void value_replace_uses(Value *old, Value *replacement)
{
    while (old != replacement && old->uses)
        use_set(old->uses, replacement);
}

void op_insert(Op *op, Region *region, Op *next)
{
    assert(!op->parent && (!next || next->parent == region));
    op->parent = region;
    op->next = next;
    op->previous = next ? next->previous : region->last;
    *(op->previous ? &op->previous->next : &region->first) = op;
    *(next ? &next->previous : &region->last) = op;
}

void op_detach(Op *op)
{
    if (!op->parent)
        return;
    *(op->previous ? &op->previous->next : &op->parent->first) = op->next;
    *(op->next ? &op->next->previous : &op->parent->last) = op->previous;
    op->parent = NULL;
    op->previous = op->next = NULL;
}

void op_move_before(Op *op, Op *next)
{
    op_detach(op);
    op_insert(op, next->parent, next);
}

static void drop_own_uses(Op *op)
{
    for (size_t i = 0; i < op->operands.count; i++)
        unlink_use(op->operands.items[i]);
    if (op->mask)
        unlink_use(op->mask);
}

void op_erase(Op *op)
{
    op_detach(op);
    drop_own_uses(op);
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            drop_own_uses(inner);
}

void region_erase_ops(Region *region)
{
    while (region->last)
        op_erase(region->last);
}
