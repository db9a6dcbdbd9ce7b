/* From a first call to the blocks, which pay only for a tree of some size.
 *
 * The size of a segment is known beforehand. Any other tree is begun by a *probe*: the scalar code
 * with a count of the calls that it may still make. If they run out, a recursion that writes
 * nothing begins again with blocks. One that writes cannot, and hands each further subtree to the
 * blocks.
 *
 * The calls at the top of the tree do not count, but fill the count up again. So what decides is
 * the size of one subtree, and a large tree is known after a small part of what would repay the
 * blocks.
 */
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/breadth_first/level.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/scaffolds.h"

enum {
    SUBTREE_LIMIT = 8, /* that each get a count of their own */
    TOP_SIZE = 400,    /* the most ops in the copies of the routine above them */
};

static Op *build_passing_call(Builder *builder, const Routine *callee, const Routine *caller)
{
    return build_call(builder, callee->value, caller->body->arguments.items,
                      callee->body->arguments.count);
}

/* Runs one environment that gets to the inner region, as a block of its own. */
static Routine *build_root(const Blocks *blocks)
{
    Routine *root = create_twin(blocks->normal, "_root");
    Module *module = root->module;
    const ValueList *parameters = &root->body->arguments;
    Value *block = variable_create(module, root, "block", blocks->shape)->reference;
    Value *zero = constant_zero(module, TYPE_I32);
    Builder builder = builder_at_end(root->body, root->location);
    Value **uniform = NEW_ARRAY(blocks->normal->arena, Value *, parameters->count);
    for (size_t i = 0; i < parameters->count; i++) {
        Tie tie = blocks->ties[i];
        uniform[i] = parameters->items[i];
        if (tie.factor)
            uniform[i] = build_tied_sum(&builder, tie, uniform[i], uniform[tie.partner]);
        else if (blocks->field_of_parameter[i] != NO_FIELD)
            build_column_store(&builder,
                               build_field(&builder, block, blocks->field_of_parameter[i]), zero,
                               parameters->items[i], NULL);
    }
    Value **results =
        build_spread_call(blocks, &builder, constant_integer(module, TYPE_I32, 1),
                          constant_integer(module, TYPE_I32, blocks->room), block, uniform);
    for (size_t i = 0; i < root->results.count; i++)
        if (!results[i])
            results[i] = build_column_load(&builder,
                                           build_field(&builder, block, blocks->field_of_result[i]),
                                           zero, root->results.items[i], NULL);
    build_yield(&builder, results, root->results.count);
    return root;
}

Routine *build_start(const Blocks *blocks)
{
    Routine *root = build_root(blocks);
    if (!blocks->flat->inner)
        return root;
    Routine *start = create_twin(blocks->normal, "_start");
    Builder builder = builder_at_end(start->body, start->location);
    Op *call = build_passing_call(&builder, root, start);
    build_yield(&builder, call->results.items, call->results.count);
    screen_call(blocks->normal, blocks->flat->inner, call, NULL);
    return start;
}

static Value *build_is_spent(Builder *builder, Value *fuel)
{
    return build_with_integer(builder, OP_LT, build_load(builder, fuel), 0);
}

/* One routine of the probe. `refill` is 0 unless it stands at the top. */
typedef struct {
    const FlatForm *flat;
    Routine *routine;
    Value *fuel;
    int64_t refill;
} Probe;

/* Returns a builder for what happens if this call is one too many. */
static Builder build_spending(const Probe *probe, Builder *builder)
{
    Value *left = build_load(builder, probe->fuel);
    if (!probe->refill) {
        left = build_with_integer(builder, OP_SUB, left, 1);
        build_store(builder, probe->fuel, left);
    }
    const Op *branch = build_if(builder, build_with_integer(builder, OP_LT, left, 0));
    enter_region(op_region(branch, 1), builder->location);
    return builder_at_end(op_region(branch, 0), builder->location);
}

/* Only calls that make calls are counted. What the abandoned ones return is meaningless, and must
 * not reach a check or an access. */
static void add_giving_up(const Probe *probe, Op *whole)
{
    const NormalForm *normal = probe->flat->normal;
    const Region *inner = op_region(whole, 0);
    while (calling_arm(inner, normal->routine))
        inner = calling_arm(inner, normal->routine);
    Value **zeros = zeros_for(normal->arena, whole);
    Builder builder = builder_before(inner->first);
    Builder spent = build_spending(probe, &builder);
    build_exit(&spent, whole, zeros, whole->results.count);

    OpList calls = find_calls_of(normal->arena, inner, normal->routine);
    for (size_t i = 0; !probe->flat->phases.tail_only_computes && i < calls.count; i++) {
        builder = builder_after(calls.items[i]);
        build_exit_if(&builder, build_is_spent(&builder, probe->fuel), whole, zeros,
                      whole->results.count);
    }
}

