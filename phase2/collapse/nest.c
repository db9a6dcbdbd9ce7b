/* Reads a nest, and holds what its forms have in common. */
#include "phase2/collapse/nest.h"

#include <stdlib.h>

#include "analyses/dependence.h"
#include "analyses/effects.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

/* A loop that keeps its checks is the unlikely arm of a guard, and does not count. One that lies in
 * anything but an `if` counts twice, so that it is never the only one. */
static size_t count_loops(const Region *region, Op **found)
{
    size_t count = 0;
    FOR_EACH_OP(op, region) {
        if (op_has(op, TRAIT_LOOP) && !(op->flags & (LOOP_FALLBACK | LOOP_KEEPS_CHECKS))) {
            *found = op;
            count++;
        } else if (!op_has(op, TRAIT_LOOP)) {
            for (size_t i = 0; i < op->regions.count; i++)
                count += (op->opcode == OP_IF ? 1 : 2) * count_loops(op_region(op, i), found);
        }
    }
    return count;
}

Op *sole_inner_loop(const Op *loop)
{
    Op *found = NULL;
    return count_loops(loop_body(loop), &found) == 1 ? found : NULL;
}

bool is_plain_loop(const Op *loop)
{
    return loop->opcode == OP_FOR && !(loop->flags & LOOP_LEFT_ALONE) &&
           llabs(loop_step(loop)) == 1 && loop_index(loop)->type == TYPE_I32 &&
           loop_body(loop)->last->opcode == OP_YIELD && !op_may_be_left(loop);
}

/* Replaces an `if` by the arm that holds the loop. Taking the other one becomes trouble. */
static bool lift_out_of_branch(Nest *nest, Op *loop)
{
    Op *branch = op_owner(loop);
    if (loop->parent->last->opcode != OP_YIELD)
        return false;
    Builder builder = builder_before(branch);
    Value *test = op_operand(branch, 0);
    build_exit_if(&builder,
                  loop->parent->position == 0 ? build_unary(&builder, OP_NOT, test) : test,
                  nest->trouble, NULL, 0);
    replace_by_region(branch, loop->parent);
    nest->may_have_trouble = true;
    return true;
}

static bool read_frame_op(Nest *nest, Op *op)
{
    if (op_has(op, TRAIT_CHECK)) {
        replace_check_by_exit(op, nest->trouble, NULL, 0);
        nest->may_have_trouble = true;
        return true;
    }
    nest->frame_stores |= op->opcode == OP_STORE;
    return op_has(op, TRAIT_LANEWISE) || op->opcode == OP_YIELD || is_exit_test(op);
}

static const char *read_loops(Nest *nest, Op *loop)
{
    for (Op *inner; loop; loop = inner) {
        LIST_PUSH(nest->context->scratch, &nest->loops, loop);
        inner = sole_inner_loop(loop);
        if (inner ? !is_plain_loop(inner) : !loop_is_innermost(loop))
            return "it holds a loop that is not a plain 'for', or several side by side";
        while (inner && op_owner(inner) != loop)
            if (!lift_out_of_branch(nest, inner))
                return "its inner loop never ends well";
        FOR_EACH_OP_SAFELY(op, loop_body(loop))
            if (inner && op != inner && !read_frame_op(nest, op))
                return "a branch or a call stands beside its inner loop";
    }
    return NULL;
}

/* Whether the loop's owner only passes the value in and out again, and at which position. */
static bool is_threaded(const Op *loop, size_t *position)
{
    const Op *outer = op_owner(loop);
    const Value *initial = loop_initial(loop, *position), *final = op_result(loop, *position);
    return loop_carries(outer, initial, position) && value_has_one_use(initial) &&
           value_has_one_use(final) && loop_next(outer, *position) == final;
}

static const char *read_threads(Nest *nest)
{
    size_t count = loop_carried_count(nest_innermost(nest));
    nest->threads = NEW_ARRAY(nest->context->scratch, size_t, count);
    for (size_t i = 0; i < count; i++) {
        nest->threads[i] = i;
        for (size_t level = nest->loops.count - 1; level > 0; level--)
            if (!is_threaded(nest->loops.items[level], &nest->threads[i]))
                return "its inner loop starts a value anew for each row, or hands one back";
    }
    return NULL;
}

/* The frame runs ahead of the innermost loop, whose iterations are to run side by side. */
static bool permits(Nest *nest, const Dependence *dependence)
{
    const Op *innermost = nest_innermost(nest), *source = dependence->source.op,
             *sink = dependence->sink.op;
    if (!op_is_inside(sink, innermost) &&
        (op_is_inside(source, innermost) || sink->opcode == OP_LOAD))
        return false;
    if (!op_is_inside(source, innermost)) {
        map_put(nest->context->scratch, &nest->overwritten, source, source);
        return true;
    }
    nest->independent &= !dependence->carried;
    return !dependence->carried || (source == sink && sink->opcode == OP_STORE);
}

static const char *read_dependences(Nest *nest)
{
    const PassContext *context = nest->context;
    nest->independent = true;
    for (size_t level = 0; level < nest->loops.count; level++) {
        DependenceList dependences = loop_dependences(context->analyses, context->scratch,
                                                      nest->loops.items[level], INT64_MAX);
        for (size_t i = 0; i < dependences.count; i++)
            if (!permits(nest, &dependences.items[i]))
                return dependence_in_words(context->scratch, &dependences.items[i]);
    }
    return NULL;
}

