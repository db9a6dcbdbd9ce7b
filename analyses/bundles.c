#include "analyses/bundles.h"

#include <stdlib.h>

#include "analyses/induction.h"
#include "ir/loop.h"
#include "ir/reference.h"

static int64_t element_size(const Op *access, DataLayout layout)
{
    return (int64_t)op_operand(access, 0)->shape->size[layout];
}

/* Strips the fields off the end of a place, and adds their offsets. */
static const Value *without_fields(const Value *place, DataLayout layout, int64_t *offset)
{
    for (; value_made_by(place, OP_FIELD); place = reference_parent(place))
        *offset += (int64_t)reference_parent(place)
                       ->shape->fields[place->op->attribute.field]
                       .offset[layout];
    return place;
}

/* Adds how many bytes `to` lies after `from`. Returns false unless that is constant and small. */
static bool add_distance(const Value *from, const Value *to, DataLayout layout, int64_t *bytes)
{
    int64_t before = 0, steps;
    from = without_fields(from, layout, &before);
    to = without_fields(to, layout, bytes);
    *bytes -= before;
    if (from == to)
        return true;
    const Op *one = value_made_by(from, OP_ELEMENT), *other = value_made_by(to, OP_ELEMENT);
    if (!one || !other || op_operand(one, 0)->shape != op_operand(other, 0)->shape ||
        !constant_difference(op_operand(other, 1), op_operand(one, 1), &steps) ||
        steps <= -PITCH_LIMIT || steps >= PITCH_LIMIT || (steps != 0 && from->shape->open))
        return false;
    *bytes += steps * (int64_t)from->shape->size[layout];
    return add_distance(op_operand(one, 0), op_operand(other, 0), layout, bytes);
}

/* As are_neighbours(), and says how many elements the second lies after the first. */
static bool find_offset(const Op *first, const Op *second, DataLayout layout, int64_t *offset)
{
    const Value *from = op_operand(first, 0), *to = op_operand(second, 0);
    int64_t bytes = 0, size = element_size(first, layout);
    if (from->shape != to->shape || !add_distance(from, to, layout, &bytes))
        return false;
    *offset = bytes / size;
    return bytes % size == 0 && llabs(*offset) < PITCH_LIMIT;
}

bool are_neighbours(const Op *first, const Op *second, DataLayout layout)
{
    int64_t offset;
    return find_offset(first, second, layout, &offset) && offset != 0;
}

bool loads_beside(const Op *loop, Opcode kind, DataLayout layout)
{
    FOR_EACH_OP(access, loop_body(loop)) {
        if (access->opcode != kind)
            continue;
        FOR_EACH_OP(op, loop_body(loop))
            if (op->opcode == OP_LOAD && are_neighbours(access, op, layout))
                return true;
    }
    return false;
}

/* With a longer pitch there would be nearly a shuffle for each lane. */
static unsigned dense_pitch(const Lanes *lanes, const Machine *machine, const Op *access)
{
    const Value *place = op_operand(access, 0);
    Type type = place->shape->type;
    LaneForm form = lane_form(lanes, place);
    int64_t size = element_size(access, machine->layout), pitch = form.stride / size;
    bool is_useful = machine->shuffle > 0 && !access->mask && form.kind == LANES_LINEAR &&
                     (type_is_integer(type) || type_is_real(type)) && form.stride % size == 0 &&
                     pitch >= 2 && pitch <= PITCH_LIMIT &&
                     2 * pitch <= machine_lanes(machine, (unsigned)size);
    return is_useful ? (unsigned)pitch : 0;
}

static bool can_be_paired(const Lanes *lanes, const Machine *machine, const Op *access)
{
    AccessKind kind = access_kind(lanes, access);
    return machine->shuffle > 0 && !access->mask &&
           (kind == ACCESS_STRIDED || kind == ACCESS_LIST) &&
           element_size(access, machine->layout) == PAIRED_BYTES;
}

static unsigned useful_pitch(const Lanes *lanes, const Machine *machine, const Op *access)
{
    unsigned pitch = dense_pitch(lanes, machine, access);
    return pitch == 0 && can_be_paired(lanes, machine, access) ? 2 : pitch;
}

/* The first op of the stretch around the access that has only its like and pure ops. */
static const Op *start_of_stretch(const Op *access)
{
    const Op *op = access;
    while (op->previous &&
           (op->previous->opcode == access->opcode || op_has(op->previous, TRAIT_PURE)))
        op = op->previous;
    return op;
}

/* The first access of this kind from `op` on, or NULL if the stretch ends before it. */
static const Op *next_access(const Op *op, Opcode opcode)
{
    while (op_has(op, TRAIT_PURE))
        op = op->next;
    return op->opcode == opcode ? op : NULL;
}

/* Accesses by their offsets from one of them, which is in the middle. */
typedef struct {
    const Lanes *lanes;
    DataLayout layout;
    const Op *at[2 * PITCH_LIMIT];
    unsigned lowest;
} Row;

