/* The parts of `for`, `while` and `vector` ops.
 *
 * A carried value has up to four faces: its initial value, its value in this iteration, its value
 * for the next one, and (not in a `while`, whose results come from its exits) its final value.
 */
#ifndef VPC_IR_LOOP_H
#define VPC_IR_LOOP_H

#include "ir/op.h"

/* The safe length of a vector region that needs none. */
#define UNLIMITED_LENGTH INT32_MAX

/* In a loop with the note LOOP_APPENDS, how many elements an array has from each cursor on. */
enum { APPENDING_ROOM = 80 };

static inline bool loop_is_counted(const Op *op)
{
    return op->opcode == OP_FOR || op->opcode == OP_VECTOR;
}

static inline Region *loop_body(const Op *loop)
{
    return op_region(loop, 0);
}

static inline Value *loop_index(const Op *loop)
{
    return region_argument(loop_body(loop), 0);
}

static inline Value *loop_first(const Op *loop)
{
    return op_operand(loop, 0);
}

static inline Value *loop_last(const Op *loop)
{
    return op_operand(loop, 1);
}

static inline int64_t loop_step(const Op *loop)
{
    return loop->attribute.step;
}

/* The loop's greatest index, or its least, whichever way it runs. */
static inline Value *loop_end(const Op *loop, bool is_greatest)
{
    return op_operand(loop, is_greatest == (loop_step(loop) > 0));
}

static inline void loop_set_end(Op *loop, bool is_greatest, Value *end)
{
    op_set_operand(loop, is_greatest == (loop_step(loop) > 0), end);
}

static inline Value *vector_safe_length(const Op *vector)
{
    return op_operand(vector, 2);
}

/* The following also serve a `serial`, which carries values from lane to lane. */

static inline size_t loop_carried_count(const Op *loop)
{
    return loop->operands.count - opcode_table[loop->opcode].operand_count;
}

static inline Value *loop_initial(const Op *loop, size_t carried)
{
    return op_operand(loop, opcode_table[loop->opcode].operand_count + carried);
}

static inline void loop_set_initial(Op *loop, size_t carried, Value *initial)
{
    op_set_operand(loop, opcode_table[loop->opcode].operand_count + carried, initial);
}

static inline Value *loop_carried(const Op *loop, size_t carried)
{
    return region_argument(loop_body(loop), loop_is_counted(loop) + carried);
}

/* NULL if the body never reaches its end. */
static inline Value *loop_next(const Op *loop, size_t carried)
{
    const Op *end = loop_body(loop)->last;
    return end->opcode == OP_YIELD ? op_operand(end, carried) : NULL;
}

/* Adds a carried value and returns its face in the body. The caller adds its next value to the
 * body's yield. */
Value *loop_add_carried(Op *loop, Value *initial);

/* Removes all faces of a carried value that is used only by the yield, if at all. */
void loop_remove_carried(Op *loop, size_t carried);

/* The `for` or `vector` whose index the value is, or NULL. */
Op *index_loop(const Value *value);

/* Whether the value is carried by `loop`, and if so which one it is. */
bool loop_carries(const Op *loop, const Value *value, size_t *carried);

/* Whether an exit or a jump inside the op leaves it. A call may still jump. */
bool op_may_be_left(const Op *op);

void loop_add_origin(Op *loop, SourceLoop *origin);

#endif
