/* Reductions of integers and masks, which may be regrouped at will. */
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

bool match_exact_reduction(Matcher *matcher, State *state)
{
    Type type = matcher->carried->type;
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

    for (size_t i = 0; i < COUNT_OF(combiners); i++) {
        Value *identity = constant_integer(matcher->builder.module, type, combiners[i].identity);
        Reduction reduction = {matcher, combiners[i].combiner, identity, {0}};
        Value *term = term_of(&reduction, matcher->next);
        if (term) {
            *state = (State){STATE_REDUCTION, term, .combiner = reduction.combiner};
            return true;
        }
    }
    return false;
}
