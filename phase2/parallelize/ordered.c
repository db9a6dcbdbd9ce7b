#include "phase2/parallelize/ordered.h"

#include <stdlib.h>

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "ir/varying.h"
#include "phase2/loop_forms.h"
#include "phase2/parallelize/work.h"
#include "phase2/rewrite.h"

enum { BUFFER_LIMIT = 8 };

/* Split off, the tail no longer overlaps with the head, so it must be a small part of the work. */
#define LEAST_HEAD_RATIO 16.0

typedef struct {
    const PassContext *context;
    const ThreadPlan *plan;
    Op *loop;
    Map is_in_tail; /* of the ops of the body itself */

    /* What the tail takes from the head: references are made again, and scalars are buffered. */
    Map is_taken;
    ValueList handed, buffers;
} Split;

/* ---- Head and tail ---- */

static const Op *outermost_in_body(const Split *split, const Op *op)
{
    while (op_owner(op) != split->loop)
        op = op_owner(op);
    return op;
}

static bool is_in_tail(const Split *split, const Op *op)
{
    return map_get(&split->is_in_tail, outermost_in_body(split, op)) != NULL;
}

static void put_in_tail(Split *split, const Op *op);

static void put_users_in_tail(Split *split, const Value *value)
{
    FOR_EACH_USE(use, value)
        put_in_tail(split, use->user);
}

static void put_in_tail(Split *split, const Op *op)
{
    if (is_in_tail(split, op))
        return;
    op = outermost_in_body(split, op);
    map_put(split->context->scratch, &split->is_in_tail, op, op);
    for (size_t i = 0; i < op->results.count; i++)
        put_users_in_tail(split, op_result(op, i));
}

/* A work array serves one iteration at a time, so all its accesses stay together. */
static void follow_dependence(Split *split, const Dependence *dependence)
{
    bool is_private = private_array_of(split->plan, dependence->source.reference) != NULL;
    if (dependence->carried && (!is_private || is_in_tail(split, dependence->sink.op)))
        put_in_tail(split, dependence->source.op);
    if (is_in_tail(split, dependence->source.op))
        put_in_tail(split, dependence->sink.op);
}

/* Nothing passes a check of the tail, since that may be what protects it. */
static void follow_checks(Split *split)
{
    const PassContext *context = split->context;
    bool is_guarded = false;
    FOR_EACH_OP(op, loop_body(split->loop)) {
        if (is_guarded && !op_has(op, TRAIT_PURE))
            put_in_tail(split, op);
        if (!is_guarded && is_in_tail(split, op))
            is_guarded = op_effects(context->analyses, context->scratch, op).flags != 0;
    }
}

static void follow_memory(Split *split)
{
    const PassContext *context = split->context;
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, split->loop, INT64_MAX);
    for (size_t known = 0; known < split->is_in_tail.count;) {
        known = split->is_in_tail.count;
        for (size_t i = 0; i < dependences.count; i++)
            follow_dependence(split, &dependences.items[i]);
        follow_checks(split);
    }
}

static bool only_head_may_be_heavy(const Split *split)
{
    size_t heavy[2] = {0};
    FOR_EACH_NESTED_OP(op, loop_body(split->loop))
        if (op->opcode == OP_CALL || op_has(op, TRAIT_LOOP | TRAIT_LIBRARY))
            heavy[is_in_tail(split, op)]++;
    return heavy[false] > 0 && heavy[true] == 0;
}

/* The cheaper questions come first, since most loops that get here have a heavy tail. */
static bool find_tail(Split *split, ThreadPlan *plan)
{
    put_in_tail(split, loop_body(split->loop)->last);
    for (size_t i = 0; i < loop_carried_count(split->loop); i++)
        put_users_in_tail(split, loop_carried(split->loop, i));
    if (!only_head_may_be_heavy(split))
        return false;
    if (find_tie(split->context, plan))
        follow_dependence(split, plan->tie);
    if (!only_head_may_be_heavy(split))
        return false;
    follow_memory(split);
    return only_head_may_be_heavy(split);
}

static void take_inputs(Split *split, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++) {
        Value *input = op_input(op, i);
        if (input->kind != VALUE_RESULT || !value_is_inside(input, split->loop) ||
            is_in_tail(split, input->op) || map_get(&split->is_taken, input))
            continue;
        map_put(split->context->scratch, &split->is_taken, input, input);
        if (input->type == TYPE_REFERENCE)
            take_inputs(split, input->op);
        else
            LIST_PUSH(split->context->scratch, &split->handed, input);
    }
}

/* A uniform value would come out of its buffer as a varying one. */
static bool find_handed_values(Split *split)
{
    FOR_EACH_NESTED_OP(op, loop_body(split->loop))
        if (is_in_tail(split, op))
            take_inputs(split, op);
    for (size_t i = 0; i < split->handed.count; i++)
        if (split->loop->opcode == OP_VECTOR && !split->handed.items[i]->varying)
            return false;
    return split->handed.count <= BUFFER_LIMIT;
}

/* ---- The new loops ---- */

/* The head or the tail of one block, while it is being built. */
typedef struct {
    Op *loop;
    Builder builder;
    Cloner cloner;
    Value *slot; /* this iteration's, in the buffers */
} Part;

