#include "analyses/iteration.h"

#include "ir/loop.h"

typedef struct {
    const Op *serial;
    Iteration *iteration;
    size_t op_count; /* of those that have been matched */
} Matcher;

/* If the value comes from an op of the region that has this opcode and an operand from outside,
 * steps to its other operand and returns the position of the outer one. Else -1. */
static int step_back(Matcher *matcher, const Value **value, Opcode opcode, const Value **outer)
{
    const Op *op = value_made_by(*value, opcode);
    if (!op || op_owner(op) != matcher->serial)
        return -1;
    size_t position = !value_is_inside(op_operand(op, 1), matcher->serial);
    if (value_is_inside(op_operand(op, position), matcher->serial))
        return -1;
    *outer = op_operand(op, position);
    *value = op_operand(op, 1 - position);
    matcher->op_count++;
    return (int)position;
}

/* Returns false for a cut that keeps anything but low bits. */
static bool match_cut(Matcher *matcher, const Value **value)
{
    static const Opcode cuts[] = {OP_AND, OP_MOD, OP_UREM};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        const Value *limit;
        int position = step_back(matcher, value, cuts[i], &limit);
        if (position < 0)
            continue;
        if (position == 0 || limit->kind != VALUE_CONSTANT || limit->constant.integer < 1)
            return false;
        uint64_t bits = (uint64_t)limit->constant.integer - (cuts[i] != OP_AND);
        matcher->iteration->kept_bits = (int64_t)bits;
        return bits && (bits & (bits + 1)) == 0;
    }
    return true;
}

bool find_iteration(const Op *serial, Iteration *iteration)
{
    const Op *yield = loop_body(serial)->last;
    if (loop_carried_count(serial) != 1 || yield->opcode != OP_YIELD)
        return false;
    const Value *state = loop_carried(serial, 0), *next = op_operand(yield, 0), *value = next;
    for (size_t i = 1; i < yield->operands.count; i++)
        if (op_operand(yield, i) != state && op_operand(yield, i) != next)
            return false;

    *iteration = (Iteration){0};
    Matcher matcher = {serial, iteration, 1};
    if (!domain_has(DOMAIN_NUMBER, state->type) || !match_cut(&matcher, &value))
        return false;
    if (step_back(&matcher, &value, OP_ADD, &iteration->term) < 0) {
        int position = step_back(&matcher, &value, OP_SUB, &iteration->term);
        iteration->negates_product = position == 0;
        iteration->negates_term = position == 1;
    }
    step_back(&matcher, &value, OP_MUL, &iteration->factor);
    return value == state && matcher.op_count == region_size(loop_body(serial));
}
