/* If-conversion. Each op runs under the mask of the path that leads to it, and where paths join, a
 * `select` picks the value of the one that was taken.
 *
 *     x = if c { store p, 1; yield a }    =>    store p, 1 if c
 *         else { yield b }                      x = select c, a, b
 */
#include "phase2/flatten.h"

#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

/* A path that ends an `if`, a `switch` or a `block`. */
typedef struct {
    Value *mask;
    Value *selector; /* tells it from the other paths that end there */
    const Op *end;
} Arrival;

typedef LIST(Arrival) ArrivalList;

typedef struct {
    Builder builder;
    Cloner cloner;
    Map arrivals;
    const Op *top;
    Op *outside; /* where exits from `top` go */
    Op *current; /* the copy of the nearest loop */
} Flattener;

static Op *flatten_one_loop(Flattener *flattener, const Op *loop);

static Value *either(Builder *builder, Value *first, Value *second)
{
    return first ? build_binary(builder, OP_OR, first, second) : second;
}

static Op *copy_whole(Flattener *flattener, const Op *op)
{
    if (op_has(op, TRAIT_LOOP))
        return flatten_one_loop(flattener, op);
    return clone_op(&flattener->builder, &flattener->cloner, op);
}

static void copy_into_branch(Flattener *flattener, const Op *op, Value *mask)
{
    Op *branch = build_if(&flattener->builder, mask);
    Builder taken = builder_at_end(op_region(branch, 0), op->location);
    Builder skipped = builder_at_end(op_region(branch, 1), op->location);
    Builder outer = flattener->builder;
    flattener->builder = taken;
    const Op *copy = copy_whole(flattener, op);
    flattener->builder = outer;
    build_yield(&taken, copy->results.items, copy->results.count);
    Op *nothing = build_yield(&skipped, NULL, 0);
    for (size_t i = 0; i < op->results.count; i++) {
        Type type = op_result(op, i)->type;
        op_add_operand(nothing, constant_zero(op->module, type));
        cloner_substitute(&flattener->cloner, op_result(op, i), op_add_result(branch, type, NULL));
    }
}

static void copy_under_mask(Flattener *flattener, const Op *op, Value *mask)
{
    if (!mask || op_has(op, TRAIT_PURE)) {
        copy_whole(flattener, op);
    } else if (op_has(op, TRAIT_MASKABLE)) {
        Value *own = op->mask ? cloned_value(&flattener->cloner, op_mask(op)) : NULL;
        mask = build_conjunction(&flattener->builder, mask, own);
        op_set_mask(clone_op(&flattener->builder, &flattener->cloner, op), mask);
    } else {
        copy_into_branch(flattener, op, mask);
    }
}

static Value *build_case_test(Builder *builder, Value *selector, Case item)
{
    if (item.low == item.high)
        return build_with_integer(builder, OP_EQ, selector, item.low);
    Value *offset = build_with_integer(builder, OP_SUB, selector, item.low);
    return build_with_integer(builder, OP_ULE, offset,
                              (int64_t)((uint64_t)item.high - (uint64_t)item.low));
}

Value *build_arm_test(Builder *builder, const Op *op, Value *selector, size_t arm)
{
    if (op->opcode == OP_IF)
        return arm == 0 ? selector : build_unary(builder, OP_NOT, selector);

    bool is_last = arm + 1 == op->regions.count;
    Value *test = NULL;
    Cases cases = op->attribute.cases;
    for (size_t i = 0; i < cases.count; i++) {
        Case run = cases.items[i];
        while (i + 1 < cases.count && cases.items[i + 1].region == run.region &&
               cases.items[i + 1].low == run.high + 1)
            run.high = cases.items[++i].high;
        if ((run.region == arm) != is_last)
            test = either(builder, test, build_case_test(builder, selector, run));
    }
    test = test ? test : constant_mask(op->module, false);
    return is_last ? build_unary(builder, OP_NOT, test) : test;
}

static Value *build_joined_value(Flattener *flattener, const ArrivalList *arrivals,
                                 const Value *result)
{
    Value *joined = NULL;
    for (size_t i = arrivals->count; i-- > 0;) {
        const Arrival *arrival = &arrivals->items[i];
        Value *value = cloned_value(&flattener->cloner, op_operand(arrival->end, result->position));
        if (joined && arrival->selector) {
            value = build_select(&flattener->builder, arrival->selector, value, joined);
            value->name = result->name;
        }
        joined = value;
    }
    return joined ? joined : constant_zero(flattener->builder.module, result->type);
}

static Value *flatten_contents(Flattener *flattener, const Region *region, Value *mask);

/* Whether the op is an exit that ends a loop, rather than a block within that loop's body. */
static bool ends_loop(const Op *op)
{
    return op->opcode == OP_EXIT && !op_is_inside(op->attribute.target, op_enclosing_loop(op));
}

static void copy_loop_exit(Flattener *flattener, const Op *exit, Value *mask)
{
    Builder *builder = &flattener->builder;
    bool leaves_top = op_enclosing_loop(exit) == flattener->top;
    Op *target = leaves_top ? flattener->outside : flattener->current;
    Value **values = NEW_ARRAY(flattener->cloner.arena, Value *, target->results.count);
    for (size_t i = 0; i < target->results.count; i++)
        values[i] = leaves_top ? constant_zero(builder->module, op_result(target, i)->type)
                               : cloned_value(&flattener->cloner, op_operand(exit, i));
    build_exit_if(builder, mask ? mask : constant_mask(builder->module, true), target, values,
                  target->results.count);
}

