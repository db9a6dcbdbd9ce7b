#include "analyses/range.h"

#include "ir/loop.h"

/* How many definitions one question may look at. */
enum { VISIT_LIMIT = 64 };

typedef struct {
    size_t visits;
} Question;

static Interval range_within(Question *question, const Value *value);

static Interval operand_range(Question *question, const Op *op, size_t position)
{
    return position < op->operands.count ? range_within(question, op_operand(op, position))
                                         : (Interval){0, 0};
}

/* A loop whose body never runs gives an empty range, for which any answer is true. */
static Interval index_range(Question *question, const Op *loop)
{
    Interval first = range_within(question, loop_first(loop));
    Interval last = range_within(question, loop_last(loop));
    Interval range =
        loop_step(loop) > 0 ? (Interval){first.low, last.high} : (Interval){last.low, first.high};
    return range.low <= range.high ? range : first;
}

static Interval branch_range(Question *question, const Value *result)
{
    Interval range = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < result->op->regions.count; i++) {
        const Op *end = op_region(result->op, i)->last;
        if (!end || !op_has(end, TRAIT_TERMINATOR))
            return interval_of_type(result->type);
        if (end->opcode == OP_YIELD)
            range = interval_join(range, operand_range(question, end, result->position));
    }
    return range.low <= range.high ? range : interval_of_type(result->type);
}

static Interval result_range(Question *question, const Value *result)
{
    const Op *op = result->op;
    if (op->opcode == OP_IF || op->opcode == OP_SWITCH)
        return branch_range(question, result);
    if (op->opcode == OP_SELECT)
        return interval_join(operand_range(question, op, 1), operand_range(question, op, 2));
    if (!op_has(op, TRAIT_ARITHMETIC | TRAIT_COMPARISON | TRAIT_CONVERSION) ||
        !domain_has(DOMAIN_BITS, op_operand(op, 0)->type))
        return interval_of_type(result->type);

    Interval left = operand_range(question, op, 0), right = operand_range(question, op, 1);
    if (op_has(op, TRAIT_ARITHMETIC))
        return interval_arithmetic(op->opcode, result->type, left, right);
    if (op_has(op, TRAIT_COMPARISON))
        return interval_comparison(op->opcode, left, right);
    return interval_conversion(op->opcode, op_operand(op, 0)->type, result->type, left);
}

static Interval range_within(Question *question, const Value *value)
{
    if (value->kind == VALUE_CONSTANT)
        return (Interval){value->constant.integer, value->constant.integer};
    if (++question->visits <= VISIT_LIMIT) {
        if (value->kind == VALUE_RESULT)
            return result_range(question, value);
        if (index_loop(value))
            return index_range(question, index_loop(value));
    }
    return interval_of_type(value->type);
}

Interval value_range(Analyses *analyses, const Value *value, const Op *at)
{
    (void)analyses;
    (void)at;
    Question question = {0};
    return range_within(&question, value);
}

bool linear_range(Analyses *analyses, const Linear *form, const Op *at, Interval *range)
{
    *range = (Interval){form->constant, form->constant};
    for (size_t i = 0; i < form->count; i++) {
        Interval atom = value_range(analyses, form->terms[i].atom, at);
        if (!interval_add_multiple(range, atom, form->terms[i].factor))
            return false;
    }
    return true;
}

bool linear_is_exact(Analyses *analyses, const Linear *form, const Op *at)
{
    Interval range;
    return linear_range(analyses, form, at, &range) &&
           interval_within(range, interval_of_type(form->type));
}
