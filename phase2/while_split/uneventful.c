/* A search may end in a roundabout way: it sets a state, notes a position, or sets a flag in one of
 * several branches. Until then its iterations are *uneventful*, and those get a loop of their own.
 *
 *     while carrying (i, at = 0) {                j = while carrying (i) {
 *         if at <> 0 or i > n { exit at }             if i > n or a[i] = x { exit i }
 *         yield i + 1,                       =>       yield i + 1 }
 *               select a[i] = x, i, at }          the loop as it was, from j
 *
 * The first loop is a copy with tests that leave it, and `simplify` draws the consequences. A test
 * hands on the values with which the iteration began. So any test is legal that comes before the
 * iteration has written anything, and the source's own exits can go once tests rule them out.
 */
#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/linear.h"
#include "ir/loop.h"
#include "phase2/flags.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"
#include "phase2/vectorize/vectorize.h"
#include "phase2/while_split/parts.h"

enum { SEARCH_DEPTH = 6 };

typedef struct {
    const PassContext *context;
    Op *loop;       /* the copy, whose results are what it carries */
    OpList exits;   /* the source's tests in it */
    bool has_event; /* a test keeps out some change of state */
} Copy;

/* What a `select` or an `if` chooses from. */
typedef struct {
    Value *condition, *arms[2];
} Selection;

static bool find_selection(const Copy *copy, const Value *value, Selection *selection)
{
    if (value->kind != VALUE_RESULT || !value_is_inside(value, copy->loop) ||
        (value->op->opcode != OP_SELECT && value->op->opcode != OP_IF))
        return false;
    const Op *op = value->op;
    selection->condition = op_operand(op, 0);
    for (size_t arm = 0; arm < 2; arm++) {
        if (op->opcode == OP_IF && !region_yields(op_region(op, arm)))
            return false;
        selection->arms[arm] = op->opcode == OP_IF
                                   ? op_operand(op_region(op, arm)->last, value->position)
                                   : op_operand(op, 1 + arm);
    }
    return true;
}

/* Tests. */

static bool follows_a_write(const Copy *copy, const Op *point)
{
    for (; point != copy->loop; point = op_owner(point)) {
        for (const Op *op = point->previous; op; op = op->previous) {
            Effects effects = op_effects(copy->context->analyses, copy->context->scratch, op);
            if (!places_are_none(&effects.writes))
                return true;
        }
    }
    return false;
}

static bool feeds(const Op *op, const Op *user)
{
    for (size_t i = 0; i < user->operands.count; i++)
        if (op_operand(user, i)->kind == VALUE_RESULT && op_operand(user, i)->op == op)
            return true;
    return false;
}

/* A test tells only the ops after it, so the mask is computed as early as can be. */
static Op *point_for_test(const Copy *copy, const Value *mask)
{
    if (mask->kind != VALUE_RESULT || !value_is_inside(mask, copy->loop))
        return loop_body(copy->loop)->first;
    Op *op = mask->op;
    while (op_has(op, TRAIT_PURE) && op->previous && !feeds(op->previous, op))
        op_move_before(op, op->previous);
    return op->next;
}

/* Returns false if the test would come after a write. */
static bool add_test(Copy *copy, Value *mask, bool truth)
{
    Op *point = point_for_test(copy, mask);
    if (follows_a_write(copy, point))
        return false;
    Builder builder = builder_before(point);
    const ValueList *carried = &loop_body(copy->loop)->arguments;
    build_exit_if(&builder, truth ? build_unary(&builder, OP_NOT, mask) : mask, copy->loop,
                  carried->items, carried->count);
    return true;
}

/* Leaves the copy unless the mask has this value. Returns whether that could be done. */
static bool assume(Copy *copy, Value *mask, bool truth, int depth)
{
    if (mask->kind == VALUE_CONSTANT)
        return value_equals(mask, false) != truth;
    if (depth == 0 || !value_is_inside(mask, copy->loop))
        return add_test(copy, mask, truth);
    if (value_made_by(mask, OP_NOT))
        return assume(copy, op_operand(mask->op, 0), !truth, depth - 1);
    if (value_made_by(mask, truth ? OP_AND : OP_OR))
        return assume(copy, op_operand(mask->op, 0), truth, depth - 1) &&
               assume(copy, op_operand(mask->op, 1), truth, depth - 1);
    Selection selection;
    for (size_t arm = 0; arm < 2 && find_selection(copy, mask, &selection); arm++) {
        const Value *other = selection.arms[1 - arm];
        if (other->kind != VALUE_CONSTANT || value_equals(other, false) != truth)
            continue;
        copy->has_event = true;
        return assume(copy, selection.condition, arm == 0, depth - 1) &&
               assume(copy, selection.arms[arm], truth, depth - 1);
    }
    return add_test(copy, mask, truth);
}

/* The values that an event would change. */

/* Whether the mask compares the value with a constant. */
static bool is_state_in(const Value *mask, const Value *value, int depth)
{
    if (mask->kind != VALUE_RESULT || mask->type != TYPE_MASK || !op_has(mask->op, TRAIT_PURE) ||
        depth == 0)
        return false;
    const Op *op = mask->op;
    for (size_t i = 0; i < op->operands.count; i++)
        if (op_operand(op, i) == value
                ? op->operands.count == 2 && op_operand(op, 1 - i)->kind == VALUE_CONSTANT
                : is_state_in(op_operand(op, i), value, depth - 1))
            return true;
    return false;
}

