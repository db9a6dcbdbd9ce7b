/* In a block of calls, the quotients and roots of each strip are computed one strip ahead.
 *
 * The compressing stores of a strip wait for its tests, and those for the divider. So many ops then
 * wait that the processor never gets to the next strip, and divider and stores take turns. Computed
 * ahead, the slow results are there when their strip begins.
 *
 * The iterations are independent, and arithmetic is total. A load may run early if nothing before
 * it in the body stores or may fail.
 */
#include "phase3/c/vector/strip.h"

static bool is_slow(const Op *op)
{
    return (op->opcode == OP_DIV || op->opcode == OP_SQRT) && op_is_varying(op) &&
           type_is_real(op_result(op, 0)->type);
}

static bool can_run_early(const Strip *strip, const Map *early, const Op *op, bool may_load)
{
    bool can = op->opcode == OP_LOAD ? may_load && !op->mask && op_is_varying(op) &&
                                           access_kind(strip->lanes, op) == ACCESS_ASCENDING
                                     : op_has(op, TRAIT_PURE) && !op_has(op, TRAIT_LIBRARY);
    for (size_t i = 0; can && i < op->operands.count; i++) {
        const Value *operand = op_operand(op, i);
        can = !value_is_inside(operand, strip->vector) || operand == loop_index(strip->vector) ||
              (operand->kind == VALUE_RESULT && map_get(early, operand->op));
    }
    return can;
}

/* The ops that can run early, up to the last slow one. The C compiler drops what is not needed. */
static OpList find_early_ops(const Strip *strip)
{
    Arena *arena = strip->emitter->arena;
    OpList ops = {0};
    Map early = {0};
    size_t needed = 0;
    bool may_load = true;
    FOR_EACH_OP(op, loop_body(strip->vector)) {
        if (can_run_early(strip, &early, op, may_load)) {
            map_put(arena, &early, op, op);
            LIST_PUSH(arena, &ops, op);
            needed = is_slow(op) ? ops.count : needed;
        }
        may_load &= op->opcode == OP_LOAD || op_has(op, TRAIT_PURE);
    }
    ops.count = needed;
    return ops;
}

static void compute_slow_results(Strip *strip)
{
    StripBlock inside = enter_block(strip);
    for (size_t i = 0; i < strip->early.count; i++) {
        const Op *op = strip->early.items[i];
        emit_strip_op(strip, op);
        const Pack *variables = map_get(&strip->accumulators, op);
        if (variables)
            pack_assign(strip, *variables, pack_of(strip, op_result(op, 0)));
    }
    leave_block(strip, inside);
}

void start_working_ahead(Strip *strip)
{
    const unsigned needed = LOOP_APPENDS | LOOP_INDEPENDENT;
    if ((strip->vector->flags & needed) != needed || strip->refilled)
        return;
    strip->early = find_early_ops(strip);
    for (size_t i = 0; i < strip->early.count; i++) {
        const Op *op = strip->early.items[i];
        if (is_slow(op))
            remember_pack(strip, &strip->accumulators, op,
                          pack_zeroed(strip, op_result(op, 0)->type));
    }
    compute_slow_results(strip);
}

void emit_strip_working_ahead(Strip *strip, const char *index)
{
    Emitter *emitter = strip->emitter;
    Map ready = {0};
    for (size_t i = 0; i < strip->early.count; i++) {
        const Pack *variables = map_get(&strip->accumulators, strip->early.items[i]);
        if (!variables)
            continue;
        Pack *own = NEW(emitter->arena, Pack);
        *own = pack_copy(strip, *variables);
        map_put(emitter->arena, &ready, strip->early.items[i], own);
    }

    Block next = c_if(emitter, c_format(emitter, "%s > 1", strip->strips));
    const char *own_index = c_declare(emitter, "int64_t", "own", index);
    c_line(emitter, "%s;", c_advance(emitter, strip->vector, index, strip->length));
    compute_slow_results(strip);
    c_line(emitter, "%s = %s;", index, own_index);
    c_end(emitter, next);

    StripBlock inside = enter_block(strip);
    const Region *body = loop_body(strip->vector);
    for (const Op *op = body->first; op != body->last; op = op->next) {
        const Pack *result = map_get(&ready, op);
        if (result)
            define_pack(strip, op_result(op, 0), *result);
        else
            emit_strip_op(strip, op);
    }
    leave_block(strip, inside);
    emitter->function.location = strip->vector->location;
}
