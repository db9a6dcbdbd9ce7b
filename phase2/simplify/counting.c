/* A `while` that only counts becomes a `for`.
 *
 *     while (i = a) { if n < i { exit }; ...; yield i + c }    =>    for i = a to n step c { ... }
 *
 * Its one way out compares a counter with an invariant, before everything else that it does or
 * after it. The two loops differ only if the counter wraps, which a `for` never does. Where that
 * cannot be ruled out, a test goes before the `for`, and the `while` stays as its fallback.
 *
 *     while (j = a) { if n < j { exit }; ...; yield j + s }
 *         =>    for t = 0 to (n - a) div s carrying (j = a) { ...; yield j + s }
 *
 * If the step is an invariant, the `for` numbers the iterations. The test then also requires that
 * the step leads towards the limit, and that the distance to the limit fits the type.
 */
#include "phase2/simplify/internal.h"

#include <stdlib.h>

#include "analyses/induction.h"
#include "phase2/loop_forms.h"

enum {
    STEP_LIMIT = 1 << 24,
    GUARDED_SIZE_LIMIT = 400, /* a larger loop is not worth having twice */
};

typedef struct {
    Op *loop, *test;
    bool tests_first;
    size_t carried;
    int64_t step;   /* only the direction, if there is a stride */
    Linear stride;  /* what the counter gains, if that is not a constant; else it has no terms */
    int64_t offset; /* the index of the `for` is the counter plus this */
    Value *limit;
    Opcode relation; /* `lt` runs up to the limit; `le` and `eq` stop short of it */

    /* What is left to test at run time. */
    bool may_start_at_edge; /* of its type, where no bound of a `for` lies short of the counter */
    bool may_start_beyond;  /* a limit that it must equal */
    bool may_miss;          /* that limit, by stepping over it */
    bool may_wrap;
} Plan;

static bool are_pure(const Op *first, const Op *end)
{
    while (first != end && op_has(first, TRAIT_PURE))
        first = first->next;
    return first == end;
}

static bool find_test(const Simplifier *simplifier, Plan *plan)
{
    const Region *body = loop_body(plan->loop);
    OpList exits = exits_to(&simplifier->survey.exits, plan->loop);
    Op *test = exits.count == 1 ? op_owner(exits.items[0]) : NULL;
    if (!test || test->parent != body || !is_exit_test(test) || !region_yields(body) ||
        op_region(test, 0)->first != exits.items[0])
        return false;
    plan->test = test;
    plan->tests_first = are_pure(body->first, test);
    return plan->tests_first || are_pure(test->next, body->last);
}

static bool find_stride(Plan *plan, size_t side, int64_t offset)
{
    plan->step = side == 1 ? 1 : -1;
    return plan->tests_first && plan->relation != OP_EQ && offset == 0 &&
           induction_step(plan->loop, plan->carried, &plan->stride) && plan->stride.count > 0;
}

/* `side` is that of the comparison which is to be the counter, plus a constant. */
static bool find_counter(const Simplifier *simplifier, Plan *plan, Value *const sides[2],
                         size_t side)
{
    const Op *loop = plan->loop;
    Linear form = linear_form(sides[side]);
    plan->limit = sides[1 - side];
    plan->stride.count = 0;
    plan->may_miss = false;
    if (!is_in_scope(simplifier, plan->limit) || form.count != 1 || form.terms[0].factor != 1 ||
        !loop_carries(loop, form.terms[0].atom, &plan->carried))
        return false;
    if (!constant_difference(loop_next(loop, plan->carried), form.terms[0].atom, &plan->step))
        return find_stride(plan, side, form.constant);
    if (plan->step == 0 ||
        !interval_within((Interval){plan->step, plan->step}, (Interval){-STEP_LIMIT, STEP_LIMIT}) ||
        form.constant < -STEP_LIMIT || form.constant > STEP_LIMIT)
        return false;
    plan->offset = form.constant - (plan->tests_first ? 0 : plan->step);
    if (plan->relation != OP_EQ)
        return (plan->step > 0) == (side == 1);
    plan->may_miss = llabs(plan->step) != 1;
    return true;
}

