/* Branches and loops inside a strip, and `stop`.
 *
 * All lanes go in step, and a mask says which of them are active. It governs accesses and checks;
 * arithmetic runs on all lanes. Code is skipped when no lane is active, so that uniform ops can run
 * as they stand.
 */
#include "phase3/c/vector/strip.h"

const Value *mask_value(Strip *strip, Pack mask)
{
    Value *value = NEW(strip->emitter->arena, Value);
    *value = (Value){.kind = VALUE_ARGUMENT, .type = TYPE_MASK, .varying = true};
    define_pack(strip, value, mask);
    return value;
}

/* Those of the mask's lanes that are active. */
static Pack among_active(Strip *strip, Pack mask)
{
    if (!strip->active)
        return mask;
    return pack_arithmetic(strip, OP_AND, mask, mask_of(strip, strip->active, mask.type));
}

const Value *running_mask(Strip *strip, const Op *op)
{
    const Value *mask = op_mask(op);
    if (!mask || !strip->active)
        return mask ? mask : strip->active;
    Pack own = mask_of(strip, mask, mask_width(strip, strip->active));
    return mask_value(strip, among_active(strip, own));
}

Pack pack_like(Strip *strip, const Value *value, Pack model)
{
    return model.is_mask ? mask_of(strip, value, model.type) : pack_of(strip, value);
}

Pack declare_pack(Strip *strip, Type type, const Value *initial, Type width)
{
    const Value *start = initial ? initial : constant_zero(strip->emitter->module, type);
    return pack_copy(strip,
                     type == TYPE_MASK ? mask_of(strip, start, width) : pack_of(strip, start));
}

void assign_where(Strip *strip, Pack variables, Pack mask, Pack values)
{
    pack_assign(strip, variables, pack_select(strip, mask, values, variables));
}

/* Binds a uniform value to a scalar variable, and a varying one to a pack of them. */
static void declare_variable(Strip *strip, const Value *value, const Value *initial)
{
    if (!value->varying) {
        c_define(strip->emitter, value, initial ? c_value(strip->emitter, initial) : NULL);
        return;
    }
    bool has_width = initial && initial->type == TYPE_MASK && initial->varying;
    Type width = has_width ? mask_width(strip, initial) : TYPE_I32;
    define_pack(strip, value, declare_pack(strip, value->type, initial, width));
}

void declare_inner_carried(Strip *strip, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        declare_variable(strip, loop_carried(loop, i), loop_initial(loop, i));
}

void assign_yielded(Strip *strip, const Op *yield, Value *const *targets, const Pack *mask)
{
    Emitter *emitter = strip->emitter;
    size_t count = yield->operands.count;
    Pack *packs = NEW_ARRAY(emitter->arena, Pack, count);
    const char **scalars = NEW_ARRAY(emitter->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        const Value *value = op_operand(yield, i);
        if (targets[i] && targets[i]->varying)
            packs[i] = pack_copy(strip, pack_like(strip, value, defined_pack(strip, targets[i])));
        else if (targets[i])
            scalars[i] = c_declare(emitter, c_type(value->type), "next", c_value(emitter, value));
    }
    for (size_t i = 0; i < count; i++) {
        if (!targets[i])
            continue;
        if (scalars[i])
            c_line(emitter, "%s = %s;", c_value(emitter, targets[i]), scalars[i]);
        else if (mask)
            assign_where(strip, defined_pack(strip, targets[i]), *mask, packs[i]);
        else
            pack_assign(strip, defined_pack(strip, targets[i]), packs[i]);
    }
}

StripBlock enter_block(Strip *strip)
{
    strip->sources = (Map){0};
    return (StripBlock){strip_mark(strip), strip->active};
}

void leave_block(Strip *strip, StripBlock inside)
{
    strip_forget(strip, inside.mark);
    strip->active = inside.active;
    strip->sources = (Map){0};
}

static void emit_uniform_if(Strip *strip, const Op *op)
{
    Block block = c_if(strip->emitter, c_operand(strip->emitter, op, 0));
    for (size_t arm = 0; arm < op->regions.count; arm++) {
        if (arm > 0)
            c_else(strip->emitter, &block);
        StripBlock inside = enter_block(strip);
        emit_strip_ops(strip, op_region(op, arm));
        assign_yielded(strip, op_region(op, arm)->last, op->results.items, NULL);
        leave_block(strip, inside);
    }
    c_end(strip->emitter, block);
}

