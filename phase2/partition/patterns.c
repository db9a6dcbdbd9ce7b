#include "phase2/partition/patterns.h"

#include <math.h>
#include <stdlib.h>

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"

/* Every access of a loop is compared with every write. */
enum { SIZE_LIMIT = 2000 };

#define LONGEST_KNOWN_LOOP 1e8 /* a higher limit comes from a type, and says nothing */
#define LONE_LOOP_TRIPS 1e5
#define FILL_OF_ARRAYS 0.75 /* the share of its declared bounds that a program is taken to use */
#define RECURSIVE_ACTIVATIONS 1000.0

Op *walking_loop(const Value *subscript, int64_t *offset)
{
    Linear form = linear_form(subscript);
    *offset = form.constant;
    bool is_plain = form.count == 1 && form.terms[0].factor == 1 && llabs(*offset) < OFFSET_LIMIT;
    return is_plain ? index_loop(form.terms[0].atom) : NULL;
}

bool stays_fixed(const Value *subscript, const Op *loop)
{
    Linear form = linear_form(subscript);
    return linear_is_invariant(&form, loop);
}

/* A bound that wraps from the far side lies beyond all limits. A subscript that did so would lie
 * outside its array. */
static bool may_wrap_outwards(const Op *loop, int64_t offset, bool is_upper)
{
    const Value *far = loop_end(loop, !is_upper);
    return (is_upper ? offset < 0 : offset > 0) &&
           (far->kind != VALUE_CONSTANT || llabs(far->constant.integer) > BOUND_LIMIT);
}

bool find_limit(const Value *subscript, const Op *scope, bool is_upper, Limit *limit)
{
    *limit = (Limit){subscript, 0};
    while (!stays_fixed(limit->value, scope)) {
        int64_t offset;
        const Op *loop = walking_loop(limit->value, &offset);
        if (!loop || (limit->value != subscript && may_wrap_outwards(loop, offset, is_upper)))
            return false;
        *limit = (Limit){loop_end(loop, is_upper), limit->offset + offset};
    }
    return true;
}

/* A part that exists whenever its root does. */
static bool leads_to_base(const Op *step)
{
    const Value *whole = op_operand(step, 0);
    if (step->opcode == OP_VIEW)
        return parameter_routine(whole) && whole->shape->open;
    return step->opcode == OP_FIELD && whole->shape->kind == SHAPE_RECORD;
}

static void follow_path(Touch *touch, Value *place, bool *goes_on)
{
    Value *parent = reference_parent(place);
    if (!parent) {
        *goes_on = place->kind != VALUE_RESULT;
        touch->base = *goes_on ? place : NULL;
        return;
    }
    follow_path(touch, parent, goes_on);
    if (*goes_on && touch->depth == 0 && leads_to_base(place->op))
        touch->base = place;
    else if (*goes_on && touch->depth < RANK_LIMIT && place->op->opcode == OP_ELEMENT)
        touch->steps[touch->depth++] = place->op;
    else
        *goes_on = false;
    if (place->op->opcode == OP_VIEW && touch->base != place)
        touch->base = NULL;
}

Touch describe_touch(const Families *families, Op *op, Value *place, bool writes)
{
    Touch touch = {.op = op, .writes = writes, .family = family_of(families, place)};
    bool goes_on;
    follow_path(&touch, place, &goes_on);
    return touch;
}

/* ---- Loops ---- */

static void add_writes(const Patterns *patterns, Pattern *pattern, Op *op)
{
    Arena *arena = patterns->context->scratch;
    PlaceSet writes = op_effects(patterns->context->analyses, arena, op).writes;
    if (writes.anything)
        pattern->needs_all_cells = "it calls a routine that may change anything";
    for (size_t i = 0; i < writes.references.count; i++) {
        Touch *touch = NEW(arena, Touch);
        *touch = describe_touch(&patterns->families, op, writes.references.items[i], true);
        LIST_PUSH(arena, &pattern->writes, touch);
    }
}

static bool may_recurse(Analyses *analyses, const Op *call)
{
    const Map *groups = &call_graph(analyses)->group_of_routine;
    Routines targets = call_targets(analyses, call);
    for (size_t i = 0; i < targets.count; i++)
        if (map_get(groups, targets.items[i]) == map_get(groups, op_routine(call)))
            return true;
    return false;
}

