/* Masked access is slower than plain access, and a load whose mask comes from a carried value ties
 * the whole loop into a recurrence. These rewrites of a flat loop keep its meaning as scalar code.
 *
 *     store p, x if m; store p, y if n   =>   store p, (select n, y, x) if m or n
 *     load p if m                        =>   load p             when p is certain to exist
 *     load a[i] if m(state)              =>   load a[i] if i is in bounds
 *     store p, x if m                    =>   store p, (select m, x, load p)     likewise certain
 */
#include <stdlib.h>

#include "analyses/bundles.h"
#include "analyses/concurrency.h"
#include "analyses/effects.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/cost.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

/* The truth table of a mask that is made of up to six tests fits one word. Its bit r is the mask's
 * value when each test has the value of its own bit in r. */
enum { TEST_LIMIT = 6, FORMULA_DEPTH = 8 };
#define ALWAYS UINT64_MAX

typedef struct {
    const Value *tests[TEST_LIMIT];
    size_t count;
    bool overflowed;
} Logic;

static uint64_t table_of_test(Logic *logic, const Value *test)
{
    size_t position = 0;
    while (position < logic->count && logic->tests[position] != test)
        position++;
    if (position == TEST_LIMIT) {
        logic->overflowed = true;
        return 0;
    }
    logic->tests[position] = test;
    logic->count += position == logic->count;

    uint64_t table = 0;
    for (unsigned row = 0; row < 1U << TEST_LIMIT; row++)
        table |= (uint64_t)(row >> position & 1) << row;
    return table;
}

static uint64_t truth_table(Logic *logic, const Value *mask, int depth)
{
    if (!mask || mask->kind == VALUE_CONSTANT)
        return !mask || mask->constant.integer ? ALWAYS : 0;
    const Op *op = mask->kind == VALUE_RESULT && depth > 0 ? mask->op : NULL;
    if (op && op->opcode == OP_NOT)
        return ~truth_table(logic, op_operand(op, 0), depth - 1);
    if (!op || (op->opcode != OP_AND && op->opcode != OP_OR))
        return table_of_test(logic, mask);
    uint64_t left = truth_table(logic, op_operand(op, 0), depth - 1);
    uint64_t right = truth_table(logic, op_operand(op, 1), depth - 1);
    return op->opcode == OP_AND ? left & right : left | right;
}

static uint64_t when_it_runs(Logic *logic, const Op *op)
{
    return truth_table(logic, op_mask(op), FORMULA_DEPTH);
}

static bool never_both_run(const Op *first, const Op *second)
{
    Logic logic = {0};
    uint64_t table = when_it_runs(&logic, first);
    return (table & when_it_runs(&logic, second)) == 0 && !logic.overflowed;
}

static bool accesses_place_of(const Op *op, const Op *access)
{
    return op_is_access(op) && same_place(op_operand(op, 0), op_operand(access, 0));
}

/* The next store to the same place, if this one can be put off until then unnoticed. */
static Op *next_store_to_join(Analyses *analyses, const Op *store)
{
    for (Op *op = store->next; op; op = op->next) {
        if (op->opcode == OP_STORE && accesses_place_of(op, store))
            return op;
        if (op_has(op, TRAIT_PURE | TRAIT_CHECK))
            continue;
        if (!op_is_access(op) ||
            (!never_both_run(store, op) &&
             may_overlap_now(analyses, op_operand(store, 0), op_operand(op, 0))))
            return NULL;
    }
    return NULL;
}

static void join_with_next_store(Analyses *analyses, Op *store)
{
    Op *next = next_store_to_join(analyses, store);
    if (!next)
        return;
    if (next->mask) {
        Builder builder = builder_before(next);
        op_set_operand(
            next, 1,
            build_select(&builder, op_mask(next), op_operand(next, 1), op_operand(store, 1)));
        op_set_mask(next, build_binary(&builder, OP_OR, op_mask(store), op_mask(next)));
        Logic logic = {0};
        if (when_it_runs(&logic, next) == ALWAYS && !logic.overflowed)
            op_set_mask(next, NULL);
    }
    op_erase(store);
}

/* Whether every iteration touches the place anyway. What comes after a check does not count, since
 * that check may be what stops the program from touching it. */
static bool is_always_accessed(const Op *access)
{
    Logic logic = {0};
    uint64_t table = 0;
    bool passed = false;
    FOR_EACH_OP(op, access->parent) {
        if (passed && !op_is_access(op) && !op_has(op, TRAIT_PURE))
            break;
        passed |= op == access;
        if (!accesses_place_of(op, access))
            continue;
        if (!op->mask)
            return true;
        table |= when_it_runs(&logic, op);
    }
    return table == ALWAYS && !logic.overflowed;
}

static bool is_in_bounds(Analyses *analyses, const Op *element, const Op *at)
{
    const Shape *array = op_operand(element, 0)->shape;
    return !array->open && interval_within(value_range(analyses, op_operand(element, 1), at),
                                           (Interval){array->low, array->high});
}

