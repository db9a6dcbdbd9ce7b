/* In lockstep a block goes on until its longest loop has ended, and most lanes sit idle. So where
 * the lengths differ, each iteration becomes an environment of its own, a *step*:
 *
 *     f(x) {                               f(x) { head; s = s0 + step(x, a); tail }
 *         head
 *         s = for i = a to b        =>     step(x, i) {
 *             carrying (s = s0) {              yield B(i) + (if i <> b { step(x, i + 1) }) }
 *             yield s + B(i) }
 *         tail }
 *
 * That regroups the terms, so the sum must be exact. Any other `for` goes backward, which keeps its
 * order:
 *
 *     f(x) { head; s = step(x, b); tail }
 *     step(x, i) { yield B(if i <> a { step(x, i - 1) } else { s0 }, i) }
 *
 * The calls of `f` in B are replaced by its new body, so `step` calls only itself. Legal when the
 * recursion writes no memory.
 */
#include "phase2/breadth_first/steps.h"

#include "analyses/exits.h"
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

static size_t result_count(const Steps *steps)
{
    return steps->goes_forward ? steps->sums.count : steps->loop->results.count;
}

/* The loop's result for which one of the step stands. */
static size_t result_in_loop(const Steps *steps, size_t result)
{
    return steps->goes_forward ? steps->sums.items[result].result : result;
}

static Value *empty_sum(const Steps *steps, size_t sum)
{
    const LoopSum *own = &steps->sums.items[sum];
    return combiner_identity(steps->loop->module, own->combiner,
                             op_result(steps->loop, own->result)->type);
}

static void add_parameter(Routine *routine, const Value *model)
{
    routine_add_parameter(routine, model->name ? model->name : "value", model->type, model->shape);
}

static Routine *declare_step(const Steps *steps, const char *suffix)
{
    Routine *routine = create_companion(steps->source, suffix);
    const Op *loop = steps->loop;
    for (size_t i = 0; i < steps->inputs.count; i++)
        add_parameter(routine, steps->inputs.items[i]);
    for (size_t i = 0; i < steps->state.count; i++)
        add_parameter(routine, loop_carried(loop, steps->state.items[i]));
    if (loop->opcode == OP_FOR)
        add_parameter(routine, loop_index(loop));
    for (size_t i = 0; i < result_count(steps); i++)
        routine_add_result(routine, op_result(loop, result_in_loop(steps, i))->type);
    return routine;
}

/* Code that is being copied from the source, and the routine that its calls for steps go to. */
typedef struct {
    const Steps *steps;
    Cloner cloner;
    const Routine *callee;
} Copy;

/* Copies, of the ops before `next`, those that follow from the inputs. */
static void compute_again(Builder *builder, Cloner *cloner, const Op *next)
{
    if (op_owner(next))
        compute_again(builder, cloner, op_owner(next));
    for (const Op *op = next->parent->first; op != next; op = op->next) {
        bool follows = op->results.count == 1 && is_computed_again(op_result(op, 0));
        for (size_t i = 0; follows && i < op->operands.count; i++) {
            const Value *operand = op_operand(op, i);
            bool is_own =
                operand->kind == VALUE_RESULT || parameter_routine(operand) == op_routine(op);
            follows = !is_own || map_get(&cloner->copies, operand);
        }
        if (follows)
            clone_op(builder, cloner, op);
    }
}

/* Gives the inputs and the carried values what they are at the start of a step. */
static Copy begin_step(const Steps *steps, Builder *builder, const Routine *routine)
{
    Copy copy = {steps, {.arena = steps->source->arena}, routine};
    Value *const *parameter = routine->body->arguments.items;
    const Op *loop = steps->loop;
    for (size_t i = 0; i < steps->inputs.count; i++)
        cloner_substitute(&copy.cloner, steps->inputs.items[i], *parameter++);
    for (size_t i = 0; i < steps->state.count; i++)
        cloner_substitute(&copy.cloner, loop_carried(loop, steps->state.items[i]), *parameter++);
    if (loop->opcode == OP_FOR)
        cloner_substitute(&copy.cloner, loop_index(loop), *parameter);
    for (size_t i = 0; i < steps->sums.count; i++)
        cloner_substitute(&copy.cloner, loop_carried(loop, steps->sums.items[i].carried),
                          empty_sum(steps, i));
    compute_again(builder, &copy.cloner, loop);
    return copy;
}

