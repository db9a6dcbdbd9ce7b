/* Builds the loop whose body runs several iterations in step. Each has a cloner of its own. */
#include "phase2/nest/bounds.h"
#include "phase2/nest/sums.h"
#include "phase2/unroll_jam/jam.h"

typedef struct {
    const Jam *jam;
    Cloner *copies;
    size_t count;
} Jammer;

/* A joint loop of the original, and the range that the iterations share. */
typedef struct {
    const Op *loop;
    Value *ends[2];
    Value **states; /* for each iteration, what it carries into the joint loop, and then out */
} Shared;

static Value **states_of(const Shared *shared, size_t copy)
{
    return shared->states + copy * loop_carried_count(shared->loop);
}

static Shared build_shared_range(const Jammer *jammer, Builder *builder, const Op *loop)
{
    const Jam *jam = jammer->jam;
    Shared shared = {loop, .states = NEW_ARRAY(jammer->copies->arena, Value *,
                                               jammer->count * loop_carried_count(loop))};
    for (size_t end = 0; end < 2; end++) {
        shared.ends[end] = compute_again(builder, jammer->copies, op_operand(loop, end), jam->loop);
        for (size_t copy = 1; copy < jammer->count && joint_of(jam, loop)->is_ragged[end]; copy++)
            shared.ends[end] = build_binary(
                builder, end ? earlier_of(loop) : later_of(loop), shared.ends[end],
                compute_again(builder, &jammer->copies[copy], op_operand(loop, end), jam->loop));
        int64_t margin = joint_of(jam, loop)->margins[end] * loop_step(loop);
        if (margin)
            shared.ends[end] =
                build_with_integer(builder, end ? OP_SUB : OP_ADD, shared.ends[end], margin);
    }
    return shared;
}

/* One iteration's own part of the loop, before or after the shared range, which may be empty. */
static void build_edge(const Jammer *jammer, Builder *builder, const Shared *shared, size_t copy,
                       size_t end)
{
    const Op *loop = shared->loop;
    if (!joint_of(jammer->jam, loop)->is_ragged[end])
        return;
    Value *cut = build_with_integer(builder, OP_ADD, shared->ends[end],
                                    end ? loop_step(loop) : -loop_step(loop));
    cut = end ? build_binary(builder, later_of(loop), cut, shared->ends[0])
              : build_binary(builder, earlier_of(loop), cut,
                             cloned_value(&jammer->copies[copy], loop_last(loop)));
    Op *edge = clone_op(builder, &jammer->copies[copy], loop);
    op_set_operand(edge, !end, cut);
    edge->flags |= LOOP_REMAINDER;
    Value **states = states_of(shared, copy);
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        loop_set_initial(edge, i, states[i]);
        states[i] = op_result(edge, i);
    }
}

static void enter_joint(const Jammer *jammer, Builder *builder, const Shared *shared, size_t copy)
{
    for (size_t i = 0; i < loop_carried_count(shared->loop); i++)
        states_of(shared, copy)[i] =
            cloned_value(&jammer->copies[copy], loop_initial(shared->loop, i));
    build_edge(jammer, builder, shared, copy, 0);
}

static void leave_joint(const Jammer *jammer, Builder *builder, const Shared *shared, size_t copy)
{
    build_edge(jammer, builder, shared, copy, 1);
    for (size_t i = 0; i < loop_carried_count(shared->loop); i++)
        cloner_substitute(&jammer->copies[copy], op_result(shared->loop, i),
                          states_of(shared, copy)[i]);
}

static void hand_on_carried(const Jammer *jammer, size_t copy)
{
    const Op *loop = jammer->jam->loop;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (jammer->jam->combiners[i] == NO_COMBINER)
            cloner_substitute(&jammer->copies[copy], loop_carried(loop, i),
                              cloned_value(&jammer->copies[copy - 1], loop_next(loop, i)));
}

static void build_body(const Jammer *jammer, Builder *builder, const Op *loop);

