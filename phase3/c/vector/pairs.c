/* Spread bundles: see analyses/bundles.h. Each lane's two elements move as one, and shuffles part
 * them or join them. They are handled as reals, whatever they are. */
#include "phase3/c/vector/strip.h"

typedef struct {
    Pack lower, upper;
} Halves;

/* The slots `side`, `side + 2` and so on of the two registers, taken in turns. */
static const char *c_unpack(Strip *strip, const char *a, const char *b, unsigned side)
{
    const char *template = side ? "__builtin_shufflevector(@0, @1, ${# % 2 * $L + (# | 1)})"
                                : "__builtin_shufflevector(@0, @1, ${# % 2 * $L + (# & ~1)})";
    return fill_template(strip, template, TYPE_F64, (const char *[]){a, b});
}

static void find_pair_addresses(Strip *strip, const Op *access, unsigned offset,
                                const char **addresses)
{
    find_lane_addresses(strip, access, addresses);
    for (unsigned lane = 0; lane < strip->length && offset; lane++)
        addresses[lane] = c_format(strip->emitter, "(%s - %u)", addresses[lane], offset);
}

/* A register with the pairs of every second slot from `first` on. */
static const char *load_alternate(Strip *strip, const char *const *addresses, unsigned first)
{
    enum { PARAMETER_COUNT = 4 };
    Text list = {.arena = strip->emitter->arena};
    for (unsigned i = 0; i < PARAMETER_COUNT; i++)
        c_add_item(&list, 2 * i < register_slots(strip, TYPE_F64)
                              ? addresses[slot_of(strip, first + 2 * i)]
                              : "0");
    return declare_register(
        strip, TYPE_F64,
        c_primitive(strip->emitter, "load_pairs", TYPE_F64, "%s", text_string(&list)));
}

static Halves load_pairs(Strip *strip, const Op *load, unsigned offset)
{
    Halves halves = {pack_create(strip, TYPE_F64, false), pack_create(strip, TYPE_F64, false)};
    const char *addresses[STRIP_LIMIT] = {0};
    find_pair_addresses(strip, load, offset, addresses);
    unsigned slots = register_slots(strip, TYPE_F64);
    for (unsigned part = 0; part < halves.lower.count; part++) {
        const char *even = load_alternate(strip, addresses, part * slots);
        const char *odd = load_alternate(strip, addresses, part * slots + 1);
        pack_set(strip, halves.lower, part, c_unpack(strip, even, odd, 0));
        pack_set(strip, halves.upper, part, c_unpack(strip, even, odd, 1));
    }
    return halves;
}

/* In the order of the lanes, since their pairs may overlap. */
static void store_pairs(Strip *strip, const Op *store, unsigned offset, Halves halves)
{
    const char *addresses[STRIP_LIMIT] = {0}, *joined[STRIP_LIMIT] = {0};
    find_pair_addresses(strip, store, offset, addresses);
    for (unsigned i = 0; i < 2 * halves.lower.count; i++)
        joined[i] = declare_register(
            strip, TYPE_F64,
            c_unpack(strip, halves.lower.parts[i / 2], halves.upper.parts[i / 2], i % 2));
    unsigned slots = register_slots(strip, TYPE_F64);
    for (unsigned lane = 0; lane < strip->length; lane++) {
        unsigned slot = slot_of(strip, lane), first = slot % slots / 2 * 2;
        const char *source = joined[slot / slots * 2 + slot % 2];
        c_line(strip->emitter, "*(%s *)%s = __builtin_shufflevector(%s, %s, %u, %u);",
               prelude_use(strip->emitter->prelude, "stored_pair", UNTYPED), addresses[lane],
               source, source, first, first + 1);
    }
}

static Pack as_loaded(Strip *strip, const Op *load, Pack pack)
{
    return pack_cast(strip, pack, slot_type(op_result(load, 0)->type));
}

static bool comes_after(const Op *op, const Op *earlier)
{
    while (earlier && earlier != op)
        earlier = earlier->next;
    return earlier != NULL;
}

/* The earlier load leaves its partner's elements behind, for one use. */
Pack load_spread(Strip *strip, const Op *load, const Bundle *bundle)
{
    const Pack *known = map_get(&strip->preloaded, load);
    if (known) {
        strip_remember(strip, &strip->preloaded, load, NULL);
        return as_loaded(strip, load, *known);
    }
    Halves *halves = NEW(strip->emitter->arena, Halves);
    *halves = load_pairs(strip, load, bundle->offset * PAIRED_BYTES);
    const Op *partner = bundle->members[1 - bundle->offset];
    if (comes_after(partner, load))
        strip_remember(strip, &strip->preloaded, partner,
                       bundle->offset ? &halves->lower : &halves->upper);
    return as_loaded(strip, load, bundle->offset ? halves->upper : halves->lower);
}

static Pack stored_by(Strip *strip, const Op *store)
{
    return pack_cast(strip, pack_of(strip, op_operand(store, 1)), TYPE_F64);
}

void store_spread(Strip *strip, const Op *store, const Bundle *bundle)
{
    strip->sources = (Map){0};
    Pack lower = stored_by(strip, bundle->members[0]), upper = stored_by(strip, bundle->members[1]);
    store_pairs(strip, store, bundle->offset * PAIRED_BYTES, (Halves){lower, upper});
}

static bool is_row_load(const Strip *strip, const Op *op)
{
    return reads_along_row(strip->lanes, strip_machine(strip), op);
}

bool reads_rows_in_pairs(const Strip *strip, const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (is_row_load(strip, op))
            return !strip->active && strip->length >= register_slots(strip, TYPE_F64);
    return false;
}

static Pack load_along_row(Strip *strip, const Op *load, Map *read_ahead)
{
    Halves *halves = map_get(read_ahead, load);
    if (halves)
        return as_loaded(strip, load, halves->upper);
    strip->mask = NULL;
    halves = NEW(strip->emitter->arena, Halves);
    *halves = load_pairs(strip, load, 0);
    map_put(strip->emitter->arena, read_ahead, load, halves);
    return as_loaded(strip, load, halves->lower);
}

void emit_row_ops(Strip *strip, const Op *loop, Map *read_ahead)
{
    const Region *body = loop_body(loop);
    for (const Op *op = body->first; op != body->last; op = op->next) {
        if (is_row_load(strip, op))
            define_pack(strip, op_result(op, 0), load_along_row(strip, op, read_ahead));
        else
            emit_strip_op(strip, op);
    }
}
