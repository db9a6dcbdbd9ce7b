/* Loads of neighbours in a row, such as a[i - 1], a[i] and a[i + 1], share a *slider*.
 *
 * Where a register is as wide as a cache line, at most one of those loads is aligned, and each of
 * the others costs double. A slider holds the row in three registers: before, at and after the
 * strip. It takes one load to move it on, and one shuffle for each neighbour.
 *
 * The slider thus reads elements a strip early, and keeps them for a strip. That is right if no
 * other iteration writes them, the loads come before their own iteration's stores, and every strip
 * is sure to run. It reads only what the loads would.
 */
#include "analyses/linear.h"
#include "phase3/c/vector/strip.h"

/* Each takes three registers. */
enum { SLIDER_LIMIT = 6 };

struct Slider {
    LIST(const Op *) loads;
    const Op *lowest;
    int span;   /* elements from the lowest to the highest */
    int anchor; /* elements from the lowest to where `here` begins */
    Pack before, here, after;
};

/* ---- Which loads share one ---- */

static const Op *last_element(const Op *access)
{
    return value_made_by(op_operand(access, 0), OP_ELEMENT);
}

/* By how many elements the last subscript of `access` exceeds that of `base`, if that is small. */
static bool find_lead(const Strip *strip, const Op *base, const Op *access, int *lead)
{
    int64_t difference = 0;
    if (!constant_difference(op_operand(last_element(access), 1), op_operand(last_element(base), 1),
                             &difference) ||
        difference <= -(int64_t)strip->length || difference >= (int64_t)strip->length)
        return false;
    *lead = (int)difference;
    return true;
}

static bool fills_one_register(const Strip *strip, const Op *access)
{
    Type type = op_operand(access, 0)->shape->type;
    return !access->mask && op_is_varying(access) && last_element(access) &&
           access_kind(strip->lanes, access) == ACCESS_ASCENDING &&
           (type_is_integer(type) || type_is_real(type)) && c_type_size(type) >= sizeof(int32_t) &&
           register_slots(strip, type) == strip->length &&
           follows_from_index(strip->vector, op_operand(access, 0));
}

static bool join_slider(const Strip *strip, Slider *slider, const Op *load)
{
    int lead;
    if (op_operand(last_element(load), 0) != op_operand(last_element(slider->lowest), 0) ||
        !find_lead(strip, slider->lowest, load, &lead) || slider->span - lead >= (int)strip->length)
        return false;
    if (lead < 0) {
        slider->lowest = load;
        slider->span -= lead;
    } else if (lead > slider->span) {
        slider->span = lead;
    }
    LIST_PUSH(strip->emitter->arena, &slider->loads, load);
    return true;
}

static void add_to_sliders(const Strip *strip, SliderList *sliders, const Op *load)
{
    for (size_t i = 0; i < sliders->count; i++)
        if (join_slider(strip, sliders->items[i], load))
            return;
    Slider *slider = NEW(strip->emitter->arena, Slider);
    *slider = (Slider){.lowest = load};
    LIST_PUSH(strip->emitter->arena, &slider->loads, load);
    LIST_PUSH(strip->emitter->arena, sliders, slider);
}

static bool allows_sliders(const Strip *strip)
{
    if (strip_machine(strip)->register_bytes < LINE_BYTES || strip->is_mirrored ||
        strip->early.count > 0 || !(strip->vector->flags & LOOP_INDEPENDENT))
        return false;
    FOR_EACH_OP(op, loop_body(strip->vector))
        if (op->regions.count > 0 || op_has(op, TRAIT_CHECK) || op->opcode == OP_STOP)
            return false;
    return true;
}

/* The strips are aligned for a store, and a row with the same subscript is likely to be too. */
static int choose_anchor(const Strip *strip, const Slider *slider, const Op *store)
{
    int lead;
    return store && fills_one_register(strip, store) &&
                   find_lead(strip, slider->lowest, store, &lead) && lead >= 0 &&
                   lead <= slider->span
               ? lead
               : slider->span;
}

