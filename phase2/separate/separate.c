/* Separation: test before a nest that what it reaches by different pointers is different.
 *
 *                                          if the areas are disjoint and the rows distinct {
 *     for i { ... p[i] ... q[i] ... }  =>      the nest, on arrays that analyses can tell apart
 *                                          } else {
 *                                              the nest as it was
 *                                          }
 *
 * Always legal: each reference in the first arm is the place that it was. The gain comes from the
 * passes that follow. So a nest is taken if one of its outer loops then carries no dependence, and
 * an innermost loop if it walks raw memory; `vectorize` has a test of its own for other arrays.
 */
#include "analyses/dependence.h"
#include "analyses/induction.h"
#include "ir/reference.h"
#include "phase2/hoist_checks/extremes.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/draft.h"
#include "phase2/rewrite.h"
#include "phase2/separate/nest.h"
#include "phase2/simplify/simplify.h"

static bool is_candidate(const PassContext *context, const Op *loop)
{
    bool stores_indirectly = false, stores_bytes = false;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (op->opcode == OP_CALL || op->opcode == OP_SERVICE || op->opcode == OP_COPY ||
            op->opcode == OP_CLEAR)
            return false;
        if (op->opcode != OP_STORE)
            continue;
        stores_indirectly |= reference_root(op_operand(op, 0))->kind != VALUE_VARIABLE ||
                             !has_solid_root(op_operand(op, 0));
        stores_bytes |= lies_in_variant(op_operand(op, 0));
    }
    return (loop_is_innermost(loop) ? stores_bytes : stores_indirectly) &&
           can_restructure(context, loop);
}

static bool is_free(const PassContext *context, const Op *loop)
{
    return !first_carried_dependence(context->analyses, context->scratch, loop, (ValueList){0});
}

/* Whether an outer loop in `op` carries a dependence, and its copy in the draft does not. */
static bool frees_outer_loop(const Draft *draft, const Op *op)
{
    const PassContext *context = draft->context;
    if (op->opcode == OP_FOR && !loop_is_innermost(op) &&
        is_free(context, draft_copy_of(draft, op)) && !is_free(context, op))
        return true;
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (frees_outer_loop(draft, inner))
                return true;
    return false;
}

/* Restructuring needs bounds that are far from wrapping. A test of its own would stand between the
 * loops that it is to bring together. */
static void require_moderate_bounds(Guard *guard, const Op *op)
{
    for (size_t end = 0; op->opcode == OP_FOR && end < 2; end++) {
        Linear form = linear_form(op_operand(op, end)), whole;
        if (form.type == TYPE_I32 && linear_is_invariant(&form, guard->guarded) &&
            make_whole(&form, &whole))
            guard_require_within(guard, (Linear[]){whole, whole}, -MODERATE / 2, MODERATE / 2);
    }
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            require_moderate_bounds(guard, inner);
}

/* NULL if there is nothing to test. */
static Value *build_test(Nest *nest)
{
    size_t tests = 0;
    if (!separate_areas(nest, &tests))
        return NULL;
    if (loop_is_innermost(nest->loop))
        return nest->walks_window ? guard_build(&nest->guard) : NULL;
    require_moderate_bounds(&nest->guard, nest->loop);
    Rows *rows = find_rows(nest);
    if (rows)
        return separate_rows(rows, guard_build(&nest->guard));
    return tests > 0 || nest->walks_window ? guard_build(&nest->guard) : NULL;
}

static bool separate_in_region(PassContext *context, Region *region, bool takes_nests);

static bool separate_loop(PassContext *context, Op *loop)
{
    Draft draft = draft_open(context, loop);
    Nest nest = {context, draft.copy, .guard = {context->analyses, context->scratch, draft.copy}};
    Value *test = build_test(&nest);
    if (!test)
        return draft_discard(&draft);
    Builder builder = builder_before(draft.copy);
    Op *other = clone_op(&builder, &(Cloner){.arena = context->scratch}, loop);
    choose_between(test, draft.copy, other);
    bool is_innermost = loop_is_innermost(loop);
    if (!is_innermost && !frees_outer_loop(&draft, loop))
        return draft_discard(&draft);

    flag_nest(draft.copy, LOOP_TESTED);
    if (is_innermost)
        other->flags |= LOOP_FALLBACK;
    else
        separate_in_region(context, loop_body(other), false);
    simplify_inside(context, draft.block);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "a run-time test finds that its arrays do not overlap");
    return true;
}

static bool separate_in_region(PassContext *context, Region *region, bool takes_nests)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op_is_left_alone(op) || op->flags & LOOP_TESTED)
            continue;
        if (op->opcode == OP_FOR && (takes_nests || loop_is_innermost(op)) &&
            is_candidate(context, op) && may_transform(context, op) && separate_loop(context, op)) {
            changed = true;
            continue;
        }
        for (size_t i = 0; i < op->regions.count; i++)
            changed |= separate_in_region(context, op_region(op, i), takes_nests);
    }
    return changed;
}

static bool separate_in_routine(PassContext *context, Routine *routine)
{
    return separate_in_region(context, routine->body, true);
}

/* Drafts that were dropped leave their keys behind. */
static bool separate(PassContext *context)
{
    bool changed = run_on_routines(context, separate_in_routine);
    return remove_unused_variables(context->module) || changed;
}

const Pass separate_pass = {
    .name = "separate",
    .summary = "tests before a nest that what it reaches by different pointers does not overlap",
    .run = separate,
};
