/* Any nest as one loop over lists of its indices, the paper's list vectors.
 *
 *     for i = 1 to n {                  c = 0
 *         for j = 1 to i {        =>    for i = 1 to n {
 *             B(i, j) } }                   for j = 1 to i { is[c] = i; js[c] = j; c += 1 } }
 *                                       for t = 0 to c - 1 { B(is[t], js[t]) }
 *
 * The lists are filled outside as many loops as leave them unchanged, or at compile time. They have
 * a fixed length. An iteration of the top loop that does not fit, or that runs into trouble, is
 * left to the source's code, and then listing goes on. The stores of the frame run before the
 * collapsed loop.
 */
#include "ir/loop.h"
#include "phase2/collapse/nest.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"

/* What the block that fills the lists gives, followed by the states of the top loop. */
enum { FILL_ENTRIES, FILL_ROWS, FILL_STATES };

typedef struct {
    const Nest *nest;
    Map seen;
    ValueList listed; /* the values of the frame that cannot be computed again */
    ValueList lists;
} Lister;

static void find_listed(Lister *lister, Value *value)
{
    const Nest *nest = lister->nest;
    Arena *arena = nest->context->scratch;
    bool is_own =
        value_is_inside(value, nest_innermost(nest)) && value != loop_index(nest_innermost(nest));
    if (is_own || !value_is_inside(value, nest_top(nest)) || map_get(&lister->seen, value))
        return;
    map_put(arena, &lister->seen, value, value);
    if (value->kind == VALUE_RESULT && !map_get(&nest->overwritten, value->op)) {
        for (size_t i = 0; i < op_input_count(value->op); i++)
            find_listed(lister, op_input(value->op, i));
    } else {
        LIST_PUSH(arena, &lister->listed, value);
    }
}

static void start_from(Op *top, const ValueList *states, Value *from, Value *to)
{
    for (size_t i = 0; i < states->count; i++)
        loop_set_initial(top, i, states->items[i]);
    restrict_loop(top, from, to);
}

/* Copies the nest with an empty innermost loop, and returns the copy of that. */
static Op *copy_frame(const Nest *nest, Builder *builder, Cloner *cloner, Op **top)
{
    *top = clone_op(builder, cloner, nest_top(nest));
    flag_nest(*top, LOOP_REMAINDER);
    Op *innermost = cloned_value(cloner, loop_index(nest_innermost(nest)))->region->owner;
    region_erase_ops(loop_body(innermost));
    Builder inside = builder_at_end(loop_body(innermost), innermost->location);
    build_yield(&inside, loop_body(innermost)->arguments.items + 1, loop_carried_count(innermost));
    return innermost;
}

/* Threads one more value from the top loop down to this one, and returns its face there. */
static Value *thread_count(Op *loop, const Op *top, Value *initial)
{
    Value *outer = loop == top ? initial : thread_count(op_owner(loop), top, initial);
    Value *count = loop_add_carried(loop, outer);
    op_add_operand(loop_body(loop)->last, count);
    if (loop != top) {
        Op *yield = loop->parent->last;
        op_set_operand(yield, yield->operands.count - 1, LIST_LAST(&loop->results));
    }
    return count;
}

static void append_entry(const Lister *lister, const Cloner *cloner, Op *innermost, Value *count)
{
    const Nest *nest = lister->nest;
    Op *yield = loop_body(innermost)->last;
    Builder builder = builder_before(yield);
    Value *length = constant_integer(builder.module, TYPE_I32,
                                     nest->context->parameters[PARAMETER_LIST_LENGTH]);
    build_exit_if(&builder, build_binary(&builder, OP_LE, length, count), nest->trouble, NULL, 0);
    for (size_t i = 0; i < lister->listed.count; i++)
        build_store(&builder, build_element(&builder, lister->lists.items[i], count),
                    cloned_value(cloner, lister->listed.items[i]));
    op_set_operand(yield, yield->operands.count - 1,
                   build_with_integer(&builder, OP_ADD, count, 1));
}

/* Trouble ends the listing as it stood before the current iteration of the top loop. */
static void give_up_on_trouble(const Nest *nest, Op *top, Op *block, Value *from)
{
    Builder builder = builder_before(loop_body(top)->first);
    Value *first = loop_first(top), *index = loop_index(top);
    Value *done = loop_step(top) > 0 ? build_binary(&builder, OP_SUB, index, first)
                                     : build_binary(&builder, OP_SUB, first, index);
    Value *rows = build_binary(&builder, OP_ADD, from,
                               build_conversion(&builder, OP_ZERO_EXTEND, done, TYPE_I64));
    size_t state_count = loop_carried_count(top) - 1;
    FOR_EACH_NESTED_OP(op, loop_body(top)) {
        if (op->opcode != OP_EXIT || op->attribute.target != nest->trouble)
            continue;
        op->attribute.target = block;
        op_add_operand(op, loop_carried(top, state_count));
        op_add_operand(op, rows);
        for (size_t i = 0; i < state_count; i++)
            op_add_operand(op, loop_carried(top, i));
    }
}

