#include "analyses/merges.h"

#include "ir/builder.h"
#include "ir/loop.h"

static bool chooses_last(const Op *op)
{
    return op->opcode == OP_CHOOSE && op->attribute.choice == CHOICE_LAST;
}

static UseList carried_sources(Arena *arena, const Op *loop, size_t carried)
{
    UseList sources = {0};
    LIST_PUSH(arena, &sources,
              loop->operands.items[opcode_table[loop->opcode].operand_count + carried]);
    if (region_yields(loop_body(loop)))
        LIST_PUSH(arena, &sources, loop_body(loop)->last->operands.items[carried]);
    return sources;
}

UseList merge_sources(const Exits *exits, const Value *value)
{
    UseList sources = {0};
    if (value->kind == VALUE_ARGUMENT) {
        const Op *loop = value->region->owner;
        size_t carried;
        bool is_carried = loop && op_has(loop, TRAIT_LOOP) && loop_carries(loop, value, &carried);
        return is_carried ? carried_sources(exits->arena, loop, carried) : sources;
    }
    if (value->kind != VALUE_RESULT)
        return sources;

    const Op *op = value->op;
    if (loop_is_counted(op))
        return carried_sources(exits->arena, op, value->position);
    if (op->opcode == OP_SELECT || chooses_last(op)) {
        size_t first = op->opcode == OP_SELECT ? 1 : value->position;
        LIST_PUSH(exits->arena, &sources, op->operands.items[first]);
        LIST_PUSH(exits->arena, &sources, op->operands.items[first + op->results.count]);
    } else if (op->regions.count && op->opcode != OP_SERIAL) {
        OpList ends = result_sources(exits, op);
        for (size_t i = 0; i < ends.count; i++)
            LIST_PUSH(exits->arena, &sources, ends.items[i]->operands.items[value->position]);
    }
    return sources;
}

static ValueList carried_targets(Arena *arena, const Op *loop, size_t carried)
{
    ValueList targets = {0};
    LIST_PUSH(arena, &targets, loop_carried(loop, carried));
    if (loop_is_counted(loop))
        LIST_PUSH(arena, &targets, op_result(loop, carried));
    return targets;
}

ValueList merge_targets(Arena *arena, const Use *use)
{
    ValueList targets = {0};
    const Op *user = use->user;
    if (use == user->mask)
        return targets;
    size_t position = use_position(use), fixed = opcode_table[user->opcode].operand_count;
    if (op_has(user, TRAIT_LOOP) && position >= fixed)
        return carried_targets(arena, user, position - fixed);
    if (user->opcode == OP_YIELD && op_has(op_owner(user), TRAIT_LOOP))
        return carried_targets(arena, op_owner(user), position);

    if (user->opcode == OP_YIELD && op_owner(user)->opcode != OP_SERIAL)
        LIST_PUSH(arena, &targets, op_result(op_owner(user), position));
    else if (user->opcode == OP_EXIT)
        LIST_PUSH(arena, &targets, op_result(user->attribute.target, position));
    else if ((user->opcode == OP_SELECT && position > 0) ||
             (chooses_last(user) && position < op_state_count(user)))
        LIST_PUSH(arena, &targets, op_result(user, user->opcode == OP_SELECT ? 0 : position));
    return targets;
}
