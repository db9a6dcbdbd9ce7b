/* Check hoisting: test once before a nest what its checks would test in every iteration.
 *
 *     for i = 1 to n {                   if n + 1 <= 100 {
 *         check 1 <= i + 1 <= 100   =>       for i = 1 to n { ... a[i + 1] ... }
 *         ... a[i + 1] ...               } else {
 *     }                                      the nest as it was
 *                                        }
 *
 * Always legal: the guard is pure, is computed without overflow, and implies that the removed
 * checks pass. A faulty run takes the other arm, so its error and its output are those of the
 * source.
 *
 * A guard is *tight* if it fails only when the program is about to. Its other arm is then a
 * fallback that no pass improves. Otherwise correct runs may take that arm, and it is optimized
 * with its checks in place.
 */
#include "analyses/effects.h"
#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/hoist_checks/extremes.h"
#include "phase2/hoist_checks/tables.h"
#include "phase2/loop_forms.h"
#include "phase2/pass.h"
#include "phase2/rewrite.h"
#include "phase2/split_ranges/split_ranges.h"

enum { PARAMETER_SIZE };

/* How far a condition is searched for the values that it tests. */
enum { CONDITION_DEPTH = 6 };

typedef struct {
    Guard guard;
    OpList guarded; /* checks that the guard makes needless */
    OpList proved;  /* checks that always pass */
    bool tight;
} Plan;

static bool mentions(const Value *value, const Value *wanted, int depth)
{
    if (value == wanted)
        return true;
    if (value->kind != VALUE_RESULT || depth == 0)
        return false;
    const Op *op = value->op;
    if (!op_has(op, TRAIT_PURE) && op->opcode != OP_IF)
        return false;
    for (size_t i = 0; i < op->operands.count; i++)
        if (mentions(op_operand(op, i), wanted, depth - 1))
            return true;
    return false;
}

/* Whether the condition looks like the programmer's own protection for the check, as in
 * `if i < n then a[i + 1]`. A guard that ignored it would be likely to fail. */
static bool protects(const Value *condition, const Op *check)
{
    const Value *tested = op_operand(check, 0);
    if (check->opcode == OP_CHECK)
        return tested->kind == VALUE_RESULT && tested->op->operands.count > 0 &&
               mentions(condition, op_operand(tested->op, 0), CONDITION_DEPTH);

    Linear form = linear_form(tested);
    for (size_t i = 0; i < form.count; i++)
        if (mentions(condition, form.terms[i].atom, CONDITION_DEPTH))
            return true;
    return false;
}

typedef enum { RUNS_ALWAYS, RUNS_SOMETIMES, RUNS_PROTECTED } Frequency;

/* In how many iterations of the loop the check runs. */
static Frequency frequency(const Op *check, const Op *loop)
{
    Frequency found = check->mask ? RUNS_PROTECTED : RUNS_ALWAYS;
    for (const Op *owner = op_owner(check); owner != loop; owner = op_owner(owner)) {
        bool branches = owner->opcode == OP_IF || owner->opcode == OP_SWITCH;
        if (branches && protects(op_operand(owner, 0), check))
            return RUNS_PROTECTED;
        if (branches || owner->opcode == OP_WHILE || op_may_be_left(owner))
            found = found == RUNS_ALWAYS ? RUNS_SOMETIMES : found;
    }
    return found;
}

/* The low half of an i64, if all that changes in it has been widened from an i32. */
static bool find_low_half(const Guard *guard, const Value *wide, Linear *half)
{
    Linear form = linear_form(wide);
    Builder builder = builder_before(guard->guarded);
    *half = linear_constant(TYPE_I32, wrap_integer(TYPE_I32, (uint64_t)form.constant));
    for (size_t i = 0; i < form.count; i++) {
        Value *atom = form.terms[i].atom;
        if (value_made_by(atom, OP_ZERO_EXTEND) || value_made_by(atom, OP_SIGN_EXTEND))
            atom = op_operand(atom->op, 0);
        else if (!value_is_inside(atom, guard->guarded))
            atom = build_resize(&builder, atom, TYPE_I32);
        if (atom->type != TYPE_I32)
            return false;
        Linear term = linear_form(atom);
        if (!linear_add(half, &term, form.terms[i].factor))
            return false;
    }
    return true;
}

/* An address that walks through raw memory is not nil while its low half is positive. */
static bool require_not_nil(Guard *guard, const Op *check, bool *tight)
{
    const Op *test = value_made_by(op_operand(check, 0), OP_NE);
    Linear half, ends[2];
    return test && op_operand(test, 0)->type == TYPE_I64 && value_equals(op_operand(test, 1), 0) &&
           check->operands.count == 1 && find_low_half(guard, op_operand(test, 0), &half) &&
           find_extremes(guard, &half, check, ends, tight) &&
           guard_require_within(guard, ends, 1, INT32_MAX);
}

/* A pointer that is loaded from a table is not nil if none of those in reach is. */
static bool require_no_nil_row(Guard *guard, const Op *check, bool *tight)
{
    const Op *test = value_made_by(op_operand(check, 0), OP_NE);
    if (!test || op_operand(test, 0)->type != TYPE_POINTER ||
        !value_equals(op_operand(test, 1), 0) || !table_index(guard, op_operand(test, 0), check))
        return false;
    Value *all = build_table_summary(guard, op_operand(test, 0), OP_AND, tight);
    return all && guard_require_mask(guard, all);
}

