/* Runs the program on islands. A loop is repeated until its state stands still, and the whole
 * program for as long as a recursive call turns out to do more than was assumed. */
#include "analyses/calls.h"
#include "analyses/pointers/linking.h"
#include "ir/loop.h"

enum {
    DEPTH_LIMIT = 1000, /* of regions and calls together, which bounds the stack */
    COPY_COST = 8       /* of a holding that a region starts with, in ops */
};

/* An op whose regions are being run, or the routine if `op` is NULL. */
typedef struct Scope {
    struct Scope *outer;
    const Op *op;
    Islands again, after;
} Scope;

static void follow_region(Prover *prover, Scope *scope, const Region *region,
                          const Islands *before);

bool prover_goes_on(Prover *prover, size_t work)
{
    prover->budget -= (int64_t)work;
    if (prover->budget < 0 || prover->depth > DEPTH_LIMIT)
        prover->linkage = LINKAGE_UNKNOWN;
    return prover->linkage != LINKAGE_UNKNOWN;
}

static Scope open_scope(const Prover *prover, Scope *outer, const Op *op)
{
    Islands unreached = {.arena = prover->arena};
    return (Scope){outer, op, unreached, unreached};
}

static void follow_loop(Prover *prover, Scope *scope, Islands *head)
{
    do
        follow_region(prover, scope, loop_body(scope->op), head);
    while (islands_join(head, &scope->again) && prover_goes_on(prover, 1));
    if (loop_is_counted(scope->op)) {
        islands_flow(head, final_flows(prover->arena, scope->op), scope->op);
        islands_join(&scope->after, head);
    }
}

/* A jump may come from anywhere, so nothing is known after a `landing`. */
static void follow_regions(Prover *prover, Scope *outer, Islands *islands, const Op *op)
{
    Scope scope = open_scope(prover, outer, op);
    if (op_has(op, TRAIT_LOOP))
        follow_loop(prover, &scope, islands);
    else
        for (size_t i = 0; i < op->regions.count; i++)
            follow_region(prover, &scope, op_region(op, i), islands);
    *islands = scope.after;
    if (op->opcode == OP_LANDING)
        *islands = (Islands){.arena = prover->arena, .reached = true};
}

static void follow_return(Scope *scope, Islands *islands, const Op *yield)
{
    for (size_t i = 1; i < yield->operands.count; i++)
        islands_publish(islands, islands_find(islands, op_operand(yield, i)).island);
    if (yield->operands.count && op_operand(yield, 0)->type == TYPE_POINTER)
        islands_add(islands, yield->parent->routine->value,
                    islands_find(islands, op_operand(yield, 0)));
    scope->after = *islands;
}

static void follow_terminator(Prover *prover, Scope *scope, Islands *islands, const Op *op)
{
    if (op->opcode == OP_YIELD && !scope->op) {
        follow_return(scope, islands, op);
    } else if (op->opcode == OP_YIELD || op->opcode == OP_EXIT) {
        while (op->opcode == OP_EXIT && scope->outer && scope->op != op->attribute.target)
            scope = scope->outer;
        bool repeats = op->opcode == OP_YIELD && op_has(scope->op, TRAIT_LOOP);
        islands_flow(islands, operand_flows(prover->arena, op), scope->op);
        islands_join(repeats ? &scope->again : &scope->after, islands);
    }
}

static void follow_service(Prover *prover, Islands *islands, const Op *op)
{
    const ServiceParameter *parameters = service_table[op->attribute.service].parameters;
    for (size_t i = 0; i < op->operands.count; i++) {
        if (op_operand(op, i)->type == TYPE_REFERENCE)
            follow_opaque_read(prover, islands, op_operand(op, i));
        if (parameters[i] == PARAMETER_SPAN_WRITTEN)
            follow_opaque_write(prover, islands, op_operand(op, i));
    }
}

/* Any holder may be nil, so `clear` changes nothing. */
static void follow_op(Prover *prover, Scope *scope, Islands *islands, const Op *op)
{
    FlowList flows = operand_flows(prover->arena, op);
    if (flows.count)
        islands_flow(islands, flows, NULL);
    if (op->regions.count) {
        follow_regions(prover, scope, islands, op);
    } else if (op->opcode == OP_ALLOCATE) {
        islands_add(islands, op_result(op, 0), (Holding){.island = islands_next_number(islands)});
    } else if (op->opcode == OP_LOAD && op_result(op, 0)->type == TYPE_POINTER) {
        follow_load(prover, islands, op);
    } else if (op->opcode == OP_STORE && op_operand(op, 1)->type == TYPE_POINTER) {
        follow_store(prover, islands, op);
    } else if (op->opcode == OP_COPY) {
        follow_opaque_read(prover, islands, op_operand(op, 1));
        follow_opaque_write(prover, islands, op_operand(op, 0));
    } else if (op->opcode == OP_SERVICE && op->attribute.service != SERVICE_POINTER_KEY) {
        follow_service(prover, islands, op);
    } else if (op->opcode == OP_CALL) {
        follow_call(prover, islands, op);
    }
}

static void follow_region(Prover *prover, Scope *scope, const Region *region, const Islands *before)
{
    Islands islands = islands_copy(before);
    prover_goes_on(prover, COPY_COST * islands.holdings.count);
    prover->depth++;
    FOR_EACH_OP(op, region) {
        if (!islands.reached || !prover_goes_on(prover, 1))
            break;
        islands_trim(&islands);
        if (op_has(op, TRAIT_TERMINATOR))
            follow_terminator(prover, scope, &islands, op);
        else
            follow_op(prover, scope, &islands, op);
    }
    prover->depth--;
}

Islands follow_body(Prover *prover, const Routine *routine, const Islands *before)
{
    Scope scope = open_scope(prover, NULL, NULL);
    follow_region(prover, &scope, routine->body, before);
    return scope.after;
}

static void find_link_makers(Prover *prover)
{
    LIST(const Routine *) pending = {0};
    for (size_t i = 0; i < prover->facts->writes.count; i++)
        if (is_link_family(prover, prover->facts->writes.items[i].cell))
            LIST_PUSH(prover->arena, &pending, prover->facts->writes.items[i].routine);
    while (pending.count) {
        const Routine *routine = LIST_POP(&pending);
        if (map_get(&prover->makes_links, routine))
            continue;
        map_put(prover->arena, &prover->makes_links, routine, routine);
        Routines callers = routine_callers(prover->analyses, routine);
        for (size_t i = 0; i < callers.count; i++)
            LIST_PUSH(prover->arena, &pending, callers.items[i]);
    }
}

Linkage prove_linkage(Analyses *analyses, const StorageList *links, int64_t *budget)
{
    Prover prover = {.analyses = analyses,
                     .facts = points_to(analyses),
                     .arena = arena_create(),
                     .links = links,
                     .linkage = LINKAGE_TREE,
                     .budget = *budget,
                     .unsettled = true};
    if (prover_goes_on(&prover, 1))
        find_link_makers(&prover);
    while (prover.unsettled && prover_goes_on(&prover, 1)) {
        prover.unsettled = false;
        prover.round++;
        follow_body(&prover, analyses->module->main, &(Islands){prover.arena, .reached = true});
    }
    *budget = prover.budget;
    arena_destroy(prover.arena);
    return prover.linkage;
}
