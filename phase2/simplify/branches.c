/* Branches that are decided, results that do not depend on the path, and cheap `if`s as selects. */
#include "phase2/simplify/internal.h"

/* How many ops and selections an `if` may cost on both paths together. */
enum { SPECULATION_LIMIT = 8 };

static Region *known_case(const Simplifier *simplifier, const Op *op)
{
    Interval range = known_range(simplifier, op_operand(op, 0), op);
    const Cases *cases = &op->attribute.cases;
    for (size_t i = 0; i < cases->count; i++) {
        Interval arm = {cases->items[i].low, cases->items[i].high};
        if (arm.low <= range.high && range.low <= arm.high)
            return interval_within(range, arm) ? op_region(op, cases->items[i].region) : NULL;
    }
    return LIST_LAST(&op->regions);
}

Region *known_arm(const Simplifier *simplifier, const Op *op)
{
    if (op->opcode == OP_SWITCH)
        return known_case(simplifier, op);
    const Value *condition = op_operand(op, 0);
    return condition->kind == VALUE_CONSTANT ? op_region(op, value_equals(condition, false)) : NULL;
}

/* Whether a value in the range can take the switch's last region. */
static bool reaches_last_region(const Op *op, Interval range)
{
    const Cases *cases = &op->attribute.cases;
    bool is_covered = false;
    for (size_t i = 0; i < cases->count; i++) {
        Case arm = cases->items[i];
        if (arm.region == op->regions.count - 1)
            return true;
        if (arm.low <= range.low && range.low <= arm.high) {
            is_covered |= range.high <= arm.high;
            range.low = is_covered ? range.low : arm.high + 1;
        }
    }
    return !is_covered;
}

void drop_unreached_default(Simplifier *simplifier, Op *op)
{
    if (reaches_last_region(op, known_range(simplifier, op_operand(op, 0), op)))
        return;
    region_erase_ops(LIST_POP(&op->regions));
    simplifier->changed = true;
}

void simplify_results(Simplifier *simplifier, Op *op)
{
    OpList sources =
        op->results.count ? result_sources(&simplifier->survey.exits, op) : (OpList){0};
    for (size_t i = 0; sources.count && i < op->results.count; i++) {
        Value *common = op_operand(sources.items[0], i);
        size_t agreeing = 1;
        while (agreeing < sources.count && op_operand(sources.items[agreeing], i) == common)
            agreeing++;
        if (agreeing == sources.count && is_in_scope(simplifier, common))
            replace_value(simplifier, op_result(op, i), common);
    }
}

static bool is_cheap(const Op *op)
{
    switch (op->opcode) {
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return type_is_integer(op_result(op, 0)->type) && op_operand(op, 1)->kind == VALUE_CONSTANT;
    case OP_SQRT:
    case OP_ROUND:
        return false;
    default:
        return op_has(op, TRAIT_PURE) && !op_has(op, TRAIT_LIBRARY);
    }
}

static bool is_cheap_if(const Op *op)
{
    size_t cost = 0;
    for (size_t i = 0; i < op->results.count; i++)
        cost += op_result(op, i)->uses != NULL;
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (inner->opcode != OP_YIELD && (!is_cheap(inner) || ++cost > SPECULATION_LIMIT))
                return false;
    return cost <= SPECULATION_LIMIT;
}

/* An `if` that stays still gives up the masks that only say which arm ran. */
void simplify_if(Simplifier *simplifier, Op *op)
{
    Region *then = op_region(op, 0), *otherwise = op_region(op, 1);
    if (!region_yields(then) || !region_yields(otherwise)) {
        assume_mask(simplifier, op_operand(op, 0), region_yields(then), op->next);
        return;
    }
    bool vanishes = is_cheap_if(op);
    if (vanishes) {
        move_contents(then, op);
        move_contents(otherwise, op);
    }
    for (size_t i = 0; i < op->results.count; i++) {
        Value *result = op_result(op, i), *if_true = op_operand(then->last, i);
        Value *if_false = op_operand(otherwise->last, i);
        bool is_flag = result->type == TYPE_MASK && if_true->kind == VALUE_CONSTANT &&
                       if_false->kind == VALUE_CONSTANT;
        if (result->uses && (vanishes || is_flag))
            replace_value(simplifier, result,
                          simple_select(simplifier, op, op_operand(op, 0), if_true, if_false));
    }
    if (vanishes)
        discard_op(simplifier, op);
}
