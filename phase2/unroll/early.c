/* With the parameter `early`, `unroll` takes only the short loops that hinder the passes after it:
 * the three terms of a distance, the taps of a filter, or the loops over a work array that
 * `promote` could keep in registers. */
#include "analyses/privacy.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/sums.h"
#include "phase2/unroll/ways.h"

enum {
    WIDEST_WINDOW = 9,      /* the taps of a filter */
    OUTER_SIZE_LIMIT = 400, /* a larger loop gains little if the short ones in it go */
};

/* In a variable or in an element. A sum over a whole long nest is left for `collapse`. */
static bool sums_a_row(const PassContext *context, const Op *loop, const Op *outer)
{
    int64_t trips;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (outer->opcode != OP_FOR || !passes_through(outer, loop, i) ||
            has_few_trips(context, outer, context->parameters[PARAMETER_TRIPS], &trips))
            return true;
    FOR_EACH_OP(op, loop_body(loop))
        if (op->opcode == OP_STORE && !value_is_inside(op_operand(op, 0), loop))
            return true;
    return false;
}

static bool is_fixed_access(const Op *op, const Op *outer)
{
    return op_is_access(op) && follows_inner_indices_only(op_operand(op, 0), outer);
}

/* Whether it walks an array of which each iteration of `outer` writes the same elements. */
static bool walks_work_array(const PassContext *context, const Op *loop, const Op *outer)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (!is_fixed_access(op, outer) || !access_stride(context->machine, op, loop))
            continue;
        const Value *array = reference_root(op_operand(op, 0));
        FOR_EACH_NESTED_OP(store, loop_body(outer))
            if (store->opcode == OP_STORE && reference_root(op_operand(store, 0)) == array &&
                is_fixed_access(store, outer))
                return true;
    }
    return false;
}

/* Whether its index is an offset from that of a loop around it, as the taps of a filter are. */
static bool slides_window(const Op *loop)
{
    FOR_EACH_USE(use, loop_index(loop)) {
        if (use->user->opcode != OP_ADD && use->user->opcode != OP_SUB)
            continue;
        const Op *other = index_loop(op_operand(use->user, 1 - use_position(use)));
        if (other && op_is_inside(loop, other))
            return true;
    }
    return false;
}

static int64_t most_trips(const PassContext *context, const Op *loop)
{
    int64_t usual = context->parameters[PARAMETER_TRIPS];
    return usual < WIDEST_WINDOW && slides_window(loop) ? WIDEST_WINDOW : usual;
}

bool unroll_early(PassContext *context, Op *loop)
{
    const Op *outer = op_enclosing_loop(loop);
    int64_t trips;
    if (!outer || !can_be_copied(loop) || !loop_is_innermost(loop) || loop_is_annotated(loop) ||
        !is_short_and_small(context, loop, most_trips(context, loop), &trips) ||
        !region_is_within(loop_body(outer), OUTER_SIZE_LIMIT) ||
        !(sums_a_row(context, loop, outer) || walks_work_array(context, loop, outer)))
        return false;
    return unroll_completely(context, loop, trips, true);
}
