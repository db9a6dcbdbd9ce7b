/* What a divided nest carries. Each cell computes a partial result; cell 0 puts those together and
 * broadcasts the whole. Cells need not own their iterations in order, so where order matters, a
 * result goes with a *stamp*: the number of the iteration that gave it, or -1. */
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/sums.h"
#include "phase2/outline/outline.h"
#include "phase2/partition/rewriter.h"

enum { NO_STAMP = -1, INNER_ITERATION_BITS = 32, ROUND_LENGTH = 8192 };

/* ---- Sums that keep their order ---- */

void run_in_rounds(const Rewriter *rewriter, const Nest *nest)
{
    Op *loop = nest->pattern->loop;
    Builder builder = builder_before(loop);
    Value *last = build_last_iteration(&builder, loop);
    Op *rounds = build_for(&builder, constant_zero(loop->module, TYPE_I64), last, ROUND_LENGTH);
    carry_through(rounds, loop);
    builder = builder_at_end(loop_body(rounds), loop->location);
    Value *start = build_index_at(&builder, loop, loop_index(rounds));
    Value *rest = build_binary(&builder, OP_SUB, last, loop_index(rounds));
    rest = build_with_integer(&builder, OP_MIN, rest, ROUND_LENGTH - 1);
    op_set_operand(loop, 0, constant_zero(loop->module, TYPE_I32));
    op_set_operand(loop, 1, build_resize(&builder, rest, TYPE_I32));
    op_move_before(loop, build_yield(&builder, loop->results.items, loop->results.count));

    Uses uses = uses_of(rewriter->context->scratch, loop_index(loop));
    builder = builder_before(loop_body(loop)->first);
    set_uses(&uses, build_binary(&builder, loop_step(loop) > 0 ? OP_ADD : OP_SUB, start,
                                 loop_index(loop)));
    loop->attribute.step = 1;
    nest->pattern->independence->indices = (Interval){0, ROUND_LENGTH - 1};
}

static void add_up_afterwards(Op *loop, size_t carried, Opcode opcode, Value *terms)
{
    Builder after = builder_after(loop);
    Op *sum = build_for(&after, loop_first(loop), loop_last(loop), loop_step(loop));
    Value *held = loop_add_carried(sum, loop_initial(loop, carried));
    held->name = loop_carried(loop, carried)->name;
    Builder inside = builder_at_end(loop_body(sum), loop->location);
    Value *term = build_load(&inside, build_element(&inside, terms, loop_index(sum)));
    Value *next = build_binary(&inside, opcode, held, term);
    build_yield(&inside, &next, 1);
    value_replace_uses(op_result(loop, carried), op_result(sum, 0));
}

static void defer_sum(Rewriter *rewriter, Nest *nest, size_t carried, Op *sum)
{
    Arena *arena = rewriter->context->scratch;
    Op *loop = nest->pattern->loop;
    Value *held = loop_carried(loop, carried);
    Interval indices = nest->pattern->independence->indices;
    ShapeTable *shapes = &loop->module->shapes;
    const Shape *shape =
        shape_array(shapes, indices.low, indices.high, shape_scalar(shapes, held->type));
    Value *terms = shared_buffer(rewriter, "terms", shape, nest->results.count);

    Builder end = builder_before(loop_body(loop)->last);
    Value *place = build_element(&end, terms, loop_index(loop));
    Op *store = build_store(&end, place, op_operand(sum, op_operand(sum, 0) == held));
    Touch *touch = NEW(arena, Touch);
    *touch = describe_touch(&rewriter->patterns->families, store, place, true);
    Section *section = NEW(arena, Section);
    *section = (Section){.base = terms, .rank = 1, .layout = {1, {nest->ties[0].axis}}};
    section->layout.axes[0].dimension = 0;
    LIST_PUSH(arena, &section->touches, touch);
    LIST_PUSH(arena, &nest->results, section);

    add_up_afterwards(loop, carried, sum->opcode, terms);
    value_replace_uses(op_result(sum, 0), held);
    op_erase(sum);
    loop_remove_carried(loop, carried);
}

void defer_sums(Rewriter *rewriter, Nest *nest)
{
    const Op *loop = nest->pattern->loop;
    for (size_t i = loop_carried_count(loop);
         i-- > 0 && nest->pattern->independence->deferred_count;)
        if (plain_sum(loop, i))
            defer_sum(rewriter, nest, i, plain_sum(loop, i));
}

/* ---- Stamps ---- */

