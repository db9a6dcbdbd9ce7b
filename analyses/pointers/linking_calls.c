/* A routine is run once for each way in which its arguments hold islands. Its parameters stay
 * listed to its end, and so tell the caller what became of the islands that it passed. */
#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/escapes.h"
#include "analyses/pointers/linking.h"
#include "ir/reference.h"

/* In `after` the holders are parameters, and the routine's value for its first result. */
typedef struct {
    Islands before, after;
    size_t round; /* in which it was last run */
    bool running, assumed;
} Context;

typedef LIST(Context *) ContextList;

typedef struct {
    const Op *op;
    const Routine *callee;
} Call;

/* ---- The callee's side ---- */

static bool outlives(const Value *holder, const Routine *routine)
{
    return holder == routine->value || parameter_routine(holder) == routine;
}

static Outlet outlet_for_caller(Outlet outlet, const Routine *routine)
{
    return outlet.value && !outlives(outlet.value, routine) ? ANYWHERE : outlet;
}

static bool is_outer_memory(const Value *holder, const Routine *routine)
{
    if (holder->type != TYPE_REFERENCE || outlives(holder, routine))
        return false;
    const Value *root = reference_root(holder);
    return root->kind != VALUE_VARIABLE || root->variable->owner != routine;
}

static Islands state_for_caller(const Islands *at_yield, const Routine *routine)
{
    Islands islands = islands_copy(at_yield);
    for (size_t i = 0; i < at_yield->holdings.count; i++)
        if (is_outer_memory(at_yield->holdings.items[i].holder, routine))
            islands_publish(&islands, at_yield->holdings.items[i].island);
    for (size_t i = 0; i < islands.holdings.count; i++) {
        Holding *holding = &islands.holdings.items[i];
        holding->outlet = outlet_for_caller(holding->outlet, routine);
        holding->bridge = outlet_for_caller(holding->bridge, routine);
        if (!outlives(holding->holder, routine))
            holding->holder = NULL;
    }
    islands_settle(&islands);
    return islands;
}

static Context *context_for(Prover *prover, const Routine *routine, const Islands *before)
{
    ContextList *contexts = map_get(&prover->contexts_of_routine, routine);
    if (!contexts) {
        contexts = NEW(prover->arena, ContextList);
        map_put(prover->arena, &prover->contexts_of_routine, routine, contexts);
    }
    prover_goes_on(prover, contexts->count);
    for (size_t i = 0; i < contexts->count; i++)
        if (islands_equal(&contexts->items[i]->before, before))
            return contexts->items[i];
    Context *context = NEW(prover->arena, Context);
    *context = (Context){.before = *before, .after.arena = prover->arena};
    LIST_PUSH(prover->arena, contexts, context);
    return context;
}

/* A recursive call is at first assumed never to return. */
static const Islands *follow_routine(Prover *prover, const Routine *routine, const Islands *before)
{
    Context *context = context_for(prover, routine, before);
    context->assumed |= context->running;
    if (context->round != prover->round) {
        context->round = prover->round;
        context->running = true;
        context->assumed = false;
        Islands at_yield = follow_body(prover, routine, before);
        Islands after = state_for_caller(&at_yield, routine);
        prover->unsettled |= islands_join(&context->after, &after) && context->assumed;
        context->running = false;
    }
    return &context->after;
}

/* ---- The caller's side ---- */

static const Value *argument_for(Call call, const Value *parameter)
{
    return op_operand(call.op, 1 + parameter->position);
}

/* Only an argument that is nil, or certainly the head of an island, is worth describing. The callee
 * does better to see the middle of one as mainland, where it can put a link back as it was. */
static Islands state_for_callee(Prover *prover, Islands *islands, Call call)
{
    const ValueList *parameters = &call.callee->body->arguments;
    for (size_t i = 0; i < parameters->count; i++) {
        const Value *parameter = parameters->items[i];
        Holding holding = islands_find(islands, argument_for(call, parameter));
        if (parameter->type == TYPE_POINTER && (holding.linked || outlet_is_open(holding.outlet) ||
                                                parameter_is_shared(prover->analyses, parameter)))
            islands_publish(islands, holding.island);
    }
    Islands before = {.arena = prover->arena, .reached = true};
    for (size_t i = 0; i < parameters->count; i++) {
        Holding holding = islands_find(islands, argument_for(call, parameters->items[i]));
        if (holding.bridge.value)
            holding.bridge = ANYWHERE;
        if (parameters->items[i]->type == TYPE_POINTER && !outlet_is_open(holding.outlet))
            islands_add(&before, parameters->items[i], holding);
    }
    islands_settle(&before);
    return before;
}

