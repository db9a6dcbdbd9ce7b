/* Privatization: give each lane its own copy of a work array, so that the loop can have the lanes.
 *
 *     for i = a to b {                 for j { for t { ws[j, t] = w[j] } }
 *         for j { w[j] = ... }   =>    for each block of iterations {
 *         for j { ... w[j] ... }           for t { for j { ws[j, t] = ... }
 *     }                                            for j { ... ws[j, t] ... } } }
 *                                      for j { w[j] = ws[j, the last t] }
 *
 * Legal when no iteration reads what another one wrote: see analyses/privacy.h. The new dimension
 * comes last, so that neighbouring lanes touch neighbouring elements. The first and last loops are
 * left out where the contents matter neither before nor after.
 */
#include "analyses/calls.h"
#include "analyses/privacy.h"
#include "analyses/wording.h"
#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"

enum { PARAMETER_STRIPS, PARAMETER_BYTES, PARAMETER_SIZE };

typedef struct {
    Value *original, *copies;
    bool keeps_contents;
} WorkArray;

typedef struct {
    PassContext *context;
    Op *loop;
    LIST(WorkArray) arrays;
    const char *names; /* of the arrays, for remarks */
    uint64_t bytes;    /* of one copy of each */
    int64_t block_length;

    Op *block_loop; /* runs the iterations of one block */
    OpList transfers;
} Plan;

static void consider_array(Plan *plan, Value *array)
{
    const PassContext *context = plan->context;
    const char *name = value_in_words(context->scratch, array);
    uint64_t bytes = plan->bytes + array->shape->size[context->machine->layout];
    Privacy privacy = {.obstacle = "the copies would take too much memory"};
    if (bytes * loop_lanes(context->machine, plan->loop) <=
        (uint64_t)context->parameters[PARAMETER_BYTES])
        privacy = array_privacy(context->analyses, context->scratch, plan->loop, array);
    if (privacy.obstacle) {
        remark_declined(context, plan->loop, "the lanes must share '%s': %s", name,
                        privacy.obstacle);
        return;
    }
    plan->names = plan->names ? arena_format(context->scratch, "%s, '%s'", plan->names, name)
                              : arena_format(context->scratch, "'%s'", name);
    plan->bytes = bytes;
    LIST_PUSH(context->scratch, &plan->arrays, ((WorkArray){array, NULL, privacy.keeps_contents}));
}

/* As many strips as the memory allows. consider_array() has seen to it that one fits. */
static int64_t choose_block_length(const Plan *plan)
{
    const PassContext *context = plan->context;
    int64_t lanes = loop_lanes(context->machine, plan->loop);
    int64_t strips = context->parameters[PARAMETER_STRIPS];
    while ((uint64_t)(strips * lanes) * plan->bytes >
           (uint64_t)context->parameters[PARAMETER_BYTES])
        strips--;
    return strips * lanes;
}

static const Shape *with_last_dimension(ShapeTable *shapes, const Shape *shape, int64_t length)
{
    if (shape->kind == SHAPE_SCALAR)
        return shape_array(shapes, 0, length - 1, shape);
    return shape_array(shapes, shape->low, shape->high,
                       with_last_dimension(shapes, shape->element, length));
}

/* Starts a loop and moves the builder into it, before its yield. */
static Op *enter_loop(Builder *builder, Value *first, Value *last)
{
    Op *loop = build_for(builder, first, last, 1);
    *builder = builder_at_end(loop_body(loop), loop->location);
    *builder = builder_before(build_yield(builder, NULL, 0));
    return loop;
}

/* Enters a loop for each dimension of `shape`, and takes both places down to their scalars. `*from`
 * may be NULL. Returns the outermost loop. */
static Op *enter_elements(Builder *builder, const Shape *shape, Value **to, Value **from)
{
    if (shape->kind == SHAPE_SCALAR)
        return NULL;
    Op *loop = enter_loop(builder, constant_integer(builder->module, TYPE_I32, shape->low),
                          constant_integer(builder->module, TYPE_I32, shape->high));
    *to = build_element(builder, *to, loop_index(loop));
    *from = *from ? build_element(builder, *from, loop_index(loop)) : NULL;
    enter_elements(builder, shape->element, to, from);
    return loop;
}

/* The elements of one copy are not adjacent, so a `copy` or a `clear` becomes loops. */
static void expand_into_stores(Op *op)
{
    Builder builder = builder_before(op);
    Value *to = op_operand(op, 0), *from = op->opcode == OP_COPY ? op_operand(op, 1) : NULL;
    enter_elements(&builder, to->shape, &to, &from);
    build_store(&builder, to,
                from ? build_load(&builder, from) : constant_zero(op->module, to->shape->type));
    op_erase(op);
}

