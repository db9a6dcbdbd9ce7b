#include "analyses/pointers/islands.h"

#include "analyses/alias.h"

enum { HOLDING_LIMIT = 48 };

/* The body adds no holding. */
#define FOR_EACH_HOLDING(holding, islands)                                               \
    for (Holding * (holding) = (islands)->holdings.items;                                \
         (holding) && (holding) < (islands)->holdings.items + (islands)->holdings.count; \
         (holding)++)

static Outlet outlet_union(Outlet first, Outlet second)
{
    if (first.anywhere || second.anywhere ||
        (first.value && second.value && first.value != second.value))
        return ANYWHERE;
    return first.value ? first : second;
}

static bool same_outlet(Outlet first, Outlet second)
{
    return first.value == second.value && first.anywhere == second.anywhere;
}

bool same_holder(const Value *first, const Value *second)
{
    return first == second || (first->type == TYPE_REFERENCE && second->type == TYPE_REFERENCE &&
                               same_place(first, second));
}

static Holding *find_listed(const Islands *islands, const Value *holder)
{
    FOR_EACH_HOLDING(holding, islands)
        if (same_holder(holding->holder, holder))
            return holding;
    return NULL;
}

Holding islands_find(const Islands *islands, const Value *holder)
{
    const Holding *listed = find_listed(islands, holder);
    if (listed)
        return *listed;
    if (holder->kind == VALUE_CONSTANT)
        return (Holding){.holder = holder};
    return (Holding){holder,
                     .outlet = holder->type == TYPE_POINTER ? (Outlet){.value = holder} : ANYWHERE};
}

void islands_add(Islands *islands, const Value *holder, Holding holding)
{
    holding.holder = holder;
    LIST_PUSH(islands->arena, &islands->holdings, holding);
}

Islands islands_copy(const Islands *islands)
{
    Islands copy = {.arena = islands->arena, .reached = islands->reached};
    FOR_EACH_HOLDING(holding, islands)
        islands_add(&copy, holding->holder, *holding);
    return copy;
}

/* A holding with no holder has been dropped, and one that says "anywhere" says nothing. */
static void compact(Islands *islands)
{
    size_t count = 0;
    FOR_EACH_HOLDING(holding, islands)
        if (holding->holder && (holding->island || !holding->outlet.anywhere))
            islands->holdings.items[count++] = *holding;
    islands->holdings.count = count;
}

void islands_drop(Islands *islands, const Value *holder)
{
    Holding *listed = find_listed(islands, holder);
    if (listed) {
        listed->holder = NULL;
        compact(islands);
    }
}

size_t islands_next_number(const Islands *islands)
{
    size_t next = 1;
    FOR_EACH_HOLDING(holding, islands)
        if (holding->island >= next)
            next = holding->island + 1;
    return next;
}

static void release_holders(Islands *islands, size_t island)
{
    FOR_EACH_HOLDING(holding, islands)
        if (island && holding->island == island)
            *holding = (Holding){holding->holder, .outlet = ANYWHERE};
}

void islands_publish(Islands *islands, size_t island)
{
    release_holders(islands, island);
    compact(islands);
}

void islands_mark_linked(Islands *islands, size_t island)
{
    FOR_EACH_HOLDING(holding, islands)
        holding->linked |= island && holding->island == island;
}

void islands_add_bridge(Islands *islands, size_t island, Outlet bridge)
{
    FOR_EACH_HOLDING(holding, islands)
        if (island && holding->island == island)
            holding->bridge = outlet_union(holding->bridge, bridge);
}

void islands_merge(Islands *islands, size_t kept, size_t lost)
{
    if (!kept || !lost)
        return;
    Outlet bridge = {0};
    FOR_EACH_HOLDING(holding, islands) {
        if (holding->island == kept || holding->island == lost) {
            holding->island = kept;
            bridge = outlet_union(bridge, holding->bridge);
        }
    }
    islands_add_bridge(islands, kept, bridge);
}

