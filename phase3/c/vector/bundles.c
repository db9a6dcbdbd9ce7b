/* Loads and stores with a short stride, as whole registers and shuffles. See analyses/bundles.h.
 *
 * Each load of a bundle reads the same registers, which the C compiler then shares. They reach from
 * the first element that is wanted to the last, so the last two may overlap.
 */
#include "phase3/c/vector/strip.h"

typedef struct {
    unsigned source, slot;
} Pick;

/* A register that has in each slot what its pick names. Each source is shuffled in by itself. */
static const char *picked(Strip *strip, Type type, const char *const *sources, unsigned count,
                          const Pick *picks)
{
    Emitter *emitter = strip->emitter;
    unsigned slots = register_slots(strip, type);
    const char *result = sources[0];
    for (unsigned source = 1; source < count; source++) {
        Text list = {.arena = emitter->arena};
        for (unsigned slot = 0; slot < slots; slot++) {
            Pick pick = picks[slot];
            unsigned kept = source == 1 && pick.source == 0 ? pick.slot : slot;
            text_format(&list, ", %u", pick.source == source ? slots + pick.slot : kept);
        }
        result = declare_register(strip, type,
                                  c_format(emitter, "__builtin_shufflevector(%s, %s%s)", result,
                                           sources[source], text_string(&list)));
    }
    return result;
}

static Bundle usable_bundle(const Strip *strip, const Op *access)
{
    Bundle bundle = find_bundle(strip->lanes, strip_machine(strip), access);
    bool is_usable =
        bundle.pitch && !strip->mask && (bundle.is_spread || !strip->is_mirrored) &&
        strip->length >= register_slots(strip, slot_type(op_operand(access, 0)->shape->type));
    return is_usable ? bundle : (Bundle){0};
}

/* Of the element that lies so many after the bundle's first. */
static const char *bundle_address(Strip *strip, const Op *access, const Bundle *bundle,
                                  unsigned element)
{
    const Value *place = op_operand(access, 0);
    int bytes = ((int)element - (int)bundle->offset) * (int)c_type_size(place->shape->type);
    return c_format(strip->emitter, "%s + %d", c_value(strip->emitter, place), bytes);
}

static const char *load_part(Strip *strip, const Op *load, const Bundle *bundle, unsigned part)
{
    Type type = op_result(load, 0)->type;
    unsigned slots = register_slots(strip, type), pitch = bundle->pitch;
    unsigned overlap = pitch - bundle->width;
    const char *sources[PITCH_LIMIT];
    for (unsigned i = 0; i < pitch; i++) {
        unsigned first = (part * pitch + i) * slots - (i + 1 == pitch ? overlap : 0);
        sources[i] = c_primitive(strip->emitter, "load", type, "%s",
                                 bundle_address(strip, load, bundle, first));
    }
    Pick picks[STRIP_LIMIT] = {0};
    for (unsigned slot = 0; slot < slots; slot++) {
        unsigned element = slot * pitch + bundle->offset, source = element / slots;
        picks[slot] = (Pick){source, element % slots + (source + 1 == pitch ? overlap : 0)};
    }
    return picked(strip, type, sources, pitch, picks);
}

bool load_bundled(Strip *strip, const Op *load, Pack *result)
{
    Bundle bundle = usable_bundle(strip, load);
    if (!bundle.pitch)
        return false;
    if (bundle.is_spread) {
        *result = load_spread(strip, load, &bundle);
        return true;
    }
    *result = pack_create(strip, op_result(load, 0)->type, false);
    for (unsigned part = 0; part < result->count; part++)
        result->parts[part] = load_part(strip, load, &bundle, part);
    return true;
}

static void store_part(Strip *strip, const Op *store, const Bundle *bundle, unsigned part)
{
    Type type = op_operand(store, 1)->type;
    unsigned slots = register_slots(strip, type), pitch = bundle->pitch;
    const char *sources[PITCH_LIMIT];
    for (unsigned i = 0; i < pitch; i++)
        sources[i] = pack_of(strip, op_operand(bundle->members[i], 1)).parts[part];
    for (unsigned i = 0; i < pitch; i++) {
        Pick picks[STRIP_LIMIT] = {0};
        for (unsigned slot = 0; slot < slots; slot++)
            picks[slot] = (Pick){(i * slots + slot) % pitch, (i * slots + slot) / pitch};
        const char *address = bundle_address(strip, store, bundle, (part * pitch + i) * slots);
        const char *elements = picked(strip, type, sources, pitch, picks);
        c_line(strip->emitter, "%s;",
               c_primitive(strip->emitter, "store", type, "%s, %s", address, elements));
    }
}

bool store_bundled(Strip *strip, const Op *store)
{
    Bundle bundle = usable_bundle(strip, store);
    if (!bundle.pitch)
        return false;
    if (bundle.is_spread) {
        if (bundle.is_last)
            store_spread(strip, store, &bundle);
        return true;
    }
    unsigned parts = strip->length / register_slots(strip, op_operand(store, 1)->type);
    for (unsigned part = 0; bundle.is_last && part < parts; part++)
        store_part(strip, store, &bundle, part);
    return true;
}
