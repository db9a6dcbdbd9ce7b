/* Loads and stores in a strip.
 *
 * Consecutive elements move a register at a time. Under a mask that takes either a masked
 * instruction, or the knowledge that the whole strip lies inside its array: then the other elements
 * may be read too, and written back as they were unless another thread may own them. Near the ends
 * of the array the access goes lane by lane. Strided and list access always does, since gather
 * instructions are no faster, unless the stride is short or the array a small table.
 */
#include "phase3/c/vector/strip.h"

static Type accessed_type(const Op *access)
{
    return slot_type(op_operand(access, 0)->shape->type);
}

static bool is_consecutive(AccessKind kind)
{
    return kind == ACCESS_ASCENDING || kind == ACCESS_DESCENDING;
}

/* Whether the order of the slots is the reverse of that in memory. */
static bool runs_against_slots(const Strip *strip, const Op *access)
{
    return (access_kind(strip->lanes, access) == ACCESS_DESCENDING) != strip->is_mirrored;
}

static Pack in_other_order(Strip *strip, const Op *access, Pack pack)
{
    return runs_against_slots(strip, access) ? pack_reversed(strip, pack) : pack;
}

static const char *lowest_address(Strip *strip, const Op *access)
{
    const Value *place = op_operand(access, 0);
    const char *address = access_kind(strip->lanes, access) == ACCESS_DESCENDING
                              ? c_lane(strip, place, (Lane){.number = strip->length - 1})
                              : c_value(strip->emitter, place);
    return c_declare(strip->emitter, c_type(TYPE_REFERENCE), "p", address);
}

/* ---- Masked instructions ---- */

/* Whether the elements that a mask leaves out may belong to another thread. */
static bool must_spare_others(const Strip *strip, const Op *store)
{
    return is_contended(strip->emitter->concurrency, strip->vector, op_operand(store, 0));
}

/* They take whole registers in memory's order, so no other shape is worth preparing a mask for. */
static bool has_masked_instruction(const Strip *strip, const Op *access)
{
    const Emitter *emitter = strip->emitter;
    Type type = integer_like(accessed_type(access));
    if (!is_consecutive(access_kind(strip->lanes, access)) || runs_against_slots(strip, access) ||
        strip->length < register_slots(strip, type))
        return false;
    return prelude_is_native(emitter->prelude, "load_masked", type) &&
           (access->opcode == OP_LOAD || !emitter->options->cpu->has_slow_masked_stores ||
            must_spare_others(strip, access));
}

static Pack load_masked(Strip *strip, const Op *load)
{
    Type type = integer_like(accessed_type(load));
    Pack mask = mask_of(strip, strip->mask, type), pack = pack_create(strip, type, false);
    const char *address = lowest_address(strip, load);
    for (unsigned part = 0; part < pack.count; part++)
        pack_set(strip, pack, part,
                 c_primitive(strip->emitter, "load_masked", type, "%s, %s",
                             part_address(strip, address, type, part), mask.parts[part]));
    return pack_cast(strip, pack, accessed_type(load));
}

static void store_masked(Strip *strip, const Op *store)
{
    Type type = integer_like(accessed_type(store));
    Pack mask = mask_of(strip, strip->mask, type);
    Pack pack = pack_cast(strip, pack_of(strip, op_operand(store, 1)), type);
    const char *address = lowest_address(strip, store);
    for (unsigned part = 0; part < pack.count; part++)
        c_line(strip->emitter, "%s;",
               c_primitive(strip->emitter, "store_masked", type, "%s, %s, %s",
                           part_address(strip, address, type, part), pack.parts[part],
                           mask.parts[part]));
}

/* ---- Masked access to a strip that lies inside its array ---- */

/* A view that gives an open parameter its bounds, or that is no larger than what it views. */
static bool is_always_good(const Op *view)
{
    const Shape *whole = op_operand(view, 0)->shape, *part = view->attribute.shape;
    if (whole->open)
        return parameter_routine(op_operand(view, 0)) != NULL;
    return !part->open && part->size[LAYOUT_64_BIT] <= whole->size[LAYOUT_64_BIT];
}

/* Whether all that the access could touch, from its first lane to the one `span` further on, is in
 * bounds. A pointer or another view is known to be good only if some lane uses it. */
