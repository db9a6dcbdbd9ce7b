/* Whether the iterations of a loop may run on different cells at the same time. The terms are those
 * of threads, except that a plain real sum is no obstacle: it can be added up afterwards. */
#include "analyses/dependence.h"
#include "analyses/range.h"
#include "ir/loop.h"
#include "phase2/partition/patterns.h"

enum { TERM_LIMIT = 1 << 20 };

Op *plain_sum(const Op *loop, size_t carried)
{
    const Value *held = loop_carried(loop, carried), *next = loop_next(loop, carried);
    if (!type_is_real(held->type) || !value_has_one_use(held) || !value_has_one_use(next))
        return NULL;
    Op *sum = held->uses->user;
    bool adds = sum->opcode == OP_ADD || (sum->opcode == OP_SUB && op_operand(sum, 0) == held);
    return adds && op_result(sum, 0) == next ? sum : NULL;
}

static const char *find_ordered_sum(const PassContext *context, Independence *found)
{
    const Op *loop = found->plan.loop;
    found->indices = value_range(context->analyses, loop_index(loop), loop_body(loop)->last);
    for (size_t i = 0; i < loop_carried_count(loop) && !context->fast_reals; i++) {
        const Value *held = loop_carried(loop, i);
        if (!is_inexact_reduction(&found->plan.carried[i], held->type))
            continue;
        if (!plain_sum(loop, i))
            return arena_format(context->scratch, "the terms of '%s' must keep their order",
                                held->name ? held->name : "...");
        found->deferred_count++;
        found->needs_rounds = found->indices.high - found->indices.low >= TERM_LIMIT;
    }
    return NULL;
}

/* It takes the distances in the inner loops to tell whether a write comes before a read there. */
static void find_flows_within(const PassContext *context, Independence *found)
{
    DependenceList all = nest_dependences(context->analyses, context->scratch, found->plan.loop);
    for (const Dependence *flow = all.items; flow < all.items + all.count; flow++)
        for (size_t i = 0; i < flow->vectors.count && !flow->sink.writes; i++)
            if (flow->vectors.items[i].items[0].low <= 0 &&
                flow->vectors.items[i].items[0].high >= 0)
                map_put(context->scratch, &found->is_fed_within, flow->sink.op, flow);
}

static void weigh_dependences(const PassContext *context, Independence *found)
{
    const ThreadPlan *plan = &found->plan;
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, plan->loop, INT64_MAX);
    bool ties_only_loads = !found->obstacle;
    for (size_t i = 0; i < dependences.count; i++) {
        const Dependence *dependence = &dependences.items[i];
        const Access *source = &dependence->source, *sink = &dependence->sink;
        if (!sink->writes)
            map_put(context->scratch, &found->is_fed, sink->op, dependence);
        if (!dependence->carried ||
            (private_array_of(plan, source->reference) && private_array_of(plan, sink->reference)))
            continue;
        if (!found->obstacle && try_as_tally(context, found, source->reference))
            continue;
        if (!found->obstacle)
            found->obstacle = dependence_in_words(context->scratch, dependence);
        Op *read = source->writes ? sink->op : source->op;
        ties_only_loads &= read->opcode == OP_LOAD;
        LIST_PUSH(context->scratch, &found->tied_loads, read);
    }
    if (!ties_only_loads)
        found->tied_loads.count = 0;
}

/* Only then can a copy be out of date. */
static bool reads_what_it_writes(const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->touches.count; i++)
        if (!pattern->touches.items[i]->writes &&
            (pattern->touches.items[i]->family->bit & pattern->written))
            return true;
    return false;
}

const Independence *independence_of(const Patterns *patterns, Pattern *pattern)
{
    if (pattern->independence)
        return pattern->independence;
    const PassContext *context = patterns->context;
    Independence *found = pattern->independence = NEW(context->scratch, Independence);
    found->plan.loop = pattern->loop;
    found->obstacle = pattern->needs_all_cells;
    if (!found->obstacle) {
        find_private_arrays(context, &found->plan, UINT64_MAX);
        const Reason *recurrence = classify_carried(context, &found->plan);
        found->obstacle = recurrence ? recurrence->text : find_ordered_sum(context, found);
    }
    if (!found->obstacle || reads_what_it_writes(pattern))
        weigh_dependences(context, found);
    bool may_be_divided = !found->obstacle || found->tied_loads.count > 0;
    if (may_be_divided && found->is_fed.count > 0 && reads_what_it_writes(pattern))
        find_flows_within(context, found);
    return found;
}
