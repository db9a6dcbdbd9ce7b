/* An access is exposed unless earlier writes of its iteration cover it. With no exposed read, the
 * array is private. It is also private if the exposed writes are steady, that is, they reach the
 * same elements in every iteration, and no exposed read comes before a write of its element. Every
 * read then sees either its own iteration's work or an element that the loop never writes.
 *
 * Only with steady writes does the last iteration leave all that the loop does. */
#include "analyses/privacy.h"

#include <inttypes.h>

#include "analyses/concurrency.h"
#include "analyses/dependence.h"
#include "analyses/effects.h"
#include "analyses/exits.h"
#include "analyses/wording.h"
#include "ir/loop.h"
#include "ir/reference.h"

/* How much code outside the loop is searched for reads. Beyond it, there is taken to be one. */
enum { USE_LIMIT = 128, SIZE_LIMIT = 1000 };

/* Each exposed read is compared with each exposed write, in every loop around the two. */
enum { PAIR_LIMIT = 64 };

typedef struct {
    Analyses *analyses;
    Arena *arena;
    const Op *loop;
    const Value *array;
    Map exposed_reads, exposed_writes; /* of ops */
} Inquiry;

static bool is_array_of_scalars(const Shape *shape)
{
    return shape->kind == SHAPE_ARRAY &&
           (shape->element->kind == SHAPE_SCALAR || is_array_of_scalars(shape->element));
}

bool follows_inner_indices_only(const Value *place, const Op *loop)
{
    for (; reference_parent(place); place = reference_parent(place)) {
        if (place->op->opcode != OP_ELEMENT)
            continue;
        Linear form = linear_form(op_operand(place->op, 1));
        for (size_t i = 0; i < form.count; i++) {
            const Op *counter = index_loop(form.terms[i].atom);
            if (value_is_inside(form.terms[i].atom, loop) && (!counter || counter == loop))
                return false;
        }
    }
    return true;
}

ValueList find_work_arrays(Arena *arena, const Op *loop)
{
    ValueList arrays = {0};
    Map listed = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        Value *root = op_assigns(op) ? reference_root(op_operand(op, 0)) : NULL;
        if (root && root->kind == VALUE_VARIABLE && is_array_of_scalars(root->shape) &&
            !map_get(&listed, root) && follows_inner_indices_only(op_operand(op, 0), loop)) {
            map_put(arena, &listed, root, root);
            LIST_PUSH(arena, &arrays, root);
        }
    }
    return arrays;
}

static bool is_plain_access(const Op *op)
{
    if (op->opcode == OP_COPY)
        return op_operand(op, 0)->shape == op_operand(op, 1)->shape;
    return op->opcode == OP_LOAD || op_assigns(op);
}

static bool may_touch_indirectly(const Inquiry *inquiry, const Op *op)
{
    if (!is_plain_access(op)) {
        Effects effects = op_effects(inquiry->analyses, inquiry->arena, op);
        return places_may_overlap(inquiry->analyses, &effects.reads, inquiry->array) ||
               places_may_overlap(inquiry->analyses, &effects.writes, inquiry->array);
    }
    for (size_t i = 0; i < op->operands.count; i++) {
        const Value *place = op_operand(op, i);
        if (place->type == TYPE_REFERENCE && !is_subscripted_from(place, inquiry->array) &&
            may_overlap(inquiry->analyses, place, inquiry->array))
            return true;
    }
    return false;
}

static const char *find_interference(const Inquiry *inquiry)
{
    const Op *loop = inquiry->loop;
    if (op_may_be_left(loop) ||
        op_effects(inquiry->analyses, inquiry->arena, loop).flags & EFFECT_MAY_JUMP)
        return "the loop may be left early";
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!op->regions.count && !op_has(op, TRAIT_PURE) && may_touch_indirectly(inquiry, op))
            return arena_format(inquiry->arena,
                                "line %" PRIu32 " may reach it by a call or under another name",
                                op->location.line);
    return NULL;
}

