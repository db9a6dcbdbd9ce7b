/* Turns a planned nest into the code that every cell runs. A checkpoint follows whatever the cells
 * run apart, since one of them may fail there while the others go on. */
#include "ir/loop.h"
#include "phase2/nest/bounds.h"
#include "phase2/partition/rewriter.h"
#include "phase2/rewrite.h"

static Bounds indices_of(const Op *loop)
{
    return (Bounds){loop_end(loop, false), loop_end(loop, true)};
}

static void set_indices(Op *loop, Bounds indices)
{
    loop_set_end(loop, false, indices.low);
    loop_set_end(loop, true, indices.high);
}

/* `positions` holds, for each tie, the local index of the iteration itself. */
static void redirect_locals(Rewriter *rewriter, const Nest *nest,
                            Value *const positions[RANK_LIMIT])
{
    for (const Local *local = nest->locals.items; local < nest->locals.items + nest->locals.count;
         local++) {
        const Touch *touch = local->touch;
        Builder builder = builder_before(touch->op);
        Value *subscripts[RANK_LIMIT] = {0};
        for (size_t i = 0; i < nest->rank; i++)
            subscripts[touch->family->layout.axes[i].dimension] =
                local->shifts[i]
                    ? build_with_integer(&builder, OP_ADD, positions[i], local->shifts[i])
                    : positions[i];
        redirect(rewriter, touch, touch->base, subscripts);
    }
}

/* ---- Divided ---- */

/* Leaves the tie's loop this cell's iterations, and returns their local index. */
static Value *restrict_to_own(Rewriter *rewriter, Builder *outside, const Nest *nest,
                              const Tie *tie)
{
    const Axis *axis = &tie->axis;
    Op *loop = tie->loop;
    Value *coordinate = build_coordinate(outside, axis, own_cell(rewriter, outside));
    Value *base = build_stretch_base(outside, axis, coordinate);
    Builder before = loop == nest->inner ? builder_before(loop) : *outside;
    set_indices(loop, build_stretch(&before, axis, coordinate, indices_of(loop)));

    Value *counter = loop_index(loop);
    Uses uses = uses_of(rewriter->context->scratch, counter);
    Builder inside = builder_before(loop_body(loop)->first);
    Value *index = build_stretch_index(&inside, axis, base, counter);
    set_uses(&uses, index);
    index->name = counter->name;
    return build_stretch_local(&inside, axis, base, counter);
}

/* What precedes the panel's loop and cannot be repeated runs with the first panel, and what follows
 * it with the last. */
static void run_once_around(const Nest *nest, Value *cell)
{
    for (size_t i = 0; i < nest->before_panels.count; i++) {
        Builder builder = builder_before(nest->before_panels.items[i]);
        Builder first = enter_if(&builder, build_with_integer(&builder, OP_EQ, cell, 0));
        move_into(&first, nest->before_panels.items[i]);
    }
    if (!nest->panel_loop->next->next)
        return;
    Builder builder = builder_after(nest->panel_loop);
    Builder last =
        enter_if(&builder, build_with_integer(&builder, OP_EQ, cell, builder.module->cells - 1));
    const Op *branch = last.region->owner;
    while (branch->next->next)
        move_into(&last, branch->next);
}

static void restrict_to_panel(Builder *builder, const Nest *nest, Value *cell)
{
    Axis axis = nest->panel->layout.axes[0];
    int64_t offset;
    walking_loop(touch_subscript(nest->panel->touches.items[0], axis.dimension), &offset);
    axis.origin -= offset;
    set_indices(nest->panel_loop,
                build_stretch(builder, &axis, cell, indices_of(nest->panel_loop)));
}

