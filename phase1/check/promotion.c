/* A promoted real (types.h) is computed in 64 bits, so that a program which declares only doubles
 * can be vectorized. Where one becomes an `extended`, the program has asked for Free Pascal's 80
 * bits, and the whole computation gets them:
 *
 *     e := extended(Power(d, 0.1) + sin(d))   =>   e := Power(extended(d), 0.1) + sin(extended(d))
 */
#include "phase1/check/checker.h"

static bool is_twin(const PascalType *promoted, const PascalType *other)
{
    if (other->result != &EXTENDED_TYPE || other->parameters.count != promoted->parameters.count)
        return false;
    for (size_t i = 0; i < other->parameters.count; i++) {
        const PascalType *own = promoted->parameters.items[i]->type,
                         *its = other->parameters.items[i]->type;
        if (own == &PROMOTED_REAL_TYPE ? its != &EXTENDED_TYPE : !are_equivalent(own, its))
            return false;
    }
    return true;
}

/* The library declares a function's twin after it. */
static bool call_twin(Checker *checker, PascalCall *call)
{
    const Symbol *twin = call->callee;
    if (twin->kind == SYMBOL_ROUTINE)
        while (twin && !is_twin(call->callee->type, twin->type))
            twin = twin->next_overload;
    if (!twin || call->through)
        return false;
    call->callee = twin;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (call->arguments.items[i].value->type == &PROMOTED_REAL_TYPE)
            convert_value(checker, call->arguments.items[i].value, &EXTENDED_TYPE);
    return true;
}

bool compute_in_extended(Checker *checker, Expression *promoted)
{
    switch (promoted->kind) {
    case EXPRESSION_BINARY:
        convert_value(checker, promoted->binary.left, &EXTENDED_TYPE);
        convert_value(checker, promoted->binary.right, &EXTENDED_TYPE);
        break;
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
        convert_value(checker, promoted->operand, &EXTENDED_TYPE);
        break;
    case EXPRESSION_CALL:
        if (!call_twin(checker, promoted->call))
            return false;
        break;
    case EXPRESSION_CONSTANT:
    case EXPRESSION_CONVERT:
    case EXPRESSION_TO_REAL:
        break;
    default:
        return false;
    }
    promoted->type = &EXTENDED_TYPE;
    return true;
}
