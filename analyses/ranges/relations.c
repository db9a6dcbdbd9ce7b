/* Linear inequalities among values, over whole numbers.
 *
 * A comparison speaks of values as they are, wrapped or not. A value is replaced by the sum of its
 * operands only where ranges show that the op did not wrap; otherwise it stays an atom. So
 * `j >= i + 1` becomes j - i - 1 >= 0 only if i is known to be below the greatest integer.
 */
#include <stdlib.h>

#include "analyses/ranges/question.h"
#include "ir/loop.h"

/* The product of two such factors, and sums of a few, cannot overflow. */
#define FACTOR_LIMIT (INT64_C(1) << 24)

enum { SUM_DEPTH = 5 };

/* Whole forms. */

static bool is_small(int64_t factor)
{
    return factor > -FACTOR_LIMIT && factor < FACTOR_LIMIT;
}

bool add_form(Linear *sum, const Linear *addend, int64_t factor)
{
    Interval constant = {sum->constant, sum->constant};
    if (!is_small(factor) ||
        !interval_add_multiple(&constant, (Interval){addend->constant, addend->constant}, factor) ||
        !linear_add(sum, addend, factor))
        return false;
    for (size_t i = 0; i < sum->count; i++)
        if (!is_small(sum->terms[i].factor))
            return false;
    return true;
}

/* The factors by which the op multiplies its operands before it adds them, if it is that kind. */
static bool operand_factors(const Op *op, int64_t factors[2])
{
    factors[0] = op->opcode == OP_NEG ? -1 : 1;
    factors[1] = op->opcode == OP_ADD ? 1 : op->opcode == OP_SUB ? -1 : 0;
    if (op->opcode == OP_MUL || op->opcode == OP_SHL) {
        size_t side = op->opcode == OP_SHL || op_operand(op, 1)->kind == VALUE_CONSTANT;
        if (op_operand(op, side)->kind != VALUE_CONSTANT)
            return false;
        int64_t constant = op_operand(op, side)->constant.integer;
        if (op->opcode == OP_SHL &&
            (constant < 0 || constant >= type_bits(op_result(op, 0)->type) - 1))
            return false;
        factors[side] = 0;
        factors[!side] = op->opcode == OP_SHL ? INT64_C(1) << constant : constant;
        return true;
    }
    if (op_has(op, TRAIT_CONVERSION))
        return type_is_integer(op_operand(op, 0)->type);
    return op->opcode == OP_ADD || op->opcode == OP_SUB || op->opcode == OP_NEG;
}

/* Wrapping adds a multiple of 2^bits. That multiple is 0 if the sum fits, and also if the result is
 * known to be nearer to the sum than 2^bits, as a checked subscript is. */
static bool never_wraps(Question *question, Context context, const Op *op, const int64_t factors[2])
{
    const Value *result = op_result(op, 0);
    Interval sum = {0, 0};
    for (size_t i = 0; i < 2 && i < op->operands.count; i++) {
        Interval operand = range_in(question, context, op_operand(op, i));
        if (interval_is_empty(operand) || !interval_add_multiple(&sum, operand, factors[i]))
            return false;
    }
    if (op->opcode == OP_ZERO_EXTEND)
        return sum.low >= 0;
    if (interval_within(sum, interval_of_type(result->type)))
        return true;

    Interval range = range_in(question, context, result);
    int64_t most = (int64_t)unsigned_integer(result->type, -1);
    return !interval_is_empty(range) && interval_add_multiple(&sum, range, -1) &&
           interval_within(sum, (Interval){-most, most});
}

/* In place, since a form is large and mostly unused. */
static void find_form(Question *question, Context context, const Value *value, int depth,
                      Linear *form)
{
    form->type = TYPE_I64;
    form->constant = value->kind == VALUE_CONSTANT ? value->constant.integer : 0;
    form->count = 0;
    if (value->kind == VALUE_CONSTANT)
        return;
    int64_t factors[2];
    bool expands = value->kind == VALUE_RESULT && depth > 0 &&
                   operand_factors(value->op, factors) &&
                   never_wraps(question, context, value->op, factors);
    for (size_t i = 0; expands && i < 2 && i < value->op->operands.count; i++) {
        Linear operand;
        find_form(question, context, op_operand(value->op, i), depth - 1, &operand);
        expands = add_form(form, &operand, factors[i]);
    }
    if (!expands) {
        form->constant = 0;
        form->count = 1;
        form->terms[0] = (Term){(Value *)value, 1};
    }
}

