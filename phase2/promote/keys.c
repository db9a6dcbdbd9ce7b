/* A loop that carries the position of the best element so far also carries that element's key.
 *
 *     for i = 2 to n {                          key = abs u[at]; start = at
 *         check at                              for i = 2 to n {
 *         if abs u[i] < abs u[at] {       =>        check start
 *             at = i }                              x = abs u[i]
 *     }                                             if x < key { at = i; key = x } }
 *
 * Legal when the two sides of the comparison are one expression of the position and of a candidate,
 * the loop writes nothing that it loads, and the position changes only to that candidate, after its
 * key has been computed. A check that the candidate is known to pass can fail only on the first
 * position, so it tests that one instead, if the position cannot change without passing it.
 */
#include "phase2/promote/internal.h"

#include "analyses/effects.h"
#include "analyses/range.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/nest/statements.h"

/* How many ops may go into a key, and into the choice of the next position. */
enum { OP_LIMIT = 24 };

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Op *loop;
    const Effects *effects;
    Value *position;
    Value *key, *rival; /* of the position, and of the candidate */

    Map twins;      /* for each part of the key, that part of the rival */
    OpList changes; /* the selections and yields that take the candidate */
    bool loads;
    size_t visits;
} Search;

/* Both must be made in the loop: an element may have changed between an earlier load and there. */
static bool are_fixed_loads(const Search *search, const Op *op, const Op *twin)
{
    return op->opcode == OP_LOAD && !op->mask && op_is_inside(twin, search->loop) &&
           can_load_early(op, search->loop) &&
           !places_may_overlap(search->analyses, &search->effects->writes, op_operand(op, 0));
}

/* Whether `twin` is `part` with some one value in the place of the position. */
static bool match(Search *search, const Value *part, const Value *twin)
{
    if (!value_is_inside(part, search->loop))
        return part == twin;
    if (map_get(&search->twins, part))
        return map_get(&search->twins, part) == twin;
    map_put(search->arena, &search->twins, part, twin);
    if (part == search->position)
        return true;

    const Op *op = part->kind == VALUE_RESULT ? part->op : NULL;
    const Op *other = op ? value_made_by(twin, op->opcode) : NULL;
    if (!other || other->mask || part->type != twin->type || part->shape != twin->shape ||
        ++search->visits > OP_LIMIT ||
        (!op_has(op, TRAIT_PURE) && !are_fixed_loads(search, op, other)) ||
        (op->opcode == OP_FIELD && op->attribute.field != other->attribute.field))
        return false;
    search->loads |= op->opcode == OP_LOAD;
    for (size_t i = 0; i < op->operands.count; i++)
        if (!match(search, op_operand(op, i), op_operand(other, i)))
            return false;
    return true;
}

/* Whether every path to `later` has run `earlier`. */
static bool comes_before(const Op *earlier, const Op *later)
{
    return op_lies_in_run(later, earlier->next, NULL);
}

/* Whether the value that `user` takes is, on every path, the position or the candidate. */
static bool find_changes(Search *search, const Value *value, Op *user)
{
    if (value == search->position)
        return true;
    if (value == map_get(&search->twins, search->position)) {
        LIST_PUSH(search->arena, &search->changes, user);
        return comes_before(search->rival->op, user);
    }
    if (value->kind != VALUE_RESULT || ++search->visits > OP_LIMIT)
        return false;
    Op *op = value->op;
    if (op->opcode == OP_SELECT)
        return find_changes(search, op_operand(op, 1), op) &&
               find_changes(search, op_operand(op, 2), op);
    for (size_t arm = 0; arm < op->regions.count; arm++) {
        Op *end = op_region(op, arm)->last;
        if (op->opcode != OP_IF || end->opcode != OP_YIELD ||
            !find_changes(search, op_operand(end, value->position), end))
            return false;
    }
    return op->opcode == OP_IF;
}

