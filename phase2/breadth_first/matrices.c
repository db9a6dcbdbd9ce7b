/* A search over a graph asks, for all environments, about the edge from each one's own node to one
 * that they share. That column of the matrix is copied first. As a short array it fits registers,
 * and the lanes need no loads of their own.
 *
 *                                             for r { column[r] = d[r, to] }
 *     for each x { d[x.from, to] }     =>     for each x { column[x.from] }
 */
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/breadth_first/level.h"
#include "phase2/rewrite.h"

/* In registers. */
enum { COLUMN_LIMIT = 4 };

static bool reads_short_column(const Blocks *blocks, const Op *stage, const Op *load)
{
    const Op *entry = value_made_by(op_operand(load, 0), OP_ELEMENT);
    const Op *row = entry ? value_made_by(op_operand(entry, 0), OP_ELEMENT) : NULL;
    if (!row || op_operand(row, 0)->kind == VALUE_RESULT)
        return false;
    const Shape *matrix = op_operand(row, 0)->shape;
    const Machine *machine = blocks->normal->context->machine;
    uint64_t bytes = (uint64_t)(matrix->high - matrix->low + 1) *
                     op_operand(load, 0)->shape->size[machine->layout];
    return value_is_inside(op_operand(row, 1), stage) &&
           !value_is_inside(op_operand(entry, 1), stage) && !matrix->open &&
           !machine->fixed_lanes && bytes <= (uint64_t)COLUMN_LIMIT * machine->register_bytes;
}

/* The shared subscript may be out of bounds if no environment uses it. */
static void read_from_copy(const Blocks *blocks, Op *stage, Op *load)
{
    Module *module = stage->module;
    const Op *entry = op_operand(load, 0)->op, *row = op_operand(entry, 0)->op;
    Value *matrix = op_operand(row, 0);
    int64_t low = matrix->shape->low, high = matrix->shape->high;
    const Shape *shape = shape_array(&module->shapes, low, high, op_operand(load, 0)->shape);
    Value *column = variable_create(module, blocks->level, matrix->name, shape)->reference;

    Builder builder = builder_before(stage);
    Value *exists = build_in_bounds(&builder, entry);
    Op *loop = build_for(&builder, constant_integer(module, TYPE_I32, low),
                         constant_integer(module, TYPE_I32, high), 1);
    builder = builder_at_end(loop_body(loop), load->location);
    Value *own_row = build_element(&builder, matrix, loop_index(loop));
    Value *value = build_load(&builder, build_element(&builder, own_row, op_operand(entry, 1)));
    op_set_mask(value->op, exists);
    build_store(&builder, build_element(&builder, column, loop_index(loop)), value);
    build_yield(&builder, NULL, 0);

    builder = builder_before(load);
    op_set_operand(load, 0, build_element(&builder, column, op_operand(row, 1)));
}

void copy_matrix_columns(const Blocks *blocks)
{
    if (blocks->normal->recursion->footprint.kind != FOOTPRINT_NONE)
        return;
    OpList stages = find_stages(blocks);
    for (size_t i = 0; i < stages.count; i++)
        FOR_EACH_OP(op, loop_body(stages.items[i]))
            if (op->opcode == OP_LOAD && reads_short_column(blocks, stages.items[i], op))
                read_from_copy(blocks, stages.items[i], op);
}
