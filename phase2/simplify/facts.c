/* What conditions, checks, accesses and loop bounds tell of values: a range for each, and the
 * possible orders of pairs. Facts are stacked, and lapse with the scope in which they were learnt.
 *
 * A fact only ever changes an op at the place where it holds, into one that gives the same result
 * there. Every use of that result lies under the same fact, wherever the op is moved later. */
#include "phase2/simplify/internal.h"

#include "analyses/range.h"

/* How many ops deep a question looks for facts. */
enum { DEPTH_LIMIT = 4 };

typedef struct Fact {
    const struct Fact *older;
    const Scope *scope;
    Interval range;
    unsigned order;
} Fact;

void begin_facts(Simplifier *simplifier, const Region *region)
{
    Scope *scope = NEW(simplifier->arena, Scope);
    *scope = (Scope){simplifier->scope, region, true};
    simplifier->scope = scope;
    if (region)
        map_put(simplifier->arena, &simplifier->scope_of_region, region, scope);
}

void end_facts(Simplifier *simplifier)
{
    simplifier->scope->is_open = false;
    simplifier->scope = simplifier->scope->outer;
}

bool is_in_scope(const Simplifier *simplifier, const Value *value)
{
    if ((value->kind != VALUE_RESULT && value->kind != VALUE_ARGUMENT) || parameter_routine(value))
        return true;
    const Region *region = value->kind == VALUE_RESULT ? value->op->parent : value->region;
    const Scope *scope = region ? map_get(&simplifier->scope_of_region, region) : NULL;
    return scope && scope->is_open;
}

static const Fact *in_force(const Fact *fact)
{
    while (fact && !fact->scope->is_open)
        fact = fact->older;
    return fact;
}

static const Fact *new_fact(const Simplifier *simplifier, Fact fact)
{
    Fact *copy = NEW(simplifier->arena, Fact);
    *copy = fact;
    copy->scope = simplifier->scope;
    return copy;
}

/* Facts contradict each other only in code that never runs, where either will do. */
static Interval refine(Interval range, Interval other)
{
    Interval both = interval_meet(range, other);
    return both.low <= both.high ? both : range;
}

static Interval range_within(const Simplifier *simplifier, const Value *value, const Op *at,
                             unsigned depth);

static Interval computed_range(const Simplifier *simplifier, const Op *op, const Op *at,
                               unsigned depth)
{
    Type type = op_result(op, 0)->type;
    Interval ranges[2] = {{0, 0}, {0, 0}};
    size_t first = op->opcode == OP_SELECT;
    for (size_t i = first; i < op->operands.count; i++)
        ranges[i - first] = range_within(simplifier, op_operand(op, i), at, depth);
    if (op->opcode == OP_SELECT)
        return interval_join(ranges[0], ranges[1]);
    if (op_has(op, TRAIT_ARITHMETIC))
        return interval_arithmetic(op->opcode, type, ranges[0], ranges[1]);
    return interval_conversion(op->opcode, op_operand(op, 0)->type, type, ranges[0]);
}

static bool has_computed_range(const Value *value)
{
    return value->kind == VALUE_RESULT &&
           (value->op->opcode == OP_SELECT ||
            (op_has(value->op, TRAIT_ARITHMETIC | TRAIT_CONVERSION) &&
             domain_has(DOMAIN_BITS, op_operand(value->op, 0)->type)));
}

static Interval range_within(const Simplifier *simplifier, const Value *value, const Op *at,
                             unsigned depth)
{
    if (value->kind == VALUE_CONSTANT)
        return (Interval){value->constant.integer, value->constant.integer};
    Interval range = interval_of_type(value->type);
    if (depth > 0 && has_computed_range(value))
        range = computed_range(simplifier, value->op, at, depth - 1);
    const Fact *fact = in_force(map_get(&simplifier->ranges, value));
    return fact ? refine(fact->range, range) : range;
}

Interval known_range(const Simplifier *simplifier, const Value *value, const Op *at)
{
    return refine(range_within(simplifier, value, at, DEPTH_LIMIT),
                  value_range(simplifier->context->analyses, value, at));
}

bool shift_range(Interval *range, int64_t addend, Type type)
{
    return interval_add_multiple(range, (Interval){addend, addend}, 1) &&
           interval_within(*range, interval_of_type(type));
}

static unsigned mirrored(unsigned order)
{
    return (order & ORDER_EQUAL) | (order & ORDER_LESS ? ORDER_GREATER : 0U) |
           (order & ORDER_GREATER ? ORDER_LESS : 0U);
}

