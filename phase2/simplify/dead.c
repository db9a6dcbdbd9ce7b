/* Dead code. Whatever has an effect is needed, and so is what it uses and what holds it. All else
 * goes: ops, results, and carried values that only feed each other. */
#include "phase2/simplify/internal.h"

#include "analyses/effects.h"

typedef struct {
    const PassContext *context;
    Arena *arena;
    const Region *top;
    Exits exits;
    Map needed;  /* ops, the results of those with regions, and carried values */
    Map outside; /* the regions around `top` */
    ValueList pending;
} Marker;

static bool service_has_effect(const ServiceInfo *service)
{
    for (size_t i = 0; i < SERVICE_PARAMETER_LIMIT; i++)
        if (service->parameters[i] == PARAMETER_SPAN_WRITTEN)
            return true;
    return service->traits != 0;
}

static bool has_effect(Analyses *analyses, const Op *op)
{
    switch (op->opcode) {
    case OP_LOAD:
    case OP_YIELD:
    case OP_IF:
    case OP_SWITCH:
    case OP_BLOCK:
    case OP_FOR:
        return false;
    case OP_CALL: {
        const Effects *effects =
            call_callee(op) ? routine_effects(analyses, call_callee(op)) : NULL;
        return !effects || effects->flags || !places_are_none(&effects->writes);
    }
    case OP_SERVICE:
        return service_has_effect(&service_table[op->attribute.service]);
    default:
        return !op_has(op, TRAIT_PURE);
    }
}

/* Whether the op's results, and what it carries, can be removed one by one. */
static bool has_separate_values(const Op *op)
{
    return op->regions.count && op->opcode != OP_VECTOR && op->opcode != OP_LANDING;
}

static bool mark(Marker *marker, const void *key)
{
    if (map_get(&marker->needed, key))
        return false;
    map_put(marker->arena, &marker->needed, key, key);
    return true;
}

static bool is_defined_inside(const Marker *marker, const Value *value)
{
    if (value->kind == VALUE_RESULT)
        return !map_get(&marker->outside, value->op->parent);
    return value->kind == VALUE_ARGUMENT && value->region->owner && value->region != marker->top &&
           !map_get(&marker->outside, value->region);
}

static void need_value(Marker *marker, Value *value)
{
    if (is_defined_inside(marker, value))
        LIST_PUSH(marker->arena, &marker->pending, value);
}

static void need_op(Marker *marker, const Op *op)
{
    for (; op != marker->top->owner && mark(marker, op); op = op_owner(op)) {
        bool passes_values = has_separate_values(op) || op->opcode == OP_EXIT;
        size_t count = passes_values ? opcode_table[op->opcode].operand_count : op_input_count(op);
        for (size_t i = 0; i < count; i++)
            need_value(marker, op_input(op, i));
    }
}

static void need_inputs(Marker *marker, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        need_value(marker, op_input(op, i));
}

static void need_carried(Marker *marker, const Op *loop, size_t carried)
{
    if (!mark(marker, loop_carried(loop, carried)))
        return;
    need_value(marker, loop_initial(loop, carried));
    if (loop_next(loop, carried))
        need_value(marker, loop_next(loop, carried));
}

static void need_definition(Marker *marker, const Value *value)
{
    size_t carried;
    if (value->kind == VALUE_ARGUMENT) {
        const Op *loop = value->region->owner;
        if (has_separate_values(loop) && loop_carries(loop, value, &carried))
            need_carried(marker, loop, carried);
        return;
    }
    const Op *op = value->op;
    need_op(marker, op);
    if (op->opcode == OP_FOR) {
        need_carried(marker, op, value->position);
    } else if (has_separate_values(op) && mark(marker, value)) {
        OpList sources = result_sources(&marker->exits, op);
        for (size_t i = 0; i < sources.count; i++)
            need_value(marker, op_operand(sources.items[i], value->position));
    }
}

static bool leaves_top(const Marker *marker, const Op *exit)
{
    return map_get(&marker->outside, exit->attribute.target->parent) != NULL;
}

static void mark_needed(Marker *marker)
{
    const Region *top = marker->top;
    for (const Op *op = top->owner; op; op = op_owner(op))
        map_put(marker->arena, &marker->outside, op->parent, op);
    need_inputs(marker, top->last);
    FOR_EACH_SCALAR_OP(op, top) {
        if (has_effect(marker->context->analyses, op))
            need_op(marker, op);
        if (op->opcode == OP_EXIT && leaves_top(marker, op))
            need_inputs(marker, op);
        if (op->opcode == OP_VECTOR)
            FOR_EACH_NESTED_OP(inner, loop_body(op))
                need_inputs(marker, inner);
    }
    while (marker->pending.count)
        need_definition(marker, LIST_POP(&marker->pending));
}

/* What still uses the value is dead too, but may not have gone yet. */
static void cut_loose(Module *module, Value *value)
{
    value_replace_uses(value, constant_zero(module, value->type));
}

static bool sweep_values(const Marker *marker, Op *op)
{
    bool changed = false;
    for (size_t i = op_has(op, TRAIT_LOOP) ? loop_carried_count(op) : 0; i-- > 0;) {
        if (map_get(&marker->needed, loop_carried(op, i)))
            continue;
        cut_loose(op->module, loop_carried(op, i));
        if (op->opcode == OP_FOR)
            cut_loose(op->module, op_result(op, i));
        loop_remove_carried(op, i);
        changed = true;
    }
    if (op->opcode == OP_FOR || op->results.count == 0)
        return changed;

    OpList sources = result_sources(&marker->exits, op);
    for (size_t i = op->results.count; i-- > 0;) {
        if (map_get(&marker->needed, op_result(op, i)))
            continue;
        for (size_t j = 0; j < sources.count; j++)
            op_remove_operand(sources.items[j], i);
        cut_loose(op->module, op_result(op, i));
        op_remove_result(op, i);
        changed = true;
    }
    return changed;
}

static void remark_dead_loops(const PassContext *context, const Op *op)
{
    if (op->opcode == OP_FOR)
        remark_applied(context, op, "removed, because nothing needs what it computes");
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            remark_dead_loops(context, inner);
}

static bool sweep(const Marker *marker, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode != OP_YIELD && !map_get(&marker->needed, op)) {
            remark_dead_loops(marker->context, op);
            op_erase(op);
            changed = true;
            continue;
        }
        if (has_separate_values(op))
            changed |= sweep_values(marker, op);
        for (size_t i = 0; i < op->regions.count && op->opcode != OP_VECTOR; i++)
            changed |= sweep(marker, op_region(op, i));
    }
    return changed;
}

bool remove_dead_code(const PassContext *context, Arena *arena, Region *top)
{
    Marker marker = {
        .context = context, .arena = arena, .top = top, .exits = find_exits(arena, top)};
    mark_needed(&marker);
    return sweep(&marker, top);
}