static void inspect_op(const Patterns *patterns, Pattern *pattern, Op *op)
{
    for (size_t i = 0; i < op->operands.count; i++) {
        const Family *family = map_get(&patterns->families.of_member, op_operand(op, i));
        pattern->opaque |= family ? family->bit : 0;
    }
    if (op->opcode == OP_CALL) {
        pattern->opaque |= families_of_call(patterns->context, &patterns->families, op);
        if (may_recurse(patterns->context->analyses, op))
            pattern->needs_all_cells = "it is part of a recursion";
    }
    add_writes(patterns, pattern, op);
}

static void inspect_loop(const Patterns *patterns, Pattern *pattern)
{
    const PassContext *context = patterns->context;
    const Op *loop = pattern->loop;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!op->regions.count && !op_has(op, TRAIT_PURE))
            inspect_op(patterns, pattern, op);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (loop_carried(loop, i)->type == TYPE_POINTER)
            pattern->needs_all_cells = "it changes a pointer, and each cell has its own heap";
    if (op_may_be_left(loop) || loop_body(loop)->last->opcode != OP_YIELD ||
        loop_holds(loop, OP_LANDING))
        pattern->needs_all_cells = "it may be left early";
    const char *effect =
        effect_against_threads(op_effects(context->analyses, context->scratch, loop).flags);
    if (effect)
        pattern->needs_all_cells = arena_format(context->scratch, "it %s", effect);
}

bool is_in_fallback(const Op *op)
{
    while (op && !(op->flags & LOOP_FALLBACK))
        op = op_enclosing_loop(op);
    return op != NULL;
}

static bool is_candidate(const Op *op)
{
    return op->opcode == OP_FOR && loop_index(op)->type == TYPE_I32 && llabs(loop_step(op)) == 1 &&
           region_is_within(loop_body(op), SIZE_LIMIT) && !is_in_fallback(op);
}

/* It runs once, so to share it out can lose next to nothing. */
static bool stands_alone(const Op *loop)
{
    return op_routine(loop) == loop->module->main && !op_enclosing_loop(loop) &&
           loop_is_innermost(loop) && !loop_holds(loop, OP_SERVICE);
}

/* Whether messages pay depends on the whole length of the arrays, not only on their being long. */
static double likely_trips(const PassContext *context, const Op *loop)
{
    if (loop->flags & LOOP_FALLBACK)
        return 0;
    Trips trips = expected_trips(context, loop);
    if (trips.exact || !is_candidate(loop) || op_may_be_left(loop))
        return trips.count;
    double most = (double)trip_count_range(context->analyses, loop).high;
    int64_t offset;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        const Shape *array = op->opcode == OP_ELEMENT ? op_operand(op, 0)->shape : NULL;
        if (array && !array->open && walking_loop(op_operand(op, 1), &offset) == loop)
            most = fmin(most, (double)(array->high - array->low + 1));
    }
    if (most < LONGEST_KNOWN_LOOP)
        return FILL_OF_ARRAYS * most;
    return stands_alone(loop) ? LONE_LOOP_TRIPS : trips.count;
}

static bool has_moving_bound(const Op *loop)
{
    for (size_t i = 0; i < 2; i++) {
        Linear bound = linear_form(op_operand(loop, i));
        for (size_t j = 0; j < bound.count; j++)
            if (index_loop(bound.terms[j].atom))
                return true;
    }
    return false;
}

static bool sets_blocks(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_FOR && has_moving_bound(op))
            return false;
    return !has_moving_bound(loop) && loop_end(loop, true)->kind != VALUE_CONSTANT;
}

/* ---- Bodies ---- */

static void add_part(const Patterns *patterns, Body *body, Part part, double work)
{
    LIST_PUSH(patterns->context->scratch, &body->parts, part);
    body->work = fmin(body->work + part.frequency * work, GREATEST_ESTIMATE);
}

static void add_region(Patterns *patterns, Body *body, const Region *region, double frequency);

