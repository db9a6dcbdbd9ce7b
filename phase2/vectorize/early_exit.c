/* A loop that may be left early. The vector region runs only the iterations before the one that
 * leaves, and the source loop takes over from there, so exits and errors happen in scalar code:
 *
 *     for i = a to b {                 the loop for its first few iterations
 *         x = load p[i]                n = vector i = next to the last that is safe to look at {
 *         if x = 0 { exit }      =>            x = load p[i]
 *         store q[i], x                        stop if x = 0
 *     }                                        store q[i], x }
 *                                      the loop from next + n to b
 *
 * Loads ahead of the stop also run for lanes beyond it. One that walks an array limits the region
 * to that array, and any other is masked by its bounds. A check ahead of an exit limits the region
 * in the same way, or else becomes one more reason to stop. So does an exit test such as `i > n`.
 */
#include <stdlib.h>

#include "analyses/separation.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

/* Many searches end at once, and should not pay for starting a vector region. */
enum { SCALAR_HEAD = 8 };

typedef struct {
    Body *body;
    Builder before; /* the flat loop */
    Value *limit;   /* i64: the last iteration that may be in the region, counted from 0 */
    Map holds;      /* the masks that are true in every iteration that is not left */
    Map uncertain;  /* the loads that the first iteration may not make */
} Lookahead;

static Value *wide(Builder *builder, Value *integer)
{
    return build_resize(builder, integer, TYPE_I64);
}

/* Leaves the region no iteration unless the mask, from before the loop, is true. */
static void require_at_start(Lookahead *lookahead, Value *holds)
{
    Value *none = constant_integer(lookahead->before.module, TYPE_I64, -1);
    lookahead->limit = build_select(&lookahead->before, holds, lookahead->limit, none);
}

/* Whether the value moves by a constant in each iteration, and the bound stands still. */
static bool is_counting(const Op *loop, const Value *value, const Value *bound)
{
    return value->type == TYPE_I32 && !value_is_inside(bound, loop) &&
           integer_evolution(value, loop).rest.count == 0;
}

/* Limits the region to where a counting value lies within these bounds of 64 bits. */
static void limit_to_range(Lookahead *lookahead, const Value *value, Value *low, Value *high)
{
    Builder *builder = &lookahead->before;
    Evolution evolution = integer_evolution(value, lookahead->body->loop);
    Value *start = wide(builder, build_linear(builder, &evolution.start));
    if (evolution.stride != 0) {
        bool rises = evolution.stride > 0;
        Value *room = build_binary(builder, OP_SUB, rises ? high : start, rises ? start : low);
        Value *steps = build_with_integer(builder, OP_DIV, room, llabs(evolution.stride));
        lookahead->limit = build_binary(builder, OP_MIN, lookahead->limit, steps);
    }
    require_at_start(lookahead, build_binary(builder, OP_LE, low, start));
    require_at_start(lookahead, build_binary(builder, OP_LE, start, high));
}

/* Limits the region to where low <= value <= high, if that is a matter of counting. */
static bool keep_within(Lookahead *lookahead, const Value *value, Value *low, Value *high)
{
    const Op *loop = lookahead->body->loop;
    if (!is_counting(loop, value, low) || value_is_inside(high, loop))
        return false;
    Value *wide_low = wide(&lookahead->before, low);
    limit_to_range(lookahead, value, wide_low, wide(&lookahead->before, high));
    return true;
}

/* The same for `lesser + gap <= greater`. */
static bool keep_ordered(Lookahead *lookahead, Value *lesser, int64_t gap, Value *greater)
{
    Builder *builder = &lookahead->before;
    const Op *loop = lookahead->body->loop;
    if (is_counting(loop, lesser, greater))
        limit_to_range(lookahead, lesser, constant_integer(loop->module, TYPE_I64, INT32_MIN),
                       build_with_integer(builder, OP_SUB, wide(builder, greater), gap));
    else if (is_counting(loop, greater, lesser))
        limit_to_range(lookahead, greater,
                       build_with_integer(builder, OP_ADD, wide(builder, lesser), gap),
                       constant_integer(loop->module, TYPE_I64, INT32_MAX));
    else
        return false;
    return true;
}

