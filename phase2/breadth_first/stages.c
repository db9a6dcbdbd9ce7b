/* The ops of the flat routine are dealt out, in their order, to a row of loops over the
 * environments. A value that a later loop needs is computed again if that is cheap, and otherwise
 * goes through an array. Totals and cursors are variables here, and become carried values
 * afterwards. */
#include "ir/loop.h"
#include "phase2/breadth_first/level.h"
#include "phase2/scaffolds.h"

/* How many simple ops cost about as much as a store and a load. */
enum { RECOMPUTING_LIMIT = 4 };

Value *level_parameter(const Level *level, size_t position)
{
    return region_argument(level->blocks->level->body, position);
}

Value *create_column(const Level *level, const Value *model, int64_t length)
{
    Routine *routine = level->blocks->level;
    const Shape *shape = column_shape(level->blocks, model->type, length);
    return variable_create(routine->module, routine, model->name, shape)->reference;
}

Stage scalar_stage(const Level *level)
{
    return (Stage){.builder = level->outer,
                   .cloner = {.arena = level->arena},
                   .is_on_way_up = level->is_on_way_up};
}

Stage *current_stage(Level *level)
{
    if (level->stage)
        return level->stage;
    Builder *outer = &level->outer;
    Stage *stage = level->stage = NEW(level->arena, Stage);
    *stage = scalar_stage(level);
    stage->offset = level->offset ? build_load(outer, level->offset) : NULL;
    Value *last = build_with_integer(outer, OP_SUB, level_parameter(level, BLOCKS_COUNT), 1);
    stage->loop = build_for(outer, constant_zero(outer->module, TYPE_I32), last, 1);
    stage->loop->flags = LOOP_INDEPENDENT | LOOP_APPENDS;
    stage->loop->origins = level->origins;
    stage->builder = enter_region(loop_body(stage->loop), outer->location);
    return stage;
}

void end_stage(Level *level)
{
    level->stage = NULL;
}

static Value *build_own_position(const Level *level, Stage *stage)
{
    return build_binary(&stage->builder, OP_ADD, level_parameter(level, BLOCKS_FIRST),
                        loop_index(stage->loop));
}

static Value *build_own_column(const Level *level, Stage *stage, size_t field)
{
    return build_field(&stage->builder, level_parameter(level, BLOCKS_BLOCK), field);
}

static Value *fetch_parameter(Level *level, Stage *stage, const Value *parameter)
{
    size_t field = level->blocks->field_of_parameter[parameter->position];
    Tie tie = level->blocks->ties[parameter->position];
    if (tie.factor) {
        Value *partner = value_in(level, stage, region_argument(parameter->region, tie.partner));
        return build_tied_parameter(&stage->builder, tie, level->uniform[parameter->position],
                                    partner);
    }
    if (field == NO_FIELD)
        return level->uniform[parameter->position];
    Value *column = build_own_column(level, stage, field);
    return build_column_load(&stage->builder, column, build_own_position(level, stage),
                             parameter->type, NULL);
}

static Value *build_saving_position(Stage *stage, const Stage *home)
{
    Value *index = loop_index(stage->loop);
    return home->offset ? build_binary(&stage->builder, OP_ADD, stage->offset, index) : index;
}

static Value *fetch_saved(Level *level, Stage *stage, Stage *home, Value *value)
{
    Value *column = map_get(&level->saved, value);
    if (!column) {
        const Blocks *blocks = level->blocks;
        column = create_column(level, value, home->offset ? blocks->capacity : blocks->length);
        map_put(level->arena, &level->saved, value, column);
        build_column_store(&home->builder, column, build_saving_position(home, home),
                           cloned_value(&home->cloner, value), NULL);
    }
    return build_column_load(&stage->builder, column, build_saving_position(stage, home),
                             value->type, NULL);
}

static Value *fetch_holder(Level *level, Stage *stage, const Holder *holder, Value *value)
{
    if (is_uniform(level->phases, value)) {
        bool is_replayed = stage->is_on_way_up && holder->replayed;
        return build_load(&stage->builder, is_replayed ? holder->replayed : holder->place);
    }
    if (stage->is_on_way_up && holder->home)
        return fetch_saved(level, stage, holder->home, value);
    return build_column_load(&stage->builder, holder->place, loop_index(stage->loop), value->type,
                             NULL);
}

static bool is_simple(const Op *op)
{
    switch (op->opcode) {
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
    case OP_SQRT:
        return false;
    default:
        return op_has(op, TRAIT_PURE) && !op_has(op, TRAIT_LIBRARY);
    }
}

/* A mask and its negation need one array between them. */
static bool is_negation(const Value *value)
{
    return value->type == TYPE_MASK && value_made_by(value, OP_NOT);
}

/* Whether the value follows, by as many ops as `budget` has left, from what is at hand anyway. */
static bool can_recompute(const Level *level, const Stage *stage, const Value *value, int *budget)
{
    if (value->kind != VALUE_RESULT || is_uniform(level->phases, value) ||
        map_get(&stage->cloner.copies, value) || map_get(&level->saved, value) ||
        map_get(&level->holders, value))
        return true;
    if (is_negation(value))
        return true;
    if (!is_simple(value->op) || --*budget < 0)
        return false;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (!can_recompute(level, stage, op_operand(value->op, i), budget))
            return false;
    return true;
}

