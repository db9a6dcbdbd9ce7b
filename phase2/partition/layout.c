#include "phase2/partition/layout.h"

#include <inttypes.h>

#include "support/text.h"

static int64_t divide_upwards(int64_t dividend, int64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static unsigned shorter_side(unsigned cells)
{
    unsigned side = 1;
    for (unsigned tried = 2; tried * tried <= cells; tried++)
        side = cells % tried == 0 ? tried : side;
    return side;
}

Layout make_layout(unsigned cells, const Deal deals[RANK_LIMIT], const Interval spans[RANK_LIMIT])
{
    unsigned across = deals[1].kind == DEAL_NOT ? 1 : cells;
    if (deals[0].kind != DEAL_NOT && deals[1].kind != DEAL_NOT)
        across = shorter_side(cells);
    const unsigned sides[RANK_LIMIT] = {cells / across, across};

    Layout layout = {0};
    for (size_t i = 0; i < RANK_LIMIT; i++) {
        if (deals[i].kind == DEAL_NOT || sides[i] == 1)
            continue;
        bool is_cyclic = deals[i].kind == DEAL_CYCLICALLY;
        int64_t block = divide_upwards(spans[i].high - spans[i].low + 1, sides[i]);
        layout.axes[layout.rank++] = (Axis){.dimension = i,
                                            .origin = spans[i].low,
                                            .block = is_cyclic ? deals[i].block : block,
                                            .cells = sides[i],
                                            .stride = i == 0 ? across : 1,
                                            .is_cyclic = is_cyclic};
    }
    return layout;
}

const Axis *layout_axis(const Layout *layout, size_t dimension)
{
    for (size_t i = 0; i < layout->rank; i++)
        if (layout->axes[i].dimension == dimension)
            return &layout->axes[i];
    return NULL;
}

bool axes_agree(const Axis *first, const Axis *second)
{
    return first->block == second->block && first->cells == second->cells &&
           first->stride == second->stride && first->is_cyclic == second->is_cyclic;
}

int64_t local_length(const Axis *axis, int64_t high)
{
    return divide_upwards(high - axis->origin + 1, axis->block * axis->cells) * axis->block;
}

const char *layout_in_words(Arena *arena, const Layout *layout, const Shape *shape)
{
    Text text = {.arena = arena};
    for (const Axis *axis = layout->axes; axis < layout->axes + layout->rank; axis++) {
        const char *parts = shape->element->kind == SHAPE_ARRAY ? "rows" : "elements";
        text_format(&text, "%s%s", text.length ? ", " : "", axis->dimension ? "columns" : parts);
        text_add(&text, axis->is_cyclic ? " cyclically" : "");
        if (!axis->is_cyclic || axis->block > 1)
            text_format(&text, " in blocks of %s%" PRId64, axis->length ? "up to " : "",
                        axis->block);
        text_format(&text, " over %" PRId64 " cells", axis->cells);
    }
    return text_string(&text);
}

/* ---- Arithmetic ---- */

/* Leaves out what would change nothing. */
static Value *apply(Builder *builder, Opcode opcode, Value *value, int64_t constant)
{
    bool is_neutral =
        opcode == OP_ADD ? constant == 0 : constant == 1 && (opcode == OP_MUL || opcode == OP_DIV);
    return is_neutral ? value : build_with_integer(builder, opcode, value, constant);
}

static Value *build_clamped(Builder *builder, Value *value, int64_t low, int64_t high)
{
    return apply(builder, OP_MIN, apply(builder, OP_MAX, value, low), high);
}

static Value *build_floor(Builder *builder, Value *dividend, int64_t divisor)
{
    if (divisor == 1)
        return dividend;
    Value *rest = apply(builder, OP_MOD, dividend, divisor);
    return apply(builder, OP_DIV, build_binary(builder, OP_SUB, dividend, rest), divisor);
}

Value *build_block_length(Builder *builder, const Axis *axis)
{
    return axis->length ? build_load(builder, axis->length)
                        : constant_integer(builder->module, TYPE_I32, axis->block);
}

static Value *apply_block(Builder *builder, Opcode opcode, Value *value, const Axis *axis)
{
    if (!axis->length)
        return apply(builder, opcode, value, axis->block);
    Value *length = build_resize(builder, build_block_length(builder, axis), value->type);
    return build_binary(builder, opcode, value, length);
}

static Value *build_position(Builder *builder, const Axis *axis, Value *index)
{
    Value *position = apply(builder, OP_MAX, apply(builder, OP_ADD, index, -axis->origin), 0);
    if (axis->is_cyclic)
        return position;
    Value *end = apply(builder, OP_MUL, build_block_length(builder, axis), axis->cells);
    return build_binary(builder, OP_MIN, position, apply(builder, OP_ADD, end, -1));
}

static Value *build_wide_position(Builder *builder, const Axis *axis, Value *index)
{
    return apply(builder, OP_ADD, build_resize(builder, index, TYPE_I64), -axis->origin);
}

Value *build_coordinate(Builder *builder, const Axis *axis, Value *cell)
{
    if (axis->cells == builder->module->cells)
        return cell;
    return apply(builder, OP_REM, apply(builder, OP_DIV, cell, axis->stride), axis->cells);
}

Value *build_owner(Builder *builder, const Axis *axis, Value *index)
{
    Value *block = apply_block(builder, OP_DIV, build_position(builder, axis, index), axis);
    return axis->is_cyclic ? apply(builder, OP_REM, block, axis->cells) : block;
}

Value *build_local(Builder *builder, const Axis *axis, Value *index)
{
    Value *position = build_position(builder, axis, index);
    if (!axis->is_cyclic)
        return apply_block(builder, OP_REM, position, axis);
    Value *rounds = apply(builder, OP_DIV, position, axis->block * axis->cells);
    if (axis->block == 1)
        return rounds;
    Value *earlier = apply(builder, OP_MUL, rounds, axis->block);
    return build_binary(builder, OP_ADD, earlier, apply(builder, OP_REM, position, axis->block));
}

Value *build_cell(Builder *builder, const Axis *axis, Value *coordinate, Value *cell)
{
    Value *part = apply(builder, OP_MUL, coordinate, axis->stride);
    return cell ? build_binary(builder, OP_ADD, cell, part) : part;
}

Value *build_stretch_base(Builder *builder, const Axis *axis, Value *coordinate)
{
    return apply(builder, OP_ADD, apply_block(builder, OP_MUL, coordinate, axis), axis->origin);
}

/* The local index of the first position from this one on that the coordinate owns. */
static Value *build_next_local(Builder *builder, const Axis *axis, Value *coordinate,
                               Value *position)
{
    int64_t round = axis->block * axis->cells;
    Value *own = build_resize(builder, apply(builder, OP_MUL, coordinate, axis->block), TYPE_I64);
    Value *within = build_binary(builder, OP_SUB, apply(builder, OP_MOD, position, round), own);
    Value *earlier = apply(builder, OP_MUL, build_floor(builder, position, round), axis->block);
    Value *local =
        build_binary(builder, OP_ADD, earlier, build_clamped(builder, within, 0, axis->block));
    return build_resize(builder, local, TYPE_I32);
}

/* `end`, unless the coordinate is the outermost one on this side. */
static Value *build_end(Builder *builder, Value *coordinate, int64_t outermost, Value *end,
                        int64_t beyond)
{
    return build_select(builder, apply(builder, OP_EQ, coordinate, outermost),
                        constant_integer(builder->module, TYPE_I32, beyond), end);
}

Bounds build_stretch(Builder *builder, const Axis *axis, Value *coordinate, Bounds indices)
{
    if (axis->is_cyclic) {
        Value *from = build_wide_position(builder, axis, indices.low);
        Value *until = apply(builder, OP_ADD, build_wide_position(builder, axis, indices.high), 1);
        Value *first = build_next_local(builder, axis, coordinate, from);
        Value *next = build_next_local(builder, axis, coordinate, until);
        return (Bounds){first, apply(builder, OP_ADD, next, -1)};
    }
    Value *start = build_stretch_base(builder, axis, coordinate);
    Value *low = build_end(builder, coordinate, 0, start, INT32_MIN);
    Value *last = apply(builder, OP_ADD, apply_block(builder, OP_ADD, start, axis), -1);
    Value *high = build_end(builder, coordinate, axis->cells - 1, last, INT32_MAX);
    low = build_binary(builder, OP_MAX, indices.low, low);
    return (Bounds){low, build_binary(builder, OP_MIN, indices.high, high)};
}

Value *build_stretch_index(Builder *builder, const Axis *axis, Value *base, Value *counter)
{
    if (!axis->is_cyclic)
        return counter;
    if (axis->block == 1)
        return build_binary(builder, OP_ADD, apply(builder, OP_MUL, counter, axis->cells), base);
    Value *within = apply(builder, OP_MOD, counter, axis->block);
    Value *rounds =
        apply(builder, OP_MUL, build_binary(builder, OP_SUB, counter, within), axis->cells);
    return build_binary(builder, OP_ADD, build_binary(builder, OP_ADD, rounds, within), base);
}

Value *build_stretch_local(Builder *builder, const Axis *axis, Value *base, Value *counter)
{
    return axis->is_cyclic ? counter : build_binary(builder, OP_SUB, counter, base);
}

Value *build_block_number(Builder *builder, const Axis *axis, Value *index)
{
    Value *position = build_wide_position(builder, axis, index);
    if (axis->is_cyclic)
        return build_floor(builder, position, axis->block);
    return build_clamped(builder, apply_block(builder, OP_DIV, position, axis), 0, axis->cells - 1);
}

static Value *build_narrow_choice(Builder *builder, Opcode opcode, Value *index, Value *wide)
{
    Value *chosen = build_binary(builder, opcode, build_resize(builder, index, TYPE_I64), wide);
    return build_resize(builder, chosen, TYPE_I32);
}

Portion build_portion(Builder *builder, const Axis *axis, Value *block_number, Bounds indices)
{
    Portion portion;
    portion.coordinate =
        build_resize(builder, apply(builder, OP_MOD, block_number, axis->cells), TYPE_I32);
    Value *start = build_stretch_base(builder, axis, block_number);
    Value *local =
        apply_block(builder, OP_MUL, build_floor(builder, block_number, axis->cells), axis);
    portion.shift = build_resize(builder, build_binary(builder, OP_SUB, local, start), TYPE_I32);
    if (!axis->is_cyclic) {
        portion.indices = build_stretch(builder, axis, portion.coordinate, indices);
        return portion;
    }
    portion.indices.low = build_narrow_choice(builder, OP_MAX, indices.low, start);
    portion.indices.high = build_narrow_choice(builder, OP_MIN, indices.high,
                                               apply(builder, OP_ADD, start, axis->block - 1));
    return portion;
}
