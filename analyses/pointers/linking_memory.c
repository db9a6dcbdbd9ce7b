/* What loads, stores and copies do to islands, and whether a new link keeps the linkage. */
#include "analyses/alias.h"
#include "analyses/pointers/linking.h"
#include "ir/reference.h"

typedef enum {
    CELL_PLAIN,
    CELL_LINK,   /* if it is a parameter, it may also be a variable */
    CELL_HIDDEN, /* in a variant, say: plain bytes may replace it */
    CELL_UNKNOWN
} CellKind;

static void weaken(Prover *prover, Linkage linkage)
{
    if (linkage < prover->linkage)
        prover->linkage = linkage;
}

bool is_link_family(const Prover *prover, Storage *cell)
{
    for (size_t i = 0; i < prover->links->count; i++)
        if (prover->links->items[i] == storage_family(cell))
            return true;
    return false;
}

static CellKind cell_kind(Prover *prover, const Value *place)
{
    Storage *cell = place_storage(prover->facts, place);
    bool in_variable = reference_root(place)->kind == VALUE_VARIABLE;
    if (!cell)
        return in_variable ? CELL_HIDDEN : CELL_UNKNOWN;
    if (!known_family(prover->facts, cell))
        return CELL_HIDDEN;
    return !in_variable && is_link_family(prover, cell) ? CELL_LINK : CELL_PLAIN;
}

void publish_container(Prover *prover, Islands *islands, const Value *place)
{
    if (block_pointer(place) && shape_holds_pointer(prover->facts, place->shape))
        islands_publish(islands, islands_find(islands, block_pointer(place)).island);
}

/* Where the block that holds a link lies: certainly in an island, or else on the mainland. A block
 * that is passed by reference has been published. */
static Holding locate_container(Islands *islands, const Value *link)
{
    if (!block_pointer(link))
        return (Holding){0};
    Holding holding = islands_find(islands, block_pointer(link));
    if (!outlet_is_open(holding.outlet))
        return holding;
    islands_publish(islands, holding.island);
    return (Holding){0};
}

static bool may_be_part_of(Prover *prover, const Value *holder, const Value *place)
{
    return holder->type == TYPE_REFERENCE && may_overlap(prover->analyses, holder, place);
}

/* The pointers in the place go where they cannot be followed, but for that of `spared`. */
static void publish_contents(Prover *prover, Islands *islands, const Value *place,
                             const Value *spared)
{
    for (size_t i = 0; i < islands->holdings.count;) {
        Holding holding = islands->holdings.items[i++];
        if (holding.island && !(spared && same_holder(holding.holder, spared)) &&
            may_be_part_of(prover, holding.holder, place)) {
            islands_publish(islands, holding.island);
            i = 0;
        }
    }
}

/* Whatever overlaps the place may now point to the mainland. */
static void overwrite(Prover *prover, Islands *islands, const Value *place)
{
    for (size_t i = 0; i < islands->holdings.count; i++)
        if (may_be_part_of(prover, islands->holdings.items[i].holder, place))
            islands->holdings.items[i].outlet = ANYWHERE;
}

void follow_load(Prover *prover, Islands *islands, const Op *load)
{
    const Value *place = op_operand(load, 0);
    publish_contents(prover, islands, place, place);
    Holding holding = islands_find(islands, place);
    CellKind kind = cell_kind(prover, place);
    if (kind == CELL_UNKNOWN)
        publish_container(prover, islands, place);
    if (kind == CELL_LINK) {
        holding = locate_container(islands, place);
        holding.linked = true;
        holding.outlet = holding.island ? holding.bridge : ANYWHERE;
    }
    if (holding.island || !holding.outlet.anywhere)
        islands_add(islands, op_result(load, 0), holding);
}

static const Value *source_of(const Value *pointer)
{
    const Op *load = pointer ? value_made_by(pointer, OP_LOAD) : NULL;
    return load ? op_operand(load, 0) : NULL;
}

static bool was_in_link(const Value *pointer, const Value *link)
{
    return source_of(pointer) && same_place(source_of(pointer), link);
}

/* Whether the pointer was found by following this link, and then maybe others. */
static bool lies_below(Prover *prover, const Value *pointer, const Value *link)
{
    for (; !was_in_link(pointer, link); pointer = block_pointer(source_of(pointer)))
        if (!source_of(pointer) || cell_kind(prover, source_of(pointer)) != CELL_LINK)
            return false;
    return true;
}

static bool leads_only_below(Prover *prover, Outlet outlet, const Value *link)
{
    return !outlet_is_open(outlet) || lies_below(prover, outlet.value, link);
}

static void make_link(Prover *prover, Islands *islands, const Value *link, const Value *pointer)
{
    if (lies_below(prover, pointer, link)) {
        weaken(prover, was_in_link(pointer, link) ? LINKAGE_TREE : LINKAGE_ACYCLIC);
        return;
    }

    /* The middle of an island is best seen as mainland, in case this is an insertion. */
    if (islands_find(islands, pointer).linked)
        islands_publish(islands, islands_find(islands, pointer).island);
    Holding from = locate_container(islands, link), to = islands_find(islands, pointer);
    if (outlet_is_open(to.outlet) && !was_in_link(to.outlet.value, link))
        weaken(prover, LINKAGE_ACYCLIC);

    if (from.island) {
        if (from.island == to.island)
            weaken(prover, LINKAGE_UNKNOWN);
        islands_mark_linked(islands, to.island);
        islands_merge(islands, from.island, to.island);
        islands_add_bridge(islands, from.island, to.outlet);
    } else {
        if (!leads_only_below(prover, to.outlet, link) ||
            !leads_only_below(prover, to.bridge, link))
            weaken(prover, LINKAGE_UNKNOWN);
        islands_publish(islands, to.island);
    }
}

void follow_store(Prover *prover, Islands *islands, const Op *store)
{
    const Value *place = op_operand(store, 0), *pointer = op_operand(store, 1);
    CellKind kind = cell_kind(prover, place);
    overwrite(prover, islands, place);
    if (kind == CELL_LINK) {
        make_link(prover, islands, place, pointer);
    } else if (kind == CELL_PLAIN && !op_mask(store)) {
        Holding holding = islands_find(islands, pointer);
        islands_drop(islands, place);
        islands_add(islands, place, holding);
    } else {
        islands_publish(islands, islands_find(islands, pointer).island);
        if (kind == CELL_UNKNOWN && pointer->kind != VALUE_CONSTANT)
            weaken(prover, LINKAGE_UNKNOWN);
    }
}

void follow_opaque_read(Prover *prover, Islands *islands, const Value *place)
{
    if (shape_holds_pointer(prover->facts, place->shape)) {
        publish_contents(prover, islands, place, NULL);
        publish_container(prover, islands, place);
    }
}

/* The storage graph has a node for each pointer of a place that is written whole. */
static bool holds_link(Prover *prover, Storage *node)
{
    node = storage_leader(node);
    if (is_link_family(prover, node) || --prover->budget < 0)
        return true;
    for (size_t i = 0; node != prover->facts->graph.unknown && i < node->edges.count; i++)
        if (node->edges.items[i].field && holds_link(prover, node->edges.items[i].to))
            return true;
    return false;
}

void follow_opaque_write(Prover *prover, Islands *islands, const Value *place)
{
    if (!shape_holds_pointer(prover->facts, place->shape))
        return;
    overwrite(prover, islands, place);
    Storage *node = place_storage(prover->facts, place);
    if (reference_root(place)->kind != VALUE_VARIABLE && (!node || holds_link(prover, node)))
        weaken(prover, LINKAGE_UNKNOWN);
}
