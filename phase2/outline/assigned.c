/* Each merge that a carried value flows through gets a twin, a mask that takes the same way. Where
 * the merge takes a new value, the twin takes `true`. */
#include "analyses/merges.h"
#include "ir/loop.h"
#include "ir/varying.h"
#include "phase2/outline/outline.h"

typedef struct {
    Arena *arena;
    Exits exits;
    Map is_version;
    Map twins;
    Value *truth;
} Tracker;

static void find_versions(Tracker *tracker, const Op *loop, Value *value)
{
    if (map_get(&tracker->is_version, value))
        return;
    map_put(tracker->arena, &tracker->is_version, value, value);
    FOR_EACH_USE(use, value) {
        if (use->user == loop_body(loop)->last)
            continue;
        ValueList merges = merge_targets(tracker->arena, use);
        for (size_t i = 0; i < merges.count; i++)
            find_versions(tracker, loop, merges.items[i]);
    }
}

static Value *twin_of(Tracker *tracker, const Value *value);

/* The twin is known before its sources are, since they may lead back to it. So each of them first
 * gets a place, which it fills later. */
static void twin_carried(Tracker *tracker, Op *loop, size_t carried, Value *initial)
{
    size_t position = loop_carried_count(loop);
    Op *end = loop_body(loop)->last;
    map_put(tracker->arena, &tracker->twins, loop_carried(loop, carried),
            loop_add_carried(loop, tracker->truth));
    if (loop_is_counted(loop))
        map_put(tracker->arena, &tracker->twins, op_result(loop, carried),
                LIST_LAST(&loop->results));
    if (end->opcode == OP_YIELD)
        op_add_operand(end, tracker->truth);
    loop_set_initial(loop, position,
                     initial ? initial : twin_of(tracker, loop_initial(loop, carried)));
    if (end->opcode == OP_YIELD)
        op_set_operand(end, position, twin_of(tracker, op_operand(end, carried)));
}

static void twin_result(Tracker *tracker, const Value *result)
{
    Value *twin = op_add_result(result->op, TYPE_MASK, NULL);
    map_put(tracker->arena, &tracker->twins, result, twin);
    OpList ends = result_sources(&tracker->exits, result->op);
    for (size_t i = 0; i < ends.count; i++)
        op_add_operand(ends.items[i], tracker->truth);
    for (size_t i = 0; i < ends.count; i++)
        op_set_operand(ends.items[i], twin->position,
                       twin_of(tracker, op_operand(ends.items[i], result->position)));
}

static void twin_selection(Tracker *tracker, const Value *result)
{
    Op *op = result->op;
    Builder builder = builder_after(op);
    Value *truth = tracker->truth;
    Op *twin = op->opcode == OP_SELECT
                   ? build_select(&builder, op_operand(op, 0), truth, truth)->op
                   : build_choose(&builder, CHOICE_LAST, &truth, &truth, 1, op_mask(op));
    map_put(tracker->arena, &tracker->twins, result, op_result(twin, 0));
    UseList sources = merge_sources(&tracker->exits, result);
    for (size_t i = 0; i < sources.count; i++)
        op_set_operand(twin, (op->opcode == OP_SELECT) + i,
                       twin_of(tracker, sources.items[i]->value));
}

static Value *twin_of(Tracker *tracker, const Value *value)
{
    if (!map_get(&tracker->is_version, value))
        return tracker->truth;
    if (map_get(&tracker->twins, value))
        return map_get(&tracker->twins, value);
    size_t carried;
    if (value->kind == VALUE_ARGUMENT && loop_carries(value->region->owner, value, &carried))
        twin_carried(tracker, value->region->owner, carried, NULL);
    else if (loop_is_counted(value->op))
        twin_carried(tracker, value->op, value->position, NULL);
    else if (value->op->regions.count)
        twin_result(tracker, value);
    else
        twin_selection(tracker, value);
    return map_get(&tracker->twins, value);
}

Value *track_assignment(Arena *arena, Op *loop, size_t carried)
{
    Tracker tracker = {.arena = arena,
                       .exits = find_exits(arena, loop_body(loop)),
                       .truth = constant_mask(loop->module, true)};
    find_versions(&tracker, loop, loop_carried(loop, carried));
    twin_carried(&tracker, loop, carried, constant_mask(loop->module, false));
    FOR_EACH_NESTED_OP(op, loop->parent)
        if (op->opcode == OP_VECTOR)
            vector_infer_varying(op);
    return LIST_LAST(&loop->results);
}
