/* References in lanes, and access with a stride, through a list, or by a cursor. */
#include "ir/reference.h"
#include "targets/s3800/generate/vector/strip.h"

static Places places_of(Selector *selector, const Value *reference)
{
    if (reference->varying)
        return varying_of(selector, reference)->places;
    Address address = address_of(selector, reference);
    return (Places){.start = address, .cursor = address};
}

static void move_places(Selector *selector, Places *places, Word bytes)
{
    places->start = address_plus(selector, places->start, bytes);
}

static bool is_multiple(Word whole, Word part)
{
    return !whole.reg && !part.reg && part.offset > 0 && whole.offset % part.offset == 0;
}

/* `small + large * factor`. */
static Register *weighted_sum(Selector *selector, Register *small, Register *large, Word factor)
{
    return lanes_from(selector, INSTRUCTION_VMA, TYPE_I32, small, large,
                      word_in_unit(selector, factor));
}

/* An access takes one list, so a second is merged into it. */
static void add_list(Selector *selector, Places *places, Register *list, Word scale)
{
    Register *old = places->list;
    if (!old) {
        places->list = list;
        places->scale = scale;
    } else if (is_multiple(places->scale, scale)) {
        places->list =
            weighted_sum(selector, list, old, constant_word(places->scale.offset / scale.offset));
        places->scale = scale;
    } else if (is_multiple(scale, places->scale)) {
        places->list =
            weighted_sum(selector, old, list, constant_word(scale.offset / places->scale.offset));
    } else {
        Register *bytes = lanes_from(selector, INSTRUCTION_VEM, TYPE_I32, old,
                                     word_in_unit(selector, places->scale), NULL);
        places->list = weighted_sum(selector, bytes, list, scale);
        places->scale = constant_word(1);
    }
}

/* Moves the places by `value * size`. What is uniform in a sum goes to their start. */
static void add_subscript(Selector *selector, Places *places, const Value *value, Word size)
{
    LaneKind kind = lane_form(selector->strip->forms, value).kind;
    const Op *sum = value_made_by(value, OP_ADD), *difference = value_made_by(value, OP_SUB);
    const Op *op = sum ? sum : difference;
    if (kind != LANES_IRREGULAR && kind != LANES_CURSOR) {
        Series series = series_of(selector, value);
        move_places(selector, places, word_binary(selector, OP_MUL, series.first, size));
        places->stride = word_binary(selector, OP_ADD, places->stride,
                                     word_binary(selector, OP_MUL, series.stride, size));
    } else if (op && (!op_operand(op, 1)->varying || (sum && !op_operand(op, 0)->varying))) {
        add_subscript(selector, places, op_operand(op, 0), size);
        add_subscript(selector, places, op_operand(op, 1),
                      sum ? size : word_negation(selector, size));
    } else {
        add_list(selector, places, lanes_register(selector, value), size);
    }
}

/* The size of an open element whose bounds differ from lane to lane, or NULL if they do not. */
static Register *varying_size(Selector *selector, const Value *element)
{
    Module *module = selector->routine->module;
    size_t rank = shape_open_rank(element->shape);
    bool varies = false;
    const Shape *shape = element->shape;
    for (size_t i = 0; i < rank; i++, shape = shape->element) {
        Bounds bounds = reference_bounds(module, element, i);
        varies |= bounds.low->varying || bounds.high->varying;
    }
    if (!varies)
        return NULL;

    Register *size = word_in_unit(selector, constant_word((int64_t)shape->size[LAYOUT_32_BIT]));
    for (size_t i = 0; i < rank; i++) {
        Bounds bounds = reference_bounds(module, element, i);
        Register *high = lanes_register(selector, bounds.high);
        Register *span = lanes_from(selector, INSTRUCTION_VES, TYPE_I32, high,
                                    lanes_register(selector, bounds.low), NULL);
        size = lanes_from(selector, INSTRUCTION_VMA, TYPE_I32, size, size, span);
    }
    return size;
}

