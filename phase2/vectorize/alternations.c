/* A value that each iteration flips, as the sign of a series, needs no recurrence.
 *
 *     for i = a to b carrying (s = s0) {    =>    for i = a to b {
 *         ... s ...; yield -s }                       ... (i - a is odd ? -s0 : s0) ... }
 *
 * Legal when flipping twice gives the same bits again: for `-s`, `not s`, and on integers `c - s`
 * and `s xor c`.
 */
#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

static bool flips(const Op *op, const Value *carried, const Op *loop)
{
    if (op->opcode == OP_NEG || op->opcode == OP_NOT)
        return op_operand(op, 0) == carried;
    if ((op->opcode != OP_SUB && op->opcode != OP_XOR) || type_is_real(carried->type))
        return false;
    size_t own = op->opcode == OP_SUB;
    return op_operand(op, own) == carried && !value_is_inside(op_operand(op, 1 - own), loop);
}

/* Whether an even number of steps leads from the first index to this one. */
static Value *build_is_even(Builder *builder, const Op *loop, Value *index)
{
    Value *difference = build_binary(builder, OP_XOR, index, loop_first(loop));
    return build_with_integer(builder, OP_EQ, build_with_integer(builder, OP_AND, difference, 1),
                              0);
}

static void close_alternation(Arena *arena, Op *loop, size_t position)
{
    Builder before = builder_before(loop), inside = builder_before(loop_body(loop)->first);
    Value *carried = loop_carried(loop, position), *initial = loop_initial(loop, position);
    Cloner cloner = {.arena = arena};
    cloner_substitute(&cloner, carried, initial);
    Value *flipped = op_result(clone_op(&before, &cloner, loop_next(loop, position)->op), 0);

    Value *current =
        build_select(&inside, build_is_even(&inside, loop, loop_index(loop)), initial, flipped);
    current->name = carried->name;
    value_replace_uses(carried, current);
    Value *ends_flipped = build_conjunction(&before, build_runs_at_all(&before, loop),
                                            build_is_even(&before, loop, loop_last(loop)));
    value_replace_uses(op_result(loop, position),
                       build_select(&before, ends_flipped, flipped, initial));
    loop_remove_carried(loop, position);
}

void close_alternations(Arena *arena, Op *flat)
{
    for (size_t i = loop_carried_count(flat); i-- > 0;) {
        const Value *next = loop_next(flat, i);
        if (next && next->kind == VALUE_RESULT && flips(next->op, loop_carried(flat, i), flat))
            close_alternation(arena, flat, i);
    }
}
