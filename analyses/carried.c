/* Finds out what each carried value is, by following it forwards through the body, at any depth.
 * Its *versions* are the values that it flows into: merges, and updates such as `add`. */
#include "analyses/carried.h"

#include "analyses/induction.h"
#include "analyses/merges.h"
#include "ir/loop.h"

typedef struct {
    const Exits *exits;
    const Op *loop;
    size_t position;
    ValueList versions;
    Map is_version;
    bool is_updated;
    Opcode combiner; /* of all its updates */
    /* What a comparison with it decides: the uses of a `lt`, and the other states of a `choose`. */
    UseList decided;
} Trace;

static void add_version(Trace *trace, Value *value)
{
    if (map_get(&trace->is_version, value))
        return;
    map_put(trace->exits->arena, &trace->is_version, value, value);
    LIST_PUSH(trace->exits->arena, &trace->versions, value);
}

/* A real minimum or maximum can be regrouped only if a tie, or a NaN, leaves what is held. */
static bool is_update(const Op *op, size_t position, Opcode *combiner)
{
    *combiner = op->opcode;
    switch (op->opcode) {
    case OP_ADD:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return true;
    case OP_MIN:
    case OP_MAX:
        return position == 1 || !type_is_real(op_result(op, 0)->type);
    case OP_SUB:
        *combiner = OP_ADD;
        return position == 0;
    case OP_REDUCE:
        *combiner = op->attribute.combiner;
        return position == 0;
    case OP_COUNT:
        *combiner = OP_ADD;
        return !op_result(op, 1)->uses;
    case OP_CHOOSE:
        *combiner = op->attribute.choice == CHOICE_LESS ? OP_MIN : OP_MAX;
        return position == 0 &&
               (op->attribute.choice == CHOICE_LESS || op->attribute.choice == CHOICE_GREATER);
    default:
        return false;
    }
}

static bool follow_use(Trace *trace, const Use *use)
{
    Op *user = use->user;
    if (use == user->mask)
        return false;
    if (user == loop_body(trace->loop)->last)
        return use_position(use) == trace->position;
    if (user->opcode == OP_LT) {
        FOR_EACH_USE(decided, op_result(user, 0))
            LIST_PUSH(trace->exits->arena, &trace->decided, decided);
        return true;
    }
    ValueList merges = merge_targets(trace->exits->arena, use);
    for (size_t i = 0; i < merges.count; i++)
        add_version(trace, merges.items[i]);
    if (merges.count > 0)
        return true;

    Opcode combiner;
    if (!is_update(user, use_position(use), &combiner) ||
        (trace->is_updated && combiner != trace->combiner))
        return false;
    trace->is_updated = true;
    trace->combiner = combiner;
    add_version(trace, op_result(user, 0));
    for (size_t i = 1; user->opcode == OP_CHOOSE && i < user->results.count; i++)
        LIST_PUSH(trace->exits->arena, &trace->decided, user->operands.items[i]);
    return true;
}

/* Returns whether the versions serve nothing but each other and comparisons. */
static bool trace_versions(Trace *trace)
{
    add_version(trace, loop_carried(trace->loop, trace->position));
    for (size_t i = 0; i < trace->versions.count; i++)
        FOR_EACH_USE(use, trace->versions.items[i])
            if (!follow_use(trace, use))
                return false;
    return true;
}

static bool is_version(const Trace *trace, const Value *value)
{
    return map_get(&trace->is_version, value) != NULL;
}

/* Whether the version holds the carried value exactly once, whichever way control went. */
static bool holds_it_once(const Trace *trace, const Value *version)
{
    UseList sources = merge_sources(trace->exits, version);
    size_t count = 0;
    for (size_t i = 0; i < sources.count; i++)
        count += is_version(trace, sources.items[i]->value);
    if (sources.count > 0)
        return count == sources.count;
    for (size_t i = 0; i < version->op->operands.count; i++)
        count += is_version(trace, op_operand(version->op, i));
    return count == 1;
}

static bool is_reduction(const Trace *trace)
{
    for (size_t i = 1; i < trace->versions.count; i++)
        if (!holds_it_once(trace, trace->versions.items[i]))
            return false;
    return is_version(trace, loop_next(trace->loop, trace->position));
}

/* ---- A minimum or maximum with its position ---- */

typedef struct {
    const Trace *key;
    const Value *companion; /* as the loop carries it */
    Map partner;            /* of each version of the key */
    Map is_partner;
    Map is_own_use; /* the uses by which the companion flows, and those of the key's comparisons */
} Pairing;

static bool pair_up(Pairing *pairing, const Value *key, const Value *companion);

static bool pair_uses(Pairing *pairing, const Use *key, const Use *companion)
{
    map_put(pairing->key->exits->arena, &pairing->is_own_use, companion, companion);
    return pair_up(pairing, key->value, companion->value);
}

/* key = max(x, held), and companion = select(held < x, y, its own held value). */
static bool pair_updates(Pairing *pairing, const Op *update, const Op *select)
{
    const Op *test = value_made_by(op_operand(select, 0), OP_LT);
    size_t held = is_version(pairing->key, op_operand(update, 1));
    bool is_minimum = update->opcode == OP_MIN;
    if (!test || op_operand(test, is_minimum) != op_operand(update, held) ||
        op_operand(test, !is_minimum) != op_operand(update, !held))
        return false;
    map_put(pairing->key->exits->arena, &pairing->is_own_use, select->operands.items[0], select);
    return pair_uses(pairing, update->operands.items[held], select->operands.items[2]);
}