static const Fact *order_fact(const Simplifier *simplifier, const Value *a, const Value *b)
{
    const Value *key[] = {a, b};
    return in_force(dictionary_get(&simplifier->orders, key, sizeof key));
}

unsigned known_order(const Simplifier *simplifier, const Value *a, const Value *b, const Op *at)
{
    if (a == b)
        return ORDER_EQUAL;
    if (a->id > b->id)
        return mirrored(known_order(simplifier, b, a, at));
    const Fact *fact = order_fact(simplifier, a, b);
    unsigned order = fact ? fact->order : ORDER_ANY;
    if (!type_is_integer(a->type))
        return order;

    Interval left = known_range(simplifier, a, at), right = known_range(simplifier, b, at);
    order &= (left.low < right.high ? ORDER_LESS : 0U) |
             (left.high > right.low ? ORDER_GREATER : 0U) |
             (left.low <= right.high && right.low <= left.high ? ORDER_EQUAL : 0U);
    int64_t difference;
    if (!constant_difference(a, b, &difference))
        return order;
    if (difference == 0)
        return ORDER_EQUAL;
    if (shift_range(&right, difference, b->type) ||
        (difference != INT64_MIN && shift_range(&left, -difference, a->type)))
        return difference < 0 ? ORDER_LESS : ORDER_GREATER;
    return order & (ORDER_LESS | ORDER_GREATER);
}

bool known_at_most(const Simplifier *simplifier, const Value *a, const Value *b, const Op *at)
{
    return !(known_order(simplifier, a, b, at) & ORDER_GREATER);
}

/* The orders for which the comparison is true, or 0 if they do not decide it. */
static unsigned true_orders(const Simplifier *simplifier, const Op *comparison, const Op *at)
{
    const Value *left = op_operand(comparison, 0), *right = op_operand(comparison, 1);
    Opcode opcode = comparison->opcode;
    if (type_is_real(left->type))
        return 0;
    if ((opcode == OP_ULT || opcode == OP_ULE) &&
        (known_range(simplifier, left, at).low < 0 || known_range(simplifier, right, at).low < 0))
        return 0;
    if (opcode == OP_EQ || opcode == OP_NE)
        return opcode == OP_EQ ? ORDER_EQUAL : ORDER_LESS | ORDER_GREATER;
    return opcode == OP_LT || opcode == OP_ULT ? ORDER_LESS : ORDER_LESS | ORDER_EQUAL;
}

/* A part of 0..1. */
static Interval truth_within(const Simplifier *simplifier, const Value *mask, const Op *at,
                             unsigned depth)
{
    Interval truth = range_within(simplifier, mask, at, 0);
    if (truth.low == truth.high || mask->kind != VALUE_RESULT || depth == 0)
        return truth;
    const Op *op = mask->op;
    if (op_has(op, TRAIT_ARITHMETIC)) {
        Interval left = truth_within(simplifier, op_operand(op, 0), at, depth - 1), right = left;
        if (op->opcode != OP_NOT)
            right = truth_within(simplifier, op_operand(op, 1), at, depth - 1);
        if (op->opcode == OP_AND)
            return (Interval){left.low & right.low, left.high & right.high};
        return interval_arithmetic(op->opcode, TYPE_MASK, left, right);
    }
    unsigned wanted = op_has(op, TRAIT_COMPARISON) ? true_orders(simplifier, op, at) : 0;
    unsigned order = wanted ? known_order(simplifier, op_operand(op, 0), op_operand(op, 1), at) : 0;
    return order ? (Interval){!(order & ~wanted), (order & wanted) != 0} : truth;
}

Value *known_mask(const Simplifier *simplifier, Value *mask, const Op *at)
{
    Interval truth = truth_within(simplifier, mask, at, DEPTH_LIMIT);
    return truth.low == truth.high ? constant_mask(simplifier->module, truth.low) : mask;
}

/* Returns whether this was news. */
static bool record_range(Simplifier *simplifier, const Value *value, Interval range)
{
    if (value->kind == VALUE_CONSTANT)
        return false;
    const Fact *older = in_force(map_get(&simplifier->ranges, value));
    Interval before = older ? older->range : interval_of_type(value->type);
    range = refine(before, range);
    if (interval_within(before, range))
        return false;
    map_put(simplifier->arena, &simplifier->ranges, value,
            new_fact(simplifier, (Fact){.older = older, .range = range}));
    return true;
}

