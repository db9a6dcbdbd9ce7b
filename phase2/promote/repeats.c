/* A slow computation that the iteration before has already made is carried instead of repeated.
 *
 *     for j = 1 to n {                          r = q[0] / h[0]
 *         d[j] = q[j] / h[j]              =>    for j = 1 to n {
 *              - q[j - 1] / h[j - 1] }              t = q[j] / h[j]; d[j] = t - r; r = t }
 *
 * Legal when the loop makes all loads of the two, and writes nothing that they load. The first
 * value is computed before the loop, from elements that are loaded only if they exist. Checks stay
 * where they are.
 */
#include "analyses/dependence.h"
#include "analyses/induction.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/promote/internal.h"
#include "phase2/promote/promote.h"

/* How many values a loop may come to carry, and how many ops may go into each. */
enum { REPEAT_LIMIT = 8, FORMULA_OPS = 32 };

typedef struct {
    const PassContext *context;
    Op *loop;
    OpList loads; /* of the two computations that are being compared */
    unsigned budget;
    DependenceList dependences;
    bool has_dependences;
} Matcher;

static bool is_slow(const Op *op)
{
    return op_has(op, TRAIT_LIBRARY) || op->opcode == OP_SQRT ||
           (op->opcode == OP_DIV && type_is_real(op_result(op, 0)->type));
}

static bool load_trails(Matcher *matcher, Op *follower, Op *leader)
{
    LIST_PUSH(matcher->context->scratch, &matcher->loads, follower);
    LIST_PUSH(matcher->context->scratch, &matcher->loads, leader);
    return op_is_inside(follower, matcher->loop) && !follower->mask && !leader->mask &&
           can_load_early(follower, matcher->loop) &&
           place_trails(matcher->loop, op_operand(follower, 0), op_operand(leader, 0), 1);
}

/* Whether `follower` is now what `leader` was an iteration ago, if memory has not changed. */
static bool value_trails(Matcher *matcher, const Value *follower, const Value *leader)
{
    const Op *loop = matcher->loop;
    if (!value_is_inside(leader, loop))
        return follower == leader;
    if (follower->type != leader->type || matcher->budget == 0)
        return false;
    matcher->budget--;
    if (leader->type == TYPE_I32 && integer_trails(loop, follower, leader, 1))
        return true;
    Op *other = leader->kind == VALUE_RESULT ? value_made_by(follower, leader->op->opcode) : NULL;
    if (other && other->opcode == OP_LOAD)
        return load_trails(matcher, other, leader->op);
    bool trails = other && op_has(other, TRAIT_ARITHMETIC | TRAIT_CONVERSION);
    for (size_t i = 0; trails && i < other->operands.count; i++)
        trails = value_trails(matcher, op_operand(other, i), op_operand(leader->op, i));
    return trails;
}

static bool are_loads_undisturbed(Matcher *matcher)
{
    const PassContext *context = matcher->context;
    if (!matcher->has_dependences)
        matcher->dependences =
            loop_dependences(context->analyses, context->scratch, matcher->loop, 1);
    matcher->has_dependences = true;
    for (size_t i = 0; i < matcher->dependences.count; i++)
        for (size_t j = 0; j < matcher->loads.count; j++)
            if (matcher->dependences.items[i].source.op == matcher->loads.items[j] ||
                matcher->dependences.items[i].sink.op == matcher->loads.items[j])
                return false;
    return true;
}

/* Whether the value follows from the index, from outer values and from loads, in few steps. */
static bool is_computable_early(const Op *loop, const Value *value, unsigned *budget)
{
    if (!value_is_inside(value, loop) || value == loop_index(loop))
        return true;
    if (value->kind != VALUE_RESULT || *budget == 0 || value->op->mask ||
        !(op_has(value->op, TRAIT_PURE) || value->op->opcode == OP_LOAD))
        return false;
    --*budget;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (!is_computable_early(loop, op_operand(value->op, i), budget))
            return false;
    return true;
}

/* A check that waits for the follower would keep the leader's loads behind it, in a cycle. */
static bool feeds_check(const Value *value, int depth)
{
    FOR_EACH_USE(use, value)
        if (op_has(use->user, TRAIT_CHECK) || (depth > 0 && op_has(use->user, TRAIT_PURE) &&
                                               feeds_check(op_result(use->user, 0), depth - 1)))
            return true;
    return false;
}

static Op *find_leader(Matcher *matcher, const Op *follower)
{
    enum { CHECK_DEPTH = 5 };
    bool has_passed = false;
    FOR_EACH_OP(op, loop_body(matcher->loop)) {
        has_passed |= op == follower;
        if (op->opcode != follower->opcode || op == follower)
            continue;
        matcher->loads.count = 0;
        matcher->budget = FORMULA_OPS;
        unsigned budget = 2 * FORMULA_OPS;
        if (value_trails(matcher, op_result(follower, 0), op_result(op, 0)) &&
            is_computable_early(matcher->loop, op_result(follower, 0), &budget) &&
            !(has_passed && feeds_check(op_result(follower, 0), CHECK_DEPTH)) &&
            are_loads_undisturbed(matcher))
            return op;
    }
    return NULL;
}

/* The largest computations come last, so the search goes backwards. */
bool carry_repeated_work(const PassContext *context, Op *loop)
{
    Matcher matcher = {.context = context, .loop = loop};
    Op *followers[REPEAT_LIMIT], *leaders[REPEAT_LIMIT];
    size_t count = 0, first = loop_carried_count(loop);
    for (Op *op = loop_body(loop)->last; op && count < REPEAT_LIMIT; op = op->previous)
        if (is_slow(op) && (leaders[count] = find_leader(&matcher, op)) != NULL)
            followers[count++] = op;

    Cloner cloner = {.arena = context->scratch};
    cloner_substitute(&cloner, loop_index(loop), loop_first(loop));
    for (size_t i = 0; i < count; i++) {
        loop_add_carried(loop, build_early_value(loop, &cloner, op_result(followers[i], 0)));
        op_add_operand(loop_body(loop)->last, op_result(leaders[i], 0));
    }
    for (size_t i = 0; i < count; i++)
        value_replace_uses(op_result(followers[i], 0), loop_carried(loop, first + i));
    return count > 0;
}
