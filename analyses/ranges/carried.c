/* The range of a carried value, by induction over the iterations: assume a range, and see whether
 * the next value stays within it.
 *
 * A count never does, since it grows until it wraps. But if each iteration adds a bounded gain and
 * the iterations are bounded too, it has no time to wrap, and that gives a ceiling for the guesses.
 */
#include <stdlib.h>

#include "analyses/ranges/question.h"
#include "ir/loop.h"

/* How many definitions may lie between a carried value and its next one. */
enum { GAIN_VISIT_LIMIT = 40 };

const Op *carrying_loop(const Value *value)
{
    const Op *owner = value->kind == VALUE_ARGUMENT ? value->region->owner : NULL;
    bool carries = owner && (owner->opcode == OP_WHILE ||
                             (owner->opcode == OP_FOR && value != loop_index(owner)));
    return carries ? owner : NULL;
}

/* A context can enter one loop twice, for two of its results. Only the outermost entry is free of
 * facts about the last iteration. */
Context context_of_run(const Question *question, Context context, const Op *loop)
{
    Context run = NOTHING_KNOWN;
    FOR_EACH_FACT(fact, question, context)
        if (fact->kind == FACT_ITERATION && fact->op == loop)
            run = (Context)(fact - question->facts);
    return run;
}

/* Some iteration of the loop, seen from its end. */
typedef struct {
    Question *question;
    const Op *loop;
    const Value *carried, *initial, *next;
    Mark mark;
    Context outside, end;
    Interval assumed;
} Iteration;

/* Returns false, with nothing to release, if the loop has no next value. */
static bool iteration_open(Iteration *iteration, Question *question, Context run,
                           const Value *carried)
{
    const Op *loop = carried->region->owner, *end = carried->region->last;
    size_t position = carried->position - loop_is_counted(loop);
    if (!end || end->opcode != OP_YIELD || position >= end->operands.count)
        return false;
    *iteration = (Iteration){question,
                             loop,
                             carried,
                             loop_initial(loop, position),
                             op_operand(end, position),
                             question_mark(question),
                             .outside = question->facts[run].rest,
                             .assumed = interval_of_type(carried->type)};
    add_fact(question, (Fact){FACT_ASSUMPTION, .bases = {carried}, .assumed = &iteration->assumed});
    Context before = link_facts(question, iteration->mark.fact_count, iteration->outside);
    iteration->end = context_inside(question, before, loop, end);
    return true;
}

/* Gains. */

typedef struct {
    Question *question;
    const Value *start;
    size_t *visits;
} Climb;

static bool gain_of(Climb climb, Context context, const Value *value, Interval *gain);
static bool total_gain(Climb climb, const Iteration *iteration, Interval *total);

static bool gain_of_sum(Climb climb, Context context, const Op *op, Interval *gain)
{
    size_t side = op->opcode == OP_ADD && op_operand(op, 1) == climb.start;
    if (!gain_of(climb, context, op_operand(op, side), gain)) {
        side = 1;
        if (op->opcode == OP_SUB || !gain_of(climb, context, op_operand(op, side), gain))
            return false;
    }
    Interval term = range_in(climb.question, context, op_operand(op, !side));
    return !interval_is_empty(term) &&
           interval_add_multiple(gain, term, op->opcode == OP_ADD ? 1 : -1);
}

static bool gain_of_choice(Climb climb, Context context, const Value *result, Interval *gain)
{
    Sources sources;
    bool known = find_sources(climb.question, result, &sources) && sources.count > 0;
    *gain = EMPTY_INTERVAL;
    for (size_t i = 0; known && i < sources.count; i++) {
        Mark mark = question_mark(climb.question);
        Context inner = context_of_source(climb.question, context, result, sources.items[i]);
        Interval one = EMPTY_INTERVAL;
        known = gain_of(climb, inner, sources.items[i].value, &one);
        *gain = interval_join(*gain, one);
        question_release(climb.question, mark);
    }
    return known;
}

static bool gain_of_inner_loop(Climb climb, Context context, const Value *carried, Interval *gain)
{
    Iteration inner;
    Interval total;
    Context run = context_of_run(climb.question, context, carrying_loop(carried));
    if (!iteration_open(&inner, climb.question, run, carried))
        return false;
    bool known = gain_of(climb, inner.outside, inner.initial, gain) &&
                 total_gain(climb, &inner, &total) && interval_add_multiple(gain, total, 1);
    question_release(climb.question, inner.mark);
    return known;
}