static void add_handing_over(const Probe *probe, const Routine *start, Op *whole)
{
    Builder builder = builder_before(op_region(whole, 0)->first);
    Builder spent = build_spending(probe, &builder);
    const Op *call = build_passing_call(&spent, start, probe->routine);
    build_exit(&spent, whole, call->results.items, call->results.count);
}

static void add_refill(const Probe *probe, Op *call)
{
    Builder builder = builder_before(call);
    Value *full = constant_integer(call->module, TYPE_I64, probe->refill);
    Value *has_some = build_unary(&builder, OP_NOT, build_is_spent(&builder, probe->fuel));
    op_set_mask(build_store(&builder, probe->fuel, full), has_some);
}

static bool can_begin_again(const FlatForm *flat)
{
    return flat->normal->recursion->footprint.kind == FOOTPRINT_NONE;
}

static void redirect_to_probe(Op *call, const Routine *probe, Value *fuel)
{
    op_set_operand(call, 0, probe->value);
    op_add_operand(call, fuel);
}

static void expand_call(Arena *arena, Op *call)
{
    Builder builder = builder_before(call);
    replace_results(call, copy_body(&builder, &(Cloner){.arena = arena}, call_callee(call)->body,
                                    call_arguments(arena, call)));
    op_erase(call);
}

/* Base cases need no call, and nor does the top of the tree. That makes up for the counting. */
static void connect_probe_calls(const Probe *probe, const Probe *below)
{
    const FlatForm *flat = probe->flat;
    OpList calls = find_calls_of(flat->normal->arena, probe->routine->body, flat->normal->routine);
    for (size_t i = 0; i < calls.count; i++) {
        if (flat->inner)
            screen_inner_call(flat->normal, flat->inner, calls.items[i], NULL);
        redirect_to_probe(calls.items[i], below->routine, probe->fuel);
        if (below->refill)
            expand_call(flat->normal->arena, calls.items[i]);
        else if (probe->refill)
            add_refill(probe, calls.items[i]);
    }
}

/* It still calls the normal routine. */
static Probe build_probe_level(const FlatForm *flat, const Routine *start, int64_t refill)
{
    Routine *routine = create_twin(flat->normal, refill ? "_top" : "_probe");
    const Shape *count = shape_scalar(&routine->module->shapes, TYPE_I64);
    Probe probe = {flat, routine, routine_add_parameter(routine, "fuel", TYPE_REFERENCE, count),
                   refill};
    Builder builder = builder_at_end(routine->body, routine->location);
    Op *whole = build_block(&builder);
    for (size_t i = 0; i < routine->results.count; i++)
        op_add_result(whole, routine->results.items[i], NULL);
    build_yield(&builder, whole->results.items, whole->results.count);

    builder = builder_at_end(op_region(whole, 0), routine->location);
    Cloner cloner;
    build_yield(&builder,
                copy_normal_body(flat->normal, &builder, &cloner, routine->body->arguments.items),
                whole->results.count);
    if (flat->inner)
        assume_inner_region(&cloner, flat->inner);
    if (can_begin_again(flat))
        add_giving_up(&probe, whole);
    else
        add_handing_over(&probe, start, whole);
    return probe;
}

static int64_t count_top_levels(const NormalForm *normal)
{
    OpList calls = find_calls_of(normal->arena, normal->routine->body, normal->routine);
    size_t width = 0, size = region_size(normal->routine->body);
    for (size_t i = 0; i < calls.count; i++)
        width += op_enclosing_loop(calls.items[i]) ? SUBTREE_LIMIT : 1;
    int64_t levels = 0;
    for (size_t subtrees = width, ops = size; subtrees <= SUBTREE_LIMIT && ops <= TOP_SIZE;
         ops += subtrees * size, subtrees *= width)
        levels++;
    return levels;
}

/* Returns its topmost routine. In few trees are the subtrees alike, so the largest is taken to hold
 * far more than its share. */
