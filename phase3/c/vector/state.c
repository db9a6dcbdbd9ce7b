/* Reductions, cursors and `previous` in a strip. */
#include <inttypes.h>

#include "phase3/c/vector/strip.h"

static const char *state_variable(Strip *strip, const Op *op)
{
    return c_operand(strip->emitter, op, 0);
}

static void combine_into_state(Strip *strip, const Op *reduce, const char *term)
{
    Emitter *emitter = strip->emitter;
    const char *state = state_variable(strip, reduce);
    const char *next =
        c_arithmetic(emitter, reduce->attribute.combiner, op_result(reduce, 0)->type, state, term);
    c_line(emitter, "%s = %s;", state, c_bare(emitter, next));
}

/* The term that changes nothing. For a real sum that is -0, since -0 + 0 is 0. */
static const Value *identity(Strip *strip, const Op *reduce)
{
    Module *module = strip->emitter->module;
    Type type = op_result(reduce, 0)->type;
    Opcode combiner = reduce->attribute.combiner;
    if (type_is_real(type))
        return constant_real(module, type, combiner == OP_ADD ? -0.0 : 1.0);
    if (combiner == OP_MIN || combiner == OP_MAX)
        return constant_integer(module, type,
                                combiner == OP_MIN ? type_greatest(type) : type_least(type));
    return constant_integer(module, type, combiner == OP_AND ? -1 : combiner == OP_MUL);
}

static Pack terms_of(Strip *strip, const Op *reduce)
{
    Pack terms = pack_of(strip, op_operand(reduce, 1));
    if (!strip->mask)
        return terms;
    return pack_select_by(strip, strip->mask, terms, identity(strip, reduce));
}

static void reduce_in_order(Strip *strip, const Op *reduce)
{
    Pack terms = terms_of(strip, reduce);
    for (unsigned lane = 0; lane < strip->length; lane++)
        combine_into_state(strip, reduce,
                           strip->mask
                               ? pack_slot(strip, terms, slot_of(strip, lane))
                               : c_lane(strip, op_operand(reduce, 1), (Lane){.number = lane}));
}

/* Where few lanes add anything, the C compiler can then skip computing the terms too. */
static void reduce_in_order_if_any(Strip *strip, const Op *reduce)
{
    Block any = c_if(strip->emitter, bits_of(strip, op_mask(reduce)));
    size_t mark = strip_mark(strip);
    reduce_in_order(strip, reduce);
    strip_forget(strip, mark);
    c_end(strip->emitter, any);
}

static void reduce_truths(Strip *strip, const Op *reduce)
{
    Emitter *emitter = strip->emitter;
    const char *truths = bits_of(strip, op_operand(reduce, 1));
    const char *counted = strip->mask ? bits_of(strip, strip->mask)
                                      : c_format(emitter, "%#" PRIx64 "UL", all_slots(strip));
    Opcode combiner = reduce->attribute.combiner;
    const char *term = combiner == OP_AND ? c_format(emitter, "!(~%s & %s)", truths, counted)
                       : combiner == OP_OR
                           ? c_format(emitter, "!!(%s & %s)", truths, counted)
                           : c_format(emitter, "__builtin_parityll(%s & %s)", truths, counted);
    combine_into_state(strip, reduce, term);
}

void start_reduce(Strip *strip, const Op *reduce)
{
    if (op_result(reduce, 0)->type == TYPE_MASK || is_ordered_reduce(reduce))
        return;
    Pack totals = pack_copy(strip, pack_of(strip, identity(strip, reduce)));
    remember_pack(strip, &strip->accumulators, reduce, totals);
}

void emit_vector_reduce(Strip *strip, const Op *reduce)
{
    const Pack *totals = map_get(&strip->accumulators, reduce);
    if (totals)
        pack_assign(
            strip, *totals,
            pack_arithmetic(strip, reduce->attribute.combiner, *totals, terms_of(strip, reduce)));
    else if (op_result(reduce, 0)->type == TYPE_MASK)
        reduce_truths(strip, reduce);
    else if (reduce->mask)
        reduce_in_order_if_any(strip, reduce);
    else
        reduce_in_order(strip, reduce);
}

void finish_reduce(Strip *strip, const Op *reduce)
{
    const Pack *totals = map_get(&strip->accumulators, reduce);
    if (totals)
        combine_into_state(strip, reduce, pack_folded(strip, reduce->attribute.combiner, *totals));
}

void emit_vector_count(Strip *strip, const Op *count)
{
    Emitter *emitter = strip->emitter;
    const char *counted =
        strip->mask ? c_format(emitter, "__builtin_popcountll(%s)", bits_of(strip, strip->mask))
                    : c_format(emitter, "%u", strip->length);
    c_define(emitter, op_result(count, 1), state_variable(strip, count));
    c_line(emitter, "%s += %s;", state_variable(strip, count), counted);
}

/* Each register is shifted by one slot, taking the last of the register before it. */
void emit_vector_previous(Strip *strip, const Op *previous)
{
    Emitter *emitter = strip->emitter;
    const Value *value = op_operand(previous, 1);
    const char *state = state_variable(strip, previous);
    Pack values = pack_of(strip, value), result = pack_create(strip, values.type, false);
    const char *before =
        pack_splat(strip, values.type, to_slot_type(strip, value->type, state)).parts[0];
    int last = (int)register_slots(strip, values.type) - 1;
    for (unsigned part = 0; part < values.count; part++) {
        pack_set(strip, result, part,
                 c_shuffle(strip, values.type, before, values.parts[part], last, 1));
        before = values.parts[part];
    }
    define_pack(strip, op_result(previous, 1), result);
    const char *latest = c_lane(strip, value, (Lane){.number = strip->length - 1});
    c_line(emitter, "%s = %s;", state, c_bare(emitter, latest));
}
