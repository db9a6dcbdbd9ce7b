/* References, and the ops that use them.
 *
 * A reference that a bad subscript or pointer went into keeps the address that a real machine would
 * compute, and notes the defect. That is an error only if an access through it runs.
 */
#include "targets/vm/processor.h"

#include <string.h>

#include "ir/reference.h"
#include "runtime/runtime.h"

/* A scalar as it lies in memory. */
typedef union {
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
} Image;

/* A pointer lies in memory as the integer of its size. */
static Type stored_type(const Processor *processor, Type type)
{
    if (type != TYPE_POINTER)
        return type;
    return processor->layout == LAYOUT_64_BIT ? TYPE_I64 : TYPE_I32;
}

/* A view need not be aligned, so scalars are copied as bytes. */
#define READ_AS(member) (memcpy(&image.member, bytes, sizeof image.member), image.member)
#define WRITE_AS(member, value) \
    (image.member = (value), memcpy(bytes, &image.member, sizeof image.member))

static Scalar read_scalar(const void *bytes, Type type)
{
    Image image;
    switch (type) {
    case TYPE_MASK:
        return (Scalar){.integer = READ_AS(i8) != 0};
    case TYPE_I8:
        return (Scalar){.integer = READ_AS(i8)};
    case TYPE_I16:
        return (Scalar){.integer = READ_AS(i16)};
    case TYPE_I32:
        return (Scalar){.integer = READ_AS(i32)};
    case TYPE_F32:
        return (Scalar){.real = READ_AS(f32)};
    case TYPE_F64:
        return (Scalar){.real = READ_AS(f64)};
    default:
        return (Scalar){.integer = READ_AS(i64)};
    }
}

static void write_scalar(void *bytes, Type type, Scalar scalar)
{
    Image image;
    switch (type) {
    case TYPE_MASK:
    case TYPE_I8:
        WRITE_AS(i8, (int8_t)scalar.integer);
        break;
    case TYPE_I16:
        WRITE_AS(i16, (int16_t)scalar.integer);
        break;
    case TYPE_I32:
        WRITE_AS(i32, (int32_t)scalar.integer);
        break;
    case TYPE_F32:
        WRITE_AS(f32, (float)scalar.real);
        break;
    case TYPE_F64:
        WRITE_AS(f64, scalar.real);
        break;
    default:
        WRITE_AS(i64, scalar.integer);
        break;
    }
}

Scalar poison(const Processor *processor, Type type)
{
    Image image;
    return read_scalar(memset(&image, POISON_BYTE, sizeof image), stored_type(processor, type));
}

Reference reference_to(void *bytes, uint64_t size)
{
    return (Reference){(uintptr_t)bytes, (uintptr_t)bytes + size};
}

uint64_t extent_bytes(const Processor *processor, const Extent *extent)
{
    uint64_t bytes = extent->bytes;
    for (size_t i = 0; i < extent->open_rank; i++) {
        int64_t low = slot_at(processor, extent->bounds[2 * i])->scalar.integer;
        int64_t high = slot_at(processor, extent->bounds[2 * i + 1])->scalar.integer;
        uint64_t length = high < low ? 0 : (uint64_t)(high - low + 1);
        if (__builtin_mul_overflow(bytes, length, &bytes) || bytes > SHAPE_SIZE_LIMIT)
            bytes = SHAPE_SIZE_LIMIT;
    }
    return bytes;
}

static _Noreturn void fail_access(const Value *operand, Reference reference)
{
    static const char *const causes[DEFECT_COUNT + 1] = {
        [DEFECT_NIL] = "the pointer is nil",
        [DEFECT_POINTER] = "the pointer is undefined or was disposed of",
        [DEFECT_SUBSCRIPT] = "a subscript is out of bounds",
        [DEFECT_COUNT] = "it lies past the end of the variable",
    };
    const char *cause = causes[reference.limit < DEFECT_COUNT ? reference.limit : DEFECT_COUNT];
    const char *name = reference_root(operand)->name;
    if (name)
        vpc_fail("invalid access to '%s': %s", name, cause);
    vpc_fail("invalid access: %s", cause);
}

void *access_operand(const Processor *processor, const Instruction *instruction, size_t position,
                     uint64_t size)
{
    Reference reference = operand_slot(processor, instruction, position)->reference;
    if (reference.limit < DEFECT_COUNT || reference.address > reference.limit ||
        size > reference.limit - reference.address)
        fail_access(op_operand(instruction->op, position), reference);
    void *bytes = (void *)reference.address; // NOLINT(performance-no-int-to-ptr)
    if (processor->watch)
        watch_access(processor, instruction->op, position, bytes, size);
    return bytes;
}

