/* Walks back from the routine's results to its parameters, with one value for each thread of the
 * accumulator. Every step must be an update, a recursive call or a join of paths, and the values on
 * the way may have no use that the walk has not come through. */
#include "analyses/recursion/accumulators.h"

#include "analyses/alias.h"
#include "analyses/exits.h"
#include "analyses/recursion/calls.h"
#include "analyses/recursion/folds.h"
#include "ir/loop.h"
#include "ir/reference.h"

typedef struct {
    Arena *arena;
    const Routine *routine;
    Exits exits;
    Accumulator accumulator;
    bool has_update;
    Map dependent; /* the values that are computed from the leader's parameter */
    Map tuples;    /* that have been walked, by their first values */
    ValueList chain;
    Map known_uses;
} Walk;

/* A use of one value for each thread. */
typedef const Use **Tuple;

static void mark_dependent(Walk *walk, const ThreadList *threads, const Value *value);

static void mark_all(Walk *walk, const ThreadList *threads, const ValueList *values)
{
    for (size_t i = 0; i < values->count; i++)
        mark_dependent(walk, threads, values->items[i]);
}

static void mark_through(Walk *walk, const ThreadList *threads, const Use *use)
{
    const Op *user = use->user;
    size_t position = use == user->mask ? 0 : use_position(use);
    const Op *owner = user->opcode == OP_EXIT ? user->attribute.target : op_owner(user);
    size_t fixed = opcode_table[user->opcode].operand_count;
    if (op_calls(user, walk->routine)) {
        for (size_t i = 0; i < threads->count; i++)
            if (1 + threads->items[i].parameter->position == position)
                mark_dependent(walk, threads, op_result(user, threads->items[i].result));
    } else if (op_has(user, TRAIT_LOOP) && position >= fixed) {
        mark_dependent(walk, threads, loop_carried(user, position - fixed));
    } else if (!op_has(user, TRAIT_TERMINATOR)) {
        mark_all(walk, threads, &user->results);
    } else if (owner) {
        bool repeats = user->opcode == OP_YIELD && op_has(owner, TRAIT_LOOP);
        mark_dependent(walk, threads,
                       repeats ? loop_carried(owner, position) : op_result(owner, position));
    }
}

static void mark_dependent(Walk *walk, const ThreadList *threads, const Value *value)
{
    if (map_get(&walk->dependent, value))
        return;
    map_put(walk->arena, &walk->dependent, value, value);
    const Op *loop = value->kind == VALUE_ARGUMENT ? value->region->owner : NULL;
    if (loop && loop_is_counted(loop) && value->position > 0)
        mark_dependent(walk, threads, op_result(loop, value->position - 1));
    FOR_EACH_USE(use, value)
        mark_through(walk, threads, use);
}

static bool is_dependent(const Walk *walk, const Value *value)
{
    return map_get(&walk->dependent, value) != NULL;
}

static size_t width(const Walk *walk)
{
    return walk->accumulator.threads.count;
}

static Tuple new_tuple(const Walk *walk)
{
    return NEW_ARRAY(walk->arena, const Use *, width(walk));
}

static void know_use(Walk *walk, const Use *use)
{
    map_put(walk->arena, &walk->known_uses, use, use);
}

static bool walk_back(Walk *walk, Tuple tuple);

/* The updates of one accumulator are all of one kind. */
static bool note_update(Walk *walk, Opcode combiner, bool is_choice, bool ties_win)
{
    Accumulator *accumulator = &walk->accumulator;
    bool agrees = accumulator->combiner == combiner && accumulator->is_choice == is_choice &&
                  accumulator->ties_win == ties_win;
    if (walk->has_update)
        return agrees;
    accumulator->combiner = combiner;
    accumulator->is_choice = is_choice;
    accumulator->ties_win = ties_win;
    walk->has_update = true;
    return true;
}

/* Whether the mask implies that `candidate` is better than `held`, and uses that nowhere else. */
static bool is_improvement(Walk *walk, const Value *mask, const Value *candidate, const Value *held)
{
    const Op *test = mask->kind == VALUE_RESULT ? mask->op : NULL;
    if (!test || test->operands.count != 2)
        return false;
    size_t side = is_dependent(walk, op_operand(test, 1));
    know_use(walk, test->operands.items[side]);
    LIST_PUSH(walk->arena, &walk->chain, op_result(test, 0));
    if (test->opcode == OP_AND)
        return is_improvement(walk, op_operand(test, side), candidate, held);
    bool is_plain = width(walk) == 1 && type_is_integer(held->type);
    return (test->opcode == OP_LT || test->opcode == OP_LE) && op_operand(test, side) == held &&
           op_operand(test, !side) == candidate &&
           note_update(walk, side ? OP_MIN : OP_MAX, !is_plain, !is_plain && test->opcode == OP_LE);
}

/* `if_true` and `if_false` are what a selection or an `if` gives for each thread. */
static bool walk_choice(Walk *walk, const Value *mask, Tuple if_true, Tuple if_false)
{
    map_put(walk->arena, &walk->accumulator.improvements, mask, mask);
    return is_improvement(walk, mask, if_true[0]->value, if_false[0]->value) &&
           walk_back(walk, if_false);
}

