/* Carried values that are updated under a conjunction: the next value is a candidate if all its
 * literals hold, and else the old one. */
#include "phase2/vectorize/matcher.h"

/* Masks and selections may share their operands, so a walk over them needs a limit. */
enum { LITERAL_LIMIT = 64, SELECTION_LIMIT = 64 };

typedef struct {
    Value *mask;
    bool holds;
} Literal;

typedef struct {
    LIST(Literal) literals;
    Value *candidate;

    /* One more literal, if `key` is set: `key` compares so with the state `compared`. */
    Value *key;
    Choice choice;
    size_t compared;
} Update;

static void split_literal(Arena *arena, Update *update, Value *mask, bool holds)
{
    if (value_made_by(mask, OP_NOT)) {
        split_literal(arena, update, op_operand(mask->op, 0), !holds);
    } else if (value_made_by(mask, holds ? OP_AND : OP_OR) &&
               update->literals.count < LITERAL_LIMIT) {
        split_literal(arena, update, op_operand(mask->op, 0), holds);
        split_literal(arena, update, op_operand(mask->op, 1), holds);
    } else {
        LIST_PUSH(arena, &update->literals, ((Literal){mask, holds}));
    }
}

/* Conditions are split into their parts only to find a comparison among them. */
static Update read_update(const Matcher *matcher, bool splits)
{
    Update update = {.candidate = matcher->next};
    while (value_made_by(update.candidate, OP_SELECT)) {
        const Op *select = update.candidate->op;
        bool if_true = op_operand(select, 2) == matcher->carried;
        if (!if_true && op_operand(select, 1) != matcher->carried)
            break;
        Literal literal = {op_operand(select, 0), if_true};
        if (splits)
            split_literal(matcher->body->arena, &update, literal.mask, literal.holds);
        else
            LIST_PUSH(matcher->body->arena, &update.literals, literal);
        update.candidate = op_operand(select, if_true ? 1 : 2);
    }
    return update;
}

/* The negation of a comparison of reals is no comparison, because of NaN. */
static bool read_comparison(const Op *loop, Literal literal, Update *update)
{
    const Op *op = literal.mask->kind == VALUE_RESULT ? literal.mask->op : NULL;
    if (!op || (op->opcode != OP_LT && op->opcode != OP_LE) ||
        (!literal.holds && type_is_real(op_operand(op, 0)->type)))
        return false;
    bool key_is_left = loop_carries(loop, op_operand(op, 1), &update->compared);
    if (!key_is_left && !loop_carries(loop, op_operand(op, 0), &update->compared))
        return false;

    bool less = key_is_left == literal.holds, strict = (op->opcode == OP_LT) == literal.holds;
    update->key = op_operand(op, !key_is_left);
    if (less)
        update->choice = strict ? CHOICE_LESS : CHOICE_LESS_OR_EQUAL;
    else
        update->choice = strict ? CHOICE_GREATER : CHOICE_GREATER_OR_EQUAL;
    return true;
}

/* Takes a comparison with a carried value out of the literals. */
static bool take_comparison(const Op *loop, Update *update)
{
    for (size_t i = 0; i < update->literals.count; i++) {
        if (read_comparison(loop, update->literals.items[i], update)) {
            update->literals.items[i] = LIST_LAST(&update->literals);
            update->literals.count--;
            return true;
        }
    }
    return false;
}

/* `max x, s` is x if x > s. For reals `max s, x` differs, since it lets a NaN in. */
static bool take_extremum(const Matcher *matcher, Update *update)
{
    const Value *candidate = update->candidate;
    if (!value_made_by(candidate, OP_MIN) && !value_made_by(candidate, OP_MAX))
        return false;
    const Op *op = candidate->op;
    bool key_is_left = op_operand(op, 1) == matcher->carried;
    if (!key_is_left && (op_operand(op, 0) != matcher->carried || type_is_real(candidate->type)))
        return false;
    update->key = update->candidate = op_operand(op, !key_is_left);
    update->choice = op->opcode == OP_MIN ? CHOICE_LESS : CHOICE_GREATER;
    update->compared = matcher->position;
    return true;
}

static bool read_best_so_far(const Matcher *matcher, Update *update)
{
    *update = read_update(matcher, true);
    return (take_extremum(matcher, update) || take_comparison(matcher->body->loop, update)) &&
           update->compared == matcher->position && update->key == update->candidate;
}

/* A store is packed only if it has the very mask of its cursor, so no mask is computed twice. */
static Value *find_or_build(Matcher *matcher, Opcode opcode, Value *first, Value *second)
{
    FOR_EACH_USE(use, first) {
        const Op *op = use->user;
        if (op->opcode == opcode && op_owner(op) == matcher->body->loop &&
            (!second || op_operand(op, 1 - use_position(use)) == second))
            return op_result(op, 0);
    }
    return second ? build_binary(&matcher->builder, opcode, first, second)
                  : build_unary(&matcher->builder, opcode, first);
}

static Value *build_mask(Matcher *matcher, const Update *update)
{
    Value *mask = NULL;
    for (size_t i = 0; i < update->literals.count; i++) {
        Literal literal = update->literals.items[i];
        Value *test =
            literal.holds ? literal.mask : find_or_build(matcher, OP_NOT, literal.mask, NULL);
        mask = mask ? find_or_build(matcher, OP_AND, mask, test) : test;
    }
    return mask;
}

