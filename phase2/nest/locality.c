#include "phase2/nest/locality.h"

#include <math.h>
#include <stdlib.h>

#include "analyses/induction.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"

/* The cycles for a line of an array that outgrows the first cache, and the second. */
static const double MISS_CYCLES[] = {2, 4};

/* Through how many ops a value is traced back to the index. */
enum { SEARCH_DEPTH = 6 };

OpList accesses_in(Arena *arena, const Op *loop)
{
    OpList accesses = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_is_access(op))
            LIST_PUSH(arena, &accesses, op);
    return accesses;
}

/* The size of what an `element` selects, which is unknown for a row of an open array. */
static int64_t element_size(const Machine *machine, const Value *element)
{
    return element->shape->open ? FAR_STRIDE : (int64_t)element->shape->size[machine->layout];
}

/* bytes += count * size, stopping at FAR_STRIDE. */
static void add_bytes(int64_t *bytes, int64_t count, int64_t size)
{
    double sum = (double)*bytes + (double)count * (double)size;
    *bytes = (int64_t)fmax(fmin(sum, (double)FAR_STRIDE), (double)-FAR_STRIDE);
}

/* Adds the distance from one place to the other, if that is constant. */
static bool add_distance(const Machine *machine, const Value *from, const Value *to, int64_t *bytes)
{
    if (from == to || from->kind != VALUE_RESULT || to->kind != VALUE_RESULT)
        return from == to;
    const Op *first = from->op, *second = to->op;
    int64_t count = 0;
    if (first->opcode != second->opcode ||
        (first->opcode == OP_ELEMENT &&
         !constant_difference(op_operand(second, 1), op_operand(first, 1), &count)))
        return false;
    if (first->opcode == OP_DEREF)
        return op_operand(first, 0) == op_operand(second, 0);
    add_bytes(bytes, count, element_size(machine, from));
    if (!add_distance(machine, reference_parent(from), reference_parent(to), bytes))
        return false;
    if (first->opcode == OP_FIELD && op_operand(first, 0)->shape == op_operand(second, 0)->shape) {
        const Field *fields = op_operand(first, 0)->shape->fields;
        add_bytes(bytes, 1, (int64_t)fields[second->attribute.field].offset[machine->layout]);
        add_bytes(bytes, -1, (int64_t)fields[first->attribute.field].offset[machine->layout]);
    }
    return true;
}

bool share_stream(const Machine *machine, const Op *first, const Op *second)
{
    int64_t bytes = 0;
    return add_distance(machine, op_operand(first, 0), op_operand(second, 0), &bytes);
}

OpList streams_in(const PassContext *context, const Op *loop)
{
    OpList accesses = accesses_in(context->scratch, loop), streams = {0};
    for (size_t i = 0; i < accesses.count; i++) {
        size_t known = 0;
        while (known < streams.count &&
               !share_stream(context->machine, streams.items[known], accesses.items[i]))
            known++;
        if (known == streams.count)
            LIST_PUSH(context->scratch, &streams, accesses.items[i]);
    }
    return streams;
}

/* The indices of the other loops stand still. */
static bool moves_with(const Value *value, const Op *loop, int depth)
{
    if (!value_is_inside(value, loop))
        return false;
    if (value->kind == VALUE_ARGUMENT)
        return !index_loop(value) || index_loop(value) == loop;
    if (depth == 0 || value->op->regions.count)
        return true;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (moves_with(op_operand(value->op, i), loop, depth - 1))
            return true;
    return false;
}

int64_t access_stride(const Machine *machine, const Op *access, const Op *loop)
{
    int64_t bytes = 0;
    const Value *part = op_operand(access, 0);
    for (; reference_parent(part); part = reference_parent(part)) {
        if (part->op->opcode != OP_ELEMENT)
            continue;
        Evolution subscript = integer_evolution(op_operand(part->op, 1), loop);
        for (size_t i = 0; i < subscript.rest.count; i++)
            if (moves_with(subscript.rest.terms[i].atom, loop, SEARCH_DEPTH))
                return FAR_STRIDE;
        add_bytes(&bytes, subscript.stride, element_size(machine, part));
    }
    return moves_with(part, loop, SEARCH_DEPTH) ? FAR_STRIDE : llabs(bytes);
}

double lines_per_step(const Machine *machine, const Op *access, const Op *loop)
{
    return fmin((double)access_stride(machine, access, loop) / LINE_BYTES, 1);
}

bool moves_any_access(const PassContext *context, const Op *outer, const Op *inner)
{
    FOR_EACH_NESTED_OP(op, loop_body(inner))
        if (op_is_access(op) && access_stride(context->machine, op, outer))
            return true;
    return false;
}

static bool has_access_ahead(const Machine *machine, const OpList *accesses, const Op *access,
                             int64_t distance)
{
    for (size_t i = 0; i < accesses->count; i++) {
        int64_t bytes = 0;
        if (add_distance(machine, op_operand(access, 0), op_operand(accesses->items[i], 0),
                         &bytes) &&
            bytes == distance)
            return true;
    }
    return false;
}

size_t repeated_accesses(const PassContext *context, const Op *outer, const Op *inner)
{
    const Machine *machine = context->machine;
    OpList accesses = accesses_in(context->scratch, inner);
    size_t count = 0;
    for (size_t i = 0; i < accesses.count; i++) {
        const Op *access = accesses.items[i];
        count +=
            access_stride(machine, access, inner) != 0 &&
            has_access_ahead(machine, &accesses, access, access_stride(machine, access, outer));
    }
    return count;
}

int64_t loop_extent(const PassContext *context, const Op *loop)
{
    int64_t extent = trip_count_range(context->analyses, loop).high;
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (op->opcode != OP_ELEMENT || op_operand(op, 0)->shape->open)
            continue;
        const Shape *array = op_operand(op, 0)->shape;
        int64_t stride = llabs(integer_evolution(op_operand(op, 1), loop).stride);
        if (stride && (array->high - array->low) / stride < extent)
            extent = (array->high - array->low) / stride + 1;
    }
    return extent;
}

static double line_cycles(const Machine *machine, const Op *access)
{
    const Shape *whole = reference_root(op_operand(access, 0))->shape;
    double cycles = 0;
    for (size_t level = 0; level < COUNT_OF(MISS_CYCLES) && machine->cache_bytes[level]; level++)
        if (whole->open || whole->size[machine->layout] > machine->cache_bytes[level])
            cycles = MISS_CYCLES[level];
    return cycles;
}

double miss_cost(const PassContext *context, const Op *op)
{
    if (op->flags & LOOP_LEFT_ALONE)
        return 0;
    double cost = 0;
    if (op_has(op, TRAIT_LOOP) && loop_is_innermost(op)) {
        OpList streams = streams_in(context, op);
        for (size_t i = 0; i < streams.count; i++)
            cost += lines_per_step(context->machine, streams.items[i], op) *
                    line_cycles(context->machine, streams.items[i]);
    } else {
        for (size_t i = 0; i < op->regions.count; i++)
            FOR_EACH_OP(inner, op_region(op, i))
                cost += miss_cost(context, inner);
    }
    return op_has(op, TRAIT_LOOP) ? cost * expected_trips(context, op).count : cost;
}
