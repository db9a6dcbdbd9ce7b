/* The layout of a block, and the routine that cuts one into chunks. */
#include "ir/loop.h"
#include "phase2/breadth_first/level.h"
#include "phase2/scaffolds.h"

enum {
    CHUNK_MULTIPLE = 32,   /* so that only the last chunk leaves iterations to scalar code */
    LOOP_CAPACITY = 4,     /* in chunks, where the number of calls is not known */
    STACK_BYTES = 1 << 24, /* that the blocks on one path through the tree may take */
    LEAST_STRIPS = 8,      /* in a chunk */
    LINK_BYTES = 128,      /* of a frame, besides its variables */
    THIN_COUNT = 8,
    THIN_LEVELS = 16,
};

static Type carrier_type(const Blocks *blocks, Type type)
{
    if (type == TYPE_MASK)
        return blocks->mask_carrier;
    return type == TYPE_I8 || type == TYPE_I16 ? TYPE_I32 : type;
}

const Shape *column_shape(const Blocks *blocks, Type type, int64_t length)
{
    ShapeTable *shapes = &blocks->normal->routine->module->shapes;
    return shape_array(shapes, 0, length + APPENDING_ROOM - 1,
                       shape_scalar(shapes, carrier_type(blocks, type)));
}

Op *build_column_store(Builder *builder, Value *column, Value *index, Value *value, Value *mask)
{
    Type carrier = column->shape->element->type;
    if (value->type != carrier)
        value = build_conversion(
            builder, value->type == TYPE_MASK ? OP_ZERO_EXTEND : OP_SIGN_EXTEND, value, carrier);
    Op *store = build_store(builder, build_element(builder, column, index), value);
    op_set_mask(store, mask);
    return store;
}

Value *build_column_load(Builder *builder, Value *column, Value *index, Type type, Value *mask)
{
    Value *value = build_load(builder, build_element(builder, column, index));
    op_set_mask(value->op, mask);
    if (type == TYPE_MASK)
        return build_binary(builder, OP_LT, constant_zero(builder->module, value->type), value);
    return value->type == type ? value : build_conversion(builder, OP_NARROW, value, type);
}

/* ---- Calls ---- */

static size_t parameter_count(const Blocks *blocks)
{
    return blocks->normal->routine->body->arguments.count;
}

/* `spread` has no parameter for the first environment. */
static Value *block_parameter(const Blocks *blocks, const Routine *routine, size_t position)
{
    return region_argument(routine->body, position - (routine == blocks->spread));
}

Value **uniform_parameters(const Blocks *blocks, const Routine *routine)
{
    Value **values = NEW_ARRAY(blocks->normal->arena, Value *, parameter_count(blocks));
    for (size_t i = 0, next = BLOCKS_UNIFORM; i < parameter_count(blocks); i++)
        if (blocks->field_of_parameter[i] == NO_FIELD)
            values[i] = block_parameter(blocks, routine, next++);
    return values;
}

/* Completes a call of `level` or `spread`, and returns its totals. */
static Value **finish_call(const Blocks *blocks, Op *call, Value *const *arguments)
{
    for (size_t i = 0; i < parameter_count(blocks); i++)
        if (blocks->field_of_parameter[i] == NO_FIELD)
            op_add_operand(call, arguments[i]);
    const NormalForm *normal = blocks->normal;
    Value **totals = NEW_ARRAY(normal->arena, Value *, normal->routine->results.count);
    for (size_t i = 0, next = 0; i < normal->routine->results.count; i++)
        if (normal->folds[i].combines)
            totals[i] = op_result(call, next++);
    return totals;
}

Value **build_spread_call(const Blocks *blocks, Builder *builder, Value *count, Value *room,
                          Value *block, Value *const *arguments)
{
    Op *call = build_call(builder, blocks->spread->value, (Value *[]){count, room, block}, 3);
    return finish_call(blocks, call, arguments);
}

/* ---- spread ---- */

