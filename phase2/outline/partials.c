/* What a loop carries, when it runs in pieces. */
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/sums.h"
#include "phase2/outline/outline.h"
#include "phase2/rewrite.h"

/* The arrays have no name, so no assertion of the programmer's covers them. */
static Value *create_slots(const PassContext *context, Type type)
{
    ShapeTable *shapes = &context->module->shapes;
    const Shape *shape = shape_array(shapes, 0, SLOT_COUNT - 1, shape_scalar(shapes, type));
    return variable_create(context->module, context->routine, NULL, shape)->reference;
}

Partials create_partials(const PassContext *context, const ThreadPlan *plan)
{
    size_t count = loop_carried_count(plan->loop);
    Partials partials = {create_slots(context, TYPE_I32),
                         NEW_ARRAY(context->scratch, Value *, count),
                         NEW_ARRAY(context->scratch, Value *, count)};
    for (size_t i = 0; i < count; i++) {
        partials.results[i] = create_slots(context, loop_carried(plan->loop, i)->type);
        if (plan->carried[i].kind == CARRIED_ASSIGNED)
            partials.assigned[i] = create_slots(context, TYPE_MASK);
    }
    return partials;
}

static Value *build_advanced(Builder *builder, const Cloner *cloner, Linear step, Value *initial,
                             Value *iterations)
{
    for (size_t i = 0; i < step.count; i++)
        step.terms[i].atom = cloned_value(cloner, step.terms[i].atom);
    Value *count = build_resize(builder, iterations, initial->type);
    return build_binary(builder, OP_ADD, initial,
                        build_binary(builder, OP_MUL, count, build_linear(builder, &step)));
}

void start_piece(const ThreadPlan *plan, const Cloner *cloner, Op *piece, Value *from)
{
    Builder builder = builder_before(piece);
    for (size_t i = 0; i < loop_carried_count(piece); i++) {
        const Carried *carried = &plan->carried[i];
        Value *initial = loop_initial(piece, i);
        if (carried->kind == CARRIED_INDUCTION)
            initial = build_advanced(&builder, cloner, carried->step, initial, from);
        else if (carried->kind == CARRIED_REDUCTION)
            initial = second_start(piece->module, carried->combiner, initial);
        loop_set_initial(piece, i, initial);
    }
}

void finish_piece(const PassContext *context, const ThreadPlan *plan, const Partials *partials,
                  Op *piece, Value *first, Value *last)
{
    Builder builder = builder_after(piece);
    Value *slot = build_resize(&builder, first, TYPE_I32);
    Value *end = build_resize(&builder, last, TYPE_I32);
    build_store(&builder, build_element(&builder, partials->ends, slot), end);
    for (size_t i = 0; i < loop_carried_count(plan->loop); i++) {
        build_store(&builder, build_element(&builder, partials->results[i], slot),
                    op_result(piece, i));
        if (partials->assigned[i])
            build_store(&builder, build_element(&builder, partials->assigned[i], slot),
                        track_assignment(context->scratch, piece, i));
    }
}

static Value *load_slot(Builder *builder, Value *slots, Value *slot)
{
    return build_load(builder, build_element(builder, slots, slot));
}

Value *build_is_better(Builder *builder, Opcode combiner, Value *candidate, Value *held)
{
    return combiner == OP_MIN ? build_binary(builder, OP_LT, candidate, held)
                              : build_binary(builder, OP_LT, held, candidate);
}

/* `held` and `partial` have an entry for each carried value. A tie leaves the earlier extremum. */
static Value *build_combined(Builder *builder, const ThreadPlan *plan, size_t position,
                             Value *const *held, Value *const *partial, Value *assigned)
{
    const Carried *carried = &plan->carried[position];
    switch (carried->kind) {
    case CARRIED_REDUCTION:
        return build_binary(builder, carried->combiner, partial[position], held[position]);
    case CARRIED_ASSIGNED:
        return build_select(builder, assigned, partial[position], held[position]);
    case CARRIED_COMPANION: {
        size_t key = carried->key;
        Value *is_better =
            build_is_better(builder, plan->carried[key].combiner, partial[key], held[key]);
        return build_select(builder, is_better, partial[position], held[position]);
    }
    default:
        return partial[position];
    }
}

Op *build_combination(Builder *builder, const PassContext *context, const ThreadPlan *plan,
                      const Partials *partials, Value *last_unit)
{
    size_t count = loop_carried_count(plan->loop);
    Value **held = NEW_ARRAY(context->scratch, Value *, count);
    Value **partial = NEW_ARRAY(context->scratch, Value *, count);
    Value **next = NEW_ARRAY(context->scratch, Value *, count + 1);
    Value *last_slot = build_resize(builder, last_unit, TYPE_I32);
    Op *runs = build_while(builder);
    runs->flags = LOOP_REMAINDER;
    for (size_t i = 0; i < count; i++) {
        held[i] = loop_add_carried(runs, loop_initial(plan->loop, i));
        held[i]->name = loop_carried(plan->loop, i)->name;
        op_add_result(runs, held[i]->type, NULL);
    }
    Value *slot = loop_add_carried(runs, constant_zero(context->module, TYPE_I32));

    Builder inside = builder_at_end(loop_body(runs), runs->location);
    build_exit_if(&inside, build_binary(&inside, OP_LT, last_slot, slot), runs, held, count);
    for (size_t i = 0; i < count; i++)
        partial[i] = load_slot(&inside, partials->results[i], slot);
    for (size_t i = 0; i < count; i++) {
        Value *assigned =
            partials->assigned[i] ? load_slot(&inside, partials->assigned[i], slot) : NULL;
        next[i] = build_combined(&inside, plan, i, held, partial, assigned);
    }
    next[count] = build_with_integer(&inside, OP_ADD, load_slot(&inside, partials->ends, slot), 1);
    build_yield(&inside, next, count + 1);
    return runs;
}