/* Whether some paths through the op go on elsewhere in the same iteration. Those that end the loop
 * or the program need no mask to keep them from what follows. */
static bool may_be_skipped_out_of(const Op *op)
{
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            if (inner->opcode == OP_EXIT && !ends_loop(inner) &&
                op_is_inside(op, inner->attribute.target))
                return true;
    return false;
}

static void flatten_arm(Flattener *flattener, const Op *op, size_t arm, Value *mask)
{
    Value *test = op->opcode == OP_BLOCK
                      ? NULL
                      : build_arm_test(&flattener->builder, op,
                                       cloned_value(&flattener->cloner, op_operand(op, 0)), arm);
    const Region *region = op_region(op, arm);
    mask = flatten_contents(flattener, region, build_conjunction(&flattener->builder, mask, test));

    const Op *end = region->last;
    if (ends_loop(end))
        copy_loop_exit(flattener, end, mask);
    if (ends_loop(end) || end->opcode == OP_UNREACHABLE)
        return;
    bool exits = end->opcode == OP_EXIT;
    ArrivalList *arrivals = map_get(&flattener->arrivals, exits ? end->attribute.target : op);
    LIST_PUSH(flattener->cloner.arena, arrivals, ((Arrival){mask, exits ? mask : test, end}));
}

/* Returns the mask of the paths that go on after the op. */
static Value *flatten_branching(Flattener *flattener, const Op *op, Value *mask)
{
    Arena *arena = flattener->cloner.arena;
    ArrivalList *arrivals = NEW(arena, ArrivalList);
    map_put(arena, &flattener->arrivals, op, arrivals);
    for (size_t arm = 0; arm < op->regions.count; arm++)
        flatten_arm(flattener, op, arm, mask);

    for (size_t i = 0; i < op->results.count; i++)
        cloner_substitute(&flattener->cloner, op_result(op, i),
                          build_joined_value(flattener, arrivals, op_result(op, i)));
    if (!may_be_skipped_out_of(op))
        return mask;

    Value *going_on = NULL;
    for (size_t i = 0; i < arrivals->count; i++) {
        if (!arrivals->items[i].mask)
            return NULL;
        going_on = either(&flattener->builder, going_on, arrivals->items[i].mask);
    }
    return going_on ? going_on : constant_mask(op->module, false);
}

/* Returns the mask of the paths that reach the region's terminator. */
static Value *flatten_contents(Flattener *flattener, const Region *region, Value *mask)
{
    for (const Op *op = region->first; op != region->last; op = op->next) {
        flattener->builder.location = op->location;
        if (op->regions.count && !op_has(op, TRAIT_LOOP))
            mask = flatten_branching(flattener, op, mask);
        else
            copy_under_mask(flattener, op, mask);
    }
    return mask;
}

static void copy_values(Flattener *flattener, const ValueList *originals, const ValueList *copies)
{
    for (size_t i = 0; i < originals->count; i++) {
        copies->items[i]->name = originals->items[i]->name;
        cloner_substitute(&flattener->cloner, originals->items[i], copies->items[i]);
    }
}

static Op *copy_loop_heading(Flattener *flattener, const Op *loop)
{
    const Cloner *cloner = &flattener->cloner;
    Op *flat = loop->opcode == OP_WHILE
                   ? build_while(&flattener->builder)
                   : build_for(&flattener->builder, cloned_value(cloner, loop_first(loop)),
                               cloned_value(cloner, loop_last(loop)), loop_step(loop));
    flat->origins = loop->origins;
    flat->flags = loop->flags;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        loop_add_carried(flat, cloned_value(cloner, loop_initial(loop, i)));
    while (flat->results.count < loop->results.count)
        op_add_result(flat, op_result(loop, flat->results.count)->type, NULL);
    copy_values(flattener, &loop_body(loop)->arguments, &loop_body(flat)->arguments);
    copy_values(flattener, &loop->results, &flat->results);
    return flat;
}

static Op *flatten_one_loop(Flattener *flattener, const Op *loop)
{
    Flattener inner = *flattener;
    inner.current = copy_loop_heading(&inner, loop);
    inner.builder = builder_at_end(loop_body(inner.current), loop->location);
    flatten_contents(&inner, loop_body(loop), NULL);
    clone_op(&inner.builder, &inner.cloner, loop_body(loop)->last);
    flattener->cloner = inner.cloner;
    flattener->arrivals = inner.arrivals;
    return inner.current;
}

bool can_flatten(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_VECTOR || op->opcode == OP_LANDING ||
            (op_has(op, TRAIT_LOOP) && loop_body(op)->last->opcode != OP_YIELD))
            return false;
    return loop_body(loop)->last->opcode == OP_YIELD;
}

Op *flatten_loop(Builder *builder, Arena *arena, const Op *loop, Op *outside)
{
    Cloner cloner = {.arena = arena};
    Op *copy = clone_op(builder, &cloner, loop);
    localize_exits(arena, loop_body(copy));
    Flattener flattener = {*builder, {.arena = arena}, {0}, copy, outside, NULL};
    Op *flat = flatten_one_loop(&flattener, copy);
    op_erase(copy);
    return flat;
}
