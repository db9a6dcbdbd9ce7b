/* Reads the code around a place for what must be true there.
 *
 * Behind the place lie the conditions that led to it, the exits that were not taken, the checks
 * that passed and the accesses that ran, those of finished loops included. Ahead lie the accesses
 * that are certain to run. That walk stops at the first check, so no check is ever taken to pass
 * because of itself or of the access that it protects. An op with a mask may do nothing, and says
 * nothing.
 */
#include <stdlib.h>

#include "analyses/exits.h"
#include "analyses/ranges/question.h"
#include "ir/loop.h"
#include "ir/reference.h"

enum {
    LEVEL_LIMIT = 24,      /* enclosing ops */
    NEIGHBOUR_LIMIT = 100, /* ops behind the place in each region */
    BEHIND_LIMIT = 300,    /* and in all of them */
    AHEAD_LIMIT = 48,
    EVIDENCE_LIMIT = 64,  /* facts, after which only enclosing conditions are read */
    CONDITION_LIMIT = 96, /* parts of conditions */
    CASE_LIMIT = 256,
    EXCLUDED_CASE_LIMIT = 8,
    CONSTANT_LIMIT = 4, /* that are taken off one value */
};

typedef struct {
    Question *question;
    size_t first_fact;
    size_t ops_left, conditions_left;
} Reader;

static Reader reader_for(Question *question)
{
    return (Reader){question, question->fact_count, BEHIND_LIMIT, CONDITION_LIMIT};
}

static Context reader_finish(const Reader *reader, Context rest)
{
    return link_facts(reader->question, reader->first_fact, rest);
}

static bool may_read(Reader *reader)
{
    if (reader->ops_left == 0 || reader->question->fact_count > reader->first_fact + EVIDENCE_LIMIT)
        return false;
    reader->ops_left--;
    return may_read_op(reader->question);
}

static bool is_constant(const Value *value)
{
    return value->kind == VALUE_CONSTANT;
}

/* Facts. */

Shifted without_constants(const Value *value)
{
    uint64_t offset = 0;
    for (int i = 0; i < CONSTANT_LIMIT && value->kind == VALUE_RESULT; i++) {
        const Op *op = value->op;
        if (op->opcode != OP_ADD && op->opcode != OP_SUB)
            break;
        size_t side = op->opcode == OP_SUB || is_constant(op_operand(op, 1));
        if (!is_constant(op_operand(op, side)))
            break;
        uint64_t constant = (uint64_t)op_operand(op, side)->constant.integer;
        offset += op->opcode == OP_ADD ? constant : -constant;
        value = op_operand(op, !side);
    }
    return (Shifted){value, (int64_t)offset};
}

Arc arc_plus(Type type, Arc arc, uint64_t offset)
{
    return (Arc){wrap_integer(type, (uint64_t)arc.first + offset),
                 wrap_integer(type, (uint64_t)arc.last + offset)};
}

/* A check and its access say the same thing twice. */
static bool was_just_said(const Reader *reader, const Value *base, Arc arc)
{
    enum { RECENT = 4 };
    const Question *question = reader->question;
    for (size_t back = 1; back <= RECENT && reader->first_fact + back <= question->fact_count;
         back++) {
        const Fact *fact = &question->facts[question->fact_count - back];
        if (fact->kind == FACT_ARC && fact->bases[0] == base && fact->arc.first == arc.first &&
            fact->arc.last == arc.last)
            return true;
    }
    return false;
}

static void add_arc(Reader *reader, const Value *value, Arc arc)
{
    Shifted shifted = without_constants(value);
    arc = arc_plus(value->type, arc, -(uint64_t)shifted.offset);
    if (is_constant(shifted.base) || was_just_said(reader, shifted.base, arc))
        return;
    add_fact(reader->question, (Fact){FACT_ARC, .bases = {shifted.base}, .arc = arc});

    if (value_made_by(shifted.base, OP_SIGN_EXTEND)) {
        const Value *narrow = op_operand(shifted.base->op, 0);
        Interval range = interval_on_arc(value->type, interval_of_type(narrow->type), arc);
        if (!interval_is_empty(range))
            add_arc(reader, narrow, (Arc){range.low, range.high});
    }
}

static void add_exclusion(Reader *reader, const Value *value, int64_t low, int64_t high)
{
    add_arc(reader, value, (Arc){(int64_t)((uint64_t)high + 1), (int64_t)((uint64_t)low - 1)});
}