static Value *build_same_subscripts(Builder *builder, const Value *place, Value *copies)
{
    if (!reference_parent(place))
        return copies;
    return build_element(builder, build_same_subscripts(builder, reference_parent(place), copies),
                         op_operand(place->op, 1));
}

static bool is_whole_access(const Op *op, const Value *array)
{
    return (op->opcode == OP_COPY || op->opcode == OP_CLEAR) &&
           (is_subscripted_from(op_operand(op, 0), array) ||
            is_subscripted_from(op_operand(op, op->operands.count - 1), array));
}

/* Sends each access in the region to the copy of the array that `slot` numbers. */
static void redirect_accesses(Region *region, const WorkArray *array, Value *slot)
{
    FOR_EACH_OP_SAFELY(op, region)
        if (is_whole_access(op, array->original))
            expand_into_stores(op);
    FOR_EACH_OP(op, region) {
        for (size_t i = 0; i < op->regions.count; i++)
            redirect_accesses(op_region(op, i), array, slot);
        if (op_is_access(op) && is_subscripted_from(op_operand(op, 0), array->original)) {
            Builder builder = builder_before(op);
            Value *slots = build_same_subscripts(&builder, op_operand(op, 0), array->copies);
            op_set_operand(op, 0, build_element(&builder, slots, slot));
        }
    }
}

static Op *build_blocks(Builder *outer, Plan *plan, Value *last)
{
    const Op *loop = plan->loop;
    LoopBlocks blocks = start_blocks(outer, loop, last, plan->block_length);
    Cloner cloner = {.arena = plan->context->scratch};
    Op *part = plan->block_loop = start_part(&blocks, &cloner);
    part->flags = loop->flags;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *carried = loop_add_carried(part, loop_carried(blocks.loop, i));
        carried->name = loop_carried(loop, i)->name;
        cloner_substitute(&cloner, loop_carried(loop, i), carried);
    }
    build_yield(&blocks.inside, part->results.items, part->results.count);

    Builder builder = builder_at_end(loop_body(part), loop->location);
    FOR_EACH_OP(op, loop_body(loop))
        clone_op(&builder, &cloner, op);
    for (size_t i = 0; i < plan->arrays.count; i++)
        redirect_accesses(loop_body(part), &plan->arrays.items[i], loop_index(part));
    return blocks.loop;
}

/* A builder for code that runs only if the loop does. */
static Builder if_loop_runs(Builder *outer, const Op *loop)
{
    const Op *branch = build_if(outer, build_runs_at_all(outer, loop));
    Builder taken = builder_at_end(op_region(branch, 0), loop->location);
    Builder skipped = builder_at_end(op_region(branch, 1), loop->location);
    build_yield(&skipped, NULL, 0);
    return builder_before(build_yield(&taken, NULL, 0));
}

/* Fills only the copies that will be used, so a short run pays little. */
static Op *build_copying_in(Builder *outer, const Plan *plan, const WorkArray *array, Value *last)
{
    Builder builder = if_loop_runs(outer, plan->loop);
    Value *last_slot = build_resize(
        &builder, build_with_integer(&builder, OP_MIN, last, plan->block_length - 1), TYPE_I32);
    Value *slots = array->copies, *element = array->original;
    Op *transfer = enter_elements(&builder, element->shape, &slots, &element);
    Value *contents = build_load(&builder, element);
    const Op *spread = enter_loop(&builder, constant_zero(builder.module, TYPE_I32), last_slot);
    build_store(&builder, build_element(&builder, slots, loop_index(spread)), contents);
    return transfer;
}

static Op *build_copying_out(Builder *outer, const Plan *plan, const WorkArray *array, Value *last)
{
    Builder builder = if_loop_runs(outer, plan->loop);
    Value *slot = build_resize(
        &builder, build_with_integer(&builder, OP_UREM, last, plan->block_length), TYPE_I32);
    Value *slots = array->copies, *element = array->original;
    Op *transfer = enter_elements(&builder, element->shape, &element, &slots);
    build_store(&builder, element, build_load(&builder, build_element(&builder, slots, slot)));
    return transfer;
}

