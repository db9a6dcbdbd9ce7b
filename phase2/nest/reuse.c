#include "phase2/nest/reuse.h"

#include "analyses/dependence.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/candidates.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/statements.h"
#include "phase2/rewrite.h"

typedef struct {
    Op *loop;
    DependenceList dependences; /* within an iteration; some of their ops may be erased */
} Reuser;

static bool is_plain_access(const Op *op, const Op *loop)
{
    return op_is_access(op) && runs_every_iteration(op, loop);
}

static bool accesses_place(const Op *op, const Op *loop, const Value *place)
{
    return is_plain_access(op, loop) && op_operand(op, 0) == place;
}

/* Whether an op between the two, in one iteration, writes what the second reads, or reads what the
 * first writes. */
static bool is_interrupted(const Reuser *reuser, const Op *first, const Op *second)
{
    bool reads = second->opcode == OP_LOAD;
    for (size_t i = 0; i < reuser->dependences.count; i++) {
        const Dependence *dependence = &reuser->dependences.items[i];
        const Op *other = reads ? dependence->source.op : dependence->sink.op;
        bool concerns = reads ? dependence->sink.op == second : dependence->source.op == first;
        if (concerns && !dependence->carried && !dependence->sink.writes &&
            op_lies_in_run(other, first->next, second))
            return true;
    }
    return false;
}

/* The last store to the same place earlier in the iteration, or for a load, the last access. */
static Op *earlier_access(const Op *access, const Op *loop)
{
    Op *op = access->previous;
    while (op && !(accesses_place(op, loop, op_operand(access, 0)) &&
                   (access->opcode == OP_LOAD || op->opcode == OP_STORE)))
        op = op->previous;
    return op;
}

static Value *contents_after(const Op *access)
{
    return access->opcode == OP_LOAD ? op_result(access, 0) : op_operand(access, 1);
}

/* Of two loads or stores of one place, the later load and the earlier store are needless. */
static bool remove_repeats(const Reuser *reuser, Opcode opcode)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, loop_body(reuser->loop)) {
        Op *earlier = op->opcode == opcode && !op->mask ? earlier_access(op, reuser->loop) : NULL;
        if (!earlier || is_interrupted(reuser, earlier, op))
            continue;
        if (opcode == OP_LOAD)
            value_replace_uses(op_result(op, 0), contents_after(earlier));
        op_erase(opcode == OP_LOAD ? op : earlier);
        changed = true;
    }
    return changed;
}

static bool has_only_plain_accesses(const Op *loop, const Value *place)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_is_access(op) && op_operand(op, 0) == place && !is_plain_access(op, loop))
            return false;
    return true;
}

static void carry_place(Op *loop, Value *place)
{
    Builder builder = builder_before(loop);
    Value *runs = build_runs_at_all(&builder, loop), *initial = build_load(&builder, place);
    op_set_mask(initial->op, runs);
    Value *carried = loop_add_carried(loop, initial), *contents = carried;
    FOR_EACH_OP_SAFELY(op, loop_body(loop)) {
        if (!accesses_place(op, loop, place))
            continue;
        if (op->opcode == OP_LOAD)
            value_replace_uses(op_result(op, 0), contents);
        else
            contents = op_operand(op, 1);
        op_erase(op);
    }
    op_add_operand(loop_body(loop)->last, contents);
    builder = builder_after(loop);
    if (contents != carried)
        op_set_mask(build_store(&builder, place, LIST_LAST(&loop->results)), runs);
}

/* A place that the first iteration is sure to reach exists whenever the loop runs. */
static bool carry_invariant_places(const PassContext *context, Op *loop)
{
    ValueList places = {0};
    Map asked = {0};
    for (Op *op = loop_body(loop)->first; op && !op_may_stop(context, op); op = op->next) {
        Value *place = is_plain_access(op, loop) ? op_operand(op, 0) : NULL;
        if (!place || value_is_inside(place, loop) || map_get(&asked, place))
            continue;
        map_put(context->scratch, &asked, place, place);
        if (has_only_plain_accesses(loop, place) &&
            is_apart_in_loop(context->analyses, context->scratch, loop, place))
            LIST_PUSH(context->scratch, &places, place);
    }
    for (size_t i = 0; i < places.count; i++)
        carry_place(loop, places.items[i]);
    return places.count > 0;
}

static bool repeats_any_access(const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (is_plain_access(op, loop) && earlier_access(op, loop))
            return true;
    return false;
}

static bool reuse_in_loop(const PassContext *context, Op *loop)
{
    if (!can_restructure(context, loop))
        return false;
    bool changed = carry_invariant_places(context, loop);
    if (!repeats_any_access(loop))
        return changed;
    Reuser reuser = {loop, loop_dependences(context->analyses, context->scratch, loop, 0)};
    changed |= remove_repeats(&reuser, OP_LOAD);
    return remove_repeats(&reuser, OP_STORE) || changed;
}

bool reuse_registers(const PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode == OP_FOR && loop_is_innermost(op))
            changed |= reuse_in_loop(context, op);
        else
            for (size_t i = 0; i < op->regions.count && !(op->flags & LOOP_LEFT_ALONE); i++)
                changed |= reuse_registers(context, op_region(op, i));
    }
    return changed;
}
