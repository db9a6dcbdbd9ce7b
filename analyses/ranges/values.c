/* The range of a value is what its definition allows, narrowed by the facts about it.
 *
 * An operand has the same value at the place in question as it had at its user, so the same facts
 * apply to it. Facts lead in circles, as `i < n` does from i to n and back; the second visit gets
 * the answer as far as it is known.
 */
#include "analyses/ranges/question.h"
#include "ir/loop.h"

enum {
    SEARCH_DEPTH = 4,    /* relations are tried only this near to the value asked about */
    RELEVANT_LIMIT = 12, /* facts about one value */
};

/* Definitions. */

static Interval index_range(Question *question, Context context, const Op *loop)
{
    return (Interval){range_in(question, context, loop_end(loop, false)).low,
                      range_in(question, context, loop_end(loop, true)).high};
}

/* Holds left + sign * right as a whole number, if relations may say more of it than ranges do. */
static bool related_range(Question *question, Context context, const Op *op, int64_t sign,
                          Interval *range)
{
    const Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    if (!question->analyses->precise.range || question->is_searching ||
        question->depth > SEARCH_DEPTH || !type_is_integer(left->type) ||
        left->kind == VALUE_CONSTANT || right->kind == VALUE_CONSTANT)
        return false;
    Linear whole = whole_form(question, context, left);
    if (!add_value(question, context, &whole, right, sign))
        return false;
    *range = search_range(question, context, &whole);
    return !interval_is_empty(*range);
}

static Interval comparison_range(Question *question, Context context, const Op *op, Interval left,
                                 Interval right)
{
    Interval range = interval_comparison(op->opcode, left, right), difference;
    bool is_unsigned = op->opcode == OP_ULT || op->opcode == OP_ULE;
    if (range.low == range.high || (is_unsigned && (left.low < 0 || right.low < 0)) ||
        !related_range(question, context, op, -1, &difference))
        return range;
    Opcode opcode = op->opcode == OP_ULT ? OP_LT : op->opcode == OP_ULE ? OP_LE : op->opcode;
    return interval_comparison(opcode, difference, (Interval){0, 0});
}

static Interval arithmetic_range(Question *question, Context context, const Op *op, Interval left,
                                 Interval right)
{
    Type type = op_result(op, 0)->type;
    Interval range = interval_arithmetic(op->opcode, type, left, right), whole;
    if (op->opcode == OP_MUL && op_operand(op, 0) == op_operand(op, 1) &&
        interval_unwrapped(OP_MUL, type, left, left, &whole) && whole.high <= type_greatest(type))
        return interval_meet(range, (Interval){0, whole.high});

    /* The search gives the limits of 64 bits where it knows none. */
    if ((op->opcode == OP_ADD || op->opcode == OP_SUB) &&
        related_range(question, context, op, op->opcode == OP_ADD ? 1 : -1, &whole) &&
        whole.low > INT64_MIN && whole.high < INT64_MAX)
        return interval_meet(range, interval_wrapped(type, whole));
    return range;
}

static Interval computed_range(Question *question, Context context, const Op *op)
{
    Interval left = range_in(question, context, op_operand(op, 0)), right = {0, 0};
    if (op->operands.count > 1)
        right = range_in(question, context, op_operand(op, 1));
    if (interval_is_empty(left) || interval_is_empty(right))
        return EMPTY_INTERVAL;
    if (op_has(op, TRAIT_ARITHMETIC))
        return arithmetic_range(question, context, op, left, right);
    if (op_has(op, TRAIT_COMPARISON))
        return comparison_range(question, context, op, left, right);
    return interval_conversion(op->opcode, op_operand(op, 0)->type, op_result(op, 0)->type, left);
}

static Interval chosen_range(Question *question, Context context, const Value *result)
{
    Sources sources;
    Interval range = EMPTY_INTERVAL, whole = interval_of_type(result->type);
    if (!find_sources(question, result, &sources))
        return whole;
    for (size_t i = 0; i < sources.count && !interval_within(whole, range); i++) {
        Source source = sources.items[i];
        Mark mark = question_mark(question);
        Context inner = source.value->kind == VALUE_CONSTANT
                            ? context
                            : context_of_source(question, context, result, source);
        range = interval_join(range, range_in(question, inner, source.value));
        question_release(question, mark);
    }
    return range;
}

static bool is_chosen(const Value *value)
{
    return value->kind == VALUE_RESULT &&
           (value->op->opcode == OP_SELECT || value->op->regions.count > 0);
}