static Reference subscript(const Processor *processor, const Instruction *element)
{
    Reference reference = operand_slot(processor, element, 0)->reference;
    int64_t index = operand_scalar(processor, element, 1).integer;
    int64_t low = slot_at(processor, element->low)->scalar.integer;
    int64_t high = slot_at(processor, element->high)->scalar.integer;

    uint64_t offset;
    bool overflows = __builtin_mul_overflow((uint64_t)(index - low),
                                            extent_bytes(processor, element->extents), &offset);
    reference.address += offset;
    if (reference.limit < DEFECT_COUNT)
        return reference;
    if (index < low || index > high || overflows || reference.address < offset)
        reference.limit = DEFECT_SUBSCRIPT;
    return reference;
}

static Reference make_reference(const Processor *processor, const Instruction *instruction)
{
    if (instruction->opcode == OP_ELEMENT)
        return subscript(processor, instruction);
    if (instruction->opcode == OP_DEREF)
        return heap_reference(&processor->heap, operand_scalar(processor, instruction, 0));

    const Op *op = instruction->op;
    Reference reference = operand_slot(processor, instruction, 0)->reference;
    if (op->opcode == OP_FIELD)
        reference.address +=
            op_operand(op, 0)->shape->fields[op->attribute.field].offset[processor->layout];
    return reference;
}

static bool are_disjoint(uintptr_t first, uint64_t first_size, uintptr_t second,
                         uint64_t second_size)
{
    if (first_size == 0 || second_size == 0)
        return true;
    return first < second ? second - first >= first_size : first - second >= second_size;
}

static void run_disjoint(Processor *processor, const Instruction *instruction)
{
    result_slot(processor, instruction, 0)->scalar.integer =
        are_disjoint(operand_slot(processor, instruction, 0)->reference.address,
                     extent_bytes(processor, &instruction->extents[0]),
                     operand_slot(processor, instruction, 1)->reference.address,
                     extent_bytes(processor, &instruction->extents[1]));
}

static Scalar load(const Processor *processor, const Instruction *instruction)
{
    if (!is_enabled(processor, instruction))
        return poison(processor, instruction->type);
    return read_scalar(access_operand(processor, instruction, 0, instruction->extents->bytes),
                       stored_type(processor, instruction->type));
}

static void run_store(const Processor *processor, const Instruction *store)
{
    if (is_enabled(processor, store))
        write_scalar(access_operand(processor, store, 0, store->extents->bytes),
                     stored_type(processor, store->type), operand_scalar(processor, store, 1));
}

static void run_copy(const Processor *processor, const Instruction *copy)
{
    uint64_t size = extent_bytes(processor, copy->extents);
    void *to = access_operand(processor, copy, 0, size);
    const void *from = access_operand(processor, copy, 1, size);
    if (to == from)
        return;
    if (!are_disjoint((uintptr_t)to, size, (uintptr_t)from, size))
        vpc_fail("invalid access: the two places of a copy overlap");
    memcpy(to, from, size);
}

static void run_clear(const Processor *processor, const Instruction *clear)
{
    uint64_t size = extent_bytes(processor, clear->extents);
    memset(access_operand(processor, clear, 0, size), 0, size);
}

static uint64_t block_size(const Processor *processor, const Instruction *allocate)
{
    const Shape *shape = allocate->op->attribute.shape;
    if (!shape->open)
        return shape->size[processor->layout];
    int64_t high = operand_scalar(processor, allocate, 0).integer;
    return high < 0 ? 0 : (uint64_t)(high + 1) * shape->element->size[processor->layout];
}

void run_memory(Processor *processor, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_LOAD:
        result_slot(processor, instruction, 0)->scalar = load(processor, instruction);
        break;
    case OP_STORE:
        run_store(processor, instruction);
        break;
    case OP_COPY:
        run_copy(processor, instruction);
        break;
    case OP_CLEAR:
        run_clear(processor, instruction);
        break;
    case OP_DISJOINT:
        run_disjoint(processor, instruction);
        break;
    case OP_ALLOCATE:
        result_slot(processor, instruction, 0)->scalar =
            heap_allocate(processor, block_size(processor, instruction));
        break;
    case OP_RELEASE:
        heap_release(processor, operand_scalar(processor, instruction, 0));
        break;
    default:
        result_slot(processor, instruction, 0)->reference = make_reference(processor, instruction);
        break;
    }
}