static SliderList find_sliders(const Strip *strip)
{
    SliderList rows = {0}, sliders = {0};
    const Op *op = loop_body(strip->vector)->first;
    for (; op && op->opcode != OP_STORE; op = op->next)
        if (op->opcode == OP_LOAD && fills_one_register(strip, op))
            add_to_sliders(strip, &rows, op);
    for (size_t i = 0; i < rows.count && sliders.count < SLIDER_LIMIT; i++) {
        if (rows.items[i]->span == 0)
            continue;
        rows.items[i]->anchor = choose_anchor(strip, rows.items[i], op);
        LIST_PUSH(strip->emitter->arena, &sliders, rows.items[i]);
    }
    return sliders;
}

/* ---- Moving them along ---- */

/* The register that begins this many elements after the strip's first element of `lowest`. */
static Pack load_at(Strip *strip, const Slider *slider, int position)
{
    const Value *place = op_operand(slider->lowest, 0);
    Type type = place->shape->type;
    compute_from_index(strip->emitter, strip->vector, place);
    return load_whole(strip, type,
                      c_format(strip->emitter, "%s + %u", c_value(strip->emitter, place),
                               (unsigned)position * c_type_size(type)));
}

/* The slots of the two registers together, from `first` on. */
static Pack slots_from(Strip *strip, Pack low, Pack high, int first)
{
    Pack pack = pack_create(strip, low.type, false);
    pack_set(strip, pack, 0, c_shuffle(strip, low.type, low.parts[0], high.parts[0], first, 1));
    return pack;
}

/* As load_at(), with slot `first` brought to the front and those before it to the end. */
static Pack load_rotated(Strip *strip, const Slider *slider, int position, int first)
{
    Pack pack = load_at(strip, slider, position);
    return slots_from(strip, pack, pack, first);
}

void start_sliders(Strip *strip)
{
    strip->sliders = allows_sliders(strip) ? find_sliders(strip) : (SliderList){0};
    for (size_t i = 0; i < strip->sliders.count; i++) {
        Slider *slider = strip->sliders.items[i];
        slider->before = load_rotated(strip, slider, 0, slider->anchor);
        slider->here = load_at(strip, slider, slider->anchor);
        slider->after = pack_copy(strip, slider->here);
    }
}

/* The last strip has no whole register after it, so it takes what it needs from its highest load.
 */
static void load_what_follows(Strip *strip)
{
    Emitter *emitter = strip->emitter;
    int length = (int)strip->length;
    Block choice = c_if(emitter, c_format(emitter, "__builtin_expect(%s > 1, 1)", strip->strips));
    for (size_t i = 0; i < strip->sliders.count; i++) {
        const Slider *slider = strip->sliders.items[i];
        pack_assign(strip, slider->after, load_at(strip, slider, slider->anchor + length));
    }
    c_else(emitter, &choice);
    for (size_t i = 0; i < strip->sliders.count; i++) {
        const Slider *slider = strip->sliders.items[i];
        int first = length - (slider->span - slider->anchor);
        pack_assign(strip, slider->after, load_rotated(strip, slider, slider->span, first));
    }
    c_end(emitter, choice);
}

void read_from_sliders(Strip *strip)
{
    if (strip->sliders.count > 0)
        load_what_follows(strip);
    for (size_t i = 0; i < strip->sliders.count; i++) {
        const Slider *slider = strip->sliders.items[i];
        for (size_t j = 0; j < slider->loads.count; j++) {
            int lead = 0;
            find_lead(strip, slider->lowest, slider->loads.items[j], &lead);
            lead -= slider->anchor;
            Pack result = lead < 0 ? slots_from(strip, slider->before, slider->here,
                                                (int)strip->length + lead)
                                   : slots_from(strip, slider->here, slider->after, lead);
            remember_pack(strip, &strip->preloaded, slider->loads.items[j], result);
        }
        pack_assign(strip, slider->before, slider->here);
        pack_assign(strip, slider->here, slider->after);
    }
}
