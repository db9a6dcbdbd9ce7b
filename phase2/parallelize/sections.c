#include "phase2/parallelize/sections.h"

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "ir/builder.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "phase2/parallelize/plan.h"
#include "phase2/parallelize/work.h"
#include "phase2/scaffolds.h"

enum { GRAIN_LIMIT = 16, SIZE_LIMIT = 2000 };

/* The work that a grain must be able to have, as a multiple of the least work of a fork. */
#define LEAST_SHARE 4.0
#define LEAST_SHARE_IF_ONCE 0.5

typedef struct {
    const PassContext *context;
    OpList grains;
    LIST(Effects) effects; /* of each grain */
    OpList members; /* the grains, and the light ops after the first, which can go before it */
} Group;

static bool any_op(const PassContext *context, const Op *op,
                   bool (*test)(const PassContext *, const Op *))
{
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            if (test(context, inner))
                return true;
    return test(context, op);
}

static bool calls_back(const PassContext *context, const Op *op)
{
    return op->opcode == OP_CALL &&
           (call_callee(op) ? call_recurses(context->analyses, op)
                            : routine_is_recursive(context->analyses, context->routine));
}

bool continues_recursion(const PassContext *context, const Op *op)
{
    return any_op(context, op, calls_back);
}

static bool rules_out_section(const PassContext *context, const Op *op)
{
    const Routine *callee = op->opcode == OP_CALL ? call_callee(op) : NULL;
    return op_is_fork(op) || (op->flags & LOOP_PARALLEL) || op->opcode == OP_LANDING ||
           (op->origins.count && loop_annotation(op, ANNOTATION_NO_THREADS)) ||
           (callee && callee->recursion &&
            source_loop_annotation(callee->recursion, ANNOTATION_NO_THREADS)) ||
           calls_back(context, op);
}

static bool may_be_long(const PassContext *context, const Op *op)
{
    (void)context;
    return op->opcode == OP_CALL || (op_has(op, TRAIT_LOOP) && !(op->flags & LOOP_LEFT_ALONE));
}

/* In code that runs once, trying threads costs nothing to speak of, and a guess will do. */
static bool is_heavy(const PassContext *context, const Op *op)
{
    bool runs_once = context->routine == context->module->main && !op_enclosing_loop(op);
    return context->ignore_cost ||
           greatest_work(context, op) >=
               context->machine->fork_work * (runs_once ? LEAST_SHARE_IF_ONCE : LEAST_SHARE);
}

static bool is_grain(const PassContext *context, const Op *op, const Effects *effects)
{
    for (size_t i = 0; i < op->regions.count; i++)
        if (!region_is_within(op_region(op, i), SIZE_LIMIT))
            return false;
    return !effect_against_threads(effects->flags) && any_op(context, op, may_be_long) &&
           !op_may_be_left(op) && !any_op(context, op, rules_out_section) && is_heavy(context, op);
}

static bool sets_overlap(Analyses *analyses, const PlaceSet *written, const PlaceSet *used)
{
    if (places_are_none(written) || places_are_none(used))
        return false;
    bool overlap = written->anything || used->anything;
    for (size_t i = 0; i < used->references.count && !overlap; i++)
        overlap = places_may_overlap(analyses, written, used->references.items[i]);
    return overlap;
}

static bool uses_result(const Op *op, const Op *grain)
{
    for (size_t i = 0; i < grain->results.count; i++)
        FOR_EACH_USE(use, op_result(grain, i))
            if (use->user == op || op_is_inside(use->user, op))
                return true;
    return false;
}

static bool is_apart_from(const Group *group, const Op *op, const Effects *effects)
{
    Analyses *analyses = group->context->analyses;
    for (size_t i = 0; i < group->grains.count; i++) {
        const Effects *other = &group->effects.items[i];
        if (uses_result(op, group->grains.items[i]) ||
            sets_overlap(analyses, &other->writes, &effects->reads) ||
            sets_overlap(analyses, &other->writes, &effects->writes) ||
            sets_overlap(analyses, &effects->writes, &other->reads))
            return false;
    }
    return true;
}

static bool is_check(const PassContext *context, const Op *op)
{
    (void)context;
    return op_has(op, TRAIT_CHECK);
}

static bool has_checks(const PassContext *context, const Region *region)
{
    FOR_EACH_OP(op, region)
        if (any_op(context, op, is_check))
            return true;
    return false;
}

/* This is how `hoist-checks` leaves a nest: `if guard { no checks } else { checks }`. */
static bool checks_only_if_it_fails(const PassContext *context, const Op *grain)
{
    return grain->opcode == OP_IF && !has_checks(context, op_region(grain, 0)) &&
           has_checks(context, op_region(grain, 1));
}

/* A check may stand far ahead of what it protects, as it does once a loop is distributed. */
static bool may_protect_what_follows(const PassContext *context, const Op *grain)
{
    return any_op(context, grain, is_check) && !checks_only_if_it_fails(context, grain);
}