static void erase_stores(Region *region)
{
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode == OP_STORE)
            op_erase(op);
        else if (op->opcode == OP_FOR)
            erase_stores(loop_body(op));
    }
}

/* Builds the block that lists the iterations of the top loop from number `from` on. */
static Op *build_fill(const Lister *lister, Builder *outer, const ValueList *states, Value *from)
{
    const Nest *nest = lister->nest;
    Op *block = build_block(outer), *top;
    Builder builder = builder_at_end(op_region(block, 0), block->location);
    Value *last = build_last_iteration(&builder, nest->source);
    Cloner cloner = {.arena = nest->context->scratch};
    Op *innermost = copy_frame(nest, &builder, &cloner, &top);
    erase_stores(loop_body(top));
    start_from(top, states, from, last);
    append_entry(lister, &cloner, innermost,
                 thread_count(innermost, top, constant_zero(block->module, TYPE_I32)));
    give_up_on_trouble(nest, top, block, from);

    Value *ends[] = {LIST_LAST(&top->results), build_with_integer(&builder, OP_ADD, last, 1)};
    Op *yield = build_yield(&builder, ends, COUNT_OF(ends));
    for (size_t i = 0; i < states->count; i++)
        op_add_operand(yield, op_result(top, i));
    for (size_t i = 0; i < yield->operands.count; i++)
        op_add_result(block, op_operand(yield, i)->type, NULL);
    remove_dead_code_inside(nest->context, block);
    return block;
}

/* The listed iterations have no trouble, so the exits are never taken. */
static void build_frame_stores(const Nest *nest, Builder *builder, const ValueList *states,
                               Value *from, Value *rows)
{
    Value *to = build_with_integer(builder, OP_SUB, rows, 1);
    Op *block = build_block(builder), *top;
    Builder inside = builder_at_end(op_region(block, 0), block->location);
    Cloner cloner = {.arena = nest->context->scratch};
    copy_frame(nest, &inside, &cloner, &top);
    start_from(top, states, from, to);
    build_yield(&inside, NULL, 0);
    FOR_EACH_NESTED_OP(op, loop_body(top))
        if (op->opcode == OP_EXIT)
            op->attribute.target = block;
}

/* Fills the collapsed loop, and puts its results in the places of the threaded states. */
static void copy_body(const Nest *nest, Op *loop, Cloner *cloner, ValueList *states)
{
    const Op *innermost = nest_innermost(nest);
    start_collapsed(nest, loop, cloner, states->items);
    Builder builder = builder_at_end(loop_body(loop), loop->location);
    FOR_EACH_NESTED_OP(op, loop_body(innermost))
        for (size_t i = 0; i < op_input_count(op); i++)
            if (!value_is_inside(op_input(op, i), innermost))
                recompute(nest, &builder, cloner, op_input(op, i));
    FOR_EACH_OP(op, loop_body(innermost))
        clone_op(&builder, cloner, op);
    for (size_t i = 0; i < loop->results.count; i++)
        states->items[nest->threads[i]] = op_result(loop, i);
}

/* Runs what `fill` has listed, and advances the states past it. */
static Op *build_listed_part(const Lister *lister, Builder *builder, const Op *fill,
                             ValueList *states, Value *from)
{
    const Nest *nest = lister->nest;
    if (nest->frame_stores)
        build_frame_stores(nest, builder, states, from, op_result(fill, FILL_ROWS));
    Op *loop = build_for(builder, constant_zero(builder->module, TYPE_I32),
                         build_with_integer(builder, OP_SUB, op_result(fill, FILL_ENTRIES), 1), 1);
    Builder inside = builder_at_end(loop_body(loop), loop->location);
    Cloner cloner = {.arena = nest->context->scratch};
    for (size_t i = 0; i < lister->listed.count; i++) {
        Value *entry =
            build_load(&inside, build_element(&inside, lister->lists.items[i], loop_index(loop)));
        entry->name = lister->listed.items[i]->name;
        cloner_substitute(&cloner, lister->listed.items[i], entry);
    }
    copy_body(nest, loop, &cloner, states);
    for (size_t i = 0; i < states->count; i++)
        if (states->items[i]->kind != VALUE_RESULT || states->items[i]->op != loop)
            states->items[i] = op_result(fill, FILL_STATES + i);
    return loop;
}

static void build_source_part(const Nest *nest, Builder *builder, ValueList *states, Value *from,
                              Value *to)
{
    Cloner cloner = {.arena = nest->context->scratch};
    Op *copy = clone_op(builder, &cloner, nest->source);
    flag_nest(copy, LOOP_REMAINDER);
    start_from(copy, states, from, to);
    for (size_t i = 0; i < states->count; i++)
        states->items[i] = op_result(copy, i);
}

