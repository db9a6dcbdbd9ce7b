/* Splits a loop into the part that decides when it ends and a counted loop that does the rest.
 *
 *     while carrying (x, s) {          while carrying (x, s) {
 *         if done(x) { exit }              n, x = up to B times { if done(x) { leave }
 *         s = work(x, s)         =>                               xs[t] = x; x = next(x) }
 *         x = next(x) }                    s = for t = 0 to n - 1 { s = work(xs[t], s) }
 *                                          if n < B { exit } }
 *                                      the loop as it was, for the iteration that ends it
 *
 * Legal when the control part only computes and loads, and loads nothing that the rest writes
 * before it. The control part never fails: it leaves before any load whose place does not exist,
 * and then the loop as it was reports the error. Checks stay with the rest, except those that may
 * be what keeps the control part from following a bad pointer, which it also leaves at.
 */
#include "analyses/dependence.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/flatten.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"
#include "phase2/while_split/parts.h"

typedef struct {
    Parts parts;
    Map counts_in_both; /* the inductions, which each part advances for itself */
    Map needed;         /* by the rest */
    bool independent;
    Op *control, *rest;
} Split;

static void add_op_to_control(Parts *parts, const Op *op);

/* Adds all that the value is computed from, in this iteration and in those before. */
static void add_to_control(Parts *parts, const Value *value)
{
    size_t carried;
    if (loop_carries(parts->loop, value, &carried) && !runs_ahead(parts, value)) {
        put_ahead(parts, value);
        add_to_control(parts, loop_next(parts->loop, carried));
    } else if (value->kind == VALUE_RESULT && op_owner(value->op) == parts->loop &&
               !runs_ahead(parts, value->op)) {
        add_op_to_control(parts, value->op);
    }
}

static void add_op_to_control(Parts *parts, const Op *op)
{
    put_ahead(parts, op);
    for (size_t i = 0; i < op_input_count(op); i++)
        add_to_control(parts, op_input(op, i));
}

static bool compares_reals(const Value *mask)
{
    while (mask->kind == VALUE_RESULT && mask->type == TYPE_MASK && op_has(mask->op, TRAIT_PURE))
        mask = op_operand(mask->op, 0);
    return type_is_real(mask->type);
}

/* A pointer that is not nil may still be no good: an unmatched case gives none, and a variant may
 * be inactive. Checks of ranges and of reals say nothing of that. */
static void add_pointer_checks(Parts *parts)
{
    const Region *body = loop_body(parts->loop);
    bool follows_pointers = false;
    FOR_EACH_OP(op, body)
        follows_pointers |= op->opcode == OP_DEREF && runs_ahead(parts, op);
    FOR_EACH_OP(op, body)
        if (follows_pointers && op->opcode == OP_CHECK && !compares_reals(op_operand(op, 0)))
            add_op_to_control(parts, op);
}

static bool can_test_existence(const Value *reference)
{
    for (; reference_parent(reference); reference = reference_parent(reference))
        if (reference->op->opcode == OP_VIEW)
            return has_solid_root(reference);
    return true;
}

/* This and check_dependences() return NULL, or else why the loop cannot be split. */
static const char *find_control(Parts *parts)
{
    FOR_EACH_OP(op, loop_body(parts->loop))
        if (is_exit_test(op))
            add_op_to_control(parts, op);
    add_pointer_checks(parts);

    bool has_rest = false;
    for (size_t i = 0; i < loop_carried_count(parts->loop); i++)
        has_rest |= !runs_ahead(parts, loop_carried(parts->loop, i));
    FOR_EACH_OP(op, loop_body(parts->loop)) {
        if (!runs_ahead(parts, op))
            has_rest |= !op_has(op, TRAIT_PURE | TRAIT_TERMINATOR | TRAIT_CHECK);
        else if (!op_has(op, TRAIT_PURE | TRAIT_CHECK) && !is_exit_test(op) &&
                 (op->opcode != OP_LOAD || !can_test_existence(op_operand(op, 0))))
            return "whether it ends depends on a call";
    }
    return has_rest ? NULL : "all of its work decides when it ends";
}

static const char *check_dependences(Split *split)
{
    const Parts *parts = &split->parts;
    const PassContext *context = parts->context;
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, parts->loop, INT64_MAX);
    split->independent = true;
    for (size_t i = 0; i < dependences.count; i++) {
        const Dependence *dependence = &dependences.items[i];
        if (runs_ahead(parts, dependence->sink.op))
            return arena_format(context->scratch, "its work feeds its exit test: %s",
                                dependence_in_words(context->scratch, dependence));
        split->independent &= !dependence->carried;
    }
    return NULL;
}