/* Returns a builder for the body of a loop from 0 to `count` - 1. */
static Builder build_counting_loop(const Blocks *blocks, Builder *builder, Value *count,
                                   unsigned flags)
{
    Op *loop = build_for(builder, constant_zero(builder->module, TYPE_I32),
                         build_with_integer(builder, OP_SUB, count, 1), 1);
    loop->flags = flags;
    loop->origins = blocks->origins;
    return enter_region(loop_body(loop), builder->location);
}

static void build_scalar_calls(const Blocks *blocks, Builder *builder, Value *const *totals)
{
    const Routine *scalar = blocks->normal->routine;
    Value *block = block_parameter(blocks, blocks->spread, BLOCKS_BLOCK);
    Builder body = build_counting_loop(
        blocks, builder, block_parameter(blocks, blocks->spread, BLOCKS_COUNT), LOOP_FALLBACK);
    Value *index = region_argument(body.region, 0);
    Value **arguments = uniform_parameters(blocks, blocks->spread);
    for (size_t i = 0; i < parameter_count(blocks); i++) {
        Tie tie = blocks->ties[i];
        if (tie.factor)
            arguments[i] = build_tied_parameter(&body, tie, arguments[i], arguments[tie.partner]);
        else if (!arguments[i])
            arguments[i] =
                build_column_load(&body, build_field(&body, block, blocks->field_of_parameter[i]),
                                  index, region_argument(scalar->body, i)->type, NULL);
    }
    const Op *call = build_call(&body, scalar->value, arguments, parameter_count(blocks));
    add_to_totals(blocks->normal, &body, totals, call->results.items);
    for (size_t i = 0; i < call->results.count; i++)
        if (!totals[i])
            build_column_store(&body, build_field(&body, block, blocks->field_of_result[i]), index,
                               op_result(call, i), NULL);
}

static Value *build_ceiling_quotient(Builder *builder, Value *dividend, Value *divisor)
{
    Value *excess = build_with_integer(builder, OP_SUB, divisor, 1);
    return build_binary(builder, OP_UDIV, build_binary(builder, OP_ADD, dividend, excess), divisor);
}

static Value *build_room_below(const Blocks *blocks, Builder *builder, Value *count)
{
    Module *module = builder->module;
    int64_t thin_step = blocks->normal->context->ignore_cost ? 1 : 1 + blocks->room / THIN_LEVELS;
    Value *step = build_select(builder, build_with_integer(builder, OP_LT, count, THIN_COUNT),
                               constant_integer(module, TYPE_I32, thin_step),
                               constant_integer(module, TYPE_I32, 1));
    return build_binary(builder, OP_SUB, block_parameter(blocks, blocks->spread, BLOCKS_ROOM),
                        step);
}

static void build_level_call(const Blocks *blocks, Builder *builder, Value *const *totals,
                             Value *first, Value *count, Value *room)
{
    Value *leading[] = {first, count, room, block_parameter(blocks, blocks->spread, BLOCKS_BLOCK)};
    Op *call = build_call(builder, blocks->level->value, leading, COUNT_OF(leading));
    add_to_totals(blocks->normal, builder, totals,
                  finish_call(blocks, call, uniform_parameters(blocks, blocks->spread)));
}

static void build_only_call(const Blocks *blocks, Builder *builder, Value *const *totals)
{
    Value *count = block_parameter(blocks, blocks->spread, BLOCKS_COUNT);
    build_level_call(blocks, builder, totals, constant_zero(builder->module, TYPE_I32), count,
                     build_room_below(blocks, builder, count));
}

