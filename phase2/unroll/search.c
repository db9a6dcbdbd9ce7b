/* Replaces a `while` that makes a short search, as in the eight directions of a board, by its
 * iterations. Each iteration gets branches of its own, which a processor predicts much better than
 * shared ones. */
#include <stdlib.h>

#include "analyses/effects.h"
#include "analyses/exits.h"
#include "ir/loop.h"
#include "phase2/flags.h"
#include "phase2/loop_forms.h"
#include "phase2/simplify/simplify.h"
#include "phase2/unroll/ways.h"

/* A search may have so many steps, and so many times the ops that the parameter `size` allows. */
enum { LONGEST_SEARCH = 8, SIZE_FACTOR = 3 };

/* How far a counter that starts at a constant is from a constant that it is compared with, or 0. */
static int64_t distance_to_limit(const Op *loop)
{
    for (const Op *op = loop_body(loop)->first; op_has(op, TRAIT_PURE); op = op->next) {
        for (size_t side = 0, carried; op_has(op, TRAIT_COMPARISON) && side < 2; side++) {
            const Value *limit = op_operand(op, 1 - side);
            if (limit->kind == VALUE_CONSTANT && limit->type == TYPE_I32 &&
                loop_carries(loop, op_operand(op, side), &carried) &&
                loop_initial(loop, carried)->kind == VALUE_CONSTANT)
                return llabs(limit->constant.integer -
                             loop_initial(loop, carried)->constant.integer);
        }
    }
    return 0;
}

static bool is_short_search(const PassContext *context, const Op *loop, int64_t trips)
{
    int64_t size = SIZE_FACTOR * context->parameters[PARAMETER_SIZE];
    return trips > 1 && trips <= LONGEST_SEARCH && op_enclosing_loop(loop) &&
           region_is_within(loop_body(loop), size / trips) && region_yields(loop_body(loop)) &&
           !loop_holds(loop, OP_VECTOR) && !loop_holds(loop, OP_LANDING) &&
           !loop_is_annotated(loop) &&
           !(op_effects(context->analyses, context->scratch, loop).flags & EFFECT_INPUT_OUTPUT);
}

/* The count is a guess. It was right if one round of that many iterations never reaches its end, so
 * that the `while` around them disappears. */
bool unroll_search(PassContext *context, Op *loop)
{
    int64_t trips = loop->opcode == OP_WHILE ? distance_to_limit(loop) + 1 : 0;
    if (!is_short_search(context, loop, trips))
        return false;
    Draft draft = draft_open(context, loop);
    replace_flags_by_exits(context->scratch, draft.copy);
    replace_by_iterations(context->scratch, add_counted_loop(draft.copy, trips + 1), trips + 1);
    for (size_t i = 0; i < loop_carried_count(draft.copy); i++)
        value_replace_uses(loop_carried(draft.copy, i), loop_initial(draft.copy, i));
    simplify_inside(context, draft.block);
    if (draft.copy->parent)
        return draft_discard(&draft);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "replaced by its few iterations");
    return true;
}
