/* A `while` whose exits depend only on inductions and memory gets an iteration count, which makes
 * it a `for` that is left early. `vectorize` runs such a loop in strips and discards the excess.
 *
 *     while carrying (i) {                while carrying (i0) {
 *         if a[i] = x { exit }      =>        for t = 0 to 2^30 - 1 { if a[i0 + t] = x { exit } }
 *         yield i + 1 }                       yield i0 + 2^30 }
 *
 * Always legal.
 */
#include "phase2/flags.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"
#include "phase2/while_split/parts.h"

enum { ITERATIONS_PER_ROUND = 1 << 30 };

bool count_iterations(PassContext *context, Op *loop)
{
    Builder builder = builder_before(loop);
    Cloner cloner = {.arena = context->scratch};
    Op *copy = clone_op(&builder, &cloner, loop);
    replace_flags_by_exits(context->scratch, copy);
    Op *counted = add_counted_loop(copy, ITERATIONS_PER_ROUND);
    counted->flags = LOOP_KEEPS_CHECKS; /* no guard could hold for so many iterations */
    Trips trips = hoped_for_trips(context, loop);
    double cost;
    if (!close_inductions(counted) || !cost_if_vectorized(context, counted, trips, &cost) ||
        !cost_favours(context, loop_cost(context, loop, trips), cost)) {
        op_erase(copy);
        return false;
    }
    remark_applied(context, loop, "its iterations are counted, so that strips can look ahead");
    replace_results(loop, copy->results.items);
    op_erase(loop);
    return true;
}