/* lower + gap <= upper, for a gap of 0 or 1. The signed and the unsigned order differ only in the
 * value that they begin with. */
static void add_order(Reader *reader, const Value *lower, const Value *upper, int64_t gap,
                      bool is_signed)
{
    int64_t least = is_signed ? type_least(lower->type) : 0;
    int64_t greatest = is_signed ? type_greatest(lower->type) : -1;
    if (is_constant(upper)) {
        if (upper->constant.integer != least || gap == 0)
            add_arc(reader, lower,
                    (Arc){least, (int64_t)((uint64_t)upper->constant.integer - (uint64_t)gap)});
    } else if (is_constant(lower)) {
        if (lower->constant.integer != greatest || gap == 0)
            add_arc(reader, upper,
                    (Arc){(int64_t)((uint64_t)lower->constant.integer + (uint64_t)gap), greatest});
    } else if (is_signed) {
        add_fact(reader->question,
                 (Fact){FACT_ORDER,
                        .bases = {without_constants(lower).base, without_constants(upper).base},
                        .order = {lower, upper, gap}});
    }
}

/* Conditions. */

static void add_equality(Reader *reader, const Value *left, const Value *right, bool holds)
{
    const Value *constant = is_constant(left) ? left : is_constant(right) ? right : NULL;
    if (constant) {
        const Value *other = constant == left ? right : left;
        int64_t number = constant->constant.integer;
        if (holds)
            add_arc(reader, other, (Arc){number, number});
        else
            add_exclusion(reader, other, number, number);
    } else if (holds) {
        add_order(reader, left, right, 0, true);
        add_order(reader, right, left, 0, true);
    }
}

static void add_comparison(Reader *reader, const Op *op, bool holds)
{
    if (op->opcode == OP_EQ || op->opcode == OP_NE) {
        add_equality(reader, op_operand(op, 0), op_operand(op, 1), holds == (op->opcode == OP_EQ));
        return;
    }
    bool is_strict = op->opcode == OP_LT || op->opcode == OP_ULT;
    add_order(reader, op_operand(op, !holds), op_operand(op, holds), is_strict == holds,
              op->opcode == OP_LT || op->opcode == OP_LE);
}

static void add_condition(Reader *reader, const Value *mask, bool holds);

/* `a and b` and `a or b` as a `select` or an `if`: if one arm cannot have given this value, the
 * other one did. */
static void add_short_circuit(Reader *reader, const Value *mask, bool holds)
{
    const Op *op = mask->op;
    const Value *arms[2];
    for (size_t i = 0; i < 2; i++) {
        if (op->opcode == OP_IF && !region_yields(op_region(op, i)))
            return;
        arms[i] = op->opcode == OP_IF ? op_operand(op_region(op, i)->last, mask->position)
                                      : op_operand(op, i + 1);
    }
    bool first_is_out = value_equals(arms[0], !holds);
    if (first_is_out || value_equals(arms[1], !holds)) {
        add_condition(reader, op_operand(op, 0), !first_is_out);
        add_condition(reader, arms[first_is_out], holds);
    }
}

static void add_condition(Reader *reader, const Value *mask, bool holds)
{
    if (reader->conditions_left == 0)
        return;
    reader->conditions_left--;
    if (!value_has_one_use(mask))
        add_arc(reader, mask, (Arc){holds, holds});
    if (mask->kind != VALUE_RESULT)
        return;

    const Op *op = mask->op;
    if (op->opcode == OP_NOT) {
        add_condition(reader, op_operand(op, 0), !holds);
    } else if (op->opcode == (holds ? OP_AND : OP_OR)) {
        add_condition(reader, op_operand(op, 0), holds);
        add_condition(reader, op_operand(op, 1), holds);
    } else if (op->opcode == OP_SELECT || op->opcode == OP_IF) {
        add_short_circuit(reader, mask, holds);
    } else if (op_has(op, TRAIT_COMPARISON) && type_is_integer(op_operand(op, 0)->type)) {
        add_comparison(reader, op, holds);
    }
}

static void add_case(Reader *reader, const Op *op, size_t arm)
{
    Cases cases = op->attribute.cases;
    bool is_last = arm + 1 == op->regions.count;
    if (cases.count > (is_last ? EXCLUDED_CASE_LIMIT : CASE_LIMIT))
        return;
    Interval hull = EMPTY_INTERVAL;
    for (const Case *item = cases.items; item < cases.items + cases.count; item++) {
        if (is_last && item->region != arm)
            add_exclusion(reader, op_operand(op, 0), item->low, item->high);
        else if (!is_last && item->region == arm)
            hull = interval_join(hull, (Interval){item->low, item->high});
    }
    if (!interval_is_empty(hull))
        add_arc(reader, op_operand(op, 0), (Arc){hull.low, hull.high});
}