static Interval defined_range(Question *question, Context context, const Value *value)
{
    if (value->kind == VALUE_RESULT &&
        op_has(value->op, TRAIT_ARITHMETIC | TRAIT_COMPARISON | TRAIT_CONVERSION) &&
        domain_has(DOMAIN_BITS, op_operand(value->op, 0)->type))
        return computed_range(question, context, value->op);
    if (is_chosen(value))
        return chosen_range(question, context, value);
    if (index_loop(value))
        return index_range(question, context, index_loop(value));
    if (!question->analyses->precise.range)
        return interval_of_type(value->type);
    return carrying_loop(value) ? carried_range(question, context, value)
                                : program_range(question->analyses, value);
}

/* The context in which to follow the definition. For a carried value it must be true of earlier
 * iterations too. For a chosen one it leaves out the choices of the ops beside it, so that a row of
 * n choices is not followed in 2^n ways. */
static Context home_context(const Question *question, Context context, const Value *value)
{
    if (carrying_loop(value))
        return context_of_run(question, context, carrying_loop(value));
    if (!is_chosen(value))
        return context;
    Context home = context;
    FOR_EACH_FACT(fact, question, context)
        if (fact->kind == FACT_CHOICE && fact->op->parent == value->op->parent)
            home = fact->rest;
    return home;
}

/* Facts. */

typedef struct {
    Type type;
    Shifted shifted;
    const Interval *assumed;
    size_t count;
    const Fact **facts;
} Subject;

static void find_facts(const Question *question, Context context, const Value *value,
                       Subject *subject)
{
    const Value *base = subject->shifted.base;
    FOR_EACH_FACT(fact, question, context) {
        if (!(fact->spoken_of & filter_of(base)))
            break;
        if (fact->bases[0] != base && fact->bases[1] != base)
            continue;
        if (fact->kind == FACT_ASSUMPTION)
            subject->assumed = value == base ? fact->assumed : NULL;
        else if (subject->count < RELEVANT_LIMIT)
            subject->facts[subject->count++] = fact;
    }
}

/* Outer facts first, since `i <> 2` says most after the `i <> 1` that encloses it. */
static Interval narrowed_by_arcs(const Subject *subject, Interval range)
{
    for (size_t i = subject->count; i-- > 0;) {
        if (subject->facts[i]->kind != FACT_ARC)
            continue;
        Arc arc =
            arc_plus(subject->type, subject->facts[i]->arc, (uint64_t)subject->shifted.offset);
        range = interval_on_arc(subject->type, range, arc);
    }
    return range;
}

static Interval narrowed_by_order(Question *question, Context context, const Subject *subject,
                                  const Fact *fact, Interval range)
{
    bool is_lower = fact->bases[0] == subject->shifted.base;
    const Value *own = is_lower ? fact->order.lower : fact->order.upper;
    Interval other = range_in(question, context, is_lower ? fact->order.upper : fact->order.lower);
    Interval allowed = interval_of_type(subject->type);
    int64_t gap = fact->order.gap;
    if (interval_is_empty(other) ||
        (is_lower ? other.high < allowed.low + gap : other.low > allowed.high - gap))
        return EMPTY_INTERVAL;

    Arc arc =
        is_lower ? (Arc){allowed.low, other.high - gap} : (Arc){other.low + gap, allowed.high};
    uint64_t offset = (uint64_t)subject->shifted.offset - (uint64_t)without_constants(own).offset;
    return interval_on_arc(subject->type, range, arc_plus(subject->type, arc, offset));
}

static void narrow_answer(Question *question, const Subject *subject, Answer *answer)
{
    const Value *value = answer->value;
    Context context = answer->context, home = home_context(question, context, value);
    Interval defined = subject->assumed  ? *subject->assumed
                       : home != context ? range_in(question, home, value)
                                         : defined_range(question, context, value);
    answer->range = narrowed_by_arcs(subject, interval_meet(answer->range, defined));
    for (size_t i = 0; i < subject->count; i++)
        if (subject->facts[i]->kind == FACT_ORDER)
            answer->range =
                narrowed_by_order(question, context, subject, subject->facts[i], answer->range);
    answer->range = narrowed_by_arcs(subject, answer->range);
    if (interval_is_empty(answer->range))
        answer->range = EMPTY_INTERVAL;
}

Interval range_in(Question *question, Context context, const Value *value)
{
    if (value->kind == VALUE_CONSTANT)
        return (Interval){value->constant.integer, value->constant.integer};
    const Answer *known = find_answer(question, context, value);
    if (known)
        return known->range;

    const Fact *facts[RELEVANT_LIMIT];
    Subject subject = {.type = value->type, .shifted = without_constants(value), .facts = facts};
    find_facts(question, context, value, &subject);
    Interval range = narrowed_by_arcs(&subject, interval_of_type(value->type));
    if (!may_visit(question))
        return range;

    Answer *answer = add_answer(question, (Answer){value, context, .range = range});
    question->depth++;
    narrow_answer(question, &subject, answer);
    question->depth--;
    return answer->range;
}
