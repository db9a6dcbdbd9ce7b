/* Tiling: run a nest block by block, so that what it uses again is still in the cache.
 *
 *     for i = 1 to n {                    for jj = 1 to n step 128 {
 *         for j = 1 to i { B }      =>        for i = 1 to n {
 *     }                                           for j = jj to min(i, jj + 127) { B } } }
 *
 * The nest is first made perfect, as deep as it can be. The loops over the tiles go outside it, and
 * span all that their loops ever reach. Legal when no dependence that a loop carries goes backwards
 * in a tiled loop inside that one, so the terms of a sum keep their order.
 */
#include <inttypes.h>

#include "analyses/dependence.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/perfect.h"
#include "phase2/rewrite.h"
#include "phase2/tile/band.h"

enum { PARAMETER_SIZE, PARAMETER_PACK };

static Op *only_inner_loop(const Op *loop)
{
    Op *found = NULL;
    FOR_EACH_OP(op, loop_body(loop)) {
        if (op->opcode != OP_FOR || op->flags & LOOP_LEFT_ALONE)
            continue;
        if (found || loop_index(op)->type != TYPE_I32)
            return NULL;
        found = op;
    }
    return found;
}

static Band find_band(Op *top)
{
    Band band = {0};
    for (Op *loop = top; loop && band.length < BAND_LIMIT; loop = only_inner_loop(loop))
        band.loops[band.length++] = loop;
    return band;
}

/* What an inner pair sheds is moved out by the pair around it, and what that substitutes forward
 * must go on to the innermost loop. */
static const char *make_band_perfect(const PassContext *context, const Band *band)
{
    const char *obstacle = NULL;
    for (size_t start = band->depth - 1; start > 0; start--)
        for (size_t level = start; level < band->depth && !obstacle; level++)
            obstacle = make_perfect(context, band->loops[level - 1], band->loops[level]);
    return obstacle;
}

static bool goes_backwards(const Band *band, size_t carrier, const DistanceVectors *vectors)
{
    for (size_t i = 0; i < vectors->count; i++)
        for (size_t level = carrier + 1; level < band->depth; level++)
            if (band->sizes[level] && vectors->items[i].items[level - carrier].low < 0)
                return true;
    return false;
}

static const char *find_reversal(const PassContext *context, const Band *band)
{
    for (size_t carrier = 0; carrier + 1 < band->depth; carrier++) {
        DependenceList dependences = carried_dependences(context->analyses, context->scratch,
                                                         band->loops[carrier], INT64_MAX);
        for (size_t i = 0; i < dependences.count; i++)
            if (goes_backwards(band, carrier, &dependences.items[i].vectors))
                return dependence_in_words(context->scratch, &dependences.items[i]);
    }
    return NULL;
}

/* The least or the greatest value of a bound anywhere in the nest. It may be invariant, or that
 * plus or minus one index. */
static bool find_extreme(Draft *draft, Op *top, const Op *loop, bool is_greatest, Linear *extreme)
{
    Value *bound = loop_end(loop, is_greatest);
    *extreme = linear_form(bound);
    Term moving = {0};
    for (size_t i = 0; i < extreme->count; i++) {
        Term term = extreme->terms[i];
        if (compute_before(term.atom, top))
            continue;
        if (moving.atom || !index_loop(term.atom) || (term.factor != 1 && term.factor != -1))
            return false;
        moving = term;
    }
    if (!draft_require_within(draft, bound, loop, MODERATE))
        return false;
    if (!moving.atom)
        return true;
    Linear index;
    const Op *outer = index_loop(moving.atom);
    linear_take(extreme, moving.atom);
    return draft_require_moderate_bounds(draft, outer) &&
           find_extreme(draft, top, outer, is_greatest == (moving.factor > 0), &index) &&
           linear_add(extreme, &index, moving.factor);
}

/* Puts a loop around `top`, which carries the same values. */
static Op *surround(Op *top, const Op *model, Value *first, Value *last, int64_t step)
{
    Builder builder = builder_before(top);
    Op *tiles = build_loop_like(&builder, model, first, last, step);
    tiles->flags = (tiles->flags & ~(unsigned)LOOP_CLAIMS) | LOOP_GROUPED;
    Value *start = loop_index(tiles);
    if (start->name) /* so that remarks tell it from the index within the tile */
        start->name = arena_format(top->module->arena, "%s_tile", start->name);
    for (size_t i = 0; i < loop_carried_count(top); i++)
        loop_set_initial(top, i, carry_like(tiles, top, i, loop_initial(top, i)));
    replace_results(top, tiles->results.items);
    op_detach(top);
    op_insert(top, loop_body(tiles), NULL);
    builder = builder_after(top);
    build_yield(&builder, top->results.items, top->results.count);
    return tiles;
}

