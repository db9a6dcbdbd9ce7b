/* Raw memory: what a program reaches by addresses, casts of pointers and GetMem.
 *
 * The IR has no addresses, and its analyses trust shapes. So all such storage lies in one global
 * array of bytes, an address is an index into it, and an access is a view of it. The array is a
 * union, which may hold anything. exposure.c decides what must live there; all other variables and
 * heap blocks keep their shapes. Globals have fixed addresses, and the System unit hands out the
 * rest. */
#include "ir/reference.h"
#include "phase1/lower/lowering.h"

enum { STATIC_ALIGNMENT = 64, WIDE_MEMORY_BYTES = 1 << 30, NARROW_MEMORY_BYTES = 1 << 26 };

static int64_t memory_bytes(const Lowering *lowering)
{
    return lowering->layout == LAYOUT_64_BIT ? WIDE_MEMORY_BYTES : NARROW_MEMORY_BYTES;
}

Type address_type(const Lowering *lowering)
{
    return lowering->layout == LAYOUT_64_BIT ? TYPE_I64 : TYPE_I32;
}

int64_t type_bytes(Lowering *lowering, const PascalType *type)
{
    return (int64_t)lower_shape(lowering, type, LAYER_DATA)->size[lowering->layout];
}

static Value *byte_at(Lowering *lowering, Value *address)
{
    ShapeTable *shapes = &lowering->module->shapes;
    if (!lowering->memory) {
        Field bytes = {.shape = shape_array(shapes, 0, memory_bytes(lowering) - 1,
                                            shape_scalar(shapes, TYPE_I8))};
        const Shape *shape = shape_with_fields(shapes, SHAPE_UNION, "memory", &bytes, 1);
        lowering->memory = variable_create(lowering->module, NULL, "memory", shape)->reference;
    }
    Builder *builder = &lowering->builder;
    Value *index = address->kind == VALUE_CONSTANT
                       ? int32_constant(lowering, address->constant.integer)
                       : build_resize(builder, address, TYPE_I32);
    return build_element(builder, build_field(builder, lowering->memory, 0), index);
}

Value *raw_reference(Lowering *lowering, Value *address, const Shape *shape, Value *const *bounds)
{
    return build_view(&lowering->builder, byte_at(lowering, address), shape, bounds);
}

Place raw_place(Lowering *lowering, Value *address, const PascalType *type)
{
    return (Place){type, .data = raw_reference(lowering, address,
                                               lower_shape(lowering, type, LAYER_DATA), NULL)};
}

/* The component `index` places from `address`, in either direction. The pass `separate` makes
 * arrays of these where a loop walks them. */
Place raw_component(Lowering *lowering, Value *address, const PascalType *type, Value *index)
{
    Builder *builder = &lowering->builder;
    Value *offset = build_with_integer(builder, OP_MUL, index, type_bytes(lowering, type));
    return raw_place(
        lowering, build_binary(builder, OP_ADD, build_resize(builder, address, TYPE_I32), offset),
        type);
}

bool is_raw_reference(const Lowering *lowering, const Value *reference)
{
    return reference_root(reference) == lowering->memory;
}

static Value *offset_of(Lowering *lowering, const Op *step)
{
    Builder *builder = &lowering->builder;
    const Value *whole = op_operand(step, 0);
    if (step->opcode == OP_FIELD)
        return int32_constant(
            lowering,
            (int64_t)whole->shape->fields[step->attribute.field].offset[lowering->layout]);
    if (step->opcode == OP_VIEW)
        return int32_constant(lowering, 0);
    Value *position = build_binary(builder, OP_SUB, op_operand(step, 1),
                                   reference_bounds(lowering->module, whole, 0).low);
    return build_with_integer(builder, OP_MUL, position,
                              (int64_t)whole->shape->element->size[lowering->layout]);
}

/* Of a place in raw memory. */
Value *raw_address_of(Lowering *lowering, const Value *reference)
{
    Value *address = int32_constant(lowering, 0);
    for (; reference_parent(reference); reference = reference_parent(reference))
        address =
            build_binary(&lowering->builder, OP_ADD, address, offset_of(lowering, reference->op));
    return build_resize(&lowering->builder, address, address_type(lowering));
}

/* The bytes below the first stay zero: nil points to them, and so does an empty PChar. */
Value *reserve_static(Lowering *lowering, int64_t bytes, Location location)
{
    int64_t address = lowering->static_bytes + STATIC_ALIGNMENT;
    lowering->static_bytes = (address + bytes) / STATIC_ALIGNMENT * STATIC_ALIGNMENT;
    if (lowering->static_bytes >= memory_bytes(lowering) && address <= memory_bytes(lowering))
        report_error(lowering->compilation->diagnostics, location,
                     "the variables whose addresses are taken pass the limit of %d MiB",
                     (int)(memory_bytes(lowering) >> 20));
    return constant_integer(lowering->module, address_type(lowering), address);
}

