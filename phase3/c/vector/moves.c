/* Moves packs to and from consecutive elements in memory, in the order of their slots. */
#include "phase3/c/vector/strip.h"

const char *part_address(Strip *strip, const char *address, Type type, unsigned part)
{
    unsigned offset = part * register_slots(strip, type) * c_type_size(type);
    return offset ? c_format(strip->emitter, "%s + %u", address, offset) : address;
}

static const char *c_load(Strip *strip, Type type, const char *address, unsigned slots)
{
    if (slots == register_slots(strip, type))
        return c_primitive(strip->emitter, "load", type, "%s", address);
    const char *low = c_primitive(strip->emitter, "load_low", TYPE_I64, "%s, %u", address,
                                  slots * c_type_size(type));
    return fill_template(strip, "($V)@0", type, &low);
}

static void store_part(Strip *strip, Type type, const char *address, const char *part,
                       unsigned slots)
{
    Emitter *emitter = strip->emitter;
    c_line(emitter, "%s;",
           slots == register_slots(strip, type)
               ? c_primitive(emitter, "store", type, "%s, %s", address, part)
               : c_primitive(emitter, "store_low", TYPE_I64, "%s, (vpc_v_i64)%s, %u", address, part,
                             slots * c_type_size(type)));
}

Pack load_whole(Strip *strip, Type type, const char *address)
{
    Pack pack = pack_create(strip, type, false);
    for (unsigned part = 0; part < pack.count; part++)
        pack_set(
            strip, pack, part,
            c_load(strip, type, part_address(strip, address, type, part), used_slots(strip, type)));
    return pack;
}

void store_whole(Strip *strip, const char *address, Pack pack)
{
    for (unsigned part = 0; part < pack.count; part++)
        store_part(strip, pack.type, part_address(strip, address, pack.type, part),
                   pack.parts[part], used_slots(strip, pack.type));
}

void store_first(Strip *strip, const char *address, Pack pack, const char *count)
{
    c_line(strip->emitter, "%s;",
           c_primitive(strip->emitter, "store_first", pack.type, "%s, %s, %s", address,
                       pack.parts[0], count));
}

/* The bits of one register. */
static const char *part_bits(Strip *strip, const char *bits, Type type, unsigned part)
{
    unsigned used = used_slots(strip, type);
    if (used == strip->length)
        return bits;
    return c_format(strip->emitter, "%s >> %u & %#lx", bits, part * used, (1UL << used) - 1);
}

/* Where the element of this slot lies, after those of the true slots before it. */
static const char *packed_address(Strip *strip, const char *address, const char *bits, Type type,
                                  unsigned slot)
{
    if (slot == 0)
        return address;
    return c_format(strip->emitter, "%s + __builtin_popcountll(%s << %u) * %uL", address, bits,
                    STRIP_LIMIT - slot, c_type_size(type));
}

Pack load_expanding(Strip *strip, Type type, const char *address, const char *bits)
{
    Pack pack = pack_create(strip, integer_like(type), false);
    for (unsigned part = 0; part < pack.count; part++)
        pack_set(
            strip, pack, part,
            c_primitive(strip->emitter, "load_packed", pack.type, "%s, %s",
                        packed_address(strip, address, bits, type, part * used_slots(strip, type)),
                        part_bits(strip, bits, type, part)));
    return pack_cast(strip, pack, type);
}

void store_compressing(Strip *strip, const char *address, Pack pack, const char *bits)
{
    Type type = integer_like(pack.type);
    Pack integers = pack_cast(strip, pack, type);
    for (unsigned part = 0; part < pack.count; part++)
        c_line(
            strip->emitter, "%s;",
            c_primitive(strip->emitter, "store_packed", type, "%s, %s, %s",
                        packed_address(strip, address, bits, type, part * used_slots(strip, type)),
                        integers.parts[part], part_bits(strip, bits, type, part)));
}

/* Saving the elements first, and once for the strip, keeps that load clear of recent stores, unless
 * few slots are true. */
void store_compressing_exactly(Strip *strip, const char *address, Pack pack, const char *bits)
{
    enum { GROUP_SLOTS = 8 };
    Emitter *emitter = strip->emitter;
    Type type = integer_like(pack.type);
    unsigned overrun = type < TYPE_I32 ? GROUP_SLOTS : register_slots(strip, type);
    const char *end = c_declare(emitter, c_type(TYPE_REFERENCE), "p",
                                packed_address(strip, address, bits, type, strip->length));
    const char *saved = c_declare(emitter, prelude_use(emitter->prelude, "v", type), "saved",
                                  c_load(strip, type, end, overrun));
    store_compressing(strip, address, pack, bits);
    store_part(strip, type, end, saved, overrun);
}
