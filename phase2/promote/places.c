/* Keeps a place that a loop stores to in a new variable for the time of the loop. Each store tries
 * the loops around it, from the outermost in which its place is invariant. */
#include "phase2/promote/internal.h"

#include "analyses/accesses.h"
#include "analyses/concurrency.h"
#include "analyses/dependence.h"
#include "analyses/induction.h"
#include "analyses/separation.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/locality.h"
#include "phase2/rewrite.h"

enum {
    LOOP_LIMIT = 12,        /* how many of the loops around a store are tried */
    ADDRESS_LIMIT = 16,     /* how many ops of a loop may go into the place */
    DEPARTURE_LIMIT = 32,   /* how many ways out of a loop may each get a store */
    TESTED_SIZE_LIMIT = 100 /* the ops of a loop whose dependences are asked for */
};

typedef struct {
    Arena *arena;
    Routine *routine;
    const Liveness *liveness;
    Survey survey;
    Accesses *accesses;
    const Concurrency *concurrency;
    Dictionary refused; /* pairs of a place and a loop */
    Dictionary apart;   /* likewise, with the accesses that find_apart() has found */
    Map caches;
} Cacher;

typedef struct {
    Value *place;
    const Site *loop;
    OpList accesses;
    OpList departures; /* the exits and jumps after which the place may be read */
    Earliness earliness;
} Plan;

/* No surveyed op uses a new one, so each value that comes here has its site. */
static bool is_defined_inside(const Cacher *cacher, const Value *value, const Site *loop)
{
    if (value->kind != VALUE_RESULT && value->kind != VALUE_ARGUMENT)
        return false;
    const Op *op = value->kind == VALUE_RESULT ? value->op : value->region->owner;
    return op && span_holds(loop->span, site_of(&cacher->survey, op)->span.start);
}

static bool is_invariant(const Cacher *cacher, const Value *value, const Site *loop, size_t *room)
{
    if (!is_defined_inside(cacher, value, loop))
        return true;
    if (value->kind != VALUE_RESULT || !op_has(value->op, TRAIT_PURE) || (*room)-- == 0)
        return false;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (!is_invariant(cacher, op_operand(value->op, i), loop, room))
            return false;
    return true;
}

static Value *copy_before_loop(const Cacher *cacher, Cloner *cloner, Value *value, const Site *loop)
{
    if (is_defined_inside(cacher, value, loop) && cloned_value(cloner, value) == value) {
        for (size_t i = 0; i < value->op->operands.count; i++)
            copy_before_loop(cacher, cloner, op_operand(value->op, i), loop);
        Builder builder = builder_before(loop->op);
        clone_op(&builder, cloner, value->op);
    }
    return cloned_value(cloner, value);
}

/* `op` is a loop or a block, or NULL for any jump. */
static bool is_read_after(const Cacher *cacher, const Value *place, const Op *op)
{
    if (place->kind != VALUE_VARIABLE)
        return true;
    return op ? is_live_after(cacher->liveness, place->variable, op)
              : is_live_after_jump(cacher->liveness, place->variable);
}

static bool plan_departures(const Cacher *cacher, Plan *plan)
{
    Span span = plan->loop->span;
    const Site *landing = cacher->survey.landing;
    if ((landing && site_is_inside(landing, plan->loop)) ||
        (span_events(cacher->accesses, span, EVENT_CALL_JUMPS).count &&
         is_read_after(cacher, plan->place, NULL)))
        return false;

    Sites sites = span_events(cacher->accesses, span, EVENT_LEAVES);
    for (size_t i = 0; i < sites.count && plan->departures.count <= DEPARTURE_LIMIT; i++) {
        Op *op = sites.items[i]->op, *target = op->opcode == OP_EXIT ? op->attribute.target : NULL;
        bool departs = !target || !span_holds(span, site_of(&cacher->survey, target)->span.start);
        if (departs && is_read_after(cacher, plan->place, target))
            LIST_PUSH(cacher->arena, &plan->departures, op);
    }
    return plan->departures.count <= DEPARTURE_LIMIT;
}

/* A place that may be another thread's is stored after the loop only if it was in the loop. */
static bool plan_for_threads(const Cacher *cacher, Plan *plan)
{
    const Op *loop = plan->loop->op;
    if (!may_be_shared(cacher->concurrency, loop, plan->place))
        return true;
    bool is_stored = false;
    for (size_t i = 0; i < plan->accesses.count; i++)
        is_stored |= plan->accesses.items[i]->opcode == OP_STORE &&
                     runs_every_iteration(plan->accesses.items[i], loop);
    plan->earliness = EARLY_IF_LOOP_RUNS;
    return is_stored && loop->opcode == OP_FOR && !op_may_be_left(loop);
}

static bool plan_accesses(const Cacher *cacher, Plan *plan)
{
    const void *key[] = {plan->place, plan->loop};
    const OpList *apart = dictionary_get(&cacher->apart, key, sizeof key);
    if (apart)
        plan->accesses = *apart;
    else if (!find_sole_accesses(cacher->accesses, plan->loop->span, plan->place, &plan->accesses))
        return false;
    for (size_t i = 0; i < plan->accesses.count; i++) {
        const Site *site = site_of(&cacher->survey, plan->accesses.items[i]);
        size_t room = ADDRESS_LIMIT;
        if (site->in_vector || site->joins - plan->loop->joins > JOIN_LIMIT)
            return false;
        if (plan->earliness == EARLY_NEVER && !site->op->mask &&
            is_invariant(cacher, op_operand(site->op, 0), plan->loop, &room))
            plan->earliness = access_earliness(cacher->accesses, site, plan->loop);
    }
    return plan->earliness != EARLY_NEVER && plan_for_threads(cacher, plan);
}