static Places element_places(Selector *selector, const Op *op)
{
    const Value *array = op_operand(op, 0), *subscript = op_operand(op, 1);
    const Value *low = reference_bounds(op->module, array, 0).low;
    Places places = places_of(selector, array);
    Register *sizes = varying_size(selector, op_result(op, 0));
    if (sizes) {
        Register *index = lanes_register(selector, subscript);
        Register *position = lanes_from(selector, INSTRUCTION_VES, TYPE_I32, index,
                                        lanes_register(selector, low), NULL);
        add_list(selector, &places,
                 lanes_from(selector, INSTRUCTION_VEM, TYPE_I32, position, sizes, NULL),
                 constant_word(1));
        return places;
    }

    Word size = size_of_element(selector, op_result(op, 0));
    add_subscript(selector, &places, subscript, size);
    if (!value_equals(low, 0))
        add_subscript(selector, &places, low, word_negation(selector, size));
    if (lane_form(selector->strip->forms, op_result(op, 0)).kind == LANES_CURSOR) {
        Word first = series_of(selector, subscript).first;
        Word position = word_binary(selector, OP_SUB, first, word_of(selector, low));
        places.cursor =
            address_plus(selector, places.cursor, word_binary(selector, OP_MUL, position, size));
    }
    return places;
}

static Places reference_places(Selector *selector, const Op *op)
{
    const Value *whole = op_operand(op, 0);
    if (op->opcode == OP_ELEMENT)
        return element_places(selector, op);
    if (op->opcode == OP_DEREF && !whole->varying)
        return (Places){.start = word_address(word_of(selector, whole))};
    if (op->opcode == OP_DEREF)
        return (Places){.list = lanes_register(selector, whole), .scale = constant_word(1)};

    Places places = places_of(selector, whole);
    if (op->opcode == OP_FIELD) {
        Word offset =
            constant_word((int64_t)whole->shape->fields[op->attribute.field].offset[LAYOUT_32_BIT]);
        move_places(selector, &places, offset);
        places.cursor = address_plus(selector, places.cursor, offset);
    }
    return places;
}

void select_lane_reference(Selector *selector, const Op *op)
{
    Places places = reference_places(selector, op);
    bind_lanes(selector, op_result(op, 0), NULL)->places = places;
}

/* Register 0 stands for the size of an element. */
static Operand stride_operand(Selector *selector, const Value *place, Word stride)
{
    return word_is(stride, (int32_t)place->shape->size[LAYOUT_32_BIT])
               ? immediate(0)
               : reading(word_register(selector, stride));
}

static Operand base_operand(Selector *selector, Address address)
{
    return reading(word_register(selector, address_word(selector, address)));
}

typedef struct {
    Mnemonic strided, packed, listed;
} Transfer;

/* `data` is the instruction's first operand. */
static Instruction *put_access(Selector *selector, const Op *op, Transfer transfer, Operand data)
{
    const Value *place = op_operand(op, 0);
    Type type = place->shape->type;
    Places places = places_of(selector, place);
    Register *enabled = enabled_lanes(selector, op);
    if (access_kind(selector->strip->forms, op) == ACCESS_PACKED)
        return PUT_LANES(selector, transfer.packed, type, enabled, data,
                         base_operand(selector, places.cursor), immediate(0));
    if (places.list && !word_is(places.stride, 0))
        add_list(selector, &places, series_register(selector, (Series){.stride = constant_word(1)}),
                 places.stride);
    Operand base = base_operand(selector, places.start);
    Operand stride = stride_operand(selector, place, places.list ? places.scale : places.stride);
    return places.list ? PUT_LANES(selector, transfer.listed, type, enabled, data, base,
                                   reading(places.list), stride)
                       : PUT_LANES(selector, transfer.strided, type, enabled, data, base, stride);
}

static void access_lanes(Selector *selector, const Op *op, Transfer transfer, Operand data)
{
    const Value *root = reference_root(op_operand(op, 0));
    put_access(selector, op, transfer, data)->variable = root->kind == VALUE_VARIABLE ? root : NULL;
}

void select_lane_load(Selector *selector, const Op *load)
{
    Register *loaded = new_register(selector, FILE_VECTOR);
    access_lanes(selector, load, (Transfer){INSTRUCTION_VL, INSTRUCTION_VLX, INSTRUCTION_VLI},
                 writing(loaded));
    bind_numeric(selector, op_result(load, 0), loaded);
}

void select_lane_store(Selector *selector, const Op *store)
{
    access_lanes(selector, store, (Transfer){INSTRUCTION_VST, INSTRUCTION_VSTC, INSTRUCTION_VSTI},
                 reading(numeric_register(selector, op_operand(store, 1))));
}
