/* Searches keep their state in sets, and test a member that is the same for a whole block. Then the
 * member's bit is made once, outside the loop, and several tests share one comparison:
 *
 *     (s >> k) and 1 <> 0            =>    s and (1 << k) <> 0
 *     (a <> 0) or (b <> 0)           =>    (a or b) <> 0
 */
#include "ir/loop.h"
#include "phase2/breadth_first/level.h"

/* The integer of which the mask says that it is not 0, or NULL. */
static Value *tested_integer(const Value *mask)
{
    const Op *test = value_made_by(mask, OP_NE);
    bool tests =
        test && type_is_integer(op_operand(test, 0)->type) && value_equals(op_operand(test, 1), 0);
    return tests ? op_operand(test, 0) : NULL;
}

static void replace_by_test(Builder *builder, Value *mask, Value *integer)
{
    value_replace_uses(mask, build_with_integer(builder, OP_NE, integer, 0));
}

/* A member outside the set's word selects an empty word. */
static void move_shift_to_bit(const Op *loop, Op *test)
{
    const Value *integer = tested_integer(op_result(test, 0));
    const Op *low_bit = integer ? value_made_by(integer, OP_AND) : NULL;
    const Op *shift = low_bit && value_equals(op_operand(low_bit, 1), 1)
                          ? value_made_by(op_operand(low_bit, 0), OP_USHR)
                          : NULL;
    if (!shift || value_is_inside(op_operand(shift, 1), loop))
        return;
    Builder builder = builder_before(test);
    Value *word = op_operand(shift, 0);
    Value *bit = build_binary(&builder, OP_SHL, op_operand(low_bit, 1), op_operand(shift, 1));
    const Op *choice = value_made_by(word, OP_SELECT);
    if (choice && !value_is_inside(op_operand(choice, 0), loop) &&
        value_equals(op_operand(choice, 2), 0)) {
        bit = build_select(&builder, op_operand(choice, 0), bit, op_operand(choice, 2));
        word = op_operand(choice, 1);
    }
    replace_by_test(&builder, op_result(test, 0), build_binary(&builder, OP_AND, word, bit));
}

static void join_tests(Op *either)
{
    Value *left = tested_integer(op_operand(either, 0));
    Value *right = tested_integer(op_operand(either, 1));
    if (!left || !right || left->type != right->type)
        return;
    Builder builder = builder_before(either);
    replace_by_test(&builder, op_result(either, 0), build_binary(&builder, OP_OR, left, right));
}

void cheapen_bit_tests(const Routine *level)
{
    FOR_EACH_NESTED_OP(op, level->body) {
        const Op *loop = op_enclosing_loop(op);
        if (loop && op->opcode == OP_NE)
            move_shift_to_bit(loop, op);
        else if (loop && op->opcode == OP_OR)
            join_tests(op);
    }
}
