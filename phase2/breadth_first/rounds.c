/* The order of the stages in `level`.
 *
 * On the way down each call site has a stage, which appends its calls to the block of children. If
 * the routine has no tail, that block is run whenever it might overflow, and at the end.
 *
 * Otherwise the work goes in *rounds*: the way down, the children, and the way up, which fetches
 * their results in the same order and runs the late ops. Code between calling loops is one round. A
 * calling loop takes as many iterations into a round as the block holds:
 *
 *     repeat {
 *         one iteration's way down, saving at `offset`; offset += count
 *         if it was the last, or another might overflow {
 *             spread(children); for each of those iterations { its way up } } }
 */
#include "analyses/recursion/calls.h"
#include "ir/loop.h"
#include "phase2/breadth_first/level.h"
#include "phase2/loop_forms.h"
#include "phase2/scaffolds.h"

typedef enum { PART_ALL, PART_EARLY, PART_LATE } Part;

static Value *integer(const Level *level, int64_t number)
{
    return constant_integer(level->outer.module, TYPE_I32, number);
}

static Value *create_counter(Level *level, const char *name)
{
    Value *counter = create_scalar(level->blocks->level, name, TYPE_I32);
    build_store(&level->outer, counter, integer(level, 0));
    return counter;
}

static void add_to_counter(Level *level, Value *counter, Value *amount)
{
    Builder *outer = &level->outer;
    build_store(outer, counter, build_binary(outer, OP_ADD, build_load(outer, counter), amount));
}

/* Goes on inside the op's first region, and returns where to go on after it. */
static Builder enter(Level *level, const Op *op)
{
    Builder after = level->outer;
    for (size_t i = op->regions.count; i-- > 0;)
        level->outer = enter_region(op_region(op, i), op->location);
    return after;
}

static void leave(Level *level, Builder after)
{
    end_stage(level);
    level->outer = after;
}

/* Whether so many more stages could overflow what `counter` counts. */
static Value *build_may_overflow(Level *level, Value *counter, int64_t stages)
{
    Builder *outer = &level->outer;
    Value *more = build_with_integer(outer, OP_MUL, level_parameter(level, BLOCKS_COUNT), stages);
    Value *end = build_binary(outer, OP_ADD, build_load(outer, counter), more);
    return build_binary(outer, OP_LT, integer(level, level->blocks->capacity), end);
}

static void run_children(Level *level)
{
    end_stage(level);
    Builder *outer = &level->outer;
    const Op *call = level->phases->calls.items[0];
    Value *count = build_load(outer, level->cursor);
    Builder after =
        enter(level, build_if(outer, build_binary(outer, OP_LT, integer(level, 0), count)));
    Stage scalar = scalar_stage(level);
    Value **arguments = call_arguments(level->arena, call);
    for (size_t i = 0; i + 1 < call->operands.count; i++) {
        Tie tie = level->blocks->ties[i];
        if (tie.factor)
            arguments[i] = build_with_integer(outer, OP_ADD, level->uniform[i], tie.step);
        else if (level->uniform[i])
            arguments[i] = value_in(level, &scalar, arguments[i]);
    }
    outer->location = call->location;
    add_to_totals(level->blocks->normal, outer, level->totals,
                  build_spread_call(level->blocks, outer, count,
                                    level_parameter(level, BLOCKS_ROOM), level->children,
                                    arguments));
    leave(level, after);
    build_store(outer, level->cursor, integer(level, 0));
}

/* ---- Straight code ---- */

/* The stage has no call yet, so it can wait for the children that are there. */
static void make_room_before_stage(Level *level)
{
    Stage *stage = current_stage(level);
    Builder after = level->outer;
    level->outer = builder_before(stage->loop);
    enter(level, build_if(&level->outer, build_may_overflow(level, level->cursor, 1)));
    run_children(level);
    level->outer = after;
    level->stage = stage;
}