/* Tells the System unit which part of memory is its own. */
void start_raw_heap(Lowering *lowering)
{
    const struct {
        const char *name;
        int64_t address;
    } limits[] = {{"HeapTop", lowering->static_bytes + STATIC_ALIGNMENT},
                  {"HeapLimit", memory_bytes(lowering)}};
    for (size_t i = 0; i < COUNT_OF(limits) && lowering->memory; i++)
        store_scalar(lowering,
                     variable_place(lowering, library_symbol_of(lowering, limits[i].name)),
                     int32_constant(lowering, limits[i].address));
}

Value *allocate_raw(Lowering *lowering, Value *bytes)
{
    return call_system_unit(lowering, "AllocMem",
                            build_resize(&lowering->builder, bytes, TYPE_I64));
}

void free_raw(Lowering *lowering, Value *address)
{
    call_system_unit(lowering, "FreeMem", address);
}

/* ---- Pointers as values ---- */

/* Of any value: one that is no variable is first copied. */
Value *lower_address(Lowering *lowering, const Expression *expression)
{
    if (expression->kind == EXPRESSION_DEREFERENCE)
        return lower_value(lowering, expression->operand);
    if (!is_variable_access(expression) && !is_structure(expression->type)) {
        Operand operand = lower_operand(lowering, expression);
        Place copy = raw_temporary(lowering, expression->type);
        assign_operand(lowering, copy, operand, quoted_source(lowering, expression));
        return raw_address_of(lowering, copy.data);
    }
    return place_address(lowering, lower_place(lowering, expression, ACCESS_WRITE));
}

Value *place_address(Lowering *lowering, Place place)
{
    if (!is_raw_reference(lowering, place.data)) {
        Place copy = raw_temporary(lowering, place.type);
        assign_place(lowering, copy, place);
        place = copy;
    }
    return raw_address_of(lowering, place.data);
}

static Value *literal_address(Lowering *lowering, const Expression *literal)
{
    Row row = lower_row(lowering, literal);
    int64_t length = row.count->constant.integer;
    Value *address = reserve_static(lowering, length + 1, literal->span.start);
    Value *characters = row_data(lowering, row);
    build_copy(&lowering->builder, raw_reference(lowering, address, characters->shape, NULL),
               characters);
    return address;
}

/* To or from a pointer. Unless both types have one domain, the pointer is an address. */
Value *lower_pointer_cast(Lowering *lowering, const Expression *cast)
{
    Builder *builder = &lowering->builder;
    const Expression *operand = cast->operand;
    if (is_shared(operand->type)) {
        Value *address = build_load(
            builder,
            build_field(builder, lower_place(lowering, operand, ACCESS_READ).data, SLOT_DATA));
        return is_pchar(cast->type) ? build_with_integer(builder, OP_MAX, address, 1) : address;
    }
    if (is_textual(operand->type) && operand->kind == EXPRESSION_CONSTANT && is_pchar(cast->type) &&
        !is_pchar(operand->type))
        return literal_address(lowering, operand);
    if (is_ordinal(operand->type))
        return lower_integer(lowering, operand, address_type(lowering));
    Value *pointer = lower_value(lowering, operand);
    if (!is_ordinal(cast->type))
        return pointer;
    const PascalType *host = cast->type->host;
    if (host->size < LONGINT_TYPE.size) {
        pointer = build_resize(builder, pointer, host->size == 1 ? TYPE_I8 : TYPE_I16);
        pointer = build_conversion(builder, host->low < 0 ? OP_SIGN_EXTEND : OP_ZERO_EXTEND,
                                   pointer, TYPE_I32);
    }
    return from_ordinal(
        lowering, build_resize(builder, pointer, host->high > INT32_MAX ? TYPE_I64 : TYPE_I32),
        host);
}

/* A pointer plus or minus an integer, or the distance between two. */
Value *lower_pointer_arithmetic(Lowering *lowering, const Expression *binary)
{
    Builder *builder = &lowering->builder;
    const Expression *operands[] = {binary->binary.left, binary->binary.right};
    int64_t size =
        type_bytes(lowering, operands[operands[0]->type->kind != PASCAL_POINTER]->type->element);
    Value *values[2];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = operands[i]->type->kind == PASCAL_POINTER
                        ? lower_value(lowering, operands[i])
                        : build_with_integer(
                              builder, OP_MUL,
                              lower_integer(lowering, operands[i], address_type(lowering)), size);
    Value *result = build_binary(
        builder, binary->binary.operation == OPERATOR_ADD ? OP_ADD : OP_SUB, values[0], values[1]);
    if (binary->type->kind == PASCAL_POINTER)
        return result;
    return build_resize(builder, build_with_integer(builder, OP_DIV, result, size), TYPE_I64);
}
