/* Whether the pieces of a loop would keep apart even if all their stores ran.
 *
 * Dependence tests read masks and conditions, so they cannot tell. This asks only about the form of
 * the subscripts: two accesses keep apart if, in some dimension, both stay within one window that
 * moves on by at least its own width in each iteration.
 */
#include <stdlib.h>

#include "analyses/alias.h"
#include "analyses/dependence.h"
#include "analyses/effects.h"
#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/nest/bounds.h"
#include "phase2/parallelize/plan.h"

/* Larger factors and offsets could wrap round to another piece's elements. */
enum { DEPTH_LIMIT = 8, NUMBER_LIMIT = 1 << 12 };

typedef LIST(Access) Accesses;

static bool find_bound(const Op *loop, const Value *value, bool upper, int depth, Linear *bound);

/* An inner index lies between its loop's bounds, and a minimum below each of its operands. */
static bool find_atom_bound(const Op *loop, const Value *atom, bool upper, int depth, Linear *bound)
{
    const Op *inner = index_loop(atom);
    if (inner)
        return find_bound(loop, loop_end(inner, upper), upper, depth, bound);
    const Op *limit = value_made_by(atom, upper ? OP_MIN : OP_MAX);
    for (size_t i = 0; limit && i < 2; i++)
        if (find_bound(loop, op_operand(limit, i), upper, depth, bound) &&
            linear_factor(bound, loop_index(loop)))
            return true;
    return false;
}

/* A form in the loop's index and invariants that the value does not exceed, or fall short of. */
static bool find_bound(const Op *loop, const Value *value, bool upper, int depth, Linear *bound)
{
    Linear form = linear_form(value);
    *bound = linear_constant(form.type, form.constant);
    for (size_t i = 0; i < form.count; i++) {
        const Value *atom = form.terms[i].atom;
        Linear part = linear_atom(atom);
        bool moves = value_is_inside(atom, loop) && atom != loop_index(loop);
        if (moves &&
            (depth == 0 ||
             !find_atom_bound(loop, atom, upper == (form.terms[i].factor > 0), depth - 1, &part)))
            return false;
        if (!linear_add(bound, &part, form.terms[i].factor))
            return false;
    }
    return true;
}

/* Whether `lower`, in any later place of the window, is above what `upper` is in this one. */
static bool passes_over(const Op *loop, const Op *lower, const Op *upper)
{
    Linear low, high;
    if (!find_bound(loop, op_operand(lower, 1), false, DEPTH_LIMIT, &low) ||
        !find_bound(loop, op_operand(upper, 1), true, DEPTH_LIMIT, &high))
        return false;
    int64_t factor = llabs(linear_factor(&low, loop_index(loop)));
    return factor > 0 && factor <= NUMBER_LIMIT && linear_add(&high, &low, -1) && high.count == 0 &&
           high.constant > -NUMBER_LIMIT && high.constant < factor * llabs(loop_step(loop));
}

static bool keeps_apart(const Op *loop, const Meeting *meeting)
{
    for (size_t i = 0; i < meeting->subscripts.count; i++) {
        SubscriptPair pair = meeting->subscripts.items[i];
        if (passes_over(loop, pair.first, pair.second) &&
            passes_over(loop, pair.second, pair.first))
            return true;
    }
    return false;
}

/* The arm of a switch on the index that holds the op, if it is taken for only one index. */
static const Region *sole_arm(const Op *loop, const Op *op)
{
    while (op_owner(op) != loop && op_owner(op_owner(op)) != loop)
        op = op_owner(op);
    const Op *choice = op_owner(op);
    if (choice->opcode != OP_SWITCH || op_operand(choice, 0) != loop_index(loop) ||
        op->parent == LIST_LAST(&choice->regions))
        return NULL;
    uint64_t indices = 0;
    for (size_t i = 0; i < choice->attribute.cases.count; i++) {
        Case range = choice->attribute.cases.items[i];
        if (range.region == op->parent->position)
            indices += range.high == range.low ? 1 : 2;
    }
    return indices == 1 ? op->parent : NULL;
}

static bool may_meet(const PassContext *context, const Op *loop, Access first, Access second)
{
    if (!first.reference || !second.reference)
        return true;
    const Region *arm = sole_arm(loop, first.op);
    if (arm && arm == sole_arm(loop, second.op))
        return false;
    MeetingList meetings =
        possible_meetings(context->analyses, context->scratch, first.reference, second.reference);
    for (size_t i = 0; i < meetings.count; i++)
        if (!keeps_apart(loop, &meetings.items[i]))
            return true;
    return false;
}

static bool is_conditional(const Op *op, const Op *loop)
{
    const Op *owner = op_owner(op);
    while (owner != loop && loop_is_counted(owner))
        owner = op_owner(owner);
    return op->mask || op->opcode == OP_CALL || owner != loop;
}

static void add_accesses(const PassContext *context, const ThreadPlan *plan, Accesses *accesses,
                         Access access, const PlaceSet *places)
{
    if (places->anything)
        LIST_PUSH(context->scratch, accesses, access);
    for (size_t i = 0; i < places->references.count; i++) {
        access.reference = places->references.items[i];
        if (!private_array_of(plan, access.reference))
            LIST_PUSH(context->scratch, accesses, access);
    }
}

bool pieces_are_exclusive(const PassContext *context, const ThreadPlan *plan)
{
    const Op *loop = plan->loop;
    Accesses accesses = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (op->regions.count || op_has(op, TRAIT_PURE))
            continue;
        Effects effects = op_effects(context->analyses, context->scratch, op);
        add_accesses(context, plan, &accesses, (Access){op, NULL, false}, &effects.reads);
        add_accesses(context, plan, &accesses, (Access){op, NULL, true}, &effects.writes);
    }
    for (size_t i = 0; i < accesses.count; i++) {
        if (!accesses.items[i].writes || !is_conditional(accesses.items[i].op, loop))
            continue;
        for (size_t j = 0; j < accesses.count; j++)
            if (may_meet(context, loop, accesses.items[i], accesses.items[j]))
                return false;
    }
    return true;
}