static void emit_call_down(Level *level, Op *guard)
{
    if (!level->phases->has_tail && level->blocks->has_calling_loop)
        make_room_before_stage(level);
    if (level->phases->has_tail && !level->offset) {
        Builder before = builder_before(current_stage(level)->loop);
        Value *reader = create_scalar(level->blocks->level, "reader", TYPE_I32);
        build_store(&before, reader, build_load(&before, level->cursor));
        map_put(level->arena, &level->readers, guard, reader);
    }
    emit_push(level, guard);
}

static bool call_follows(const Level *level, Op *op, const Op *end)
{
    for (op = op->next; op != end; op = op->next)
        if (guarded_call(level->phases, op))
            return true;
    return false;
}

/* What only the next call needs belongs in that call's stage. But a load is better done now, while
 * the memory that this stage has read is at hand, and so is the term of this call's base cases.
 * Returns the last op of this stage. */
static const Op *end_of_stage(const Level *level, Op *guard)
{
    const Op *last = guard;
    for (Op *op = guard->next; !guarded_call(level->phases, op); op = op->next)
        if ((op->opcode == OP_LOAD && !is_uniform(level->phases, op_result(op, 0))) ||
            output_of(level->blocks->flat, op) != NO_OUTPUT)
            last = op;
    return last;
}

/* A cursor serves one call site in a stage. On the way up each site has its own, except in a loop.
 */
static void emit_ops(Level *level, Op *first, const Op *end, Part part)
{
    level->is_on_way_up = part == PART_LATE;
    const Op *last = end;
    for (Op *op = first; op != end; op = op->next) {
        if (guarded_call(level->phases, op)) {
            (part == PART_LATE ? emit_pull : emit_call_down)(level, op);
            if ((part != PART_LATE || level->offset) && call_follows(level, op, end))
                last = end_of_stage(level, op);
        } else if (part == PART_ALL || is_late(level->phases, op) == (part == PART_LATE)) {
            emit_plain_op(level, op);
        }
        if (op == last)
            end_stage(level);
    }
}

static void emit_straight_code(Level *level, Op *first, const Op *end)
{
    bool calls =
        first != end && (guarded_call(level->phases, first) || call_follows(level, first, end));
    if (!calls || !level->phases->has_tail) {
        emit_ops(level, first, end, PART_ALL);
        return;
    }
    emit_ops(level, first, end, PART_EARLY);
    run_children(level);
    emit_ops(level, first, end, PART_LATE);
    level->is_on_way_up = false;
}

/* ---- Calling loops ---- */

/* What a calling loop carries. `goes_on` is a scalar variable: whether any environment does. */
typedef struct {
    const Op *loop;
    Holder *holders;
    Value *goes_on;
} Carrying;

static bool is_in_part(const Level *level, const Value *carried, Part part)
{
    return !is_uniform(level->phases, carried) &&
           (part == PART_ALL || is_late(level->phases, carried) == (part == PART_LATE));
}

/* All are read before any is written. */
static void set_varying_holders(Level *level, const Carrying *carrying, Face *face, Part part)
{
    const Op *loop = carrying->loop;
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (is_in_part(level, loop_carried(loop, i), part))
            value_in(level, current_stage(level), face(loop, i));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        if (!is_in_part(level, loop_carried(loop, i), part))
            continue;
        Stage *stage = current_stage(level);
        Value *value = value_in(level, stage, face(loop, i));
        build_column_store(&stage->builder, carrying->holders[i].place, loop_index(stage->loop),
                           value, NULL);
        if (i > 0)
            continue;
        Builder before = builder_before(stage->loop);
        build_store(&before, carrying->goes_on, constant_mask(loop->module, false));
        Value *any = build_load(&stage->builder, carrying->goes_on);
        build_store(&stage->builder, carrying->goes_on,
                    build_binary(&stage->builder, OP_OR, any, value));
    }
}