/* `found := true` is an update of an `or`, whatever the value was. */
static bool is_absorbing(Walk *walk, const Value *value)
{
    return width(walk) == 1 && value->type == TYPE_MASK &&
           note_update(walk, value_equals(value, true) ? OP_OR : OP_AND, false, false);
}

static bool walk_reduction(Walk *walk, const Op *op)
{
    Opcode combiner = op->opcode == OP_SUB ? OP_ADD : op->opcode;
    size_t side = op->opcode != OP_SUB && is_dependent(walk, op_operand(op, 1));
    Tuple before = new_tuple(walk);
    before[0] = op->operands.items[side];
    bool is_real_choice = type_is_real(op_result(op, 0)->type) && side == 1 &&
                          (combiner == OP_MIN || combiner == OP_MAX);
    return (is_real_choice || is_combiner(combiner, op_result(op, 0)->type)) &&
           note_update(walk, combiner, is_real_choice, false) && walk_back(walk, before);
}

/* The leader of a choice may have become a `min` or a `max`, while its companions still select. */
static bool split_extreme(const Walk *walk, const Op *op, const Value *mask, Tuple if_true,
                          Tuple if_false)
{
    const Op *test = value_made_by(mask, OP_LT) ? mask->op : value_made_by(mask, OP_LE);
    if (!test || (op->opcode != OP_MIN && op->opcode != OP_MAX))
        return false;
    size_t side = is_dependent(walk, op_operand(op, 1));
    if_true[0] = op->operands.items[!side];
    if_false[0] = op->operands.items[side];
    return op_operand(test, op->opcode == OP_MIN) == if_false[0]->value &&
           (type_is_integer(if_true[0]->value->type) || (side == 1 && test->opcode == OP_LT));
}

static bool walk_selections(Walk *walk, Tuple tuple)
{
    const Op *last = value_made_by(tuple[width(walk) - 1]->value, OP_SELECT);
    if (!last)
        return false;
    const Value *mask = op_operand(last, 0);
    Tuple if_true = new_tuple(walk), if_false = new_tuple(walk);
    for (size_t i = 0; i < width(walk); i++) {
        const Op *select = value_made_by(tuple[i]->value, OP_SELECT);
        if (select && op_operand(select, 0) == mask) {
            know_use(walk, select->operands.items[0]);
            if_true[i] = select->operands.items[1];
            if_false[i] = select->operands.items[2];
        } else if (i > 0 || !split_extreme(walk, tuple[0]->value->op, mask, if_true, if_false)) {
            return false;
        }
    }
    if (is_dependent(walk, mask))
        return walk_choice(walk, mask, if_true, if_false);
    return value_made_by(tuple[0]->value, OP_SELECT) && walk_back(walk, if_true) &&
           walk_back(walk, if_false);
}

/* The operands of `source` at the positions of the tuple's values, moved by `shift`. */
static Tuple operands_at(const Walk *walk, Tuple tuple, const Op *source, ptrdiff_t shift)
{
    Tuple operands = new_tuple(walk);
    for (size_t i = 0; i < width(walk); i++)
        operands[i] = source->operands.items[(ptrdiff_t)tuple[i]->value->position + shift];
    return operands;
}

/* `first` is the position of the first carried value among the tuple's kind of values. */
static bool walk_loop(Walk *walk, Tuple tuple, const Op *loop, ptrdiff_t first)
{
    const Op *end = loop_body(loop)->last;
    ptrdiff_t fixed = (ptrdiff_t)opcode_table[loop->opcode].operand_count;
    for (size_t i = 0; i < width(walk); i++) {
        if ((ptrdiff_t)tuple[i]->value->position < first)
            return false;
        size_t carried = tuple[i]->value->position - (size_t)first;
        LIST_PUSH(walk->arena, &walk->chain, loop_carried(loop, carried));
        if (loop_is_counted(loop))
            LIST_PUSH(walk->arena, &walk->chain, op_result(loop, carried));
    }
    return walk_back(walk, operands_at(walk, tuple, loop, fixed - first)) &&
           (end->opcode != OP_YIELD || walk_back(walk, operands_at(walk, tuple, end, -first)));
}

/* A field of the record that the candidate was loaded from. */
static bool loads_beside(const Op *op, const Value *candidate)
{
    const Op *first = value_made_by(candidate, OP_LOAD);
    return op->opcode == OP_LOAD && first && !first->mask && first->parent != op->parent &&
           value_made_by(op_operand(op, 0), OP_FIELD) &&
           value_made_by(op_operand(first, 0), OP_FIELD) &&
           same_place(reference_parent(op_operand(op, 0)), reference_parent(op_operand(first, 0)));
}

/* A call that begins with the identity takes candidates that the source does not. */
static bool cannot_fail(const Region *region, const Value *candidate)
{
    FOR_EACH_OP(op, region)
        if (!op_has(op, TRAIT_PURE) && op->opcode != OP_YIELD && !loads_beside(op, candidate))
            return false;
    return true;
}