/* An unsigned counter is compared in a wider type. It is at most 0 just if it is 0 in its own. */
static void see_through_unsigned(Plan *plan, Value *sides[2])
{
    const Op *extension = value_made_by(sides[0], OP_ZERO_EXTEND);
    if (!extension || plan->relation == OP_LT || !value_equals(sides[1], 0))
        return;
    plan->relation = OP_EQ;
    sides[0] = op_operand(extension, 0);
    sides[1] = constant_zero(extension->module, sides[0]->type);
}

static bool find_counting(const Simplifier *simplifier, Plan *plan)
{
    if (!find_test(simplifier, plan))
        return false;
    const Value *condition = op_operand(plan->test, 0);
    const Op *comparison = condition->kind == VALUE_RESULT ? condition->op : NULL;
    if (!comparison ||
        (comparison->opcode != OP_LT && comparison->opcode != OP_LE && comparison->opcode != OP_EQ))
        return false;
    Value *sides[] = {op_operand(comparison, 0), op_operand(comparison, 1)};
    plan->relation = comparison->opcode;
    see_through_unsigned(plan, sides);
    return (sides[0]->type == TYPE_I32 || sides[0]->type == TYPE_I64) &&
           (find_counter(simplifier, plan, sides, 0) || find_counter(simplifier, plan, sides, 1)) &&
           !op_may_be_left(plan->loop);
}

/* The last value of the type in a direction. */
static int64_t edge(Type type, int64_t direction)
{
    return direction > 0 ? type_greatest(type) : type_least(type);
}

static Interval wrapped_shift(Interval range, int64_t addend, Type type)
{
    return shift_range(&range, addend, type) ? range : interval_of_type(type);
}

/* `final` holds the counter whenever an iteration gets to its end. */
static void plan_guard(const Simplifier *simplifier, Plan *plan, Interval final)
{
    Type type = plan->limit->type;
    int64_t direction = plan->step > 0 ? 1 : -1, shortfall = plan->relation != OP_LT;
    Interval limit = known_range(simplifier, plan->limit, plan->loop);
    Interval first =
        wrapped_shift(known_range(simplifier, loop_initial(plan->loop, plan->carried), plan->loop),
                      plan->offset, type);
    Interval tested = plan->tests_first ? first : wrapped_shift(first, plan->step, type);
    Interval before_first = first, after_first = first;

    plan->may_start_at_edge =
        shortfall && plan->tests_first && !shift_range(&before_first, -direction, type);
    plan->may_start_beyond = plan->relation == OP_EQ &&
                             (direction > 0 ? tested.high > limit.low : tested.low < limit.high);
    bool body_rules_out =
        shift_range(&final, plan->offset, type) && shift_range(&final, plan->step, type);
    bool bounds_rule_out = shift_range(&limit, plan->step - shortfall * direction, type) &&
                           (plan->tests_first || shift_range(&after_first, plan->step, type));
    plan->may_wrap = !body_rules_out && !bounds_rule_out;
}

static bool can_afford_fallback(const Op *loop)
{
    size_t size = 0;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_CALL || op->opcode == OP_SERVICE || ++size > GUARDED_SIZE_LIMIT)
            return false;
    return op_routine(loop) && spend_growth(op_routine(loop), size);
}

/* One short of the limit is kept from wrapping. It is wrong only for a counter that starts at the
 * edge of its type. A loop that tests last runs at least once. */
