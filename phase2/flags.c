/* Pascal has no `break`, so a search often sets a flag that ends it at the next test. It can as
 * well end at once, and the iterations that go on then know that the flag is clear.
 *
 *     while carrying (i, found = false) {        while carrying (i) {
 *         if found or i > n { exit i }               if i > n { exit i }
 *         hit = a[i] = x                      =>     if a[i] = x { exit i }
 *         yield (select hit, i, i + 1), hit }        yield i + 1 }
 *
 * Legal when the flag starts clear, and only arithmetic comes before a test that it makes true.
 */
#include "phase2/flags.h"

#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"

enum { FORMULA_DEPTH = 6 };

static bool decides(const Value *given, bool truth, const Value *mask, bool wanted, int depth)
{
    if (mask == given)
        return truth == wanted;
    if (depth > 0 && value_made_by(mask, OP_NOT))
        return decides(given, truth, op_operand(mask->op, 0), !wanted, depth - 1);
    return depth > 0 && value_made_by(mask, wanted ? OP_OR : OP_AND) &&
           (decides(given, truth, op_operand(mask->op, 0), wanted, depth - 1) ||
            decides(given, truth, op_operand(mask->op, 1), wanted, depth - 1));
}

bool mask_decides(const Value *given, bool truth, const Value *mask, bool wanted)
{
    return decides(given, truth, mask, wanted, FORMULA_DEPTH);
}

/* The flag's next value, in an iteration that began with it clear. */
static Value *raised_by(Value *next, const Value *flag)
{
    for (size_t i = 0; i < 2 && value_made_by(next, OP_OR); i++)
        if (op_operand(next->op, i) == flag)
            return op_operand(next->op, 1 - i);
    return next;
}

static void leave_at_once(Arena *arena, Op *loop, const Op *test, size_t flag)
{
    Op *yield = loop_body(loop)->last;
    Builder builder = builder_before(yield);
    Cloner cloner = {.arena = arena};
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        cloner_substitute(&cloner, loop_carried(loop, i), loop_next(loop, i));
    for (const Op *op = loop_body(loop)->first; op != test; op = op->next)
        clone_op(&builder, &cloner, op);
    Value *raised = raised_by(loop_next(loop, flag), loop_carried(loop, flag));
    op_set_operand(clone_op(&builder, &cloner, test), 0, raised);

    for (size_t i = 0; i < yield->operands.count; i++) {
        const Op *select = value_made_by(op_operand(yield, i), OP_SELECT);
        for (size_t arm = 1; select && arm <= 2; arm++)
            if (mask_decides(raised, false, op_operand(select, 0), arm == 1))
                op_set_operand(yield, i, op_operand(select, arm));
    }
    value_replace_uses(loop_carried(loop, flag), loop_initial(loop, flag));
    loop_remove_carried(loop, flag);
}

void replace_flags_by_exits(Arena *arena, Op *loop)
{
    const Op *test = loop_body(loop)->first;
    while (op_has(test, TRAIT_PURE))
        test = test->next;
    for (size_t i = loop_carried_count(loop); is_exit_test(test) && i-- > 0;) {
        const Value *flag = loop_carried(loop, i);
        if (flag->type == TYPE_MASK && value_equals(loop_initial(loop, i), false) &&
            mask_decides(flag, true, op_operand(test, 0), true))
            leave_at_once(arena, loop, test, i);
    }
}
