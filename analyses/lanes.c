#include "analyses/lanes.h"

#include "ir/loop.h"

struct Lanes {
    Arena *arena;
    DataLayout layout;
    Map forms; /* of the varying values that are not irregular */
};

/* With a larger stride, a subscript could wrap between two lanes that are both in bounds. */
enum { SUBSCRIPT_STRIDE_LIMIT = 1 << 16 };

static const LaneForm uniform = {.kind = LANES_UNIFORM};
static const LaneForm strided = {.kind = LANES_STRIDED};
static const LaneForm irregular = {.kind = LANES_IRREGULAR};

LaneForm lane_form(const Lanes *lanes, const Value *value)
{
    if (!value->varying)
        return uniform;
    const LaneForm *form = map_get(&lanes->forms, value);
    return form ? *form : irregular;
}

static LaneForm scaled(LaneForm form, int64_t factor)
{
    form.stride = (int64_t)((uint64_t)form.stride * (uint64_t)factor);
    return form;
}

static LaneForm scaled_at_run_time(LaneForm form)
{
    if (form.kind == LANES_UNIFORM)
        return uniform;
    return form.kind == LANES_LINEAR || form.kind == LANES_STRIDED ? strided : irregular;
}

static LaneForm sum(LaneForm a, LaneForm b)
{
    if (a.kind == LANES_UNIFORM || b.kind == LANES_UNIFORM)
        return a.kind == LANES_UNIFORM ? b : a;
    if (a.kind == LANES_IRREGULAR || b.kind == LANES_IRREGULAR || a.cursor != b.cursor)
        return irregular;
    if (a.kind != b.kind || a.kind == LANES_STRIDED)
        return strided;
    a.stride = (int64_t)((uint64_t)a.stride + (uint64_t)b.stride);
    return a;
}

static LaneForm product(const Lanes *lanes, const Value *value, const Value *factor)
{
    if (factor->varying)
        return value->varying ? irregular : product(lanes, factor, value);
    if (factor->kind == VALUE_CONSTANT)
        return scaled(lane_form(lanes, value), factor->constant.integer);
    return scaled_at_run_time(lane_form(lanes, value));
}

static LaneForm shifted(const Lanes *lanes, const Value *value, const Value *count)
{
    if (count->kind != VALUE_CONSTANT)
        return count->varying ? irregular : scaled_at_run_time(lane_form(lanes, value));
    uint64_t places = (uint64_t)count->constant.integer & (type_bits(value->type) - 1);
    return scaled(lane_form(lanes, value), (int64_t)(UINT64_C(1) << places));
}

static LaneForm integer_form(const Lanes *lanes, const Op *op)
{
    const Value *first = op_operand(op, 0);
    switch (op->opcode) {
    case OP_ADD:
        return sum(lane_form(lanes, first), lane_form(lanes, op_operand(op, 1)));
    case OP_SUB:
        return sum(lane_form(lanes, first), scaled(lane_form(lanes, op_operand(op, 1)), -1));
    case OP_NEG:
    case OP_NOT:
        return scaled(lane_form(lanes, first), -1);
    case OP_MUL:
        return product(lanes, first, op_operand(op, 1));
    case OP_SHL:
        return shifted(lanes, first, op_operand(op, 1));
    case OP_NARROW:
        return lane_form(lanes, first);
    case OP_SIGN_EXTEND: /* only the index is known not to wrap */
        return index_loop(first) ? lane_form(lanes, first) : irregular;
    default:
        return irregular;
    }
}

static LaneForm element_form(const Lanes *lanes, const Op *element)
{
    const Shape *shape = op_result(element, 0)->shape;
    LaneForm subscript = lane_form(lanes, op_operand(element, 1));
    bool is_far =
        subscript.stride > SUBSCRIPT_STRIDE_LIMIT || subscript.stride < -SUBSCRIPT_STRIDE_LIMIT;
    LaneForm offset = shape->open || is_far
                          ? scaled_at_run_time(subscript)
                          : scaled(subscript, (int64_t)shape->size[lanes->layout]);
    return sum(lane_form(lanes, op_operand(element, 0)), offset);
}

static LaneForm reference_form(const Lanes *lanes, const Op *op)
{
    if (op->opcode == OP_ELEMENT)
        return element_form(lanes, op);
    for (size_t i = 1; i < op->operands.count; i++)
        if (op_operand(op, i)->varying)
            return irregular;
    return lane_form(lanes, op_operand(op, 0));
}

static void record(Lanes *lanes, const Value *value, LaneForm form)
{
    if (form.kind == LANES_IRREGULAR)
        return;
    if (type_is_integer(value->type))
        form.stride = wrap_integer(value->type, (uint64_t)form.stride);
    LaneForm *kept = NEW(lanes->arena, LaneForm);
    *kept = form;
    map_put(lanes->arena, &lanes->forms, value, kept);
}

static void analyze_op(Lanes *lanes, const Op *op)
{
    if (op->opcode == OP_COUNT) {
        LaneForm counted = {op->mask ? LANES_CURSOR : LANES_LINEAR, 1, op->mask ? op : NULL};
        record(lanes, op_result(op, 1), counted);
    } else if (op_has(op, TRAIT_PURE) && op_result(op, 0)->varying) {
        const Value *result = op_result(op, 0);
        if (op_has(op, TRAIT_ADDRESS))
            record(lanes, result, reference_form(lanes, op));
        else if (type_is_integer(result->type))
            record(lanes, result, integer_form(lanes, op));
    }
}