const char *read_nest(Nest *nest)
{
    PassContext *context = nest->context;
    Builder builder = builder_before(nest->source);
    nest->trouble = build_block(&builder);
    builder = builder_at_end(op_region(nest->trouble, 0), nest->source->location);
    Cloner cloner = {.arena = context->scratch};
    Op *copy = clone_op(&builder, &cloner, nest->source);
    build_yield(&builder, NULL, 0);

    if (!is_plain_loop(nest->source) || loop_holds(copy, OP_LANDING))
        return "it is not a plain 'for'";
    if (op_effects(context->analyses, context->scratch, copy).flags &
        (EFFECT_INPUT_OUTPUT | EFFECT_HEAP | EFFECT_MAY_JUMP))
        return "it does input or output, allocates, or may be left by a goto";
    const char *refusal = read_loops(nest, copy);
    refusal = refusal ? refusal : read_threads(nest);
    return refusal ? refusal : read_dependences(nest);
}

static bool can_run_before(const Nest *nest, const Op *block, const Op *site)
{
    const PassContext *context = nest->context;
    Effects effects = op_effects(context->analyses, context->scratch, site);
    FOR_EACH_NESTED_OP(op, op_region(block, 0)) {
        for (size_t i = 0; i < op_input_count(op); i++)
            if (value_is_inside(op_input(op, i), site) && !value_is_inside(op_input(op, i), block))
                return false;
        if (op->opcode == OP_LOAD &&
            (!has_solid_root(op_operand(op, 0)) ||
             places_may_overlap(context->analyses, &effects.writes, op_operand(op, 0))))
            return false;
    }
    return true;
}

Op *outermost_site(const Nest *nest, const Op *block)
{
    Op *site = nest->source;
    while (op_owner(site) && op_owner(site)->opcode == OP_FOR &&
           can_run_before(nest, block, op_owner(site)))
        site = op_owner(site);
    return site;
}

void protect_load(Op *load)
{
    Value *exists = build_existence_test(load);
    Builder builder = builder_before(load);
    op_set_mask(load, build_conjunction(&builder, op_mask(load), exists));
}

Value *make_table(const Nest *nest, const char *name, Type type, int64_t length)
{
    Module *module = nest->context->module;
    const Shape *shape =
        shape_array(&module->shapes, 0, length - 1, shape_scalar(&module->shapes, type));
    return variable_create(module, nest->context->routine, name, shape)->reference;
}

ValueList initial_states(const Nest *nest)
{
    ValueList states = {0};
    for (size_t i = 0; i < loop_carried_count(nest->source); i++)
        LIST_PUSH(nest->context->scratch, &states, loop_initial(nest->source, i));
    return states;
}

void start_collapsed(const Nest *nest, Op *collapsed, Cloner *cloner, Value *const *states)
{
    for (size_t level = 0; level < nest->loops.count; level++)
        for (size_t i = 0; i < nest->loops.items[level]->origins.count; i++)
            loop_add_origin(collapsed, nest->loops.items[level]->origins.items[i]);
    collapsed->flags = nest->independent ? LOOP_INDEPENDENT : 0;

    const Op *innermost = nest_innermost(nest);
    for (size_t i = 0; i < loop_carried_count(innermost); i++) {
        Value *carried = loop_add_carried(collapsed, states[nest->threads[i]]);
        carried->name = loop_carried(innermost, i)->name;
        cloner_substitute(cloner, loop_carried(innermost, i), carried);
    }
}

Value *recompute(const Nest *nest, Builder *builder, Cloner *cloner, Value *value)
{
    if (value->kind == VALUE_RESULT && op_is_inside(value->op, nest_top(nest)) &&
        cloned_value(cloner, value) == value) {
        for (size_t i = 0; i < op_input_count(value->op); i++)
            recompute(nest, builder, cloner, op_input(value->op, i));
        clone_op(builder, cloner, value->op);
    }
    return cloned_value(cloner, value);
}

Form start_form(const Nest *nest, const char *method)
{
    Builder builder = builder_before(nest->source);
    Form form = {.method = method, .block = build_block(&builder)};
    for (size_t i = 0; i < nest->source->results.count; i++)
        op_add_result(form.block, op_result(nest->source, i)->type, NULL);
    return form;
}

Trips nest_trips(const PassContext *context, const Op *loop)
{
    Trips trips = {1, false};
    for (; loop; loop = sole_inner_loop(loop))
        trips.count *= expected_trips(context, loop).count;
    return trips;
}

double preparation_cost(const Nest *nest, const Op *block, Trips entries)
{
    const Machine *machine = nest->context->machine;
    double cost = machine->loop_overhead + machine->branch / 2; /* rows are short, and end often */
    FOR_EACH_NESTED_OP(op, op_region(block, 0))
        cost +=
            op->opcode == OP_STORE ? machine->scalar[WORK_STORE] + machine->scalar[WORK_CHECK] : 0;
    for (const Op *loop = op_owner(nest->source); loop && !op_is_inside(block, loop);
         loop = op_owner(loop))
        cost /= 1 + expected_trips(nest->context, loop).count;
    return cost * entries.count;
}