/* The threaded states mean nothing to the lists, and must not keep them from being filled early. */
static ValueList states_for_listing(const Nest *nest)
{
    ValueList states = initial_states(nest);
    for (size_t i = 0; i < loop_carried_count(nest_innermost(nest)); i++)
        states.items[nest->threads[i]] =
            constant_zero(nest->context->module, states.items[nest->threads[i]]->type);
    return states;
}

/* Lists once, before a loop around the nest, if there is one that leaves the lists unchanged. What
 * is known at the nest may be false there, so the filling is simplified only after its move. */
static bool list_beforehand(const Lister *lister, Builder *builder, Form *form)
{
    const Nest *nest = lister->nest;
    Value *start = constant_zero(builder->module, TYPE_I64);
    ValueList states = states_for_listing(nest);
    Op *fill = build_fill(lister, builder, &states, start), *site = outermost_site(nest, fill);
    if (site == nest->source) {
        op_erase(fill);
        return false;
    }
    op_move_before(fill, site);
    FOR_EACH_NESTED_OP(op, op_region(fill, 0))
        if (op->opcode == OP_LOAD)
            protect_load(op);
    simplify_inside(nest->context, fill);
    form->set_up = fill;
    form->preparation = preparation_cost(nest, fill, form->trips);

    states = initial_states(nest);
    form->loop = build_listed_part(lister, builder, fill, &states, start);
    build_source_part(nest, builder, &states, op_result(fill, FILL_ROWS),
                      build_last_iteration(builder, nest->source));
    build_yield(builder, states.items, states.count);
    return true;
}

/* Each round lists what it can, runs that, and leaves one iteration to the source's code. */
static void list_in_rounds(const Lister *lister, Builder *outer, Form *form)
{
    const Nest *nest = lister->nest;
    Value *last = build_last_iteration(outer, nest->source);
    Op *rounds = build_while(outer);
    ValueList states = initial_states(nest);
    for (size_t i = 0; i < states.count; i++) {
        states.items[i] = loop_add_carried(rounds, states.items[i]);
        op_add_result(rounds, states.items[i]->type, NULL);
    }
    Value *from = loop_add_carried(rounds, constant_zero(outer->module, TYPE_I64));
    build_yield(outer, rounds->results.items, rounds->results.count);

    Builder builder = builder_at_end(loop_body(rounds), rounds->location);
    build_exit_if(&builder, build_binary(&builder, OP_LT, last, from), rounds, states.items,
                  states.count);
    const Op *fill = build_fill(lister, &builder, &states, from);
    form->preparation = preparation_cost(nest, fill, form->trips);
    form->loop = build_listed_part(lister, &builder, fill, &states, from);
    Value *row = op_result(fill, FILL_ROWS);
    build_source_part(nest, &builder, &states, row, build_binary(&builder, OP_MIN, row, last));
    Value *next = build_with_integer(&builder, OP_ADD, row, 1);
    op_add_operand(build_yield(&builder, states.items, states.count), next);
}

/* Lists at compile time, if only indices are needed and their bounds are known. */
static bool list_now(const Lister *lister, Builder *builder, Form *form)
{
    const Nest *nest = lister->nest;
    for (size_t i = 0; i < lister->listed.count; i++)
        if (!index_loop(lister->listed.items[i]))
            return false;
    Cloner cloner = {.arena = nest->context->scratch};
    form->loop = start_constant_list_loop(nest, builder, &cloner);
    if (!form->loop)
        return false;
    ValueList states = initial_states(nest);
    copy_body(nest, form->loop, &cloner, &states);
    build_yield(builder, states.items, states.count);
    form->method = "through index lists that are made at compile time";
    form->trips = expected_trips(nest->context, form->loop);
    return true;
}

Form build_list_form(const Nest *nest)
{
    const PassContext *context = nest->context;
    Lister lister = {.nest = nest};
    FOR_EACH_NESTED_OP(op, loop_body(nest_innermost(nest)))
        for (size_t i = 0; i < op_input_count(op); i++)
            find_listed(&lister, op_input(op, i));
    for (size_t i = 0; i < lister.listed.count; i++)
        LIST_PUSH(context->scratch, &lister.lists,
                  make_table(nest, lister.listed.items[i]->name, lister.listed.items[i]->type,
                             context->parameters[PARAMETER_LIST_LENGTH]));

    Form form = start_form(nest, "through index lists");
    form.trips = nest_trips(context, nest->source);
    Builder builder = builder_at_end(op_region(form.block, 0), form.block->location);
    if (!list_now(&lister, &builder, &form) && !list_beforehand(&lister, &builder, &form))
        list_in_rounds(&lister, &builder, &form);
    return form;
}