static bool rest_carries(const Split *split, const Value *carried)
{
    return !runs_ahead(&split->parts, carried) || map_get(&split->counts_in_both, carried);
}

static void find_needs(Split *split)
{
    Parts *parts = &split->parts;
    Arena *arena = parts->context->scratch;
    const Op *loop = parts->loop;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Linear step;
        if (induction_step(loop, i, &step)) {
            map_put(arena, &split->counts_in_both, loop_carried(loop, i), loop);
            map_put(arena, &split->needed, loop_carried(loop, i), loop);
        }
    }
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (rest_carries(split, loop_carried(loop, i)))
            need_value(parts, &split->needed, loop_next(loop, i));
    FOR_EACH_OP(op, loop_body(loop))
        if (!runs_ahead(parts, op) && !op_has(op, TRAIT_PURE | TRAIT_TERMINATOR))
            need_inputs(parts, &split->needed, op);
}

/* Where the source would leave or fail, the copy leaves `block` with these values. */
static void copy_control_op(Builder *builder, Cloner *cloner, const Op *op, Op *block,
                            const ValueList *leaving)
{
    if (is_exit_test(op)) {
        build_exit_if(builder, cloned_value(cloner, op_operand(op, 0)), block, leaving->items,
                      leaving->count);
        return;
    }
    Op *copy = clone_op(builder, cloner, op);
    if (op->opcode == OP_CHECK) {
        replace_check_by_exit(copy, block, leaving->items, leaving->count);
        return;
    }
    Value *exists = op->opcode == OP_LOAD ? build_existence_test(copy) : NULL;
    if (!exists)
        return;
    Builder before = builder_before(copy);
    Value *missing =
        build_conjunction(&before, op_mask(copy), build_unary(&before, OP_NOT, exists));
    build_exit_if(&before, missing, block, leaving->items, leaving->count);
}

/* Builds a block that gives the number of whole iterations and every state, advanced or not. */
static Op *build_control(Builder *outer, Split *split, Value *const *states)
{
    const Parts *parts = &split->parts;
    const Op *loop = parts->loop;
    Arena *arena = parts->context->scratch;
    Value *most =
        constant_integer(loop->module, TYPE_I32, parts->context->parameters[PARAMETER_BLOCK]);
    Op *block = build_block(outer);
    Builder builder = builder_at_end(op_region(block, 0), loop->location);
    Op *control = split->control = build_for(&builder, constant_zero(loop->module, TYPE_I32),
                                             build_with_integer(&builder, OP_SUB, most, 1), 1);
    control->origins = loop->origins;
    Op *full = build_yield(&builder, &most, 1);
    op_add_result(block, TYPE_I32, NULL);

    Cloner cloner = {.arena = arena};
    ValueList leaving = {0};
    LIST_PUSH(arena, &leaving, loop_index(control));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        LIST_PUSH(arena, &leaving, loop_add_carried(control, states[i]));
        cloner_substitute(&cloner, loop_carried(loop, i), LIST_LAST(&leaving));
        op_add_operand(full, op_result(control, i));
        op_add_result(block, states[i]->type, NULL);
    }

    builder = builder_at_end(loop_body(control), loop->location);
    FOR_EACH_OP(op, loop_body(loop))
        if (runs_ahead(parts, op))
            copy_control_op(&builder, &cloner, op, block, &leaving);
    build_handing_over(&builder, parts, &cloner, loop_index(control));
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *carried = loop_carried(loop, i);
        op_add_operand(yield, cloned_value(&cloner, runs_ahead(parts, carried) ? loop_next(loop, i)
                                                                               : carried));
    }
    return block;
}

static bool belongs_to_rest(const Split *split, const Op *op)
{
    if (op_has(op, TRAIT_PURE))
        return map_get(&split->needed, op_result(op, 0)) != NULL;
    return !runs_ahead(&split->parts, op) && op->opcode != OP_YIELD;
}