static const Routine *build_probe(const FlatForm *flat, const Routine *start, int64_t least_calls)
{
    int64_t levels = count_top_levels(flat->normal), refill = 1 + least_calls / (1 + levels);
    Probe probe = build_probe_level(flat, start, 0);
    connect_probe_calls(&probe, &probe);
    for (int64_t level = 0; level < levels; level++) {
        Probe below = probe;
        probe = build_probe_level(flat, start, refill);
        connect_probe_calls(&probe, &below);
    }
    return probe.routine;
}

static void call_probe(const FlatForm *flat, Op *call, const Routine *probe, Value *fuel)
{
    if (flat->inner)
        screen_call(flat->normal, flat->inner, call, NULL);
    redirect_to_probe(call, probe, fuel);
}

/* Returns a copy of the call, which is made instead if the condition holds. */
static Op *divert_call(Arena *arena, Op *call, Value *condition)
{
    const Op *branch = wrap_as_alternative(call, condition);
    Builder builder = builder_at_end(op_region(branch, 0), call->location);
    Op *diverted = build_call(&builder, op_operand(call, 0), call_arguments(arena, call),
                              call->operands.count - 1);
    build_yield(&builder, diverted->results.items, diverted->results.count);
    return diverted;
}

static void probe_first(const FlatForm *flat, Op *call, const Routine *probe, const Routine *start,
                        int64_t least_calls)
{
    Value *fuel = create_scalar(op_routine(call), "fuel", TYPE_I64);
    Builder builder = builder_before(call);
    build_store(&builder, fuel, constant_integer(call->module, TYPE_I64, least_calls));
    if (!can_begin_again(flat)) {
        call_probe(flat, call, probe, fuel);
        return;
    }
    Op *probing = build_call(&builder, op_operand(call, 0),
                             call_arguments(flat->normal->arena, call), call->operands.count - 1);
    op_set_operand(call, 0, start->value);
    Value *has_finished = build_unary(&builder, OP_NOT, build_is_spent(&builder, fuel));
    const Op *branch = wrap_as_alternative(call, has_finished);
    builder = builder_at_end(op_region(branch, 0), call->location);
    build_yield(&builder, probing->results.items, probing->results.count);
    call_probe(flat, probing, probe, fuel);
}

/* What the proof supposes of the first segment, and that it is long enough. */
static Value *build_segment_test(Builder *builder, const Routine *entry, const Footprint *segment,
                                 int64_t least_calls)
{
    Value *low =
        build_resize(builder, region_argument(entry->body, segment->low->position), TYPE_I64);
    Value *high =
        build_resize(builder, region_argument(entry->body, segment->high->position), TYPE_I64);
    high = build_with_integer(builder, OP_ADD, high, segment->offset);
    high = segment->is_length ? build_binary(builder, OP_ADD, high, low) : high;
    int64_t least = least_calls > segment->least_length ? least_calls : segment->least_length;
    Value *test =
        build_binary(builder, OP_LE, build_with_integer(builder, OP_ADD, low, least - 1), high);
    test =
        build_conjunction(builder, test, build_with_integer(builder, OP_LE, high, segment->limit));
    Value *zero = constant_zero(builder->module, TYPE_I64);
    return build_conjunction(builder, test, build_binary(builder, OP_LE, zero, low));
}

static Value *build_footprint_test(Op *call, const Footprint *footprint, int64_t least_calls)
{
    Builder builder = builder_before(call);
    const Routine *entry = op_routine(call);
    if (footprint->kind == FOOTPRINT_SEGMENT)
        return build_segment_test(&builder, entry, footprint, least_calls);
    return build_binary(&builder, OP_LE,
                        constant_integer(call->module, TYPE_I32, footprint->least_node),
                        region_argument(entry->body, footprint->node->position));
}

void connect_entries(const FlatForm *flat, const Routine *start, int64_t least_calls)
{
    const NormalForm *normal = flat->normal;
    const Footprint *footprint = &normal->recursion->footprint;
    bool probes = least_calls > 0 && footprint->kind != FOOTPRINT_SEGMENT;
    const Routine *probe = probes ? build_probe(flat, start, least_calls) : NULL;
    for (size_t i = 0; i < normal->entries.count; i++) {
        const Routine *entry = normal->entries.items[i];
        Op *call = find_calls_of(normal->arena, entry->body, normal->routine).items[0];
        if (footprint_needs_test(footprint))
            call = divert_call(normal->arena, call,
                               build_footprint_test(call, footprint, least_calls));
        if (probe)
            probe_first(flat, call, probe, start, least_calls);
        else
            op_set_operand(call, 0, start->value);
    }
}