/* Returns a variable for each result, which is loaded after the loop; NULL for an unused one. */
static Value **read_results_after(const Group *group, const Op *grain, Op *loop)
{
    Value **places = NEW_ARRAY(group->context->scratch, Value *, grain->results.count);
    Builder builder = builder_after(loop);
    for (size_t i = 0; i < grain->results.count; i++) {
        Value *result = op_result(grain, i);
        if (!result->uses)
            continue;
        const Shape *shape = shape_scalar(&grain->module->shapes, result->type);
        places[i] =
            variable_create(grain->module, group->context->routine, result->name, shape)->reference;
        Value *loaded = build_load(&builder, places[i]);
        loaded->name = result->name;
        value_replace_uses(result, loaded);
    }
    return places;
}

/* Splits an `if` in two. A new one with the second arm goes before the loop. */
static void run_second_arm_first(Op *grain, Value **places, Op *loop)
{
    Builder builder = builder_before(loop);
    const Op *early = build_if(&builder, op_operand(grain, 0));
    for (size_t arm = 0; arm < 2; arm++) {
        Op *yield = op_region(grain, arm)->last;
        builder = builder_before(yield);
        for (size_t i = 0; yield->opcode == OP_YIELD && i < grain->results.count; i++) {
            if (places[i])
                build_store(&builder, places[i], op_operand(yield, i));
            op_set_operand(yield, i, constant_zero(grain->module, op_result(grain, i)->type));
        }
        enter_region(op_region(early, arm), grain->location);
    }
    const Region *second = op_region(grain, 1);
    while (second->first != second->last)
        op_move_before(second->first, op_region(early, 1)->last);
}

static void move_into_arm(const Group *group, Op *grain, Region *arm, Op *loop)
{
    Value **places = read_results_after(group, grain, loop);
    op_detach(grain);
    op_insert(grain, arm, NULL);
    if (checks_only_if_it_fails(group->context, grain)) {
        run_second_arm_first(grain, places, loop);
        return;
    }
    Builder builder = builder_at_end(arm, grain->location);
    for (size_t i = 0; i < grain->results.count; i++)
        if (places[i])
            build_store(&builder, places[i], op_result(grain, i));
}

static void build_sections(const Group *group)
{
    Module *module = group->context->module;
    size_t count = group->grains.count;
    Op *first = group->grains.items[0];
    for (Op *around = op_owner(first); around; around = op_owner(around))
        around->flags &= ~(unsigned)LOOP_INDEPENDENT;

    Builder builder = builder_before(first);
    Op *loop = build_for(&builder, constant_zero(module, TYPE_I32),
                         constant_integer(module, TYPE_I32, (int64_t)count - 1), 1);
    loop->flags = LOOP_INDEPENDENT | LOOP_PARALLEL;
    Case *cases = NEW_ARRAY(group->context->scratch, Case, count);
    for (size_t i = 0; i < count; i++)
        cases[i] = (Case){(int64_t)i, (int64_t)i, i};
    builder = builder_at_end(loop_body(loop), loop->location);
    const Op *choice = build_switch(&builder, loop_index(loop), (Cases){cases, count}, count);
    build_yield(&builder, NULL, 0);

    for (size_t i = 0, arm = 0; i < group->members.count; i++) {
        Op *member = group->members.items[i];
        if (arm < count && member == group->grains.items[arm])
            move_into_arm(group, member, op_region(choice, arm++), loop);
        else
            op_move_before(member, loop);
    }
    for (size_t i = 0; i <= count; i++)
        enter_region(op_region(choice, i), loop->location);
    remark_applied(group->context, loop, "%zu calls or nests from here on run side by side", count);
}

static bool finish_group(Group *group)
{
    bool is_formed =
        group->grains.count > 1 && may_transform(group->context, group->grains.items[0]);
    if (is_formed)
        build_sections(group);
    *group = (Group){.context = group->context};
    return is_formed;
}

static bool is_light(const Op *op)
{
    return op_has(op, TRAIT_PURE | TRAIT_CHECK) || op_is_access(op);
}

static size_t count_long_ops(const PassContext *context, const Region *region)
{
    size_t count = 0;
    FOR_EACH_OP(op, region)
        count += any_op(context, op, may_be_long);
    return count;
}

bool form_sections(const PassContext *context, Region *region)
{
    if (count_long_ops(context, region) < 2)
        return false;
    bool changed = false;
    Group group = {.context = context};
    FOR_EACH_OP_SAFELY(op, region) {
        Effects effects = op_effects(context->analyses, context->scratch, op);
        bool joins = is_grain(context, op, &effects);
        if (!(joins || is_light(op)) || group.grains.count == GRAIN_LIMIT ||
            !is_apart_from(&group, op, &effects))
            changed |= finish_group(&group);
        if (joins) {
            LIST_PUSH(context->scratch, &group.grains, op);
            LIST_PUSH(context->scratch, &group.effects, effects);
        }
        if (group.grains.count > 0)
            LIST_PUSH(context->scratch, &group.members, op);
        if (joins && may_protect_what_follows(context, op))
            changed |= finish_group(&group);
    }
    return changed;
}
