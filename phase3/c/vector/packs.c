/* Packs: values that are split over registers, and what can be done to them whatever they mean. */
#include "phase3/c/vector/strip.h"

enum { OPERAND_LIMIT = 3 };

void strip_remember(Strip *strip, Map *map, const void *key, const void *value)
{
    Change change = {map, key, map_get(map, key)};
    LIST_PUSH(strip->emitter->arena, &strip->changes, change);
    map_put(strip->emitter->arena, map, key, value);
}

void remember_pack(Strip *strip, Map *map, const void *key, Pack pack)
{
    Pack *kept = NEW(strip->emitter->arena, Pack);
    *kept = pack;
    strip_remember(strip, map, key, kept);
}

size_t strip_mark(const Strip *strip)
{
    return strip->changes.count;
}

void strip_forget(Strip *strip, size_t mark)
{
    while (strip->changes.count > mark) {
        Change change = LIST_POP(&strip->changes);
        map_put(strip->emitter->arena, change.map, change.key, change.old);
    }
}

Type integer_like(Type type)
{
    return integer_of_size(c_type_size(type));
}

Type slot_type(Type type)
{
    return type_is_real(type) ? type : integer_like(type);
}

unsigned register_slots(const Strip *strip, Type type)
{
    return machine_lanes(strip_machine(strip), c_type_size(type));
}

unsigned used_slots(const Strip *strip, Type type)
{
    unsigned slots = register_slots(strip, type);
    return strip->length < slots ? strip->length : slots;
}

Pack pack_create(const Strip *strip, Type type, bool is_mask)
{
    unsigned count = strip->length / used_slots(strip, type);
    return (Pack){is_mask ? integer_like(type) : type, is_mask, count,
                  NEW_ARRAY(strip->emitter->arena, const char *, count)};
}

const char *declare_register(Strip *strip, Type type, const char *expression)
{
    Emitter *emitter = strip->emitter;
    return c_declare(emitter, prelude_use(emitter->prelude, "v", type), "v", expression);
}

void pack_set(Strip *strip, Pack pack, unsigned part, const char *expression)
{
    const char *letter = pack.is_mask ? "m" : "v";
    const char *type = prelude_use(strip->emitter->prelude, letter, pack.type);
    pack.parts[part] = c_declare(strip->emitter, type, letter, expression);
}

const char *fill_template(Strip *strip, const char *template, Type type,
                          const char *const *operands)
{
    Text text = {.arena = strip->emitter->arena};
    for (const char *next = prelude_expand(strip->emitter->prelude, template, type); *next;
         next++) {
        if (*next == '@')
            text_add(&text, operands[*++next - '0']);
        else
            text_add_char(&text, *next);
    }
    return text_string(&text);
}

static Pack map_parts(Strip *strip, const char *template, const Pack *operands, size_t count,
                      bool is_mask)
{
    Type type = operands[count - 1].type;
    Pack result = pack_create(strip, type, is_mask);
    for (unsigned part = 0; part < result.count; part++) {
        const char *texts[OPERAND_LIMIT];
        for (size_t i = 0; i < count; i++)
            texts[i] = operands[i].parts[part];
        pack_set(strip, result, part, fill_template(strip, template, type, texts));
    }
    return result;
}

Pack pack_apply(Strip *strip, const char *template, const Pack *operands, size_t count)
{
    return map_parts(strip, template, operands, count, operands[count - 1].is_mask);
}

Pack pack_test(Strip *strip, const char *template, const Pack *operands, size_t count)
{
    return map_parts(strip, template, operands, count, true);
}

Pack pack_copy(Strip *strip, Pack pack)
{
    return pack_apply(strip, "@0", &pack, 1);
}

void pack_assign(Strip *strip, Pack variables, Pack values)
{
    for (unsigned part = 0; part < variables.count; part++)
        c_line(strip->emitter, "%s = %s;", variables.parts[part], values.parts[part]);
}

Pack pack_repeated(Strip *strip, Type type, bool is_mask, const char *part)
{
    Pack pack = pack_create(strip, type, is_mask);
    pack_set(strip, pack, 0, part);
    for (unsigned i = 1; i < pack.count; i++)
        pack.parts[i] = pack.parts[0];
    return pack;
}

Pack pack_splat(Strip *strip, Type type, const char *scalar)
{
    Emitter *emitter = strip->emitter;
    return pack_repeated(strip, type, false,
                         c_primitive(emitter, "splat", type, "%s", c_bare(emitter, scalar)));
}

Pack pack_zeroed(Strip *strip, Type type)
{
    return pack_copy(strip, pack_splat(strip, type, "0"));
}

Pack pack_from_slots(Strip *strip, Type type, const char *const *slots)
{
    Emitter *emitter = strip->emitter;
    Pack pack = pack_create(strip, type, false);
    for (unsigned part = 0; part < pack.count; part++) {
        Text list = {.arena = emitter->arena};
        for (unsigned i = 0; i < used_slots(strip, type); i++)
            c_add_item(&list, *slots++);
        pack_set(strip, pack, part, c_format(emitter, "{%s}", text_string(&list)));
    }
    return pack;
}

Pack pack_cast(Strip *strip, Pack pack, Type type)
{
    if (pack.type == type)
        return pack;
    Pack result = pack_create(strip, type, false);
    for (unsigned part = 0; part < pack.count; part++)
        result.parts[part] = fill_template(strip, "(($V)@0)", type, &pack.parts[part]);
    return result;
}