static void share_finals(Rewriter *rewriter, Builder *builder, const Nest *nest, const Box *boxes,
                         Value *last_index)
{
    if (nest->finals.count == 0)
        return;
    const Axis *axis = &nest->ties[0].axis;
    Value *number = build_block_number(builder, axis, last_index);
    Value *owner =
        build_portion(builder, axis, number, (Bounds){last_index, last_index}).coordinate;
    Builder own = enter_if_own(rewriter, builder, owner);
    move_sections(&own, SERVICE_PACK, &nest->finals, boxes);
    build_service(builder, SERVICE_BROADCAST, &owner, 1);
    move_sections(builder, SERVICE_UNPACK, &nest->finals, boxes);
}

/* Leaves the loop the iterations of one phase, and returns the inside of the loop over both. */
static Builder enter_phases(Builder *builder, const Nest *nest)
{
    Op *loop = nest->pattern->loop;
    const Axis *axis = &nest->pivot->layout.axes[0];
    Linear row = linear_form(touch_subscript(nest->pivot->touches.items[0], axis->dimension));
    Value *pivot = build_with_integer(builder, OP_MAX, build_linear(builder, &row), -BOUND_LIMIT);
    pivot = build_with_integer(builder, OP_MIN, pivot, BOUND_LIMIT);
    pivot = build_with_integer(builder, OP_ADD, pivot, nest->ties[0].axis.origin - axis->origin);
    bool ascends = loop_step(loop) > 0;
    Value *end = build_binary(builder, ascends ? OP_MIN : OP_MAX, loop_last(loop), pivot);
    Value *next = build_with_integer(builder, OP_ADD, pivot, loop_step(loop));
    next = build_binary(builder, ascends ? OP_MAX : OP_MIN, loop_first(loop), next);

    Value *phase, *zero = constant_zero(builder->module, TYPE_I32);
    Builder each =
        enter_for(builder, (Bounds){zero, constant_integer(builder->module, TYPE_I32, 1)}, &phase);
    phase->name = "phase";
    Value *is_first = build_binary(&each, OP_EQ, phase, zero);
    op_set_operand(loop, 0, build_select(&each, is_first, loop_first(loop), next));
    op_set_operand(loop, 1, build_select(&each, is_first, end, loop_last(loop)));
    move_into(&each, loop);
    return builder_before(loop);
}

static void divide(Rewriter *rewriter, Nest *nest)
{
    Op *loop = nest->pattern->loop;
    while (!nest->inner && close_inductions(loop))
        continue;
    if (nest->pattern->independence->needs_rounds)
        run_in_rounds(rewriter, nest);
    defer_sums(rewriter, nest);
    Builder before = builder_before(loop), after = builder_after(loop);
    Value *last_index = loop_last(loop), *panel = NULL, *positions[RANK_LIMIT] = {0};
    if (nest->pivot)
        before = enter_phases(&before, nest);
    exchange_halos(rewriter, &before, nest);
    fetch_copies(rewriter, &before, nest);
    const Box *results = build_boxes(rewriter, &before, nest, &nest->results);
    const Box *finals = build_boxes(rewriter, &before, nest, &nest->finals);
    const Combination *combination = prepare_combination(rewriter, nest);
    start_tallies(rewriter, &before, &nest->tallies);

    if (nest->panel) {
        Builder each = enter_for_cells(&before, &panel);
        fetch_panel(rewriter, &each, nest, panel);
        restrict_to_panel(&each, nest, panel);
        move_into(&each, loop);
        before = builder_before(each.region->owner);
    }
    for (size_t i = 0; i < nest->rank; i++)
        positions[i] = restrict_to_own(rewriter, &before, nest, &nest->ties[i]);
    redirect_locals(rewriter, nest, positions);
    if (nest->panel)
        run_once_around(nest, panel);

    build_service(&after, SERVICE_CHECKPOINT, NULL, 0);
    share_sections(rewriter, &after, &nest->results, results);
    share_finals(rewriter, &after, nest, finals, last_index);
    add_up_tallies(rewriter, &after, &nest->tallies);
    if (combination)
        build_cells_combination(rewriter, &after, combination);
}

/* ---- Relayed ---- */

