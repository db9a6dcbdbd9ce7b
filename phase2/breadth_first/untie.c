/* Each call begins an accumulator afresh, and its caller combines what that gives with what it
 * held. The combination is associative and keeps the order of the calls, so ties end as in
 * sequence. */
#include "analyses/exits.h"
#include "ir/loop.h"
#include "phase2/breadth_first/normal_form.h"
#include "phase2/rewrite.h"

/* Where ties win, a candidate that equals the identity counts, so the routine must also tell
 * whether it had any. That flag takes the same way through the code as a companion of the choice.
 */
typedef struct {
    const NormalForm *form;
    const Accumulator *choice;
    Exits exits;
    Map flags; /* of the companion's values */
} Flagger;

static Value *flag_of(Flagger *flagger, const Value *companion);

static Value *note_flag(Flagger *flagger, const Value *companion, Value *flag)
{
    map_put(flagger->form->arena, &flagger->flags, companion, flag);
    return flag;
}

static void flag_loop(Flagger *flagger, Op *loop, size_t carried)
{
    Value *none = constant_mask(loop->module, false);
    size_t added = loop_carried_count(loop);
    note_flag(flagger, loop_carried(loop, carried), loop_add_carried(loop, none));
    if (loop->opcode == OP_FOR)
        note_flag(flagger, op_result(loop, carried), op_result(loop, added));
    if (region_yields(loop_body(loop))) {
        op_add_operand(loop_body(loop)->last, none);
        op_set_operand(loop_body(loop)->last, added, flag_of(flagger, loop_next(loop, carried)));
    }
    loop_set_initial(loop, added, flag_of(flagger, loop_initial(loop, carried)));
}

static bool takes_candidate(const Flagger *flagger, const Op *op)
{
    return (op->opcode == OP_SELECT || op->opcode == OP_IF) &&
           map_get(&flagger->choice->improvements, op_operand(op, 0));
}

static void flag_join(Flagger *flagger, Op *op, const Value *companion)
{
    const Value *flag = note_flag(flagger, companion, op_add_result(op, TYPE_MASK, NULL));
    OpList sources = result_sources(&flagger->exits, op);
    for (size_t i = 0; i < sources.count; i++)
        op_add_operand(sources.items[i], constant_mask(op->module, true));
    for (size_t i = takes_candidate(flagger, op); i < sources.count; i++)
        op_set_operand(sources.items[i], flag->position,
                       flag_of(flagger, op_operand(sources.items[i], companion->position)));
}

static Value *build_flag_after(Flagger *flagger, Op *op)
{
    if (op->opcode == OP_CALL) {
        const Value *parameter = LIST_LAST(&flagger->choice->threads).parameter;
        Value *before = flag_of(flagger, op_operand(op, 1 + parameter->position));
        Builder builder = builder_after(op);
        return build_binary(&builder, OP_OR, before, LIST_LAST(&op->results));
    }
    Value *if_true = takes_candidate(flagger, op) ? constant_mask(op->module, true)
                                                  : flag_of(flagger, op_operand(op, 1));
    Value *if_false = flag_of(flagger, op_operand(op, 2));
    Builder builder = builder_after(op);
    return build_select(&builder, op_operand(op, 0), if_true, if_false);
}

static Value *flag_of(Flagger *flagger, const Value *companion)
{
    if (parameter_routine(companion))
        return constant_mask(flagger->form->routine->module, false);
    if (map_get(&flagger->flags, companion))
        return map_get(&flagger->flags, companion);
    Op *op = companion->kind == VALUE_RESULT ? companion->op : companion->region->owner;
    if (companion->kind == VALUE_ARGUMENT)
        flag_loop(flagger, op, companion->position - loop_is_counted(op));
    else if (op->opcode == OP_FOR)
        flag_loop(flagger, op, companion->position);
    else if (op->regions.count)
        flag_join(flagger, op, companion);
    else
        note_flag(flagger, companion, build_flag_after(flagger, op));
    return map_get(&flagger->flags, companion);
}

static bool needs_flag(const Accumulator *accumulator)
{
    return accumulator->ties_win && accumulator->threads.count > 1;
}

/* The flag becomes the last result. */
static void add_flag(NormalForm *form, const Accumulator *choice, const OpList *calls)
{
    Routine *routine = form->routine;
    for (size_t i = 0; i < calls->count; i++)
        op_add_result(calls->items[i], TYPE_MASK, NULL);
    Flagger flagger = {form, choice, find_exits(form->arena, routine->body), {0}};
    Op *end = routine->body->last;
    op_add_operand(end, flag_of(&flagger, op_operand(end, LIST_LAST(&choice->threads).result)));
    routine_add_result(routine, TYPE_MASK);
    LIST_PUSH(form->arena, &form->result_names, "chosen");
}

/* Whether what a call has found replaces what was held before it. */
static Value *build_improves(Builder *builder, const Accumulator *choice, Value *held, Value *found)
{
    Opcode test = choice->ties_win ? OP_LE : OP_LT;
    return choice->combiner == OP_MIN ? build_binary(builder, test, found, held)
                                      : build_binary(builder, test, held, found);
}

static void combine_after_call(Op *call, const Accumulator *accumulator)
{
    size_t count = accumulator->threads.count;
    Builder builder = builder_after(call);
    Value *is_better = NULL, *replaces = NULL;
    for (size_t i = 0; i < count; i++) {
        Thread thread = accumulator->threads.items[i];
        Value *held = op_operand(call, 1 + thread.parameter->position);
        Value *found = op_result(call, thread.result);
        if (accumulator->is_choice && i == 0) {
            is_better = build_improves(&builder, accumulator, held, found);
            replaces = build_conjunction(
                &builder, is_better, needs_flag(accumulator) ? LIST_LAST(&call->results) : NULL);
        }
        Value *combined = replaces ? build_select(&builder, replaces, found, held)
                                   : build_binary(&builder, accumulator->combiner, held, found);
        for (Use *use = found->uses, *next; use; use = next) {
            next = use->next;
            if (use->user != combined->op && !(is_better && use->user == is_better->op))
                use_set(use, combined);
        }
    }
}

void untie_accumulator(NormalForm *form, const Accumulator *accumulator)
{
    Module *module = form->routine->module;
    OpList calls = normal_calls(form);
    if (needs_flag(accumulator))
        add_flag(form, accumulator, &calls);
    for (size_t i = 0; i < calls.count; i++)
        combine_after_call(calls.items[i], accumulator);
    for (size_t i = 0; i < accumulator->threads.count; i++) {
        Value *parameter = accumulator->threads.items[i].parameter;
        value_replace_uses(
            parameter, i == 0 ? combiner_identity(module, accumulator->combiner, parameter->type)
                              : constant_zero(module, parameter->type));
        remove_normal_parameter(form, parameter);
    }
}