/* Takes note that the loop is left unless the mask has this value. */
static void require_to_go_on(Lookahead *lookahead, Value *mask, bool truth)
{
    const Op *op = mask->kind == VALUE_RESULT ? mask->op : NULL;
    if (!op || op_owner(op) != lookahead->body->loop)
        return;
    if (truth)
        map_put(lookahead->body->arena, &lookahead->holds, mask, mask);
    if (op->opcode == OP_NOT) {
        require_to_go_on(lookahead, op_operand(op, 0), !truth);
    } else if (op->opcode == (truth ? OP_AND : OP_OR)) {
        require_to_go_on(lookahead, op_operand(op, 0), truth);
        require_to_go_on(lookahead, op_operand(op, 1), truth);
    } else if ((op->opcode == OP_LT || op->opcode == OP_LE) &&
               keep_ordered(lookahead, op_operand(op, !truth), (op->opcode == OP_LT) == truth,
                            op_operand(op, truth))) {
        value_replace_uses(mask, constant_mask(op->module, truth));
    }
}

/* Where `(i <= n) and (a[i] <> x)` fails by its first part, it does not matter what is loaded. */
static void drop_needless_masks(Lookahead *lookahead)
{
    const Region *region = loop_body(lookahead->body->loop);
    FOR_EACH_OP(op, region)
        if (is_exit_test(op))
            require_to_go_on(lookahead, op_operand(op, 0), false);
    FOR_EACH_OP(op, region) {
        if (!op->mask || (op->opcode != OP_LOAD && !op_has(op, TRAIT_CHECK)) ||
            !(value_equals(op_mask(op), true) || map_get(&lookahead->holds, op_mask(op))))
            continue;
        op_set_mask(op, NULL);
        map_put(lookahead->body->arena, &lookahead->uncertain, op, op);
    }
}

/* Returns when the check fails, or NULL if it never does in the region. */
static Value *absorb_check(Lookahead *lookahead, Op *check)
{
    bool is_kept_within =
        check->opcode == OP_CHECK_RANGE && !check->mask &&
        keep_within(lookahead, op_operand(check, 0), op_operand(check, 1), op_operand(check, 2));
    return is_kept_within ? NULL : build_failure_test(check);
}

static const Value *last_view(const Value *place)
{
    while (place && !value_made_by(place, OP_VIEW))
        place = reference_parent(place);
    return place;
}

/* A place that walks through an array of bytes must end in it too. */
static bool secure_bytes(Lookahead *lookahead, const Op *load, BytePlace place)
{
    const Shape *bytes = op_operand(place.byte, 0)->shape;
    int64_t last = bytes->high + 1 - (int64_t)place.place->shape->size[LAYOUT_64_BIT];
    return has_solid_root(op_operand(place.byte, 0)) && bytes->low <= last &&
           keep_within(lookahead, op_operand(place.byte, 1),
                       constant_integer(load->module, TYPE_I32, bytes->low),
                       constant_integer(load->module, TYPE_I32, last));
}

/* An open heap block is there unless its pointer is nil. Any other, and a view, is there if the
 * first iteration is certain to read it. */
static bool secure_root(Lookahead *lookahead, const Op *load, bool is_certain)
{
    const Value *place = op_operand(load, 0), *root = reference_root(place);
    const Value *view = last_view(place);
    if (has_solid_root(place))
        return true;
    if (byte_place(place).byte)
        return secure_bytes(lookahead, load, byte_place(place));
    if (value_is_inside(view ? view : root, lookahead->body->loop))
        return false;
    if (!view && root->shape->open) {
        require_at_start(lookahead, build_open_block_exists(&lookahead->before, root));
        return true;
    }
    if (is_certain && value_made_by(root, OP_DEREF))
        require_at_start(lookahead, build_binary(&lookahead->before, OP_NE, op_operand(root->op, 0),
                                                 constant_zero(load->module, TYPE_POINTER)));
    return is_certain;
}

/* A load that only some iterations make must not limit the region: its array may be short. */
static bool secure_load(Lookahead *lookahead, Op *load)
{
    if (!secure_root(lookahead, load, !load->mask && !map_get(&lookahead->uncertain, load)))
        return false;
    Value *mask = op_mask(load);
    Builder builder = builder_before(load);
    for (const Value *part = op_operand(load, 0); reference_parent(part);
         part = reference_parent(part)) {
        if (part->op->opcode != OP_ELEMENT)
            continue;
        Bounds bounds = reference_bounds(load->module, reference_parent(part), 0);
        if (load->mask || !keep_within(lookahead, op_operand(part->op, 1), bounds.low, bounds.high))
            mask = build_conjunction(&builder, mask, build_in_bounds(&builder, part->op));
    }
    op_set_mask(load, mask);
    return true;
}

