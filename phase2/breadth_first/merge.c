/* Builds the normal form. The members of a mutual recursion become the arms of a `switch` on one
 * more parameter, so that their environments can share a block. */
#include "analyses/recursion/calls.h"
#include "phase2/breadth_first/normal_form.h"

/* Which result of the normal routine stands for one of a member: the n-th of its type. If there is
 * none yet, the number of results. */
static size_t merged_result(const Routine *merged, const Routine *member, size_t result)
{
    Type type = member->results.items[result];
    size_t earlier = 0, position = 0;
    for (size_t i = 0; i < result; i++)
        earlier += member->results.items[i] == type;
    while (position < merged->results.count &&
           (merged->results.items[position] != type || earlier-- > 0))
        position++;
    return position;
}

static void build_heading(NormalForm *form)
{
    const Recursion *recursion = form->recursion;
    Routine *merged = form->routine = create_companion(form, "_scalar");
    for (size_t i = 0; i < recursion->formals.count; i++) {
        const Value *model = recursion->formals.items[i]->model;
        routine_add_parameter(merged, model->name, model->type, model->shape);
    }
    if (recursion->members.count > 1)
        routine_add_parameter(merged, "routine", TYPE_I32, NULL);
    for (size_t i = 0; i < recursion->members.count; i++) {
        const Routine *member = recursion->members.items[i];
        for (size_t j = 0; j < member->results.count; j++) {
            if (merged_result(merged, member, j) < merged->results.count)
                continue;
            routine_add_result(merged, member->results.items[j]);
            LIST_PUSH(form->arena, &form->result_names, member->value->name);
        }
    }
}

/* Replaces a call of a member. A parameter that this member lacks is passed on, or is zero in an
 * entry. */
static void redirect_call(const NormalForm *form, Op *call, size_t member_number)
{
    const Routine *member = call_callee(call);
    const ValueList *parameters = &form->routine->body->arguments;
    bool is_recursive = op_routine(call) == form->routine;
    Value **arguments = NEW_ARRAY(form->arena, Value *, parameters->count);
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->items[i]->type != TYPE_REFERENCE)
            arguments[i] = is_recursive ? parameters->items[i]
                                        : constant_zero(call->module, parameters->items[i]->type);
    for (size_t i = 0; i < member->body->arguments.count; i++)
        arguments[formal_of(form->recursion, region_argument(member->body, i))->position] =
            passed_value(call, i);
    if (form->recursion->members.count > 1)
        arguments[parameters->count - 1] =
            constant_integer(call->module, TYPE_I32, (int64_t)member_number);

    Builder builder = builder_before(call);
    const Op *merged = build_call(&builder, form->routine->value, arguments, parameters->count);
    for (size_t i = 0; i < call->results.count; i++) {
        Value *result = op_result(merged, merged_result(form->routine, member, i));
        result->name = op_result(call, i)->name;
        value_replace_uses(op_result(call, i), result);
    }
    op_erase(call);
}

static void redirect_calls(const NormalForm *form, const Routine *caller)
{
    const RoutineList *members = &form->recursion->members;
    for (size_t i = 0; i < members->count; i++) {
        OpList calls = find_calls_of(form->arena, caller->body, members->items[i]);
        for (size_t j = 0; j < calls.count; j++)
            redirect_call(form, calls.items[j], i);
    }
}

/* Fills the region with the member's body. */
static void merge_member(const NormalForm *form, Region *region, const Routine *member)
{
    Routine *merged = form->routine;
    Cloner cloner = {.arena = form->arena};
    for (size_t i = 0; i < member->variables.count; i++) {
        const Value *own = member->variables.items[i]->reference;
        cloner_substitute(
            &cloner, own,
            variable_create(merged->module, merged, own->name, own->shape)->reference);
    }
    const ValueList *parameters = &member->body->arguments;
    Value **arguments = NEW_ARRAY(form->arena, Value *, parameters->count);
    for (size_t i = 0; i < parameters->count; i++)
        arguments[i] = region_argument(merged->body,
                                       formal_of(form->recursion, parameters->items[i])->position);

    Builder builder = builder_at_end(region, member->body->last->location);
    Value **results = copy_body(&builder, &cloner, member->body, arguments);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < merged->results.count; i++)
        op_add_operand(yield, constant_zero(merged->module, merged->results.items[i]));
    for (size_t i = 0; i < member->results.count; i++)
        op_set_operand(yield, merged_result(merged, member, i), results[i]);
}

static void merge_members(const NormalForm *form)
{
    const RoutineList *members = &form->recursion->members;
    Routine *merged = form->routine;
    if (members->count == 1) {
        merge_member(form, merged->body, members->items[0]);
        return;
    }
    size_t arm_count = members->count - 1;
    Case *cases = NEW_ARRAY(form->arena, Case, arm_count);
    for (size_t i = 0; i < arm_count; i++)
        cases[i] = (Case){(int64_t)i, (int64_t)i, i};
    Builder builder = builder_at_end(merged->body, merged->location);
    Op *choice = build_switch(&builder, LIST_LAST(&merged->body->arguments),
                              (Cases){cases, arm_count}, arm_count);
    for (size_t i = 0; i < members->count; i++)
        merge_member(form, op_region(choice, i), members->items[i]);
    for (size_t i = 0; i < merged->results.count; i++)
        op_add_result(choice, merged->results.items[i], NULL);
    build_yield(&builder, choice->results.items, choice->results.count);
}

static Routine *build_entry(const NormalForm *form, const Routine *member)
{
    Routine *entry =
        routine_create(member->module, member->parent, member->value->name, member->location);
    copy_heading(entry, member);
    Builder builder = builder_at_end(entry->body, member->location);
    const ValueList *parameters = &entry->body->arguments;
    const Op *call = build_call(&builder, member->value, parameters->items, parameters->count);
    build_yield(&builder, call->results.items, call->results.count);
    redirect_calls(form, entry);
    return entry;
}

const char *build_normal_form(NormalForm *form)
{
    const RoutineList *members = &form->recursion->members;
    build_heading(form);
    merge_members(form);
    Routine *routine = form->routine;
    redirect_calls(form, routine);
    for (size_t i = 0; i < members->count; i++) {
        Routine *entry = build_entry(form, members->items[i]);
        LIST_PUSH(form->arena, &form->entries, entry);
    }
    pass_state_as_values(form);
    split_into_leaves(form->arena, routine);
    tidy_routine(form, routine);
    for (size_t i = 0; i < routine->variables.count; i++)
        if (routine->variables.items[i]->reference->uses)
            return "its branches are nested too deeply";
    untie_calls(form);
    if (routine->body->last->opcode != OP_YIELD)
        return "it never returns";
    if (find_calls_of(form->arena, routine->body, routine).count == 0)
        return "it never gets to a recursive call";

    form->folds = NEW_ARRAY(form->arena, Fold, routine->results.count);
    for (size_t i = 0; i < routine->results.count; i++)
        form->folds[i] = find_fold(form->arena, routine, i);
    return NULL;
}
