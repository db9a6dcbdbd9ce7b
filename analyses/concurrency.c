#include "analyses/concurrency.h"

#include "analyses/calls.h"
#include "ir/fork.h"
#include "ir/reference.h"

typedef struct {
    Map members;
    RoutineList list;
} RoutineSet;

struct Concurrency {
    RoutineSet concurrent; /* reached from a fork, or from a loop that claims to allow one */
    RoutineSet contended;  /* the same, but for exclusive forks */
};

static void add_routine(Arena *arena, RoutineSet *set, Routine *routine)
{
    if (map_get(&set->members, routine))
        return;
    map_put(arena, &set->members, routine, routine);
    LIST_PUSH(arena, &set->list, routine);
}

static void add_callees(Arena *arena, RoutineSet *set, const Op *op)
{
    if (op->opcode != OP_CALL)
        return;
    if (call_callee(op)) {
        add_routine(arena, set, call_callee(op));
        return;
    }
    const RoutineList *all = &op->module->routines;
    for (size_t i = 0; i < all->count; i++)
        if (routine_is_passed(all->items[i]))
            add_routine(arena, set, all->items[i]);
}

static void add_all_callees(Arena *arena, RoutineSet *set, const Region *region)
{
    FOR_EACH_NESTED_OP(op, region)
        add_callees(arena, set, op);
}

static void close_under_calls(Arena *arena, RoutineSet *set)
{
    for (size_t i = 0; i < set->list.count; i++)
        add_all_callees(arena, set, set->list.items[i]->body);
}

static void add_sources(Arena *arena, Concurrency *found, const Op *op)
{
    if (op->flags & LOOP_CLAIMS) {
        add_all_callees(arena, &found->concurrent, op_region(op, 0));
        add_all_callees(arena, &found->contended, op_region(op, 0));
    } else if (op_is_fork(op)) {
        add_callees(arena, &found->concurrent, op);
        if (!(op->flags & CALL_EXCLUSIVE))
            add_callees(arena, &found->contended, op);
    }
}

Concurrency *find_concurrency(Arena *arena, const Module *module)
{
    Concurrency *found = NEW(arena, Concurrency);
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            add_sources(arena, found, op);
    close_under_calls(arena, &found->concurrent);
    close_under_calls(arena, &found->contended);
    return found;
}

const Concurrency *concurrency(Analyses *analyses)
{
    if (!analyses->concurrency)
        analyses->concurrency = find_concurrency(analyses->arena, analyses->module);
    return analyses->concurrency;
}

/* A loop with a claim may become a fork on the strength of it, so it counts as one already. The
 * variables of a routine are out of the reach of all forks but its own. */
static bool is_shared_within(const RoutineSet *routines, const Op *loop, const Value *place)
{
    for (const Op *outer = op_owner(loop); outer; outer = op_owner(outer))
        if ((outer->flags & LOOP_INDEPENDENT) ||
            ((outer->flags & LOOP_ASSERTED) && assertion_covers(place)))
            return true;
    const Value *root = reference_root(place);
    const Routine *routine = op_routine(loop);
    return map_get(&routines->members, routine) &&
           !(root->kind == VALUE_VARIABLE && root->variable->owner == routine);
}

bool is_contended(const Concurrency *concurrency, const Op *loop, const Value *place)
{
    return is_shared_within(&concurrency->contended, loop, place);
}

bool may_be_shared(const Concurrency *concurrency, const Op *loop, const Value *place)
{
    return is_shared_within(&concurrency->concurrent, loop, place);
}

bool assertion_covers(const Value *place)
{
    bool is_in_array = place->shape->kind == SHAPE_ARRAY;
    for (; reference_parent(place); place = reference_parent(place))
        is_in_array |= place->op->opcode == OP_ELEMENT;
    return place->kind == VALUE_RESULT || (is_in_array && place->name);
}