static Value *copied_face(const Copy *copy, Face *face, size_t carried)
{
    return cloned_value(&copy->cloner, face(copy->steps->loop, carried));
}

/* Calls a step if `runs`, with the state that `face` gives; the index is NULL in a `while`. Returns
 * the results, to which `face` adds the sums so far. */
static Value **build_step_call(const Copy *copy, Builder *builder, Face *face, Value *index,
                               Value *runs)
{
    const Steps *steps = copy->steps;
    Op *branch = build_if(builder, runs);
    Builder arm = builder_at_end(op_region(branch, 0), builder->location);
    Op *call = build_call(&arm, copy->callee->value, NULL, 0);
    for (size_t i = 0; i < steps->inputs.count; i++)
        op_add_operand(call, cloned_value(&copy->cloner, steps->inputs.items[i]));
    for (size_t i = 0; i < steps->state.count; i++)
        op_add_operand(call, copied_face(copy, face, steps->state.items[i]));
    if (index)
        op_add_operand(call, index);
    build_yield(&arm, call->results.items, call->results.count);

    arm = builder_at_end(op_region(branch, 1), builder->location);
    Op *otherwise = build_yield(&arm, NULL, 0);
    Value **results = NEW_ARRAY(steps->source->arena, Value *, call->results.count);
    for (size_t i = 0; i < call->results.count; i++) {
        op_add_operand(otherwise, steps->goes_forward ? empty_sum(steps, i)
                                                      : copied_face(copy, loop_initial, i));
        results[i] = op_add_result(branch, op_result(call, i)->type, NULL);
    }
    for (size_t i = 0; i < steps->sums.count; i++) {
        const LoopSum *sum = &steps->sums.items[i];
        results[i] =
            build_binary(builder, sum->combiner, copied_face(copy, face, sum->carried), results[i]);
    }
    return results;
}

static Value **build_first_step(const Copy *copy, Op *loop)
{
    Builder builder = builder_before(loop);
    if (loop->opcode == OP_WHILE)
        return build_step_call(copy, &builder, loop_initial, NULL,
                               constant_mask(loop->module, true));
    return build_step_call(copy, &builder, loop_initial,
                           copy->steps->goes_forward ? loop_first(loop) : loop_last(loop),
                           build_runs_at_all(&builder, loop));
}

/* The neighbouring step in the direction of the steps, if there is one. */
static Value **build_next_step(const Copy *copy, Builder *builder)
{
    const Op *loop = copy->steps->loop;
    if (loop->opcode == OP_WHILE)
        return build_step_call(copy, builder, loop_next, NULL, constant_mask(loop->module, true));
    bool goes_forward = copy->steps->goes_forward;
    Value *index = cloned_value(&copy->cloner, loop_index(loop));
    Value *end = cloned_value(&copy->cloner, goes_forward ? loop_last(loop) : loop_first(loop));
    Value *next =
        build_with_integer(builder, goes_forward ? OP_ADD : OP_SUB, index, loop_step(loop));
    return build_step_call(copy, builder, loop_next, next,
                           build_binary(builder, OP_NE, index, end));
}

/* The source's body, with a call in place of its loop. Returns its results. */
static Value **build_stepping_body(const Steps *steps, Builder *builder, const Routine *callee,
                                   Value *const *arguments)
{
    Copy copy = {steps, .callee = callee};
    Value **results = copy_normal_body(steps->source, builder, &copy.cloner, arguments);
    Op *loop = map_get(&copy.cloner.copies, steps->loop);
    Value **given = build_first_step(&copy, loop);
    for (size_t i = 0; i < result_count(steps); i++) {
        Value *old = op_result(loop, result_in_loop(steps, i));
        value_replace_uses(old, given[i]);
        for (size_t j = 0; j < steps->source->routine->results.count; j++)
            results[j] = results[j] == old ? given[i] : results[j];
    }
    op_erase(loop);
    return results;
}