/* The chunks are about equal, so that none is a small remainder. */
static void build_chunk_calls(const Blocks *blocks, Builder *builder, Value *const *totals)
{
    Value *count = block_parameter(blocks, blocks->spread, BLOCKS_COUNT);
    Value *longest = constant_integer(builder->module, TYPE_I32, blocks->length);
    Value *chunks = build_ceiling_quotient(builder, count, longest);
    Value *size = build_with_integer(builder, OP_ADD, build_binary(builder, OP_UDIV, count, chunks),
                                     CHUNK_MULTIPLE);
    size = build_binary(builder, OP_MIN, build_with_integer(builder, OP_AND, size, -CHUNK_MULTIPLE),
                        longest);
    chunks = build_ceiling_quotient(builder, count, size);
    Value *room = build_room_below(blocks, builder, count);

    Builder body = build_counting_loop(blocks, builder, chunks, LOOP_INDEPENDENT);
    Value *first = build_binary(&body, OP_MUL, region_argument(body.region, 0), size);
    Value *own = build_binary(&body, OP_MIN, size, build_binary(&body, OP_SUB, count, first));
    build_level_call(blocks, &body, totals, first, own, room);
}

typedef void CallBuilder(const Blocks *blocks, Builder *builder, Value *const *totals);

static void build_either(const Blocks *blocks, Builder *builder, Value *const *totals,
                         Value *condition, CallBuilder *if_true, CallBuilder *if_false)
{
    const Op *branch = build_if(builder, condition);
    for (size_t i = 0; i < branch->regions.count; i++) {
        Builder arm = enter_region(op_region(branch, i), builder->location);
        (i == 0 ? if_true : if_false)(blocks, &arm, totals);
    }
}

/* The short blocks of a small tree would notice the divisions. */
static void build_level_calls(const Blocks *blocks, Builder *builder, Value *const *totals)
{
    Value *count = block_parameter(blocks, blocks->spread, BLOCKS_COUNT);
    build_either(blocks, builder, totals, build_with_integer(builder, OP_LE, count, blocks->length),
                 build_only_call, build_chunk_calls);
}

static void build_spread(const Blocks *blocks)
{
    Routine *spread = blocks->spread;
    Builder builder = builder_at_end(spread->body, spread->location);
    Value **totals = create_totals(blocks->normal, &builder, spread);
    Value *room = block_parameter(blocks, spread, BLOCKS_ROOM);
    build_either(blocks, &builder, totals, build_with_integer(&builder, OP_LE, room, 0),
                 build_scalar_calls, build_level_calls);
    yield_totals(blocks->normal, &builder, totals);
}

/* ---- Layout ---- */

static bool needs_column(const Blocks *blocks, size_t position)
{
    const FlatForm *flat = blocks->flat;
    return !is_uniform(&flat->phases, region_argument(flat->routine->body, position)) &&
           !blocks->ties[position].factor;
}

/* A chunk's parameters should stay in the nearest cache while its stages read them. */
static void choose_sizes(Blocks *blocks, int64_t block_bytes, int64_t longest)
{
    const Phases *phases = &blocks->flat->phases;
    int64_t bytes = 0;
    blocks->mask_carrier = TYPE_I32;
    for (size_t i = 0; i < parameter_count(blocks); i++) {
        Type type = region_argument(blocks->normal->routine->body, i)->type;
        bool is_wide = type == TYPE_I64 || type == TYPE_F64 || type == TYPE_POINTER;
        if (!needs_column(blocks, i))
            continue;
        bytes += is_wide ? 8 : 4;
        blocks->mask_carrier = is_wide ? TYPE_I64 : blocks->mask_carrier;
    }
    int64_t fitting = block_bytes / (bytes ? bytes : 1) / CHUNK_MULTIPLE * CHUNK_MULTIPLE;
    int64_t least = LEAST_STRIPS * (int64_t)machine_lanes(blocks->normal->context->machine, 4);
    fitting = fitting < least ? least : fitting;
    blocks->length = fitting < longest ? fitting : longest;

    int64_t chunks = (int64_t)phases->calls.count;
    for (size_t i = 0; i < phases->calls.count; i++)
        blocks->has_calling_loop |= op_enclosing_loop(phases->calls.items[i]) != NULL;
    if (blocks->has_calling_loop && chunks < LOOP_CAPACITY)
        chunks = LOOP_CAPACITY;
    blocks->capacity = chunks * blocks->length;
}