static Op *build_plan(Builder *builder, Plan *plan)
{
    const PassContext *context = plan->context;
    Value *last = build_last_iteration(builder, plan->loop);
    for (size_t i = 0; i < plan->arrays.count; i++) {
        WorkArray *array = &plan->arrays.items[i];
        const Shape *shape = with_last_dimension(&context->module->shapes, array->original->shape,
                                                 plan->block_length);
        array->copies =
            variable_create(context->module, context->routine, array->original->name, shape)
                ->reference;
    }
    Op *blocks = build_blocks(builder, plan, last);
    Builder before = builder_before(blocks);
    for (size_t i = 0; i < plan->arrays.count; i++) {
        const WorkArray *array = &plan->arrays.items[i];
        if (!array->keeps_contents)
            continue;
        Op *in = build_copying_in(&before, plan, array, last);
        Op *out = build_copying_out(builder, plan, array, last);
        LIST_PUSH(context->scratch, &plan->transfers, in);
        LIST_PUSH(context->scratch, &plan->transfers, out);
    }
    return blocks;
}

/* Returns NULL, or else why the plan is dropped. A block is priced at the length that `vectorize`
 * will take it to have, so that the two agree. */
static const char *find_objection(const Plan *plan, const Op *scaffold)
{
    PassContext *context = plan->context;
    Trips block = hoped_for_trips(context, plan->block_loop);
    double cost;
    if (block.count < 2 || !cost_if_vectorized(context, plan->block_loop, block, &cost))
        return "would not let it run in lanes";
    cost *= expected_trips(context, plan->loop).count / block.count;
    for (size_t i = 0; i < plan->transfers.count; i++)
        cost += cost_after_vectorize(context, plan->transfers.items[i]);
    if (!cost_favours(context, cost_after_vectorize(context, plan->loop), cost))
        return "would make it no faster";
    size_t added = region_size(op_region(scaffold, 0)) - region_size(loop_body(plan->loop));
    return spend_growth(context->routine, added) ? NULL : "would make its routine too large";
}

static bool privatize_loop(PassContext *context, Op *loop)
{
    Plan plan = {.context = context, .loop = loop};
    ValueList candidates = find_work_arrays(context->scratch, loop);
    for (size_t i = 0; i < candidates.count; i++)
        consider_array(&plan, candidates.items[i]);
    if (plan.arrays.count == 0)
        return false;
    plan.block_length = choose_block_length(&plan);

    Builder builder = builder_before(loop);
    Op *scaffold = build_block(&builder);
    builder = builder_at_end(op_region(scaffold, 0), loop->location);
    const Op *blocks = build_plan(&builder, &plan);
    build_yield(&builder, NULL, 0);
    const char *objection = find_objection(&plan, scaffold);
    if (objection) {
        op_erase(scaffold);
        return remark_declined(context, loop, "a copy of %s for each lane %s", plan.names,
                               objection);
    }
    remark_applied(context, loop, "each lane has its own copy of %s", plan.names);
    dissolve_block(scaffold);
    replace_results(loop, blocks->results.items);
    op_erase(loop);
    return true;
}

static bool is_candidate(const PassContext *context, const Op *op)
{
    return op->opcode == OP_FOR && !(op->flags & LOOP_GROUPED) &&
           loop_index(op)->type == TYPE_I32 &&
           region_is_within(loop_body(op), context->parameters[PARAMETER_SIZE]) &&
           !loop_holds(op, OP_VECTOR) && !loop_holds(op, OP_SERVICE);
}

/* Only one loop of a nest gets the lanes, so the innermost that gains is taken. */
static bool privatize_in_region(PassContext *context, Region *region)
{
    bool changed = false;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op_is_left_alone(op))
            continue;
        bool changed_inside = false;
        for (size_t i = 0; i < op->regions.count; i++)
            changed_inside |= privatize_in_region(context, op_region(op, i));
        changed |= changed_inside || (is_candidate(context, op) && may_transform(context, op) &&
                                      privatize_loop(context, op));
    }
    return changed;
}

/* Each activation of a recursive routine would have copies of its own on the stack. */
static bool privatize_in_routine(PassContext *context, Routine *routine)
{
    return !routine_is_recursive(context->analyses, routine) &&
           privatize_in_region(context, routine->body);
}

/* Plans that were dropped leave their copies behind. */
static bool privatize(PassContext *context)
{
    bool changed = run_on_routines(context, privatize_in_routine);
    remove_unused_variables(context->module);
    return changed;
}

const Pass privatize_pass = {
    .name = "privatize",
    .summary = "gives each lane its own copy of a work array",
    .run = privatize,
    .parameters = {[PARAMETER_STRIPS] = {"strips", "the most strips in a block", 4, 1, 64},
                   [PARAMETER_BYTES] = {"bytes", "the most memory for the copies of one loop",
                                        1 << 18, 0, 1 << 22},
                   [PARAMETER_SIZE] = {"size", "the most ops in a loop", 300, 0, 10000}},
};
