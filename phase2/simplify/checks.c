/* Checks that are proved or repeated, and what those that stay tell the code after them. */
#include "phase2/simplify/internal.h"

#include "analyses/range.h"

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

/* The analysis knows more than the facts do once it is precise: of relations, loops and calls. */
static bool is_proved_by_range(Analyses *analyses, const Op *check)
{
    Interval subject = value_range_under_mask(analyses, op_operand(check, 0), check);
    if (check->opcode == OP_CHECK)
        return subject.low == 1;
    return check->mask &&
           subject.low >= value_range_under_mask(analyses, op_operand(check, 1), check).high &&
           subject.high <= value_range_under_mask(analyses, op_operand(check, 2), check).low;
}

static void assume_passed(Simplifier *simplifier, const Op *check)
{
    const Value *subject = op_operand(check, 0);
    if (check->opcode == OP_CHECK) {
        assume_mask(simplifier, subject, true, check);
    } else {
        assume_order(simplifier, op_operand(check, 1), subject, ORDER_LESS | ORDER_EQUAL, check);
        assume_order(simplifier, subject, op_operand(check, 2), ORDER_LESS | ORDER_EQUAL, check);
    }
}

void simplify_check(Simplifier *simplifier, Op *check)
{
    Analyses *analyses = simplifier->context->analyses;
    ranges_hold(analyses);
    bool is_known = check->mask
                        ? is_proved_under_mask(simplifier, check) || is_repeated(simplifier, check)
                        : is_proved(simplifier, check);
    is_known = is_known || is_proved_by_range(analyses, check);
    if (!is_known && !check->mask)
        assume_passed(simplifier, check);
    ranges_release(analyses);
    if (is_known)
        discard_op(simplifier, check);
}
