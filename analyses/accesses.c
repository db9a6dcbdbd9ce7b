/* Accesses are listed by their roots, in the order of their positions, so a question looks only at
 * the roots that can meet its own, and finds its span by bisection. Direct calls, which can touch
 * very many roots, have one list of their own and are looked into on demand. */
#include "analyses/accesses.h"

#include "analyses/alias.h"
#include "analyses/effects.h"
#include "analyses/escapes.h"
#include "analyses/range.h"
#include "ir/loop.h"
#include "ir/reference.h"

/* How many accesses to other places one question may look at. */
enum { VISIT_LIMIT = 256 };

typedef enum { READS, WRITES, DIRECTION_COUNT } Direction;

typedef LIST(const Site *) SiteList;

typedef struct Root Root;
typedef LIST(Root *) RootList;

struct Root {
    const Value *reference;
    SiteList sites[DIRECTION_COUNT];
    ValueList places[DIRECTION_COUNT]; /* one for each site */
    RootList neighbours;               /* those that it can meet, itself first; made on demand */
};

struct Accesses {
    Analyses *analyses;
    Arena *arena;
    Map root_of_key;
    RootList roots, parameters;
    SiteList calls, unknown_calls;
    SiteList events[EVENT_COUNT];
};

/* Heap blocks of one shape share a root. */
static Root *root_of(Accesses *accesses, const Value *place)
{
    const Value *reference = reference_root(place);
    const void *key = reference->kind == VALUE_RESULT ? (const void *)reference->shape : reference;
    Root *root = map_get(&accesses->root_of_key, key);
    if (root)
        return root;
    root = NEW(accesses->arena, Root);
    root->reference = reference;
    map_put(accesses->arena, &accesses->root_of_key, key, root);
    LIST_PUSH(accesses->arena, &accesses->roots, root);
    if (parameter_routine(reference))
        LIST_PUSH(accesses->arena, &accesses->parameters, root);
    return root;
}

static void add_access(Accesses *accesses, const Site *site, Value *place, Direction direction)
{
    Root *root = root_of(accesses, place);
    LIST_PUSH(accesses->arena, &root->sites[direction], site);
    LIST_PUSH(accesses->arena, &root->places[direction], place);
}

/* Lists what the op itself touches, and returns its effect flags. */
static unsigned add_accesses(Accesses *accesses, const Site *site)
{
    const Op *op = site->op;
    if (op->regions.count || op_has(op, TRAIT_PURE))
        return op->opcode == OP_WHILE ? EFFECT_MAY_NOT_END : 0;
    if (op_is_access(op)) {
        add_access(accesses, site, op_operand(op, 0), op->opcode == OP_LOAD ? READS : WRITES);
        return 0;
    }
    if (op->opcode == OP_CALL && call_callee(op)) {
        LIST_PUSH(accesses->arena, &accesses->calls, site);
        return routine_effects(accesses->analyses, call_callee(op))->flags;
    }
    if (op->opcode == OP_CALL)
        LIST_PUSH(accesses->arena, &accesses->unknown_calls, site);
    Effects effects = op_effects(accesses->analyses, accesses->arena, op);
    for (size_t i = 0; i < effects.reads.references.count; i++)
        add_access(accesses, site, effects.reads.references.items[i], READS);
    for (size_t i = 0; i < effects.writes.references.count; i++)
        add_access(accesses, site, effects.writes.references.items[i], WRITES);
    return effects.flags;
}

Accesses *index_accesses(Analyses *analyses, Arena *arena, const Survey *survey)
{
    Accesses *accesses = NEW(arena, Accesses);
    *accesses = (Accesses){.analyses = analyses, .arena = arena};
    for (size_t i = 0; i < survey->sites.count; i++) {
        const Site *site = survey->sites.items[i];
        Opcode opcode = site->op->opcode;
        unsigned flags = add_accesses(accesses, site);
        if (opcode == OP_EXIT || opcode == OP_JUMP)
            LIST_PUSH(arena, &accesses->events[EVENT_LEAVES], site);
        if (opcode == OP_CALL && (flags & EFFECT_MAY_JUMP))
            LIST_PUSH(arena, &accesses->events[EVENT_CALL_JUMPS], site);
        if (opcode == OP_EXIT || opcode == OP_STOP || opcode == OP_UNREACHABLE ||
            (flags & (EFFECT_MAY_FAIL | EFFECT_MAY_JUMP | EFFECT_MAY_NOT_END)))
            LIST_PUSH(arena, &accesses->events[EVENT_STOPS], site);
    }
    return accesses;
}

