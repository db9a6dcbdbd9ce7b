/* What need not be done in each iteration: invariant ops and loads, and values carried for nothing.
 * Inner loops come first, so what leaves one is looked at again in the next. */
#include "phase2/simplify/internal.h"

/* Ops leave the branches of a loop up to this depth. Loads do so only in a loop of up to this many
 * ops: in a larger one, such as an interpreter's, they would only fill the registers. */
enum { BRANCH_DEPTH_LIMIT = 8, LOOP_SIZE_LIMIT = 600 };

static bool has_invariant_inputs(const Simplifier *simplifier, const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (!is_in_scope(simplifier, op_input(op, i)))
            return false;
    return true;
}

static void hoist_load(Simplifier *simplifier, Op *load, const Site *loop)
{
    const Site *site = site_of(&simplifier->survey, load);
    if (!site || span_may_write(simplifier->accesses, loop->span, op_operand(load, 0)))
        return;
    Earliness earliness = access_earliness(simplifier->accesses, site, loop);
    if (earliness == EARLY_NEVER)
        return;
    if (earliness == EARLY_IF_LOOP_RUNS) {
        Value *runs = simple_runs_at_all(simplifier, loop->op);
        op_set_mask(load, load->mask
                              ? simple_binary(simplifier, loop->op, OP_AND, op_mask(load), runs)
                              : runs);
    }
    op_move_before(load, loop->op);
    simplifier->changed = true;
}

/* A call of the maths library is too dear to take from a branch that may never run. */
static void hoist_from(Simplifier *simplifier, Region *region, const Site *loop, unsigned depth)
{
    bool takes_loads = depth == 0 || loop->span.end - loop->span.start <= LOOP_SIZE_LIMIT;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->regions.count) {
            bool enters =
                !op_has(op, TRAIT_LOOP) && op->opcode != OP_LANDING && depth < BRANCH_DEPTH_LIMIT;
            for (size_t i = 0; enters && i < op->regions.count; i++)
                hoist_from(simplifier, op_region(op, i), loop, depth + 1);
        } else if (!has_invariant_inputs(simplifier, op)) {
            continue;
        } else if (op->opcode == OP_LOAD && takes_loads) {
            hoist_load(simplifier, op, loop);
        } else if (op_has(op, TRAIT_PURE) && (depth == 0 || !op_has(op, TRAIT_LIBRARY))) {
            op_move_before(op, loop->op);
            simplifier->changed = true;
        }
    }
}

static void drop_constant_carried(Simplifier *simplifier, Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *initial = loop_initial(loop, i), *next = loop_next(loop, i);
        if (next && next != initial && next != loop_carried(loop, i))
            continue;
        replace_value(simplifier, loop_carried(loop, i), initial);
        if (loop->opcode == OP_FOR)
            replace_value(simplifier, op_result(loop, i), initial);
    }
}

/* The index in the last iteration, of a loop that has one. */
static Value *simple_last_index(Simplifier *simplifier, Op *loop)
{
    bool ascends = loop_step(loop) > 0;
    int64_t stride = (int64_t)(ascends ? (uint64_t)loop_step(loop) : -(uint64_t)loop_step(loop));
    if (stride == 1)
        return loop_last(loop);
    Value *span =
        simple_binary(simplifier, loop, OP_SUB, loop_end(loop, true), loop_end(loop, false));
    Value *beyond = simple_with_integer(simplifier, loop, OP_UREM, span, stride);
    return simple_binary(simplifier, loop, ascends ? OP_SUB : OP_ADD, loop_last(loop), beyond);
}

/* A `for` need not carry an invariant, or its index plus a constant, to have it at the end. */
static void close_last_values(Simplifier *simplifier, Op *loop)
{
    const Value *index = loop_index(loop);
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *last = loop_next(loop, i);
        int64_t offset;
        if (!last || !op_result(loop, i)->uses)
            continue;
        if (last->type == index->type && constant_difference(last, index, &offset))
            last = simple_with_integer(simplifier, loop, OP_ADD,
                                       simple_last_index(simplifier, loop), offset);
        if (is_in_scope(simplifier, last))
            replace_value(simplifier, op_result(loop, i),
                          simple_select(simplifier, loop, simple_runs_at_all(simplifier, loop),
                                        last, loop_initial(loop, i)));
    }
}

void simplify_loop(Simplifier *simplifier, Op *loop)
{
    drop_constant_carried(simplifier, loop);
    const Site *site = site_of(&simplifier->survey, loop);
    if (site)
        hoist_from(simplifier, loop_body(loop), site, 0);
    if (loop->opcode == OP_FOR) {
        widen_short_carried(simplifier, loop);
        simplifier->changed |=
            postpone_wrapping(simplifier->context->analyses, simplifier->arena, loop);
        close_last_values(simplifier, loop);
        simplifier->changed |= close_inductions(loop);
        shorten_index(simplifier, loop);
    }
}

bool unwrap_short_loop(Simplifier *simplifier, Op *loop)
{
    unsigned order = known_order(simplifier, loop_first(loop), loop_last(loop), loop);
    bool runs = order == ORDER_EQUAL;
    if (!runs && order != (loop_step(loop) > 0 ? ORDER_GREATER : ORDER_LESS))
        return false;

    if (!(loop->flags & LOOP_REMAINDER))
        remark_applied(simplifier->context, loop,
                       runs ? "replaced by its one iteration" : "removed, because it never runs");
    simplifier->changed = true;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        value_replace_uses(runs ? loop_carried(loop, i) : op_result(loop, i),
                           loop_initial(loop, i));
    if (runs) {
        value_replace_uses(loop_index(loop), loop_first(loop));
        splice_region(loop_body(loop));
    } else {
        op_erase(loop);
    }
    return true;
}