/* Holds a whole number that, added to the start, wraps to the value. */
static bool gain_of(Climb climb, Context context, const Value *value, Interval *gain)
{
    *gain = (Interval){0, 0};
    if (value == climb.start)
        return true;
    if (++*climb.visits > GAIN_VISIT_LIMIT)
        return false;
    if (value_made_by(value, OP_ADD) || value_made_by(value, OP_SUB))
        return gain_of_sum(climb, context, value->op, gain);
    if (carrying_loop(value))
        return value->region != climb.start->region &&
               gain_of_inner_loop(climb, context, value, gain);
    return gain_of_choice(climb, context, value, gain);
}

/* The most iterations of a `for` that can lie before another one. Each of them got to its end,
 * where checks and accesses may have bounded the index. */
static bool most_earlier_iterations(const Iteration *iteration, int64_t *count)
{
    Question *question = iteration->question;
    const Op *loop = iteration->loop;
    int64_t sign = loop_step(loop) > 0 ? 1 : -1, stride = llabs(loop_step(loop));
    Interval first = range_in(question, iteration->end, loop_first(loop));
    Interval last = range_in(question, iteration->end, loop_last(loop));
    Interval index = range_in(question, iteration->end, loop_index(loop));
    Interval to_last = {0, 0}, to_index = {0, 0};
    if (interval_is_empty(first) || interval_is_empty(last) || interval_is_empty(index) ||
        !interval_add_multiple(&to_last, first, -sign) ||
        !interval_add_multiple(&to_last, last, sign) ||
        !interval_add_multiple(&to_index, first, -sign) ||
        !interval_add_multiple(&to_index, index, sign) || to_last.high < 0 || to_index.high < 0)
        return false;
    int64_t by_bounds = to_last.high / stride, by_index = to_index.high / stride;
    *count = by_index < by_bounds ? by_index + 1 : by_bounds;
    return true;
}

/* Holds what all earlier iterations add together. */
static bool total_gain(Climb climb, const Iteration *iteration, Interval *total)
{
    climb.start = iteration->carried;
    Interval gain;
    int64_t count;
    *total = (Interval){0, 0};
    return iteration->loop->opcode == OP_FOR &&
           gain_of(climb, iteration->end, iteration->next, &gain) &&
           most_earlier_iterations(iteration, &count) &&
           interval_add_multiple(total, interval_join(gain, (Interval){0, 0}), count);
}

bool carried_gain(Question *question, Context context, const Value *carried, Interval *gain)
{
    Iteration iteration;
    Context run = context_of_run(question, context, carrying_loop(carried));
    if (!iteration_open(&iteration, question, run, carried))
        return false;
    iteration.assumed = range_in(question, run, carried);

    size_t visits = 0;
    bool known = gain_of((Climb){question, carried, &visits}, iteration.end, iteration.next, gain);
    Interval next = range_in(question, iteration.end, carried);
    question_release(question, iteration.mark);
    return known && !interval_is_empty(next) && interval_add_multiple(&next, *gain, 1) &&
           interval_within(next, interval_of_type(carried->type));
}

/* Ranges. */

static Interval next_range(void *state, Interval assumed)
{
    Iteration *iteration = state;
    question_forget(iteration->question, iteration->mark);
    iteration->assumed = assumed;
    return range_in(iteration->question, iteration->end, iteration->next);
}

Interval carried_range(Question *question, Context run, const Value *carried)
{
    Iteration iteration;
    Interval ceiling = interval_of_type(carried->type), counted;
    if (!iteration_open(&iteration, question, run, carried))
        return ceiling;

    Interval range = range_in(question, iteration.outside, iteration.initial);
    if (!interval_is_empty(range) && !interval_within(ceiling, range)) {
        size_t visits = 0;
        if (total_gain((Climb){question, carried, &visits}, &iteration, &counted) &&
            interval_add_multiple(&counted, range, 1) && interval_within(counted, ceiling))
            ceiling = counted;
        range = interval_fixed_point(range, ceiling, next_range, &iteration);
    }
    question_release(question, iteration.mark);
    return range;
}
