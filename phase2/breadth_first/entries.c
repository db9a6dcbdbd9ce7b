/* From a first call to the blocks, which pay only for a tree of some size.
 *
 * The size of a segment is known beforehand. Any other tree is begun by a *probe*: the scalar code
 * with a count of the calls that it may still make. If they run out, a recursion that writes
 * nothing begins again with blocks. One that writes cannot, and hands each further subtree to the
 * blocks.
 */
#include "analyses/recursion/calls.h"
#include "phase2/breadth_first/level.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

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
    for (size_t i = 0; i < parameters->count; i++)
        if (blocks->field_of_parameter[i] != NO_FIELD)
            build_column_store(&builder,
                               build_field(&builder, block, blocks->field_of_parameter[i]), zero,
                               parameters->items[i], NULL);
    Value **results = build_spread_call(blocks, &builder, constant_integer(module, TYPE_I32, 1),
                                        constant_integer(module, TYPE_I32, blocks->room), block,
                                        parameters->items);
    for (size_t i = 0; i < root->results.count; i++)
        if (!results[i])
            results[i] = build_column_load(&builder,
                                           build_field(&builder, block, blocks->field_of_result[i]),
                                           zero, root->results.items[i], NULL);
    build_yield(&builder, results, root->results.count);
    return root;
}

/* Runs any environment. */
static Routine *build_start(const Blocks *blocks)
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

/* Returns a builder for what happens if this call is one too many. */
static Builder build_spending(Builder *builder, Value *fuel)
{
    Value *left = build_with_integer(builder, OP_SUB, build_load(builder, fuel), 1);
    build_store(builder, fuel, left);
    const Op *branch = build_if(builder, build_with_integer(builder, OP_LT, left, 0));
    Builder otherwise = builder_at_end(op_region(branch, 1), builder->location);
    build_yield(&otherwise, NULL, 0);
    return builder_at_end(op_region(branch, 0), builder->location);
}

/* Only calls that make calls are counted. What the abandoned ones return is meaningless, and must
 * not reach a check or an access. */
static void add_giving_up(const Blocks *blocks, Op *whole, Value *fuel)
{
    const NormalForm *normal = blocks->normal;
    const Region *inner = op_region(whole, 0);
    while (calling_arm(inner, normal->routine))
        inner = calling_arm(inner, normal->routine);
    Value **zeros = zeros_for(normal->arena, whole);
    Builder builder = builder_before(inner->first);
    Builder spent = build_spending(&builder, fuel);
    build_exit(&spent, whole, zeros, whole->results.count);

    OpList calls = find_calls_of(normal->arena, inner, normal->routine);
    for (size_t i = 0; !blocks->flat->phases.tail_only_computes && i < calls.count; i++) {
        builder = builder_after(calls.items[i]);
        build_exit_if(&builder, build_is_spent(&builder, fuel), whole, zeros, whole->results.count);
    }
}

static void add_handing_over(const Routine *probe, const Routine *start, Op *whole, Value *fuel)
{
    Builder builder = builder_before(op_region(whole, 0)->first);
    Builder spent = build_spending(&builder, fuel);
    const Op *call = build_passing_call(&spent, start, probe);
    build_exit(&spent, whole, call->results.items, call->results.count);
}

static bool can_begin_again(const Blocks *blocks)
{
    return blocks->normal->recursion->footprint.kind == FOOTPRINT_NONE;
}

/* Base cases need no call, which makes up for the counting. */
static void call_probe(const Blocks *blocks, Op *call, const Routine *probe, Value *fuel)
{
    if (blocks->flat->inner)
        screen_call(blocks->normal, blocks->flat->inner, call, NULL);
    op_set_operand(call, 0, probe->value);
    op_add_operand(call, fuel);
}

static Routine *build_probe(const Blocks *blocks, const Routine *start)
{
    const NormalForm *normal = blocks->normal;
    Routine *probe = create_twin(normal, "_probe");
    Value *fuel = routine_add_parameter(probe, "fuel", TYPE_REFERENCE,
                                        shape_scalar(&probe->module->shapes, TYPE_I64));
    Builder builder = builder_at_end(probe->body, probe->location);
    Op *whole = build_block(&builder);
    for (size_t i = 0; i < probe->results.count; i++)
        op_add_result(whole, probe->results.items[i], NULL);
    build_yield(&builder, whole->results.items, whole->results.count);

    builder = builder_at_end(op_region(whole, 0), probe->location);
    Cloner cloner;
    build_yield(&builder, copy_normal_body(normal, &builder, &cloner, probe->body->arguments.items),
                whole->results.count);
    if (blocks->flat->inner)
        assume_inner_region(&cloner, blocks->flat->inner);
    if (can_begin_again(blocks))
        add_giving_up(blocks, whole, fuel);
    else
        add_handing_over(probe, start, whole, fuel);

    OpList calls = find_calls_of(normal->arena, probe->body, normal->routine);
    for (size_t i = 0; i < calls.count; i++)
        call_probe(blocks, calls.items[i], probe, fuel);
    return probe;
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

static void probe_first(const Blocks *blocks, Op *call, const Routine *probe, const Routine *start,
                        int64_t least_calls)
{
    Value *fuel = create_scalar(op_routine(call), "fuel", TYPE_I64);
    Builder builder = builder_before(call);
    build_store(&builder, fuel, constant_integer(call->module, TYPE_I64, least_calls));
    if (!can_begin_again(blocks)) {
        call_probe(blocks, call, probe, fuel);
        return;
    }
    Op *probing = build_call(&builder, op_operand(call, 0),
                             call_arguments(blocks->normal->arena, call), call->operands.count - 1);
    op_set_operand(call, 0, start->value);
    Value *has_finished = build_unary(&builder, OP_NOT, build_is_spent(&builder, fuel));
    const Op *branch = wrap_as_alternative(call, has_finished);
    builder = builder_at_end(op_region(branch, 0), call->location);
    build_yield(&builder, probing->results.items, probing->results.count);
    call_probe(blocks, probing, probe, fuel);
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

void connect_entries(const Blocks *blocks, int64_t least_calls)
{
    const NormalForm *normal = blocks->normal;
    const Footprint *footprint = &normal->recursion->footprint;
    const Routine *start = build_start(blocks);
    bool probes = least_calls > 0 && footprint->kind != FOOTPRINT_SEGMENT;
    const Routine *probe = probes ? build_probe(blocks, start) : NULL;
    for (size_t i = 0; i < normal->entries.count; i++) {
        const Routine *entry = normal->entries.items[i];
        Op *call = find_calls_of(normal->arena, entry->body, normal->routine).items[0];
        if (footprint_needs_test(footprint))
            call = divert_call(normal->arena, call,
                               build_footprint_test(call, footprint, least_calls));
        if (probe)
            probe_first(blocks, call, probe, start, least_calls);
        else
            op_set_operand(call, 0, start->value);
    }
}
