/* Collapsing: run the iterations of a nest as one long loop, so that short rows still fill the
 * lanes.
 *
 *     for i { for j { B(i, j) } }    =>    for t { B(i(t), j(t)) }
 *
 * The iterations keep their order. The indices come from division where the nest walks its arrays'
 * storage (flat.c), and otherwise from lists (lists.c). What stands beside an inner loop runs ahead
 * of it, so it must not depend on that loop. Only nests whose iterations do not depend on each
 * other are taken, since the collapsed loop hides its subscripts from the tests that would order
 * them.
 *
 * The cost model chooses among the two forms, rows of known length (rows.c), and whatever
 * `vectorize` makes of the nest as it is.
 */
#include <math.h>

#include "analyses/calls.h"
#include "ir/loop.h"
#include "phase2/collapse/nest.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/vectorize.h"

/* A loop of this many strips gains nothing from being longer still. */
enum { AMPLE_STRIPS = 16 };

static void discard(const Form *form)
{
    if (form->block)
        op_erase(form->block);
    if (form->set_up)
        op_erase(form->set_up);
}

/* Simplifying may show that the form is never used. */
static bool price(PassContext *context, const Form *form, double *cost)
{
    if (!form->method)
        return false;
    simplify_inside(context, form->block);
    if (!op_is_inside(form->loop, form->block) ||
        !cost_if_vectorized(context, form->loop, form->trips, cost))
        return false;
    *cost += form->preparation;
    return true;
}

static Form cheaper_form(PassContext *context, Nest *nest, double *cost)
{
    Form lists = build_list_form(nest), flat = build_flat_nest(nest);
    double flat_cost;
    bool has_lists = price(context, &lists, cost), has_flat = price(context, &flat, &flat_cost);
    if (has_flat && (!has_lists || flat_cost <= *cost)) {
        discard(&lists);
        *cost = flat_cost;
        return flat;
    }
    discard(&flat);
    if (has_lists)
        return lists;
    discard(&lists);
    return (Form){0};
}

static bool is_long_enough(const PassContext *context, const Op *loop)
{
    return nest_trips(context, loop).count >=
           AMPLE_STRIPS * (double)loop_lanes(context->machine, loop);
}

static bool adopt(PassContext *context, Op *loop, const Form *form)
{
    if (!spend_growth(context->routine, region_size(op_region(form->block, 0)))) {
        discard(form);
        return remark_declined(context, loop, "its routine has grown too large");
    }
    remark_applied(context, form->loop, "collapsed into one loop, %s", form->method);
    replace_results(loop, form->block->results.items);
    op_erase(loop);
    dissolve_block(form->block);
    return true;
}

/* Only the loop directly around the rows gets their versions, but they compete at every level. */
static bool collapse_nest(PassContext *context, Op *loop)
{
    if (!context->ignore_cost && is_long_enough(context, sole_inner_loop(loop)))
        return false;
    double by_rows = cost_by_rows(context, loop), cost = 0;
    Nest nest = {.context = context, .source = loop};
    const char *refusal = read_nest(&nest);
    Form form = refusal ? (Form){0} : cheaper_form(context, &nest, &cost);
    op_erase(nest.trouble);
    bool may_version = isfinite(by_rows) && loop_is_innermost(sole_inner_loop(loop));
    double as_it_is = form.method || may_version ? cost_after_vectorize(context, loop) : 0;
    if (form.method && cost_favours(context, fmin(as_it_is, by_rows), cost))
        return adopt(context, loop, &form);

    discard(&form);
    if (may_version && cost_favours(context, as_it_is, by_rows) && version_by_rows(context, loop))
        return true;
    return remark_declined(context, loop, "%s",
                           refusal       ? refusal
                           : form.method ? "one long loop would be no faster"
                                         : "one long loop would have no vector form");
}

static bool collapse_in_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op_is_left_alone(op) || op->flags & LOOP_KEEPS_CHECKS)
            continue;
        if (op->opcode == OP_FOR &&
            region_is_within(loop_body(op), context->parameters[PARAMETER_SIZE]) &&
            sole_inner_loop(op) && may_transform(context, op) && collapse_nest(context, op)) {
            changed = true;
            continue;
        }
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= collapse_in_region(context, op_region(op, i));
    }
    return changed;
}

/* Each activation of a recursive routine would have lists of its own on the stack. */
static bool collapse_in_routine(PassContext *context, Routine *routine)
{
    return !routine_is_recursive(context->analyses, routine) &&
           collapse_in_region(context, routine->body);
}

/* Forms that were dropped leave their lists behind. */
static bool collapse(PassContext *context)
{
    bool changed = run_on_routines(context, collapse_in_routine);
    remove_unused_variables(context->module);
    return changed;
}

const Pass collapse_pass = {
    .name = "collapse",
    .summary = "makes one long loop of a nest with short rows",
    .run = collapse,
    .parameters = {[PARAMETER_LIST_LENGTH] = {"list", "the most entries in a list or a table",
                                              16384, 1, 1 << 24},
                   [PARAMETER_SIZE] = {"size", "the most ops in a nest", 300, 0, 10000}},
};
