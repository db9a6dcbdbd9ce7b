/* SSA construction for one variable, on demand: a result or a carried value is made only when a
 * load needs it, so a value that is never read leaves no trace. */
#include "phase2/promote/internal.h"

#include "ir/builder.h"
#include "ir/loop.h"

/* An operand that is to hold the variable's value just before `site`. */
typedef struct {
    Use *use;
    const Site *site;
} Demand;

typedef struct {
    Arena *arena;
    const Survey *survey;
    const Slot *slot;
    Value *zero;
    Map carried_of_loop, result_of_op;
    LIST(Demand) demands;
} Renamer;

/* The last operand of the op is filled in later, which keeps long chains off the stack. */
static void demand_last_operand(Renamer *renamer, Op *op)
{
    Demand demand = {LIST_LAST(&op->operands), site_of(renamer->survey, op)};
    LIST_PUSH(renamer->arena, &renamer->demands, demand);
}

static void demand_new_operand(Renamer *renamer, Op *terminator)
{
    op_add_operand(terminator, renamer->zero);
    demand_last_operand(renamer, terminator);
}

static Value *remember(Renamer *renamer, Map *map, const Op *op, Value *value)
{
    value->name = renamer->slot->variable->reference->name;
    map_put(renamer->arena, map, op, value);
    return value;
}

static Value *carried_value(Renamer *renamer, Op *loop)
{
    Value *carried = map_get(&renamer->carried_of_loop, loop);
    if (carried)
        return carried;
    carried = loop_add_carried(loop, renamer->zero);
    demand_last_operand(renamer, loop);
    if (region_yields(loop_body(loop)))
        demand_new_operand(renamer, loop_body(loop)->last);
    if (loop->opcode == OP_FOR)
        remember(renamer, &renamer->result_of_op, loop, LIST_LAST(&loop->results));
    return remember(renamer, &renamer->carried_of_loop, loop, carried);
}

static Value *value_after(Renamer *renamer, Op *op)
{
    if (op->opcode == OP_STORE)
        return op_operand(op, 1);
    if (op->opcode == OP_FOR)
        carried_value(renamer, op);
    Value *result = map_get(&renamer->result_of_op, op);
    if (result)
        return result;
    OpList sources = result_sources(&renamer->survey->exits, op);
    for (size_t i = 0; i < sources.count; i++)
        demand_new_operand(renamer, sources.items[i]);
    result = op_add_result(op, renamer->zero->type, NULL);
    return remember(renamer, &renamer->result_of_op, op, result);
}

static size_t stores_before(const Slot *slot, const Site *site)
{
    size_t low = 0, high = slot->stores.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (slot->stores.items[middle]->span.start < site->span.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The innermost loop around both `site` and the next store, if it begins after the previous one. */
static const Site *loop_that_brings(const Site *site, const Site *previous, const Site *next)
{
    for (; next && (!previous || next->span.start > previous->span.start); next = next->owner)
        if (op_has(next->op, TRAIT_LOOP) && site_is_inside(site, next))
            return next;
    return NULL;
}

static Value *value_before(Renamer *renamer, const Site *site)
{
    const Slot *slot = renamer->slot;
    for (;;) {
        size_t count = stores_before(slot, site);
        const Site *source = count ? slot->stores.items[count - 1] : NULL;
        const Site *next = count < slot->stores.count ? slot->stores.items[count] : NULL;
        const Site *loop = loop_that_brings(site, source, next);
        if (loop)
            return carried_value(renamer, loop->op);
        if (!source)
            return renamer->zero;

        while (source->owner && !site_is_inside(site, source->owner))
            source = source->owner;
        if (source->owner && !span_holds(*source->region, site->span.start))
            site = source->owner; /* the store is in another arm */
        else if (source->op->opcode == OP_LANDING)
            site = source;
        else
            return value_after(renamer, source->op);
    }
}

/* Leaves in the store's operand what the variable holds after it, under the variable's name. */
static void prepare_store(Renamer *renamer, const Site *site)
{
    Op *store = site->op;
    if (store->mask) {
        Builder builder = builder_before(store);
        Value *old = value_before(renamer, site);
        op_set_operand(store, 1, build_select(&builder, op_mask(store), op_operand(store, 1), old));
    }
    Value *value = op_operand(store, 1);
    if (value->kind != VALUE_CONSTANT && !value->name)
        value->name = renamer->slot->variable->reference->name;
}

void slot_to_values(Arena *arena, const Survey *survey, const Slot *slot)
{
    Module *module = survey->sites.items[0]->op->module;
    Renamer renamer = {.arena = arena,
                       .survey = survey,
                       .slot = slot,
                       .zero = constant_zero(module, slot->variable->reference->shape->type)};
    for (size_t i = 0; i < slot->stores.count; i++)
        prepare_store(&renamer, slot->stores.items[i]);
    for (size_t i = 0; i < slot->loads.count; i++) {
        Value *loaded = op_result(slot->loads.items[i]->op, 0);
        if (loaded->uses)
            value_replace_uses(loaded, value_before(&renamer, slot->loads.items[i]));
        op_erase(loaded->op);
    }
    while (renamer.demands.count) {
        Demand demand = LIST_POP(&renamer.demands);
        use_set(demand.use, value_before(&renamer, demand.site));
    }
    for (size_t i = 0; i < slot->stores.count; i++)
        op_erase(slot->stores.items[i]->op);
}
