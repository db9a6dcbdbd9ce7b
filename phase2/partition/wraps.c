#include "phase2/partition/wraps.h"

#include "ir/loop.h"
#include "phase2/partition/families.h"
#include "phase2/split_ranges/split_ranges.h"

enum { SIZE_LIMIT = 600, DEPTH_LIMIT = 5 };

/* The first subscript of an array that may be worth dividing. */
static bool picks_row(const Op *op)
{
    const Value *array = op->opcode == OP_ELEMENT ? op_operand(op, 0) : NULL;
    return array && (array->kind == VALUE_VARIABLE || parameter_routine(array)) &&
           has_modest_bounds(array->shape) &&
           (array->shape->size[LAYOUT_64_BIT] >= LEAST_BYTES ||
            (array->kind == VALUE_VARIABLE && array->variable->annotations.count > 0));
}

static bool leads_to_row(const Value *value, size_t depth)
{
    FOR_EACH_USE(use, value) {
        const Op *op = use->user;
        if (picks_row(op))
            return true;
        bool passes_on = op->opcode == OP_IF || op->opcode == OP_SELECT || op->opcode == OP_ADD ||
                         op->opcode == OP_SUB;
        for (size_t i = 0; passes_on && depth > 0 && i < op->results.count; i++)
            if (leads_to_row(op_result(op, i), depth - 1))
                return true;
    }
    return false;
}

static bool decides_row(const Value *subject)
{
    return leads_to_row(subject, DEPTH_LIMIT);
}

/* To split is to copy, so most loops are turned away first. */
static bool may_wrap(const Op *loop)
{
    if (loop->opcode != OP_FOR || !region_is_within(loop_body(loop), SIZE_LIMIT))
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (picks_row(op) && linear_form(op_operand(op, 1)).count > 0 &&
            !index_loop(linear_form(op_operand(op, 1)).terms[0].atom))
            return true;
    return false;
}

static bool split_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode == OP_VECTOR || (op->flags & LOOP_LEFT_ALONE))
            continue;
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= split_region(context, op_region(op, i));
        changed |= may_wrap(op) && split_range_for(context, op, decides_row);
    }
    return changed;
}

bool split_wraps(PassContext *context)
{
    PassContext local = *context;
    bool changed = false;
    for (size_t i = 0; i < context->module->routines.count; i++) {
        local.routine = context->module->routines.items[i];
        changed |= split_region(&local, local.routine->body);
    }
    return changed;
}
