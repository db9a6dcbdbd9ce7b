/* Rerolling: restore a loop that its author has unrolled, so that the other passes see it.
 *
 *     for i = 1 to m {                          for t = 0 to 2 * m - 1 {
 *         a[2 * i - 1] = b[2 * i - 1]     =>        a[t + 1] = b[t + 1]
 *         a[2 * i] = b[2 * i] }                 }
 *
 * Legal when the body is copies of one, in order, that differ only in what is linear in the index:
 * see repeats.h. The operations then run in the very same order, so sums of reals may be among
 * them. A loop with checks is left, since each copy would name its own line.
 */
#include <stdlib.h>

#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/reroll/repeats.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"

/* Its value in the first copy of the first iteration, and its gain for each copy since. */
static Value *build_mover(Builder *builder, const Op *loop, const Mover *mover, Value *copies)
{
    Linear start = mover->form;
    int64_t factor = linear_take(&start, loop_index(loop));
    Value *first = build_binary(builder, OP_ADD, build_linear(builder, &start),
                                build_with_integer(builder, OP_MUL, loop_first(loop), factor));
    return build_binary(builder, OP_ADD, first,
                        build_with_integer(builder, OP_MUL, copies, mover->gain));
}

static void replace_movers(Op *loop, const Repeats *repeats)
{
    Value *copies = value_create(loop->module, VALUE_ARGUMENT, TYPE_I32, NULL);
    for (size_t i = 0; i < repeats->movers.count; i++) {
        const Mover *mover = &repeats->movers.items[i];
        Builder builder = builder_before(mover->value == loop_index(loop) ? loop_body(loop)->first
                                                                          : mover->value->op);
        value_replace_uses(mover->value, build_mover(&builder, loop, mover, copies));
    }
    value_replace_uses(copies, loop_index(loop));
    loop_index(loop)->name = NULL;
}

/* What that copy yields may be a mover, so it is yielded before those are replaced. */
static void keep_first_copy(Op *loop, const Repeats *repeats)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        op_set_operand(loop_body(loop)->last, i, repeats->next.items[i]);
    replace_movers(loop, repeats);
    size_t share = repeats->effects.count / repeats->count;
    for (size_t i = repeats->effects.count; i-- > share;)
        op_erase(repeats->effects.items[i]);
    erase_unused_in(loop);
}

/* Makes the loop run from 0, once for each copy in each of its old iterations. */
static void count_copies(Op *loop, int64_t count)
{
    Builder builder = builder_before(loop);
    int64_t stride = llabs(loop_step(loop));
    Value *span = build_binary(&builder, OP_SUB, loop_end(loop, true), loop_end(loop, false));
    Value *reach =
        build_with_integer(&builder, OP_MAX, build_with_integer(&builder, OP_ADD, span, stride), 0);
    Value *trips = build_with_integer(&builder, OP_UDIV, reach, stride);
    Value *copies = build_with_integer(&builder, OP_MUL, trips, count);
    op_set_operand(loop, 0, constant_zero(loop->module, TYPE_I32));
    op_set_operand(loop, 1, build_with_integer(&builder, OP_SUB, copies, 1));
    loop->attribute.step = 1;
    loop->flags &= ~(unsigned)LOOP_CLAIMS;
}

static bool is_unrolled(const PassContext *context, const Op *op, Repeats *repeats)
{
    return op->opcode == OP_FOR && loop_is_innermost(op) && can_restructure(context, op) &&
           llabs(loop_step(op)) <= MODERATE && !op_may_stop(context, op) &&
           find_repeats(context, op, repeats);
}

/* Several accesses for each stream are a sign that a `while` is worth the look. */
static bool may_be_unrolled(const PassContext *context, const Op *loop)
{
    enum { WHILE_SIZE_LIMIT = 200 };
    if (!region_is_within(loop_body(loop), WHILE_SIZE_LIMIT) || !loop_is_innermost(loop) ||
        loop_holds(loop, OP_LANDING))
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op_has(op, TRAIT_CHECK) || op->opcode == OP_CALL || op->opcode == OP_SERVICE)
            return false;
    return 2 * streams_in(context, loop).count <= accesses_in(context->scratch, loop).count;
}

/* `simplify` makes a `for` of a `while` that counts. */
static Op *find_unrolled(Draft *draft, Repeats *repeats)
{
    if (draft->original->opcode == OP_WHILE)
        simplify_inside(draft->context, draft->block);
    FOR_EACH_NESTED_OP(op, op_region(draft->block, 0))
        if (is_unrolled(draft->context, op, repeats))
            return op;
    return NULL;
}

static bool reroll_loop(PassContext *context, Op *original)
{
    Repeats repeats;
    if (original->opcode == OP_WHILE ? !may_be_unrolled(context, original)
                                     : !is_unrolled(context, original, &repeats))
        return false;
    Draft draft = draft_open(context, original);
    Op *loop = find_unrolled(&draft, &repeats);
    if (!loop)
        return draft_discard(&draft);
    int64_t count = (int64_t)repeats.count;
    int64_t limit = 2 * (MODERATE / count); /* so that the number of all copies fits an i32 */
    if (!draft_require_within(&draft, loop_first(loop), loop, limit) ||
        !draft_require_within(&draft, loop_last(loop), loop, limit)) {
        remark_declined(context, original, "not rerolled: the new bounds might overflow");
        return draft_discard(&draft);
    }
    keep_first_copy(loop, &repeats);
    count_copies(loop, count);
    simplify_inside(context, draft.block);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, original, "rerolled: its body was %zu copies of one", repeats.count);
    return true;
}

static bool reroll(PassContext *context)
{
    return rewrite_loops(context, INNER_FIRST, reroll_loop);
}

const Pass reroll_pass = {
    .name = "reroll",
    .summary = "restores a loop that its author has unrolled",
    .run = reroll,
};
