/* Each visit to the nodes of a block is a list load, and may miss the cache. So all that a call
 * reads of its node is read at once:
 *
 *     for i = 0 to 1 { call f(t.child[i]) }    =>    a = t.child[0]; b = t.child[1]
 *                                                    call f(a); call f(b)
 */
#include "analyses/exits.h"
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/breadth_first/flat_form.h"
#include "phase2/loop_forms.h"

enum { CHILD_LIMIT = 8 };

static bool subscripts_node(const Value *index)
{
    FOR_EACH_USE(use, index)
        if (use->user->opcode == OP_ELEMENT &&
            value_made_by(reference_root(op_operand(use->user, 0)), OP_DEREF))
            return true;
    return false;
}

/* How many children the op goes through; 0 unless it is a `for` with a few that are known. */
static int64_t count_children(const Op *op)
{
    if (op->opcode != OP_FOR || loop_first(op)->kind != VALUE_CONSTANT ||
        loop_last(op)->kind != VALUE_CONSTANT || loop_index(op)->type != TYPE_I32 ||
        !region_yields(loop_body(op)) || !subscripts_node(loop_index(op)))
        return 0;
    int64_t distance = loop_last(op)->constant.integer - loop_first(op)->constant.integer;
    int64_t steps = distance / loop_step(op);
    return steps > 0 && steps < CHILD_LIMIT ? steps + 1 : 0;
}

void unroll_loop_over_children(Arena *arena, const Routine *routine, const Routine *callee)
{
    OpList calls = find_calls_of(arena, routine->body, callee);
    Op *loop = calls.count == 1 ? op_enclosing_loop(calls.items[0]) : NULL;
    if (loop && count_children(loop) > 0)
        replace_by_iterations(arena, loop, count_children(loop));
}

/* The node of which the op loads a fixed part in all environments, or NULL. */
static const Value *loaded_node(const Op *op)
{
    if (op->opcode != OP_LOAD || op->mask)
        return NULL;
    const Value *part = op_operand(op, 0);
    for (; !value_made_by(part, OP_DEREF); part = reference_parent(part)) {
        const Op *element = value_made_by(part, OP_ELEMENT);
        const Shape *array = element ? op_operand(element, 0)->shape : NULL;
        const Value *subscript = element ? op_operand(element, 1) : NULL;
        bool is_fixed = element && !array->open && subscript->kind == VALUE_CONSTANT &&
                        subscript->constant.integer >= array->low &&
                        subscript->constant.integer <= array->high;
        if (!is_fixed && !value_made_by(part, OP_FIELD))
            return NULL;
    }
    return part;
}

static Value *copy_place(Builder *builder, Cloner *cloner, Value *place)
{
    if (value_made_by(place, OP_DEREF))
        return place;
    copy_place(builder, cloner, reference_parent(place));
    return op_result(clone_op(builder, cloner, place->op), 0);
}

void read_nodes_at_once(Arena *arena, const Region *body)
{
    Map first_loads = {0};
    FOR_EACH_OP_SAFELY(op, body) {
        const Value *node = loaded_node(op);
        Op *first = node ? map_get(&first_loads, node) : NULL;
        if (node && !first)
            map_put(arena, &first_loads, node, op);
        if (!first)
            continue;
        Builder builder = builder_before(first);
        op_set_operand(op, 0, copy_place(&builder, &(Cloner){.arena = arena}, op_operand(op, 0)));
        op_move_before(op, first);
    }
}
