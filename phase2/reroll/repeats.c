/* The effects of the body are dealt out to the copies in their order, and so are the steps by which
 * each carried value advances. Then what each of them computes is compared with its counterpart in
 * the first copy, operand by operand. */
#include "phase2/reroll/repeats.h"

#include "analyses/alias.h"
#include "analyses/effects.h"
#include "ir/loop.h"
#include "phase2/nest/statements.h"

enum { COPY_LIMIT = 16 };

typedef struct {
    const PassContext *context;
    const Op *loop;
    Repeats *repeats;
    ValueList *chains; /* for each carried value: itself, and then each step to its next value */
    size_t copy;       /* the one that is being compared with the first */
    Map counterparts;  /* from values of the first */
    Map movers;
} Matcher;

static bool values_match(Matcher *matcher, Value *first, Value *other);

/* The index gains a fraction of its step from copy to copy, and its multiples must be whole. */
static bool forms_match(Matcher *matcher, Value *value, const Linear *form, const Value *other)
{
    const Value *index = loop_index(matcher->loop);
    int64_t count = (int64_t)matcher->repeats->count, advance;
    Linear first = *form, second = linear_form(other);
    int64_t factor = linear_take(&first, index);
    if (linear_take(&second, index) != factor || first.count != second.count ||
        __builtin_mul_overflow(factor, loop_step(matcher->loop), &advance) ||
        advance % count != 0 ||
        second.constant - first.constant != advance / count * (int64_t)matcher->copy)
        return false;
    for (size_t i = 0; i < first.count; i++)
        if (first.terms[i].factor != second.terms[i].factor ||
            !values_match(matcher, first.terms[i].atom, second.terms[i].atom))
            return false;
    Arena *arena = matcher->context->scratch;
    if (!map_get(&matcher->movers, value))
        LIST_PUSH(arena, &matcher->repeats->movers, ((Mover){value, *form, advance / count}));
    map_put(arena, &matcher->movers, value, value);
    return true;
}

static size_t effects_before(const Op *op)
{
    size_t count = 0;
    while ((op = op->previous))
        count += is_statement(op);
    return count;
}

/* Whether the load would read the same where its copy will make it, among the body's effects. */
static bool may_take_place(const Matcher *matcher, const Op *first, const Op *load)
{
    const Repeats *repeats = matcher->repeats;
    const PassContext *context = matcher->context;
    size_t share = repeats->effects.count / repeats->count, actual = effects_before(load);
    size_t wanted = effects_before(first) + matcher->copy * share;
    if (effects_before(first) > share || load->parent != first->parent)
        return false;
    for (size_t i = actual < wanted ? actual : wanted; i < actual || i < wanted; i++) {
        const Op *effect = repeats->effects.items[i];
        Effects effects = op_effects(context->analyses, context->scratch, effect);
        if (effect->opcode == OP_STORE
                ? may_overlap_now(context->analyses, op_operand(effect, 0), op_operand(load, 0))
                : places_may_overlap(context->analyses, &effects.writes, op_operand(load, 0)))
            return false;
    }
    return true;
}

/* For two ops of one opcode. Those with any other kind of attribute count as different. */
static bool attributes_match(const Op *first, const Op *other)
{
    switch (opcode_table[first->opcode].attribute) {
    case ATTRIBUTE_NONE:
        return true;
    case ATTRIBUTE_FIELD:
        return first->attribute.field == other->attribute.field;
    case ATTRIBUTE_SHAPE:
        return first->attribute.shape == other->attribute.shape;
    default:
        return false;
    }
}

static bool inputs_match(Matcher *matcher, const Op *first, const Op *other)
{
    if (first->opcode != other->opcode || first->operands.count != other->operands.count ||
        !first->mask != !other->mask || first->results.count != other->results.count ||
        !attributes_match(first, other))
        return false;
    for (size_t i = 0; i < op_input_count(first); i++)
        if (!values_match(matcher, op_input(first, i), op_input(other, i)))
            return false;
    return true;
}

static bool values_match(Matcher *matcher, Value *first, Value *other)
{
    const Value *known = map_get(&matcher->counterparts, first);
    if (!value_is_inside(first, matcher->loop) || known == other)
        return first == other || known == other;
    if (first->type != other->type)
        return false;
    Linear form = first->type == TYPE_I32 ? linear_form(first) : (Linear){0};
    bool matches;
    if (linear_factor(&form, loop_index(matcher->loop)))
        matches = forms_match(matcher, first, &form, other);
    else if (first->kind != VALUE_RESULT || other->kind != VALUE_RESULT || is_statement(first->op))
        matches = false;
    else
        matches = inputs_match(matcher, first->op, other->op) &&
                  (first->op->opcode != OP_LOAD || (op_owner(first->op) == matcher->loop &&
                                                    may_take_place(matcher, first->op, other->op)));
    if (matches)
        map_put(matcher->context->scratch, &matcher->counterparts, first, other);
    return matches;
}