/* The first arm fills the results, and the second replaces its own lanes. */
static void emit_varying_arm(Strip *strip, const Op *op, size_t arm, Pack truths)
{
    const Region *region = op_region(op, arm);
    if (region->first == region->last && op->results.count == 0)
        return;
    Pack taking = among_active(strip, arm == 0 ? truths : pack_apply(strip, "~@0", &truths, 1));
    Block block = c_if(strip->emitter, c_any(strip, taking));
    StripBlock inside = enter_block(strip);
    strip->active = mask_value(strip, taking);
    emit_strip_ops(strip, region);
    assign_yielded(strip, region->last, op->results.items, arm == 0 ? NULL : &taking);
    leave_block(strip, inside);
    c_end(strip->emitter, block);
}

void emit_inner_if(Strip *strip, const Op *op)
{
    for (size_t i = 0; i < op->results.count; i++)
        declare_variable(strip, op_result(op, i), NULL);
    const Value *condition = op_operand(op, 0);
    if (!condition->varying) {
        emit_uniform_if(strip, op);
        return;
    }
    for (size_t arm = 0; arm < op->regions.count; arm++)
        emit_varying_arm(strip, op, arm, defined_pack(strip, condition));
}

/* `read_ahead` is NULL unless the iteration is one of two that load together. */
static void emit_iteration(Strip *strip, const Op *loop, Map *read_ahead)
{
    const Region *body = loop_body(loop);
    StripBlock inside = enter_block(strip);
    if (read_ahead)
        emit_row_ops(strip, loop, read_ahead);
    else
        emit_strip_ops(strip, body);
    assign_yielded(strip, body->last, body->arguments.items + 1, NULL);
    leave_block(strip, inside);
}

static void emit_iterations_in_pairs(Strip *strip, const Op *loop)
{
    Emitter *emitter = strip->emitter;
    const char *index = declare_index(emitter, loop);
    const char *last = c_declare(emitter, "int64_t", "last", c_value(emitter, loop_last(loop)));
    Map read_ahead = {0};
    Block pairs = c_loop(emitter, "", c_format(emitter, "%s < %s", index, last), "");
    for (int member = 0; member < 2; member++) {
        emit_iteration(strip, loop, &read_ahead);
        c_line(emitter, "%s++;", index);
    }
    c_end(emitter, pairs);
    Block odd = c_if(emitter, c_format(emitter, "%s == %s", index, last));
    emit_iteration(strip, loop, NULL);
    c_end(emitter, odd);
}

void emit_inner_for(Strip *strip, const Op *loop)
{
    Emitter *emitter = strip->emitter;
    declare_inner_carried(strip, loop);
    if (reads_rows_in_pairs(strip, loop)) {
        emit_iterations_in_pairs(strip, loop);
    } else {
        Block block = c_for(emitter, loop);
        emit_iteration(strip, loop, NULL);
        c_end(emitter, block);
    }

    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *carried = loop_carried(loop, i);
        if (carried->varying)
            define_pack(strip, op_result(loop, i), defined_pack(strip, carried));
        else
            c_bind(emitter, op_result(loop, i), c_value(emitter, carried));
    }
}

static bool only_searches(const Op *stop)
{
    const Op *op = stop->next;
    while (op_has(op, TRAIT_PURE))
        op = op->next;
    return op->opcode == OP_YIELD;
}

/* Nothing has been done yet in this strip, so it is left to shorter ones, the last of which has one
 * lane. If the region does nothing else, the first true lane is the answer. */
void emit_vector_stop(Strip *strip, const Op *stop)
{
    Emitter *emitter = strip->emitter;
    const Value *mask = op_mask(stop);
    const char *state = c_operand(emitter, stop, 0);
    const char *any =
        mask->varying ? c_any(strip, defined_pack(strip, mask)) : c_value(emitter, mask);
    Block block = c_if(emitter, c_format(emitter, "__builtin_expect(%s != 0, 0)", any));
    size_t mark = strip_mark(strip);
    if (only_searches(stop)) {
        c_line(emitter, "%s += %s;", state,
               extreme_lane(strip, bits_of(strip, mask), false).variable);
        c_line(emitter, "goto %s;", exit_label(emitter, strip->vector));
    } else {
        c_line(emitter, "goto %s;", strip->end);
    }
    strip_forget(strip, mark);
    c_end(emitter, block);
    c_line(emitter, "%s += %u;", state, strip->length);
}
