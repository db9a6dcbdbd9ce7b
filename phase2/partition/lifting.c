#include "phase2/partition/lifting.h"

#include "analyses/wording.h"
#include "phase2/partition/families.h"

/* Variables may have less room than the heap. */
enum { LIFTED_HEAP_LIMIT = 1 << 29 };

static bool holds_large_array(const PassContext *context, const Shape *shape)
{
    for (size_t i = 0; shape->kind == SHAPE_RECORD && i < shape->field_count; i++)
        if (holds_large_array(context, shape->fields[i].shape))
            return true;
    return has_modest_bounds(shape) &&
           (shape->size[LAYOUT_64_BIT] >= LEAST_BYTES || context->ignore_cost) &&
           !holds_pointer(shape);
}

/* ---- The heap ---- */

static bool is_measured(const Module *module)
{
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op->opcode == OP_SERVICE && op->attribute.service == SERVICE_HEAP_IN_USE)
                return true;
    return false;
}

static bool tests_for_nil(const Op *op)
{
    return (op->opcode == OP_EQ || op->opcode == OP_NE) &&
           (value_equals(op_operand(op, 0), 0) || value_equals(op_operand(op, 1), 0));
}

static bool can_leave_heap(const PassContext *context, const Op *op)
{
    if (op->opcode != OP_ALLOCATE || op_enclosing_loop(op) ||
        !holds_large_array(context, op->attribute.shape))
        return false;
    FOR_EACH_USE(use, op_result(op, 0))
        if (use->user->opcode != OP_RELEASE && !tests_for_nil(use->user) &&
            (use->user->opcode != OP_DEREF ||
             op_result(use->user, 0)->shape != op->attribute.shape))
            return false;
    return true;
}

static void leave_heap(Op *allocation)
{
    Module *module = allocation->module;
    const Value *pointer = op_result(allocation, 0);
    const char *name = pointer->name ? pointer->name : "block";
    Value *place = variable_create(module, NULL, name, allocation->attribute.shape)->reference;
    place->wording = arena_format(module->arena, "%s^", name);
    while (pointer->uses) {
        Op *user = pointer->uses->user;
        if (user->opcode == OP_DEREF)
            value_replace_uses(op_result(user, 0), place);
        else if (tests_for_nil(user))
            value_replace_uses(op_result(user, 0), constant_mask(module, user->opcode == OP_NE));
        op_erase(user);
    }
    op_erase(allocation);
}

static bool lift_off_heap(const PassContext *context)
{
    OpList lifted = {0};
    uint64_t bytes = 0;
    FOR_EACH_NESTED_OP(op, context->module->main->body) {
        if (!can_leave_heap(context, op))
            continue;
        bytes += op->attribute.shape->size[LAYOUT_64_BIT];
        if (bytes <= LIFTED_HEAP_LIMIT)
            LIST_PUSH(context->scratch, &lifted, op);
    }
    if (lifted.count == 0 || is_measured(context->module))
        return false;
    for (size_t i = 0; i < lifted.count; i++)
        leave_heap(lifted.items[i]);
    return true;
}

/* ---- Records ---- */

/* A view may reach from one field into the next. */
static bool has_view(const Value *place)
{
    FOR_EACH_USE(use, place)
        if (use->user->opcode == OP_VIEW ||
            (op_has(use->user, TRAIT_ADDRESS) && has_view(op_result(use->user, 0))))
            return true;
    return false;
}

static bool can_come_apart(const PassContext *context, const Value *record)
{
    if (record->shape->kind != SHAPE_RECORD || !holds_large_array(context, record->shape) ||
        !record->uses)
        return false;
    FOR_EACH_USE(use, record) {
        const Op *op = use->user;
        bool is_plain_copy =
            op->opcode == OP_COPY && op_operand(op, 0)->shape == op_operand(op, 1)->shape;
        if (op->opcode != OP_FIELD && op->opcode != OP_CLEAR && !is_plain_copy)
            return false;
    }
    return !has_view(record);
}

/* Of a `copy` or a `clear`. */
static void repeat_for_each_field(Op *op)
{
    Builder builder = builder_before(op);
    for (size_t i = 0; i < op_operand(op, 0)->shape->field_count; i++) {
        Value *to = build_field(&builder, op_operand(op, 0), i);
        if (op->opcode == OP_COPY)
            build_copy(&builder, to, build_field(&builder, op_operand(op, 1), i));
        else
            build_clear(&builder, to);
    }
    op_erase(op);
}

static void take_apart(const PassContext *context, const Variable *variable)
{
    const Value *record = variable->reference;
    Value **parts = NEW_ARRAY(context->scratch, Value *, record->shape->field_count);
    for (size_t i = 0; i < record->shape->field_count; i++) {
        const Field *field = &record->shape->fields[i];
        parts[i] =
            variable_create(context->module, variable->owner, field->name, field->shape)->reference;
        if (field->name)
            parts[i]->wording = arena_format(context->module->arena, "%s.%s",
                                             value_in_words(context->scratch, record), field->name);
    }
    while (record->uses) {
        Op *op = record->uses->user;
        if (op->opcode == OP_FIELD) {
            value_replace_uses(op_result(op, 0), parts[op->attribute.field]);
            op_erase(op);
        } else {
            repeat_for_each_field(op);
        }
    }
}

/* The fields join the list, and come apart in their turn. */
static bool lift_out_of_records(const PassContext *context, const VariableList *variables)
{
    size_t count = variables->count;
    for (size_t i = 0; i < variables->count; i++)
        if (can_come_apart(context, variables->items[i]->reference))
            take_apart(context, variables->items[i]);
    return variables->count > count;
}

bool lift_arrays(const PassContext *context)
{
    Module *module = context->module;
    bool changed = lift_off_heap(context);
    changed |= lift_out_of_records(context, &module->globals);
    for (size_t i = 0; i < module->routines.count; i++)
        changed |= lift_out_of_records(context, &module->routines.items[i]->variables);
    if (changed)
        remove_unused_variables(module);
    return changed;
}