/* What the callee may have published or linked, the caller's other holders must know of. */
static void follow_arguments(Islands *islands, Call call, const Islands *before, Islands *after)
{
    for (size_t i = 0; i < before->holdings.count; i++) {
        Holding holding = islands_find(after, before->holdings.items[i].holder);
        if (outlet_is_open(holding.outlet))
            islands_publish(after, holding.island);
    }
    for (size_t i = 0; i < before->holdings.count; i++) {
        const Holding *passed = &before->holdings.items[i];
        Holding holding = islands_find(after, passed->holder);
        size_t island = islands_find(islands, argument_for(call, passed->holder)).island;
        if (!holding.island)
            islands_publish(islands, island);
        else if (holding.linked)
            islands_mark_linked(islands, island);
    }
}

static Outlet outlet_in_caller(const Islands *islands, Call call, Outlet outlet)
{
    return outlet.value ? islands_find(islands, argument_for(call, outlet.value)).outlet : outlet;
}

static void take_results(Islands *islands, Call call, const Islands *after)
{
    size_t shift = islands_next_number(islands);
    for (size_t i = 0; i < after->holdings.count; i++)
        if (after->holdings.items[i].holder->type == TYPE_REFERENCE)
            islands_drop(islands, argument_for(call, after->holdings.items[i].holder));
    for (size_t i = 0; i < after->holdings.count; i++) {
        Holding holding = after->holdings.items[i];
        if (holding.holder->type == TYPE_POINTER && !holding.island)
            continue;
        holding.island += holding.island ? shift : 0;
        holding.outlet = outlet_in_caller(islands, call, holding.outlet);
        holding.bridge = outlet_in_caller(islands, call, holding.bridge);
        bool is_result = holding.holder == call.callee->value;
        islands_add(islands, is_result ? op_result(call.op, 0) : argument_for(call, holding.holder),
                    holding);
    }
    islands_settle(islands);
}

static bool is_pointer_or_cell(const Value *value)
{
    return value->type == TYPE_POINTER ||
           (value->type == TYPE_REFERENCE && value->shape->kind == SHAPE_SCALAR &&
            value->shape->type == TYPE_POINTER);
}

static bool is_worth_running(const Prover *prover, Call call)
{
    for (size_t i = 0; i < call.op->operands.count; i++)
        if (is_pointer_or_cell(op_operand(call.op, i)))
            return true;
    return (call.op->results.count && is_pointer_or_cell(op_result(call.op, 0))) ||
           map_get(&prover->makes_links, call.callee) ||
           !map_get(&call_graph(prover->analyses)->group_of_routine, call.callee);
}

static void follow_target(Prover *prover, Islands *islands, Call call)
{
    if (!is_worth_running(prover, call))
        return;
    Islands before = state_for_callee(prover, islands, call);
    Islands after = islands_copy(follow_routine(prover, call.callee, &before));
    islands->reached = after.reached;
    follow_arguments(islands, call, &before, &after);
    take_results(islands, call, &after);
}

/* The callee knows nothing of memory, so what it may touch there is given up. */
static void yield_memory(Prover *prover, Islands *islands, const Op *call)
{
    for (size_t i = 1; i < call->operands.count; i++)
        if (op_operand(call, i)->type == TYPE_REFERENCE)
            publish_container(prover, islands, op_operand(call, i));
    if (islands->holdings.count == 0)
        return;

    Arena *scratch = arena_create();
    Effects effects = op_effects(prover->analyses, scratch, call);
    Islands known = islands_copy(islands);
    for (size_t i = 0; i < known.holdings.count; i++) {
        const Holding *holding = &known.holdings.items[i];
        if (holding->holder->type != TYPE_REFERENCE)
            continue;
        prover_goes_on(prover, effects.reads.references.count + effects.writes.references.count);
        bool is_written = places_may_overlap(prover->analyses, &effects.writes, holding->holder);
        if (is_written || places_may_overlap(prover->analyses, &effects.reads, holding->holder))
            islands_publish(islands, holding->island);
        if (is_written)
            islands_drop(islands, holding->holder);
    }
    arena_destroy(scratch);
}

void follow_call(Prover *prover, Islands *islands, const Op *call)
{
    Routines targets = call_targets(prover->analyses, call);
    if (targets.count == 0)
        prover->linkage = LINKAGE_UNKNOWN;
    yield_memory(prover, islands, call);
    Islands after = {.arena = prover->arena};
    for (size_t i = 0; i < targets.count && prover_goes_on(prover, islands->holdings.count); i++) {
        Islands one = islands_copy(islands);
        follow_target(prover, &one, (Call){call, targets.items[i]});
        islands_join(&after, &one);
    }
    *islands = after;
}