/* The range passes back through an added constant and through an extension. */
void assume_range(Simplifier *simplifier, const Value *value, Interval range)
{
    while (record_range(simplifier, value, range) && value->kind == VALUE_RESULT) {
        const Op *op = value->op;
        if (op->opcode == OP_ADD && op_operand(op, 1)->kind == VALUE_CONSTANT) {
            int64_t addend = op_operand(op, 1)->constant.integer;
            if (addend == INT64_MIN || !shift_range(&range, -addend, value->type))
                return;
        } else if (op->opcode != OP_SIGN_EXTEND) {
            return;
        }
        value = op_operand(op, 0);
    }
}

/* What is left of `range` if a number from it stands in that order to one from `other`. */
static Interval range_in_order(Interval range, unsigned order, Interval other)
{
    bool differs = !(order & ORDER_EQUAL), is_one = other.low == other.high;
    if (!(order & ORDER_GREATER))
        range = refine(range, (Interval){INT64_MIN, other.high});
    if (!(order & ORDER_LESS))
        range = refine(range, (Interval){other.low, INT64_MAX});
    if (differs && range.low < range.high && range.high == other.high &&
        (is_one || order == ORDER_LESS))
        range.high--;
    if (differs && range.low < range.high && range.low == other.low &&
        (is_one || order == ORDER_GREATER))
        range.low++;
    return range;
}

void assume_order(Simplifier *simplifier, const Value *a, const Value *b, unsigned order,
                  const Op *at)
{
    if (a->id > b->id) {
        assume_order(simplifier, b, a, mirrored(order), at);
        return;
    }
    const Fact *older = order_fact(simplifier, a, b);
    order &= older ? older->order : ORDER_ANY;
    if (order == 0)
        return;
    const Value *key[] = {a, b};
    dictionary_put(simplifier->arena, &simplifier->orders, key, sizeof key,
                   new_fact(simplifier, (Fact){.older = older, .order = order}));
    if (type_is_integer(a->type)) {
        Interval left = known_range(simplifier, a, at), right = known_range(simplifier, b, at);
        assume_range(simplifier, a, range_in_order(left, order, right));
        assume_range(simplifier, b, range_in_order(right, mirrored(order), left));
    }
}

/* If one arm of an `if` yields the opposite, the other arm ran: `and` and `or` with effects. */
static void assume_arm(Simplifier *simplifier, const Value *result, bool truth, const Op *at)
{
    const Op *op = result->op;
    if (!region_yields(op_region(op, 0)) || !region_yields(op_region(op, 1)))
        return;
    for (size_t arm = 0; arm < 2; arm++) {
        if (value_equals(op_operand(op_region(op, 1 - arm)->last, result->position), !truth)) {
            assume_mask(simplifier, op_operand(op, 0), arm == 0, at);
            assume_mask(simplifier, op_operand(op_region(op, arm)->last, result->position), truth,
                        at);
        }
    }
}

void assume_mask(Simplifier *simplifier, const Value *mask, bool truth, const Op *at)
{
    if (!record_range(simplifier, mask, (Interval){truth, truth}) || mask->kind != VALUE_RESULT)
        return;
    const Op *op = mask->op;
    if (op->opcode == OP_NOT) {
        assume_mask(simplifier, op_operand(op, 0), !truth, at);
    } else if (op->opcode == (truth ? OP_AND : OP_OR)) {
        assume_mask(simplifier, op_operand(op, 0), truth, at);
        assume_mask(simplifier, op_operand(op, 1), truth, at);
    } else if (op->opcode == OP_IF) {
        assume_arm(simplifier, mask, truth, at);
    } else if (op_has(op, TRAIT_COMPARISON)) {
        unsigned orders = true_orders(simplifier, op, at);
        if (orders)
            assume_order(simplifier, op_operand(op, 0), op_operand(op, 1),
                         truth ? orders : ORDER_ANY & ~orders, at);
    }
}

void assume_entered(Simplifier *simplifier, const Region *region)
{
    const Op *op = region->owner, *at = region->first;
    if (op && op->opcode == OP_IF)
        assume_mask(simplifier, op_operand(op, 0), region->position == 0, at);
    if (op && op->opcode == OP_FOR) {
        unsigned onward = ORDER_EQUAL | (loop_step(op) > 0 ? ORDER_LESS : ORDER_GREATER);
        ranges_hold(simplifier->context->analyses);
        assume_order(simplifier, loop_first(op), loop_last(op), onward, at);
        assume_order(simplifier, loop_first(op), loop_index(op), onward, at);
        assume_order(simplifier, loop_index(op), loop_last(op), onward, at);
        ranges_release(simplifier->context->analyses);
    }
}