static bool implies(const Update *first, const Update *second)
{
    for (size_t j = 0; j < second->literals.count; j++) {
        bool found = false;
        for (size_t i = 0; i < first->literals.count; i++)
            found |= first->literals.items[i].mask == second->literals.items[j].mask &&
                     first->literals.items[i].holds == second->literals.items[j].holds;
        if (!found)
            return false;
    }
    return true;
}

static bool seeks_least(Choice choice)
{
    return choice == CHOICE_LESS || choice == CHOICE_LESS_OR_EQUAL;
}

/* Equal integers are the same, so an integer leader may take its companion's rule for ties. */
void match_companion(Matcher *matcher)
{
    Update own = read_update(matcher, true), best;
    if (!take_comparison(matcher->body->loop, &own) || own.compared == matcher->position)
        return;
    Matcher leading = matcher_for(matcher->body, own.compared);
    State *leader = &matcher->body->states[own.compared];
    if (!read_best_so_far(&leading, &best) || best.key != own.key || !implies(&own, &best) ||
        !implies(&best, &own))
        return;

    if (leader->kind == STATE_CHOICE)
        best.choice = leader->choice;
    else if (!type_is_real(best.key->type) && seeks_least(best.choice) == seeks_least(own.choice))
        best.choice = own.choice;
    if (best.choice != own.choice)
        return;
    *leader = (State){STATE_CHOICE, best.key, build_mask(matcher, &best), .choice = best.choice};
    matcher->body->states[matcher->position] =
        (State){STATE_COMPANION, own.candidate, .leader = own.compared};
}

bool match_best_so_far(Matcher *matcher, State *state)
{
    Update update;
    if (!read_best_so_far(matcher, &update))
        return false;
    *state =
        (State){STATE_CHOICE, update.key, build_mask(matcher, &update), .choice = update.choice};
    return true;
}

/* One real operation in each iteration, which `reduce` makes in the same order. */
bool match_ordered_reduction(Matcher *matcher, State *state)
{
    Update update = read_update(matcher, false);
    const Op *op = update.candidate->kind == VALUE_RESULT ? update.candidate->op : NULL;
    if (!op || !type_is_real(matcher->carried->type) ||
        (op->opcode != OP_ADD && op->opcode != OP_SUB && op->opcode != OP_MUL))
        return false;
    bool from_right = op_operand(op, 1) == matcher->carried && op->opcode != OP_SUB;
    if (op_operand(op, from_right) != matcher->carried)
        return false;

    Value *term = op_operand(op, !from_right);
    if (op->opcode == OP_SUB)
        term = build_unary(&matcher->builder, OP_NEG, term);
    *state = (State){STATE_REDUCTION, term, build_mask(matcher, &update),
                     .combiner = op->opcode == OP_MUL ? OP_MUL : OP_ADD};
    return true;
}

/* Reads a tree of selections, whose leaves are the old value and new ones, as one assignment under
 * a mask. The term is NULL if no leaf is new. */
static bool split_assignment(Matcher *matcher, Value *value, size_t *budget, State *state)
{
    Builder *builder = &matcher->builder;
    if (value == matcher->carried || !is_derived(matcher, value)) {
        bool assigns = value != matcher->carried;
        state->term = assigns ? value : NULL;
        state->mask = constant_mask(builder->module, assigns);
        return true;
    }
    const Op *select = value_made_by(value, OP_SELECT);
    State arms[2];
    if (!select || *budget == 0 || is_derived(matcher, op_operand(select, 0)))
        return false;
    --*budget;
    if (!split_assignment(matcher, op_operand(select, 1), budget, &arms[0]) ||
        !split_assignment(matcher, op_operand(select, 2), budget, &arms[1]))
        return false;

    Value *test = op_operand(select, 0);
    bool is_test = value_equals(arms[0].mask, true) && value_equals(arms[1].mask, false);
    state->mask = is_test ? test : build_select(builder, test, arms[0].mask, arms[1].mask);
    state->term = arms[0].term && arms[1].term
                      ? build_select(builder, test, arms[0].term, arms[1].term)
                      : arms[arms[1].term != NULL].term;
    return true;
}

bool match_last_value(Matcher *matcher, State *state)
{
    size_t budget = SELECTION_LIMIT;
    State last = {.kind = STATE_CHOICE, .choice = CHOICE_LAST};
    if (!split_assignment(matcher, matcher->next, &budget, &last) || !last.term)
        return false;
    last.mask = value_equals(last.mask, true) ? NULL : last.mask;
    *state = last;
    return true;
}

bool match_cursor(Matcher *matcher, State *state)
{
    if (matcher->carried->type != TYPE_I32)
        return false;
    Update update = read_update(matcher, false);
    Linear gain = linear_form(update.candidate);
    if (linear_take(&gain, matcher->carried) != 1)
        return false;

    const Op *flag = gain.count == 1 ? value_made_by(gain.terms[0].atom, OP_ZERO_EXTEND) : NULL;
    if (flag && op_operand(flag, 0)->type == TYPE_MASK && gain.constant == 0) {
        LIST_PUSH(matcher->body->arena, &update.literals, ((Literal){op_operand(flag, 0), true}));
        gain = linear_constant(TYPE_I32, gain.terms[0].factor);
    }
    Value *mask = gain.count == 0 ? build_mask(matcher, &update) : NULL;
    if (!mask || is_derived(matcher, mask))
        return false;
    *state = (State){STATE_CURSOR, .mask = mask, .stride = gain.constant};
    return true;
}