static const Op *skip_pure(const Op *op)
{
    while (op && op_has(op, TRAIT_PURE))
        op = op->next;
    return op;
}

/* Inside a branch, the loads too must come in the same order. */
static bool effects_match(Matcher *matcher, const Op *first, const Op *other)
{
    if (!inputs_match(matcher, first, other))
        return false;
    for (size_t i = 0; i < first->regions.count; i++) {
        const Op *ours = skip_pure(op_region(first, i)->first);
        const Op *theirs = skip_pure(op_region(other, i)->first);
        for (; ours; ours = skip_pure(ours->next), theirs = skip_pure(theirs->next))
            if (!effects_match(matcher, ours, theirs))
                return false;
    }
    for (size_t i = 0; i < first->results.count; i++) {
        if (op_result(first, i)->type != op_result(other, i)->type)
            return false;
        map_put(matcher->context->scratch, &matcher->counterparts, op_result(first, i),
                op_result(other, i));
    }
    return true;
}

/* What the carried value is when a copy begins. */
static Value *state_before(const Matcher *matcher, size_t carried, size_t copy)
{
    const ValueList *chain = &matcher->chains[carried];
    return chain->items[(chain->count - 1) / matcher->repeats->count * copy];
}

static bool copy_matches(Matcher *matcher)
{
    const Repeats *repeats = matcher->repeats;
    size_t share = repeats->effects.count / repeats->count, copy = matcher->copy;
    size_t carried_count = loop_carried_count(matcher->loop);
    matcher->counterparts = (Map){0};
    for (size_t i = 0; i < carried_count; i++)
        map_put(matcher->context->scratch, &matcher->counterparts, loop_carried(matcher->loop, i),
                state_before(matcher, i, copy));
    for (size_t i = 0; i < share; i++)
        if (!effects_match(matcher, repeats->effects.items[i],
                           repeats->effects.items[copy * share + i]))
            return false;
    for (size_t i = 0; i < carried_count; i++)
        if (!values_match(matcher, state_before(matcher, i, 1), state_before(matcher, i, copy + 1)))
            return false;
    return true;
}

/* The longest way from the carried value to its next one. Empty if there is none. */
static ValueList find_chain(Arena *arena, const Op *loop, size_t carried)
{
    Map sources = {0};
    map_put(arena, &sources, loop_carried(loop, carried), loop_carried(loop, carried));
    FOR_EACH_OP(op, loop_body(loop)) {
        const Value *latest = NULL;
        for (size_t i = 0; i < op->operands.count && op_has(op, TRAIT_PURE); i++)
            if (map_get(&sources, op_operand(op, i)) &&
                (!latest || op_operand(op, i)->id > latest->id))
                latest = op_operand(op, i);
        if (latest)
            map_put(arena, &sources, op_result(op, 0), latest);
    }
    ValueList backwards = {0}, chain = {0};
    for (Value *link = loop_next(loop, carried), *source; (source = map_get(&sources, link));) {
        LIST_PUSH(arena, &backwards, link);
        link = source == link ? NULL : source;
    }
    while (backwards.count)
        LIST_PUSH(arena, &chain, LIST_POP(&backwards));
    return chain;
}

static bool has_copies(Matcher *matcher, size_t count)
{
    Repeats *repeats = matcher->repeats;
    if (repeats->effects.count % count != 0)
        return false;
    for (size_t i = 0; i < loop_carried_count(matcher->loop); i++)
        if (matcher->chains[i].count < 2 || (matcher->chains[i].count - 1) % count != 0)
            return false;
    repeats->count = count;
    repeats->movers.count = 0;
    matcher->movers = (Map){0};
    for (matcher->copy = 1; matcher->copy < count; matcher->copy++)
        if (!copy_matches(matcher))
            return false;
    return repeats->movers.count > 0;
}

bool find_repeats(const PassContext *context, const Op *loop, Repeats *repeats)
{
    Arena *arena = context->scratch;
    size_t carried_count = loop_carried_count(loop), count = COPY_LIMIT;
    Matcher matcher = {context, loop, repeats,
                       .chains = NEW_ARRAY(arena, ValueList, carried_count)};
    *repeats = (Repeats){0};
    FOR_EACH_OP(op, loop_body(loop))
        if (is_statement(op))
            LIST_PUSH(arena, &repeats->effects, op);
    for (size_t i = 0; i < carried_count; i++)
        matcher.chains[i] = find_chain(arena, loop, i);
    while (count > 1 && !has_copies(&matcher, count))
        count--;
    for (size_t i = 0; i < carried_count && count > 1; i++)
        LIST_PUSH(arena, &repeats->next, state_before(&matcher, i, 1));
    return count > 1;
}
