/* The verifier's rules on vector regions: what may stand in one, what varies, and how state flows.
 */
#include "ir/builder.h"
#include "ir/loop.h"
#include "ir/verify/verifier.h"

/* Exactly the values from position `from` up to `to` vary. */
static bool varying_are(Verifier *verifier, const ValueList *values, size_t from, size_t to)
{
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i]->varying != (i >= from && i < to))
            return require(verifier, false, "a value is wrongly marked as varying or uniform");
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
           varying_are(verifier, &op->results, 0, 0);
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

bool verify_lanes(Verifier *verifier, const Op *vector)
{
    const Op *op = verifier->op;
    if (!verify_arguments(verifier, op))
        return false;
    if (!vector || op_owner(op) != vector)
        return verify_scalar_op(verifier, op, vector != NULL);
    if (op_has(op, TRAIT_TERMINATOR))
        return verify_strip_end(verifier, op, vector);
    if (op_has(op, TRAIT_CROSSES_LANES))
        return verify_state_flow(verifier, op, vector);
    return verify_lanewise_op(verifier, op);
}
