/* Each call site costs a loop over the whole block, however few environments take it. So calls in
 * different arms of a branch, of which an environment makes only one, share a site:
 *
 *     if p { A; r = call f(a); B }           A if p; C if not p
 *     else { C; r = call f(c); D }     =>    r = call f(select p, a, c)
 *                                            if p { B } else { D }
 *
 * Each environment still does what it did, in the same order.
 */
#include "analyses/recursion/calls.h"
#include "phase2/breadth_first/flat_form.h"
#include "phase2/flatten.h"
#include "phase2/rewrite.h"

typedef struct {
    Arena *arena;
    const Routine *callee;
    Op *branch;  /* before which all is lifted */
    Op *call;    /* the first one found, which stands for all */
    Value *mask; /* of the environments that make one of them */
} Lifter;

static Op *first_calling_op(const Region *region, const Routine *callee)
{
    FOR_EACH_OP(op, region)
        if (op_holds_call(op, callee))
            return op;
    return NULL;
}

/* The calls that can come first in the op, outside loops and blocks. */
static size_t count_first_calls(const Op *op, const Routine *callee)
{
    if (!op)
        return 0;
    size_t count = op_calls(op, callee);
    for (size_t i = 0; (op->opcode == OP_IF || op->opcode == OP_SWITCH) && i < op->regions.count;
         i++)
        count += count_first_calls(first_calling_op(op_region(op, i), callee), callee);
    return count;
}

/* Its results are zero where the op does not run. */
static void run_under_mask(Arena *arena, Op *op, Value *mask)
{
    Builder builder = builder_before(op);
    if (op_has(op, TRAIT_MASKABLE)) {
        op_set_mask(op, build_conjunction(&builder, mask, op_mask(op)));
        return;
    }
    const Op *guard = wrap_as_alternative(op, build_unary(&builder, OP_NOT, mask));
    builder = builder_at_end(op_region(guard, 0), op->location);
    build_yield(&builder, zeros_for(arena, op), op->results.count);
}

static void lift_ops_before(const Lifter *lifter, const Op *end, Value *mask)
{
    while (end->parent->first != end) {
        Op *op = end->parent->first;
        op_move_before(op, lifter->branch);
        if (!op_has(op, TRAIT_PURE))
            run_under_mask(lifter->arena, op, mask);
    }
}

static void join_call(Lifter *lifter, Op *call, Value *mask)
{
    if (!lifter->call) {
        lifter->call = call;
        lifter->mask = mask;
        return;
    }
    Builder builder = builder_before(lifter->branch);
    for (size_t i = 1; i < call->operands.count; i++) {
        Value *own = op_operand(call, i), *rest = op_operand(lifter->call, i);
        if (own != rest)
            op_set_operand(lifter->call, i, build_select(&builder, mask, own, rest));
    }
    lifter->mask = build_binary(&builder, OP_OR, lifter->mask, mask);
    replace_results(call, lifter->call->results.items);
    op_erase(call);
}

/* Joins the first calls of the op, which runs under the mask, and lifts all that precedes them. */
static void lift_heads(Lifter *lifter, Op *op, Value *mask)
{
    if (op_calls(op, lifter->callee)) {
        join_call(lifter, op, mask);
        return;
    }
    for (size_t i = 0; i < op->regions.count; i++) {
        Op *first = first_calling_op(op_region(op, i), lifter->callee);
        if (count_first_calls(first, lifter->callee) == 0)
            continue;
        Builder builder = builder_before(lifter->branch);
        Value *inner =
            build_conjunction(&builder, mask, build_arm_test(&builder, op, op_operand(op, 0), i));
        lift_ops_before(lifter, first, inner);
        lift_heads(lifter, first, inner);
    }
}

static void share_first_calls(Arena *arena, Op *branch, const Routine *callee)
{
    Lifter lifter = {.arena = arena, .callee = callee, .branch = branch};
    lift_heads(&lifter, branch, NULL);
    op_move_before(lifter.call, branch);
    run_under_mask(arena, lifter.call, lifter.mask);
}

void share_call_sites(Arena *arena, const Region *region, const Routine *callee)
{
    FOR_EACH_OP(op, region) {
        while (count_first_calls(op, callee) > 1)
            share_first_calls(arena, op, callee);
        for (size_t i = 0; i < op->regions.count; i++)
            share_call_sites(arena, op_region(op, i), callee);
    }
}
