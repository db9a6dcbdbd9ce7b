/* A *tally* is an array that a loop only adds to, as to a histogram. Each cell then counts in its
 * own copy, and the copies are added up afterwards.
 *
 *     for i = 1 to n {                 if self > 0 { clear h }
 *         h[x[i]] = h[x[i]] + 1   =>   for i = (this cell's part) { h[x[i]] = h[x[i]] + 1 }
 *     }                                cell 0 adds each cell's h to its own, and broadcasts that
 *
 * Legal for integers, whose sums wrap, if nothing else in the loop may touch the array.
 */
#include "analyses/alias.h"
#include "analyses/effects.h"
#include "ir/loop.h"
#include "phase2/partition/rewriter.h"

/* ---- Finding them ---- */

static bool is_countable(const PassContext *context, const Shape *shape)
{
    while (shape->kind == SHAPE_ARRAY && !shape->open)
        shape = shape->element;
    return shape->kind == SHAPE_SCALAR &&
           (type_is_integer(shape->type) || (type_is_real(shape->type) && context->fast_reals));
}

static bool loads_for(const Op *load, const Op *store)
{
    if (!load || load->parent != store->parent || op_mask(load) != op_mask(store) ||
        !value_has_one_use(op_result(load, 0)) ||
        !same_place(op_operand(load, 0), op_operand(store, 0)))
        return false;
    for (const Op *op = load; op != store; op = op->next)
        if (op->opcode == OP_STORE || op->regions.count > 0)
            return false;
    return true;
}

/* The load whose value the op stores back with a term added; or NULL. */
static const Op *updated_load(const Op *op)
{
    const Value *stored = op->opcode == OP_STORE ? op_operand(op, 1) : NULL;
    if (!stored || stored->kind != VALUE_RESULT || !value_has_one_use(stored))
        return NULL;
    size_t sides = stored->op->opcode == OP_ADD ? 2 : stored->op->opcode == OP_SUB;
    for (size_t i = 0; i < sides; i++)
        if (loads_for(value_made_by(op_operand(stored->op, i), OP_LOAD), op))
            return op_operand(stored->op, i)->op;
    return NULL;
}

static bool is_only_added_to(const PassContext *context, const Op *loop, Value *array)
{
    Map is_update = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        const Op *load = updated_load(op);
        if (load && reference_root(op_operand(op, 0)) == array) {
            map_put(context->scratch, &is_update, op, op);
            map_put(context->scratch, &is_update, load, op);
        }
    }
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (op->regions.count > 0 || op_has(op, TRAIT_PURE) || map_get(&is_update, op))
            continue;
        Effects effects = op_effects(context->analyses, context->scratch, op);
        if (places_may_overlap(context->analyses, &effects.reads, array) ||
            places_may_overlap(context->analyses, &effects.writes, array))
            return false;
    }
    return true;
}

bool is_tally(const Independence *found, const Value *place)
{
    for (size_t i = 0; i < found->tallies.count; i++)
        if (found->tallies.items[i] == reference_root(place))
            return true;
    return false;
}

bool try_as_tally(const PassContext *context, Independence *found, const Value *place)
{
    Value *array = reference_root(place);
    if (is_tally(found, array))
        return true;
    if (array->kind == VALUE_RESULT || !is_countable(context, array->shape) ||
        !is_only_added_to(context, found->plan.loop, array))
        return false;
    LIST_PUSH(context->scratch, &found->tallies, array);
    return true;
}

/* ---- Adding them up ---- */

void start_tallies(Rewriter *rewriter, Builder *builder, const ValueList *tallies)
{
    if (tallies->count == 0)
        return;
    Builder others =
        enter_if(builder, build_with_integer(builder, OP_NE, own_cell(rewriter, builder), 0));
    for (size_t i = 0; i < tallies->count; i++)
        build_clear(&others, tallies->items[i]);
}

static void add_elements(Builder builder, Value *sums, Value *terms)
{
    while (sums->shape->kind == SHAPE_ARRAY) {
        Value *index;
        builder = enter_for(&builder, reference_bounds(builder.module, sums, 0), &index);
        sums = build_element(&builder, sums, index);
        terms = build_element(&builder, terms, index);
    }
    Value *sum = build_load(&builder, sums), *term = build_load(&builder, terms);
    build_store(&builder, sums, build_binary(&builder, OP_ADD, sum, term));
}

static void move_tallies(Builder *builder, Service service, const ValueList *tallies)
{
    for (size_t i = 0; i < tallies->count; i++)
        build_service(builder, service, &tallies->items[i], 1);
}

void add_up_tallies(Rewriter *rewriter, Builder *builder, const ValueList *tallies)
{
    if (tallies->count == 0)
        return;
    Module *module = builder->module;
    Value *root = constant_zero(module, TYPE_I32), *sender;
    Builder others =
        enter_if(builder, build_binary(builder, OP_NE, own_cell(rewriter, builder), root));
    move_tallies(&others, SERVICE_PACK, tallies);
    build_service(&others, SERVICE_SEND, &root, 1);

    Builder on_root = enter_if_own(rewriter, builder, root);
    Bounds senders = {constant_integer(module, TYPE_I32, 1),
                      constant_integer(module, TYPE_I32, module->cells - 1)};
    Builder each = enter_for(&on_root, senders, &sender);
    build_service(&each, SERVICE_RECEIVE, &sender, 1);
    for (size_t i = 0; i < tallies->count; i++) {
        Value *terms = shared_buffer(rewriter, "tally", tallies->items[i]->shape, 0);
        build_service(&each, SERVICE_UNPACK, &terms, 1);
        add_elements(each, tallies->items[i], terms);
    }
    move_tallies(&on_root, SERVICE_PACK, tallies);
    build_service(builder, SERVICE_BROADCAST, &root, 1);
    move_tallies(builder, SERVICE_UNPACK, tallies);
}
