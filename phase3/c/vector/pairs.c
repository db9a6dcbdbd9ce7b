/* Pairs of strided or list accesses: see analyses/neighbours.h.
 *
 * Each lane's two elements move as one, and shuffles part them or join them. If the pairs of all
 * lanes follow each other, as in an array of complex numbers, whole registers move instead. The
 * elements are handled as reals, whatever they are.
 */
#include "phase3/c/vector/strip.h"

typedef struct {
    Pack lower, upper;
} Halves;

static bool can_move_pairs(const Strip *strip)
{
    return strip->neighbours && !strip->mask && strip->length >= register_slots(strip, TYPE_F64);
}

static const char *declare_register(Strip *strip, const char *expression)
{
    Emitter *emitter = strip->emitter;
    return c_declare(emitter, prelude_use(emitter->prelude, "v", TYPE_F64), "v", expression);
}

/* The slots `side`, `side + 2` and so on of the two registers, taken in turns. */
static const char *c_unpack(Strip *strip, const char *a, const char *b, unsigned side)
{
    const char *template = side ? "__builtin_shufflevector(@0, @1, ${# % 2 * $L + (# | 1)})"
                                : "__builtin_shufflevector(@0, @1, ${# % 2 * $L + (# & ~1)})";
    return fill_template(strip, template, TYPE_F64, (const char *[]){a, b});
}

/* The lower or the upper halves of the two registers, taken in turns. */
static const char *c_interleave(Strip *strip, const char *a, const char *b, unsigned side)
{
    const char *template = side ? "__builtin_shufflevector(@0, @1, ${# % 2 * $L + ($L + #) / 2})"
                                : "__builtin_shufflevector(@0, @1, ${# % 2 * $L + # / 2})";
    return fill_template(strip, template, TYPE_F64, (const char *[]){a, b});
}

static bool descends(const Strip *strip, const Op *access)
{
    return lane_form(strip->lanes, op_operand(access, 0)).stride < 0;
}

/* Between the order of the slots and that of dense pairs in memory. */
static Halves in_other_order(Strip *strip, const Op *access, Halves halves)
{
    if (descends(strip, access) != strip->is_mirrored) {
        halves.lower = pack_reversed(strip, halves.lower);
        halves.upper = pack_reversed(strip, halves.upper);
    }
    return halves;
}

/* Where the lowest pair begins. The access lies `offset` bytes into its own. */
static const char *dense_address(Strip *strip, const Op *access, unsigned offset)
{
    Lane lowest = {.number = descends(strip, access) ? strip->length - 1 : 0};
    const char *address = c_lane(strip, op_operand(access, 0), lowest);
    return c_declare(strip->emitter, c_type(TYPE_REFERENCE), "p",
                     c_format(strip->emitter, "%s - %u", address, offset));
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
        strip, c_primitive(strip->emitter, "load_pairs", TYPE_F64, "%s", text_string(&list)));
}

static Halves load_dense(Strip *strip, const Op *load, unsigned offset)
{
    Halves halves = {pack_create(strip, TYPE_F64, false), pack_create(strip, TYPE_F64, false)};
    const char *address = dense_address(strip, load, offset);
    for (unsigned part = 0; part < halves.lower.count; part++) {
        const char *both[2];
        for (unsigned side = 0; side < 2; side++)
            both[side] = declare_register(
                strip, c_primitive(strip->emitter, "load", TYPE_F64, "%s",
                                   part_address(strip, address, TYPE_F64, 2 * part + side)));
        pack_set(strip, halves.lower, part, c_shuffle(strip, TYPE_F64, both[0], both[1], 0, 2));
        pack_set(strip, halves.upper, part, c_shuffle(strip, TYPE_F64, both[0], both[1], 1, 2));
    }
    return in_other_order(strip, load, halves);
}

static Halves load_pairs(Strip *strip, const Op *load, unsigned offset)
{
    if (is_in_dense_pair(strip->neighbours, load))
        return load_dense(strip, load, offset);
    Halves halves = {pack_create(strip, TYPE_F64, false), pack_create(strip, TYPE_F64, false)};
    const char *addresses[STRIP_LIMIT] = {0};
    find_pair_addresses(strip, load, offset, addresses);
    unsigned slots = register_slots(strip, TYPE_F64);
    for (unsigned part = 0; part < halves.lower.count; part++) {
        const char *even = load_alternate(strip, addresses, part * slots);
        const char *odd =
            load_alternate(strip, addresses, part * slots + 1);
        pack_set(strip, halves.lower, part, c_unpack(strip, even, odd, 0));
        pack_set(strip, halves.upper, part, c_unpack(strip, even, odd, 1));
    }
    return halves;
}