static void confine_to_tile(Op *loop, const Op *tiles)
{
    Builder builder = builder_before(loop);
    Value *start = loop_index(tiles);
    Value *end = build_with_integer(&builder, OP_ADD, start, loop_step(tiles) - loop_step(loop));
    op_set_operand(loop, 1, build_binary(&builder, earlier_of(loop), loop_last(loop), end));
    if (!values_are_equal(loop_first(loop), loop_first(tiles)))
        start = build_binary(&builder, later_of(loop), loop_first(loop), start);
    op_set_operand(loop, 0, start);
}

static const char *cut_into_tiles(Draft *draft, const Band *band)
{
    Op *top = band->loops[0];
    Linear firsts[BAND_LIMIT], lasts[BAND_LIMIT];
    for (size_t level = 0; level < band->depth; level++) {
        const Op *loop = band->loops[level];
        bool ascends = loop_step(loop) > 0;
        if (band->sizes[level] && (!find_extreme(draft, top, loop, !ascends, &firsts[level]) ||
                                   !find_extreme(draft, top, loop, ascends, &lasts[level])))
            return "its bounds are not those of a rectangle, a triangle or a band";
    }

    for (size_t level = 0; level < band->depth; level++) {
        Op *loop = band->loops[level];
        if (!band->sizes[level])
            continue;
        Builder builder = builder_before(top);
        Value *first = build_linear(&builder, &firsts[level]);
        Value *last = build_linear(&builder, &lasts[level]);
        Op *tiles = surround(top, loop, first, last, band->sizes[level] * loop_step(loop));
        tiles->flags |= level == 0 ? loop->flags : 0;
        confine_to_tile(loop, tiles);
    }
    return NULL;
}

static void remark_on_tiles(const PassContext *context, const Band *band, const char *packed)
{
    for (size_t level = 0; level < band->depth; level++)
        if (band->sizes[level])
            remark_applied(context, band->loops[level], "cut into tiles of %" PRId64 " iterations",
                           band->sizes[level]);
        else
            remark_applied(context, band->loops[level], "runs once for each tile");
    if (packed)
        remark_applied(context, band->loops[0], "reads each tile of '%s' from a contiguous copy",
                       packed);
}

static bool tile_band(PassContext *context, const Band *band, const char **obstacle)
{
    Draft draft = draft_open(context, band->loops[0]);
    Band copy = *band;
    for (size_t level = 0; level < band->length; level++)
        copy.loops[level] = draft_copy_of(&draft, band->loops[level]);
    const char *found = make_band_perfect(context, &copy);
    found = found ? found : find_reversal(context, &copy);
    found = found ? found : cut_into_tiles(&draft, &copy);
    if (found) {
        *obstacle = found;
        return draft_discard(&draft);
    }
    const char *packed = context->parameters[PARAMETER_PACK] ? pack_tile(&draft, &copy) : NULL;
    draft_tidy(&draft);
    if (!draft_adopt(&draft))
        return false;
    remark_on_tiles(context, band, packed);
    return true;
}

/* Such a loop only repeats a nest that is deep enough to have reuse of its own. */
static bool only_repeats(const PassContext *context, const Band *band)
{
    return band->length == BAND_LIMIT &&
           !moves_any_access(context, band->loops[0], band->loops[BAND_LIMIT - 1]);
}

static bool tile_nest(PassContext *context, Op *top)
{
    if (top->opcode != OP_FOR)
        return false;
    Band band = find_band(top);
    if ((band.length == 1 && !loop_annotation(top, ANNOTATION_TILE)) ||
        !can_restructure(context, top) || only_repeats(context, &band))
        return false;
    for (size_t level = 0; level < band.length; level++)
        band.extents[level] = loop_extent(context, band.loops[level]);

    const char *obstacle = NULL;
    for (band.depth = band.length; band.depth > 0; band.depth--)
        if (choose_sizes(context, &band, context->parameters[PARAMETER_SIZE]) &&
            tile_band(context, &band, &obstacle))
            return true;
    return obstacle && remark_declined(context, top, "not tiled: %s", obstacle);
}

static bool tile(PassContext *context)
{
    return rewrite_loops(context, OUTER_FIRST, tile_nest);
}

const Pass tile_pass = {
    .name = "tile",
    .summary = "runs a nest block by block, so that its data stay in the cache",
    .run = tile,
    .parameters = {[PARAMETER_SIZE] = {"size", "the iterations in a tile; 0 to fit the caches", 0,
                                       0, 1 << 20},
                   [PARAMETER_PACK] = {"pack", "whether to copy a product's tile into a buffer", 1,
                                       0, 1}},
};
