#include "phase2/split_ranges/strides.h"

#include <stdlib.h>

#include "ir/loop.h"
#include "phase2/rewrite.h"

enum { MODULUS_LIMIT = 64 };

/* The body's only op that does more than compute, if that is an `if`. */
static Op *only_branch(const Op *loop)
{
    Op *branch = NULL;
    FOR_EACH_OP(op, loop_body(loop)) {
        if (op_has(op, TRAIT_PURE | TRAIT_TERMINATOR))
            continue;
        if (branch || op->opcode != OP_IF)
            return NULL;
        branch = op;
    }
    return branch;
}

/* Whether an iteration that takes this arm leaves all as it was. */
static bool is_idle(const Op *loop, const Op *branch, const Region *arm)
{
    if (arm->first->opcode != OP_YIELD)
        return false;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *next = loop_next(loop, i);
        for (size_t j = 0; j < branch->results.count; j++)
            next = loop_next(loop, i) == op_result(branch, j) ? op_operand(arm->first, j) : next;
        if (next != loop_carried(loop, i))
            return false;
    }
    return true;
}

/* `counter and (modulus - 1)`, where the counter moves by one in each iteration. */
static bool match_remainder(const Op *loop, const Value *value, Rhythm *rhythm)
{
    const Op *low_bits = value_made_by(value, OP_AND);
    if (!low_bits || !type_is_integer(value->type) ||
        op_operand(low_bits, 1)->kind != VALUE_CONSTANT)
        return false;
    int64_t bits = op_operand(low_bits, 1)->constant.integer;
    if (bits < 1 || bits >= MODULUS_LIMIT || (bits & (bits + 1)) != 0)
        return false;
    rhythm->modulus = bits + 1;
    rhythm->counter = integer_evolution(op_operand(low_bits, 0), loop);
    return llabs(rhythm->counter.stride) == 1 && rhythm->counter.rest.count == 0;
}

static bool match_condition(const Op *loop, const Value *condition, Rhythm *rhythm)
{
    const Op *test = value_made_by(condition, OP_EQ);
    test = test ? test : value_made_by(condition, OP_NE);
    if (!test)
        return false;
    size_t own = value_is_inside(op_operand(test, 1), loop);
    Value *other = rhythm->remainder = op_operand(test, 1 - own);
    if (value_is_inside(other, loop) || !match_remainder(loop, op_operand(test, own), rhythm))
        return false;
    if ((test->opcode == OP_EQ) == rhythm->works_if)
        return true;
    if (rhythm->modulus != 2 || !(value_equals(other, 0) || value_equals(other, 1)))
        return false;
    rhythm->remainder = constant_integer(loop->module, other->type, 1 - other->constant.integer);
    return true;
}

bool find_rhythm(const PassContext *context, const Op *loop, Rhythm *rhythm)
{
    Op *branch = only_branch(loop);
    if (!branch)
        return false;
    *rhythm = (Rhythm){.works_if = is_idle(loop, branch, op_region(branch, 1))};
    if (!is_idle(loop, branch, op_region(branch, rhythm->works_if)) ||
        !match_condition(loop, op_operand(branch, 0), rhythm))
        return false;
    Interval first = value_range(context->analyses, loop_first(loop), loop);
    return first.low >= INT32_MIN + MODULUS_LIMIT && first.high <= INT32_MAX - MODULUS_LIMIT;
}

static Value *build_first_index(Builder *builder, const Op *loop, const Rhythm *rhythm)
{
    Value *start = build_linear(builder, &rhythm->counter.start);
    Value *lag = rhythm->counter.stride > 0
                     ? build_binary(builder, OP_SUB, rhythm->remainder, start)
                     : build_binary(builder, OP_SUB, start, rhythm->remainder);
    Value *idle = build_with_integer(builder, OP_AND, lag, rhythm->modulus - 1);
    return build_binary(builder, loop_step(loop) > 0 ? OP_ADD : OP_SUB, loop_first(loop),
                        build_resize(builder, idle, TYPE_I32));
}

void step_over_idle_iterations(Op *loop, const Rhythm *rhythm)
{
    Builder builder = builder_before(loop);
    op_set_operand(loop, 0, build_first_index(&builder, loop, rhythm));
    loop->attribute.step *= rhythm->modulus;
    op_set_operand(only_branch(loop), 0, constant_mask(loop->module, rhythm->works_if));

    Value *excess = build_with_integer(&builder, OP_AND, rhythm->remainder, -rhythm->modulus);
    Op *choice = wrap_as_alternative(loop, build_with_integer(&builder, OP_NE, excess, 0));
    builder = builder_at_end(op_region(choice, 0), loop->location);
    Op *unchanged = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        op_add_operand(unchanged, loop_initial(loop, i));
}
