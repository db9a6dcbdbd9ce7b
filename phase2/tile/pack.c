/* Copies the tile that a product reads again and again into a buffer.
 *
 *     for i { for j { for k {               for k { for j { packed[k - kk, j - jj] = b[k, j] } }
 *         ... b[k, j] ... } } }       =>    for i { for j { for k {
 *                                               ... packed[k - kk, j - jj] ... } } }
 *
 * Its rows then lie close together and are aligned, and `j`, which is to get the lanes, walks along
 * them even if the source has b[j, k]. Legal when nothing in the nest writes the array, and every
 * iteration is sure to make the load.
 */
#include "analyses/alias.h"
#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/induction.h"
#include "analyses/wording.h"
#include "ir/reference.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/locality.h"
#include "phase2/tile/band.h"

/* Through how many ops the place of a load is traced back to the indices. */
enum { ADDRESS_DEPTH = 12 };

/* The two innermost loops: the buffer has a row for each iteration of `down`. */
typedef struct {
    const PassContext *context;
    Op *top, *across, *down;
    int64_t width, height;
    PlaceSet writes;
} Tile;

static bool is_never_written(const Tile *tile, const Value *place)
{
    const PassContext *context = tile->context;
    const ValueList *writes = &tile->writes.references;
    for (size_t i = 0; i < writes->count; i++)
        if (meetings_in_loop(context->analyses, context->scratch, writes->items[i], place,
                             tile->top)
                .count)
            return false;
    return !tile->writes.anything;
}

/* Of the element, or of the pointer to its row. */
static bool is_steady_load(const Tile *tile, const Op *op)
{
    return op->opcode == OP_LOAD && runs_every_iteration(op, tile->down) &&
           is_never_written(tile, op_operand(op, 0));
}

static bool follows_from_indices(const Tile *tile, const Value *value, int depth)
{
    if (!value_is_inside(value, tile->top) || value == loop_index(tile->across) ||
        value == loop_index(tile->down))
        return true;
    if (value->kind != VALUE_RESULT || depth == 0 ||
        (!op_has(value->op, TRAIT_PURE) && !is_steady_load(tile, value->op)))
        return false;
    for (size_t i = 0; i < value->op->operands.count; i++)
        if (!follows_from_indices(tile, op_operand(value->op, i), depth - 1))
            return false;
    return true;
}

static const Shape *buffer_shape(const Tile *tile, const Shape *element)
{
    ShapeTable *shapes = &tile->context->module->shapes;
    return shape_array(shapes, 0, tile->height - 1,
                       shape_array(shapes, 0, tile->width - 1, element));
}

static bool is_worth_packing(const Tile *tile, const Op *op)
{
    const Machine *machine = tile->context->machine;
    if (op->opcode != OP_LOAD || !follows_from_indices(tile, op_result(op, 0), ADDRESS_DEPTH))
        return false;
    double bytes = (double)tile->width * (double)tile->height *
                   (double)op_operand(op, 0)->shape->size[machine->layout];
    return bytes <= (double)machine->cache_bytes[1] && access_stride(machine, op, tile->across) &&
           access_stride(machine, op, tile->down);
}

/* The innermost loop only sums, and the tile is a rectangle. */
static bool is_product(const Tile *tile, const Band *band)
{
    for (size_t level = 0; level < band->length; level++)
        for (size_t end = 0; end < 2; end++)
            if (!compute_before(op_operand(band->loops[level], end), tile->top))
                return false;
    OpList accesses = accesses_in(tile->context->scratch, tile->down);
    for (size_t i = 0; i < accesses.count; i++)
        if (accesses.items[i]->opcode == OP_STORE &&
            access_stride(tile->context->machine, accesses.items[i], tile->down))
            return false;
    return loop_step(tile->across) == 1 && loop_step(tile->down) == 1;
}

/* The iterations of the loops around would share the buffer, and each activation of a recursive
 * routine would have its own. */
static bool has_room_for_buffer(const Draft *draft)
{
    for (const Op *outer = op_owner(draft->block); outer; outer = op_owner(outer))
        if (outer->flags & (LOOP_CLAIMS | LOOP_PARALLEL))
            return false;
    return !routine_is_recursive(draft->context->analyses, draft->context->routine);
}

static Value *build_slot(Builder *builder, Value *buffer, const Op *down, const Op *across)
{
    Value *row = build_binary(builder, OP_SUB, loop_index(down), loop_first(down));
    Value *column = build_binary(builder, OP_SUB, loop_index(across), loop_first(across));
    return build_element(builder, build_element(builder, buffer, row), column);
}

/* Starts a loop with the bounds of `model`, and moves the builder into it. */
static Op *enter_loop_like(Builder *builder, Cloner *cloner, const Op *model)
{
    Op *loop = build_for(builder, loop_first(model), loop_last(model), 1);
    loop_index(loop)->name = loop_index(model)->name;
    cloner_substitute(cloner, loop_index(model), loop_index(loop));
    *builder = builder_at_end(loop_body(loop), loop->location);
    *builder = builder_before(build_yield(builder, NULL, 0));
    return loop;
}

static void pack_load(const Tile *tile, Op *load)
{
    const PassContext *context = tile->context;
    Value *place = op_operand(load, 0);
    Value *buffer = variable_create(context->module, context->routine, "packed",
                                    buffer_shape(tile, place->shape))
                        ->reference;
    Cloner cloner = {.arena = context->scratch};
    Builder builder = builder_before(tile->top);
    const Op *down = enter_loop_like(&builder, &cloner, tile->down);
    const Op *across = enter_loop_like(&builder, &cloner, tile->across);
    Value *element = build_load(&builder, compute_again(&builder, &cloner, place, tile->top));
    build_store(&builder, build_slot(&builder, buffer, down, across), element);

    builder = builder_before(load);
    op_set_operand(load, 0, build_slot(&builder, buffer, tile->down, tile->across));
    analyses_forget(context->analyses);
}

static int64_t side_of_tile(const PassContext *context, const Band *band, size_t level)
{
    return band->sizes[level] ? band->sizes[level]
                              : trip_count_range(context->analyses, band->loops[level]).high;
}

const char *pack_tile(Draft *draft, const Band *band)
{
    const PassContext *context = draft->context;
    if (band->depth != 3 || band->length != 3 || band->sizes[0])
        return NULL;
    Effects effects = op_effects(context->analyses, context->scratch, band->loops[0]);
    Tile tile = {.context = context,
                 .top = band->loops[0],
                 .across = band->loops[1],
                 .down = band->loops[2],
                 .width = side_of_tile(context, band, 1),
                 .height = side_of_tile(context, band, 2),
                 .writes = effects.writes};
    if (effects.flags || !tile.width || !tile.height || !is_product(&tile, band) ||
        !has_room_for_buffer(draft))
        return NULL;
    FOR_EACH_OP(op, loop_body(tile.down)) {
        if (!is_worth_packing(&tile, op))
            continue;
        const char *name = value_in_words(context->scratch, reference_root(op_operand(op, 0)));
        pack_load(&tile, op);
        draft->needs_running = true;
        return name;
    }
    return NULL;
}