static void add_loop(Patterns *patterns, Body *body, Op *loop, double frequency)
{
    Arena *arena = patterns->context->scratch;
    Pattern *pattern = NEW(arena, Pattern);
    *pattern = (Pattern){.loop = loop,
                         .trips = likely_trips(patterns->context, loop),
                         .sets_blocks = sets_blocks(loop)};
    map_put(arena, &patterns->of_loop, loop, pattern);
    size_t first = patterns->touches.count;
    add_region(patterns, &pattern->body, loop_body(loop), 1);
    for (size_t i = first; i < patterns->touches.count; i++) {
        const Touch *touch = patterns->touches.items[i];
        LIST_PUSH(arena, &pattern->touches, touch);
        pattern->written |= touch->writes ? touch->family->bit : 0;
    }
    inspect_loop(patterns, pattern);
    add_part(patterns, body, (Part){frequency, .loop = pattern},
             pattern->trips * pattern->body.work);
}

/* How many activations a call of the routine is taken to make. */
static double activations_of(const Patterns *patterns, const Routine *routine)
{
    return routine_is_recursive(patterns->context->analyses, routine) ? RECURSIVE_ACTIVATIONS : 1;
}

/* A call back into its own group finds no body yet, or is paid for by activations_of(). */
static void add_callees(const Patterns *patterns, Body *body, const Op *call, double frequency)
{
    Routines targets = call_targets(patterns->context->analyses, call);
    for (size_t i = 0; i < targets.count && !may_recurse(patterns->context->analyses, call); i++) {
        const Body *callee = map_get(&patterns->bodies, targets.items[i]);
        double share =
            frequency * activations_of(patterns, targets.items[i]) / (double)targets.count;
        if (callee)
            add_part(patterns, body, (Part){share, .callee = targets.items[i]}, callee->work);
    }
}

static void add_touches(Patterns *patterns, Body *body, Op *op, double frequency)
{
    Arena *arena = patterns->context->scratch;
    for (size_t i = 0; i < op->operands.count; i++) {
        Value *place = op_operand(op, i);
        if (place->type != TYPE_REFERENCE || !reference_parent(place) ||
            !family_of(&patterns->families, place))
            continue;
        bool writes = i == 0 && op->opcode != OP_LOAD && op->opcode != OP_SERVICE;
        Touch *touch = NEW(arena, Touch);
        *touch = describe_touch(&patterns->families, op, place, writes);
        touch->operand = i;
        LIST_PUSH(arena, &patterns->touches, touch);
        add_part(patterns, body, (Part){frequency, .touch = touch}, 0);
    }
}

static void add_op(Patterns *patterns, Body *body, Op *op, double frequency)
{
    if (is_candidate(op)) {
        add_loop(patterns, body, op, frequency);
        return;
    }
    double work = 0;
    if (op->opcode == OP_VECTOR || !op->regions.count)
        work = frequency * op_cost(patterns->context, op);
    body->own_work += work;
    body->work += work;
    if (op->opcode == OP_CALL)
        add_callees(patterns, body, op, frequency);
    if (!op_has(op, TRAIT_PURE))
        add_touches(patterns, body, op, frequency);

    double repeats = op_has(op, TRAIT_LOOP) ? likely_trips(patterns->context, op) : 1;
    for (size_t i = 0; i < op->regions.count && op->opcode != OP_VECTOR; i++)
        add_region(patterns, body, op_region(op, i),
                   fmin(frequency * repeats / (double)op->regions.count, GREATEST_ESTIMATE));
}

static void add_region(Patterns *patterns, Body *body, const Region *region, double frequency)
{
    FOR_EACH_OP(op, region)
        add_op(patterns, body, op, frequency);
}

void collect_patterns(Patterns *patterns)
{
    Arena *arena = patterns->context->scratch;
    const CallGraph *graph = call_graph(patterns->context->analyses);
    for (size_t i = 0; i < graph->groups.count; i++) {
        const RoutineList *routines = &graph->groups.items[i]->routines;
        for (size_t j = 0; j < routines->count; j++) {
            Body *body = NEW(arena, Body);
            add_region(patterns, body, routines->items[j]->body, 1);
            map_put(arena, &patterns->bodies, routines->items[j], body);
        }
    }
}
