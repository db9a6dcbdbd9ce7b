#include "analyses/recursion/calls.h"

#include "analyses/exits.h"

OpList find_calls_of(Arena *arena, const Region *region, const Routine *callee)
{
    OpList calls = {0};
    FOR_EACH_NESTED_OP(op, region)
        if (op_calls(op, callee))
            LIST_PUSH(arena, &calls, op);
    return calls;
}

static bool region_holds_call(const Region *region, const Routine *callee)
{
    FOR_EACH_NESTED_OP(op, region)
        if (op_calls(op, callee))
            return true;
    return false;
}

bool op_holds_call(const Op *op, const Routine *callee)
{
    for (size_t i = 0; i < op->regions.count; i++)
        if (region_holds_call(op_region(op, i), callee))
            return true;
    return op_calls(op, callee);
}

/* On any one path. A call in a loop counts twice. */
static size_t most_calls(const Region *region, const Routine *callee)
{
    size_t count = 0;
    FOR_EACH_OP(op, region) {
        size_t most = op_calls(op, callee);
        for (size_t i = 0; i < op->regions.count; i++) {
            size_t inner = most_calls(op_region(op, i), callee);
            most = inner > most ? inner : most;
        }
        count += op_has(op, TRAIT_LOOP) && most == 1 ? 2 : most;
    }
    return count;
}

bool is_linear_recursion(const Routine *routine)
{
    return most_calls(routine->body, routine) <= 1;
}

Value *passed_value(const Op *call, size_t position)
{
    Value *argument = op_operand(call, 1 + position);
    const Op *view = value_made_by(argument, OP_VIEW);
    bool only_bounds =
        view && argument->shape->open && op_operand(view, 0)->shape == argument->shape;
    return only_bounds ? op_operand(view, 0) : argument;
}

bool is_passed_on(const Value *parameter)
{
    const Routine *routine = parameter_routine(parameter);
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op_calls(op, routine) && op_operand(op, 1 + parameter->position) != parameter)
            return false;
    return true;
}

Region *calling_arm(const Region *region, const Routine *callee)
{
    Region *found = NULL;
    FOR_EACH_OP(op, region) {
        if (op->opcode != OP_IF && op->opcode != OP_SWITCH && op_holds_call(op, callee))
            return NULL;
        for (size_t i = 0; i < op->regions.count; i++) {
            if (!region_holds_call(op_region(op, i), callee))
                continue;
            if (found)
                return NULL;
            found = op_region(op, i);
        }
    }
    return found && region_yields(found) ? found : NULL;
}
