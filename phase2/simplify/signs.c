/* Comparisons of a real with zero that its sign decides, such as the checks in 1 / sqrt(x * x + 1).
 *
 * Any real here may be NaN, so only these are decided: `x < 0`, `x <= 0` and `x = 0` are false, and
 * `x <> 0` is true. A product or a quotient may underflow to zero, and a division by -0 changes
 * the sign. */
#include "phase2/simplify/internal.h"

#include <math.h>

#include "analyses/range.h"

enum { VISIT_LIMIT = 64 };

/* What a real is unless it is NaN. Each says more than the one before. */
typedef enum { SIGN_ANY, SIGN_NOT_BELOW_ZERO, SIGN_PLUS, SIGN_ABOVE_ZERO } Sign;

typedef struct {
    const Simplifier *simplifier;
    ValueList assumed; /* carried values that are taken to have SIGN_PLUS */
    size_t visits;
} Inquiry;

static Sign sign_of(Inquiry *inquiry, Value *real);

static Sign weaker(Sign first, Sign second)
{
    return first < second ? first : second;
}

static Sign stronger(Sign first, Sign second)
{
    return first < second ? second : first;
}

static Sign operand_sign(Inquiry *inquiry, const Op *op, size_t position)
{
    return sign_of(inquiry, op_operand(op, position));
}

static Sign sum_sign(Sign left, Sign right)
{
    return left == SIGN_ANY || right == SIGN_ANY ? SIGN_ANY : stronger(left, right);
}

static Sign conversion_sign(Inquiry *inquiry, const Op *op)
{
    const Value *operand = op_operand(op, 0);
    if (type_is_real(operand->type))
        return weaker(operand_sign(inquiry, op, 0), SIGN_PLUS);
    int64_t low = value_range(inquiry->simplifier->context->analyses, operand, op).low;
    return low > 0 ? SIGN_ABOVE_ZERO : low == 0 ? SIGN_PLUS : SIGN_ANY;
}

/* By induction over the iterations, as for a sum of squares. */
static Sign carried_sign(Inquiry *inquiry, const Op *loop, size_t carried)
{
    Value *value = loop_carried(loop, carried), *next = loop_next(loop, carried);
    for (size_t i = 0; i < inquiry->assumed.count; i++)
        if (inquiry->assumed.items[i] == value)
            return SIGN_PLUS;
    if (!next || sign_of(inquiry, loop_initial(loop, carried)) < SIGN_PLUS)
        return SIGN_ANY;
    LIST_PUSH(inquiry->simplifier->arena, &inquiry->assumed, value);
    bool stays = sign_of(inquiry, next) >= SIGN_PLUS;
    inquiry->assumed.count--;
    return stays ? SIGN_PLUS : SIGN_ANY;
}

static Sign result_sign(Inquiry *inquiry, const Op *op, size_t position)
{
    switch (op->opcode) {
    case OP_ADD:
        return sum_sign(operand_sign(inquiry, op, 0), operand_sign(inquiry, op, 1));
    case OP_MUL:
        if (op_operand(op, 0) == op_operand(op, 1))
            return SIGN_PLUS;
        return weaker(weaker(operand_sign(inquiry, op, 0), operand_sign(inquiry, op, 1)),
                      SIGN_PLUS);
    case OP_DIV:
        if (operand_sign(inquiry, op, 1) < SIGN_PLUS)
            return SIGN_ANY;
        return weaker(operand_sign(inquiry, op, 0), SIGN_PLUS);
    case OP_ABS:
        return stronger(operand_sign(inquiry, op, 0), SIGN_PLUS);
    case OP_SQRT:
        return stronger(operand_sign(inquiry, op, 0), SIGN_NOT_BELOW_ZERO);
    case OP_EXP:
        return SIGN_PLUS;
    case OP_MIN:
    case OP_MAX:
        return weaker(operand_sign(inquiry, op, 0), operand_sign(inquiry, op, 1));
    case OP_SELECT:
        return weaker(operand_sign(inquiry, op, 1), operand_sign(inquiry, op, 2));
    case OP_TO_REAL:
        return conversion_sign(inquiry, op);
    case OP_FOR:
        return carried_sign(inquiry, op, position);
    default:
        return SIGN_ANY;
    }
}

static Sign sign_of(Inquiry *inquiry, Value *real)
{
    if (real->kind == VALUE_CONSTANT) {
        double constant = real->constant.real;
        if (constant == 0)
            return signbit(constant) ? SIGN_NOT_BELOW_ZERO : SIGN_PLUS;
        return constant > 0 ? SIGN_ABOVE_ZERO : SIGN_ANY;
    }
    if (++inquiry->visits > VISIT_LIMIT)
        return SIGN_ANY;
    if (real->kind == VALUE_RESULT)
        return result_sign(inquiry, real->op, real->position);
    const Op *loop = real->region->owner;
    size_t carried;
    return loop && loop->opcode == OP_FOR && loop_carries(loop, real, &carried)
               ? carried_sign(inquiry, loop, carried)
               : SIGN_ANY;
}

Value *fold_by_sign(Simplifier *simplifier, Op *op)
{
    const Value *right = op_operand(op, 1);
    if (right->kind != VALUE_CONSTANT || right->constant.real != 0)
        return NULL;
    Inquiry inquiry = {.simplifier = simplifier};
    Sign needed = op->opcode == OP_LT ? SIGN_NOT_BELOW_ZERO : SIGN_ABOVE_ZERO;
    return operand_sign(&inquiry, op, 0) >= needed
               ? constant_mask(simplifier->module, op->opcode == OP_NE)
               : NULL;
}
