/* Outlining: a loop with the directive becomes a nested routine and a fork.
 *
 *                                            routine piece(first, last, work, n) {
 *     s = for i = 1 to n parallel                r = for i = (those of the units first to last)
 *             carrying (s = s0) {                        carrying (s = 0) { ...; yield s + x }
 *         ...; yield s + x             =>        partial[first] = r
 *     }                                      }
 *                                            fork piece(0, last unit, work, n)
 *                                            s = s0 + the partial results, in order
 *
 * A unit is a fixed number of consecutive iterations. Legal on the same terms as the directive,
 * which are checked again here: only the notes `independent` and `asserted` are taken on trust.
 */
#include "phase2/outline/outline.h"

#include <math.h>
#include <stdlib.h>

#include "ir/fork.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/parallelize/work.h"
#include "phase2/rewrite.h"
#include "phase2/scaffolds.h"

/* A unit of a vector region holds as many strips as a target may run side by side. */
enum { STRIPS_IN_UNIT = 4 };

#define LAST_ITERATION_LIMIT ((INT64_C(1) << 62) - 1)
#define CHUNKS_IN_LEAST_FORK 4.0 /* with fast reals */
#define WORK_FOR_EACH_BYTE 4.0   /* keeps the copying of work arrays to a few percent */

typedef struct {
    const PassContext *context;
    ThreadPlan plan;
    Partials partials;
    Value **finals; /* for each work array that keeps its contents: those of the last piece */

    /* In the routine that forks. */
    Value *work, *last_iteration, *unit_length, *last_unit;
    ValueList arguments;

    Routine *routine;
    Cloner cloner; /* from the routine that forks to the new one */
} Outliner;

/* ---- Units ---- */

/* For a loop that runs. No program lives to see 2^62 iterations. */
static Value *build_last_of_any_width(Builder *builder, const Op *loop)
{
    Value *end = build_resize(builder, loop_end(loop, true), TYPE_I64);
    Value *last =
        build_binary(builder, OP_SUB, end, build_resize(builder, loop_end(loop, false), TYPE_I64));
    if (llabs(loop_step(loop)) != 1)
        last = build_with_integer(builder, OP_UDIV, last, llabs(loop_step(loop)));
    if (loop_index(loop)->type == TYPE_I32)
        return last;
    Value *limit = constant_integer(loop->module, TYPE_I64, LAST_ITERATION_LIMIT);
    return build_select(builder, build_binary(builder, OP_ULT, last, limit), last, limit);
}

/* A power of two. */
static int64_t least_unit_length(const Machine *machine, const Op *loop)
{
    if (loop->opcode != OP_VECTOR)
        return 1;
    return (int64_t)loop_lanes(machine, loop) * (machine->fixed_lanes ? 1 : STRIPS_IN_UNIT);
}

/* With fast reals, how a value is rounded depends on where its loop began. So each unit runs by
 * itself, even on one thread, and must be worth that. Its length depends on the data alone. */
static Value *build_unit_limit(Builder *builder, const Outliner *outliner)
{
    Module *module = builder->module;
    if (!outliner->context->fast_reals)
        return constant_integer(module, TYPE_I64, SLOT_COUNT);
    double density = CHUNKS_IN_LEAST_FORK / fmax(outliner->context->machine->fork_work, 1);
    Value *units =
        build_binary(builder, OP_MUL, outliner->work, constant_real(module, TYPE_F64, density));
    units = build_binary(builder, OP_MAX, units, constant_real(module, TYPE_F64, 1));
    units = build_binary(builder, OP_MIN, units, constant_real(module, TYPE_F64, SLOT_COUNT));
    return build_conversion(builder, OP_TRUNCATE, units, TYPE_I64);
}

static void build_units(Builder *builder, Outliner *outliner)
{
    const Op *loop = outliner->plan.loop;
    int64_t least = least_unit_length(outliner->context->machine, loop);
    Value *last = outliner->last_iteration = build_last_of_any_width(builder, loop);
    Value *length = constant_integer(loop->module, TYPE_I64, least);
    if (loop_carried_count(loop) > 0 || outliner->context->fast_reals) {
        length = build_binary(builder, OP_UDIV, last, build_unit_limit(builder, outliner));
        length = least > 1 ? build_with_integer(builder, OP_OR, length, least - 1) : length;
        length = build_with_integer(builder, OP_ADD, length, 1);
    }
    outliner->unit_length = length;
    outliner->last_unit =
        value_equals(length, 1) ? last : build_binary(builder, OP_UDIV, last, length);
}

