/* Branches and loops that the lanes take differently: a mask holds the active ones.
 *
 * Asking whether any lane is active makes the scalar unit wait for the vector unit. So it is asked
 * only where the answer must be known, or may save much.
 */
#include "ir/loop.h"
#include "targets/s3800/generate/vector/strip.h"

/* An arm of more ops than this is worth a test that may skip it. */
enum { SMALL_ARM_OPS = 32 };

/* Whether the op must not run when no lane is active. */
static bool needs_a_lane(const Op *op)
{
    if (op->opcode == OP_IF)
        return !op_operand(op, 0)->varying && op_region(op, 0)->first->opcode != OP_EXIT;
    return op->regions.count || (!op_has(op, TRAIT_PURE | TRAIT_TERMINATOR) && !op_is_varying(op));
}

static bool any_needs_a_lane(const Op *op)
{
    while (op && !needs_a_lane(op))
        op = op->next;
    return op != NULL;
}

static void branch_on_lanes(Selector *selector, Register *mask, bool any, Label *target)
{
    PUT(selector, INSTRUCTION_VMCNT, writing(general(selector, EVEN_REGISTER)), reading(mask));
    add_branch(&selector->at, any ? IF_UNEQUAL : IF_EQUAL, target);
}

/* Gives the results the operands of `end` in the lanes of the mask, and keeps their other lanes. */
static void merge_results(Selector *selector, const Op *owner, const Op *end, Register *mask)
{
    for (size_t i = 0; i < owner->results.count; i++) {
        Register *result = lanes_register(selector, op_result(owner, i));
        Register *source = lanes_register(selector, op_operand(end, i));
        if (result->file == FILE_VECTOR) {
            PUT_LANES(selector, INSTRUCTION_VMOV, TYPE_MASK, mask, updating(result),
                      reading(source));
        } else {
            Register *kept = lanes_without(selector, result, mask);
            Register *taken = lanes_within(selector, mask, source);
            PUT(selector, INSTRUCTION_VMOR, writing(result), reading(kept), reading(taken));
        }
    }
}

static void select_lane_arm(Selector *selector, const Region *arm, Register *mask)
{
    const Op *branch = arm->owner;
    Label *done = label_create(&selector->at);
    if (any_needs_a_lane(arm->first) || !region_is_within(arm, SMALL_ARM_OPS))
        branch_on_lanes(selector, mask, false, done);
    begin_scope(selector);
    selector->strip->active = mask;
    const Op *yield = select_ops(selector, arm);
    if (arm->position == 0)
        assign_operands(selector, branch->results.items, yield, 0, branch->results.count);
    else
        merge_results(selector, branch, yield, mask);
    end_scope(selector);
    add_label(&selector->at, done);
}

static void leave_lanes(Selector *selector, const Op *branch)
{
    const Op *exit = op_region(branch, 0)->first, *loop = exit->attribute.target;
    Register *active = selector->strip->active;
    merge_results(selector, loop, exit, lanes_where(selector, active, op_operand(branch, 0), true));
    add_copy(&selector->at, active, lanes_where(selector, active, op_operand(branch, 0), false));
    if (any_needs_a_lane(branch->next))
        branch_on_lanes(selector, active, false, map_get(&selector->exits, loop));
}

bool select_lane_if(Selector *selector, const Op *op)
{
    if (op_region(op, 0)->first->opcode == OP_EXIT) {
        leave_lanes(selector, op);
        return true;
    }
    if (!op_operand(op, 0)->varying)
        return false;

    Register *active = selector->strip->active;
    declare_values(selector, op->results.items, op->results.count);
    for (size_t i = 0; i < op->regions.count; i++)
        select_lane_arm(selector, op_region(op, i),
                        lanes_where(selector, active, op_operand(op, 0), i == 0));
    selector->strip->active = active;
    return true;
}

void select_lane_while(Selector *selector, const Op *op)
{
    Strip *strip = selector->strip;
    Register *outer = strip->active;
    Label *done = prepare_for_exits(selector, op);
    start_carrying(selector, op);
    strip->active = new_register(selector, FILE_MASK);
    add_copy(&selector->at, strip->active, outer ? outer : all_lanes(selector));

    Loop loop;
    begin_loop(selector, &loop, op);
    carry_on(selector, op, select_ops(selector, loop_body(op)));
    selector->at.location = op->location;
    branch_on_lanes(selector, strip->active, true, loop.head);
    end_loop(selector);
    add_label(&selector->at, done);
    strip->active = outer;
}