static void set_holders(Level *level, const Carrying *carrying, Face *face, Part part)
{
    const Op *loop = carrying->loop;
    set_varying_holders(level, carrying, face, part);
    end_stage(level);
    Stage scalar = scalar_stage(level);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (is_uniform(level->phases, loop_carried(loop, i)))
            value_in(level, &scalar, face(loop, i));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Holder *holder = &carrying->holders[i];
        if (is_uniform(level->phases, loop_carried(loop, i)))
            build_store(&level->outer, part == PART_LATE ? holder->replayed : holder->place,
                        value_in(level, &scalar, face(loop, i)));
    }
}

static Carrying begin_carrying(Level *level, const Op *loop)
{
    Routine *routine = level->blocks->level;
    Carrying carrying = {loop, NEW_ARRAY(level->arena, Holder, loop_carried_count(loop)), NULL};
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *carried = loop_carried(loop, i);
        carrying.holders[i].place = is_uniform(level->phases, carried)
                                        ? create_scalar(routine, carried->name, carried->type)
                                        : create_column(level, carried, level->blocks->length);
        map_put(level->arena, &level->holders, carried, &carrying.holders[i]);
    }
    carrying.goes_on = is_uniform(level->phases, loop_carried(loop, 0))
                           ? carrying.holders[0].place
                           : create_scalar(routine, "any", TYPE_MASK);
    set_holders(level, &carrying, loop_initial, PART_ALL);
    return carrying;
}

static void finish_carrying(Level *level, const Carrying *carrying)
{
    const Op *loop = carrying->loop;
    for (size_t i = 0; i < loop->results.count; i++) {
        Holder *holder = NEW(level->arena, Holder);
        holder->place = carrying->holders[op_operand(calling_loop_exit(loop), i)->position].place;
        map_put(level->arena, &level->holders, op_result(loop, i), holder);
    }
}

/* After the test for the exit. */
static Op *first_of_iteration(const Op *loop)
{
    return loop_body(loop)->first->next->next;
}

static void emit_region(Level *level, Op *first, const Op *end);

/* Notes where the way up is to find what the way down will have overwritten by then. */
static void prepare_replay(Level *level, const Carrying *carrying)
{
    const Op *loop = carrying->loop;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        if (is_in_part(level, loop_carried(loop, i), PART_EARLY)) {
            carrying->holders[i].home = current_stage(level);
            value_in(level, current_stage(level), loop_carried(loop, i));
        }
    }
}

static void emit_way_up(Level *level, const Carrying *carrying, Value *iterations)
{
    const Op *loop = carrying->loop;
    Builder *outer = &level->outer;
    Value *reader = create_counter(level, "reader");
    FOR_EACH_OP(op, loop_body(loop))
        if (guarded_call(level->phases, op))
            map_put(level->arena, &level->readers, op, reader);

    build_store(outer, level->offset, integer(level, 0));
    Builder after =
        enter(level, build_for(outer, integer(level, 1), build_load(outer, iterations), 1));
    emit_ops(level, first_of_iteration(loop), loop_body(loop)->last, PART_LATE);
    set_holders(level, carrying, loop_next, PART_LATE);
    add_to_counter(level, level->offset, level_parameter(level, BLOCKS_COUNT));
    leave(level, after);
    level->is_on_way_up = false;
    build_store(outer, level->offset, integer(level, 0));
    build_store(outer, iterations, integer(level, 0));
}

