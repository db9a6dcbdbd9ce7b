#include "phase2/breadth_first/flat_form.h"

#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/flatten.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/scaffolds.h"

/* The terms of a result that folds go to the total by themselves, so calls add nothing to it. */
static void drop_folded_results(const FlatForm *flat)
{
    const NormalForm *normal = flat->normal;
    OpList calls = find_calls_of(normal->arena, flat->routine->body, normal->routine);
    for (size_t i = 0; i < calls.count; i++)
        for (size_t j = 0; j < normal->routine->results.count; j++)
            if (normal->folds[j].combines)
                value_replace_uses(op_result(calls.items[i], j), empty_total(normal, j));
}

static FlatForm copy_environment(const NormalForm *normal, const Region *inner)
{
    Routine *routine = create_twin(normal, "_flat");
    FlatForm flat = {.normal = normal, .routine = routine, .inner = inner};
    Builder builder = builder_at_end(routine->body, routine->location);
    Cloner cloner;
    Value **results = copy_normal_body(normal, &builder, &cloner, routine->body->arguments.items);
    build_yield(&builder, results, routine->results.count);
    if (inner)
        assume_inner_region(&cloner, inner);
    drop_folded_results(&flat);
    analyses_forget(normal->context->analyses);
    tidy_routine(normal, routine);
    return flat;
}

static void add_outputs(FlatForm *flat)
{
    Routine *routine = flat->routine;
    Op *end = routine->body->last;
    Builder builder = builder_before(end);
    flat->outputs = NEW_ARRAY(flat->normal->arena, Value *, routine->results.count);
    for (size_t i = 0; i < routine->results.count; i++) {
        Type type = routine->results.items[i];
        flat->outputs[i] = create_scalar(routine, flat->normal->result_names.items[i], type);
        build_store(&builder, flat->outputs[i], op_operand(end, i));
        op_set_operand(end, i, constant_zero(routine->module, type));
    }
}

size_t output_of(const FlatForm *flat, const Op *op)
{
    for (size_t i = 0; op->opcode == OP_STORE && i < flat->routine->results.count; i++)
        if (op_operand(op, 0) == flat->outputs[i])
            return i;
    return NO_OUTPUT;
}

/* Flattening works on loops, so the body is one for the time being. */
static bool flatten_body(const FlatForm *flat)
{
    Arena *arena = flat->normal->arena;
    const Routine *callee = flat->normal->routine;
    Region *body = flat->routine->body;
    Value *zero = constant_zero(body->module, TYPE_I32);
    Builder builder = builder_before(body->first);
    Op *once = build_for(&builder, zero, zero, 1);
    Op *end = enter_region(loop_body(once), once->location).next;
    while (once->next != body->last)
        op_move_before(once->next, end);
    if (!can_flatten(once))
        return false;

    localize_exits(arena, loop_body(once));
    put_loops_in_lockstep(arena, loop_body(once), callee);
    builder = builder_before(once);
    Op *flattened = flatten_loop(&builder, arena, once, NULL);
    op_erase(once);
    move_contents(loop_body(flattened), flattened);
    op_erase(flattened);
    unwrap_lockstep_loops(body, callee);
    return true;
}

/* Each term goes to the total where it is computed, so that no array has to take it further. */
static void split_sum(Op *store, Opcode combiner)
{
    Value *term = op_operand(store, 1);
    if (term->kind != VALUE_RESULT || term->op->parent != store->parent)
        return;
    Op *sum = term->op;
    Builder builder = builder_after(sum);
    if (sum->opcode != combiner || !value_has_one_use(term)) {
        build_store(&builder, op_operand(store, 0), term);
        op_erase(store);
        return;
    }
    Op *first = build_store(&builder, op_operand(store, 0), op_operand(sum, 0));
    Op *second = build_store(&builder, op_operand(store, 0), op_operand(sum, 1));
    op_erase(store);
    op_erase(sum);
    split_sum(first, combiner);
    split_sum(second, combiner);
}

static void split_sums(const FlatForm *flat)
{
    FOR_EACH_OP_SAFELY(op, flat->routine->body) {
        size_t result = output_of(flat, op);
        if (result != NO_OUTPUT && !op->mask && flat->normal->folds[result].combines)
            split_sum(op, flat->normal->folds[result].combiner);
    }
}

/* Then a load need not wait for a check in the tail, which may be all that keeps it in bounds. */
static void guard_loads(const Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body) {
        Value *exists = can_be_guarded(op) ? build_existence_test(op) : NULL;
        Builder builder = builder_before(op);
        if (exists)
            op_set_mask(op, build_conjunction(&builder, op_mask(op), exists));
    }
}

static void find_flat_phases(FlatForm *flat, bool loads_are_guarded)
{
    const NormalForm *normal = flat->normal;
    analyses_forget(normal->context->analyses);
    flat->phases =
        find_phases(normal->context->analyses, normal->arena, flat->routine, normal->routine,
                    normal->recursion->footprint.kind, loads_are_guarded);
}

static const char *finish_flattening(FlatForm *flat)
{
    const NormalForm *normal = flat->normal;
    OpList calls = find_calls_of(normal->arena, flat->routine->body, normal->routine);
    if (flat->routine->body->last->opcode != OP_YIELD || calls.count == 0)
        return "no call of it that recurses ever returns";

    add_outputs(flat);
    for (size_t i = 0; flat->inner && i < calls.count; i++)
        screen_inner_call(normal, flat->inner, calls.items[i], flat->outputs);
    if (!flatten_body(flat))
        return "a goto enters one of its loops, or keeps it from repeating";
    split_sums(flat);
    if (normal->recursion->footprint.kind == FOOTPRINT_NONE)
        read_nodes_at_once(normal->arena, flat->routine->body);

    find_flat_phases(flat, false);
    if (flat->phases.obstacle && !flat->phases.tail_only_computes) {
        guard_loads(flat->routine);
        find_flat_phases(flat, true);
    }
    return flat->phases.obstacle;
}

const char *flatten_as_written(FlatForm *flat, const NormalForm *normal)
{
    *flat = copy_environment(normal, NULL);
    return finish_flattening(flat);
}

const char *flatten_for_blocks(FlatForm *flat, const NormalForm *normal)
{
    expose_empty_loop(normal->arena, normal->routine);
    analyses_forget(normal->context->analyses);
    *flat = copy_environment(normal, find_inner_region(normal));
    unroll_loop_over_children(normal->arena, flat->routine, normal->routine);
    share_call_sites(normal->arena, flat->routine->body, normal->routine);
    tidy_routine(normal, flat->routine);
    return finish_flattening(flat) ? flatten_as_written(flat, normal) : NULL;
}
