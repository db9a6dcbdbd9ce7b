/* Most calls in a tree are leaves. Where a cheap test tells them, the caller runs them in its own
 * lane, and they are never stored.
 *
 *     r = call fib(n - 1)    =>    r = if n - 1 < 2 { n - 1 } else { call fib(n - 1) }
 */
#include "analyses/effects.h"
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/breadth_first/flat_form.h"
#include "phase2/rewrite.h"

/* In ops. The test runs twice for an inner call, and the rest at each call site, in all lanes. */
enum { TEST_LIMIT = 14, BASE_LIMIT = 48 };

typedef struct {
    const NormalForm *form;
    const Effects *effects;
    size_t test_size, base_size;
    bool is_possible;
} Screen;

static void measure_op(Screen *screen, const Op *op, size_t *size)
{
    *size += !op_has(op, TRAIT_ADDRESS | TRAIT_TERMINATOR);
    if (op->opcode == OP_LOAD)
        screen->is_possible &= !places_may_overlap(screen->form->context->analyses,
                                                   &screen->effects->writes, op_operand(op, 0));
    else if (op->opcode != OP_IF && op->opcode != OP_SWITCH)
        screen->is_possible &=
            op_has(op, TRAIT_PURE | TRAIT_CHECK | TRAIT_TERMINATOR) && !op_has(op, TRAIT_LIBRARY);
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            measure_op(screen, inner, size);
}

/* Adds what the region around `arm` does besides that. */
static void measure_around(Screen *screen, const Region *arm)
{
    const Op *branch = arm->owner;
    size_t *size = &screen->test_size;
    FOR_EACH_OP(op, branch->parent) {
        if (op == branch)
            size = &screen->base_size;
        else
            measure_op(screen, op, size);
    }
    for (size_t i = 0; i < branch->regions.count; i++)
        for (const Op *op = op_region(branch, i)->first; op && i != arm->position; op = op->next)
            measure_op(screen, op, size);
}

static bool differs_between_calls(const Routine *routine, const Value *value, int depth)
{
    enum { DEPTH_LIMIT = 4 };
    if (value->kind != VALUE_RESULT)
        return parameter_routine(value) == routine && !is_passed_on(value);
    bool differs = false;
    for (size_t i = 0; depth < DEPTH_LIMIT && i < value->op->operands.count; i++)
        differs |= differs_between_calls(routine, op_operand(value->op, i), depth + 1);
    return differs;
}

void expose_empty_loop(Arena *arena, const Routine *routine)
{
    const Region *region = routine->body;
    while (calling_arm(region, routine))
        region = calling_arm(region, routine);
    OpList calling = {0};
    FOR_EACH_OP(op, region)
        if (op_holds_call(op, routine))
            LIST_PUSH(arena, &calling, op);
    Op *loop = calling.count == 1 && calling.items[0]->opcode == OP_FOR ? calling.items[0] : NULL;
    if (!loop || !(differs_between_calls(routine, loop_first(loop), 0) ||
                   differs_between_calls(routine, loop_last(loop), 0)))
        return;

    Builder builder = builder_before(loop);
    Value *is_empty = build_unary(&builder, OP_NOT, build_runs_at_all(&builder, loop));
    builder = builder_at_end(op_region(wrap_as_alternative(loop, is_empty), 0), loop->location);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        op_add_operand(yield, loop_initial(loop, i));
}

const Region *find_inner_region(const NormalForm *form)
{
    const Routine *routine = form->routine;
    Screen screen = {form, routine_effects(form->context->analyses, routine), .is_possible = true};
    const Region *inner = NULL;
    for (const Region *arm = calling_arm(routine->body, routine); arm;
         arm = calling_arm(arm, routine)) {
        measure_around(&screen, arm);
        if (!screen.is_possible || screen.test_size > TEST_LIMIT || screen.base_size > BASE_LIMIT)
            break;
        inner = arm;
    }
    return inner;
}

static Region *copied_region(const Cloner *cloner, const Region *original)
{
    const Op *owner = map_get(&cloner->copies, original->owner);
    return op_region(owner, original->position);
}