static const char *c_is_inside(Strip *strip, const Op *access, unsigned span)
{
    Text tests = {.arena = strip->emitter->arena};
    bool needs_use = false;
    for (const Value *part = op_operand(access, 0); part && part->kind == VALUE_RESULT;
         part = reference_parent(part)) {
        const Op *op = part->op;
        needs_use |= op->opcode == OP_DEREF || (op->opcode == OP_VIEW && !is_always_good(op));
        if (op->opcode != OP_ELEMENT)
            continue;
        Bounds bounds = reference_bounds(strip->emitter->module, op_operand(op, 0), 0);
        text_format(&tests, "%s%s", tests.length ? " && " : "",
                    c_stays_within(strip, op_operand(op, 1), span, bounds.low, bounds.high));
    }
    if (needs_use)
        text_format(&tests, " && %s", bits_of(strip, strip->mask));
    return text_string(&tests);
}

static Pack load_inside(Strip *strip, const Op *load)
{
    Type type = accessed_type(load);
    const char *address = lowest_address(strip, load);
    if (access_kind(strip->lanes, load) == ACCESS_PACKED)
        return load_expanding(strip, type, address, bits_of(strip, strip->mask));
    return in_other_order(strip, load, load_whole(strip, type, address));
}

static void store_inside(Strip *strip, const Op *store)
{
    if (access_kind(strip->lanes, store) == ACCESS_PACKED) {
        const char *address = lowest_address(strip, store);
        store_compressing_exactly(strip, address, pack_of(strip, op_operand(store, 1)),
                                  bits_of(strip, strip->mask));
        return;
    }
    Pack old = load_inside(strip, store);
    Pack mask = mask_of(strip, strip->mask, old.type);
    Pack blended = pack_select(strip, mask, pack_of(strip, op_operand(store, 1)), old);
    store_whole(strip, lowest_address(strip, store), in_other_order(strip, store, blended));
}

/* `result` is that of a load, and NULL for a store. */
static void access_inside_or_by_lanes(Strip *strip, const Op *access, const Pack *result)
{
    Emitter *emitter = strip->emitter;
    unsigned span = strip->length - 1;
    if (access_kind(strip->lanes, access) == ACCESS_PACKED)
        span += register_slots(strip, accessed_type(access));
    Block choice = c_if(
        emitter, c_format(emitter, "__builtin_expect(%s, 1)", c_is_inside(strip, access, span)));
    size_t mark = strip_mark(strip);
    if (result)
        pack_assign(strip, *result, load_inside(strip, access));
    else
        store_inside(strip, access);
    strip_forget(strip, mark);

    c_else(emitter, &choice);
    Block any = c_if(emitter, bits_of(strip, strip->mask));
    emit_lane_by_lane(strip, access);
    if (result)
        pack_assign(strip, *result, pack_of(strip, op_result(access, 0)));
    strip_forget(strip, mark);
    c_end(emitter, any);
    c_end(emitter, choice);
}

/* A plain load is cheaper, but only if it takes no test to see that the row has room for one. */
static Pack load_partial(Strip *strip, const Op *load)
{
    Emitter *emitter = strip->emitter;
    Pack result = pack_copy(strip, load_masked(strip, load));
    const char *fits =
        c_declare(emitter, "bool", "fits", c_is_inside(strip, load, strip->length - 1));
    Block block = c_if(emitter, c_format(emitter, "__builtin_constant_p(%s) && %s", fits, fits));
    size_t mark = strip_mark(strip);
    pack_assign(strip, result, load_inside(strip, load));
    strip_forget(strip, mark);
    c_end(emitter, block);
    return result;
}

/* ---- Strided and list access ---- */

/* A lane that is masked off gets the address of a spare variable, which costs no branch. Where all
 * lanes access, they are all in bounds, so the first two give the stride of the rest. */
void find_lane_addresses(Strip *strip, const Op *access, const char **addresses)
{
    Emitter *emitter = strip->emitter;
    const Value *place = op_operand(access, 0);
    const char *first = NULL, *stride = NULL;
    const char *spare = strip->mask ? c_declare(emitter, "int64_t", "spare", "0") : NULL;
    if (!strip->mask && lane_form(strip->lanes, place).kind == LANES_STRIDED) {
        first = c_declare(emitter, c_type(TYPE_REFERENCE), "p", c_value(emitter, place));
        const char *second = c_lane(strip, place, (Lane){.number = 1});
        stride =
            c_declare(emitter, "int64_t", "stride", c_format(emitter, "%s - %s", second, first));
    }
    for (unsigned number = 0; number < strip->length; number++) {
        Lane lane = {.number = number};
        const char *address = stride ? c_format(emitter, "(%s + %u * %s)", first, number, stride)
                                     : c_lane(strip, place, lane);
        if (spare)
            address = c_primitive(emitter, "either", UNTYPED, "%s, %s, (vpc_address)&%s",
                                  c_lane(strip, strip->mask, lane), address, spare);
        addresses[number] = address;
    }
}

