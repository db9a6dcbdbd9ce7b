/* Shifts an inner loop so that neighbouring iterations of the outer one store to the same elements.
 *
 *     for i {                                  for i {
 *         for j = 1 to n {              =>         for t = i + 1 to i + n {
 *             z[i + j] += x[i] * y[j] } }              z[t] += x[i] * y[t - i] } }
 *
 * Nothing changes its order. But the dependences of a convolution then no longer go backwards in
 * the inner loop, and once it is jammed, its sum stays in a register.
 */
#include "analyses/induction.h"
#include "ir/reference.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/rewrite.h"
#include "phase2/unroll_jam/jam.h"

/* OP_ADD or OP_SUB if the place follows the sum or the difference of the two indices. */
static bool find_shift(const Value *place, const Op *outer, const Op *inner, Opcode *shift)
{
    if (!value_made_by(place, OP_ELEMENT) || value_is_inside(reference_parent(place), outer))
        return false;
    Linear subscript = linear_form(op_operand(place->op, 1));
    int64_t along = linear_take(&subscript, loop_index(inner));
    int64_t across = linear_take(&subscript, loop_index(outer));
    *shift = along == across ? OP_ADD : OP_SUB;
    return along && (along == across || along == -across) && linear_is_invariant(&subscript, outer);
}

/* The outer index cancels, and the copies of such a subscript must come out as one value. */
static void rebuild_subscripts(const Op *inner)
{
    FOR_EACH_NESTED_OP(op, loop_body(inner)) {
        if (op->opcode != OP_ELEMENT)
            continue;
        Builder builder = builder_before(op);
        Linear subscript = linear_form(op_operand(op, 1));
        op_set_operand(op, 1, build_linear(&builder, &subscript));
    }
}

static void shift_loop(Op *inner, Opcode shift, Value *amount)
{
    Builder builder = builder_before(inner);
    for (size_t end = 0; end < 2; end++)
        op_set_operand(inner, end, build_binary(&builder, shift, op_operand(inner, end), amount));
    builder = builder_before(loop_body(inner)->first);
    Value *index = loop_index(inner);
    Value *old = build_binary(&builder, shift == OP_ADD ? OP_SUB : OP_ADD, amount, amount);
    value_replace_uses(index, old);
    op_set_operand(old->op, 0, index);
    old->name = index->name;
    index->name = NULL;
    rebuild_subscripts(inner);
}

static const Op *first_store(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_STORE)
            return op;
    return NULL;
}

void align_inner_loops(Draft *draft)
{
    const Op *outer = draft->copy;
    FOR_EACH_OP(op, loop_body(outer)) {
        if (op->opcode != OP_FOR || op->flags & LOOP_LEFT_ALONE || !has_unit_step(op) ||
            !loop_is_innermost(op))
            continue;
        const Op *store = first_store(op);
        Opcode shift;
        if (store && find_shift(op_operand(store, 0), outer, op, &shift) &&
            draft_require_moderate_bounds(draft, outer) && draft_require_moderate_bounds(draft, op))
            shift_loop(op, shift, loop_index(outer));
    }
}
