/* A `while` whose exits depend only on inductions and memory gets an iteration count, which makes
 * it a `for` that is left early. `vectorize` runs such a loop in strips and discards the excess.
 *
 *     while carrying (i) {                while carrying (i0) {
 *         if a[i] = x { exit }      =>        for t = 0 to 2^30 - 1 { if a[i0 + t] = x { exit } }
 *         yield i + 1 }                       yield i0 + 2^30 }
 *
 * Always legal.
 */
#include "ir/loop.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"
#include "phase2/while_split/parts.h"

enum { ITERATIONS_PER_ROUND = 1 << 30 };

/* Moves the body of the `while` into a `for` within it. */
static Op *add_counted_loop(Op *loop)
{
    Region *body = loop_body(loop);
    Builder builder = builder_before(body->first);
    Op *counted = build_for(&builder, constant_zero(loop->module, TYPE_I32),
                            constant_integer(loop->module, TYPE_I32, ITERATIONS_PER_ROUND - 1), 1);
    counted->location = loop->location;
    counted->flags = LOOP_KEEPS_CHECKS; /* no guard could hold for so many iterations */
    counted->origins = loop->origins;
    loop->origins = (Origins){0};
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *outer = loop_carried(loop, i), *inner = loop_add_carried(counted, outer);
        inner->name = outer->name;
        value_replace_uses(outer, inner);
        loop_set_initial(counted, i, outer);
    }
    while (counted->next) {
        Op *op = counted->next;
        op_detach(op);
        op_insert(op, loop_body(counted), NULL);
    }
    builder = builder_after(counted);
    build_yield(&builder, counted->results.items, counted->results.count);
    return counted;
}

bool count_iterations(PassContext *context, Op *loop)
{
    Builder builder = builder_before(loop);
    Cloner cloner = {.arena = context->scratch};
    Op *copy = clone_op(&builder, &cloner, loop);
    replace_flags_by_exits(context->scratch, copy);
    Op *counted = add_counted_loop(copy);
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
