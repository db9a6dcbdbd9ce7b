/* Simplification: the scalar rewrites that always pay, repeated until none applies.
 *
 *     for %i = 1 to 100 {                            %n = load @n
 *       check_range %i, 1, 100                       %m = mul %n, 2
 *       %n = load @n                         =>      for %i = 1 to 100 {
 *       store @a[%i], add (mul %n, 2), 0               store @a[%i], %m
 *     }                                              }
 *
 *     constants and identities                 values.c, numbers.c, logic.c, references.c
 *     checks and conditions that are known     facts.c, signs.c, checks.c, branches.c
 *     redundant loads, stores and copies       memory.c, copies.c
 *     invariant code, and loops that count     loops.c, counting.c
 *     the widths of what loops compute with    widths.c, wrapping.c, indices.c
 *     control flow, and dead code              control.c, dead.c
 *
 * Each file gives its own conditions. In all of them, reals keep every bit, checks stay where they
 * are or go, a `while` that may not end stays, and vector regions are left alone.
 */
#include "phase2/simplify/simplify.h"

#include "phase2/simplify/internal.h"

/* A few rounds reach the fixed point. The limit keeps the time linear whatever the code. */
enum { ROUND_LIMIT = 16 };

static void walk_ops(Simplifier *simplifier, Region *region);

static void walk_region(Simplifier *simplifier, Region *region)
{
    begin_facts(simplifier, region);
    assume_entered(simplifier, region);
    walk_ops(simplifier, region);
    end_facts(simplifier);
}

/* Whether the counter can wrap depends on what is known of it at the end of the body. */
static void walk_while(Simplifier *simplifier, Op *loop)
{
    Region *body = loop_body(loop);
    begin_facts(simplifier, body);
    walk_ops(simplifier, body);
    Interval *final_ranges = NEW_ARRAY(simplifier->arena, Interval, loop_carried_count(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (type_is_integer(loop_carried(loop, i)->type))
            final_ranges[i] = known_range(simplifier, loop_carried(loop, i), body->last);
    end_facts(simplifier);

    simplify_loop(simplifier, loop);
    simplify_results(simplifier, loop);
    convert_counting_loop(simplifier, loop, final_ranges);
}

/* Returns whether the op was replaced by code that is yet to be walked. */
static bool walk_construct(Simplifier *simplifier, Op *op)
{
    Region *arm = op->opcode == OP_IF || op->opcode == OP_SWITCH ? known_arm(simplifier, op) : NULL;
    if (arm) {
        splice_region(arm);
        simplifier->changed = true;
        return true;
    }
    if (op->opcode == OP_FOR && unwrap_short_loop(simplifier, op))
        return true;
    if (op->opcode == OP_SWITCH)
        drop_unreached_default(simplifier, op);
    if (op->opcode == OP_WHILE) {
        walk_while(simplifier, op);
        return false;
    }

    for (size_t i = 0; i < op->regions.count; i++)
        walk_region(simplifier, op_region(op, i));
    if (op->opcode == OP_FOR)
        simplify_loop(simplifier, op);
    else if (op->opcode != OP_LANDING)
        simplify_results(simplifier, op);
    if (op->opcode == OP_IF)
        simplify_if(simplifier, op);
    return false;
}

/* Puts constants for the masks that are known here. Returns whether the op still does anything. */
static bool decide_masks(Simplifier *simplifier, Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++) {
        Use *use = i < op->operands.count ? op->operands.items[i] : op->mask;
        Value *known =
            use->value->type == TYPE_MASK ? known_mask(simplifier, use->value, op) : use->value;
        if (known != use->value) {
            use_set(use, known);
            simplifier->changed = true;
        }
    }
    if (!op->mask || op_mask(op)->kind != VALUE_CONSTANT)
        return true;
    simplifier->changed = true;
    if (value_equals(op_mask(op), true)) {
        op_set_mask(op, NULL);
        return true;
    }
    if (op->results.count)
        value_replace_uses(op_result(op, 0), constant_zero(op->module, op_result(op, 0)->type));
    op_erase(op);
    return false;
}

/* What is done for another pass is a part of that pass's transformation. */
static bool may_simplify(const PassContext *context, const Op *op)
{
    return context->pass != &simplify_pass || may_transform(context, op);
}

static void walk_ops(Simplifier *simplifier, Region *region)
{
    for (Op *op = region->first, *next; op; op = next) {
        const Op *previous = op->previous;
        next = op->next;
        if (op->opcode == OP_VECTOR || !may_simplify(simplifier->context, op) ||
            !decide_masks(simplifier, op))
            continue;
        if (op_has(op, TRAIT_PURE))
            settle(simplifier, op_result(op, 0));
        else if (op_has(op, TRAIT_CHECK))
            simplify_check(simplifier, op);
        else if (op->opcode == OP_LOAD)
            simplify_load(simplifier, op);
        else if (op->opcode == OP_STORE)
            simplify_store(simplifier, op);
        else if (op->regions.count && walk_construct(simplifier, op))
            next = previous ? previous->next : region->first;
    }
}

static bool walk(PassContext *context, Arena *arena, Region *top)
{
    Simplifier simplifier = {.context = context,
                             .module = context->module,
                             .arena = arena,
                             .survey = survey_region(arena, top)};
    simplifier.accesses = index_accesses(context->analyses, arena, &simplifier.survey);
    for (const Op *op = top->owner; op && op->parent; op = op_owner(op))
        begin_facts(&simplifier, op->parent);
    walk_region(&simplifier, top);
    return simplifier.changed;
}

static bool simplify_region(PassContext *context, Region *top)
{
    size_t rounds = 0;
    for (bool changed = true; changed && rounds < ROUND_LIMIT; rounds += changed) {
        Arena *arena = arena_create();
        changed = straighten_control(context, arena, top);
        changed |= walk(context, arena, top);
        changed |= remove_dead_code(context, arena, top);
        arena_destroy(arena);
    }
    return rounds > 0;
}

bool simplify_inside(PassContext *context, Op *op)
{
    if (op->opcode == OP_VECTOR)
        return false;
    for (const Op *outer = op_owner(op); outer; outer = op_owner(outer))
        if (outer->opcode == OP_VECTOR)
            return false;
    bool changed = false;
    size_t remark_count = context->module->remarks.count;
    for (size_t i = 0; i < op->regions.count; i++)
        changed |= simplify_region(context, op_region(op, i));
    context->module->remarks.count = remark_count; /* the code may be only a plan */
    return changed;
}

void remove_dead_code_inside(const PassContext *context, const Op *op)
{
    size_t remark_count = context->module->remarks.count;
    for (size_t i = 0; i < op->regions.count; i++)
        remove_dead_code(context, context->scratch, op_region(op, i));
    context->module->remarks.count = remark_count;
}

bool simplify_routine(PassContext *context, Routine *routine)
{
    return simplify_region(context, routine->body);
}

/* Without a copy, routines read its source, which the summaries do not say. */
static bool run_simplify(PassContext *context)
{
    bool changed = run_on_routines(context, remove_needless_copies);
    if (changed)
        analyses_forget(context->analyses);
    changed |= run_on_routines(context, remove_unread_variables);
    changed |= run_on_routines(context, simplify_routine);
    return module_remove_unused(context->module) || changed;
}

const Pass simplify_pass = {
    .name = "simplify",
    .summary = "folds constants, and removes proved checks and redundant, invariant and dead code",
    .run = run_simplify,
};