/* Whether one of the choices is the carried value itself, or else that plus a constant. */
static bool may_be(const Copy *copy, const Value *value, const Value *carried, bool is_stepped,
                   int depth)
{
    Selection selection;
    if (depth > 0 && find_selection(copy, value, &selection))
        return may_be(copy, selection.arms[0], carried, is_stepped, depth - 1) ||
               may_be(copy, selection.arms[1], carried, is_stepped, depth - 1);
    int64_t step;
    return is_stepped ? constant_difference(value, carried, &step) && step : value == carried;
}

static void assume_unchanged(Copy *copy, const Value *value, const Value *carried, int depth)
{
    Selection selection;
    if (depth == 0 || !find_selection(copy, value, &selection))
        return;
    bool keeps[2];
    for (size_t arm = 0; arm < 2; arm++)
        keeps[arm] = may_be(copy, selection.arms[arm], carried, false, depth - 1);
    if (keeps[0] != keeps[1])
        copy->has_event |= assume(copy, selection.condition, keeps[0], SEARCH_DEPTH);
    for (size_t arm = 0; arm < 2; arm++)
        if (keeps[arm])
            assume_unchanged(copy, selection.arms[arm], carried, depth - 1);
}

static void assume_flag(Copy *copy, size_t position, bool truth)
{
    Value *flag = loop_carried(copy->loop, position);
    if (!assume(copy, flag, truth, SEARCH_DEPTH) ||
        !assume(copy, loop_next(copy->loop, position), truth, SEARCH_DEPTH))
        return;
    op_set_operand(loop_body(copy->loop)->last, position, flag);
    copy->has_event = true;
}

/* If `ends` reads this carried value as a flag or a state, leaves the copy where that changes. */
static void hold_still(Copy *copy, size_t position, const Value *ends)
{
    const Value *carried = loop_carried(copy->loop, position);
    const Value *next = loop_next(copy->loop, position);
    for (int truth = 0; truth < 2 && carried->type == TYPE_MASK; truth++)
        if (mask_decides(carried, !truth, ends, true))
            assume_flag(copy, position, truth);
    if (carried->type == TYPE_I32 && is_state_in(ends, carried, SEARCH_DEPTH) &&
        !may_be(copy, next, carried, true, SEARCH_DEPTH))
        assume_unchanged(copy, next, carried, SEARCH_DEPTH);
}

/* The whole rewrite. */

static bool is_left_only_by_tests(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_EXIT &&
            !(is_exit_test(op_owner(op)) && op_owner(op_owner(op)) == loop))
            return false;
    return region_yields(loop_body(loop));
}

static Copy build_copy_in(const PassContext *context, Op *block, const Op *loop)
{
    Builder builder = builder_at_end(op_region(block, 0), loop->location);
    Copy copy = {context, .loop = build_while(&builder)};
    copy.loop->origins = loop->origins;
    Cloner cloner = {.arena = context->scratch};
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *model = loop_carried(loop, i);
        Value *carried = loop_add_carried(copy.loop, loop_initial(loop, i));
        carried->name = model->name;
        cloner_substitute(&cloner, model, carried);
        op_add_result(copy.loop, model->type, NULL);
        op_add_result(block, model->type, NULL);
    }
    build_yield(&builder, copy.loop->results.items, copy.loop->results.count);
    builder = builder_at_end(loop_body(copy.loop), loop->location);
    FOR_EACH_OP(op, loop_body(loop)) {
        Op *made = clone_op(&builder, &cloner, op);
        if (is_exit_test(op))
            LIST_PUSH(context->scratch, &copy.exits, made);
    }
    return copy;
}

/* Replaces the source's exits by tests. Returns false if one cannot be, or if the copy would be no
 * simpler than the source. */
static bool rule_out_events(Copy *copy)
{
    for (size_t i = 0; i < copy->exits.count; i++) {
        Value *ends = op_operand(copy->exits.items[i], 0);
        if (!assume(copy, ends, false, SEARCH_DEPTH))
            return false;
        for (size_t position = 0; position < loop_carried_count(copy->loop); position++)
            hold_still(copy, position, ends);
        op_erase(copy->exits.items[i]);
    }
    return copy->has_event;
}

/* `simplify` may have made a `for` of it. */
static bool can_look_ahead(PassContext *context, const Op *block, const Op *source)
{
    FOR_EACH_NESTED_OP(op, op_region(block, 0)) {
        if (op->opcode == OP_WHILE)
            return count_iterations(context, op);
        if (op->opcode != OP_FOR)
            continue;
        Trips trips = hoped_for_trips(context, op);
        double cost;
        return cost_if_vectorized(context, op, trips, &cost) &&
               cost_favours(context, loop_cost(context, source, trips), cost);
    }
    return false;
}

bool split_off_uneventful(PassContext *context, Op *loop)
{
    if (!is_left_only_by_tests(loop) || !loop_holds(loop, OP_LOAD))
        return false;
    Builder builder = builder_before(loop);
    Op *block = build_block(&builder);
    Copy copy = build_copy_in(context, block, loop);
    bool is_split = rule_out_events(&copy);
    if (is_split)
        simplify_inside(context, block);
    size_t remark_count = context->module->remarks.count;
    if (!is_split || !can_look_ahead(context, block, loop) ||
        !spend_growth(context->routine, region_size(op_region(block, 0)))) {
        context->module->remarks.count = remark_count;
        op_erase(block);
        return false;
    }
    remark_applied(context, loop, "runs as a plain search until its state changes");
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        loop_set_initial(loop, i, op_result(block, i));
    loop->flags |= LOOP_REMAINDER;
    dissolve_block(block);
    return true;
}
