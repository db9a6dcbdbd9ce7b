/* Runs the iterations of a `for` in groups, each with accumulators of its own. The loop itself
 * stays for those that fill no group. */
#include <inttypes.h>

#include "analyses/induction.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/sums.h"
#include "phase2/unroll/ways.h"
#include "phase2/vectorize/vectorize.h"

typedef struct {
    Op *loop, *groups;
    size_t factor;
    Opcode *combiners; /* for each carried value; NO_COMBINER unless it gets several accumulators */
    size_t *firsts;    /* the first of those among what `groups` carries */
    size_t sum_count;
} Unroller;

static Unroller find_sums(const PassContext *context, Op *loop, int64_t factor)
{
    size_t count = loop_carried_count(loop);
    Unroller unroller = {loop, .factor = (size_t)factor,
                         .combiners = NEW_ARRAY(context->scratch, Opcode, count),
                         .firsts = NEW_ARRAY(context->scratch, size_t, count)};
    for (size_t i = 0; i < count; i++) {
        Linear step;
        unroller.combiners[i] =
            induction_step(loop, i, &step) ? NO_COMBINER : reordering_combiner(context, loop, i);
        unroller.sum_count += unroller.combiners[i] != NO_COMBINER;
    }
    return unroller;
}

/* The loop for the rest starts from what the groups have made together. */
static void carry_accumulators(const Unroller *unroller, size_t carried)
{
    Op *loop = unroller->loop, *groups = unroller->groups;
    Opcode combiner = unroller->combiners[carried];
    Value *initial = loop_initial(loop, carried);
    unroller->firsts[carried] = loop_carried_count(groups);
    carry_like(groups, loop, carried, initial);
    Value *total = LIST_LAST(&groups->results);
    Builder builder = builder_before(loop);
    for (size_t copy = 1; copy < unroller->factor && combiner != NO_COMBINER; copy++) {
        carry_like(groups, loop, carried, second_start(loop->module, combiner, initial));
        total = build_binary(&builder, combiner, total, LIST_LAST(&groups->results));
    }
    loop_set_initial(loop, carried, total);
}

static size_t accumulator_of(const Unroller *unroller, size_t carried, size_t copy)
{
    return unroller->firsts[carried] + (unroller->combiners[carried] == NO_COMBINER ? 0 : copy);
}

static void build_groups(Arena *arena, Unroller *unroller)
{
    Op *loop = unroller->loop, *groups = split_off_groups(loop, (int64_t)unroller->factor);
    size_t count = loop_carried_count(loop);
    unroller->groups = groups;
    for (size_t i = 0; i < count; i++)
        carry_accumulators(unroller, i);

    size_t total = loop_carried_count(groups);
    Value **all = NEW_ARRAY(arena, Value *, total), **states = NEW_ARRAY(arena, Value *, count);
    for (size_t i = 0; i < total; i++)
        all[i] = loop_carried(groups, i);
    Builder builder = builder_at_end(loop_body(groups), loop->location);
    for (size_t copy = 0; copy < unroller->factor; copy++) {
        for (size_t i = 0; i < count; i++)
            states[i] = all[accumulator_of(unroller, i, copy)];
        copy_iteration(&builder, arena, loop, build_index_in_group(&builder, groups, copy), states);
        for (size_t i = 0; i < count; i++)
            all[accumulator_of(unroller, i, copy)] = states[i];
    }
    build_yield(&builder, all, total);
    loop->flags |= LOOP_REMAINDER;
}

static bool is_faster(PassContext *context, Op *original, const Unroller *unroller)
{
    Trips trips = expected_trips(context, original);
    Trips groups = {trips.count / (double)unroller->factor, trips.exact};
    double cost = loop_cost(context, unroller->groups, groups);
    return cost_is_clearly_less(cost, loop_cost(context, original, trips)) &&
           cost_is_clearly_less(cost, cost_after_vectorize(context, original));
}

/* Targets take care of the loop's own overhead, so only more accumulators are a reason. */
bool unroll_partly(PassContext *context, Op *loop, int64_t factor, bool is_wished)
{
    is_wished |= context->ignore_cost;
    Unroller unroller = find_sums(context, loop, factor);
    if ((!is_wished && unroller.sum_count == 0) ||
        trip_count_range(context->analyses, loop).high < factor)
        return false;
    Draft draft = draft_open(context, loop);
    if (!draft_require_moderate_bounds(&draft, draft.copy)) {
        remark_declined(context, loop, "not unrolled: the new bounds might overflow");
        return draft_discard(&draft);
    }
    unroller.loop = draft.copy;
    build_groups(context->scratch, &unroller);
    if (!is_wished && !is_faster(context, loop, &unroller))
        return draft_discard(&draft);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "unrolled %" PRId64 " times%s", factor,
                   unroller.sum_count ? ", each with an accumulator of its own" : "");
    return true;
}