static bool is_certain_to_exist(Analyses *analyses, const Op *access)
{
    const Value *part = op_operand(access, 0);
    bool in_bounds = has_solid_root(part);
    for (; in_bounds && reference_parent(part); part = reference_parent(part))
        in_bounds = part->op->opcode != OP_ELEMENT || is_in_bounds(analyses, part->op, access);
    return in_bounds || is_always_accessed(access);
}

/* A load through a cursor takes consecutive elements only as long as it has the cursor's mask. */
static bool is_expanding(const Op *flat, const Op *load)
{
    const Op *element = value_made_by(op_operand(load, 0), OP_ELEMENT);
    for (size_t i = 0; element && i < loop_carried_count(flat); i++)
        if (op_operand(element, 1) == loop_carried(flat, i))
            return true;
    return false;
}

static void relax_load(const PassContext *context, Op *flat, Op *load)
{
    if ((flat->flags & LOOP_APPENDS) && is_expanding(flat, load))
        return;
    Body body = body_of(context, flat);
    if (is_certain_to_exist(context->analyses, load))
        op_set_mask(load, NULL);
    else if (has_solid_root(op_operand(load, 0)) && depends_on(&body, op_mask(load), UINT64_MAX) &&
             !depends_on(&body, op_operand(load, 0), UINT64_MAX))
        op_set_mask(load, build_existence_test(load));
}

static bool walks_consecutively(const Value *reference, const Op *loop)
{
    const Op *element = value_made_by(reference, OP_ELEMENT);
    if (!element)
        return false;
    for (const Value *part = reference; reference_parent(part); part = reference_parent(part)) {
        if (part->op->opcode != OP_ELEMENT)
            continue;
        Evolution subscript = integer_evolution(op_operand(part->op, 1), loop);
        if (subscript.rest.count || llabs(subscript.stride) != (part->op == element))
            return false;
    }
    return true;
}

/* Whether each iteration has a place of its own. */
static bool moves_steadily(const Value *reference, const Op *loop)
{
    for (const Value *part = reference; reference_parent(part); part = reference_parent(part)) {
        if (part->op->opcode == OP_VIEW)
            break;
        if (part->op->opcode != OP_ELEMENT)
            continue;
        Evolution subscript = integer_evolution(op_operand(part->op, 1), loop);
        if (subscript.rest.count == 0 && subscript.stride != 0)
            return true;
    }
    return false;
}

/* Without their masks, stores to neighbouring places may fill whole registers. But of two lanes
 * with one place, the idle one would put back what the other has overwritten. */
static bool may_join_bundle(const Machine *machine, const Op *flat, const Op *store)
{
    if (machine->shuffle == 0 || !moves_steadily(op_operand(store, 0), flat))
        return false;
    FOR_EACH_OP(op, store->parent)
        if (op->opcode == OP_STORE && are_neighbours(store, op, machine->layout))
            return true;
    return false;
}

static bool is_already_loaded(const Op *store)
{
    for (const Op *op = store->previous; op; op = op->previous)
        if (op->opcode == OP_LOAD && accesses_place_of(op, store))
            return true;
    return false;
}

/* An independent loop promises nothing of the lanes that a mask leaves out. A blended store writes
 * there too, and could put back what another iteration has overwritten. */
static bool may_undo_another_write(const PassContext *context, const Op *flat, const Op *store)
{
    if (!(flat->flags & LOOP_CLAIMS))
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(flat)) {
        if (op == store || op->regions.count || op_has(op, TRAIT_PURE))
            continue;
        Effects effects = op_effects(context->analyses, context->scratch, op);
        if (places_may_overlap(context->analyses, &effects.writes, op_operand(store, 0)))
            return true;
    }
    return false;
}

/* Another variant's bytes need not survive a load and a store: as a mask, they become 0 or 1. */
static void blend_store(const PassContext *context, const Op *flat, Op *store)
{
    Value *place = op_operand(store, 0);
    if (!(walks_consecutively(place, flat) || may_join_bundle(context->machine, flat, store)) ||
        lies_in_variant(place) ||
        !cost_favours_blending(context->machine, is_already_loaded(store)) ||
        !is_certain_to_exist(context->analyses, store) ||
        may_undo_another_write(context, flat, store) ||
        is_contended(concurrency(context->analyses), flat, place))
        return;
    Builder builder = builder_before(store);
    Value *old = build_load(&builder, place);
    op_set_operand(store, 1, build_select(&builder, op_mask(store), op_operand(store, 1), old));
    op_set_mask(store, NULL);
}

static void relax_region(const PassContext *context, Op *flat, const Region *region)
{
    FOR_EACH_OP_SAFELY(op, region)
        if (op->opcode == OP_STORE && op->mask)
            join_with_next_store(context->analyses, op);

    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode == OP_LOAD && op->mask)
            relax_load(context, flat, op);
        else if (op->opcode == OP_STORE && op->mask)
            blend_store(context, flat, op);
        for (size_t i = 0; i < op->regions.count; i++)
            relax_region(context, flat, op_region(op, i));
    }
}

void relax_masks(const PassContext *context, Op *flat)
{
    relax_region(context, flat, loop_body(flat));
}
