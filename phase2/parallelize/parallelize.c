/* Parallelization: put a directive on the outermost loops that can run on threads and may have the
 * work for it. `outline` makes the forks.
 *
 *     for t = 1 to steps {                  for t = 1 to steps {
 *         for i = 1 to n { ... }      =>        for i = 1 to n parallel { ... }
 *     }                                     }
 *
 * Legal when the loop runs to its end, does no input, output or allocation, carries only what can
 * be put together from pieces, and no iteration touches what another writes, work arrays aside.
 * ordered.h and sections.h make such loops where the source has none.
 */
#include "analyses/calls.h"
#include "analyses/induction.h"
#include "analyses/privacy.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/parallelize/ordered.h"
#include "phase2/parallelize/sections.h"
#include "phase2/parallelize/work.h"

enum { PARAMETER_EARLY, PARAMETER_TRIPS, PARAMETER_BLOCK };

static bool stores_under_mask(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_STORE && region_vector(op->parent) &&
            (op->mask || op_owner(op)->opcode == OP_IF))
            return true;
    return false;
}

static bool may_have_enough_work(const PassContext *context, const Op *loop)
{
    if (trip_count_range(context->analyses, loop).high < 2)
        return remark_refused(context, loop, MESSAGE_FEW_ITERATIONS, "it runs at most once");
    return context->ignore_cost || greatest_work(context, loop) >= context->machine->fork_work ||
           remark_refused(context, loop, MESSAGE_LITTLE_WORK, "it never has enough work");
}

/* A fork in every activation would cost more than most activations do. A pass that turns a
 * recursion into blocks says so by the note `independent`. */
static bool is_clear_of_recursion(const PassContext *context, const Op *loop)
{
    return (loop->flags & LOOP_INDEPENDENT) || !continues_recursion(context, loop) ||
           remark_refused(context, loop, MESSAGE_RECURSIVE_CALL, "it is part of a recursion");
}

/* Blending is faster than a masked store on some machines, and contended code cannot blend. */
static bool keeps_its_speed(const PassContext *context, const ThreadPlan *plan)
{
    return plan->is_exclusive || context->ignore_cost || (plan->loop->flags & LOOP_CLAIMS) ||
           !cost_favours_blending(context->machine, false) || !stores_under_mask(plan->loop) ||
           remark_refused(context, plan->loop, MESSAGE_LITTLE_WORK,
                          "its conditional stores would become slower");
}

static bool try_loop(const PassContext *context, Op *loop, bool *is_taken)
{
    bool is_early = context->parameters[PARAMETER_EARLY] != 0;
    ThreadPlan plan;
    if (!may_have_enough_work(context, loop) || !is_clear_of_recursion(context, loop))
        return false;
    if (!plan_threads(context, loop, &plan)) {
        *is_taken = !is_early &&
                    split_off_ordered_tail(context, &plan, context->parameters[PARAMETER_BLOCK]);
        return *is_taken;
    }
    if (!keeps_its_speed(context, &plan))
        return false;
    *is_taken = true;
    if ((is_early && plan.arrays.count == 0) || !may_transform(context, loop))
        return false;
    loop->flags |= LOOP_PARALLEL;
    remark_applied(context, loop, "its iterations can run on threads");
    return true;
}

static bool parallelize_region(const PassContext *context, Region *region);

static bool parallelize_inside(const PassContext *context, const Op *op)
{
    bool changed = false;
    for (size_t i = 0; i < op->regions.count && op->opcode != OP_VECTOR; i++)
        changed |= parallelize_region(context, op_region(op, i));
    return changed;
}

static bool holds_directive(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->flags & LOOP_PARALLEL)
            return true;
    return false;
}

/* A few iterations do not spread evenly, so the loops inside them have the first choice. */
static bool parallelize_loop(const PassContext *context, Op *loop)
{
    bool is_short = !context->ignore_cost && trip_count_range(context->analyses, loop).high <
                                                 context->parameters[PARAMETER_TRIPS];
    bool is_taken = false, changed = is_short && parallelize_inside(context, loop);
    if (is_short && holds_directive(loop))
        return changed;
    changed |= try_loop(context, loop, &is_taken);
    return is_taken || is_short ? changed : parallelize_inside(context, loop);
}

static bool is_passed_over(const PassContext *context, const Op *op)
{
    if (op->flags & (LOOP_LEFT_ALONE | LOOP_PARALLEL | LOOP_SEQUENTIAL))
        return true;
    return context->parameters[PARAMETER_EARLY] && op_has(op, TRAIT_LOOP) &&
           find_work_arrays(context->scratch, op).count == 0;
}

static bool parallelize_region(const PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region)
        if (!is_passed_over(context, op))
            changed |= loop_is_counted(op) ? parallelize_loop(context, op)
                                           : parallelize_inside(context, op);
    bool may_group = !context->parameters[PARAMETER_EARLY] &&
                     !(region->owner && loop_annotation(region->owner, ANNOTATION_NO_THREADS));
    return (may_group && form_sections(context, region)) || changed;
}

static bool is_forked(const Routine *routine)
{
    FOR_EACH_USE(use, routine->value)
        if (op_is_fork(use->user))
            return true;
    return false;
}

static bool parallelize_routine(PassContext *context, Routine *routine)
{
    return routine_is_reached(context->analyses, routine) && !is_forked(routine) &&
           parallelize_region(context, routine->body);
}

static bool parallelize(PassContext *context)
{
    return context->machine->processors > 1 && run_on_routines(context, parallelize_routine);
}

const Pass parallelize_pass = {
    .name = "parallelize",
    .summary = "marks the outermost loops that can run on threads and are worth it",
    .run = parallelize,
    .parameters = {[PARAMETER_EARLY] = {"early", "1 to mark only loops with work arrays", 0, 0, 1},
                   [PARAMETER_TRIPS] = {"trips", "below so many iterations, inner loops go first",
                                        8, 0, 1000000},
                   [PARAMETER_BLOCK] = {"block", "the iterations that run ahead of an ordered part",
                                        8192, 1, 65536}},
};
