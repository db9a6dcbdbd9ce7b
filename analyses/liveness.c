/* Two backward walks of each routine. The first, callees first, finds what a call may read before
 * it writes it, and what it may write. The second, callers first, finds what is live at each point.
 * Every set only grows, and the walks repeat until none does. A call kills nothing. */
#include "analyses/liveness.h"

#include "analyses/calls.h"
#include "ir/loop.h"

/* Sets have one size, which keeps the analysis linear. Further variables are not followed. */
enum { WORD_COUNT = 8, WORD_BITS = 64, VARIABLE_LIMIT = WORD_COUNT * WORD_BITS };

typedef struct {
    uint64_t words[WORD_COUNT];
} Set;

typedef struct {
    Set own;          /* the variables that start at zero with it */
    Set exposed;      /* a call may read these before it writes them */
    Set written;      /* a call may write these */
    Set after_return; /* live after some call */
    Set exchanged;    /* values of these pass between it and other code */
} Summary;

typedef struct {
    Set after, at_top;
} Construct;

struct Liveness {
    Arena *arena;
    const Variable *variables[VARIABLE_LIMIT];
    size_t count;
    Map slot_of_variable, summary_of_routine, construct_of_op;
    Summary unknown; /* stands for every routine that is passed */
    Set after_jump;
    OpList dead_stores;
    bool grew;
};

typedef enum { WALK_SUMMARY, WALK_LIVE, WALK_DEAD_STORES } Purpose;

typedef struct {
    Liveness *liveness;
    Summary *summary;
    Purpose purpose;
} Walk;

static bool set_has(const Set *set, size_t number)
{
    return (set->words[number / WORD_BITS] >> number % WORD_BITS & 1) != 0;
}

static void set_put(Set *set, size_t number, bool member)
{
    uint64_t bit = UINT64_C(1) << number % WORD_BITS, *word = &set->words[number / WORD_BITS];
    *word = member ? *word | bit : *word & ~bit;
}

/* Returns whether the set grew. */
static bool set_add(Set *set, Set more)
{
    uint64_t added = 0;
    for (size_t i = 0; i < WORD_COUNT; i++) {
        added |= more.words[i] & ~set->words[i];
        set->words[i] |= more.words[i];
    }
    return added != 0;
}

static Set set_without(Set set, Set others)
{
    for (size_t i = 0; i < WORD_COUNT; i++)
        set.words[i] &= ~others.words[i];
    return set;
}

static Set set_common(Set set, Set others)
{
    return set_without(set, set_without(set, others));
}

static bool find_number(const Liveness *liveness, const Variable *variable, size_t *number)
{
    const Variable *const *slot = map_get(&liveness->slot_of_variable, variable);
    if (slot)
        *number = (size_t)(slot - liveness->variables);
    return slot != NULL;
}

static Summary *summary_of(const Liveness *liveness, const Routine *routine)
{
    return map_get(&liveness->summary_of_routine, routine);
}

static Construct *construct_of(Liveness *liveness, const Op *op)
{
    Construct *construct = map_get(&liveness->construct_of_op, op);
    if (!construct) {
        construct = NEW(liveness->arena, Construct);
        map_put(liveness->arena, &liveness->construct_of_op, op, construct);
    }
    return construct;
}

static void pass_access(const Walk *walk, Op *access, Set *live)
{
    Liveness *liveness = walk->liveness;
    const Value *place = op_operand(access, 0);
    size_t number;
    if (place->kind != VALUE_VARIABLE || !find_number(liveness, place->variable, &number))
        return;
    if (access->opcode == OP_LOAD) {
        set_put(live, number, true);
        return;
    }
    liveness->grew |= !set_has(&walk->summary->written, number);
    set_put(&walk->summary->written, number, true);
    if (walk->purpose == WALK_DEAD_STORES && !set_has(live, number))
        LIST_PUSH(liveness->arena, &liveness->dead_stores, access);
    if (!access->mask)
        set_put(live, number, false);
}

static void pass_call(const Walk *walk, const Op *call, Set *live)
{
    Liveness *liveness = walk->liveness;
    Summary *callee =
        call_callee(call) ? summary_of(liveness, call_callee(call)) : &liveness->unknown;
    liveness->grew |= set_add(&walk->summary->written, callee->written);
    if (walk->purpose != WALK_SUMMARY)
        liveness->grew |= set_add(&callee->after_return, *live);
    set_add(&walk->summary->exchanged, set_common(callee->written, *live));
    set_add(&walk->summary->exchanged, callee->exposed);
    set_add(live, callee->exposed);
}

static void pass_region(const Walk *walk, const Region *region, Set *live);

/* What is live at the top comes round from the walk before. A summary needs no such thing: whatever
 * a later iteration can read unwritten, the first can too. */
static void pass_loop(const Walk *walk, const Op *loop, Set *live)
{
    Construct *construct = construct_of(walk->liveness, loop);
    construct->after = *live;
    Set top = loop->opcode == OP_WHILE ? (Set){0} : *live, inside = top;
    if (walk->purpose != WALK_SUMMARY)
        set_add(&inside, construct->at_top);
    pass_region(walk, loop_body(loop), &inside);
    set_add(&top, inside);
    if (walk->purpose != WALK_SUMMARY)
        walk->liveness->grew |= set_add(&construct->at_top, top);
    *live = top;
}

