/* In a walk on a lattice each call takes its step in one direction or in another, so the sum of two
 * parameters is the same at one depth though neither is. One of them then needs no array:
 *
 *     f(m - 1, n) + f(m, n - 1)    =>    n = sum - m, and the children's sum is sum - 1
 *
 * This holds in wrapping arithmetic, so it needs no ranges.
 */
#include "analyses/linear.h"
#include "phase2/breadth_first/level.h"

/* Whether the call adds a constant to `parameter + factor * partner`. */
static bool find_step(const Op *call, const Value *parameter, const Value *partner, int64_t factor,
                      int64_t *step)
{
    Linear change = linear_form(op_operand(call, 1 + parameter->position));
    Linear passed = linear_form(op_operand(call, 1 + partner->position));
    Linear own = linear_atom(parameter), other = linear_atom(partner);
    bool fits = linear_add(&change, &passed, factor) && linear_add(&change, &own, -1) &&
                linear_add(&change, &other, -factor);
    *step = change.constant;
    return fits && change.count == 0;
}

static bool calls_agree(const OpList *calls, const Value *parameter, const Value *partner, Tie *tie)
{
    for (size_t i = 0; i < calls->count; i++) {
        int64_t step;
        if (!find_step(calls->items[i], parameter, partner, tie->factor, &step) ||
            (i > 0 && step != tie->step))
            return false;
        tie->step = step;
    }
    return true;
}

static Tie find_tie(const Phases *phases, const Value *parameter, const Value *partner)
{
    static const int64_t factors[] = {1, -1, 2, -2};
    if (!type_is_integer(parameter->type) || partner->type != parameter->type ||
        is_uniform(phases, parameter) || is_uniform(phases, partner))
        return (Tie){0};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        Tie tie = {.partner = partner->position, .factor = factors[i]};
        if (calls_agree(&phases->calls, parameter, partner, &tie))
            return tie;
    }
    return (Tie){0};
}

Tie *find_ties(const Phases *phases)
{
    const ValueList *parameters = &phases->flat->body->arguments;
    Tie *ties = NEW_ARRAY(phases->arena, Tie, parameters->count);
    for (size_t i = 0; i < parameters->count; i++)
        for (size_t j = 0; j < i && !ties[i].factor; j++)
            if (!ties[j].factor)
                ties[i] = find_tie(phases, parameters->items[i], parameters->items[j]);
    return ties;
}

Value *build_tied_sum(Builder *builder, Tie tie, Value *parameter, Value *partner)
{
    return build_binary(builder, OP_ADD, parameter,
                        build_with_integer(builder, OP_MUL, partner, tie.factor));
}

Value *build_tied_parameter(Builder *builder, Tie tie, Value *sum, Value *partner)
{
    return build_binary(builder, OP_SUB, sum,
                        build_with_integer(builder, OP_MUL, partner, tie.factor));
}