static Value *simple_last(Simplifier *simplifier, const Plan *plan, Value *first)
{
    int64_t direction = plan->step > 0 ? 1 : -1;
    Opcode further = direction > 0 ? OP_MAX : OP_MIN;
    Value *last = plan->limit;
    if (plan->relation != OP_LT) {
        last = simple_with_integer(simplifier, plan->loop, further, last,
                                   edge(last->type, -direction) + direction);
        last = simple_with_integer(simplifier, plan->loop, OP_SUB, last, direction);
    }
    return plan->tests_first ? last : simple_binary(simplifier, plan->loop, further, last, first);
}

static Value *build_not_beyond(Builder *builder, const Plan *plan, Value *value, Value *limit)
{
    return plan->step > 0 ? build_binary(builder, OP_LE, value, limit)
                          : build_binary(builder, OP_LE, limit, value);
}

/* NULL if nothing is left to test. */
static Value *build_guard(const Plan *plan, Value *first, Value *last)
{
    Builder builder = builder_before(plan->loop);
    Type type = first->type;
    Value *guard = NULL;
    if (plan->may_start_at_edge)
        guard = build_with_integer(&builder, OP_NE, first, edge(type, -plan->step));
    if (plan->may_start_beyond) {
        Value *tested =
            plan->tests_first ? first : build_with_integer(&builder, OP_ADD, first, plan->step);
        guard = build_conjunction(&builder, guard,
                                  build_not_beyond(&builder, plan, tested, plan->limit));
    }
    if (plan->may_miss) {
        Value *span = plan->step > 0 ? build_binary(&builder, OP_SUB, plan->limit, first)
                                     : build_binary(&builder, OP_SUB, first, plan->limit);
        Value *excess = build_with_integer(&builder, OP_UREM, span, llabs(plan->step));
        guard = build_conjunction(&builder, guard, build_with_integer(&builder, OP_EQ, excess, 0));
    }
    if (plan->may_wrap) {
        Value *safe = constant_integer(builder.module, type, edge(type, plan->step) - plan->step);
        guard = build_conjunction(&builder, guard, build_not_beyond(&builder, plan, last, safe));
    }
    return guard;
}

/* For a loop with a stride. Gives the number of its last iteration, and returns the guard. */
static Value *build_numbering(const Plan *plan, Value **last)
{
    Builder builder = builder_before(plan->loop);
    bool ascends = plan->step > 0;
    Value *start = loop_initial(plan->loop, plan->carried), *limit = plan->limit;
    Value *low = ascends ? start : limit, *high = ascends ? limit : start;
    Value *zero = constant_zero(builder.module, start->type);
    Value *stride = build_linear(&builder, &plan->stride);
    Value *size = ascends ? stride : build_unary(&builder, OP_NEG, stride);

    Value *runs = build_binary(&builder, plan->relation == OP_LT ? OP_LE : OP_LT, low, high);
    Value *span = build_with_integer(&builder, OP_SUB, build_binary(&builder, OP_SUB, high, low),
                                     plan->relation != OP_LT);
    span = build_select(&builder, runs, span, zero);
    *last = build_select(&builder, runs, build_binary(&builder, OP_UDIV, span, size),
                         constant_integer(builder.module, start->type, -1));

    Value *end = constant_integer(builder.module, start->type, edge(start->type, plan->step));
    Value *safe = build_binary(&builder, OP_SUB, end, stride);
    Value *guard = build_binary(&builder, OP_LT, zero, size);
    guard = build_conjunction(&builder, guard, build_binary(&builder, OP_LE, zero, span));
    return build_conjunction(&builder, guard, build_not_beyond(&builder, plan, limit, safe));
}

/* What a value of the body is in the last iteration. The loop carries it from now on. */
static Value *carry_out(Op *loop, Value *value, const char *name)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (loop_next(loop, i) == value)
            return op_result(loop, i);
    loop_add_carried(loop, constant_zero(loop->module, value->type))->name = name;
    op_add_operand(loop_body(loop)->last, value);
    LIST_LAST(&loop->results)->name = name;
    return LIST_LAST(&loop->results);
}