static void store_dense(Strip *strip, const Op *store, unsigned offset, Halves halves)
{
    halves = in_other_order(strip, store, halves);
    const char *address = dense_address(strip, store, offset);
    for (unsigned i = 0; i < 2 * halves.lower.count; i++)
        c_line(strip->emitter, "%s;",
               c_primitive(strip->emitter, "store", TYPE_F64, "%s, %s",
                           part_address(strip, address, TYPE_F64, i),
                           c_interleave(strip, halves.lower.parts[i / 2], halves.upper.parts[i / 2],
                                        i % 2)));
}

/* In the order of the lanes, since their pairs may overlap. */
static void store_pairs(Strip *strip, const Op *store, unsigned offset, Halves halves)
{
    const char *addresses[STRIP_LIMIT] = {0}, *joined[STRIP_LIMIT] = {0};
    find_pair_addresses(strip, store, offset, addresses);
    for (unsigned i = 0; i < 2 * halves.lower.count; i++)
        joined[i] = declare_register(
            strip, c_unpack(strip, halves.lower.parts[i / 2], halves.upper.parts[i / 2], i % 2));
    unsigned slots = register_slots(strip, TYPE_F64);
    for (unsigned lane = 0; lane < strip->length; lane++) {
        unsigned slot = slot_of(strip, lane), first = slot % slots / 2 * 2;
        const char *source = joined[slot / slots * 2 + slot % 2];
        c_line(strip->emitter, "*(%s *)%s = __builtin_shufflevector(%s, %s, %u, %u);", prelude_use(strip->emitter->prelude, "stored_pair", UNTYPED), addresses[lane], source,
               source, first, first + 1);
    }
}

static void define_loaded(Strip *strip, const Op *load, Pack pack)
{
    const Value *result = op_result(load, 0);
    define_pack(strip, result, pack_cast(strip, pack, slot_type(result->type)));
}

static Pack stored_by(Strip *strip, const Op *store)
{
    return pack_cast(strip, pack_of(strip, op_operand(store, 1)), TYPE_F64);
}

static const Op *upper_of(const AccessPair *pair)
{
    return pair->lower == pair->first ? pair->second : pair->first;
}

bool emit_paired_load(Strip *strip, const Op *load)
{
    const AccessPair *pair = can_move_pairs(strip) ? access_pair(strip->neighbours, load) : NULL;
    if (pair && load == pair->first) {
        Halves halves = load_pairs(strip, load, load == pair->lower ? 0 : PAIRED_BYTES);
        define_loaded(strip, pair->lower, halves.lower);
        define_loaded(strip, upper_of(pair), halves.upper);
    }
    return pair != NULL;
}

bool emit_paired_store(Strip *strip, const Op *store)
{
    const AccessPair *pair = can_move_pairs(strip) ? access_pair(strip->neighbours, store) : NULL;
    if (pair && store == pair->second) {
        strip->sources = (Map){0};
        Halves halves = {stored_by(strip, pair->lower), {0}};
        halves.upper = stored_by(strip, upper_of(pair));
        unsigned offset = store == pair->lower ? 0 : PAIRED_BYTES;
        (is_in_dense_pair(strip->neighbours, store) ? store_dense : store_pairs)(strip, store, offset, halves);
    }
    return pair != NULL;
}

/* ---- Two iterations of a loop along rows ---- */

bool reads_rows_in_pairs(Strip *strip, const Op *loop)
{
    strip->mask = strip->active;
    FOR_EACH_OP(op, loop_body(loop))
        if (can_move_pairs(strip) && reads_along_row(strip->neighbours, op))
            return true;
    return false;
}

void emit_row_ops(Strip *strip, const Op *loop, Map *read_ahead)
{
    const Region *body = loop_body(loop);
    for (const Op *op = body->first; op != body->last; op = op->next) {
        if (!reads_along_row(strip->neighbours, op)) {
            emit_strip_op(strip, op);
            continue;
        }
        Halves *halves = map_get(read_ahead, op);
        if (halves) {
            define_loaded(strip, op, halves->upper);
            continue;
        }
        strip->mask = NULL;
        halves = NEW(strip->emitter->arena, Halves);
        *halves = load_pairs(strip, op, 0);
        map_put(strip->emitter->arena, read_ahead, op, halves);
        define_loaded(strip, op, halves->lower);
    }
}