static void find_lane_places(Strip *strip, const Op *access, const char **places)
{
    find_lane_addresses(strip, access, places);
    for (unsigned lane = 0; lane < strip->length; lane++)
        places[lane] = c_memory(strip->emitter, op_operand(access, 0)->shape->type, places[lane]);
}

/* The `element` that alone makes the place vary, by an irregular subscript; or NULL. The rest of
 * the place is good if a lane uses it, or if it is made of fields of a variable or a parameter. */
static const Op *only_list_step(const Strip *strip, const Op *load)
{
    const Op *element = value_made_by(reference_without_fields(op_operand(load, 0)), OP_ELEMENT);
    if (!element || op_operand(element, 0)->varying || is_regular(strip, op_operand(element, 1)))
        return NULL;
    if (!load->mask)
        return element;
    return reference_without_fields(op_operand(element, 0))->kind != VALUE_RESULT ? element : NULL;
}

/* Gives the lanes that are masked off the array's first element, so that all can load. */
static void redirect_idle_lanes(Strip *strip, const Op *element)
{
    const Value *subscript = op_operand(element, 1);
    const Value *low = reference_bounds(strip->emitter->module, op_operand(element, 0), 0).low;
    define_pack(strip, subscript,
                pack_select_by(strip, strip->mask, pack_of(strip, subscript), low));
    strip_remember(strip, &strip->sources, subscript, NULL);
    strip->mask = NULL;
}

static Pack load_each_lane(Strip *strip, const Op *load)
{
    const char *places[STRIP_LIMIT] = {0}, *slots[STRIP_LIMIT];
    find_lane_places(strip, load, places);
    for (unsigned lane = 0; lane < strip->length; lane++)
        slots[slot_of(strip, lane)] = to_slot_type(strip, op_result(load, 0)->type, places[lane]);
    return pack_from_slots(strip, accessed_type(load), slots);
}

/* The varying subscripts, pointers and bounds of the place; none if one of them is regular. */
static ValueList irregular_inputs(Strip *strip, const Value *place)
{
    ValueList inputs = {0};
    for (; place && place->varying; place = reference_parent(place)) {
        for (size_t i = 0; i < place->op->operands.count; i++) {
            Value *input = op_operand(place->op, i);
            if (!input->varying || input->type == TYPE_REFERENCE)
                continue;
            if (is_regular(strip, input))
                return (ValueList){0};
            LIST_PUSH(strip->emitter->arena, &inputs, input);
        }
    }
    return inputs;
}

/* The lanes that are masked off load what the first of the others does. There must be one. */
static void imitate_running_lane(Strip *strip, const ValueList *inputs)
{
    Lane running = extreme_lane(strip, bits_of(strip, strip->mask), false);
    for (size_t i = 0; i < inputs->count; i++) {
        const Value *input = inputs->items[i];
        Pack own = pack_of(strip, input);
        Pack model = pack_splat(strip, own.type,
                                to_slot_type(strip, input->type, c_lane(strip, input, running)));
        define_pack(strip, input,
                    pack_select(strip, mask_of(strip, strip->mask, own.type), own, model));
        strip_remember(strip, &strip->sources, input, NULL);
    }
    strip->mask = NULL;
}

/* In a block of calls whole strips tend to take one path, so there it pays to skip any list. */
static Pack gather(Strip *strip, const Op *load)
{
    Pack result;
    if (load_bundled(strip, load, &result) || load_from_table(strip, load, &result))
        return result;
    ValueList inputs = irregular_inputs(strip, op_operand(load, 0));
    const Op *element = strip->mask ? only_list_step(strip, load) : NULL;
    size_t mark = strip_mark(strip);
    if (!strip->mask || inputs.count == 0 || !(strip->vector->flags & LOOP_APPENDS)) {
        if (element)
            redirect_idle_lanes(strip, element);
        result = load_each_lane(strip, load);
    } else {
        result = pack_zeroed(strip, accessed_type(load));
        Block any = c_if(strip->emitter, bits_of(strip, strip->mask));
        if (element)
            redirect_idle_lanes(strip, element);
        else
            imitate_running_lane(strip, &inputs);
        pack_assign(strip, result, load_each_lane(strip, load));
        c_end(strip->emitter, any);
    }
    strip_forget(strip, mark);
    return result;
}

