#include "phase2/breadth_first/linear.h"

#include "analyses/effects.h"
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/scaffolds.h"

enum {
    /* No stack holds more calls. A recursion that never ends must still stop. */
    DEPTH_LIMIT = 1 << 26,
    KEPT_CALLS = 64,
    KEPT_PARAMETERS = 8,
};

typedef struct {
    const NormalForm *form;
    Routine *routine;
    Builder builder;
    Value **variables; /* for each parameter that changes; else NULL */
    Value *depth;
    Op *descent;
} Descent;

static size_t parameter_count(const Descent *descent)
{
    return descent->routine->body->arguments.count;
}

static Descent begin_routine(const NormalForm *form)
{
    Descent descent = {.form = form, .routine = create_twin(form, "_loop")};
    Routine *routine = descent.routine;
    descent.builder = builder_at_end(routine->body, routine->location);
    descent.variables = NEW_ARRAY(form->arena, Value *, parameter_count(&descent));
    for (size_t i = 0; i < parameter_count(&descent); i++) {
        Value *parameter = region_argument(routine->body, i);
        if (is_passed_on(region_argument(form->routine->body, i)))
            continue;
        descent.variables[i] = create_scalar(routine, parameter->name, parameter->type);
        build_store(&descent.builder, descent.variables[i], parameter);
    }
    descent.depth = create_scalar(routine, "depth", TYPE_I32);
    return descent;
}

/* Builds the `while`, which gives the routine's results, and returns a builder for its body. */
static Builder begin_descent(Descent *descent)
{
    Routine *routine = descent->routine;
    Op *loop = descent->descent = build_while(&descent->builder);
    loop->origins = recursion_origins(descent->form->recursion, routine->module);
    for (size_t i = 0; i < routine->results.count; i++)
        op_add_result(loop, routine->results.items[i], NULL);
    return builder_at_end(loop_body(loop), routine->location);
}

static Value **load_arguments(const Descent *descent, Builder *builder)
{
    Value **arguments = NEW_ARRAY(descent->form->arena, Value *, parameter_count(descent));
    for (size_t i = 0; i < parameter_count(descent); i++)
        arguments[i] = descent->variables[i] ? build_load(builder, descent->variables[i])
                                             : region_argument(descent->routine->body, i);
    return arguments;
}

/* Makes the call's arguments those of the next iteration, and returns the depth that it is at. */
static Value *step_down(const Descent *descent, Builder *builder, const Op *call)
{
    for (size_t i = 0; i < parameter_count(descent); i++)
        if (descent->variables[i])
            build_store(builder, descent->variables[i], op_operand(call, 1 + i));
    Value *depth = build_with_integer(builder, OP_ADD, build_load(builder, descent->depth), 1);
    build_store(builder, descent->depth, depth);
    return depth;
}

/* ---- With no way back ---- */

static void replace_by_step(const Descent *descent, Op *call, Value *goes_on)
{
    Module *module = call->module;
    Builder builder = builder_before(call);
    Value *depth = step_down(descent, &builder, call);
    build_check(&builder, build_with_integer(&builder, OP_LE, depth, DEPTH_LIMIT),
                "stack exhausted", NULL, 0);
    build_store(&builder, goes_on, constant_mask(module, true));
    for (size_t i = 0; i < call->results.count; i++) {
        Value *result = op_result(call, i);
        value_replace_uses(result, descent->form->folds[i].combines
                                       ? empty_total(descent->form, i)
                                       : constant_zero(module, result->type));
    }
    op_erase(call);
}

static void build_folding_loop(Descent *descent)
{
    const NormalForm *form = descent->form;
    Routine *routine = descent->routine;
    size_t count = routine->results.count;
    Value **totals = create_totals(form, &descent->builder, routine);
    Value *goes_on = create_scalar(routine, "more", TYPE_MASK);
    Builder body = begin_descent(descent);
    build_store(&body, goes_on, constant_mask(routine->module, false));
    Cloner cloner;
    Value **results = copy_normal_body(form, &body, &cloner, load_arguments(descent, &body));
    for (size_t i = 0; i < count; i++) {
        if (!totals[i])
            continue;
        results[i] =
            build_binary(&body, form->folds[i].combiner, build_load(&body, totals[i]), results[i]);
        build_store(&body, totals[i], results[i]);
    }
    build_exit_if(&body, build_unary(&body, OP_NOT, build_load(&body, goes_on)), descent->descent,
                  results, count);
    build_yield(&body, NULL, 0);
    build_yield(&descent->builder, descent->descent->results.items, count);

    OpList calls = find_calls_of(form->arena, routine->body, form->routine);
    for (size_t i = 0; i < calls.count; i++)
        replace_by_step(descent, calls.items[i], goes_on);
}

/* ---- Down and back ---- */

/* What follows the call is left to the way back. */
static void replace_by_exit(const Descent *descent, Op *call, Op *iteration)
{
    Builder builder = builder_before(call);
    step_down(descent, &builder, call);
    const Op *exit = build_exit(&builder, iteration, NULL, 0);
    while (exit->next)
        op_erase(exit->parent->last);
}