static void lay_out(Blocks *blocks)
{
    const NormalForm *normal = blocks->normal;
    const Routine *routine = normal->routine;
    size_t result_count = routine->results.count, count = 0;
    Field *fields = NEW_ARRAY(normal->arena, Field, parameter_count(blocks) + result_count);
    blocks->field_of_parameter = NEW_ARRAY(normal->arena, size_t, parameter_count(blocks));
    blocks->field_of_result = NEW_ARRAY(normal->arena, size_t, result_count);
    for (size_t i = 0; i < parameter_count(blocks); i++) {
        const Value *parameter = region_argument(routine->body, i);
        blocks->field_of_parameter[i] = needs_column(blocks, i) ? count : NO_FIELD;
        if (needs_column(blocks, i))
            fields[count++] = (Field){.name = parameter->name,
                                      column_shape(blocks, parameter->type, blocks->capacity)};
    }
    for (size_t i = 0; i < result_count; i++) {
        blocks->field_of_result[i] = normal->folds[i].combines ? NO_FIELD : count;
        if (!normal->folds[i].combines)
            fields[count++] =
                (Field){.name = normal->result_names.items[i],
                        column_shape(blocks, routine->results.items[i], blocks->capacity)};
    }
    blocks->shape =
        shape_with_fields(&routine->module->shapes, SHAPE_RECORD, "block", fields, count);
}

static Routine *declare_routine(const Blocks *blocks, const char *suffix, bool takes_first)
{
    const NormalForm *normal = blocks->normal;
    Routine *routine = create_companion(normal, suffix);
    if (takes_first)
        routine_add_parameter(routine, "first", TYPE_I32, NULL);
    routine_add_parameter(routine, "count", TYPE_I32, NULL);
    routine_add_parameter(routine, "room", TYPE_I32, NULL);
    routine_add_parameter(routine, "block", TYPE_REFERENCE, blocks->shape);
    for (size_t i = 0; i < parameter_count(blocks); i++) {
        const Value *model = region_argument(normal->routine->body, i);
        if (!needs_column(blocks, i))
            routine_add_parameter(routine, model->name, model->type, model->shape);
    }
    for (size_t i = 0; i < normal->routine->results.count; i++)
        if (normal->folds[i].combines)
            routine_add_result(routine, normal->routine->results.items[i]);
    return routine;
}

OpList find_stages(const Blocks *blocks)
{
    OpList stages = {0};
    FOR_EACH_NESTED_OP(op, blocks->level->body)
        if (op->flags & LOOP_APPENDS)
            LIST_PUSH(blocks->normal->arena, &stages, op);
    return stages;
}

static int64_t frame_bytes(const Routine *routine)
{
    int64_t bytes = LINK_BYTES;
    for (size_t i = 0; i < routine->variables.count; i++)
        bytes += (int64_t)routine->variables.items[i]->reference->shape->size[LAYOUT_64_BIT];
    return bytes;
}

Blocks build_blocks(const FlatForm *flat, int64_t block_bytes, int64_t longest)
{
    const NormalForm *normal = flat->normal;
    Blocks blocks = {.flat = flat,
                     .normal = normal,
                     .ties = find_ties(&flat->phases),
                     .origins = recursion_origins(normal->recursion, normal->routine->module)};
    choose_sizes(&blocks, block_bytes, longest);
    lay_out(&blocks);
    blocks.level = declare_routine(&blocks, "_level", true);
    blocks.spread = declare_routine(&blocks, "_spread", false);
    build_level(&blocks);
    blocks.room = 1 + STACK_BYTES / frame_bytes(blocks.level);
    build_spread(&blocks);
    tidy_routine(normal, blocks.level);
    cheapen_bit_tests(blocks.level);
    copy_matrix_columns(&blocks);
    tidy_routine(normal, blocks.level);
    tidy_routine(normal, blocks.spread);
    return blocks;
}