static void pass_branches(const Walk *walk, const Op *op, Set *live)
{
    if (op->opcode == OP_BLOCK)
        construct_of(walk->liveness, op)->after = *live;
    if (op->opcode == OP_LANDING)
        set_add(&walk->liveness->after_jump, *live);
    Set before = {0};
    for (size_t i = 0; i < op->regions.count; i++) {
        Set inside = *live;
        pass_region(walk, op_region(op, i), &inside);
        set_add(&before, inside);
    }
    if (op->opcode == OP_LANDING)
        set_add(&walk->summary->exchanged, *live);
    *live = before;
}

/* Takes what is live after the region's yield to what is live at its start. */
static void pass_region(const Walk *walk, const Region *region, Set *live)
{
    for (Op *op = region->last; op; op = op->previous) {
        if (op_is_access(op)) {
            pass_access(walk, op, live);
        } else if (op->opcode == OP_CALL) {
            pass_call(walk, op, live);
        } else if (op->opcode == OP_EXIT) {
            *live = construct_of(walk->liveness, op->attribute.target)->after;
        } else if (op->opcode == OP_JUMP) {
            *live = walk->liveness->after_jump;
            set_add(&walk->summary->exchanged, *live);
        } else if (op_has(op, TRAIT_LOOP) || op->opcode == OP_SERIAL) {
            pass_loop(walk, op, live);
        } else if (op->regions.count) {
            pass_branches(walk, op, live);
        }
    }
}

static void pass_routine(Liveness *liveness, const Routine *routine, Purpose purpose)
{
    Summary *summary = summary_of(liveness, routine), *unknown = &liveness->unknown;
    Set live = purpose == WALK_SUMMARY ? (Set){0} : summary->after_return;
    live = set_without(live, summary->own);
    set_add(&summary->exchanged, live);
    pass_region(&(Walk){liveness, summary, purpose}, routine->body, &live);
    live = set_without(live, summary->own);
    set_add(&summary->exchanged, live);

    if (purpose == WALK_SUMMARY)
        liveness->grew |= set_add(&summary->exposed, live);
    if (purpose == WALK_SUMMARY && routine_is_passed(routine)) {
        liveness->grew |= set_add(&unknown->exposed, summary->exposed);
        liveness->grew |= set_add(&unknown->written, summary->written);
    }
}

static void pass_group(Liveness *liveness, const CallGroup *group, Purpose purpose)
{
    do {
        liveness->grew = false;
        for (size_t i = 0; i < group->routines.count; i++) {
            const Routine *routine = group->routines.items[i];
            if (routine_is_passed(routine))
                set_add(&summary_of(liveness, routine)->after_return,
                        liveness->unknown.after_return);
            pass_routine(liveness, routine, purpose);
        }
    } while (liveness->grew && (group->recursive || purpose == WALK_LIVE));
}

static bool is_only_named(const Variable *variable)
{
    FOR_EACH_USE(use, variable->reference)
        if (!op_is_access(use->user))
            return false;
    return variable->reference->uses != NULL;
}

static void follow_variables(Liveness *liveness, const VariableList *variables, const Routine *home)
{
    for (size_t i = 0; i < variables->count && liveness->count < VARIABLE_LIMIT; i++) {
        if (!is_only_named(variables->items[i]))
            continue;
        const Variable **slot = &liveness->variables[liveness->count];
        *slot = variables->items[i];
        map_put(liveness->arena, &liveness->slot_of_variable, *slot, slot);
        set_put(&summary_of(liveness, home)->own, liveness->count++, true);
    }
}

Liveness *find_liveness(Analyses *analyses, Arena *arena)
{
    const Module *module = analyses->module;
    const RoutineList *routines = &module->routines;
    Liveness *liveness = NEW(arena, Liveness);
    liveness->arena = arena;
    for (size_t i = 0; i < routines->count; i++)
        map_put(arena, &liveness->summary_of_routine, routines->items[i], NEW(arena, Summary));
    follow_variables(liveness, &module->globals, module->main);
    for (size_t i = 0; i < routines->count; i++)
        if (!routine_is_recursive(analyses, routines->items[i]))
            follow_variables(liveness, &routines->items[i]->variables, routines->items[i]);
    if (liveness->count == 0)
        return liveness;

    const CallGraph *calls = call_graph(analyses);
    Set after_jump = {0};
    do {
        for (size_t i = 0; i < calls->groups.count; i++)
            pass_group(liveness, calls->groups.items[i], WALK_SUMMARY);
        for (size_t i = calls->groups.count; i-- > 0;)
            pass_group(liveness, calls->groups.items[i], WALK_LIVE);
    } while (set_add(&after_jump, liveness->after_jump));
    for (size_t i = 0; i < routines->count; i++)
        pass_routine(liveness, routines->items[i], WALK_DEAD_STORES);
    return liveness;
}

static bool may_be_in(const Liveness *liveness, const Variable *variable, const Set *set)
{
    size_t number;
    return !find_number(liveness, variable, &number) || set_has(set, number);
}

bool is_live_after(const Liveness *liveness, const Variable *variable, const Op *op)
{
    const Construct *construct = map_get(&liveness->construct_of_op, op);
    return !construct || may_be_in(liveness, variable, &construct->after);
}

bool is_live_after_jump(const Liveness *liveness, const Variable *variable)
{
    return may_be_in(liveness, variable, &liveness->after_jump);
}

bool is_private_to(const Liveness *liveness, const Variable *variable, const Routine *routine)
{
    return !may_be_in(liveness, variable, &summary_of(liveness, routine)->exchanged);
}

OpList dead_stores(const Liveness *liveness)
{
    return liveness->dead_stores;
}