Pack pack_select(Strip *strip, Pack mask, Pack if_true, Pack if_false)
{
    Pack fitting = mask_resized(strip, mask, if_true.type);
    return pack_apply(strip,
                      if_true.is_mask ? "(@0 & @1) | (~@0 & @2)" : "vpc_select_$T(@0, @1, @2)",
                      PACKS(fitting, if_true, if_false));
}

Pack pack_kept(Strip *strip, Pack mask, Pack if_true)
{
    return pack_apply(strip, "vpc_keep_$T(@0, @1)", PACKS(mask, if_true));
}

const char *pack_slot(Strip *strip, Pack pack, unsigned slot)
{
    unsigned used = used_slots(strip, pack.type);
    return c_format(strip->emitter, "%s[%u]", pack.parts[slot / used], slot % used);
}

const char *c_shuffle(Strip *strip, Type type, const char *low, const char *high, int first,
                      int step)
{
    Text list = {.arena = strip->emitter->arena};
    int slots = (int)register_slots(strip, type);
    for (int slot = 0; slot < slots; slot++) {
        int source = first + slot * step;
        text_format(&list, ", %d", source < 0 ? slot : source);
    }
    return c_format(strip->emitter, "__builtin_shufflevector(%s, %s%s)", low, high,
                    text_string(&list));
}

Pack pack_reversed(Strip *strip, Pack pack)
{
    Pack result = pack_create(strip, pack.type, false);
    int last = (int)used_slots(strip, pack.type) - 1;
    for (unsigned part = 0; part < pack.count; part++) {
        const char *source = pack.parts[pack.count - 1 - part];
        pack_set(strip, result, part, c_shuffle(strip, pack.type, source, source, last, -1));
    }
    return result;
}

Pack pack_widened(Strip *strip, Pack pack, Type type, const char *widen)
{
    static const char *const halves[2][2] = {{"vpc_low_$T(@0)", "vpc_high_$T(@0)"},
                                             {"vpc_mask_low_$T(@0)", "vpc_mask_high_$T(@0)"}};
    Pack result = pack_create(strip, type, pack.is_mask);
    for (unsigned part = 0; part < result.count; part++) {
        const char *half =
            fill_template(strip, halves[pack.is_mask][part % 2], pack.type, &pack.parts[part / 2]);
        pack_set(strip, result, part, fill_template(strip, widen, pack.type, &half));
    }
    return result;
}

Pack pack_narrowed(Strip *strip, Pack pack, Type type, const char *narrow)
{
    Pack result = pack_create(strip, type, pack.is_mask);
    for (size_t part = 0; part < result.count; part++) {
        const char *pair[] = {pack.parts[2 * part], pack.parts[2 * part + (pack.count > 1)]};
        pack_set(strip, result, (unsigned)part, fill_template(strip, narrow, type, pair));
    }
    return result;
}

Pack pack_resized(Strip *strip, Pack pack, Type type, const char *widen)
{
    while (pack.type < type)
        pack = pack_widened(strip, pack, pack.type + 1, widen);
    while (pack.type > type)
        pack = pack_narrowed(strip, pack, pack.type - 1, "vpc_narrow_$T(@0, @1)");
    return pack;
}

Pack mask_resized(Strip *strip, Pack mask, Type type)
{
    while (c_type_size(mask.type) < c_type_size(type))
        mask = pack_widened(strip, mask, mask.type + 1, "@0");
    while (c_type_size(mask.type) > c_type_size(type))
        mask = pack_narrowed(strip, mask, mask.type - 1, "vpc_mask_narrow_$T(@0, @1)");
    return mask;
}

Pack mask_as_integers(Strip *strip, Pack mask)
{
    return pack_kept(strip, mask, pack_splat(strip, mask.type, "1"));
}

const char *mask_bits(Strip *strip, Pack mask)
{
    Emitter *emitter = strip->emitter;
    unsigned used = used_slots(strip, mask.type);
    Text bits = {.arena = emitter->arena};
    for (unsigned part = 0; part < mask.count; part++) {
        const char *own = c_primitive(emitter, "mask_bits", mask.type, "%s", mask.parts[part]);
        if (part == 0)
            text_add(&bits, own);
        else
            text_format(&bits, " | %s << %u", own, part * used);
    }
    if (used < register_slots(strip, mask.type))
        text_format(&bits, " & %#lx", (1UL << used) - 1);
    return c_declare(emitter, "uint64_t", "bits", text_string(&bits));
}

/* The registers are merged first, so that only one is turned into bits. */
const char *c_any(Strip *strip, Pack mask)
{
    if (mask.count == 1)
        return mask_bits(strip, mask);
    Text merged = {.arena = strip->emitter->arena};
    for (unsigned part = 0; part < mask.count; part++)
        text_format(&merged, "%s%s", part > 0 ? " | " : "", mask.parts[part]);
    return c_primitive(strip->emitter, "mask_bits", mask.type, "%s", text_string(&merged));
}

const char *pack_spilled(Strip *strip, Pack pack)
{
    Emitter *emitter = strip->emitter;
    Text parts = {.arena = emitter->arena};
    for (unsigned part = 0; part < pack.count; part++)
        c_add_item(&parts, pack.parts[part]);
    const char *name = c_temporary(emitter, "spilled");
    c_line(emitter, "union { %s parts[%u]; %s slots[%u]; } %s = {{%s}};",
           prelude_use(emitter->prelude, "v", pack.type), pack.count, c_type(pack.type),
           strip->length, name, text_string(&parts));
    return c_format(emitter, "%s.slots", name);
}
