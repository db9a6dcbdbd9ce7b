/* Results that are a copy of one of several values: those of `select`, `min` and `max`, and of the
 * ops with regions. Each source comes with the facts of the way that leads to it. */
#include "analyses/ranges/question.h"
#include "ir/loop.h"

static bool add_source(Sources *sources, Source source)
{
    if (sources->count == SOURCE_LIMIT)
        return false;
    sources->items[sources->count++] = source;
    return true;
}

static bool add_operand(Sources *sources, const Op *op, size_t position)
{
    return add_source(sources, (Source){op_operand(op, position), NULL, position});
}

/* A pass may ask while it is still filling a region. */
static bool add_ending(Sources *sources, const Value *result, const Op *end)
{
    return result->position < end->operands.count &&
           add_source(sources, (Source){op_operand(end, result->position), end, 0});
}

static bool add_yields(Question *question, Sources *sources, const Value *result)
{
    for (size_t i = 0; i < result->op->regions.count; i++) {
        const Op *end = op_region(result->op, i)->last;
        if (!end || !op_has(end, TRAIT_TERMINATOR) || !may_read_op(question) ||
            (end->opcode == OP_YIELD && !add_ending(sources, result, end)))
            return false;
    }
    return true;
}

static bool add_exits(Question *question, Sources *sources, const Value *result)
{
    enum { SIZE_LIMIT = 400 };
    size_t size = 0;
    FOR_EACH_NESTED_OP(op, op_region(result->op, 0)) {
        if (++size > SIZE_LIMIT || !may_read_op(question))
            return false;
        if (op->opcode == OP_EXIT && op->attribute.target == result->op &&
            !add_ending(sources, result, op))
            return false;
    }
    return true;
}

bool find_sources(Question *question, const Value *result, Sources *sources)
{
    if (result->kind != VALUE_RESULT)
        return false;
    const Op *op = result->op;
    bool precise = question->analyses->precise.range;
    sources->count = 0;
    switch (op->opcode) {
    case OP_SELECT:
        return add_operand(sources, op, 1) && add_operand(sources, op, 2);
    case OP_MIN:
    case OP_MAX:
        return add_operand(sources, op, 0) && add_operand(sources, op, 1);
    case OP_IF:
    case OP_SWITCH:
        return add_yields(question, sources, result);
    case OP_BLOCK:
        return precise && add_yields(question, sources, result) &&
               add_exits(question, sources, result);
    case OP_WHILE:
        return precise && add_exits(question, sources, result);
    case OP_FOR:
        return precise && add_yields(question, sources, result) &&
               add_operand(sources, op, opcode_table[OP_FOR].operand_count + result->position);
    default:
        return false;
    }
}

Context context_of_source(Question *question, Context context, const Value *result, Source source)
{
    const Op *op = result->op;
    size_t first = question->fact_count;
    add_fact(question, (Fact){FACT_CHOICE, .op = op});
    context = link_facts(question, first, context);

    if (source.end)
        return context_inside(question, context, op, source.end);
    if (op->opcode == OP_SELECT)
        return context_if(question, context, op_operand(op, 0), source.operand == 1);

    /* A `for` gives its initial values if its bounds are in the wrong order. */
    bool is_loop = op->opcode == OP_FOR;
    size_t lower = is_loop ? loop_step(op) > 0 : source.operand ^ (op->opcode == OP_MAX);
    return context_ordered(question, context, op_operand(op, lower), op_operand(op, !lower),
                           is_loop);
}