/* What it takes to enter the region. */
static void add_entry(Reader *reader, const Region *region)
{
    const Op *owner = region->owner;
    if (owner->opcode == OP_IF)
        add_condition(reader, op_operand(owner, 0), region->position == 0);
    if (owner->opcode == OP_SWITCH)
        add_case(reader, owner, region->position);
    if (op_has(owner, TRAIT_LOOP))
        add_fact(reader->question, (Fact){FACT_ITERATION, .op = owner});
    if (loop_is_counted(owner)) {
        add_order(reader, loop_end(owner, false), loop_end(owner, true), 0, true);
    }
}

/* Checks and accesses. */

static bool is_from_body(const Value *value, const Op *loop)
{
    return value->kind == VALUE_RESULT
               ? value->op->parent == loop_body(loop)
               : value->kind == VALUE_ARGUMENT && value->region == loop_body(loop);
}

/* Every index was on the arc. So the greatest one was, unless there was none. */
static void add_index_limit(Reader *reader, const Op *loop, Arc arc)
{
    const Value *bottom = loop_end(loop, false);
    const Value *top = loop_end(loop, true);
    if (is_constant(bottom) && arc.first <= arc.last && bottom->constant.integer <= arc.last)
        add_arc(reader, top, (Arc){type_least(top->type), arc.last});
}

/* The value was on the arc in every iteration of a loop with a step of 1 or -1. For a[i + s] with i
 * from 1 to 10, that is a fact about s + 1 and one about s + 10. */
static void add_arc_throughout(Reader *reader, const Op *loop, const Value *value, Arc arc)
{
    Shifted shifted = without_constants(value);
    const Value *base = shifted.base, *index = loop_index(loop);
    arc = arc_plus(value->type, arc, -(uint64_t)shifted.offset);
    if (base == index) {
        add_index_limit(reader, loop, arc);
        return;
    }
    if (!is_constant(loop_first(loop)) || !is_constant(loop_last(loop)))
        return;
    int64_t first = loop_first(loop)->constant.integer, last = loop_last(loop)->constant.integer;
    if (loop_step(loop) > 0 ? first > last : first < last)
        return;

    if (!is_from_body(base, loop)) {
        add_arc(reader, base, arc);
    } else if (value_made_by(base, OP_ADD)) {
        size_t side = op_operand(base->op, 0) == index;
        const Value *other = op_operand(base->op, side);
        if (op_operand(base->op, !side) == index && !is_from_body(other, loop)) {
            add_arc(reader, other, arc_plus(value->type, arc, -(uint64_t)first));
            add_arc(reader, other, arc_plus(value->type, arc, -(uint64_t)last));
        }
    }
}

/* `loop` is NULL if the evidence is of this very moment, or else the loop whose body it is from. */
static void add_limits(Reader *reader, const Op *loop, const Value *value, Interval limits)
{
    if (interval_is_empty(limits))
        return;
    if (loop)
        add_arc_throughout(reader, loop, value, (Arc){limits.low, limits.high});
    else
        add_arc(reader, value, (Arc){limits.low, limits.high});
}

static void add_bounds(Reader *reader, const Op *loop, const Value *value, Bounds bounds)
{
    if (is_constant(bounds.low) && is_constant(bounds.high)) {
        add_limits(reader, loop, value,
                   (Interval){bounds.low->constant.integer, bounds.high->constant.integer});
    } else if (!loop) {
        add_order(reader, bounds.low, value, 0, true);
        add_order(reader, value, bounds.high, 0, true);
    }
}

static void add_subscripts(Reader *reader, const Op *loop, const Value *reference)
{
    for (; value_made_by(reference, OP_ELEMENT) || value_made_by(reference, OP_FIELD);
         reference = op_operand(reference->op, 0)) {
        const Op *step = reference->op;
        if (step->opcode == OP_FIELD)
            continue;
        const Value *array = op_operand(step, 0), *index = op_operand(step, 1);
        if (array->shape->open)
            add_bounds(reader, loop, index, reference_bounds(step->module, array, 0));
        else
            add_limits(reader, loop, index, (Interval){array->shape->low, array->shape->high});
    }
}

