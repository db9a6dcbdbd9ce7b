/* {!vpc unroll_by(n)} before a `for` statement runs n iterations in each trip of a new loop.
 *
 *     for i := a to b do S(i)    =>    for g := 0 to groups - 1 do
 *                                        begin S(a + n * g); ...; S(a + n * g + n - 1) end;
 *                                      for i := a + n * groups to b do S(i)
 *
 * The iterations keep their order, so it is always legal. The last one is left to the old loop,
 * whose new start therefore cannot overflow.
 */
#include "vpc_meta.h"

/* Builds `left OP right` for a constant `right`. */
static MetaValue *with_constant(Meta *meta, const char *op, MetaValue *left, int64_t right)
{
    return meta_build(meta, op, left, meta_integer(meta, meta_type(left), right));
}

static void unroll(Meta *meta, MetaOp *loop)
{
    int64_t n = meta_parameter(meta, 0), step = meta_step(loop);
    if (!meta_is(meta_last(loop, 0), "yield"))
        return; /* the body never reaches its end, so it runs once at most */
    if (!meta_may_copy(meta, loop, (size_t)n)) {
        meta_decline(meta, "the routine would grow too large");
        return;
    }

    MetaValue *first = meta_operand(loop, 0), *zero = meta_integer(meta, meta_type(first), 0);
    MetaValue *low = meta_operand(loop, step < 0), *high = meta_operand(loop, step > 0);
    MetaValue *runs = meta_build(meta, "le", low, high);
    MetaValue *span = meta_build(meta, "select", runs, meta_build(meta, "sub", high, low), zero);
    MetaValue *groups = with_constant(meta, "udiv", span, n);
    MetaValue *done = with_constant(meta, "mul", groups, n * step);
    meta_set_operand(meta, loop, 0, meta_build(meta, "add", first, done));

    MetaOp *unrolled = meta_build_for(meta, zero, with_constant(meta, "sub", groups, 1), 1);
    meta_at(meta, meta_last(unrolled, 0));
    MetaValue *offset = with_constant(meta, "mul", meta_argument(unrolled, 0), n * step);
    MetaValue *start = meta_build(meta, "add", first, offset);
    for (int64_t copy = 0; copy < n; copy++)
        meta_copy_iteration(meta, loop, with_constant(meta, "add", start, copy * step), NULL);
    meta_remark(meta, "unrolled %d times", (int)n);
}

META_PLUGIN(registry)
{
    meta_define_directive(registry, "unroll_by", "unrolls a 'for' statement", "for", unroll);
    meta_define_parameter(registry, "n", "the iterations in a trip", 4, 2, 64);
}
