#include "phase2/nest/perfect.h"

#include "analyses/dependence.h"
#include "analyses/wording.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/candidates.h"
#include "phase2/nest/statements.h"
#include "phase2/nest/sums.h"

typedef struct {
    const PassContext *context;
    Op *outer, *inner;
    DependenceList dependences; /* within one iteration of the outer loop */
    bool has_dependences;
} Perfecter;

static const DependenceList *dependences_of(Perfecter *perfecter)
{
    const PassContext *context = perfecter->context;
    if (!perfecter->has_dependences)
        perfecter->dependences =
            loop_dependences(context->analyses, context->scratch, perfecter->outer, 0);
    perfecter->has_dependences = true;
    return &perfecter->dependences;
}

/* Whether the access depends on one in the ops from `first` up to `end`, or that one on it. */
static bool meets_any(Perfecter *perfecter, const Op *access, const Op *first, const Op *end,
                      bool only_writes)
{
    const DependenceList *dependences = dependences_of(perfecter);
    for (size_t i = 0; i < dependences->count; i++) {
        const Access *source = &dependences->items[i].source, *sink = &dependences->items[i].sink;
        const Access *other = source->op == access ? sink : sink->op == access ? source : NULL;
        if (other && (other->writes || !only_writes) && op_lies_in_run(other->op, first, end))
            return true;
    }
    return false;
}

/* Accumulators. */

/* A masked store serves if it puts back what the inner loop made of a load under the same mask. */
static bool runs_with_inner_loop(const Perfecter *perfecter, const Op *store, size_t carried)
{
    const Op *inner = perfecter->inner;
    if (!store->mask)
        return true;
    return op_operand(store, 1) == op_result(inner, carried) &&
           value_has_one_use(op_result(inner, carried)) &&
           compute_before(op_mask(store), perfecter->inner) &&
           value_range(perfecter->context->analyses, op_mask(store), loop_body(inner)->first).low;
}

/* A store that is sure to follow the inner loop, to a place that nothing touches in between. That
 * place can hold the carried value meanwhile. The store of its result is preferred. */
static Op *find_home(Perfecter *perfecter, size_t carried)
{
    Op *inner = perfecter->inner, *found = NULL;
    const Value *result = op_result(inner, carried);
    for (Op *op = inner; op && !op_may_stop(perfecter->context, op); op = op->next) {
        if (op->opcode == OP_STORE && op_operand(op, 1)->type == result->type &&
            (!found || op_operand(op, 1) == result) &&
            runs_with_inner_loop(perfecter, op, carried) &&
            compute_before(op_operand(op, 0), inner) && !meets_any(perfecter, op, inner, op, false))
            found = op;
    }
    return found;
}

static bool already_holds(Perfecter *perfecter, const Op *home, const Value *initial)
{
    const Op *load = value_made_by(initial, OP_LOAD);
    return load && load->parent == home->parent && op_mask(load) == op_mask(home) &&
           same_place(op_operand(load, 0), op_operand(home, 0)) &&
           !meets_any(perfecter, load, load->next, perfecter->inner, true);
}

static void move_into_memory(Perfecter *perfecter, size_t carried, Op *home)
{
    Op *inner = perfecter->inner;
    Value *place = op_operand(home, 0), *result = op_result(inner, carried);
    Builder builder = builder_before(inner);
    if (!already_holds(perfecter, home, loop_initial(inner, carried)))
        op_set_mask(build_store(&builder, place, loop_initial(inner, carried)), op_mask(home));
    builder = builder_before(loop_body(inner)->first);
    value_replace_uses(loop_carried(inner, carried), build_load(&builder, place));
    builder = builder_before(loop_body(inner)->last);
    build_store(&builder, place, loop_next(inner, carried));
    if (op_operand(home, 1) == result)
        op_erase(home);
    builder = builder_after(inner);
    if (result->uses)
        value_replace_uses(result, build_load(&builder, place));
    loop_remove_carried(inner, carried);
    inner->flags &= ~(unsigned)LOOP_CLAIMS;
    perfecter->has_dependences = false;

    /* The array now holds partial results too, which its known range may leave out. */
    if (!type_is_real(result->type))
        analyses_forget(perfecter->context->analyses);
}

static const char *settle_carried(Perfecter *perfecter)
{
    Op *inner = perfecter->inner;
    Arena *arena = perfecter->context->scratch;
    for (size_t carried = loop_carried_count(inner); carried-- > 0;) {
        if (passes_through(perfecter->outer, inner, carried))
            continue;
        Op *home = find_home(perfecter, carried);
        if (!home)
            return arena_format(arena, "no array element can hold '%s' meanwhile",
                                value_in_words(arena, loop_carried(inner, carried)));
        move_into_memory(perfecter, carried, home);
    }
    return NULL;
}