static Part begin_part(const Split *split, Builder *builder, Bounds block)
{
    const Op *whole = split->loop;
    int64_t step = loop_step(whole);
    Op *loop = whole->opcode == OP_VECTOR
                   ? build_vector(builder, block.low, block.high, step, vector_safe_length(whole))
                   : build_for(builder, block.low, block.high, step);
    loop->flags = whole->flags;
    loop->origins = whole->origins;
    Value *index = loop_index(loop);
    index->name = loop_index(whole)->name;

    Part part = {loop,
                 builder_at_end(loop_body(loop), loop->location),
                 {.arena = split->context->scratch},
                 NULL};
    cloner_substitute(&part.cloner, loop_index(whole), index);
    part.slot = step > 0 ? build_binary(&part.builder, OP_SUB, index, block.low)
                         : build_binary(&part.builder, OP_SUB, block.low, index);
    if (llabs(step) != 1)
        part.slot = build_with_integer(&part.builder, OP_UDIV, part.slot, llabs(step));
    return part;
}

static Value *build_buffer_element(const Split *split, Part *part, size_t buffer)
{
    return build_element(&part->builder, split->buffers.items[buffer], part->slot);
}

static Op *build_head(const Split *split, Part part)
{
    FOR_EACH_OP(op, loop_body(split->loop))
        if (!is_in_tail(split, op))
            clone_op(&part.builder, &part.cloner, op);
    for (size_t i = 0; i < split->handed.count; i++)
        build_store(&part.builder, build_buffer_element(split, &part, i),
                    cloned_value(&part.cloner, split->handed.items[i]));
    build_yield(&part.builder, NULL, 0);
    return part.loop;
}

static bool is_made_again(const Split *split, const Op *op)
{
    return op_has(op, TRAIT_ADDRESS) && map_get(&split->is_taken, op_result(op, 0));
}

static Op *build_tail(const Split *split, Part part, const Op *blocks)
{
    for (size_t i = 0; i < loop_carried_count(blocks); i++) {
        Value *carried = loop_add_carried(part.loop, loop_carried(blocks, i));
        carried->name = loop_carried(split->loop, i)->name;
        cloner_substitute(&part.cloner, loop_carried(split->loop, i), carried);
    }
    for (size_t i = 0; i < split->handed.count; i++) {
        Value *loaded = build_load(&part.builder, build_buffer_element(split, &part, i));
        loaded->name = split->handed.items[i]->name;
        cloner_substitute(&part.cloner, split->handed.items[i], loaded);
    }
    FOR_EACH_OP(op, loop_body(split->loop))
        if (is_in_tail(split, op) || is_made_again(split, op))
            clone_op(&part.builder, &part.cloner, op);
    return part.loop;
}

/* The buffers have no name, so no assertion of the programmer's covers them. */
static void create_buffers(Split *split, int64_t length)
{
    const PassContext *context = split->context;
    ShapeTable *shapes = &context->module->shapes;
    for (size_t i = 0; i < split->handed.count; i++) {
        const Shape *shape =
            shape_array(shapes, 0, length - 1, shape_scalar(shapes, split->handed.items[i]->type));
        LIST_PUSH(context->scratch, &split->buffers,
                  variable_create(context->module, context->routine, NULL, shape)->reference);
    }
}

typedef struct {
    Op *blocks, *head, *tail;
} Nest;

static Nest build_nest(Split *split, Builder *builder, int64_t length)
{
    const Op *loop = split->loop;
    create_buffers(split, length);
    Value *last = build_last_iteration(builder, loop);
    Op *blocks = build_for(builder, constant_zero(loop->module, TYPE_I64), last, length);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        loop_add_carried(blocks, loop_initial(loop, i))->name = loop_carried(loop, i)->name;

    Builder inside = builder_at_end(loop_body(blocks), loop->location);
    Value *to = build_with_integer(&inside, OP_ADD, loop_index(blocks), length - 1);
    Bounds block = {build_index_at(&inside, loop, loop_index(blocks)), NULL};
    block.high = build_index_at(&inside, loop, build_binary(&inside, OP_MIN, to, last));
    Op *head = build_head(split, begin_part(split, &inside, block));
    Op *tail = build_tail(split, begin_part(split, &inside, block), blocks);
    build_yield(&inside, tail->results.items, tail->results.count);
    if (loop->opcode == OP_VECTOR) {
        vector_infer_varying(head);
        vector_infer_varying(tail);
    }
    return (Nest){blocks, head, tail};
}

static bool is_worth_it(const PassContext *context, Nest nest)
{
    return context->ignore_cost || iteration_work(context, nest.head) >=
                                       LEAST_HEAD_RATIO * iteration_work(context, nest.tail);
}

static bool replace_loop(Split *split, int64_t block_length)
{
    Builder builder = builder_before(split->loop);
    Op *scaffold = build_block(&builder);
    builder = builder_at_end(op_region(scaffold, 0), scaffold->location);
    Nest nest = build_nest(split, &builder, block_length);
    build_yield(&builder, NULL, 0);
    if (!is_worth_it(split->context, nest) || !may_transform(split->context, split->loop)) {
        op_erase(scaffold);
        remove_unused_variables(split->context->module);
        return false;
    }
    nest.head->flags |= LOOP_PARALLEL;
    remark_applied(split->context, nest.head,
                   "its iterations can run on threads, but for a last part that keeps its order");
    dissolve_block(scaffold);
    replace_results(split->loop, nest.blocks->results.items);
    op_erase(split->loop);
    return true;
}

/* Each activation of a recursion would have buffers of its own. */
bool split_off_ordered_tail(const PassContext *context, ThreadPlan *plan, int64_t block_length)
{
    Op *loop = plan->loop;
    if (!plan->has_form || loop_index(loop)->type != TYPE_I32 ||
        routine_is_recursive(context->analyses, context->routine))
        return false;
    Split split = {.context = context, .plan = plan, .loop = loop};
    return find_tail(&split, plan) && find_handed_values(&split) &&
           replace_loop(&split, block_length);
}