/* Whether what the inner region yields is the routine's result, with nothing more to be done. */
static bool ends_routine(const Region *arm)
{
    for (; arm->owner; arm = arm->owner->parent) {
        const Op *end = arm->owner->next;
        if (end->opcode != OP_YIELD || end->operands.count != arm->owner->results.count)
            return false;
        for (size_t i = 0; i < end->operands.count; i++)
            if (op_operand(end, i) != op_result(arm->owner, i))
                return false;
    }
    return true;
}

/* Returns the cloner that has copied the body. */
static Cloner copy_around_call(const NormalForm *form, const Region *inner, Op *call,
                               Value *const *outputs)
{
    Builder builder = builder_before(call);
    Op *block = build_block(&builder);
    builder = builder_at_end(op_region(block, 0), call->location);
    Cloner cloner;
    size_t count = call->results.count;
    Value **results = copy_normal_body(form, &builder, &cloner, call_arguments(form->arena, call));
    Value **called = NEW_ARRAY(form->arena, Value *, count);
    for (size_t i = 0; i < count; i++) {
        called[i] = op_result(call, i);
        value_replace_uses(called[i], op_add_result(block, called[i]->type, NULL));
        if (!outputs || !form->folds[i].combines)
            continue;
        build_store(&builder, outputs[i], results[i]);
        called[i] = empty_total(form, i);
    }
    build_yield(&builder, results, count);

    Region *arm = copied_region(&cloner, inner);
    region_erase_ops(arm);
    op_detach(call);
    op_insert(call, arm, NULL);
    builder = builder_after(call);
    if (ends_routine(inner))
        build_yield(&builder, called, count);
    else
        build_exit(&builder, block, called, count);
    return cloner;
}

void screen_call(const NormalForm *form, const Region *inner, Op *call, Value *const *outputs)
{
    copy_around_call(form, inner, call, outputs);
}

/* Whether the value of the normal routine is the same for the callee as for the caller. */
static bool is_unchanged(const Op *call, const Value *value)
{
    if (value->kind == VALUE_CONSTANT)
        return true;
    return parameter_routine(value) == call_callee(call) &&
           op_operand(call, 1 + value->position) ==
               region_argument(op_routine(call)->body, value->position);
}

/* The mask has this truth in the caller. Gives it to the copies of the tests that repeat. */
static void repeat_truth(const Cloner *cloner, const Op *call, Value *mask, bool truth)
{
    const Op *op = mask->kind == VALUE_RESULT ? mask->op : NULL;
    if (!op || !op_has(op, TRAIT_PURE) || op->opcode == OP_DISJOINT)
        return;
    bool repeats = true;
    for (size_t i = 0; i < op->operands.count; i++) {
        repeats &= is_unchanged(call, op_operand(op, i));
        if (op->opcode == OP_NOT || op->opcode == (truth ? OP_AND : OP_OR))
            repeat_truth(cloner, call, op_operand(op, i), truth != (op->opcode == OP_NOT));
    }
    if (repeats)
        value_replace_uses(cloned_value(cloner, mask), constant_mask(call->module, truth));
}

void screen_inner_call(const NormalForm *form, const Region *inner, Op *call, Value *const *outputs)
{
    Cloner cloner = copy_around_call(form, inner, call, outputs);
    for (const Region *arm = inner; arm->owner; arm = arm->owner->parent)
        if (arm->owner->opcode == OP_IF)
            repeat_truth(&cloner, call, op_operand(arm->owner, 0), arm->position == 0);
}

void assume_inner_region(const Cloner *cloner, const Region *inner)
{
    for (const Region *arm = inner; arm->owner; arm = arm->owner->parent) {
        Region *copy = copied_region(cloner, arm);
        const Op *yield = move_contents(copy, copy->owner);
        for (size_t i = 0; i < yield->operands.count; i++)
            value_replace_uses(op_result(copy->owner, i), op_operand(yield, i));
        op_erase(copy->owner);
    }
}