/* Forward substitution. */

static bool is_at_hand(const Perfecter *perfecter, const Cloner *cloner, Value *value)
{
    return value == loop_index(perfecter->outer) || !value_is_inside(value, perfecter->outer) ||
           cloned_value(cloner, value) != value;
}

static bool keeps_contents(Perfecter *perfecter, const Op *access)
{
    return !meets_any(perfecter, access, access->next, perfecter->inner->next, true);
}

/* Does the op again, or loads what it has stored if that cannot be computed again. */
static void repeat_inside(Perfecter *perfecter, Builder *builder, Cloner *cloner, const Op *op)
{
    if (op->opcode == OP_STORE && !op->mask && is_at_hand(perfecter, cloner, op_operand(op, 0)) &&
        !is_at_hand(perfecter, cloner, op_operand(op, 1)) && keeps_contents(perfecter, op))
        cloner_substitute(cloner, op_operand(op, 1),
                          build_load(builder, cloned_value(cloner, op_operand(op, 0))));
    for (size_t i = 0; i < op_input_count(op); i++)
        if (!is_at_hand(perfecter, cloner, op_input(op, i)))
            return;
    if (op_has(op, TRAIT_PURE) || (op->opcode == OP_LOAD && keeps_contents(perfecter, op)))
        clone_op(builder, cloner, op);
}

static void substitute_forward(Perfecter *perfecter)
{
    const Op *inner = perfecter->inner;
    Op *start = loop_body(inner)->first;
    Cloner cloner = {.arena = perfecter->context->scratch};
    Builder builder = builder_before(start);
    for (const Op *op = loop_body(perfecter->outer)->first; op != inner; op = op->next)
        repeat_inside(perfecter, &builder, &cloner, op);
    for (Op *op = start; op; op = op_next_nested(op, loop_body(inner))) {
        for (size_t i = 0; i < op->operands.count; i++)
            op_set_operand(op, i, cloned_value(&cloner, op_operand(op, i)));
        if (op->mask)
            op_set_mask(op, cloned_value(&cloner, op_mask(op)));
    }
    erase_unused_in(inner);
}

/* Distribution. */

static void distribute_around(const PassContext *context, Op *outer, const Op *inner)
{
    Statements statements;
    if (!find_statements(context, outer, &statements))
        return;
    StatementSet before = 0, own = 0, after = 0;
    for (size_t i = 0; i < statements.groups.count; i++) {
        StatementSet members = statements.groups.items[i].members;
        if (members & statements_of(&statements, inner))
            own = members;
        else
            *(own ? &after : &before) |= members;
    }
    Builder ahead = builder_before(outer), behind = builder_after(outer);
    if (before)
        build_statements(&ahead, &statements, before);
    if (after)
        build_statements(&behind, &statements, after);
    keep_statements(&statements, own);
}

static bool is_used_inside(const Value *value, const Op *loop)
{
    FOR_EACH_USE(use, value)
        if (op_is_inside(use->user, loop))
            return true;
    return false;
}

static const char *find_obstacle(const PassContext *context, const Op *outer, const Op *inner)
{
    Arena *arena = context->scratch;
    FOR_EACH_OP(op, loop_body(outer))
        if (op != inner && !op_has(op, TRAIT_TERMINATOR) &&
            (!op_has(op, TRAIT_PURE) || is_used_inside(op_result(op, 0), inner)))
            return arena_format(arena, "line %u cannot be moved out from between the loops",
                                (unsigned)op->location.line);
    for (size_t i = 0; i < loop_carried_count(outer); i++)
        if (value_made_by(loop_next(outer, i), OP_FOR) != inner ||
            !is_reorderable(context, outer, i))
            return arena_format(arena, "'%s' depends on the order of the iterations",
                                value_in_words(arena, loop_carried(outer, i)));
    return NULL;
}

const char *make_perfect(const PassContext *context, Op *outer, Op *inner)
{
    Perfecter perfecter = {context, outer, .inner = inner};
    const char *obstacle = settle_carried(&perfecter);
    if (obstacle)
        return obstacle;
    substitute_forward(&perfecter);
    erase_unused_in(outer);
    if (count_statements(outer) > 1 + loop_carried_count(inner))
        distribute_around(context, outer, inner);
    return find_obstacle(context, outer, inner);
}