/* What counts is all operands of a pure op, the bounds of a `for`, the condition of an `if`, and
 * the place and the mask of an access. */
static bool has_steady_inputs(const Op *op, const Op *loop, const Map *steady)
{
    size_t deciding = op_has(op, TRAIT_PURE) ? op->operands.count : op->opcode == OP_FOR ? 2 : 1;
    for (size_t i = 0; i < op_input_count(op); i++) {
        const Value *input = op_input(op, i);
        bool is_mask = i == op->operands.count;
        if ((i < deciding || is_mask) && value_is_inside(input, loop) && !map_get(steady, input))
            return false;
    }
    return true;
}

/* Lists the ops that run equally often in every iteration, with the same inputs, and the values
 * that they give. */
static void find_steady(Arena *arena, const Op *loop, const Region *region, Map *steady)
{
    FOR_EACH_OP(op, region) {
        if (!has_steady_inputs(op, loop, steady))
            continue;
        map_put(arena, steady, op, op);
        if (op_has(op, TRAIT_PURE))
            map_put(arena, steady, op_result(op, 0), op);
        if (op->opcode == OP_FOR)
            map_put(arena, steady, loop_index(op), op);
        bool is_entered = op->opcode == OP_FOR || op->opcode == OP_IF;
        for (size_t i = 0; is_entered && i < op->regions.count; i++)
            find_steady(arena, loop, op_region(op, i), steady);
    }
}

static const char *find_unsteady_write(const Inquiry *inquiry)
{
    Map steady = {0};
    find_steady(inquiry->arena, inquiry->loop, loop_body(inquiry->loop), &steady);
    FOR_EACH_NESTED_OP(op, loop_body(inquiry->loop))
        if (map_get(&inquiry->exposed_writes, op) && !map_get(&steady, op))
            return arena_format(
                inquiry->arena, "%s (line %" PRIu32 ") may write other elements in each iteration",
                value_in_words(inquiry->arena, op_operand(op, 0)), op->location.line);
    return NULL;
}

static const Op *innermost_common_loop(const Op *first, const Op *second)
{
    const Op *loop = op_enclosing_loop(first);
    while (!op_is_inside(second, loop))
        loop = op_enclosing_loop(loop);
    return loop;
}

/* One of the loops that may order the accesses, and the ops that are steady in it. */
typedef struct {
    const Inquiry *inquiry;
    const Op *loop;
    Map steady;
} Level;

/* A write that is steady in a loop reaches the element in the read's own iteration too, so only
 * that one counts. */
static bool may_come_early(const Level *level, const Access *read, const Access *write,
                           bool is_carried)
{
    if (read->writes || !map_get(&level->inquiry->exposed_reads, read->op) ||
        !map_get(&level->inquiry->exposed_writes, write->op))
        return false;
    return is_carried ? !map_get(&level->steady, write->op)
                      : level->loop == innermost_common_loop(read->op, write->op);
}

static bool may_hold_early_read(const void *level, const Access *first, const Access *second)
{
    const Access *read = first->writes ? second : first, *write = first->writes ? first : second;
    return may_come_early(level, read, write, true) || may_come_early(level, read, write, false);
}

static bool is_early_read(const void *level, const Dependence *dependence)
{
    return may_come_early(level, &dependence->source, &dependence->sink, dependence->carried);
}

/* An exposed read that the loop puts before an exposed write of its element. */
static const Access *early_read_at(const Inquiry *inquiry, const Op *loop)
{
    Level level = {inquiry, loop, {0}};
    find_steady(inquiry->arena, loop, loop_body(loop), &level.steady);
    const Dependence *found =
        find_dependence(inquiry->analyses, inquiry->arena, loop,
                        &(DependenceQuery){may_hold_early_read, is_early_read, .data = &level});
    return found ? &found->source : NULL;
}