static void emit_batched_iteration(Level *level, const Carrying *carrying, Value *iterations)
{
    const Op *loop = carrying->loop;
    Builder *outer = &level->outer;
    prepare_replay(level, carrying);
    emit_ops(level, first_of_iteration(loop), loop_body(loop)->last, PART_EARLY);
    set_holders(level, carrying, loop_next, PART_EARLY);
    add_to_counter(level, level->offset, level_parameter(level, BLOCKS_COUNT));
    add_to_counter(level, iterations, integer(level, 1));

    size_t sites = find_calls_of(level->arena, loop_body(loop), level->phases->callee).count;
    Value *ends = build_unary(outer, OP_NOT, build_load(outer, carrying->goes_on));
    ends = build_binary(outer, OP_OR, ends, build_may_overflow(level, level->offset, 1));
    ends =
        build_binary(outer, OP_OR, ends, build_may_overflow(level, level->cursor, (int64_t)sites));
    Builder after = enter(level, build_if(outer, ends));
    run_children(level);
    emit_way_up(level, carrying, iterations);
    leave(level, after);
}

/* Returns the variable that counts the iterations of a round. */
static Value *begin_batches(Level *level, const Carrying *carrying)
{
    for (size_t i = 0; i < loop_carried_count(carrying->loop); i++) {
        const Value *carried = loop_carried(carrying->loop, i);
        Holder *holder = &carrying->holders[i];
        if (!is_uniform(level->phases, carried))
            continue;
        holder->replayed = create_scalar(level->blocks->level, carried->name, carried->type);
        build_store(&level->outer, holder->replayed, build_load(&level->outer, holder->place));
    }
    level->offset = create_counter(level, "offset");
    return create_counter(level, "iterations");
}

static bool holds_calling_loop(const Level *level, const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (is_calling_loop(level->phases, op))
            return true;
    return false;
}

static Origins joined_origins(Arena *arena, Origins first, Origins second)
{
    SourceLoop **loops = NEW_ARRAY(arena, SourceLoop *, first.count + second.count);
    for (size_t i = 0; i < first.count + second.count; i++)
        loops[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    return (Origins){loops, first.count + second.count};
}

static void emit_calling_loop(Level *level, const Op *loop)
{
    Builder *outer = &level->outer;
    Carrying carrying = begin_carrying(level, loop);
    bool is_batched = level->phases->has_tail && !holds_calling_loop(level, loop);
    Value *iterations = is_batched ? begin_batches(level, &carrying) : NULL;
    Origins around = level->origins;
    level->origins = joined_origins(loop->module->arena, around, loop->origins);

    Op *repeat = build_while(outer);
    Builder after = enter(level, repeat);
    build_exit_if(outer, build_unary(outer, OP_NOT, build_load(outer, carrying.goes_on)), repeat,
                  NULL, 0);
    if (is_batched) {
        emit_batched_iteration(level, &carrying, iterations);
    } else {
        emit_region(level, first_of_iteration(loop), loop_body(loop)->last);
        set_holders(level, &carrying, loop_next, PART_ALL);
    }
    leave(level, after);
    level->offset = NULL;
    level->origins = around;
    finish_carrying(level, &carrying);
}

static void emit_region(Level *level, Op *first, const Op *end)
{
    for (Op *op = first; op != end; op = op->next) {
        if (is_calling_loop(level->phases, op)) {
            emit_straight_code(level, first, op);
            emit_calling_loop(level, op);
            first = op->next;
        }
    }
    emit_straight_code(level, first, end);
}

void build_level(const Blocks *blocks)
{
    Routine *routine = blocks->level;
    const Region *flat = blocks->flat->routine->body;
    Level level = {.blocks = blocks,
                   .phases = &blocks->flat->phases,
                   .arena = blocks->normal->arena,
                   .uniform = uniform_parameters(blocks, routine),
                   .outer = builder_at_end(routine->body, routine->location),
                   .origins = blocks->origins};
    level.children =
        variable_create(routine->module, routine, "children", blocks->shape)->reference;
    level.totals = create_totals(blocks->normal, &level.outer, routine);
    level.cursor = create_counter(&level, "cursor");
    emit_region(&level, flat->first, flat->last);
    if (!level.phases->has_tail)
        run_children(&level);
    yield_totals(blocks->normal, &level.outer, level.totals);
}