/* ---- The new routine ---- */

/* What stands for a value from before the loop. A scalar is passed. A reference is made again from
 * its root, which the nested routine can name, so that it keeps its shape. */
static Value *capture(Outliner *outliner, Builder *builder, Value *value)
{
    Cloner *cloner = &outliner->cloner;
    if (value->kind == VALUE_CONSTANT || cloned_value(cloner, value) != value)
        return cloned_value(cloner, value);
    if (type_is_storable(value->type)) {
        LIST_PUSH(cloner->arena, &outliner->arguments, value);
        cloner_substitute(cloner, value,
                          routine_add_parameter(outliner->routine, value->name, value->type, NULL));
    } else if (value->kind == VALUE_RESULT) {
        for (size_t i = 0; i < value->op->operands.count; i++)
            capture(outliner, builder, op_operand(value->op, i));
        clone_op(builder, cloner, value->op);
    }
    return cloned_value(cloner, value);
}

static void capture_inputs(Outliner *outliner, Builder *builder)
{
    const Op *loop = outliner->plan.loop;
    for (size_t i = 0; i < loop->operands.count; i++)
        capture(outliner, builder, op_operand(loop, i));
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        for (size_t i = 0; i < op_input_count(op); i++)
            if (!value_is_inside(op_input(op, i), loop))
                capture(outliner, builder, op_input(op, i));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        for (size_t j = 0; j < outliner->plan.carried[i].step.count; j++)
            capture(outliner, builder, outliner->plan.carried[i].step.terms[j].atom);
}

static Value *build_index(Builder *builder, Value *first, int64_t step, Value *iteration)
{
    Value *offset = build_resize(builder, iteration, first->type);
    return build_binary(builder, OP_ADD, first,
                        step == 1 ? offset : build_with_integer(builder, OP_MUL, offset, step));
}

/* Copies the loop, for the units `first` to `last`. */
static void build_run(Outliner *outliner, Builder *builder, Value *first, Value *last)
{
    const Op *loop = outliner->plan.loop;
    Value *length = capture(outliner, builder, outliner->unit_length), *from = first, *to = last;
    if (!value_equals(length, 1)) {
        from = build_binary(builder, OP_MUL, first, length);
        to = build_binary(builder, OP_MUL, build_with_integer(builder, OP_ADD, last, 1), length);
        to = build_binary(builder, OP_MIN, build_with_integer(builder, OP_SUB, to, 1),
                          capture(outliner, builder, outliner->last_iteration));
    }
    Value *start = cloned_value(&outliner->cloner, loop_first(loop));
    Value *low = build_index(builder, start, loop_step(loop), from);
    Value *high = build_index(builder, start, loop_step(loop), to);
    Op *run = clone_op(builder, &outliner->cloner, loop);
    op_set_operand(run, 0, low);
    op_set_operand(run, 1, high);
    if (loop_carried_count(loop) > 0) {
        start_piece(&outliner->plan, &outliner->cloner, run, from);
        finish_piece(outliner->context, &outliner->plan, &outliner->partials, run, first, last);
    }
}

static void build_runs(Outliner *outliner, Builder *builder, Value *first, Value *last)
{
    if (!outliner->context->fast_reals) {
        build_run(outliner, builder, first, last);
        return;
    }
    Value *unit;
    Builder inside = enter_for(builder, (Bounds){first, last}, &unit);
    index_loop(unit)->flags = LOOP_GROUPED;
    build_run(outliner, &inside, unit, unit);
}

