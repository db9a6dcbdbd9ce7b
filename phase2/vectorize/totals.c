/* A total that an inner loop adds to would make each lane wait for the one before. So each
 * iteration gathers its own part, and the total takes that at the end.
 *
 *     for i carrying (s) {                      for i carrying (s) {
 *         t = while carrying (t = s)      =>        t = while carrying (t = 0)
 *             { ...; yield t + 1 }                      { ...; yield t + 1 }
 *         yield t }                                 yield s + t }
 *
 * Legal for a reduction that is exact, or under --fp=fast. What is set along with a minimum or a
 * maximum follows it.
 */
#include "analyses/carried.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/sums.h"
#include "phase2/vectorize/plan.h"

/* Returns what the iteration then makes of it. */
static Value *restart(Op *loop, size_t carried, Value *start)
{
    value_replace_uses(loop_carried(loop, carried), start);
    return loop_next(loop, carried);
}

static void separate_total(Op *loop, const Carried *all, size_t total)
{
    Op *end = loop_body(loop)->last;
    Builder builder = builder_before(end);
    Opcode combiner = all[total].combiner;
    Value *held = loop_carried(loop, total);
    Value *part =
        restart(loop, total, second_start(loop->module, combiner, loop_initial(loop, total)));
    op_set_operand(end, total, build_binary(&builder, combiner, part, held));

    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        if (all[i].kind != CARRIED_COMPANION || all[i].key != total)
            continue;
        Value *wins = combiner == OP_MIN ? build_binary(&builder, OP_LT, part, held)
                                         : build_binary(&builder, OP_LT, held, part);
        Value *own = restart(loop, i, loop_initial(loop, i));
        op_set_operand(end, i, build_select(&builder, wins, own, loop_carried(loop, i)));
    }
}

void separate_totals(const PassContext *context, Op *flat)
{
    if (loop_is_innermost(flat))
        return;
    const Carried *all = trace_carried(context->scratch, flat);
    for (size_t i = 0; i < loop_carried_count(flat); i++)
        if (all[i].is_nested &&
            (context->fast_reals || !is_inexact_reduction(&all[i], loop_carried(flat, i)->type)))
            separate_total(flat, all, i);
}