static void build_way_down(Descent *descent, Value *const *kept)
{
    const NormalForm *form = descent->form;
    Routine *routine = descent->routine;
    Builder body = begin_descent(descent);
    Value **arguments = load_arguments(descent, &body), *depth = build_load(&body, descent->depth);

    const Op *full = build_if(&body, build_with_integer(&body, OP_EQ, depth, KEPT_CALLS));
    Location site =
        find_calls_of(form->arena, form->routine->body, form->routine).items[0]->location;
    Builder arm = builder_at_end(op_region(full, 0), site);
    const Op *rest = build_call(&arm, routine->value, arguments, parameter_count(descent));
    build_exit(&arm, descent->descent, rest->results.items, rest->results.count);
    enter_region(op_region(full, 1), site);

    for (size_t i = 0; i < parameter_count(descent); i++)
        if (kept[i])
            build_store(&body, build_element(&body, kept[i], depth), arguments[i]);
    Op *iteration = build_block(&body);
    build_yield(&body, NULL, 0);
    body = builder_at_end(op_region(iteration, 0), routine->location);
    Cloner cloner;
    Value **results = copy_normal_body(form, &body, &cloner, arguments);
    build_exit(&body, descent->descent, results, routine->results.count);
    OpList calls = find_calls_of(form->arena, op_region(iteration, 0), form->routine);
    for (size_t i = 0; i < calls.count; i++)
        replace_by_exit(descent, calls.items[i], iteration);
}

static void build_way_back(Descent *descent, Value *const *kept)
{
    const NormalForm *form = descent->form;
    Routine *routine = descent->routine;
    Builder *builder = &descent->builder;
    Value *deepest = build_with_integer(builder, OP_SUB, build_load(builder, descent->depth), 1);
    Op *loop = build_for(builder, deepest, constant_zero(routine->module, TYPE_I32), -1);
    loop->origins = descent->descent->origins;
    for (size_t i = 0; i < routine->results.count; i++)
        loop_add_carried(loop, op_result(descent->descent, i));
    build_yield(builder, loop->results.items, loop->results.count);

    Builder body = builder_at_end(loop_body(loop), routine->location);
    Value **arguments = NEW_ARRAY(form->arena, Value *, parameter_count(descent));
    for (size_t i = 0; i < parameter_count(descent); i++)
        arguments[i] = kept[i] ? build_load(&body, build_element(&body, kept[i], loop_index(loop)))
                               : region_argument(routine->body, i);
    Cloner cloner;
    Value **results = copy_normal_body(form, &body, &cloner, arguments);
    build_yield(&body, results, routine->results.count);
    OpList calls = find_calls_of(form->arena, loop_body(loop), form->routine);
    for (size_t i = 0; i < calls.count; i++) {
        replace_results(calls.items[i], loop_body(loop)->arguments.items + 1);
        op_erase(calls.items[i]);
    }
}

static void build_returning_loops(Descent *descent)
{
    Module *module = descent->routine->module;
    Value **kept = NEW_ARRAY(descent->form->arena, Value *, parameter_count(descent));
    for (size_t i = 0; i < parameter_count(descent); i++) {
        const Value *variable = descent->variables[i];
        if (!variable)
            continue;
        const Shape *shape = shape_array(&module->shapes, 0, KEPT_CALLS - 1, variable->shape);
        kept[i] = variable_create(module, descent->routine, variable->name, shape)->reference;
    }
    build_way_down(descent, kept);
    build_way_back(descent, kept);
}

/* ---- Which of the two ---- */

static bool only_computes_after(const Op *op)
{
    for (const Op *later = op->next; later; later = later->next)
        if (!op_has(later, TRAIT_PURE | TRAIT_TERMINATOR))
            return false;
    return !op_owner(op) || only_computes_after(op_owner(op));
}

static bool can_fold(const NormalForm *form, bool writes)
{
    for (size_t i = 0; i < form->routine->results.count; i++)
        if (!form->folds[i].folds)
            return false;
    OpList calls = find_calls_of(form->arena, form->routine->body, form->routine);
    for (size_t i = 0; writes && i < calls.count; i++)
        if (!only_computes_after(calls.items[i]))
            return false;
    return true;
}

static bool is_cheap_to_repeat(const Routine *routine)
{
    size_t changing = 0;
    for (size_t i = 0; i < routine->body->arguments.count; i++)
        changing += !is_passed_on(region_argument(routine->body, i));
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op_has(op, TRAIT_LOOP | TRAIT_LIBRARY) || op->opcode == OP_SERVICE ||
            (op->opcode == OP_CALL && !op_calls(op, routine)))
            return false;
    return changing <= KEPT_PARAMETERS;
}

Routine *build_linear_loop(const NormalForm *form)
{
    Analyses *analyses = form->context->analyses;
    analyses_forget(analyses);
    bool writes = !places_are_none(&routine_effects(analyses, form->routine)->writes);
    bool folds = can_fold(form, writes);
    if (!folds && (writes || !is_cheap_to_repeat(form->routine)))
        return NULL;
    Descent descent = begin_routine(form);
    (folds ? build_folding_loop : build_returning_loops)(&descent);
    tidy_routine(form, descent.routine);
    return descent.routine;
}