struct Combination {
    Op *loop;
    Op *inner;              /* the innermost divided loop, which may be that one */
    const Carried *carried; /* by `inner` */
    size_t count;           /* of the values that it carried at first; the stamps follow */
    size_t *stamps;         /* for each of those, which carried value is its stamp; 0 for none */
    ValueList initials;
};

static Value *build_iteration(Builder *builder, const Op *loop)
{
    Value *index = build_resize(builder, loop_index(loop), TYPE_I64);
    Value *first = build_resize(builder, loop_first(loop), TYPE_I64);
    return loop_step(loop) > 0 ? build_binary(builder, OP_SUB, index, first)
                               : build_binary(builder, OP_SUB, first, index);
}

static Value *build_stamp(Builder *builder, const Op *outer, const Op *inner)
{
    Value *stamp = build_iteration(builder, outer);
    if (inner == outer)
        return stamp;
    stamp = build_with_integer(builder, OP_SHL, stamp, INNER_ITERATION_BITS);
    return build_binary(builder, OP_ADD, stamp, build_iteration(builder, inner));
}

/* Whether this very iteration gives the carried value a new one that counts. */
static Value *build_changes(Arena *arena, const Combination *combination, size_t carried)
{
    Op *loop = combination->inner;
    if (combination->carried[carried].kind == CARRIED_LAST)
        return constant_mask(loop->module, true);
    if (combination->carried[carried].kind == CARRIED_REDUCTION) {
        Builder end = builder_before(loop_body(loop)->last);
        return build_is_better(&end, combination->carried[carried].combiner,
                               loop_next(loop, carried), loop_carried(loop, carried));
    }
    size_t twin = track_assignment(arena, loop, carried)->position;
    value_replace_uses(loop_carried(loop, twin), constant_mask(loop->module, false));
    Value *is_assigned = loop_next(loop, twin);
    loop_remove_carried(loop, twin);
    return is_assigned;
}

static size_t add_stamp(Arena *arena, const Combination *combination, size_t carried)
{
    Op *outer = combination->loop, *inner = combination->inner;
    Value *changes = build_changes(arena, combination, carried);
    Value *none = constant_integer(outer->module, TYPE_I64, NO_STAMP);
    Value *held = loop_add_carried(inner, inner == outer ? none : loop_add_carried(outer, none));
    Builder end = builder_before(loop_body(inner)->last);
    op_add_operand(end.next, build_select(&end, changes, build_stamp(&end, outer, inner), held));
    if (inner != outer)
        op_add_operand(loop_body(outer)->last, LIST_LAST(&inner->results));
    return loop_carried_count(outer) - 1;
}

/* Of equal extrema the earliest counts. That shows in a companion, and in the sign of a real zero.
 */
static bool needs_stamp(const Combination *combination, const Nest *nest, size_t position)
{
    const Carried *all = combination->carried, *carried = &all[position];
    if (carried->kind != CARRIED_REDUCTION)
        return carried->kind != CARRIED_COMPANION;
    bool shows_ties = type_is_real(combination->initials.items[position]->type);
    for (size_t i = 0; i < combination->count; i++)
        shows_ties |= all[i].kind == CARRIED_COMPANION && all[i].key == position;
    bool is_in_order =
        !nest->inner && !nest->ties[0].axis.is_cyclic && loop_step(combination->loop) > 0;
    return (carried->combiner == OP_MIN || carried->combiner == OP_MAX) && shows_ties &&
           !is_in_order;
}

Combination *prepare_combination(Rewriter *rewriter, const Nest *nest)
{
    Arena *arena = rewriter->context->scratch;
    Op *loop = nest->pattern->loop;
    size_t count = loop_carried_count(loop);
    if (count == 0)
        return NULL;
    Combination *combination = NEW(arena, Combination);
    *combination = (Combination){.loop = loop,
                                 .inner = nest->inner ? nest->inner : loop,
                                 .count = count,
                                 .stamps = NEW_ARRAY(arena, size_t, count)};
    combination->carried = trace_carried(arena, combination->inner);
    for (size_t i = 0; i < count; i++) {
        const Carried *carried = &combination->carried[i];
        Value *initial = loop_initial(loop, i);
        LIST_PUSH(arena, &combination->initials, initial);
        if (needs_stamp(combination, nest, i))
            combination->stamps[i] = add_stamp(arena, combination, i);
        if (carried->kind == CARRIED_REDUCTION)
            loop_set_initial(loop, i, second_start(loop->module, carried->combiner, initial));
    }
    return combination;
}

