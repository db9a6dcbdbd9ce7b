/* State and copied references become values that pass in and out of each call. That ties each call
 * to the one before. The tie is cut where the incoming value is not read, as with a result through
 * a var parameter, or is only added to:
 *
 *     sum1 = call walk(n, sum0)    =>    sum1 = sum0 + call walk(n)
 */
#include "analyses/recursion/calls.h"
#include "phase2/breadth_first/normal_form.h"

OpList normal_calls(const NormalForm *form)
{
    OpList calls = find_calls_of(form->arena, form->routine->body, form->routine);
    for (size_t i = 0; i < form->entries.count; i++) {
        OpList own = find_calls_of(form->arena, form->entries.items[i]->body, form->routine);
        LIST_PUSH(form->arena, &calls, own.items[0]);
    }
    return calls;
}

void remove_normal_parameter(NormalForm *form, const Value *parameter)
{
    size_t kept = 0;
    for (size_t i = 0; i < form->threads.count; i++)
        if (form->threads.items[i].parameter != parameter)
            form->threads.items[kept++] = form->threads.items[i];
    form->threads.count = kept;

    OpList calls = normal_calls(form);
    for (size_t i = 0; i < calls.count; i++)
        op_remove_operand(calls.items[i], 1 + parameter->position);
    region_remove_argument(form->routine->body, parameter->position);
}

/* Gives the routine a variable in place of a reference that comes from outside. */
static Value *make_local(const NormalForm *form, const Value *outer)
{
    Routine *routine = form->routine;
    Value *local = variable_create(routine->module, routine, outer->name, outer->shape)->reference;
    FOR_EACH_NESTED_OP(op, routine->body)
        for (size_t i = 0; i < op->operands.count; i++)
            if (op_operand(op, i) == outer)
                op_set_operand(op, i, local);
    return local;
}

static void receive_leaves(NormalForm *form, Value *local, bool is_written)
{
    Routine *routine = form->routine;
    Builder start = builder_before(routine->body->first), end = builder_before(routine->body->last);
    for (size_t i = 0; i < leaf_count(local->shape); i++) {
        Value *leaf = build_leaf(&start, local, i);
        Value *parameter = routine_add_parameter(routine, local->name, leaf->shape->type, NULL);
        build_store(&start, leaf, parameter);
        if (!is_written)
            continue;
        LIST_PUSH(form->arena, &form->threads, ((Thread){parameter, routine->results.count}));
        LIST_PUSH(form->arena, &form->result_names, local->name);
        routine_add_result(routine, parameter->type);
        op_add_operand(routine->body->last, build_load(&end, leaf));
    }
}

static void pass_leaves(Op *call, Value *place, const char *name, bool is_written)
{
    Builder before = builder_before(call), after = builder_after(call);
    for (size_t i = 0; i < leaf_count(place->shape); i++) {
        Value *leaf = build_leaf(&before, place, i);
        op_add_operand(call, build_load(&before, leaf));
        if (!is_written)
            continue;
        Value *result = op_add_result(call, leaf->shape->type, NULL);
        result->name = name;
        build_store(&after, leaf, result);
    }
}

/* `outer` is a parameter of the routine, or else a variable that all calls share. */
static void pass_as_values(NormalForm *form, Value *outer, bool is_written)
{
    Value *local = make_local(form, outer);
    bool is_parameter = parameter_routine(outer) == form->routine;
    receive_leaves(form, local, is_written);
    OpList calls = normal_calls(form);
    for (size_t i = 0; i < calls.count; i++) {
        Op *call = calls.items[i];
        Value *shared = op_routine(call) == form->routine ? local : outer;
        pass_leaves(call, is_parameter ? op_operand(call, 1 + outer->position) : shared,
                    outer->name, is_written);
    }
    if (is_parameter)
        remove_normal_parameter(form, outer);
}

void pass_state_as_values(NormalForm *form)
{
    const Recursion *recursion = form->recursion;
    const Routine *routine = form->routine;

    /* A function may hand an accumulator through its calls by itself. */
    for (size_t i = 0; routine->results.count == 1 && i < recursion->formals.count; i++)
        if (region_argument(routine->body, i)->type == routine->results.items[0])
            LIST_PUSH(form->arena, &form->threads,
                      ((Thread){region_argument(routine->body, i), 0}));

    for (size_t i = recursion->formals.count; i-- > 0;)
        if (recursion->formals.items[i]->is_copied)
            pass_as_values(form, region_argument(routine->body, i),
                           recursion->formals.items[i]->is_written);
    for (size_t i = 0; i < recursion->state.count; i++)
        pass_as_values(form, recursion->state.items[i], true);
}

/* ---- Parameters that nothing reads ---- */

static bool is_read(const Routine *routine, const Value *parameter, const bool *read)
{
    FOR_EACH_USE(use, parameter)
        if (!op_calls(use->user, routine) || read[use_position(use) - 1])
            return true;
    return false;
}

static bool remove_unread_parameters(NormalForm *form)
{
    const ValueList *parameters = &form->routine->body->arguments;
    size_t count = parameters->count;
    bool *read = NEW_ARRAY(form->arena, bool, count);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < count; i++)
            if (!read[i] && is_read(form->routine, parameters->items[i], read))
                read[i] = changed = true;
    }
    for (size_t i = count; i-- > 0;) {
        Value *parameter = parameters->items[i];
        if (read[i] || parameter->type == TYPE_REFERENCE)
            continue;
        value_replace_uses(parameter, constant_zero(form->routine->module, parameter->type));
        remove_normal_parameter(form, parameter);
    }
    return parameters->count < count;
}

static bool untie_next_accumulator(NormalForm *form)
{
    Accumulator accumulator;
    for (size_t i = 0; i < form->threads.count; i++) {
        if (find_accumulator(form->arena, &form->threads, form->threads.items[i], &accumulator)) {
            untie_accumulator(form, &accumulator);
            return true;
        }
    }
    return false;
}

void untie_calls(NormalForm *form)
{
    while (form->routine->body->last->opcode == OP_YIELD) {
        bool changed = remove_unread_parameters(form);
        while (untie_next_accumulator(form))
            changed = true;
        if (!changed)
            return;
        tidy_routine(form, form->routine);
    }
}