static void add_evidence(Reader *reader, const Op *loop, const Op *op)
{
    if (op->mask)
        return;
    if (op_is_access(op))
        add_subscripts(reader, loop, op_operand(op, 0));
    else if (op->opcode == OP_CHECK_RANGE)
        add_bounds(reader, loop, op_operand(op, 0), (Bounds){op_operand(op, 1), op_operand(op, 2)});
    else if (op->opcode == OP_CHECK && !loop)
        add_condition(reader, op_operand(op, 0), true);
}

static bool may_stop(Reader *reader, const Op *vector)
{
    const Op *op = loop_body(vector)->first;
    while (op && op->opcode != OP_STOP && may_read(reader))
        op = op->next;
    return op != NULL;
}

/* Of a loop that is not left, so that every iteration runs every op directly in its body. */
static void add_loop_evidence(Reader *reader, const Op *loop)
{
    if (llabs(loop_step(loop)) != 1 ||
        (!is_constant(loop_first(loop)) && !is_constant(loop_last(loop))) ||
        (loop->opcode == OP_VECTOR && may_stop(reader, loop)))
        return;
    for (const Op *op = loop_body(loop)->first; op && may_read(reader); op = op->next)
        add_evidence(reader, loop, op);
}

/* Walking. */

static bool never_yields(const Region *region)
{
    return region->last && op_has(region->last, TRAIT_TERMINATOR) && !region_yields(region);
}

/* Reads `op` and the ops before it, which have all finished. */
static void read_behind(Reader *reader, const Op *op)
{
    for (size_t count = 0; op && count < NEIGHBOUR_LIMIT && may_read(reader);
         op = op->previous, count++) {
        if (loop_is_counted(op)) {
            add_loop_evidence(reader, op);
        } else if (op->opcode != OP_IF) {
            add_evidence(reader, NULL, op);
        } else if (never_yields(op_region(op, 0)) != never_yields(op_region(op, 1))) {
            const Region *taken = op_region(op, never_yields(op_region(op, 0)));
            add_entry(reader, taken);
            read_behind(reader, taken->last);
        }
    }
}

static bool always_finishes(const Op *op)
{
    return op_has(op, TRAIT_PURE) || op_is_access(op);
}

static bool loop_always_finishes(Reader *reader, const Op *loop)
{
    const Op *op = loop_body(loop)->first;
    while (op && always_finishes(op) && may_read(reader))
        op = op->next;
    return op && op->opcode == OP_YIELD;
}

static void read_ahead(Reader *reader, const Op *op)
{
    for (; op && always_finishes(op) && may_read(reader); op = op->next)
        add_evidence(reader, NULL, op);
    if (op && loop_is_counted(op) && loop_always_finishes(reader, op))
        add_loop_evidence(reader, op);
}

/* Returns whether it got out as far as `outer`. */
static bool read_outwards(Reader *reader, const Op *at, const Op *outer)
{
    for (size_t level = 0; at && at != outer && level < LEVEL_LIMIT; level++, at = op_owner(at)) {
        read_behind(reader, at->previous);
        if (op_owner(at))
            add_entry(reader, at->parent);
    }
    return at == outer;
}

Context context_at(Question *question, const Op *at)
{
    Reader reader = reader_for(question);
    reader.ops_left = AHEAD_LIMIT;
    read_ahead(&reader, at);
    reader.ops_left = BEHIND_LIMIT;
    read_outwards(&reader, at, NULL);
    return reader_finish(&reader, NOTHING_KNOWN);
}

/* Part of the way would not do: facts of an iteration must not be left without their loop. */
Context context_inside(Question *question, Context context, const Op *outer, const Op *at)
{
    Reader reader = reader_for(question);
    if (question->analyses->precise.range && !read_outwards(&reader, at, outer))
        question->fact_count = reader.first_fact;
    return reader_finish(&reader, context);
}

Context context_if(Question *question, Context context, const Value *mask, bool holds)
{
    Reader reader = reader_for(question);
    if (question->analyses->precise.range)
        add_condition(&reader, mask, holds);
    return reader_finish(&reader, context);
}

Context context_ordered(Question *question, Context context, const Value *lower, const Value *upper,
                        int64_t gap)
{
    Reader reader = reader_for(question);
    add_order(&reader, lower, upper, gap, true);
    return reader_finish(&reader, context);
}