static void absorb(Islands *islands, Holding *kept, Holding *lost)
{
    islands_merge(islands, kept->island, lost->island);
    if (!kept->island) {
        kept->island = lost->island;
        kept->bridge = lost->bridge;
    }
    kept->linked |= lost->linked;
    kept->outlet = outlet_union(kept->outlet, lost->outlet);
    lost->holder = NULL;
}

/* Numbers the islands in the order of their first holders, so that equal states look equal. */
static void renumber(Islands *islands)
{
    size_t base = islands_next_number(islands), next = base;
    FOR_EACH_HOLDING(holding, islands)
        if (holding->island && holding->island < base)
            islands_merge(islands, next++, holding->island);
    FOR_EACH_HOLDING(holding, islands)
        if (holding->island)
            holding->island -= base - 1;
}

void islands_settle(Islands *islands)
{
    Holding *first = islands->holdings.items;
    FOR_EACH_HOLDING(later, islands)
        for (Holding *earlier = first; earlier < later && later->holder; earlier++)
            if (earlier->holder && same_holder(earlier->holder, later->holder))
                absorb(islands, earlier, later);
    compact(islands);
    renumber(islands);
}

bool islands_equal(const Islands *first, const Islands *second)
{
    if (first->reached != second->reached || first->holdings.count != second->holdings.count)
        return false;
    for (size_t i = 0; i < first->holdings.count; i++) {
        const Holding *a = &first->holdings.items[i], *b = &second->holdings.items[i];
        if (a->holder != b->holder || a->island != b->island || a->linked != b->linked ||
            !same_outlet(a->outlet, b->outlet) || !same_outlet(a->bridge, b->bridge))
            return false;
    }
    return true;
}

bool islands_join(Islands *islands, const Islands *other)
{
    if (!other->reached)
        return false;
    if (!islands->reached) {
        *islands = islands_copy(other);
        return true;
    }
    renumber(islands);
    Islands before = islands_copy(islands);
    size_t shift = islands_next_number(islands);
    FOR_EACH_HOLDING(holding, islands)
        if (!find_listed(other, holding->holder))
            holding->outlet = ANYWHERE;
    FOR_EACH_HOLDING(holding, other) {
        Holding shifted = *holding;
        shifted.island += shifted.island ? shift : 0;
        if (!find_listed(&before, holding->holder))
            shifted.outlet = ANYWHERE;
        islands_add(islands, holding->holder, shifted);
    }
    islands_settle(islands);
    return !islands_equal(islands, &before);
}

static bool ends_with(const Value *value, const Op *left)
{
    return value && left && value_is_inside(value, left);
}

static void close_outlets(Holding *holding, const Op *left)
{
    if (ends_with(holding->outlet.value, left))
        holding->outlet = ANYWHERE;
    if (ends_with(holding->bridge.value, left))
        holding->bridge = ANYWHERE;
}

/* A value ends with its region, but memory goes on holding what nothing can name any more. */
void islands_flow(Islands *islands, FlowList flows, const Op *left)
{
    FOR_EACH_HOLDING(holding, islands)
        if (holding->holder->type == TYPE_REFERENCE && ends_with(holding->holder, left))
            release_holders(islands, holding->island);
    compact(islands);

    Holding *moved = NEW_ARRAY(islands->arena, Holding, flows.count);
    for (size_t i = 0; i < flows.count; i++) {
        moved[i] = islands_find(islands, flows.items[i].from);
        close_outlets(&moved[i], left);
    }
    FOR_EACH_HOLDING(holding, islands) {
        close_outlets(holding, left);
        if (ends_with(holding->holder, left))
            holding->holder = NULL;
    }
    for (size_t i = 0; i < flows.count; i++)
        islands_add(islands, flows.items[i].to, moved[i]);
    islands_settle(islands);
}

/* Holders that have no island go first, since to forget them publishes nothing. */
void islands_trim(Islands *islands)
{
    while (islands->holdings.count > HOLDING_LIMIT) {
        Holding *victim = NULL;
        FOR_EACH_HOLDING(holding, islands)
            if (!victim && !holding->island)
                victim = holding;
        if (victim)
            islands_drop(islands, victim->holder);
        else
            islands_publish(islands, islands->holdings.items[0].island);
    }
}