static void create_private_arrays(Outliner *outliner, Builder *builder)
{
    const PassContext *context = outliner->context;
    outliner->finals = NEW_ARRAY(context->scratch, Value *, outliner->plan.arrays.count);
    for (size_t i = 0; i < outliner->plan.arrays.count; i++) {
        Value *array = outliner->plan.arrays.items[i].array;
        Value *own = variable_create(context->module, outliner->routine, array->name, array->shape)
                         ->reference;
        cloner_substitute(&outliner->cloner, array, own);
        if (!outliner->plan.arrays.items[i].keeps_contents)
            continue;
        build_copy(builder, own, array);
        outliner->finals[i] =
            variable_create(context->module, context->routine, NULL, array->shape)->reference;
    }
}

/* Other pieces may still be reading the arrays themselves. */
static void save_private_arrays(Outliner *outliner, Builder *builder, Value *last)
{
    for (size_t i = 0; i < outliner->plan.arrays.count; i++) {
        if (!outliner->finals[i])
            continue;
        Value *is_last =
            build_binary(builder, OP_EQ, last, capture(outliner, builder, outliner->last_unit));
        Builder arm = enter_if(builder, is_last);
        build_copy(&arm, outliner->finals[i],
                   cloned_value(&outliner->cloner, outliner->plan.arrays.items[i].array));
    }
}

static void build_routine(Outliner *outliner)
{
    const PassContext *context = outliner->context;
    Location location = outliner->plan.loop->location;
    const char *outer = context->routine->value->name;
    const char *name = arena_format(context->module->arena, "%s_piece", outer ? outer : "loop");
    Routine *routine = routine_create(context->module, context->routine, name, location);
    outliner->routine = routine;
    Value *first = routine_add_parameter(routine, "first", TYPE_I64, NULL);
    Value *last = routine_add_parameter(routine, "last", TYPE_I64, NULL);
    routine_add_parameter(routine, "work", TYPE_F64, NULL);

    Builder builder = builder_at_end(routine->body, location);
    create_private_arrays(outliner, &builder);
    capture_inputs(outliner, &builder);
    build_runs(outliner, &builder, first, last);
    save_private_arrays(outliner, &builder, last);
    build_yield(&builder, NULL, 0);
}

/* ---- The fork ---- */

/* A loop over tiles or blocks shares out the iterations of the loop that it gives its bounds. */
static const Op *source_of_iterations(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!loop->origins.count && op->origins.count && loop_is_counted(op) &&
            value_is_inside(loop_last(op), loop) && op_enclosing_loop(op) &&
            op_owner(op)->opcode != OP_SWITCH)
            return op;
    return loop;
}

static void build_fork(Outliner *outliner, Builder *builder)
{
    const ThreadPlan *plan = &outliner->plan;
    Value *const fixed[] = {constant_zero(builder->module, TYPE_I64), outliner->last_unit,
                            outliner->work};
    Op *fork = build_call(builder, outliner->routine->value, fixed, COUNT_OF(fixed));
    for (size_t i = 0; i < outliner->arguments.count; i++)
        op_add_operand(fork, outliner->arguments.items[i]);
    fork->flags = CALL_FORK | (plan->is_exclusive ? CALL_EXCLUSIVE : 0);
    fork->origins = source_of_iterations(plan->loop)->origins;

    for (size_t i = 0; i < plan->arrays.count; i++)
        if (outliner->finals[i])
            build_copy(builder, plan->arrays.items[i].array, outliner->finals[i]);
    ValueList results = {0};
    if (loop_carried_count(plan->loop) > 0)
        results = build_combination(builder, outliner->context, plan, &outliner->partials,
                                    outliner->last_unit)
                      ->results;
    build_yield(builder, results.items, results.count);
}

/* The work below which the loop as it was runs instead; 0 to keep no such copy. The call of a piece
 * is nothing beside a nest, but shows in a short innermost loop, as copying a work array may. */
static double least_work(const Outliner *outliner)
{
    const PassContext *context = outliner->context;
    const ThreadPlan *plan = &outliner->plan;
    double copied = 0;
    for (size_t i = 0; i < plan->arrays.count; i++)
        if (plan->arrays.items[i].keeps_contents)
            copied += (double)plan->arrays.items[i].array->shape->size[context->machine->layout];
    bool is_light = loop_is_innermost(plan->loop) && !loop_holds(plan->loop, OP_CALL);
    if (context->ignore_cost || !(is_light || copied > 0) ||
        !spend_growth(context->routine, region_size(loop_body(plan->loop))))
        return 0;
    return context->machine->fork_work + WORK_FOR_EACH_BYTE * copied;
}