Linear whole_form(Question *question, Context context, const Value *value)
{
    Linear form;
    find_form(question, context, value, SUM_DEPTH, &form);
    return form;
}

bool add_value(Question *question, Context context, Linear *sum, const Value *value, int64_t factor)
{
    Linear addend;
    find_form(question, context, value, SUM_DEPTH, &addend);
    return add_form(sum, &addend, factor);
}

int64_t least_by_ranges(Question *question, Context context, const Linear *whole)
{
    int64_t least = whole->constant, product;
    for (const Term *term = whole->terms; term < whole->terms + whole->count; term++) {
        Interval range = range_in(question, context, term->atom);
        if (interval_is_empty(range) ||
            __builtin_mul_overflow(term->factor > 0 ? range.low : range.high, term->factor,
                                   &product) ||
            __builtin_add_overflow(least, product, &least))
            return INT64_MIN;
    }
    return least;
}

/* Relations. */

typedef struct {
    Relations *relations;
    const Value *atom;
} Finder;

typedef struct {
    const Value *value; /* NULL ends the list */
    int64_t factor;
} Part;

enum { PART_LIMIT = 4 };

/* constant + parts >= 0. */
typedef struct {
    int64_t constant;
    Part parts[PART_LIMIT];
} Claim;

static bool is_listed(const Relations *relations, const Linear *form)
{
    for (size_t i = 0; i < relations->count; i++) {
        Linear difference = *form;
        if (relations->items[i].count == form->count &&
            add_form(&difference, &relations->items[i], -1) && difference.count == 0 &&
            difference.constant >= 0)
            return true;
    }
    return false;
}

/* What the ranges imply already could not help a search. */
static void relate(Finder finder, Claim claim)
{
    Relations *relations = finder.relations;
    if (relations->count == RELATION_LIMIT)
        return;
    Linear form = linear_constant(TYPE_I64, claim.constant);
    for (const Part *part = claim.parts; part < claim.parts + PART_LIMIT && part->value; part++)
        if (!add_value(relations->question, relations->context, &form, part->value, part->factor))
            return;
    if (linear_factor(&form, finder.atom) != 0 &&
        least_by_ranges(relations->question, relations->context, &form) < 0 &&
        !is_listed(relations, &form))
        relations->items[relations->count++] = form;
}

static void relate_in_order(Finder finder, const Value *lower, const Value *upper, int64_t gap)
{
    relate(finder, (Claim){-gap, {{upper, 1}, {lower, -1}}});
}

static Interval range_for(Finder finder, const Value *value)
{
    return range_in(finder.relations->question, finder.relations->context, value);
}

/* After t iterations that each add between a and b, the value is its initial one plus between a * t
 * and b * t. Where t has no name, it has at least not moved against its direction. */
static void relate_carried(Finder finder, const Op *loop)
{
    const Value *carried = finder.atom;
    const Value *initial = loop_initial(loop, carried->position - loop_is_counted(loop));
    Interval gain;
    if (!carried_gain(finder.relations->question, finder.relations->context, carried, &gain))
        return;
    for (int64_t side = -1; side <= 1; side += 2) {
        int64_t extreme = side > 0 ? gain.low : gain.high;
        Claim claim = {0, {{carried, side}, {initial, -side}}};
        if (loop_is_counted(loop) && llabs(loop_step(loop)) == 1 && is_small(extreme)) {
            claim.parts[2] = (Part){loop_index(loop), -side * extreme * loop_step(loop)};
            claim.parts[3] = (Part){loop_first(loop), side * extreme * loop_step(loop)};
        } else if (side > 0 ? extreme < 0 : extreme > 0) {
            continue;
        }
        relate(finder, claim);
    }
}