static bool require_passes(Guard *guard, const Op *check, bool *tight)
{
    if (check->opcode == OP_CHECK_RANGE)
        return require_check_passes(guard, check, tight);
    if (value_is_inside(op_operand(check, 0), guard->guarded))
        return require_no_nil_row(guard, check, tight) || require_not_nil(guard, check, tight);
    return guard_require_mask(guard, op_operand(check, 0));
}

/* A check that makes the guard loose waits for its own loop, so that it spoils no outer guard. */
static void plan_check(Plan *plan, Op *check, bool loop_ends_early)
{
    const Op *loop = plan->guard.guarded;
    Guard own = guard_like(&plan->guard);
    Frequency runs = frequency(check, loop);
    bool tight = runs == RUNS_ALWAYS && !loop_ends_early;
    if (!require_passes(&own, check, &tight))
        return;

    if (guard_is_empty(&own)) {
        LIST_PUSH(own.arena, &plan->proved, check);
    } else if (tight || (runs != RUNS_PROTECTED && op_enclosing_loop(check) == loop)) {
        guard_merge(&plan->guard, &own);
        plan->tight &= tight;
        LIST_PUSH(own.arena, &plan->guarded, check);
    }
}

static Plan plan_guard(PassContext *context, Op *loop)
{
    Plan plan = {.guard = {context->analyses, context->scratch, .guarded = loop}, .tight = true};
    bool ends_early = loop_may_end_early(loop);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_CHECK))
            plan_check(&plan, op, ends_early);
    return plan;
}

static void erase_all(const OpList *ops)
{
    for (size_t i = 0; i < ops->count; i++)
        op_erase(ops->items[i]);
}

/* Erases what planning built between `mark` and `end`, and the guard did not use. */
static void erase_leftovers(const Op *mark, const Op *end)
{
    for (Op *op = end->previous, *previous; op != mark; op = previous) {
        previous = op->previous;
        if (!op_result(op, 0)->uses)
            op_erase(op);
    }
}

/* Makes the loop the first arm of the guard, and returns the copy that is the other. */
static Op *version(PassContext *context, Op *loop, const Plan *plan)
{
    Builder builder = builder_before(loop);
    Value *test = guard_build(&plan->guard);
    Cloner cloner = {.arena = context->scratch};
    Op *checked = clone_op(&builder, &cloner, loop);
    choose_between(test, loop, checked);
    erase_all(&plan->guarded);

    if (plan->tight)
        flag_nest(checked, LOOP_FALLBACK);
    checked->flags |= LOOP_KEEPS_CHECKS;
    return checked;
}

/* Checks cost nothing next to input and output. A nest that makes calls gains little as a whole,
 * and the loops in it still get their turn. */
static bool is_worth_copying(PassContext *context, const Op *loop)
{
    bool calls = false, holds_loop = false;
    int64_t size = 0;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (++size > context->parameters[PARAMETER_SIZE] || op->opcode == OP_LANDING)
            return false;
        calls |= op->opcode == OP_CALL;
        holds_loop |= op_has(op, TRAIT_LOOP);
    }
    return !(calls && holds_loop) &&
           !(op_effects(context->analyses, context->scratch, loop).flags & EFFECT_INPUT_OUTPUT);
}

static bool hoist_in_region(PassContext *context, Region *region);

static bool hoist_from_loop(PassContext *context, Op *loop)
{
    bool changed = loop->opcode == OP_FOR && close_inductions(loop);
    const Op *mark = loop->previous;
    Plan plan = plan_guard(context, loop);
    erase_all(&plan.proved);
    if (plan.guarded.count == 0 || !spend_growth(context->routine, region_size(loop_body(loop)))) {
        erase_leftovers(mark, loop);
        return changed || plan.proved.count;
    }

    Op *checked = version(context, loop, &plan);
    erase_leftovers(mark, op_owner(loop));
    remark_applied(context, loop, "%zu check%s replaced by one test before the loop",
                   plan.guarded.count, plan.guarded.count == 1 ? " is" : "s are");
    hoist_in_region(context, loop_body(checked));
    return true;
}

static bool hoist_in_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->flags & LOOP_LEFT_ALONE)
            continue;
        if (loop_is_counted(op) && !(op->flags & LOOP_KEEPS_CHECKS) &&
            is_worth_copying(context, op) && may_transform(context, op))
            changed |= hoist_from_loop(context, op);
        for (size_t i = 0; i < op->regions.count && op->opcode != OP_VECTOR; i++)
            changed |= hoist_in_region(context, op_region(op, i));
    }
    return changed;
}

static bool hoist_in_routine(PassContext *context, Routine *routine)
{
    bool changed = split_ranges(context, routine->body);
    return hoist_in_region(context, routine->body) || changed;
}

static bool hoist_checks(PassContext *context)
{
    return run_on_routines(context, hoist_in_routine);
}

const Pass hoist_checks_pass = {
    .name = "hoist-checks",
    .summary = "replaces the checks of a nest by one guard before it",
    .run = hoist_checks,
    .parameters = {[PARAMETER_SIZE] = {"size", "the most ops in a nest that is copied", 1200, 0,
                                       100000}},
};