/* The key of a value that find_changes() has accepted. */
static Value *build_key_of(const Search *search, const Value *value, Value *carried)
{
    if (value == search->position)
        return carried;
    if (value == map_get(&search->twins, search->position))
        return search->rival;
    Op *op = value->op;
    if (op->opcode == OP_SELECT) {
        Value *if_true = build_key_of(search, op_operand(op, 1), carried);
        Value *if_false = build_key_of(search, op_operand(op, 2), carried);
        Builder builder = builder_before(op);
        return build_select(&builder, op_operand(op, 0), if_true, if_false);
    }
    for (size_t arm = 0; arm < op->regions.count; arm++) {
        Op *end = op_region(op, arm)->last;
        op_add_operand(end, build_key_of(search, op_operand(end, value->position), carried));
    }
    return op_add_result(op, carried->type, NULL);
}

static bool would_pass(const Search *search, const Op *check, const Value *value, const Op *at)
{
    const Value *low = op_operand(check, 1), *high = op_operand(check, 2);
    FOR_EACH_USE(use, value) {
        const Op *other = use->user;
        if (other->opcode == OP_CHECK_RANGE && !other->mask && op_operand(other, 0) == value &&
            op_operand(other, 1) == low && op_operand(other, 2) == high && comes_before(other, at))
            return true;
    }
    return interval_within(value_range(search->analyses, value, at),
                           (Interval){value_range(search->analyses, low, at).high,
                                      value_range(search->analyses, high, at).low});
}

static bool fails_only_at_start(const Search *search, const Op *check)
{
    const Value *twin = map_get(&search->twins, op_operand(check, 0));
    if (!twin || check->mask || value_is_inside(op_operand(check, 1), search->loop) ||
        value_is_inside(op_operand(check, 2), search->loop))
        return false;
    for (size_t i = 0; i < search->changes.count; i++) {
        const Op *change = search->changes.items[i];
        if (!comes_before(check, change) || !would_pass(search, check, twin, change))
            return false;
    }
    return true;
}

static void carry_key(const Search *search, size_t carried)
{
    Op *loop = search->loop;
    OpList checks = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_CHECK_RANGE && fails_only_at_start(search, op))
            LIST_PUSH(search->arena, &checks, op);

    Cloner cloner = {.arena = search->arena};
    cloner_substitute(&cloner, search->position, loop_initial(loop, carried));
    Value *key = loop_add_carried(loop, build_early_value(loop, &cloner, search->key));
    op_add_operand(loop_body(loop)->last, build_key_of(search, loop_next(loop, carried), key));
    for (size_t i = 0; i < checks.count; i++)
        op_set_operand(checks.items[i], 0, cloned_value(&cloner, op_operand(checks.items[i], 0)));
    value_replace_uses(search->key, key);
}

static bool try_comparison(Search blank, const Op *comparison, size_t carried)
{
    for (size_t side = 0; side < 2; side++) {
        Search search = blank;
        search.position = loop_carried(search.loop, carried);
        search.key = op_operand(comparison, side);
        search.rival = op_operand(comparison, 1 - side);
        if (match(&search, search.key, search.rival) && search.loads &&
            find_changes(&search, loop_next(search.loop, carried), loop_body(search.loop)->last) &&
            search.changes.count > 0) {
            carry_key(&search, carried);
            return true;
        }
    }
    return false;
}

bool carry_keys(const PassContext *context, Arena *arena, Op *loop)
{
    size_t count = loop_carried_count(loop);
    if (count == 0)
        return false;
    Effects effects = op_effects(context->analyses, arena, loop);
    Search blank = {
        .analyses = context->analyses, .arena = arena, .loop = loop, .effects = &effects};
    bool changed = false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        for (size_t i = 0; i < count && (op->opcode == OP_LT || op->opcode == OP_LE); i++)
            changed |= try_comparison(blank, op, i);
    if (changed)
        remark_applied(context, loop,
                       "the element at the best position so far stays in a register");
    return changed;
}