/* One turn for each block that the loop walks, or just one if it walks none. */
static Op *build_turns(Builder *builder, const Nest *nest)
{
    const Op *loop = nest->pattern->loop;
    Value *first = constant_zero(builder->module, TYPE_I64), *last = first;
    for (const Tie *tie = nest->ties; tie < nest->ties + nest->rank; tie++) {
        if (tie->loop) {
            first = build_block_number(builder, &tie->axis, loop_first(loop));
            last = build_block_number(builder, &tie->axis, loop_last(loop));
        }
    }
    Op *turns = build_for(builder, first, last, loop_step(loop));
    enter_region(loop_body(turns), builder->location);
    return turns;
}

/* Leaves the loop the iterations of this turn, and returns whose turn it is. */
static Value *restrict_to_turn(Rewriter *rewriter, Builder *builder, const Nest *nest, Value *turn)
{
    Value *owner = NULL, *positions[RANK_LIMIT] = {0};
    for (size_t i = 0; i < nest->rank; i++) {
        const Tie *tie = &nest->ties[i];
        if (tie->loop) {
            Portion portion = build_portion(builder, &tie->axis, turn, indices_of(tie->loop));
            set_indices(tie->loop, portion.indices);
            Builder inside = builder_before(loop_body(tie->loop)->first);
            positions[i] = build_binary(&inside, OP_ADD, loop_index(tie->loop), portion.shift);
            owner = build_cell(builder, &tie->axis, portion.coordinate, owner);
        } else {
            Linear form = linear_form(op_operand(tie->fixed, 1));
            Value *index = build_linear(builder, &form);
            positions[i] = build_local(builder, &tie->axis, index);
            owner = build_cell(builder, &tie->axis, build_owner(builder, &tie->axis, index), owner);
        }
    }
    redirect_locals(rewriter, nest, positions);
    return owner;
}

static bool writes_its_halos(const Nest *nest)
{
    for (size_t i = 0; i < nest->halos.count; i++)
        if (nest->pattern->written & nest->halos.items[i]->family->bit)
            return true;
    return false;
}

static void relay(Rewriter *rewriter, const Nest *nest)
{
    Op *loop = nest->pattern->loop;
    size_t count = loop_carried_count(loop);
    Builder before = builder_before(loop), after = builder_after(loop);
    fetch_copies(rewriter, &before, nest);
    if (!writes_its_halos(nest))
        exchange_halos(rewriter, &before, nest);
    Op *turns = build_turns(&before, nest);
    carry_through(turns, loop);

    Builder each = builder_before(loop_body(turns)->last);
    if (writes_its_halos(nest))
        exchange_halos(rewriter, &each, nest);
    Value *owner = restrict_to_turn(rewriter, &each, nest, loop_index(turns));
    const Box *results = build_boxes(rewriter, &each, nest, &nest->results);
    Builder own = enter_if_own(rewriter, &each, owner);
    move_into(&own, loop);
    for (size_t i = 0; i < count; i++)
        build_pack(rewriter, &own, op_result(loop, i));
    move_sections(&own, SERVICE_PACK, &nest->results, results);
    if (count > 0 || nest->results.count > 0)
        build_service(&each, SERVICE_BROADCAST, &owner, 1);
    for (size_t i = 0; i < count; i++)
        op_add_operand(each.next, build_unpack(rewriter, &each, op_result(loop, i)->type));
    move_sections(&each, SERVICE_UNPACK, &nest->results, results);
    build_service(&after, SERVICE_CHECKPOINT, NULL, 0);
}

void rewrite_nest(Rewriter *rewriter, Nest *nest)
{
    if (nest->kind == NEST_DIVIDED) {
        divide(rewriter, nest);
    } else if (nest->kind == NEST_RELAYED) {
        relay(rewriter, nest);
    } else {
        Builder before = builder_before(nest->pattern->loop);
        fetch_copies(rewriter, &before, nest);
    }
}