/* Whether the same branches decide between the sources of the two merges. */
static bool merge_alike(const UseList *first, const UseList *second)
{
    bool alike = first->count > 0 && first->count == second->count;
    for (size_t i = 0; alike && i < first->count; i++) {
        const Op *one = first->items[i]->user, *other = second->items[i]->user;
        alike = one == other || (one->opcode == OP_SELECT && other->opcode == OP_SELECT &&
                                 op_operand(one, 0) == op_operand(other, 0));
    }
    return alike;
}

static bool pair_sources(Pairing *pairing, const Value *key, const Value *companion)
{
    if (key == pairing->key->versions.items[0] || companion == pairing->companion)
        return key == pairing->key->versions.items[0] && companion == pairing->companion;
    const Op *choose = value_made_by(key, OP_CHOOSE);
    if (choose && choose->attribute.choice != CHOICE_LAST)
        return value_made_by(companion, OP_CHOOSE) == choose &&
               pair_uses(pairing, choose->operands.items[0],
                         choose->operands.items[companion->position]);
    if (value_made_by(key, OP_MIN) || value_made_by(key, OP_MAX))
        return value_made_by(companion, OP_SELECT) && pair_updates(pairing, key->op, companion->op);

    UseList keys = merge_sources(pairing->key->exits, key);
    UseList companions = merge_sources(pairing->key->exits, companion);
    bool paired = key->kind == companion->kind && merge_alike(&keys, &companions);
    for (size_t i = 0; paired && i < keys.count; i++)
        paired = pair_uses(pairing, keys.items[i], companions.items[i]);
    return paired;
}

/* Walks back from a version of each, in step, to the values that the loop carries. */
static bool pair_up(Pairing *pairing, const Value *key, const Value *companion)
{
    const Value *partner = map_get(&pairing->partner, key);
    if (partner || map_get(&pairing->is_partner, companion))
        return partner == companion;
    map_put(pairing->key->exits->arena, &pairing->partner, key, companion);
    map_put(pairing->key->exits->arena, &pairing->is_partner, companion, companion);
    return pair_sources(pairing, key, companion);
}

static bool has_only_own_uses(const Pairing *pairing, const Value *value)
{
    FOR_EACH_USE(use, value)
        if (!map_get(&pairing->is_own_use, use))
            return false;
    return true;
}

/* `own_uses` gathers those of all companions of the key. */
static bool is_companion(const Trace *key, size_t position, Map *own_uses)
{
    const Op *end = loop_body(key->loop)->last;
    Pairing pairing = {key, loop_carried(key->loop, position), {0}, {0}, {0}};
    bool follows =
        pair_uses(&pairing, end->operands.items[key->position], end->operands.items[position]);
    for (size_t i = 0; follows && i < key->versions.count; i++) {
        const Value *partner = map_get(&pairing.partner, key->versions.items[i]);
        follows = !partner || has_only_own_uses(&pairing, partner);
    }
    for (size_t i = 0; follows && i < key->decided.count; i++)
        if (map_get(&pairing.is_own_use, key->decided.items[i]))
            map_put(key->exits->arena, own_uses, key->decided.items[i], key);
    return follows;
}

/* Returns whether the key's comparisons serve nothing but its companions. */
static bool find_companions(const Trace *key, Carried *carried, bool *is_known)
{
    Map own_uses = {0};
    for (size_t i = 0; i < loop_carried_count(key->loop); i++) {
        if (i != key->position && is_companion(key, i, &own_uses)) {
            carried[i] = (Carried){CARRIED_COMPANION, .key = key->position};
            is_known[i] = true;
        }
    }
    for (size_t i = 0; i < key->decided.count; i++)
        if (!map_get(&own_uses, key->decided.items[i]))
            return false;
    return true;
}

/* ---- All kinds ---- */

static bool classify(Trace *trace, Carried *all, bool *is_known)
{
    Carried *carried = &all[trace->position];
    Linear step;
    if (trace->loop->opcode == OP_FOR && induction_step(trace->loop, trace->position, &step)) {
        *carried = (Carried){CARRIED_INDUCTION, .step = step};
        return true;
    }
    if (!trace_versions(trace))
        return false;
    if (!trace->is_updated) {
        const Op *choose = value_made_by(loop_next(trace->loop, trace->position), OP_CHOOSE);
        bool may_stay = is_version(trace, loop_next(trace->loop, trace->position)) &&
                        !(choose && !choose->mask);
        carried->kind = may_stay ? CARRIED_ASSIGNED : CARRIED_LAST;
        return trace->decided.count == 0;
    }
    *carried = (Carried){CARRIED_REDUCTION, .combiner = trace->combiner};
    for (size_t i = 1; i < trace->versions.count; i++)
        carried->is_nested |= trace->versions.items[i]->kind == VALUE_ARGUMENT;
    if (!is_reduction(trace))
        return false;
    bool is_extremum = trace->combiner == OP_MIN || trace->combiner == OP_MAX;
    return is_extremum ? find_companions(trace, all, is_known) : trace->decided.count == 0;
}

Carried *trace_carried(Arena *arena, const Op *loop)
{
    size_t count = loop_carried_count(loop);
    Exits exits = find_exits(arena, loop_body(loop));
    bool *is_known = NEW_ARRAY(arena, bool, count);
    Carried *all = NEW_ARRAY(arena, Carried, count);
    for (size_t i = 0; i < count; i++)
        if (!is_known[i])
            is_known[i] =
                classify(&(Trace){.exits = &exits, .loop = loop, .position = i}, all, is_known);
    for (size_t i = 0; i < count; i++)
        if (!is_known[i] || (all[i].kind == CARRIED_COMPANION && !is_known[all[i].key]))
            all[i] = (Carried){.kind = CARRIED_RECURRENCE};
    return all;
}