/* Steady writes lie in no loop but a `for`. A copy may be its own early read. */
static const char *find_early_read(const Inquiry *inquiry)
{
    if (inquiry->exposed_reads.count * inquiry->exposed_writes.count > PAIR_LIMIT)
        return "too many of its reads may come before its writes";
    const Access *read = early_read_at(inquiry, inquiry->loop);
    FOR_EACH_NESTED_OP(op, loop_body(inquiry->loop)) {
        if (!read && op->opcode == OP_FOR)
            read = early_read_at(inquiry, op);
        if (!read && map_get(&inquiry->exposed_reads, op) && map_get(&inquiry->exposed_writes, op))
            return "it is copied onto itself";
    }
    if (!read)
        return NULL;
    return arena_format(inquiry->arena,
                        "%s (line %" PRIu32 ") may read what an earlier iteration wrote",
                        value_in_words(inquiry->arena, read->reference), read->op->location.line);
}

/* Whether the op, which reads the array, lies with all the writes that it needs in a region apart
 * from the loop, such as the other arm of a guard. `judged` holds the regions that have passed. */
static bool supplies_itself(const Inquiry *inquiry, const Op *op, Map *judged)
{
    const Region *region = NULL;
    for (; op_owner(op) && !region_holds(op->parent, inquiry->loop); op = op_owner(op))
        region = op->parent;
    if (!region || op_routine(op) != op_routine(inquiry->loop))
        return false;
    if (map_get(judged, region))
        return true;
    if (!region_is_within(region, SIZE_LIMIT))
        return false;
    map_put(inquiry->arena, judged, region, region);
    ArrayAccesses accesses =
        find_array_accesses(inquiry->analyses, inquiry->arena, region, inquiry->array);
    for (size_t i = 0; i < accesses.count; i++)
        if (!accesses.items[i].writes && !accesses.items[i].covered)
            return false;
    return true;
}

/* Whether code outside the loop may read, through this reference, what the loop left. */
static bool is_read_outside(const Inquiry *inquiry, const Value *place, size_t *visits, Map *judged)
{
    FOR_EACH_USE(use, place) {
        const Op *user = use->user;
        if (++*visits > USE_LIMIT)
            return true;
        if (user->opcode == OP_ELEMENT) {
            if (is_read_outside(inquiry, op_result(user, 0), visits, judged))
                return true;
        } else if (!op_is_inside(user, inquiry->loop) &&
                   !(op_assigns(user) && use_position(use) == 0) &&
                   !(is_plain_access(user) && supplies_itself(inquiry, user, judged))) {
            return true;
        }
    }
    return false;
}

Privacy array_privacy(Analyses *analyses, Arena *arena, const Op *loop, const Value *array)
{
    Inquiry inquiry = {analyses, arena, loop, array, {0}, {0}};
    const char *obstacle = find_interference(&inquiry);
    if (obstacle)
        return (Privacy){.obstacle = obstacle};

    ArrayAccesses accesses = find_array_accesses(analyses, arena, loop_body(loop), array);
    for (size_t i = 0; i < accesses.count; i++) {
        const ArrayAccess *access = &accesses.items[i];
        if (!access->covered)
            map_put(arena, access->writes ? &inquiry.exposed_writes : &inquiry.exposed_reads,
                    access->op, access);
    }

    /* An exposed read may also see what an earlier run of the whole loop left. */
    bool has_exposed_read = inquiry.exposed_reads.count > 0;
    if (!has_exposed_read && !is_read_outside(&inquiry, array, &(size_t){0}, &(Map){0}))
        return (Privacy){0};
    if (may_be_shared(concurrency(analyses), loop, array))
        return (Privacy){.obstacle =
                             "a copy that is written back could undo another thread's work"};
    obstacle = find_unsteady_write(&inquiry);
    if (!obstacle && has_exposed_read)
        obstacle = find_early_read(&inquiry);
    return (Privacy){obstacle, true};
}