static void build_joint(const Jammer *jammer, Builder *builder, const Shared *shared)
{
    const Op *loop = shared->loop;
    Op *joint = build_loop_like(builder, loop, shared->ends[0], shared->ends[1], loop_step(loop));
    /* A claim still holds if the outer loop makes it too. */
    joint->flags &= ~(unsigned)LOOP_CLAIMS | jammer->jam->loop->flags;
    for (size_t copy = 0; copy < jammer->count; copy++) {
        Value **states = states_of(shared, copy);
        cloner_substitute(&jammer->copies[copy], loop_index(loop), loop_index(joint));
        for (size_t i = 0; i < loop_carried_count(loop); i++) {
            cloner_substitute(&jammer->copies[copy], loop_carried(loop, i),
                              carry_like(joint, loop, i, states[i]));
            states[i] = LIST_LAST(&joint->results);
        }
    }
    Builder inside = builder_at_end(loop_body(joint), loop->location);
    build_body(jammer, &inside, loop);
    Op *yield = build_yield(&inside, NULL, 0);
    for (size_t copy = 0; copy < jammer->count; copy++)
        for (size_t i = 0; i < loop_carried_count(loop); i++)
            op_add_operand(yield, cloned_value(&jammer->copies[copy], loop_next(loop, i)));
}

/* Each round builds the phase from `start` up to `end`, and the joint loop that follows it. */
static void build_body(const Jammer *jammer, Builder *builder, const Op *loop)
{
    const Op *yield = loop_body(loop)->last;
    Shared before = {0};
    for (const Op *start = loop_body(loop)->first, *end; start; start = end->next) {
        for (end = start; end != yield && !joint_of(jammer->jam, end);)
            end = end->next;
        Shared after = end == yield ? (Shared){0} : build_shared_range(jammer, builder, end);
        for (size_t copy = 0; copy < jammer->count; copy++) {
            if (before.loop)
                leave_joint(jammer, builder, &before, copy);
            if (end == yield && loop == jammer->jam->loop && copy > 0)
                hand_on_carried(jammer, copy);
            for (const Op *op = start; op != end; op = op->next)
                clone_op(builder, &jammer->copies[copy], op);
            if (after.loop)
                enter_joint(jammer, builder, &after, copy);
        }
        if (after.loop)
            build_joint(jammer, builder, &after);
        before = after;
    }
}

static Value *build_next(const Jammer *jammer, Builder *builder, size_t carried)
{
    Value *next = loop_next(jammer->jam->loop, carried);
    Opcode combiner = jammer->jam->combiners[carried];
    if (combiner == NO_COMBINER)
        return cloned_value(&jammer->copies[jammer->count - 1], next);
    Value *sum = cloned_value(jammer->copies, next);
    for (size_t copy = 1; copy < jammer->count; copy++)
        sum = build_binary(builder, combiner, sum, cloned_value(&jammer->copies[copy], next));
    return sum;
}

void build_jam(const Jam *jam)
{
    Arena *arena = jam->draft->context->scratch;
    Op *loop = jam->loop, *groups = split_off_groups(loop, jam->factor);
    groups->flags |= LOOP_GROUPED;
    size_t count = (size_t)jam->factor, carried_count = loop_carried_count(loop);
    Jammer jammer = {jam, NEW_ARRAY(arena, Cloner, count), count};
    for (size_t i = 0; i < carried_count; i++) {
        carry_like(groups, loop, i, loop_initial(loop, i));
        loop_set_initial(loop, i, op_result(groups, i));
    }

    Builder builder = builder_at_end(loop_body(groups), loop->location);
    for (size_t copy = 0; copy < count; copy++) {
        Cloner *cloner = &jammer.copies[copy];
        cloner->arena = arena;
        cloner_substitute(cloner, loop_index(loop), build_index_in_group(&builder, groups, copy));
        for (size_t i = 0; i < carried_count; i++) {
            Value *state = loop_carried(groups, i);
            cloner_substitute(cloner, loop_carried(loop, i),
                              copy ? second_start(loop->module, jam->combiners[i], state) : state);
        }
    }
    build_body(&jammer, &builder, loop);
    Value **next = NEW_ARRAY(arena, Value *, carried_count);
    for (size_t i = 0; i < carried_count; i++)
        next[i] = build_next(&jammer, &builder, i);
    build_yield(&builder, next, carried_count);
}