static void scatter(Strip *strip, const Op *store)
{
    const char *places[STRIP_LIMIT] = {0};
    strip->sources = (Map){0};
    find_lane_places(strip, store, places);
    for (unsigned lane = 0; lane < strip->length; lane++) {
        const char *value = c_lane(strip, op_operand(store, 1), (Lane){.number = lane});
        c_line(strip->emitter, "%s = %s;", places[lane], c_bare(strip->emitter, value));
    }
}

static bool may_overrun(const Strip *strip, AccessKind kind)
{
    return kind == ACCESS_PACKED && (strip->vector->flags & LOOP_APPENDS);
}

static bool is_followed(const Value *pointer)
{
    FOR_EACH_USE(use, pointer)
        if (use->user->opcode == OP_DEREF)
            return true;
    return false;
}

/* The nodes of a block of calls lie far apart. This strip's pointers are at `address`. */
static void prefetch_nodes(Strip *strip, const Value *pointer, const char *address)
{
    enum { STRIPS_AHEAD = 4 };
    if (!(strip->vector->flags & LOOP_APPENDS) || !strip->strips || !is_followed(pointer))
        return;
    Emitter *emitter = strip->emitter;
    Block block = c_if(emitter, c_format(emitter, "%s > %d", strip->strips, STRIPS_AHEAD));
    for (unsigned slot = 0; slot < strip->length; slot++)
        c_line(emitter, "__builtin_prefetch(((vpc_address *)%s)[%u]);", address,
               STRIPS_AHEAD * strip->length + slot);
    c_end(emitter, block);
}

static Pack loaded(Strip *strip, const Op *load)
{
    AccessKind kind = access_kind(strip->lanes, load);
    if (!is_consecutive(kind) && kind != ACCESS_PACKED)
        return gather(strip, load);
    const Pack *from_slider = map_get(&strip->preloaded, load);
    if (from_slider)
        return *from_slider;
    if (!strip->mask) {
        const char *address = lowest_address(strip, load);
        if (!runs_against_slots(strip, load))
            map_put(strip->emitter->arena, &strip->sources, op_result(load, 0), address);
        if (kind == ACCESS_ASCENDING)
            prefetch_nodes(strip, op_result(load, 0), address);
        return in_other_order(strip, load, load_whole(strip, accessed_type(load), address));
    }
    if (may_overrun(strip, kind))
        return load_inside(strip, load);
    if (has_masked_instruction(strip, load))
        return strip->filled ? load_partial(strip, load) : load_masked(strip, load);
    Pack result = pack_zeroed(strip, accessed_type(load));
    access_inside_or_by_lanes(strip, load, &result);
    return result;
}

void emit_vector_load(Strip *strip, const Op *load)
{
    define_pack(strip, op_result(load, 0), loaded(strip, load));
}

void emit_vector_store(Strip *strip, const Op *store)
{
    AccessKind kind = access_kind(strip->lanes, store);
    if (!is_consecutive(kind) && kind != ACCESS_PACKED) {
        if (!store_bundled(strip, store))
            scatter(strip, store);
    } else if (!strip->mask) {
        Pack pack = in_other_order(strip, store, pack_of(strip, op_operand(store, 1)));
        store_whole(strip, lowest_address(strip, store), pack);
    } else if (may_overrun(strip, kind)) {
        const char *address = lowest_address(strip, store);
        Pack pack = pack_of(strip, op_operand(store, 1));
        store_compressing(strip, address, pack, bits_of(strip, strip->mask));
    } else if (strip->filled && !store->mask && kind == ACCESS_ASCENDING &&
               !has_masked_instruction(strip, store)) {
        store_first(strip, lowest_address(strip, store), pack_of(strip, op_operand(store, 1)),
                    strip->filled);
    } else if (has_masked_instruction(strip, store)) {
        store_masked(strip, store);
    } else if (must_spare_others(strip, store)) {
        emit_lane_by_lane(strip, store);
    } else {
        access_inside_or_by_lanes(strip, store, NULL);
    }
    strip->sources = (Map){0};
}
