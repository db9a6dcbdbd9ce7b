/* Loop distribution: give statements that hinder each other loops of their own.
 *
 *     for i = 1 to n {                        for i = 1 to n { u[i] = f(u[i - 1]) }
 *         u[i] = f(u[i - 1])            =>    for i = 1 to n { a[i] = b[i] * u[i] }
 *         a[i] = b[i] * u[i] }
 *
 * Legal when the statements of each cycle of dependences stay together, and the loops run in the
 * order of the dependences between them. A check goes no later than what follows it.
 *
 * It parts recurrences from the statements that can run in lanes, in as few loops as will do.
 * `interchange` and `tile` distribute outer loops themselves, where they need a perfect nest.
 */
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/statements.h"

/* A shorter loop gains too little from lanes to be worth the dependence tests and the pricing. */
enum { LEAST_TRIPS = 64 };

typedef LIST(StatementSet) Parts;

/* All groups of one kind that can run once those in `done` have. */
static StatementSet ready_groups(const Statements *statements, StatementSet done, bool recurrences)
{
    StatementSet part = 0;
    for (size_t i = 0; i < statements->groups.count; i++) {
        const StatementGroup *group = &statements->groups.items[i];
        if (group->is_recurrence == recurrences && !(group->members & done) &&
            !(group->needs & ~(done | part)))
            part |= group->members;
    }
    return part;
}

/* When cost is ignored, each group gets a loop. */
static Parts choose_parts(const PassContext *context, const Statements *statements)
{
    Parts parts = {0};
    StatementSet done = 0;
    for (size_t i = 0; i < statements->groups.count; i++) {
        const StatementGroup *group = &statements->groups.items[i];
        if (group->members & done)
            continue;
        LIST_PUSH(context->scratch, &parts,
                  context->ignore_cost ? group->members
                                       : ready_groups(statements, done, group->is_recurrence));
        done |= LIST_LAST(&parts);
    }
    return parts;
}

/* Checks alone are no reason for a loop. */
static bool has_several_results(const Op *loop)
{
    size_t checks = 0;
    FOR_EACH_OP(op, loop_body(loop))
        checks += op_has(op, TRAIT_CHECK);
    return count_statements(loop) - checks >= 2;
}

static bool may_gain(const PassContext *context, const Op *loop)
{
    return context->ignore_cost ||
           (loop_is_innermost(loop) && loop_extent(context, loop) >= LEAST_TRIPS);
}

static bool distribute_loop(PassContext *context, Op *loop)
{
    if (!can_restructure(context, loop) || !has_several_results(loop) || !may_gain(context, loop))
        return false;
    Draft draft = draft_open(context, loop);
    Statements statements;
    Parts parts = {0};
    if (find_statements(context, draft.copy, &statements))
        parts = choose_parts(context, &statements);
    if (parts.count < 2) {
        if (parts.count == 1 && statements.groups.count == 1 && statements.op_count > 1)
            remark_declined(context, loop, "not distributed: its statements depend on each other");
        return draft_discard(&draft);
    }

    Builder builder = builder_before(draft.copy);
    for (size_t i = 0; i + 1 < parts.count; i++)
        build_statements(&builder, &statements, parts.items[i]);
    keep_statements(&statements, LIST_LAST(&parts));
    if (!context->ignore_cost &&
        !cost_is_clearly_less(final_cost(context, draft.block), final_cost(context, loop))) {
        remark_declined(context, loop, "not distributed: %zu loops would be no faster",
                        parts.count);
        return draft_discard(&draft);
    }
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "distributed into %zu loops", parts.count);
    return true;
}

static bool distribute(PassContext *context)
{
    return rewrite_loops(context, INNER_FIRST, distribute_loop);
}

const Pass distribute_pass = {
    .name = "distribute",
    .summary = "parts a recurrence from the statements beside it, in loops of their own",
    .run = distribute,
};