/* How many of the sites come before the position. */
static size_t count_before(const SiteList *sites, size_t position)
{
    size_t low = 0, high = sites->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sites->items[middle]->span.start < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Sites sites_within(const SiteList *sites, Span span)
{
    size_t first = count_before(sites, span.start), end = count_before(sites, span.end);
    return first < end ? (Sites){&sites->items[first], end - first} : (Sites){0};
}

Sites span_events(const Accesses *accesses, Span span, Event event)
{
    return sites_within(&accesses->events[event], span);
}

/* A root of heap blocks has the reference of only one of them, which proves nothing of the rest. */
static bool roots_may_meet(const Accesses *accesses, const Value *first, const Value *second)
{
    return first->kind == VALUE_RESULT || second->kind == VALUE_RESULT ||
           may_overlap(accesses->analyses, first, second);
}

/* Two roots meet only if one of them is a parameter. */
static const RootList *neighbours_of(Accesses *accesses, Root *root)
{
    if (root->neighbours.count)
        return &root->neighbours;
    LIST_PUSH(accesses->arena, &root->neighbours, root);
    const RootList *others =
        parameter_routine(root->reference) ? &accesses->roots : &accesses->parameters;
    for (size_t i = 0; i < others->count; i++) {
        Root *other = others->items[i];
        if (other != root && roots_may_meet(accesses, root->reference, other->reference))
            LIST_PUSH(accesses->arena, &root->neighbours, other);
    }
    return &root->neighbours;
}

typedef struct {
    Accesses *accesses;
    Span span;
    const Value *place;
    Direction direction;
    OpList *own; /* if set, takes the loads and stores of the place, which then do not count */
    size_t visits;
} Question;

static bool root_may_touch(Question *question, const Root *root)
{
    const SiteList *sites = &root->sites[question->direction];
    size_t end = count_before(sites, question->span.end);
    for (size_t i = count_before(sites, question->span.start); i < end; i++) {
        Op *op = sites->items[i]->op;
        const Value *other = root->places[question->direction].items[i];
        if (question->own && op_is_access(op) && same_place(op_operand(op, 0), question->place))
            LIST_PUSH(question->accesses->arena, question->own, op);
        else if (++question->visits > VISIT_LIMIT || other == question->place ||
                 may_overlap_now(question->accesses->analyses, other, question->place))
            return true;
    }
    return false;
}

static bool call_may_touch(const Question *question, const Op *call, bool is_shared)
{
    Analyses *analyses = question->accesses->analyses;
    const Effects *effects = routine_effects(analyses, call_callee(call));
    const PlaceSet *places = question->direction == READS ? &effects->reads : &effects->writes;
    if (places->anything && is_shared)
        return true;
    for (size_t i = 0; i < places->references.count; i++) {
        const Value *other = places->references.items[i];
        if (parameter_routine(other) == call_callee(call))
            other = op_operand(call, 1 + other->position);
        if (may_overlap(analyses, other, question->place))
            return true;
    }
    return false;
}

static bool calls_may_touch(Question *question, const Value *root)
{
    const Accesses *accesses = question->accesses;
    bool is_shared = unknown_callee_reaches(accesses->analyses, root);
    if (is_shared && sites_within(&accesses->unknown_calls, question->span).count)
        return true;
    if (!is_shared && !variable_is_passed(accesses->analyses, root->variable))
        return false;
    Sites calls = sites_within(&accesses->calls, question->span);
    for (size_t i = 0; i < calls.count; i++)
        if (++question->visits > VISIT_LIMIT ||
            call_may_touch(question, calls.items[i]->op, is_shared))
            return true;
    return false;
}

static bool may_touch(Question question)
{
    Root *root = root_of(question.accesses, question.place);
    if (question.direction == WRITES && root->reference->kind == VALUE_VARIABLE &&
        root->reference->variable->contents)
        return false;
    const RootList *neighbours = neighbours_of(question.accesses, root);
    for (size_t i = 0; i < neighbours->count; i++)
        if (root_may_touch(&question, neighbours->items[i]))
            return true;
    return calls_may_touch(&question, root->reference);
}

bool span_may_read(Accesses *accesses, Span span, const Value *place)
{
    return may_touch((Question){accesses, span, place, READS, NULL, 0});
}

bool span_may_write(Accesses *accesses, Span span, const Value *place)
{
    return may_touch((Question){accesses, span, place, WRITES, NULL, 0});
}

bool find_sole_accesses(Accesses *accesses, Span span, const Value *place, OpList *found)
{
    return !may_touch((Question){accesses, span, place, WRITES, found, 0}) &&
           !may_touch((Question){accesses, span, place, READS, found, 0});
}

static bool step_is_safe(Analyses *analyses, const Op *step, const Op *at)
{
    const Shape *whole = op_operand(step, 0)->shape;
    if (step->opcode == OP_FIELD)
        return whole->kind == SHAPE_RECORD;
    return step->opcode == OP_ELEMENT && !whole->open &&
           interval_within(value_range(analyses, op_operand(step, 1), at),
                           (Interval){whole->low, whole->high});
}

Earliness access_earliness(Accesses *accesses, const Site *access, const Site *loop)
{
    const Value *part = op_operand(access->op, 0);
    while (reference_parent(part) && step_is_safe(accesses->analyses, part->op, loop->op))
        part = reference_parent(part);
    if (part->kind != VALUE_RESULT)
        return EARLY_ALWAYS;

    Span before = {loop->span.start + 1, access->span.start};
    if (access->op->parent != loop_body(loop->op) ||
        span_events(accesses, before, EVENT_STOPS).count)
        return EARLY_NEVER;
    return loop->op->opcode == OP_WHILE ? EARLY_ALWAYS : EARLY_IF_LOOP_RUNS;
}
