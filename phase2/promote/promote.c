/* Promotion: scalars move from memory into SSA values.
 *
 *     store @sum, 0                              %sum = for %i = 1 to %n, carrying %s from 0 {
 *     for %i = 1 to %n {                  =>       yield add %s, %i
 *       store @sum, add (load @sum), %i          }
 *     }
 *
 * Small aggregates are first split into their scalars. Then a variable becomes values in all of a
 * routine if it is only loaded and stored there, and either no other routine names it, or no value
 * of it passes in or out: the global that each routine uses as its own index. A value that is
 * stored inside a `landing` and read after it stays in memory. Stores that nothing reads are
 * erased.
 *
 * Any other scalar that a loop stores to is loaded before the loop and stored on each way out after
 * which it may be read. That is legal when its place is the same in every iteration, nothing else
 * in the loop can touch it, no call jumps to code that reads it, and the new accesses are in
 * bounds. If only the loop's own access shows that they are, they are masked by a test that the
 * loop runs.
 *
 * Last, innermost loops carry elements that they would load again: keys.c and recurrences.c.
 */
#include "phase2/promote/promote.h"

#include "ir/loop.h"
#include "phase2/promote/internal.h"

enum { PARAMETER_DISTANCE };

/* A larger loop is not searched for elements to carry. */
enum { CARRYING_SIZE_LIMIT = 400 };

/* Caching one place can make another invariant: first `i` and `j`, then `c[i, j]`. */
enum { CACHING_ROUND_LIMIT = 3 };

typedef struct {
    Arena *arena;
    const Routine *routine;
    Survey survey;
    LIST(Slot *) slots;
} Census;

/* The variables that the routine loads or stores. */
static Census take_census(Arena *arena, const Routine *routine)
{
    Census census = {arena, routine, survey_region(arena, routine->body), {0}};
    Map slot_of_place = {0};
    for (size_t i = 0; i < census.survey.sites.count; i++) {
        const Site *site = census.survey.sites.items[i];
        Opcode opcode = site->op->opcode;
        const Value *place =
            opcode == OP_LOAD || opcode == OP_STORE ? op_operand(site->op, 0) : NULL;
        if (!place || place->kind != VALUE_VARIABLE)
            continue;
        Slot *slot = map_get(&slot_of_place, place);
        if (!slot) {
            slot = NEW(arena, Slot);
            slot->variable = place->variable;
            map_put(arena, &slot_of_place, place, slot);
            LIST_PUSH(arena, &census.slots, slot);
        }
        if (opcode == OP_LOAD)
            LIST_PUSH(arena, &slot->loads, site);
        else
            LIST_PUSH(arena, &slot->stores, site);
    }
    return census;
}

static bool is_within_reach(const Slot *slot)
{
    for (size_t i = 0; i < slot->loads.count; i++)
        if (slot->loads.items[i]->in_vector)
            return false;
    for (size_t i = 0; i < slot->stores.count; i++)
        if (slot->stores.items[i]->in_vector || slot->stores.items[i]->joins > JOIN_LIMIT)
            return false;
    return true;
}

/* Whether the variable starts at zero with the routine, and the slot is all that there is to it. */
static bool is_plain_local(const Census *census, const Slot *slot)
{
    const Routine *owner = slot->variable->owner;
    if (census->routine != (owner ? owner : census->routine->module->main))
        return false;
    const Site *landing = census->survey.landing;
    for (size_t i = 0; landing && i < slot->stores.count; i++)
        if (site_is_inside(slot->stores.items[i], landing))
            return false;
    size_t use_count = 0;
    FOR_EACH_USE(use, slot->variable->reference)
        use_count++;
    return use_count == slot->loads.count + slot->stores.count;
}

/* Promotes the plain locals, or with `liveness` the private variables. */
static bool promote_variables(const Routine *routine, const Liveness *liveness)
{
    Arena *arena = arena_create();
    Census census = take_census(arena, routine);
    bool changed = false;
    for (size_t i = 0; i < census.slots.count; i++) {
        const Slot *slot = census.slots.items[i];
        bool is_own = liveness ? is_private_to(liveness, slot->variable, routine)
                               : is_plain_local(&census, slot);
        if (is_own && is_within_reach(slot)) {
            slot_to_values(arena, &census.survey, slot);
            changed = true;
        }
    }
    arena_destroy(arena);
    return changed;
}