static Row row_around(const Lanes *lanes, const Machine *machine, const Op *access)
{
    return (Row){lanes, machine->layout, .at[PITCH_LIMIT] = access, .lowest = PITCH_LIMIT};
}

/* Even neighbours can differ in form, where terms cancel in the subscript of one. They would not
 * agree on their bundle. */
static bool add_to_row(Row *row, const Op *access)
{
    const Op *middle = row->at[PITCH_LIMIT];
    int64_t offset;
    if (access->mask || !find_offset(middle, access, row->layout, &offset) ||
        lane_form(row->lanes, op_operand(access, 0)).kind !=
            lane_form(row->lanes, op_operand(middle, 0)).kind)
        return false;
    unsigned position = (unsigned)(PITCH_LIMIT + offset);
    row->at[position] = row->at[position] ? row->at[position] : access;
    row->lowest = position < row->lowest ? position : row->lowest;
    return true;
}

/* What lies within one pitch from the position `first` on. */
static Bundle bundle_from(const Row *row, unsigned first, unsigned pitch, const Op *access)
{
    Bundle bundle = {.pitch = pitch};
    unsigned end = first + pitch;
    while (!row->at[first])
        first++;
    for (unsigned i = 0; first + i < end; i++) {
        const Op *member = bundle.members[i] = row->at[first + i];
        bundle.count += member != NULL;
        bundle.width = member ? i + 1 : bundle.width;
        bundle.offset = member == access ? i : bundle.offset;
    }
    return bundle;
}

/* Loads are grouped from the lowest on, so that the members of a bundle agree on it. */
static Bundle bundle_of_load(Row row, unsigned pitch)
{
    const Op *load = row.at[PITCH_LIMIT];
    for (const Op *op = start_of_stretch(load); (op = next_access(op, OP_LOAD)); op = op->next)
        add_to_row(&row, op);
    return bundle_from(&row, PITCH_LIMIT - (PITCH_LIMIT - row.lowest) % pitch, pitch, load);
}

/* The bundle that the row's store makes with those after it, if any. Then sets `last`. */
static Bundle bundle_of_stores(Row row, unsigned pitch, const Op *access, const Op **last)
{
    const Op *store = row.at[PITCH_LIMIT];
    for (unsigned i = 1; i < pitch; i++) {
        store = next_access(store->next, OP_STORE);
        if (!store || !add_to_row(&row, store))
            return (Bundle){0};
    }
    Bundle bundle = bundle_from(&row, row.lowest, pitch, access);
    if (bundle.count < pitch)
        return (Bundle){0};
    *last = store;
    bundle.is_last = store == access;
    return bundle;
}

static Bundle find_members(const Lanes *lanes, const Machine *machine, const Op *access)
{
    unsigned pitch = useful_pitch(lanes, machine, access);
    if (pitch == 0)
        return (Bundle){0};
    if (access->opcode == OP_LOAD)
        return bundle_of_load(row_around(lanes, machine, access), pitch);

    /* Stores are grouped from the earliest on, for the same reason. */
    for (const Op *op = start_of_stretch(access), *last;; op = last->next) {
        while (op->opcode != OP_STORE)
            op = op->next;
        last = op;
        pitch = useful_pitch(lanes, machine, op);
        Bundle bundle = pitch
                            ? bundle_of_stores(row_around(lanes, machine, op), pitch, access, &last)
                            : (Bundle){0};
        if (op == access || (bundle.pitch && bundle.members[bundle.offset] == access))
            return bundle;
    }
}

Bundle find_bundle(const Lanes *lanes, const Machine *machine, const Op *access)
{
    Bundle bundle = find_members(lanes, machine, access);
    bundle.is_spread = bundle.pitch && !dense_pitch(lanes, machine, access);
    return bundle.is_spread && bundle.count < bundle.pitch ? (Bundle){0} : bundle;
}

static bool steps_with_index(const Value *place, const Op *loop)
{
    const Op *element = value_made_by(place, OP_ELEMENT);
    if (!element || value_is_inside(op_operand(element, 0), loop))
        return false;
    Linear rest = linear_form(op_operand(element, 1));
    return linear_take(&rest, loop_index(loop)) == 1 && linear_is_invariant(&rest, loop);
}

bool reads_along_row(const Lanes *lanes, const Machine *machine, const Op *load)
{
    const Op *loop = op_owner(load);
    if (load->opcode != OP_LOAD || loop->opcode != OP_FOR || loop_step(loop) != 1 ||
        loop_index(loop)->type != TYPE_I32 || !can_be_paired(lanes, machine, load) ||
        !steps_with_index(op_operand(load, 0), loop))
        return false;
    FOR_EACH_OP(op, loop_body(loop))
        if (!op_has(op, TRAIT_PURE) && op->opcode != OP_LOAD && op->opcode != OP_YIELD)
            return false;
    return find_bundle(lanes, machine, load).pitch == 0;
}
