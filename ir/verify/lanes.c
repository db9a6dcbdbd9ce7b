/* The verifier's rules on vector regions: what may stand in one, what varies, how state flows. */
#include "ir/builder.h"
#include "ir/loop.h"
#include "ir/varying.h"
#include "ir/verify/verifier.h"

static bool is_marked(Verifier *verifier, const Value *value, bool varying)
{
    return require(verifier, value->varying == varying,
                   "a value is wrongly marked as varying or uniform");
}

/* Exactly the values from position `from` up to `to` vary. */
static bool varying_are(Verifier *verifier, const ValueList *values, size_t from, size_t to)
{
    for (size_t i = 0; i < values->count; i++)
        if (!is_marked(verifier, values->items[i], i >= from && i < to))
            return false;
    return true;
}

static bool verify_arguments(Verifier *verifier, const Op *op)
{
    for (size_t i = 0; i < op->regions.count; i++)
        if (!varying_are(verifier, &op_region(op, i)->arguments, 0, op->opcode == OP_VECTOR))
            return false;
    return true;
}

static bool verify_scalar_op(Verifier *verifier, const Op *op, bool in_serial)
{
    for (size_t i = 0; i < op->operands.count; i++)
        if (op_operand(op, i)->varying && op_operand(op, i)->type == TYPE_REFERENCE)
            return require(verifier, false, "a varying reference cannot enter a serial region");
    return require(verifier, !op_has(op, TRAIT_CROSSES_LANES), "it needs a vector region") &&
           require(verifier, !in_serial || op->opcode != OP_VECTOR, "vector regions cannot nest") &&
           varying_are(verifier, &op->results, 0, 0) && verify_arguments(verifier, op);
}

static bool verify_lanewise_op(Verifier *verifier, const Op *op)
{
    bool varying = false;
    for (size_t i = 0; i < op_input_count(op); i++)
        varying |= op_input(op, i)->varying;
    return require(verifier, op_has(op, TRAIT_LANEWISE), "it cannot run in lanes") &&
           varying_are(verifier, &op->results, 0, varying);
}

/* Each state comes straight from the vector op and goes straight to the yield. */
static bool verify_state_flow(Verifier *verifier, const Op *op, const Op *vector)
{
    size_t states = op_state_count(op);
    for (size_t i = 0; i < states; i++) {
        size_t carried;
        const Value *state = op_operand(op, i), *next = op_result(op, i);
        const Op *end = op->parent->last;
        bool flows = loop_carries(vector, state, &carried) && value_has_one_use(state) &&
                     value_has_one_use(next) && carried < end->operands.count &&
                     op_operand(end, carried) == next;
        if (!require(verifier, flows, "state must come from the loop and go to the yield alone"))
            return false;
    }
    return varying_are(verifier, &op->results, states, op->results.count);
}

static bool verify_strip_end(Verifier *verifier, const Op *end, const Op *vector)
{
    bool sound = end->opcode == OP_YIELD;
    for (size_t i = 0; sound && i < end->operands.count; i++) {
        const Value *next = op_operand(end, i);
        sound = next->kind == VALUE_RESULT && op_has(next->op, TRAIT_CROSSES_LANES) &&
                next->position < op_state_count(next->op) &&
                op_operand(next->op, next->position) == loop_carried(vector, i);
    }
    return require(verifier, sound, "a vector region must end by yielding its new state");
}

/* Nothing that a later lane does may be seen when an earlier one stops. */
static bool verify_stop(Verifier *verifier, const Op *stop)
{
    const Op *op = stop->previous;
    while (op && (op_has(op, TRAIT_PURE) || op->opcode == OP_LOAD))
        op = op->previous;
    return require(verifier, stop->mask && !op,
                   "it needs a mask, and only loads may come before it");
}

static bool verify_inner_if(Verifier *verifier, const Op *op)
{
    for (size_t i = 0; i < op->results.count; i++)
        if (!is_marked(verifier, op_result(op, i),
                       op_operand(op, 0)->varying || region_yields_varying(op_region(op, 0), i) ||
                           region_yields_varying(op_region(op, 1), i)))
            return false;
    return true;
}

static bool verify_inner_loop(Verifier *verifier, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        bool varying = loop_initial(loop, i)->varying || region_yields_varying(loop_body(loop), i);
        if (!is_marked(verifier, loop_carried(loop, i), varying) ||
            (loop->opcode == OP_FOR && !is_marked(verifier, op_result(loop, i), varying)))
            return false;
    }
    if (loop->opcode == OP_WHILE)
        return varying_are(verifier, &loop->results, 0, loop->results.count);
    return require(verifier, !loop_first(loop)->varying && !loop_last(loop)->varying,
                   "its bounds cannot vary") &&
           is_marked(verifier, loop_index(loop), false);
}

static bool verify_inner_end(Verifier *verifier, const Op *end)
{
    const Op *branch = op_owner(end);
    bool is_plain_exit = end->opcode == OP_EXIT && branch->opcode == OP_IF && !end->previous &&
                         end->parent->position == 0 && branch->results.count == 0 &&
                         op_region(branch, 1)->first == op_region(branch, 1)->last &&
                         op_owner(branch) == end->attribute.target;
    return require(verifier, end->opcode == OP_YIELD || is_plain_exit,
                   "lanes leave a while only by an 'if' in its body that holds just the exit");
}

bool verify_lanes(Verifier *verifier, const Op *vector)
{
    const Op *op = verifier->op;
    if ((vector || op->opcode == OP_VECTOR) && op_involves(op, TYPE_F80))
        return require(verifier, false, "an f80 cannot be used in a vector region");
    if (!vector || region_vector(op->parent) != vector)
        return verify_scalar_op(verifier, op, vector != NULL);

    bool at_top = op_owner(op) == vector;
    if (op_has(op, TRAIT_TERMINATOR))
        return at_top ? verify_strip_end(verifier, op, vector) : verify_inner_end(verifier, op);
    if (op->opcode == OP_IF)
        return verify_inner_if(verifier, op);
    if (op->opcode == OP_FOR || op->opcode == OP_WHILE)
        return verify_inner_loop(verifier, op);
    if (!at_top || !op_has(op, TRAIT_CROSSES_LANES))
        return verify_lanewise_op(verifier, op);
    return verify_state_flow(verifier, op, vector) && verify_arguments(verifier, op) &&
           (op->opcode != OP_STOP || verify_stop(verifier, op));
}