/* Makes all that the op takes from outside itself known to the stage. */
static void fetch_inputs(Level *level, Stage *stage, const Op *op, const Op *whole)
{
    for (size_t i = 0; i < op_input_count(op); i++)
        if (!value_is_inside(op_input(op, i), whole))
            value_in(level, stage, op_input(op, i));
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            fetch_inputs(level, stage, inner, whole);
}

static Value *fetch(Level *level, Stage *stage, Value *value)
{
    const Holder *holder = map_get(&level->holders, value);
    if (holder)
        return fetch_holder(level, stage, holder, value);
    if (value->kind == VALUE_ARGUMENT)
        return fetch_parameter(level, stage, value);
    if (is_uniform(level->phases, value) && value->op->opcode == OP_LOAD)
        return build_load(&stage->builder, op_operand(value->op, 0));

    int budget = RECOMPUTING_LIMIT;
    if (value->type != TYPE_REFERENCE &&
        (map_get(&level->saved, value) || !can_recompute(level, stage, value, &budget)))
        return fetch_saved(level, stage, map_get(&level->homes, value), value);
    fetch_inputs(level, stage, value->op, value->op);
    return op_result(clone_op(&stage->builder, &stage->cloner, value->op), 0);
}

Value *value_in(Level *level, Stage *stage, Value *value)
{
    if (!is_own_value(level->phases, value))
        return value;
    Value *copy = map_get(&stage->cloner.copies, value);
    if (!copy) {
        copy = fetch(level, stage, value);
        cloner_substitute(&stage->cloner, value, copy);
    }
    return copy;
}

static void emit_output(Level *level, const Op *store, size_t result)
{
    Stage *stage = current_stage(level);
    Value *value = value_in(level, stage, op_operand(store, 1));
    size_t field = level->blocks->field_of_result[result];
    if (field == NO_FIELD) {
        Value *mask = store->mask ? value_in(level, stage, op_mask(store)) : NULL;
        add_to_total(level->blocks->normal, &stage->builder, level->totals, result, value, mask);
        return;
    }
    Value *column = build_own_column(level, stage, field);
    build_column_store(&stage->builder, column, build_own_position(level, stage), value, NULL);
}

void emit_plain_op(Level *level, const Op *op)
{
    size_t result = output_of(level->blocks->flat, op);
    if (result != NO_OUTPUT) {
        emit_output(level, op, result);
        return;
    }
    if (op_has(op, TRAIT_ADDRESS) ||
        (op->results.count == 1 && is_uniform(level->phases, op_result(op, 0))))
        return;
    Stage *stage = current_stage(level);
    fetch_inputs(level, stage, op, op);
    clone_op(&stage->builder, &stage->cloner, op);
    for (size_t i = 0; i < op->results.count; i++)
        map_put(level->arena, &level->homes, op_result(op, i), stage);
}

/* Returns where the cursor was. */
static Value *advance_cursor(Stage *stage, Value *cursor, Value *mask)
{
    Value *position = build_load(&stage->builder, cursor);
    Value *next = build_with_integer(&stage->builder, OP_ADD, position, 1);
    op_set_mask(build_store(&stage->builder, cursor, next), mask);
    return position;
}

static Value *guard_in(Level *level, Stage *stage, const Op *guard)
{
    return guard->opcode == OP_IF ? value_in(level, stage, op_operand(guard, 0)) : NULL;
}

void emit_push(Level *level, Op *guard)
{
    const Op *call = guarded_call(level->phases, guard);
    Stage *stage = current_stage(level);
    size_t count = call->operands.count - 1;
    const size_t *fields = level->blocks->field_of_parameter;
    for (size_t i = 0; i < count; i++)
        if (fields[i] != NO_FIELD)
            value_in(level, stage, op_operand(call, 1 + i));
    Value *mask = guard_in(level, stage, guard);
    Value *position = advance_cursor(stage, level->cursor, mask);
    for (size_t i = 0; i < count; i++) {
        if (fields[i] == NO_FIELD)
            continue;
        Value *column = build_field(&stage->builder, level->children, fields[i]);
        build_column_store(&stage->builder, column, position,
                           value_in(level, stage, op_operand(call, 1 + i)), mask);
    }
}

void emit_pull(Level *level, Op *guard)
{
    Stage *stage = current_stage(level);
    Value *mask = guard_in(level, stage, guard);
    Value *position = advance_cursor(stage, map_get(&level->readers, guard), mask);
    for (size_t i = 0; i < guard->results.count; i++) {
        const Value *result = op_result(guard, i);
        size_t field = level->blocks->field_of_result[i];
        if (field == NO_FIELD)
            continue;
        Value *column = build_field(&stage->builder, level->children, field);
        cloner_substitute(&stage->cloner, result,
                          build_column_load(&stage->builder, column, position, result->type, mask));
        map_put(level->arena, &level->homes, result, stage);
    }
}