/* Replaces each of `states` that the rest advances by its value afterwards. */
static void build_rest(Builder *outer, Split *split, Value *count, const ValueList *initial,
                       Value **states)
{
    const Op *loop = split->parts.loop;
    Op *rest = split->rest = build_for(outer, constant_zero(loop->module, TYPE_I32),
                                       build_with_integer(outer, OP_SUB, count, 1), 1);
    rest->origins = loop->origins;
    rest->flags = split->independent ? LOOP_INDEPENDENT : 0;
    Cloner cloner = {.arena = split->parts.context->scratch};
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        if (!rest_carries(split, loop_carried(loop, i)))
            continue;
        Value *carried = loop_add_carried(rest, initial->items[i]);
        carried->name = loop_carried(loop, i)->name;
        cloner_substitute(&cloner, loop_carried(loop, i), carried);
        states[i] = LIST_LAST(&rest->results);
    }

    Builder builder = builder_at_end(loop_body(rest), loop->location);
    build_taking_over(&builder, &split->parts, &cloner, loop_index(rest));
    FOR_EACH_OP(op, loop_body(loop))
        if (belongs_to_rest(split, op))
            clone_op(&builder, &cloner, op);
    Op *yield = build_yield(&builder, NULL, 0);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (rest_carries(split, loop_carried(loop, i)))
            op_add_operand(yield, cloned_value(&cloner, loop_next(loop, i)));
}

/* Builds the loop over blocks. Its results are the states before the iteration that ends it all. */
static Op *build_blocks(Builder *outer, Split *split)
{
    const Op *loop = split->parts.loop;
    const PassContext *context = split->parts.context;
    size_t count = loop_carried_count(loop);
    Op *blocks = build_while(outer);
    for (size_t i = 0; i < count; i++) {
        loop_add_carried(blocks, loop_initial(loop, i))->name = loop_carried(loop, i)->name;
        op_add_result(blocks, loop_initial(loop, i)->type, NULL);
    }
    const ValueList *initial = &loop_body(blocks)->arguments;
    Builder builder = builder_at_end(loop_body(blocks), loop->location);
    const Op *control = build_control(&builder, split, initial->items);

    Value **states = NEW_ARRAY(context->scratch, Value *, count);
    for (size_t i = 0; i < count; i++)
        states[i] = op_result(control, 1 + i);
    build_rest(&builder, split, op_result(control, 0), initial, states);
    Value *ended = build_with_integer(&builder, OP_LT, op_result(control, 0),
                                      context->parameters[PARAMETER_BLOCK]);
    build_exit_if(&builder, ended, blocks, states, count);
    build_yield(&builder, states, count);
    return blocks;
}

static const char *check_cost(const Split *split, const Op *loop)
{
    PassContext *context = split->parts.context;
    Trips trips = hoped_for_trips(context, loop);
    double rest;
    if (!cost_if_vectorized(context, split->rest, trips, &rest))
        return "the part that does not decide when it ends has no vector form";
    if (!cost_favours(context, loop_cost(context, loop, trips),
                      loop_cost(context, split->control, trips) + rest))
        return "too little of its work can be split from the part that decides when it ends";
    if (!spend_growth(context->routine, 2 * region_size(loop_body(loop))))
        return "its routine has grown too large to split it";
    return NULL;
}

/* Builds the split loop before `loop` and returns it, or returns NULL after saying why not. */
static Op *try_split(PassContext *context, Op *loop, Op *scaffold)
{
    Builder builder = builder_at_end(op_region(scaffold, 0), loop->location);
    Split split = {.parts = {context, flatten_loop(&builder, context->scratch, loop, scaffold)}};
    build_yield(&builder, NULL, 0);
    const char *refusal = find_control(&split.parts);
    refusal = refusal ? refusal : check_dependences(&split);
    if (refusal) {
        remark_declined(context, loop, "%s", refusal);
        return NULL;
    }

    find_needs(&split);
    builder = builder_before(loop);
    Op *blocks = build_blocks(&builder, &split);
    close_inductions(split.rest);
    refusal = check_cost(&split, loop);
    split.control->flags |= LOOP_REMAINDER;
    if (!refusal)
        return blocks;
    op_erase(blocks);
    remark_declined(context, loop, "%s", refusal);
    return NULL;
}

bool split_off_control(PassContext *context, Op *loop)
{
    Builder builder = builder_before(loop);
    Op *scaffold = build_block(&builder);
    const Op *blocks = try_split(context, loop, scaffold);
    op_erase(scaffold);
    if (!blocks)
        return false;
    remark_applied(context, loop,
                   "split into the part that decides when it ends and a counted loop");
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        loop_set_initial(loop, i, op_result(blocks, i));
    loop->flags |= LOOP_REMAINDER;
    return true;
}