static void replace_by_initial_values(const PassContext *context, Op *loop)
{
    Value **initial = NEW_ARRAY(context->scratch, Value *, loop_carried_count(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        initial[i] = loop_initial(loop, i);
    replace_results(loop, initial);
    op_erase(loop);
}

static void outline_loop(Outliner *outliner)
{
    const PassContext *context = outliner->context;
    Op *loop = outliner->plan.loop;
    loop->flags &= ~(unsigned)LOOP_PARALLEL;
    Builder builder = builder_before(loop);
    Value *forks = build_runs_at_all(&builder, loop);
    double least = least_work(outliner);
    if (least > 0)
        forks = build_conjunction(&builder, forks,
                                  build_binary(&builder, OP_LE,
                                               constant_real(context->module, TYPE_F64, least),
                                               outliner->work));
    const Op *choice = wrap_as_alternative(loop, forks);

    builder = builder_at_end(op_region(choice, 0), loop->location);
    build_units(&builder, outliner);
    if (loop_carried_count(loop) > 0)
        outliner->partials = create_partials(context, &outliner->plan);
    build_routine(outliner);
    build_fork(outliner, &builder);

    /* The iterations of the loops around it now share the new variables. */
    for (Op *around = op_owner(choice); around; around = op_owner(around))
        if (loop_carried_count(loop) > 0 || outliner->plan.arrays.count > 0)
            around->flags &= ~(unsigned)LOOP_INDEPENDENT;
    if (least > 0)
        loop->flags |= LOOP_SEQUENTIAL;
    else
        replace_by_initial_values(context, loop);
}

/* ---- The pass ---- */

typedef LIST(Outliner) Outliners;

/* A directive that cannot be followed stays, for a later run to try again. */
static bool plan_fork(const PassContext *context, Op *loop, Outliners *planned)
{
    Outliner outliner = {.context = context, .cloner = {.arena = context->scratch}};
    if (context->machine->processors < 2)
        return remark_declined(context, loop, "the machine has one processor");
    if (!loop_is_counted(loop))
        return remark_declined(context, loop,
                               "its number of iterations is not known when it starts");
    if (!plan_threads(context, loop, &outliner.plan) || !may_transform(context, loop))
        return false;
    Builder builder = builder_before(loop);
    outliner.work = context->ignore_cost ? constant_real(context->module, TYPE_F64, INFINITY)
                                         : build_work(context, &builder, loop);
    remark_applied(context, source_of_iterations(loop), "runs on threads");
    LIST_PUSH(context->scratch, planned, outliner);
    return true;
}

static void plan_forks(const PassContext *context, const Region *region, Outliners *planned)
{
    FOR_EACH_OP(op, region) {
        bool is_planned = (op->flags & LOOP_PARALLEL) && plan_fork(context, op, planned);
        for (size_t i = 0; !is_planned && op->opcode != OP_VECTOR && i < op->regions.count; i++)
            plan_forks(context, op_region(op, i), planned);
    }
}

/* New routines outdate the facts about the whole program, so all plans are made first. They are
 * carried out from the last, since a plan may name the results of an earlier loop. */
static bool outline_from(PassContext *context, size_t first_routine)
{
    const RoutineList *routines = &context->module->routines;
    size_t first_piece = routines->count;
    Outliners planned = {0};
    for (size_t i = first_routine; i < first_piece; i++) {
        context->routine = routines->items[i];
        if (may_transform(context, NULL))
            plan_forks(context, context->routine->body, &planned);
    }
    for (size_t i = planned.count; i-- > 0;) {
        context->routine = op_routine(planned.items[i].plan.loop);
        outline_loop(&planned.items[i]);
    }
    context->routine = NULL;
    if (planned.count == 0)
        return false;
    analyses_forget(context->analyses);
    outline_from(context, first_piece);
    return true;
}

static bool outline(PassContext *context)
{
    return outline_from(context, 0);
}

const Pass outline_pass = {
    .name = "outline",
    .summary = "turns each loop that is marked for threads into a routine and a fork",
    .run = outline,
};