/* Turns an exit test into a branch that ends the region, and goes on in its second arm. */
static void branch_at_exit(const Copy *copy, Builder *builder, const Op *test)
{
    const Op *exit = op_region(test, 0)->first;
    Op *branch = build_if(builder, cloned_value(&copy->cloner, op_operand(test, 0)));
    Builder arm = builder_at_end(op_region(branch, 0), test->location);
    Op *yield = build_yield(&arm, NULL, 0);
    for (size_t i = 0; i < result_count(copy->steps); i++) {
        Value *sum = cloned_value(&copy->cloner, op_operand(exit, result_in_loop(copy->steps, i)));
        op_add_operand(yield, sum);
        op_add_result(branch, sum->type, NULL);
    }
    build_yield(builder, branch->results.items, branch->results.count);
    *builder = builder_at_end(op_region(branch, 1), test->location);
}

static void build_forward_step(Copy *copy, Builder *builder)
{
    const Region *body = loop_body(copy->steps->loop);
    for (const Op *op = body->first; op != body->last; op = op->next) {
        if (is_exit_test(op))
            branch_at_exit(copy, builder, op);
        else
            clone_op(builder, &copy->cloner, op);
    }
    build_yield(builder, build_next_step(copy, builder), result_count(copy->steps));
}

static void build_backward_step(Copy *copy, Builder *builder)
{
    const Op *loop = copy->steps->loop;
    Value **earlier = build_next_step(copy, builder);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        cloner_substitute(&copy->cloner, loop_carried(loop, i), earlier[i]);
    clone_contents(builder, &copy->cloner, loop_body(loop));
    clone_op(builder, &copy->cloner, loop_body(loop)->last);
}

static void expand_source_calls(const Steps *steps, const Routine *step)
{
    Arena *arena = steps->source->arena;
    OpList calls = find_calls_of(arena, step->body, steps->source->routine);
    for (size_t i = 0; i < calls.count; i++) {
        Op *call = calls.items[i];
        Builder builder = builder_before(call);
        replace_results(call,
                        build_stepping_body(steps, &builder, step, call_arguments(arena, call)));
        op_erase(call);
    }
}

bool build_steps(Steps *steps)
{
    const NormalForm *source = steps->source;
    NormalForm *form = &steps->form;
    *form = (NormalForm){source->context, source->arena, source->recursion,
                         .routine = declare_step(steps, "_step")};
    Builder builder = builder_at_end(form->routine->body, steps->loop->location);
    Copy copy = begin_step(steps, &builder, form->routine);
    (steps->goes_forward ? build_forward_step : build_backward_step)(&copy, &builder);
    expand_source_calls(steps, form->routine);
    analyses_forget(form->context->analyses);
    tidy_routine(form, form->routine);
    if (!region_yields(form->routine->body))
        return false;

    form->folds = NEW_ARRAY(form->arena, Fold, result_count(steps));
    for (size_t i = 0; i < result_count(steps); i++) {
        LIST_PUSH(form->arena, &form->result_names, "total");
        form->folds[i] = find_fold(form->arena, form->routine, i);
    }
    return true;
}

/* Steps that called each other would take stack in proportion to the length of the loop. */
static const Routine *build_steps_in_sequence(const Steps *steps)
{
    Routine *routine = declare_step(steps, "_loop");
    Builder builder = builder_at_end(routine->body, steps->loop->location);
    Copy copy = begin_step(steps, &builder, routine);
    Value **carried = NEW_ARRAY(steps->source->arena, Value *, loop_carried_count(steps->loop));
    for (size_t i = 0; i < loop_carried_count(steps->loop); i++)
        carried[i] = copied_face(&copy, steps->goes_forward ? loop_carried : loop_initial, i);

    Op *loop = clone_op(&builder, &copy.cloner, steps->loop);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        loop_set_initial(loop, i, carried[i]);
    if (loop->opcode == OP_FOR)
        op_set_operand(loop, !steps->goes_forward, LIST_LAST(&routine->body->arguments));
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < result_count(steps); i++)
        op_add_operand(yield, op_result(loop, result_in_loop(steps, i)));
    return routine;
}

Routine *connect_steps(const Steps *steps, const Routine *start)
{
    value_replace_uses(steps->form.routine->value, build_steps_in_sequence(steps)->value);
    Routine *entry = create_twin(steps->source, "_start");
    Builder builder = builder_at_end(entry->body, entry->location);
    build_yield(&builder, build_stepping_body(steps, &builder, start, entry->body->arguments.items),
                entry->results.count);
    return entry;
}