bool promote_locals(PassContext *context, Routine *routine)
{
    (void)context;
    return promote_variables(routine, NULL);
}

static void promote_caches(Arena *arena, const Routine *routine, const Map *caches)
{
    if (caches->count == 0)
        return;
    Census census = take_census(arena, routine);
    for (size_t i = 0; i < census.slots.count; i++)
        if (map_get(caches, census.slots.items[i]->variable))
            slot_to_values(arena, &census.survey, census.slots.items[i]);
}

static bool promote_places(PassContext *context, Routine *routine, const Liveness *liveness)
{
    Arena *arena = arena_create();
    Map caches = cache_loop_places(context->analyses, arena, liveness, routine);
    promote_caches(arena, routine, &caches);
    arena_destroy(arena);
    return caches.count > 0;
}

static bool promote_shared(PassContext *context, const Liveness *liveness)
{
    const RoutineList *routines = &context->module->routines;
    OpList dead = dead_stores(liveness);
    for (size_t i = 0; i < dead.count; i++)
        op_erase(dead.items[i]);
    bool changed = dead.count > 0;
    for (size_t i = 0; i < routines->count; i++) {
        context->routine = routines->items[i];
        changed |= may_transform(context, NULL) && promote_variables(context->routine, liveness);
    }

    /* Calls now touch less than their summaries say. */
    analyses_forget(context->analyses);
    for (size_t i = 0; i < routines->count; i++) {
        context->routine = routines->items[i];
        size_t rounds = 0;
        while (rounds < CACHING_ROUND_LIMIT && may_transform(context, NULL) &&
               promote_places(context, context->routine, liveness))
            rounds++;
        changed |= rounds > 0;
    }
    context->routine = NULL;
    return changed;
}

static bool can_carry_elements(const Site *site)
{
    const Op *loop = site->op;
    if (loop->opcode != OP_FOR || site->in_vector || (loop->flags & LOOP_LEFT_ALONE) ||
        site->span.end - site->span.start > CARRYING_SIZE_LIMIT)
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_LOOP) || op->opcode == OP_LANDING)
            return false;
    return region_yields(loop_body(loop));
}

/* A carried value fixes the order of its loop, where a dependence through memory only constrains
 * it. So stored values wait for `subscript`, which leaves the nest to the passes before that. */
static bool promote_elements(PassContext *context, Routine *routine)
{
    Arena *arena = arena_create();
    Survey survey = survey_region(arena, routine->body);
    Map caches = {0};
    bool changed = false;
    for (size_t i = 0; i < survey.sites.count; i++) {
        Op *loop = survey.sites.items[i]->op;
        if (!can_carry_elements(survey.sites.items[i]) || !may_transform(context, loop))
            continue;
        changed |= carry_keys(context, arena, loop);
        if (context->analyses->precise.subscript)
            carry_stored_values(context, arena, loop, context->parameters[PARAMETER_DISTANCE],
                                &caches);
    }
    promote_caches(arena, routine, &caches);
    arena_destroy(arena);
    return changed || caches.count > 0;
}

static bool run_promote(PassContext *context)
{
    bool changed = split_aggregates(context->module, context->scratch);
    changed |= run_on_routines(context, promote_locals);
    changed |= promote_shared(context, find_liveness(context->analyses, context->scratch));
    analyses_forget(context->analyses);
    changed |= run_on_routines(context, promote_elements);
    return module_remove_unused(context->module) || changed;
}

const Pass promote_pass = {
    .name = "promote",
    .summary = "keeps scalar variables, and places that a loop updates, in registers",
    .run = run_promote,
    .parameters = {[PARAMETER_DISTANCE] = {"distance",
                                           "the most iterations that a stored value is carried", 3,
                                           0, 8}},
};