Lanes *lanes_unknown(Arena *arena, DataLayout layout)
{
    Lanes *lanes = NEW(arena, Lanes);
    *lanes = (Lanes){.arena = arena, .layout = layout};
    return lanes;
}

Lanes *lanes_analyze(Arena *arena, const Op *vector, DataLayout layout)
{
    Lanes *lanes = lanes_unknown(arena, layout);
    record(lanes, loop_index(vector), (LaneForm){LANES_LINEAR, loop_step(vector), NULL});
    FOR_EACH_NESTED_OP(op, loop_body(vector))
        analyze_op(lanes, op);
    return lanes;
}

bool op_is_varying(const Op *op)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (op_input(op, i)->varying)
            return true;
    return op_has(op, TRAIT_CROSSES_LANES) || op->regions.count > 0;
}

bool is_ordered_reduce(const Op *op)
{
    return op->opcode == OP_REDUCE && type_is_real(op_operand(op, 0)->type) &&
           !(op->flags & REDUCE_UNORDERED);
}

bool has_exact_vector_form(const Machine *machine, const Op *op)
{
    return machine->exact_library > 0 && op_has(op, TRAIT_LIBRARY) && op->opcode != OP_ARCTAN &&
           op_result(op, 0)->type == TYPE_F64;
}

static bool takes_counted_lanes(const Op *access, const Op *cursor)
{
    return op_mask(access) == op_mask(cursor) && access->parent == cursor->parent;
}

AccessKind access_kind(const Lanes *lanes, const Op *access)
{
    const Value *place = op_operand(access, 0);
    LaneForm form = lane_form(lanes, place);
    int64_t size = (int64_t)place->shape->size[lanes->layout];
    switch (form.kind) {
    case LANES_UNIFORM:
        return ACCESS_UNIFORM;
    case LANES_LINEAR:
        if (form.stride == size || form.stride == -size)
            return form.stride > 0 ? ACCESS_ASCENDING : ACCESS_DESCENDING;
        return ACCESS_STRIDED;
    case LANES_STRIDED:
        return ACCESS_STRIDED;
    case LANES_CURSOR:
        return form.stride == size && takes_counted_lanes(access, form.cursor) ? ACCESS_PACKED
                                                                               : ACCESS_LIST;
    default:
        return ACCESS_LIST;
    }
}

/* The size of the elements that a varying op works on, or 0 if it only follows the index. */
static uint64_t element_size(const Lanes *lanes, const Op *op)
{
    if (op_is_access(op))
        return op_operand(op, 0)->shape->size[lanes->layout];
    const Value *result = op->results.count ? op_result(op, 0) : NULL;
    if (!result || result->type == TYPE_MASK || result->type == TYPE_REFERENCE ||
        lane_form(lanes, result).kind != LANES_IRREGULAR)
        return 0;
    return type_bits(result->type) / 8;
}

static bool suits_partial_strip(const Lanes *lanes, const Op *op)
{
    if (op_is_access(op))
        return access_kind(lanes, op) == ACCESS_ASCENDING && !op->mask;
    return op->opcode == OP_CHECK || op->opcode == OP_YIELD ||
           (op_has(op, TRAIT_PURE) && !op_has(op, TRAIT_LIBRARY));
}

/* The one size of the region's elements, or 0 if it cannot have a partial strip. */
static uint64_t partial_element_size(const Lanes *lanes, const Op *vector, const Machine *machine)
{
    enum { LEAST_ELEMENT_SIZE = 4 };
    if (machine->partial_store == 0 || !value_equals(vector_safe_length(vector), UNLIMITED_LENGTH))
        return 0;
    uint64_t size = 0;
    FOR_EACH_OP(op, loop_body(vector)) {
        if (!op_is_varying(op))
            continue;
        uint64_t own = element_size(lanes, op);
        if (!suits_partial_strip(lanes, op) || (own && size && own != size))
            return 0;
        size = own ? own : size;
    }
    return size >= LEAST_ELEMENT_SIZE ? size : 0;
}

bool allows_partial_strips(const Lanes *lanes, const Op *vector, const Machine *machine)
{
    return partial_element_size(lanes, vector, machine) != 0;
}

unsigned short_row_length(const Lanes *lanes, const Op *vector, const Machine *machine)
{
    enum { ROW_REGISTERS = 4 };
    uint64_t size = partial_element_size(lanes, vector, machine);
    int64_t length = INT64_MAX;
    FOR_EACH_OP(op, loop_body(vector)) {
        const Shape *array = op->opcode == OP_ELEMENT ? op_operand(op, 0)->shape : NULL;
        if (array && !array->open && op_operand(op, 1)->varying &&
            array->high - array->low < length)
            length = array->high - array->low + 1;
    }
    return size && length <= ROW_REGISTERS * (int64_t)machine_lanes(machine, (unsigned)size)
               ? (unsigned)length
               : 0;
}