/* ---- Putting the results together ---- */

/* Whether a cell's partial result replaces the one held. Not for a sum and its like. */
static Value *build_prevails(Builder *builder, const Combination *combination, size_t position,
                             Value *const *partial, Value *const *held)
{
    const Carried *carried = &combination->carried[position];
    size_t stamp = combination->stamps[position];
    if (carried->kind == CARRIED_COMPANION)
        return build_prevails(builder, combination, carried->key, partial, held);
    if (carried->kind != CARRIED_REDUCTION)
        return build_binary(builder, OP_LT, held[stamp], partial[stamp]);
    Value *is_better =
        build_is_better(builder, carried->combiner, partial[position], held[position]);
    if (!stamp)
        return is_better;
    Value *is_equal = build_binary(builder, OP_EQ, partial[position], held[position]);
    Value *is_earlier = build_binary(builder, OP_LT, partial[stamp], held[stamp]);
    return build_binary(builder, OP_OR, is_better,
                        build_binary(builder, OP_AND, is_equal, is_earlier));
}

static void build_step(Builder *builder, const Combination *combination, Value *const *partial,
                       Value *const *held, Value **next)
{
    for (size_t i = 0; i < combination->count; i++) {
        const Carried *carried = &combination->carried[i];
        size_t stamp = combination->stamps[i];
        if (carried->kind == CARRIED_REDUCTION && !stamp) {
            next[i] = build_binary(builder, carried->combiner, partial[i], held[i]);
            continue;
        }
        Value *prevails = build_prevails(builder, combination, i, partial, held);
        next[i] = build_select(builder, prevails, partial[i], held[i]);
        if (stamp)
            next[stamp] = build_select(builder, prevails, partial[stamp], held[stamp]);
    }
}

/* On cell 0: takes each cell's message, and packs the outcome. */
static void build_fold(Rewriter *rewriter, Builder *builder, const Combination *combination)
{
    Arena *arena = rewriter->context->scratch;
    size_t count = loop_carried_count(combination->loop);
    Value **held = NEW_ARRAY(arena, Value *, count), **partial = NEW_ARRAY(arena, Value *, count);
    Value **next = NEW_ARRAY(arena, Value *, count), *sender;
    Builder each = enter_for_cells(builder, &sender);
    Op *fold = each.region->owner;
    build_service(&each, SERVICE_RECEIVE, &sender, 1);
    for (size_t i = 0; i < count; i++) {
        held[i] =
            loop_add_carried(fold, i < combination->count ? combination->initials.items[i]
                                                          : loop_initial(combination->loop, i));
        partial[i] = build_unpack(rewriter, &each, held[i]->type);
    }
    build_step(&each, combination, partial, held, next);
    for (size_t i = 0; i < count; i++)
        op_add_operand(each.next, next[i]);
    for (size_t i = 0; i < combination->count; i++)
        build_pack(rewriter, builder, op_result(fold, i));
}

static bool is_one_integer_sum(const Combination *combination)
{
    const Carried *carried = combination->carried;
    return combination->count == 1 && carried->kind == CARRIED_REDUCTION &&
           carried->combiner == OP_ADD && combination->initials.items[0]->type == TYPE_I32;
}

void build_cells_combination(Rewriter *rewriter, Builder *builder, const Combination *combination)
{
    Arena *arena = rewriter->context->scratch;
    const ValueList *results = &combination->loop->results;
    Uses *uses = NEW_ARRAY(arena, Uses, combination->count);
    for (size_t i = 0; i < combination->count; i++)
        uses[i] = uses_of(arena, results->items[i]);
    if (is_one_integer_sum(combination)) {
        Value *sum = op_result(build_service(builder, SERVICE_REDUCE, results->items, 1), 0);
        set_uses(uses, build_binary(builder, OP_ADD, combination->initials.items[0], sum));
        return;
    }

    Value *root = constant_zero(builder->module, TYPE_I32);
    for (size_t i = 0; i < results->count; i++)
        build_pack(rewriter, builder, results->items[i]);
    build_service(builder, SERVICE_SEND, &root, 1);
    Builder on_root = enter_if_own(rewriter, builder, root);
    build_fold(rewriter, &on_root, combination);
    build_service(builder, SERVICE_BROADCAST, &root, 1);
    for (size_t i = 0; i < combination->count; i++) {
        Value *whole = build_unpack(rewriter, builder, results->items[i]->type);
        whole->name = results->items[i]->name;
        set_uses(&uses[i], whole);
    }
}