/* The name of the last named field on the way to the place, or else of its root. */
static const char *place_name(const Value *place)
{
    for (; reference_parent(place); place = reference_parent(place)) {
        const Op *step = value_made_by(place, OP_FIELD);
        if (step && op_operand(step, 0)->shape->fields[step->attribute.field].name)
            return op_operand(step, 0)->shape->fields[step->attribute.field].name;
    }
    return place->name;
}

Value *create_cache(Arena *arena, Map *caches, Routine *routine, const Value *place)
{
    Variable *variable = variable_create(routine->module, routine, place_name(place), place->shape);
    map_put(arena, caches, variable, variable);
    return variable->reference;
}

static void cache_place(Cacher *cacher, const Plan *plan)
{
    Op *loop = plan->loop->op;
    Value *cache = create_cache(cacher->arena, &cacher->caches, cacher->routine, plan->place);

    Cloner cloner = {.arena = cacher->arena};
    Value *place = copy_before_loop(cacher, &cloner, plan->place, plan->loop);
    Builder builder = builder_before(loop);
    Value *runs = plan->earliness == EARLY_ALWAYS ? NULL : build_runs_at_all(&builder, loop);
    Value *initial = build_load(&builder, place);
    op_set_mask(initial->op, runs);
    build_store(&builder, cache, initial);

    for (size_t i = 0; i < plan->accesses.count; i++)
        op_set_operand(plan->accesses.items[i], 0, cache);
    for (size_t i = 0; i < plan->departures.count; i++) {
        builder = builder_before(plan->departures.items[i]);
        build_store(&builder, place, build_load(&builder, cache));
    }
    if (is_read_after(cacher, place, loop)) {
        builder = builder_after(loop);
        op_set_mask(build_store(&builder, place, build_load(&builder, cache)), runs);
    }
}

static bool try_loop(Cacher *cacher, Value *place, const Site *loop)
{
    const void *key[] = {place, loop};
    size_t room = ADDRESS_LIMIT;
    if (dictionary_get(&cacher->refused, key, sizeof key) ||
        !is_invariant(cacher, place, loop, &room) ||
        (place->kind == VALUE_RESULT && is_under_test(place->op, loop->op)))
        return false;
    Plan plan = {.place = place, .loop = loop};
    if (!plan_accesses(cacher, &plan) || !plan_departures(cacher, &plan)) {
        dictionary_put(cacher->arena, &cacher->refused, key, sizeof key, place);
        return false;
    }
    cache_place(cacher, &plan);
    return true;
}

/* A store on the way out of a loop runs once, and is what caching leaves behind. */
static void try_store(Cacher *cacher, const Site *store)
{
    Value *place = op_operand(store->op, 0);
    if (!region_yields(store->op->parent) ||
        (place->kind == VALUE_VARIABLE && map_get(&cacher->caches, place->variable)))
        return;
    const Site *loops[LOOP_LIMIT];
    size_t count = 0;
    for (const Site *site = store->owner;
         site && count < LOOP_LIMIT && store->joins - site->joins <= JOIN_LIMIT; site = site->owner)
        if (op_has(site->op, TRAIT_LOOP))
            loops[count++] = site;
    while (count > 0 && !try_loop(cacher, place, loops[count - 1]))
        count--;
}

/* Only the dependence tests see that a[i, k] is never a[i, j] while k runs up to j - 1. They must
 * be asked before the code changes. */
static void find_apart(Cacher *cacher, Analyses *analyses, const Op *store)
{
    const Op *loop = op_enclosing_loop(store);
    const Value *place = op_operand(store, 0);
    if (!loop || loop->opcode != OP_FOR || loop->flags & (LOOP_LEFT_ALONE | LOOP_CLAIMS) ||
        !value_made_by(place, OP_ELEMENT) || value_is_inside(place, loop) ||
        !region_is_within(loop_body(loop), TESTED_SIZE_LIMIT) || !loop_is_innermost(loop))
        return;
    const Site *site = site_of(&cacher->survey, loop);
    if (find_sole_accesses(cacher->accesses, site->span, place, &(OpList){0}) ||
        !is_apart_in_loop(analyses, cacher->arena, loop, place))
        return;
    OpList *accesses = NEW(cacher->arena, OpList);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_is_access(op) && op_operand(op, 0) == place)
            LIST_PUSH(cacher->arena, accesses, op);
    const void *key[] = {place, site};
    dictionary_put(cacher->arena, &cacher->apart, key, sizeof key, accesses);
}

static bool is_scalar_store(const Site *site)
{
    return site->op->opcode == OP_STORE && !site->in_vector;
}

Map cache_loop_places(Analyses *analyses, Arena *arena, const Liveness *liveness, Routine *routine)
{
    Cacher cacher = {.arena = arena,
                     .routine = routine,
                     .liveness = liveness,
                     .concurrency = concurrency(analyses),
                     .survey = survey_region(arena, routine->body)};
    cacher.accesses = index_accesses(analyses, arena, &cacher.survey);
    Site *const *sites = cacher.survey.sites.items;
    for (size_t i = 0; i < cacher.survey.sites.count && analyses->precise.subscript; i++)
        if (is_scalar_store(sites[i]))
            find_apart(&cacher, analyses, sites[i]->op);
    for (size_t i = 0; i < cacher.survey.sites.count; i++)
        if (is_scalar_store(sites[i]))
            try_store(&cacher, sites[i]);
    return cacher.caches;
}