static void mark_lookahead(Body *body, const Value *value)
{
    if (value->kind != VALUE_RESULT || op_owner(value->op) != body->loop ||
        map_get(&body->lookahead, value->op))
        return;
    map_put(body->arena, &body->lookahead, value->op, value->op);
    for (size_t i = 0; i < op_input_count(value->op); i++)
        mark_lookahead(body, op_input(value->op, i));
}

/* The last of the tests by which the loop is left, or NULL if it is left in another way too. */
static Op *last_exit_test(const Op *loop)
{
    Op *last = NULL;
    FOR_EACH_OP(op, loop_body(loop)) {
        if (is_exit_test(op))
            last = op;
        else if (op->opcode == OP_EXIT || op_may_be_left(op))
            return NULL;
    }
    return last;
}

/* Replaces the exits, and the checks ahead of them, by one `stop`. What follows an exit becomes
 * uncertain. */
static void gather_reasons(Lookahead *lookahead, Op *last_test)
{
    Body *body = lookahead->body;
    Builder builder = builder_after(last_test);
    Value *stops = NULL;
    bool has_left = false;
    for (Op *op = loop_body(body->loop)->first, *next; !body->stop; op = next) {
        next = op->next;
        if (has_left)
            map_put(body->arena, &lookahead->uncertain, op, op);
        if (!is_exit_test(op) && !op_has(op, TRAIT_CHECK))
            continue;
        has_left |= is_exit_test(op);
        Value *reason = is_exit_test(op) ? op_operand(op, 0) : absorb_check(lookahead, op);
        if (reason)
            stops = stops ? build_binary(&builder, OP_OR, stops, reason) : reason;
        if (op == last_test)
            body->stop = build_stop(&builder, constant_zero(builder.module, TYPE_I32), stops);
        op_erase(op);
    }
}

const char *prepare_stop(Body *body, Value **limit)
{
    Op *last_test = last_exit_test(body->loop);
    if (!last_test || loop_index(body->loop)->type != TYPE_I32)
        return "it may be left in a way that lanes cannot follow";
    Lookahead lookahead = {body, builder_before(body->loop), .limit = NULL};
    lookahead.limit = build_with_integer(&lookahead.before, OP_SUB,
                                         build_last_iteration(&lookahead.before, body->loop), 1);
    drop_needless_masks(&lookahead);
    gather_reasons(&lookahead, last_test);
    if (depends_on(body, op_mask(body->stop), UINT64_MAX))
        return "whether it ends depends on a value that each iteration takes from the one before";

    mark_lookahead(body, op_mask(body->stop));
    FOR_EACH_OP(op, loop_body(body->loop)) {
        if (!map_get(&body->lookahead, op) || op_has(op, TRAIT_PURE))
            continue;
        if (op->opcode != OP_LOAD)
            return "whether it ends depends on a call or an inner loop";
        if (!secure_load(&lookahead, op))
            return "whether it ends depends on a pointer that may not be valid ahead of the exit";
    }
    *limit = lookahead.limit;
    return NULL;
}

/* The scalar iterations before the region give it its initial state, but exist only if it is kept.
 * Until then each state starts from a value of its own, for them to replace. */
void limit_to_lookahead(Op *flat, Value *limit)
{
    restrict_loop(flat, constant_integer(flat->module, TYPE_I64, SCALAR_HEAD), limit);
    Builder builder = builder_before(flat);
    for (size_t i = 0; i < loop_carried_count(flat); i++) {
        Value *initial = loop_initial(flat, i);
        loop_set_initial(
            flat, i, build_select(&builder, constant_mask(flat->module, true), initial, initial));
    }
}

void surround_lookahead(Arena *arena, Op *loop, Op *block, const Versions *versions)
{
    Builder builder = builder_before(block);
    Value *last = build_last_iteration(&builder, loop);
    Value *head_last = build_with_integer(&builder, OP_MIN, last, SCALAR_HEAD - 1);
    Cloner cloner = {.arena = arena};
    Op *head = clone_op(&builder, &cloner, loop);
    restrict_loop(head, constant_zero(loop->module, TYPE_I64), head_last);

    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        value_replace_uses(versions->stretch.initial[i], op_result(head, i));
        loop_set_initial(loop, i, op_result(block, i));
    }
    builder = builder_before(loop);
    Value *passed = build_conversion(&builder, OP_ZERO_EXTEND, versions->stretch.passed, TYPE_I64);
    restrict_loop(loop, build_with_integer(&builder, OP_ADD, passed, SCALAR_HEAD), last);
    flag_nest(head, LOOP_REMAINDER);
    flag_nest(loop, LOOP_REMAINDER);
}
