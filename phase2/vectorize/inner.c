/* The loops and branches inside a loop that is vectorized. In lanes, a `for` must have the same
 * bounds in every lane, and a `while` may be left only by the exit tests in its own body. */
#include "ir/loop.h"
#include "ir/varying.h"
#include "phase2/loop_forms.h"
#include "phase2/vectorize/plan.h"

bool can_run_in_lanes(const Op *op)
{
    if (op_has(op, TRAIT_LANEWISE) || op->opcode == OP_YIELD || op->opcode == OP_STOP)
        return true;
    if (op->opcode == OP_EXIT)
        return is_exit_test(op_owner(op)) && op_owner(op_owner(op)) == op->attribute.target;
    if (op->opcode != OP_IF && op->opcode != OP_FOR && op->opcode != OP_WHILE)
        return false;
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            if (!can_run_in_lanes(inner))
                return false;
    return true;
}

static Op *find_uneven_loop(const Op *block)
{
    FOR_EACH_NESTED_OP(op, op_region(block, 0))
        if (op->opcode == OP_FOR && (loop_first(op)->varying || loop_last(op)->varying) &&
            region_vector(op->parent))
            return op;
    return NULL;
}

void rewrite_uneven_loops(const Op *block)
{
    for (Op *loop; (loop = find_uneven_loop(block));)
        vector_infer_varying(region_vector(rewrite_as_while(loop)->parent));
}
