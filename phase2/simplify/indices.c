/* A loop on an i64, such as an `int64` or a pointer, is numbered in an i32 if it walks an array.
 *
 *     for p = a to b step s {                  for t = 0 to min((b - a) div s, 2^31 - 1) {
 *         ... x[narrow p] ... }        =>          p = a + s * t; ... x[narrow p] ... }
 *
 * Legal when each iteration makes an access whose subscript moves by a small constant. An array has
 * fewer than 2^31 elements, so the loop is never going to finish that many iterations.
 */
#include <stdlib.h>

#include "ir/reference.h"
#include "phase2/simplify/internal.h"

enum { STRIDE_LIMIT = 1 << 12 };

static bool moves_slowly(const Value *subscript, const Op *loop)
{
    Linear form = linear_form(subscript);
    size_t moving = 0;
    for (const Term *term = form.terms; term < form.terms + form.count; term++) {
        const Op *narrow = value_made_by(term->atom, OP_NARROW);
        if (!value_is_inside(term->atom, loop))
            continue;
        if (!narrow || op_operand(narrow, 0) != loop_index(loop) ||
            llabs(term->factor) > STRIDE_LIMIT)
            return false;
        moving++;
    }
    return moving == 1;
}

static bool walks_array(const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop)) {
        if (!op_is_access(op) || op->mask)
            continue;
        for (const Value *part = op_operand(op, 0); reference_parent(part);
             part = reference_parent(part))
            if (part->op->opcode == OP_ELEMENT && !value_is_inside(reference_parent(part), loop) &&
                moves_slowly(op_operand(part->op, 1), loop))
                return true;
    }
    return false;
}

void shorten_index(Simplifier *simplifier, Op *loop)
{
    Value *index = loop_index(loop);
    int64_t step = loop_step(loop);
    if (index->type != TYPE_I64 || step < -STRIDE_LIMIT || step > STRIDE_LIMIT ||
        !walks_array(loop))
        return;
    Builder before = builder_before(loop), inside = builder_before(loop_body(loop)->first);
    Value *span =
        build_binary(&before, OP_SUB, op_operand(loop, step > 0), op_operand(loop, step < 0));
    Value *steps = build_with_integer(&before, OP_UDIV, span, llabs(step));
    Value *most = constant_integer(loop->module, TYPE_I64, INT32_MAX);
    steps = build_select(&before, build_binary(&before, OP_ULT, steps, most), steps, most);
    Value *last = build_select(&before, build_runs_at_all(&before, loop),
                               build_resize(&before, steps, TYPE_I32),
                               constant_integer(loop->module, TYPE_I32, -1));

    Value *zero = constant_zero(loop->module, TYPE_I32);
    Value *count = build_conversion(&inside, OP_SIGN_EXTEND, zero, TYPE_I64);
    Value *old = build_binary(&inside, OP_ADD, loop_first(loop),
                              build_with_integer(&inside, OP_MUL, count, step));
    old->name = index->name;
    value_replace_uses(index, old);
    index->type = TYPE_I32;
    op_set_operand(count->op, 0, index);
    op_set_operand(loop, 0, zero);
    op_set_operand(loop, 1, last);
    loop->attribute.step = 1;
    simplifier->changed = true;
}
