/* A strip as several shorter ones.
 *
 * A strip does one op on all its registers, then the next. Where a loop inside keeps many values,
 * too many are then alive at once. If each register goes through the whole body in turn, the
 * processor overlaps them just as well, and nothing is spilled.
 */
#include "phase3/c/vector/strip.h"

ValueList outer_inputs(Strip *strip, const Op *op)
{
    Arena *arena = strip->emitter->arena;
    ValueList all = varying_inputs(strip, op), outer = {0};
    Map seen = {0};
    for (size_t i = 0; i < all.count; i++) {
        Value *input = all.items[i];
        if (!value_is_inside(input, op) && !map_get(&seen, input))
            LIST_PUSH(arena, &outer, input);
        map_put(arena, &seen, input, input);
    }
    return outer;
}

Pack kept_pack(Strip *strip, const Value *value)
{
    return value->type == TYPE_MASK ? defined_pack(strip, value) : pack_of(strip, value);
}

Pack pack_of_group(const Group *group, Pack pack)
{
    pack.count /= group->count;
    pack.parts += (size_t)group->position * pack.count;
    return pack;
}

Group make_group(Strip *whole, const Op *op, unsigned first, unsigned length)
{
    Emitter *emitter = whole->emitter;
    Group group = {NEW(emitter->arena, Strip), first / length, whole->length / length};
    *group.strip = (Strip){.emitter = emitter,
                           .vector = whole->vector,
                           .lanes = lanes_unknown(emitter->arena, LAYOUT_64_BIT),
                           .length = length};
    ValueList inputs = outer_inputs(whole, op);
    for (size_t i = 0; i < inputs.count; i++)
        define_pack(group.strip, inputs.items[i],
                    pack_of_group(&group, kept_pack(whole, inputs.items[i])));
    return group;
}