static bool walk_branch_on_leader(Walk *walk, Tuple tuple, const Op *branch)
{
    const Region *taken = op_region(branch, 0), *skipped = op_region(branch, 1);
    know_use(walk, branch->operands.items[0]);
    if (branch->results.count != width(walk) || !region_yields(taken) || !region_yields(skipped))
        return false;
    const Value *candidate = op_operand(taken->last, tuple[0]->value->position);
    return cannot_fail(taken, candidate) && cannot_fail(skipped, candidate) &&
           walk_choice(walk, op_operand(branch, 0), operands_at(walk, tuple, taken->last, 0),
                       operands_at(walk, tuple, skipped->last, 0));
}

static bool walk_call(Walk *walk, Tuple tuple, const Op *call)
{
    Tuple arguments = new_tuple(walk);
    for (size_t i = 0; i < width(walk); i++) {
        Thread thread = walk->accumulator.threads.items[i];
        if (tuple[i]->value->position != thread.result)
            return false;
        arguments[i] = call->operands.items[1 + thread.parameter->position];
    }
    return walk_back(walk, arguments);
}

static bool walk_results(Walk *walk, Tuple tuple, const Op *op)
{
    if (op_calls(op, walk->routine))
        return walk_call(walk, tuple, op);
    if (op->opcode == OP_FOR)
        return walk_loop(walk, tuple, op, 0);
    if (op->opcode == OP_IF && is_dependent(walk, op_operand(op, 0)))
        return walk_branch_on_leader(walk, tuple, op);
    OpList sources = result_sources(&walk->exits, op);
    for (size_t i = 0; i < sources.count; i++)
        if (!walk_back(walk, operands_at(walk, tuple, sources.items[i], 0)))
            return false;
    return op->regions.count > 0;
}

static bool have_one_origin(const Walk *walk, Tuple tuple)
{
    const Value *first = tuple[0]->value;
    for (size_t i = 1; i < width(walk); i++) {
        const Value *value = tuple[i]->value;
        if (value->kind != first->kind ||
            (first->kind == VALUE_RESULT ? value->op != first->op : value->region != first->region))
            return false;
    }
    return true;
}

static bool walk_origin(Walk *walk, Tuple tuple)
{
    const Value *first = tuple[0]->value;
    const Op *op = first->kind == VALUE_RESULT ? first->op : NULL;
    if (op && op_has(op, TRAIT_PURE))
        return width(walk) == 1 && op_has(op, TRAIT_ARITHMETIC) && op->operands.count == 2
                   ? walk_reduction(walk, op)
                   : walk_selections(walk, tuple);
    if (!have_one_origin(walk, tuple))
        return false;
    if (op)
        return walk_results(walk, tuple, op);
    const Op *loop = first->region->owner;
    if (loop)
        return walk_loop(walk, tuple, loop, loop_is_counted(loop));
    for (size_t i = 0; i < width(walk); i++)
        if (tuple[i]->value != walk->accumulator.threads.items[i].parameter)
            return false;
    return true;
}

static bool walk_back(Walk *walk, Tuple tuple)
{
    const Value *first = tuple[0]->value;
    if (first->kind == VALUE_CONSTANT)
        return is_absorbing(walk, first);
    Tuple walked = map_get(&walk->tuples, first);
    for (size_t i = 0; i < width(walk); i++) {
        if (tuple[i]->value->kind == VALUE_CONSTANT ||
            (walked && walked[i]->value != tuple[i]->value))
            return false;
        know_use(walk, tuple[i]);
        LIST_PUSH(walk->arena, &walk->chain, tuple[i]->value);
    }
    map_put(walk->arena, &walk->tuples, first, (const void *)tuple);
    return walked || walk_origin(walk, tuple);
}

static bool has_no_other_use(const Walk *walk)
{
    for (size_t i = 0; i < walk->chain.count; i++)
        FOR_EACH_USE(use, walk->chain.items[i])
            if (!map_get(&walk->known_uses, use))
                return false;
    return true;
}

bool find_accumulator(Arena *arena, const ThreadList *threads, Thread leader, Accumulator *found)
{
    const Routine *routine = parameter_routine(leader.parameter);
    const Op *end = routine->body->last;
    Walk walk = {.arena = arena, .routine = routine, .exits = find_exits(arena, routine->body)};
    mark_dependent(&walk, threads, leader.parameter);
    ThreadList *own = &walk.accumulator.threads;
    LIST_PUSH(arena, own, leader);
    for (size_t i = 0; i < threads->count; i++) {
        Thread other = threads->items[i];
        if (other.result != leader.result && other.parameter != leader.parameter &&
            is_dependent(&walk, op_operand(end, other.result)))
            LIST_PUSH(arena, own, other);
    }

    Tuple results = new_tuple(&walk);
    for (size_t i = 0; i < own->count; i++) {
        results[i] = end->operands.items[own->items[i].result];
        LIST_PUSH(arena, &walk.chain, own->items[i].parameter);
    }
    if (!walk_back(&walk, results) || !walk.has_update || !has_no_other_use(&walk))
        return false;
    *found = walk.accumulator;
    return true;
}