/* The `for` still carries the counter, for its final value. */
static Op *build_counted_loop(Builder *builder, Cloner *cloner, const Plan *plan, Value *first,
                              Value *last)
{
    const Op *loop = plan->loop;
    Op *counted = build_for(builder, first, last, plan->stride.count ? 1 : plan->step);
    counted->flags = loop->flags;
    counted->origins = loop->origins;
    Builder inside = builder_at_end(loop_body(counted), loop->location);
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *carried = loop_add_carried(counted, loop_initial(loop, i));
        carried->name = op_result(counted, i)->name = loop_carried(loop, i)->name;
        cloner_substitute(cloner, loop_carried(loop, i), carried);
    }
    if (plan->stride.count == 0) {
        Value *counter = build_with_integer(&inside, OP_SUB, loop_index(counted), plan->offset);
        counter->name = loop_index(counted)->name = loop_carried(loop, plan->carried)->name;
        cloner_substitute(cloner, loop_carried(loop, plan->carried), counter);
    }
    FOR_EACH_OP(op, loop_body(loop))
        if (op != plan->test)
            clone_op(&inside, cloner, op);
    return counted;
}

/* What the exit would have passed. A test that comes first is computed once more, from the final
 * values. What one that comes last passes is carried out of the loop. */
static ValueList build_results(Builder *builder, Cloner *cloner, const Plan *plan, Op *counted)
{
    if (plan->tests_first) {
        for (size_t i = 0; i < loop_carried_count(plan->loop); i++)
            cloner_substitute(cloner, loop_carried(plan->loop, i), op_result(counted, i));
        for (const Op *op = loop_body(plan->loop)->first; op != plan->test; op = op->next)
            clone_op(builder, cloner, op);
    }
    ValueList results = {0};
    const Op *exit = op_region(plan->test, 0)->last;
    for (size_t i = 0; i < exit->operands.count; i++) {
        Value *result = cloned_value(cloner, op_operand(exit, i));
        if (!plan->tests_first)
            result = carry_out(counted, result, op_result(plan->loop, i)->name);
        LIST_PUSH(cloner->arena, &results, result);
    }
    return results;
}

static void rewrite(Simplifier *simplifier, const Plan *plan)
{
    Op *loop = plan->loop;
    Value *first, *last, *guard;
    if (plan->stride.count) {
        first = constant_zero(loop->module, plan->limit->type);
        guard = build_numbering(plan, &last);
    } else {
        first = simple_with_integer(simplifier, loop, OP_ADD, loop_initial(loop, plan->carried),
                                    plan->offset);
        last = simple_last(simplifier, plan, first);
        guard = build_guard(plan, first, last);
    }
    Builder builder =
        guard ? builder_at_end(op_region(wrap_as_alternative(loop, guard), 0), loop->location)
              : builder_before(loop);
    Cloner cloner = {.arena = simplifier->arena};
    Op *counted = build_counted_loop(&builder, &cloner, plan, first, last);
    ValueList results = build_results(&builder, &cloner, plan, counted);
    if (guard) {
        build_yield(&builder, results.items, results.count);
        flag_nest(loop, LOOP_FALLBACK);
    } else {
        replace_results(loop, results.items);
        op_erase(loop);
    }
    remark_applied(simplifier->context, counted, "turned into a counted loop");
    simplifier->changed = true;
}

void convert_counting_loop(Simplifier *simplifier, Op *loop, const Interval *final_ranges)
{
    Plan plan = {.loop = loop};
    if ((loop->flags & LOOP_FALLBACK) || !find_counting(simplifier, &plan))
        return;
    plan_guard(simplifier, &plan, final_ranges[plan.carried]);
    bool is_guarded = plan.stride.count || plan.may_start_at_edge || plan.may_start_beyond ||
                      plan.may_wrap || plan.may_miss;
    if (!is_guarded || can_afford_fallback(loop))
        rewrite(simplifier, &plan);
}