/* A quotient q that is rounded down has d * q <= x < d * q + d. */
static void relate_quotient(Finder finder, const Op *op)
{
    const Value *dividend = op_operand(op, 0);
    Interval right = range_for(finder, op_operand(op, 1));
    bool shifts = op->opcode == OP_SHR || op->opcode == OP_USHR;
    if (right.low != right.high || right.low <= 0 ||
        (shifts && right.low >= type_bits(dividend->type) - 1) ||
        (op->opcode != OP_SHR && range_for(finder, dividend).low < 0))
        return;
    int64_t divisor = shifts ? INT64_C(1) << right.low : right.low;
    relate(finder, (Claim){0, {{dividend, 1}, {finder.atom, -divisor}}});
    relate(finder, (Claim){divisor - 1, {{dividend, -1}, {finder.atom, divisor}}});
}

static void relate_result(Finder finder, const Op *op)
{
    switch (op->opcode) {
    case OP_MIN:
    case OP_MAX:
        for (size_t i = 0; i < 2; i++) {
            int64_t sign = op->opcode == OP_MAX ? 1 : -1;
            relate(finder, (Claim){0, {{finder.atom, sign}, {op_operand(op, i), -sign}}});
        }
        break;
    case OP_MOD:
    case OP_REM:
    case OP_UREM:
        if (range_for(finder, op_operand(op, 1)).low > 0)
            relate_in_order(finder, finder.atom, op_operand(op, 1), 1);
        if (range_for(finder, op_operand(op, 0)).low >= 0)
            relate_in_order(finder, finder.atom, op_operand(op, 0), 0);
        break;
    case OP_DIV:
    case OP_UDIV:
    case OP_SHR:
    case OP_USHR:
        relate_quotient(finder, op);
        break;
    default:
        break;
    }
}

static bool mentions(const Value *value, const Value *atom, int depth)
{
    int64_t factors[2];
    if (value == atom)
        return true;
    if (value->kind != VALUE_RESULT || depth == 0 || !operand_factors(value->op, factors))
        return false;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (mentions(op_operand(value->op, i), atom, depth - 1))
            return true;
    return false;
}

/* All that the value mentions. */
static ValueFilter summands_of(const Value *value, int depth)
{
    int64_t factors[2];
    ValueFilter filter = filter_of(value);
    if (value->kind == VALUE_RESULT && depth > 0 && operand_factors(value->op, factors))
        for (size_t i = 0; i < value->op->operands.count; i++)
            filter |= summands_of(op_operand(value->op, i), depth - 1);
    return filter;
}

static bool may_mention(Fact *fact, const Value *atom)
{
    if (!fact->summands && fact->kind == FACT_ARC)
        fact->summands = summands_of(fact->bases[0], SUM_DEPTH);
    if (!fact->summands && fact->kind == FACT_ORDER)
        fact->summands =
            summands_of(fact->order.lower, SUM_DEPTH) | summands_of(fact->order.upper, SUM_DEPTH);
    return (fact->summands & filter_of(atom)) != 0;
}

static void relate_fact(Finder finder, const Fact *fact)
{
    const Value *base = fact->bases[0];
    if (fact->kind == FACT_ORDER && (mentions(fact->order.lower, finder.atom, SUM_DEPTH) ||
                                     mentions(fact->order.upper, finder.atom, SUM_DEPTH)))
        relate_in_order(finder, fact->order.lower, fact->order.upper, fact->order.gap);
    if (fact->kind != FACT_ARC || base == finder.atom || !mentions(base, finder.atom, SUM_DEPTH))
        return;
    Interval range = range_for(finder, base);
    if (interval_is_empty(range))
        return;
    if (range.low > INT64_MIN)
        relate(finder, (Claim){-range.low, {{base, 1}}});
    relate(finder, (Claim){range.high, {{base, -1}}});
}

void find_relations(Relations *relations, const Value *atom)
{
    Finder finder = {relations, atom};
    const Op *loop = index_loop(atom);
    if (loop) {
        relate_in_order(finder, loop_end(loop, false), atom, 0);
        relate_in_order(finder, atom, loop_end(loop, true), 0);
    } else if (carrying_loop(atom)) {
        relate_carried(finder, carrying_loop(atom));
    } else if (atom->kind == VALUE_RESULT) {
        relate_result(finder, atom->op);
    }
    Fact *facts = relations->question->facts;
    for (Context rest = relations->context; rest != NOTHING_KNOWN; rest = facts[rest].rest)
        if (may_mention(&facts[rest], atom))
            relate_fact(finder, &facts[rest]);
}
