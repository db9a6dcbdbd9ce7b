/* Reductions that may be regrouped at will: of integers and masks, and under --fp=fast of reals. */
#include "phase2/vectorize/matcher.h"

typedef struct {
    Matcher *matcher;
    Opcode combiner;
    Value *identity;
    Map terms;
} Reduction;

static Value *term_of(Reduction *reduction, Value *value);

static Value *term_of_combination(Reduction *reduction, const Op *op)
{
    bool from_right = is_derived(reduction->matcher, op_operand(op, 1));
    Value *other = op_operand(op, !from_right);
    if (is_derived(reduction->matcher, other) || (from_right && op->opcode == OP_SUB))
        return NULL;
    Value *term = term_of(reduction, op_operand(op, from_right));
    if (term == reduction->identity && op->opcode != OP_SUB)
        return other;
    return term ? build_binary(&reduction->matcher->builder, op->opcode, term, other) : NULL;
}

static Value *term_of_selection(Reduction *reduction, const Op *select)
{
    if (is_derived(reduction->matcher, op_operand(select, 0)))
        return NULL;
    Value *if_true = term_of(reduction, op_operand(select, 1));
    Value *if_false = if_true ? term_of(reduction, op_operand(select, 2)) : NULL;
    if (!if_false)
        return NULL;
    return build_select(&reduction->matcher->builder, op_operand(select, 0), if_true, if_false);
}

/* The term t for which the value is `carried OP t`, or NULL. */
static Value *term_of(Reduction *reduction, Value *value)
{
    if (value == reduction->matcher->carried)
        return reduction->identity;
    Value *term = map_get(&reduction->terms, value);
    if (term || value->kind != VALUE_RESULT || !is_derived(reduction->matcher, value))
        return term;

    Opcode opcode = value->op->opcode;
    if (opcode == OP_SELECT)
        term = term_of_selection(reduction, value->op);
    else if ((opcode == OP_SUB ? OP_ADD : opcode) == reduction->combiner)
        term = term_of_combination(reduction, value->op);
    map_put(reduction->matcher->body->arena, &reduction->terms, value, term);
    return term;
}

static bool match_combiner(Matcher *matcher, State *state, Opcode combiner, Value *identity)
{
    Reduction reduction = {matcher, combiner, identity, {0}};
    Value *term = term_of(&reduction, matcher->next);
    if (term)
        *state = (State){STATE_REDUCTION, term, .combiner = combiner, .is_unordered = true};
    return term != NULL;
}

bool match_unordered_reduction(Matcher *matcher, State *state)
{
    Module *module = matcher->builder.module;
    Type type = matcher->carried->type;
    if (type_is_real(type))
        return matcher->body->context->fast_reals &&
               (match_combiner(matcher, state, OP_ADD, constant_real(module, type, -0.0)) ||
                match_combiner(matcher, state, OP_MUL, constant_real(module, type, 1.0)));
    if (!domain_has(DOMAIN_BITS, type))
        return false;
    const struct {
        Opcode combiner;
        int64_t identity;
    } combiners[] = {{OP_OR, 0},
                     {OP_AND, -1},
                     {OP_XOR, 0},
                     {OP_ADD, 0},
                     {OP_MUL, 1},
                     {OP_MIN, type_greatest(type)},
                     {OP_MAX, type_least(type)}};

    for (size_t i = 0; i < COUNT_OF(combiners); i++)
        if (match_combiner(matcher, state, combiners[i].combiner,
                           constant_integer(module, type, combiners[i].identity)))
            return true;
    return false;
}
