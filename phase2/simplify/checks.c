/* Checks that are proved or repeated, and what those that stay tell the code after them. */
#include "phase2/simplify/internal.h"

static bool is_proved(const Simplifier *simplifier, const Op *check)
{
    Value *subject = op_operand(check, 0);
    if (check->opcode == OP_CHECK)
        return value_equals(known_mask(simplifier, subject, check), true);
    return known_at_most(simplifier, op_operand(check, 1), subject, check) &&
           known_at_most(simplifier, subject, op_operand(check, 2), check);
}

static bool is_proved_under_mask(Simplifier *simplifier, const Op *check)
{
    begin_facts(simplifier, NULL);
    assume_mask(simplifier, op_mask(check), true, check);
    bool proved = is_proved(simplifier, check);
    end_facts(simplifier);
    return proved;
}

void simplify_check(Simplifier *simplifier, Op *check)
{
    if (check->mask ? is_proved_under_mask(simplifier, check) || is_repeated(simplifier, check)
                    : is_proved(simplifier, check)) {
        discard_op(simplifier, check);
        return;
    }
    if (check->mask)
        return;
    const Value *subject = op_operand(check, 0);
    if (check->opcode == OP_CHECK) {
        assume_mask(simplifier, subject, true, check);
    } else {
        assume_order(simplifier, op_operand(check, 1), subject, ORDER_LESS | ORDER_EQUAL, check);
        assume_order(simplifier, subject, op_operand(check, 2), ORDER_LESS | ORDER_EQUAL, check);
    }
}
